package intl

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file has what goes around a number's digits: signs, symbols and the names of units.

// usesPercentPattern reports whether the percent sign is part of the pattern, and not a unit's name.
func (f *NumberFormat) usesPercentPattern() bool {
	return f.notation != "compact" && (f.style == "percent" || f.unit == "percent" && f.unitDisplay != "long")
}

// pattern returns a pattern such as "¤#,##0.00;(¤#,##0.00)".
func (f *NumberFormat) pattern() string {
	switch {
	case f.usesPercentPattern():
		return f.lookup("percentFormats", "standard")
	case f.currency != "" && f.currencyDisplay != "name":
		return cmp.Or(f.locale.table("currencies")[f.currency+"/pattern"], f.lookup("currencyFormats", f.currencySign))
	}
	return f.lookup("decimalFormats", "standard")
}

func (f *NumberFormat) addAffixes(a *amount, pattern, sign string, approximate bool) {
	pattern, negative, _ := strings.Cut(pattern, ";")
	hasSign := sign != "" || approximate
	switch {
	case sign == "minusSign" && negative != "", hasSign && strings.Contains(negative, "-"):
		pattern = negative
	case hasSign:
		pattern = "-" + pattern
	}
	var signs Parts
	if approximate {
		signs.addTrimmed("approximatelySign", f.symbol("approximatelySign"))
	}
	if sign != "" {
		signs.addTrimmed(sign, f.symbol(sign))
	}
	start, end := strings.IndexAny(pattern, "#0"), strings.LastIndexAny(pattern, "#0")+1
	if start < 0 { // a word for the whole number, such as "mille"
		a.prefix, a.digits = f.affix(pattern, signs), nil
		return
	}
	a.prefix, a.suffix = f.affix(pattern[:start], signs), f.affix(pattern[end:], signs)
	if a.operands == nil {
		return
	}
	// A currency in letters is kept apart from the digits.
	if last := len(a.prefix) - 1; last >= 0 && needsSpace(a.prefix[last], utf8.DecodeLastRuneInString) {
		a.prefix.add(literal, "\u00a0")
	}
	if len(a.suffix) > 0 && needsSpace(a.suffix[0], utf8.DecodeRuneInString) {
		a.suffix = append(Parts{{Type: literal, Value: "\u00a0"}}, a.suffix...)
	}
}

func needsSpace(p Part, nearest func(string) (rune, int)) bool {
	r, _ := nearest(p.Value)
	return p.Type == "currency" && !unicode.In(r, unicode.S, unicode.Z)
}

func (f *NumberFormat) affix(pattern string, signs Parts) Parts {
	var parts Parts
	var text strings.Builder
	flush := func() {
		if f.notation == "compact" && strings.Trim(text.String(), "()") != "" {
			parts.addTrimmed("compact", text.String())
		} else {
			parts.add(literal, text.String())
		}
		text.Reset()
	}
	quoted := false
	for _, r := range pattern {
		switch {
		case r == '\'':
			quoted = !quoted
		case quoted || !strings.ContainsRune("-%¤", r):
			text.WriteRune(r)
		default:
			flush()
			parts.extend(f.placeholder(r, signs)...)
		}
	}
	flush()
	return parts
}

func (f *NumberFormat) placeholder(r rune, signs Parts) Parts {
	var parts Parts
	switch {
	case r == '-':
		return signs
	case r == '%' && f.style == "unit":
		parts.addTrimmed("unit", f.symbol("percentSign"))
	case r == '%':
		parts.addTrimmed("percentSign", f.symbol("percentSign"))
	default:
		parts.addTrimmed("currency", f.locale.currencySymbol(f.currency, f.currencyDisplay))
	}
	return parts
}

func (l *locale) currencySymbol(code, display string) string {
	currencies := l.table("currencies")
	switch display {
	case "narrowSymbol":
		return cmp.Or(currencies.first(code+"/symbol-alt-narrow", code+"/symbol"), code)
	case "symbol":
		return cmp.Or(currencies[code+"/symbol"], code)
	}
	return code
}

// named puts the name of the unit or the currency around a number, if the format has one.
func (f *NumberFormat) named(number Parts, plural func() string) Parts {
	switch {
	case f.currencyDisplay == "name":
		category, currencies := plural(), f.locale.table("currencies")
		name := cmp.Or(currencies.counted(f.currency+"/displayName-count-", category), currencies[f.currency+"/displayName"], f.currency)
		pattern := cmp.Or(f.lookup("currencyFormats", "unitPattern-count-"+category), f.lookup("currencyFormats", "unitPattern-count-other"))
		return fill(cmp.Or(pattern, "{0} {1}"), literal, number, Parts{{Type: "currency", Value: name}})
	case f.usesPercentPattern():
	case f.style == "percent":
		return fill(f.locale.unitPattern("percent", "short", plural()), "unit", number)
	case f.style == "unit":
		return fill(f.locale.unitPattern(f.unit, f.unitDisplay, plural()), "unit", number)
	}
	return fill("{0}", literal, number)
}

func (l *locale) unitPattern(unit, width, category string) string {
	units := l.table("units")
	if pattern := units.counted(width+"/"+unit+"/", category); pattern != "" {
		return pattern
	}
	numerator, denominator, _ := strings.Cut(unit, "-per-")
	pattern := units.counted(width+"/"+numerator+"/", category)
	if per := units[width+"/"+denominator+"/per"]; per != "" {
		return substitute(per, pattern)
	}
	name := strings.Trim(substitute(units.counted(width+"/"+denominator+"/", "one"), ""), spacing)
	return substitute(units[width+"/per"], pattern, name)
}
