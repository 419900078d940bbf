package css_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// A tab shows pages on either backend, so that Chrome checks what a test expects.
type tab struct {
	driver.Browser
	id driver.PageID
	// files has the text of each path that is served.
	files *sync.Map
}

func onBothBackends(t *testing.T, test func(*testing.T, tab)) {
	t.Run("simdom", func(t *testing.T) { test(t, open(t, simdom.Backend{})) })
	t.Run("chrome", func(t *testing.T) { test(t, open(t, chrometest.Launcher(t))) })
}

func open(t testing.TB, launcher driver.Launcher) tab {
	files := new(sync.Map)
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, ok := files.Load(r.URL.Path)
		switch {
		case !ok:
			w.WriteHeader(http.StatusNotFound)
			return
		case strings.HasSuffix(r.URL.Path, ".css"):
			w.Header().Set("Content-Type", "text/css")
		default:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
		}
		fmt.Fprint(w, text)
	})
	browser, err := launcher.Launch(t.Context(), driver.Environment{Transport: driver.HandlerTransport(site)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { browser.Close(context.Background()) })
	pages, err := browser.Pages(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return tab{browser, pages[0].ID, files}
}

func (tab tab) show(t testing.TB, markup string) {
	t.Helper()
	tab.files.Store("/", markup)
	if _, err := tab.Navigate(t.Context(), tab.id, "https://page.test/"); err != nil {
		t.Fatal(err)
	}
}

// run fails the test if a script throws.
func (tab tab) run(t testing.TB, script string) {
	t.Helper()
	if err := tab.Eval(t.Context(), tab.id, script); err != nil {
		t.Error(err)
	}
}

func (tab tab) query(t testing.TB, selector string) []driver.Element {
	t.Helper()
	elements, err := tab.Query(t.Context(), tab.id, selector)
	if err != nil {
		t.Fatal(err)
	}
	return elements
}
