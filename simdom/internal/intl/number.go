package intl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const (
	notations = "standard scientific engineering compact"
	widths    = "long short narrow"

	simpleUnits = "acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram hectare " +
		"hour inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile mile-scandinavian " +
		"milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone terabit " +
		"terabyte week yard year"
)

// A NumberFormat is Intl.NumberFormat.
type NumberFormat struct {
	Resolved
	locale    *locale
	numbering numbering
	precision precision

	style, notation, compactDisplay, signDisplay string
	currency, currencyDisplay, currencySign      string
	unit, unitDisplay                            string
	// grouping is useGrouping, with "" for false.
	grouping string
}

// NewNumberFormat is its constructor.
func NewNumberFormat(request Request) (*NumberFormat, error) {
	r := &reader{Request: request, service: "NumberFormat"}
	f := &NumberFormat{locale: r.locale()}
	f.numbering = r.numbering(f.locale)
	f.readStyle(r)
	f.notation = r.choice("notation", "standard", notations)
	minFraction, maxFraction := 0, 3
	switch {
	case f.style == "percent":
		maxFraction = 0
	case f.style == "currency" && f.notation == "standard":
		minFraction, _ = strconv.Atoi(shared("fractions").first(f.currency, "DEFAULT"))
		maxFraction = minFraction
	}
	f.precision = r.precision(minFraction, maxFraction, f.notation == "compact")
	f.compactDisplay = r.choice("compactDisplay", "short", "short long")
	f.readGrouping(r)
	f.signDisplay = r.choice("signDisplay", "auto", "auto never always exceptZero negative")
	f.report()
	return f, r.err
}

// plainNumbers returns the format that other formats write their numbers with.
func plainNumbers(l *locale, n numbering) *NumberFormat {
	return &NumberFormat{
		locale: l, numbering: n, style: "decimal", notation: "standard", signDisplay: "auto", grouping: "auto",
		precision: precision{minInteger: 1, maxFraction: 3, byFraction: true, increment: 1, mode: "halfEven"},
	}
}

