package intl

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// DefaultLocale is the browser's.
const DefaultLocale = "en-US"

// chromeLanguages are those in which Chrome formats. It passes over a request for any other.
const chromeLanguages = "af ak am ar az bg bn bs ca cs da de el en es et fa fi fil fr gu he hi hr hu id it ja kk kn ko kok lt lv " +
	"ml mr ms nb nl no pa pl pt ro ru sd sk sl sr sv sw ta te th tr uk ur uz vi zh"

func chromeHas(service, language string) bool {
	switch service {
	case "PluralRules", "Segmenter":
		_, ok := shared("plurals")["cardinal/"+language+"/other"]
		return ok && language != "und"
	case "Collator":
		return hasWord(chromeLanguages, language) && !hasWord("ak az bs kk kok pa sd uz", language)
	}
	return hasWord(chromeLanguages, language)
}

// SupportedLocales is supportedLocalesOf of a constructor such as "NumberFormat".
func SupportedLocales(service string, locales []string) ([]string, error) {
	names, err := Canonical(locales)
	return slices.DeleteFunc(names, func(name string) bool { return !chromeHas(service, splitTag(name).Language) }), err
}

// A locale is the outcome of a request.
type locale struct {
	// asked is the tag that was chosen, and resolved as much of it as has had an effect.
	asked, resolved Tag
	// data names its tables, or is "" if there are none.
	data string
}

func (l *locale) table(name string) table { return localized(l.data, name) }

// anyLocale chooses among the requested locales, for a service that needs no tables.
func (r *reader) anyLocale() *locale {
	chosen := splitTag(DefaultLocale)
	for _, name := range slices.Backward(r.Locales) {
		t, err := ParseTag(name)
		if err != nil {
			r.err = err
		} else if chromeHas(r.service, t.Language) {
			chosen = t
		}
	}
	l := &locale{asked: chosen, resolved: Tag{Language: chosen.Language}}
	script := chosen.Script
	if chosen.Language == "zh" {
		script = chosen.Maximize().Script
	}
	for _, t := range []Tag{{Script: script, Region: chosen.Region}, {Script: script}, {Region: chosen.Region}, {}} {
		name := joinSubtags(chosen.Language, t.Script, t.Region)
		if _, ok := shared("locales")[name]; ok || name == "zh-Hans-CN" {
			l.data, l.resolved.Region = name, t.Region
			if t.Script == chosen.Script {
				l.resolved.Script = t.Script
			}
			break
		}
	}
	return l
}

// locale chooses among the requested locales. If Chrome's choice has no data here, the reader fails.
func (r *reader) locale() *locale {
	l := r.anyLocale()
	if l.data == "" {
		r.fail(Unsupported, "locale %q", l.asked.BaseName())
		l.data = DefaultLocale
	}
	return l
}

// keyword reads an option that could also be given in a tag.
func (r *reader) keyword(name string) string {
	text, ok := r.Options.Text(name)
	if _, err := ParseTag("und-u-ca-" + text); ok && (err != nil || len(text) < 3) {
		r.fail(RangeError, "Invalid %s : %s", name, text)
	}
	return strings.ToLower(text)
}

// setting returns the option if it is known, else the tag's keyword if that is, else "".
func (l *locale) setting(key, option string, known func(string) bool) string {
	inTag, ok := l.asked.Keywords[key]
	inTag = cmp.Or(inTag, "true")
	switch {
	case known(option) && option != inTag:
		return option
	case ok && known(inTag):
		l.resolved = l.resolved.with(key, inTag)
		return inTag
	case known(option):
		return option
	}
	return ""
}

func oneOf(words string) func(string) bool {
	return func(word string) bool { return hasWord(words, word) }
}

// A numbering is a numbering system.
type numbering string

func (r *reader) numbering(l *locale) numbering {
	option := ""
	if _, ok := r.Options.Text("numberingSystem"); ok {
		option = r.keyword("numberingSystem")
	}
	chosen := l.setting("nu", option, func(name string) bool { return name != "" && shared("digits")[name] != "" })
	return numbering(cmp.Or(chosen, l.table("numbers")["defaultNumberingSystem"]))
}

