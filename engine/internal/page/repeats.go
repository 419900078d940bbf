package page

import (
	"strings"
	"unicode/utf8"
)

const (
	// A paragraph of so many characters is written in full only once.
	longParagraph = 120
	openingLength = 32
	asAbove       = " […as above]"
)

// repeats knows the long paragraphs so far by their openings. An opening that several
// share has "".
type repeats map[string]string

// shorten returns a line, or only its opening if that tells which earlier line it repeats.
// Lists of products and results say the same small print under each item.
func (r repeats) shorten(line string) string {
	if utf8.RuneCountInString(line) < longParagraph {
		return line
	}
	opening := string([]rune(line)[:openingLength])
	if end := strings.LastIndexByte(opening, ' '); end > len(opening)/2 {
		opening = opening[:end]
	}
	switch first, known := r[opening]; {
	case !known:
		r[opening] = line
	case first != line:
		r[opening] = ""
	case !strings.ContainsAny(line, "[|~"): // no mark of ours is cut
		return opening + asAbove
	}
	return line
}
