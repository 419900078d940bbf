package page

import (
	"strings"
	"testing"
)

func TestOnlyAParagraphThatItsOpeningNamesIsShortened(t *testing.T) {
	terms := "Returns are free for thirty days. " + strings.Repeat("More small print. ", 6)
	other := terms + "But not on sale items."
	r := repeats{}
	for i, step := range [][2]string{
		{"In stock", "In stock"},
		{"In stock", "In stock"},
		{terms, terms},
		{terms, "Returns are free for thirty […as above]"},
		{other, other},
		{terms, terms},
		{other, other},
	} {
		if got := r.shorten(step[0]); got != step[1] {
			t.Errorf("line %d is %q, want %q", i+1, got, step[1])
		}
	}
}
