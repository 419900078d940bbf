package webapi_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

const pageURL = "https://shop.test/"

// page is one tab of a fresh browser.
type page struct {
	t testing.TB
	driver.Browser
	id driver.PageID
}

func serve(html string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, html)
	})
}

func environment(h http.Handler) driver.Environment {
	return driver.Environment{Transport: driver.HandlerTransport(h), Clock: time.Date(2031, 3, 9, 10, 0, 0, 0, time.UTC), Seed: 7}
}

func launch(t testing.TB, l driver.Launcher, env driver.Environment) page {
	t.Helper()
	b, err := l.Launch(t.Context(), env)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { b.Close(context.Background()) })
	pages, err := b.Pages(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return page{t, b, pages[0].ID}
}

func (p page) load() error {
	_, err := p.Navigate(p.t.Context(), p.id, pageURL)
	return err
}

func open(t testing.TB, l driver.Launcher, h http.Handler) page {
	t.Helper()
	p := launch(t, l, environment(h))
	if err := p.load(); err != nil {
		t.Fatal(err)
	}
	return p
}

// simulate loads a page on the simulator, and returns the error of that call.
func simulate(t testing.TB, html string, limits driver.Limits) (page, error) {
	t.Helper()
	env := environment(serve(html))
	env.Limits = limits
	p := launch(t, simdom.Backend{}, env)
	return p, p.load()
}

// value returns an expression's value as a string, once that has settled.
func (p page) value(expression string) string {
	p.t.Helper()
	script := "Promise.resolve().then(async () => " + expression + ").then(String, (e) => e.name).then((v) => { document.title = v })"
	if err := p.Eval(p.t.Context(), p.id, script); err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	pages, err := p.Pages(p.t.Context())
	if err != nil {
		p.t.Fatal(err)
	}
	return pages[0].Title
}

func (p page) want(expression, want string) {
	p.t.Helper()
	if got := p.value(expression); got != want {
		p.t.Errorf("%s\ngave %q\nwant %q", strings.TrimSpace(expression), got, want)
	}
}

func onBoth(t *testing.T, test func(t *testing.T, l driver.Launcher)) {
	t.Run("sim", func(t *testing.T) { test(t, simdom.Backend{}) })
	t.Run("chrome", func(t *testing.T) { test(t, chrometest.Launcher(t)) })
}
