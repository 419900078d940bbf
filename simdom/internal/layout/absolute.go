package layout

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css"

// A staticPosition is where an out-of-flow box goes along an axis in which it has no insets.
type staticPosition struct {
	at Point // in the block around it
	// share says which part of its margin box is there: 0 for the left or top, 1 for the right or bottom.
	share Point
}

// layoutAbsolutes lays out the out-of-flow boxes that b, or an inline box or table part in it, contains.
func (b *Box) layoutAbsolutes() {
	for _, inner := range b.peek().absolutes {
		area := b.paddingBox()
		if b.kind == gridBox {
			area = b.gridAreaFor(inner)
		}
		inner.layoutAbsolute(area)
	}
	if b.kind != blockBox || !b.hasLayers {
		return
	}
	for _, inline := range b.flow.inlines {
		for _, inner := range inline.peek().absolutes {
			inner.layoutAbsolute(inline.inlineContainingBlock())
		}
	}
}

// inlineContainingBlock runs from the start of the first fragment to the end of the last.
func (b *Box) inlineContainingBlock() Rect {
	if len(b.fragments) == 0 {
		return Rect{}
	}
	first, last := b.fragments[0], b.fragments[len(b.fragments)-1]
	area := Rect{first.X, first.Y, max(last.Right()-first.X, 0), last.Bottom() - first.Y}
	if b.style.RTL {
		area.X = min(last.X, first.Right())
		area.Width = first.Right() - area.X
	}
	return area.Moved(Point{-b.rect.X, -b.rect.Y}).shrunk(b.border)
}

// staticPoint returns the static position in the coordinates of the containing block.
func (b *Box) staticPoint() Point {
	if b.inTopLayer {
		return Point{}
	}
	target, at := b.more.containingBlock, b.more.static.at
	if target.kind == inlineBox {
		at = at.Minus(target.rect.Origin())
		target = target.blockAround()
	}
	around := b.blockAround()
	for ; around != target && around.descendsFrom(target); around = around.Container() {
		at = at.Plus(around.rect.Origin())
	}
	return at
}

func (b *Box) descendsFrom(outer *Box) bool {
	for b != nil && b != outer {
		b = b.parent
	}
	return b != nil
}

// A slot is the room that insets leave an out-of-flow box along one axis.
type slot struct {
	start, size float64
	// share is the part of the free space that goes before the box.
	share float64
	// pinned is set if both insets are given.
	pinned bool
}

// slotIn finds the slot in a containing block of a size. Static is measured from its start.
func slotIn(size float64, before, after css.Length, static, staticShare float64) slot {
	start, end := resolve(before, size), size-resolve(after, size)
	s := slot{pinned: !before.IsAuto() && !after.IsAuto(), share: oneIf(before.IsAuto())}
	if before.IsAuto() && after.IsAuto() {
		s.share = staticShare
		switch staticShare {
		case 0:
			start = static
		case 1:
			end = static
		default:
			half := min(static, size-static)
			start, end = static-half, static+half
		}
	}
	s.start, s.size = start, end-start
	return s
}

func (b *Box) layoutAbsolute(area Rect) {
	style, base := b.style, area.Size()
	static, share := b.staticPoint().Minus(area.Origin()), b.more.static.share
	across := slotIn(area.Width, style.Inset[css.Left], style.Inset[css.Right], static.X, share.X)
	down := slotIn(area.Height, style.Inset[css.Top], style.Inset[css.Bottom], static.Y, share.Y)
	margin := b.margins(area.Width)
	fills := func(s slot, alignment css.Alignment) bool {
		normal := alignment.Align == css.AlignAuto || alignment.Align == css.AlignNormal
		return s.pinned && (alignment.Align == css.AlignStretch || normal && b.kind != replacedBox && b.kind != tableBox)
	}

	sp := space{mode: styleHeight, base: base}
	height, fillsAcross := b.definiteHeight(base), fills(across, style.JustifySelf)
	byRatio := style.AspectRatio.Ratio > 0 && (fillsAcross || !style.Width.IsAuto())
	if style.Height.IsAuto() && fills(down, style.AlignSelf) && !byRatio {
		height = b.heightLimits(base).clamp(down.size - margin.vertical())
		sp.height, sp.mode = height, forcedHeight
	}
	sp.width = b.widthAt(height, across.size-margin.horizontal(), base, fillsAcross)
	b.layout(sp)

	x := b.alignInSlot(across, inlineAxis(b.more.containingBlock.style), style.JustifySelf, &margin, b.rect.Width)
	y := b.alignInSlot(down, axis{}, style.AlignSelf, &margin, b.rect.Height)
	b.place(Point{area.X + x, area.Y + y}, margin, base)
}

// alignInSlot returns where the border box starts, from the left or the top.
func (b *Box) alignInSlot(s slot, a axis, alignment css.Alignment, margin *Edges, size float64) float64 {
	before, _ := axis{horizontal: a.horizontal}.sides()
	free := s.size - size - a.sum(*margin)
	if !s.pinned {
		return s.start + margin[before] + snap(free*s.share)
	}
	start, end := b.autoMargins(a)
	if free >= 0 || !a.horizontal || start != end {
		if b.fillAutoMargins(a, margin, free) {
			return s.start + margin[before]
		}
	}
	return s.start + margin[before] + a.physical(a.offset(alignment, free), 0, free)
}

// Insets returns the used top, right, bottom and left of a relative or out-of-flow box.
func (b *Box) Insets() Edges {
	container := b.Container()
	if !b.isOutOfFlow() {
		offset := b.relativeOffset(container.ContentBox().Size())
		return Edges{offset.Y, -offset.X, -offset.Y, offset.X}
	}
	area, own := container.paddingBox(), b.rect
	return Edges{
		own.Y - b.margin[css.Top] - area.Y, area.Right() - own.Right() - b.margin[css.Right],
		area.Bottom() - own.Bottom() - b.margin[css.Bottom], own.X - b.margin[css.Left] - area.X,
	}
}
