package capture_test

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/capture"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func serve(t *testing.T, h http.Handler) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func page(html string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, "<!doctype html>", html)
	})
}

func testdata(t *testing.T, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// freeze captures into a new suite unless one is given, and checks that the starter scenario passes
// on both backends.
func freeze(t *testing.T, url string, opts capture.Options) (capture.Result, string) {
	t.Helper()
	opts.Dir, opts.Launcher = cmp.Or(opts.Dir, t.TempDir()), chrometest.Launcher(t)
	result, err := capture.Page(t.Context(), url, opts)
	if err != nil {
		t.Fatal(err)
	}
	suite, err := harness.Open(opts.Dir, harness.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer suite.Close()
	both := harness.Backends{{Name: harness.Sim, Launcher: simdom.Backend{}}, {Name: harness.Chrome, Launcher: opts.Launcher}}
	for _, run := range suite.RunScenario(t.Context(), both, result.Name) {
		if run.Status != harness.Pass {
			t.Errorf("the starter scenario fails on %s: %s", run.Backend, run.Failures)
		}
	}
	return result, contents(t, opts.Dir)
}

// contents returns the names and the text of all files in a folder.
func contents(t *testing.T, dir string) string {
	var all strings.Builder
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		fmt.Fprintf(&all, "== %s\n%s\n", path, data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

func wantFaithful(t *testing.T, result capture.Result, purposes ...string) {
	t.Helper()
	var got []string
	for _, form := range result.Frozen.FillableForms {
		got = append(got, string(form.Purpose))
	}
	if !slices.Equal(got, purposes) || result.Differences != nil {
		t.Errorf("the forms are %v, want %v; differences:\n%s", got, purposes, strings.Join(result.Differences, "\n"))
	}
}

func labels(result capture.Result) string {
	var list []string
	for _, target := range result.Frozen.Targets {
		list = append(list, target.Label)
	}
	return strings.Join(list, "|")
}

func TestFramesShadowRootsAndStylesAreFrozen(t *testing.T) {
	pay := serve(t, page(`<label>Card number <input autocomplete=cc-number></label><iframe srcdoc="<label>CVC <input autocomplete=cc-csc></label>"></iframe>`))
	shop := serve(t, page(strings.ReplaceAll(testdata(t, "checkout.html"), "PAY", pay)))
	result, files := freeze(t, shop+"/shop/checkout.php", capture.Options{Allow: []string{strings.TrimPrefix(pay, "http://")}})
	wantFaithful(t, result, "payment_card")
	const want = "Name on card|Card number|CVC|Expiry|Shown again|Website|Gift wrap|More|Pay|Menu|In a table|Despite hidden|Sandboxed"
	if got := labels(result); got != want || result.Name != "checkout" || result.Refused != nil {
		t.Errorf("%s has the targets %s, want %s; refused: %v", result.Name, got, want, result.Refused)
	}
	if strings.Contains(files, "<script") || !strings.Contains(files, "protected_fill: {form: payment_card") {
		t.Errorf("want no script, and a scenario that fills the card:\n%s", files)
	}

	result, _ = freeze(t, shop, capture.Options{})
	if want := []string{strings.TrimPrefix(pay, "http://")}; !slices.Equal(result.Refused, want) {
		t.Errorf("the refused hosts are %v, want %v", result.Refused, want)
	}
}

func TestAModalDialogStaysOnTop(t *testing.T) {
	result, _ := freeze(t, serve(t, page(`<main><input aria-label=Behind><dialog><form><h2>Sign in</h2>
		<input type=email aria-label=Email><input type=password aria-label=Password><button>Sign in</button></form></dialog></main>
		<script>document.querySelector("dialog").showModal()</script>`)), capture.Options{})
	wantFaithful(t, result, "login")
}

func TestTheSuitesRulesCount(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"fixtures/rules.yaml": {Data: []byte("overrides: [{name: q7, meaning: postal-code}]")}}); err != nil {
		t.Fatal(err)
	}
	result, _ := freeze(t, serve(t, page(`<input name=q7>`)), capture.Options{Dir: dir})
	if wantFaithful(t, result); result.Frozen.Targets[0].Meaning != "postal-code" {
		t.Errorf("the target is %+v", result.Frozen.Targets[0])
	}
}

func TestEchoesOfTypedValuesAreNotStored(t *testing.T) {
	const boxes = `<input maxlength=1 value=7><input maxlength=1 value=3><input maxlength=1 value=0><input maxlength=1 value=9><input maxlength=1 value=5>`
	result, files := freeze(t, serve(t, page(`<meta charset=utf-8>
		<form><label>Card number <input autocomplete=cc-number value=5500005555555559></label>
		<button><b>5500</b> <b>0055</b>
			<b>5555</b><b>5559</b></button></form>
		<form><label>Phone <input type=tel value="+44 20 7946 0958"></label><p>We will call (020) 7946-0958.</p>
		<label>Full name <input value="Imke Vandersloot"></label><label>Born <input type=date value=1979-11-26></label>
		<h2>Ms Vandersloot, 26. November 1979</h2></form>
		<form>Code `+boxes+`<p>You typed 73095: <i>7</i><i>3</i><i>0</i><i>9</i><i>5</i>. It costs $55.00.</p></form>`)), capture.Options{})
	for _, part := range []string{"5500", "0055", "5559", "7946", "Vandersloot", "November", "73095", "<i>7</i>"} {
		if strings.Contains(files, part) {
			t.Errorf("%s is stored", part)
		}
	}
	if !strings.Contains(files, "It costs $55.00.") || result.Differences != nil {
		t.Errorf("differences: %q, in\n%s", result.Differences, files)
	}
}

func TestNoSecretIsStored(t *testing.T) {
	html := testdata(t, "secrets.html")
	url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "staging" || password != "opensesame" {
			http.Error(w, "no", http.StatusUnauthorized)
			return
		}
		w.Header().Add("Set-Cookie", "sid=crumblecrumble; HttpOnly")
		page(html).ServeHTTP(w, r)
	}))
	url = strings.Replace(url, "//", "//staging:opensesame@", 1) + "/login/Zx81Qp77Lm?token=queryquery&next=login#access_token=fragment99"
	result, files := freeze(t, url, capture.Options{})
	wantFaithful(t, result, "login")
	for _, secret := range []string{
		"staging", "opensesame", "Zx81Qp77Lm", "queryquery", "fragment99", "crumble", "scriptcookie7", "hiddenhidden", "metameta",
		"prefilled", "Tr0ub4dor", "Wilhelmina", "4242", "dear diary", "private note", "datadata", "linkpass", "linktoken", "jsession",
		"a1B2c3D4e5F6g7H8i9J0", "eyJhbGci", "3f2504e0", "inlinejs", "commentsecret", "imagetoken", "cssecret", "R3s3tK3y",
	} {
		if strings.Contains(strings.ToLower(files), strings.ToLower(secret)) {
			t.Errorf("%s is stored", secret)
		}
	}
	for _, kept := range []string{`name="billingAddressLine2"`, `name="csrf"`, `value="Sign in"`, `action="/session?step=login"`, "Welcome back"} {
		if !strings.Contains(files, kept) {
			t.Errorf("%s is lost", kept)
		}
	}
	if t.Failed() {
		t.Log(files)
	}
}

