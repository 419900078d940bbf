package field

import (
	"math/rand/v2"
	"regexp"
	"testing"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/unicodesets"
)

// What Chrome makes of particular values is tested in package differential.

type attrs map[string]string

func (a attrs) LookupAttr(name string) (string, bool) {
	value, ok := a[name]
	return value, ok
}

var valueTypes = []Type{Text, URL, Email, Number, Range, Color, Date, Month, Week, Time, DateTime}

func TestFormatAndParseAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		for _, kind := range []Type{Number, Date, Month, Week, Time, DateTime} {
			number := float64(random.Int64N(8e12) - 2e12)
			if kind == Month {
				number = float64(random.IntN(20000) - 10000)
			}
			text := kind.Format(number)
			if parsed, ok := kind.Parse(text); !ok || kind.Format(parsed) != text || parsed > number && kind != Time {
				t.Fatalf("%s: %v is written %q, which reads as %v, %v", kind, number, text, parsed, ok)
			}
		}
	}
}

func TestSliderAlwaysHoldsAValidValue(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	number := func(most int) string { return Number.Format(float64(random.IntN(most*10)) / 10) }
	for range 2000 {
		limits := attrs{"min": number(20), "max": number(100), "step": number(5)}
		in := Input{Type: Range, Attrs: limits}
		value := in.Sanitize(number(200))
		for _, key := range []string{"", "ArrowUp", "PageDown", "End", "ArrowUp", "Home", "ArrowDown"} {
			value = in.StepByKey(value, key)
			if failed, _ := in.Check(value); failed != 0 {
				t.Fatalf("%v: after %q the value %s fails %b", limits, key, value, failed)
			}
		}
	}
}

// Where the two dialects mean the same, Go's regexp is a second opinion.
func TestPatternsAgreeWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 500 {
		pattern := ""
		for range 1 + random.IntN(3) {
			pattern += pick("a", ".", `\d`, `\W`, `\.`, "[a-c]", `[^a\d]`, `[\Da]`, `[^\Wb]`, `[\-é]`, "(a|b1)", "(?:é|)") + pick("", "", "*", "+", "?", "{2}", "{1,2}?")
		}
		reference := regexp.MustCompile("^(?:" + pattern + ")$")
		for range 20 {
			value := pick("a", "b", "1", "é") + pick("", "a", "1", ".", "-") + pick("", "", "c", "é")
			if got, err := matchesPattern(pattern, value); err != nil || got != reference.MatchString(value) {
				t.Fatalf("%s on %q = %v, %v", pattern, value, got, err)
			}
		}
	}
}

func FuzzSanitize(f *testing.F) {
	for _, seed := range []string{"", " a@b , c\n", "-1.5e3", "2024-02-29T23:59:59.999", "2020-W53", "275760-09-13", "rgb(1 2 3)", "12:00"} {
		f.Add(seed, "1", "0.1")
	}
	f.Fuzz(func(t *testing.T, value, low, step string) {
		for _, kind := range valueTypes {
			in := Input{Type: kind, Attrs: attrs{"min": low, "step": step, "multiple": ""}}
			clean := in.Sanitize(value)
			if again := in.Sanitize(clean); again != clean && kind != Range {
				t.Errorf("%s: %q becomes %q and then %q", kind, value, clean, again)
			}
			if _, err := in.Check(clean); err != nil {
				t.Error(err)
			}
		}
	})
}

func FuzzPattern(f *testing.F) {
	for _, seed := range []string{`[a-z\-]+`, `[\w--\d]`, `[[a-f]&&[^c]]`, `(?<x>a)\k<x>`, `\p{L}{2,}`, `[\q{ab|c}]`, `\u{1F600}\ud83d\ude00`, `(?i:a)|`, `[^]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		if source, _ := unicodesets.Translate(pattern); utf8.ValidString(pattern) && !utf8.ValidString(source) {
			t.Errorf("%q is translated to %q", pattern, source)
		}
		compilePattern(pattern)
	})
}
