package html

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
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
	return js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
		if i, ok := field.ParseInt(n.Attr(attr)); ok && (i >= 0 || attr == "tabindex" || attr == "start" || attr == "value") {
			return i
		}
		return fallback(n)
	}, func(_ *js.Realm, n *dom.Node, v goja.Value) { n.SetAttr(attr, strconv.Itoa(js.ToInt(v))) })
}

// Enumerated makes a property that reads as one of some keywords: missing if the
// attribute is absent, and invalid if it is none of them.
func Enumerated(attr, missing, invalid, keywords string) js.Member {
	known := strings.Fields(keywords)
	return reflected(attr, func(n *dom.Node) string {
		v, ok := n.LookupAttr(attr)
		switch v = strings.ToLower(v); {
		case !ok:
			return missing
		case slices.Contains(known, v):
			return v
		}
		return invalid
	})
}

// deriveReflection makes a property that only mirrors an attribute.
func deriveReflection(_ *js.Class, listed surface.Member) (js.Member, bool) {
	switch listed.Kind {
	case surface.String, surface.Nullable, surface.Boolean, surface.URL, surface.Integer:
		return reflectedMember(listed), true
	}
	return js.Member{}, false
}
