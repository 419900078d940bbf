package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// A nodeList is the Go side of any list of nodes.
type nodeList struct {
	nodes []*dom.Node
	// A live list finds its nodes anew when the stamp of the owner's document has changed.
	owner   *dom.Node
	find    func(owner *dom.Node) []*dom.Node
	stamp   func(*dom.Document) int64
	foundAt int64
}

func (l *nodeList) items() []*dom.Node {
	if l.find != nil && l.foundAt != l.stamp(l.owner.Document()) {
		l.nodes, l.foundAt = l.find(l.owner), l.stamp(l.owner.Document())
	}
	return l.nodes
}

func (r *realm) staticList(nodes []*dom.Node) *goja.Object {
	return r.create("NodeList", &nodeList{nodes: nodes})
}

// liveList makes a list that depends on no more than [dom.Document.Shape] covers.
func (r *realm) liveList(className string, owner *dom.Node, find func(*dom.Node) []*dom.Node) *goja.Object {
	return r.create(className, &nodeList{owner: owner, find: find, stamp: (*dom.Document).Shape})
}

// liveMember makes a property that holds a live list.
func liveMember(className string, find func(*dom.Node) []*dom.Node) member {
	return cached(func(r *realm, n *dom.Node) value { return r.liveList(className, n, find) })
}

// statefulMember is liveMember for a list that any change may alter.
func statefulMember(find func(*dom.Node) []*dom.Node) member {
	return cached(func(r *realm, n *dom.Node) value {
		return r.create("HTMLCollection", &nodeList{owner: n, find: find, stamp: (*dom.Document).Version})
	})
}

// where returns a function that finds the elements inside a node that pass a test.
func where(test func(*dom.Node) bool) func(*dom.Node) []*dom.Node {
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

func tagged(tags ...string) func(*dom.Node) bool {
	return func(n *dom.Node) bool { return slices.Contains(tags, n.HTMLTag()) }
}

func isNamed(n *dom.Node, name string) bool {
	return name != "" && (n.Attr("id") == name || n.Attr("name") == name)
}

func nodeListBinding() binding {
	list := indexed((*nodeList).items)
	return binding{properties: list, members: list.listMembers().with(iterableMembers())}
}

// valueListBinding is for lists that never change, such as a FileList.
func valueListBinding() binding {
	list := indexed(func(items *[]value) []value { return *items })
	return binding{properties: list, members: list.listMembers()}
}

// collectionBinding is HTMLCollection, with a way to look up a name that returns
// nil for none.
func collectionBinding(named func(r *realm, l *nodeList, name string) value) binding {
	list := indexed((*nodeList).items)
	list.named = func(r *realm, this any, name string) value { return named(r, this.(*nodeList), name) }
	return binding{properties: list, members: list.listMembers().with(members{
		"namedItem": method(func(c call, l *nodeList) value {
			if v := named(c.realm, l, c.text(0)); v != nil {
				return v
			}
			return goja.Null()
		}),
	})}
}

func firstNamed(_ *realm, l *nodeList, name string) value {
	for _, n := range l.items() {
		if isNamed(n, name) {
			return n
		}
	}
	return nil
}

func (c call) selector() *css.Selector {
	s, err := css.ParseSelector(c.text(0))
	if err != nil {
		panic(c.exception("SyntaxError", "'%s' is not a valid selector.", c.text(0)))
	}
	return s
}

// scopeOf returns the element that :scope stands for in a query on n.
func scopeOf(n *dom.Node) *dom.Node {
	if n.IsElement() {
		return n
	}
	return nil
}

func queryMembers() members {
	return members{
		"querySelector": method(func(c call, n *dom.Node) value {
			s := c.selector()
			for el := range n.Descendants() {
				if el.Matches(s, scopeOf(n)) {
					return el
				}
			}
			return goja.Null()
		}),
		"querySelectorAll": method(func(c call, n *dom.Node) value {
			s := c.selector()
			return c.staticList(where(func(el *dom.Node) bool { return el.Matches(s, scopeOf(n)) })(n))
		}),
	}
}

// searchMembers are those that elements and documents have but fragments lack.
func searchMembers() members {
	search := func(stamp func(*dom.Document) int64, test func(c call) func(*dom.Node) bool) member {
		return method(func(c call, n *dom.Node) value {
			return c.create("HTMLCollection", &nodeList{owner: n, find: where(test(c)), stamp: stamp})
		})
	}
	return members{
		"getElementsByTagName": search((*dom.Document).Shape, func(c call) func(*dom.Node) bool {
			name := c.text(0)
			lower := strings.ToLower(name)
			return func(el *dom.Node) bool { return name == "*" || el.HTMLTag() == lower || el.LocalName() == name }
		}),
		"getElementsByTagNameNS": search((*dom.Document).Shape, func(c call) func(*dom.Node) bool {
			uri, name := c.text(0), c.text(1)
			return func(el *dom.Node) bool {
				return (uri == "*" || namespaceURI(el.Namespace()) == uri) && (name == "*" || el.LocalName() == name)
			}
		}),
		"getElementsByClassName": search((*dom.Document).Classes, func(c call) func(*dom.Node) bool {
			wanted := strings.FieldsFunc(c.text(0), isSpace)
			return func(el *dom.Node) bool {
				has := strings.FieldsFunc(el.Attr("class"), isSpace)
				return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(has, name) })
			}
		}),
	}
}
