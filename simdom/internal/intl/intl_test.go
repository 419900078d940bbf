package intl_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/intl"
)

// The exact texts are checked against Chrome in the package answers.

type options map[string]string

func (o options) Text(name string) (string, bool) {
	text, ok := o[name]
	return text, ok
}

func (o options) Bool(name string) (value, defined bool) { return o[name] == "true", o[name] != "" }

func in(locale string, o options) intl.Request {
	return intl.Request{Locales: []string{locale}, Options: o}
}

func TestAFormattedAmountReadsBackAsItself(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	symbols := map[string]string{"minusSign": "-", "decimal": "."}
	for _, locale := range []string{"en-US", "en-IN", "de-CH", "fr-FR", "sv", "he"} {
		format, err := intl.NewNumberFormat(in(locale, options{"style": "currency", "currency": "EUR"}))
		if err != nil {
			t.Fatal(err)
		}
		for range 500 {
			amount := random.NormFloat64() * math.Pow10(random.IntN(12))
			parts := format.Format(intl.FromFloat(amount))
			var plain strings.Builder
			for _, part := range parts {
				if part.Type == "integer" || part.Type == "fraction" {
					plain.WriteString(part.Value)
				}
				plain.WriteString(symbols[part.Type])
			}
			got, err := strconv.ParseFloat(plain.String(), 64)
			if err != nil || math.Abs(got-amount) > 0.0051 {
				t.Fatalf("%s wrote %v as %q", locale, amount, parts)
			}
		}
	}
}

func TestAnyChoiceOfFieldsIsShownInEveryLanguage(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	forms := [][2]string{{"weekday", "long"}, {"year", "numeric"}, {"month", "short"}, {"day", "2-digit"}, {"hour", "numeric"},
		{"minute", "numeric"}, {"second", "2-digit"}, {"timeZoneName", "longGeneric"}}
	at := time.Date(2031, 3, 9, 15, 4, 5, 0, time.UTC)
	for locale := range strings.FieldsSeq(`ar bg ca cs da de el en es et fa fi fr he hi hr hu id it ja ko lt lv nb nl no
		pl pt ro ru sk sl sv th tr uk vi zh zh-HK`) {
		for range 20 {
			asked := options{"timeZone": "Asia/Tokyo"}
			for _, form := range forms {
				if random.IntN(2) == 0 {
					asked[form[0]] = form[1]
				}
			}
			format, err := intl.NewDateFormat(in(locale, asked), intl.Date|intl.Time, intl.Date)
			if err != nil {
				t.Fatal(err)
			}
			for _, parts := range []intl.Parts{format.Format(at), format.FormatRange(at, at.Add(time.Second<<random.IntN(27)))} {
				for name := range asked {
					if name != "timeZone" && !slices.ContainsFunc(parts, func(p intl.Part) bool { return p.Type == name }) {
						t.Fatalf("%s with %v gave %q, without the %s", locale, asked, parts, name)
					}
				}
			}
		}
	}
}

func TestWhatHasNoDataIsNamed(t *testing.T) {
	for want, request := range map[string]intl.Request{
		`locale "bn-IN"`:                   in("bn-IN", nil),
		`calendar "hebrew" in locale "he"`: in("he", options{"calendar": "hebrew"}),
	} {
		_, err := intl.NewDateFormat(request, intl.Date, intl.Date)
		failure, _ := errors.AsType[*intl.Error](err)
		if failure == nil || *failure != (intl.Error{Kind: intl.Unsupported, Message: want}) {
			t.Errorf("%v gave %v, want %s", request, err, want)
		}
	}
}
