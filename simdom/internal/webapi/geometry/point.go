package geometry

import (
	"math"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A point is the Go side of a DOMPoint or an SVGPoint.
type point [4]float64

var pointFields = []string{"x", "y", "z", "w"}

func newPoint() *point { return &point{3: 1} }

func readPoint(from js.Options) *point {
	p := newPoint()
	readFields(from, pointFields, p[:])
	return p
}

func coordinate(p *point, i int) *float64 { return &p[i] }

func matrixTransform(className string) js.Member {
	return js.Method(func(c js.Call, p *point) js.Value { return c.Create(className, readMatrix(c.Options(0)).apply(p)) })
}

func pointBinding(className string) js.Binding {
	ms := numberMembers(className, pointFields, coordinate)
	if isReadOnly(className) {
		ms.With(js.Members{"matrixTransform": matrixTransform("DOMPoint"), "toJSON": toJSON(pointFields...)})
	}
	return js.Binding{
		Members: ms,
		Statics: js.Members{"fromPoint": js.Function(func(c js.Call) js.Value { return c.Create(className, readPoint(c.Options(0))) })},
		Construct: func(c js.Call) any {
			p := newPoint()
			readArguments(c, p[:])
			return p
		},
	}
}

func svgPointMembers() js.Members {
	return js.Members{"matrixTransform": matrixTransform("SVGPoint")}.With(numberMembers("SVGPoint", pointFields[:2], coordinate))
}

// A quad is the Go side of a DOMQuad.
type quad [4]*point

var quadFields = []string{"p1", "p2", "p3", "p4"}

func quadBinding() js.Binding {
	ms := js.Members{"getBounds": js.Method(quadBounds), "toJSON": toJSON(quadFields...)}
	for i, name := range quadFields {
		ms[name] = js.Cached(func(r *js.Realm, q *quad) js.Value { return r.Create("DOMPoint", q[i]) })
	}
	read := func(corner func(i int) js.Options) *quad {
		return &quad{readPoint(corner(0)), readPoint(corner(1)), readPoint(corner(2)), readPoint(corner(3))}
	}
	return js.Binding{
		Members:   ms,
		Construct: func(c js.Call) any { return read(c.Options) },
		Statics: js.Members{
			"fromQuad": js.Function(func(c js.Call) js.Value {
				return c.Create("DOMQuad", read(func(i int) js.Options { return js.OptionsOf(c.Options(0).Field(quadFields[i])) }))
			}),
			"fromRect": js.Function(func(c js.Call) js.Value {
				b := readRect(c.Options(0))
				right, bottom := b[0]+b[2], b[1]+b[3]
				return c.Create("DOMQuad", &quad{{b[0], b[1], 0, 1}, {right, b[1], 0, 1}, {right, bottom, 0, 1}, {b[0], bottom, 0, 1}})
			}),
		},
	}
}

func quadBounds(c js.Call, q *quad) js.Value {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, p := range q {
		left, top, right, bottom = min(left, p[0]), min(top, p[1]), max(right, p[0]), max(bottom, p[1])
	}
	return c.Create("DOMRect", &rect{left, top, right - left, bottom - top})
}

// NewSVGPoint returns an SVGPoint.
func NewSVGPoint(r *js.Realm, x, y float64) *goja.Object {
	return r.Create("SVGPoint", &point{x, y, 0, 1})
}
