package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// BenchmarkGrowth loads a page, observes it with a goal and clicks a submit button,
// at two sizes. Ten times the size should cost about ten times as much.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct{ name, start, each string }{
		{"fields", "<form>", "<label>Field # <input name=f# required></label>"},
		{"forms", "", "<form><label>Email <input type=email></label><label>Password <input type=password></label></form>"},
		{"errors", "<form novalidate>", "<div><input aria-label=F#><b class=error>Wrong #</b></div>"},
		{"options", "<select>", "<option>Option #"},
		{"cell", "<table><tr><td>{prose}<td>Other<tr><td>", "<input>"},
		{"floating labels", "", "<div><input><label>Field #</label></div>"},
		{"labels", "<input id=one>", "<label for=one>Word</label>"},
	} {
		for _, size := range []int{300, 3000} {
			var html strings.Builder
			html.WriteString("<form><input required><button>Send</button></form>")
			html.WriteString(strings.ReplaceAll(shape.start, "{prose}", strings.Repeat("<i>word</i> ", size)))
			for i := range size {
				html.WriteString(strings.ReplaceAll(shape.each, "#", fmt.Sprint(i)))
			}
			b.Run(fmt.Sprintf("%s/%d", shape.name, size), func(b *testing.B) {
				for b.Loop() {
					observeAndSubmit(b, html.String())
				}
			})
		}
	}
}

func observeAndSubmit(b *testing.B, html string) {
	s, err := engine.Launch(b.Context(), simdom.Backend{}, engine.Options{Handler: serve(html), URL: "https://shop.test/"})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close(b.Context())
	if _, err := s.Observe(b.Context(), engine.ObserveRequest{Goal: "send"}); err != nil {
		b.Fatal(err)
	}
	if _, err := s.Act(b.Context(), engine.ActRequest{Target: "t2", Action: engine.Click}); engine.CodeOf(err) != engine.CodeValidationBlocked {
		b.Fatal(err)
	}
}
