//go:build ignore

// Gen writes the data folder from CLDR's JSON distribution, installed in any
// empty folder DIR:
//
//	npm install --prefix "$DIR" cldr-core@48.2.0 cldr-dates-full@48.2.0 cldr-localenames-full@48.2.0
//	go run gen.go "$DIR/node_modules"
//
// Each file has a line for each key: the key, then its names, with tabs between.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

var languages = strings.Fields(`ar bg ca cs da de el en es et fi fr he hi hr hu id is it ja ko lt lv nb nl nn
	pl pt ro ru sk sl sv th tr uk vi zh`)

type table map[string][]string

// add gives the key a name, unless some key has it already.
func (t table) add(key, name string) {
	for _, names := range t {
		if slices.Contains(names, name) {
			return
		}
	}
	t[key] = append(t[key], name)
}

func (t table) write(name string) {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(&text, "%s\t%s\n", key, strings.Join(t[key], "\t"))
	}
	must(0, os.WriteFile(filepath.Join("data", name+".tsv"), []byte(text.String()), 0o644))
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run gen.go NODE_MODULES")
	}
	root := os.Args[1]
	codes, formats := countryCodes(root), table{}
	for _, language := range languages {
		months, countries := table{}, table{}
		// Regional spellings, such as Austria's "Jänner", follow the language's own.
		variants := must(filepath.Glob(filepath.Join(root, "cldr-localenames-full/main", language+"-*")))
		for _, folder := range append([]string{language}, variants...) {
			locale := filepath.Base(folder)
			if locale == "en-Dsrt" { // English in the Deseret alphabet, which no form uses
				continue
			}
			if format := addCalendar(root, locale, months); locale == language || format != formats[language][0] {
				formats[strings.ToLower(locale)] = []string{format}
			}
			addCountries(root, locale, codes, countries)
		}
		months.write("months." + language)
		countries.write("countries." + language)
	}
	codes.write("codes")
	formats.write("formats")
	must(0, os.WriteFile("data/LICENSE", must(os.ReadFile(filepath.Join(root, "cldr-core/LICENSE"))), 0o644))
}

// countryCodes returns the alpha-3 and numeric codes of the countries of ISO 3166-1,
// and of Kosovo, by alpha-2 code.
func countryCodes(root string) table {
	mappings := read[struct {
		Supplemental struct{ CodeMappings map[string]map[string]string }
	}](root, "cldr-core/supplemental/codeMappings.json").Supplemental.CodeMappings
	codes := table{}
	for code := range territories(root, "en") {
		if m := mappings[code]; m["_numeric"] != "" && m["_numeric"] < "900" || code == "XK" {
			codes[code] = []string{m["_alpha3"], m["_numeric"]}
		}
	}
	return codes
}

// addCalendar adds the locale's month names, and returns its numeric date format.
// A month's first two names are its long and short ones within a date.
func addCalendar(root, locale string, months table) string {
	calendar := read[struct {
		Main map[string]struct {
			Dates struct {
				Calendars map[string]struct {
					Months          map[string]map[string]map[int]string
					DateTimeFormats struct{ AvailableFormats map[string]json.RawMessage }
				}
			}
		}
	}](root, "cldr-dates-full/main", locale, "ca-gregorian.json").Main[locale].Dates.Calendars["gregorian"]
	for month := 1; month <= 12; month++ {
		key, within := strconv.Itoa(month), calendar.Months["format"]
		if months[key] == nil {
			months[key] = []string{within["wide"][month], within["abbreviated"][month]}
		}
		for _, form := range []string{"format", "stand-alone"} {
			months.add(key, calendar.Months[form]["wide"][month])
			months.add(key, calendar.Months[form]["abbreviated"][month])
		}
	}
	var format string
	must(0, json.Unmarshal(calendar.DateTimeFormats.AvailableFormats["yMd"], &format))
	return format
}

func addCountries(root, locale string, codes, countries table) {
	names := territories(root, locale)
	for _, key := range slices.Sorted(maps.Keys(names)) { // "CZ" comes before "CZ-alt-variant"
		if code, _, _ := strings.Cut(key, "-"); codes[code] != nil {
			countries.add(code, names[key])
		}
	}
}

func territories(root, locale string) map[string]string {
	return read[struct {
		Main map[string]struct {
			LocaleDisplayNames struct{ Territories map[string]string }
		}
	}](root, "cldr-localenames-full/main", locale, "territories.json").Main[locale].LocaleDisplayNames.Territories
}

func read[T any](path ...string) (value T) {
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(path...))), &value))
	return value
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
