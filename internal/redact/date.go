package redact

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

// A date has too many spellings to list, so it is found by its parts: a day, a month and
// a year that stand together, in any language and script. With day 0 it is a card's expiry.
type date struct {
	year, month, day int
}

// parseDate reads "1985-07-23" or "2031-03".
func parseDate(text string) (date, bool) {
	if t, err := time.Parse(time.DateOnly, text); err == nil {
		return dateOf(t), true
	}
	t, err := time.Parse("2006-01", text)
	return date{year: t.Year(), month: int(t.Month())}, err == nil
}

func dateOf(t time.Time) date { return date{t.Year(), int(t.Month()), t.Day()} }

func (d date) midnight() time.Time {
	return time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC)
}

// packed returns the spellings that are one number.
func (d date) packed() []string {
	t := d.midnight()
	var spellings []string
	for _, layout := range []string{"20060102", "02012006", "01022006", "060102", "020106", "010206", "20060102150405"} {
		spellings = append(spellings, t.Format(layout))
	}
	if seconds := strings.TrimPrefix(strconv.FormatInt(t.Unix(), 10), "-"); len(seconds) >= len("10000000") {
		spellings = append(spellings, seconds, seconds+"000")
	}
	return spellings
}

// A token is a number, or the name of the date's month: text[start:end].
type token struct {
	start, end int
	value      int
	digits     int // 0 for a name
}

