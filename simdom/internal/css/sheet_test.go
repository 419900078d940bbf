package css

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestImports(t *testing.T) {
	files := map[string]string{
		"/a":    `@import url(b); .a{display:none} .b{display:block}`,
		"/ab":   `@import "/a"; .b,.c{display:none}`,
		"/d":    `.d{display:none}`,
		"/e":    `#e{display:none}`,
		"/late": `input{display:none!important}`,
	}
	p := load(t, `<style>@charset "utf-8"; @layer x; @import "/a"; @import '/missing'; @import url( "/d" ) print;
		@import "/d" supports(display:bogus); @import "/e" layer(x) supports(display:grid) screen; .e{display:block}
		@import "/late";</style><input id=a class=a><input id=b class=b><input id=c class=c><input id=d class=d><input id=e class=e>`,
		func(base, ref string) (string, string, bool) {
			if ref[0] != '/' {
				ref = base + ref
			}
			text, ok := files[ref]
			return ref, text, ok
		})
	for id, want := range map[string]bool{"a": false, "b": true, "c": false, "d": true, "e": true} {
		if got := p.Rendered(p.byID(id)); got != want {
			t.Errorf("#%s: rendered is %v, want %v", id, got, want)
		}
	}
}

func TestEndlessImportsEnd(t *testing.T) {
	const twice = `@import "a"; @import "b";`
	loads := 0
	Parse(twice, "/", func(base, ref string) (string, string, bool) {
		loads++
		return base + ref, twice, true
	})
	if loads != maxImports {
		t.Errorf("loaded %d sheets, want %d", loads, maxImports)
	}
}

func TestSheetsThatWouldExplode(t *testing.T) {
	doubling := "--v0:none;"
	for i := range 60 {
		doubling += fmt.Sprintf("--v%d:var(--v%d) var(--v%[2]d);", i+1, i)
	}
	for name, sheet := range map[string]string{
		"variables": "input{" + doubling + "display:var(--v60,none)}",
		"nesting":   "input{" + strings.Repeat("&&{", 60) + "display:none",
		"brackets":  "input{display:none}a{b:" + strings.Repeat("(", 1<<16),
		"selectors": "input{display:none}" + strings.Repeat(":not(", 1<<12),
	} {
		if p := load(t, "<style>"+sheet+"</style><input id=a>", nil); p.Rendered(p.byID("a")) {
			t.Errorf("%s: the input is rendered", name)
		}
	}
}

// Chromium 156 gives these answers.
func TestSelectorsPastChromesBoundsAreIgnored(t *testing.T) {
	const hide = "{display:none}"
	for name, c := range map[string]struct {
		sheet string
		shown bool
	}{
		"last of a list":        {strings.Repeat("b,", 8191) + "input" + hide, false},
		"past a list":           {strings.Repeat("b,", 8192) + "input" + hide, true},
		"past a list of pairs":  {strings.Repeat(".b.c,", 4096) + "input" + hide, true},
		"first of a huge list":  {"input" + strings.Repeat(",b", maxTokens) + hide, false},
		"after a huge value":    {"input{--a:" + strings.Repeat("(;),", maxTokens) + ";display:none}", false},
		"last of a sheet":       {strings.Repeat("b,b,b"+hide, 262143/3) + "input" + hide, false},
		"past a sheet":          {strings.Repeat("b,b"+hide, 262144/2) + "input" + hide, true},
		"last of a large block": {"@media all{" + strings.Repeat("b{color:red}", maxTokens) + "input" + hide, false},
	} {
		if p := load(t, "<style>"+c.sheet+"</style><input id=a>", nil); p.Rendered(p.byID("a")) != c.shown {
			t.Errorf("%s: want rendered to be %v", name, c.shown)
		}
	}
}

func TestChangesAreSeen(t *testing.T) {
	p := load(t, `<style>.off input{display:none}@media (max-width:500px){input{visibility:hidden}}</style><p class=off id=p><input id=a>`, nil)
	got := []bool{p.Rendered(p.byID("a"))}
	p.byID("p").Attr[0].Val = "on"
	p.Invalidate()
	got = append(got, p.Rendered(p.byID("a")))
	p.Viewport.Width = 300
	p.Invalidate()
	if got = append(got, p.Rendered(p.byID("a"))); !slices.Equal(got, []bool{false, true, false}) {
		t.Errorf("rendered: %v", got)
	}
}

