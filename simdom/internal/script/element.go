package script

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

var namespaceURIs = [...]string{
	css.HTML:           "http://www.w3.org/1999/xhtml",
	css.SVG:            "http://www.w3.org/2000/svg",
	css.MathML:         "http://www.w3.org/1998/Math/MathML",
	css.OtherNamespace: "",
}

func namespaceURI(namespace css.Namespace) string { return namespaceURIs[namespace] }

func namespaceOf(uri string) css.Namespace {
	if i := slices.Index(namespaceURIs[:], uri); i >= 0 {
		return css.Namespace(i)
	}
	return css.OtherNamespace
}

func elementBinding() binding {
	matches := method(func(c call, n *dom.Node) value { return n.Matches(c.selector(), n) })
	return binding{members: members{
		"tagName":   prop(nodeName),
		"localName": prop((*dom.Node).LocalName),
		"prefix":    fixed(goja.Null()),
		"namespaceURI": prop(func(n *dom.Node) value {
			return orNull(namespaceURI(n.Namespace()), n.Namespace() != css.OtherNamespace)
		}),
		"classList":             tokenListMember("class"),
		"part":                  tokenListMember("part"),
		"matches":               matches,
		"webkitMatchesSelector": matches,
		"closest": method(func(c call, n *dom.Node) value {
			s, at := c.selector(), n
			for at != nil && !at.Matches(s, n) {
				at = at.ParentElement()
			}
			return at
		}),
		"assignedSlot": prop(openSlot),
		"shadowRoot": prop(func(n *dom.Node) *dom.Node {
			if root := n.ShadowRoot(); root != nil && !root.ShadowInit().Closed {
				return root
			}
			return nil
		}),
		"attachShadow":          method(attachShadow),
		"customElementRegistry": get(registryOf),
		// Animations are over as soon as they start, and there is one pointer.
		"animate":               method(animate),
		"getAnimations":         returning([]value{}),
		"setPointerCapture":     returning(nil),
		"releasePointerCapture": returning(nil),
		"hasPointerCapture":     returning(false),
	}.with(attributeMembers(), markupMembers(), adjacentMembers(), parentMembers(), childMembers(), searchMembers(), geometryMembers())}
}

// markupMembers are those of elements and shadow roots.
func markupMembers() members {
	return members{
		"innerHTML": getSet(func(_ *realm, n *dom.Node) value { return n.InnerHTML() },
			func(_ *realm, n *dom.Node, v goja.Value) { n.SetInnerHTML(nullAsEmpty(v), dom.ParseOptions{}) }),
		"setHTMLUnsafe": action(func(c call, n *dom.Node) { n.SetInnerHTML(c.text(0), dom.ParseOptions{ShadowRoots: true}) }),
	}
}

// parseWithin parses markup as if it stood inside a node of any kind.
func parseWithin(context *dom.Node, markup string, options dom.ParseOptions) *dom.Node {
	if !context.IsElement() || context.HTMLTag() == "html" {
		context = context.Document().CreateElement(css.HTML, "body")
	}
	return context.ParseFragment(markup, options)
}

// adjacent returns the parent and the next sibling that a position such as
// "afterend" stands for. The parent may be nil.
func (c call) adjacent(n *dom.Node) (parent, before *dom.Node) {
	switch strings.ToLower(c.text(0)) {
	case "beforebegin":
		return n.Parent(), n
	case "afterbegin":
		return n, n.FirstChild()
	case "beforeend":
		return n, nil
	case "afterend":
		return n.Parent(), n.NextSibling()
	}
	panic(c.exception("SyntaxError", "The value provided ('%s') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.", c.text(0)))
}

func (c call) insertAdjacent(n, added *dom.Node) *dom.Node {
	parent, before := c.adjacent(n)
	if parent == nil {
		return nil
	}
	c.check(parent.InsertBefore(added, before))
	return added
}

func adjacentMembers() members {
	return members{
		"insertAdjacentElement": method(func(c call, n *dom.Node) value { return c.insertAdjacent(n, c.node(1)) }),
		"insertAdjacentText":    action(func(c call, n *dom.Node) { c.insertAdjacent(n, n.Document().CreateText(c.text(1))) }),
		"insertAdjacentHTML": action(func(c call, n *dom.Node) {
			parent, before := c.adjacent(n)
			if parent == nil {
				panic(c.exception("NoModificationAllowedError", "The element has no parent."))
			}
			c.check(parent.InsertBefore(parseWithin(parent, c.text(1), dom.ParseOptions{}), before))
		}),
		"outerHTML": getSet(func(_ *realm, n *dom.Node) value { return n.OuterHTML() }, func(r *realm, n *dom.Node, v goja.Value) {
			if parent := n.Parent(); parent != nil {
				r.check(parent.ReplaceChild(parseWithin(parent, nullAsEmpty(v), dom.ParseOptions{}), n))
			}
		}),
	}
}

