package syntax

import (
	"iter"
	"strings"
)

// CSS ignores the case of ASCII letters only, and knows five spaces.

// Spaces are the characters of white space.
const Spaces = " \t\n\r\f"

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f' }

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool {
	c = lowerByte(c)
	return 'a' <= c && c <= 'z' || IsDigit(c) || c == '-' || c == '_' || c >= 0x80
}

func lowerByte(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// Lower puts the ASCII letters of s in lower case.
func Lower(s string) string {
	for i := range len(s) {
		if lowerByte(s[i]) != s[i] {
			b := []byte(s)
			for ; i < len(b); i++ {
				b[i] = lowerByte(b[i])
			}
			return string(b)
		}
	}
	return s
}

// TrimSpace cuts white space from both ends of s.
func TrimSpace(s string) string {
	for s != "" && isSpace(s[0]) {
		s = s[1:]
	}
	for s != "" && isSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// Words yields the words of a space-separated list.
func Words(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := 0; end < len(list); end++ {
			start := end
			for end < len(list) && !isSpace(list[end]) {
				end++
			}
			if end > start && !yield(list[start:end]) {
				return
			}
		}
	}
}

// HasWord reports whether word is among those of a space-separated list.
func HasWord(list, word string) bool {
	if word == "" {
		return false
	}
	for from := 0; ; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || isSpace(list[start-1])) && (end == len(list) || isSpace(list[end])) {
			return !strings.ContainsAny(word, Spaces)
		}
		from = start + 1
	}
}
