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
			"Intl.NumberFormat":   formatterOf(newNumberFormatter),
			"Intl.DateTimeFormat": formatterOf(newDateFormatter),
			"Intl.ListFormat":     formatterOf(newListFormatter),
			"Intl.PluralRules":    pluralRulesBinding,
			"Intl.Collator":       collatorBinding,
		},
		Builtins: map[string]func(*js.Realm, *goja.Object){"Date": localiseDate},
		Admit:    localisePrimitives,
	}
}
