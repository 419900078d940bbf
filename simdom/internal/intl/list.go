package intl

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A ListFormat is Intl.ListFormat.
type ListFormat struct {
	Resolved
	locale *locale
	prefix string // of its patterns' keys
}

// NewListFormat is its constructor.
func NewListFormat(request Request) (*ListFormat, error) {
	r := &reader{Request: request, service: "ListFormat"}
	l := r.locale()
	kind, style := r.choice("type", "conjunction", "conjunction disjunction unit"), r.choice("style", "long", widths)
	f := listFormat(l, kind, style)
	f.Resolved = Resolved{{"locale", l.resolved.String()}, {"type", kind}, {"style", style}}
	return f, r.err
}

func listFormat(l *locale, kind, style string) *ListFormat {
	name := map[string]string{"conjunction": "standard", "disjunction": "or", "unit": "unit"}[kind]
	return &ListFormat{locale: l, prefix: name + widthSuffix(style) + "/"}
}

// widthSuffix is how CLDR's keys end for a width.
func widthSuffix(width string) string { return strings.TrimPrefix("-"+width, "-long") }

// Format joins items.
func (f *ListFormat) Format(items []string) Parts {
	elements := make([]Parts, len(items))
	for i, item := range items {
		elements[i] = Parts{{Type: "element", Value: item}}
	}
	return f.join(elements)
}

func (f *ListFormat) join(items []Parts) Parts {
	var parts Parts
	closing := ""
	for i, item := range items {
		key := "middle"
		switch {
		case i == len(items)-1:
			parts.extend(item...)
			continue
		case len(items) == 2:
			key = "2"
		case i == 0:
			key = "start"
		case i == len(items)-2:
			key = "end"
		}
		before, rest, _ := strings.Cut(f.locale.table("lists")[f.prefix+key], "{0}")
		between, after, _ := strings.Cut(rest, "{1}")
		parts.add(literal, before)
		parts.extend(item...)
		parts.add(literal, f.conjunction(between, items[i+1].String()))
		closing = after + closing
	}
	parts.add(literal, closing)
	return parts
}

var spanishSounds = sync.OnceValues(func() (i, o *regexp.Regexp) {
	return regexp.MustCompile(`(?i)^(i|hi$|hi[^ae])`), regexp.MustCompile(`(?i)^(o|ho|8|11$|11 )`)
})

// conjunction suits the word between two items to the second, as Spanish and Hebrew do.
func (f *ListFormat) conjunction(word, next string) string {
	switch f.locale.asked.Language {
	case "es":
		soundsI, soundsO := spanishSounds()
		if word == " y " && soundsI.MatchString(next) {
			return " e "
		}
		if word == " o " && soundsO.MatchString(next) {
			return " u "
		}
	case "he":
		if first, _ := utf8.DecodeRuneInString(next); strings.HasSuffix(word, "ו") && !unicode.Is(unicode.Hebrew, first) {
			return word + "-"
		}
	}
	return word
}
