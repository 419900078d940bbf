package layout

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css"

// everywhere is the clip of a box that clips nothing.
var everywhere = Rect{-unlimited, -unlimited, 2 * unlimited, 2 * unlimited}

// overflowClip returns what the box lets show of its contents, in its own coordinates.
func (b *Box) overflowClip() (clip Rect, clips bool) {
	if b.kind == replacedBox && b.hasOverflowStyle() {
		return b.ContentBox(), true
	}
	contained := b.style.Contain&css.ContainPaint != 0
	if !contained && !b.hasOverflowStyle() || !b.takesOverflow() {
		return everywhere, false
	}
	clip = b.paddingBox()
	if b.style.OverflowX == css.OverflowVisible && !contained {
		clip.X, clip.Width = everywhere.X, everywhere.Width
	}
	if b.style.OverflowY == css.OverflowVisible && !contained {
		clip.Y, clip.Height = everywhere.Y, everywhere.Height
	}
	return clip, true
}

// scrollableOverflow returns the bounds of the padding box and of all that the box contains.
func (b *Box) scrollableOverflow() Rect {
	if b.kind == controlBox {
		return b.paddingBox().union(b.textOverflow())
	}
	if !b.hasOverflow {
		b.overflow, b.hasOverflow = b.findOverflow(), true
	}
	return b.overflow
}

func (b *Box) findOverflow() Rect {
	bounds := b.paddingBox()
	if b.kind == replacedBox || b.kind == shapeBox {
		return bounds
	}
	reachable := everywhere
	if b.isScroller() {
		reachable = b.reachable()
	}
	add := func(r Rect) {
		// What is wholly out of reach along one axis does not lengthen the other.
		if within, _ := r.Intersect(reachable); !within.IsEmpty() {
			bounds = bounds.union(r)
		}
	}
	addAbsolutes := func(of *Box, origin Point) {
		for _, inner := range of.peek().absolutes {
			if !inner.staysInViewport() {
				add(inner.reach().Moved(origin))
			}
		}
	}
	// A scroll container keeps its padding after what is in flow.
	padded := b.isScroller() && b != b.doc.view
	addPadded := func(r Rect) {
		if padded {
			r = r.Grown(b.padding)
			bounds = bounds.union(r)
		}
	}
	addAbsolutes(b, Point{})
	b.walkPlaced(func(child *Box) {
		if child.isFragmented() {
			add(child.rect)
			addAbsolutes(child, child.rect.Origin())
			return
		}
		add(child.reach())
		offset := child.relativeOffset(b.ContentBox().Size())
		addPadded(child.rect.Moved(Point{-offset.X, -offset.Y}).Grown(child.margin))
	})
	if b.kind == blockBox {
		for _, line := range b.flow.lines {
			add(line)
			addPadded(line)
		}
	}
	if b == b.doc.view && b.doc.root != nil {
		bounds.Height = max(bounds.Bottom(), b.doc.root.rect.Bottom()+b.doc.root.margin[css.Bottom]) - bounds.Y
	}
	return bounds
}

// reach returns the bounds of the box and of what it lets stick out, in its container.
func (b *Box) reach() Rect {
	bounds := b.borderBox()
	clip, _ := b.overflowClip()
	if b.kind != controlBox && !b.isScroller() && b.style.Contain&css.ContainLayout == 0 {
		if shown, _ := b.scrollableOverflow().Intersect(clip); !shown.IsEmpty() {
			bounds = bounds.union(shown)
		}
	}
	if b.style.Transform != nil {
		bounds = mapRect(b.transform(), bounds)
	}
	return bounds.Moved(b.rect.Origin())
}

// staysInViewport reports whether the box is fixed, and so does not scroll with the page.
func (b *Box) staysInViewport() bool {
	return b.style.Position == css.PositionFixed && b.isStyled() && b.more.containingBlock == b.doc.view
}
