package layout

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A Point is a place or a distance, in CSS pixels.
type Point struct{ X, Y float64 }

// A Size is a width and a height.
type Size struct{ Width, Height float64 }

// A Rect is an upright rectangle.
type Rect struct{ X, Y, Width, Height float64 }

// Edges are the four sides of a margin, a border or a padding, indexed by css.Top and the like.
type Edges [4]float64

const (
	// indefinite stands for a size that is not known before layout.
	indefinite = -1.0
	// unlimited is the largest length that Chrome can hold.
	unlimited = 1 << 25
	// unit is the finest length that Chrome can hold.
	unit = 1.0 / 64
)

// snap cuts a length to whole units, as Chrome does. Sums of such lengths are exact.
func snap(length float64) float64 {
	if math.IsNaN(length) {
		return 0
	}
	return float64(int64(float32(clamp(length, -unlimited, unlimited))*64)) * unit
}

func snapUp(length float64) float64 { return math.Ceil(length*64-1e-6) * unit }

// resolve gives a length in pixels. A keyword is 0, and so is a percentage of an indefinite base.
func resolve(l css.Length, base float64) float64 {
	if l == (css.Length{}) || !l.IsValue() {
		return 0
	}
	return snap(l.Resolve(max(base, 0)))
}

// isDefinite reports whether a length is a value that can be resolved against a base.
func isDefinite(l css.Length, base float64) bool {
	return l.IsValue() && (base >= 0 || !l.HasPercent())
}

// clamp limits a value. The least wins over the most, as in CSS.
func clamp(value, least, most float64) float64 {
	if value > most {
		value = most
	}
	if value < least {
		return least
	}
	return value
}

// An extent is a least and a greatest size.
type extent struct{ min, max float64 }

func (e extent) clamp(size float64) float64 { return clamp(size, e.min, e.max) }
func (e extent) plus(size float64) extent   { return extent{e.min + size, e.max + size} }
func (e extent) atLeast(o extent) extent    { return extent{max(e.min, o.min), max(e.max, o.max)} }

func (e Edges) horizontal() float64 { return e[css.Left] + e[css.Right] }
func (e Edges) vertical() float64   { return e[css.Top] + e[css.Bottom] }

func (e Edges) plus(o Edges) Edges {
	return Edges{e[0] + o[0], e[1] + o[1], e[2] + o[2], e[3] + o[3]}
}

func resolveEdges(lengths *[4]css.Length, base float64) Edges {
	return Edges{resolve(lengths[0], base), resolve(lengths[1], base), resolve(lengths[2], base), resolve(lengths[3], base)}
}

// Plus returns the sum of two points.
func (p Point) Plus(o Point) Point { return Point{p.X + o.X, p.Y + o.Y} }

// Minus returns the distance from o to p.
func (p Point) Minus(o Point) Point { return Point{p.X - o.X, p.Y - o.Y} }

// Right is where the rectangle ends across.
func (r Rect) Right() float64 { return r.X + r.Width }

// Bottom is where the rectangle ends downwards.
func (r Rect) Bottom() float64 { return r.Y + r.Height }

// Origin is the top left corner.
func (r Rect) Origin() Point { return Point{r.X, r.Y} }

// Size returns the width and the height.
func (r Rect) Size() Size { return Size{r.Width, r.Height} }

// IsEmpty reports whether the rectangle has no area.
func (r Rect) IsEmpty() bool { return r.Width <= 0 || r.Height <= 0 }

// Moved returns the rectangle at a distance.
func (r Rect) Moved(by Point) Rect { return Rect{r.X + by.X, r.Y + by.Y, r.Width, r.Height} }

// Grown returns the rectangle with edges added around it.
func (r Rect) Grown(e Edges) Rect {
	return Rect{r.X - e[css.Left], r.Y - e[css.Top], max(r.Width+e.horizontal(), 0), max(r.Height+e.vertical(), 0)}
}

func (r Rect) shrunk(e Edges) Rect { return r.Grown(Edges{-e[0], -e[1], -e[2], -e[3]}) }

// Intersect returns what two rectangles share, and whether they at least touch.
func (r Rect) Intersect(o Rect) (Rect, bool) {
	x, y := max(r.X, o.X), max(r.Y, o.Y)
	shared := Rect{x, y, min(r.Right(), o.Right()) - x, min(r.Bottom(), o.Bottom()) - y}
	if shared.Width < 0 || shared.Height < 0 {
		return Rect{}, false
	}
	return shared, true
}

func (r Rect) union(o Rect) Rect {
	x, y := min(r.X, o.X), min(r.Y, o.Y)
	return Rect{x, y, max(r.Right(), o.Right()) - x, max(r.Bottom(), o.Bottom()) - y}
}

// Bounds returns the rectangle around those that have an area or, if none has, the last.
func Bounds(rects []Rect) Rect {
	var bounds Rect
	for _, r := range rects {
		switch {
		case bounds.IsEmpty():
			bounds = r
		case !r.IsEmpty():
			bounds = bounds.union(r)
		}
	}
	return bounds
}

// holds reports whether a point hits the rectangle. To Chrome, a point is one pixel square.
func (r Rect) holds(p Point) bool {
	return p.X+1 > r.X && p.X < r.Right() && p.Y+1 > r.Y && p.Y < r.Bottom() && !r.IsEmpty()
}

func translation(by Point) css.Matrix { return css.Matrix{A: 1, D: 1, E: by.X, F: by.Y} }

func mapPoint(m css.Matrix, p Point) Point {
	return Point{m.A*p.X + m.C*p.Y + m.E, m.B*p.X + m.D*p.Y + m.F}
}

// mapRect returns the bounds of a transformed rectangle.
func mapRect(m css.Matrix, r Rect) Rect {
	origin := mapPoint(m, r.Origin())
	ax, ay, bx, by := m.A*r.Width, m.B*r.Width, m.C*r.Height, m.D*r.Height
	return Rect{
		origin.X + min(ax, 0) + min(bx, 0), origin.Y + min(ay, 0) + min(by, 0),
		math.Abs(ax) + math.Abs(bx), math.Abs(ay) + math.Abs(by),
	}
}

// Invert returns the matrix that undoes m, unless m flattens the plane.
func Invert(m css.Matrix) (css.Matrix, bool) {
	det := m.A*m.D - m.B*m.C
	if det == 0 {
		return css.Identity, false
	}
	return css.Matrix{
		A: m.D / det, B: -m.B / det, C: -m.C / det, D: m.A / det,
		E: (m.C*m.F - m.D*m.E) / det, F: (m.B*m.E - m.A*m.F) / det,
	}, true
}
