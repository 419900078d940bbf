package intl

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

const noBreakSpace = "\u00a0"

// A numberLocale is how a locale writes numbers.
type numberLocale struct {
	group, decimal string
	// unitGap is set where the currency follows the amount, and comes before %.
	unitGap string
	symbols string // pairs of a currency and its symbol; others use their code
}

func numberLocaleNamed(locale string) numberLocale {
	switch locale {
	case "en-GB":
		return numberLocale{",", ".", "", "USD US$ EUR € GBP £ JPY JP¥ INR ₹ CAD CA$ AUD A$"}
	case "de", "de-DE":
		return numberLocale{".", ",", noBreakSpace, "USD $ EUR € GBP £ JPY ¥ INR ₹ CAD CA$ AUD AU$"}
	case "fr", "fr-FR":
		return numberLocale{"\u202f", ",", noBreakSpace, "USD $US EUR € GBP £GB INR ₹ CAD $CA AUD $AU"}
	}
	return numberLocale{",", ".", "", "USD $ EUR € GBP £ JPY ¥ INR ₹ CAD CA$ AUD A$"}
}

// A NumberFormat is Intl.NumberFormat.
type NumberFormat struct {
	MinInteger, MinFraction, MaxFraction int

	locale  numberLocale
	percent bool
	symbol  string
	grouped bool
}

// NewNumberFormat returns the format with these options.
func NewNumberFormat(o Options) (*NumberFormat, error) {
	err := o.Allow(map[string]string{
		"locale": English + " en-GB de de-DE fr fr-FR", "style": "decimal currency percent",
		"currency": "USD EUR GBP JPY INR CAD AUD CHF SEK NOK DKK PLN", "currencyDisplay": "symbol code",
		"useGrouping": "true false always auto", "notation": "standard",
		"minimumIntegerDigits": "", "minimumFractionDigits": "", "maximumFractionDigits": "",
	})
	if err != nil {
		return nil, err
	}
	f := &NumberFormat{locale: numberLocaleNamed(o.Locale()), grouped: o["useGrouping"] != "false"}
	least, most := 0, 3
	switch o["style"] {
	case "percent":
		f.percent, most = true, 0
	case "currency":
		if f.symbol = o["currency"]; f.symbol == "" {
			return nil, fmt.Errorf("style %q without a currency", o["style"])
		}
		if least, most = 2, 2; f.symbol == "JPY" {
			least, most = 0, 0
		}
		if _, rest, ok := strings.Cut(f.locale.symbols, f.symbol+" "); ok && o["currencyDisplay"] != "code" {
			f.symbol, _, _ = strings.Cut(rest, " ")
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
	if math.Signbit(n) && !math.IsNaN(n) {
		parts.add("minusSign", "-")
	}
	leads := f.locale.unitGap == ""
	if leads && f.symbol != "" {
		parts.add("currency", f.symbol)
		if last := f.symbol[len(f.symbol)-1]; 'A' <= last && last <= 'Z' {
			parts.add("literal", noBreakSpace)
		}
	}
	f.addDigits(&parts, math.Abs(n))
	switch {
	case f.percent:
		parts.add("literal", f.locale.unitGap)
		parts.add("percentSign", "%")
	case !leads && f.symbol != "":
		parts = append(parts, Part{"literal", f.locale.unitGap}, Part{"currency", f.symbol})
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
	for f.grouped && len(whole) > 3 {
		head := (len(whole)-1)%3 + 1
		parts.add("integer", whole[:head])
		parts.add("group", f.locale.group)
		whole = whole[head:]
	}
	parts.add("integer", whole)
	if fraction != "" {
		parts.add("decimal", f.locale.decimal)
		parts.add("fraction", fraction)
	}
}
