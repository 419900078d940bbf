package layout_test

import (
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi"
)

var seeds = flag.Int("seeds", 150, "how many random pages each test makes")

//go:embed testdata/random.js
var random string

func environment(page string) driver.Environment {
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html>", page) })
	return driver.Environment{Transport: driver.HandlerTransport(site), Limits: driver.Limits{ScriptTime: time.Hour}}
}

// forEachSeed returns what the body of a function gives on each random page. It may use seed and roll.
func forEachSeed[T any](t *testing.T, launcher driver.Launcher, body string) (values []T) {
	t.Helper()
	ctx := t.Context()
	b, err := launcher.Launch(ctx, environment("<script>"+random+"</script><body>"))
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close(context.WithoutCancel(ctx))
	pages, err := b.Pages(ctx)
	if err == nil {
		_, err = b.Navigate(ctx, pages[0].ID, "https://boxes.test/")
	}
	if err == nil {
		err = b.Eval(ctx, pages[0].ID, fmt.Sprintf(`document.head.title = JSON.stringify(
			Array.from({length: %d}, (_, seed) => { const roll = show(seed); %s }))`, *seeds, body))
	}
	var heads []driver.Element
	if err == nil {
		heads, err = b.Query(ctx, pages[0].ID, "head")
	}
	if err == nil {
		err = json.Unmarshal([]byte(heads[0].Node.Attr("title")), &values)
	}
	if err != nil || len(values) != *seeds {
		t.Fatalf("got %d values: %v", len(values), err)
	}
	return values
}

func TestChangedPageIsAsIfLaidOutAnew(t *testing.T) {
	faults := forEachSeed[string](t, simdom.Backend{}, `
		const state = () => JSON.stringify([boxes(), hits(), elements().map((el) => [el.scrollWidth, el.scrollHeight])]);
		for (let round = 0; round < 2; round++) {
			let before;
			for (let step = 0; step < 3; step++) {
				before = document.body.innerHTML;
				hits();
				change(roll);
			}
			const changed = state();
			document.body.replaceWith(document.body.cloneNode(true));
			if (state() !== changed) return [before, document.body.innerHTML, changed, state()].join("\n");
		}
		return ""`)
	for seed, fault := range faults {
		if fault != "" {
			t.Errorf("seed %d: the page before and after, with its boxes as changed and as new:\n%s", seed, fault)
		}
	}
}

func TestExtremeLengthsGiveFiniteBoxes(t *testing.T) {
	faults := forEachSeed[string](t, simdom.Backend{}, `
		const extremes = ["1e30px", "-1e30px", "1e9%", "0.001px", "calc(1px * NaN)"];
		for (const el of elements()) el.style.cssText = el.style.cssText.replace(/[\d.]+(px|%)/g, (old) => extremes[roll(12)] ?? old);
		hits();
		return boxes().every((box) => box.every(Number.isFinite) && box[2] >= 0 && box[3] >= 0) ? "" : document.body.innerHTML`)
	for seed, fault := range faults {
		if fault != "" {
			t.Errorf("seed %d: %s", seed, fault)
		}
	}
}

// Random styles reach corners that no real page has, so a few pages may differ.
const leastAgreement = 0.75

func TestRandomPagesAgainstChrome(t *testing.T) {
	type page struct {
		Markup string
		Boxes  [][]float64
		Hits   []int
	}
	const survey = "return {markup: document.body.innerHTML, boxes: boxes(), hits: hits()}"
	want, got := forEachSeed[page](t, chrometest.Launcher(t), survey), forEachSeed[page](t, simdom.Backend{}, survey)
	near := func(a, b []float64) bool {
		return slices.EqualFunc(a, b, func(a, b float64) bool { return math.Abs(a-b) <= 1 })
	}
	equal := 0
	for seed := range want {
		if slices.EqualFunc(want[seed].Boxes, got[seed].Boxes, near) && slices.Equal(want[seed].Hits, got[seed].Hits) {
			equal++
			continue
		}
		t.Logf("seed %d: %s\nchrome %v %v\nsim    %v %v", seed, want[seed].Markup, want[seed].Boxes, want[seed].Hits, got[seed].Boxes, got[seed].Hits)
	}
	t.Logf("%d of %d pages are equal", equal, len(want))
	if float64(equal) < leastAgreement*float64(len(want)) {
		t.Fail()
	}
}

// layouts counts the boxes that are laid out to load a page and take its snapshot.
func layouts(t *testing.T, page string) int {
	t.Helper()
	b := browser.NewBrowser(environment(page), webapi.NewHost())
	defer b.Close()
	tab := b.Tabs()[0]
	if err := b.Run(t.Context(), func() error { return tab.Navigate("https://boxes.test/") }); err != nil {
		t.Fatal(err)
	}
	if errs := b.TakeErrors(); len(errs) > 0 {
		t.Fatal(errs)
	}
	tab.Snapshot()
	// The document's own Layout method would first do the scrolling that has been put off.
	return tab.Top().Document().Style().Layout.(*layout.Document).Layouts()
}

func TestPlainFormIsNotLaidOut(t *testing.T) {
	page := `<style>form { width: 30em; margin: auto } p { display: grid } input { padding: 4px; width: 100% }</style>
		<form><p><label>Email <input id=email></label><p><select></select><button>Go</button></form><iframe></iframe>
		<script>email.focus(); innerWidth; getComputedStyle(email).marginTop; document.head.offsetWidth</script>`
	if count := layouts(t, page); count != 0 {
		t.Errorf("%d boxes were laid out", count)
	}
}

func TestChangeLaysOutOnlyWhatIsAroundIt(t *testing.T) {
	const rows, rounds = 500, 200
	for _, style := range []string{"", "display: flex; flex-direction: column", "display: grid"} {
		page := fmt.Sprintf(`<main style="%s"><div id=bar></div>%s</main><script>
			for (let i = 1; i <= %d; i++) { bar.style.height = i + "px"; if (bar.offsetHeight !== i) throw i }</script>`,
			style, strings.Repeat("<section><p>Some words <button>Go</button></section>", rows), rounds)
		if count, most := layouts(t, page), 8*rows+8*rounds; count > most {
			t.Errorf("in %q, %d boxes were laid out, want at most %d", style, count, most)
		}
	}
}

func TestDeepNestingIsNotExponential(t *testing.T) {
	const depth = 60
	for _, open := range []string{
		"<div style='display: flex'>", "<div style='display: flex; flex-direction: column; align-items: start'>", "<table><td>",
		"<div style='display: grid'>", "<div style='float: left'>", "<div style='display: inline-block; height: 100%'>",
		"<div style='display: flex; height: 100%'><div style='display: grid; min-height: 100%'>x",
	} {
		page := strings.Repeat(open, depth) + "<b id=inner>Some words</b><script>inner.offsetWidth</script>"
		if count := layouts(t, page); count == 0 || count > 10*depth*depth {
			t.Errorf("%d boxes were laid out for %d of %s", count, depth, open)
		}
	}
}
