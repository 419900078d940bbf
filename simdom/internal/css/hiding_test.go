package css_test

import (
	"fmt"
	"iter"
	"os"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// hidingPages yields each page of testdata/hiding.txt with its place in the file.
func hidingPages(tb testing.TB) iter.Seq2[string, string] {
	text, err := os.ReadFile("testdata/hiding.txt")
	if err != nil {
		tb.Fatal(err)
	}
	return func(yield func(string, string) bool) {
		for i, line := range strings.Split(string(text), "\n") {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			markup, quirks := strings.CutPrefix(line, "quirks ")
			if !quirks {
				markup = "<!doctype html>" + markup
			}
			if !yield(fmt.Sprintf("hiding.txt:%d", i+1), markup) {
				return
			}
		}
	}
}

func verdict(n driver.Node) string {
	switch {
	case !n.Is(driver.Rendered):
		return "hidden"
	case n.Is(driver.Transparent):
		return "clear"
	case n.Is(driver.OutOfSight):
		return "away"
	}
	return "shown"
}

func TestWaysOfHiding(t *testing.T) {
	onBothBackends(t, func(t *testing.T, tab tab) {
		for place, markup := range hidingPages(t) {
			tab.show(t, markup)
			elements := tab.query(t, "[want]")
			if want := strings.Count(markup, "want="); len(elements) != want {
				t.Errorf("%s: found %d of %d elements", place, len(elements), want)
			}
			for _, e := range elements {
				if got := verdict(e.Node); got != e.Node.Attr("want") {
					t.Errorf("%s: %s %v is %s", place, e.Node.Tag, e.Node.Attrs, got)
				}
			}
		}
	})
}
