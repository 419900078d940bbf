package layout

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css"

// Sizes in this file are those of border boxes, unless a name says otherwise.

func (b *Box) margins(base float64) Edges {
	if b.isCell() {
		return Edges{}
	}
	return resolveEdges(&b.style.Margin, base)
}

func (b *Box) borders() Edges {
	switch {
	case !b.style.BorderCollapse:
	case b.kind == tableBox:
		return b.table().border
	case b.isCell():
		return b.peek().collapsed
	}
	border := b.style.Border
	if b.style.StableGutter && b.isScroller() && b.kind != controlBox {
		border[css.Right] += gutterOf(b.style)
	}
	return border
}

// gutterOf is the room that a style keeps for a scroll bar, though that is hidden.
func gutterOf(s *css.Style) float64 {
	switch {
	case !s.StableGutter || s.ScrollbarWidth == css.ScrollbarNone:
		return 0
	case s.ScrollbarWidth == css.ScrollbarThin:
		return scrollbarWidth * 2 / 3
	}
	return scrollbarWidth
}

func (b *Box) paddings(base float64) Edges {
	if b.kind == tableBox && b.style.BorderCollapse {
		return Edges{}
	}
	padding := resolveEdges(&b.style.Padding, base)
	for side, width := range padding {
		if width < 0 {
			padding[side] = 0
		}
	}
	return padding
}

// frame is the border and the padding together.
func (b *Box) frame(base float64) Edges { return b.borders().plus(b.paddings(base)) }

// outer turns a size as the style gives it into that of the border box.
func (b *Box) outer(size, frame float64) float64 {
	if b.style.BoxSizing == css.BorderBox {
		return max(size, frame)
	}
	return max(size, 0) + frame
}

// widthOf resolves a width, or returns indefinite. Available is the room between the margins.
func (b *Box) widthOf(l css.Length, available float64, base Size) float64 {
	switch l.Kind {
	case css.LengthValue:
		if isDefinite(l, base.Width) {
			return b.outer(resolve(l, base.Width), b.frame(base.Width).horizontal())
		}
	case css.LengthMinContent:
		return b.autoWidths(base, b.definiteHeight(base)).min
	case css.LengthMaxContent:
		return b.autoWidths(base, b.definiteHeight(base)).max
	case css.LengthFitContent:
		return b.autoWidths(base, b.definiteHeight(base)).clamp(available)
	case css.LengthStretch:
		if base.Width >= 0 {
			return max(available, b.frame(base.Width).horizontal())
		}
	}
	return indefinite
}

// heightOf resolves a height, or returns indefinite.
func (b *Box) heightOf(l css.Length, base Size) float64 {
	switch {
	case l.IsAuto() || b.ignoresSize():
	case isDefinite(l, base.Height):
		return b.outer(resolve(l, base.Height), b.frame(base.Width).vertical())
	case l.Kind == css.LengthStretch && base.Height >= 0:
		return max(base.Height-b.margins(base.Width).vertical(), b.frame(base.Width).vertical())
	}
	return indefinite
}

func (b *Box) widthLimits(available float64, base Size) extent {
	limits := extent{b.widthOf(b.style.MinWidth, available, base), b.widthOf(b.style.MaxWidth, available, base)}
	if limits.max < 0 {
		limits.max = unlimited
	}
	if limits.min < 0 {
		limits.min = b.frame(base.Width).horizontal()
	}
	if b.kind == tableBox {
		limits.min = max(limits.min, b.autoWidths(base, indefinite).min)
	}
	return limits
}

func (b *Box) heightLimits(base Size) extent {
	limits := extent{b.heightOf(b.style.MinHeight, base), b.heightOf(b.style.MaxHeight, base)}
	if limits.max < 0 {
		limits.max = unlimited
	}
	if limits.min < 0 {
		limits.min = b.frame(base.Width).vertical()
	}
	if b.fillsViewport() {
		limits.min = max(limits.min, base.Height-b.margins(base.Width).vertical())
	}
	return limits
}

// fillsViewport reports whether the box is a root or a body that quirks mode makes as high as the viewport.
func (b *Box) fillsViewport() bool {
	d := b.doc
	return d.quirks && (b == d.root || b == d.body) && b.style.Height.IsAuto() &&
		!b.isOutOfFlow() && !b.isFloat() && !b.isInlineLevel()
}

// hasPercentHeight reports whether the box depends on the height of its containing block.
func (b *Box) hasPercentHeight() bool {
	s := b.style
	return needsBase(s.Height) || needsBase(s.MinHeight) || needsBase(s.MaxHeight) || s.FlexBasis.HasPercent() ||
		s.Position == css.PositionRelative && (s.Inset[css.Top].HasPercent() || s.Inset[css.Bottom].HasPercent())
}

