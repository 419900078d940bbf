package layout

import (
	"slices"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A run sums the widths of pieces that are on one line.
type run struct {
	width float64
	// trailing is the width of the spaces at its end, which take no room there.
	trailing   float64
	hasContent bool
}

func (r *run) used() float64 { return r.width - r.trailing }

func (r *run) add(kind pieceKind, width float64) {
	switch kind {
	case collapsibleSpace:
		if !r.hasContent {
			return
		}
		r.trailing += width
	case hangingSpace:
		r.trailing, r.hasContent = r.trailing+width, true
	case wordPiece, atomicPiece:
		r.trailing, r.hasContent = 0, true
	}
	r.width += width
}

// A lineBreaker cuts one paragraph into lines.
type lineBreaker struct {
	*blockLayout
	pieces []piece
	top    float64 // of the line
	gap    gap
	// nextFloat is the first piece that may be a float which has no place yet.
	nextFloat int
	// waiting are the floats that go below the line.
	waiting []*Box
}

// placeParagraph lays out a paragraph below what has been placed.
func (l *blockLayout) placeParagraph(p *flowEntry) {
	breaker := lineBreaker{blockLayout: l, pieces: l.sizePieces(p.pieces), top: l.cursor + l.pending.sum()}
	resolveDirections(breaker.pieces, l.box.style.RTL)
	line := lineBox{blockLayout: l, open: slices.Clone(p.within), empty: p.empty}
	indent := 0.0
	if p.indented {
		indent = resolve(l.box.style.TextIndent, l.width)
	}
	for start := 0; start < len(breaker.pieces); indent = 0 {
		end := breaker.nextLine(start, indent)
		pieces := breaker.pieces[start:end]
		last := end == len(breaker.pieces)
		breaker.top += line.place(pieces, breaker.gap, breaker.top, indent, last)
		for _, float := range breaker.waiting {
			l.placeFloat(float, breaker.top)
		}
		for i := range pieces {
			if pieces[i].kind == forcedBreak {
				breaker.top = max(breaker.top, l.floats.bottom(pieces[i].clear())-l.origin.Y)
			}
		}
		start, breaker.waiting = end, nil
	}
	if !p.empty {
		l.cursor, l.pending, l.started = breaker.top, strut{}, true
	}
}

// sizePieces lays out the boxes among some pieces, and gives every piece its width.
func (l *blockLayout) sizePieces(pieces []piece) []piece {
	tooLong := false
	for i := range pieces {
		switch p := &pieces[i]; p.kind {
		case atomicPiece, floatPiece:
			p.width = l.layoutFitted(p.box)
		case openPiece, closePiece:
			p.width = p.edgeWidth(l.width)
		case wordPiece:
			tooLong = tooLong || l.mustSplit(p)
		}
	}
	if !tooLong {
		return pieces
	}
	var split []piece
	for _, p := range pieces {
		if p.kind == wordPiece && l.mustSplit(&p) {
			split = appendCharacters(split, p)
		} else {
			split = append(split, p)
		}
	}
	return split
}

func (l *blockLayout) mustSplit(word *piece) bool {
	return word.width > l.width && word.box.style.OverflowWrap != css.WrapNormal && !word.box.style.NoWrap
}

func appendCharacters(list []piece, word piece) []piece {
	s, p := word.box.newShaper(), word
	for p.start < word.end {
		_, size := utf8.DecodeRuneInString(p.box.text[p.start:])
		p.end = p.start + int32(size)
		p.width = s.measure(p.box.text[p.start:p.end])
		list = append(list, p)
		p.start, p.breakBefore, p.breakInNeed = p.end, false, true
	}
	return list
}

// nextLine returns where a line ends. It moves down past floats that leave too little room.
func (l *lineBreaker) nextLine(start int, indent float64) int {
	for height := 0.0; ; {
		l.gap = l.gapAt(l.top, height)
		end, fits := l.fill(start, indent, height)
		if !fits && l.gap.narrowed && !l.box.style.NoWrap {
			l.top, height = l.gap.until, 0
			continue
		}
		if l.floats == nil {
			return end
		}
		needed := l.leastHeight(l.pieces[start:end])
		if needed <= height || l.gapAt(l.top, needed).width() >= l.gap.width() {
			return end
		}
		height = needed
	}
}

// leastHeight is how high a line is at least, which says what floats it must miss.
func (l *lineBreaker) leastHeight(pieces []piece) (height float64) {
	for i := range pieces {
		switch p := &pieces[i]; p.kind {
		case atomicPiece:
			height = max(height, p.box.rect.Height)
		case wordPiece:
			height = max(height, p.box.lineSpan().height())
		}
	}
	return height
}

// fill takes the pieces that go on a line, and reports whether they fit it.
func (l *lineBreaker) fill(start int, indent, height float64) (end int, fits bool) {
	line := run{width: indent}
	lastBreak, lastResort := 0, 0
	fitting := func() bool { return line.used() <= l.gap.width()+unit || !line.hasContent }
	for i := start; i < len(l.pieces); i++ {
		p := &l.pieces[i]
		switch {
		case !line.hasContent:
		case p.breakBefore && !fitting():
			return i, false
		case p.breakBefore:
			lastBreak = i
		case p.breakInNeed:
			lastResort = i
		}
		switch p.kind {
		case floatPiece:
			l.meetFloat(i, line, height)
		case forcedBreak:
			return l.pastClosings(i + 1), fitting()
		default:
			line.add(p.kind, p.width)
		}
		switch {
		case fitting():
		case lastBreak > 0:
			return lastBreak, true
		case lastResort > 0:
			return lastResort, true
		}
	}
	return len(l.pieces), fitting()
}

func (l *lineBreaker) pastClosings(at int) int {
	for at < len(l.pieces) && l.pieces[at].kind == closePiece {
		at++
	}
	return at
}

// meetFloat places a float beside the line if it fits there, and else leaves it for below.
func (l *lineBreaker) meetFloat(at int, line run, height float64) {
	if at < l.nextFloat {
		return
	}
	l.nextFloat = at + 1
	p := &l.pieces[at]
	if len(l.waiting) > 0 || line.hasContent && line.used()+p.width > l.gap.width()+unit {
		l.waiting = append(l.waiting, p.box)
		return
	}
	l.placeFloat(p.box, l.top)
	l.gap = l.gapAt(l.top, height)
}
