package harness_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/google/go-cmp/cmp"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/mutate"
)

var pages = files{
	"login.html": loginPage,
	"done.html":  `<title>Done</title><p>All <b>d</b>one<p>Thank you<p hidden>Unseen</p><iframe hidden srcdoc=Framed></iframe>`,
	"order.html": `<title>Order</title><form method=post action="done.html?via=form" aria-label=Order>
		<label>Name <input name=name class=both></label><label>Note <textarea name=note class=both></textarea></label>
		<label><input type=checkbox id=a name=tag value=a checked>A</label><label><input type=checkbox id=b name=tag value=b checked>B</label>
		<label><input type=checkbox id=gift name=gift>Gift</label>
		<select id=many multiple aria-label=Many><option selected>x<option>y<option value=z selected>Zed</select>
		<button>Send</button><button formenctype=multipart/form-data>Send</button><button formenctype=text/plain>Plain</button></form>
		<div><template shadowrootmode=closed><input id=shadowed value=deep></template></div><iframe src=https://pay.test/card.html></iframe>`,
	"pay.test/card.html": `<input id=framed value=007>`,
	"latin.html":         "<meta charset=windows-1252><form method=post action=done.html><label>Pr\xe9nom <input name=n></label><button>Go</button></form>",
	"café menu.html":     `<title>Menu</title>`,
	"outside.html":       `<link rel=stylesheet href="https://cdn.test/a.css?token=1">`,
	"throws.html":        "<title>x</title>\n<script>null.x</script>",
	"canvas.html":        `<button onclick="try { document.createElement('canvas').getContext('webgl').flush() } catch (e) {}">Draw</button>`,
	"echo.html":          strings.Replace(loginPage, "<form", `<form oninput="document.querySelector('button').textContent = 'Go on as ' + email.value"`, 1),
	"custom.html":        `<title>Custom</title><label>Alpha <input id=alpha></label>`,
}

const account = "secrets: {me: {username: sam@mail.test, password: maple-Kettle-42}}\n"

