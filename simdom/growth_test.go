package simdom_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/cputime"
)

// growths are pages that can be made larger in one way each.
var growths = []struct {
	name string
	size int
	page func(size int) string
}{
	{"fields in a form", 500, func(n int) string { return "<form>" + repeat(n, `<p>Field %d <input name=f%d required>`) }},
	{"fields without a form", 500, func(n int) string { return repeat(n, `<p>Field %d <input name=f%d>`) }},
	{"fields that name their form", 500, func(n int) string { return repeat(n, `<input form=f name=f%d>`) + "<form id=f></form>" }},
	{"fields of a form in a table", 500, func(n int) string { return "<table><form>" + repeat(n, `<tr><td>Field %d<td><input name=f%d>`) }},
	{"fields in shadow roots", 500, func(n int) string {
		return repeat(n, `<div><template shadowrootmode=open><style>b{display:none}</style><slot></slot><input></template>Field %d</div>`)
	}},
	{"radios", 500, func(n int) string {
		return "<form>" + repeat(n, `<label><input type=radio name=r checked required>%d</label>`)
	}},
	{"forms", 200, func(n int) string {
		return repeat(n, `<form><input name=user><input type=password name=pass><button>Sign in</button></form>`)
	}},
	{"labels", 500, func(n int) string { return "<form>" + repeat(n, `<label for=f%d>Field %d</label><input id=f%d>`) }},
	{"labels of one field", 500, func(n int) string { return repeat(n, `<label for=f>Word %d</label>`) + "<input id=f>" }},
	{"options", 2000, func(n int) string { return "<select>" + repeat(n, `<option value=%d selected>Option %d`) }},
	{"CSS rules", 2000, func(n int) string {
		return "<style>" + repeat(n, `.c%d input, #i%d { display: none }`) + "</style>" + repeat(200, `<p class=d%d><input>`)
	}},
	{"CSS rules and fields", 500, func(n int) string {
		return "<style>" + repeat(n, `.c%d > .f%d { display: none }`) + "</style>" + repeat(n, `<p class=d%d><input class=f%d>`)
	}},
	{"custom properties and fields", 300, func(n int) string {
		return "<style>* {" + repeat(n, `--v%d: block;`) + "display: var(--v0) }</style>" + repeat(n, `<p>Field %d <input>`)
	}},
	{"depth", 50, func(n int) string { return "<form>" + strings.Repeat("<div>", n) + repeat(200, `<p>Field %d <input>`) }},
}

// BenchmarkGrowth loads and observes each page at two sizes, and reports how
// many times more CPU the page that is ten times larger takes.
func BenchmarkGrowth(b *testing.B) {
	for _, g := range growths {
		b.Run(g.name, func(b *testing.B) {
			small, large := g.page(g.size), g.page(10*g.size)
			// The fastest round of each is the one that the machine disturbed least.
			fastest := [2]time.Duration{time.Hour, time.Hour}
			for round := 0; b.Loop(); round++ {
				for i, batch := range [][]string{tenOf(small), {large}} {
					runtime.GC()
					start := cputime.Used()
					for j, markup := range batch {
						observe(b, page(unique(markup, 10*round+j)))
					}
					fastest[i] = min(fastest[i], (cputime.Used()-start)/time.Duration(len(batch)))
				}
			}
			b.ReportMetric(float64(fastest[1])/float64(fastest[0]), "cpu-times")
			b.ReportMetric(fastest[1].Seconds()*1000, "cpu-ms/large")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func tenOf(markup string) []string { return slices.Repeat([]string{markup}, 10) }

// unique keeps a stylesheet out of the cache.
func unique(markup string, serial int) string {
	return strings.Replace(markup, "<style>", fmt.Sprintf("<style>/* %d */", serial), 1)
}

// Allocation doesn't depend on the machine, so a test can hold its growth.
func TestAllocationGrowsWithThePage(t *testing.T) {
	allocated := func(markup string) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		observe(t, page(markup))
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	for _, g := range growths {
		if ratio := allocated(g.page(10*g.size)) / allocated(g.page(g.size)); ratio > 15 {
			t.Errorf("ten times the %s allocate %.1f times as much", g.name, ratio)
		}
	}
}

func TestPagesThatWereLeftAreFreed(t *testing.T) {
	markup := `<meta http-equiv=refresh content=86400><iframe srcdoc="<input>"></iframe>` + repeat(100, `<p>Field %d <input type=radio name=r checked>`)
	browser, tab, err := open(t, page(markup), driver.Limits{})
	heapAfter := func(visits int) int64 {
		for range visits {
			_, navigateErr := browser.Navigate(t.Context(), tab, home)
			_, snapshotErr := browser.Snapshot(t.Context(), tab)
			err = errors.Join(err, navigateErr, snapshotErr)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(60)
	if grown := heapAfter(200) - before; grown > 1<<20 || err != nil {
		t.Errorf("200 more visits kept %d bytes, with error %v", grown, err)
	}
	runtime.KeepAlive(browser)
}
