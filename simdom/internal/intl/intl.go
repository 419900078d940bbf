// Package intl formats numbers and dates as Chrome's Intl does, for the locales
// and options that forms commonly use. For any other it returns an error that
// names it, and never a guess.
package intl

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Options are a formatter's options, each as a string. The key "locale" holds
// the first locale that was asked for.
type Options map[string]string

// A Part is a piece of formatted text, as formatToParts gives it.
type Part struct {
	Type, Value string
}

// Parts are a whole formatted text.
type Parts []Part

func (p Parts) String() string {
	var text strings.Builder
	for _, part := range p {
		text.WriteString(part.Value)
	}
	return text.String()
}

func (p *Parts) add(kind, text string) {
	if text != "" {
		*p = append(*p, Part{kind, text})
	}
}

// Locale is the locale that was asked for, or the browser's.
func (o Options) Locale() string {
	if locale := o["locale"]; locale != "" && locale != "default" {
		return locale
	}
	return "en-US"
}

// Allow fails for an option that is not listed, or whose value is not one of
// those listed for it, separated by spaces. An empty list allows any value.
func (o Options) Allow(known map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(o)) {
		values, ok := known[name]
		if !ok || values != "" && !slices.Contains(strings.Fields(values), o[name]) {
			return fmt.Errorf("%s %q", name, o[name])
		}
	}
	return nil
}

// English is the list of locales for [Options.Allow] that mean en-US.
const English = "default en en-US en-us"

func (o Options) integer(name string, fallback int) int {
	if n, err := strconv.Atoi(o[name]); err == nil {
		return min(max(n, 0), 100)
	}
	return fallback
}

// List joins items as Intl.ListFormat does in English, with "and" or with "or".
func List(items []string, or bool) Parts {
	last := "and "
	if or {
		last = "or "
	}
	var parts Parts
	for i, item := range items {
		switch {
		case i == 0:
		case len(items) == 2:
			parts.add("literal", " "+last)
		case i == len(items)-1:
			parts.add("literal", ", "+last)
		default:
			parts.add("literal", ", ")
		}
		parts.add("element", item)
	}
	return parts
}
