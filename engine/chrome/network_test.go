package chrome_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// countingServer counts the connections that reach it.
func countingServer(t *testing.T, h http.Handler) (*httptest.Server, *atomic.Int32) {
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(h)
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	t.Cleanup(server.Close)
	return server, &connections
}

func TestNothingEscapesATransport(t *testing.T) {
	outside, connections := countingServer(t, http.NotFoundHandler())
	page := site{"/": strings.ReplaceAll(`<link rel=preconnect href="URL"><link rel=prefetch href="URL/prefetch"><img src="URL/image">
		<script type=speculationrules>{"prefetch": [{"urls": ["URL/speculation"]}]}</script>
		<script>
		const waiting = setInterval(() => {}, 10)
		new WebSocket("URL".replace("http", "ws")).onclose = () => { clearInterval(waiting); document.title = "Closed" }
		</script>`, "URL", outside.URL)}
	launch(t, chrometest.Launcher(t), serving(page)).open(outside.URL).hasTitle("Closed")
	if n := connections.Swap(0); n > 0 {
		t.Errorf("%d connections got past the transport", n)
	}

	launch(t, chrometest.Launcher(t), driver.Environment{}).open(outside.URL)
	if connections.Load() == 0 {
		t.Error("without a transport the server is out of reach too, so this test shows nothing")
	}
}

func TestATransportHidesLocalFiles(t *testing.T) {
	file := filepath.Join(t.TempDir(), "local.html")
	must(t, os.WriteFile(file, []byte("<title>Local</title>"), 0o600))
	v := launch(t, chrometest.Launcher(t), serving(site{}))
	_, _ = v.Navigate(t.Context(), v.page, "file://"+filepath.ToSlash(file)) // a 404 will do as well as an error
	v.hasTitle("")
}

func TestChromeAsksForNothingOfItsOwn(t *testing.T) {
	chrometest.Binary(t)
	var mu sync.Mutex
	var asked []string
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if r.Host != "shop.test" {
			asked = append(asked, r.Host)
		}
		site{"/": `<title>Proxied</title><form action=/><input name=email><input type=password><button></button></form>`}.ServeHTTP(w, r)
	}))
	defer proxy.Close()
	v := launch(t, chrome.Backend{Proxy: proxy.URL}, driver.Environment{}).open("http://shop.test/")
	v.send("[name=email]", driver.Input{Kind: driver.Type, Text: "jane@example.com"})
	v.send("[type=password]", driver.Input{Kind: driver.Type, Text: "correct horse"})
	v.send("button", driver.Input{Kind: driver.Click})
	v.hasTitle("Proxied")
	if value := v.find("[type=password]").Control.Value; value != "" {
		t.Errorf("Chrome filled in %q", value)
	}
	must(t, v.Close(t.Context()))
	proxy.Close()
	if len(asked) > 0 {
		t.Errorf("Chrome asked the proxy for %v", asked)
	}
}

func TestWorkersAreServedAndAwaited(t *testing.T) {
	const work = `const work = () => new Promise(go => setTimeout(go, 50)).then(() => fetch("/word")).then(r => r.text());`
	files := site{
		"/word":       "served",
		"/worker.js":  work + `onmessage = () => work().then(postMessage)`,
		"/shared.js":  work + `onconnect = e => work().then(word => e.ports[0].postMessage(word))`,
		"/service.js": work + `onmessage = e => work().then(word => e.source.postMessage(word))`,
		"/looping.js": `for (;;);`,
		"/worker":     `<script>const w = new Worker("/worker.js"); w.onmessage = e => document.title = e.data; w.postMessage(0)</script>`,
		"/shared":     `<script>new SharedWorker("/shared.js").port.onmessage = e => document.title = e.data</script>`,
		"/missing":    `<script>new Worker("/none.js").onerror = () => document.title = "served"</script>`,
		"/service": `<script>const s = navigator.serviceWorker, waiting = setInterval(() => {}, 10)
			s.onmessage = e => { document.title = e.data; clearInterval(waiting) }
			s.register("/service.js"); s.ready.then(r => r.active.postMessage(0))</script>`,
		"/strict": `<meta http-equiv=Content-Security-Policy content="script-src 'unsafe-inline'"><title>served</title>
			<script>setTimeout("document.title = 'ran'")</script>`,
		"/looping": `<title>served</title><script>new Worker("/looping.js")</script>`,
	}
	for _, kind := range []string{"worker", "shared", "service", "missing", "strict", "looping"} {
		t.Run(kind, func(t *testing.T) {
			v := launch(t, chrometest.Launcher(t), serving(files)).open(home + kind)
			v.hasTitle("served")
			if thrown := v.PageErrors(); len(thrown) > 0 {
				t.Errorf("the page is blamed for %v", thrown)
			}
		})
	}
}

