package protected_test

import (
	"bytes"
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/protected"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// A plant is a set of generated secrets. Each is built around markers of plain
// letters or digits, which every escaping leaves as they are, so the search for them
// shares nothing with the redaction under test.
type plant struct {
	values  map[forms.Key]string
	markers []string
}

func newPlant(seed uint64) plant {
	r := rand.New(rand.NewPCG(seed, 0))
	var p plant
	random := func(alphabet string, n int) string {
		runes := []rune(alphabet)
		text := make([]rune, n)
		for i := range text {
			text[i] = runes[r.IntN(len(runes))]
		}
		return string(text)
	}
	marker := func(alphabet string, n int) string {
		p.markers = append(p.markers, random(alphabet, n))
		return p.markers[len(p.markers)-1]
	}
	word := func() string { return marker("bcdfghjklmnpqrstvwxz", 7) }
	awkward := func() string { return random(`&"'<>%+\/?#=;:.,-_ éß日😀`, 1+r.IntN(3)) }
	year, month, day := 1950+r.IntN(50), 1+r.IntN(12), 1+r.IntN(28)
	p.values = map[forms.Key]string{
		"username": word() + "+tag@mail.test", "password": word() + awkward() + word() + strings.TrimSpace(awkward()),
		"cardholder": "Zoë O'" + word(), "pan": marker("0123456789", 16), "exp_month": "3", "exp_year": "2031", "cvv": random("123456789", 3),
		"full_name": word() + "ø, " + word(), "document_number": "X" + marker("0123456789", 8),
		"date_of_birth": fmt.Sprintf("%d-%02d-%02d", year, month, day),
	}
	p.markers = append(p.markers, fmt.Sprintf("%02d%02d%d", day, month, year), fmt.Sprintf("%d%02d%02d", year, month, day),
		"echo"+p.values["cvv"], "echo0331")
	return p
}

var notMarker = regexp.MustCompile(`%(25)?[0-9a-f]{2}|[^a-z0-9]`)

// shownIn returns a marker that the text holds, regrouped or as bytes too.
func (p plant) shownIn(text string) string {
	text = strings.ToLower(text)
	packed := notMarker.ReplaceAllString(text, "")
	for _, marker := range p.markers {
		asBytes := strings.Trim(fmt.Sprintf("%d", []byte(marker)), "[]")
		if strings.Contains(text, marker) || strings.Contains(packed, marker) || strings.Contains(packed, hex.EncodeToString([]byte(marker))) || strings.Contains(text, asBytes) {
			return marker
		}
	}
	return ""
}

func (p plant) search(t *testing.T, where, text string) {
	t.Helper()
	if marker := p.shownIn(text); marker != "" {
		at := max(strings.Index(strings.ToLower(text), marker)-80, 0)
		t.Fatalf("%s shows %q of %q: %.240s", where, marker, p.values, text[at:])
	}
}

// renderings returns all that fmt, JSON, gob, slog and go-cmp make of a value.
func renderings(value any) string {
	var out bytes.Buffer
	// In an unexported field, fmt calls none of the value's methods.
	hidden := struct{ value any }{value}
	for verb := range strings.FieldsSeq("%v %+v %#v %s %q %x %d %p %w") {
		fmt.Fprintf(&out, verb+verb+"\n", value, hidden)
	}
	fmt.Fprintln(&out, json.NewEncoder(&out).Encode(value), gob.NewEncoder(&out).Encode(value))
	slog.New(slog.NewTextHandler(&out, nil)).Info("text", "value", value)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("json", "value", value)
	everyField := cmp.Exporter(func(reflect.Type) bool { return true })
	out.WriteString(cmp.Diff(nil, value, everyField) + cmp.Diff([]any{hidden}, []any{}, everyField))
	if err, ok := value.(error); ok && errors.Unwrap(err) != nil {
		out.WriteString(renderings(errors.Unwrap(err)))
	}
	return out.String()
}

func TestTheSearchFindsWhatIsThere(t *testing.T) {
	p := newPlant(0)
	for key, value := range p.values {
		if key == forms.KeyExpMonth || key == forms.KeyExpYear {
			continue
		}
		for _, spelling := range echoes(string(key), value) {
			if p.shownIn(renderings(struct{ text string }{"echo " + spelling})) == "" {
				t.Errorf("%s went unseen as %q", key, spelling)
			}
		}
	}
}

func TestNoTypeShowsItsSecret(t *testing.T) {
	target := engine.Target{Ref: "t1", Kind: engine.KindInput, Meaning: "email"}
	form := engine.Form{FillRef: "f1", Fields: []engine.Field{{Key: forms.KeyPassword}}}
	holders := func(p plant) []any {
		secret := p.values["password"]
		candidates := matchfill.Map(map[string]string{"email": secret})
		groups := matchfill.Groups{abtest.Group("all", p.values), {Artifact: matchfill.NewArtifact(p.values)}}
		var derived batch.Values[engine.TargetRef, engine.Option]
		derived.SetText("t1", secret)
		derived.Redact(secret)
		return []any{
			matchfill.Text(secret), matchfill.NewArtifact(secret), candidates, &candidates[0], groups,
			matchfill.Match(target, candidates, matchfill.Options{}), matchfill.MatchForm(form, groups, matchfill.Options{}),
			matchfill.Match(target, abtest.MatchStore(candidates...), matchfill.Options{}),
			abtest.ResolvedValue(secret), abtest.ResolvedArtifact(p.values), matchfill.Group{Artifact: groups[0].Artifact},
			protected.NewValues(p.values), derived, assist.OpenAI{Key: assist.NewKey(secret)},
			abtest.MatchStore(candidates...), abtest.GroupStore(groups...), abtest.Resolver(map[string]matchfill.Resolved{"k": abtest.ResolvedValue(secret)}),
		}
	}
	for seed := range uint64(5) {
		p := newPlant(seed)
		others := holders(newPlant(seed + 100))
		for i, holder := range holders(p) {
			diff := cmp.Diff(holder, others[i], cmp.Exporter(func(reflect.Type) bool { return true }))
			p.search(t, fmt.Sprintf("%T", holder), renderings(holder)+diff)
		}
	}
}

// echoes returns the spellings in which the site repeats a field.
func echoes(name, value string) []string {
	list := []string{value, strings.ToUpper(value), url.QueryEscape(value), url.PathEscape(value), url.QueryEscape(url.QueryEscape(value))}
	if name == "pan" || name == "document_number" {
		for _, gap := range []string{" ", "-", "\u00a0"} {
			list = append(list, regexp.MustCompile(`.{4}\B`).ReplaceAllString(value, "${0}"+gap))
		}
	}
	return list
}

const echoForms = `<!doctype html><meta charset=utf-8><title>Forms</title>
<form action=/echo><label>Email <input name=username autocomplete=username></label>
<label>Password <input name=password type=password autocomplete=current-password></label><button>Send login</button></form>
<form action=/echo><label>Name on card <input name=cardholder autocomplete=cc-name></label><label>Card number <input name=pan autocomplete=cc-number></label>
<label>Expiry <input name=expiry autocomplete=cc-exp></label><label>CVC <input name=cvv autocomplete=cc-csc></label><button>Send payment_card</button></form>
<form action=/echo><label>Given name <input name=given autocomplete=given-name></label><label>Surname <input name=family autocomplete=family-name></label>
<label>Passport number <input name=document_number></label><label>Date of birth <input name=born placeholder=DD.MM.YYYY></label><button>Send identity</button></form>`

// echoSite serves the forms, and repeats what they send in every place that a
// result could take text from.
func echoSite(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/echo" {
		fmt.Fprint(w, echoForms)
		return
	}
	var title, body strings.Builder
	for name, values := range r.URL.Query() {
		title.WriteString(" | echo " + html.EscapeString(values[0]))
		for _, spelling := range echoes(name, values[0]) {
			fmt.Fprintf(&body, `<form aria-label="%[1]s"><h2>%[1]s</h2><p role=alert>%[1]s</p>
				<label>%[1]s <input name="%[1]s" placeholder="%[1]s" data-testid="%[1]s" value="%[1]s" autocomplete="%[1]s" min="%[1]s"></label>
				<select aria-label="%[1]s"><option value="%[1]s">%[1]s</select><button disabled>%[1]s</button></form>`, "echo "+html.EscapeString(spelling))
		}
	}
	fmt.Fprintf(w, `<!doctype html><meta charset=utf-8><title>%[1]s</title>%[2]s<iframe title="%[1]s" srcdoc="<button>In a frame</button>"></iframe>`, &title, &body)
}

