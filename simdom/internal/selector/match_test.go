package selector

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

func mustParse(t *testing.T, text string) List {
	t.Helper()
	list, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestAnswersDependOnScope(t *testing.T) {
	p, list := load(t, `<main id=m><p id=a><i id=b></i></p><p id=c><i id=d></i></p>`), mustParse(t, ":is(:scope) :nth-child(1 of *)")
	var m Matcher
	for scope, want := range map[int]string{3: "abd", 4: "b", 6: "d"} {
		got := ""
		for _, n := range p.elements {
			if m.Matches(list, n, p.elements[scope]) {
				got += n.attr("id")
			}
		}
		if got != want {
			t.Errorf("within element %d: got %q, want %q", scope, got, want)
		}
	}
}

// A model is a selector with a slow and obvious way to match it.
type model struct {
	text    string
	matches func(*node) bool
}

func precedes(a, b *node, combinator string) bool {
	step := func(n *node) *node { return n.previous }
	if combinator == " " || combinator == ">" {
		step = func(n *node) *node { return n.up }
	}
	for n := step(b); n != nil; n = step(n) {
		if n == a || combinator == ">" || combinator == "+" {
			return n == a
		}
	}
	return false
}

func randomModel(r *rand.Rand, p *page, depth int, mayHave bool) model {
	class := string(rune('a' + r.IntN(3)))
	own := model{"." + class, func(n *node) bool { return n.attr("class") == class }}
	if depth == 0 {
		return own
	}
	kind, combinator := r.IntN(7), string(" >+~"[r.IntN(4)])
	inner := randomModel(r, p, depth-1, mayHave && kind != 0)
	switch {
	case kind == 0 && mayHave:
		return model{":has(" + combinator + ":is(" + inner.text + "))", func(n *node) bool {
			return slices.ContainsFunc(p.elements, func(o *node) bool { return precedes(n, o, combinator) && inner.matches(o) })
		}}
	case kind == 3:
		return model{":is(" + inner.text + "," + own.text + ")", func(n *node) bool { return inner.matches(n) || own.matches(n) }}
	case kind == 1:
		return model{":not(" + inner.text + ")", func(n *node) bool { return !inner.matches(n) }}
	case kind == 2:
		return model{":nth-child(even of " + inner.text + ")", func(n *node) bool {
			count := 0
			for o := n; o != nil; o = o.previous {
				if inner.matches(o) {
					count++
				}
			}
			return inner.matches(n) && count%2 == 0
		}}
	}
	return model{inner.text + combinator + own.text, func(n *node) bool {
		return own.matches(n) &&
			slices.ContainsFunc(p.elements, func(o *node) bool { return precedes(o, n, combinator) && inner.matches(o) })
	}}
}

func randomMarkup(r *rand.Rand) string {
	var b strings.Builder
	closing := r.Float64()
	for range 40 {
		fmt.Fprintf(&b, "<div class=%c>", 'a'+r.IntN(3))
		if r.Float64() < closing {
			b.WriteString(strings.Repeat("</div>", 1+r.IntN(5)/4))
		}
	}
	return b.String()
}

// Remembered answers change no result, a match has one of its selector's keys, and writing a selector keeps its meaning.
func TestShortcutsAgreeWithPlainMatching(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		p := load(t, randomMarkup(r))
		model := randomModel(r, p, 1+r.IntN(3), true)
		list := mustParse(t, Context{}.Format(syntax.Tokenize(model.text)))
		keys, detail := list[0].Keys()
		var m Matcher
		for _, i := range r.Perm(len(p.elements)) {
			n := p.elements[i]
			got := m.Matches(list, n, nil)
			if got != model.matches(n) {
				t.Fatalf("seed %d: %s on element %d gives %v", seed, model.text, i, got)
			}
			isKey := func(k Key) bool { return slices.Contains(keys, k) }
			if got && keys != nil && !slices.ContainsFunc(AppendKeys(nil, n, detail), isKey) {
				t.Fatalf("seed %d: element %d matches %s without any of its keys", seed, i, model.text)
			}
		}
	}
}

func TestWorkGrowsWithThePage(t *testing.T) {
	list := mustParse(t, `.no ~ p, .no p, .no * * p, p:has(~ .no), div:has(.no), :nth-child(2n+900), :nth-last-of-type(9999),
		:nth-child(2 of .no), :is(.no *) ~ *`)
	for name, unit := range map[string]string{"siblings": "<p></p>", "depth": "<div><p></p>"} {
		steps := func(n int) int {
			p := load(t, strings.Repeat(unit, n))
			var m Matcher
			for _, e := range slices.Backward(p.elements) {
				m.Matches(list, e, nil)
			}
			return p.steps
		}
		if small, large := steps(45), steps(450); large > 12*small {
			t.Errorf("ten times the %s takes %d steps, up from %d", name, large, small)
		}
	}
}
