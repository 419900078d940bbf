// Package raster turns what a canvas is told to draw into pixels, once someone asks for them.
//
// A pixel is inside a shape or outside it, by its centre. So flat areas have Chrome's
// colours and edges do not; shadows, dashes, filters and blending are left out.
package raster

import (
	"math"
	"slices"
)

// A Point is a place on a plane.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point     { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point    { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(by float64) Point { return Point{p.X * by, p.Y * by} }
func (p Point) dot(q Point) float64    { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) float64  { return p.X*q.Y - p.Y*q.X }
func (p Point) length() float64        { return math.Hypot(p.X, p.Y) }
func (p Point) angle() float64         { return math.Atan2(p.Y, p.X) }

// A Matrix is an affine transform: a, b, c, d, e and f.
type Matrix [6]float64

// Identity changes nothing.
func Identity() Matrix { return Matrix{1, 0, 0, 1, 0, 0} }

// Rotation turns by an angle in radians.
func Rotation(angle float64) Matrix {
	sin, cos := math.Sincos(angle)
	return Matrix{cos, sin, -sin, cos, 0, 0}
}

// Apply transforms a point.
func (m Matrix) Apply(p Point) Point {
	return Point{m[0]*p.X + m[2]*p.Y + m[4], m[1]*p.X + m[3]*p.Y + m[5]}
}

// Times returns the transform that applies n and then m.
func (m Matrix) Times(n Matrix) Matrix {
	origin := m.Apply(Point{n[4], n[5]})
	return Matrix{m[0]*n[0] + m[2]*n[1], m[1]*n[0] + m[3]*n[1], m[0]*n[2] + m[2]*n[3], m[1]*n[2] + m[3]*n[3], origin.X, origin.Y}
}

// Inverse undoes m. It is not finite if m flattens the plane.
func (m Matrix) Inverse() Matrix {
	d := m[0]*m[3] - m[1]*m[2]
	return Matrix{m[3] / d, -m[1] / d, -m[2] / d, m[0] / d, (m[2]*m[5] - m[3]*m[4]) / d, (m[1]*m[4] - m[0]*m[5]) / d}
}

// A Path is a list of corners, with its curves flattened. It is only ever appended to,
// so a copy keeps its shape.
type Path []corner

type corner struct {
	Point
	starts bool // a subpath
}

// Transformed returns the path moved by a matrix.
func (p Path) Transformed(m Matrix) Path {
	moved := make(Path, len(p))
	for i, c := range p {
		moved[i] = corner{m.Apply(c.Point), c.starts}
	}
	return moved
}

// Rect returns a rectangle.
func Rect(m Matrix, x, y, width, height float64) Path {
	var p Path
	Pen{&p, m}.Rect(x, y, width, height)
	return p
}

// A Pen adds to a path through a transform.
type Pen struct {
	Path   *Path
	Matrix Matrix
}

// curveSteps is how many lines stand for a curve, or for a whole ellipse.
const curveSteps = 32

// MoveTo starts a subpath.
func (pen Pen) MoveTo(to Point) { *pen.Path = append(*pen.Path, corner{pen.Matrix.Apply(to), true}) }

// LineTo adds a line.
func (pen Pen) LineTo(to Point) {
	*pen.Path = append(*pen.Path, corner{pen.Matrix.Apply(to), len(*pen.Path) == 0})
}

// at returns where the pen is. On an empty path it moves to start first.
func (pen Pen) at(start Point) Point {
	if len(*pen.Path) == 0 {
		pen.MoveTo(start)
	}
	return pen.Matrix.Inverse().Apply((*pen.Path)[len(*pen.Path)-1].Point)
}

// Close goes back to the start of the subpath, and starts another there.
func (pen Pen) Close() {
	for _, c := range slices.Backward(*pen.Path) {
		if c.starts {
			*pen.Path = append(*pen.Path, corner{c.Point, false}, c)
			return
		}
	}
}

// CurveTo adds a Bézier curve through two or three points, of which the last is its end.
func (pen Pen) CurveTo(points ...Point) {
	const steps = curveSteps / 4
	from := pen.at(points[0])
	for step := 1.0; step <= steps; step++ {
		between := [4]Point{from}
		copy(between[1:], points)
		for n := len(points); n > 0; n-- {
			for i := range n {
				between[i] = between[i].plus(between[i+1].minus(between[i]).times(step / steps))
			}
		}
		pen.LineTo(between[0])
	}
}