// Each case is a scenario, and what its failure says; without words it passes.
var cases = map[string][]string{
	"lookup/by-fields": {`page: order.html
steps:
  - act: {target: {kind: textarea}, action: fill, value: 007}
    expect: {targetRef: t2}
  - act: {target: {label: Send, nth: 1}, action: click}
  - check: {request: {method: post, path: /done.html, count: 1, form: {note: 007, via: form, tag: [a, b], gift: null, name: ""}}}`},
	"lookup/none":    {"page: login.html\nsteps:\n  - act: {target: E-mail, action: click}", "none.yaml:3: step 1 (act)", "no target matches", "candidates:\n  {label: \"Email\""},
	"lookup/several": {"page: order.html\nsteps:\n  - act: {target: Send, action: click}", "2 targets match", "nth", `ref: "t8"`},
	"lookup/nth":     {"page: order.html\nsteps:\n  - act: {target: {label: Send, nth: 2}, action: click}", "nth is 2"},
	"lookup/form":    {"page: login.html\n" + account + "steps:\n  - protected_fill: {form: identity, secret: me}", "no form matches", `"login"`},
	"lookup/bare-ref-observes-nothing": {`page: login.html
steps:
  - act: {target: {ref: t1}, action: click}
    expect: {error: unknown_target_ref}`},
	"lookup/latest-observe": {`page: login.html
steps:
  - observe:
  - eval: document.getElementById('email').remove()
  - act: {target: Email, action: fill, value: a}
    expect: {error: stale_target}
  - navigate: custom.html
  - act: {target: Alpha, action: fill, value: a}`},
	"lookup/redacted-label": {"page: echo.html\n" + account + `steps:
  - protected_fill: {form: login, secret: me}
  - observe:
    expect: {targets: [{label: "Go on as [redacted]"}]}
  - act: {target: Go on as sam@mail.test, action: click}`},

	"expect/unnamed-error": {"page: login.html\nsteps:\n  - act: {target: Sign in, action: fill, value: x}\n    expect: {success: false}", "expect: {error: action_not_allowed_for_target}"},
	"expect/other-error":   {"page: login.html\nsteps:\n  - act: {target: Sign in, action: fill, value: x}\n    expect: {error: act_failed}", `expected "act_failed", got "action_not`},
	"expect/no-error":      {"page: login.html\nsteps:\n  - status:\n    expect: {error: act_failed}", "got (absent)"},
	"expect/unnamed-kind":  {"page: login.html\nsecrets: {me: {username: sam}}\nsteps:\n  - protected_fill: {form: login, secret: me}", "missing_protected_value", "{kind: unexpected_error}"},
	"expect/named-kind":    {"page: login.html\nsecrets: {me: {username: sam}}\nsteps:\n  - protected_fill: {form: login, secret: me}\n    expect: {execution: {kind: unexpected_error}}"},

	"check/values":   {"page: order.html\nsteps:\n  - check: {values: {'#a': true, '#gift': false, '#shadowed': deep, '#framed': 007, '#many': [x, z]}}"},
	"check/wrong":    {"page: order.html\nsteps:\n  - check: {values: {'#a': false, '#b': b, '#framed': 7, '#many': [x], .both: '', '#none': ''}}", "#a: expected false, got true", "#b: a checkbox", `expected "7", got "007"`, `got ["x", "z"]`, "2 elements match", "#none: no element"},
	"check/text":     {"page: done.html\nsteps:\n  - check: {text: ['All done', 'done  Thank you']}"},
	"check/unseen":   {"page: done.html\nsteps:\n  - check: {text: [Unseen, Framed, doneThank]}", `"Unseen"`, `"Framed"`, `"doneThank"`, `shows "All done Thank you"`},
	"check/count":    {"page: done.html\nsteps:\n  - check: {request: {method: GET, path: /done.html, count: 0}}", "count of 0, got 1"},
	"check/unsent":   {"page: done.html\nsteps:\n  - check: {request: {method: POST, path: /done.html}}", "there was none", "GET /done.html"},
	"check/fields":   {"page: order.html\nsteps:\n  - act: {target: Plain, action: click}\n  - check: {request: {path: /done.html, form: {tag: a, name: null, gift: ''}}}", `expected "a", got ["a", "b"]`, `expected none, got ""`, `expected "", got none`},
	"check/encoding": {"page: latin.html\nsteps:\n  - act: {target: Prénom, action: fill, value: Zoë}\n  - act: {target: Go, action: click}\n  - check: {request: {path: /done.html, form: {n: Zoë}}}"},

	"fault/waits-for-a-step": {`page: login.html
steps:
  - fault: snapshot_error
  - check: {text: Email, values: {"#email": ""}}
  - match: {target: Email, from: {email: a@mail.test}}
  - observe:
    expect: {error: observe_failed}
  - observe:`},
	"fault/once": {`page: login.html
steps:
  - fault: input_error
  - act: {target: Email, action: fill, value: a}
    expect: {error: act_failed}
  - check: {values: {"#email": ""}}
  - act: {target: Email, action: fill, value: a}
  - fault: close_error
  - close:
    expect: {error: browser_close_failed}
  - close:`},
	"fault/for-good": {`page: login.html
steps:
  - fault: connection_lost
  - act: {target: Email, action: fill, value: a}
    expect: {error: browser_connection_failed, reason: sticky_owner_unrecoverable}
  - navigate: done.html
    expect: {error: browser_connection_failed}
  - status:
    expect: {outcomeType: browser_not_running}`},
	"fault/page-closed": {"page: login.html\n" + account + `steps:
  - observe:
  - fault: page_closed
  - protected_fill: {form: login, secret: me}
    expect: {error: page_resolution_failed}`},

	"fill/own-form": {"page: custom.html\n" + account + `steps:
  - protected_fill: {form: login, secret: me, fields: [{fieldKey: username, target: Alpha}]}
  - check: {values: {"#alpha": sam@mail.test}}`},
	"fill/resolved-group": {"page: login.html\n" + account + `steps:
  - match: {form: login, from: [{candidateRef: c, fieldKeys: [username, password], resolve: {kind: vault, key: k}}], as: p, roundtrip: true}
  - resolve: {plans: [p], with: {k: {secret: me}}}
    expect: {results: {ordered: [{kind: ready_group}]}}
  - fill: {form: login, plan: p}
    expect: {execution: {kind: success}}`},
	"fill/plain-artifact": {`page: login.html
steps:
  - fill: {form: login, from: [{fieldKeys: [username, password], artifact: {username: a@mail.test, password: 007}}]}
  - check: {values: {"#password": "007"}}`},
	"fill/roundtrip-loses-the-value": {`page: login.html
steps:
  - match: {target: Email, from: {email: a@mail.test}, as: p, roundtrip: true}
  - fill: {target: Email, plan: p}
    expect: {error: match_value_unavailable}`},
	"fill/no-such-key": {"page: login.html\nsteps:\n  - fill: {target: Email, from: [{candidateRef: c, semanticTags: email, resolve: {key: k}}], with: {}}", `"with" has no key "k"`},
	"extract/scripted": {`page: order.html
assistive: [{data: {total: 12.5, paid: true}}, {error: truncated}, {error: failed}, {data: unused}]
steps:
  - extract: {schema: {total: number, paid: boolean}, scope: Order}
    expect: {data: {total: 12.50, paid: true}}
  - extract: {schema: {total: number}}
    expect: {error: extract_output_truncated}
  - extract: {schema: {total: number}}
    expect: {error: extract_failed}
  - extract: {schema: {total: number}, scope: Plain}
    expect: {error: invalid_extract_scope}`},
	"extract/no-recording": {"page: order.html\nassistive: replay\nsteps: [status]", "no recording", "--record"},

	"page/missing":   {"page: logn.html\nsteps: [observe]", "is missing", `did you mean "login.html"?`},
	"page/404":       {"steps:\n  - navigate: gone.html\n    expect: {status: 404}"},
	"page/odd-names": {"page: café menu.html?a=1\nsteps:\n  - navigate: caf%C3%A9%20menu.html\n    expect: {title: Menu}\n  - navigate: pay.test\\card.html\n    expect: {url: 'https://pay.test/card.html'}"},
	"page/refused":   {"page: https://other.test/\nsteps: [observe]", "other.test", "--allow-host"},
	"page/throws":    {"page: throws.html\nsteps: [observe]", "uncaught", "throws.html:2", "allow_page_errors", "backends: [chrome]"},
	"page/may-throw": {"page: throws.html\nallow_page_errors: true\nsteps: [observe]"},
	"page/lacking":   {"page: canvas.html\nallow_page_errors: true\nsteps:\n  - act: {target: Draw, action: click}\n    expect: {error: act_failed}", "WebGLRenderingContext.flush", "backends: [chrome]"},
	"page/limit":     {"page: order.html\nlimits: {elements: 5}\nsteps: [observe]", "elements limit"},
	"page/eval":      {"page: done.html\nsteps:\n  - eval: throw new Error('boom')", "step 1 (eval)", "boom"},
	"page/clock": {`page: done.html
clock: 2031-02-03
steps:
  - eval: setTimeout(() => document.title = new Date().toISOString().slice(0, 13), 7200e3)
  - wait: 3h
  - status:
    expect: {title: 2031-02-03T02}`},
	"page/time-limit": {"page: done.html\ntimeout: 50ms\nlimits: {script_time: 1h}\nsteps:\n  - eval: for (;;);", "time limit of 50ms"},
	"secret/unset":    {"page: login.html\nsecrets: {me: {password: '${env:ABTEST_NOT_SET}'}}\nsteps: [status]", "ABTEST_NOT_SET is not set"},
	"unreadable":      {"page: login.html\nsteps:\n  - obsreve:", "unreadable.yaml:3: unknown step"},
}

