package abtest_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

func document(t testing.TB, markup string) *goquery.Document {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader("<!doctype html>" + markup))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func do(t testing.TB, s *engine.Session, label string, action engine.Action, value string) {
	t.Helper()
	if _, err := s.Act(t.Context(), engine.ActRequest{Target: abtest.Target(t, s, label).Ref, Action: action, Value: value}); err != nil {
		t.Fatal(err)
	}
}

func fillLogin(t testing.TB, s *engine.Session) {
	t.Helper()
	account := protected.NewValues(map[forms.Key]string{forms.KeyUsername: "sam@mail.test", forms.KeyPassword: "maple-Kettle-42"})
	if result, err := protected.Fill(t.Context(), s, abtest.Form(t, s, forms.Login), account, nil); err != nil || result.Execution.Kind != protected.Success {
		t.Fatalf("got %+v, %v", result, err)
	}
}

func hasOne(t testing.TB, page *goquery.Document, selectors ...string) {
	t.Helper()
	for _, selector := range selectors {
		if found := page.Find(selector).Length(); found != 1 {
			markup, _ := page.Html()
			t.Errorf("%d elements match %s in %s", found, selector, markup)
		}
	}
}

const everything = `<title>All</title><form>
	<label>Town <input name=town value=old></label><label>Note <textarea>old</textarea></label>
	<label>Gift <input type=checkbox name=gift></label><label>Size <select><option selected>S<option>L</select></label></form>
	<p id=host><template shadowrootmode=closed><label>Code <input name=code></label><slot></slot></template><b>slotted</b></p>
	<iframe srcdoc="<label>Card holder <input name=holder></label>"></iframe><ul><li>a<li>b<li>c</ul>`

func TestPageShowsLiveStateEverywhere(t *testing.T) {
	abtest.Each(t, func(t *testing.T) {
		s := abtest.OpenDocument(t, document(t, everything))
		do(t, s, "Town", engine.Fill, "Leeds")
		do(t, s, "Note", engine.Fill, "ring")
		do(t, s, "Gift", engine.Click, "")
		do(t, s, "Size", engine.Select, "L")
		do(t, s, "Code", engine.Fill, "x1")
		do(t, s, "Card holder", engine.Fill, "nobody")
		page := abtest.Page(t, s)
		hasOne(t, page, "title:contains(All)", "[name=town][value=Leeds]", "textarea:contains(ring)", "[name=gift][checked]",
			"option[selected]", "option[selected]:contains(L)", "#host [name=code][value=x1]", "#host > b", "iframe [name=holder]")
	})
}

func TestPageAndMutateKeepProtectedValues(t *testing.T) {
	abtest.Each(t, func(t *testing.T) {
		s := abtest.OpenDocument(t, document(t, `<form method=post action=/in oninput="echo.title = echo.textContent = 'is ' + p.value">
			<input name=u autocomplete=username><input name=p id=p type=password><button>Go</button></form><p id=echo></p>`))
		fillLogin(t, s)
		markup, _ := abtest.Page(t, s).Html()
		if strings.Contains(markup, "Kettle") || strings.Contains(markup, "sam@") || strings.Count(markup, "[redacted]") != 4 {
			t.Errorf("the page reads %s", markup)
		}
		abtest.Mutate(t, s, func(page *goquery.Document) { page.Find("input").AddClass("seen").WrapHtml("<span></span>") })
		do(t, s, "Go", engine.Click, "")
		if sent := abtest.Requests(t, s)[1].Form; sent.Get("p") != "maple-Kettle-42" {
			t.Errorf("the form sent %v", sent)
		}
	})
}

