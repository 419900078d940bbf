package fit

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

// A Name is a person's name in its two parts.
type Name struct{ Given, Family string }

// afterComma holds what follows a comma without being a given name.
var afterComma = strings.Fields("jr sr ii iii iv phd md esq inc ltd llc")

// ParseName reads a name written "Family, Given". No other spelling tells its parts.
func ParseName(text string) (Name, bool) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '，' || r == '、' })
	if len(parts) != 2 {
		return Name{}, false
	}
	name := Name{Given: strings.TrimSpace(parts[1]), Family: strings.TrimSpace(parts[0])}
	suffix := slices.Contains(afterComma, strings.ToLower(strings.ReplaceAll(name.Given, ".", "")))
	return name, name.Given != "" && name.Family != "" && !suffix
}

// Whole spells a name for one control: in the order that its label shows, or else as the
// name's own script, or a Hungarian page, has it.
func (n Name) Whole(control Control) string {
	isIn := func(scripts ...*unicode.RangeTable) bool {
		return !strings.ContainsFunc(n.Family+n.Given, func(r rune) bool { return !unicode.In(r, scripts...) && r != 'ー' })
	}
	isJapanese := strings.HasPrefix(control.Language, "ja")
	switch {
	case control.NameJoint != "":
		return n.Family + control.NameJoint + n.Given
	case isIn(unicode.Han, unicode.Hangul) && !isJapanese:
		return n.Family + n.Given
	case isIn(unicode.Han, unicode.Hiragana, unicode.Katakana), strings.HasPrefix(control.Language, "hu") && control.Meaning == "name":
		return n.Family + " " + n.Given
	}
	return n.Given + " " + n.Family
}

// NeedsSplit reports whether a name that does not tell its parts may be in another order
// than a control asks for. Chinese, Japanese and Korean names start with the family's.
func NeedsSplit(control Control, name string) bool {
	familyFirst := strings.ContainsFunc(name, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana)
	})
	return control.NameJoint != "" && len(strings.Fields(name)) > 1 && (!familyFirst || control.NameJoint != " ")
}

// Username leaves out the domain that the page puts after the control.
func Username(control Control, username string) string {
	if at := strings.LastIndexByte(username, '@'); at > 0 && strings.EqualFold(username[at:], control.Domain) {
		return username[:at]
	}
	return username
}

// ungrouped returns a number without the spaces and dashes that group it.
func ungrouped(number string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return r
	}, number)
}

// cardGroups cuts a card number as it is printed on the card.
func cardGroups(number string) []string {
	digits := ungrouped(number)
	if len(digits) == 14 || len(digits) == 15 {
		return []string{digits[:4], digits[4:10], digits[10:]}
	}
	var groups []string
	for group := range slices.Chunk([]rune(digits), 4) {
		groups = append(groups, string(group))
	}
	return groups
}

// CardNumber spells a card number: as bare digits, unless the control wants groups.
func CardNumber(control Control, number string) string {
	groups := cardGroups(number)
	return limitsOf(control).first(ungrouped(number), strings.Join(groups, " "), strings.Join(groups, "-"))
}

// Code spells a document number or a one-time code: as it is, unless the control
// wants it without its grouping or in capitals.
func Code(control Control, code string) string {
	switch {
	case control.Boxes > 1 && slices.Contains(control.BoxSizes, 0):
		return code // only its own groups say where it divides
	case control.Boxes > 1:
		return ungrouped(code)
	}
	return limitsOf(control).first(code, ungrouped(code), strings.ToUpper(code), strings.ToUpper(ungrouped(code)))
}

// ParseCountry reads an ISO 3166 code or an English name. It is "" for anything else.
func ParseCountry(text string) cldr.Country {
	if country := cldr.CountryOfCode(text); country != "" {
		return country
	}
	return cldr.For("en").Country(text)
}

var threeLetters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(3|three)[- ]\pL|alpha-?3`) })

// CountryText spells a country for a control that has no options: as it was given,
// unless the control wants a code or a name.
func CountryText(control Control, given string) string {
	spellings := CountrySpellings(control, given)
	if control.Combobox {
		return spellings[len(spellings)-1] // a combobox is picked from by label
	}
	if country := ParseCountry(given); country != "" && threeLetters().MatchString(control.Label+" "+control.Placeholder) {
		return country.Alpha3()
	}
	return limitsOf(control).first(spellings...)
}

// CountrySpellings returns a country as it was given, its codes, and last its name in the
// control's language.
func CountrySpellings(control Control, given string) []string {
	country := ParseCountry(given)
	if country == "" {
		return []string{given}
	}
	return []string{given, country.Alpha3(), string(country), cldr.For(control.Language).CountryName(country)}
}
