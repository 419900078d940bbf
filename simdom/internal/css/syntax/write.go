package syntax

import (
	"fmt"
	"strconv"
	"strings"
)

// Source writes tokens back as text.
func Source(tokens []Token) string {
	if len(tokens) == 1 {
		return tokens[0].Raw
	}
	var out strings.Builder
	for _, t := range tokens {
		WriteApart(&out, t.Raw)
	}
	return out.String()
}

// WriteApart appends s so that its first token doesn't merge with the last one written.
func WriteApart(out *strings.Builder, s string) {
	endsInName := out.Len() > 0 && isNameByte(out.String()[out.Len()-1])
	if endsInName && s != "" && (isNameByte(s[0]) && s[0] != '-' || s[0] == '%') {
		out.WriteString("/**/")
	}
	out.WriteString(s)
}

// Escape writes a name as an identifier, as CSS.escape does.
func Escape(name string) string {
	var out strings.Builder
	for i, char := range name {
		leadingDigit := '0' <= char && char <= '9' && (i == 0 || i == 1 && name[0] == '-')
		switch {
		case char == 0:
			out.WriteRune('\uFFFD')
		case char < ' ' || char == 0x7F || leadingDigit:
			fmt.Fprintf(&out, `\%x `, char)
		case name != "-" && (char > 0x7F || isNameByte(byte(char))):
			out.WriteRune(char)
		default:
			out.WriteString(`\` + string(char))
		}
	}
	return out.String()
}

// Quote writes text as a string.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, char := range text {
		switch {
		case char < ' ' || char == 0x7F:
			fmt.Fprintf(&out, `\%x `, char)
		case char == '"' || char == '\\':
			out.WriteString(`\` + string(char))
		default:
			out.WriteRune(char)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// FormatNumber writes six significant digits, as Chrome does.
func FormatNumber(n float64) string {
	if n == 0 {
		return "0" // and not -0
	}
	return strconv.FormatFloat(n, 'g', 6, 64)
}
