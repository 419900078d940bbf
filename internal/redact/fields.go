package redact

import (
	"slices"
	"strconv"
	"strings"
)

// A form sends each box of a code, and each dropdown of a date, under a name of its own.
// No one of those values says anything, but together they do.

// A field is the value of one "name=value" in a query, or of one member in JSON:
// text[start:end].
type field struct{ start, end int }

// maxFieldGap is the longest name, with its punctuation, between two fields that stand together.
const maxFieldGap = 80

func fieldsIn(text []char) []field {
	var fields []field
	for i := range text {
		if text[i].r != '=' && (text[i].r != ':' || runeAt(text, i-1) != '"') {
			continue
		}
		f := field{start: i + 1}
		ends := "&# \",;}"
		if text[i].r == ':' && runeAt(text, f.start) == ' ' {
			f.start++
		}
		if runeAt(text, f.start) == '"' {
			f.start, ends = f.start+1, `"`
		}
		for f.end = f.start; f.end < len(text) && !strings.ContainsRune(ends, text[f.end].r) && text[f.end].r != '='; {
			f.end++
		}
		if f.end > f.start {
			fields = append(fields, f)
		}
	}
	return fields
}

func (f field) in(text []char) span { return span{text[f.start].start, text[f.end-1].end} }

// findInFields appends the places where several fields spell one secret.
func (s *Set) findInFields(spans []span, text []char) []span {
	fields := fieldsIn(text)
	if len(fields) < 2 {
		return spans
	}
	for i, first := range fields {
		for _, p := range s.byStart[text[first.start].r] {
			if n := p.fieldsSpelling(text, fields[i:]); n > 1 {
				spans = append(spans, span{first.in(text).start, fields[i+n-1].in(text).end})
			}
		}
	}
	for _, d := range s.dates {
		spans = d.findInFields(spans, text, fields)
	}
	return spans
}

// fieldsSpelling returns how many fields from the first on spell the secret, or 0.
func (p *pattern) fieldsSpelling(text []char, fields []field) int {
	// "?a=1&b=2&c=3" is no security code.
	if len(p.core) < anyCaseLength && p.kind != inQuery {
		return 0
	}
	rest := p.core
	for i, f := range fields {
		if i > 0 && f.start-fields[i-1].end > maxFieldGap {
			return 0
		}
		for _, c := range text[f.start:f.end] {
			switch {
			case !isWord(c.r):
			case len(rest) == 0 || rest[0].r != c.r:
				return 0
			default:
				rest = rest[1:]
			}
		}
		if len(rest) == 0 {
			return i + 1
		}
		if i > len(p.literal) {
			return 0
		}
	}
	return 0
}

// findInFields appends the fields that hold the date's parts, in any order and with a
// few others between. A dropdown may count its months from 0.
func (d date) findInFields(spans []span, text []char, fields []field) []span {
	for i, f := range fields {
		year := d.tokenOf(text, f)
		if !d.isYear(text, year) {
			continue
		}
		reach := 1
		if d.day != 0 {
			reach = year.digits // a short year says less, so its parts must be next to it
		}
		near := slices.Concat(fields[max(i-reach, 0):i], fields[i+1:min(i+1+reach, len(fields))])
		day := -1
		if d.day != 0 {
			day = slices.IndexFunc(near, func(f field) bool { return d.isDay(d.tokenOf(text, f)) })
			if day < 0 {
				continue
			}
		}
		for j, other := range near {
			month := d.tokenOf(text, other)
			fromZero := year.digits == 4 && d.day != 0 && month.digits > 0 && month.value == d.month-1
			if j != day && (d.isMonth(month) || fromZero) {
				spans = append(spans, f.in(text), other.in(text))
				if day >= 0 {
					spans = append(spans, near[day].in(text))
				}
			}
		}
	}
	return spans
}

// tokenOf reads a field as a number or the month's name. Any other has a value of -1.
func (d date) tokenOf(text []char, f field) token {
	const longest = len("1985")
	t := token{start: f.start, end: f.end, value: -1}
	if !isDigit(text[f.start].r) {
		if d.monthNameAt(text, f.start) == f.end {
			t.value = d.month
		}
		return t
	}
	if f.end-f.start <= longest {
		var digits []rune
		for _, c := range text[f.start:f.end] {
			digits = append(digits, c.r)
		}
		if n, err := strconv.Atoi(string(digits)); err == nil {
			t.value, t.digits = n, len(digits)
		}
	}
	return t
}
