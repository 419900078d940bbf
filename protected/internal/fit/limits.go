package fit

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/dlclark/regexp2/v2"
)

// patternTimeout ends a page's pattern that backtracks without end.
const patternTimeout = time.Second

// limits are a control's constraints on its text.
type limits struct {
	control Control
	// pattern is nil if there is none, or it does not compile. Browsers ignore such
	// a pattern too.
	pattern *pattern
}

type pattern struct {
	regexp  *regexp2.Regexp
	runaway bool
}

func limitsOf(control Control) limits {
	c := limits{control: control}
	// Each box of a split value has a pattern of its own.
	if source := control.Validation.Pattern; source != "" && control.Boxes <= 1 {
		if compiled, err := regexp2.Compile("^(?:"+source+")$", regexp2.ECMAScript); err == nil {
			compiled.MatchTimeout = patternTimeout
			c.pattern = &pattern{regexp: compiled}
		}
	}
	return c
}

func (p *pattern) matches(text string) bool {
	if p == nil || p.runaway {
		return true
	}
	matched, err := p.regexp.MatchString(text)
	p.runaway = err != nil
	return matched || p.runaway
}

// Takes reports whether text is within the control's constraints.
func Takes(control Control, text string) bool { return limitsOf(control).allow(text) }

func (c limits) allow(text string) bool {
	rules, length := c.control.Validation, len(utf16.Encode([]rune(text)))
	if length < rules.MinLength || rules.MaxLength > 0 && length > rules.MaxLength {
		return false
	}
	if c.control.InputType == "number" {
		n, err := strconv.ParseFloat(text, 64)
		least, noLeast := strconv.ParseFloat(rules.Min, 64)
		most, noMost := strconv.ParseFloat(rules.Max, 64)
		return err == nil && !strings.Contains(text, ".") && (noLeast != nil || n >= least) && (noMost != nil || n <= most)
	}
	return c.pattern.matches(text)
}

// first returns the first spelling that the control takes. If it takes none, that
// is the first of all, and the page has the last word on it.
func (c limits) first(spellings ...string) string {
	return spellings[max(slices.IndexFunc(spellings, c.allow), 0)]
}

// keep returns the layouts in which the control takes the date.
func (c limits) keep(layouts []layout, d Date) []layout {
	var kept []layout
	for _, l := range layouts {
		if c.allow(l.write(d, c.control.Language)) {
			kept = append(kept, l)
		}
	}
	return kept
}

// adapt writes the date in the layout, or else in the nearest one of the same order
// that the control takes: "MM / YY" with a maxlength of 5 loses its spaces.
func (c limits) adapt(l layout, d Date) string {
	text := l.write(d, c.control.Language)
	if c.allow(text) {
		return text
	}
	tight := l
	for i, after := range l.after {
		tight.after[i] = strings.TrimSpace(after)
	}
	kept := c.keep(append([]layout{tight}, variants(l.order)...), d)
	if len(kept) == 0 {
		return text
	}
	sameYear := slices.IndexFunc(kept, func(other layout) bool { return other.shortYear == l.shortYear })
	return kept[max(sameYear, 0)].write(d, c.control.Language)
}
