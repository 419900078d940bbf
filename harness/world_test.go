package harness_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
)

const callPage = `<!doctype html><title>Call</title><p id=out></p><script>
	async function call(url, init) {
		try { const r = await fetch(url, init); out.textContent += " " + r.status + ":" + await r.text() } catch { out.textContent += " failed" }
	}</script>`

func TestTheWorldOnBothBackends(t *testing.T) {
	dir := write(t, t.TempDir(), files{
		"call.html": callPage, "real.txt": "real", "fixtures/cart.json": "[1]",
		"fixtures/suite.yaml": "viewport: 390x844\ninit_script: var flag = 'suite'\nroutes: [{path: /api/*, body: default}]",
		"routes.yaml": `page: call.html
init_script: var flag = "own"
routes:
  - {path: /api/order, method: post, status: 503, body: down, times: 1}
  - {path: /api/cart, file: cart.json}
  - {path: "/api/find?q=*", json: {n: 1}}
  - {path: /gone, abort: true}
  - {path: /charge, host: "*.pay.test", body: paid}
  - {path: /real.txt, delay: 100ms}
steps:
  - eval: |
      (async () => {
        for (const path of ["/api/order", "/api/order", "/api/cart", "/api/find?q=a", "/gone", "/real.txt"]) await call(path, {method: "POST"});
        await call("https://api.pay.test/charge", {method: "PUT", headers: {"X-Key": "1"}});
        out.textContent += " " + innerWidth + " " + flag;
      })()
  - wait: {text: own}
  - check:
      values: {"#out": '503:down 200:default 200:[1] 200:{"n":1} failed 200:real 200:paid 390 own'}
      request: {path: /api/order, count: 2}`,
	})
	for _, r := range run(t, dir, harness.Backends{sim[0], chrome(t)}, update) {
		want(t, r)
	}
}

func TestMistakesInTheWorldHaveAFileAndALine(t *testing.T) {
	const start = "page: login.html\nsteps: [status]\n"
	dir := write(t, t.TempDir(), files{
		"login.html": loginPage, "fixtures/cut.json": "{\n\"cookies\": [{\"value\": \"hunter2\"",
		"fixtures/suite.yaml": "\nroutes: [{path: /never, status: 500}]",
		"no-state.yaml":       start + "state: gone.json", "cut-state.yaml": start + "state: cut.json",
		"no-file.yaml": start + "routes: [{path: /a, file: gone.json}]",
		"unused.yaml":  start + "routes: [{method: POST, path: /ordr, status: 500}]", "golden/unused.json": "{}",
	})
	says := map[string][]string{
		"no-state": {"no-state.yaml:3: the state", "save_state: gone.json"}, "cut-state": {"cut.json:2: this is not valid JSON"},
		"no-file": {"no-file.yaml:3: the route's file"}, "unused": {"never matched", "POST /ordr (", "unused.yaml:3)", "suite.yaml:2)"},
	}
	for _, r := range run(t, dir, sim, harness.Options{}) {
		want(t, r, says[r.Scenario]...)
	}
	write(t, dir, files{"fixtures/suite.yaml": "\nviewport: phone"})
	if _, err := harness.Open(dir, harness.Options{}); err == nil || !strings.Contains(err.Error(), "suite.yaml:2: viewport must be") {
		t.Errorf("got %v", err)
	}
}

const sessionToken = "k7Qp2xV9mW4zR8tY"

// shop signs in at /login, and shows the session's token on every page.
func shop(logins *atomic.Int32) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/login" {
			logins.Add(1)
			http.SetCookie(w, &http.Cookie{Name: "session", Value: sessionToken, HttpOnly: true, MaxAge: 3600})
			fmt.Fprintf(w, `<title>New %s</title><script>localStorage.theme = "dark"</script>`, sessionToken)
		} else if cookie, err := r.Cookie("session"); err == nil {
			fmt.Fprintf(w, `<script>document.title = "Back %s " + localStorage.theme</script>`, cookie.Value)
		}
	})
}

