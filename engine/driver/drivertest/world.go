package drivertest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func worldCases() []Case {
	return []Case{
		{Name: "world/init-script", needs: Scripts, check: checkInitScript},
		{Name: "world/state", needs: Scripts, check: checkState},
		{Name: "world/console", needs: Scripts, check: checkConsole},
	}
}

func checkInitScript(t *trial) {
	t.env.InitScript = `var seen = (self.seen ?? "") + (document.body ? "late" : "first") // no line break follows`
	t.serve("pay.test/{$}", `<script>parent.postMessage(seen, "*")</script>`)
	t.open(logger + `<script>log(seen); onmessage = e => log(e.data)</script><iframe src=https://pay.test/></iframe>`)
	t.heard("on load", "first first")
	t.eval(`log(typeof document.body.appendChild(document.createElement("iframe")).contentWindow.seen)`)
	t.heard("in a blank frame", "string")
}

func checkState(t *trial) {
	hour := float64(time.Now().Add(time.Hour).Unix())
	t.env.Clock = time.Date(2040, time.March, 1, 0, 0, 0, 0, time.UTC) // cookies go by the real one
	t.env.State = driver.State{
		Cookies: []driver.Cookie{
			{Name: "id", Value: "1", Domain: "shop.test", Path: "/", Expires: hour, HTTPOnly: true, Secure: true, SameSite: driver.SameSiteStrict},
			{Name: "wide", Value: "2", Domain: ".shop.test", Path: "/", Expires: driver.SessionExpiry, SameSite: driver.SameSiteLax},
			{Name: "old", Value: "3", Domain: "shop.test", Path: "/", Expires: 1, SameSite: driver.SameSiteLax},
		},
		Origins: []driver.OriginStorage{
			{Origin: "https://shop.test", LocalStorage: []driver.Item{{Name: "cart", Value: "é\"\n"}, {Name: "gone", Value: "x"}}},
			{Origin: "https://unvisited.test", LocalStorage: []driver.Item{{Name: "kept", Value: "y"}}},
		},
	}
	t.site.HandleFunc("www.shop.test/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Set-Cookie", "own=4")
		fmt.Fprint(w, `<!doctype html><script>localStorage.clear(); localStorage.fresh = "z"</script>`)
	})
	t.open(logger + `<script>log(document.cookie); log(localStorage.cart.length); localStorage.removeItem("gone")</script>`)
	t.heard("on load", "wide=2 3")
	equal(t, "the cookies", t.only(home).header.Get("Cookie"), "id=1; wide=2")
	t.navigate("https://www.shop.test/")
	equal(t, "a subdomain's cookies", t.only("https://www.shop.test/").header.Get("Cookie"), "wide=2")

	reader, ok := t.browser.(driver.StateReader)
	if !ok {
		return
	}
	state, err := reader.State(t.ctx)
	t.must("State", err)
	var lines []string
	for _, c := range state.Cookies {
		inAnHour := c.Expires > hour-60 && c.Expires < hour+60
		lines = append(lines, fmt.Sprint(c.Name, " ", c.Domain, " ", c.SameSite, " ", c.HTTPOnly, inAnHour, c.Expires == driver.SessionExpiry))
	}
	for _, stored := range state.Origins {
		lines = append(lines, fmt.Sprint(stored.Origin, stored.LocalStorage))
	}
	slices.Sort(lines)
	equal(t, "the state", lines, []string{
		"https://shop.test[{cart é\"\n}]", "https://unvisited.test[{kept y}]", "https://www.shop.test[{fresh z}]",
		"id shop.test Strict true true false", "own www.shop.test Lax false false true", "wide .shop.test Lax false false true",
	})
	t.pages(1)
}

func checkConsole(t *trial) {
	var mu sync.Mutex
	var lines []string
	t.env.Console = func(m driver.Message) {
		mu.Lock()
		defer mu.Unlock()
		lines = append(lines, fmt.Sprintf("%s: %s", m.Level, m.Text))
	}
	t.open(`<script>console.info("%s of %d", "one", 2, true); console.warn([1, 2]); console.error(new TypeError("no"))</script>`)
	mu.Lock()
	defer mu.Unlock()
	equal(t, "the console", strings.Join(lines, "\n"), "log: one of 2 true\nwarning: [1, 2]\nerror: TypeError: no")
}