func TestPageTextStaysText(t *testing.T) {
	const label = `</label><script>"x": {y} # \ é`
	result, files := freeze(t, serve(t, page(`<form><h1>Sign in</h1><label><span id=s></span><input autocomplete=username></label>
		<input type=password aria-label=Password><button>Sign in</button></form><xmp id=x></xmp>
		<script>s.textContent = "</label><script>\"x\": {y} # \\ é"; x.textContent = "</xmp><script>"; document.title = "</title><script>"</script>`)), capture.Options{})
	wantFaithful(t, result, "login")
	pageFile, _, _ := strings.Cut(files, "== fixtures/scenarios")
	if got := result.Frozen.Targets[0].Label; got != label || strings.Contains(pageFile, "<script") {
		t.Errorf("the label is %q in\n%s", got, files)
	}
}

func TestWhatHTMLCannotHoldIsListed(t *testing.T) {
	result, _ := freeze(t, serve(t, page(`<a id=a href=/>Outer </a>
		<script>a.append(Object.assign(document.createElement("a"), {href: "/", textContent: "Inner"}))</script>`)), capture.Options{})
	want := []string{`link "Outer Inner" is only on the live page`, `link "Outer" is only on the frozen page`}
	if !slices.Equal(result.Differences, want) {
		t.Errorf("the differences are %q, want %q", result.Differences, want)
	}
}

