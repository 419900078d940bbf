package leak

import (
	"encoding/hex"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A needle finds one value in text: in any letter case, URL-encoded or
// backslash-escaped, and regrouped if it is a code. It shares no code with the
// engine's redactor, so that one fault can't blind both.
type needle struct {
	runes []rune
	// grouped lets spaces and hyphens stand between the characters.
	grouped bool
}

// A reading returns the character at the start of s, and its length there.
type reading func(s string) (rune, int)

func readURLEncoded(s string) (rune, int) {
	if s[0] == '+' {
		return ' ', 1
	}
	var encoded [utf8.UTFMax]byte
	n := 0
	for ; n < len(encoded) && isPercentEscape(s[3*n:]); n++ {
		_, _ = hex.Decode(encoded[n:], []byte(s[3*n+1:3*n+3])) // checked just above
	}
	if n == 0 {
		return utf8.DecodeRuneInString(s)
	}
	r, size := utf8.DecodeRune(encoded[:n])
	return r, 3 * size
}

// readPathEncoded is readURLEncoded where a plus stands for itself.
func readPathEncoded(s string) (rune, int) {
	if s[0] == '+' {
		return '+', 1
	}
	return readURLEncoded(s)
}

func readEscaped(s string) (rune, int) {
	if r, _, rest, err := strconv.UnquoteChar(s, '"'); err == nil {
		return r, len(s) - len(rest)
	}
	return utf8.DecodeRuneInString(s)
}

func isPercentEscape(s string) bool {
	const digits = "0123456789abcdefABCDEF"
	return len(s) >= 3 && s[0] == '%' && strings.IndexByte(digits, s[1]) >= 0 && strings.IndexByte(digits, s[2]) >= 0
}

var readings = []reading{utf8.DecodeRuneInString, readURLEncoded, readPathEncoded, readEscaped}

// find returns the first place in text, from an offset on, that holds the value.
// With whole set, the place must be whole tokens, and not part of an origin.
func (n *needle) find(text string, from int, whole bool) (start, end int, ok bool) {
	first := byte(unicode.ToLower(n.runes[0])) | 0x20
	for start = from; start <= len(text)-len(n.runes); start++ {
		if c := text[start]; c|0x20 != first && c != '%' && c != '\\' && (c < 0xC0 || n.runes[0] < utf8.RuneSelf) {
			continue
		}
		for _, read := range readings {
			size := n.prefixOf(text[start:], read)
			if size > 0 && (!whole || isWhole(text, start, start+size) && !inOrigin(text, start, start+size)) {
				return start, start + size, true
			}
		}
	}
	return 0, 0, false
}

// prefixOf returns the length of the value at the start of s, or zero.
func (n *needle) prefixOf(s string, read reading) int {
	at := 0
	for i := 0; i < len(n.runes); {
		if at == len(s) {
			return 0
		}
		r, size := read(s[at:])
		at += size
		switch {
		case unicode.ToLower(r) == n.runes[i]:
			i++
		case i == 0 || !n.grouped || !isSeparator(r):
			return 0
		}
	}
	return at
}

func isSeparator(r rune) bool { return r == '-' || unicode.IsSpace(r) }

func inToken(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_'
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isWhole reports whether text[start:end] cuts no token in two. Digits that are
// joined by a comma or a point are one token.
func isWhole(text string, start, end int) bool {
	joins := func(at int) bool {
		return at > 0 && at+1 < len(text) && (text[at] == ',' || text[at] == '.') && isDigit(text[at-1]) && isDigit(text[at+1])
	}
	cuts := func(at int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at:])
		return inToken(before) && inToken(after)
	}
	afterEscape := start >= 3 && isPercentEscape(text[start-3:]) || start >= 2 && text[start-2] == '\\' || start >= 6 && text[start-6:start-4] == `\u`
	return (afterEscape || !cuts(start)) && !cuts(end) && !joins(start-1) && !joins(end)
}

// inOrigin reports whether text[start:end] lies in the scheme, host or port of a
// URL. Origins decide where a secret may go, so they are never redacted.
func inOrigin(text string, start, end int) bool {
	const hostCharacters = "abcdefghijklmnopqrstuvwxyz0123456789.-:"
	const longestHost = 260
	before := strings.TrimRight(text[max(0, start-longestHost):end], hostCharacters)
	inHost := strings.HasSuffix(before, "://") && max(0, start-longestHost)+len(before) <= start
	return inHost || strings.HasPrefix(text[end:], "://")
}
