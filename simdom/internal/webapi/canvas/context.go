package canvas

import (
	"cmp"
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/raster"
)

func (x *context) brush(s style) raster.Brush {
	paint := s.paint
	switch live := paint.(type) { // A later change to the object must not reach what is drawn now.
	case *raster.Gradient:
		paint = *live
	case *pattern:
		paint = live.Pattern
	}
	return raster.Brush{
		Paint: paint, Matrix: x.matrix, Clips: x.clips,
		Alpha: x.number("globalAlpha", 1), Operator: x.keyword("globalCompositeOperation"),
	}
}

// chosenPath returns the Path2D that comes first in a call or else the current path, and the index of the next argument.
func (x *context) chosenPath(c js.Call) (raster.Path, int) {
	if p, ok := js.As[*path2D](c.Realm, c.Arg(0)); ok {
		return p.Transformed(x.matrix), 1
	}
	return x.path, 0
}

// area returns the inside of the chosen path. The fill rule comes after skip more arguments.
func (x *context) area(c js.Call, skip int) (raster.Shape, int) {
	path, next := x.chosenPath(c)
	return raster.Shape{Path: path, EvenOdd: c.TextOr(next+skip, "") == "evenodd"}, next
}

// outline returns the function that works out what a stroke covers.
func (x *context) outline(path raster.Path) func() raster.Shape {
	matrix, width, flat := x.matrix, x.number("lineWidth", 1), x.keyword("lineCap") == "butt"
	return func() raster.Shape {
		return raster.Shape{Path: path.Transformed(matrix.Inverse()).Outline(width, flat).Transformed(matrix)}
	}
}

func (x *context) paint(b raster.Brush, shape raster.Shape) {
	x.Draw(b, func() raster.Shape { return shape })
}

func (x *context) rect(n []float64) raster.Shape {
	return raster.Shape{Path: raster.Rect(x.matrix, n[0], n[1], n[2], n[3])}
}

func (x *context) clearRect(shape raster.Shape) {
	right, bottom := float64(x.Width)-0.5, float64(x.Height)-0.5
	corners := []raster.Point{point(0.5, 0.5), point(right, 0.5), point(0.5, bottom), point(right, bottom)}
	if len(x.clips) == 0 && !slices.ContainsFunc(corners, func(p raster.Point) bool { return !shape.Contains(p) }) {
		x.Clear() // so an animation keeps only its last frame
		return
	}
	x.paint(raster.Brush{Paint: raster.Solid{}, Operator: "clear", Clips: x.clips}, shape)
}

func drawingMembers() js.Members {
	contains := func(c js.Call, shape raster.Shape, first int) bool {
		n, finite := numbers(c, first, 2)
		return finite && shape.Contains(point(n[0], n[1]))
	}
	return js.Members{
		"beginPath":  js.Action(func(_ js.Call, x *context) { x.path = nil }),
		"clearRect":  numeric(4, func(_ js.Call, x *context, n [8]float64) { x.clearRect(x.rect(n[:])) }),
		"fillRect":   numeric(4, func(_ js.Call, x *context, n [8]float64) { x.paint(x.brush(x.fill), x.rect(n[:])) }),
		"strokeRect": numeric(4, func(_ js.Call, x *context, n [8]float64) { x.Draw(x.brush(x.stroke), x.outline(x.rect(n[:]).Path)) }),
		"fill": js.Action(func(c js.Call, x *context) {
			shape, _ := x.area(c, 0)
			x.paint(x.brush(x.fill), shape)
		}),
		"stroke": js.Action(func(c js.Call, x *context) {
			path, _ := x.chosenPath(c)
			x.Draw(x.brush(x.stroke), x.outline(path))
		}),
		"clip": js.Action(func(c js.Call, x *context) {
			shape, _ := x.area(c, 0)
			x.clips = append(slices.Clip(x.clips), shape)
		}),
		"isPointInPath": js.Method(func(c js.Call, x *context) js.Value {
			shape, next := x.area(c, 2)
			return contains(c, shape, next)
		}),
		"isPointInStroke": js.Method(func(c js.Call, x *context) js.Value {
			path, next := x.chosenPath(c)
			return contains(c, x.outline(path)(), next)
		}),
	}
}

