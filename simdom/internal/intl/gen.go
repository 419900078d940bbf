//go:build ignore

// Gen writes data.zip from Go's time zone database and CLDR's JSON distribution,
// installed in any empty folder DIR:
//
//	npm install --prefix "$DIR" --legacy-peer-deps cldr-cal-buddhist-full@39.0.0 cldr-cal-persian-full@46.1.0 \
//		cldr-{core,bcp47,dates-full,localenames-full,misc-full,numbers-full,units-full}@48.2.0
//	go run gen.go "$DIR/node_modules"
//
// A table in the archive has a line for each key: its path in CLDR's JSON, a tab
// and its value. A locale's table has only the lines in which it differs from its parent's.
package main

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// languages are those that detection has words for.
var languages = strings.Fields(`ar bg ca cs da de el en es et fa fi fr he hi hr hu id it ja ko lt lv no nb nl
	pl pt ro ru sk sl sv th tr uk vi zh`)

// units are those that ECMA-402 allows.
const units = "acre|bit|byte|celsius|centimeter|day|degree|fahrenheit|fluid-ounce|foot|gallon|gigabit|gigabyte|gram|hectare|hour|" +
	"inch|kilobit|kilobyte|kilogram|kilometer|liter|megabit|megabyte|meter|microsecond|mile|mile-scandinavian|milliliter|" +
	"millimeter|millisecond|minute|month|nanosecond|ounce|percent|petabyte|pound|second|stone|terabit|terabyte|week|yard|year"

// A source takes the keys of a JSON file that match a pattern. The pattern's groups, joined, are the new key.
type source struct{ table, file, pattern string }

const (
	calendarKeys = `^dates/calendars/\w+/((?:months|days|dayPeriods/format|eras|dateFormats|timeFormats|dateTimeFormats(?:-atTime)?)/.*?)(?:/_value)?$`
	nameKeys     = `^localeDisplayNames/((?:languages|scripts|territories|variants|localeDisplayPattern|types/calendar)/.*)`
)

var localeSources = []source{
	{"gregory", "cldr-dates-full/main/*/ca-gregorian", calendarKeys},
	{"buddhist", "cldr-cal-buddhist-full/main/*/ca-buddhist", calendarKeys},
	{"persian", "cldr-cal-persian-full/main/*/ca-persian", calendarKeys},
	{"zones", "cldr-dates-full/main/*/timeZoneNames", `^dates/timeZoneNames/([^_]*(?:_[A-Za-z][^_]*)*)$`},
	{"fields", "cldr-dates-full/main/*/dateFields", `^dates/fields/((?:era|year|quarter|month|week|weekday|day|dayperiod|hour|minute|second|zone)` +
		`(?:-short|-narrow)?/)(?:relativeTime-type-(\w+/)relativeTimePattern-count-)?(.*)`},
	{"numbers", "cldr-numbers-full/main/*/numbers", `^numbers/(default\w+|minimumG\w+)$`},
	{"numbers", "cldr-numbers-full/main/*/numbers", `^numbers/(symbols|(?:decimal|percent|currency)Formats|miscPatterns)-numberSystem(-.*)`},
	{"currencies", "cldr-numbers-full/main/*/currencies", `^numbers/currencies/(.*)`},
	{"units", "cldr-units-full/main/*/units", `^units/(\w+/)(?:[a-z]+-((?:` + units + `)(?:-per-(?:` + units + `))?/)` +
		`(?:unitPattern-count-(\w+)|(per)UnitPattern)|(per)/compoundUnitPattern)$`},
	{"units", "cldr-units-full/main/*/units", `^units/durationUnit-type-(hms)/durationUnitPattern$`},
	{"lists", "cldr-misc-full/main/*/listPatterns", `^listPatterns/listPattern-type-(.*)`},
	{"names", "cldr-localenames-full/main/*/languages", nameKeys},
	{"names", "cldr-localenames-full/main/*/scripts", nameKeys},
	{"names", "cldr-localenames-full/main/*/territories", nameKeys},
	{"names", "cldr-localenames-full/main/*/variants", nameKeys},
	{"names", "cldr-localenames-full/main/*/localeDisplayNames", nameKeys},
}

