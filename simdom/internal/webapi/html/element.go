package html

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// styledMembers are those that HTML, SVG and MathML elements share.
func styledMembers() js.Members {
	return js.Members{
		"dataset": js.Cached(func(r *js.Realm, n *dom.Node) js.Value { return r.Create("DOMStringMap", domapi.Dataset{Node: n}) }),
		"nonce":   reflected("nonce", func(n *dom.Node) string { return n.Attr("nonce") }),
		"tabIndex": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return n.TabIndex() },
			func(_ *js.Realm, n *dom.Node, v goja.Value) { n.SetAttr("tabindex", strconv.Itoa(js.ToInt(v))) }),
		"focus": js.Action(func(c js.Call, n *dom.Node) {
			if c.Options(0).Bool("preventScroll") {
				n.FocusInPlace()
			} else {
				n.Focus()
			}
		}),
		"blur": js.Action(func(_ js.Call, n *dom.Node) { n.Blur() }),
	}
}

func htmlElementBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"hidden": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
			if n.Keyword("hidden") == "until-found" {
				return "until-found"
			}
			return n.HasAttr("hidden")
		}, func(_ *js.Realm, n *dom.Node, v goja.Value) {
			if goja.IsString(v) && strings.EqualFold(v.String(), "until-found") {
				n.SetAttr("hidden", "until-found")
			} else {
				n.ToggleAttr("hidden", v.ToBoolean())
			}
		}),
		"click": js.Action(func(_ js.Call, n *dom.Node) { n.Click() }),
		"innerText": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return innerText(n) }, func(r *js.Realm, n *dom.Node, v goja.Value) {
			r.Check(n.ReplaceChildren(textFragment(n.Document(), js.NullAsEmpty(v))))
		}),
		"outerText": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return innerText(n) }, func(r *js.Realm, n *dom.Node, v goja.Value) {
			if parent := n.Parent(); parent != nil {
				r.Check(parent.ReplaceChild(textFragment(n.Document(), js.NullAsEmpty(v)), n))
			}
		}),
		"spellcheck":        inheritedSwitch("spellcheck", "true", "false"),
		"translate":         inheritedSwitch("translate", "yes", "no"),
		"autocorrect":       inheritedSwitch("autocorrect", "on", "off"),
		"isContentEditable": js.Prop((*dom.Node).IsContentEditable),
		"contentEditable":   js.Settable(js.Prop(contentEditable), setContentEditable),
		"draggable": js.BoolProp(func(n *dom.Node) bool {
			byDefault := n.HTMLTag() == "img" || n.HTMLTag() == "a" && n.HasAttr("href")
			return n.Attr("draggable") == "true" || byDefault && n.Attr("draggable") != "false"
		}, func(n *dom.Node, on bool) { n.SetAttr("draggable", strconv.FormatBool(on)) }),
		"editContext":     js.GetSet(editContextOf, setEditContext),
		"attachInternals": js.Method(attachInternals),
	}.With(popoverMembers()), ConstructAny: domapi.ConstructCustomElement}
}

func contentEditable(n *dom.Node) string {
	switch v, ok := n.LookupAttr("contenteditable"); strings.ToLower(v) {
	case "true", "false", "plaintext-only":
		return strings.ToLower(v)
	case "":
		if ok {
			return "true"
		}
	}
	return "inherit"
}

// inheritedSwitch makes a boolean property that is on unless the nearest
// element with the attribute turns it off.
func inheritedSwitch(attr, on, off string) js.Member {
	return js.BoolProp(func(n *dom.Node) bool {
		for n != nil && !n.HasAttr(attr) {
			n = n.ParentElement()
		}
		return n == nil || !strings.EqualFold(n.Attr(attr), off)
	}, func(n *dom.Node, wanted bool) {
		if wanted {
			n.SetAttr(attr, on)
		} else {
			n.SetAttr(attr, off)
		}
	})
}

func popoverMembers() js.Members {
	show := func(c js.Call, n *dom.Node) {
		source, _ := js.As[*dom.Node](c.Realm, c.Options(0).Field("source"))
		c.Check(n.ShowPopover(source))
	}
	return js.Members{
		"popover": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
			switch v, ok := n.LookupAttr("popover"); strings.ToLower(v) {
			case "", "auto":
				return js.OrNull("auto", ok)
			case "hint":
				return "hint"
			}
			return "manual"
		}, setOrRemove("popover")),
		"showPopover": js.Action(show),
		"hidePopover": js.Action(func(c js.Call, n *dom.Node) { c.Check(n.HidePopover()) }),
		"togglePopover": js.Method(func(c js.Call, n *dom.Node) js.Value {
			force := c.Options(0).Field("force")
			if c.Options(0).Object == nil && c.Has(0) {
				force = c.Arg(0)
			}
			if force != nil && force.ToBoolean() || force == nil && !n.PopoverOpen() {
				show(c, n)
			} else {
				c.Check(n.HidePopover())
			}
			return n.PopoverOpen()
		}),
	}
}

func setContentEditable(r *js.Realm, n *dom.Node, v goja.Value) {
	switch state := dom.LowerASCII(js.ToString(v)); state {
	case "inherit":
		n.RemoveAttr("contenteditable")
	case "true", "false", "plaintext-only":
		n.SetAttr("contenteditable", state)
	default:
		panic(r.Exception("SyntaxError", "The value provided ('%s') is not one of 'true', 'false', 'plaintext-only', or 'inherit'.", state))
	}
}
