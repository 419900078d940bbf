package chrome_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

var framed = site{
	"/":     `<title>Home</title><input id=own><iframe src="https://pay.test/card"></iframe>`,
	"/card": `<p><template shadowrootmode=closed><input id=card></template></p>`,
}

func attach(t *testing.T, url string, env driver.Environment) visit {
	t.Helper()
	b, err := chrome.Remote{URL: url}.Attach(t.Context(), env)
	return adopt(t, b, err)
}

func TestAttachTakesThePagesAndCloseLeavesThem(t *testing.T) {
	url := chrometest.Listening(t)
	first := attach(t, url, serving(framed)).open(home)
	first.send("#card", driver.Input{Kind: driver.Type, Text: "4111"})
	must(t, first.Eval(t.Context(), first.page, `setTimeout(() => { throw new Error("earlier") })`))
	must(t, first.Close(t.Context()))

	second := attach(t, strings.Replace(url, "http", "ws", 1), driver.Environment{})
	if page := second.current(); page.ID != first.page || page.URL != home || page.Status != http.StatusOK {
		t.Errorf("the second attach found %+v", page)
	}
	if got := second.find("#card").Control.Value; got != "4111" {
		t.Errorf("the card field holds %q", got)
	}
	second.send("#card", driver.Input{Kind: driver.Insert, Text: "5500"})
	if got := second.find("#card").Control.Value; got != "5500" {
		t.Errorf("the card field holds %q after a second write", got)
	}
	if errs := second.PageErrors(); len(errs) > 0 {
		t.Errorf("errors from before the attach: %v", errs)
	}
}

func TestAnAttachedTabIsCutOffOnlyWhileItHasATransport(t *testing.T) {
	url := chrometest.Listening(t)
	outside, connections := countingServer(t, site{"/": "<title>Real</title>"})
	v := attach(t, url, serving(site{"/word": "Closed", "/": `<script>const waiting = setInterval(() => {}, 10)
		new WebSocket("` + strings.Replace(outside.URL, "http", "ws", 1) + `").onclose = async () => {
			document.title = await (await fetch("/word")).text()
			clearInterval(waiting)
		}</script>`}))
	v.open("http://shop.test/").hasTitle("Closed")
	if n := connections.Load(); n > 0 {
		t.Errorf("%d connections got past the transport", n)
	}
	must(t, v.Close(t.Context()))
	attach(t, url, driver.Environment{}).open(outside.URL).hasTitle("Real")
}

func TestEachTransportServesOnlyItsOwnPages(t *testing.T) {
	url := chrometest.Listening(t)
	server := httptest.NewServer(site{"/": "<title>Real</title>"})
	defer server.Close()
	pool := chrome.NewRemotePool(url)
	t.Cleanup(func() { must(t, pool.Close()) })

	attached := attach(t, url, serving(site{"/": "<title>Attached</title>"}))
	pooled := launch(t, pool, serving(site{"/": "<title>Pooled</title>"}))
	unserved := launch(t, pool, driver.Environment{})
	attached.open(server.URL).hasTitle("Attached")
	pooled.open(server.URL).hasTitle("Pooled")
	unserved.open(server.URL).hasTitle("Real")
	if pages, err := attached.Pages(t.Context()); err != nil || len(pages) != 1 {
		t.Errorf("the attached browser has the pages %v: %v", pages, err)
	}
}

func TestClosingARemotePoolRemovesItsTabs(t *testing.T) {
	url := chrometest.Listening(t)
	pool := chrome.NewRemotePool(url)
	left := launch(t, pool, serving(framed)).open(home)
	must(t, pool.Close())
	if page := attach(t, url, driver.Environment{}).current(); page.ID == left.page {
		t.Errorf("the pool left %+v", page)
	}
	if _, err := pool.Launch(t.Context(), driver.Environment{}); err == nil {
		t.Error("a closed pool launched")
	}
}

func TestReconnectAfterADropDuringEachCall(t *testing.T) {
	relay := newRelay(t, chrometest.Listening(t))
	pool := chrome.NewRemotePool(relay.url)
	t.Cleanup(func() { must(t, pool.Close()) })
	for kind, start := range map[string]func(*testing.T) visit{
		"attached": func(t *testing.T) visit { return attach(t, relay.url, serving(framed)) },
		"pooled":   func(t *testing.T) visit { return launch(t, pool, serving(framed)) },
	} {
		t.Run(kind, func(t *testing.T) {
			v := start(t).open(home)
			page, card := v.current(), v.find("#card").ID
			for name, call := range v.allCalls(card) {
				v.current() // so that nothing of the last call springs the trap
				relay.trap.Store(new(relay.cut))
				if err := call(t.Context()); !errors.Is(err, driver.ErrDisconnected) {
					t.Fatalf("%s returned %v", name, err)
				}
				must(t, v.Reconnect(t.Context()))
				if got := v.current(); got != page || v.find("#card").ID != card {
					t.Fatalf("after %s the page is %+v, want %+v with the same node ids", name, got, page)
				}
			}
			v.send("#card", driver.Input{Kind: driver.Type, Text: "4111"})
			if got := v.find("#card").Control.Value; got != "4111" {
				t.Errorf("the card field holds %q", got)
			}
			v.open(home + "?again").hasTitle("Home")
		})
	}
}

func TestADropWhileTypingLeavesTheKeyboardWorking(t *testing.T) {
	relay := newRelay(t, chrometest.Listening(t))
	mux := http.NewServeMux()
	mux.Handle("/", site{"/": `<input id=first oninput="const x = new XMLHttpRequest(); x.open('GET', '/cut', false); x.send()"><input id=second>`})
	mux.HandleFunc("/cut", func(http.ResponseWriter, *http.Request) { relay.cut() })
	v := attach(t, relay.url, serving(mux)).open(home)
	if _, err := v.Send(t.Context(), v.page, driver.Input{Kind: driver.Type, Target: v.find("#first").ID, Text: "abc"}); !errors.Is(err, driver.ErrDisconnected) {
		t.Fatalf("Send returned %v", err)
	}
	must(t, v.Reconnect(t.Context()))
	v.send("#second", driver.Input{Kind: driver.Type, Text: "next"})
	if first, second := v.find("#first").Control.Value, v.find("#second").Control.Value; first != "a" || second != "next" {
		t.Errorf("the fields hold %q and %q", first, second)
	}
}

func TestAttachSaysWhatIsWrongAndHidesKeys(t *testing.T) {
	notChrome := httptest.NewServer(http.NotFoundHandler())
	defer notChrome.Close()
	for url, want := range map[string]string{
		"127.0.0.1:9222":                 "starts with http://",
		notChrome.URL + "/?token=hunter": "404 Not Found",
		strings.Replace(notChrome.URL, "http://", "ws://me:hunter@", 1) + "/hunter?token=hunter": "nothing speaks CDP",
	} {
		_, err := chrome.Remote{URL: url}.Attach(t.Context(), driver.Environment{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("attaching to %s: %v; want %q and no key", url, err, want)
		}
	}
}
