package intl

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Tag is a Unicode locale identifier in canonical form. It is Intl.Locale.
type Tag struct {
	Language, Script, Region string
	Variants                 []string
	// Keywords are those of the -u- extension. The value "true" is kept as "".
	Keywords map[string]string
	// extensions are the others, each with its letter first.
	extensions []string
}

var tagSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([a-z]{2,3}|[a-z]{5,8})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?((?:-(?:[a-z\d]{5,8}|\d[a-z\d]{3}))*)` +
		`((?:-[a-wyz\d](?:-[a-z\d]{2,8})+)*)(-x(?:-[a-z\d]{1,8})+)?$`)
})

// ParseTag reads a locale identifier and replaces its outdated codes.
func ParseTag(text string) (Tag, error) {
	groups := tagSyntax().FindStringSubmatch(strings.ToLower(text))
	if groups == nil {
		return Tag{}, errorf(RangeError, "Invalid language tag: %s", text)
	}
	t := Tag{Language: groups[1], Region: strings.ToUpper(groups[3]), Variants: subtags(groups[4])}
	if script := groups[2]; script != "" {
		t.Script = strings.ToUpper(script[:1]) + script[1:]
	}
	slices.Sort(t.Variants)
	repeats := len(slices.Compact(slices.Clone(t.Variants))) < len(t.Variants)
	if repeats || !t.readExtensions(subtags(groups[5])) {
		return Tag{}, errorf(RangeError, "Invalid language tag: %s", text)
	}
	if private := groups[6]; private != "" {
		t.extensions = append(t.extensions, private[1:])
	}
	t.replaceAliases()
	return t, nil
}

func subtags(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '-' })
}

// readExtensions reports false if a letter starts two of them.
func (t *Tag) readExtensions(rest []string) bool {
	seen := ""
	for len(rest) > 0 {
		end := 1
		for end < len(rest) && len(rest[end]) > 1 {
			end++
		}
		letter := rest[0]
		if strings.Contains(seen, letter) {
			return false
		}
		seen += letter
		if letter == "u" {
			t.readKeywords(rest[1:end])
		} else {
			t.extensions = append(t.extensions, strings.Join(rest[:end], "-"))
		}
		rest = rest[end:]
	}
	return true
}

func (t *Tag) readKeywords(rest []string) {
	for i, key := range slices.Backward(rest) { // backward, as the first of a key counts
		if len(key) == 2 {
			*t = t.with(key, strings.Join(rest[i+1:], "-"))
			rest = rest[:i]
		}
	}
}

// with returns the tag with a keyword set.
func (t Tag) with(key, value string) Tag {
	switch value {
	case "true", "yes":
		value = ""
	case "islamicc":
		value = "islamic-civil"
	}
	keywords := map[string]string{}
	maps.Copy(keywords, t.Keywords)
	keywords[key] = value
	t.Keywords = keywords
	return t
}

func (t *Tag) replaceAliases() {
	if _, current := shared("locales")[t.BaseName()]; current {
		return
	}
	aliases := shared("aliases")
	if replacement := aliases["language/"+t.Language]; replacement != "" {
		modern := splitTag(replacement)
		t.Language, t.Script, t.Region = modern.Language, cmp.Or(t.Script, modern.Script), cmp.Or(t.Region, modern.Region)
	}
	t.Script = cmp.Or(aliases["script/"+t.Script], t.Script)
	if successors := strings.Fields(aliases["territory/"+t.Region]); len(successors) > 0 {
		likely := Tag{Language: t.Language, Script: t.Script}.Maximize().Region
		t.Region = successors[max(slices.Index(successors, likely), 0)]
	}
}

// splitTag reads a tag from the data, which needs no checks.
func splitTag(text string) Tag {
	parts := subtags(text)
	t := Tag{Language: parts[0]}
	for _, part := range parts[1:] {
		if len(part) == 4 {
			t.Script = part
		} else if len(part) < 4 {
			t.Region = part
		}
	}
	return t
}

func joinSubtags(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "-")
}

// BaseName is the tag without its extensions.
func (t Tag) BaseName() string {
	return joinSubtags(append([]string{t.Language, t.Script, t.Region}, t.Variants...)...)
}

func (t Tag) String() string {
	extensions := slices.Clone(t.extensions)
	if len(t.Keywords) > 0 {
		unicode := "u"
		for _, key := range slices.Sorted(maps.Keys(t.Keywords)) {
			unicode = joinSubtags(unicode, key, t.Keywords[key])
		}
		extensions = append(extensions, unicode)
	}
	order := func(extension string) string { return strings.Replace(extension[:1], "x", "~", 1) } // private use comes last
	slices.SortFunc(extensions, func(a, b string) int { return strings.Compare(order(a), order(b)) })
	return joinSubtags(append([]string{t.BaseName()}, extensions...)...)
}

// Maximize adds the likely script and region.
func (t Tag) Maximize() Tag {
	likely := shared("likely").first(joinSubtags(t.Language, t.Script, t.Region),
		joinSubtags(t.Language, t.Script), joinSubtags(t.Language, t.Region), t.Language)
	if t.Script == "" {
		likely = cmp.Or(shared("likely")[joinSubtags(t.Language, t.Region)], likely)
	}
	if likely == "" {
		return t
	}
	full := splitTag(likely)
	t.Language, t.Script, t.Region = full.Language, cmp.Or(t.Script, full.Script), cmp.Or(t.Region, full.Region)
	return t
}

// Minimize takes away what Maximize would add.
func (t Tag) Minimize() Tag {
	full := t.Maximize()
	for _, kept := range [][2]string{{"", ""}, {"", full.Region}, {full.Script, ""}} {
		short := full
		short.Script, short.Region = kept[0], kept[1]
		if short.Maximize().BaseName() == full.BaseName() {
			return short
		}
	}
	return full
}

// Canonical is Intl.getCanonicalLocales.
func Canonical(locales []string) ([]string, error) {
	names := []string{}
	for _, locale := range locales {
		t, err := ParseTag(locale)
		if err != nil {
			return nil, err
		}
		if name := t.String(); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, nil
}

// NewLocale is the constructor of Intl.Locale.
func NewLocale(text string, options Options) (Tag, error) {
	t, err := ParseTag(text)
	if err != nil {
		return t, err
	}
	r := &reader{Request: Request{Options: options}, service: "Locale"}
	t.Language, t.Script, t.Region = cmp.Or(r.text("language"), t.Language), cmp.Or(r.text("script"), t.Script), cmp.Or(r.text("region"), t.Region)
	if variants := r.text("variants"); variants != "" {
		t.Variants = subtags(variants)
	}
	keywords := map[string]string{
		"ca": r.keyword("calendar"), "co": r.keyword("collation"), "nu": r.keyword("numberingSystem"),
		"hc": r.choice("hourCycle", "", hourCycles), "kf": r.choice("caseFirst", "", "upper lower false"),
		"fw": r.text("firstDayOfWeek"),
	}
	if day := keywords["fw"]; len(day) == 1 && day >= "0" && day <= "7" {
		keywords["fw"] = weekdays[(day[0]-'0')%7]
	}
	if numeric, ok := options.Bool("numeric"); ok {
		keywords["kn"] = map[bool]string{true: "true", false: "false"}[numeric]
	}
	for key, value := range keywords {
		if value != "" {
			t = t.with(key, value)
		}
	}
	if r.err != nil {
		return t, r.err
	}
	return ParseTag(t.String())
}
