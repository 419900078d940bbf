package drivertest

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func scriptCases() []Case {
	return []Case{
		{"environment/every frame", Scripts, checkEnvironment},
		{"environment/real clock and randomness", Scripts, checkRealWorld},
		{"environment/nothing carries over", Scripts, checkIsolation},
		{"environment/cookies", Scripts, checkCookieClock},
		{"environment/cookies in another site's frame", Scripts, checkFramedCookies},
		{"eval", Scripts, checkEval},
		{"page errors", Scripts, checkPageErrors},
		{"script/removed elements", Scripts, checkRemoved},
		{"script/modal dialogs", Scripts, checkModals},
		{"script/sandboxed frames", Scripts, checkSandboxes},
		{"script/changed prototypes", Scripts, checkChangedPrototypes},
	}
}

func checkEnvironment(t *trial) {
	t.env.Clock, t.env.Seed = time.Date(2031, time.May, 6, 7, 0, 0, 0, time.UTC), 1
	const report = `<input id=ID><script>ID.value = [navigator.language, new Date().getTimezoneOffset(),
		new Date().toISOString().slice(0, 13), new Date(Date.now()).getFullYear(), new Date(0).getTime(), Math.random(), Math.random()].join(" ")</script>`
	t.serve("pay.test/", strings.ReplaceAll(report, "ID", "cross"))
	t.open(logger + strings.ReplaceAll(report, "ID", "own") + `<iframe src="https://pay.test/"></iframe>`)
	for _, id := range []string{"own", "cross"} {
		t.hasValue(id, "en-US 0 2031-05-06T07 2031 0 0.6270739405881613 0.002735721180215478")
	}
	t.eval(`log(innerWidth); log(innerHeight); const start = Date.now(); setTimeout(() => log(Date.now() - start >= 99), 100)`)
	t.heard("of its size and its clock", "1280 720 true")
	equal(t, "the language asked for", strings.HasPrefix(t.only(home).header.Get("Accept-Language"), "en-US"), true)
}

// A cookie's date is by the clock of its writer: the page's, or the server's.
func checkCookieClock(t *trial) {
	const day = 24 * time.Hour
	t.site.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "served", Value: "1", Expires: time.Now().Add(day)})
		http.SetCookie(w, &http.Cookie{Name: "stale", Value: "1", Expires: time.Now().Add(-day)})
		fmt.Fprint(w, logger, `<script>
			for (const [name, days] of [["kept", 1], ["gone", -1]]) document.cookie = name + "=1; Expires=" + new Date(Date.now() + days * 864e5).toUTCString()
			log(document.cookie)</script>`)
	})
	for _, shift := range []time.Duration{-300 * day, 300 * day} {
		t.env.Clock = time.Now().Add(shift)
		t.launch()
		t.navigate(home)
		t.heard("of its cookies", "served=1; kept=1")
	}
}

func checkFramedCookies(t *trial) {
	t.serve("pay.test/", `<input id=jar><script>document.cookie = "lax=1"; document.cookie = "none=1; SameSite=None; Secure"; jar.value = document.cookie</script>`)
	t.open(`<iframe src="https://pay.test/"></iframe>`)
	t.hasValue("jar", "none=1")
}

func checkRealWorld(t *trial) {
	t.open(`<input id=random><input id=date><script>random.value = Math.random(); date.value = new Date().toISOString()</script>`)
	seen, err := time.Parse(time.RFC3339, t.control("date").Value)
	if err != nil || time.Since(seen).Abs() > time.Hour {
		t.errorf("without a Clock, the page's time is %q", t.control("date").Value)
	}
	first := t.control("random").Value
	t.navigate(home)
	if t.control("random").Value == first {
		t.errorf("without a Clock, two documents drew %s", first)
	}
}

func checkIsolation(t *trial) {
	t.open(logger + `<script>log(JSON.stringify([document.cookie, localStorage.length, sessionStorage.length, window.name,
		typeof leaked, typeof [].leaked, history.length, history.state]))</script>`)
	fresh := t.current().Title
	t.eval(`document.cookie = "a=1"; localStorage.setItem("a", 1); sessionStorage.setItem("a", 1); window.name = "a"
		window.leaked = Array.prototype.leaked = 1; history.pushState(1, "", "?a"); history.pushState(2, "", "?b")`)
	t.navigate(home)
	if kept := t.current().Title; !strings.HasPrefix(kept, `["a=1",1,1,"a","undefined","undefined",`) {
		t.errorf("the same tab's next document sees %s", kept)
	}
	t.launch()
	t.navigate(home)
	equal(t, "what a second browser sees", t.current().Title, fresh)
}

