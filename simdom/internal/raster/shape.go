package raster

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A Shape is the inside of a path.
type Shape struct {
	Path    Path
	EvenOdd bool
}

// A crossing is where an edge passes a row, downward (1) or upward (-1).
type crossing struct {
	x         float64
	direction int
}

func (s Shape) crossings(y float64) []crossing {
	var found []crossing
	var start Point
	for i, c := range s.Path {
		if c.starts {
			start = c.Point
		}
		next := start
		if i+1 < len(s.Path) && !s.Path[i+1].starts {
			next = s.Path[i+1].Point
		}
		if c.Y <= y != (next.Y <= y) {
			found = append(found, crossing{c.X + (y-c.Y)/(next.Y-c.Y)*(next.X-c.X), cmp.Compare(next.Y, c.Y)})
		}
	}
	slices.SortFunc(found, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
	return found
}

// row says of each of a run of points, a pixel apart from first, whether it is inside.
func (s Shape) row(first Point, count int) []bool {
	inside, rest, winding := make([]bool, count), s.crossings(first.Y), 0
	for i := range inside {
		for len(rest) > 0 && rest[0].x <= first.X+float64(i) {
			winding, rest = winding+rest[0].direction, rest[1:]
		}
		inside[i] = winding%2 != 0 || winding != 0 && !s.EvenOdd
	}
	return inside
}

// Contains reports whether a point is inside.
func (s Shape) Contains(p Point) bool { return s.row(p, 1)[0] }

// bounds returns the pixels of an area that the shape may cover.
func (s Shape) bounds(area image.Rectangle) image.Rectangle {
	least, most := Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
	for _, c := range s.Path {
		least, most = Point{min(least.X, c.X), min(least.Y, c.Y)}, Point{max(most.X, c.X), max(most.Y, c.Y)}
	}
	if !(least.X <= most.X && least.Y <= most.Y) { // empty, or not a number
		return image.Rectangle{}
	}
	pixel := func(n float64) int { return int(min(max(n, -1), math.MaxInt32-1)) }
	return image.Rect(pixel(least.X), pixel(least.Y), pixel(most.X)+1, pixel(most.Y)+1).Intersect(area)
}

// Lettering returns marks that stand for a character in a box: dots in a grid, which follow from its number.
func Lettering(m Matrix, r rune, x, y, width, height float64) Path {
	const columns, rows = 5, 7
	var p Path
	dots := uint64(r) * 0x9E3779B97F4A7C15 >> 16
	width, height = width/columns, height/rows
	for i := range columns * rows {
		if dots>>i&1 == 1 {
			Pen{&p, m}.Rect(x+width*float64(i%columns), y+height*float64(i/columns), width, height)
		}
	}
	return p
}