var purposes = []forms.Purpose{forms.Login, forms.PaymentCard, forms.Identity}

func TestNoCommandShowsASecret(t *testing.T) {
	for seed := range uint64(9) {
		p, purpose := newPlant(seed), int(seed%3)
		repeated := p.values[[]forms.Key{"password", "pan", "document_number"}[purpose]]
		model := abtest.ScriptedRuntime(`{"refs":[]}`, map[string]string{"said": repeated}, map[string][]string{"said": {repeated}}, errors.New("bad input: "+repeated))
		var log bytes.Buffer
		ctx := t.Context()
		s, err := engine.Launch(ctx, simdom.Backend{}, engine.Options{
			URL: "https://shop.test/", Handler: http.HandlerFunc(echoSite), Assist: model, Logger: slog.New(slog.NewJSONHandler(&log, nil)),
		})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close(ctx)
		check := func(result any, err error) {
			t.Helper()
			if page, ok := result.(engine.Observation); ok { // too large to render in every way
				text, _ := json.Marshal(page)
				p.search(t, "an observation", string(text))
			} else {
				p.search(t, fmt.Sprintf("%T", result), renderings(result))
			}
			if err != nil {
				p.search(t, "an error", renderings(err))
			}
		}

		page, _ := s.Observe(ctx, engine.ObserveRequest{})
		filled, err := protected.Fill(ctx, s, page.FillableForms[purpose], protected.NewValues(p.values), nil)
		if check(filled, err); filled.Execution.Kind != protected.Success {
			t.Fatalf("got %+v, %v", filled, err)
		}
		check(s.Observe(ctx, engine.ObserveRequest{Explain: true}))
		for _, target := range page.Targets {
			if target.Label == "Send "+string(purposes[purpose]) {
				check(s.Act(ctx, engine.ActRequest{Target: target.Ref, Action: engine.Click}))
			}
		}

		page, err = s.Observe(ctx, engine.ObserveRequest{Goal: "find " + repeated, Explain: true})
		if check(page, err); !strings.Contains(page.Title, "echo [redacted]") {
			t.Fatalf("the page did not echo: %q, %v", page.Title, err)
		}
		for range 3 {
			check(s.Extract(ctx, engine.ExtractRequest{Schema: json.RawMessage(`{"said":"string"}`)}))
		}
		for _, target := range page.Targets[:6] {
			check(s.Act(ctx, engine.ActRequest{Target: target.Ref, Action: engine.Select, Value: "none of them"}))
			check(s.Act(ctx, engine.ActRequest{Target: target.Ref, Action: engine.Click}))
		}
		check(s.Status(ctx))
		check(s.Screenshot(ctx, ""))
		check(s.Navigate(ctx, "nothing:"+url.PathEscape(repeated)))
		check(s.Navigate(ctx, "https://shop.test/"+url.PathEscape(repeated)+"#"+url.PathEscape(repeated)))
		p.search(t, "a prompt", prompts(model))
		p.search(t, "the log", log.String())
		p.search(t, "the session", fmt.Sprintf("%v %+v %#v", s, s, s))
	}
}

