package drivertest

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func limitCases() []Case {
	return []Case{
		{"limits/resource size", 0, checkResourceBytes},
		{"limits/elements and nesting", 0, checkElements},
		{"limits/frames", 0, checkFrameLimits},
		{"limits/redirects", 0, checkRedirectLimit},
		{"limits/script time", Scripts, checkScriptTime},
		{"limits/endless elements", Scripts, checkEndlessElements},
		{"limits/script memory", Scripts, checkScriptMemory},
	}
}

func (t *trial) breaches(what string, err error, want driver.Limit) {
	if breach, ok := errors.AsType[*driver.LimitError](err); !ok || breach.Limit != want || breach.Max == "" || breach.URL == "" {
		t.errorf("%s returned %v, want the %s limit with its value and a URL", what, err, want)
	}
}

func (t *trial) refuses(path string, want driver.Limit) {
	t.breaches("Navigate to /"+path, errorOf(t.browser.Navigate(t.ctx, t.page, home+path)), want)
}

func checkResourceBytes(t *trial) {
	t.env.Limits.ResourceBytes = 1000
	t.serveFile("/fits", "text/html", strings.Repeat("x", 1000))
	t.serveFile("/big", "text/html", strings.Repeat("x", 1001))
	t.serveFile("/big.css", "text/css", strings.Repeat(" ", 1001))
	t.serve("/styled", `<link rel=stylesheet href=/big.css>`)
	t.launch()
	t.refuses("big", driver.LimitResourceBytes)
	t.refuses("styled", driver.LimitResourceBytes)
	t.navigate(home + "fits")
}

func checkElements(t *trial) {
	t.env.Limits.Elements = 1000
	t.serve("/fits", strings.Repeat("<p></p>", 990))
	t.serve("/many", strings.Repeat("<p></p>", 1001))
	t.serve("/framed", strings.Repeat("<p></p>", 500)+`<iframe src="https://pay.test/fits"></iframe>`)
	t.serve("/shallow", strings.Repeat("<div>", 500)+"<input id=deep>")
	t.serve("/deep", strings.Repeat("<div>", 600))
	t.launch()
	t.refuses("many", driver.LimitElements)
	t.refuses("framed", driver.LimitElements)
	t.refuses("deep", driver.LimitNesting)
	t.navigate(home + "fits")
	t.navigate(home + "shallow")
	t.insert("deep", "x")
	t.hasValue("deep", "x")
}

// countDown serves /name/N, for which it gives answer the path of N-1.
func (t *trial) countDown(name string, answer func(w http.ResponseWriter, r *http.Request, next string)) {
	t.site.HandleFunc("/"+name+"/{n}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if n, _ := strconv.Atoi(r.PathValue("n")); n > 0 {
			answer(w, r, fmt.Sprintf("/%s/%d", name, n-1))
			return
		}
		fmt.Fprint(w, "<p id=end>")
	})
}

func checkFrameLimits(t *trial) {
	t.env.Limits.Frames, t.env.Limits.FrameDepth = 6, 3
	t.serve("/fits", strings.Repeat("<iframe></iframe>", 5))
	t.serve("/many", strings.Repeat("<iframe></iframe>", 7))
	t.countDown("nest", func(w http.ResponseWriter, _ *http.Request, next string) {
		fmt.Fprintf(w, "<iframe src=%q></iframe>", next)
	})
	t.launch()
	t.refuses("many", driver.LimitFrames)
	t.refuses("nest/4", driver.LimitFrameDepth)
	t.navigate(home + "fits")
	t.navigate(home + "nest/3")
	t.node("end")
}

func checkRedirectLimit(t *trial) {
	t.countDown("redirect", func(w http.ResponseWriter, r *http.Request, next string) { http.Redirect(w, r, next, http.StatusFound) })
	t.countDown("refresh", func(w http.ResponseWriter, _ *http.Request, next string) {
		fmt.Fprintf(w, `<meta http-equiv=refresh content="0; url=%s">`, next)
	})
	t.launch()
	t.refuses("redirect/21", driver.LimitRedirects)
	t.navigate(home + "redirect/15")
	t.env.Limits.Redirects = 3
	t.launch()
	for _, kind := range []string{"redirect", "refresh"} {
		t.refuses(kind+"/4", driver.LimitRedirects)
		t.navigate(home + kind + "/3")
		t.node("end")
	}
}

func checkScriptTime(t *trial) {
	t.env.Limits.ScriptTime = 200 * time.Millisecond
	t.serve("/load", `<script>for (;;);</script>`)
	t.serve("/framed", `<iframe src="https://pay.test/load"></iframe>`)
	t.serve("/{$}", `<button id=loop onclick="for (;;);">a</button><button id=timer onclick="setTimeout(() => { for (;;); }, 50)">a</button>
		<button id=promises onclick="(async () => { for (;;) await 0 })()">a</button>
		<button id=regexp onclick="/^(a+)+\1b/.test('a'.repeat(60))">a</button>`)
	for _, path := range []string{"load", "framed"} {
		t.launch()
		t.refuses(path, driver.LimitScriptTime)
	}
	for _, id := range []string{"loop", "timer", "promises", "regexp"} {
		t.launch()
		t.navigate(home)
		t.breaches("a click on #"+id, errorOf(t.try(id, driver.Input{Kind: driver.Click})), driver.LimitScriptTime)
	}
	t.navigate(home)
	t.breaches("Eval", t.browser.Eval(t.ctx, t.page, "for (;;);"), driver.LimitScriptTime)
}

func checkScriptMemory(t *trial) {
	t.env.Limits.ScriptMemory, t.env.Limits.ScriptTime = 64<<20, time.Minute
	t.serve("/hog", `<script>const kept = []; for (;;) kept.push(new Array(10000).fill(kept.length))</script>`)
	t.launch()
	t.refuses("hog", driver.LimitScriptMemory)
}

func checkEndlessElements(t *trial) {
	t.env.Limits.Elements, t.env.Limits.ScriptTime = 1000, time.Minute
	t.serve("/endless", `<body><script>for (;;) document.body.append(document.createElement("p"))</script>`)
	t.serve("/fits", `<p id=end>`)
	t.launch()
	t.refuses("endless", driver.LimitElements)
	t.navigate(home + "fits")
	t.node("end")
}
