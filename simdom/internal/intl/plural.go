package intl

import (
	"cmp"
	"strconv"
	"strings"
)

const pluralCategories = "zero one two few many"

// operands are what plural rules ask about a number as it is shown.
type operands struct {
	whole, fraction string
	exponent        int // of compact notation
}

func operandsOf(d Decimal, minFraction, exponent int) operands {
	whole, fraction := d.shifted(exponent).split()
	return operands{whole, padRight(fraction, minFraction-exponent), exponent}
}

// value returns an operand, and whether it is an integer.
func (o operands) value(name string) (int, bool) {
	number := func(digits string) int {
		if len(digits) > 9 { // rules look at the last digits only
			digits = "1" + digits[len(digits)-9:]
		}
		n, _ := strconv.Atoi(digits)
		return n
	}
	trimmed := strings.TrimRight(o.fraction, "0")
	switch name {
	case "n":
		return number(o.whole), trimmed == ""
	case "i":
		return number(o.whole), true
	case "v":
		return len(o.fraction), true
	case "w":
		return len(trimmed), true
	case "f":
		return number(o.fraction), true
	case "t":
		return number(trimmed), true
	}
	return o.exponent, true
}

// meets tests one relation, such as "n % 100 != 11..14,19".
func (o operands) meets(relation string) bool {
	words := strings.Fields(relation)
	n, integer := o.value(words[0])
	if words[1] == "%" {
		modulus, _ := strconv.Atoi(words[2])
		n, words = n%modulus, words[2:]
	}
	within := false
	for span := range strings.SplitSeq(words[2], ",") {
		from, to, _ := strings.Cut(span, "..")
		least, _ := strconv.Atoi(from)
		most, _ := strconv.Atoi(cmp.Or(to, from))
		within = within || integer && n >= least && n <= most
	}
	return within == (words[1] == "=")
}

func (o operands) satisfies(rule string) bool {
	for alternative := range strings.SplitSeq(rule, " or ") {
		all := true
		for relation := range strings.SplitSeq(alternative, " and ") {
			all = all && o.meets(relation)
		}
		if all {
			return true
		}
	}
	return false
}

// pluralRules returns the prefix of the locale's rules of a kind: "cardinal" or "ordinal".
func (l *locale) pluralRules(kind string) string {
	if l.asked.Language == "pt" && l.data != "pt" && l.data != "pt-BR" && kind == "cardinal" {
		return "cardinal/pt-PT/"
	}
	return kind + "/" + l.asked.Language + "/"
}

func (l *locale) plural(kind string, o operands) string {
	prefix := l.pluralRules(kind)
	for category := range strings.FieldsSeq(pluralCategories) {
		if rule := shared("plurals")[prefix+category]; rule != "" && o.satisfies(rule) {
			return category
		}
	}
	return "other"
}

func (l *locale) pluralOfRange(start, end string) string {
	return cmp.Or(shared("plurals")[l.asked.Language+"/"+start+"-"+end], "other")
}

// PluralRules is Intl.PluralRules.
type PluralRules struct {
	Resolved
	locale    *locale
	kind      string
	precision precision
}

// NewPluralRules is its constructor.
func NewPluralRules(request Request) (*PluralRules, error) {
	r := &reader{Request: request, service: "PluralRules"}
	p := &PluralRules{locale: r.anyLocale(), kind: r.choice("type", "cardinal", "cardinal ordinal")}
	if notation := r.choice("notation", "standard", notations); notation != "standard" {
		r.fail(Unsupported, "notation %q", notation)
	}
	p.precision = r.precision(0, 3, false)
	name := p.locale.asked.Language
	if len(request.Locales) == 0 || p.locale.data == "pt-PT" {
		name = p.locale.data
	}
	p.add("locale", name)
	p.add("type", p.kind)
	p.add("notation", "standard")
	p.precision.reportDigits(&p.Resolved)
	var categories []string
	for category := range strings.FieldsSeq(pluralCategories) {
		if shared("plurals")[p.locale.pluralRules(p.kind)+category] != "" {
			categories = append(categories, category)
		}
	}
	p.add("pluralCategories", append(categories, "other"))
	p.precision.reportRounding(&p.Resolved)
	return p, r.err
}

// Select returns a number's category.
func (p *PluralRules) Select(d Decimal) string {
	if d.nan || d.infinite {
		return "other"
	}
	shown, minFraction := p.precision.round(d)
	return p.locale.plural(p.kind, operandsOf(shown, minFraction, 0))
}

// SelectRange returns a range's category.
func (p *PluralRules) SelectRange(start, end Decimal) (string, error) {
	if start.nan || end.nan {
		return "", errorf(RangeError, "Invalid range : NaN")
	}
	return p.locale.pluralOfRange(p.Select(start), p.Select(end)), nil
}