// write replaces the ASCII digits in a text.
func (n numbering) write(text string) string {
	if n == "latn" {
		return text
	}
	digits := []rune(shared("digits")[string(n)])
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return digits[r-'0']
		}
		return r
	}, text)
}

const (
	hourCycles = "h11 h12 h23 h24"
	calendars  = "buddhist chinese coptic dangi ethioaa ethiopic gregory hebrew indian islamic islamic-civil islamic-rgsa " +
		"islamic-tbla islamic-umalqura iso8601 japanese persian roc"
	collations = "compat emoji eor phonebk pinyin searchjl stroke trad unihan zhuyin"
)

var weekdays = [7]string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}

// SupportedValues is Intl.supportedValuesOf.
func SupportedValues(key string) ([]string, error) {
	switch key {
	case "calendar":
		return strings.Fields(calendars), nil
	case "collation":
		return strings.Fields(collations), nil
	case "currency":
		return shared("inUse").under(""), nil
	case "numberingSystem":
		return shared("digits").under(""), nil
	case "timeZone":
		return shared("zoneRegions").under(""), nil
	case "unit":
		return strings.Fields(simpleUnits), nil
	}
	return nil, errorf(RangeError, "Invalid key : %s", key)
}

func (t Tag) likelyRegion() string {
	if t.Region != "" {
		return t.Region
	}
	return t.Maximize().Region
}

// preferred returns the tag's keyword, or else what its region prefers.
func (t Tag) preferred(key string, usual ...string) []string {
	if value := t.Keywords[key]; value != "" {
		return []string{value}
	}
	return usual
}

// Calendars is getCalendars.
func (t Tag) Calendars() []string {
	usual := []string{}
	prefix := "calendar/" + t.likelyRegion() + "/"
	for i := '0'; shared("regions")[prefix+string(i)] != ""; i++ {
		usual = append(usual, strings.Replace(shared("regions")[prefix+string(i)], "gregorian", "gregory", 1))
	}
	if len(usual) == 0 {
		usual = []string{"gregory"}
	}
	return t.preferred("ca", usual...)
}

// Collations is getCollations.
func (t Tag) Collations() []string {
	own := map[string]string{"ar": "compat", "de": "phonebk", "es": "trad", "fi": "trad", "sv": "trad", "vi": "trad",
		"ja": "unihan", "ko": "searchjl unihan", "zh": "pinyin stroke zhuyin"}[t.Language]
	return t.preferred("co", slices.Sorted(strings.FieldsSeq("emoji eor "+own))...)
}

// HourCycles is getHourCycles.
func (t Tag) HourCycles() []string {
	region := t.likelyRegion()
	letter := shared("regions").first("timeData/"+t.Language+"-"+region, "timeData/"+region, "timeData/001")
	return t.preferred("hc", hourCycleOf(letter[0]))
}

// NumberingSystems is getNumberingSystems.
func (t Tag) NumberingSystems() []string {
	usual := localized(t.BaseName(), "numbers")["defaultNumberingSystem"]
	return t.preferred("nu", cmp.Or(usual, localized(t.Language, "numbers")["defaultNumberingSystem"], "latn"))
}

// TimeZones is getTimeZones.
func (t Tag) TimeZones() []string {
	zones := slices.Sorted(maps.Keys(shared("zoneRegions")))
	return slices.DeleteFunc(zones, func(zone string) bool { return shared("zoneRegions")[zone] != t.Region })
}

// Direction is "ltr" or "rtl".
func (t Tag) Direction() string {
	if shared("rightToLeft")[t.Maximize().Script] != "" {
		return "rtl"
	}
	return "ltr"
}

// Week is getWeekInfo. Monday is 1 and Sunday 7.
func (t Tag) Week() (firstDay int, weekend []int) {
	region := t.likelyRegion()
	number := func(day string) int { return (slices.Index(weekdays[:], day)+6)%7 + 1 }
	usual := func(key string) string { return shared("regions").first(key+"/"+region, key+"/001") }
	weekend = slices.Compact([]int{number(usual("weekendStart")), number(usual("weekendEnd"))})
	return number(t.preferred("fw", usual("firstDay"))[0]), weekend
}
