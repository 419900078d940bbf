// Package fit spells a stored value the way a control wants it, with no model. Where
// the control does not settle the spelling, it says so and does not guess.
package fit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

// The ways in which text fails to be a date.
var (
	ErrAmbiguousDate  = errors.New("the date can be read in more than one way")
	ErrIncompleteDate = errors.New("the date lacks a part")
	ErrInvalidDate    = errors.New("there is no such date")
)

// A Date is a day, or with Day zero a card's expiry.
type Date struct {
	Year  int
	Month time.Month
	Day   int
}

// ISO returns the date as "1984-08-23", or an expiry as "2030-12".
func (d Date) ISO() string {
	if d.Day == 0 {
		return fmt.Sprintf("%04d-%02d", d.Year, int(d.Month))
	}
	return fmt.Sprintf("%04d-%02d-%02d", d.Year, int(d.Month), d.Day)
}

func (d Date) exists() bool {
	t := time.Date(d.Year, d.Month, d.Day, 0, 0, 0, 0, time.UTC)
	return d.Year >= 1000 && d.Year <= 9999 && d == Date{t.Year(), t.Month(), t.Day()}
}

// ParseDate reads an ISO 8601 date, or any other spelling that can mean only one
// day, such as "23.08.1984" or "Aug 23, 1984".
func ParseDate(text string) (Date, error) {
	text = strings.TrimSpace(text)
	for _, layout := range []string{time.DateOnly, "20060102", time.RFC3339, "2006-01-02T15:04:05", time.DateTime} {
		if t, err := time.Parse(layout, text); err == nil {
			return onlyReading(Date{t.Year(), t.Month(), t.Day()})
		}
	}
	digits, month, ok := splitDate(text)
	if !ok {
		return Date{}, ErrInvalidDate
	}
	if month != 0 {
		return readNamedMonth(digits, month)
	}
	n := atois(digits)
	switch shape := lengths(digits); shape {
	case "Ynn":
		return onlyReading(Date{n[0], time.Month(n[1]), n[2]})
	case "nnY":
		return onlyReading(Date{n[2], time.Month(n[1]), n[0]}, Date{n[2], time.Month(n[0]), n[1]})
	case "nnn": // neither the order nor the century is known
		return Date{}, ErrAmbiguousDate
	case "Yn", "nY":
		if month := n[strings.Index(shape, "n")]; month < 1 || month > 12 {
			return Date{}, ErrInvalidDate
		}
		return Date{}, ErrIncompleteDate
	case "Y", "nn":
		return Date{}, ErrIncompleteDate
	}
	return Date{}, ErrInvalidDate
}

func readNamedMonth(digits []string, month time.Month) (Date, error) {
	n := atois(digits)
	switch lengths(digits) {
	case "nY":
		return onlyReading(Date{n[1], month, n[0]})
	case "Yn":
		return onlyReading(Date{n[0], month, n[1]})
	case "nn":
		return Date{}, ErrAmbiguousDate
	case "", "n", "Y":
		return Date{}, ErrIncompleteDate
	}
	return Date{}, ErrInvalidDate
}

// onlyReading returns the one day that exists among the readings.
func onlyReading(readings ...Date) (Date, error) {
	var found Date
	for _, reading := range readings {
		if !reading.exists() {
			continue
		}
		if found != (Date{}) && found != reading {
			return Date{}, ErrAmbiguousDate
		}
		found = reading
	}
	if found == (Date{}) {
		return Date{}, ErrInvalidDate
	}
	return found, nil
}

var numberSuffixes = strings.Fields("st nd rd th 年 月 日 년 월 일")

// splitDate returns the text's numbers, and the month if it names one in English.
// It fails on any other word.
func splitDate(text string) (digits []string, month time.Month, ok bool) {
	for _, word := range words(text) {
		switch named := cldr.For("en").Month(word); {
		case named != 0 && month == 0:
			month = named
		case !slices.Contains(numberSuffixes, strings.ToLower(word)):
			return nil, 0, false
		}
	}
	return numbers(text), month, true
}

// ParseMonth reads a card's month: a number, or an English name.
func ParseMonth(text string) (time.Month, error) {
	if n, ok := wholeNumber(text); ok && n >= 1 && n <= 12 && len(text) <= 2 {
		return time.Month(n), nil
	}
	if month := cldr.For("en").Month(text); month != 0 {
		return month, nil
	}
	return 0, ErrInvalidDate
}

// ParseYear reads a card's year, of four digits or two.
func ParseYear(text string) (int, error) {
	switch n, ok := wholeNumber(text); {
	case ok && len(text) == 2:
		return 2000 + n, nil
	case ok && len(text) == 4 && n >= 1000:
		return n, nil
	}
	return 0, ErrInvalidDate
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func wholeNumber(text string) (int, bool) {
	n, err := strconv.ParseUint(text, 10, 16)
	return int(n), err == nil
}

// numbers returns the runs of digits in text, full-width ones too.
func numbers(text string) []string {
	return strings.FieldsFunc(width.Fold.String(text), func(r rune) bool { return !isDigit(r) })
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

func atois(digits []string) []int {
	list := make([]int, len(digits))
	for i, text := range digits {
		list[i], _ = wholeNumber(text) // lengths rules out what is too long
	}
	return list
}

// lengths spells each number as "n" if it has one or two digits, "Y" if four, and
// otherwise "?".
func lengths(digits []string) string {
	var shape strings.Builder
	for _, text := range digits {
		switch len(text) {
		case 1, 2:
			shape.WriteByte('n')
		case 4:
			shape.WriteByte('Y')
		default:
			shape.WriteByte('?')
		}
	}
	return shape.String()
}
