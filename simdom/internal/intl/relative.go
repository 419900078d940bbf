package intl

import (
	"math"
	"strconv"
	"strings"
)

// A RelativeTimeFormat is Intl.RelativeTimeFormat.
type RelativeTimeFormat struct {
	Resolved
	numbers        *NumberFormat
	style, numeric string
}

// NewRelativeTimeFormat is its constructor.
func NewRelativeTimeFormat(request Request) (*RelativeTimeFormat, error) {
	r := &reader{Request: request, service: "RelativeTimeFormat"}
	l := r.locale()
	f := &RelativeTimeFormat{
		numbers: plainNumbers(l, r.numbering(l)),
		style:   r.choice("style", "long", widths), numeric: r.choice("numeric", "always", "always auto"),
	}
	f.Resolved = Resolved{
		{"locale", l.resolved.String()}, {"style", f.style}, {"numeric", f.numeric}, {"numberingSystem", string(f.numbers.numbering)},
	}
	return f, r.err
}

// Format writes a time that is n units from now.
func (f *RelativeTimeFormat) Format(n float64, unit string) (Parts, error) {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return nil, errorf(RangeError, "Value need to be finite number for Intl.RelativeTimeFormat.prototype.format()")
	}
	singular := strings.TrimSuffix(unit, "s")
	if !hasWord("year quarter month week day hour minute second", singular) {
		return nil, errorf(RangeError, "Invalid unit argument for format() '%s'", unit)
	}
	fields, prefix := f.numbers.locale.table("fields"), singular+widthSuffix(f.style)+"/"
	if f.numeric == "auto" && math.Abs(n) <= 2 && n == math.Trunc(n) {
		if word := fields[prefix+"relative-type-"+strconv.Itoa(int(n))]; word != "" {
			return Parts{{Type: literal, Value: word}}, nil
		}
	}
	tense := "future/"
	if math.Signbit(n) {
		tense = "past/"
	}
	a := f.numbers.amount(FromFloat(math.Abs(n)), false)
	return fill(fields.counted(prefix+tense, f.numbers.plural(a)), literal, a.parts().in(singular)), nil
}

// in gives the parts a unit.
func (p Parts) in(unit string) Parts {
	for i := range p {
		p[i].Unit = unit
	}
	return p
}