func TestScenarios(t *testing.T) {
	dir := write(t, t.TempDir(), pages)
	for name, c := range cases {
		write(t, dir, files{name + ".yaml": c[0]})
	}
	written := map[string]bool{}
	for _, r := range run(t, dir, sim, update) {
		want(t, r, cases[r.Scenario][1:]...)
		written["golden/"+r.Scenario+".json"] = r.Status == harness.Pass
	}
	for name := range goldens(t, dir) {
		if !written[name] {
			t.Errorf("%s was written for a scenario that failed", name)
		}
	}
}

func TestRefusedRequestsAreListed(t *testing.T) {
	dir := write(t, write(t, t.TempDir(), pages), files{"a.yaml": "page: outside.html\nsteps: [observe]"})
	r := run(t, dir, sim, update)[0]
	if want(t, r); !cmp.Equal(r.Refused, []string{"https://cdn.test/a.css"}) {
		t.Errorf("refused %q", r.Refused)
	}
}

func chrome(t *testing.T) harness.Backend {
	return harness.Backend{Name: harness.Chrome, Launcher: chrometest.Launcher(t)}
}

func TestStepsThatNeedChrome(t *testing.T) {
	both := harness.Backends{sim[0], chrome(t)}
	t.Setenv("LISTENING", chrometest.Listening(t))
	dir := write(t, write(t, t.TempDir(), pages), files{
		"attach.yaml":     "page: login.html\nsteps:\n  - attach: {cdpUrl: '${env:LISTENING}'}\n    expect: {title: Sign in}\n  - close:",
		"launch.yaml":     "steps:\n  - launch: {binary: no-such-chrome}\n    expect: {error: browser_launch_failed}",
		"screenshot.yaml": "page: login.html\nbackends: [chrome]\nsteps: [screenshot]",
	})
	for _, r := range run(t, dir, both, update) {
		if r.Backend == harness.Chrome {
			want(t, r)
		} else if r.Status != harness.Skip {
			t.Errorf("%s on the simulator: %s", r.Scenario, r.Status)
		}
	}
	png, _ := os.ReadFile(filepath.Join(dir, ".abtest/screenshots/screenshot.1.png"))
	if golden := goldens(t, dir)["golden/screenshot.json"]; !strings.HasPrefix(string(png), "\x89PNG") || strings.Contains(golden, "path") {
		t.Errorf("the PNG has %d bytes, and the golden is %s", len(png), golden)
	}
}

