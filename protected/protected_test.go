package protected_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/protected"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// A site serves one form, and keeps what is submitted.
type site struct {
	t         *testing.T
	session   *engine.Session
	form      engine.Form
	submit    engine.TargetRef
	submitted url.Values
}

// open binds the controls, in order, to the hints: a key, or a key and a part.
func open(t *testing.T, runtime assist.Runtime, controls string, hints ...forms.Hint) *site {
	t.Helper()
	s := &site{t: t}
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ParseForm() == nil {
			s.submitted = r.PostForm
		}
		fmt.Fprint(w, `<!doctype html><meta charset=utf-8><form method=post novalidate>`+controls+`<button>Send</button></form>`)
	})
	var err error
	if s.session, err = engine.Launch(t.Context(), simdom.Backend{}, engine.Options{URL: "https://shop.test/", Handler: handler, Assist: runtime}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.session.Close(t.Context()) })
	page, err := s.session.Observe(t.Context(), engine.ObserveRequest{})
	if err != nil {
		t.Fatal(err)
	}
	s.submit = page.Targets[len(page.Targets)-1].Ref
	for i, hint := range hints {
		key, _, split := strings.Cut(string(hint), ".")
		if !split {
			hint = forms.Direct
		}
		s.form.Fields = append(s.form.Fields, engine.Field{Key: forms.Key(key), TargetRef: page.Targets[i].Ref, Hint: hint})
	}
	return s
}

func (s *site) fill(values map[string]string, policies protected.Policies) protected.Execution {
	s.t.Helper()
	result, err := protected.Fill(s.t.Context(), s.session, s.form, protected.NewValues(values), policies)
	if err != nil {
		s.t.Fatal(err)
	}
	return result.Execution
}

// holds checks the form's values, by submitting it.
func (s *site) holds(want string) {
	s.t.Helper()
	if _, err := s.session.Act(s.t.Context(), engine.ActRequest{Target: s.submit, Action: engine.Click}); err != nil {
		s.t.Fatal(err)
	}
	if got, _ := url.QueryUnescape(s.submitted.Encode()); got != want {
		s.t.Errorf("the form holds %q, want %q", got, want)
	}
}

func script(answers ...string) *assist.Script {
	var list []assist.Answer
	for _, answer := range answers {
		list = append(list, assist.Answer{Data: json.RawMessage(answer)})
	}
	return assist.NewScript(list...)
}

func prompts(s *assist.Script) string {
	var text strings.Builder
	for _, request := range s.Requests() {
		for _, message := range request.Messages {
			text.WriteString(message.Content + "\n")
		}
	}
	return text.String()
}

func TestNothingIsWrittenUnlessAllIsDerived(t *testing.T) {
	for _, c := range []struct {
		hint  forms.Hint
		value string
		want  protected.Reason
	}{
		{"cvv", " ", protected.MissingValue},
		{"date_of_birth", "03/04/1990", protected.AmbiguousDate},
		{"issue_date.year", "1985-07", protected.IncompleteDate},
		{"expiry_date", "1986-02-31", protected.InvalidDate},
		{"exp_month", "13", protected.InvalidDate},
		{"pan.year", "4111111111111111", protected.UnsupportedFieldGroup},
		{"full_name.given", "Jane Doe", protected.AssistedFailed},
	} {
		s := open(t, nil, `<input name=a><input name=b>`, "document_number", c.hint)
		key := s.form.Fields[1].Key
		got := s.fill(map[string]string{"document_number": "X4820931", string(key): c.value}, nil)
		if got.Kind != protected.UnexpectedError || got.Reason != c.want || got.TargetRef != "t2" || !strings.Contains(got.Message, string(key)) {
			t.Errorf("%+v: got %+v", c, got)
		}
		s.holds("a=&b=")
	}
}

