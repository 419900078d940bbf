package intl

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

const noBreakSpace = "\u00a0"

// A NumberFormat is Intl.NumberFormat.
type NumberFormat struct {
	MinInteger, MinFraction, MaxFraction int

	locale  numberLocale
	percent bool
	symbol  string
	layout  string
	grouped bool
}

// NewNumberFormat returns the format with these options.
func NewNumberFormat(o Options) (*NumberFormat, error) {
	err := o.Allow(map[string]string{
		"locale": "", "style": "decimal currency percent",
		"currency": "", "currencyDisplay": "symbol code",
		"useGrouping": "true false always auto", "notation": "standard",
		"minimumIntegerDigits": "", "minimumFractionDigits": "", "maximumFractionDigits": "",
	})
	if err != nil {
		return nil, err
	}
	f := &NumberFormat{layout: "-#", grouped: o["useGrouping"] != "false"}
	if f.locale, err = numberLocaleNamed(o.Locale()); err != nil {
		return nil, err
	}
	least, most := 0, 3
	switch currency := strings.ToUpper(o["currency"]); o["style"] {
	case "percent":
		f.percent, f.layout, most = true, f.locale.percent, 0
	case "currency":
		if f.symbol, err = f.locale.symbol(currency); err != nil {
			return nil, err
		}
		if o["currencyDisplay"] == "code" {
			f.symbol = currency
		}
		if f.layout = f.locale.money; f.layout == unitFirst && f.symbol == currency {
			f.layout = "-¤_#"
		}
		if least, most = 2, 2; currency == "JPY" || currency == "KRW" {
			least, most = 0, 0
		}
	}
	f.MinInteger = o.integer("minimumIntegerDigits", 1)
	f.MinFraction = o.integer("minimumFractionDigits", min(least, o.integer("maximumFractionDigits", least)))
	f.MaxFraction = max(o.integer("maximumFractionDigits", most), f.MinFraction)
	return f, nil
}

// Format writes a number.
func (f *NumberFormat) Format(n float64) Parts {
	var parts Parts
	for _, item := range f.layout {
		switch {
		case item == '#':
			f.addDigits(&parts, math.Abs(n))
		case item == '_':
			parts.add("literal", noBreakSpace)
		case item == '¤' && f.percent:
			parts.add("percentSign", "%")
		case item == '¤':
			parts.add("currency", f.symbol)
		case math.Signbit(n) && !math.IsNaN(n):
			parts.add("minusSign", f.locale.minus)
		}
	}
	return parts
}

func (f *NumberFormat) addDigits(parts *Parts, n float64) {
	// Chrome rounds the shortest decimal that stands for n, with halves going up.
	exact, ok := new(big.Rat).SetString(strconv.FormatFloat(n, 'e', -1, 64))
	switch {
	case math.IsNaN(n):
		parts.add("nan", "NaN")
		return
	case !ok:
		parts.add("infinity", "∞")
		return
	case f.percent:
		exact.Mul(exact, big.NewRat(100, 1))
	}
	whole, fraction, _ := strings.Cut(exact.FloatString(f.MaxFraction), ".")
	fraction = fraction[:max(len(strings.TrimRight(fraction, "0")), f.MinFraction)]
	whole = strings.Repeat("0", max(f.MinInteger-len(whole), 0)) + whole
	groups := []string{whole}
	if f.grouped {
		groups = f.locale.grouping.split(whole)
	}
	for i, group := range groups {
		if i > 0 {
			parts.add("group", f.locale.group)
		}
		parts.add("integer", group)
	}
	if fraction != "" {
		parts.add("decimal", f.locale.decimal)
		parts.add("fraction", fraction)
	}
}
