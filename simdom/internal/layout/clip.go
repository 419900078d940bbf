package layout

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// clipBounds returns the bounds of what clip and clip-path leave of the box, in its own coordinates.
func (b *Box) clipBounds() Rect {
	bounds, size := everywhere, b.rect.Size()
	if clip := b.style.Clip; clip != nil {
		edges := Edges{0, size.Width, size.Height, 0}
		for side, edge := range clip {
			if !edge.IsAuto() {
				edges[side] = resolve(edge, 0)
			}
		}
		bounds = Rect{edges[css.Left], edges[css.Top], edges[css.Right] - edges[css.Left], edges[css.Bottom] - edges[css.Top]}
	}
	if path := b.style.ClipPath; path != nil {
		bounds, _ = bounds.Intersect(shapeBounds(path, size))
	}
	return bounds
}

func shapeBounds(shape *css.Shape, size Size) Rect {
	v := shape.Values
	switch shape.Kind {
	case css.ShapeInset:
		return Rect{0, 0, size.Width, size.Height}.shrunk(resolveInsets((*[4]css.Length)(v), size))
	case css.ShapeCircle, css.ShapeEllipse:
		x, y := resolve(v[2], size.Width), resolve(v[3], size.Height)
		radius := Size{min(x, size.Width-x), min(y, size.Height-y)}
		if shape.Kind == css.ShapeCircle {
			side, diagonal := min(radius.Width, radius.Height), math.Hypot(size.Width, size.Height)/math.Sqrt2
			radius, size = Size{side, side}, Size{diagonal, diagonal}
		}
		if v[0].IsValue() {
			radius.Width = resolve(v[0], size.Width)
		}
		if v[1].IsValue() {
			radius.Height = resolve(v[1], size.Height)
		}
		return Rect{x - radius.Width, y - radius.Height, 2 * radius.Width, 2 * radius.Height}
	case css.ShapePolygon:
		return polygonOf(shape, size).bounds()
	}
	return everywhere
}

func polygonOf(shape *css.Shape, size Size) (points polygon) {
	for v := shape.Values; len(v) >= 2; v = v[2:] {
		points = append(points, Point{resolve(v[0], size.Width), resolve(v[1], size.Height)})
	}
	return points
}

// survivesClip reports whether clip and clip-path leave a point of the box.
func (b *Box) survivesClip(p Point) bool {
	path := b.style.ClipPath
	switch {
	case b.style.Clip == nil && path == nil || !b.isStyled():
		return true
	case !b.clipBounds().holds(p):
		return false
	case path == nil:
		return true
	case path.Kind == css.ShapePolygon:
		return isInside(polygonOf(path, b.rect.Size()).winding(p), path.EvenOdd)
	case path.Kind == css.ShapePath:
		turns := 0
		for _, outline := range parsePath(path.Data) {
			turns += outline.winding(p)
		}
		return isInside(turns, path.EvenOdd)
	case path.Kind == css.ShapeCircle || path.Kind == css.ShapeEllipse:
		return inEllipse(shapeBounds(path, b.rect.Size()), p)
	}
	return true
}

// isInside applies a fill rule to a point's winding number.
func isInside(turns int, evenOdd bool) bool {
	if evenOdd {
		return turns%2 != 0
	}
	return turns != 0
}

func inEllipse(bounds Rect, p Point) bool {
	return math.Hypot(2*(p.X-bounds.X)/bounds.Width-1, 2*(p.Y-bounds.Y)/bounds.Height-1) <= 1
}

// withinCorners reports whether rounded corners leave a point of the border box.
func (b *Box) withinCorners(p Point) bool {
	if b.style.Radii == nil {
		return true
	}
	width, height := b.rect.Width, b.rect.Height
	var radii [4]Size
	for i, r := range b.style.Radii {
		radii[i] = Size{resolve(r[0], width), resolve(r[1], height)}
	}
	scale := min(1, width/max(radii[0].Width+radii[1].Width, radii[2].Width+radii[3].Width, unit),
		height/max(radii[0].Height+radii[3].Height, radii[1].Height+radii[2].Height, unit))
	// The nearest part of the point's pixel is what counts.
	left, right, top, bottom := p.X+1, width-p.X, p.Y+1, height-p.Y
	for i, at := range [4]Point{{left, top}, {right, top}, {right, bottom}, {left, bottom}} {
		x, y := radii[i].Width*scale, radii[i].Height*scale
		if at.X < x && at.Y < y && !inEllipse(Rect{0, 0, 2 * x, 2 * y}, at) {
			return false
		}
	}
	return true
}

// A polygon is a list of points, of which the last is joined to the first.
type polygon []Point

func (g polygon) bounds() (bounds Rect) {
	for i, p := range g {
		if at := (Rect{X: p.X, Y: p.Y}); i == 0 {
			bounds = at
		} else {
			bounds = bounds.union(at)
		}
	}
	return bounds
}

// winding counts how often the polygon goes round a point.
func (g polygon) winding(p Point) (turns int) {
	for i, from := range g {
		to := g[(i+1)%len(g)]
		side := (to.X-from.X)*(p.Y-from.Y) - (p.X-from.X)*(to.Y-from.Y)
		switch {
		case from.Y <= p.Y && to.Y > p.Y && side > 0:
			turns++
		case from.Y > p.Y && to.Y <= p.Y && side < 0:
			turns--
		}
	}
	return turns
}

// distance is that of a point from the lines between the points, without the one that closes them.
func (g polygon) distance(p Point) float64 {
	nearest := math.Inf(1)
	for i := 1; i < len(g); i++ {
		line, to := g[i].Minus(g[i-1]), p.Minus(g[i-1])
		along := clamp((to.X*line.X+to.Y*line.Y)/max(line.X*line.X+line.Y*line.Y, 1e-12), 0, 1)
		nearest = min(nearest, math.Hypot(to.X-along*line.X, to.Y-along*line.Y))
	}
	return nearest
}
