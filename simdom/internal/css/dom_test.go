package css

import (
	"iter"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// node is the least DOM that the cascade can run on.
type node struct {
	*html.Node
	up, first, previous, next *node
	tree, shadow              *Tree
	shadowRoot, slot          *node
	filled                    bool
	memo                      Memo
	page                      *page
}

type page struct {
	*Document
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
func (n *node) AttrCount() int                  { return len(n.Attr) }
func (n *node) AttrAt(i int) (string, string)   { return n.Attr[i].Key, n.Attr[i].Val }
func (n *node) ParentElement() Element          { return element(n.up) }
func (n *node) FirstElementChild() Element      { return element(n.first) }
func (n *node) PreviousElementSibling() Element { return element(n.previous) }
func (n *node) NextElementSibling() Element     { return element(n.next) }
func (n *node) AssignedSlot() Element           { return element(n.slot) }
func (n *node) Tree() *Tree                     { return n.tree }
func (n *node) ShadowTree() *Tree               { return n.shadow }
func (n *node) Memo() *Memo                     { return &n.memo }

func (n *node) Namespace() Namespace {
	if n.Node.Namespace == "svg" {
		return SVG
	}
	return HTML
}

func (n *node) HasCustomState(string) bool { return false }

func (n *node) Is(state State) bool {
	switch state {
	case Empty:
		return n.FirstChild == nil
	case SlotFilled:
		return n.filled
	case Checked:
		return hasAttr(n, "checked")
	case Disabled:
		return hasAttr(n, "disabled")
	case PopoverOpen:
		return hasAttr(n, "data-shown") // by a script, in Chrome
	case Defined:
		return !strings.Contains(n.Data, "-")
	}
	return false
}

func (n *node) attr(name string) string {
	value, _ := attr(n, name)
	return value
}

func (n *node) descendants() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for kid := n.first; kid != nil; kid = kid.next {
			if !yield(kid) {
				return
			}
			for below := range kid.descendants() {
				if !yield(below) {
					return
				}
			}
		}
	}
}

func load(tb testing.TB, markup string, loader Loader) *page {
	tb.Helper()
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		tb.Fatal(err)
	}
	p := &page{Document: NewDocument()}
	p.Quirks = root.FirstChild.Type != html.DoctypeNode
	p.buildTree(root, p.NewTree(nil), loader)
	return p
}

func (p *page) buildTree(from *html.Node, tree *Tree, loader Loader) *node {
	root := &node{}
	p.buildChildren(root, from, tree, loader)
	var sources []Source
	for n := range root.descendants() {
		if n.Data == "style" && n.FirstChild != nil {
			sources = append(sources, Source{Parse(n.FirstChild.Data, "/", loader), n.attr("media"), n})
		}
	}
	tree.SetSheets(sources)
	return root
}

func (p *page) buildChildren(parent *node, from *html.Node, tree *Tree, loader Loader) {
	var last *node
	for c := range from.ChildNodes() {
		if c.Type != html.ElementNode {
			continue
		}
		n := &node{Node: c, up: parent, previous: last, tree: tree, page: p}
		if hasAttr(n, "shadowrootmode") {
			parent.shadow = p.NewTree(parent)
			parent.shadowRoot = p.buildTree(c, parent.shadow, loader)
			continue
		}
		if last == nil {
			parent.first = n
		} else {
			last.next = n
		}
		last, p.elements = n, append(p.elements, n)
		if parent.shadowRoot != nil {
			for slot := range parent.shadowRoot.descendants() {
				if slot.Data == "slot" && slot.attr("name") == n.attr("slot") {
					n.slot, slot.filled = slot, true
					break
				}
			}
		}
		p.buildChildren(n, c, tree, loader)
	}
}

func (p *page) byID(id string) *node {
	for _, n := range p.elements {
		if n.attr("id") == id {
			return n
		}
	}
	panic("no element has the id " + id)
}
