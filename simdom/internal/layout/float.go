package layout

import (
	"math"
	"sort"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A floatList holds the floats of one block formatting context, in order of their tops. Nil is empty.
type floatList struct{ floats []float }

// A float is the margin box of a floating box.
type float struct {
	left                bool
	edge, top, bottom   float64 // the edge is the inner one
	leftEnds, rightEnds float64 // the lowest bottoms so far
}

// bottom returns where the floats on some sides end.
func (f *floatList) bottom(sides css.Clear) float64 {
	bottom := math.Inf(-1)
	if f == nil || len(f.floats) == 0 {
		return bottom
	}
	last := &f.floats[len(f.floats)-1]
	if sides&css.ClearLeft != 0 {
		bottom = last.leftEnds
	}
	if sides&css.ClearRight != 0 {
		bottom = max(bottom, last.rightEnds)
	}
	return bottom
}

func (f *floatList) add(box Rect, left bool) {
	added := float{left, box.X, box.Y, box.Bottom(), f.bottom(css.ClearLeft), f.bottom(css.ClearRight)}
	if left {
		added.edge, added.leftEnds = box.Right(), max(added.leftEnds, added.bottom)
	} else {
		added.rightEnds = max(added.rightEnds, added.bottom)
	}
	f.floats = append(f.floats, added)
}

// A gap is what floats leave free of a band across a block container.
type gap struct {
	left, right float64
	// narrowed is set if floats take some of the band. The first of them ends at until.
	narrowed bool
	until    float64
}

func (g gap) width() float64 { return g.right - g.left }

// gapAt returns the gap in a band, in the coordinates of the box.
func (l *blockLayout) gapAt(y, height float64) gap {
	g := gap{left: l.x, right: l.x + l.width, until: math.Inf(1)}
	top := y + l.origin.Y
	if l.floats.bottom(css.ClearBoth) <= top {
		return g
	}
	all := l.floats.floats
	first := sort.Search(len(all), func(i int) bool { return max(all[i].leftEnds, all[i].rightEnds) > top })
	for _, f := range all[first:] {
		if f.top >= top+max(height, unit) {
			break
		}
		edge := f.edge - l.origin.X
		switch {
		case f.bottom <= top || f.bottom <= f.top:
			continue
		case f.left && edge > l.x:
			g.left = max(g.left, edge)
		case !f.left && edge < l.x+l.width:
			g.right = min(g.right, edge)
		default:
			continue
		}
		g.narrowed, g.until = true, min(g.until, f.bottom-l.origin.Y)
	}
	return g
}

// layoutFitted sizes a float or an atomic inline, and returns the width of its margin box.
func (l *blockLayout) layoutFitted(b *Box) float64 {
	margins := b.margins(l.width).horizontal()
	width := b.usedWidth(l.width-margins, l.base, false)
	b.layout(space{width: width, mode: styleHeight, base: l.base})
	return width + margins
}

// placeFloat puts a float that has been laid out as high as it can go, from y down.
func (l *blockLayout) placeFloat(b *Box, y float64) {
	margin := b.margins(l.width)
	width, height := b.rect.Width+margin.horizontal(), max(b.rect.Height+margin.vertical(), 0)
	y = max(y, l.floats.bottom(b.style.Clear)-l.origin.Y)
	if all := l.floats.floats; len(all) > 0 {
		y = max(y, all[len(all)-1].top-l.origin.Y)
	}
	g := l.gapAt(y, height)
	for g.narrowed && width > g.width() {
		y = g.until
		g = l.gapAt(y, height)
	}
	box := Rect{g.left, y, width, height}
	left := b.style.Float == css.FloatLeft
	if !left {
		box.X = g.right - width
	}
	l.floats.add(box.Moved(l.origin), left)
	b.place(Point{box.X + margin[css.Left], y + margin[css.Top]}.Plus(b.inlineOffset(l.base)), margin, l.base)
}