var sharedSources = []source{
	{"plurals", "plurals", `^plurals-type-(cardinal/[^/]+/)pluralRule-count-(\w+)`},
	{"plurals", "ordinals", `^plurals-type-(ordinal/[^/]+/)pluralRule-count-(\w+)`},
	{"plurals", "pluralRanges", `^plurals/([^/]+/)pluralRange-start-(\w+-)end-(\w+)`},
	{"periods", "dayPeriods", `^dayPeriodRuleSet/(.*)`},
	{"regions", "timeData", `^(timeData/[^/]+)/_preferred`},
	{"regions", "weekData", `^weekData/((?:firstDay|weekend\w+)/.*)`},
	{"regions", "calendarPreferenceData", `^(calendar)PreferenceData(/.*)`},
	{"aliases", "aliases", `^metadata/alias/((?:language|script|territory|variant))Alias(/[^/]+)/_replacement`},
	{"likely", "likelySubtags", `^likelySubtags/((?:[a-z]{2}|und|fil|yue|haw|ckb|kok|ast|ceb|gsw|kab)(?:-.*)?)$`},
	{"digits", "numberingSystems", `^numberingSystems/(\w+)/_digits`},
	{"fractions", "currencyData", `^currencyData/fractions/(\w+)/_digits`},
	{"metazones", "metaZones", `^metaZones/metazoneInfo/timezone/(.*)/usesMetazone(/.*)`},
	{"metazones", "primaryZones", `^(primaryZones/.*)`},
}

// unused matches the alternative forms and the notes that no format reads.
var unused = regexp.MustCompile(`-alt-(variant|ascii|menu|long|official|secondary|stand-alone|formal|biot|chagos|alphaNextToNumber)|-menu-|` +
	`/_type$|/_numbers$|currencySpacing|exemplarCity|-noCurrency|-alphaNextToNumber`)

type table map[string]string

var (
	root    string
	archive *zip.Writer
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run gen.go NODE_MODULES")
	}
	root = os.Args[1]
	file := must(os.Create("data.zip"))
	archive = zip.NewWriter(file)
	writeShared()
	writeLocales()
	writeZoneRules()
	write("LICENSE", must(os.ReadFile(filepath.Join(root, "cldr-core/LICENSE"))))
	must(0, archive.Close())
	must(0, file.Close())
}

func writeShared() {
	tables := map[string]table{}
	for _, s := range sharedSources {
		s.file = "cldr-core/supplemental/" + s.file
		s.addTo(tables, "supplemental/")
	}
	for key, rule := range tables["plurals"] {
		rule, _, _ = strings.Cut(rule, "@") // samples follow
		tables["plurals"][key] = strings.TrimSpace(rule)
	}
	golden := flatten("cldr-core/supplemental/metaZones", "supplemental/metaZones/metazones/")
	for key, metazone := range golden {
		if entry, ok := strings.CutSuffix(key, "_other"); ok {
			tables["metazones"]["golden/"+metazone+"/"+golden[entry+"_territory"]] = golden[entry+"_type"]
		}
	}
	tables["zoneNames"], tables["zoneRegions"] = zoneIdentifiers()
	tables["inUse"] = currenciesInUse()
	tables["rightToLeft"] = table{}
	for key, answer := range flatten("cldr-core/scriptMetadata", "scriptMetadata/") {
		if script, ok := strings.CutSuffix(key, "/rtl"); ok && answer == "YES" {
			tables["rightToLeft"][script] = answer
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		tables[name].write(name)
	}
}

// zoneIdentifiers returns the canonical name for each name of a zone in lower case, and each zone's region.
func zoneIdentifiers() (names, regions table) {
	names, regions = table{}, table{}
	zones := flatten("cldr-bcp47/bcp47/timezone", "keyword/u/tz/")
	for key, aliases := range zones {
		code, ok := strings.CutSuffix(key, "/_alias")
		if !ok || code == "unk" {
			continue
		}
		all := strings.Fields(aliases)
		for _, alias := range all {
			names[strings.ToLower(alias)] = all[0]
		}
		if strings.Contains(all[0], "/") && !strings.HasPrefix(all[0], "Etc/") {
			regions[all[0]] = strings.ToUpper(code[:2])
		}
		if region := zones[code+"/_region"]; region != "" {
			regions[all[0]] = region
		}
	}
	return names, regions
}

func currenciesInUse() table {
	codes := table{}
	terms := flatten("cldr-core/supplemental/currencyData", "supplemental/currencyData/region/")
	for key := range terms {
		term, ok := strings.CutSuffix(key, "/_from")
		if ok && terms[term+"/_to"] == "" && terms[term+"/_tender"] == "" {
			codes[filepath.Base(term)] = "yes"
		}
	}
	return codes
}

func writeLocales() {
	parents := flatten("cldr-core/supplemental/parentLocales", "supplemental/parentLocales/parentLocale/")
	index, all := table{}, map[string]map[string]table{}
	for _, entry := range must(os.ReadDir(filepath.Join(root, "cldr-dates-full/main"))) {
		locale := entry.Name()
		language, _, _ := strings.Cut(locale, "-")
		if !slices.Contains(languages, language) || regexp.MustCompile(`Dsrt|Shaw|valencia|polyton|zh-Latn`).MatchString(locale) {
			continue
		}
		index[locale] = parents[locale]
		if i := strings.LastIndex(locale, "-"); i > 0 && parents[locale] == "" {
			index[locale] = locale[:i]
		}
		if index[locale] == "und" {
			index[locale] = ""
		}
		all[locale] = localeTables(locale, language)
	}
	for _, locale := range slices.Sorted(maps.Keys(all)) {
		for _, name := range slices.Sorted(maps.Keys(all[locale])) {
			all[locale][name].without(all[index[locale]][name]).write(locale + "/" + name)
		}
	}
	// These, such as de-DE, are their parents by another name.
	for _, locale := range flatten("cldr-core/defaultContent", "defaultContent/") {
		parent := locale[:strings.LastIndex(locale, "-")]
		if all[parent] != nil {
			index[locale] = parent
		}
	}
	index.write("locales")
}

func localeTables(locale, language string) map[string]table {
	tables := map[string]table{}
	for _, s := range localeSources {
		if s.table == "buddhist" && locale != "th" && locale != "en" || s.table == "persian" && language != "fa" && locale != "en" {
			continue
		}
		s.file = strings.Replace(s.file, "*", locale, 1)
		s.addTo(tables, "main/"+locale+"/")
	}
	// The other calendars come from older releases, and take what they share from the Gregorian.
	for key, value := range tables["gregory"] {
		for _, calendar := range []string{"buddhist", "persian"} {
			if tables[calendar] != nil && sharedByCalendars.MatchString(key) {
				tables[calendar][key] = value
			}
		}
	}
	for _, region := range []string{"HK", "MO", "PS"} { // Chrome always uses their short names
		key := "territories/" + region
		tables["names"][key] = cmp.Or(tables["names"][key+"-alt-short"], tables["names"][key])
	}
	// Chrome has no names for the languages that it does not know by a short code.
	maps.DeleteFunc(tables["names"], func(key, _ string) bool { return rare.MatchString(key) && !common.MatchString(key) })
	return tables
}

var (
	sharedByCalendars = regexp.MustCompile(`^(days|dayPeriods|timeFormats|dateTimeFormats-atTime)/|^dateTimeFormats/\w+$`)

	rare   = regexp.MustCompile(`^languages/[a-z]{3}(-|$)`)
	common = regexp.MustCompile(`^languages/(ast|bho|ceb|chr|ckb|doi|fil|haw|hmn|ilo|kok|kri|lus|mai|mni|nso|und|yue)$`)
)

func writeZoneRules() {
	names, _ := zoneIdentifiers()
	goRoot := strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output())))
	for _, zone := range must(zip.OpenReader(filepath.Join(goRoot, "lib/time/zoneinfo.zip"))).File {
		if names[strings.ToLower(zone.Name)] == zone.Name {
			write("tz/"+zone.Name, must(io.ReadAll(must(zone.Open()))))
		}
	}
}