func contextMembers() js.Members {
	return stateMembers().With(pathMembers(), drawingMembers(), textMembers(), paintMembers(), pixelMembers(), js.Members{
		"canvas":        js.Prop(func(x *context) js.Value { return x.owner }),
		"isContextLost": js.Returning(false),
		"getContextAttributes": js.Method(func(c js.Call, x *context) js.Value {
			asked := x.attributes
			return c.Record(js.Field("alpha", asked.Field("alpha") == nil || asked.Bool("alpha")),
				js.Field("colorSpace", asked.Text("colorSpace", "srgb")), js.Field("colorType", "unorm8"),
				js.Field("desynchronized", asked.Bool("desynchronized")), js.Field("toneMapping", c.Record(js.Field("mode", "standard"))),
				js.Field("willReadFrequently", asked.Bool("willReadFrequently")))
		}),
	})
}

// focusMembers has the focus ring, which only a person sees.
func focusMembers() js.Members { return js.Members{"drawFocusIfNeeded": js.Returning(nil)} }

// A pattern is the Go side of a CanvasPattern.
type pattern struct {
	raster.Pattern
	tainted bool
}

func paintMembers() js.Members {
	gradient := func(count int, create func(c js.Call, n [8]float64) *raster.Gradient) js.Member {
		return js.Function(func(c js.Call) js.Value {
			n, finite := numbers(c, 0, count)
			if !finite {
				panic(c.NewTypeError("The provided double value is non-finite."))
			}
			return c.Create("CanvasGradient", create(c, n))
		})
	}
	return js.Members{
		"createLinearGradient": gradient(4, func(_ js.Call, n [8]float64) *raster.Gradient {
			return raster.Linear(point(n[0], n[1]), point(n[2], n[3]))
		}),
		"createRadialGradient": gradient(6, func(c js.Call, n [8]float64) *raster.Gradient {
			checkRadius(c, min(n[2], n[5]))
			return raster.Radial(point(n[3], n[4]), n[2], n[5])
		}),
		"createConicGradient": gradient(3, func(_ js.Call, n [8]float64) *raster.Gradient { return raster.Conic(n[0], point(n[1], n[2])) }),
		"createPattern": js.Function(func(c js.Call) js.Value {
			source, repeat := pictureOf(c.Realm, c.Arg(0)), cmp.Or(js.NullAsEmpty(c.Arg(1)), "repeat")
			if !slices.Contains([]string{"repeat", "repeat-x", "repeat-y", "no-repeat"}, repeat) {
				panic(c.Exception("SyntaxError", "The provided type ('%s') is not a kind of repetition.", repeat))
			}
			if source.Surface == nil {
				return goja.Null()
			}
			return c.Create("CanvasPattern", &pattern{raster.Pattern{
				Picture: source.Surface, ToPicture: raster.Identity(),
				RepeatX: repeat == "repeat" || repeat == "repeat-x", RepeatY: repeat == "repeat" || repeat == "repeat-y",
			}, source.tainted})
		}),
	}
}

func gradientMembers() js.Members {
	return js.Members{"addColorStop": js.Action(func(c js.Call, g *raster.Gradient) {
		offset := c.Arg(0).ToFloat()
		stop, ok := parseColor(c.Text(1))
		switch {
		case math.IsNaN(offset):
			panic(c.NewTypeError("The provided double value is non-finite."))
		case offset < 0 || offset > 1:
			panic(c.Exception("IndexSizeError", "The provided value (%v) is outside the range (0.0, 1.0).", offset))
		case !ok:
			panic(c.Exception("SyntaxError", "The value provided ('%s') could not be parsed as a color.", c.Text(1)))
		}
		g.AddStop(offset, stop)
	})}
}

func patternMembers() js.Members {
	return js.Members{"setTransform": js.Action(func(c js.Call, p *pattern) { p.ToPicture = matrixOf(c.Options(0)).Inverse() })}
}