// numbersIn returns a text's numbers, less those of a time of day.
func numbersIn(text []char) []token {
	const longest = len("20060102150405")
	var numbers []token
	for i := 0; i < len(text); i++ {
		t := token{start: i}
		for ; isDigit(runeAt(text, i)); i++ {
			t.value = t.value%1e15*10 + int(text[i].r-'0')
		}
		t.end, t.digits = i, i-t.start
		ofTime := t.digits <= 2 && (runeAt(text, i) == ':' && isDigit(runeAt(text, i+1)) || runeAt(text, t.start-1) == ':' && isDigit(runeAt(text, t.start-2)))
		if 0 < t.digits && t.digits <= longest && !ofTime {
			numbers = append(numbers, t)
		}
	}
	return numbers
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// find appends the places where text spells the date.
func (d date) find(spans []span, text []char, numbers []token) []span {
	if d.day != 0 {
		spans = d.findMachineReadable(d.findPacked(spans, text, numbers), text)
	} else {
		spans = d.findPackedExpiry(spans, text, numbers)
	}
	if !slices.ContainsFunc(numbers, func(t token) bool { return d.isYear(text, t) }) {
		return spans
	}
	tokens := d.withMonthNames(text, numbers)
	evening := d
	if d.day != 0 {
		evening = dateOf(d.midnight().AddDate(0, 0, -1))
	}
	for i := range tokens {
		n := d.lengthAt(text, tokens, i)
		// Midnight in the east is the evening before in UTC.
		if n == 0 && d.day != 0 && i+2 < len(tokens) && runeAt(text, tokens[i+2].end) == 't' && evening.isWhole(text, tokens[i:i+3]) {
			n = 3
		}
		if n > 0 {
			spans = append(spans, span{text[tokens[i].start].start, text[withUnit(text, tokens[i+n-1].end)-1].end})
		}
	}
	return spans
}

func (d date) findPacked(spans []span, text []char, numbers []token) []span {
	var spellings []string
	for _, t := range numbers {
		if t.digits < len("060102") || isNumberMark(runeAt(text, t.end)) && isDigit(runeAt(text, t.end+1)) {
			continue
		}
		if spellings == nil {
			spellings = d.packed()
		}
		if slices.ContainsFunc(spellings, func(s string) bool { return spells(text[t.start:t.end], s) }) {
			spans = append(spans, span{text[t.start].start, text[t.end-1].end})
		}
	}
	return spans
}

// lengthAt returns how many tokens from the ith on spell the date, or its month and year.
func (d date) lengthAt(text []char, tokens []token, i int) int {
	if d.day != 0 && i+3 <= len(tokens) && d.isWhole(text, tokens[i:i+3]) {
		return 3
	}
	if i+2 > len(tokens) {
		return 0
	}
	// With another day, it is another date.
	a, b := tokens[i], tokens[i+1]
	isDay := func(t token) bool { return 0 < t.digits && t.digits <= 2 }
	if i > 0 && isDay(tokens[i-1]) && joins(text, tokens[i-1], a) && d.isMonth(a) && gapBetween(text, tokens[i-1], a) != "," ||
		i+2 < len(tokens) && isDay(tokens[i+2]) && d.isMonth(b) && len([]rune(gapBetween(text, b, tokens[i+2]))) == 1 {
		return 0
	}
	month, year := a, b
	if !d.isMonth(a) || !d.isYear(text, b) {
		month, year = b, a
	}
	gap := gapBetween(text, a, b)
	switch {
	case !d.isMonth(month) || !d.isYear(text, year) || !joins(text, a, b):
		return 0
	case year.digits == 2 && (d.day != 0 || month != a || month.digits > 0 && gap != "/"):
		return 0
	case month.digits > 0 && !slices.Contains([]string{"/", "-", ".", "年", "년", "nam"}, gap):
		return 0
	}
	return 2
}

// isWhole reports whether three tokens are the date's parts, in an order that is in use.
func (d date) isWhole(text []char, t []token) bool {
	if !joins(text, t[0], t[1]) || !joins(text, t[1], t[2]) {
		return false
	}
	for _, order := range [...][3]int{{0, 1, 2}, {1, 0, 2}, {2, 1, 0}, {1, 2, 0}} {
		day, month, year := t[order[0]], t[order[1]], t[order[2]]
		if !d.isDay(day) || !d.isMonth(month) || !d.isYear(text, year) {
			continue
		}
		// Three small numbers are a date only if they are written as one: "$23.07, 85" is none.
		first, second := gapBetween(text, t[0], t[1]), gapBetween(text, t[1], t[2])
		if year.digits == 4 || month.digits == 0 || first == second && first != "," || strings.ContainsFunc(first, isUnit) || first == "thg" {
			return true
		}
	}
	return false
}

func (d date) isDay(t token) bool { return 0 < t.digits && t.digits <= 2 && t.value == d.day }

func (d date) isMonth(t token) bool { return t.digits <= 2 && t.value == d.month }

// The years before the first of other calendars.
const (
	buddhistEra = -543 // Thailand's
	minguoEra   = 1911
	showaEra    = 1925
	heiseiEra   = 1988
	reiwaEra    = 2018
)

func (d date) isYear(text []char, t token) bool {
	if t.digits > 0 && runeAt(text, t.end) == '年' && slices.Contains([]int{minguoEra, showaEra, heiseiEra, reiwaEra}, d.year-t.value) {
		return true
	}
	switch t.digits {
	case 4:
		return t.value == d.year || t.value == d.year-buddhistEra
	case 2:
		return t.value == d.year%100 || t.value == (d.year-buddhistEra)%100
	}
	return false
}

// joins reports whether what stands between two tokens may stand within a date: marks, an
// ordinal's ending, small words such as "de" and "г.", or a time.
func joins(text []char, a, b token) bool {
	const longestGap, longestWithTime, mostLetters = 12, len(" 00:00:00 CEST "), 6
	gap := text[a.end:b.start]
	if len(gap) > longestWithTime {
		return false
	}
	letters, hasTime := 0, false
	for _, c := range gap {
		if strings.ContainsRune("=&$€£¥%;", c.r) {
			return false
		}
		if unicode.IsLetter(c.r) {
			letters++
		}
		hasTime = hasTime || isDigit(c.r)
	}
	return letters <= mostLetters && (len(gap) <= longestGap || hasTime)
}

// gapBetween returns what stands between two tokens, less spaces and direction marks.
func gapBetween(text []char, a, b token) string {
	var gap []rune
	for _, c := range text[a.end:b.start] {
		if !unicode.IsSpace(c.r) && !unicode.Is(unicode.Cf, c.r) {
			gap = append(gap, c.r)
		}
	}
	return string(gap)
}

func isUnit(r rune) bool { return strings.ContainsRune("年月日년월일", r) }

// withUnit moves the end of a date past the 日 of its last part.
func withUnit(text []char, end int) int {
	if isUnit(runeAt(text, end)) {
		return end + 1
	}
	return end
}

// monthNames holds the letters of each month's names in every language, the longest first.
var monthNames = sync.OnceValue(func() (names [13][][]rune) {
	romans := strings.Fields("- i ii iii iv v vi vii viii ix x xi xii")
	for month := 1; month <= 12; month++ {
		for _, name := range append(cldr.AllMonthNames(time.Month(month)), romans[month]) {
			if letters := lettersOf(name); !slices.ContainsFunc(letters, isDigit) {
				names[month] = append(names[month], letters)
			}
		}
		slices.SortFunc(names[month], func(a, b []rune) int { return len(b) - len(a) })
	}
	return names
})

func lettersOf(text string) []rune {
	var letters []rune
	for _, c := range (source{text: text}).chars() {
		if isWord(c.r) {
			letters = append(letters, c.r)
		}
	}
	return letters
}

// withMonthNames returns the numbers and, in their places, the names of the month that
// stand near one.
func (d date) withMonthNames(text []char, numbers []token) []token {
	const reach = 32
	tokens := make([]token, 0, len(numbers)+2)
	from := 0
	for i := 0; i <= len(numbers); i++ {
		to := len(text)
		if i < len(numbers) {
			to = numbers[i].start
		}
		for at := from; at < to; at++ {
			if at-from > reach && to-at > reach {
				at = to - reach
			}
			if end := d.monthNameAt(text, at); end > at {
				tokens, at = append(tokens, token{start: at, end: end, value: d.month}), end-1
			}
		}
		if i < len(numbers) {
			tokens, from = append(tokens, numbers[i]), numbers[i].end
		}
	}
	return tokens
}

// monthNameAt returns the end of the month's name that starts at text[start], or start.
func (d date) monthNameAt(text []char, start int) int {
	// Hebrew joins "in" to the name.
	isEdge := func(r rune) bool { return !unicode.IsLetter(r) || isUnspaced(r) || r == 'ב' }
	if !unicode.IsLetter(text[start].r) || !isEdge(runeAt(text, start-1)) {
		return start
	}
	for _, name := range monthNames()[d.month] {
		at, n := start, 0
		for ; n < len(name) && at < len(text); at++ {
			if text[at].r == name[n] {
				n++
			} else if n == 0 || isWord(text[at].r) || !isWord(runeAt(text, at-1)) {
				break
			}
		}
		if n == len(name) && isEdge(runeAt(text, at)) {
			return at
		}
	}
	return start
}
