package intl

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// This file finds the pattern for a set of date fields, by the matching of
// skeletons in Unicode TS 35, with ICU's weights.

// A token is a run of one pattern letter, or else literal text.
type token struct {
	letter byte
	width  int
	text   string
}

// A datePattern is a parsed pattern such as "MMM d, y".
type datePattern []token

func parsePattern(text string) datePattern {
	var p datePattern
	quoted := false
	for i := 0; i < len(text); i++ {
		c, last := text[i], len(p)-1
		isLetter := !quoted && c|0x20 >= 'a' && c|0x20 <= 'z'
		switch {
		case c == '\'' && !strings.HasPrefix(text[i:], "''"):
			quoted = !quoted
		case isLetter && last >= 0 && p[last].letter == c:
			p[last].width++
		case isLetter:
			p = append(p, token{letter: c, width: 1})
		case last >= 0 && p[last].letter == 0:
			p[last].text += text[i : i+1]
		default:
			p = append(p, token{text: text[i : i+1]})
		}
		if strings.HasPrefix(text[i:], "''") {
			i++
		}
	}
	return p
}

// joinPatterns puts patterns in the places {0}, {1} of another.
func joinPatterns(glue string, patterns ...datePattern) datePattern {
	var joined datePattern
	for {
		i := strings.IndexByte(glue, '{')
		if i < 0 {
			return append(joined, parsePattern(glue)...)
		}
		joined = slices.Concat(joined, parsePattern(glue[:i]), patterns[glue[i+1]-'0'])
		glue = glue[i+3:]
	}
}

// A field is a part of a date or a time, from the largest to the smallest.
type field uint8

const (
	eraField field = iota
	yearField
	monthField
	weekdayField
	dayField
	periodField
	hourField
	minuteField
	secondField
	fractionField
	zoneField
	noField // also their number
)

// fieldInfo has each field's pattern letters, its name in Intl, and its names in CLDR.
var fieldInfo = [noField]struct{ letters, name, appendItem, displayName string }{
	{"G", "era", "Era", "era"},
	{"yY", "year", "Year", "year"},
	{"ML", "month", "Month", "month"},
	{"Eec", "weekday", "Day-Of-Week", "weekday"},
	{"d", "day", "Day", "day"},
	{"abB", "dayPeriod", "", "dayperiod"},
	{"hKHk", "hour", "Hour", "hour"},
	{"m", "minute", "Minute", "minute"},
	{"s", "second", "Second", "second"},
	{"S", "fractionalSecond", "", ""},
	{"zOv", "timeZoneName", "Timezone", "zone"},
}

func (t token) field() field {
	for f, info := range fieldInfo {
		if strings.IndexByte(info.letters, t.letter) >= 0 {
			return field(f)
		}
	}
	return noField
}

func (t token) numeric() bool {
	return strings.IndexByte("yYdhKHkmsS", t.letter) >= 0 || t.width < 3 && strings.IndexByte("MLec", t.letter) >= 0
}

// weight places a token on a line, on which like forms of a field are near each other.
func (t token) weight() int {
	variant := 0
	switch t.letter {
	case 0:
		return 0
	case 'Y', 'L', 'e', 'b', 'K', 'O':
		variant = 1
	case 'c', 'v':
		variant = 2
	case 'B':
		variant = 3
	case 'H':
		variant = 10
	case 'k':
		variant = 11
	}
	if t.numeric() {
		return 0x100 + variant*0x10 + t.width
	}
	return -0x100 - variant*0x10 - [...]int{3, 3, 3, 3, 4, 1, 2}[min(t.width, 6)]
}

// A skeleton has a token for each field that is shown.
type skeleton [noField]token

// A fieldSet has a bit for each field.
type fieldSet uint16

const (
	dateFields fieldSet = 1<<periodField - 1
	timeFields fieldSet = 1<<noField - 1 - dateFields
)

// skeletonOf returns a pattern's fields. It reports false if one is of a kind that Intl never shows.
func skeletonOf(p datePattern) (s skeleton, ok bool) {
	for _, t := range p {
		if f := t.field(); f != noField {
			s[f] = t
		} else if t.letter != 0 {
			return s, false
		}
	}
	return s, true
}

func (s skeleton) fields() (set fieldSet) {
	for f, t := range s {
		if t.letter != 0 {
			set |= 1 << f
		}
	}
	return set
}

func (s skeleton) only(set fieldSet) skeleton {
	for f := range s {
		if set&(1<<f) == 0 {
			s[f] = token{}
		}
	}
	return s
}

// unpadded leaves the widths of numbers to the pattern.
func (s skeleton) unpadded() skeleton {
	for f, t := range s {
		if t.numeric() {
			s[f].width = 0
		}
	}
	return s
}

// completed adds and drops the fields that follow from others.
func (s skeleton) completed() skeleton {
	if s[minuteField].letter != 0 && s[fractionField].letter != 0 && s[secondField].letter == 0 {
		s[secondField] = token{letter: 's', width: 1}
	}
	switch s[hourField].letter {
	case 'h', 'K':
		s[periodField] = cmp.Or(s[periodField], token{letter: 'a', width: 1})
	case 'H', 'k':
		s[periodField] = token{}
	}
	return s
}

// A candidate is a pattern that a locale offers.
type candidate struct {
	skeleton skeleton
	weights  [noField]int
	pattern  datePattern
	// listed is set if the locale gives the pattern for this skeleton, and so means its widths.
	listed bool
}

// A calendarData is a locale's table for one calendar, with its patterns parsed.
type calendarData struct {
	table
	locale     string
	candidates []candidate
}