func TestTransportSeesFilesAndThirdPartyCookies(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/", site{
		"/": `<iframe src="https://pay.test/set"></iframe><script>onmessage = e => document.title = e.data</script>`,
		"/frame": `<script>const form = new FormData(); form.append("f", new File(["content"], "a.txt"))
			fetch("/echo", {method: "POST", body: form}).then(r => r.text()).then(text => parent.postMessage(text, "*"))</script>`,
	})
	mux.HandleFunc("/set", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Add("Set-Cookie", "lax=1; Secure; SameSite=Lax")
		w.Header().Add("Set-Cookie", "none=1; Secure; SameSite=None")
		http.Redirect(w, r, "/frame", http.StatusFound)
	})
	mux.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		zipped := gzip.NewWriter(w)
		defer zipped.Close()
		if file, _, err := r.FormFile("f"); err == nil {
			_, _ = io.Copy(zipped, file)
		}
		fmt.Fprint(zipped, " ", r.Header.Get("Cookie"))
	})
	launch(t, chrometest.Launcher(t), serving(mux)).open(home).hasTitle("content none=1")
}

func TestTheRealNetworkSettlesAndHasLimits(t *testing.T) {
	server := httptest.NewServer(site{
		"/":     `<script>fetch("/word").then(r => r.text()).then(word => document.title = word); fetch("/big")</script>`,
		"/word": "Fetched",
		"/big":  strings.Repeat("x", 1<<20),
	})
	defer server.Close()
	v := launch(t, chrometest.Launcher(t), driver.Environment{Limits: driver.Limits{ResourceBytes: 1000}})
	v.open(server.URL).hasTitle("Fetched")
	if _, err := v.Navigate(t.Context(), v.page, server.URL+"/big"); err == nil || !strings.Contains(err.Error(), string(driver.LimitResourceBytes)) {
		t.Errorf("a large page gave %v", err)
	}
}

func TestADownloadIsNoPageAndIsNotSaved(t *testing.T) {
	v := launch(t, chrometest.Launcher(t), serving(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename=abtest-receipt.txt")
		fmt.Fprint(w, "paid")
	})))
	if _, err := v.Navigate(t.Context(), v.page, home); err == nil || !strings.Contains(err.Error(), "download") {
		t.Errorf("Navigate returned %v", err)
	}
	homeDir, _ := os.UserHomeDir()
	if saved, _ := filepath.Glob(filepath.Join(homeDir, "Downloads", "abtest-receipt*")); len(saved) > 0 {
		t.Errorf("Chrome saved %v", saved)
	}
}

func TestAServerThatNeverAnswersDoesNotHoldSend(t *testing.T) {
	t.Parallel() // It waits for driver.LoadLimit.
	mux := http.NewServeMux()
	mux.Handle("/", site{"/": `<title>Home</title><a href=/never>Go</a><button onclick="fetch('/never')"></button>`})
	mux.HandleFunc("/never", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	v := launch(t, chrometest.Launcher(t), serving(mux)).open(home)
	v.send("button", driver.Input{Kind: driver.Click})
	v.send("a", driver.Input{Kind: driver.Click})
	if page := v.current(); page.URL != home {
		t.Errorf("the page is %+v", page)
	}
	v.open(home + "?again").hasTitle("Home")
}