func isCurrencyCode(code string) bool {
	return len(code) == 3 && strings.Trim(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

func (f *NumberFormat) readStyle(r *reader) {
	f.style = r.choice("style", "decimal", "decimal percent currency unit")
	currency, hasCurrency := r.Options.Text("currency")
	currencyDisplay := r.choice("currencyDisplay", "symbol", "code symbol narrowSymbol name")
	currencySign := r.choice("currencySign", "standard", "standard accounting")
	unit, hasUnit := r.Options.Text("unit")
	unitDisplay := r.choice("unitDisplay", "short", widths)
	numerator, denominator, compound := strings.Cut(unit, "-per-")
	switch {
	case hasCurrency && !isCurrencyCode(strings.ToUpper(currency)):
		r.fail(RangeError, "Invalid currency code : %s", currency)
	case hasUnit && (!hasWord(simpleUnits, numerator) || compound && !hasWord(simpleUnits, denominator)):
		r.fail(RangeError, "Invalid unit argument for Intl.NumberFormat '%s'", unit)
	case f.style == "currency" && !hasCurrency:
		r.fail(TypeError, "Currency code is required with currency style.")
	case f.style == "unit" && !hasUnit:
		r.fail(TypeError, "Unit is required with unit style.")
	case f.style == "currency":
		f.currency, f.currencyDisplay, f.currencySign = strings.ToUpper(currency), currencyDisplay, currencySign
	case f.style == "unit":
		f.unit, f.unitDisplay = unit, unitDisplay
	}
}

func (f *NumberFormat) readGrouping(r *reader) {
	f.grouping = "auto"
	if f.notation == "compact" {
		f.grouping = "min2"
	}
	grouped, given := r.Options.Bool("useGrouping")
	switch text := r.text("useGrouping"); {
	case given && !grouped:
		f.grouping = ""
	case text == "true":
		f.grouping = "always"
	case text != "false":
		f.grouping = r.choice("useGrouping", f.grouping, "min2 auto always")
	}
}

func (f *NumberFormat) report() {
	f.add("locale", f.locale.resolved.String())
	f.add("numberingSystem", string(f.numbering))
	f.add("style", f.style)
	f.add("currency", f.currency)
	f.add("currencyDisplay", f.currencyDisplay)
	f.add("currencySign", f.currencySign)
	f.add("unit", f.unit)
	f.add("unitDisplay", f.unitDisplay)
	f.precision.reportDigits(&f.Resolved)
	f.add("useGrouping", f.grouping)
	if f.grouping == "" {
		f.add("useGrouping", false)
	}
	f.add("notation", f.notation)
	if f.notation == "compact" {
		f.add("compactDisplay", f.compactDisplay)
	}
	f.add("signDisplay", f.signDisplay)
	f.precision.reportRounding(&f.Resolved)
}

// lookup returns an entry for the format's numbering system, such as ("symbols", "decimal").
func (f *NumberFormat) lookup(group, key string) string {
	return f.locale.table("numbers").first(group+"-"+string(f.numbering)+"/"+key, group+"-latn/"+key)
}

func (f *NumberFormat) symbol(name string) string {
	if f.currency != "" && (name == "decimal" || name == "group") {
		forMoney := "currency" + strings.ToUpper(name[:1]) + name[1:]
		return cmp.Or(f.locale.table("currencies")[f.currency+"/"+name], f.lookup("symbols", forMoney), f.lookup("symbols", name))
	}
	return f.lookup("symbols", name)
}

// An amount is a number as it is written, before its unit's name is put around it.
type amount struct {
	prefix, digits, suffix Parts
	// operands is unset for infinity and NaN.
	operands *operands
}

func (a amount) parts() Parts { return slices.Concat(a.prefix, a.digits, a.suffix) }

func (f *NumberFormat) plural(a amount) string {
	if a.operands == nil {
		return "other"
	}
	return f.locale.plural("cardinal", *a.operands)
}

// Format writes a number.
func (f *NumberFormat) Format(d Decimal) Parts {
	a := f.amount(d, false)
	return f.named(a.parts(), func() string { return f.plural(a) })
}

func (f *NumberFormat) amount(d Decimal, approximate bool) amount {
	if f.style == "percent" {
		d = d.shifted(2)
	}
	var a amount
	pattern := f.pattern()
	switch {
	case d.nan:
		a.digits.add("nan", f.symbol("nan"))
	case d.infinite:
		a.digits.add("infinity", f.symbol("infinity"))
	default:
		exponent := f.exponent(d)
		var minFraction int
		d, minFraction = f.precision.round(d.shifted(-exponent))
		a.digits = f.digits(d, minFraction, pattern)
		a.operands = new(operandsOf(d, minFraction, max(exponent, 0)))
		if f.notation == "compact" && exponent != 0 {
			pattern = f.compactPattern(d.magnitude()+exponent, f.compactCategory(d, minFraction))
		} else if f.notation != "compact" && f.notation != "standard" {
			a.digits.extend(f.exponentParts(exponent)...)
		}
	}
	f.addAffixes(&a, pattern, f.sign(d), approximate)
	return a
}

// exponent returns the power of ten that the notation takes out of a number.
func (f *NumberFormat) exponent(d Decimal) int {
	of := func(magnitude int) int {
		switch f.notation {
		case "scientific":
			return magnitude
		case "engineering":
			return magnitude - (magnitude%3+3)%3
		}
		pattern, _, _ := strings.Cut(f.compactPattern(magnitude, "other"), ";")
		if pattern == "" || pattern == "0" {
			return 0
		}
		return min(magnitude, largestCompact) - strings.Count(pattern, "0") + 1
	}
	if f.notation == "standard" || d.isZero() {
		return 0
	}
	exponent := of(d.magnitude())
	rounded, _ := f.precision.round(d.shifted(-exponent))
	if rounded.isZero() {
		return exponent
	}
	return of(rounded.magnitude() + exponent) // 999,999 has become a million
}

// largestCompact is the magnitude of the last compact pattern that every locale has.
const largestCompact = 14

func (f *NumberFormat) compactPattern(magnitude int, category string) string {
	if magnitude < 3 {
		return ""
	}
	group, style := "decimalFormats", f.compactDisplay+"/decimalFormat/"
	if f.currency != "" && f.currencyDisplay != "name" {
		group, style = "currencyFormats", "short/standard/"
	}
	key := style + padRight("1", min(magnitude, largestCompact)+1) + "-count-"
	return cmp.Or(f.lookup(group, key+category), f.lookup(group, key+"other"))
}

func (f *NumberFormat) compactCategory(shown Decimal, minFraction int) string {
	return f.locale.plural("cardinal", operandsOf(shown, minFraction, 0))
}

func (f *NumberFormat) exponentParts(exponent int) Parts {
	var parts Parts
	parts.add("exponentSeparator", f.symbol("exponential"))
	if exponent < 0 {
		parts.addTrimmed("exponentMinusSign", f.symbol("minusSign"))
	}
	parts.add("exponentInteger", f.numbering.write(strconv.Itoa(max(exponent, -exponent))))
	return parts
}

func (f *NumberFormat) digits(d Decimal, minFraction int, pattern string) Parts {
	var parts Parts
	whole, fraction := d.split()
	for i, group := range f.groups(padLeft(whole, f.precision.minInteger), pattern) {
		if i > 0 {
			parts.add("group", f.symbol("group"))
		}
		parts.add("integer", f.numbering.write(group))
	}
	fraction = padRight(fraction, minFraction)
	if fraction != "" {
		parts.add("decimal", f.symbol("decimal"))
		parts.add("fraction", f.numbering.write(fraction))
	}
	return parts
}

// groups cuts the digits before the decimal sign where the separators go.
func (f *NumberFormat) groups(digits, pattern string) []string {
	least := 1
	switch f.grouping {
	case "min2":
		least = 2
	case "auto":
		least, _ = strconv.Atoi(f.locale.table("numbers")["minimumGroupingDigits"])
	}
	if f.grouping == "" || len(digits) < 3+least {
		return []string{digits}
	}
	var groups []string
	for size := 3; len(digits) > size; {
		groups, digits = append(groups, digits[len(digits)-size:]), digits[:len(digits)-size]
		if strings.Contains(pattern, ",##,") { // lakhs and crores
			size = 2
		}
	}
	groups = append(groups, digits)
	slices.Reverse(groups)
	return groups
}

// sign returns "minusSign", "plusSign" or "".
func (f *NumberFormat) sign(d Decimal) string {
	signed := !d.isZero() && !d.nan
	switch {
	case f.signDisplay == "never", !signed && (f.signDisplay == "exceptZero" || f.signDisplay == "negative"):
		return ""
	case d.negative:
		return "minusSign"
	case f.signDisplay == "always", f.signDisplay == "exceptZero":
		return "plusSign"
	}
	return ""
}

// FormatRange writes a range. What both ends have around their digits is written once, unless it is one sign.
func (f *NumberFormat) FormatRange(start, end Decimal) (Parts, error) {
	if start.nan || end.nan {
		return nil, errorf(RangeError, "Invalid range : NaN")
	}
	a, b := f.amount(start, false), f.amount(end, false)
	if slices.Equal(a.parts(), b.parts()) {
		return f.named(f.amount(start, true).parts(), func() string { return f.plural(a) }).from("shared"), nil
	}
	around := slices.Concat(a.prefix, a.suffix)
	collapses := slices.Equal(a.prefix, b.prefix) && slices.Equal(a.suffix, b.suffix) && len([]rune(around.String())) > 1
	collapses = collapses && (f.notation != "compact" || !slices.ContainsFunc(around, func(p Part) bool { return p.Type == "compact" }))
	pattern := f.lookup("miscPatterns", "range")
	if (!collapses && len(around) > 0 || f.notation == "scientific" || f.notation == "engineering") && !strings.ContainsAny(pattern, spacing) {
		pattern = substitute(pattern, "{0} ", " {1}")
	}
	whole := fill(pattern, literal, a.parts().from("startRange"), b.parts().from("endRange"))
	if collapses {
		whole = slices.Concat(a.prefix, fill(pattern, literal, a.digits.from("startRange"), b.digits.from("endRange")), a.suffix)
	}
	return f.named(whole, func() string { return f.locale.pluralOfRange(f.plural(a), f.plural(b)) }).from("shared"), nil
}