func TestSmallChangesKeepStylesUnlessTheyMatter(t *testing.T) {
	p := load(t, `<style>:not(:checked) + b, [data-open=no] {display:none}</style>
		<input id=a><b id=b></b><p id=c data-open=no></p><p id=d data-count=1>`, nil)
	check := func(change string, kept bool, want ...bool) {
		t.Helper()
		before := p.epoch
		got := []bool{p.Rendered(p.byID("b")), p.Rendered(p.byID("c")), p.Matches(mustParse(t, ":has([data-count='2'])"), p.elements[0], nil)}
		if !slices.Equal(got, want) || (p.epoch == before) != kept {
			t.Errorf("after %s: got %v, want %v; styles kept: %v", change, got, want, p.epoch == before)
		}
	}
	check("loading", false, false, false, false)
	p.byID("d").Attr[1].Val = "2"
	p.AttributeChanged("data-count")
	check("a change to an attribute that no rule names", true, false, false, true)
	p.byID("c").Attr[1].Val = "yes"
	p.AttributeChanged("data-open")
	check("a change to one that a rule names", false, false, true, true)
	p.StateChanged()
	check("a change to a state that no rule asked about", true, false, true, true)
	p.byID("a").Attr = append(p.byID("a").Attr, html.Attribute{Key: "checked"})
	p.StateChanged()
	check("checking the box", false, true, true, true)
}

func TestFrameViewport(t *testing.T) {
	p := load(t, `<iframe id=a></iframe><p style="width:800px"><iframe id=b width=50% height=90></iframe><iframe id=c hidden></iframe>`, nil)
	for id, want := range map[string]Viewport{"a": {300, 150, false}, "b": {400, 90, false}, "c": {closed: true}} {
		if got := p.FrameViewport(p.byID(id)); got != want {
			t.Errorf("#%s: got %v, want %v", id, got, want)
		}
	}
}

func TestCacheIsBounded(t *testing.T) {
	c, parsed := cache[int]{budget: 10 * (entryOverhead + 4)}, 0
	count := func(string) int { parsed++; return parsed }
	for i := range 1000 {
		c.get(fmt.Sprintf("%04d", i), count)
		if got := c.get("0000", count); got != 1 {
			t.Fatalf("an entry in use was parsed again after %d others", i)
		}
	}
	if held := len(c.young) + len(c.old); held > 20 {
		t.Errorf("holds %d entries", held)
	}
}

func FuzzSheet(f *testing.F) {
	for _, markup := range hidingPages(f) {
		if _, sheet, ok := strings.Cut(markup, "<style>"); ok {
			sheet, _, _ = strings.Cut(sheet, "</style>")
			f.Add(sheet)
		} else if _, block, ok := strings.Cut(markup, `style="`); ok {
			block, _, _ = strings.Cut(block, `"`)
			f.Add("*{" + block + "}")
		}
	}
	p := load(f, selectorPage, nil)
	f.Fuzz(func(t *testing.T, text string) {
		p.tree.SetSheets([]Source{{Sheet: Parse(text, "", nil)}})
		p.MatchMedia(text)
		Supports(text)
		for _, n := range p.elements {
			p.OutOfSight(n)
			if display, _ := p.Computed(n, "display"); display == "none" && p.Rendered(n) {
				t.Errorf("<%s> is rendered with display: none", n.Data)
			}
		}
	})
}

func BenchmarkCheckout(b *testing.B) {
	markup, err := os.ReadFile("../../../../shared/bench/fixtures/pages/checkout.html")
	if err != nil {
		b.Skip("the shared benchmark pages are absent")
	}
	p := load(b, string(markup), nil)
	b.ReportAllocs()
	for b.Loop() {
		p.tree.SetSheets(p.tree.sources)
		for _, n := range p.elements {
			n.memo = Memo{}
			p.verdict(n)
		}
	}
}