func TestOneGoldenServesAnAppAsAHandlerAndAtAURL(t *testing.T) {
	app := http.NewServeMux()
	app.HandleFunc("GET /account/login", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, loginPage) })
	app.HandleFunc("POST /account/done.html", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("email"), Path: "/"})
		http.Redirect(w, r, "/home", http.StatusSeeOther)
	})
	app.HandleFunc("GET /home", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "<p>", r.Header.Get("Cookie")) })
	live := httptest.NewServer(app)
	defer live.Close()
	dir := write(t, t.TempDir(), files{"a.yaml": "page: /account/login\n" + account + `steps:
  - observe:
  - protected_fill: {form: login, secret: me}
  - act: {target: Sign in, action: click}
    expect: {url: "https://app.test/home"}
  - check: {text: user=sam@mail.test}`})
	want(t, run(t, dir, sim, harness.Options{App: app, Update: true})[0])
	want(t, run(t, dir, sim, harness.Options{BaseURL: live.URL})[0])
	t.Run("chrome", func(t *testing.T) {
		want(t, run(t, dir, harness.Backends{chrome(t)}, harness.Options{App: app})[0])
		want(t, run(t, dir, harness.Backends{chrome(t)}, harness.Options{BaseURL: live.URL})[0])
	})
}

func TestAnAppThatHangsEndsAtTheTimeLimit(t *testing.T) {
	app := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-t.Context().Done() })
	dir := write(t, t.TempDir(), files{"a.yaml": "page: /\nsteps: [status]"})
	want(t, run(t, dir, sim, harness.Options{App: app, Timeout: 20 * time.Millisecond})[0], "time limit of 20ms")
}

func TestARecordingReplaysWithoutTheModel(t *testing.T) {
	calls := 0
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls++
		fmt.Fprint(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": "{\"total\": 3}"}}]}`)
	}))
	defer model.Close()
	t.Setenv("ABTEST_MODEL_URL", model.URL)
	t.Setenv("ABTEST_MODEL", "test")
	const scenario = "page: done.html\nassistive: replay\nsteps:\n  - extract: {schema: {total: number}}\n    expect: "
	dir := write(t, write(t, t.TempDir(), pages), files{"a.yaml": scenario + "{data: {total: 3}}"})
	for _, options := range []harness.Options{{Record: true, Update: true, Count: 2}, {}} {
		for _, r := range run(t, dir, sim, options) {
			want(t, r)
		}
	}
	more := mutate.Func("more", func(page *goquery.Document) { page.Find("body").AppendHtml("<p>More") })
	for results := range open(t, dir, harness.Options{}).Mutate(t.Context(), sim, []string{"a"}, []mutate.Mutation{more}, 1) {
		if !strings.Contains(results[0].Invalidated, "recording") {
			t.Errorf("under a mutation: %s", asJSON(results))
		}
	}
	write(t, dir, files{"done.html": "Another page", "a.yaml": scenario + "{error: extract_failed}"})
	if want(t, run(t, dir, sim, update)[0], "--record"); calls != 1 {
		t.Errorf("the model was called %d times", calls)
	}
}

func TestAFailureNamesTheScriptsAndStylesThatWereMissing(t *testing.T) {
	const page = "page: app.html\nsteps:\n  - "
	dir := write(t, t.TempDir(), files{
		"app.html":   `<script src=lib/ui.js></script><link rel=stylesheet href=lib/ui.css?v=2><p>Loading`,
		"fails.yaml": page + "check: {text: Ready}", "passes.yaml": page + "observe:",
	})
	results := run(t, dir, sim, update)
	want(t, results[0], "were a 404", filepath.Join("pages", "lib", "ui.js"), "ui.css", "Ready")
	want(t, results[1])
}

func TestAnAccentMatchesHoweverItIsComposed(t *testing.T) {
	dir := write(t, t.TempDir(), files{
		"cafe.html": "<title>Caf\u00e9</title><label>Pre\u0301nom <input></label>",
		"a.yaml":    "page: cafe.html\nsteps:\n  - act: {target: Pr\u00e9nom, action: fill, value: x}\n    expect: {title: Cafe\u0301}\n  - check: {text: Pr\u00e9nom}",
	})
	want(t, run(t, dir, sim, update)[0])
}