func checkEval(t *trial) {
	t.open(logger + `<script>let fromPage = "page"</script>`)
	t.eval(`var fromEval = "eval"; setTimeout(() => log(fromPage), 100)`)
	t.heard("after Eval", "page")
	t.eval(`log(window.fromEval)`)
	t.heard("of a global", "eval")
	for script, want := range map[string]string{`throw new RangeError("too far")`: "too far", `throw "plain"`: "plain", `let let`: "SyntaxError"} {
		if err := t.browser.Eval(t.ctx, t.page, script); err == nil || !strings.Contains(err.Error(), want) {
			t.errorf("Eval of %s returned %v, want an error with %q", script, err, want)
		}
	}
	equal(t, "the number of page errors", len(t.browser.PageErrors()), 0)
}

func checkPageErrors(t *trial) {
	t.serveFile("/app.js", "text/javascript", "\n\nsetTimeout(() => { throw new TypeError('later') }, 50)")
	t.serve("pay.test/", `<button id=framed onclick="Promise.reject(new Error('rejected'))">Go</button>`)
	t.open("\n<script>throw new Error('inline')</script><script src=/app.js></script>" +
		`<script>try { missing() } catch {}; Promise.reject(1).catch(() => {})</script><iframe src="https://pay.test/"></iframe>`)
	equal(t, "the list of errors", t.browser.PageErrors(), []driver.PageError{
		{Message: "Error: inline", URL: home, Line: 2},
		{Message: "TypeError: later", URL: home + "app.js", Line: 3},
	})
	t.click("framed")
	equal(t, "the next list of errors", t.browser.PageErrors(), []driver.PageError{{Message: "Error: rejected", URL: "https://pay.test/", Line: 1}})
}

func checkRemoved(t *trial) {
	t.open(`<input id=field><input id=moved><iframe id=frame srcdoc="<input id=framed>"></iframe>`)
	field, moved, framed := t.node("field").ID, t.node("moved").ID, t.node("framed").ID
	t.eval(`window.kept = field; field.replaceWith(field.cloneNode()); frame.remove(); document.body.append(moved); moved.dataset.x = 1`)
	for _, id := range []driver.NodeID{field, framed} {
		t.fails("Inspect", errorOf(t.browser.Inspect(t.ctx, t.page, id)), driver.ErrGone)
		for _, kind := range []driver.InputKind{driver.Click, driver.Insert, driver.Blur, driver.Set} {
			t.fails("Send", errorOf(t.browser.Send(t.ctx, t.page, driver.Input{Kind: kind, Target: id, Text: "x"})), driver.ErrGone)
		}
	}
	if t.node("field").ID == field {
		t.errorf("a clone has its original's id")
	}
	equal(t, "the id of a moved element", t.node("moved").ID, moved)
	equal(t, "an attribute that a script set", t.node("moved").Attr("data-x"), "1")
}

func checkModals(t *trial) {
	t.open(`<input id=outside class=yes><div inert><dialog id=upper class=no><input id=onTop class=no><p id=own inert class=yes></p></dialog></div>
		<dialog id=lower class=yes><input id=beneath class=yes></dialog><script>lower.showModal(); upper.showModal()</script>`)
	t.hasFact("Inert", driver.Inert)
	t.press("onTop", "Escape")
	equal(t, "Rendered after Escape", t.node("onTop").Is(driver.Rendered), false)
}

func checkChangedPrototypes(t *trial) {
	t.open(`<input id=field><input id=box type=checkbox><script>
		const broken = () => { throw new Error("the backend used the page's own function") }
		HTMLElement.prototype.focus = Element.prototype.getBoundingClientRect = Element.prototype.matches = broken
		JSON.stringify = Array.prototype.some = Array.prototype.map = window.getComputedStyle = window.MessageChannel = broken
		field.onkeydown = () => {}; field.oninput = () => setTimeout(() => document.title = "Later", 50)</script>`)
	t.insert("field", "x")
	t.hasValue("field", "x")
	equal(t, "the title", t.current().Title, "Later")
	equal(t, "HearsKeys", t.inspect("field").HearsKeys, true)
	t.click("box")
	equal(t, "the number of page errors", len(t.browser.PageErrors()), 0)
}

func checkSandboxes(t *trial) {
	t.serveFile("/late.js", "text/javascript", `setTimeout(() => document.querySelector("input").value = origin, 50)`)
	t.serve("/framed", `<input id=loaded><script src=/late.js></script>`)
	t.open(`<iframe sandbox=allow-scripts srcdoc="<input id=inline><script src=/late.js></script>"></iframe>
		<iframe sandbox=allow-scripts src=/framed></iframe><iframe sandbox srcdoc="<input id=still><script src=/late.js></script>"></iframe>`)
	t.hasValue("inline", "null")
	t.hasValue("loaded", "null")
	t.hasValue("still", "")
	t.typeText("still", "typed")
	t.hasValue("still", "typed")
}
