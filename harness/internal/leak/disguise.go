package leak

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
)

// How many letters and digits of a truncated value are a find: beside an ellipsis,
// and, of a credential, without one.
const (
	shortestMarkedCut = 7
	shortestBareCut   = 10
)

// longestCut bounds the search, which tries each length in turn.
const longestCut = 64

// shortestEncoded is how many bytes a value needs to be told in other encoded text.
const shortestEncoded = 10

// encodings returns what any hex or base64 text that holds the value has in it, and
// the value in the wrong character set.
func encodings(value string) []string {
	if len(value) < shortestEncoded {
		return misreadings(value)
	}
	digits := hex.EncodeToString([]byte(value))
	found := append(make([]string, 0, 8), digits, strings.ToUpper(digits))
	shifted := []byte("\x00\x00" + value)
	for before := range 3 {
		// The characters at both ends depend on the neighbouring bytes too.
		text := base64.RawStdEncoding.EncodeToString(shifted[2-before:])
		text = text[(before*8+5)/6 : (before+len(value))*8/6]
		found = append(found, text, strings.ReplaceAll(strings.ReplaceAll(text, "+", "-"), "/", "_"))
	}
	return append(slices.Compact(found), misreadings(value)...)
}

// findDisguised returns a place in text that holds the value encoded or truncated.
func (v *value) findDisguised(text string) (start, end int, ok bool) {
	for _, encoded := range v.encoded() {
		start = strings.Index(text, encoded)
		if start >= 0 {
			return start, start + len(encoded), true
		}
	}
	if len(text) < shortestBareCut || !v.sent || !v.credential && !strings.Contains(text, "…") && !strings.Contains(text, "...") {
		return 0, 0, false
	}
	if start, end, ok = v.findCut(text, true); ok {
		return start, end, true
	}
	return v.findCut(text, false)
}

func (v *value) hideDisguised(text string) string {
	start, end, ok := v.findDisguised(text)
	if !ok {
		start, end, ok = v.findParts(text)
	}
	if !ok {
		return text
	}
	return v.hideDisguised(text[:start]) + Hidden + v.hideDisguised(text[end:])
}

// findCut returns a place that holds the value's head, or else its tail, and no more.
func (v *value) findCut(text string, head bool) (start, end int, ok bool) {
	for n := shortestMarkedCut; n < min(len(v.runes), longestCut); n++ {
		cut := n
		part := needle{runes: v.runes[:cut], grouped: v.grouped}
		if !head {
			cut = len(v.runes) - n
			part.runes = v.runes[cut:]
		}
		if _, _, ok = part.find(text, 0, false); !ok {
			break // nor is any longer part there
		}
		if start, end, ok = part.find(text, 0, true); !ok {
			continue
		}
		marked, beyond := strings.HasPrefix(text[end:], "…") || strings.HasPrefix(text[end:], "..."), text[end:min(end+2, len(text))]
		if !head {
			marked, beyond = strings.HasSuffix(text[:start], "…") || strings.HasSuffix(text[:start], "..."), text[max(start-2, 0):start]
		}
		if v.tells(part.runes, cut, marked) && (marked || !strings.ContainsFunc(beyond, unicode.IsDigit)) {
			return start, end, true
		}
	}
	return 0, 0, false
}

// tells reports whether a part of the value, cut before the rune at that index, is
// more than the words, domains and card digits that pages show anyway.
func (v *value) tells(part []rune, cut int, marked bool) bool {
	isLetterOrDigit := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	length := len(slices.DeleteFunc(slices.Clone(part), func(r rune) bool { return !isLetterOrDigit(r) }))
	if at := slices.Index(v.runes, '@'); !v.credential && at >= 0 && cut >= at && !slices.Equal(part, v.runes[:cut]) {
		return false
	}
	if marked {
		return length >= shortestMarkedCut && strings.TrimFunc(string(part), func(r rune) bool { return !isLetterOrDigit(r) }) != "password"
	}
	midWord := unicode.IsLetter(v.runes[cut-1]) && unicode.IsLetter(v.runes[cut])
	return v.credential && length >= shortestBareCut && (midWord || slices.ContainsFunc(part, unicode.IsDigit))
}
