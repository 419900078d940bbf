package selector

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// node is the least DOM that selectors can be matched in.
type node struct {
	*html.Node
	up, first, previous, next *node
	page                      *page
}

type page struct {
	elements []*node
	steps    int // moves between elements
}

func element(n *node) Element {
	if n == nil || n.Node == nil {
		return nil
	}
	n.page.steps++
	return n
}

func (n *node) LocalName() string               { return n.Data }
func (n *node) Namespace() Namespace            { return HTML }
func (n *node) AttrCount() int                  { return len(n.Attr) }
func (n *node) AttrAt(i int) (string, string)   { return n.Attr[i].Key, n.Attr[i].Val }
func (n *node) ParentElement() Element          { return element(n.up) }
func (n *node) FirstElementChild() Element      { return element(n.first) }
func (n *node) PreviousElementSibling() Element { return element(n.previous) }
func (n *node) NextElementSibling() Element     { return element(n.next) }
func (n *node) ShadowHost() Element             { return nil }
func (n *node) HasCustomState(string) bool      { return false }
func (n *node) Is(State) bool                   { return false }

func (n *node) attr(name string) string {
	value, _ := Attr(n, name)
	return value
}

func load(t *testing.T, markup string) *page {
	t.Helper()
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		t.Fatal(err)
	}
	p := &page{}
	p.build(&node{}, root)
	return p
}

func (p *page) build(parent *node, from *html.Node) {
	var last *node
	for c := range from.ChildNodes() {
		if c.Type != html.ElementNode {
			continue
		}
		n := &node{Node: c, up: parent, previous: last, page: p}
		if last == nil {
			parent.first = n
		} else {
			last.next = n
		}
		last, p.elements = n, append(p.elements, n)
		p.build(n, c)
	}
}
