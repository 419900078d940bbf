package dom

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

func rangeAtStart(n *dom.Node) *dom.Range {
	return dom.NewRange(dom.Point{Node: n}, dom.Point{Node: n})
}

// WrapRange returns a range's object.
func WrapRange(r *js.Realm, g *dom.Range) goja.Value {
	w, ok := g.Wrapper.(js.Wrapper)
	if !ok {
		w = js.Wrapper{Realm: r, Object: r.Create("Range", g)}
		g.Wrapper = w
	}
	return r.ImportValue(w.Realm, w.Object)
}

// containerArg returns an argument that a range can end in.
func containerArg(c js.Call, i int) *dom.Node {
	n := NodeArg(c, i)
	if n.Kind() == dom.DoctypeNode {
		panic(c.Exception("InvalidNodeTypeError", "The node provided is of type '%s'.", n.NodeName()))
	}
	return n
}

// pointArg reads a node and an offset, from argument i on.
func pointArg(c js.Call, i int) dom.Point {
	n := containerArg(c, i)
	return dom.Point{Node: n, Offset: offsetArg(c, i+1, n)}
}

// childArg is the first argument, which must have a parent.
func childArg(c js.Call) *dom.Node {
	if NodeArg(c, 0).Parent() == nil {
		panic(c.Exception("InvalidNodeTypeError", "the given Node has no parent."))
	}
	return NodeArg(c, 0)
}

// A span is the Go side of a Range or a StaticRange.
type span interface {
	Start() dom.Point
	End() dom.Point
}

// A StaticRange is the Go side of a StaticRange.
type StaticRange [2]dom.Point

// Start returns the first end.
func (g StaticRange) Start() dom.Point { return g[0] }

// End returns the last end.
func (g StaticRange) End() dom.Point { return g[1] }

func offsetMembers() js.Members {
	return js.Members{
		"startOffset": js.Prop(func(g span) int { return g.Start().Offset }),
		"endOffset":   js.Prop(func(g span) int { return g.End().Offset }),
		"collapsed":   js.Prop(func(g span) bool { return g.Start() == g.End() }),
	}
}

func containerMembers() js.Members {
	return js.Members{
		"startContainer": js.Prop(func(g span) *dom.Node { return g.Start().Node }),
		"endContainer":   js.Prop(func(g span) *dom.Node { return g.End().Node }),
	}
}

func staticRangeBinding() js.Binding {
	return js.Binding{Construct: func(c js.Call) any {
		end := func(name string) dom.Point {
			given := c.Arguments(js.OrUndefined(c.Options(0).Field(name+"Container")), js.OrUndefined(c.Options(0).Field(name+"Offset")))
			return dom.Point{Node: containerArg(given, 0), Offset: js.ToOffset(given.Arg(1))}
		}
		return StaticRange{end("start"), end("end")}
	}}
}

func rangeBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			g := rangeAtStart(&env.Document(c.Realm).Node)
			g.Wrapper = js.Wrapper{Realm: c.Realm, Object: c.This.(*goja.Object)}
			return g
		},
		Members: js.Members{
			"commonAncestorContainer": js.Prop((*dom.Range).Ancestor),
			"cloneRange":              js.Method(func(_ js.Call, g *dom.Range) js.Value { return dom.NewRange(g.Start(), g.End()) }),
			"cloneContents":           js.Fallible(func(_ js.Call, g *dom.Range) (*dom.Node, error) { return g.CloneContents() }),
			"extractContents":         js.Fallible(func(_ js.Call, g *dom.Range) (*dom.Node, error) { return g.ExtractContents() }),
			"deleteContents":          js.Action(func(_ js.Call, g *dom.Range) { g.DeleteContents() }),
			"insertNode":              js.Action(func(c js.Call, g *dom.Range) { c.Check(g.Insert(NodeArg(c, 0))) }),
			"surroundContents":        js.Action(func(c js.Call, g *dom.Range) { c.Check(g.Surround(NodeArg(c, 0))) }),
			"createContextualFragment": js.Method(func(c js.Call, g *dom.Range) js.Value {
				context := g.Start().Node
				if context.HasData() {
					context = cmp.Or(context.ParentElement(), context)
				}
				defer context.Document().Agent().Flush()
				return parseWithin(c.Realm, context, c.Text(0), dom.ParseOptions{RunScripts: true})
			}),
			"toString":              js.Method(func(_ js.Call, g *dom.Range) js.Value { return g.Text() }),
			"intersectsNode":        js.Method(func(c js.Call, g *dom.Range) js.Value { return g.Intersects(NodeArg(c, 0)) }),
			"comparePoint":          js.Method(func(c js.Call, g *dom.Range) js.Value { return comparePoint(c, g) }),
			"compareBoundaryPoints": js.Method(compareBoundaryPoints),
			"isPointInRange": js.Method(func(c js.Call, g *dom.Range) js.Value {
				return NodeArg(c, 0).Root() == g.Start().Node.Root() && comparePoint(c, g) == 0
			}),
			"detach": js.Returning(nil),
		}.With(rangeMoves()),
	}
}

func rangeMoves() js.Members {
	return js.Members{
		"setStart":       js.Action(func(c js.Call, g *dom.Range) { g.SetStart(pointArg(c, 0)) }),
		"setEnd":         js.Action(func(c js.Call, g *dom.Range) { g.SetEnd(pointArg(c, 0)) }),
		"setStartBefore": js.Action(func(c js.Call, g *dom.Range) { g.SetStart(dom.Before(childArg(c))) }),
		"setStartAfter":  js.Action(func(c js.Call, g *dom.Range) { g.SetStart(dom.After(childArg(c))) }),
		"setEndBefore":   js.Action(func(c js.Call, g *dom.Range) { g.SetEnd(dom.Before(childArg(c))) }),
		"setEndAfter":    js.Action(func(c js.Call, g *dom.Range) { g.SetEnd(dom.After(childArg(c))) }),
		"selectNode":     js.Action(func(c js.Call, g *dom.Range) { g.Set(dom.Before(childArg(c)), dom.After(childArg(c))) }),
		"selectNodeContents": js.Action(func(c js.Call, g *dom.Range) {
			n := containerArg(c, 0)
			g.Set(dom.Point{Node: n}, dom.EndOf(n))
		}),
		"collapse": js.Action(func(c js.Call, g *dom.Range) {
			p := g.End()
			if c.Bool(0) {
				p = g.Start()
			}
			g.Set(p, p)
		}),
	}
}

func requireSameTree(c js.Call, g *dom.Range, n *dom.Node) {
	if n.Root() != g.Start().Node.Root() {
		panic(c.Exception("WrongDocumentError", "The node provided and the Range are not in the same tree."))
	}
}

func comparePoint(c js.Call, g *dom.Range) int {
	requireSameTree(c, g, NodeArg(c, 0))
	p := pointArg(c, 0)
	if p.Compare(g.Start()) < 0 {
		return -1
	}
	return max(p.Compare(g.End()), 0)
}

func compareBoundaryPoints(c js.Call, g *dom.Range) js.Value {
	how, other := int(uint16(c.Int(0))), js.Arg[*dom.Range](c, 1, "Range")
	pairs := [][2]dom.Point{{g.Start(), other.Start()}, {g.End(), other.Start()}, {g.End(), other.End()}, {g.Start(), other.End()}}
	if how >= len(pairs) {
		panic(c.Exception("NotSupportedError", "The comparison method provided is not one of the four."))
	}
	requireSameTree(c, g, other.Start().Node)
	return pairs[how][0].Compare(pairs[how][1])
}
