package matchfill

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// A page keeps what it is sent.
type page struct{ acts []engine.ActRequest }

func (p *page) Act(_ context.Context, req engine.ActRequest) (engine.ActResult, error) {
	p.acts = append(p.acts, req)
	return engine.ActResult{}, nil
}

func (p *page) fill(t *testing.T, target engine.Target, result Result, resolver Resolver) {
	t.Helper()
	if _, err := Fill(t.Context(), p, target, result, resolver); err != nil {
		t.Fatal(err)
	}
}

// echo returns the group that it is given.
type echo struct{}

func (echo) FillGroup(_ context.Context, _ engine.Form, group Group) (Group, error) {
	return group, nil
}

func roundTrip(t *testing.T, result Result) Result {
	t.Helper()
	var back Result
	text, err := json.Marshal(result)
	if err == nil {
		err = json.Unmarshal(text, &back)
	}
	if err != nil || !back.Equal(result) {
		t.Fatalf("%s came back as %+v, %v", text, back, err)
	}
	return back
}

var emailField = input("email", "email", "Email")

func planned(key string) Result {
	return Match(emailField, Candidates{{Ref: "email", Resolve: &Lookup{Kind: "vault", Key: key, Params: json.RawMessage(`{"v":2}`)}}}, Options{})
}

func plannedGroup() Result {
	return MatchForm(loginForm(), Groups{{Ref: "shop", ItemRef: "listed", FieldKeys: forms.Login.Keys(), Resolve: &Lookup{Key: "k"}}}, Options{})
}

var byKey = ResolverFunc(func(_ context.Context, plan Plan) (Resolved, error) {
	return Resolved{Kind: KindValue, Value: Text("value of " + plan.Resolve.Key)}, nil
})

func TestFillActs(t *testing.T) {
	dropdown := input("country", "", "")
	dropdown.Kind = "combobox"
	p := &page{}
	p.fill(t, emailField, Match(emailField, Map(map[string]string{"email": ""}), Options{}), nil)
	p.fill(t, dropdown, Match(dropdown, Map(map[string]float64{"country": 1e21}), Options{}), nil)
	p.fill(t, emailField, roundTrip(t, planned("work")), byKey)
	want := []engine.ActRequest{
		{Target: "t1", Action: engine.Fill},
		{Target: "t1", Action: engine.Select, Value: "1000000000000000000000"},
		{Target: "t1", Action: engine.Fill, Value: "value of work"},
	}
	if diff := cmp.Diff(want, p.acts); diff != "" {
		t.Error(diff)
	}
}

func TestFillRefuses(t *testing.T) {
	ready := Match(emailField, keys("email"), Options{})
	readyGroup := MatchForm(loginForm(), &store{}, Options{})
	other, password, otherForm := emailField, emailField, loginForm()
	other.Ref, password.InputType, otherForm.FillRef = "t2", "password", "f2"
	p := &page{}
	fill := func(target engine.Target, result Result) error {
		_, err := Fill(t.Context(), p, target, result, nil)
		return err
	}
	fillForm := func(form engine.Form, result Result, filler GroupFiller[Group]) error {
		_, err := FillForm(t.Context(), form, result, filler, nil)
		return err
	}
	for code, errs := range map[engine.Code][]error{
		engine.CodeMatchNoMatch: {
			fill(emailField, Match(emailField, nil, Options{})), fill(other, ready), fill(other, planned("a")), fill(password, ready),
			fill(emailField, readyGroup), fill(emailField, Result{}), fillForm(loginForm(), ready, echo{}), fillForm(otherForm, readyGroup, echo{}),
		},
		engine.CodeMatchAmbiguous:           {fill(emailField, Match(emailField, keys("home_email,work_email"), Options{}))},
		engine.CodeMatchResolverRequired:    {fill(emailField, planned("a")), fillForm(loginForm(), plannedGroup(), echo{}), fillForm(loginForm(), readyGroup, nil)},
		engine.CodeMatchValueUnavailable:    {fill(emailField, roundTrip(t, ready)), fill(emailField, Match(emailField, &store{}, Options{}))},
		engine.CodeMatchArtifactUnavailable: {fillForm(loginForm(), roundTrip(t, readyGroup), echo{})},
	} {
		for i, err := range errs {
			e, _ := errors.AsType[*engine.Error](err)
			if !errors.Is(err, code) || e.FailureSurface != "contract" || e.Action != "fill" || (e.TargetRef == "") == (e.FillRef == "") {
				t.Errorf("%s %d: got %#v", code, i, err)
			}
		}
	}
	if len(p.acts) > 0 {
		t.Errorf("the page got %v", p.acts)
	}
}

