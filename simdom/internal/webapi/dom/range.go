package dom

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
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

func pointAfter(n *dom.Node) point { return point{n.Parent(), indexOf(n) + 1} }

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

// A Range is the Go side of a Range. It does not follow changes that are made
// to the tree by other means.
type Range struct{ start, end point }

func newRange(n *dom.Node) *Range { return &Range{point{n, 0}, point{n, 0}} }

func (g *Range) setStart(p point) {
	if g.start = p; p.node.Root() != g.end.node.Root() || p.compare(g.end) > 0 {
		g.end = p
	}
}

func (g *Range) setEnd(p point) {
	if g.end = p; p.node.Root() != g.start.node.Root() || p.compare(g.start) < 0 {
		g.start = p
	}
}

// Ancestor is commonAncestorContainer.
func (g *Range) Ancestor() *dom.Node {
	a, b := lineage(g.start.node), lineage(g.end.node)
	return a[max(sharedLength(a, b)-1, 0)]
}

// contents copies what is between the ends, and with remove takes it out of the tree.
func (g Range) contents(r *js.Realm, remove bool) *dom.Node {
	d, parent := g.start.node.Document(), g.Ancestor()
	fragment := d.CreateFragment()
	if hasData(parent) {
		text, from, to := dataRange(r, parent, g.start.offset, g.end.offset-g.start.offset)
		part := parent.Clone(d, false)
		part.SetData(js.FromUnits(text[from:to]))
		if r.Check(fragment.AppendChild(part)); remove {
			replaceData(r, parent, from, to-from, "")
		}
		return fragment
	}
	for _, child := range g.touched(parent) {
		inner := Range{point{child, 0}, pointAtEnd(child)}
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
			r.Check(child.AppendChild(inner.contents(r, remove)))
		case !remove:
			child = child.Clone(d, true)
		}
		r.Check(fragment.AppendChild(child))
	}
	return fragment
}

// touched lists the children of the common ancestor that the range has some of.
func (g Range) touched(parent *dom.Node) []*dom.Node {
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

func extract(r *js.Realm, g *Range) *dom.Node {
	if g.start.node.Root() != g.end.node.Root() {
		r.Unsupported("a Range whose nodes have been moved apart")
	}
	rest := g.start
	if parent := g.Ancestor(); parent != rest.node {
		rest = pointAfter(lineage(rest.node)[len(lineage(parent))])
	}
	fragment := g.contents(r, true)
	g.start, g.end = rest, rest
	return fragment
}

func insertInto(r *js.Realm, g *Range, n *dom.Node) {
	parent, before := g.start.node, g.start.child()
	if parent.Kind() == dom.TextNode && parent.Parent() != nil {
		parent, before = parent.Parent(), splitText(r, parent, g.start.offset)
	}
	collapsed := g.start == g.end
	if r.Check(parent.InsertBefore(n, before)); collapsed && before != nil {
		g.end = pointBefore(before)
	} else if collapsed {
		g.end = pointAtEnd(parent)
	}
}

func rangeText(r *js.Realm, g *Range) string {
	var text strings.Builder
	for child := range g.contents(r, false).Children() {
		if child.Kind() != dom.CommentNode {
			text.WriteString(child.TextContent())
		}
	}
	return text.String()
}

// pointArg reads a node and an offset, from argument i on.
func pointArg(c js.Call, i int) point {
	p := point{NodeArg(c, i), js.ToOffset(c.Arg(i + 1))}
	if p.offset > pointAtEnd(p.node).offset {
		panic(c.Exception("IndexSizeError", "There is no child at offset %d.", p.offset))
	}
	return p
}

// childNode is the first argument, which must have a parent.
func childNode(c js.Call) *dom.Node {
	if NodeArg(c, 0).Parent() == nil {
		panic(c.Exception("InvalidNodeTypeError", "the given Node has no parent."))
	}
	return NodeArg(c, 0)
}

func rangeEndMembers() js.Members {
	return js.Members{
		"startContainer": js.Prop(func(g *Range) *dom.Node { return g.start.node }),
		"startOffset":    js.Prop(func(g *Range) int { return g.start.offset }),
		"endContainer":   js.Prop(func(g *Range) *dom.Node { return g.end.node }),
		"endOffset":      js.Prop(func(g *Range) int { return g.end.offset }),
		"collapsed":      js.Prop(func(g *Range) bool { return g.start == g.end }),
	}
}

func rangeBinding() js.Binding {
	around := func(n *dom.Node) Range { return Range{pointBefore(n), pointAfter(n)} }
	return js.Binding{
		Construct: func(c js.Call) any { return newRange(&env.Document(c.Realm).Node) },
		Members: rangeEndMembers().With(js.Members{
			"commonAncestorContainer": js.Prop((*Range).Ancestor),
			"setStart":                js.Action(func(c js.Call, g *Range) { g.setStart(pointArg(c, 0)) }),
			"setEnd":                  js.Action(func(c js.Call, g *Range) { g.setEnd(pointArg(c, 0)) }),
			"setStartBefore":          js.Action(func(c js.Call, g *Range) { g.setStart(pointBefore(childNode(c))) }),
			"setStartAfter":           js.Action(func(c js.Call, g *Range) { g.setStart(pointAfter(childNode(c))) }),
			"setEndBefore":            js.Action(func(c js.Call, g *Range) { g.setEnd(pointBefore(childNode(c))) }),
			"setEndAfter":             js.Action(func(c js.Call, g *Range) { g.setEnd(pointAfter(childNode(c))) }),
			"selectNode":              js.Action(func(c js.Call, g *Range) { *g = around(childNode(c)) }),
			"selectNodeContents":      js.Action(func(c js.Call, g *Range) { *g = Range{point{NodeArg(c, 0), 0}, pointAtEnd(NodeArg(c, 0))} }),
			"collapse": js.Action(func(c js.Call, g *Range) {
				if c.Bool(0) {
					g.end = g.start
				}
				g.start = g.end
			}),
			"cloneRange":      js.Method(func(c js.Call, g *Range) js.Value { return c.Create("Range", new(*g)) }),
			"cloneContents":   js.Method(func(c js.Call, g *Range) js.Value { return g.contents(c.Realm, false) }),
			"extractContents": js.Method(func(c js.Call, g *Range) js.Value { return extract(c.Realm, g) }),
			"deleteContents":  js.Action(func(c js.Call, g *Range) { extract(c.Realm, g) }),
			"insertNode":      js.Action(func(c js.Call, g *Range) { insertInto(c.Realm, g, NodeArg(c, 0)) }),
			"surroundContents": js.Action(func(c js.Call, g *Range) {
				n := NodeArg(c, 0)
				c.Check(n.ReplaceChildren(extract(c.Realm, g)))
				insertInto(c.Realm, g, n)
				*g = around(n)
			}),
			"createContextualFragment": js.Method(func(c js.Call, g *Range) js.Value {
				return parseWithin(g.start.node, c.Text(0), dom.ParseOptions{RunScripts: true})
			}),
			"toString": js.Method(func(c js.Call, g *Range) js.Value { return rangeText(c.Realm, g) }),
			"compareBoundaryPoints": js.Method(func(c js.Call, g *Range) js.Value {
				other := js.Arg[*Range](c, 1, "Range")
				pairs := [][2]point{{g.start, other.start}, {g.end, other.start}, {g.end, other.end}, {g.start, other.end}}
				ends := pairs[js.ToOffset(c.Arg(0))%len(pairs)]
				return ends[0].compare(ends[1])
			}),
			"detach": js.Returning(nil),
		}),
	}
}
