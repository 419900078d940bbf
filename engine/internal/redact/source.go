package redact

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A source is text, perhaps with URL escapes undone, that still knows where each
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

// maxEscapes is how many layers of URL encoding are seen through: a URL in a
// query in a query.
const maxEscapes = 3

// layers yields text, and then what each layer of URL escapes in it stands for.
func layers(text string) iter.Seq[source] {
	return func(yield func(source) bool) {
		layer, more := source{text: text}, true
		for n := 0; more && n <= maxEscapes && yield(layer); n++ {
			layer, more = layer.unescaped()
		}
	}
}

// unescaped undoes one layer of %XX escapes, and reports whether there were any.
func (s source) unescaped() (source, bool) {
	if !strings.Contains(s.text, "%") {
		return s, false
	}
	text := make([]byte, 0, len(s.text))
	offsets := make([]int, 0, len(s.text)+1)
	for i := 0; i < len(s.text); i++ {
		b := s.text[i]
		offsets = append(offsets, s.offset(i))
		if b == '%' && i+2 < len(s.text) {
			if n, err := strconv.ParseUint(s.text[i+1:i+3], 16, 8); err == nil {
				b, i = byte(n), i+2
			}
		}
		text = append(text, b)
	}
	return source{string(text), append(offsets, s.offset(len(s.text)))}, len(text) < len(s.text)
}

// A char is a character without its case and accents.
type char struct {
	r     rune
	upper bool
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
		case r >= utf8.RuneSelf && r != '…':
			if parts := norm.NFKD.PropertiesString(s.text[i:]).Decomposition(); parts != nil {
				r, _ = utf8.DecodeRune(parts)
			}
		}
		if last := len(chars) - 1; r >= utf8.RuneSelf && last >= 0 && unicode.Is(unicode.Mn, r) {
			chars[last].end = s.offset(i + size)
		} else {
			chars = append(chars, char{unicode.ToLower(unicode.ToUpper(r)), unicode.IsUpper(r), span{s.offset(i), s.offset(i + size)}})
		}
		i += size
	}
	return chars
}
