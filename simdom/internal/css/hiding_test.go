package css

import (
	"fmt"
	"iter"
	"os"
	"strings"
	"testing"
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

func (p *page) verdict(n *node) string {
	switch {
	case !p.Rendered(n):
		return "hidden"
	case !hasWord("input select textarea iframe", n.Data):
	case p.Transparent(n):
		return "clear"
	case p.OutOfSight(n):
		return "away"
	}
	return "shown"
}

func TestWaysOfHiding(t *testing.T) {
	for place, markup := range hidingPages(t) {
		p, count := load(t, markup, nil), 0
		for _, n := range p.elements {
			if want := n.attr("want"); want != "" {
				count++
				if got := p.verdict(n); got != want {
					t.Errorf("%s: element %d is %s, want %s\n%s", place, count, got, want, markup)
				}
			}
		}
		if want := strings.Count(markup, "want="); count != want {
			t.Errorf("%s: found %d of %d elements", place, count, want)
		}
	}
}
