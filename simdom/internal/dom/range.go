package dom

import (
	"cmp"
	"slices"
	"strings"
)

// A Point is a boundary point: a place between a node's children, or in its data.
type Point struct {
	Node   *Node
	Offset int
}

// Before returns the point before a node that has a parent.
func Before(n *Node) Point { return Point{n.parent, n.Index()} }

// After returns the point after a node that has a parent.
func After(n *Node) Point { return Point{n.parent, n.Index() + 1} }

// EndOf returns the last point in a node.
func EndOf(n *Node) Point { return Point{n, n.Length()} }

// child returns the child that follows the point, or nil.
func (p Point) child() *Node {
	child := p.Node.first
	for i := 0; i < p.Offset && child != nil; i++ {
		child = child.next
	}
	return child
}

// Compare orders two points of one tree.
func (p Point) Compare(other Point) int {
	if p.Node == other.Node {
		return cmp.Compare(p.Offset, other.Offset)
	}
	a, b := p.Node.Lineage(), other.Node.Lineage()
	switch shared := sharedLength(a, b); {
	case shared == len(a):
		return cmp.Or(cmp.Compare(p.Offset, b[shared].Index()), -1)
	case shared == len(b):
		return -other.Compare(p)
	default:
		return cmp.Compare(a[shared].Index(), b[shared].Index())
	}
}

// A Range is a live range: its ends follow the changes to their tree. Each is
// listed with the nodes that it ends in, so other changes cost it nothing.
type Range struct {
	// Wrapper belongs to the [ScriptHost].
	Wrapper    any
	start, end Point
	selection  *DocumentSelection // whose range it is, or nil
}

// NewRange returns a range between two points, which are in order.
func NewRange(start, end Point) *Range {
	g := &Range{}
	g.Set(start, end)
	return g
}

// Start returns the first end.
func (g *Range) Start() Point { return g.start }

// End returns the last end.
func (g *Range) End() Point { return g.end }

// Collapsed reports whether both ends are one point.
func (g *Range) Collapsed() bool { return g.start == g.end }

// Set moves both ends, to points that are in order.
func (g *Range) Set(start, end Point) {
	g.place(start, end)
	if g.selection != nil {
		g.selection.rangeMoved()
	}
}

func (g *Range) place(start, end Point) {
	if g.start.Node != start.Node || g.end.Node != end.Node {
		g.unlist()
		for _, n := range slices.Compact([]*Node{start.Node, end.Node}) {
			n.extra().ranges = append(n.extra().ranges, g)
			n.doc.hasRanges = true
		}
	}
	g.start, g.end = start, end
}

// unlist ends the updates of a range.
func (g *Range) unlist() {
	for _, n := range []*Node{g.start.Node, g.end.Node} {
		if n == nil {
			return
		}
		// The newest is the likeliest to move on.
		for i, other := range slices.Backward(n.rare.ranges) {
			if other == g {
				n.rare.ranges = slices.Delete(n.rare.ranges, i, i+1)
				break
			}
		}
	}
}

// movePoints moves each end of a range that is in the node.
func (n *Node) movePoints(move func(Point) Point) {
	if len(n.peek().ranges) == 0 {
		return
	}
	for _, g := range slices.Clone(n.rare.ranges) {
		start, end := g.start, g.end
		if start.Node == n {
			start = move(start)
		}
		if end.Node == n {
			end = move(end)
		}
		if g.selection != nil && (start != g.start || end != g.end) {
			g.selection.changed()
		}
		g.place(start, end)
	}
}

// releaseRanges moves the ends that are in a removed node to the gap that it left.
func (n *Node) releaseRanges(gap func() Point) {
	if n.rare != nil {
		n.movePoints(func(Point) Point { return gap() })
	}
}

// SetStart moves the start, and the end too if that would come before it.
func (g *Range) SetStart(p Point) {
	if p.Node.Root() != g.end.Node.Root() || p.Compare(g.end) > 0 {
		g.Set(p, p)
		return
	}
	g.Set(p, g.end)
}

// SetEnd moves the end, and the start too if that would come after it.
func (g *Range) SetEnd(p Point) {
	if p.Node.Root() != g.start.Node.Root() || p.Compare(g.start) < 0 {
		g.Set(p, p)
		return
	}
	g.Set(g.start, p)
}

// Ancestor is commonAncestorContainer.
func (g *Range) Ancestor() *Node { return commonAncestor(g.start.Node, g.end.Node) }

func commonAncestor(a, b *Node) *Node {
	for !a.Contains(b) {
		a = a.parent
	}
	return a
}

// Intersects is intersectsNode.
func (g *Range) Intersects(n *Node) bool {
	if n.Root() != g.start.Node.Root() {
		return false
	}
	return n.parent == nil || Before(n).Compare(g.end) < 0 && After(n).Compare(g.start) > 0
}

// Texts yields the text nodes that the range has some of, each with that part of its data.
func (g *Range) Texts(yield func(n *Node, data string) bool) {
	first, stop := g.start.Node, g.end.child()
	if !first.HasData() {
		first = cmp.Or(g.start.child(), first.pastChildren(nil))
	}
	if stop == nil {
		stop = g.end.Node.pastChildren(nil)
	}
	for n := first; n != nil && n != stop; n = n.Following(nil) {
		from, to := 0, len(n.data)
		if n == g.start.Node {
			from = g.start.Offset
		}
		if n == g.end.Node {
			to = g.end.Offset
		}
		if n.kind == TextNode && !yield(n, n.Substring(from, to)) {
			return
		}
	}
}

