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
	wordEdge      // a space, punctuation, or a change of case, digits or script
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
	capitals int // the length of the run of ASCII capitals that ends the text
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
		case r < utf8.RuneSelf, 'а' <= r && r <= 'я' && r != 'й':
			f.add(r)
		default:
			f.addDecomposed(r, s[i:])
		}
	}
	f.edges = append(f.edges, wordEdge)
}

func (f *folded) addDecomposed(r rune, rest string) {
	parts := norm.NFKD.PropertiesString(rest).Decomposition()
	if parts == nil {
		f.add(r)
	}
	for _, part := range string(parts) {
		f.add(part)
	}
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
		return
	}
	if before == wordEdge && c != digit {
		f.words++
	}
	if c == upper {
		r = unicode.ToLower(r)
	}
	f.text = appendPlain(f.text, r)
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
	case 0x4e00 <= r && r <= 0x9fff, 0xac00 <= r && r <= 0xd7a3: // Han, Hangul
		return unspaced, true
	case r == '\u00ad', unicode.IsMark(r):
		return separator, false
	case !unicode.IsLetter(r):
		return separator, true
	case 0x3040 <= r && r <= 0x30ff, 0x0e00 <= r && r <= 0x0e7f: // kana, Thai
		return unspaced, true
	case unicode.IsUpper(r):
		return upper, true
	}
	return lower, true
}

// appendPlain appends a letter, spelling out those that Unicode does not decompose.
func appendPlain(text []byte, r rune) []byte {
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