func TestMutateChangesOnlyWhatChanged(t *testing.T) {
	abtest.Each(t, func(t *testing.T) {
		s := abtest.OpenDocument(t, document(t, everything+`<script>
			new MutationObserver(records => document.title = records.map(r => r.type[0] + r.addedNodes.length + r.removedNodes.length).join(" "))
				.observe(document.querySelector("ul"), {subtree: true, childList: true, attributes: true})</script>`))
		town := abtest.Target(t, s, "Town")
		abtest.Mutate(t, s, func(page *goquery.Document) {
			page.Find("ul").PrependSelection(page.Find("li").Last()).AppendHtml("<li><i>d</i></li>").SetAttr("lang", "en")
			page.Find("[name=town]").SetAttr("value", "York")
			page.Find("textarea").SetText("new")
			page.Find("[name=gift]").SetAttr("checked", "")
			page.Find("option").Last().SetAttr("selected", "")
			page.Find("[name=code], [name=holder]").SetAttr("disabled", "")
			page.Find("head").First().AppendHtml("<style>b { display: none }</style>")
			page.Find("iframe body").AppendHtml(`<svg viewBox="0 0 1 1"><circle r="1"/></svg><div><template shadowrootmode=open><button>New</button></template></div>`)
		})
		page := abtest.Page(t, s)
		hasOne(t, page, "[value=York]", "textarea:contains(new)", "[name=gift][checked]", "option[selected]:contains(L)", "#host [disabled]", "iframe [disabled]", "iframe svg > circle")
		if list, heard := page.Find("ul").Text(), page.Find("title").Text(); list != "cabd" || heard != "a00 c01 c10 c10" {
			t.Errorf("the list is %q, and its observer heard %q", list, heard)
		}
		if again := abtest.Target(t, s, "Town"); again.Ref != town.Ref || abtest.Target(t, s, "New").Kind != engine.KindButton {
			t.Errorf("the town's ref went from %s to %s", town.Ref, again.Ref)
		}
		abtest.Mutate(t, s, func(page *goquery.Document) { page.Find("[name=town]").Remove() })
		if _, err := s.Act(t.Context(), engine.ActRequest{Target: town.Ref, Action: engine.Click}); engine.CodeOf(err) != engine.CodeStaleTarget {
			t.Errorf("got %v", err)
		}
	})
}

func TestEditChangesDocumentsAndNothingElse(t *testing.T) {
	app := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, map[string]string{
			"/": "<meta charset=windows-1252><h1>caf\xe9</h1><table><form action=/sent><tr><td><input name=q value=\xe9><button>Go</button></table>" +
				`<iframe src=/frame></iframe><iframe srcdoc="<h1>inline</h1>"></iframe><p></p>` +
				`<script>fetch("/frame").then(r => r.text()).then(text => document.querySelector("p").textContent = text)</script>`,
			"/frame": "<h1>frame</h1>", "/sent": "sent",
		}[r.URL.Path])
	})
	abtest.Each(t, func(t *testing.T) {
		s := abtest.Options{Edit: func(doc *goquery.Document) { doc.Find("h1").AppendHtml(" ✓") }}.Open(t, app, "/")
		if text := abtest.Page(t, s).Find("h1, p").Text(); text != "café ✓frame ✓inline ✓<h1>frame</h1>" {
			t.Errorf("the page reads %q", text)
		}
		do(t, s, "Go", engine.Click, "")
		requests := abtest.Requests(t, s)
		if last := requests[len(requests)-1]; last.URL.RawQuery != "q=%E9" || last.Form.Get("q") != "é" {
			t.Errorf("the form sent %s", last.URL)
		}
	})
}

func TestSelectorKnowsTheStateOfControls(t *testing.T) {
	doc := document(t, `<form><input id=a required><input id=b type=email value=x><input id=c type=number min=1 value=2>
		<fieldset disabled><input id=d required></fieldset></form>`)
	ids := func(found *goquery.Selection) string {
		return strings.Join(found.Map(func(_ int, each *goquery.Selection) string { return each.AttrOr("id", "?") }), "")
	}
	invalid := abtest.Selector("input:is(:invalid, :disabled)")
	if got := ids(doc.FindMatcher(invalid)); got != "abd" {
		t.Errorf("got %q", got)
	}
	doc.Find("#a").SetAttr("value", "now")
	if got := ids(doc.Find("input").FilterMatcher(invalid)); got != "bd" || !doc.Find("form").IsMatcher(abtest.Selector(":has(> :in-range)")) {
		t.Errorf("after a change, got %q", got)
	}
}