// Text is toString.
func (g *Range) Text() string {
	var text strings.Builder
	for _, data := range g.Texts {
		text.WriteString(data)
	}
	return text.String()
}

// A transfer says what to do with the contents of a range.
type transfer struct{ copies, removes bool }

// CloneContents is cloneContents.
func (g *Range) CloneContents() (*Node, error) { return g.contents(transfer{copies: true}) }

// ExtractContents is extractContents.
func (g *Range) ExtractContents() (*Node, error) {
	return g.contents(transfer{copies: true, removes: true})
}

// DeleteContents is deleteContents.
func (g *Range) DeleteContents() { _, _ = g.contents(transfer{removes: true}) } // Only copying can fail.

func (g *Range) contents(how transfer) (*Node, error) {
	start, end, ancestor := g.start, g.end, g.Ancestor()
	if how.copies && slices.ContainsFunc(touched(ancestor, start, end), func(n *Node) bool { return n.kind == DoctypeNode }) {
		return nil, hierarchyError("The Range contains a doctype node.")
	}
	rest := start
	if ancestor != start.Node {
		rest = After(childToward(ancestor, start.Node))
	}
	fragment := ancestor.doc.CreateFragment()
	if start != end {
		how.run(fragment, ancestor, start, end)
	}
	if how.removes {
		g.Set(rest, rest)
	}
	ancestor.doc.agent.Flush()
	return fragment, nil
}

// childToward returns the child of parent that is n or holds it.
func childToward(parent, n *Node) *Node {
	for n.parent != parent {
		n = n.parent
	}
	return n
}

// touched lists the children of a node that lie between two points within it, or hold one.
func touched(parent *Node, start, end Point) []*Node {
	first, stop := start.child(), end.child()
	if start.Node != parent {
		first = childToward(parent, start.Node)
	}
	if end.Node != parent {
		stop = childToward(parent, end.Node).next
	}
	var children []*Node
	for child := first; child != nil && child != stop; child = child.next {
		children = append(children, child)
	}
	return children
}

// run transfers what lies between two points of a node to the end of another.
func (how transfer) run(into, from *Node, start, end Point) {
	keep := func(n *Node) *Node {
		if how.copies {
			into.edit(take(n), nil, nil)
		}
		return n
	}
	if from.HasData() {
		keep(from.clone(from.doc, false)).data = from.Substring(start.Offset, end.Offset)
		if how.removes {
			from.ReplaceData(start.Offset, end.Offset-start.Offset, "")
		}
		return
	}
	for _, child := range touched(from, start, end) {
		starts, ends := child.Contains(start.Node), child.Contains(end.Node)
		first, last := Point{child, 0}, EndOf(child)
		if starts {
			first = start
		}
		if ends {
			last = end
		}
		switch {
		case (starts || ends) && (child.HasData() || !how.copies):
			how.run(into, child, first, last)
		case starts || ends:
			how.run(keep(child.clone(child.doc, false)), child, first, last)
		case how.removes:
			child.blurBeforeRemoval()
			take(child)
			keep(child)
		default:
			keep(child.clone(child.doc, true))
		}
	}
}

// Insert is insertNode.
func (g *Range) Insert(n *Node) error {
	parent, ref := g.start.Node, g.start.child()
	splits := parent.kind == TextNode
	if parent.kind == CommentNode || splits && parent.parent == nil || parent == n {
		return hierarchyError("The node can't be inserted at the start of this range.")
	}
	if splits {
		parent, ref = parent.parent, parent
	}
	if err := parent.checkInsertion(n, ref, nil); err != nil {
		return err
	}
	if splits {
		ref = ref.SplitText(g.start.Offset)
	}
	if ref == n {
		ref = n.next
	}
	if err := parent.InsertBefore(n, ref); err != nil {
		return err
	}
	switch {
	case !g.Collapsed():
	case ref != nil && ref.parent == parent:
		g.SetEnd(Before(ref))
	default:
		g.SetEnd(EndOf(parent))
	}
	return nil
}

// Surround is surroundContents.
func (g *Range) Surround(parent *Node) error {
	container := func(n *Node) *Node {
		if n.kind == TextNode {
			return n.parent
		}
		return n
	}
	if container(g.start.Node) != container(g.end.Node) {
		return invalidState("The Range has partially selected a non-Text node.")
	}
	if parent.kind != ElementNode && !parent.HasData() {
		return &Exception{Name: "InvalidNodeTypeError", Message: "The node provided is of type '" + parent.NodeName() + "'."}
	}
	fragment, err := g.ExtractContents()
	if err != nil {
		return err
	}
	parent.replaceAll(nil)
	if err := g.Insert(parent); err != nil {
		return err
	}
	if err := parent.AppendChild(fragment); err != nil {
		return err
	}
	if parent.parent != nil {
		g.Set(Before(parent), After(parent))
	}
	return nil
}
