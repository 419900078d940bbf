package redact

import (
	"html"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A source is text, perhaps with escapes undone, that still knows where each
// of its bytes came from.
type source struct {
	text    string
	offsets []int // in the original, of each byte and of the end; nil if text is the original
}

func (s source) offset(i int) int {
	if s.offsets == nil {
		return i
	}
	return s.offsets[i]
}

// maxEscapes is how many layers of escapes are seen through: a URL in a
// query in a query.
const maxEscapes = 3

// layers yields text, and then what each layer of escapes in it stands for.
func layers(text string) iter.Seq[source] {
	return func(yield func(source) bool) {
		layer, more := source{text: text}, true
		for n := 0; more && n <= maxEscapes && yield(layer); n++ {
			layer, more = layer.unescaped()
		}
	}
}

// unescaped undoes one layer of escapes, and reports whether there were any.
func (s source) unescaped() (source, bool) {
	if !strings.ContainsAny(s.text, `%\&`) {
		return s, false
	}
	text := make([]byte, 0, len(s.text))
	offsets := make([]int, 0, len(s.text)+1)
	for i := 0; i < len(s.text); {
		meant, size := unescape(s.text[i:])
		for range len(meant) {
			offsets = append(offsets, s.offset(i))
		}
		text, i = append(text, meant...), i+size
	}
	return source{string(text), append(offsets, s.offset(len(s.text)))}, len(text) < len(s.text)
}

// maxEntity is the length of the longest HTML character reference that escapers write.
const maxEntity = len("&#x10FFFF;")

// unescape reads the URL, JavaScript or HTML escape that text starts with, or else a byte.
func unescape(text string) (meant string, size int) {
	switch text[0] {
	case '%', '\\':
		if unit, ok := hexAfter(text, text[:1]+"u", 4); ok {
			if low, ok := hexAfter(text[6:], text[:2], 4); ok && utf16.IsSurrogate(unit) {
				return string(utf16.DecodeRune(unit, low)), 12
			}
			return string(unit), 6
		}
		if b, ok := hexAfter(text, "%", 2); ok {
			return string([]byte{byte(b)}), 3
		}
	case '&':
		entity := text[:strings.IndexByte(text[:min(len(text), maxEntity)], ';')+1]
		meant = html.UnescapeString(entity)
		if utf8.RuneCountInString(meant) == 1 {
			return meant, len(entity)
		}
	}
	return text[:1], 1
}

func hexAfter(text, prefix string, digits int) (rune, bool) {
	rest, ok := strings.CutPrefix(text, prefix)
	if !ok || len(rest) < digits {
		return 0, false
	}
	n, err := strconv.ParseUint(rest[:digits], 16, 16)
	return rune(n), err == nil
}

// A char is a character without its case and accents.
type char struct {
	r     rune
	upper bool
	plus  bool // it is read as a space
	span
}

// rawByte + b stands for a byte that is not UTF-8, which is part of a letter in
// some other encoding.
const rawByte = unicode.MaxRune + 1

func (s source) chars() []char {
	chars := make([]char, 0, len(s.text))
	for i := 0; i < len(s.text); {
		r, size := utf8.DecodeRuneInString(s.text[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			r = rawByte + rune(s.text[i])
		case r == '+':
			r = ' ' // as in a query
		case r >= utf8.RuneSelf && unicode.IsDigit(r):
			r = asciiDigit(r)
		case r >= utf8.RuneSelf && r != '…' && !isHangulSyllable(r):
			if parts := norm.NFKD.PropertiesString(s.text[i:]).Decomposition(); parts != nil {
				r, _ = utf8.DecodeRune(parts)
			}
		}
		if last := len(chars) - 1; r >= utf8.RuneSelf && last >= 0 && unicode.Is(unicode.Mn, r) {
			chars[last].end = s.offset(i + size)
		} else {
			chars = append(chars, char{unicode.ToLower(unicode.ToUpper(r)), unicode.IsUpper(r), s.text[i] == '+', span{s.offset(i), s.offset(i + size)}})
		}
		i += size
	}
	return chars
}

// asciiDigit relies on every script's digits standing in a row from its 0.
func asciiDigit(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

// isHangulSyllable reports whether r would decompose into letters, not accents.
func isHangulSyllable(r rune) bool { return '가' <= r && r <= '힣' }