func TestAStateIsSavedFirstAndKeptSecret(t *testing.T) {
	var logins atomic.Int32
	dir := write(t, t.TempDir(), files{
		"fixtures/suite.yaml": "state: auth.json", "fixtures/.gitignore": "notes",
		"a.yaml":         "page: /\nsteps:\n  - status:\n    expect: {title: 'Back [redacted] dark'}",
		"out.yaml":       "page: /\nstate: null\nsteps:\n  - status:\n    expect: {title: ''}",
		"z-sign-in.yaml": "page: /login\nsteps: [status, save_state: auth.json]",
	})
	options := harness.Options{Update: true, App: shop(&logins), Trace: true}
	results := run(t, dir, harness.Backends{sim[0], chrome(t)}, options)
	for _, r := range results {
		if want(t, r); strings.Contains(asJSON(r)+asJSON(r.Trace)+asJSON(goldens(t, dir)), sessionToken) {
			t.Errorf("%s on %s shows the cookie", r.Scenario, r.Backend)
		}
	}
	path := filepath.Join(dir, "fixtures", "auth.json")
	info, err := os.Stat(path)
	ignored, _ := os.ReadFile(filepath.Join(dir, "fixtures", ".gitignore"))
	if err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" || string(ignored) != "notes\n/auth.json\n" || logins.Load() != 2 {
		t.Fatalf("the state is %v, %v; git ignores %q; there were %d logins", info, err, ignored, logins.Load())
	}

	// On its own, a scenario signs in only if it must. The state serves an app on any port.
	app := httptest.NewServer(shop(&logins))
	defer app.Close()
	options = harness.Options{BaseURL: app.URL, Match: regexp.MustCompile("^a$")}
	want(t, run(t, dir, sim, options)[0])
	os.Remove(path)
	if want(t, run(t, dir, sim, options)[0]); logins.Load() != 3 {
		t.Errorf("there were %d logins", logins.Load())
	}
}

func TestHTTPAuthIsForTheFirstOriginAlone(t *testing.T) {
	var elsewhere atomic.Value
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		elsewhere.Store(r.Header.Get("Authorization"))
		w.Header().Set("WWW-Authenticate", "Basic")
		http.Error(w, "who?", http.StatusUnauthorized)
	}))
	defer other.Close()
	app := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "maple-Kettle-42" {
			w.Header().Set("WWW-Authenticate", `Negotiate, Basic realm="staging"`)
			http.Error(w, "who?", http.StatusUnauthorized)
			return
		}
		fmt.Fprintf(w, "<title>%s</title>", r.Header.Get("Authorization"))
	})
	dir := write(t, t.TempDir(), files{"a.yaml": account + `page: /
http_auth: me
golden: false
steps:
  - status:
    expect: {title: "Basic [redacted]"}
  - navigate: ` + other.URL + `
    expect: {status: 401}`})
	options := harness.Options{App: app, Allow: []string{other.Listener.Addr().String()}}
	if want(t, run(t, dir, sim, options)[0]); elsewhere.Load() != "" {
		t.Errorf("another origin got %q", elsewhere.Load())
	}
}

func TestVariablesWorkInEveryValue(t *testing.T) {
	t.Setenv("TOWN", "Little Whinging")
	t.Setenv("TRICK", "${env:TOWN}")
	dir := write(t, t.TempDir(), files{
		"note.html": `<label>Name <input id=a oninput="document.title = b.textContent = value.toUpperCase()"></label><button id=b></button><label>City <input id=c></label>`,
		"a.yaml": `page: note.html
steps:
  - act: {target: Name, action: fill, value: "repo-${run}"}
  - observe:
    expect: {targets: [{state: {value: "repo-${run}"}}]}
  - fill: {target: City, from: {city: "${env:TOWN}"}}
  - observe:
    expect: {targets: [{state: {value: "${env:TOWN}"}}]}
  - check: {values: {"#a": "repo-${run}", "#c": "${env:TOWN}"}}
  - eval: "{ const run = 'own'; document.title = ` + "`${run}`" + ` }"
  - act: {target: City, action: fill, value: "${env:TRICK}"}
    expect: {title: own}
  - eval: if (c.value[0] != "$") throw "expanded twice"`,
	})
	for _, r := range run(t, dir, sim, harness.Options{Update: true, Count: 2}) {
		want(t, r)
	}
	if stored := goldens(t, dir)["golden/a.json"]; !strings.Contains(stored, `"REPO-[masked]"`) || strings.Contains(stored, "Whinging") {
		t.Errorf("the golden is %s", stored)
	}
}

