package css

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const selectorPage = `<!doctype html><html lang=en-GB><body><main id=m>
<p id=a class="x Y" title="one two"></p><p id=b class="x:y 1a" data-k="Ab-c">text</p>
<div id=c dir=rtl lang=fr><input id=d type=Radio checked><u id=e></u><a id=f href=/></a></div>
<p id=g class=x></p><svg id=h viewBox="0 0 1 1"><clipPath id=i /></svg><details id=j open></details></main>`

// selections gives the ids that each selector finds in selectorPage.
var selections = map[string]string{
	`P`: "abg", `*|p.x`: "ag", `|p`: "", `.y`: "", `.x\:y`: "b", `.\31 a`: "b", `#\61`: "a", `p/**/.Y`: "a",
	`[title~=two]`: "a", `[title~="one two"]`: "", `[data-k|=Ab]`: "b", `[DATA-K^=ab]`: "", `[data-k^="ab" I]`: "b",
	`[data-k$=c]`: "b", `[data-k*='b-']`: "b", `[data-k*=""]`: "", `[type=radio]`: "d", `[ *|href ]`: "f", `[title`: "a",
	`[viewBox]`: "h", `clipPath`: "i", `main>p+p`: "b", `#a~p`: "bg", `main u+a`: "f", `u+a`: "f", `div > *`: "def",
	`p:first-child`: "a", `div>:last-child`: "f", `svg>:only-child`: "i", `p:last-of-type`: "g", `u:only-of-type`: "e",
	`main>:nth-child(odd)`: "ach", `main>:nth-child(2N + 2)`: "bgj", `main>:nth-child(-n+2)`: "ab",
	`main>:nth-child(3n-1)`: "bh", `main>:nth-child( +3 )`: "c", `main>:nth-last-child(n- 0):nth-child(6)`: "j",
	`:nth-child(2 of .x)`: "g", `:nth-last-child(1 of p, u)`: "eg", `p:nth-of-type(3)`: "g", `p:nth-last-of-type(3)`: "a",
	`:is(u, :bogus, a)`: "ef", `:where()`: "", `p:not(.x, #c)`: "b", `:not(main *):is(main, p)`: "m",
	`:has(> input)`: "c", `main:has(div u + a)`: "m", `:has(+ div)`: "b", `p:has(~ div > a)`: "ab", `:has(> u ~ input)`: "",
	`p:empty`: "ag", `:checked`: "d", `:any-link`: "f", `:visited`: "", `:open`: "j", `:root > * > *`: "m",
	`p:lang(en)`: "abg", `u:lang(FR)`: "e", `:dir(rtl)`: "cdef", `p::before`: "", `p:after`: "", `:host`: "",
	`:-webkit-any(u,a)`: "ef", `p:read-only`: "abg", `::-webkit-anything:hover`: "",
}

var invalidSelectors = []string{
	``, ` `, `p,`, `,p`, `>p`, `p>`, `p>>a`, `p||a`, `#1`, `#-1`, `.1`, `. a`, `p..a`, `a|p`, `p*`, `[a=1]`, `[a=]`, `[]`, `[a b]`,
	`[a=b c]`, `[a=b s]`, `[a!=b]`, `:bogus`, `::bogus`, `: hover`, `:hover()`, `:not()`, `:not(:bogus)`, `:not(::before)`,
	`:has()`, `:has(:has(a))`, `:has(:bogus)`, `:nth-child()`, `:nth-child(2 n)`, `:nth-child(+ 2)`, `:nth-child(n 2)`,
	`:nth-child(1.5)`, `:nth-child(n + -2)`, `:nth-child(1 of)`, `:nth-of-type(1 of p)`, `::before a`, `::before.a`, `::before:hover`,
	`:host(a b)`, `::slotted(a b)`, `::part()`, `::part(a):first-child`, `:contains(a)`, `:visible`, `:eq(0)`, `:first`,
	`:-moz-focusring`, `::-ms-clear`, `p{`, `p;`, `p)`, `:lang()`,
}