func TestAFrameworkApp(t *testing.T) {
	const pages = "../../fixtures/frameworks/fixtures/pages"
	if _, err := os.Stat(pages + "/lib/react.js"); err != nil {
		const message = "the libraries are not installed; at the repository's root, run: go run ./fixtures/frameworks/install"
		if os.Getenv("CI") != "" {
			t.Fatal(message)
		}
		t.Skip(message)
	}
	url := serve(t, http.FileServer(http.Dir(pages)))
	for path, purpose := range map[string]string{"/react/login.html": "login", "/react/card.html": "payment_card", "/vue/login.html": "login"} {
		result, _ := freeze(t, url+path, capture.Options{})
		wantFaithful(t, result, purpose)
	}
}

func TestAnOpenTabIsReadAsItStands(t *testing.T) {
	url := serve(t, page(`<input aria-label=Pet oninput="hello.textContent = 'Hello ' + value; next.hidden = false"><p id=hello></p><button id=next hidden>Next</button>`))
	user := chrome.Remote{URL: chrometest.Listening(t)}
	if err := typeIn(t.Context(), user, url+"/profile?tab=1", "Quillon"); err != nil {
		t.Fatal(err)
	}
	result, files := freeze(t, url+"/profile", capture.Options{Attacher: user})
	wantFaithful(t, result)
	if labels(result) != "Pet|Next" || strings.Contains(files, "Quillon") || !strings.Contains(files, "Hello") {
		t.Errorf("the targets are %s in\n%s", labels(result), files)
	}
	_, err := capture.Page(t.Context(), url+"/other", capture.Options{Attacher: user, Dir: t.TempDir()})
	if err == nil || !strings.Contains(err.Error(), "no open tab") {
		t.Errorf("capturing a page that is not open: %v", err)
	}
}

func typeIn(ctx context.Context, user driver.Attacher, url, text string) error {
	b, err := user.Attach(ctx, driver.Environment{})
	if err != nil {
		return err
	}
	defer b.Close(ctx)
	pages, err := b.Pages(ctx)
	if err != nil {
		return err
	}
	if _, err := b.Navigate(ctx, pages[0].ID, url); err != nil {
		return err
	}
	fields, err := b.Query(ctx, pages[0].ID, "input")
	if err != nil {
		return err
	}
	_, err = b.Send(ctx, pages[0].ID, driver.Input{Kind: driver.Type, Target: fields[0].Node.ID, Text: text})
	return err
}

func TestAFailureWritesNothing(t *testing.T) {
	url := serve(t, page(`<iframe srcdoc=x></iframe>`))
	away := serve(t, http.RedirectHandler("https://elsewhere.test/?token=hunter22", http.StatusFound))
	for _, c := range []struct{ url, name, there, want string }{
		{"localhost:3000", "", "", "starts with http://"},
		{url, "../up", "", "must be letters"},
		{url, "a", "fixtures/scenarios/A.yml", "overwrites nothing"},
		{url, "a", "golden/a.json", "overwrites nothing"},
		{url, "a", "fixtures/pages/a.frames/1.html", "overwrites nothing"},
		{away + "/?token=hunter22", "", "", "--allow-host"},
	} {
		dir := t.TempDir()
		if c.there != "" {
			path := filepath.Join(dir, c.there)
			if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte("mine"), 0o666) != nil {
				t.Fatal("writing", path)
			}
		}
		before := contents(t, dir)
		_, err := capture.Page(t.Context(), c.url, capture.Options{Launcher: chrometest.Launcher(t), Dir: dir, Name: c.name})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter22") {
			t.Errorf("%+v: %v", c, err)
		}
		if after := contents(t, dir); after != before {
			t.Errorf("%+v left\n%s", c, after)
		}
	}
}

func ExamplePage() {
	app := httptest.NewServer(page(`<form><h1>Sign in</h1><label>Email <input type=email></label>
		<label>Password <input type=password></label><button>Sign in</button></form>`))
	defer app.Close()
	dir, _ := os.MkdirTemp("", "suite")
	defer os.RemoveAll(dir)

	// For a real site, the launcher is chrome.Backend{}.
	result, err := capture.Page(context.Background(), app.URL+"/login", capture.Options{Launcher: simdom.Backend{}, Dir: dir})
	fmt.Println(result.Name, len(result.Files), result.Frozen.FillableForms[0].Purpose, result.Differences, err)
	// Output: login 3 login [] <nil>
}
