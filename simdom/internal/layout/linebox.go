package layout

import (
	"math"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A lineBox places the pieces of one line after another.
type lineBox struct {
	*blockLayout
	open  []*Box // the inline boxes that go on in the next line
	empty bool   // set if no line of the paragraph has a height
	*lineScratch
}

// lineScratch is the memory that a line needs while it is placed. All lines of a document share it.
type lineScratch struct {
	pieces  []piece
	levels  []level
	anchors []anchor
	placed  []placement
}

// A level is the block container, or an inline box that is open in the line.
type level struct {
	placement
	hasText bool
}

// A placement is where a box goes in a line.
type placement struct {
	box         *Box
	left, right float64
	// down is how far its baseline is below that of its anchor.
	down       float64
	anchor     int
	start, end int32
}

// An anchor is a baseline that others are measured from: the line's own, or
// that of a box which is aligned with the line's top or bottom.
type anchor struct {
	span
	align    css.VerticalAlign
	baseline float64
}

// place lays out a line in a gap, and returns its height.
func (l *lineBox) place(pieces []piece, g gap, top, indent float64, last bool) float64 {
	l.lineScratch = &l.box.doc.line
	l.pieces = append(l.pieces[:0], pieces...)
	left, width := l.placeAcross(g, indent, last)
	l.anchors, l.placed = append(l.anchors[:0], anchor{span: noSpan}), l.placed[:0]
	l.levels = append(l.levels[:0], level{placement: placement{box: l.box}})
	if l.box.keepsStruts() {
		l.addStrut()
	}
	for _, b := range l.open {
		l.openLevel(b)
	}
	for i := range l.pieces {
		l.addPiece(&l.pieces[i])
	}
	l.open = l.open[:0]
	for len(l.levels) > 1 {
		l.open = append(l.open, l.levels[len(l.levels)-1].box)
		l.closeLevel()
	}
	slices.Reverse(l.open)

	height := l.placeAnchors(top)
	if l.empty || !slices.ContainsFunc(pieces, func(p piece) bool { return takesLine(&p) }) {
		height = 0
	} else {
		l.noteLine(Rect{left, top, width, height})
	}
	for _, p := range l.placed {
		l.placeBox(p, top, left)
	}
	l.placeStatics(top, height)
	return height
}

// takesLine reports whether a piece gives its line a height.
func takesLine(p *piece) bool {
	switch p.kind {
	case openPiece, closePiece:
		return p.width != 0
	case collapsibleSpace, floatPiece, outOfFlowPiece:
		return false
	}
	return true
}

func (l *lineBox) noteLine(line Rect) {
	own, baseline := &l.box.result, l.anchors[0].baseline
	if own.first == noBaseline {
		own.first = baseline
	}
	own.last = baseline
	l.box.flow.lines = append(l.box.flow.lines, line)
	l.lines++
	if l.lines == l.box.style.LineClamp {
		l.box.flow.clampedAt = line.Bottom()
	}
}

// placeAcross gives each piece its x, and returns where the line's content starts and how wide it is.
func (l *lineBox) placeAcross(g gap, indent float64, last bool) (left, width float64) {
	hanging := l.trimSpaces()
	for i := range l.pieces {
		width += l.pieces[i].width
	}
	style := l.box.style
	free := g.width() - indent - (width - hanging)
	forced := slices.ContainsFunc(l.pieces, func(p piece) bool { return p.kind == forcedBreak })
	if style.TextAlign == css.TextJustify && !last && !forced && free > 0 && l.justify(free) {
		width, free = width+free, 0
	}
	x := 0.0
	for i := range l.pieces {
		l.pieces[i].x = x
		x += l.pieces[i].width
	}
	reorder(l.pieces, style.RTL, width)
	across := inlineAxis(style)
	offset := indent + across.offset(css.Alignment{Align: textAlignment(style.TextAlign), Safe: true}, free)
	left = g.left + across.physical(offset, width, g.width())
	for i := range l.pieces {
		l.pieces[i].x += left
	}
	return left, width
}

func textAlignment(align css.TextAlign) css.Align {
	switch align {
	case css.TextEnd:
		return css.AlignEnd
	case css.TextLeft, css.TextBlocksLeft:
		return css.AlignLeft
	case css.TextRight, css.TextBlocksRight:
		return css.AlignRight
	case css.TextCenter, css.TextBlocksCenter:
		return css.AlignCenter
	}
	return css.AlignStart
}

// trimSpaces takes the width from what has none in the line, and returns that of the spaces that hang.
func (l *lineBox) trimSpaces() (hanging float64) {
	atEnd := true
	for i := len(l.pieces) - 1; i >= 0; i-- {
		switch p := &l.pieces[i]; {
		case p.kind == floatPiece, p.kind == collapsibleSpace && atEnd:
			p.width, p.end = 0, p.start
		case p.kind == hangingSpace && atEnd:
			hanging += p.width
		case p.kind == wordPiece, p.kind == atomicPiece:
			atEnd = false
		}
	}
	return hanging
}

// justify shares free space among the spaces, and reports whether there are any.
func (l *lineBox) justify(free float64) bool {
	count := 0.0
	for i := range l.pieces {
		count += oneIf(l.pieces[i].kind == collapsibleSpace && l.pieces[i].width > 0)
	}
	for i := range l.pieces {
		if p := &l.pieces[i]; p.kind == collapsibleSpace && p.width > 0 {
			p.width += snap(free / count)
		}
	}
	return count > 0
}

func (l *lineBox) level() *level { return &l.levels[len(l.levels)-1] }

func (l *lineBox) reach(p *placement, s span) {
	a := &l.anchors[p.anchor]
	a.span = a.union(s.lowered(p.down))
}

// addStrut makes the line as high as the text of the innermost open box.
func (l *lineBox) addStrut() {
	if current := l.level(); !current.hasText {
		current.hasText = true
		l.reach(&current.placement, current.box.lineSpan())
	}
}

// align places the baseline of a box that spans s, within the innermost open box.
func (l *lineBox) align(b *Box, s span) placement {
	parent := l.level()
	p := placement{box: b, down: parent.down, anchor: parent.anchor, left: math.Inf(1), right: math.Inf(-1)}
	face, size := parent.box.typeface(), parent.box.style.Font.Size
	switch b.style.VerticalAlign {
	case css.VerticalSub:
		p.down += snap(size/5) + 1
	case css.VerticalSuper:
		p.down -= snap(size/3) + 1
	case css.VerticalTextTop:
		p.down += s.above - face.Ascent
	case css.VerticalTextBottom:
		p.down += face.Descent - s.below
	case css.VerticalMiddle:
		p.down += snap((s.above-s.below)/2) - snap(face.XHeight()/2)
	case css.VerticalBaselineMiddle:
		p.down += snap((s.above - s.below) / 2)
	case css.VerticalLength:
		p.down -= resolve(b.style.BaselineShift, b.lineSpan().height())
	case css.VerticalTop, css.VerticalBottom:
		p.down, p.anchor = 0, len(l.anchors)
		l.anchors = append(l.anchors, anchor{span: noSpan, align: b.style.VerticalAlign})
	}
	return p
}

func (l *lineBox) openLevel(b *Box) {
	b.margin, b.border, b.padding = b.margins(l.width), b.style.Border, b.paddings(l.width)
	l.levels = append(l.levels, level{placement: l.align(b, b.lineSpan())})
	if !b.doc.lineQuirks || b.border.plus(b.padding).horizontal() != 0 {
		l.addStrut()
	}
}

func (l *lineBox) closeLevel() {
	closed := l.level().placement
	l.levels = l.levels[:len(l.levels)-1]
	l.placed = append(l.placed, closed)
	if closed.left <= closed.right {
		l.cover(closed.left, closed.right)
	}
}

// cover widens the innermost open box.
func (l *lineBox) cover(left, right float64) {
	current := l.level()
	current.left, current.right = min(current.left, left), max(current.right, right)
}

func (l *lineBox) addPiece(p *piece) {
	switch p.kind {
	case openPiece:
		l.openLevel(p.box)
		l.coverEdge(p)
		return
	case closePiece:
		l.coverEdge(p)
		l.closeLevel()
	case atomicPiece:
		s := p.box.atomicSpan(l.width)
		at := l.align(p.box, s)
		at.left = p.x
		l.reach(&at, s)
		l.placed = append(l.placed, at)
	case floatPiece, outOfFlowPiece:
		return
	default:
		l.addText(p)
	}
	l.cover(p.x, p.x+p.width)
}

// coverEdge makes an inline box reach over its border and padding on one side.
func (l *lineBox) coverEdge(p *piece) {
	if side := p.side(); side == css.Left {
		l.cover(p.x+p.box.margin[side], p.x+p.width)
	} else {
		l.cover(p.x, p.x+p.width-p.box.margin[side])
	}
}

func (l *lineBox) addText(p *piece) {
	if p.kind == collapsibleSpace && p.start == p.end {
		return
	}
	// In quirks mode, a break counts only in a line that has nothing else.
	if p.kind != forcedBreak || l.anchors[0].span == noSpan && len(l.anchors) == 1 {
		l.addStrut()
	}
	current := l.level()
	if p.fallsBack && p.box.style.LineHeight.Normal {
		for _, r := range p.box.text[p.start:p.end] {
			if other, ok := p.box.typeface().Other(r); ok {
				l.reach(&current.placement, normalSpan(other))
			}
		}
	}
	if p.box.kind == textBox && p.box.style != current.box.style {
		l.reach(&current.placement, p.box.lineSpan()) // its parent is display: contents
	}
	if n := len(l.placed); n > 0 && l.placed[n-1].box == p.box {
		last := &l.placed[n-1]
		last.left, last.right, last.end = min(last.left, p.x), max(last.right, p.x+p.width), p.end
		return
	}
	l.placed = append(l.placed, placement{p.box, p.x, p.x + p.width, current.down, current.anchor, p.start, p.end})
}

// atomicSpan is how far the margin box of an atomic inline reaches from its baseline.
func (b *Box) atomicSpan(base float64) span {
	margin := b.margins(base)
	baseline := b.result.first
	if b.kind == blockBox {
		baseline = b.result.last
	}
	switch {
	case b.tag == "button" && baseline == noBaseline:
		baseline = b.ContentBox().Bottom()
	case b.tag == "select" && b.kind == blockBox:
		baseline = b.rect.Height - listBoxDescent
	case baseline == noBaseline, b.tag == "textarea", b.kind == blockBox && b.isScroller() && b.tag != "button":
		baseline = b.rect.Height + margin[css.Bottom]
	}
	return span{margin[css.Top] + baseline, b.rect.Height - baseline + margin[css.Bottom]}
}

// placeAnchors fixes the baselines, and returns the height of the line.
func (l *lineBox) placeAnchors(top float64) float64 {
	line := l.anchors[0].span
	if line == noSpan {
		line = span{}
	}
	for _, a := range l.anchors[1:] {
		excess := max(a.height()-line.height(), 0)
		if a.align == css.VerticalTop {
			line.below += excess
		} else {
			line.above += excess
		}
	}
	for i := range l.anchors {
		switch a := &l.anchors[i]; {
		case i == 0 || a.span == noSpan:
			a.baseline = top + line.above
		case a.align == css.VerticalTop:
			a.baseline = top + a.above
		default:
			a.baseline = top + line.height() - a.below
		}
	}
	return max(line.height(), 0)
}

func (l *lineBox) placeBox(p placement, top, lineStart float64) {
	b := p.box
	baseline, offset := l.anchors[p.anchor].baseline+p.down, b.inlineOffset(l.base)
	if !b.isFragmented() {
		margin := b.margins(l.width)
		at := Point{p.left + margin[css.Left], baseline - b.atomicSpan(l.width).above + margin[css.Top]}
		b.place(at.Plus(offset), margin, l.base)
		return
	}
	if p.left > p.right {
		p.left, p.right = lineStart, lineStart
	}
	face := b.typeface()
	part := Rect{p.left, baseline - face.Ascent, p.right - p.left, face.Ascent + face.Descent}
	if b.kind == inlineBox {
		frame := b.border.plus(b.padding)
		part = part.Grown(Edges{css.Top: frame[css.Top], css.Bottom: frame[css.Bottom]})
		offset = offset.Plus(b.relativeOffset(l.base))
	}
	if onMarkersLine := l.box.hasMarker() && len(l.box.flow.entries) == 1; l.empty && !onMarkersLine {
		part.Y, part.Height = top, 0
	}
	b.fragments = append(b.fragments, fragment{Rect: part.Moved(offset), start: p.start, end: p.end})
}

// placeStatics notes where the out-of-flow boxes of a line would have been.
func (l *lineBox) placeStatics(top, height float64) {
	rtl, y := l.box.style.RTL, top
	for i := range l.pieces {
		p := &l.pieces[i]
		if takesLine(p) && p.kind != openPiece && p.kind != closePiece {
			y = top + height
		}
		if p.kind != outOfFlowPiece {
			continue
		}
		at := Point{l.x + oneIf(rtl)*l.width, y}
		if p.box.style.WasInline {
			at = Point{p.x, top}
		}
		p.box.more.static = staticPosition{at: at.Plus(p.box.inlineOffset(l.base)), share: Point{X: oneIf(rtl)}}
	}
}