func mustParse(tb testing.TB, text string) *Selector {
	tb.Helper()
	s, err := ParseSelector(text)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func (p *page) selectIDs(s *Selector, scope Element) (ids string) {
	for _, n := range p.elements {
		if p.Matches(s, n, scope) {
			ids += n.attr("id")
		}
	}
	return ids
}

func TestSelectors(t *testing.T) {
	p := load(t, selectorPage, nil)
	for text, want := range selections {
		if got := p.selectIDs(mustParse(t, text), nil); got != want {
			t.Errorf("%s selects %q, want %q", text, got, want)
		}
	}
	for _, text := range invalidSelectors {
		if _, err := ParseSelector(text); !errors.Is(err, ErrSyntax) {
			t.Errorf("%s: got %v, want a syntax error", text, err)
		}
	}
}

func TestAnswersDependOnScope(t *testing.T) {
	p, s := load(t, selectorPage, nil), mustParse(t, ":is(:scope) :nth-child(1 of *)")
	for _, test := range [][2]string{{"c", "d"}, {"h", "i"}, {"m", "adi"}} {
		if got := p.selectIDs(s, p.byID(test[0])); got != test[1] {
			t.Errorf("within #%s: got %q, want %q", test[0], got, test[1])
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
				count += bit(inner.matches(o))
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

// The index, the filter of ancestors and the remembered answers change no result.
func TestShortcutsAgreeWithPlainMatching(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		p := load(t, randomMarkup(r), nil)
		models, sheet := make([]model, 12), ""
		for i := range models {
			models[i] = randomModel(r, p, 1+r.IntN(3), true)
		}
		for i, m := range models { // all but one rule only fill the index
			sheet += m.text + []string{"{visibility:inherit}", "{display:table}"}[bit(i == 0)]
		}
		p.tree.SetSheets([]Source{{Sheet: Parse(sheet, "", nil)}})
		for _, i := range r.Perm(len(p.elements)) {
			n := p.elements[i]
			if got, _ := p.Computed(n, "display"); (got == "table") != models[0].matches(n) {
				t.Fatalf("seed %d: the rule %s leaves element %d %s", seed, models[0].text, i, got)
			}
			if got := p.Matches(mustParse(t, models[1].text), n, nil); got != models[1].matches(n) {
				t.Fatalf("seed %d: %s on element %d gives %v", seed, models[1].text, i, got)
			}
		}
	}
}

func TestWorkGrowsWithThePage(t *testing.T) {
	const sheet = `<style>.no ~ p, .no p, .no * * p, p:has(~ .no), div:has(.no), :nth-child(2n+900), :nth-last-of-type(9999),
		:nth-child(2 of .no), :is(.no *) ~ * {display:none} @scope (body) to (.no) {p {visibility:var(--v)}} p {--w:1}</style>`
	for name, unit := range map[string]string{"siblings": "<p></p>", "depth": "<div><p></p>"} {
		steps := func(n int) int {
			p := load(t, sheet+strings.Repeat(unit, n), nil)
			for _, e := range slices.Backward(p.elements) {
				p.Rendered(e)
				p.OutOfSight(e)
			}
			return p.steps
		}
		if small, large := steps(45), steps(450); large > 12*small {
			t.Errorf("ten times the %s takes %d steps, up from %d", name, large, small)
		}
	}
}

func FuzzSelector(f *testing.F) {
	for text := range selections {
		f.Add(text)
	}
	for _, text := range invalidSelectors {
		f.Add(text)
	}
	p := load(f, selectorPage, nil)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseSelector(text)
		if err != nil {
			return
		}
		p.Invalidate()
		if first, again := p.selectIDs(s, nil), p.selectIDs(s, nil); first != again {
			t.Errorf("selects %q, then %q", first, again)
		}
	})
}