func TestTheWorldAndBeforeFromGo(t *testing.T) {
	dir := write(t, t.TempDir(), files{"a.yaml": "page: https://shop.test/\ngolden: false\nsteps:\n  - status:\n    expect: {title: Routed}"})
	resets := 0
	options := harness.Options{
		Count: 3, World: fixture.World{Routes: []fixture.Route{{Path: "/", Body: "<title>Routed</title>"}}},
		Before: func(context.Context, string, harness.BackendName) error {
			resets++
			if resets == 3 {
				return errors.New("the database is locked")
			}
			return nil
		},
	}
	results := run(t, dir, sim, options)
	want(t, results[1])
	want(t, results[2], "the database is locked")
}

func TestAdviceOnOutcomesThatDiffer(t *testing.T) {
	var visits atomic.Int32
	app := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, "<title>Order %d</title>", visits.Add(1)) })
	const status = "page: /\nsteps: [status]\n"
	dir := write(t, t.TempDir(), files{"a.yaml": status})
	twins := harness.Backends{sim[0], {Name: harness.Chrome, Launcher: sim[0].Launcher}}
	options := harness.Options{App: app, Update: true}
	r := run(t, dir, twins, options)[0]
	if want(t, r, `mask: ['Order \d+']`); strings.Contains(asJSON(r), "backends: [chrome]") {
		t.Errorf("it blames the simulator: %s", r.Failures)
	}
	write(t, dir, files{"a.yaml": status + `mask: ['Order \d+']`})
	want(t, run(t, dir, twins, options)[1])

	dir = write(t, t.TempDir(), files{"a.yaml": "page: a.html\nsteps: [status]", "a.html": "<title>Simulated</title>"})
	want(t, run(t, dir, harness.Backends{sim[0], serving("<title>Real</title>")}, update)[0], "Chrome agrees with itself", "backends: [chrome]")
}

func TestATaskSignsInWithoutWritingAGolden(t *testing.T) {
	var logins atomic.Int32
	dir := write(t, t.TempDir(), files{
		"a.yaml": "page: /\nstate: auth.json\nsteps: [status]", "sign-in.yaml": "page: /login\nsteps: [save_state: auth.json]",
	})
	task, err := open(t, dir, harness.Options{Update: true, App: shop(&logins)}).NewTask(sim[0], harness.TaskOptions{Scenario: "a"})
	if err != nil {
		t.Fatal(err)
	}
	want(t, task.Begin().Finish(t.Context()))
	if written := goldens(t, dir); len(written) > 0 || logins.Load() != 1 {
		t.Errorf("after %d logins, the goldens are %v", logins.Load(), written)
	}
}

func TestTheWorldsFilesStayInFixtures(t *testing.T) {
	t.Setenv("UP", "..")
	const start = "page: login.html\ngolden: false\n"
	dir := write(t, t.TempDir(), files{
		"login.html": loginPage, "golden/outside.txt": "mine", "fixtures/suite.yaml": account,
		"linked.yaml":   start + "routes: [{path: /a, file: linked.txt}]\nsteps: [status]",
		"upward.yaml":   start + "steps: [save_state: '${env:UP}/auth.json']",
		"uploaded.yaml": start + "steps: [save_state: Files/auth.json]",
		"own.yaml":      start + "steps: [save_state: suite.yaml]",
		"value.yaml":    start + "steps: [protected_fill: {form: login, secret: maple-Kettle-42}]",
		"routed.yaml":   "page: new.html\ngolden: false\nroutes: [{path: /new.html, body: <p>New}]\nsteps: [check: {text: New}]",
	})
	link(t, filepath.Join(dir, "golden", "outside.txt"), filepath.Join(dir, "fixtures", "linked.txt"))
	says := map[string][]string{
		"linked": {"leads out of fixtures"}, "upward": {"a file in fixtures"}, "uploaded": {"among the files"},
		"own": {"could overwrite"}, "value": {"unknown secret [redacted]"},
	}
	for _, r := range run(t, dir, sim, harness.Options{}) {
		want(t, r, says[r.Scenario]...)
	}
}

func TestAnAppAtABaseURLIsAtItsHostInWaitsAndStatus(t *testing.T) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, loginPage) }))
	defer app.Close()
	dir := write(t, t.TempDir(), files{"a.yaml": account + `page: /in
golden: false
steps:
  - wait: {url: '^https://app\.test/in$'}
  - wait: {url: 'app.test/out', timeout: 1s}
    expect: {error: wait_timed_out}
  - protected_fill: {form: login, secret: me}
  - status:
    expect: {host: app.test}`})
	want(t, run(t, dir, sim, harness.Options{BaseURL: app.URL})[0])
}
