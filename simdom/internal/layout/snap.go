package layout

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// proximity is the share of the view within which a position that is not mandatory snaps.
const proximity = 1.0 / 3

// A snapRange is the scroll offsets along one axis that a box makes valid. It is one offset,
// unless the box is larger than the view.
type snapRange struct{ from, to float64 }

// snapped returns where scrolling comes to rest that aims at an offset within reach.
// If it has a direction, it passes over the positions that lie behind.
func (b *Box) snapped(aim, direction Point, reach Rect) Point {
	style := b.style
	if b == b.doc.view && b.doc.root != nil {
		style = b.doc.root.style
	}
	if !style.Snap.Across && !style.Snap.Down {
		return aim
	}
	port, from := b.scrollPort(), b.Scroll()
	if aim == from && !style.Snap.Mandatory {
		return aim
	}
	var across, down []snapRange
	b.walkSnapAreas(func(target *Box) {
		area, inner := target.ScrollTarget(), target
		for ; inner != b && inner.parent != nil; inner = inner.Container() {
			area = mapRect(inner.toContainer(), area)
		}
		if inner != b {
			return
		}
		area = area.Moved(from)
		inline := target.style.Snap.Inline
		if b.style.RTL && (inline == css.SnapStart || inline == css.SnapEnd) {
			inline = css.SnapStart + css.SnapEnd - inline
		}
		across = appendSnapRanges(across, inline, area.X-port.X, area.Width-port.Width)
		down = appendSnapRanges(down, target.style.Snap.Block, area.Y-port.Y, area.Height-port.Height)
	})
	near := Size{math.Inf(1), math.Inf(1)}
	if !style.Snap.Mandatory {
		near = Size{port.Width * proximity, port.Height * proximity}
	}
	if style.Snap.Across {
		aim.X = nearestSnap(across, extent{reach.X, reach.Right()}, aim.X, from.X, direction.X, near.Width)
	}
	if style.Snap.Down {
		aim.Y = nearestSnap(down, extent{reach.Y, reach.Bottom()}, aim.Y, from.Y, direction.Y, near.Height)
	}
	return aim
}

// walkSnapAreas visits the boxes that snap, and whose nearest scroll container is b.
func (b *Box) walkSnapAreas(visit func(*Box)) {
	for _, child := range b.children {
		if !child.isStyled() {
			continue
		}
		if child.style.Snap.Inline != css.SnapNone || child.style.Snap.Block != css.SnapNone {
			visit(child)
		}
		if !child.isScroller() {
			child.walkSnapAreas(visit)
		}
	}
}

// appendSnapRanges adds those of a box that starts at an offset, and is larger than the view by so much.
func appendSnapRanges(ranges []snapRange, align css.SnapAlign, start, excess float64) []snapRange {
	switch {
	case align == css.SnapNone:
		return ranges
	case excess > 0:
		return append(ranges, snapRange{start, start + excess})
	case align == css.SnapCenter:
		start += excess / 2
	case align == css.SnapEnd:
		start += excess
	}
	return append(ranges, snapRange{start, start})
}

func nearestSnap(ranges []snapRange, reach extent, aim, from, direction, near float64) float64 {
	best, least := aim, math.Inf(1)
	for _, r := range ranges {
		at := math.Round(reach.clamp(clamp(aim, r.from, r.to)))
		distance := math.Abs(at - aim)
		if direction != 0 && (at-from)*direction <= 0 {
			distance += unlimited
		}
		if distance <= near && distance < least {
			best, least = at, distance
		}
	}
	return best
}
