package dom

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// WrapNode returns a node's object. It belongs to the realm of the document that
// owned the node when it was first asked for.
func WrapNode(r *js.Realm, n *dom.Node) goja.Value {
	if n == nil {
		return goja.Null()
	}
	w, ok := n.Wrapper.(*js.Wrapper)
	if !ok {
		home := r
		if window := browser.HomeOf(n.Document()); window != env.Window(r) {
			home = env.RealmOf(r, window)
		}
		w = &js.Wrapper{Realm: home, Object: home.Create(interfaceOf(n), n)}
		n.Wrapper = w
	}
	return r.ImportValue(w.Realm, w.Object)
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

func nodeBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"nodeType":        js.Prop(func(n *dom.Node) int { return int(n.Kind()) }),
		"nodeName":        js.Prop(nodeName),
		"baseURI":         js.Prop(func(n *dom.Node) string { return n.Document().BaseURL().String() }),
		"isConnected":     js.Prop((*dom.Node).IsConnected),
		"parentNode":      js.Prop((*dom.Node).Parent),
		"parentElement":   js.Prop((*dom.Node).ParentElement),
		"firstChild":      js.Prop((*dom.Node).FirstChild),
		"lastChild":       js.Prop((*dom.Node).LastChild),
		"previousSibling": js.Prop((*dom.Node).PreviousSibling),
		"nextSibling":     js.Prop((*dom.Node).NextSibling),
		"childNodes":      LiveMember("NodeList", func(n *dom.Node) []*dom.Node { return slices.Collect(n.Children()) }),
		"ownerDocument": js.Prop(func(n *dom.Node) *dom.Node {
			if n.Kind() == dom.DocumentNode {
				return nil
			}
			return &n.Document().Node
		}),
		"nodeValue": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return js.OrNull(n.Data(), hasData(n)) },
			func(_ *js.Realm, n *dom.Node, v goja.Value) {
				if hasData(n) {
					n.SetData(js.NullableText(v))
				}
			}),
		"textContent": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
			if n.Kind() == dom.DocumentNode || n.Kind() == dom.DoctypeNode {
				return goja.Null()
			}
			return n.TextContent()
		}, func(_ *js.Realm, n *dom.Node, v goja.Value) { n.SetTextContent(js.NullableText(v)) }),
	}.With(nodeMethods())}
}