func needsBase(l css.Length) bool { return l.HasPercent() || l.Kind == css.LengthStretch }

// hasAutoHeight reports whether nothing but its content decides the box's height.
func (b *Box) hasAutoHeight() bool {
	s := b.style
	return s.Height.IsAuto() && s.MaxHeight.Kind == css.LengthNone && (s.MinHeight.IsAuto() || s.MinHeight == css.Length{}) &&
		s.AspectRatio.Ratio == 0 && !b.fillsViewport()
}

// definiteHeight is the height that the style gives, within its limits, or indefinite.
func (b *Box) definiteHeight(base Size) float64 {
	height := b.heightOf(b.style.Height, base)
	if height < 0 {
		return indefinite
	}
	return b.heightLimits(base).clamp(height)
}

// specifiedHeight is the height that the style or the aspect ratio gives, or indefinite.
func (b *Box) specifiedHeight(width float64, base Size) float64 {
	if height := b.heightOf(b.style.Height, base); height >= 0 {
		return height
	}
	return b.ratioHeight(width, base)
}

// ratio returns the preferred ratio of width to height, or 0, and the frame that it leaves out.
func (b *Box) ratio(base Size) (float64, Edges) {
	preferred, natural := b.style.AspectRatio, b.peek().natural.ratio
	switch {
	case natural > 0 && (preferred.Auto || preferred.Ratio == 0):
		return natural, b.frame(base.Width)
	case preferred.Ratio == 0 || b.kind == tableBox || b.isCell() || b.ignoresSize():
		return 0, Edges{}
	case b.style.BoxSizing == css.BorderBox && !preferred.Auto:
		return preferred.Ratio, Edges{}
	}
	return preferred.Ratio, b.frame(base.Width)
}

func (b *Box) ratioHeight(width float64, base Size) float64 {
	ratio, frame := b.ratio(base)
	if ratio == 0 {
		return indefinite
	}
	return snap(max(width-frame.horizontal(), 0)/ratio) + frame.vertical()
}

func (b *Box) ratioWidth(height float64, base Size) float64 {
	ratio, frame := b.ratio(base)
	if ratio == 0 || height < 0 {
		return indefinite
	}
	return snap(max(height-frame.vertical(), 0)*ratio) + frame.horizontal()
}

// withinHeightLimits limits an automatic width by what the aspect ratio makes of min-height and max-height.
func (b *Box) withinHeightLimits(width float64, base Size) float64 {
	if ratio, _ := b.ratio(base); ratio == 0 {
		return width
	}
	limits := b.heightLimits(base)
	if limits.max < unlimited {
		width = min(width, b.ratioWidth(limits.max, base))
	}
	return max(width, b.ratioWidth(limits.min, base))
}

// autoWidths returns the min-content and max-content widths of a box whose height may be known.
func (b *Box) autoWidths(base Size, height float64) extent {
	if width := b.ratioWidth(height, base); width >= 0 {
		return extent{width, width}
	}
	frame := b.frame(base.Width).horizontal()
	inner := b.passedHeightBase(base)
	if height >= 0 {
		inner = max(height-b.frame(base.Width).vertical(), 0)
	}
	widths := b.contentWidths(inner).plus(frame)
	switch natural := b.peek().natural; {
	case base.Width < 0 && natural.ratio > 0 && !natural.hasWidth && b.style.Width.HasPercent():
		widths.max = defaultWidth + frame
	case base.Width < 0:
	case b.kind == tableBox:
		widths.max = max(widths.max, b.table().widthForPercentages()+frame)
	case natural.ratio > 0 && !natural.hasWidth:
		widths.max = max(base.Width-b.margins(base.Width).horizontal(), frame)
	}
	return extent{b.withinHeightLimits(widths.min, base), b.withinHeightLimits(widths.max, base)}
}

// usedWidth returns the box's width. If that is auto, it stretches or else fits its content.
func (b *Box) usedWidth(available float64, base Size, stretch bool) float64 {
	return b.widthAt(b.definiteHeight(base), available, base, stretch)
}

// widthAt is usedWidth for a box whose height is known by other means.
func (b *Box) widthAt(height, available float64, base Size, stretch bool) float64 {
	width := b.widthOf(b.style.Width, available, base)
	switch {
	case width >= 0 && !b.ignoresSize():
	case stretch && b.ratioWidth(height, base) < 0:
		width = b.withinHeightLimits(available, base)
	default:
		width = b.autoWidths(base, height).clamp(available)
	}
	return b.widthLimits(available, base).clamp(width)
}

// fillsLine reports whether a block-level box of automatic width is as wide as there is room.
func (b *Box) fillsLine() bool {
	return !b.hugs && b.kind != tableBox && b.kind != replacedBox && b.kind != controlBox
}
