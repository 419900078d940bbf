package canvas

import (
	"cmp"
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/raster"
)

// A penHolder is a context or a Path2D.
type penHolder interface{ pen() raster.Pen }

// A path2D is the Go side of a Path2D.
type path2D struct{ raster.Path }

func (p *path2D) pen() raster.Pen  { return raster.Pen{Path: &p.Path, Matrix: raster.Identity()} }
func (x *context) pen() raster.Pen { return raster.Pen{Path: &x.path, Matrix: x.matrix} }

func point(x, y float64) raster.Point { return raster.Point{X: x, Y: y} }

func checkRadius(c js.Call, radius float64) {
	if radius < 0 {
		panic(c.Exception("IndexSizeError", "The radius provided (%v) is negative.", radius))
	}
}

func pathMembers() js.Members {
	step := func(count int, f func(c js.Call, pen raster.Pen, n [8]float64)) js.Member {
		return numeric(count, func(c js.Call, holder penHolder, n [8]float64) { f(c, holder.pen(), n) })
	}
	return js.Members{
		"closePath": step(0, func(_ js.Call, pen raster.Pen, _ [8]float64) { pen.Close() }),
		"moveTo":    step(2, func(_ js.Call, pen raster.Pen, n [8]float64) { pen.MoveTo(point(n[0], n[1])) }),
		"lineTo":    step(2, func(_ js.Call, pen raster.Pen, n [8]float64) { pen.LineTo(point(n[0], n[1])) }),
		"rect":      step(4, func(_ js.Call, pen raster.Pen, n [8]float64) { pen.Rect(n[0], n[1], n[2], n[3]) }),
		"roundRect": step(4, func(c js.Call, pen raster.Pen, n [8]float64) { pen.RoundRect(n[0], n[1], n[2], n[3], cornerRadii(c)) }),
		"quadraticCurveTo": step(4, func(_ js.Call, pen raster.Pen, n [8]float64) {
			pen.CurveTo(point(n[0], n[1]), point(n[2], n[3]))
		}),
		"bezierCurveTo": step(6, func(_ js.Call, pen raster.Pen, n [8]float64) {
			pen.CurveTo(point(n[0], n[1]), point(n[2], n[3]), point(n[4], n[5]))
		}),
		"arcTo": step(5, func(c js.Call, pen raster.Pen, n [8]float64) {
			checkRadius(c, n[4])
			pen.ArcTo(point(n[0], n[1]), point(n[2], n[3]), n[4])
		}),
		"arc": step(5, func(c js.Call, pen raster.Pen, n [8]float64) {
			checkRadius(c, n[2])
			pen.Ellipse(point(n[0], n[1]), point(n[2], n[2]), 0, n[3], n[4], c.Bool(5))
		}),
		"ellipse": step(7, func(c js.Call, pen raster.Pen, n [8]float64) {
			checkRadius(c, min(n[2], n[3]))
			pen.Ellipse(point(n[0], n[1]), point(n[2], n[3]), n[4], n[5], n[6], c.Bool(7))
		}),
	}
}

// cornerRadii reads the last argument of roundRect, which repeats as border-radius does.
func cornerRadii(c js.Call) (radii [4]raster.Point) {
	given := []goja.Value{c.Arg(4)}
	if c.Options(4).Field("length") != nil {
		given = c.List(c.Arg(4))
	}
	if len(given) < 1 || len(given) > 4 {
		panic(c.RangeError("Between one and four radii are necessary."))
	}
	for corner, index := range [4][4]int{{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}}[len(given)-1] {
		side := func(name string) float64 {
			n := cmp.Or(js.OptionsOf(given[index]).Field(name), given[index]).ToFloat()
			if n < 0 {
				panic(c.RangeError("A radius is negative."))
			}
			if math.IsNaN(n) {
				return 0
			}
			return n
		}
		radii[corner] = point(side("x"), side("y"))
	}
	return radii
}

func pathBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			if other, ok := js.As[*path2D](c.Realm, c.Arg(0)); ok {
				return &path2D{slices.Clone(other.Path)}
			}
			return &path2D{raster.ParsePath(c.TextOr(0, ""))}
		},
		Members: pathMembers().With(js.Members{"addPath": js.Action(func(c js.Call, p *path2D) {
			p.Path = append(p.Path, js.Arg[*path2D](c, 0, "Path2D").Transformed(matrixOf(c.Options(1)))...)
		})}),
	}
}
