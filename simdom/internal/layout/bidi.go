package layout

import (
	"slices"

	"golang.org/x/text/unicode/bidi"
)

// Pieces are reordered whole and on two levels, which is enough to place boxes among mixed text.

// A direction is the one in which a piece reads.
type direction uint8

const (
	neutral direction = iota
	leftToRight
	rightToLeft
	// A neutral piece takes one of these from those around it.
	takenLeftToRight
	takenRightToLeft
)

func directionOf(r rune) direction {
	switch properties, _ := bidi.LookupRune(r); properties.Class() {
	case bidi.L, bidi.EN, bidi.AN:
		return leftToRight
	case bidi.R, bidi.AL:
		return rightToLeft
	}
	return neutral
}

func (d direction) isStrong() bool { return d == leftToRight || d == rightToLeft }
func (d direction) isRTL() bool    { return d == rightToLeft || d == takenRightToLeft }

// resolveDirections gives each neutral piece the direction of both its neighbours, or else the paragraph's.
func resolveDirections(pieces []piece, rtl bool) {
	if !rtl && !slices.ContainsFunc(pieces, func(p piece) bool { return p.direction == rightToLeft }) {
		return
	}
	before, start := rtl, 0
	for i := 0; i <= len(pieces); i++ {
		if i < len(pieces) && !pieces[i].direction.isStrong() {
			continue
		}
		after := rtl
		if i < len(pieces) {
			after = pieces[i].direction.isRTL()
		}
		taken := takenLeftToRight
		if before && after || before != after && rtl {
			taken = takenRightToLeft
		}
		for j := start; j < i; j++ {
			pieces[j].direction = taken
		}
		before, start = after, i+1
	}
}

// reorder turns the offsets of a line's pieces, which follow their order, into ones from the left.
func reorder(pieces []piece, rtl bool, width float64) {
	mirror := func(pieces []piece, from, to float64) {
		for i := range pieces {
			pieces[i].x = from + to - pieces[i].x - pieces[i].width
		}
	}
	for start := 0; start < len(pieces); start++ {
		end := start
		for end < len(pieces) && pieces[end].direction.isRTL() != rtl {
			end++
		}
		if end > start {
			mirror(pieces[start:end], pieces[start].x, pieces[end-1].x+pieces[end-1].width)
			start = end
		}
	}
	if rtl {
		mirror(pieces, 0, width)
	}
}