func TestEvalSleepAndFault(t *testing.T) {
	s := abtest.Options{Backend: harness.Sim}.OpenDocument(t, document(t, "<p></p>"))
	abtest.Eval(t, s, `setTimeout(() => document.body.innerHTML = "<label>Email <input type=email></label>", 60000)`)
	abtest.Sleep(t, s, 57*time.Second)
	if field := abtest.Field(t, s, "email"); field.Label != "Email" {
		t.Errorf("got %+v", field)
	}
	abtest.Fault(t, s, harness.SnapshotError)
	if _, err := s.Observe(t.Context(), engine.ObserveRequest{}); engine.CodeOf(err) != engine.CodeObserveFailed {
		t.Errorf("got %v", err)
	}
}

func TestOpenHeedsBaseURL(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "<h1>", r.URL.Path, "</h1>") }))
	defer server.Close()
	abtest.Each(t, func(t *testing.T) {
		if text := abtest.Page(t, abtest.Options{BaseURL: server.URL + "/shop"}.Open(t, nil, "/orders")).Find("h1").Text(); text != "/shop/orders" {
			t.Errorf("got %q", text)
		}
	})
}

// failuresOf runs a test's body and its cleanups, and returns what it reported.
func failuresOf(t *testing.T, body func(testing.TB)) string {
	r := &recorder{TB: t}
	done := make(chan struct{})
	go func() {
		defer close(done)
		body(r)
	}()
	<-done
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
	return r.failures.String()
}

type recorder struct {
	testing.TB
	failures strings.Builder
	cleanups []func()
}

func (r *recorder) Cleanup(f func())  { r.cleanups = append(r.cleanups, f) }
func (r *recorder) Error(args ...any) { fmt.Fprintln(&r.failures, args...) }

func (r *recorder) Fatalf(format string, args ...any) {
	r.Error(fmt.Sprintf(format, args...))
	runtime.Goexit()
}

func TestWhatFailsAScenarioFailsATest(t *testing.T) {
	sim := abtest.Options{Backend: harness.Sim}
	const login = `<form><input autocomplete=username><input type=password><button>Sign in</button></form>`
	for want, body := range map[string]func(testing.TB){
		"Options.AllowPageErrors": func(t testing.TB) { sim.OpenDocument(t, document(t, "<script>missing()</script>")) },
		`the candidates:` + "\n" + `  {label: "Sign in"`: func(t testing.TB) {
			abtest.Target(t, sim.OpenDocument(t, document(t, login)), "Sing in")
		},
		"leak: the secret login.password": func(t testing.TB) {
			fillLogin(t, sim.OpenDocument(t, document(t, login)))
			abtest.Golden(t, struct{ Log string }{"typed maple-Kettle-42"})
		},
		"no act came that could fail with target_readonly": func(t testing.TB) {
			abtest.FailNext(t, sim.OpenDocument(t, document(t, login)), engine.CodeTargetReadonly)
		},
		`would write "[redacted]"`: func(t testing.TB) {
			s := sim.OpenDocument(t, document(t, login))
			fillLogin(t, s)
			abtest.Mutate(t, s, func(page *goquery.Document) {
				field := page.Find("[type=password]")
				field.SetAttr("value", field.AttrOr("value", "")+"!")
			})
		},
	} {
		if got := failuresOf(t, body); !strings.Contains(got, want) || strings.Contains(got, "Kettle") {
			t.Errorf("wanted %q, got %q", want, got)
		}
	}
	sim.AllowPageErrors = true
	if got := failuresOf(t, func(t testing.TB) { sim.OpenDocument(t, document(t, "<script>missing()</script>")) }); got != "" {
		t.Error(got)
	}
}

func TestAGoldenShowsABaseURLAsAHandler(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<title>Shop</title>") }))
	defer server.Close()
	s := abtest.Options{BaseURL: server.URL}.Open(t, nil, "/orders")
	page, err := s.Observe(t.Context(), engine.ObserveRequest{})
	if err != nil {
		t.Fatal(err)
	}
	abtest.Golden(t, page.Location)
}

func TestASavedStateStartsTheNextSession(t *testing.T) {
	app := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "theme", Value: "dark"})
		fmt.Fprint(w, "<h1>", r.Header.Get("Cookie"), "</h1>")
	})
	var next abtest.Options
	next.World.State = filepath.Join(t.TempDir(), "state.json")
	abtest.SaveState(t, abtest.Open(t, app, "/"), next.World.State)
	if got := abtest.Page(t, next.Open(t, app, "/")).Find("h1").Text(); got != "theme=dark" {
		t.Errorf("the second session sent %q", got)
	}
}
