package css_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

func TestImports(t *testing.T) {
	onBothBackends(t, func(t *testing.T, tab tab) {
		tab.files.Store("/s/a.css", `@import url(b.css); .a{display:none} .b{display:block}`)
		tab.files.Store("/s/b.css", `@import "/s/a.css"; .b,.c{display:none}`)
		tab.files.Store("/d.css", `.d{display:none}`)
		tab.files.Store("/e.css", `#e{display:none}`)
		tab.files.Store("/late.css", `input{display:none!important}`)
		tab.show(t, `<style>@charset "utf-8"; @layer x; @import "/s/a.css"; @import '/missing.css'; @import url( "/d.css" ) print;
		@import "/d.css" supports(display:bogus); @import "/e.css" layer(x) supports(display:grid) screen; .e{display:block}
		@import "/late.css";</style><input id=a class=a><input id=b class=b><input id=c class=c><input id=d class=d><input id=e class=e>`)
		shown := ""
		for _, e := range tab.query(t, "input") {
			if e.Node.Is(driver.Rendered) {
				shown += e.Node.Attr("id")
			}
		}
		if shown != "bde" {
			t.Errorf("shows %q", shown)
		}
	})
}

func TestEndlessImportsEnd(t *testing.T) {
	const twice = `@import "a"; @import "b";`
	loads := 0
	css.Parse(twice, "/", func(base, ref string) (string, string, bool) {
		loads++
		return base + ref, twice, true
	})
	if loads != 1000 {
		t.Errorf("loaded %d sheets", loads)
	}
}

func showsInput(t *testing.T, sheet string) bool {
	tab := open(t, simdom.Backend{})
	tab.files.Store("/s.css", sheet)
	tab.show(t, "<link rel=stylesheet href=s.css><input>")
	return tab.query(t, "input")[0].Node.Is(driver.Rendered)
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
		if showsInput(t, sheet) {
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
		"first of a huge list":  {"input" + strings.Repeat(",b", syntax.MaxTokens) + hide, false},
		"after a huge value":    {"input{--a:" + strings.Repeat("(;),", syntax.MaxTokens) + ";display:none}", false},
		"last of a sheet":       {strings.Repeat("b,b,b"+hide, 262143/3) + "input" + hide, false},
		"past a sheet":          {strings.Repeat("b,b"+hide, 262144/2) + "input" + hide, true},
		"last of a large block": {"@media all{" + strings.Repeat("b{color:red}", syntax.MaxTokens/4) + "input" + hide, false},
	} {
		if showsInput(t, c.sheet) != c.shown {
			t.Errorf("%s: want rendered to be %v", name, c.shown)
		}
	}
}
