package intl

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// A Segmenter is Intl.Segmenter.
type Segmenter struct {
	Resolved
	// Granularity is "grapheme", "word" or "sentence".
	Granularity string
}

// A Segment is a grapheme, a word or a sentence.
type Segment struct {
	Text string
	// Index counts UTF-16 code units.
	Index    int
	WordLike bool
}

// NewSegmenter is its constructor.
func NewSegmenter(request Request) (*Segmenter, error) {
	r := &reader{Request: request, service: "Segmenter"}
	l := r.anyLocale()
	s := &Segmenter{Granularity: r.choice("granularity", "grapheme", "grapheme word sentence")}
	s.Resolved = Resolved{{"locale", l.resolved.String()}, {"granularity", s.Granularity}}
	return s, r.err
}

// Segment cuts up a text.
func (s *Segmenter) Segment(text string) ([]Segment, error) {
	unspaced := func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	}
	if s.Granularity == "word" && strings.ContainsFunc(text, unspaced) {
		return nil, errorf(Unsupported, "the words of a script without spaces") // Chrome has dictionaries for them
	}
	var segments []Segment
	for index, state := 0, -1; text != ""; {
		var piece string
		switch s.Granularity {
		case "word":
			piece, text, state = uniseg.FirstWordInString(text, state)
		case "sentence":
			piece, text, state = uniseg.FirstSentenceInString(text, state)
		default:
			piece, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		}
		wordLike := strings.ContainsFunc(piece, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
		segments = append(segments, Segment{piece, index, wordLike})
		for _, r := range piece {
			index += 1 + min(int(r>>16), 1)
		}
	}
	return segments, nil
}
