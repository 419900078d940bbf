package layout

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// Rects returns the border box or, for text and inline boxes, each fragment, in the viewport.
func (b *Box) Rects() []Rect {
	m := b.ToViewport()
	if !b.isFragmented() {
		return []Rect{mapRect(m, b.borderBox())}
	}
	m = m.Times(translation(Point{-b.rect.X, -b.rect.Y}))
	rects := make([]Rect, len(b.fragments))
	for i, part := range b.fragments {
		rects[i] = mapRect(m, part.Rect)
	}
	return rects
}

// Bounds is getBoundingClientRect.
func (b *Box) Bounds() Rect { return Bounds(b.Rects()) }

// TextRects returns the parts of a text box between two byte offsets, in the viewport.
func (b *Box) TextRects(start, end int) []Rect {
	m := b.ToViewport().Times(translation(Point{-b.rect.X, -b.rect.Y}))
	var rects []Rect
	for _, part := range b.fragments {
		from, to := max(start, int(part.start)), min(end, int(part.end))
		if from > to || from == to && (start != end || len(rects) > 0) {
			continue
		}
		left, right := b.offsetIn(part, from), b.offsetIn(part, to)
		rects = append(rects, mapRect(m, Rect{part.X + left, part.Y, right - left, part.Height}))
	}
	return rects
}

// offsetIn returns how far into a fragment a byte offset of its text lies.
func (b *Box) offsetIn(part fragment, offset int) (x float64) {
	if offset >= int(part.end) {
		return part.Width
	}
	for word := range b.words {
		switch {
		case word.start < part.start || int(word.start) >= offset:
		case int(word.end) <= offset || word.kind == collapsibleSpace:
			x += word.width
		default:
			x += b.textWidth(b.text[word.start:offset])
		}
	}
	return min(x, part.Width)
}

// ClientRect is clientLeft, clientTop, clientWidth and clientHeight, before rounding.
func (b *Box) ClientRect() Rect {
	switch {
	case b.isFragmented():
		return Rect{}
	case b.kind == tableBox:
		return b.borderBox()
	}
	return b.paddingBox()
}

// OffsetParent returns the box that offsetLeft and offsetTop are measured from, or nil.
// It passes over the nodes that accept refuses.
func (b *Box) OffsetParent(accept func(Node) bool) *Box {
	d := b.doc
	if b == d.root || b == d.body {
		return nil
	}
	fixed := b.style.Position == css.PositionFixed
	for around := b.parent; around != d.view; around = around.parent {
		if around.node == nil {
			continue
		}
		inTable := !b.isPositioned() && (around.tag == "td" || around.tag == "th" || around.tag == "table")
		found := around.style.ContainsFixed && around.kind != inlineBox || !fixed && (around.isPositioned() || around == d.body || inTable)
		if found && accept(around.node) {
			return around
		}
	}
	return nil
}

// OffsetRect is offsetLeft, offsetTop, offsetWidth and offsetHeight, before rounding. Parent may be nil.
func (b *Box) OffsetRect(parent *Box) Rect {
	if b == b.doc.body {
		return b.borderBox()
	}
	at := b.untransformedCorner()
	if parent != nil && (parent != b.doc.body || parent.isPositioned()) {
		at = at.Minus(parent.untransformedCorner())
		if parent.kind != inlineBox && parent != b.doc.body {
			at = at.Minus(parent.ClientRect().Origin())
		}
	}
	return b.borderBox().Moved(at)
}

// untransformedCorner is where the box starts on the page, without scrolling and transforms.
func (b *Box) untransformedCorner() (at Point) {
	if b.isFragmented() && len(b.fragments) > 0 {
		at = b.fragments[0].Origin().Minus(b.rect.Origin())
	}
	for ; b.parent != nil; b = b.Container() {
		at = at.Plus(b.position())
	}
	return at
}

// Intersection returns what the boxes between b and root leave to see of a rectangle of b, in the viewport.
// Each scroll container lets a margin more through. Ok is false if they leave nothing, or if root does not contain b.
func (b *Box) Intersection(shown Rect, root *Box, scrollMargin *[4]css.Length) (_ Rect, ok bool) {
	for b != root {
		if b.parent == nil {
			return Rect{}, false
		}
		shown, ok = shown.Intersect(b.clipBounds())
		shown, b = mapRect(b.toContainer(), shown), b.Container()
		if clip, clips := b.overflowClip(); ok && clips && b != root {
			if b.isScroller() {
				clip = clip.Outset(scrollMargin)
			}
			shown, ok = shown.Intersect(clip)
		}
		if !ok {
			return Rect{}, false
		}
	}
	return mapRect(root.ToViewport(), shown), true
}

// Outset returns the rectangle with margins around it, whose percentages are of its size.
func (r Rect) Outset(margins *[4]css.Length) Rect {
	edges := resolveInsets(margins, r.Size())
	for side, width := range edges {
		edges[side] = math.Trunc(width)
	}
	return r.Grown(edges)
}

// IsInside reports whether outer is a containing block of b, or of one of those.
func (b *Box) IsInside(outer *Box) bool {
	for b != nil && b != outer {
		b = b.Container()
	}
	return b != nil
}

// ClipRect is the padding box of a box that clips, or else its border box, in the viewport.
func (b *Box) ClipRect() Rect {
	if _, clips := b.overflowClip(); clips {
		return mapRect(b.ToViewport(), b.paddingBox())
	}
	return b.Bounds()
}
