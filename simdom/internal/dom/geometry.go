package dom

import (
	"iter"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// NodesAt yields the elements and text nodes at a point of the viewport, topmost first.
func (d *Document) NodesAt(p layout.Point) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if !d.Active() {
			return
		}
		for b := range d.Layout().BoxesAt(p) {
			if !yield(NodeOfBox(b)) {
				return
			}
		}
	}
}

// ElementAt returns the element that the mouse meets at a point of the viewport, or nil.
func (d *Document) ElementAt(p layout.Point) *Node {
	for n := range d.NodesAt(p) {
		if n.kind == TextNode {
			return n.FlatParent()
		}
		return n
	}
	return nil
}

// ElementsFromPoint is the method of a document or a shadow root, for at most so many elements.
func (n *Node) ElementsFromPoint(p layout.Point, most int) []*Node {
	var found []*Node
	for hit := range n.doc.NodesAt(p) {
		if hit.kind == TextNode {
			hit = hit.parent
		}
		if host := hit.Host(); host != nil {
			hit = host
		}
		hit = hit.SeenFrom(n)
		if !slices.Contains(found, hit) {
			found = append(found, hit)
		}
		if len(found) == most {
			break
		}
	}
	return found
}

// SeenFrom returns the node or, if it is in a shadow tree that another node is not in, its host there.
func (n *Node) SeenFrom(other *Node) *Node { return n.retarget(other) }

// OffsetParent is that of an element, or nil.
func (n *Node) OffsetParent() *layout.Box {
	b := n.Box()
	if b == nil {
		return nil
	}
	return b.OffsetParent(func(around layout.Node) bool {
		outer := around.(*boxed).node()
		return outer.SeenFrom(n) == outer
	})
}

// ClientRects is getClientRects of a range.
func (g *Range) ClientRects() []layout.Rect {
	var rects []layout.Rect
	for _, n := range g.nodes() {
		switch b := n.Box(); {
		case b == nil:
		case n.kind == TextNode:
			from, to := 0, len(n.data)
			if n == g.start.Node {
				from = len(n.Substring(0, g.start.Offset))
			}
			if n == g.end.Node {
				to = len(n.Substring(0, g.end.Offset))
			}
			rects = append(rects, b.TextRects(from, to)...)
		case !n.Contains(g.end.Node) && (n.parent.Contains(g.start.Node) || n.parent.Contains(g.end.Node)):
			rects = append(rects, b.Rects()...)
		}
	}
	return rects
}

// nodes returns those that start in the range, after the text that it starts in.
func (g *Range) nodes() (nodes []*Node) {
	first, stop := g.start.Node, g.end.child()
	if !first.HasData() {
		first = g.start.child()
	}
	if first == nil {
		first = g.start.Node.pastChildren(nil)
	}
	if stop == nil {
		stop = g.end.Node.pastChildren(nil)
	}
	for n := first; n != nil && n != stop; n = n.Following(nil) {
		nodes = append(nodes, n)
	}
	return nodes
}

// ContentRects is ClientRects for a range over all that is in a node.
func ContentRects(n *Node) []layout.Rect {
	contents := Range{start: Point{n, 0}, end: EndOf(n)}
	return contents.ClientRects()
}
