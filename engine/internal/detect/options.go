package detect

import (
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// An optionKind is what a dropdown's options are a list of.
type optionKind string

const (
	dayOptions        optionKind = "the days of a month"
	monthOptions      optionKind = "the months"
	twelveOptions     optionKind = "the numbers 1 to 12"
	dozenOptions      optionKind = "twelve choices"
	birthYearOptions  optionKind = "a lifetime of years"
	recentYearOptions optionKind = "a few years"
	countryOptions    optionKind = "countries"
	dialOptions       optionKind = "dialling codes"
	regionOptions     optionKind = "regions"
	brandOptions      optionKind = "card brands"
)

// optionVotes gives what each kind of list says of its dropdown.
var optionVotes = [...]struct {
	kind   optionKind
	role   role
	part   forms.Part
	weight int
}{
	{dayOptions, someDate, forms.Day, markupWeight},
	{monthOptions, someDate, forms.Month, titleWeight},
	{twelveOptions, someDate, forms.Month, markupWeight},
	{dozenOptions, someDate, forms.Month, markupWeight / 3},
	{birthYearOptions, someDate, forms.Year, titleWeight},
	{recentYearOptions, someDate, forms.Year, markupWeight},
	{countryOptions, country, "", optionsWeight},
	{dialOptions, phoneCountry, "", nearbyWeight},
	{regionOptions, region, "", optionsWeight},
	{brandOptions, cardType, "", optionsWeight},
}

// sampledOptions is how many of a list's first options are read as words.
const sampledOptions = 12

func (d *detector) readOptions(f *field) {
	if f.Kind != page.Select {
		return
	}
	choices := page.Choices(f.Node)
	if len(choices) == 0 {
		return
	}
	f.options = numberKind(choices)
	if f.options == "" {
		f.options = d.wordKind(choices)
	}
	for _, v := range optionVotes {
		if v.kind == f.options {
			f.vote(fromOptions, string(v.kind), v.role, v.weight)
			f.part, f.whole = v.part, false
		}
	}
	// A first option with no value is a prompt, such as "Month" or "Choose a country".
	if first := choices[0]; first.Value == "" || first.Disabled || len(choices) == 1 || f.part != "" && f.options != monthOptions {
		d.readText(f, fromPlaceholder, first.Label, titleWeight)
	}
}

// numberKind tells a run of numbers by its ends.
func numberKind(choices []page.Choice) optionKind {
	low, high, count := 0, 0, 0
	for i, choice := range choices {
		n, ok := leadingNumber(choice.Label)
		switch {
		case !ok && i-count >= 2:
			return ""
		case !ok || n == 0:
			continue
		case count == 0:
			low, high = n, n
		}
		low, high, count = min(low, n), max(high, n), count+1
	}
	switch {
	case count < 2 || high-low+1 != count:
		return ""
	case low == 1 && high == 12:
		return twelveOptions
	case low == 1 && 28 <= high && high <= 31:
		return dayOptions
	case 1850 <= low && low < 1990 && 1960 < high && high < 2100:
		return birthYearOptions
	case 1990 <= low && high < 2100, 10 <= low && 12 < high && high < 70 && count <= 25:
		return recentYearOptions
	}
	return ""
}

// leadingNumber reads the 3 of "03", "3月" and "03 - March".
func leadingNumber(label string) (int, bool) {
	digits := label[:len(label)-len(strings.TrimLeft(label, "0123456789"))]
	if digits == "" {
		return 0, false
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil
}

func (d *detector) wordKind(choices []page.Choice) optionKind {
	var countries, regions, months, brands, dials int
	for _, choice := range choices[:min(len(choices), sampledOptions)] {
		found := d.prose(choice.Label)
		countries += count(found.any(tCountryName))
		regions += count(found.any(tRegionName))
		months += count(found.any(tMonthName))
		brands += count(found.any(tBrand))
		_, after, _ := strings.Cut(choice.Label, "+")
		_, dial := leadingNumber(after)
		dials += count(dial)
	}
	switch {
	case dials >= 2 && dials > min(len(choices), sampledOptions)/2:
		return dialOptions
	case months >= 2 && 12 <= len(choices) && len(choices) <= 14:
		return monthOptions
	case regions >= 2 && regions >= countries:
		return regionOptions
	case countries >= 2, countries == len(choices), hasCountryCodes(choices):
		return countryOptions
	case brands >= 2:
		return brandOptions
	case len(choices) == 12, len(choices) == 13 && choices[0].Value == "":
		return dozenOptions
	}
	return ""
}

// hasCountryCodes tells a list of countries in any language by its values. A list of
// languages has some of the same, and English.
func hasCountryCodes(choices []page.Choice) bool {
	found := 0
	for _, choice := range choices {
		switch strings.ToUpper(choice.Value) {
		case "EN", "ENG":
			return false
		case "AT", "BE", "DK", "SE", "GB", "US", "CZ", "JP", "CN", "AUT", "BEL", "DNK", "DEU", "GBR", "USA", "JPN":
			found++
		}
	}
	return found >= 4
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
