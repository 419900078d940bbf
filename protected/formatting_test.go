package protected_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

// formatter repeats its form in every way that the platform's own functions spell it, each
// as the name of an option. No text that it adds has a digit or a "q".
const formatter = `<!doctype html><meta charset=utf-8>
<form><label>Full name <input id=person></label><label>Date of birth <input id=born type=date></label>
<button type=button onclick="echo()">Echo</button></form><select id=list aria-label=Echoes></select>
<script>
function echo() {
  const date = new Date(born.value), [y, m, d] = born.value.split("-").map(Number), name = person.value;
  const texts = [
    date.toDateString(), date.toUTCString(), date.toISOString(), date.toString(), JSON.stringify({date}), date.getTime(),
    JSON.stringify({y, m, d}), JSON.stringify({d: date.getUTCDate(), m: date.getUTCMonth(), y}), "?" + new URLSearchParams({m, d, y}),
    encodeURIComponent(date.toUTCString()), btoa(born.value), JSON.stringify(JSON.stringify(name.split(" "))),
    escape(name), encodeURI(name), unescape(encodeURIComponent(name)), name.toUpperCase().split(" ").reverse().join("/"),
    name.normalize("NFD"), new Intl.ListFormat("de").format(name.split(" ")),
  ];
  const locales = "ar ar-EG bg ca cs da de de-AT el en en-GB en-CA en-IN es es-MX et fi fr fr-CA he hi hr hu id is it ja ko lt lv nb nl " +
    "pl pt pt-PT ro ru sk sl sv th tr uk vi zh zh-TW";
  const styles = ["full", "long", "medium", "short"].map(dateStyle => ({dateStyle}));
  styles.push({}, {dateStyle: "medium", timeStyle: "short"}, {year: "2-digit", month: "2-digit", day: "2-digit"}, {year: "numeric", month: "short", day: "numeric"});
  for (const locale of locales.split(" ")) {
    for (const style of styles) texts.push(new Intl.DateTimeFormat(locale, {...style, timeZone: "UTC"}).format(date));
  }
  texts.push("?" + new URLSearchParams({on: date.toLocaleDateString("ru", {dateStyle: "long", timeZone: "UTC"})}));
  list.replaceChildren(...texts.map(text => new Option(text, "")));
}
</script>`

// notOfTheValue matches what is left of a time of day, a zone and an escape.
var notOfTheValue = regexp.MustCompile(`%2000%3A00%3A00|%[0-9A-F]{2}|\pN+(?:(?:[:.]| h )\pN\pN)+\pN?|GMT.\d+`)

func TestNoFormattingShowsASecret(t *testing.T) {
	ctx := t.Context()
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, formatter) })
	random := rand.New(rand.NewPCG(5, 6))
	// Each month has names of its own. The earlier fills' dates stay secret, and harm no later one.
	s, err := engine.Launch(ctx, chrometest.Launcher(t), engine.Options{Handler: site})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close(ctx)
	for month := time.January; month <= time.December; month++ {
		born := time.Date(1935+random.IntN(80), month, 1+random.IntN(28), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		name := fmt.Sprintf("Qz%cé O'Qö%cq", 'a'+random.IntN(26), 'a'+random.IntN(26))
		for _, text := range echoesOf(t, s, map[string]string{"full_name": name, "date_of_birth": born}) {
			left := notOfTheValue.ReplaceAllString(strings.NewReplacer("thg", "", "quarta", "", "quinta", "").Replace(text), "")
			if !strings.Contains(text, "[redacted]") || strings.ContainsFunc(left, unicode.IsDigit) || strings.ContainsAny(left, "qQ") {
				t.Errorf("%s, born on %s, shows in %q", name, born, text)
			}
		}
	}
}

func echoesOf(t *testing.T, s *engine.Session, values map[string]string) (texts []string) {
	t.Helper()
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx := t.Context()
	must(s.Navigate(ctx, "https://shop.test/"))
	page, err := s.Observe(ctx, engine.ObserveRequest{})
	must(page, err)
	must(protected.Fill(ctx, s, page.FillableForms[0], protected.NewValues(values), nil))
	must(s.Act(ctx, engine.ActRequest{Target: page.Targets[2].Ref, Action: engine.Click}))
	page, err = s.Observe(ctx, engine.ObserveRequest{})
	must(page, err)
	for _, option := range page.Targets[3].Options {
		texts = append(texts, option.Label)
	}
	if len(texts) < 300 {
		t.Fatalf("the page made only %d echoes", len(texts))
	}
	return texts
}
