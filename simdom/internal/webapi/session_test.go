package webapi_test

import (
	"fmt"
	"net/http"
	"runtime"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func TestNothingCarriesOverBetweenSessions(t *testing.T) {
	const traces = `[document.cookie, localStorage.length, sessionStorage.length, history.length, history.state, name, typeof left,
		[].left, "x".repeat(2), document.body.hasAttribute("x"), "focus" in document.body, typeof customElements.get("x-left")].join("|")`
	onBoth(t, func(t *testing.T, l driver.Launcher) {
		first := open(t, l, serve("<body>"))
		clean := first.value(traces)
		first.value(`{
			document.cookie = "a=1"; localStorage.a = sessionStorage.a = 1; history.pushState("state", ""); name = "named";
			window.left = Array.prototype.left = 1; String.prototype.repeat = () => "patched";
			Element.prototype.hasAttribute = () => true; delete HTMLElement.prototype.focus;
			customElements.define("x-left", class extends HTMLElement {});
		}`)
		first.want(traces, "a=1|1|1|3|state|named|number|1|patched|true|false|function")
		open(t, l, serve("<body>")).want(traces, clean)
	})
}

func TestTheClockAndRandomNumbersAreFixed(t *testing.T) {
	onBoth(t, func(t *testing.T, l driver.Launcher) {
		p := open(t, l, serve("<script>var drawn = [Math.random(), Math.random()]</script>"))
		p.want("drawn", "0.011704753153026104,0.06195825757458806")
		p.want("new Date().toISOString().slice(0, 15)", "2031-03-09T10:0")
	})
}

func TestLongTimersNeedAWait(t *testing.T) {
	p := open(t, simdom.Backend{}, serve("<script>var start = Date.now(), took; setTimeout(() => { took = Date.now() - start }, 3_600_000)</script>"))
	p.want("took", "undefined")
	if err := p.Wait(t.Context(), time.Hour); err != nil {
		t.Fatal(err)
	}
	p.want("took", "3600000")
}

func TestWatchingTheClockMovesItOn(t *testing.T) {
	p := open(t, simdom.Backend{}, serve(""))
	p.want("{ const start = Date.now(); while (Date.now() < start + 200); return Date.now() - start }", "200")
}

func TestALongSessionDoesNotKeepEveryObject(t *testing.T) {
	env := environment(serve("<input id=field>"))
	env.Limits.ScriptTime = time.Minute
	p := launch(t, simdom.Backend{}, env)
	if err := p.load(); err != nil {
		t.Fatal(err)
	}
	heapAfter := func(rounds int) uint64 {
		for range rounds {
			p.value("{ for (let i = 0; i < 5000; i++) new CustomEvent('x', { detail: new ArrayBuffer(2000) }) }")
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	p.want("(window.list = field.classList).length", "0")
	// Kept whole, the events would take 120 MB.
	if before, after := heapAfter(0), heapAfter(12); after > before+60<<20 {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
	p.want("[field.tagName, field.classList === list]", "INPUT,true")
}

func TestOtherOriginsAnswerOnlyAsCORSAllows(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("shop.test/", serve(""))
	mux.HandleFunc("api.test/", func(w http.ResponseWriter, r *http.Request) {
		for name, values := range r.URL.Query() {
			w.Header().Set("Access-Control-"+name, values[0])
		}
		w.Header().Set("X-Trace", "7")
		fmt.Fprint(w, r.Method, " from ", r.Header.Get("Origin"))
	})
	onBoth(t, func(t *testing.T, l driver.Launcher) {
		p := open(t, l, mux)
		const mine = "Allow-Origin=https://shop.test"
		for _, c := range []struct{ query, init, want string }{
			{"", "{}", "TypeError"},
			{"Allow-Origin=https://other.test", "{}", "TypeError"},
			{"Allow-Origin=*", "{}", "GET from https://shop.test,"},
			{"Allow-Origin=*&Expose-Headers=x-trace", "{method: 'POST', body: 'x'}", "POST from https://shop.test,7"},
			{"Allow-Origin=*", "{credentials: 'include'}", "TypeError"},
			{mine + "&Allow-Credentials=true", "{credentials: 'include'}", "GET from https://shop.test,"},
			{mine, "{method: 'PUT'}", "TypeError"},
			{mine + "&Allow-Methods=PUT", "{method: 'PUT'}", "PUT from https://shop.test,"},
			{mine, "{headers: {'Content-Type': 'application/json'}}", "TypeError"},
			{mine + "&Allow-Headers=content-type", "{headers: {'Content-Type': 'application/json'}}", "GET from https://shop.test,"},
			{mine, "{mode: 'same-origin'}", "TypeError"},
		} {
			p.want(fmt.Sprintf("fetch('https://api.test/?%s', %s).then(async (r) => [await r.text(), r.headers.get('x-trace')])", c.query, c.init), c.want)
		}
	})
}

func TestScriptsReachNoFile(t *testing.T) {
	p := open(t, simdom.Backend{}, serve(""))
	for _, expression := range []string{"fetch('file:///page_test.go')", "import('file:///page_test.go')", "import('node:fs')"} {
		p.want(expression, "TypeError")
	}
}

// BenchmarkSmallScript is the cost of scripting to a page with one form: the
// difference between its two cases.
func BenchmarkSmallScript(b *testing.B) {
	const form = `<form><input id="email" required><span id="email-error" hidden></span></form>`
	const script = `<script>
		document.querySelectorAll("form").forEach((form) => form.addEventListener("input", ({ target }) => {
			const ok = /^\S+@\S+$/.test(target.value.trim());
			target.classList.toggle("bad", !ok);
			document.getElementById(target.id + "-error").hidden = ok;
			document.body.dataset.edited = true;
		}));
		document.forms[0][0].dispatchEvent(new Event("input", { bubbles: true }));
	</script>`
	for name, html := range map[string]string{"without": form, "with": form + script} {
		b.Run(name, func(b *testing.B) {
			env := environment(serve(html))
			b.ReportAllocs()
			for b.Loop() {
				browser, _ := simdom.Backend{}.Launch(b.Context(), env)
				pages, _ := browser.Pages(b.Context())
				if _, err := browser.Navigate(b.Context(), pages[0].ID, pageURL); err != nil || len(browser.PageErrors()) > 0 {
					b.Fatal("the page failed: ", err)
				}
			}
		})
	}
}
