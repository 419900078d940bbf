package layout

import (
	"slices"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A flow is the content of a block container, as blocks and the paragraphs between them.
type flow struct {
	entries []flowEntry
	// inlines are the text and inline boxes in it.
	inlines []*Box
	// lines are the line boxes, as wide as what they hold.
	lines []Rect
	// clampedAt is the bottom of the last line that line-clamp lets through, or 0.
	clampedAt float64
	// hasOwnBlock is set if a block is in no inline box.
	hasOwnBlock bool
}

// A flowEntry is a block-level box, or else a paragraph of pieces.
type flowEntry struct {
	block  *Box
	pieces []piece
	// within are the inline boxes that are open where it starts, outermost first.
	within []*Box
	// empty is set if the pieces make no line that has a height.
	empty               bool
	indented, hasFloats bool
}

// A piece is a part of a paragraph that is never split.
type piece struct {
	box        *Box
	width, x   float64
	start, end int32 // in the box's text
	kind       pieceKind
	direction  direction
	// breakBefore is set if a line may start here, and breakInNeed if it may when no other place will do.
	breakBefore, breakInNeed bool
	fallsBack                bool // to another font
}

type pieceKind uint8

const (
	wordPiece pieceKind = iota
	collapsibleSpace
	hangingSpace // which is kept, but may stick out of its line
	forcedBreak
	atomicPiece
	openPiece // the margin, border and padding that start an inline box
	closePiece
	floatPiece
	outOfFlowPiece
)

// side is that of the inline box which an open or close piece stands for.
func (p *piece) side() int {
	if (p.kind == openPiece) != p.box.style.RTL {
		return css.Left
	}
	return css.Right
}

func (p *piece) edgeWidth(base float64) float64 {
	s, side := p.box.style, p.side()
	return resolve(s.Margin[side], base) + s.Border[side] + resolve(s.Padding[side], base)
}

// clear returns the floats that a forced break goes below.
func (p *piece) clear() css.Clear {
	if p.box.kind != breakBox {
		return css.ClearNone
	}
	return p.box.style.Clear
}

// A fragment is the part of a text or inline box in one line, from the top left of its block container.
type fragment struct {
	Rect
	start, end int32 // in the box's text
	// aroundBlock is set for the band that a block in an inline box takes.
	aroundBlock bool
}

func (f *flow) reset() {
	f.lines, f.clampedAt = f.lines[:0], 0
	for _, b := range f.inlines {
		b.fragments = b.fragments[:0]
	}
}

func (f *flow) boundInlines() {
	for _, b := range f.inlines {
		b.rect = Rect{}
		for i, part := range b.fragments {
			switch {
			case i == 0, b.rect.IsEmpty() && !part.IsEmpty():
				b.rect = part.Rect
			case !part.IsEmpty():
				b.rect = b.rect.union(part.Rect)
			}
		}
	}
}

// firstBlock returns the block that nothing in flow comes before, or nil.
func (f *flow) firstBlock() *Box {
	for i := range f.entries {
		if !f.entries[i].empty {
			return f.entries[i].block
		}
	}
	return nil
}

// addToInlines makes the band that a block takes a part of the inline boxes around it, and moves it with them.
func (e *flowEntry) addToInlines(band Rect, base Size) {
	for _, inline := range e.within {
		offset := inline.relativeOffset(base)
		band, e.block.rect = band.Moved(offset), e.block.rect.Moved(offset)
		inline.fragments = append(inline.fragments, fragment{Rect: band, aroundBlock: true})
	}
}

// inlineOffset sums the relative offsets of the inline boxes around b.
func (b *Box) inlineOffset(base Size) (offset Point) {
	for around := b.parent; around.kind == inlineBox; around = around.parent {
		offset = offset.Plus(around.relativeOffset(base))
	}
	return offset
}

func (b *Box) contentFlow() *flow {
	if b.flow == nil {
		b.flow = new(flow)
		builder := flowBuilder{flow: b.flow, container: b}
		builder.startParagraph()
		builder.paragraph.indented = true
		builder.add(b.contents(), b.style)
		builder.endParagraph()
	}
	return b.flow
}

// A flowBuilder collapses white space, and finds where lines may break.
type flowBuilder struct {
	*flow
	container *Box
	paragraph flowEntry
	open      []*Box
	// last is the character before, which is 0 at the start of a line.
	last rune
	// afterSpace is set if a collapsible space here would vanish.
	afterSpace bool
	// mayBreak is set if what came before lets a line break here.
	mayBreak bool
	// wraps is that of the innermost box around both what came before and what comes next.
	wraps bool
}

// objectCharacter stands for an atomic inline.
const objectCharacter = '\ufffc'

func (f *flowBuilder) startParagraph() {
	f.paragraph = flowEntry{pieces: f.container.doc.pieces[:0], within: slices.Clone(f.open), empty: true}
	f.last, f.afterSpace, f.mayBreak = 0, true, false
}

func (f *flowBuilder) endParagraph() {
	if len(f.paragraph.pieces) > 0 {
		f.container.doc.pieces, f.paragraph.pieces = f.paragraph.pieces, slices.Clone(f.paragraph.pieces)
		f.entries = append(f.entries, f.paragraph)
	}
}

func (f *flowBuilder) push(p piece) { f.paragraph.pieces = append(f.paragraph.pieces, p) }

func (f *flowBuilder) add(children []*Box, parent *css.Style) {
	for _, child := range children {
		switch {
		case child.kind == textBox:
			f.addText(child)
		case child.kind == breakBox:
			f.addBreak(child)
		case child.isOutOfFlow():
			f.push(piece{box: child, kind: outOfFlowPiece})
		case child.isFloat():
			f.push(piece{box: child, kind: floatPiece})
			f.paragraph.hasFloats = true
		case child.kind == inlineBox:
			f.addInline(child, parent)
		case child.isInlineLevel():
			f.addContent(piece{box: child, kind: atomicPiece}, objectCharacter, objectCharacter, parent)
		default:
			f.endParagraph()
			f.hasOwnBlock = f.hasOwnBlock || len(f.open) == 0
			f.entries = append(f.entries, flowEntry{block: child, within: slices.Clone(f.open)})
			f.startParagraph()
		}
	}
}

func (f *flowBuilder) addInline(b *Box, parent *css.Style) {
	f.inlines, f.open = append(f.inlines, b), append(f.open, b)
	f.addEdge(piece{box: b, kind: openPiece})
	f.add(b.children, b.style)
	f.addEdge(piece{box: b, kind: closePiece})
	f.open = f.open[:len(f.open)-1]
	f.wraps = !parent.NoWrap
}

func (f *flowBuilder) addEdge(p piece) {
	f.push(p)
	if p.edgeWidth(100) != 0 {
		f.paragraph.empty = false
	}
}

func (f *flowBuilder) addBreak(b *Box) {
	f.inlines = append(f.inlines, b)
	if b.tag == "wbr" {
		f.mayBreak = true
		return
	}
	f.addForcedBreak(piece{box: b, kind: forcedBreak})
}

func (f *flowBuilder) addForcedBreak(p piece) {
	f.push(p)
	f.paragraph.empty = false
	f.last, f.afterSpace, f.mayBreak = 0, true, false
}

func (f *flowBuilder) addText(b *Box) {
	style := b.style
	if f.last == 0 && style.WhiteSpace == css.SpaceCollapse && b.isBlank() {
		b.fragments = nil
		return
	}
	f.inlines = append(f.inlines, b)
	for p := range b.words {
		switch p.kind {
		case forcedBreak:
			f.addForcedBreak(p)
		case collapsibleSpace:
			if !f.afterSpace {
				f.push(p)
				f.last, f.afterSpace = ' ', true
			}
			f.mayBreak = f.mayBreak || !style.NoWrap && f.last != 0
		case hangingSpace:
			f.push(p)
			f.last, f.afterSpace, f.mayBreak, f.paragraph.empty = ' ', false, true, false
		default:
			first, _ := utf8.DecodeRuneInString(b.text[p.start:])
			last, _ := utf8.DecodeLastRuneInString(b.text[:p.end])
			f.addContent(p, first, last, style)
		}
	}
}

// addContent adds a word or an atomic inline, which starts and ends with the given characters.
func (f *flowBuilder) addContent(p piece, first, last rune, style *css.Style) {
	breaks := f.mayBreak
	if f.last != 0 && f.wraps && !breaks {
		breaks = f.last == ' ' || f.last == objectCharacter || first == objectCharacter || mayBreakBetween(f.last, first, style)
	}
	f.push(p)
	if breaks {
		// The boxes that open just before it go along to the next line.
		pieces := f.paragraph.pieces
		at := len(pieces) - 1
		for at > 0 && pieces[at-1].kind == openPiece {
			at--
		}
		pieces[at].breakBefore = true
	}
	f.paragraph.empty = false
	f.last, f.afterSpace, f.mayBreak, f.wraps = last, false, false, !style.NoWrap
}
