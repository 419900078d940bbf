package detect

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxFolded bounds the work spent on one text. What a label is about stands at
// its start.
const maxFolded = 240

// An edge says what lies just before a byte of folded text.
type edge uint8

const (
	noEdge   edge = iota
	softEdge      // may part words, as between the characters of a script with no spaces
	wordEdge      // punctuation, or a change of case, digits or script
	spaceEdge
)

// A class is a kind of character. A word ends where the class changes.
type class uint8

const (
	separator class = iota
	lower
	upper
	digit
	unspaced
)

// folded is a text with only its letters and digits, in lower case and without
// accents, so that "First name", "first_name" and "firstName" are equal.
type folded struct {
	text  []byte
	edges []edge // one for each byte of text, and one for its end
	words int    // numbers aside

	last     class
	spaced   bool // a space has come since the last letter
	capitals int  // the length of the run of ASCII capitals that ends the text
}

// fold replaces f's content, reusing its memory.
func (f *folded) fold(s string) {
	*f = folded{text: f.text[:0], edges: f.edges[:0]}
	for i, r := range s {
		if len(f.text) >= maxFolded {
			break
		}
		switch {
		case 'a' <= r && r <= 'z' && f.last == lower:
			f.text, f.edges = append(f.text, byte(r)), append(f.edges, noEdge)
		case isPlain(r):
			f.add(r)
		default:
			for _, part := range decompose(s[i:]) {
				f.add(part)
			}
		}
	}
	f.edges = append(f.edges, wordEdge)
}

// appendFolded appends what [folded.fold] makes of s, without finding its edges.
func appendFolded(text []byte, s string) []byte {
	for i, r := range s {
		switch {
		case 'a' <= r && r <= 'z':
			text = append(text, byte(r))
		case r == ' ':
		case isPlain(r):
			text = appendLetter(text, r)
		default:
			for _, part := range decompose(s[i:]) {
				text = appendLetter(text, part)
			}
		}
	}
	return text
}

// isPlain reports whether a character is one of the common ones that have no
// accent and no simpler form.
func isPlain(r rune) bool {
	return r < utf8.RuneSelf || 'а' <= r && r <= 'я' && r != 'й' || isHanOrHangul(r)
}

func isHanOrHangul(r rune) bool { return 0x4e00 <= r && r <= 0x9fff || 0xac00 <= r && r <= 0xd7a3 }

// decompose returns the first character of s as its simplest letters and accents.
func decompose(s string) string {
	properties := norm.NFKD.PropertiesString(s)
	if parts := properties.Decomposition(); parts != nil {
		return string(parts)
	}
	_, size := utf8.DecodeRuneInString(s)
	return s[:size]
}

func (f *folded) add(r rune) {
	c, counts := classOf(r)
	if !counts {
		return
	}
	before := f.edgeBefore(c)
	f.last = c
	if c == upper && r < utf8.RuneSelf {
		f.capitals++
	} else {
		f.capitals = 0
	}
	if c == separator {
		f.spaced = f.spaced || r == ' '
		return
	}
	if before == wordEdge && c != digit {
		f.words++
	}
	if f.spaced {
		before, f.spaced = spaceEdge, false
	}
	f.text = appendLetter(f.text, r)
	f.edges = append(f.edges, before)
	for len(f.edges) < len(f.text) {
		f.edges = append(f.edges, noEdge)
	}
}

func (f *folded) edgeBefore(c class) edge {
	switch {
	case c == unspaced && f.last == unspaced:
		return softEdge
	case c == lower && f.last == upper:
		if f.capitals > 1 { // a word starts at the N of "CCNumber", or at the n of "CCnumber"
			f.edges[len(f.edges)-1] = wordEdge
			return softEdge
		}
		return noEdge
	case c == f.last:
		return noEdge
	}
	return wordEdge
}

// classOf returns a character's class, and false for accents and soft hyphens,
// which neither count nor end a word.
func classOf(r rune) (class, bool) {
	switch {
	case 'a' <= r && r <= 'z', 'а' <= r && r <= 'я':
		return lower, true
	case 'A' <= r && r <= 'Z':
		return upper, true
	case '0' <= r && r <= '9':
		return digit, true
	case r < utf8.RuneSelf:
		return separator, true
	case isHanOrHangul(r):
		return unspaced, true
	case 0x300 <= r && r <= 0x36f, r == '\u00ad':
		return separator, false
	case !unicode.IsLetter(r):
		return separator, !unicode.IsMark(r)
	case 0x3040 <= r && r <= 0x30ff, 0x0e00 <= r && r <= 0x0e7f: // kana, Thai
		return unspaced, true
	case unicode.IsUpper(r):
		return upper, true
	}
	return lower, true
}

// appendLetter appends a letter or digit in lower case, and nothing for any other
// character. It respells the letters that Unicode does not decompose.
func appendLetter(text []byte, r rune) []byte {
	switch c, _ := classOf(r); c {
	case separator:
		return text
	case upper:
		r = unicode.ToLower(r)
	}
	switch r {
	case 'ß':
		return append(text, "ss"...)
	case 'æ':
		return append(text, "ae"...)
	case 'ı':
		r = 'i'
	case 'ł':
		r = 'l'
	case 'ø':
		r = 'o'
	case 'đ':
		r = 'd'
	case 'ς':
		r = 'σ'
	}
	return utf8.AppendRune(text, r)
}
