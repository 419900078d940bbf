package intl_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/intl"
)

// The exact texts are checked against Chrome by the scenario scripting/data.

func TestAFormattedAmountReadsBackAsItself(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	symbols := map[string]string{"minusSign": "-", "decimal": "."}
	for _, locale := range []string{"en-US", "en-GB", "de-DE", "fr-FR"} {
		format, err := intl.NewNumberFormat(intl.Options{"locale": locale, "style": "currency", "currency": "EUR"})
		if err != nil {
			t.Fatal(err)
		}
		for range 500 {
			amount := random.NormFloat64() * math.Pow10(random.IntN(12))
			var plain strings.Builder
			for _, part := range format.Format(amount) {
				if part.Type == "integer" || part.Type == "fraction" {
					plain.WriteString(part.Value)
				}
				plain.WriteString(symbols[part.Type])
			}
			if got, err := strconv.ParseFloat(plain.String(), 64); err != nil || math.Abs(got-amount) > 0.0051 {
				t.Fatalf("%s wrote %v as %q", locale, amount, format.Format(amount))
			}
		}
	}
}

func TestWhatIsNotKnownIsNamed(t *testing.T) {
	for want, options := range map[string]intl.Options{
		`locale "ja"`:              {"locale": "ja"},
		`timeZone "Europe/Berlin"`: {"timeZone": "Europe/Berlin"},
		`era "long"`:               {"era": "long"},
		"that choice of fields":    {"year": "numeric", "day": "numeric"},
	} {
		if _, err := intl.NewDateFormat(options, intl.Date, intl.Date); err == nil || err.Error() != want {
			t.Errorf("%v gave %v, want %s", options, err, want)
		}
	}
}
