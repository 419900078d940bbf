package simdom_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

const home = "https://shop.test/"

// page serves one page at every path.
func page(markup string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, markup)
	}
}

// repeat writes a format count times, with each number from 0 as its argument.
func repeat(count int, format string) string {
	var out strings.Builder
	for i := range count {
		out.WriteString(strings.ReplaceAll(format, "%d", fmt.Sprint(i)))
	}
	return out.String()
}

// open loads the app's home page in a new browser.
func open(t testing.TB, app http.Handler, limits driver.Limits) (driver.Browser, driver.PageID, error) {
	t.Helper()
	browser, err := simdom.Backend{}.Launch(t.Context(), driver.Environment{Transport: driver.HandlerTransport(app), Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	pages, err := browser.Pages(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	_, err = browser.Navigate(t.Context(), pages[0].ID, home)
	return browser, pages[0].ID, err
}

// observe loads the app's home page in a new session and observes it.
func observe(t testing.TB, app http.Handler) engine.Observation {
	t.Helper()
	session, err := engine.Launch(t.Context(), simdom.Backend{}, engine.Options{URL: home, Handler: app})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close(t.Context())
	seen, err := session.Observe(t.Context(), engine.ObserveRequest{})
	if err != nil {
		t.Fatal(err)
	}
	return seen
}
