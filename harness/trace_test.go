package harness_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

const tracedPage = `<!doctype html><title>Pay</title>
<form onsubmit="send(); return false"><label>Email <input id=email type=email></label>
<label>Password <input id=password type=password></label><button>Sign in</button></form>
<p>&lt;script>alert(1)&lt;/script></p><p id=echo style="width: 3em; word-break: break-all"></p>
<script>
function send() {
	document.cookie = "sid=9f8e7d6c5b4a";
	console.error("could not sign in", email.value, "with", document.cookie);
	fetch("/api/login?access_token=tok-1", {method: "POST", headers: {"X-Pw": btoa(password.value), "X-Api-Key": "abc"},
		body: JSON.stringify({user: email.value, pw: password.value, csrfToken: "live one", n: 1})});
	fetch("/api/slow");
	echo.textContent = password.value;
}
</script>`

func TestATraceExplainsAFailureAndShowsNoSecret(t *testing.T) {
	dir := write(t, t.TempDir(), files{"pay.html": tracedPage, "a.yaml": account + `page: pay.html
routes:
  - {path: /api/login, status: 500, body: the database is down}
  - {path: /api/slow, delay: 1h}
steps:
  - protected_fill: {form: login, secret: me}
  - act: {target: Sign in, action: click}
  - check: {text: Welcome}`})
	for _, r := range run(t, dir, harness.Backends{sim[0], chrome(t)}, harness.Options{Trace: true}) {
		want(t, r, "step 2: could not sign in [redacted] with sid=[redacted]", "/api/login?access_token=[redacted]: 500", "/api/slow: still open")
		all := asJSON(r.Trace)
		for _, step := range r.Trace.Steps {
			if step.Picture == nil {
				t.Fatalf("on %s, step %d has no picture", r.Backend, step.Number)
			}
			if hasPNG := step.Picture.PNG != nil; hasPNG != (r.Backend == harness.Chrome && step.Number == 0) {
				t.Errorf("on %s, step %d has a screenshot: %v", r.Backend, step.Number, hasPNG)
			}
			all += step.Picture.SVG()
		}
		for _, unwanted := range []string{"Kett", "maple", "sam@", "bWFwbGUt", "9f8e7d", "tok-1", "live one", `"abc"`, "<script"} {
			if strings.Contains(all, unwanted) {
				t.Errorf("on %s, the trace has %s", r.Backend, unwanted)
			}
		}
		for _, wanted := range []string{"the database is down", `\"n\":1`, "this step&#39;s target", "alert(1)"} {
			if !strings.Contains(all, wanted) {
				t.Errorf("on %s, the trace lacks %s", r.Backend, wanted)
			}
		}
	}
}

func TestOnlyAFailureGetsPictures(t *testing.T) {
	dir := write(t, t.TempDir(), files{"login.html": loginPage, "bad.yaml": observeLogin + "  - check: {text: Gone}", "good.yaml": observeLogin})
	results := run(t, dir, sim, harness.Options{Update: true, Pictures: true})
	for _, step := range results[0].Trace.Steps {
		if step.Picture == nil {
			t.Errorf("step %d of the failure has no picture", step.Number)
		}
	}
	if results[1].Trace != nil {
		t.Error("a pass has a trace")
	}
}

func TestATraceHidesCredentialsWhole(t *testing.T) {
	dir := write(t, t.TempDir(), files{"a.html": `<form onsubmit="send(); return false"><input autocomplete=username>
<input id=pw type=password><button>Go</button></form><script>
function send() {
	document.title = document.cookie = "sid=9f8e7d6c5b4a";
	console.error("GET /a?access_token=first-one failed");
	fetch("/a", {method: "POST", body: JSON.stringify({password: pw.value, token: "?!", apiKey: "1 2,second-one", cvv: 987, n: 1})});
	fetch("/b", {method: "POST", body: "password=" + pw.value + "&user[token]=third-one"});
}</script>`, "a.yaml": `page: a.html
golden: false
secrets: {me: {username: sam@mail.test, password: "12,maple&Kettle"}}
steps:
  - protected_fill: {form: login, secret: me}
  - act: {target: Go, action: click}`})
	results := run(t, dir, sim, harness.Options{Trace: true})
	want(t, results[0])
	traces, err := report.NewTraces(dir)
	if err != nil || traces.Add(results) != nil {
		t.Fatal("the trace was not written")
	}
	for _, name := range []string{"trace.json", "trace.html"} {
		text, _ := os.ReadFile(filepath.Join(dir, "a.sim", name))
		if shown := regexp.MustCompile(`maple|Kettle|9f8e7d|(first|second|third)-one|\?!|:987`).Find(text); shown != nil || len(text) == 0 {
			t.Errorf("%s has %q in %d bytes", name, shown, len(text))
		}
	}
}

func TestATraceShowsNoSecretThatIsSplit(t *testing.T) {
	const page = `<label>Card number <input autocomplete=cc-number id=c></label><button onclick="
		const data = new FormData();
		for (const [i, group] of c.value.match(/..../g).entries()) {
			document.body.insertAdjacentHTML('beforeend', '<input readonly value=' + group + '>');
			console.log(group);
			data.append('part' + i, group);
		}
		fetch('/card.html', {method: 'POST', body: data});
		c.remove()">Review</button>`
	dir := write(t, t.TempDir(), files{"card.html": page, "a.yaml": `page: card.html
secrets: {card: {pan: "4539148803436467"}}
steps:
  - protected_fill: {form: payment_card, secret: card}
  - act: {target: Review, action: click}
  - status:`})
	built := run(t, dir, sim, harness.Options{Update: true, Trace: true})[0].Trace
	all := asJSON(built)
	for _, step := range built.Steps {
		all += step.Picture.SVG()
	}
	if regexp.MustCompile(`\b(1488|0343)\b`).MatchString(all) || !strings.Contains(all, "part0=[redacted]") {
		t.Errorf("the trace is %s", all)
	}
}

func TestAFailureShowsNoLiveCookie(t *testing.T) {
	dir := write(t, t.TempDir(), files{
		"a.html": `<script>document.title = document.cookie = "sid=9f8e7d6c5b4a"; fetch("/a")</script>`,
		"a.yaml": "page: a.html\ngolden: false\nsteps:\n  - observe:\n    expect: {title: Home}",
	})
	want(t, run(t, dir, sim, harness.Options{})[0], "sid=[redacted]")
}