func TestOnlyFillReadsAStore(t *testing.T) {
	s, p := &store{value: Text("stored")}, &page{}
	result, group := Match(emailField, s, Options{}), MatchForm(loginForm(), s, Options{})
	if _, err := Resolve(t.Context(), byKey, result, group); err != nil || s.reads > 0 || result.Kind != Ready || group.Kind != ReadyGroup {
		t.Fatalf("%d reads for %s and %s", s.reads, result.Kind, group.Kind)
	}
	p.fill(t, emailField, result, nil)
	if got, _ := FillForm(t.Context(), loginForm(), group, echo{}, nil); got.Artifact.Reveal() != "stored" || p.acts[0].Value != "stored" {
		t.Errorf("got %v and %v", got.Artifact.Reveal(), p.acts)
	}
	s.err = errors.New("locked")
	if _, err := Fill(t.Context(), p, emailField, result, nil); !errors.Is(err, s.err) {
		t.Errorf("got %v", err)
	}
}

func TestFillerGetsTheClaim(t *testing.T) {
	claim := Claim{RequestID: "r1", ResolutionPath: "approved", ClaimedAt: time.Unix(1e9, 0)}
	resolver := ResolverFunc(func(context.Context, Plan) (Resolved, error) {
		return Resolved{Kind: KindArtifact, Artifact: NewArtifact(Text("x")), ItemRef: "claimed", Claim: claim}, nil
	})
	got, err := FillForm(t.Context(), loginForm(), roundTrip(t, plannedGroup()), echo{}, resolver)
	if diff := cmp.Diff(Group{"shop", "claimed", forms.Login.Keys(), NewArtifact(Text("x")), claim}, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

// batch answers all but drop of the plans, and has no way to answer one alone.
type batch struct {
	Resolver
	drop int
}

func (b batch) ResolveBatch(ctx context.Context, plans []Plan) ([]Resolved, error) {
	var answers []Resolved
	for _, plan := range plans[b.drop:] {
		answer, _ := byKey(ctx, plan)
		answers = append(answers, answer)
	}
	return answers, nil
}

func TestResolve(t *testing.T) {
	results := []Result{planned("a"), Match(emailField, nil, Options{}), planned("b")}
	for _, resolver := range []Resolver{byKey, batch{}} {
		resolved, err := Resolve(t.Context(), resolver, results...)
		if err != nil || !resolved[1].Equal(results[1]) || results[0].Kind != NeedsResolution {
			t.Fatalf("got %+v, %v", resolved, err)
		}
		p := &page{}
		for _, result := range resolved {
			if result.Kind == Ready {
				p.fill(t, emailField, result, nil)
			}
		}
		if !slices.EqualFunc(p.acts, []string{"value of a", "value of b"}, func(act engine.ActRequest, want string) bool { return act.Value == want }) {
			t.Errorf("got %v", p.acts)
		}
	}

	denied := errors.New("denied")
	if _, err := Resolve(t.Context(), ResolverFunc(func(context.Context, Plan) (Resolved, error) { return Resolved{}, denied }), results...); !errors.Is(err, denied) {
		t.Errorf("got %v", err)
	}
	if _, err := Resolve(t.Context(), batch{drop: 1}, results...); err == nil {
		t.Error("a short batch passed")
	}
	if _, err := Resolve(t.Context(), byKey, plannedGroup()); err == nil {
		t.Error("a value passed for an artifact")
	}
}

func TestCandidatesFromJSON(t *testing.T) {
	var got Candidates
	err := json.Unmarshal([]byte(`[{"value":"007"},{"value":1.50},{"value":null},{"value":""}]`), &got)
	if diff := cmp.Diff(Candidates{{Value: Text("007")}, {Value: Text("1.50")}, {}, {Value: Text("")}}, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
	if json.Unmarshal([]byte(`[{"value":[1]}]`), &got) == nil {
		t.Error("a list passed for a value")
	}
}