func TestFieldsAreFilledInThePurposesOrder(t *testing.T) {
	s := open(t, nil, `<input name=a><input name=b placeholder=MM/YYYY><input name=c>`, "cvv", "exp_year", "cardholder")
	s.form.Purpose = forms.PaymentCard
	s.form.Fields = append(s.form.Fields, engine.Field{Key: forms.KeyExpMonth, TargetRef: "t2"})
	got := s.fill(map[string]string{"cvv": "037\n", "exp_month": "3", "exp_year": "31", "cardholder": "Doe, Jane", "other": "x"}, nil)
	want := []protected.FilledField{
		{FieldKey: "cardholder", TargetRef: "t3"}, {FieldKey: "exp_month", TargetRef: "t2"},
		{FieldKey: "exp_year", TargetRef: "t2"}, {FieldKey: "cvv", TargetRef: "t1"},
	}
	if diff := cmp.Diff(protected.Execution{Kind: protected.Success, FilledFields: want}, got); diff != "" {
		t.Error(diff)
	}
	s.holds("a=037&b=03/2031&c=Jane Doe")
}

func TestAFormWithNoFieldsIsNoSuccess(t *testing.T) {
	if got := open(t, nil, "").fill(map[string]string{"cvv": "737"}, nil); got.Kind != protected.BindingStale {
		t.Errorf("got %+v", got)
	}
}

func TestWhatIsRedacted(t *testing.T) {
	s := open(t, nil, `<input name=a><input name=b><input name=c><select name=d><option>Norway<option>Sweden</select>`,
		"full_name", "date_of_birth.day", "date_of_birth.year", "nationality")
	s.fill(map[string]string{"full_name": "Lindqvist, Anna", "date_of_birth": "1984-08-23", "nationality": "Sweden"}, nil)
	for _, text := range []string{"Anna Lindqvist", "LINDQVIST, Anna", "Anna", "1984-08-23", "23.8.1984", "August 23, 1984", "23 Aug 1984"} {
		if got := s.session.Redact(text); got != "[redacted]" {
			t.Errorf("%q reads %q", text, got)
		}
	}
	const common = "Since 1984, 23 shops in Sweden close in August"
	if got := s.session.Redact(common); got != common {
		t.Errorf("got %q", got)
	}
}

const nationalities = `<label>Nationality of Anna Lindqvist <select name=n><option value="">Choose<option value=k1>Swiss<option value=k2>Swedish
	<option value=k3>Norway<option value=k4 disabled>Danish</select></label>`

func TestTheModelNamesCodesAndNeverSeesTheValue(t *testing.T) {
	var asked []string
	for country, want := range map[string]string{"Sweden": "n=k2", "CHE": "n=k1"} {
		model := script(`{"options":[{"index":1,"code":"CH"},{"index":2,"code":"se"}]}`)
		s := open(t, model, nationalities, "nationality")
		s.fill(map[string]string{"nationality": country}, protected.Policies{"nationality": protected.LLMAssisted})
		s.holds(want)
		asked = append(asked, prompts(model))
	}
	if asked[0] != asked[1] {
		t.Errorf("the prompt depends on the value:\n%s\n%s", asked[0], asked[1])
	}
}

func TestBadAnswersWriteNothing(t *testing.T) {
	for _, answer := range []string{
		`{"options":[]}`, `{"options":[{"index":9,"code":"SE"}]}`, `{"options":[{"index":3,"code":"SE"}]}`, `{"options":[{"index":4,"code":"SE"}]}`,
		`{"options":[{"index":1,"code":"SE"},{"index":2,"code":"SE"}]}`, `{"option":2}`, `no`,
	} {
		s := open(t, script(answer), nationalities, "nationality")
		if got := s.fill(map[string]string{"nationality": "SE"}, nil); got.Reason != protected.AssistedFailed {
			t.Errorf("%s: got %+v", answer, got)
		}
		s.holds("n=")
	}
}

func TestPolicies(t *testing.T) {
	for _, c := range []struct {
		hint   forms.Hint
		value  string
		policy protected.Policy
		want   protected.Reason
	}{
		{"nationality", "SE", protected.DeterministicOnly, protected.DeterministicFailed},
		{"full_name.given", "Jane Doe", protected.DeterministicOnly, protected.DeterministicFailed},
		{"full_name.given", "Jane Doe", "", protected.AssistedFailed},
		{"nationality", "Schwedisch", "", protected.AssistedFailed},
		{"password", "tulip-58", protected.LLMAssisted, protected.AssistedFailed},
		{"pan", "4111111111111111", protected.LLMAssisted, protected.AssistedFailed},
		{"cvv", "737", protected.LLMAssisted, protected.AssistedFailed},
		{"document_number", "X4820931", protected.LLMAssisted, protected.AssistedFailed},
	} {
		model := script()
		s := open(t, model, nationalities, c.hint)
		key := s.form.Fields[0].Key
		if got := s.fill(map[string]string{string(key): c.value}, protected.Policies{key: c.policy}); got.Reason != c.want || prompts(model) != "" {
			t.Errorf("%+v: got %+v after %q", c, got, prompts(model))
		}
	}

	s := open(t, nil, nationalities, "nationality")
	if _, err := protected.Fill(t.Context(), s.session, s.form, protected.Values{}, protected.Policies{"nationality": "deterministic"}); err == nil {
		t.Error("a misspelt policy passed")
	}
}

