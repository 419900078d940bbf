package dom

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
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
	switch n.NodeType() {
	case dom.ElementNode:
		return elementInterface(n.Name())
	case dom.AttributeNode:
		return "Attr"
	case dom.TextNode:
		return "Text"
	case dom.CDATANode:
		return "CDATASection"
	case dom.InstructionNode:
		return "ProcessingInstruction"
	case dom.CommentNode:
		return "Comment"
	case dom.DoctypeNode:
		return "DocumentType"
	case dom.DocumentNode:
		if n.Document().XML() {
			return "XMLDocument"
		}
		return "HTMLDocument"
	}
	if n.Host() != nil {
		return "ShadowRoot"
	}
	return "DocumentFragment"
}

func elementInterface(name dom.Name) string {
	switch {
	case name.Namespace == dom.SVGNamespace:
		return cmp.Or(surface.SVGInterface(name.Local), "SVGElement")
	case name.Namespace == dom.MathMLNamespace:
		return "MathMLElement"
	case name.Namespace != dom.HTMLNamespace:
		return "Element"
	case dom.IsCustomName(name.Local):
		return "HTMLElement"
	}
	return cmp.Or(surface.HTMLInterface(name.Local), "HTMLUnknownElement")
}

// wrapAs gives a new node an object of another interface than it would get.
func wrapAs(r *js.Realm, className string, n *dom.Node) *dom.Node {
	n.Wrapper = &js.Wrapper{Realm: r, Object: r.Create(className, n)}
	return n
}

func hasValue(n *dom.Node) bool { return n.HasData() || n.Kind() == dom.AttributeNode }

func nodeBinding() js.Binding {
	illegal := func(c js.Call, _ *js.Class, _ *goja.Object) any { return js.Illegal(c) }
	return js.Binding{ConstructAny: illegal, Members: js.Members{
		"nodeType":        js.Prop(func(n *dom.Node) int { return int(n.NodeType()) }),
		"nodeName":        js.Prop((*dom.Node).NodeName),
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
		"nodeValue": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
			if !hasValue(n) {
				return goja.Null()
			}
			return n.TextContent()
		},
			func(_ *js.Realm, n *dom.Node, v goja.Value) {
				if hasValue(n) {
					n.SetTextContent(js.NullableText(v))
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
		"appendChild": change(0, func(c js.Call, n *dom.Node) error { return n.AppendChild(NodeArg(c, 0)) }),
		"insertBefore": change(0, func(c js.Call, n *dom.Node) error {
			c.Require(2)
			return n.InsertBefore(NodeArg(c, 0), NodeArgOrNil(c, 1))
		}),
		"replaceChild":  change(1, func(c js.Call, n *dom.Node) error { return n.ReplaceChild(NodeArg(c, 0), NodeArg(c, 1)) }),
		"removeChild":   change(0, func(c js.Call, n *dom.Node) error { return n.RemoveChild(NodeArg(c, 0)) }),
		"hasChildNodes": js.Method(func(_ js.Call, n *dom.Node) js.Value { return n.FirstChild() != nil }),
		"cloneNode":     js.Fallible(cloneNode),
		"contains":      js.Method(func(c js.Call, n *dom.Node) js.Value { return n.Contains(NodeArgOrNil(c, 0)) }),
		"isSameNode":    js.Method(func(c js.Call, n *dom.Node) js.Value { return n == NodeArgOrNil(c, 0) }),
		"isEqualNode":   js.Method(func(c js.Call, n *dom.Node) js.Value { return n.Equal(NodeArgOrNil(c, 0)) }),
		"normalize":     js.Action(func(_ js.Call, n *dom.Node) { n.Normalize() }),
		"getRootNode": js.Method(func(c js.Call, n *dom.Node) js.Value {
			root := n.Root()
			for composed := c.Options(0).Bool("composed"); composed && root.Host() != nil; {
				root = root.Host().Root()
			}
			return root
		}),
		"compareDocumentPosition": js.Method(func(c js.Call, n *dom.Node) js.Value { return int(n.PositionOf(NodeArg(c, 0))) }),
		"lookupPrefix":            js.Method(func(c js.Call, n *dom.Node) js.Value { return js.EmptyAsNull(n.LookupPrefix(namespaceArg(c))) }),
		"lookupNamespaceURI": js.Method(func(c js.Call, n *dom.Node) js.Value {
			return js.EmptyAsNull(n.LookupNamespace(namespaceArg(c)))
		}),
		"isDefaultNamespace": js.Method(func(c js.Call, n *dom.Node) js.Value { return n.LookupNamespace("") == namespaceArg(c) }),
	}
}

// gather makes one node of arguments that are nodes or strings.
func gather(c js.Call, d *dom.Document) *dom.Node {
	nodes := make([]*dom.Node, len(c.Args))
	for i, v := range c.Args {
		nodes[i], _ = js.As[*dom.Node](c.Realm, v)
		if nodes[i] == nil {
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
		"prepend": js.Action(func(c js.Call, n *dom.Node) {
			added := gather(c, n.Document())
			c.Check(n.InsertBefore(added, n.FirstChild()))
		}),
		"replaceChildren": js.Action(func(c js.Call, n *dom.Node) { c.Check(n.ReplaceChildren(gather(c, n.Document()))) }),
		"moveBefore":      js.Action(func(c js.Call, n *dom.Node) { c.Check(n.MoveBefore(NodeArg(c, 0), NodeArgOrNil(c, 1))) }),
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

// childMembers are those of elements, of text and of doctypes.
func childMembers() js.Members {
	withParent := func(f func(c js.Call, n, parent *dom.Node) error) js.Member {
		return js.Action(func(c js.Call, n *dom.Node) {
			if n.Parent() != nil {
				c.Check(f(c, n, n.Parent()))
			}
		})
	}
	return js.Members{
		"remove": js.Action(func(_ js.Call, n *dom.Node) { n.Remove() }),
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

func siblingMembers() js.Members {
	return js.Members{
		"previousElementSibling": js.Prop((*dom.Node).PreviousElementSibling),
		"nextElementSibling":     js.Prop((*dom.Node).NextElementSibling),
	}
}

func cloneNode(c js.Call, n *dom.Node) (*dom.Node, error) {
	clone, err := n.Clone(n.Document(), c.Bool(0))
	if n.Kind() == dom.DocumentNode && c.ClassOf(c.This).Name() == "Document" {
		wrapAs(c.Realm, "Document", clone)
	}
	return clone, err
}

// namespaceArg returns the first argument, a namespace or its prefix, for which null means "".
func namespaceArg(c js.Call) string {
	c.Require(1)
	return js.NullableText(c.Arg(0))
}
