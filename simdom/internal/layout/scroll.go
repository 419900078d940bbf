package layout

import (
	"math"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// scrollArea is the part of the overflow that scrolling can reach.
func (b *Box) scrollArea() Rect {
	area, _ := b.scrollableOverflow().Intersect(b.reachable())
	return area
}

// reachable is all that does not lie before the corner where scrolling starts.
func (b *Box) reachable() Rect {
	reachable, port := everywhere, b.paddingBox()
	fromRight, fromBottom := b.style.RTL, false
	if b.kind == flexBox && b.isScroller() {
		f := b.newFlexLayout(room{})
		fromRight, fromBottom = f.main.flipped, f.cross.flipped
		if !f.main.horizontal {
			fromRight, fromBottom = fromBottom, fromRight
		}
	}
	reachable.X, reachable.Y = port.X, port.Y
	if fromRight {
		reachable.X = port.Right() - reachable.Width
	}
	if fromBottom {
		reachable.Y = port.Bottom() - reachable.Height
	}
	return reachable
}

// ScrollSize is scrollWidth and scrollHeight, before rounding.
func (b *Box) ScrollSize() Size {
	switch {
	case b.isFragmented():
		return Size{}
	case b.kind == tableBox && !b.isScroller():
		return b.borderBox().union(b.scrollArea()).Size()
	}
	return b.scrollArea().Size()
}

// Scroll returns the scroll offset. It is negative in a box that starts at its right or its bottom.
func (b *Box) Scroll() Point {
	if b.more == nil || !b.isScroller() {
		return Point{}
	}
	return b.more.scroll
}

// ScrollTo sets the scroll offset, as far as the box can scroll, and reports whether that changed.
func (b *Box) ScrollTo(to Point) bool { return b.scrollTo(to, Point{}) }

func (b *Box) scrollTo(to, direction Point) bool {
	if !b.isScroller() {
		return false
	}
	area, port := b.scrollArea(), b.paddingBox()
	reach := Rect{
		math.Round(area.X - port.X), math.Round(area.Y - port.Y),
		math.Round(area.Width) - math.Round(port.Width), math.Round(area.Height) - math.Round(port.Height),
	}
	to = Point{clamp(math.Round(to.X), reach.X, reach.Right()), clamp(math.Round(to.Y), reach.Y, reach.Bottom())}
	to = b.snapped(to, direction, reach).Plus(Point{}) // never -0
	if to == b.peek().scroll {
		return false
	}
	d := b.doc
	if !slices.Contains(d.scrolled, b) {
		d.scrolled = append(d.scrolled, b)
	}
	b.extra().scroll = to
	d.host.Scrolled(b.node)
	return true
}

// ScrollBy is ScrollTo for a distance.
func (b *Box) ScrollBy(distance Point) bool { return b.scrollTo(b.Scroll().Plus(distance), distance) }

// clampScrollOffsets scrolls back the boxes whose content has shrunk.
func (d *Document) clampScrollOffsets() {
	d.scrolled = slices.DeleteFunc(d.scrolled, func(b *Box) bool {
		return b.more.scroll == Point{} || b.node != nil && b.node.Memo().box != b
	})
	for _, b := range d.scrolled {
		if b.kind != noBox {
			b.ScrollTo(b.more.scroll)
		}
	}
}

// PageScroll returns the viewport's scroll offset. It lays out nothing while that is zero.
func (d *Document) PageScroll() Point {
	if d.view == nil || d.view.peek().scroll == (Point{}) {
		return Point{}
	}
	return d.Viewport().Scroll()
}

// HasScrolled reports whether a node's box has a scroll offset, as it was last laid out.
func HasScrolled(n Node) bool {
	b := n.Memo().box
	return b != nil && b.peek().scroll != Point{}
}

// overflowStyle is the style whose overflow, scroll padding and the like apply to a scroll container.
func (b *Box) overflowStyle() *css.Style {
	if b == b.doc.view && b.doc.viewOverflow != nil {
		return b.doc.viewOverflow.style
	}
	return b.style
}

// UserOverflow returns the overflow that applies to a scroll container. A user can scroll it along an axis that is auto or scroll.
func (b *Box) UserOverflow() (across, down css.Overflow) {
	across, down = b.overflowStyle().OverflowX, b.overflowStyle().OverflowY
	if b == b.doc.view && across == css.OverflowVisible {
		across = css.OverflowAuto
	}
	if b == b.doc.view && down == css.OverflowVisible {
		down = css.OverflowAuto
	}
	return across, down
}

// UserScrollers returns the boxes at and around b that a user can scroll up and down, innermost first.
func (b *Box) UserScrollers() []*Box {
	var scrollers []*Box
	for ; b != nil; b = b.parent {
		_, down := b.UserOverflow()
		if down >= css.OverflowAuto && b.isScroller() && math.Round(b.ScrollSize().Height) > math.Round(b.ClientRect().Height) {
			scrollers = append(scrollers, b)
		}
	}
	return scrollers
}

// A ScrollAlign says where scrolling puts something along one axis.
type ScrollAlign uint8

// The alignments.
const (
	ScrollStart ScrollAlign = iota
	ScrollCenter
	ScrollEnd
	ScrollNearest
	// ScrollIfHidden centres what is wholly out of view, and else is ScrollNearest.
	ScrollIfHidden
	// ScrollIfUnseen centres what is wholly out of view, and else does nothing.
	ScrollIfUnseen
)

// distance returns how far a view must scroll to show a target. Each is a start and a size.
func (a ScrollAlign) distance(target, size, view, room float64) float64 {
	toStart, toEnd := target-view, target+size-view-room
	inside := toStart >= 0 && toEnd <= 0
	hidden := !inside && (target+size <= view || target >= view+room)
	switch {
	case a == ScrollStart:
		return toStart
	case a == ScrollEnd:
		return toEnd
	case a == ScrollCenter, a >= ScrollIfHidden && hidden:
		return (toStart + toEnd) / 2
	case a == ScrollIfUnseen, inside, toStart <= 0 && toEnd >= 0:
		return 0
	case math.Abs(toStart) < math.Abs(toEnd):
		return toStart
	}
	return toEnd
}

// ScrollTarget is the rectangle of the box that scrolling brings into view, in its own coordinates.
func (b *Box) ScrollTarget() Rect {
	target := b.borderBox()
	if insets := b.style.Scroll; insets != nil {
		return target.Grown(resolveEdges(&insets.Margin, 0))
	}
	return target
}

// Reveal scrolls the boxes around b to show a rectangle of it, and returns where that then is in the viewport.
func (b *Box) Reveal(target Rect, block, inline ScrollAlign) Rect {
	if b.style.RTL && (inline == ScrollStart || inline == ScrollEnd) {
		inline = ScrollStart + ScrollEnd - inline
	}
	for around := b.Container(); around != nil; b, around = around, around.Container() {
		target = mapRect(b.toContainer(), target)
		if !around.isScroller() || b.staysInViewport() {
			continue
		}
		port, before := around.scrollPort(), around.Scroll()
		around.ScrollTo(before.Plus(Point{
			inline.distance(target.X, target.Width, port.X, max(port.Width, unit)),
			block.distance(target.Y, target.Height, port.Y, max(port.Height, unit)),
		}))
		target = target.Moved(before.Minus(around.Scroll()))
		if shown, ok := target.Intersect(around.paddingBox()); ok {
			target = shown
		}
	}
	return target
}

// scrollPort is the padding box, less the scroll padding.
func (b *Box) scrollPort() Rect {
	port, style := b.paddingBox(), b.style
	if b == b.doc.view && b.doc.root != nil {
		style = b.doc.root.style
	}
	if style.Scroll == nil {
		return port
	}
	return port.shrunk(resolveInsets(&style.Scroll.Padding, port.Size()))
}

// resolveInsets resolves four sides, each against the size along its own axis.
func resolveInsets(sides *[4]css.Length, base Size) Edges {
	return Edges{
		resolve(sides[css.Top], base.Height), resolve(sides[css.Right], base.Width),
		resolve(sides[css.Bottom], base.Height), resolve(sides[css.Left], base.Width),
	}
}