var calendarCache memo[*calendarData]

func calendarOf(locale, calendar string) *calendarData {
	return calendarCache.get(locale+"/"+calendar, func() *calendarData {
		c := &calendarData{table: localized(locale, calendar), locale: locale}
		for _, letter := range "GyMEdaHmsSv" {
			c.offer(string(letter), string(letter), false)
		}
		for style := range strings.FieldsSeq(dateStyles) {
			c.offer(c.table["dateFormats/"+style], c.table["dateFormats/"+style], false)
			c.offer(c.table["timeFormats/"+style], c.table["timeFormats/"+style], false)
		}
		const available = "dateTimeFormats/availableFormats/"
		for _, key := range c.under(available) {
			c.offer(key, c.table[available+key], true)
		}
		// Of two that are as near, ICU takes the one whose first letter comes first.
		slices.SortStableFunc(c.candidates, func(a, b candidate) int {
			first := func(s skeleton) byte { return s[bits.TrailingZeros16(uint16(s.fields()))].letter }
			return cmp.Compare(first(a.skeleton), first(b.skeleton))
		})
		return c
	})
}

func (c *calendarData) offer(key, pattern string, listed bool) {
	s, ok := skeletonOf(parsePattern(key))
	if !ok || s.fields() == 0 {
		return
	}
	offered := candidate{skeleton: s.completed(), pattern: parsePattern(pattern), listed: listed}
	for f, t := range offered.skeleton {
		offered.weights[f] = t.weight()
	}
	i := slices.IndexFunc(c.candidates, func(other candidate) bool {
		return other.weights == offered.weights || !listed && other.skeleton.unpadded() == offered.skeleton.unpadded()
	})
	if i < 0 {
		c.candidates = append(c.candidates, offered)
	} else if listed {
		c.candidates[i] = offered
	}
}

// nearest returns the candidate that is most like a skeleton, and the fields that it lacks.
func (c *calendarData) nearest(wanted skeleton) (best candidate, missing fieldSet) {
	var weights [noField]int
	for f, t := range wanted {
		weights[f] = t.weight()
	}
	least := math.MaxInt
	for _, offered := range c.candidates {
		distance, lacked := 0, fieldSet(0)
		for f, weight := range weights {
			switch other := offered.weights[f]; {
			case weight == other:
			case weight == 0:
				distance += 0x10000
			case other == 0:
				distance += 0x1000
				lacked |= 1 << f
			default:
				distance += max(weight-other, other-weight)
			}
		}
		if distance < least || distance == least && lacked > missing {
			best, missing, least = offered, lacked, distance
		}
	}
	return best, missing
}

// adjusted returns the candidate's pattern with the widths that are wanted.
func (c candidate) adjusted(wanted skeleton) datePattern {
	p := slices.Clone(c.pattern)
	for i, t := range p {
		f := t.field()
		if f == noField || wanted[f].letter == 0 {
			continue
		}
		want := wanted[f]
		if want.letter == 'E' {
			want.width = max(want.width, 3)
		}
		meant := c.listed && (c.skeleton[f].width == want.width || c.skeleton[f].numeric() != t.numeric())
		if !meant && want.width != 0 && f != minuteField && f != secondField {
			p[i].width = want.width
		}
		if f != monthField && f != weekdayField && f != yearField {
			p[i].letter = want.letter
		}
	}
	return p
}

// pattern returns the pattern for a skeleton. decimal goes before a fraction of a second.
func (c *calendarData) pattern(wanted skeleton, decimal string) datePattern {
	wanted = wanted.completed()
	if best, missing := c.nearest(wanted); missing == 0 && best.skeleton.fields() == wanted.fields() {
		return best.adjusted(wanted)
	}
	date, clock := c.appended(wanted.only(dateFields), decimal), c.appended(wanted.only(timeFields), decimal)
	if date == nil || clock == nil {
		return append(date, clock...)
	}
	style := "short"
	switch month := wanted[monthField].width; {
	case month == 4 && wanted[weekdayField].letter != 0:
		style = "full"
	case month == 4:
		style = "long"
	case month == 3:
		style = "medium"
	}
	return joinPatterns(c.glue(style), clock, date)
}

// glue returns the pattern that joins a time, {0}, to a date, {1}.
func (c *calendarData) glue(style string) string {
	return c.first("dateTimeFormats-atTime/standard/"+style, "dateTimeFormats/"+style)
}

// appended returns the nearest pattern, with the fields that it lacks added at its end.
func (c *calendarData) appended(wanted skeleton, decimal string) datePattern {
	if wanted.fields() == 0 {
		return nil
	}
	best, missing := c.nearest(wanted)
	p := best.adjusted(wanted)
	for missing != 0 {
		second := slices.IndexFunc(p, func(t token) bool { return t.letter == 's' })
		if missing&(1<<fractionField) != 0 && second >= 0 {
			p = slices.Insert(p, second+1, token{text: decimal}, wanted[fractionField])
			missing &^= 1 << fractionField
			continue
		}
		more, rest := c.nearest(wanted.only(missing))
		if rest == missing {
			break
		}
		info := fieldInfo[bits.Len16(uint16(missing&^rest))-1]
		name := cmp.Or(localized(c.locale, "fields")[info.displayName+"/displayName"], "F14")
		glue := cmp.Or(c.table["dateTimeFormats/appendItems/"+info.appendItem], "{0} ├{2}: {1}┤")
		p, missing = joinPatterns(glue, p, more.adjusted(wanted), datePattern{{text: name}}), rest
	}
	return p
}
