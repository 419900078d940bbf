package dom

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

func elementBinding() js.Binding {
	matches := js.Method(func(c js.Call, n *dom.Node) js.Value { return n.Matches(selectorArg(c), n) })
	return js.Binding{Unscopables: childUnscopables + parentUnscopables + "slot", Members: js.Members{
		"tagName":               js.Prop((*dom.Node).NodeName),
		"classList":             TokenListMember("class"),
		"part":                  TokenListMember("part"),
		"matches":               matches,
		"webkitMatchesSelector": matches,
		"closest": js.Method(func(c js.Call, n *dom.Node) js.Value {
			s, at := selectorArg(c), n
			for at != nil && !at.Matches(s, n) {
				at = at.ParentElement()
			}
			return at
		}),
		"assignedSlot": js.Prop(openSlot),
		"shadowRoot": js.Prop(func(n *dom.Node) *dom.Node {
			if root := n.ShadowRoot(); root != nil && !root.ShadowInit().Closed {
				return root
			}
			return nil
		}),
		"attachShadow":          js.Method(attachShadow),
		"customElementRegistry": js.Get(registryOf),
	}.With(attributeMembers(), markupMembers(), adjacentMembers(), parentMembers(), childMembers(),
		siblingMembers(), nameMembers(), searchMembers())}
}

// adjacent returns the parent and the next sibling that a position such as
// "afterend" stands for. The parent may be nil.
func adjacent(c js.Call, n *dom.Node) (parent, before *dom.Node) {
	switch strings.ToLower(c.Text(0)) {
	case "beforebegin":
		return n.Parent(), n
	case "afterbegin":
		return n, n.FirstChild()
	case "beforeend":
		return n, nil
	case "afterend":
		return n.Parent(), n.NextSibling()
	}
	panic(c.Exception("SyntaxError", "The value provided ('%s') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.", c.Text(0)))
}

func insertAdjacent(c js.Call, n, added *dom.Node) *dom.Node {
	parent, before := adjacent(c, n)
	if parent == nil {
		return nil
	}
	c.Check(parent.InsertBefore(added, before))
	return added
}

func adjacentMembers() js.Members {
	return js.Members{
		"insertAdjacentElement": js.Method(func(c js.Call, n *dom.Node) js.Value {
			if !NodeArg(c, 1).IsElement() {
				panic(c.NewTypeError("parameter 2 is not of type 'Element'."))
			}
			return insertAdjacent(c, n, NodeArg(c, 1))
		}),
		"insertAdjacentText": js.Action(func(c js.Call, n *dom.Node) { insertAdjacent(c, n, n.Document().CreateText(c.Text(1))) }),
		"insertAdjacentHTML": js.Action(func(c js.Call, n *dom.Node) {
			parent, before := adjacent(c, n)
			if parent == nil || parent.Kind() == dom.DocumentNode {
				panic(c.Exception("NoModificationAllowedError", "The element has no parent."))
			}
			c.Check(parent.InsertBefore(parseWithin(c.Realm, parent, c.Text(1), dom.ParseOptions{}), before))
		}),
		"outerHTML": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return n.OuterHTML() }, func(r *js.Realm, n *dom.Node, v goja.Value) {
			if parent := n.Parent(); parent != nil {
				r.Check(parent.ReplaceChild(parseWithin(r, parent, js.NullAsEmpty(v), dom.ParseOptions{}), n))
			}
		}),
	}
}