func nodeMethods() js.Members {
	// change makes a method that returns its argument number i.
	change := func(i int, f func(c js.Call, n *dom.Node) error) js.Member {
		return js.Method(func(c js.Call, n *dom.Node) js.Value {
			result := c.Arg(i)
			c.Check(f(c, n))
			return result
		})
	}
	return js.Members{
		"appendChild":   change(0, func(c js.Call, n *dom.Node) error { return n.AppendChild(NodeArg(c, 0)) }),
		"insertBefore":  change(0, func(c js.Call, n *dom.Node) error { return n.InsertBefore(NodeArg(c, 0), NodeArgOrNil(c, 1)) }),
		"replaceChild":  change(1, func(c js.Call, n *dom.Node) error { return n.ReplaceChild(NodeArg(c, 0), NodeArg(c, 1)) }),
		"removeChild":   change(0, func(c js.Call, n *dom.Node) error { return n.RemoveChild(NodeArg(c, 0)) }),
		"hasChildNodes": js.Method(func(_ js.Call, n *dom.Node) js.Value { return n.FirstChild() != nil }),
		"cloneNode":     js.Method(func(c js.Call, n *dom.Node) js.Value { return n.Clone(n.Document(), c.Bool(0)) }),
		"contains":      js.Method(func(c js.Call, n *dom.Node) js.Value { return n.Contains(NodeArgOrNil(c, 0)) }),
		"isSameNode":    js.Method(func(c js.Call, n *dom.Node) js.Value { return n == NodeArgOrNil(c, 0) }),
		"isEqualNode":   js.Method(func(c js.Call, n *dom.Node) js.Value { return equalNodes(n, NodeArgOrNil(c, 0)) }),
		"normalize":     js.Action(func(_ js.Call, n *dom.Node) { normalize(n) }),
		"getRootNode": js.Method(func(c js.Call, n *dom.Node) js.Value {
			root := n.Root()
			for composed := c.Options(0).Bool("composed"); composed && root.Host() != nil; {
				root = root.Host().Root()
			}
			return root
		}),
		"compareDocumentPosition": js.Method(func(c js.Call, n *dom.Node) js.Value { return int(positionOf(NodeArg(c, 0), n)) }),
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
func gather(c js.Call, d *dom.Document) *dom.Node {
	nodes := make([]*dom.Node, len(c.Args))
	for i, v := range c.Args {
		if nodes[i], _ = js.As[*dom.Node](c.Realm, v); nodes[i] == nil {
			nodes[i] = d.CreateText(js.ToString(v))
		}
	}
	if len(nodes) == 1 {
		return nodes[0]
	}
	fragment := d.CreateFragment()
	for _, n := range nodes {
		c.Check(fragment.AppendChild(n))
	}
	return fragment
}

// parentMembers are those of elements, documents and fragments.
func parentMembers() js.Members {
	return js.Members{
		"children":          LiveMember("HTMLCollection", ElementChildren),
		"childElementCount": js.Prop(func(n *dom.Node) int { return len(ElementChildren(n)) }),
		"firstElementChild": js.Prop((*dom.Node).FirstElementChild),
		"lastElementChild":  js.Prop((*dom.Node).LastElementChild),
		"append":            js.Action(func(c js.Call, n *dom.Node) { c.Check(n.AppendChild(gather(c, n.Document()))) }),
		"prepend":           js.Action(func(c js.Call, n *dom.Node) { c.Check(n.InsertBefore(gather(c, n.Document()), n.FirstChild())) }),
		"replaceChildren":   js.Action(func(c js.Call, n *dom.Node) { c.Check(n.ReplaceChildren(gather(c, n.Document()))) }),
		"moveBefore":        js.Action(func(c js.Call, n *dom.Node) { c.Check(n.InsertBefore(NodeArg(c, 0), NodeArgOrNil(c, 1))) }),
	}.With(queryMembers())
}

// ElementChildren lists the children that are elements.
func ElementChildren(n *dom.Node) []*dom.Node {
	var children []*dom.Node
	for child := n.FirstElementChild(); child != nil; child = child.NextElementSibling() {
		children = append(children, child)
	}
	return children
}

// skipArguments returns the first node from n, by step, that is not an argument.
func skipArguments(c js.Call, n *dom.Node, step func(*dom.Node) *dom.Node) *dom.Node {
	for n != nil && slices.ContainsFunc(c.Args, func(v goja.Value) bool { return c.NativeOf(v) == any(n) }) {
		n = step(n)
	}
	return n
}

// childMembers are those of elements and of text.
func childMembers() js.Members {
	withParent := func(f func(c js.Call, n, parent *dom.Node) error) js.Member {
		return js.Action(func(c js.Call, n *dom.Node) {
			if n.Parent() != nil {
				c.Check(f(c, n, n.Parent()))
			}
		})
	}
	return js.Members{
		"previousElementSibling": js.Prop((*dom.Node).PreviousElementSibling),
		"nextElementSibling":     js.Prop((*dom.Node).NextElementSibling),
		"remove":                 js.Action(func(_ js.Call, n *dom.Node) { n.Remove() }),
		"before": withParent(func(c js.Call, n, parent *dom.Node) error {
			previous := skipArguments(c, n.PreviousSibling(), (*dom.Node).PreviousSibling)
			added := gather(c, n.Document())
			if previous == nil {
				return parent.InsertBefore(added, parent.FirstChild())
			}
			return parent.InsertBefore(added, previous.NextSibling())
		}),
		"after": withParent(func(c js.Call, n, parent *dom.Node) error {
			next := skipArguments(c, n.NextSibling(), (*dom.Node).NextSibling)
			return parent.InsertBefore(gather(c, n.Document()), next)
		}),
		"replaceWith": withParent(func(c js.Call, n, parent *dom.Node) error {
			next, added := skipArguments(c, n.NextSibling(), (*dom.Node).NextSibling), gather(c, n.Document())
			if n.Parent() == parent {
				return parent.ReplaceChild(added, n)
			}
			return parent.InsertBefore(added, next)
		}),
	}
}

// NodeArg returns an argument that must be a node.
func NodeArg(c js.Call, i int) *dom.Node { return js.Arg[*dom.Node](c, i, "Node") }

// NodeArgOrNil is node for an argument that may be null.
func NodeArgOrNil(c js.Call, i int) *dom.Node {
	if js.IsNothing(c.Arg(i)) {
		return nil
	}
	return NodeArg(c, i)
}
