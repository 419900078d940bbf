package wire

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Append adds v to b as JSON on one line, with a space after commas and colons.
func (v Value) Append(b []byte) []byte {
	switch v.Kind {
	case Absent, Null:
		return append(b, "null"...)
	case Bool:
		return append(b, strings.ToLower(v.Text)...)
	case Number:
		return append(b, v.Text...)
	case String:
		return AppendString(b, v.Text)
	}
	opening, closing := v.Brackets()
	b = append(b, opening)
	for i := range v.Items {
		if i > 0 {
			b = append(b, ", "...)
		}
		if v.Kind == Map {
			b = append(AppendString(b, v.Items[i].Key), ": "...)
		}
		b = v.Items[i].Append(b)
	}
	return append(b, closing)
}

// Brackets returns the characters that open and close a list or a map.
func (v Value) Brackets() (opening, closing byte) {
	if v.Kind == Map {
		return '{', '}'
	}
	return '[', ']'
}

// AppendString adds s to b as a JSON string.
func AppendString(b []byte, s string) []byte {
	// The only error is invalid UTF-8, which has then been replaced.
	b, _ = jsontext.AppendQuote(b, s)
	return b
}

// MarshalJSON returns v as JSON.
func (v Value) MarshalJSON() ([]byte, error) { return v.Append(nil), nil }

// maxShown is how many items of a list a message shows.
const maxShown = 8

// String shows v to a person, as a scenario would write it. Long lists are cut
// short, but never a string, so a secret in it can still be found and hidden.
func (v Value) String() string {
	switch v.Kind {
	case Absent:
		return "(absent)"
	case List, Map:
	default:
		return string(v.Append(nil))
	}
	var parts []string
	for i, item := range v.Items {
		if v.Kind == Map {
			parts = append(parts, item.Key+": "+item.String())
			continue
		}
		if i == maxShown {
			parts = append(parts, fmt.Sprintf("and %d more", len(v.Items)-i))
			break
		}
		parts = append(parts, item.String())
	}
	opening, closing := v.Brackets()
	return string(opening) + strings.Join(parts, ", ") + string(closing)
}

// CanonicalNumber gives equal numbers, such as 1.50 and 1.5, the same text. Whole
// numbers keep every digit, and what is no number stays as it is.
func CanonicalNumber(text string) string {
	if !strings.ContainsAny(text, ".eE+") {
		return text
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return text
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// Step names the way from a list or a map to its item: "[2]" or ".label".
func (v Value) Step(i int) string {
	if v.Kind == Map {
		return "." + v.Items[i].Key
	}
	return "[" + strconv.Itoa(i) + "]"
}
