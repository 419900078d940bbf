package layout

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css"

// contentWidths returns the min-content and max-content widths of the content box.
// They may depend on the height that percentages in it refer to.
func (b *Box) contentWidths(height float64) extent {
	if !b.hasPercentHeights {
		height = indefinite
	}
	if !b.hasWidths || b.widthsFor != height {
		b.widths, b.widthsFor, b.hasWidths = b.measureWidths(Size{indefinite, height}), height, true
	}
	return b.widths
}

func (b *Box) measureWidths(base Size) extent {
	if b.style.Contain&css.ContainWidth != 0 && b.kind != tableBox && b.kind != controlBox {
		return extent{}.plus(resolve(b.style.IntrinsicWidth, 0))
	}
	if natural := b.peek().natural; natural.hasWidth {
		return extent{}.plus(natural.width)
	}
	var widths extent
	switch b.kind {
	case blockBox:
		widths = b.flowWidths(base)
	case flexBox:
		widths = b.flexWidths(base)
	case gridBox:
		widths = b.gridWidths(base)
	case tableBox:
		widths = b.tableWidths()
	}
	if b.hasColumns() {
		widths = b.columnWidths(widths)
	}
	if b.hasLegend {
		widths = widths.atLeast(b.children[0].contribution(base))
	}
	if b.tag == "marquee" {
		widths.min = 0
	}
	return extent{widths.min, max(widths.min, widths.max)}
}

// contribution returns the widths of the margin box, for sizing the box around it.
func (b *Box) contribution(base Size) extent {
	widths := extent{b.usedWidth(0, base, false), b.usedWidth(unlimited, base, false)}
	if b.isCompressible() {
		widths.min = b.widthLimits(0, base).min
	}
	return widths.plus(b.margins(0).horizontal())
}

// isCompressible reports whether a percentage lets the box be narrower than its natural width.
func (b *Box) isCompressible() bool {
	switch {
	case b.kind == replacedBox:
		return b.style.Width.HasPercent() || b.style.MaxWidth.HasPercent()
	case b.peek().natural.compressible:
		return b.style.Width.HasPercent()
	}
	return false
}

// flowWidths measures a block container. Floats add up with each other and with a box that avoids them.
func (b *Box) flowWidths(base Size) extent {
	var widths extent
	var floats floatRow
	for i := range b.contentFlow().entries {
		entry := &b.flow.entries[i]
		if entry.block == nil {
			widths = widths.atLeast(b.paragraphWidths(entry, base, &floats))
			continue
		}
		own := entry.block.contribution(base)
		floats.clear(entry.block.style.Clear)
		if entry.block.isIndependent() {
			own.max += floats.width()
		}
		widths, floats = widths.atLeast(own), floatRow{}
	}
	return widths
}

// A floatRow is the width of the floats that would lie side by side.
type floatRow struct{ left, right float64 }

func (r *floatRow) width() float64 { return r.left + r.right }

func (r *floatRow) clear(sides css.Clear) {
	if sides&css.ClearLeft != 0 {
		r.left = 0
	}
	if sides&css.ClearRight != 0 {
		r.right = 0
	}
}

func (r *floatRow) add(float *Box, width float64) {
	r.clear(float.style.Clear)
	if float.style.Float == css.FloatLeft {
		r.left += max(width, 0)
	} else {
		r.right += max(width, 0)
	}
}

func (b *Box) paragraphWidths(p *flowEntry, base Size, floats *floatRow) extent {
	var widths extent
	var word, line run
	if p.indented {
		word.width = resolve(b.style.TextIndent, 0)
		line.width = word.width
	}
	for i := range p.pieces {
		piece := &p.pieces[i]
		if piece.breakBefore {
			widths.min, word = max(widths.min, word.used()), run{}
		}
		own := extent{piece.width, piece.width}
		switch piece.kind {
		case floatPiece:
			own = piece.box.contribution(base)
			widths = widths.atLeast(extent{own.min, line.used() + floats.width()})
			floats.add(piece.box, own.max)
			continue
		case forcedBreak:
			widths = widths.atLeast(extent{word.used(), line.used() + floats.width()})
			word, line = run{}, run{}
			floats.clear(piece.clear())
			continue
		case atomicPiece:
			own = piece.box.contribution(base)
		case openPiece, closePiece:
			own = extent{}.plus(piece.edgeWidth(0))
		case wordPiece:
			if s := piece.box.style; s.OverflowWrap == css.WrapAnywhere && !s.NoWrap {
				own.min, word = min(own.min, s.Font.Size), run{}
			}
		}
		word.add(piece.kind, own.min)
		line.add(piece.kind, own.max)
		if piece.kind == hangingSpace {
			line.trailing = 0
		}
	}
	widths = widths.atLeast(extent{word.used(), line.used() + floats.width()})
	if !p.empty {
		*floats = floatRow{}
	}
	return widths
}
