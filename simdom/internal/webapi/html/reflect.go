package html

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	formdataapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/formdata"
)

// reflectedMember makes a property that Chrome was seen to keep in an attribute.
func reflectedMember(listed surface.Member) js.Member {
	attr, initial, _ := strings.Cut(listed.Detail, ":")
	switch listed.Kind {
	case surface.Boolean:
		return js.BoolProp(func(n *dom.Node) bool { return n.HasAttr(attr) }, func(n *dom.Node, on bool) { n.ToggleAttr(attr, on) })
	case surface.Nullable:
		return js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return js.OrNull(n.LookupAttr(attr)) }, setOrRemove(attr))
	case surface.URL:
		return reflected(attr, func(n *dom.Node) string { return domapi.URLAttr(n, attr) })
	case surface.Integer:
		fallback, _ := strconv.Atoi(initial)
		return IntegerAttr(attr, func(*dom.Node) int { return fallback })
	}
	return reflected(attr, func(n *dom.Node) string { return n.Attr(attr) })
}

// reflected makes a property that sets an attribute, and reads it in its own way.
func reflected(attr string, read func(*dom.Node) string) js.Member {
	return js.TextProp(read, func(n *dom.Node, v string) { n.SetAttr(attr, v) })
}

func setOrRemove(attr string) func(*js.Realm, *dom.Node, goja.Value) {
	return func(_ *js.Realm, n *dom.Node, v goja.Value) {
		if js.IsNothing(v) {
			n.RemoveAttr(attr)
		} else {
			n.SetAttr(attr, js.ToString(v))
		}
	}
}

// IntegerAttr makes a property that mirrors an integer attribute.
func IntegerAttr(attr string, fallback func(*dom.Node) int) js.Member {
	bounds, ok := integerBounds[attr]
	if !ok {
		bounds = integerRange{most: math.MaxInt32}
	}
	return js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
		switch i, ok := field.ParseInt(n.Attr(attr)); {
		case ok && bounds.clamps && i >= 0:
			return min(max(i, bounds.least), bounds.most)
		case ok && bounds.least <= i && i <= bounds.most:
			return i
		}
		return fallback(n)
	}, func(r *js.Realm, n *dom.Node, v goja.Value) {
		i := js.ToInt(v)
		switch {
		case bounds.throws && i < 0, attr == "size" && i == 0 && n.Is("input"):
			panic(r.Exception("IndexSizeError", "The value provided (%d) is not valid for %s.", i, attr))
		case i < bounds.least && (!bounds.clamps || i < 0):
			i = fallback(n)
		}
		n.SetAttr(attr, strconv.Itoa(i))
	})
}

// An integerRange says which values an attribute takes, and what becomes of the others.
type integerRange struct {
	least, most    int
	clamps, throws bool
}

// integerBounds has the attributes that take other values than those from 0 up.
var integerBounds = map[string]integerRange{
	"tabindex": {least: math.MinInt32, most: math.MaxInt32},
	"start":    {least: math.MinInt32, most: math.MaxInt32},
	"value":    {least: math.MinInt32, most: math.MaxInt32},
	"cols":     {least: 1, most: math.MaxInt32},
	"rows":     {least: 1, most: math.MaxInt32},
	"size":     {least: 1, most: math.MaxInt32},
	"span":     {least: 1, most: 1000, clamps: true},
	"colspan":  {least: 1, most: 1000, clamps: true},
	"rowspan":  {most: 65534, clamps: true},

	"maxlength": {most: math.MaxInt32, throws: true},
	"minlength": {most: math.MaxInt32, throws: true},
}

// Enumerated makes a property that reads as one of some keywords: missing if the
// attribute is absent, and invalid if it is none of them.
func Enumerated(attr, missing, invalid, keywords string) js.Member {
	known := strings.Fields(keywords)
	return reflected(attr, func(n *dom.Node) string {
		v, ok := n.LookupAttr(attr)
		v = dom.LowerASCII(v)
		switch {
		case !ok:
			return missing
		case slices.Contains(known, v):
			return v
		}
		return invalid
	})
}

// An enumeration is an attribute that takes keywords, with what its property
// gives when it is missing and when it is none of them.
type enumeration struct{ missing, invalid, keywords string }

