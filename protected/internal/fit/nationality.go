package fit

import (
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

// Two letters may be an ISO 3166 code, or the page's own: "CH" is Switzerland, or short for
// "Chinese". A label that is no country's name still starts like one, and so tells which.

// borneOut returns the codes of a dropdown's values, less those that its labels put in doubt.
func borneOut(control Control, byLabel, byValue Codes) Codes {
	const (
		longList = 50 // so many of a page's own codes are not all ISO's by chance
		stem     = 3  // letters
	)
	trusted := byValue.known() >= longList || byLabel.known() > byValue.known()/2
	names := sync.OnceValue(func() [][]rune { return countryNames(cldr.For(control.Language), cldr.For("en")) })
	kept, against := make(Codes, len(byValue)), 0
	for i, code := range byValue {
		label := plainLetters(control.Options[i].Label)
		if code == "" || byLabel[i] != "" || len(label) == 0 {
			kept[i] = code
			continue
		}
		closest := 0
		for _, name := range names() {
			closest = max(closest, sharedStart(label, name))
		}
		switch own := likeness(label, cldr.Country(code), max(closest, stem)); {
		case own < closest && closest > stem:
			against++
		case trusted, own >= closest && own >= min(stem, len(label)-1) && own > 1:
			kept[i] = code
		}
	}
	if against > byValue.known()/10 {
		return make(Codes, len(byValue))
	}
	return kept
}

// unlikeTheirCountry holds the English nationalities that start like none of their country's names.
var unlikeTheirCountry = map[cldr.Country]string{"AE": "Emirati", "FR": "French", "GB": "British", "IE": "Irish", "NL": "Dutch", "US": "American"}

// likeness returns how many letters a label starts with of a country's name in any language.
// It looks no further once it has found enough.
func likeness(label []rune, country cldr.Country, enough int) int {
	most := max(sharedStart(label, plainLetters(unlikeTheirCountry[country])), sharedStart(label, plainLetters(cldr.For("en").CountryName(country))))
	for _, language := range cldr.Languages() {
		if most >= enough {
			break
		}
		most = max(most, sharedStart(label, plainLetters(language.CountryName(country))))
	}
	return most
}

func countryNames(languages ...*cldr.Language) (names [][]rune) {
	for first := 'A'; first <= 'Z'; first++ {
		for second := 'A'; second <= 'Z'; second++ {
			country := cldr.CountryOfCode(string([]rune{first, second}))
			if country == "" {
				continue
			}
			for _, language := range languages {
				names = append(names, plainLetters(language.CountryName(country)))
			}
		}
	}
	return names
}

// plainLetters returns a text's letters in lower case, without their accents.
func plainLetters(text string) (letters []rune) {
	for _, r := range norm.NFD.String(text) {
		if unicode.IsLetter(r) {
			letters = append(letters, unicode.ToLower(r))
		}
	}
	return letters
}

func sharedStart(a, b []rune) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
