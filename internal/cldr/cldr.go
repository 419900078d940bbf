// Package cldr knows what languages call months and countries, and how they write
// a date in numbers. The data folder holds extracts of Unicode CLDR 48, under the
// licence there; gen.go writes it. A file is read when it is first needed.
package cldr

import (
	"embed"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

//go:embed data/*.tsv
var data embed.FS

// read returns the names of each key in a data file.
func read(name string) map[string][]string {
	text, err := data.ReadFile("data/" + name + ".tsv")
	if err != nil {
		panic(err) // the files are embedded
	}
	table := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		table[cells[0]] = cells[1:]
	}
	return table
}

// A Language holds one language's names, those of its regions included.
type Language struct {
	// Code is its ISO 639 code.
	Code              string
	months, countries func() *names
}

// Languages returns every language that there is data for.
var Languages = sync.OnceValue(func() []*Language {
	files, _ := fs.Glob(data, "data/months.*") // the pattern is valid
	var all []*Language
	for _, file := range files {
		code := strings.Split(file, ".")[1]
		all = append(all, &Language{
			Code:      code,
			months:    sync.OnceValue(func() *names { return index(read("months."+code), nil) }),
			countries: sync.OnceValue(func() *names { return index(read("countries."+code), otherNames[code]) }),
		})
	}
	return all
})

// For returns the language of a tag such as "de-AT", or English if there is no data
// for it.
func For(tag string) *Language {
	code := subtags(tag)[0]
	if i := slices.IndexFunc(Languages(), func(l *Language) bool { return l.Code == code }); i >= 0 {
		return Languages()[i]
	}
	return For("en")
}

func subtags(tag string) []string {
	parts := strings.Split(strings.ToLower(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-")), "-")
	if parts[0] == "no" {
		parts[0] = "nb"
	}
	return parts
}

var formats = sync.OnceValue(func() map[string][]string { return read("formats") })

// DateFormat returns the pattern of a numeric date, such as "dd.MM.y", or "" if the
// tag's language is unknown.
func DateFormat(tag string) string {
	for parts := subtags(tag); len(parts) > 0; parts = parts[:len(parts)-1] {
		if format := formats()[strings.Join(parts, "-")]; format != nil {
			return format[0]
		}
	}
	return ""
}

// Month returns the month that has this name, in either of CLDR's forms, long or
// short, or cut to three letters or more. It is 0 if there is none.
func (l *Language) Month(name string) time.Month {
	months, folded := l.months(), fold(name)
	key := months.keys[folded]
	if key == "" && utf8.RuneCountInString(folded) >= 3 && !strings.Contains(folded, " ") {
		for full, candidate := range months.keys {
			if !strings.HasPrefix(full, folded) || strings.Contains(full, " ") {
				continue
			}
			if key != "" && key != candidate {
				return 0
			}
			key = candidate
		}
	}
	month, _ := strconv.Atoi(key)
	return time.Month(month)
}

// MonthNames returns the month's names as they are written within a date.
func (l *Language) MonthNames(month time.Month) (long, short string) {
	list := l.months().lists[strconv.Itoa(int(month))]
	return list[0], list[1]
}

// AllMonthNames returns every name of the month, in every language.
func AllMonthNames(month time.Month) []string { return allMonths()[strconv.Itoa(int(month))] }

var allMonths = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for _, language := range Languages() {
		for month, names := range read("months." + language.Code) {
			all[month] = append(all[month], names...)
		}
	}
	return all
})

// A Country is an ISO 3166-1 alpha-2 code.
type Country string

// Country returns the country that has this name, or "".
func (l *Language) Country(name string) Country { return Country(l.countries().keys[fold(name)]) }

// CountryName returns the country's usual name.
func (l *Language) CountryName(country Country) string {
	return l.countries().lists[string(country)][0]
}

var codes = sync.OnceValue(func() *names {
	table := read("codes")
	for alpha2, others := range table {
		table[alpha2] = append(others, alpha2)
	}
	return index(table, nil)
})

// CountryOfCode returns the country of an alpha-2, alpha-3 or numeric code, or "".
func CountryOfCode(code string) Country { return Country(codes().keys[strings.ToLower(code)]) }

// Alpha3 returns the country's code of three letters.
func (c Country) Alpha3() string { return codes().lists[string(c)][0] }

// names holds a table both ways.
type names struct {
	lists map[string][]string
	// keys is by folded name. A name that two keys share has the key "".
	keys map[string]string
}

func index(lists map[string][]string, more map[Country][]string) *names {
	n := &names{lists: lists, keys: make(map[string]string, 2*len(lists))}
	for key, list := range lists {
		for _, name := range slices.Concat(list, more[Country(key)]) {
			folded := fold(name)
			if other, taken := n.keys[folded]; taken && other != key {
				n.keys[folded] = ""
			} else {
				n.keys[folded] = key
			}
		}
	}
	return n
}

// fold removes what pages vary in a name: case, accents, punctuation, joining words
// and word order, as in "Korea, Republic of".
func fold(name string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case r >= 0x300 && r <= 0x36f, r == '.', r == '\'', r == '’':
			return -1
		case r == 'ı':
			return 'i'
		case r == 'ς':
			return 'σ'
		case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(name))
	words := strings.Fields(strings.ReplaceAll(plain, "ß", "ss"))
	if len(words) > 1 {
		words = slices.DeleteFunc(words, func(word string) bool { return word == "the" || word == "of" || word == "and" })
		slices.Sort(words)
	}
	return strings.Join(words, " ")
}