func (s source) addTo(tables map[string]table, prefix string) {
	if tables[s.table] == nil {
		tables[s.table] = table{}
	}
	pattern := regexp.MustCompile(s.pattern)
	for key, value := range flatten(s.file, prefix) {
		if groups := pattern.FindStringSubmatch(key); groups != nil && !unused.MatchString(key) {
			tables[s.table][strings.Join(groups[1:], "")] = value
		}
	}
}

// flatten returns the values of a JSON file whose paths have a prefix, by the rest of their paths.
func flatten(file, prefix string) table {
	text, err := os.ReadFile(filepath.Join(root, file+".json"))
	if os.IsNotExist(err) { // not every locale names scripts and variants
		return nil
	}
	var whole any
	must(0, json.Unmarshal(must(text, err), &whole))
	flat := table{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				walk(path+key+"/", inner)
			}
		case []any:
			for i, inner := range value {
				walk(path+strconv.Itoa(i)+"/", inner)
			}
		default:
			if key, ok := strings.CutPrefix(path, prefix); ok {
				flat[strings.TrimSuffix(key, "/")] = fmt.Sprint(value)
			}
		}
	}
	walk("", whole)
	return flat
}

// without returns how a table differs from its parent's. An empty value takes a key away.
func (t table) without(parent table) table {
	own := table{}
	for _, keys := range []table{t, parent} {
		for key := range keys {
			if t[key] != parent[key] {
				own[key] = t[key]
			}
		}
	}
	return own
}

func (t table) write(name string) {
	var text []byte
	for _, key := range slices.Sorted(maps.Keys(t)) {
		text = fmt.Appendf(text, "%s\t%s\n", key, t[key])
	}
	if len(t) > 0 {
		write(name, text)
	}
}

func write(name string, content []byte) {
	must(must(archive.Create(name)).Write(content))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
