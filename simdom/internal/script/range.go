package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// A point is one end of a range.
type point struct {
	node   *dom.Node
	offset int
}

func indexOf(n *dom.Node) int {
	i := 0
	for at := n.PreviousSibling(); at != nil; at = at.PreviousSibling() {
		i++
	}
	return i
}

func pointBefore(n *dom.Node) point { return point{n.Parent(), indexOf(n)} }
func pointAfter(n *dom.Node) point  { return point{n.Parent(), indexOf(n) + 1} }

func pointAtEnd(n *dom.Node) point {
	if last := n.LastChild(); last != nil {
		return pointAfter(last)
	}
	return point{n, field.Length(n.Data())}
}

// child returns the child that follows the point, or nil.
func (p point) child() *dom.Node {
	child := p.node.FirstChild()
	for i := 0; i < p.offset && child != nil; i++ {
		child = child.NextSibling()
	}
	return child
}

func (p point) compare(other point) int {
	path := func(p point) []int {
		var indices []int
		for _, n := range lineage(p.node)[1:] {
			indices = append(indices, indexOf(n))
		}
		return append(indices, p.offset)
	}
	return slices.Compare(path(p), path(other))
}

// A domRange is the Go side of a Range. It does not follow changes that are made
// to the tree by other means.
type domRange struct{ start, end point }

func newRange(n *dom.Node) *domRange { return &domRange{point{n, 0}, point{n, 0}} }

func (g *domRange) setStart(p point) {
	if g.start = p; p.node.Root() != g.end.node.Root() || p.compare(g.end) > 0 {
		g.end = p
	}
}

func (g *domRange) setEnd(p point) {
	if g.end = p; p.node.Root() != g.start.node.Root() || p.compare(g.start) < 0 {
		g.start = p
	}
}

func (g *domRange) ancestor() *dom.Node {
	a, b := lineage(g.start.node), lineage(g.end.node)
	return a[max(sharedLength(a, b)-1, 0)]
}

// contents copies what is between the ends, and with remove takes it out of the tree.
func (g domRange) contents(r *realm, remove bool) *dom.Node {
	d, parent := g.start.node.Document(), g.ancestor()
	fragment := d.CreateFragment()
	if hasData(parent) {
		text, from, to := r.dataRange(parent, g.start.offset, g.end.offset-g.start.offset)
		part := parent.Clone(d, false)
		part.SetData(fromUnits(text[from:to]))
		if r.check(fragment.AppendChild(part)); remove {
			r.replaceData(parent, from, to-from, "")
		}
		return fragment
	}
	for _, child := range g.touched(parent) {
		inner := domRange{point{child, 0}, pointAtEnd(child)}
		starts, ends := child.Contains(g.start.node), child.Contains(g.end.node)
		if starts {
			inner.start = g.start
		}
		if ends {
			inner.end = g.end
		}
		switch {
		case hasData(child) && (starts || ends):
			child = inner.contents(r, remove)
		case starts || ends:
			child = child.Clone(d, false)
			r.check(child.AppendChild(inner.contents(r, remove)))
		case !remove:
			child = child.Clone(d, true)
		}
		r.check(fragment.AppendChild(child))
	}
	return fragment
}

// touched lists the children of the common ancestor that the range has some of.
func (g domRange) touched(parent *dom.Node) []*dom.Node {
	children, depth := slices.Collect(parent.Children()), len(lineage(parent))
	from, to := g.start.offset, g.end.offset
	if g.start.node != parent {
		from = indexOf(lineage(g.start.node)[depth])
	}
	if g.end.node != parent {
		to = indexOf(lineage(g.end.node)[depth]) + 1
	}
	to = min(to, len(children))
	return children[min(from, to):to]
}

func (r *realm) extract(g *domRange) *dom.Node {
	if g.start.node.Root() != g.end.node.Root() {
		r.unsupported("a Range whose nodes have been moved apart")
	}
	rest := g.start
	if parent := g.ancestor(); parent != rest.node {
		rest = pointAfter(lineage(rest.node)[len(lineage(parent))])
	}
	fragment := g.contents(r, true)
	g.start, g.end = rest, rest
	return fragment
}

func (r *realm) insertInto(g *domRange, n *dom.Node) {
	parent, before := g.start.node, g.start.child()
	if parent.Kind() == dom.TextNode && parent.Parent() != nil {
		parent, before = parent.Parent(), r.splitText(parent, g.start.offset)
	}
	collapsed := g.start == g.end
	if r.check(parent.InsertBefore(n, before)); collapsed && before != nil {
		g.end = pointBefore(before)
	} else if collapsed {
		g.end = pointAtEnd(parent)
	}
}

