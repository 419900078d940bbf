package property

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

var sampleWords = []string{
	"0", "1", "2", "-1", "1.5", "3px", "-2em", "50%", "1s", "20ms", "45deg", "1fr", "calc(1px + 2%)", "min(1em, 3px)", "calc(1 / 0)",
	"red", "#0f08", "currentcolor", "rgb(1 2 3 / 40%)", "url(a)", "linear-gradient(red, blue)", `"a"`, "name", "--name", "[line]", "/", ",",
	"none", "auto", "normal", "left", "top", "center", "span", "repeat(2, 1fr)", "translate(1px)", "steps(2)", "inset(1px)", "inherit",
}

// randomValue is made of words that the property knows, and of others.
func randomValue(r *rand.Rand, p *Property) string {
	own := p
	var words []string
	for range 1 + r.IntN(4) {
		if p.Longhands != nil {
			own = p.Longhands[r.IntN(len(p.Longhands))]
		}
		choices := sampleWords
		if known := strings.Fields(own.grammarSource()); len(known) > 0 && r.IntN(2) == 0 {
			choices = known
		}
		words = append(words, choices[r.IntN(len(choices))])
	}
	return strings.NewReplacer("[ ", "", "( ", "() ").Replace(strings.Join(words, " ") + " ")
}

type fixedContext struct{}

func (fixedContext) Unit(string) float64 { return 16 }
func (fixedContext) CurrentColor() Part  { return Part{Kind: Color, Text: "rgb(0, 0, 0)"} }
func (fixedContext) IsDark() bool        { return false }

// Whatever is accepted can be computed, and a longhand reads its own text back unchanged.
func TestValuesAreWrittenAsTheyAreRead(t *testing.T) {
	r, accepted := rand.New(rand.NewPCG(1, 0)), 0
	for _, p := range All() {
		for range 60 {
			text := randomValue(r, p)
			b, ok := Block(nil).With(p.Name, text, false, false)
			if !ok {
				continue
			}
			accepted++
			if b.String() == "" {
				t.Errorf("%s: %s has no text", p.Name, text)
			}
			for _, d := range b {
				checkDeclaration(t, d, p.Name+": "+text)
			}
			if _, changed := b.With(p.Name, text, false, false); changed {
				t.Errorf("%s: %s changes the block when it is set again", p.Name, text)
			}
		}
	}
	if accepted < 2000 {
		t.Errorf("only %d values were accepted", accepted)
	}
}

func checkDeclaration(t *testing.T, d Declaration, source string) {
	// A list may have the keyword initial for what its shorthand has left out.
	if d.Value.IsWide() || slices.ContainsFunc(d.Value.Items(), Value.IsWide) {
		return
	}
	if d.Property.Finish(d.Value.Compute(fixedContext{}), fixedContext{}).String() == "" {
		t.Errorf("%s gives %s no computed value", source, d.Name)
	}
	again := Declare(d.Name, syntax.Tokenize(d.String()), false, false)
	if len(again) != 1 || again[0].String() != d.String() {
		t.Errorf("%s gives %s: %s, which is read back as %v", source, d.Name, d, again)
	}
}
