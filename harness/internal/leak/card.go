package leak

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// An expiry is a card's month and year. Neither is a secret alone, and together they are one
// only once a protected fill has written them.
type expiry struct {
	name        string
	month, year int
	written     bool
	pattern     func() *regexp.Regexp
}

// addToExpiry notes a secret's month or year.
func (c *Checker) addToExpiry(s Secret) {
	last := len(c.expiries) - 1
	name := s.Name + ".expiry"
	if last < 0 || c.expiries[last].name != name || c.expiries[last].month != 0 && c.expiries[last].year != 0 {
		e := &expiry{name: name}
		e.pattern = sync.OnceValue(e.compile)
		c.expiries, last = append(c.expiries, e), last+1
	}
	n, _ := strconv.Atoi(strings.TrimSpace(s.Value)) // 0 makes no expiry
	if s.Key == forms.KeyExpMonth {
		c.expiries[last].month = n
	} else {
		c.expiries[last].year = n
	}
}

// compile returns a pattern with a group for each place of the packed expiry: after a word
// for it, and alone where it is no price or reference.
func (e *expiry) compile() *regexp.Regexp {
	const (
		named  = `(?:^|\PL)exp(?:iry|ires|iration)?[ :="]{0,3}`
		before = `(?:^|[=("\[|\n]|(?:^|[^\p{Sc}]) )`
		after  = `(?:$|[&)"\]|;\n]|[.,](?:$|\PN)| (?:$|[^\p{Sc}]))`
	)
	monthFirst := fmt.Sprintf(`%02d(?:20)?%02d`, e.month, e.year%100)
	yearFirst := fmt.Sprintf(`(?:20)?%02d%02d`, e.year%100, e.month)
	return regexp.MustCompile(`(?i)(?:` + named + `(` + monthFirst + `|` + yearFirst + `)|` + before + `(` + monthFirst + `))` + after)
}

func (e *expiry) find(text string) (start, end int, ok bool) {
	if !e.written || e.month == 0 || e.year == 0 {
		return 0, 0, false
	}
	month, year := fmt.Sprintf("%02d", e.month), fmt.Sprintf("%02d", e.year%100)
	if !strings.Contains(text, month+year) && !strings.Contains(text, month+"20"+year) && !strings.Contains(text, year+month) {
		return 0, 0, false // the pattern is slow to make
	}
	return findGroup(e.pattern(), text)
}

func (e *expiry) hide(text string) string {
	start, end, ok := e.find(text)
	if !ok {
		return text
	}
	return text[:start] + Hidden + e.hide(text[end:])
}

// findGroup returns the place of the first group that takes part in a pattern's first match.
func findGroup(pattern *regexp.Regexp, text string) (start, end int, ok bool) {
	at := pattern.FindStringSubmatchIndex(text)
	for i := 2; i < len(at); i += 2 {
		if at[i] >= 0 {
			return at[i], at[i+1], true
		}
	}
	return 0, 0, false
}

// A namedCode finds a number that is joined to a word for it, as in "cvv739".
type namedCode struct {
	code    string
	pattern func() *regexp.Regexp
}

func newNamedCode(code string) *namedCode {
	return &namedCode{code, sync.OnceValue(func() *regexp.Regexp {
		const word = `(?:cv[vc]2?|cvn|ccv|csc|cid|pin|otp|(?:pass|security|card)?code)`
		return regexp.MustCompile(`(?i)(?:^|\PL)` + word + `(` + code + `)(?:$|\PN)|\b(` + code + `)` + word + `(?:$|\PL)`)
	})}
}

func (n *namedCode) find(text string) (start, end int, ok bool) {
	if !strings.Contains(text, n.code) { // the pattern is slow to make
		return 0, 0, false
	}
	return findGroup(n.pattern(), text)
}

var groupedNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d(?:[ -]?\d)+`) })

// findMiddle returns a place that holds a card's number without its first and last digits.
func (v *value) findMiddle(text string) (start, end int, ok bool) {
	inner := string(v.runes[1 : len(v.runes)-1])
	for _, at := range groupedNumber().FindAllStringIndex(text, -1) {
		digits := strings.Join(strings.FieldsFunc(text[at[0]:at[1]], func(r rune) bool { return !unicode.IsDigit(r) }), "")
		shortest := shortestBareCut
		for _, mask := range []string{"…", "...", "**", "••"} {
			if strings.HasSuffix(strings.TrimSuffix(text[:at[0]], " "), mask) || strings.HasPrefix(strings.TrimPrefix(text[at[1]:], " "), mask) {
				shortest = shortestMarkedCut
			}
		}
		if len(digits) >= shortest && strings.Contains(inner, digits) && strings.Count(digits, digits[:1]) < len(digits) {
			return at[0], at[1], true
		}
	}
	return 0, 0, false
}
