package fit

import (
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

func BenchmarkCountries(b *testing.B) {
	var labels []string
	for _, first := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		for _, second := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
			if country := cldr.CountryOfCode(string(first) + string(second)); country != "" {
				labels = append(labels, cldr.For("de").CountryName(country))
			}
		}
	}
	for name, lang := range map[string]string{"declared": "de", "undeclared": ""} {
		control := dropdown(lang, strings.Join(labels, ";"))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Countries(control)
			}
		})
	}
}

func BenchmarkExpiry(b *testing.B) {
	control := input{placeholder: "MM/YY", label: "Expiry date", maxLength: 5}.control()
	for b.Loop() {
		Expiry(control, Date{Year: 2031, Month: 3})
	}
}