func TestAReleasedValuePicksAnOption(t *testing.T) {
	model := script(`{"index":2}`)
	s := open(t, model, nationalities, "nationality")
	s.fill(map[string]string{"nationality": "Schwedisch"}, protected.Policies{"nationality": protected.LLMAssisted})
	s.holds("n=k2")
	if message := model.Requests()[0].Messages[1]; !message.Released || !strings.Contains(message.Content, "Schwedisch") {
		t.Errorf("got %+v", message)
	}
}

func TestTheModelNamesAFormat(t *testing.T) {
	model := script(`{"format":"DD/MM/YYYY"}`)
	s := open(t, model, `<input name=d placeholder="__/__/____" aria-label="When was Anna born? Day first.">`, "date_of_birth")
	s.fill(map[string]string{"date_of_birth": "1990-04-03", "full_name": "Lindqvist, Anna"}, nil)
	s.holds("d=03/04/1990")
	if text := prompts(model); strings.Contains(text, "1990") || strings.Contains(text, "Anna") {
		t.Errorf("got %s", text)
	}
}

func TestARecordedSplitReplaysWithAnotherName(t *testing.T) {
	split := func(runtime assist.Runtime, name, want string) {
		s := open(t, runtime, `<input name=g><input name=s>`, "full_name.given", "full_name.family")
		s.fill(map[string]string{"full_name": name}, protected.Policies{"full_name": protected.LLMAssisted})
		s.holds(want)
	}
	split(script(`{"familyFirst":true,"familyPieces":2}`), "山田太郎", "g=太郎&s=山田")
	split(script(`{"familyFirst":false,"familyPieces":2}`), "Jane Doe", "g=&s=")

	recorder := assist.NewRecorder(script(`{"familyFirst":false,"familyPieces":1}`))
	split(recorder, "Jane Doe", "g=Jane&s=Doe")
	recording, err := recorder.Recording()
	if text := string(recording); err != nil || strings.Contains(text, "Jane") || strings.Contains(text, "Doe") {
		t.Fatalf("got %s, %v", recording, err)
	}
	replay, err := assist.NewReplay(recording)
	if err != nil {
		t.Fatal(err)
	}
	split(replay, "Anna Maria Lindqvist", "g=Anna Maria&s=Lindqvist")
}

func TestAModelsErrorCannotQuoteAReleasedValue(t *testing.T) {
	s := open(t, assist.NewScript(assist.Answer{Err: errors.New("bad input SmFuZSBEb2U=")}), `<input name=g>`, "full_name.given")
	got := s.fill(map[string]string{"full_name": "Jane Doe"}, protected.Policies{"full_name": protected.LLMAssisted})
	if got.Reason != protected.AssistedFailed || strings.Contains(got.Message, "bad input") {
		t.Errorf("got %+v", got)
	}
}

func TestFillerTakesEachKindOfArtifact(t *testing.T) {
	for _, content := range []any{map[string]string{"cvv": "737"}, map[forms.Key]string{"cvv": "737"}, json.RawMessage(`{"cvv":737}`)} {
		s := open(t, nil, `<input name=c>`, "cvv")
		if _, err := (protected.Filler{Session: s.session}).FillGroup(t.Context(), s.form, matchfill.Group{Artifact: matchfill.NewArtifact(content)}); err != nil {
			t.Error(err)
		}
		s.holds("c=737")
	}
	if _, err := (protected.Filler{}).FillGroup(t.Context(), engine.Form{}, matchfill.Group{Artifact: matchfill.NewArtifact("737")}); err == nil || strings.Contains(err.Error(), "737") {
		t.Errorf("got %v", err)
	}
}