// enumerations holds the enumerated attributes by the names of their properties,
// on whichever elements Chrome has those.
var enumerations = map[string]enumeration{
	"as":                       {"", "", "audio document embed fetch font image json manifest object script style track video worker"},
	"autocapitalize":           {"", "sentences", "none sentences words characters"},
	"decoding":                 {"auto", "auto", "sync async"},
	"dir":                      {"", "", "ltr rtl auto"},
	"enterKeyHint":             {"", "", "enter done go next previous search send"},
	"fetchPriority":            {"auto", "auto", "high low"},
	"formEnctype":              {"", formdataapi.URLEncoded, formdataapi.FormTypes},
	"formMethod":               {"", "get", formMethods},
	"inputMode":                {"", "", "none text tel url email numeric decimal search"},
	"kind":                     {"subtitles", "metadata", "subtitles captions descriptions chapters"},
	"loading":                  {"auto", "auto", "lazy eager"},
	"method":                   {"get", "get", formMethods},
	"popoverTargetAction":      {"toggle", "toggle", "show hide"},
	"referrerPolicy":           {"", "", referrerPolicies},
	"scope":                    {"", "", "row col rowgroup colgroup"},
	"shadowRootMode":           {"", "", "open closed"},
	"shadowRootSlotAssignment": {"named", "named", "manual"},
	"virtualKeyboardPolicy":    {"", "", "auto manual"},
	"writingSuggestions":       {"true", "true", "false"},
}

const referrerPolicies = `no-referrer no-referrer-when-downgrade same-origin origin strict-origin
	origin-when-cross-origin strict-origin-when-cross-origin unsafe-url`

// deriveReflection makes a property of an element that only mirrors an attribute.
func deriveReflection(c *js.Class, listed surface.Member) (js.Member, bool) {
	switch listed.Kind {
	case surface.String, surface.Nullable, surface.Boolean, surface.URL, surface.Integer:
		return reflectedMember(listed), true
	case surface.Method, surface.Constant, surface.Handler:
		return js.Member{}, false
	}
	attr := strings.ToLower(listed.Name)
	one, isElement := strings.CutSuffix(attr, "element")
	several, isElements := strings.CutSuffix(attr, "elements")
	switch e, enumerated := enumerations[listed.Name]; {
	case !c.Inherits("Element") || listed.Kind == surface.Object && listed.Detail != "DOMTokenList":
		return js.Member{}, false
	case enumerated:
		return Enumerated(attr, e.missing, e.invalid, e.keywords), true
	case listed.Detail == "DOMTokenList":
		return domapi.TokenListMember(cmp.Or(map[string]string{"relList": "rel", "htmlFor": "for"}[listed.Name], attr)), true
	case attr == "crossorigin":
		return crossOriginAttr(), true
	case isElements && strings.HasPrefix(attr, "aria"):
		return elementsAttr("aria-" + several[len("aria"):]), true
	case isElement && strings.HasPrefix(attr, "aria"):
		return elementAttr("aria-" + one[len("aria"):]), true
	case isElement && slices.Contains([]string{"popovertarget", "commandfor", "interestfor"}, one):
		return elementAttr(one), true
	}
	return js.Member{}, false
}

func crossOriginAttr() js.Member {
	return js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
		if n.Keyword("crossorigin") == "use-credentials" {
			return "use-credentials"
		}
		return js.OrNull("anonymous", n.HasAttr("crossorigin"))
	}, setOrRemove("crossorigin"))
}

// elementAttr makes a property that is the element which an attribute names.
func elementAttr(attr string) js.Member {
	return js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return n.AttrElement(attr) }, func(r *js.Realm, n *dom.Node, v goja.Value) {
		if js.IsNothing(v) {
			n.RemoveAttr(attr)
			return
		}
		n.SetAttrElements(attr, domapi.NodeArgs(r.Arguments(v)))
	})
}

// elementsAttr is elementAttr for an attribute that names several.
func elementsAttr(attr string) js.Member {
	return js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
		if !n.HasAttr(attr) {
			return goja.Null()
		}
		return n.AttrElements(attr)
	}, func(r *js.Realm, n *dom.Node, v goja.Value) {
		if js.IsNothing(v) {
			n.RemoveAttr(attr)
			return
		}
		n.SetAttrElements(attr, domapi.NodeArgs(r.Arguments(r.List(v)...)))
	})
}
