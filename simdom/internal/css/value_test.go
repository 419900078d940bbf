package css_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/simdom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

var oddWords = []string{
	"0", "2", "-1", "3px", "-2em", "50%", "1s", "45deg", "1fr", "1e30px", "calc(1px + 2%)", "min(1em, 3%)", "calc(1 / 0)", "calc(0px / 0)", "1cqw", "1lh",
	"red", "url(a)", `"a"`, "name", "[line]", "/", ",", "repeat(auto-fit, 1px)", "minmax(1px, 1fr)", "translate(1%)", "rotate3d(0, 0, 0, 1deg)",
	"inset(1px round 2px)", "circle(at top)", "ellipse()", "polygon(0 0)", "rect(0 auto 1px 2px)", "xywh(0 0 1% 1px)", "anchor(top)", "calc-size(auto, size)",
	"var(--v)", "inherit", "revert", "none", "auto", "left", "top", "center", "span", "border-box",
}

// No valid value, however odd, keeps a style from being worked out and animated.
func TestAnyValidValueIsComputed(t *testing.T) {
	measured, err := os.ReadFile("property/chrome.txt")
	if err != nil {
		t.Fatal(err)
	}
	r, word := rand.New(rand.NewPCG(1, 0)), regexp.MustCompile(`[a-z-]+`)
	var cases []string
	for line := range strings.Lines(string(measured)) {
		name, rest, _ := strings.Cut(line, "\t")
		words := append(word.FindAllString(rest, 12), oddWords...)
		for tries, found := 0, 0; tries < 10**seeds && found < *seeds/5; tries++ {
			value := ""
			for range 1 + r.IntN(3) {
				value += words[r.IntN(len(words))] + " "
			}
			if property.Supports(name, syntax.Tokenize(value)) {
				cases, found = append(cases, fmt.Sprintf("[%q, %q]", name, value)), found+1
			}
		}
	}
	if len(cases) < 2000 {
		t.Fatalf("only %d values are valid", len(cases))
	}
	tab := open(t, simdom.Backend{})
	tab.show(t, `<!doctype html><div style="display: grid; --v: 1px"><p id=p>Text</p></div><script>/* getAnimations */</script>`)
	for _, c := range cases {
		tab.run(t, `{
			const [name, value] = `+c+`;
			p.style.cssText = "transition: all 1s -0.5s; display: grid; position: absolute; transform: scale(1)";
			p.style.setProperty(name, value);
			getComputedStyle(p).getPropertyValue(name);
			p.getBoundingClientRect();
		}`)
		if t.Failed() {
			t.Fatalf("with %s", c)
		}
	}
}
