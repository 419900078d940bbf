package intl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// A numberLocale is how a locale writes numbers.
type numberLocale struct {
	group, decimal, minus string
	// money and percent are layouts: - is the sign, # the digits, ¤ the unit and _ a no-break space.
	money, percent string
	grouping       grouping
	// symbols lists the currencies that are known here, as CODE=symbol or as a CODE that stands for itself.
	symbols string
}

// A grouping says where the separators go.
type grouping uint8

const (
	thousands     grouping = iota
	tenThousandUp          // 1234 has none
	lakhs                  // 12,34,567
)

const (
	unitFirst, unitLast, unitClose = "-¤#", "-#_¤", "-#¤"
	byCode                         = " CHF SEK NOK DKK PLN"
	americanSymbols                = "USD=$ EUR=€ GBP=£ JPY=¥ INR=₹ CAD=CA$ AUD=A$ NZD=NZ$ BRL=R$ MXN=MX$ CNY=CN¥ HKD=HK$ TWD=NT$ KRW=₩ ILS=₪ PHP=₱" +
		" SGD ZAR AED SAR TRY CZK RON THB MYR" + byCode
)

var numberLocales = map[string]numberLocale{
	"en-US": {",", ".", "-", unitFirst, unitClose, thousands, americanSymbols},
	"en-GB": {",", ".", "-", unitFirst, unitClose, thousands, "USD=US$ EUR=€ GBP=£ JPY=JP¥ INR=₹ CAD=CA$ AUD=A$" + byCode},
	"en-AU": {",", ".", "-", unitFirst, unitClose, thousands, "AUD=$ USD EUR GBP"},
	"en-CA": {",", ".", "-", unitFirst, unitClose, thousands, "CAD=$ USD=US$ EUR=€ GBP=£"},
	"en-IE": {",", ".", "-", unitFirst, unitClose, thousands, "USD=US$ EUR=€ GBP=£"},
	"en-IN": {",", ".", "-", unitFirst, unitClose, lakhs, "INR=₹ USD=$ EUR=€ GBP=£"},
	"en-NZ": {",", ".", "-", unitFirst, unitClose, thousands, "NZD=$ USD=US$ EUR=€ GBP=£"},
	"da-DK": {".", ",", "-", unitLast, unitLast, thousands, "DKK=kr. USD=US$ EUR=€ GBP=£"},
	"de-DE": {".", ",", "-", unitLast, unitLast, thousands, "USD=$ EUR=€ GBP=£ JPY=¥ INR=₹ CAD=CA$ AUD=AU$" + byCode},
	"es-ES": {".", ",", "-", unitLast, unitLast, tenThousandUp, "USD=US$ EUR=€ GBP"},
	"es-MX": {",", ".", "-", unitFirst, unitClose, thousands, "MXN=$ USD EUR GBP"},
	"fr-FR": {"\u202f", ",", "-", unitLast, unitLast, thousands, "USD=$US EUR=€ GBP=£GB JPY INR=₹ CAD=$CA AUD=$AU" + byCode},
	"fr-CA": {noBreakSpace, ",", "-", unitLast, unitLast, thousands, "CAD=$ USD=$\u00a0US EUR=€ GBP=£"},
	"it-IT": {".", ",", "-", unitLast, unitClose, tenThousandUp, "USD EUR=€ GBP=£"},
	"ja-JP": {",", ".", "-", unitFirst, unitClose, thousands, "JPY=￥ USD=$ EUR=€ GBP=£"},
	"ko-KR": {",", ".", "-", unitFirst, unitClose, thousands, "KRW=₩ USD=US$ EUR=€ GBP=£"},
	"nl-NL": {".", ",", "-", "¤_-#", unitClose, thousands, "USD=US$ EUR=€ GBP=£"},
	"pl-PL": {noBreakSpace, ",", "-", unitLast, unitClose, tenThousandUp, "PLN=zł USD EUR=€ GBP"},
	"pt-BR": {".", ",", "-", "-¤_#", unitClose, thousands, "BRL=R$ USD=US$ EUR=€ GBP=£"},
	"sv-SE": {noBreakSpace, ",", "−", unitLast, unitLast, thousands, "SEK=kr USD=US$ EUR=€ GBP"},
	"zh-CN": {",", ".", "-", unitFirst, unitClose, thousands, "CNY=¥ USD=US$ EUR=€ GBP=£"},
}

// numberLocaleNamed takes a language alone to mean its main region.
func numberLocaleNamed(name string) (numberLocale, error) {
	tag := language.Make(name)
	base, _ := tag.Base()
	region, _ := tag.Region()
	full := base.String() + "-" + region.String()
	locale, known := numberLocales[full]
	if !known || !strings.EqualFold(name, full) && !strings.EqualFold(name, base.String()) {
		return locale, fmt.Errorf("locale %q", name)
	}
	return locale, nil
}

func (l numberLocale) symbol(currency string) (string, error) {
	for item := range strings.SplitSeq(l.symbols, " ") {
		if code, symbol, _ := strings.Cut(item, "="); code == currency {
			return cmp.Or(symbol, code), nil
		}
	}
	return "", fmt.Errorf("currency %q", currency)
}

// split cuts the digits before the decimal sign into their groups.
func (g grouping) split(digits string) []string {
	if g == tenThousandUp && len(digits) < 5 {
		return []string{digits}
	}
	var groups []string
	for size := 3; len(digits) > size; {
		groups, digits = append(groups, digits[len(digits)-size:]), digits[:len(digits)-size]
		if g == lakhs {
			size = 2
		}
	}
	groups = append(groups, digits)
	slices.Reverse(groups)
	return groups
}
