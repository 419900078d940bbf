// Package entry knows what text a control can take, and whether it took it.
package entry

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf16"

	"golang.org/x/net/idna"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A format is how the value of one input type is written.
type format struct {
	example string
	layouts []string // for time.Parse
	pattern func() *regexp.Regexp
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var number = format{example: "1234.5", pattern: lazily(`^-?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d+)?$`)}

var formats = map[string]format{
	"number":         number,
	"range":          number,
	"color":          {example: "#1a2b3c", pattern: lazily(`^#[[:xdigit:]]{6}$`)},
	"week":           {example: "2001-W05", pattern: lazily(`^\d{4}-W(0[1-9]|[1-4]\d|5[0-3])$`)},
	"date":           {example: "2001-01-31", layouts: []string{time.DateOnly}},
	"month":          {example: "2001-01", layouts: []string{"2006-01"}},
	"time":           {example: "13:45", layouts: []string{"15:04", time.TimeOnly}, pattern: lazily(`^\d\d:`)},
	"datetime-local": {example: "2001-01-31T13:45", layouts: []string{"2006-01-02T15:04", "2006-01-02T15:04:05"}, pattern: lazily(`T\d\d:`)},
}

func (f format) accepts(text string) bool {
	if f.pattern != nil && !f.pattern().MatchString(text) {
		return false
	}
	_, ok := f.parseTime(text)
	return ok || f.layouts == nil
}

func (f format) parseTime(text string) (time.Time, bool) {
	for _, layout := range f.layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// Check returns why a browser would cut, change or drop the text, so that a fill
// can be refused while the old value is still there. It never quotes the text.
func Check(t *page.Target, text string) error {
	f, hasFormat := formats[t.InputType]
	switch length := len(utf16.Encode([]rune(lineFeeds(text)))); {
	case !t.HasRoomFor(length):
		return fmt.Errorf("the value is longer than the control's maxlength of %d", t.MaxLength())
	case t.Kind == page.Input && strings.ContainsAny(text, "\r\n"):
		return errors.New("the value has a line break, and the control takes one line")
	case hasFormat && text != "" && !f.accepts(text):
		return fmt.Errorf("an input of type %s takes a value written as %s", t.InputType, f.example)
	case t.InputType == "range" && !inRange(t, text):
		return errors.New("the value is outside the slider's min and max")
	}
	return nil
}

func inRange(slider *page.Target, text string) bool {
	read := func(text string, otherwise float64) float64 {
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			return n
		}
		return otherwise
	}
	least := read(slider.Node.Attr("min"), 0)
	n := read(text, math.NaN())
	return least <= n && n <= max(least, read(slider.Node.Attr("max"), 100))
}

// Verbatim reports whether a control must keep its text to the letter, as a password
// must, shown or not. A card number may be both hidden and masked.
func Verbatim(t *page.Target, meaning forms.Meaning) bool {
	return meaning == forms.CurrentPassword || meaning == forms.NewPassword || t.InputType == "password" && meaning != "cc-number"
}

// Holds reports whether a control that reads got has taken want. It ignores the
// browser's own tidying and a mask's punctuation, and nothing else.
func Holds(t *page.Target, got, want string) bool {
	want = lineFeeds(want)
	switch {
	case got == want:
		return true
	case t.Kind == page.Textarea:
		return false
	case t.InputType == "email", t.InputType == "url":
		return got == strings.TrimSpace(want) || sameIDN(got, want)
	case t.InputType == "color":
		return strings.EqualFold(got, want)
	case t.InputType == "number", t.InputType == "range":
		a, errA := strconv.ParseFloat(got, 64)
		b, errB := strconv.ParseFloat(want, 64)
		return errA == nil && errB == nil && a == b
	case t.InputType == "datetime-local":
		a, okA := formats[t.InputType].parseTime(got)
		b, okB := formats[t.InputType].parseTime(want)
		return okA && okB && a.Equal(b)
	case t.Kind != page.Input: // editable content, which is read as one line
		return got == strings.Join(strings.Fields(want), " ")
	}
	return masked(got, want)
}

// HoldsAfterCode reports whether got is a phone number after the country code that its
// mask keeps. Without anyCode, the control must have shown that code before it was written.
func HoldsAfterCode(before *page.Target, got, want string, anyCode bool) bool {
	code := page.CallingCode(got)
	if code == "" || strings.HasPrefix(want, "+") || !masked(got[len(code):], want) {
		return false
	}
	shown := code == page.CallingCode(before.Value()) || code == page.CallingCode(before.Node.Attr("placeholder"))
	const longestNational = 10
	digits := strings.Map(dropPunctuation, want)
	hadCode := strings.HasPrefix(digits, code[len("+"):]) && len(digits) > longestNational
	return !hadCode && (shown || anyCode && want != "")
}

// sameIDN reports whether got is the address with its domain in Punycode, as
// Chrome gives an email input's value.
func sameIDN(got, want string) bool {
	local, domain, ok := strings.Cut(strings.TrimSpace(want), "@")
	ascii, err := idna.Lookup.ToASCII(domain)
	return ok && err == nil && got == local+"@"+ascii
}

// masked reports whether got is want under a mask. A mask adds punctuation, and
// in a number or a code it also drops or changes the separators.
func masked(got, want string) bool {
	if strings.Map(dropPunctuation, got) != strings.Map(dropPunctuation, want) {
		return false
	}
	if want == "" {
		return true // an empty mask may show its slots
	}
	if regroupsDate(got, want) {
		return false
	}
	separators := " "
	if number.accepts(strings.Replace(want, ",", ".", 1)) {
		separators = " +" // an amount's sign and point are part of it
	} else if strings.ContainsFunc(want, unicode.IsDigit) && !strings.Contains(want, "@") {
		separators = " +-./(),"
	}
	for _, r := range want {
		if strings.ContainsRune(separators, r) {
			continue
		}
		var ok bool
		if _, got, ok = strings.Cut(got, string(r)); !ok {
			return false
		}
	}
	return true
}

// regroupsDate reports whether a mask has cut a date in other places, as "19/85/0704"
// from "1985-07-04". Its digits are the same, and the day is not.
func regroupsDate(got, want string) bool {
	shape := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return '9'
			}
			return '-'
		}, text)
	}
	isDate := func(shape string) bool { return shape == "9999-99-99" || shape == "99-99-9999" }
	return isDate(shape(want)) && !strings.Contains(want, " ") && isDate(shape(got)) && shape(got) != shape(want)
}

