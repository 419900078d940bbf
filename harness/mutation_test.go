package harness_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/mutate"
)

const signInPage = `<!doctype html><title>Sign in</title><style>.gone { display: none }</style>
<form id="login" method="post" action="done.html">
<p><label for="mail">Email</label> <input id="mail" name="user[mail]" type="email" autocomplete="username" required></p>
<p><label>Password <input id="secret" name="pw" type="password"></label></p>
<input class="gone" name="spare" type="password"><button>Sign in</button></form>`

const signInSteps = `page: in.html
secrets: {account: {username: sam@mail.test, password: maple-Kettle-42}}
steps:
  - observe:
    expect: {targets: {ordered: [{label: Email, inputName: "user[mail]", autocomplete: username}, {label: Password, ref: t2}, {label: Sign in}]}}
  - act: {target: Sign in, action: click}
    expect: {error: validation_blocked}
  - protected_fill: {form: login, secret: account}
  - check: {values: {"#login > p > #mail": sam@mail.test}}
  - act: {target: Sign in, action: click}
  - check: {request: {path: /done.html, count: 1, form: {"user[mail]": sam@mail.test, pw: maple-Kettle-42}}}
`

func mutated(t *testing.T, content files, backends harness.Backends, mutations ...mutate.Mutation) []harness.MutationResult {
	t.Helper()
	suite := open(t, write(t, t.TempDir(), content), harness.Options{})
	return slices.Concat(slices.Collect(suite.Mutate(t.Context(), backends, []string{"a"}, mutations, mutate.DefaultSeed))...)
}

func TestEachMutationChangesAPlainLoginAndLeavesItWorking(t *testing.T) {
	mutations := mutate.All()
	changed := map[string]bool{}
	for i, m := range mutations {
		mutations[i].Edit = func(p *mutate.Page) {
			before, _ := p.Html()
			m.Edit(p)
			after, _ := p.Html()
			changed[m.Name] = changed[m.Name] || before != after
		}
	}
	content := files{"a.yaml": signInSteps, "in.html": signInPage, "done.html": "<p>Welcome"}
	results := mutated(t, content, append(slices.Clone(sim), chrome(t)), mutations...)
	for _, r := range results {
		if r.Status != harness.Survived || r.Invalidated != "" || !changed[r.Mutation] {
			t.Errorf("%s, changed: %t", asJSON(r), changed[r.Mutation])
		}
	}
	if len(results) != 2*len(mutations) {
		t.Errorf("got %d results", len(results))
	}
}

func TestWhatBreaksAScenarioAndWhatOnlyInvalidatesIt(t *testing.T) {
	named := func(name string) mutate.Mutation {
		found, err := mutate.Named(name)
		if err != nil {
			t.Fatal(err)
		}
		return found[0]
	}
	const byNames = `<form><input name="cardnumber"><input name="cvv"><input name="exp-date"></form><p id="total">12</p>`
	const steps = "page: in.html\nsteps:\n"
	for want, c := range map[string]struct {
		page, steps string
		mutation    mutate.Mutation
	}{
		"broke: pan is no longer bound": {byNames, "- observe:", named("scramble")},
		"broke: no target matches":      {signInPage, "- act: {target: Email, action: fill, value: x}", mutate.Func("own", func(d *goquery.Document) { d.Find("label").First().SetText("Who") })},
		"broke: the edit panicked":      {signInPage, "- observe:", mutate.Func("own", func(*goquery.Document) { panic("oops") })},
		"broke: without any mutation":   {signInPage, "- check: {text: [absent]}", named("scramble")},
		"survived: the selector #total": {`<p id="total">12</p>`, `- check: {values: {"#total": "12"}}`, named("scramble")},
		"survived: goes by inputName":   {signInPage, "- act: {target: {inputName: pw}, action: fill, value: x}", named("scramble")},
		"survived: a script of the page": {
			signInPage + `<script>document.querySelector("label").htmlFor</script>`, "- observe:", named("labels-to-text"),
		},
	} {
		r := mutated(t, files{"a.yaml": steps + c.steps, "in.html": c.page}, sim, c.mutation)[0]
		status, reason, _ := strings.Cut(want, ": ")
		if string(r.Status) != status || !strings.Contains(r.Invalidated+strings.Join(r.Failures, "\n"), reason) {
			t.Errorf("wanted %s, got %s", want, asJSON(r))
		}
	}
}

func TestMutationsLeaveTheNamesThatCodeUses(t *testing.T) {
	content := files{
		"a.yaml":  "page: in.html\nsteps:\n- act: {target: Count, action: click}\n- check: {text: [Counted]}\n- observe:\n  expect: {targets: {none: [{label: Hidden}]}}",
		"in.html": `<link rel="stylesheet" href="a.css"><form><input class="away" aria-label="Hidden"><button type="button" id="count">Count</button></form><script src="a.js"></script>`,
		"a.js":    `document.getElementById("count")?.addEventListener("click", (event) => event.target.after("Counted"))`,
		"a.css":   `.away { display: none }`,
	}
	for _, r := range mutated(t, content, sim, mutate.All()...) {
		if r.Status != harness.Survived || r.Invalidated != "" {
			t.Error(asJSON(r))
		}
	}
}

func TestMutationsLeaveTheNamesThatAnInitScriptUses(t *testing.T) {
	scramble, _ := mutate.Named("scramble")
	r := mutated(t, files{"in.html": `<p id="total">12</p>`, "a.yaml": `page: in.html
init_script: onload = () => document.getElementById("total")?.append(" euros")
steps: [check: {text: euros}]`}, sim, scramble...)[0]
	if r.Status != harness.Survived || r.Invalidated != "" {
		t.Error(asJSON(r))
	}
}
