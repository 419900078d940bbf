package font

import (
	"slices"
	"unicode"
)

// A Choice is one of the fonts that text may be drawn in.
type Choice struct {
	// Ranges are the first and last characters that it is for, or nil for all.
	Ranges [][2]rune
	// Load is called when a character first needs the font. It reports whether there is one.
	Load func() (Font, bool)
}

// A stack draws each character in the first of its choices that has it.
type stack struct {
	choices []stacked
	// ascii has the font of each such character, once that is known.
	ascii   [ascii]*Font
	primary *Font
}

type stacked struct {
	Choice
	tried bool
	font  *Font // nil if it failed
}

// Stack returns a font that is made of several, with the line metrics of the first that is
// for a space. The last must load, and be for all characters. It belongs to one goroutine.
func Stack(choices []Choice) Font {
	s := &stack{}
	for _, choice := range choices {
		s.choices = append(s.choices, stacked{Choice: choice})
	}
	for i := 0; s.primary == nil; i++ {
		s.primary = s.choices[i].fontFor(' ')
	}
	whole := *s.primary
	whole.stack = s
	return whole
}

// InRanges reports whether a character is in a unicode-range, where nil stands for all.
func InRanges(ranges [][2]rune, r rune) bool {
	return ranges == nil || slices.ContainsFunc(ranges, func(span [2]rune) bool { return span[0] <= r && r <= span[1] })
}

func (c *stacked) fontFor(r rune) *Font {
	if !InRanges(c.Ranges, r) {
		return nil
	}
	if !c.tried {
		c.tried = true
		if f, ok := c.Load(); ok {
			c.font = &f
		}
	}
	return c.font
}

func (s *stack) fontFor(r rune) *Font {
	if r < ascii && s.ascii[r] != nil {
		return s.ascii[r]
	}
	found := s.primary
	for i := range s.choices {
		if f := s.choices[i].fontFor(r); f != nil && f.face.has(r) {
			found = f
			break
		}
	}
	if r < ascii {
		s.ascii[r] = found
	}
	return found
}

// isAttached reports whether a character has no width, and goes with the one before it.
func isAttached(r rune) bool { return r >= ascii && unicode.In(r, unicode.Cf, unicode.Mn, unicode.Me) }

// width measures each run of characters that one font draws.
func (s *stack) width(text string) (width float64) {
	var current *Font
	start := 0
	for at, r := range text {
		if isAttached(r) {
			continue
		}
		f := s.fontFor(r)
		if f != current && current != nil {
			width += current.Width(text[start:at])
			start = at
		}
		current = f
	}
	if current != nil {
		width += current.Width(text[start:])
	}
	return width
}