var amount = lazily(`^\d+[.,]\d\d?$`)

// LooksLikeAmount reports whether text is a number with one or two decimals.
func LooksLikeAmount(text string) bool { return amount().MatchString(text) }

// ungrouped finds a last mark that can't part thousands, and so is the decimal one.
var ungrouped = lazily(`([.,])(?:\d\d?|\d{4,})\D*$`)

// ShowsNumber reports whether text is n in some format: with a unit, groups, or either decimal mark.
func ShowsNumber(text string, n float64) bool {
	text = strings.ReplaceAll(text, "−", "-")
	points := ".,"
	if decimals := ungrouped().FindStringSubmatch(text); decimals != nil {
		points = decimals[1]
	}
	for _, point := range points {
		plain := strings.Map(func(r rune) rune {
			switch {
			case r == point:
				return '.'
			case r == '-' || unicode.IsDigit(r):
				return r
			}
			return -1
		}, text)
		if shown, err := strconv.ParseFloat(plain, 64); err == nil && shown == n {
			return true
		}
	}
	return false
}

// groupMarks are what masks put between the groups of a number.
const groupMarks = " /-."

// Digits returns a number without the marks between its groups, and reports whether
// the text is such a number.
func Digits(text string) (digits string, grouped bool) {
	digits = strings.Map(func(r rune) rune {
		if strings.ContainsRune(groupMarks, r) {
			return -1
		}
		return r
	}, text)
	return digits, digits != text && digits != "" && strings.Trim(digits, "0123456789") == ""
}

// DoublesSeparator reports whether got has a mark twice in a row where typed does not.
func DoublesSeparator(got, typed string) bool {
	for mark := range strings.SplitSeq(groupMarks, "") {
		if strings.Contains(got, mark+mark) && !strings.Contains(typed, mark+mark) {
			return true
		}
	}
	return false
}

func dropPunctuation(r rune) rune {
	if unicode.IsPunct(r) || unicode.IsSpace(r) || r == '+' || unicode.Is(unicode.Sc, r) {
		return -1
	}
	return r
}

func lineFeeds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
