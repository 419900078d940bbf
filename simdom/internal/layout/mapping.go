package layout

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css"

// transform is the box's own, from its top left corner.
func (b *Box) transform() css.Matrix {
	switch {
	case b.kind == shapeBox:
		return b.more.shape.matrix
	case b.style.Transform == nil || b.isFragmented():
		return css.Identity
	}
	return b.style.Transform.Matrix(b.rect.Width, b.rect.Height)
}

// position is where the box is in its container, before that scrolls.
func (b *Box) position() Point {
	if b.style.Position == css.PositionSticky && b.isStyled() && b.kind != inlineBox {
		return b.rect.Origin().Plus(b.stickyOffset())
	}
	return b.rect.Origin()
}

// toContainer maps the box's coordinates to those of its container's border box.
func (b *Box) toContainer() css.Matrix {
	at := b.position()
	if !b.staysInViewport() {
		at = at.Minus(b.Container().Scroll())
	}
	m := b.transform()
	m.E, m.F = m.E+at.X, m.F+at.Y
	return m
}

// ToViewport maps the box's coordinates, which start at the top left of its border box, to the viewport's.
func (b *Box) ToViewport() css.Matrix {
	m := css.Identity
	for ; b.parent != nil; b = b.Container() {
		m = b.toContainer().Times(m)
	}
	return m
}

// PointInViewport maps a point from the box's coordinates to the viewport's.
func (b *Box) PointInViewport(p Point) Point { return mapPoint(b.ToViewport(), p) }

// PointInBox maps a point from the viewport's coordinates to the box's.
func (b *Box) PointInBox(p Point) Point {
	inverse, _ := Invert(b.ToViewport())
	return mapPoint(inverse, p)
}

// stickyOffset is how far a sticky box has moved to stay in view.
func (b *Box) stickyOffset() Point {
	// A part of a table sticks within the whole table.
	block, own := b.Container(), b.rect
	for block.kind == sectionBox || block.kind == rowBox {
		own, block = own.Moved(block.position()), block.Container()
	}
	limit := block.ContentBox()
	if block.isScroller() {
		limit = block.scrollArea().shrunk(block.padding)
	}
	limit = limit.shrunk(b.margin)
	scroller, origin := block, Point{}
	for !scroller.isScroller() {
		if scroller.staysInViewport() {
			origin = origin.Plus(b.doc.view.Scroll())
		}
		origin, scroller = origin.Plus(scroller.position()), scroller.Container()
	}
	view := scroller.ContentBox().Moved(scroller.Scroll().Minus(origin))
	inset := &b.style.Inset
	view = view.shrunk(resolveInsets(inset, view.Size()))
	stick := func(before, after css.Length, toView, pastView, toLimit, pastLimit float64) float64 {
		switch {
		case !before.IsAuto() && toView > 0:
			return clamp(toView, 0, -pastLimit)
		case !after.IsAuto() && pastView > 0:
			return -clamp(pastView, 0, -toLimit)
		}
		return 0
	}
	return Point{
		stick(inset[css.Left], inset[css.Right], view.X-own.X, own.Right()-view.Right(), limit.X-own.X, own.Right()-limit.Right()),
		stick(inset[css.Top], inset[css.Bottom], view.Y-own.Y, own.Bottom()-view.Bottom(), limit.Y-own.Y, own.Bottom()-limit.Bottom()),
	}
}
