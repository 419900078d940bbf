package intl

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"
)

const intervalFormats = "dateTimeFormats/intervalFormats/"

// FormatRange writes a span of time, with what its ends share written once.
func (f *DateFormat) FormatRange(start, end time.Time) Parts {
	a, b := f.moment(start), f.moment(end)
	shown, _ := skeletonOf(f.pattern)
	if shown[periodField].letter == 'a' {
		shown[periodField] = token{}
	}
	differs := largestDifference(a, b)
	if differs > shown.smallest() {
		return f.write(f.pattern, a).from("shared")
	}
	p := f.intervalPattern(shown, differs)
	// The second date starts where a field comes again.
	var seen fieldSet
	for i, t := range p {
		bit := fieldSet(1) << t.field() &^ (1 << noField)
		if seen&bit != 0 {
			return markSources(f.write(p[:i], a), f.write(p[i:], b))
		}
		seen |= bit
	}
	return f.write(f.pattern, a).from("shared")
}

func largestDifference(a, b moment) field {
	values := func(m moment) [zoneField]int {
		return [...]int{m.era, m.year, m.month, 0, m.day, m.Hour() / 12, m.Hour(), m.Minute(), m.Second(), m.Nanosecond()}
	}
	others := values(b)
	for f, value := range values(a) {
		if value != others[f] {
			return field(f)
		}
	}
	return noField
}

// smallest returns the smallest unit that is shown. A weekday counts as a day.
func (s skeleton) smallest() field {
	for f := fractionField; f > eraField; f-- {
		if s[f].letter != 0 && f == weekdayField {
			return dayField
		}
		if s[f].letter != 0 {
			return f
		}
	}
	return eraField
}

// intervalPattern returns a pattern that has the fields that differ twice.
func (f *DateFormat) intervalPattern(shown skeleton, differs field) datePattern {
	date, clock := shown.only(dateFields), shown.only(timeFields)
	twice := func(s skeleton) datePattern {
		s[hourField].width = 0
		p := f.patternFor(s)
		return joinPatterns(f.data.table[intervalFormats+"intervalFormatFallback"], p, p)
	}
	switch {
	case clock.fields() == 0:
		if p := f.data.interval(date, differs); p != nil {
			return p
		}
		return twice(shown)
	case differs <= dayField:
		// A time alone would not tell the ends apart.
		for _, t := range parsePattern("GyMd") {
			if t.field() >= differs || date.fields() == 0 && t.field() != eraField {
				shown[t.field()] = cmp.Or(shown[t.field()], t)
			}
		}
		return twice(shown)
	}
	p := f.data.interval(clock, differs)
	if p == nil {
		p = twice(clock)
	}
	if date.fields() == 0 {
		return p
	}
	return joinPatterns(f.data.table["dateTimeFormats/medium"], p, f.patternFor(date))
}

// interval returns the locale's pattern for a span of dates or of times, or nil.
func (c *calendarData) interval(wanted skeleton, differs field) datePattern {
	key, listed := c.nearestInterval(wanted)
	if key == "" {
		return nil
	}
	prefix := intervalFormats + key + "/"
	text := c.table[prefix+fieldInfo[differs].letters[:1]]
	if differs == periodField || differs == hourField {
		text = cmp.Or(text, c.first(prefix+"B", prefix+"h", prefix+"H"))
	}
	if text == "" && differs < dayField && wanted[differs].letter == 0 {
		for _, t := range parsePattern("GyM") {
			if t.field() >= differs && (t.field() != monthField || wanted[dayField].letter != 0) {
				wanted[t.field()] = cmp.Or(wanted[t.field()], t)
			}
		}
		return c.interval(wanted, differs)
	}
	p := parsePattern(text)
	for i, t := range p {
		f := t.field()
		if f == hourField || f == zoneField {
			p[i].letter = wanted[f].letter
		}
		if f != noField && t.width == listed[f].width {
			p[i].width = max(t.width, intervalWidth(wanted[f]))
		}
	}
	return p
}

// intervalWidth is the width by which a field is looked up: short numbers are never padded.
func intervalWidth(t token) int {
	if t.letter != 'y' && t.numeric() || t.letter == 'E' && t.width <= 3 {
		return 1
	}
	return t.width
}

// nearestInterval returns the key of the interval patterns that have just the wanted fields, or "".
func (c *calendarData) nearestInterval(wanted skeleton) (key string, listed skeleton) {
	family := strings.NewReplacer("K", "h", "k", "H", "z", "v")
	least := math.MaxInt
	for _, path := range c.under(intervalFormats) {
		name, _, _ := strings.Cut(path, "/")
		offered, ok := skeletonOf(parsePattern(name))
		if !ok || offered.fields() != wanted.fields() {
			continue
		}
		distance := 0
		for f, t := range wanted {
			switch other := offered[f]; {
			case family.Replace(string(t.letter)) != string(other.letter):
				ok = false
			case t.numeric() != other.numeric():
				distance += 0x100
			default:
				distance += max(intervalWidth(t)-other.width, other.width-intervalWidth(t))
			}
		}
		if ok && distance < least {
			key, listed, least = name, offered, distance
		}
	}
	return key, listed
}

// markSources joins the halves of a range. Each end reaches from the first to the last field that both have.
func markSources(first, second Parts) Parts {
	mark := func(half, other Parts, source string) Parts {
		half = slices.Clone(half)
		from, to := len(half), 0
		for i, p := range half {
			if p.Type != literal && slices.ContainsFunc(other, func(q Part) bool { return q.Type == p.Type }) {
				from, to = min(from, i), i+1
			}
		}
		for i := from; i < to; i++ {
			half[i].Source = source
		}
		return half
	}
	return slices.Concat(mark(first, second, "startRange"), mark(second, first, "endRange")).from("shared")
}
