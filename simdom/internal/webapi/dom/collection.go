package dom

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// A NodeList is the Go side of any list of nodes.
type NodeList struct {
	Nodes []*dom.Node
	// A live list finds its nodes anew when the stamp of the owner's document has changed.
	Owner   *dom.Node
	find    func(owner *dom.Node) []*dom.Node
	stamp   func(*dom.Document) int64
	foundAt int64
}

// Items returns the nodes, for reading only.
func (l *NodeList) Items() []*dom.Node {
	if l.find != nil && l.foundAt != l.stamp(l.Owner.Document()) {
		l.Nodes, l.foundAt = l.find(l.Owner), l.stamp(l.Owner.Document())
	}
	return l.Nodes
}

func staticList(r *js.Realm, nodes []*dom.Node) *goja.Object {
	return r.Create("NodeList", &NodeList{Nodes: nodes})
}

// LiveList makes a list that depends on no more than [dom.Document.Shape] covers.
func LiveList(r *js.Realm, className string, owner *dom.Node, find func(*dom.Node) []*dom.Node) *goja.Object {
	return r.Create(className, &NodeList{Owner: owner, find: find, stamp: (*dom.Document).Shape})
}

// LiveMember makes a property that holds a live list.
func LiveMember(className string, find func(*dom.Node) []*dom.Node) js.Member {
	return js.Cached(func(r *js.Realm, n *dom.Node) js.Value { return LiveList(r, className, n, find) })
}

// StatefulMember is liveMember for a list that any change may alter.
func StatefulMember(find func(*dom.Node) []*dom.Node) js.Member {
	return js.Cached(func(r *js.Realm, n *dom.Node) js.Value {
		return r.Create("HTMLCollection", &NodeList{Owner: n, find: find, stamp: (*dom.Document).Version})
	})
}

// Where returns a function that finds the elements inside a node that pass a test.
func Where(test func(*dom.Node) bool) func(*dom.Node) []*dom.Node {
	return func(root *dom.Node) []*dom.Node {
		var found []*dom.Node
		for el := range root.Descendants() {
			if test(el) {
				found = append(found, el)
			}
		}
		return found
	}
}

// Tagged returns a test for the HTML elements with some tags.
func Tagged(tags ...string) func(*dom.Node) bool {
	return func(n *dom.Node) bool { return slices.Contains(tags, n.HTMLTag()) }
}

// IsNamed reports whether an element has a name as its id or its name.
func IsNamed(n *dom.Node, name string) bool {
	return name != "" && (n.Attr("id") == name || n.HTMLTag() != "" && n.Attr("name") == name)
}

func nodeListBinding() js.Binding {
	list := js.Indexed((*NodeList).Items)
	return js.Binding{Construct: js.Illegal, Properties: list, Members: list.ListMembers().With(js.IterableMembers())}
}

// ValueListBinding is for lists that never change, such as a DOMStringList.
func ValueListBinding() js.Binding {
	list := js.Indexed(func(items *[]js.Value) []js.Value { return *items })
	return js.Binding{Properties: list, Members: list.ListMembers()}
}

// CollectionBinding is HTMLCollection, with a way to look up a name that returns
// nil for none.
func CollectionBinding(named func(r *js.Realm, l *NodeList, name string) js.Value) js.Binding {
	list := js.Indexed((*NodeList).Items)
	list.Named = func(r *js.Realm, this any, name string) js.Value { return named(r, this.(*NodeList), name) }
	list.Names, list.Hidden = func(this any) []string { return NamesOf(this.(*NodeList).Items()) }, true
	return js.Binding{Properties: list, Members: list.ListMembers().With(js.Members{
		"namedItem": js.Method(func(c js.Call, l *NodeList) js.Value {
			if v := named(c.Realm, l, c.Text(0)); v != nil {
				return v
			}
			return goja.Null()
		}),
	})}
}

// FirstNamed returns the first node of a list that [IsNamed], or nil.
func FirstNamed(_ *js.Realm, l *NodeList, name string) js.Value {
	for _, n := range l.Items() {
		if IsNamed(n, name) {
			return n
		}
	}
	return nil
}

func selectorArg(c js.Call) selector.List {
	s, err := selector.Parse(c.Text(0))
	if err != nil {
		panic(c.Exception("SyntaxError", "'%s' is not a valid selector.", c.Text(0)))
	}
	return s
}

// ScopeOf returns the element that :scope stands for in a query on n.
func ScopeOf(n *dom.Node) *dom.Node {
	if n.IsElement() {
		return n
	}
	return nil
}

func queryMembers() js.Members {
	return js.Members{
		"querySelector": js.Method(func(c js.Call, n *dom.Node) js.Value {
			s := selectorArg(c)
			for el := range n.Descendants() {
				if el.Matches(s, ScopeOf(n)) {
					return el
				}
			}
			return goja.Null()
		}),
		"querySelectorAll": js.Method(func(c js.Call, n *dom.Node) js.Value {
			s := selectorArg(c)
			return staticList(c.Realm, Where(func(el *dom.Node) bool { return el.Matches(s, ScopeOf(n)) })(n))
		}),
	}
}

// searchMembers are those that elements and documents have but fragments lack.
func searchMembers() js.Members {
	search := func(stamp func(*dom.Document) int64, test func(c js.Call) func(*dom.Node) bool) js.Member {
		return js.Method(func(c js.Call, n *dom.Node) js.Value {
			return c.Create("HTMLCollection", &NodeList{Owner: n, find: Where(test(c)), stamp: stamp})
		})
	}
	return js.Members{
		"getElementsByTagName": search((*dom.Document).Shape, func(c js.Call) func(*dom.Node) bool {
			name := c.Text(0)
			lower := dom.LowerASCII(name)
			return func(el *dom.Node) bool {
				if el.FoldsCase() {
					return name == "*" || el.Name().String() == lower
				}
				return name == "*" || el.Name().String() == name
			}
		}),
		"getElementsByTagNameNS": search((*dom.Document).Shape, func(c js.Call) func(*dom.Node) bool {
			uri, name := namespaceArg(c), c.Text(1)
			return func(el *dom.Node) bool {
				return (uri == "*" || el.Name().Namespace == uri) && (name == "*" || el.LocalName() == name)
			}
		}),
		"getElementsByClassName": search((*dom.Document).Classes, func(c js.Call) func(*dom.Node) bool {
			wanted := strings.FieldsFunc(c.Text(0), IsSpace)
			return func(el *dom.Node) bool {
				return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(name string) bool { return !hasClass(el, name) })
			}
		}),
	}
}

func htmlCollectionBinding() js.Binding { return CollectionBinding(FirstNamed) }

// NamesOf lists the ids and names of some elements, each once.
func NamesOf(elements []*dom.Node) []string {
	var names []string
	seen := map[string]bool{}
	for _, el := range elements {
		for _, name := range []string{el.Attr("id"), el.Attr("name")} {
			if IsNamed(el, name) && !seen[name] {
				names, seen[name] = append(names, name), true
			}
		}
	}
	return names
}

func hasClass(el *dom.Node, name string) bool {
	for class := range strings.FieldsFuncSeq(el.Attr("class"), IsSpace) {
		if class == name || el.Document().Quirks() && dom.LowerASCII(class) == dom.LowerASCII(name) {
			return true
		}
	}
	return false
}

func stringListBinding() js.Binding {
	list := ValueListBinding()
	list.Members["contains"] = js.Method(func(c js.Call, items *[]js.Value) js.Value { return slices.Contains(*items, js.Value(c.Text(0))) })
	return list
}
