package css_test

import (
	_ "embed"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

var seeds = flag.Int("seeds", 30, "how many random pages to change")

//go:embed testdata/changes.js
var changesScript string

// Styles are forgotten piecemeal. One that is kept too long differs from Chrome's.
func TestStylesFollowRandomChanges(t *testing.T) {
	ours, chrome := open(t, simdom.Backend{}), open(t, chrometest.Launcher(t))
	answers := func(tab tab, seed int) []string {
		tab.run(t, fmt.Sprintf(`document.documentElement.title = changeAtRandom(%d).join("\n")`, 7919*seed))
		return strings.Split(tab.query(t, "html")[0].Node.Attr("title"), "\n")
	}
	for _, tab := range []tab{ours, chrome} {
		tab.show(t, "<!doctype html><body><script>"+changesScript+"</script>")
	}
	for seed := 1; seed <= *seeds; seed++ {
		want := answers(chrome, seed)
		if len(want) < 40 {
			t.Fatalf("seed %d: Chrome gave %q", seed, want)
		}
		for i, got := range answers(ours, seed) {
			if got != want[i] {
				t.Errorf("seed %d, step %d:\n got %s\nwant %s", seed, i, got, want[i])
				break
			}
		}
	}
}
