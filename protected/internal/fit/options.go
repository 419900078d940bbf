package fit

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

// Codes say what each option of a dropdown stands for, or "" where that is unknown.
// A day, month or year is its number with no leading zero, an expiry is "2030-12",
// and a country is its alpha-2 code.
//
// Labels decide, as they do for a person. Values may be zero-based or opaque, so
// they count only for options whose labels say nothing.
type Codes []string

// Find returns the first option that has the code and can be chosen.
func (c Codes) Find(options []engine.Option, code string) (int, bool) {
	for i, option := range options {
		if c[i] == code && code != "" && !option.Disabled {
			return i, true
		}
	}
	return 0, false
}

func (c Codes) known() int {
	n := 0
	for _, code := range c {
		if code != "" {
			n++
		}
	}
	return n
}

func codesOf(options []engine.Option, read func(engine.Option) string) Codes {
	codes := make(Codes, len(options))
	for i, option := range options {
		codes[i] = read(option)
	}
	return codes
}

// orValues adds the codes that values give, unless a label shows that the values
// mean something else.
func (c Codes) orValues(byValue Codes) Codes {
	merged := slices.Clone(c)
	for i, code := range byValue {
		if c[i] == "" {
			merged[i] = code
		} else if code != "" && code != c[i] {
			return c
		}
	}
	return merged
}

// inPageLanguage reads the labels in the language that the page declares or, as many
// pages declare none or the wrong one, in whichever language knows most of them.
// Where such languages differ over a label, it stays unknown.
func inPageLanguage(control Control, read func(*cldr.Language, string) string) Codes {
	in := func(language *cldr.Language) Codes {
		return codesOf(control.Options, func(option engine.Option) string { return read(language, option.Label) })
	}
	choices := 0
	for _, option := range control.Options {
		if option.Value != "" {
			choices++
		}
	}
	best := in(cldr.For(control.Language))
	declared := best.known()
	if declared >= choices-choices/10 {
		return best
	}
	most := declared
	for _, language := range cldr.Languages() {
		switch codes := in(language); {
		case codes.known() <= choices/2: // a few names match by chance
		case codes.known() > most:
			best, most = codes, codes.known()
		case codes.known() == most && most > declared:
			for i := range best {
				if best[i] != codes[i] {
					best[i] = ""
				}
			}
		}
	}
	return best
}

// Months reads a dropdown of months.
func Months(control Control) Codes {
	byLabel := inPageLanguage(control, func(language *cldr.Language, label string) string {
		if month := monthOf(language, label); month != 0 {
			return strconv.Itoa(int(month))
		}
		return ""
	})
	if byLabel.known() >= 12 {
		return byLabel
	}
	// Values count only if they number a whole year, from 1 or from 0.
	for _, first := range []int{1, 0} {
		byValue := codesOf(control.Options, func(option engine.Option) string {
			if n, ok := wholeNumber(option.Value); ok && n >= first && n < first+12 {
				return strconv.Itoa(n - first + 1)
			}
			return ""
		})
		if byValue.known() == 12 {
			return byLabel.orValues(byValue)
		}
	}
	return byLabel
}

// monthOf reads a label such as "März", "03", "3月" or "03 - Mar".
func monthOf(language *cldr.Language, label string) time.Month {
	if digits := numbers(label); len(digits) == 1 && len(digits[0]) <= 2 {
		if n, _ := wholeNumber(digits[0]); n <= 12 {
			return time.Month(n)
		}
	}
	return language.Month(label)
}

// Days reads a dropdown of the days of a month.
func Days(control Control) Codes {
	return codesOf(control.Options, func(option engine.Option) string {
		if digits := numbers(option.Label); lengths(digits) == "n" {
			return strings.TrimLeft(digits[0], "0")
		}
		return ""
	})
}

