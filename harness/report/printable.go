// Package report shows the results of a run: on a terminal, as JSON Lines, as JUnit
// XML and as one HTML file. Text from a page stays text in each.
package report

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable escapes what a terminal would obey rather than show: control
// characters but for the line feed, and those that reorder text.
func Printable(text string) string {
	obeyed := func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, obeyed) {
		return text
	}
	var shown strings.Builder
	for _, r := range text {
		if obeyed(r) {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}