// runScenario runs a scenario against the echoing site, and writes its golden.
func runScenario(t *testing.T, dir, name, text string) []harness.Result {
	t.Helper()
	folder := filepath.Join(dir, "fixtures/scenarios")
	if err := errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(filepath.Join(folder, name+".yaml"), []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	suite, err := harness.Open(dir, harness.Options{App: http.HandlerFunc(echoSite), Update: true})
	if err != nil {
		t.Fatal(err)
	}
	defer suite.Close()
	return suite.RunScenario(t.Context(), harness.Backends{{Name: harness.Sim, Launcher: simdom.Backend{}}}, name)
}

func TestNoGoldenOrReportShowsASecret(t *testing.T) {
	for seed := range uint64(3) {
		p, dir := newPlant(seed+20), t.TempDir()
		secret, _ := json.Marshal(p.values)
		scenario := fmt.Sprintf("page: /\nsecrets: {all: %s}\nsteps:\n- protected_fill: {form: %[2]s, secret: all}\n", secret, purposes[seed])
		send := fmt.Sprintf("- act: {target: Send %s, action: click}\n", purposes[seed])
		endings := map[string]string{
			"passes":        send + "- observe:\n",
			"wrong-result":  send + "- observe:\n  expect: {targets: [{label: other}]}\n",
			"wrong-target":  send + "- act: {target: other, action: click}\n",
			"wrong-text":    send + "- check: {text: other}\n",
			"wrong-request": send + "- check: {request: {method: GET, path: /echo, form: {password: a, pan: b, given: c, born: d, expiry: e}}}\n",
			"wrong-values":  `- check: {values: {"[name=password]": a, "[name=pan]": b, "[name=given]": c, "[name=born]": d}}` + "\n",
		}
		for name, ending := range endings {
			results := runScenario(t, dir, name, scenario+ending)
			if (results[0].Status == harness.Pass) != (name == "passes") {
				t.Fatalf("%s: %s, %q", name, results[0].Status, results[0].Failures)
			}
			var out bytes.Buffer
			page, _ := report.NewHTML(&out)
			for _, reporter := range []report.Reporter{report.NewText(&out, 1), report.NewJSON(&out), report.NewJUnit(&out), page} {
				if err := errors.Join(reporter.Add(results), reporter.Finish(report.Summary{})); err != nil {
					t.Fatal(err)
				}
			}
			p.search(t, name+"'s report", out.String())
		}
		golden, err := os.ReadFile(filepath.Join(dir, "golden/passes.json"))
		if err != nil {
			t.Fatal(err)
		}
		p.search(t, "the golden", string(golden))
	}
}

func TestASecretThatIsNotThereIsNeverTyped(t *testing.T) {
	for want, secrets := range map[string]string{
		"account":             `{other: {username: robin, password: tulip-58}}`,
		"ABTEST_NOT_SET_HERE": `{account: {username: robin, password: "${env:ABTEST_NOT_SET_HERE}"}}`,
	} {
		result := runScenario(t, t.TempDir(), "login", "page: /\nsecrets: "+secrets+"\nsteps:\n- protected_fill: {form: login, secret: account}\n")[0]
		if result.Status != harness.Fail || len(result.Steps) > 0 || !strings.Contains(result.Failures[0], want) {
			t.Errorf("%s after %d steps: %q", result.Status, len(result.Steps), result.Failures)
		}
	}
}
