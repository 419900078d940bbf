package intl

import (
	"cmp"
	"strings"
)

// DisplayNames is Intl.DisplayNames.
type DisplayNames struct {
	Resolved
	locale                *locale
	style, kind, fallback string
	dialect               bool
}

// NewDisplayNames is its constructor.
func NewDisplayNames(request Request) (*DisplayNames, error) {
	r := &reader{Request: request, service: "DisplayNames"}
	n := &DisplayNames{
		locale: r.locale(), style: r.choice("style", "long", widths),
		kind:     r.choice("type", "", "language region script currency calendar dateTimeField"),
		fallback: r.choice("fallback", "code", "code none"),
	}
	if n.kind == "" {
		r.fail(TypeError, "invalid_argument")
	}
	n.Resolved = Resolved{{"locale", n.locale.resolved.String()}, {"style", n.style}, {"type", n.kind}, {"fallback", n.fallback}}
	if display := r.choice("languageDisplay", "dialect", "dialect standard"); n.kind == "language" {
		n.dialect = display == "dialect"
		n.add("languageDisplay", display)
	}
	return n, r.err
}

// Of returns the name for a code, or "" for undefined.
func (n *DisplayNames) Of(code string) (string, error) {
	name, valid := n.lookup(code)
	if !valid {
		return "", errorf(RangeError, "invalid_argument")
	}
	if name == "" && n.fallback == "code" {
		return code, nil
	}
	return name, nil
}

func (n *DisplayNames) lookup(code string) (name string, valid bool) {
	switch n.kind {
	case "language":
		t, err := ParseTag(code)
		return n.language(t), err == nil && len(t.Keywords)+len(t.extensions) == 0
	case "region":
		t, err := ParseTag("und-" + code)
		return n.entry("territories/" + code), err == nil && t.Region != "" && len(code) <= 3
	case "script":
		t, err := ParseTag("und-" + code)
		return n.entry("scripts/" + t.Script), err == nil && t.Script != "" && len(code) == 4
	case "currency":
		code = strings.ToUpper(code)
		return n.locale.table("currencies")[code+"/displayName"], isCurrencyCode(code)
	case "calendar":
		_, err := ParseTag("und-u-ca-" + code)
		key := cmp.Or(map[string]string{"gregory": "gregorian", "ethioaa": "ethiopic-amete-alem"}[code], code)
		return n.entry("types/calendar/" + key), err == nil
	}
	key := cmp.Or(map[string]string{"weekOfYear": "week", "dayPeriod": "dayperiod", "timeZoneName": "zone"}[code], code)
	return n.locale.table("fields")[key+widthSuffix(n.style)+"/displayName"],
		hasWord("era year quarter month weekOfYear weekday day dayPeriod hour minute second timeZoneName", code)
}

func (n *DisplayNames) entry(key string) string {
	if n.style == "long" {
		return n.locale.table("names")[key]
	}
	return n.locale.table("names").first(key+"-alt-short", key)
}

func (n *DisplayNames) language(t Tag) string {
	name, script, region := n.entry("languages/"+t.Language), t.Script, t.Region
	for _, dialect := range [][2]string{{script, region}, {script, ""}, {"", region}} {
		own := n.entry("languages/" + joinSubtags(t.Language, dialect[0], dialect[1]))
		if n.dialect && own != "" && dialect != [2]string{} {
			name, script, region = own, strings.TrimPrefix(script, dialect[0]), strings.TrimPrefix(region, dialect[1])
			break
		}
	}
	keys := []string{"scripts/" + script, "territories/" + region}
	for _, variant := range t.Variants {
		keys = append(keys, "variants/"+strings.ToUpper(variant))
	}
	details := ""
	for _, key := range keys {
		_, code, _ := strings.Cut(key, "/")
		if code != "" && n.entry(key) == "" && n.fallback == "none" {
			return ""
		}
		detail := strings.NewReplacer("(", "[", ")", "]", "（", "［", "）", "］").Replace(cmp.Or(n.entry(key), code))
		if details != "" && detail != "" {
			detail = substitute(n.entry("localeDisplayPattern/localeSeparator"), details, detail)
		}
		details = cmp.Or(detail, details)
	}
	if details == "" || name == "" && n.fallback == "none" {
		return name
	}
	return substitute(n.entry("localeDisplayPattern/localePattern"), cmp.Or(name, t.Language), details)
}
