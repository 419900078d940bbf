package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
)

// wrapNode returns a node's object. It belongs to the realm of the document that
// owned the node when it was first asked for.
func (r *realm) wrapNode(n *dom.Node) goja.Value {
	if n == nil {
		return goja.Null()
	}
	w, ok := n.Wrapper.(*wrapper)
	if !ok {
		home := r
		if window := n.Document().Realm(); window != r.window {
			home = r.realmOf(window)
		}
		w = &wrapper{home, home.create(interfaceOf(n), n)}
		n.Wrapper = w
	}
	return r.importValue(w.realm, w.object)
}

func interfaceOf(n *dom.Node) string {
	switch n.Kind() {
	case dom.TextNode:
		return "Text"
	case dom.CommentNode:
		return "Comment"
	case dom.DocumentNode:
		return "HTMLDocument"
	case dom.DoctypeNode:
		return "DocumentType"
	case dom.FragmentNode:
		if n.Host() != nil {
			return "ShadowRoot"
		}
		return "DocumentFragment"
	}
	switch tag := n.LocalName(); {
	case n.Namespace() == css.SVG:
		return cmp.Or(surface.SVGInterface(tag), "SVGElement")
	case n.Namespace() == css.MathML:
		return "MathMLElement"
	case n.Namespace() != css.HTML:
		return "Element"
	case strings.Contains(tag, "-"):
		return "HTMLElement"
	default:
		return cmp.Or(surface.HTMLInterface(tag), "HTMLUnknownElement")
	}
}

func nodeName(n *dom.Node) string {
	switch n.Kind() {
	case dom.TextNode:
		return "#text"
	case dom.CommentNode:
		return "#comment"
	case dom.DocumentNode:
		return "#document"
	case dom.FragmentNode:
		return "#document-fragment"
	}
	if n.HTMLTag() != "" {
		return strings.ToUpper(n.LocalName())
	}
	return n.LocalName()
}

func hasData(n *dom.Node) bool { return n.Kind() == dom.TextNode || n.Kind() == dom.CommentNode }

// nullableText is toString for the properties that take null and undefined to mean "".
func nullableText(v goja.Value) string {
	if isNothing(v) {
		return ""
	}
	return toString(v)
}

func nodeBinding() binding {
	return binding{members: members{
		"nodeType":        prop(func(n *dom.Node) int { return int(n.Kind()) }),
		"nodeName":        prop(nodeName),
		"baseURI":         prop(func(n *dom.Node) string { return n.Document().BaseURL().String() }),
		"isConnected":     prop((*dom.Node).IsConnected),
		"parentNode":      prop((*dom.Node).Parent),
		"parentElement":   prop((*dom.Node).ParentElement),
		"firstChild":      prop((*dom.Node).FirstChild),
		"lastChild":       prop((*dom.Node).LastChild),
		"previousSibling": prop((*dom.Node).PreviousSibling),
		"nextSibling":     prop((*dom.Node).NextSibling),
		"childNodes":      liveMember("NodeList", func(n *dom.Node) []*dom.Node { return slices.Collect(n.Children()) }),
		"ownerDocument": prop(func(n *dom.Node) *dom.Node {
			if n.Kind() == dom.DocumentNode {
				return nil
			}
			return &n.Document().Node
		}),
		"nodeValue": getSet(func(_ *realm, n *dom.Node) value { return orNull(n.Data(), hasData(n)) },
			func(_ *realm, n *dom.Node, v goja.Value) {
				if hasData(n) {
					n.SetData(nullableText(v))
				}
			}),
		"textContent": getSet(func(_ *realm, n *dom.Node) value {
			if n.Kind() == dom.DocumentNode || n.Kind() == dom.DoctypeNode {
				return goja.Null()
			}
			return n.TextContent()
		}, func(_ *realm, n *dom.Node, v goja.Value) { n.SetTextContent(nullableText(v)) }),
	}.with(nodeMethods())}
}

func nodeMethods() members {
	// change makes a method that returns its argument number i.
	change := func(i int, f func(c call, n *dom.Node) error) member {
		return method(func(c call, n *dom.Node) value {
			result := c.arg(i)
			c.check(f(c, n))
			return result
		})
	}
	return members{
		"appendChild":   change(0, func(c call, n *dom.Node) error { return n.AppendChild(c.node(0)) }),
		"insertBefore":  change(0, func(c call, n *dom.Node) error { return n.InsertBefore(c.node(0), c.nodeOrNil(1)) }),
		"replaceChild":  change(1, func(c call, n *dom.Node) error { return n.ReplaceChild(c.node(0), c.node(1)) }),
		"removeChild":   change(0, func(c call, n *dom.Node) error { return n.RemoveChild(c.node(0)) }),
		"hasChildNodes": method(func(_ call, n *dom.Node) value { return n.FirstChild() != nil }),
		"cloneNode":     method(func(c call, n *dom.Node) value { return n.Clone(n.Document(), c.bool(0)) }),
		"contains":      method(func(c call, n *dom.Node) value { return n.Contains(c.nodeOrNil(0)) }),
		"isSameNode":    method(func(c call, n *dom.Node) value { return n == c.nodeOrNil(0) }),
		"isEqualNode":   method(func(c call, n *dom.Node) value { return equalNodes(n, c.nodeOrNil(0)) }),
		"normalize":     action(func(_ call, n *dom.Node) { normalize(n) }),
		"getRootNode": method(func(c call, n *dom.Node) value {
			root := n.Root()
			for composed := c.options(0).bool("composed"); composed && root.Host() != nil; {
				root = root.Host().Root()
			}
			return root
		}),
		"compareDocumentPosition": method(func(c call, n *dom.Node) value { return int(positionOf(c.node(0), n)) }),
	}
}