// Years reads a dropdown of years. One of two digits is taken to be the one nearest
// to near.
func Years(control Control, near int) Codes {
	byLabel := codesOf(control.Options, func(option engine.Option) string {
		digits := numbers(option.Label)
		if shape := lengths(digits); strings.Count(shape, "Y") == 1 { // "1984", "昭和59年 (1984)"
			return digits[strings.Index(shape, "Y")]
		}
		// With other words it may count the years of an era.
		if len(digits) == 1 && len(digits[0]) == 2 && strings.Trim(strings.Join(words(option.Label), ""), "年년") == "" {
			n, _ := wholeNumber(digits[0])
			return strconv.Itoa(near - 50 + (n-(near-50)%100+100)%100)
		}
		return ""
	})
	return byLabel.orValues(codesOf(control.Options, func(option engine.Option) string {
		if n, ok := wholeNumber(option.Value); ok && n >= 1900 && n < 2200 {
			return option.Value
		}
		return ""
	}))
}

// Expiries reads a dropdown whose options each hold a month and a year.
func Expiries(control Control) Codes {
	return inPageLanguage(control, func(language *cldr.Language, label string) string {
		digits := numbers(label)
		if named := language.Month(strings.Join(words(label), " ")); named != 0 && len(digits) == 1 {
			digits = []string{strconv.Itoa(int(named)), digits[0]}
		} else if lengths(digits) == "Yn" {
			slices.Reverse(digits)
		}
		if len(digits) != 2 {
			return ""
		}
		month, badMonth := ParseMonth(digits[0])
		year, badYear := ParseYear(digits[1])
		if badMonth != nil || badYear != nil {
			return ""
		}
		return Date{Year: year, Month: month}.ISO()
	})
}

// Dates reads a dropdown whose options each hold a whole date.
func Dates(control Control) Codes {
	return codesOf(control.Options, func(option engine.Option) string {
		if date, err := ParseDate(option.Label); err == nil {
			return date.ISO()
		}
		return ""
	})
}

// Countries reads a dropdown of countries.
func Countries(control Control) Codes {
	byLabel := inPageLanguage(control, func(language *cldr.Language, label string) string {
		return string(countryOf(language, label))
	})
	// Values count only if nearly all are codes: among opaque ones, some will look
	// like a code by chance.
	opaque := 0
	byValue := codesOf(control.Options, func(option engine.Option) string {
		country := letterCode(option.Value)
		if country == "" && option.Value != "" {
			opaque++
		}
		return string(country)
	})
	if opaque > 1+byValue.known()/10 || opaque >= byValue.known() {
		return byLabel
	}
	return byLabel.orValues(borneOut(control, byLabel, byValue))
}

// countryOf reads a label such as "Sverige", "SE - Sweden" or "Sweden (+46)". All
// its pieces must agree, since "Congo (Democratic Republic)" is not "Congo".
func countryOf(language *cldr.Language, label string) cldr.Country {
	read := func(text string) cldr.Country {
		if country := letterCode(text); country != "" && text == strings.ToUpper(text) {
			return country
		}
		if country := language.Country(text); country != "" {
			return country
		}
		return cldr.For("en").Country(text)
	}
	if country := read(strings.TrimSpace(label)); country != "" {
		return country
	}
	var found cldr.Country
	for piece := range strings.FieldsFuncSeq(label, func(r rune) bool { return strings.ContainsRune("()[]（）/|:–—-", r) }) {
		if !strings.ContainsFunc(piece, unicode.IsLetter) {
			continue
		}
		country := read(strings.TrimSpace(piece))
		if country == "" || found != "" && found != country {
			return ""
		}
		found = country
	}
	return found
}

// letterCode leaves out numeric codes, which any row number would pass for.
func letterCode(text string) cldr.Country {
	if len(text) > 3 || strings.ContainsFunc(text, isDigit) {
		return ""
	}
	return cldr.CountryOfCode(text)
}

// Labels reads a dropdown of anything else: an option stands for its label, in
// lower case.
func Labels(control Control) Codes {
	return codesOf(control.Options, func(option engine.Option) string { return strings.ToLower(strings.TrimSpace(option.Label)) })
}
