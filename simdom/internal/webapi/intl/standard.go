// Package intl binds Intl, and the methods that format for a locale.
package intl

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Intl":                    namespaceBinding,
			"Intl.Collator":           collatorBinding,
			"Intl.DateTimeFormat":     dateFormatBinding,
			"Intl.DisplayNames":       displayNamesBinding,
			"Intl.DurationFormat":     durationFormatBinding,
			"Intl.ListFormat":         listFormatBinding,
			"Intl.Locale":             localeBinding,
			"Intl.NumberFormat":       numberFormatBinding,
			"Intl.PluralRules":        pluralRulesBinding,
			"Intl.RelativeTimeFormat": relativeTimeBinding,
			"Intl.Segmenter":          segmenterBinding,
		},
		Builtins: map[string]func(*js.Realm, *goja.Object){"Date": localiseDate},
		Admit:    localisePrimitives,
	}
}