// styledMembers are those that HTML, SVG and MathML elements share.
func styledMembers() members {
	style := cached(func(r *realm, n *dom.Node) value { return r.create("CSSStyleDeclaration", &declarations{element: n}) })
	return members{
		"style":   settable(style, func(_ *realm, n *dom.Node, v goja.Value) { (&declarations{element: n}).setText(nullAsEmpty(v)) }),
		"dataset": cached(func(r *realm, n *dom.Node) value { return r.create("DOMStringMap", dataset{n}) }),
		"nonce":   reflected("nonce", func(n *dom.Node) string { return n.Attr("nonce") }),
		"tabIndex": getSet(func(_ *realm, n *dom.Node) value { return n.TabIndex() },
			func(_ *realm, n *dom.Node, v goja.Value) { n.SetAttr("tabindex", strconv.Itoa(toInt(v))) }),
		"focus": action(func(_ call, n *dom.Node) { n.Focus() }),
		"blur":  action(func(_ call, n *dom.Node) { n.Blur() }),
	}
}

func htmlElementBinding() binding {
	return binding{members: members{
		"click": action(func(_ call, n *dom.Node) { n.Click() }),
		"innerText": getSet(func(_ *realm, n *dom.Node) value { return innerText(n) }, func(r *realm, n *dom.Node, v goja.Value) {
			r.check(n.ReplaceChildren(textFragment(n.Document(), nullAsEmpty(v))))
		}),
		"outerText": getSet(func(_ *realm, n *dom.Node) value { return innerText(n) }, func(r *realm, n *dom.Node, v goja.Value) {
			if parent := n.Parent(); parent != nil {
				r.check(parent.ReplaceChild(textFragment(n.Document(), nullAsEmpty(v)), n))
			}
		}),
		"dir":               enumerated("dir", "", "", "ltr rtl auto"),
		"inputMode":         enumerated("inputmode", "", "", "none text tel url email numeric decimal search"),
		"enterKeyHint":      enumerated("enterkeyhint", "", "", "enter done go next previous search send"),
		"autocapitalize":    enumerated("autocapitalize", "", "sentences", "none sentences words characters"),
		"spellcheck":        inheritedSwitch("spellcheck", "true", "false"),
		"translate":         inheritedSwitch("translate", "yes", "no"),
		"autocorrect":       inheritedSwitch("autocorrect", "on", "off"),
		"isContentEditable": prop((*dom.Node).IsContentEditable),
		"contentEditable":   reflected("contenteditable", contentEditable),
		"draggable": boolProp(func(n *dom.Node) bool {
			byDefault := n.HTMLTag() == "img" || n.HTMLTag() == "a" && n.HasAttr("href")
			return n.Attr("draggable") == "true" || byDefault && n.Attr("draggable") != "false"
		}, func(n *dom.Node, on bool) { n.SetAttr("draggable", strconv.FormatBool(on)) }),
		"attachInternals": method(attachInternals),
	}.with(styledMembers(), offsetMembers(), popoverMembers())}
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
func inheritedSwitch(attr, on, off string) member {
	return boolProp(func(n *dom.Node) bool {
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

func popoverMembers() members {
	show := func(c call, n *dom.Node) {
		source, _ := as[*dom.Node](c.realm, c.options(0).get("source"))
		c.check(n.ShowPopover(source))
	}
	return members{
		"popover": getSet(func(_ *realm, n *dom.Node) value {
			switch v, ok := n.LookupAttr("popover"); strings.ToLower(v) {
			case "", "auto":
				return orNull("auto", ok)
			case "hint":
				return "hint"
			}
			return "manual"
		}, setOrRemove("popover")),
		"showPopover": action(show),
		"hidePopover": action(func(c call, n *dom.Node) { c.check(n.HidePopover()) }),
		"togglePopover": method(func(c call, n *dom.Node) value {
			force := c.options(0).get("force")
			if c.options(0).Object == nil && c.has(0) {
				force = c.arg(0)
			}
			if force != nil && force.ToBoolean() || force == nil && !n.PopoverOpen() {
				show(c, n)
			} else {
				c.check(n.HidePopover())
			}
			return n.PopoverOpen()
		}),
	}
}

func svgElementBinding() binding {
	return binding{members: styledMembers().with(members{
		"className": get(func(r *realm, n *dom.Node) value { return r.create("SVGAnimatedString", tokenList{n, "class"}) }),
		"ownerSVGElement": prop(func(n *dom.Node) *dom.Node {
			at := n.ParentElement()
			for at != nil && at.LocalName() != "svg" {
				at = at.ParentElement()
			}
			return at
		}),
	})}
}
