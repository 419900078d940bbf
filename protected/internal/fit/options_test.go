package fit

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

// dropdown reads options as "label=value;...". One with no value gets an opaque one.
func dropdown(lang, options string) Control {
	control := Control{Target: engine.Target{Kind: engine.KindSelect}, Details: batch.Details{Language: lang}}
	for i, option := range strings.Split(options, ";") {
		label, value, ok := strings.Cut(option, "=")
		if !ok {
			value = "o-" + strconv.Itoa(i)
		}
		label, disabled := strings.CutPrefix(label, "!")
		control.Options = append(control.Options, engine.Option{Label: label, Value: value, Disabled: disabled})
	}
	return control
}

func numbered(from int, labels ...string) string {
	for i := range labels {
		labels[i] += "=" + strconv.Itoa(from+i)
	}
	return strings.Join(labels, ";")
}

func TestOptions(t *testing.T) {
	years := func(control Control) Codes { return Years(control, 2030) }
	unknown := func() []string { return strings.Split("a b c d e f g h i j k l", " ") }
	for _, c := range []struct {
		read                      func(Control) Codes
		lang, options, code, want string
	}{
		{Months, "en", numbered(0, "01", "02", "03", "04", "05", "06", "07", "08", "09", "10", "11", "12"), "3", "03"},
		{Months, "en", "Month=;01 - January;02 - February", "2", "02 - February"},
		{Months, "ja", "月=;1月;2月;12月", "12", "12月"},
		{Months, "", "Miesiąc=;września;października;listopada", "11", "listopada"},
		{Months, "en", "listopad", "11", ""},
		{Months, "hr", "rujan;listopad;studeni", "10", "listopad"},
		{Months, "de", "Monat=;Jan;Feb;Mar;May;Oct;Dec", "10", "Oct"},
		{Months, "sw", "?=0;" + numbered(1, unknown()...), "3", "c"},
		{Months, "sw", numbered(0, unknown()...), "3", "c"},
		{Months, "sw", numbered(1, "a", "b", "c"), "3", ""},
		{Months, "en", "!January;February", "1", ""},
		{Days, "de", "Tag=0;01.=0;02.=1", "2", "02."},
		{years, "en", "YY=;29;30;31", "2030", "30"},
		{years, "en", "2029=30;2030=31", "2030", "2030"},
		{years, "ja", "令和12年;令和30年", "2030", ""},
		{years, "ja", "令和11年=2029;令和12年=2030", "2030", "令和12年"},
		{years, "ja", "令和12年 (2030)", "2030", "令和12年 (2030)"},
		{Expiries, "en", "11/30;12/30", "2030-12", "12/30"},
		{Expiries, "fr", "novembre 2030;décembre 2030", "2030-12", "décembre 2030"},
		{Dates, "en", "22 Aug 1984;23 Aug 1984", "1984-08-23", "23 Aug 1984"},
		{Countries, "de", "Bitte wählen=;Schweiz=752;Schweden=17", "SE", "Schweden"},
		{Countries, "en", "Gambia=GA;Germany=GM", "GM", "Gambia"},
		{Countries, "en", "Germany=GM;Austrian=AU", "AU", ""},
		{Countries, "en", "Select=;Swiss=CH;Swedish=SE", "SE", "Swedish"},
		{Countries, "en", "Swiss=q1;Swedish=SE;Danish=x7;Dutch=k2", "SE", ""},
		{Countries, "en", "Swiss=756;Swedish=752", "SE", ""},
		{Countries, "en", "Congo (Democratic People);Niger;Nigeria", "CG", ""},
		{Countries, "en", "Virgin Islands (US);Sweden (+46)", "US", ""},
		{Countries, "en", "Norway (+47);SE - Sweden", "SE", "SE - Sweden"},
		{Countries, "es", "GB;RU", "RU", "RU"},
		{Countries, "en", "ドイツ;スウェーデン", "SE", "スウェーデン"},
		{Countries, "en", "Guinea-Bissau;Equatorial Guinea;Guinea", "GN", "Guinea"},
	} {
		control, got := dropdown(c.lang, c.options), ""
		if i, ok := c.read(control).Find(control.Options, c.code); ok {
			got = control.Options[i].Label
		}
		if got != c.want {
			t.Errorf("%s in %s %q: got %q, want %q", c.code, c.lang, c.options, got, c.want)
		}
	}
}

func TestShuffledMonthsWithMisleadingValues(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, language := range cldr.Languages() {
		for _, declared := range []string{language.Code, ""} {
			months, labels := r.Perm(12), make([]string, 12)
			for i, month := range months {
				labels[i], _ = language.MonthNames(time.Month(month + 1))
			}
			for i, code := range Months(dropdown(declared, numbered(r.IntN(2), labels...))) {
				if code != strconv.Itoa(months[i]+1) {
					t.Errorf("%s declared as %q: %s is month %q", language.Code, declared, labels[i], code)
				}
			}
		}
	}
}

func TestText(t *testing.T) {
	for _, c := range [][2]string{
		{CardNumber(input{}.control(), "4111 1111 1111 1111"), "4111111111111111"},
		{CardNumber(input{pattern: `(\d{4} ){3}\d{4}`}.control(), "4111111111111111"), "4111 1111 1111 1111"},
		{CardNumber(input{pattern: `\d{4}-\d{6}-\d{5}`}.control(), "378282246310005"), "3782-822463-10005"},
		{Code(input{}.control(), "ab 12-3"), "ab 12-3"},
		{Code(input{pattern: `[A-Z0-9]+`}.control(), "ab 12-3"), "AB123"},
		{CountryText(input{}.control(), "Sweden"), "Sweden"},
		{CountryText(input{maxLength: 3}.control(), "Sweden"), "SWE"},
		{CountryText(input{maxLength: 2}.control(), "752"), "SE"},
		{CountryText(Control{Details: batch.Details{Combobox: true, Language: "de"}}, "SE"), "Schweden"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestParseName(t *testing.T) {
	if got, ok := ParseName("van der Berg,  Anna Maria"); !ok || got != (Name{"Anna Maria", "van der Berg"}) {
		t.Errorf("got %q, %t", got, ok)
	}
	for _, text := range []string{"Jane Doe", "John Doe, Jr.", "Doe,", "Doe, John, III", " , "} {
		if got, ok := ParseName(text); ok {
			t.Errorf("%q was split into %q", text, got)
		}
	}
}
