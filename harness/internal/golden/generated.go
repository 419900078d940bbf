package golden

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// knownShapes are texts that a machine makes, whatever stands around them. One that
// holds another comes first.
var knownShapes = sync.OnceValue(func() (shapes []*regexp.Regexp) {
	for _, pattern := range []string{
		`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`,
		`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?`,
		`\d{4}[-/]\d\d[-/]\d\d`,
		`(?i)\b\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]\.?m\b\.?)?`,
		`(?i)\b((just )?now\b|(\d+|an?|a few) (second|minute|hour|day)s? ago)`,
	} {
		shapes = append(shapes, regexp.MustCompile(pattern))
	}
	return shapes
})

var word = regexp.MustCompile(`[\pL\pN_-]+`)

// SuggestMasks returns the patterns that would mask all the differences, or nil unless each is
// text that looks generated. With anyNumber that goes for a small number in a sentence
// too, which could otherwise be a price that is wrong.
func SuggestMasks(differences []Difference, anyNumber bool) []string {
	var mask Mask
	for _, d := range differences {
		if !isText(d) {
			return nil
		}
		for _, shape := range knownShapes() {
			a, b := shape.FindAllString(mask.Text(d.A.Text), -1), shape.FindAllString(mask.Text(d.B.Text), -1)
			if len(a) == len(b) && !slices.Equal(a, b) {
				mask = append(mask, shape)
			}
		}
		mask = append(mask, wordPatterns(mask.Text(d.A.Text), mask.Text(d.B.Text), anyNumber)...)
	}
	if slices.ContainsFunc(differences, func(d Difference) bool { return mask.Text(d.A.Text) != mask.Text(d.B.Text) }) {
		return nil
	}
	var patterns []string
	for _, pattern := range mask {
		if !slices.Contains(patterns, pattern.String()) {
			patterns = append(patterns, pattern.String())
		}
	}
	return patterns
}

// isText reports whether a mask reaches both sides.
func isText(d Difference) bool {
	if d.A.Kind == wire.Number && d.B.Kind == wire.Number {
		return strings.Contains(d.keys, ".data.")
	}
	key := d.keys[strings.LastIndex(d.keys, ".")+1:]
	return d.A.Kind == wire.String && d.B.Kind == wire.String && (!wire.IsVocabulary(key) || refMeaning.MatchString(d.A.Text))
}

// refMeaning is how a difference starts that shows a ref with what it points to.
var refMeaning = regexp.MustCompile(`^[tsf]\d+ \(`)

// wordPatterns has a pattern for each word in which two texts differ. It takes in the
// word before, or else the one after, so that it masks little else.
func wordPatterns(a, b string, anyNumber bool) (mask Mask) {
	wordsA, wordsB := word.FindAllStringIndex(a, -1), word.FindAllString(b, -1)
	if len(wordsA) != len(wordsB) {
		return nil
	}
	same := func(i int) bool {
		if i < 0 || i >= len(wordsA) {
			return false
		}
		text := a[wordsA[i][0]:wordsA[i][1]]
		isMark := "["+text+"]" == Masked || text == "redacted"
		return text == wordsB[i] && !isMark && !strings.ContainsFunc(text, unicode.IsDigit)
	}
	for i, span := range wordsA {
		start, end := span[0], span[1]
		if a[start:end] == wordsB[i] {
			continue
		}
		isID := start > 0 && strings.ContainsAny(a[start-1:start], "/=#")
		pattern, distinct := generalise(a[start:end], wordsB[i], anyNumber || isID)
		switch {
		case pattern == "":
			return nil
		case distinct:
			pattern = `\b` + pattern + `\b`
		case same(i - 1):
			pattern = regexp.QuoteMeta(a[wordsA[i-1][0]:start]) + pattern
		case same(i + 1):
			pattern += regexp.QuoteMeta(a[end:wordsA[i+1][1]])
		case len(wordsA) == 1:
			pattern = "^" + regexp.QuoteMeta(a[:start]) + pattern + regexp.QuoteMeta(a[end:]) + "$"
		default:
			pattern = `\b` + pattern + `\b`
		}
		mask = append(mask, regexp.MustCompile(pattern))
	}
	return mask
}

// The lengths from which a word can be told to be generated.
const (
	shortestID     = 4  // digits, where a price could stand
	shortestRandom = 5  // letters with digits
	shortestHex    = 8  // that needs no word beside it
	shortestToken  = 12 // of any characters
)

var (
	numbered = regexp.MustCompile(`^(\D*)(\d+)(\D*)$`)
	hex      = regexp.MustCompile(`^[0-9a-f]+$`)
	random   = regexp.MustCompile(`^[\w-]+$`)
	// mixed has a digit before a letter, or capitals here and there, as no word has.
	mixed = regexp.MustCompile(`\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z]+[a-z]{0,2}[A-Z]`)
)

// generalise returns a pattern for two words that one generator could have made, and
// whether it is distinct enough to need no context. Otherwise it returns "".
func generalise(a, b string, anyNumber bool) (pattern string, distinct bool) {
	if x, y := numbered.FindStringSubmatch(a), numbered.FindStringSubmatch(b); x != nil && y != nil && x[1] == y[1] && x[3] == y[3] {
		if !anyNumber && len(x[2]) < shortestID {
			return "", false
		}
		return x[1] + `\d+` + x[3], len(x[1]+x[3]) > 2
	}
	prefix := commonPrefix(a, b)
	a, b = a[len(prefix):], b[len(prefix):]
	switch {
	case len(a) != len(b) || !random.MatchString(a+b):
		return "", false
	case hex.MatchString(a+b) && len(a) >= shortestRandom && strings.ContainsFunc(a+b, unicode.IsDigit):
		return fmt.Sprintf(`%s[0-9a-f]{%d}`, prefix, len(a)), prefix != "" || len(a) >= shortestHex
	case len(a) < shortestRandom || !mixed.MatchString(a+" "+b) && (!anyNumber || len(a) < shortestToken):
		return "", false
	}
	x, y := strings.Split(a, "-"), strings.Split(b, "-")
	if len(x) == 1 || !slices.EqualFunc(x, y, func(x, y string) bool { return len(x) == len(y) }) {
		return fmt.Sprintf(`%s[\w-]{%d}`, prefix, len(a)), prefix != ""
	}
	for i, part := range x {
		x[i] = fmt.Sprintf(`\w{%d}`, len(part))
	}
	return prefix + strings.Join(x, "-"), prefix != ""
}

// commonPrefix returns what two words share up to a hyphen or an underscore, as "order_".
func commonPrefix(a, b string) string {
	end := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i] && !unicode.IsDigit(rune(a[i])); i++ {
		if a[i] == '-' || a[i] == '_' {
			end = i + 1
		}
	}
	return a[:end]
}

// MaskAdvice gives patterns as a line to paste into a scenario.
func MaskAdvice(patterns []string) string {
	quoted := make([]string, len(patterns))
	for i, pattern := range patterns {
		quoted[i] = "'" + strings.ReplaceAll(pattern, "'", "''") + "'"
	}
	return "that text looks generated; to leave it out, add to the scenario:\n  mask: [" + strings.Join(quoted, ", ") + "]"
}
