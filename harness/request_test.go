package harness_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

func TestAnAppsFieldsAreReadInItsEncoding(t *testing.T) {
	const form = "<form method=post action=%s><label>Name <input name=n></label><button>Go</button></form>"
	app := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/header":
			w.Header().Set("Content-Type", "text/html; charset=Shift_JIS")
			fmt.Fprintf(w, form, "/done")
		case "/meta":
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprintf(w, "<meta charset=Shift_JIS>"+form, "https://fixture.test/done")
		}
	})
	const steps = `
steps:
  - act: {target: Name, action: fill, value: 山田}
  - act: {target: Go, action: click}
  - check: {request: {method: POST, path: /done, form: {n: 山田}}}`
	dir := write(t, t.TempDir(), files{"x.html": "", "header.yaml": "page: /header" + steps, "other-host.yaml": "page: /meta" + steps})
	for _, r := range run(t, dir, sim, harness.Options{Update: true, App: app}) {
		want(t, r)
	}
}

func TestACheckThatCouldNeverFailIsRefused(t *testing.T) {
	const submit = "act: {target: {kind: button}, action: click}\n  - "
	for step, says := range map[string]string{
		`check: {text: " "}`: "any page has",
		`check: {request: {path: "/done.html?a=1", count: 0}}`:                                `under "form"`,
		`check: {request: {path: "https://fixture.test/done.html", count: 0}}`:                `under "host"`,
		`{observe: , expect: {targets: {none: [{lable: Email}]}}}`:                            `did you mean "label"?`,
		`{observe: , expect: {fillableforms: null}}`:                                          `did you mean "fillableForms"?`,
		`check: {request: {method: POTS, path: /done.html, count: 0}}`:                        `did you mean "POST"?`,
		`check: {request: {host: "https://fixture.test", path: /done.html, count: 0}}`:        "more than a host",
		`check: {request: {path: /logn.html, count: 0}}`:                                      "did you mean fixture.test/login.html?",
		`check: {request: {host: fixtrue.test, path: /login.html, count: 0}}`:                 "did you mean fixture.test/login.html?",
		submit + `check: {request: {path: /done.html, form: {pasword: null}}}`:                `did you mean "password"?`,
		`{observe: , expect: {targets: {none: [{knid: button}]}}}`:                            `did you mean "kind"?`,
		`{observe: , expect: {targets: {none: [{kind: buton}]}}}`:                             `did you mean "button"?`,
		`{observe: , expect: {targets: {none: [Email]}}}`:                                     "name a field",
		`{observe: , expect: {targets: {none: [{state: {filled: flase}}]}}}`:                  "true or false",
		`{observe: , expect: {fillableForms: [{fields: {none: [{fieldKey: Password}]}}]}}`:    `did you mean "password"?`,
		`protected_fill: {form: login, secret: me, policies: {ful_name: deterministic_only}}`: `did you mean "full_name"?`,
		`act: {target:Email, action: click}`:                                                  "a space after",
	} {
		dir := write(t, t.TempDir(), files{"login.html": loginPage, "a.yaml": "page: login.html\nsecrets: {me: {password: maple-Kettle-42}}\nsteps:\n  - " + step})
		want(t, run(t, dir, sim, update)[0], says)
	}
	dir := write(t, t.TempDir(), files{"login.html": loginPage + "<input name=emails disabled>", "a.yaml": observeLogin + `
    expect: {error: null, coupon: null, targets: {none: [{testId: x}, {label: Emails}, {kind: link}]}}
  - ` + submit + `check: {request: {path: /done.html, form: {emails: null, password2: null}}}
  - check: {request: {method: post, path: /logins.html, count: 0}}`})
	want(t, run(t, dir, sim, update)[0])
}

func TestAScenarioMayNameItsAppByHostAtABaseURLToo(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, loginPage) }))
	defer server.Close()
	dir := write(t, t.TempDir(), files{"a.yaml": "page: https://app.test/login\nsteps:\n  - check: {request: {host: app.test, path: /login, count: 1}}"})
	want(t, run(t, dir, sim, harness.Options{Update: true, BaseURL: server.URL})[0])
}