func (r *realm) rangeText(g *domRange) string {
	var text strings.Builder
	for child := range g.contents(r, false).Children() {
		if child.Kind() != dom.CommentNode {
			text.WriteString(child.TextContent())
		}
	}
	return text.String()
}

// point reads a node and an offset, from argument i on.
func (c call) point(i int) point {
	p := point{c.node(i), toOffset(c.arg(i + 1))}
	if p.offset > pointAtEnd(p.node).offset {
		panic(c.exception("IndexSizeError", "There is no child at offset %d.", p.offset))
	}
	return p
}

// childNode is the first argument, which must have a parent.
func (c call) childNode() *dom.Node {
	if c.node(0).Parent() == nil {
		panic(c.exception("InvalidNodeTypeError", "the given Node has no parent."))
	}
	return c.node(0)
}

func rangeEndMembers() members {
	return members{
		"startContainer": prop(func(g *domRange) *dom.Node { return g.start.node }),
		"startOffset":    prop(func(g *domRange) int { return g.start.offset }),
		"endContainer":   prop(func(g *domRange) *dom.Node { return g.end.node }),
		"endOffset":      prop(func(g *domRange) int { return g.end.offset }),
		"collapsed":      prop(func(g *domRange) bool { return g.start == g.end }),
	}
}

func rangeBinding() binding {
	around := func(n *dom.Node) domRange { return domRange{pointBefore(n), pointAfter(n)} }
	return binding{
		construct: func(c call) any { return newRange(&c.doc.Node) },
		members: rangeEndMembers().with(members{
			"commonAncestorContainer": prop((*domRange).ancestor),
			"setStart":                action(func(c call, g *domRange) { g.setStart(c.point(0)) }),
			"setEnd":                  action(func(c call, g *domRange) { g.setEnd(c.point(0)) }),
			"setStartBefore":          action(func(c call, g *domRange) { g.setStart(pointBefore(c.childNode())) }),
			"setStartAfter":           action(func(c call, g *domRange) { g.setStart(pointAfter(c.childNode())) }),
			"setEndBefore":            action(func(c call, g *domRange) { g.setEnd(pointBefore(c.childNode())) }),
			"setEndAfter":             action(func(c call, g *domRange) { g.setEnd(pointAfter(c.childNode())) }),
			"selectNode":              action(func(c call, g *domRange) { *g = around(c.childNode()) }),
			"selectNodeContents":      action(func(c call, g *domRange) { *g = domRange{point{c.node(0), 0}, pointAtEnd(c.node(0))} }),
			"collapse": action(func(c call, g *domRange) {
				if c.bool(0) {
					g.end = g.start
				}
				g.start = g.end
			}),
			"cloneRange":      method(func(c call, g *domRange) value { return c.create("Range", new(*g)) }),
			"cloneContents":   method(func(c call, g *domRange) value { return g.contents(c.realm, false) }),
			"extractContents": method(func(c call, g *domRange) value { return c.extract(g) }),
			"deleteContents":  action(func(c call, g *domRange) { c.extract(g) }),
			"insertNode":      action(func(c call, g *domRange) { c.insertInto(g, c.node(0)) }),
			"surroundContents": action(func(c call, g *domRange) {
				n := c.node(0)
				c.check(n.ReplaceChildren(c.extract(g)))
				c.insertInto(g, n)
				*g = around(n)
			}),
			"createContextualFragment": method(func(c call, g *domRange) value {
				return parseWithin(g.start.node, c.text(0), dom.ParseOptions{RunScripts: true})
			}),
			"toString": method(func(c call, g *domRange) value { return c.rangeText(g) }),
			"getBoundingClientRect": method(func(c call, g *domRange) value {
				return c.create("DOMRect", new(boxOf(cmp.Or(scopeOf(g.ancestor()), g.ancestor().Parent(), g.ancestor()))))
			}),
			"compareBoundaryPoints": method(func(c call, g *domRange) value {
				other := arg[*domRange](c, 1, "Range")
				pairs := [][2]point{{g.start, other.start}, {g.end, other.start}, {g.end, other.end}, {g.start, other.end}}
				ends := pairs[toOffset(c.arg(0))%len(pairs)]
				return ends[0].compare(ends[1])
			}),
			"detach": returning(nil),
		}),
	}
}
