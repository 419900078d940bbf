package chrome_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const home = "https://shop.test/"

// site serves files by path, on any host.
type site map[string]string

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	content, ok := s[r.URL.Path]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html")
	if strings.HasSuffix(r.URL.Path, ".js") {
		w.Header().Set("Content-Type", "text/javascript")
	}
	fmt.Fprint(w, content)
}

func serving(h http.Handler) driver.Environment {
	return driver.Environment{Transport: driver.HandlerTransport(h)}
}

// A visit is a browser's first tab. Its methods end the test on an error.
type visit struct {
	driver.Browser
	t    testing.TB
	page driver.PageID
}

func launch(t testing.TB, l driver.Launcher, env driver.Environment) visit {
	t.Helper()
	b, err := l.Launch(t.Context(), env)
	return adopt(t, b, err)
}

func adopt(t testing.TB, b driver.Browser, err error) visit {
	t.Helper()
	must(t, err)
	t.Cleanup(func() { must(t, b.Close(context.Background())) })
	v := visit{Browser: b, t: t}
	v.page = v.current().ID
	return v
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (v visit) current() driver.Page {
	v.t.Helper()
	pages, err := v.Pages(v.t.Context())
	must(v.t, err)
	return pages[0]
}

func (v visit) open(url string) visit {
	v.t.Helper()
	_, err := v.Navigate(v.t.Context(), v.page, url)
	must(v.t, err)
	return v
}

func (v visit) find(selector string) driver.Node {
	v.t.Helper()
	found, err := v.Query(v.t.Context(), v.page, selector)
	if err != nil || len(found) != 1 {
		v.t.Fatalf("%s matches %d elements: %v", selector, len(found), err)
	}
	return found[0].Node
}

func (v visit) send(selector string, in driver.Input) {
	v.t.Helper()
	in.Target = v.find(selector).ID
	_, err := v.Send(v.t.Context(), v.page, in)
	must(v.t, err)
}

func (v visit) hasTitle(want string) {
	v.t.Helper()
	if got := v.current().Title; got != want {
		v.t.Errorf("the title is %q, want %q; page errors: %v", got, want, v.PageErrors())
	}
}

// calls returns a call of each method that needs the page's renderer.
func (v visit) calls(node driver.NodeID) map[string]func(context.Context) error {
	send := func(kind driver.InputKind) func(context.Context) error {
		return func(ctx context.Context) error {
			return errorOf(v.Send(ctx, v.page, driver.Input{Kind: kind, Target: node, Text: "abc"}))
		}
	}
	return map[string]func(context.Context) error{
		"Snapshot":   func(ctx context.Context) error { return errorOf(v.Snapshot(ctx, v.page)) },
		"Inspect":    func(ctx context.Context) error { return errorOf(v.Inspect(ctx, v.page, node)) },
		"Click":      send(driver.Click),
		"Type":       send(driver.Type),
		"Screenshot": func(ctx context.Context) error { return errorOf(v.Screenshot(ctx, v.page)) },
		"Eval":       func(ctx context.Context) error { return v.Eval(ctx, v.page, "1") },
		"Query":      func(ctx context.Context) error { return errorOf(v.Query(ctx, v.page, "p")) },
	}
}

// allCalls adds those that a dead renderer does not fail.
func (v visit) allCalls(node driver.NodeID) map[string]func(context.Context) error {
	calls := v.calls(node)
	calls["Pages"] = func(ctx context.Context) error { return errorOf(v.Pages(ctx)) }
	calls["Navigate"] = func(ctx context.Context) error { return errorOf(v.Navigate(ctx, v.page, home)) }
	calls["Wait"] = func(ctx context.Context) error { return v.Wait(ctx, 0) }
	return calls
}

func errorOf[T any](_ T, err error) error { return err }

// A relay is a loopback proxy in front of a listening Chrome.
type relay struct {
	url string
	// trap, if set, runs once before the client's next bytes are forwarded.
	trap atomic.Pointer[func()]

	mu    sync.Mutex
	conns []net.Conn
}

func newRelay(t *testing.T, chromeURL string) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	r := &relay{url: "http://" + listener.Addr().String()}
	t.Cleanup(func() {
		listener.Close()
		r.cut()
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.serve(client, strings.TrimPrefix(chromeURL, "http://"))
		}
	}()
	return r
}

func (r *relay) serve(client net.Conn, address string) {
	defer client.Close()
	chrome, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer chrome.Close()
	r.mu.Lock()
	r.conns = append(r.conns, client, chrome)
	r.mu.Unlock()
	go func() {
		_, _ = io.Copy(client, chrome)
		client.Close()
	}()
	buffer := make([]byte, 1<<16)
	for {
		n, err := client.Read(buffer)
		if err != nil {
			return
		}
		if trap := r.trap.Swap(nil); trap != nil {
			(*trap)()
		}
		if _, err := chrome.Write(buffer[:n]); err != nil {
			return
		}
	}
}

// cut drops every connection.
func (r *relay) cut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, conn := range r.conns {
		conn.Close()
	}
	r.conns = nil
}