// Rect adds a rectangle.
func (pen Pen) Rect(x, y, width, height float64) {
	pen.MoveTo(Point{x, y})
	pen.LineTo(Point{x + width, y})
	pen.LineTo(Point{x + width, y + height})
	pen.LineTo(Point{x, y + height})
	pen.Close()
}

// RoundRect adds a rectangle whose corners, clockwise from (x, y), have these radii.
func (pen Pen) RoundRect(x, y, width, height float64, radii [4]Point) {
	inner := Pen{pen.Path, pen.Matrix.Times(Matrix{math.Copysign(1, width), 0, 0, math.Copysign(1, height), x, y})}
	width, height = math.Abs(width), math.Abs(height)
	scale := 1.0
	for _, fit := range []float64{width / (radii[0].X + radii[1].X), height / (radii[1].Y + radii[2].Y),
		width / (radii[2].X + radii[3].X), height / (radii[3].Y + radii[0].Y)} {
		if fit < scale {
			scale = fit
		}
	}
	inner.MoveTo(Point{0, radii[0].Y * scale})
	for i, side := range [4]Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		r := radii[i].times(scale)
		centre := Point{r.X + side.X*(width-2*r.X), r.Y + side.Y*(height-2*r.Y)}
		inner.arc(centre, r, 0, float64(i+2)*math.Pi/2, math.Pi/2)
	}
	inner.Close()
}

// Ellipse adds a line to the start of an arc, and the arc.
func (pen Pen) Ellipse(centre, radii Point, rotation, start, end float64, anticlockwise bool) {
	direction := 1.0
	if anticlockwise {
		direction = -1
	}
	sweep := (end - start) * direction
	if sweep < 0 {
		sweep = math.Mod(sweep, 2*math.Pi) + 2*math.Pi
	}
	pen.arc(centre, radii, rotation, start, min(sweep, 2*math.Pi)*direction)
}

func (pen Pen) arc(centre, radii Point, rotation, start, sweep float64) {
	steps, turn := max(math.Ceil(math.Abs(sweep)/(2*math.Pi)*curveSteps), 1), Rotation(rotation)
	for step := 0.0; step <= steps && steps <= 2*curveSteps; step++ {
		sin, cos := math.Sincos(start + sweep*step/steps)
		pen.LineTo(centre.plus(turn.Apply(Point{radii.X * cos, radii.Y * sin})))
	}
}

// ArcTo rounds the corner that the pen would make at one point on its way to another.
func (pen Pen) ArcTo(at, to Point, radius float64) {
	back, on := pen.at(at).minus(at), to.minus(at)
	if back.cross(on) == 0 || radius == 0 {
		pen.LineTo(at)
		return
	}
	back, on = back.times(1/back.length()), on.times(1/on.length())
	half, middle := math.Acos(min(max(back.dot(on), -1), 1))/2, back.plus(on)
	centre := at.plus(middle.times(radius / math.Sin(half) / middle.length()))
	touch := func(side Point) float64 { return at.plus(side.times(radius / math.Tan(half))).minus(centre).angle() }
	pen.Ellipse(centre, Point{radius, radius}, 0, touch(back), touch(on), back.cross(on) > 0)
}

// Outline returns the area that a line of some width covers along the path. Its joins and ends are round,
// unless flat is set, which cuts the ends off.
func (p Path) Outline(width float64, flat bool) Path {
	var outline Path
	pen := Pen{&outline, Identity()}
	for i, c := range p {
		along := c.minus(p[max(i-1, 0)].Point)
		continues := i+1 < len(p) && !p[i+1].starts
		if !c.starts && along.length() > 0 {
			// All pieces wind the same way, so that they add up.
			aside := Point{along.Y, -along.X}.times(width / 2 / along.length())
			pen.MoveTo(p[i-1].plus(aside))
			pen.LineTo(c.plus(aside))
			pen.LineTo(c.minus(aside))
			pen.LineTo(p[i-1].minus(aside))
		}
		if !c.starts && continues || !flat && (!c.starts || continues) {
			pen.MoveTo(c.plus(Point{width / 2, 0}))
			pen.arc(c.Point, Point{width / 2, width / 2}, 0, 0, 2*math.Pi)
		}
	}
	return outline
}
