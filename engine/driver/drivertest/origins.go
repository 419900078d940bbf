package drivertest

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"
)

func originCases() []Case {
	return []Case{
		{"origins/fetch metadata", Scripts, checkFetchMetadata},
		{"origins/CORS on each hop", Scripts, checkCORSRedirects},
		{"origins/odd cookies", Scripts, checkOddCookies},
		{"origins/odd dates of cookies", Scripts, checkCookieDates},
	}
}

func checkFetchMetadata(t *trial) {
	t.site.Handle("/save", http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html>Saved")
	})))
	t.site.Handle("/away", http.RedirectHandler("https://pay.test/back", http.StatusFound))
	t.site.Handle("/back", http.RedirectHandler(home+"returned", http.StatusFound))
	t.serve("/frame", "")
	t.open(`<meta name=referrer content=no-referrer><form method=post action=/save><button id=save>Save</button></form>
		<link rel=stylesheet href="https://cdn.shop.test/style"><script src="https://pay.test/script"></script><iframe src=/frame></iframe>
		<script>fetch("/api"); fetch("/away", {mode: "no-cors"}); fetch("https://pay.test/api").catch(() => {})</script>`)
	t.click("save")
	equal(t, "the status after posting without a referrer", t.current().Status, http.StatusOK)
	for url, want := range map[string]string{
		home:                          "none navigate document ?1",
		home + "save":                 "same-origin navigate document ?1",
		home + "frame":                "same-origin navigate iframe",
		home + "api":                  "same-origin cors empty",
		"https://pay.test/api":        "cross-site cors empty",
		"https://pay.test/script":     "cross-site no-cors script",
		"https://cdn.shop.test/style": "same-site no-cors style",
	} {
		asked := t.requestsTo(url) // Chrome may ask ahead as well
		if len(asked) == 0 {
			t.fatalf("the transport got no request for %s", url)
		}
		h := asked[0].header
		got := fmt.Sprint(h.Get("Sec-Fetch-Site"), " ", h.Get("Sec-Fetch-Mode"), " ", h.Get("Sec-Fetch-Dest"), " ", h.Get("Sec-Fetch-User"))
		equal(t, "the metadata for "+url, strings.TrimSpace(got), want)
	}
	equal(t, "the site after a detour", t.only(home+"returned").header.Get("Sec-Fetch-Site"), "cross-site")
}

// hop answers with the request's origin, or redirects to its parameter "to". With
// the parameter "open" it lets that origin read.
func hop(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	if query.Has("open") {
		w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
		w.Header().Set("Access-Control-Allow-Headers", "content-type")
	}
	if to := query.Get("to"); to != "" && r.Method != http.MethodOptions {
		http.Redirect(w, r, to, http.StatusTemporaryRedirect)
		return
	}
	fmt.Fprint(w, cmp.Or(r.Header.Get("Origin"), "none"))
}

func checkCORSRedirects(t *trial) {
	t.site.HandleFunc("/hop", hop)
	t.open(logger + `<script>
		const json = {method: "POST", headers: {"Content-Type": "application/json"}, body: "{}"}
		const via = (first, ...rest) => rest.length ? first + "&to=" + encodeURIComponent(via(...rest)) : first
		const ask = (hops, init) => fetch(via(...hops.map(h => "https://" + h.replace("?", ".test/hop?"))), init)
			.then(async r => log(r.type + ":" + await r.text()), () => log("blocked"))</script>`)
	for call, want := range map[string]string{
		`["pay?open", "shop?closed"]`:                                     "blocked",
		`["pay?open", "shop?open"]`:                                       "cors:null",
		`["pay?closed", "shop?open"]`:                                     "blocked",
		`["shop?closed", "pay?open"]`:                                     "cors:https://shop.test",
		`["shop?closed", "pay?open", "third?open"]`:                       "cors:null",
		`["shop?closed", "pay?open=post"], json`:                          "cors:https://shop.test",
		`["shop?closed", "pay?closed=post"], json`:                        "blocked",
		`["shop?closed", "pay?open", "shop?open"], {mode: "same-origin"}`: "blocked",
		`["shop?closed", "pay?closed", "shop?closed"], {mode: "no-cors"}`: "opaque:",
	} {
		t.eval("ask(" + call + ")")
		t.heard("from "+call, want)
	}
	equal(t, "the method at a host that refuses", t.only("https://pay.test/hop?closed=post").method, http.MethodOptions)
}

func checkOddCookies(t *trial) {
	t.site.HandleFunc("/x/set", func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Set-Cookie"] = []string{
			"__host-a=1; Path=/", "__SECURE-b=1", "__Host-c=1; Secure; Path=/", "__Host-d=1; Secure; Path=/; Domain=shop.test",
			"e=1; Path = /elsewhere", "f=1; Path = /x ", "g=1; Max-Age = 0", "h = 1 ; SAMESITE = None", "i=1; Max-Age=soon", "__Secure-j",
		}
		fmt.Fprint(w, "<!doctype html><script>document.title = document.cookie</script>")
	})
	t.launch()
	t.navigate(home + "x/set")
	equal(t, "document.cookie", t.current().Title, "f=1; i=1; __Host-c=1")
}

func checkCookieDates(t *trial) {
	t.env.Clock = time.Date(2020, time.March, 1, 0, 0, 0, 0, time.UTC)
	t.open(`<script>["0", "1970-01-01T00:00:00Z", "31 Feb 1999 00:00:00", "Thu, 01-Jan-70 00:00:01 GMT", new Date(Date.now() + 864e5)]
		.forEach((date, i) => document.cookie = "c" + i + "=1; expires=" + date)
		document.title = document.cookie</script>`)
	equal(t, "document.cookie", t.current().Title, "c0=1; c1=1; c2=1; c4=1")
}
