package css

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// The tests here hold the tables of the other tests to Chrome.

type chromeTab struct {
	driver.Browser
	id driver.PageID
}

func openChrome(t *testing.T) chromeTab {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, r.FormValue("markup"))
	})
	browser, err := chrometest.Launcher(t).Launch(t.Context(), driver.Environment{Transport: driver.HandlerTransport(echo)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { browser.Close(context.Background()) })
	pages, err := browser.Pages(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return chromeTab{browser, pages[0].ID}
}

func (tab chromeTab) show(t *testing.T, markup string) {
	if _, err := tab.Navigate(t.Context(), tab.id, "https://page.test/?markup="+url.QueryEscape(markup)); err != nil {
		t.Fatal(err)
	}
}

func TestChromeAgreesOnHiding(t *testing.T) {
	tab := openChrome(t)
	for place, markup := range hidingPages(t) {
		tab.show(t, markup)
		elements, err := tab.Query(t.Context(), tab.id, "[want]")
		if err != nil || len(elements) == 0 {
			t.Fatalf("%s: found %d elements: %v", place, len(elements), err)
		}
		for _, e := range elements {
			got := "shown"
			switch {
			case !e.Node.Is(driver.Rendered):
				got = "hidden"
			case e.Node.Is(driver.Transparent):
				got = "clear"
			case e.Node.Is(driver.OutOfSight):
				got = "away"
			}
			if got != e.Node.Attr("want") {
				t.Errorf("%s: in Chrome, %s %v is %s", place, e.Node.Tag, e.Node.Attrs, got)
			}
		}
	}
}

//go:embed testdata/tables.js
var tablesScript string

func TestChromeAgreesOnTables(t *testing.T) {
	tab := openChrome(t)
	tab.show(t, selectorPage)
	tables, err := json.Marshal([]any{selections, invalidSelectors, mediaQueries, supportsConditions, computedValues, blockEdits})
	if err != nil {
		t.Fatal(err)
	}
	if err := tab.Eval(t.Context(), tab.id, fmt.Sprintf("%s\ncheckTables(...%s)", tablesScript, tables)); err != nil {
		t.Error(err)
	}
}
