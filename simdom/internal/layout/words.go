package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// A shaper measures the characters of one text box in order.
type shaper struct {
	style  *css.Style
	font   *typeface
	before rune
	// total is the width so far. Chrome rounds that, and not each word.
	total float64
	// plain is set if the style leaves the text and its spacing alone.
	plain bool
}

func (b *Box) newShaper() shaper {
	s := b.style
	return shaper{style: s, font: b.typeface(), plain: s.TextTransform == 0 && s.LetterSpacing == 0 && s.WordSpacing == 0}
}

// transform applies text-transform to the next character.
func (s *shaper) transform(r rune) rune {
	switch transform := s.style.TextTransform; {
	case transform == css.TextUppercase:
		return unicode.ToUpper(r)
	case transform == css.TextLowercase:
		return unicode.ToLower(r)
	case transform == css.TextCapitalize && !unicode.IsLetter(s.before) && !unicode.IsDigit(s.before) && s.before != '\'':
		return unicode.ToTitle(r)
	}
	return r
}

// addWhole measures text in one piece, as a web font may join its characters.
func (s *shaper) addWhole(text string) {
	before := s.before
	text = strings.Map(func(r rune) rune {
		s.before = s.transform(r)
		s.total += s.style.LetterSpacing + s.style.WordSpacing*oneIf(r == ' ' || r == '\u00a0')
		return s.before
	}, text)
	first, _ := utf8.DecodeRuneInString(text)
	s.total += s.font.Kerning(before, first) + s.font.Width(text)
}

func (s *shaper) add(r rune) {
	r = s.transform(r)
	if advance := s.font.Advance(r); advance > 0 {
		s.total += advance + s.font.Kerning(s.before, r) + s.style.LetterSpacing
	}
	if r == ' ' || r == '\u00a0' {
		s.total += s.style.WordSpacing
	}
	s.before = r
}

// measure returns the width of some more text.
func (s *shaper) measure(text string) float64 {
	start := snapUp(s.total)
	if width, ok := s.font.ASCIIWidth(s.before, text); ok && s.plain {
		s.total, s.before = s.total+width, rune(text[len(text)-1])
		return snapUp(s.total) - start
	}
	if s.font.Shapes() && text != "" && !strings.Contains(text, "\t") {
		s.addWhole(text)
		return snapUp(s.total) - start
	}
	for _, r := range text {
		if r != '\t' {
			s.add(r)
			continue
		}
		stop := s.style.TabSize
		if !s.style.TabInPixels {
			stop *= s.font.Advance(' ')
		}
		if stop > 0 {
			s.total = (float64(int(s.total/stop+0.01)) + 1) * stop
		}
	}
	return snapUp(s.total) - start
}

// textWidth measures one line of text in the box's font.
func (b *Box) textWidth(text string) float64 {
	s := b.newShaper()
	return s.measure(text)
}

// words yields the words, spaces and forced breaks of a text box, measured.
func (b *Box) words(yield func(piece) bool) {
	s := b.newShaper()
	for at := 0; at < len(b.text); {
		var p piece
		if isSpace(b.text[at]) {
			p = b.spaceAt(at, &s)
		} else {
			p = b.wordAt(at, &s)
		}
		p.box, p.start, at = b, int32(at), int(p.end)
		if !yield(p) {
			return
		}
	}
}

func (b *Box) spaceAt(start int, s *shaper) piece {
	text, mode := b.text, b.style.WhiteSpace
	if text[start] == '\n' && mode != css.SpaceCollapse {
		*s = b.newShaper()
		return piece{kind: forcedBreak, end: int32(start + 1)}
	}
	end := start + 1
	for end < len(text) && isSpace(text[end]) && (text[end] != '\n' || mode == css.SpaceCollapse) {
		end++
	}
	if mode == css.SpaceCollapse || mode == css.SpacePreserveBreaks {
		return piece{kind: collapsibleSpace, end: int32(end), width: s.measure(" ")}
	}
	p := piece{kind: hangingSpace, end: int32(end), width: s.measure(text[start:end])}
	if b.style.NoWrap || mode == css.SpaceBreakSpaces {
		p.kind = wordPiece
	}
	return p
}

// wordAt takes the text up to the next white space or the next place where a line may break.
func (b *Box) wordAt(start int, s *shaper) piece {
	p := piece{kind: wordPiece, fallsBack: s.font.Shapes()} // a web font may lack even letters
	end, before := start, rune(0)
	// Most words are plain letters, which need none of the questions below.
	for end < len(b.text) && isLetter(b.text[end]) && b.style.WordBreak != css.BreakAll {
		end, before, p.direction = end+1, 'a', leftToRight
	}
	for end < len(b.text) && !isSpace(b.text[end]) {
		r, size := utf8.DecodeRuneInString(b.text[end:])
		if end > start && mayBreakBetween(before, r, b.style) {
			break
		}
		if p.direction == neutral {
			p.direction = directionOf(r)
		}
		if _, ok := s.font.Other(r); ok {
			p.fallsBack = true
		}
		end, before = end+size, r
	}
	p.end, p.width = int32(end), s.measure(b.text[start:end])
	return p
}

// mayBreakBetween reports whether a line may break between two characters that are not white space.
func mayBreakBetween(before, after rune, style *css.Style) bool {
	if before < utf8.RuneSelf && after < utf8.RuneSelf && before != '-' && before != '?' && style.WordBreak != css.BreakAll {
		return false
	}
	const (
		neverFirst = "!\"'),./:;?]}%\u00a0\u2060\u200d’”…、。，．：；！？）」』】〕〉》・々"
		neverLast  = "\"'([{\u00a0\u2060\u200d‘“（「『【〔〈《"
		breakAfter = "-?\u00ad\u2010\u2013\u2014"
	)
	switch {
	case before == '\u200b':
		return true
	case strings.ContainsRune(neverFirst, after), strings.ContainsRune(neverLast, before), unicode.IsMark(after):
		return false
	case strings.ContainsRune(breakAfter, before), after == '\u2014', style.WordBreak == css.BreakAll:
		return true
	}
	return style.WordBreak != css.BreakKeepAll && (isIdeographic(before) || isIdeographic(after))
}

// isIdeographic reports whether a character is of a script that lines may break anywhere in.
func isIdeographic(r rune) bool {
	return 0x2e80 <= r && r <= 0xa4cf || 0xac00 <= r && r <= 0xd7af || 0xf900 <= r && r <= 0xfaff ||
		0xff01 <= r && r <= 0xff9f || 0x1f300 <= r && r <= 0x3ffff
}
