// Package pagetest reads markup as a page, for tests.
package pagetest

import (
	"io"
	"net/http"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// Read loads the markup in the simulator and reads it.
func Read(t testing.TB, markup string) *page.Page {
	t.Helper()
	return ReadEach(t, markup)[0]
}

// ReadEach reads one document as it loads, and again after each script.
func ReadEach(t testing.TB, markup string, scripts ...string) []*page.Page {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!doctype html>"+markup) })
	ctx := t.Context()
	browser, err := simdom.Backend{}.Launch(ctx, driver.Environment{Transport: driver.HandlerTransport(site)})
	must(err)
	defer browser.Close(ctx)
	tabs, err := browser.Pages(ctx)
	must(err)
	_, err = browser.Navigate(ctx, tabs[0].ID, "https://shop.test/")
	must(err)

	read := func() *page.Page {
		top, err := browser.Snapshot(ctx, tabs[0].ID)
		must(err)
		return page.Read(top, nil)
	}
	pages := []*page.Page{read()}
	for _, script := range scripts {
		must(browser.Eval(ctx, tabs[0].ID, script))
		pages = append(pages, read())
	}
	return pages
}
