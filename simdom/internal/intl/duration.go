package intl

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"
)

// DurationUnits are the properties of a duration, from the largest.
var DurationUnits = [...]string{
	"years", "months", "weeks", "days", "hours", "minutes", "seconds", "milliseconds", "microseconds", "nanoseconds",
}

// The places of some of them.
const hours, minutes, seconds = 4, 5, 6

// A Duration has a value for each of [DurationUnits].
type Duration [len(DurationUnits)]float64

// A DurationFormat is Intl.DurationFormat.
type DurationFormat struct {
	Resolved
	locale    *locale
	numbering numbering
	style     string
	units     [len(DurationUnits)]struct{ style, display string }
	fraction  int
}

func isDigital(style string) bool { return style == "numeric" || style == "2-digit" }

// NewDurationFormat is its constructor.
func NewDurationFormat(request Request) (*DurationFormat, error) {
	r := &reader{Request: request, service: "DurationFormat"}
	f := &DurationFormat{locale: r.locale(), style: r.choice("style", "short", widths+" digital")}
	f.numbering = r.numbering(f.locale)
	f.Resolved = Resolved{{"locale", f.locale.resolved.String()}, {"numberingSystem", string(f.numbering)}, {"style", f.style}}
	for i, unit := range DurationUnits {
		f.readUnit(r, i)
		f.add(unit, f.units[i].style)
		f.add(unit+"Display", f.units[i].display)
	}
	f.fraction = r.integer("fractionalDigits", unset, 0, 9)
	if f.fraction != unset {
		f.add("fractionalDigits", f.fraction)
	}
	return f, r.err
}

func (f *DurationFormat) readUnit(r *reader, i int) {
	allowed, onClock := widths, i >= hours && i <= seconds
	if i >= hours {
		allowed += " numeric 2-digit"
	}
	afterDigits := i > 0 && isDigital(f.units[i-1].style)
	style, display := r.choice(DurationUnits[i], "", allowed), "always"
	if style == "" && (!onClock || f.style != "digital" && !afterDigits) || i > seconds && isDigital(style) {
		display = "auto"
	}
	switch {
	case afterDigits && style != "" && !isDigital(style):
		r.fail(RangeError, "Invalid style for %s", DurationUnits[i])
	case afterDigits && onClock:
		style = "2-digit"
	case afterDigits, f.style == "digital" && i >= hours:
		style = cmp.Or(style, "numeric")
	default:
		style = cmp.Or(style, strings.Replace(f.style, "digital", "short", 1))
	}
	f.units[i].style, f.units[i].display = style, r.choice(DurationUnits[i]+"Display", display, "auto always")
}

// Format writes a duration.
func (f *DurationFormat) Format(d Duration) (Parts, error) {
	negative := slices.Min(d[:]) < 0
	if negative && slices.Max(d[:]) > 0 || slices.ContainsFunc(d[:], func(n float64) bool { return n != math.Trunc(n) || math.IsInf(n, 0) }) {
		return nil, errorf(RangeError, "Invalid duration")
	}
	var items []Parts
	onClock := false
	for i, unit := range f.units {
		if i > seconds && isDigital(unit.style) {
			break
		}
		value, numbers := f.valueAt(d, i)
		between := i == minutes && onClock && (f.units[seconds].display == "always" || slices.Max(d[seconds:]) != slices.Min(d[seconds:]))
		if value.isZero() && unit.display == "auto" && !between {
			continue
		}
		value.negative = negative && len(items) == 0
		parts := numbers.Format(value).in(strings.TrimSuffix(DurationUnits[i], "s"))
		if onClock {
			separator := f.locale.table("units")["hms"]
			separator = separator[strings.LastIndexByte(separator, 'h')+1 : strings.IndexByte(separator, 'm')]
			items[len(items)-1] = slices.Concat(items[len(items)-1], Parts{{Type: literal, Value: separator}}, parts)
		} else {
			items = append(items, parts)
		}
		onClock = isDigital(unit.style)
	}
	return listFormat(f.locale, "unit", strings.Replace(f.style, "digital", "short", 1)).join(items), nil
}

// valueAt returns a unit's value, with the smaller ones that are its fraction, and the format for it.
func (f *DurationFormat) valueAt(d Duration, i int) (Decimal, *NumberFormat) {
	numbers := plainNumbers(f.locale, f.numbering)
	if style := f.units[i].style; isDigital(style) {
		numbers.grouping = ""
		if style == "2-digit" {
			numbers.precision.minInteger = 2
		}
	} else {
		numbers.style, numbers.unit, numbers.unitDisplay = "unit", strings.TrimSuffix(DurationUnits[i], "s"), style
	}
	if i < seconds || i+1 == len(d) || !isDigital(f.units[i+1].style) {
		return FromFloat(math.Abs(d[i])), numbers
	}
	numbers.precision.mode, numbers.precision.maxFraction = "trunc", 9
	if f.fraction != unset {
		numbers.precision.minFraction, numbers.precision.maxFraction = f.fraction, f.fraction
	}
	nanoseconds := new(big.Int)
	for _, n := range d[i:] {
		whole, _ := big.NewFloat(math.Abs(n)).Int(nil)
		nanoseconds.Mul(nanoseconds, big.NewInt(1000)).Add(nanoseconds, whole)
	}
	return newDecimal(nanoseconds.String(), -3*(len(d)-1-i), false), numbers
}