func equalNodes(a, b *dom.Node) bool {
	if a == nil || b == nil || a.Kind() != b.Kind() || a.LocalName() != b.LocalName() || a.Data() != b.Data() || len(a.Attrs()) != len(b.Attrs()) {
		return false
	}
	for _, attr := range a.Attrs() {
		if v, ok := b.LookupAttr(attr.Name); !ok || v != attr.Value {
			return false
		}
	}
	return slices.EqualFunc(slices.Collect(a.Children()), slices.Collect(b.Children()), equalNodes)
}

func normalize(n *dom.Node) {
	for child := range n.Children() {
		switch previous := child.PreviousSibling(); {
		case child.Kind() != dom.TextNode:
			normalize(child)
		case child.Data() == "":
			child.Remove()
		case previous != nil && previous.Kind() == dom.TextNode:
			previous.SetData(previous.Data() + child.Data())
			child.Remove()
		}
	}
}

// A position is a result of compareDocumentPosition.
type position int

const (
	disconnected position = 1 << iota
	preceding
	following
	containing
	contained
	implementationSpecific
)

// lineage lists a node and its ancestors, the root first.
func lineage(n *dom.Node) []*dom.Node {
	var nodes []*dom.Node
	for ; n != nil; n = n.Parent() {
		nodes = append(nodes, n)
	}
	slices.Reverse(nodes)
	return nodes
}

func sharedLength(a, b []*dom.Node) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	return i
}

// positionOf says where n is, seen from a reference node.
func positionOf(n, reference *dom.Node) position {
	a, b := lineage(n), lineage(reference)
	switch shared := sharedLength(a, b); {
	case n == reference:
		return 0
	case shared == 0:
		return disconnected | implementationSpecific | following
	case shared == len(a):
		return containing | preceding
	case shared == len(b):
		return contained | following
	default:
		for at := a[shared]; at != nil; at = at.NextSibling() {
			if at == b[shared] {
				return preceding
			}
		}
		return following
	}
}

// gather makes one node of arguments that are nodes or strings.
func (c call) gather(d *dom.Document) *dom.Node {
	nodes := make([]*dom.Node, len(c.args))
	for i, v := range c.args {
		if nodes[i], _ = as[*dom.Node](c.realm, v); nodes[i] == nil {
			nodes[i] = d.CreateText(toString(v))
		}
	}
	if len(nodes) == 1 {
		return nodes[0]
	}
	fragment := d.CreateFragment()
	for _, n := range nodes {
		c.check(fragment.AppendChild(n))
	}
	return fragment
}

// parentMembers are those of elements, documents and fragments.
func parentMembers() members {
	return members{
		"children":          liveMember("HTMLCollection", elementChildren),
		"childElementCount": prop(func(n *dom.Node) int { return len(elementChildren(n)) }),
		"firstElementChild": prop((*dom.Node).FirstElementChild),
		"lastElementChild":  prop((*dom.Node).LastElementChild),
		"append":            action(func(c call, n *dom.Node) { c.check(n.AppendChild(c.gather(n.Document()))) }),
		"prepend":           action(func(c call, n *dom.Node) { c.check(n.InsertBefore(c.gather(n.Document()), n.FirstChild())) }),
		"replaceChildren":   action(func(c call, n *dom.Node) { c.check(n.ReplaceChildren(c.gather(n.Document()))) }),
		"moveBefore":        action(func(c call, n *dom.Node) { c.check(n.InsertBefore(c.node(0), c.nodeOrNil(1))) }),
	}.with(queryMembers())
}

func elementChildren(n *dom.Node) []*dom.Node {
	var children []*dom.Node
	for child := n.FirstElementChild(); child != nil; child = child.NextElementSibling() {
		children = append(children, child)
	}
	return children
}

// skipArguments returns the first node from n, by step, that is not an argument.
func (c call) skipArguments(n *dom.Node, step func(*dom.Node) *dom.Node) *dom.Node {
	for n != nil && slices.ContainsFunc(c.args, func(v goja.Value) bool { return c.instanceOf(v).native == any(n) }) {
		n = step(n)
	}
	return n
}

// childMembers are those of elements and of text.
func childMembers() members {
	withParent := func(f func(c call, n, parent *dom.Node) error) member {
		return action(func(c call, n *dom.Node) {
			if n.Parent() != nil {
				c.check(f(c, n, n.Parent()))
			}
		})
	}
	return members{
		"previousElementSibling": prop((*dom.Node).PreviousElementSibling),
		"nextElementSibling":     prop((*dom.Node).NextElementSibling),
		"remove":                 action(func(_ call, n *dom.Node) { n.Remove() }),
		"before": withParent(func(c call, n, parent *dom.Node) error {
			previous := c.skipArguments(n.PreviousSibling(), (*dom.Node).PreviousSibling)
			added := c.gather(n.Document())
			if previous == nil {
				return parent.InsertBefore(added, parent.FirstChild())
			}
			return parent.InsertBefore(added, previous.NextSibling())
		}),
		"after": withParent(func(c call, n, parent *dom.Node) error {
			next := c.skipArguments(n.NextSibling(), (*dom.Node).NextSibling)
			return parent.InsertBefore(c.gather(n.Document()), next)
		}),
		"replaceWith": withParent(func(c call, n, parent *dom.Node) error {
			next, added := c.skipArguments(n.NextSibling(), (*dom.Node).NextSibling), c.gather(n.Document())
			if n.Parent() == parent {
				return parent.ReplaceChild(added, n)
			}
			return parent.InsertBefore(added, next)
		}),
	}
}
