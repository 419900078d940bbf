package harness_test

import (
	"strings"
	"testing"
)

func TestLeaksFailAndStayHidden(t *testing.T) {
	const fill = "\n  - protected_fill: {form: login, secret: me}"
	t.Setenv("PASSWORD", "maple-Kettle-42")
	leaks := map[string][]string{
		"typed":      {"\n  - act: {target: Email, action: fill, value: maple-Kettle-42}\n  - observe:", "leak: the secret me.password", "targets[0].state.value"},
		"own-text":   {"\n  - navigate: hint.html", "at title", "the page's own text"},
		"url":        {"\n  - navigate: login.html?p=maple%2DKettle%2D42", "at url"},
		"prompt":     {"\n  - eval: document.body.append('maple-Kettle-42')\n  - extract: {schema: {a: string}}\n    expect: {error: extract_failed}", "shows in a prompt"},
		"log":        {"\n  - act: {target: {ref: maple-Kettle-42}, action: click}\n    expect: {error: unknown_target_ref}", "shows in a log line"},
		"check":      {fill + "\n  - check: {values: {'#password': wrong, '#email': other}, text: maple-Kettle-42}", "got [redacted], which is longer", `got "[redacted]"`},
		"cut-short":  {"\n  - eval: document.getElementById('email').value = 'maple-Kettle-4'\n  - check: {values: {'#email': '${env:PASSWORD}'}}", "which is shorter"},
		"request":    {fill + "\n  - act: {target: Sign in, action: click}\n  - check: {request: {path: /done.html, form: {password: null}}}", "[redacted]"},
		"expect":     {"\n  - status:\n    expect: {title: maple-Kettle-42}", "[redacted]"},
		"page-error": {fill + "\n  - eval: setTimeout(() => { throw new Error(password.value) })", "Error: [redacted]"},
		"old-golden": {"\n  - status:"},
	}
	dir := write(t, t.TempDir(), files{
		"login.html": loginPage, "hint.html": "<title>Try maple-Kettle-42</title>",
		"golden/old-golden.json": `{"version": 1, "steps": [{"step": "status", "result": {"title": "maple-Kettle-42"}}]}`,
	})
	for name, c := range leaks {
		write(t, dir, files{name + ".yaml": "page: login.html\nassistive: []\nsecrets: {me: {username: sam@mail.test, password: '${env:PASSWORD}'}}\nsteps:" + c[0]})
	}
	results := run(t, dir, sim, update)
	for _, r := range results {
		want(t, r, leaks[r.Scenario][1:]...)
	}
	all := strings.ToLower(asJSON(results) + asJSON(goldens(t, dir)))
	if i := max(strings.Index(all, "kettle"), strings.Index(all, "sam@")); i >= 0 {
		t.Errorf("a secret shows in ...%s...", all[max(0, i-200):i+10])
	}
}

func TestNoFalseAlarms(t *testing.T) {
	const signIn = `
steps:
  - observe:
  - protected_fill: {form: login, secret: me}
  - observe:
  - extract: {schema: {a: string}}
  - act: {target: {kind: button}, action: fill, value: x}
    expect: {error: action_not_allowed_for_target}
  - act: {target: {kind: button}, action: click}
assistive: [{data: {a: b}}]
`
	dir := write(t, t.TempDir(), files{
		"login.html": loginPage, "done.html": "<title>Jane Doe</title>",
		"plain.html": strings.Replace(loginPage, "type=email", "autocomplete=username", 1),
		"card.html": `<title>2030: 26 items, $1,123.26</title><form><input autocomplete=cc-number aria-label=Number><input autocomplete=cc-csc aria-label=CVC placeholder=123>
			<select autocomplete=cc-exp-year aria-label=Year><option>2029<option>2030</select></form>`,
		"passport.html": `<form><label>Passport number <input></label><label>Nationality <select><option>France<option>United Kingdom</select></label></form>`,

		"vocabulary.yaml":  "page: plain.html\nsecrets: {me: {username: login, password: password}}" + signIn,
		"origin.yaml":      "page: plain.html\nsecrets: {me: {username: fixture.test, password: test}}" + signIn,
		"unused.yaml":      "page: login.html\nsecrets: {me: {username: a@mail.test, password: maple-Kettle-42}, other: {cardholder: Jane Doe}}" + signIn,
		"description.yaml": "page: login.html\ndescription: with maple-Kettle-42\nsecrets: {me: {username: a@mail.test, password: maple-Kettle-42}}" + signIn,
		"common.yaml": `{page: card.html, secrets: {me: {pan: 4111111111111111, cvv: 123, exp_year: 2030}},
			steps: [observe, protected_fill: {form: payment_card, secret: me}, observe]}`,
		"option.yaml": `{page: passport.html, secrets: {me: {document_number: X4820931, nationality: United Kingdom}},
			steps: [observe, protected_fill: {form: identity, secret: me}, observe]}`,
	})
	for _, r := range run(t, dir, sim, update) {
		want(t, r)
	}
}

func TestATypedVariableIsASecret(t *testing.T) {
	t.Setenv("VOUCHER", "maple-Kettle-42")
	dir := write(t, t.TempDir(), files{
		"note.html": `<label>Note <input id=note oninput="document.title = value"></label>`,
		"typed.yaml": `page: note.html
steps:
  - act: {target: Note, action: fill, value: "Use ${env:VOUCHER}"}
    expect: {title: "Use [redacted]"}
  - check: {values: {"#note": Use maple-Kettle-42}}
  - observe:`,
		"unset.yaml":  `{page: note.html, steps: [act: {target: Note, action: fill, value: "${env:NO_SUCH_VOUCHER}"}]}`,
		"anchor.yaml": "page: note.html\nsteps:\n  - act:\n      target: Note\n      action: fill\n      value: &maple",
	})
	failures := map[string][]string{"unset": {"NO_SUCH_VOUCHER is not set"}, "anchor": {`starts with "&" as an anchor`}}
	for _, r := range run(t, dir, sim, update) {
		want(t, r, failures[r.Scenario]...)
	}
	if stored := asJSON(goldens(t, dir)); strings.Contains(stored, "Kettle") {
		t.Errorf("a golden holds the value: %s", stored)
	}
}

func TestAMistakeInTheFileQuotesNoSecret(t *testing.T) {
	dir := write(t, t.TempDir(), files{"a.yaml": `page: login.html
steps: [{protected_fill: {form: login, secret: maple-Kettle-42}}]
secrets: {account: {password: maple-Kettle-42}}`})
	want(t, run(t, dir, sim, update)[0], "unknown secret [redacted]")
}
