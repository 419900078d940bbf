package leak

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

// A dateNeedle finds a day in text: its three parts in a row, in any order that is in use
// and with the month as a number or a name. Like a needle, it shares no code with the
// engine's redactor.
type dateNeedle struct {
	day time.Time
	// pattern has the date as its only group that matches.
	pattern func() *regexp.Regexp
}

// newDateNeedle returns nil if the value is no date, or could be either of two.
func newDateNeedle(value string) *dateNeedle {
	var days []time.Time
	for _, layout := range []string{
		time.DateOnly, time.RFC3339, time.DateTime, "20060102", "2006/1/2", "2.1.2006", "2/1/2006", "1/2/2006",
		"2 January 2006", "2 Jan 2006", "January 2, 2006", "Jan 2, 2006",
	} {
		if day, err := time.Parse(layout, value); err == nil && !slices.ContainsFunc(days, day.Equal) {
			days = append(days, day)
		}
	}
	if len(days) != 1 {
		return nil
	}
	n := &dateNeedle{day: days[0]}
	n.pattern = sync.OnceValue(n.compile)
	return n
}

func (n *dateNeedle) compile() *regexp.Regexp {
	const (
		gap    = `[\s\p{Zs}\p{Cf},./'’-]{1,3}`
		word   = `(?:\pL{1,4}` + gap + `)?` // "de", "of", "г."
		ending = `(?:st|nd|rd|th|er|º|[年月년월])?`
		glue   = `(?:` + ending + gap + word + `|[年月])`
	)
	var names []string
	for _, name := range cldr.AllMonthNames(n.day.Month()) {
		if !strings.ContainsFunc(name, unicode.IsDigit) {
			names = append(names, regexp.QuoteMeta(strings.TrimSuffix(name, ".")))
		}
	}
	day, number := `0?`+strconv.Itoa(n.day.Day()), `0?`+strconv.Itoa(int(n.day.Month()))
	name, year, short := `(?:`+strings.Join(names, "|")+`)`, n.day.Format("2006"), n.day.Format("06")
	month := `(?:` + number + `|` + name + `)`
	spellings := []string{
		day + glue + month + glue + year, month + glue + day + glue + year,
		year + glue + month + glue + day, year + glue + day + glue + name,
		day + glue + name + glue + short, name + glue + day + glue + short,
		n.day.Format("20060102"), n.day.Format("02012006"), n.day.Format("01022006"),
	}
	for _, mark := range []string{"/", `\.`, "-"} {
		spellings = append(spellings, day+mark+number+mark+short, number+mark+day+mark+short)
	}
	const field = `&[^=&\s]{1,40}=`
	for _, parts := range [][]string{{day, number, year}, {number, day, year}, {year, number, day}} {
		spellings = append(spellings, strings.Join(parts, field))
	}
	// A passport's line has the birth date before the sex, and the expiry after it.
	checked := `(` + n.day.Format("060102") + `\d)`
	inLine := checked + `[MFX<][\d<]|\d[MFX<]` + checked
	return regexp.MustCompile(`(?i)` + inLine + `|(?:^|[^\pL\pN]|[\p{Han}\p{Hiragana}])(` + strings.Join(spellings, "|") + `)(?:$|[^\pN:.,]|[.,](?:$|\PN))`)
}

// find returns the first place in text that holds the date.
func (n *dateNeedle) find(text string) (start, end int, ok bool) {
	if !strings.Contains(text, n.day.Format("06")) { // the pattern is slow to make
		return 0, 0, false
	}
	return findGroup(n.pattern(), text)
}
