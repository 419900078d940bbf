package css_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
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

var mediaQueries = map[string]bool{
	``: true, `all`: true, `only SCREEN`: true, `print`: false, `not print`: true, `print, screen`: true, `screen and`: false,
	`(min-width:80em)`: true, `(max-width:1279.9px)`: false, `(width)`: true, `(min-width:5)`: false, `(720px<=height)`: true,
	`(1px < width <= calc(1000px + 280px))`: true, `(1px < width > 2px)`: false, `(aspect-ratio:16/9)`: true,
	`(orientation:portrait) or (color)`: true, `not (monochrome)`: true, `not (bogus)`: false, `(bogus) or (width)`: true,
	`not all and (min-width:2000px)`: true, `screen and (color) or (width)`: false, `screen and(color)`: false,
	`(-webkit-min-device-pixel-ratio:0)`: true, `(min-resolution:2dppx)`: false, `(resolution:96dpi)`: true,
	`(prefers-color-scheme:dark)`: false, `(prefers-reduced-motion)`: false, `(scripting:enabled)`: true,
	`(-ms-high-contrast:none)`: false, `(max-device-width:480px)`: false, `((color) and (not (grid)))`: true,
}

var supportsConditions = map[string]bool{
	`display:grid`: true, `(display:bogus)`: false, `(bogus:1)`: false, `(--a:b)`: true, `(gap:1px) and (color:red)`: true,
	`not (position:-webkit-sticky)`: true, `(width:5) or (width:-1px)`: false, `selector(:has(a))`: true,
	`selector(:is(:bogus))`: false, `selector(a,b)`: false, `(top:0) and (top:0) or (top:0)`: false, `(width:var(--a))`: true,
}

// computedValues are a span's style attribute, a property and its value.
var computedValues = [][3]string{
	{"", "display", "inline"}, {"float:left", "display", "block"}, {"position:fixed;display:inline-flex", "display", "flex"},
	{"display:inline flow-root", "display", "inline-block"}, {"position:absolute;float:left", "float", "none"},
	{"opacity:calc(1/3)", "opacity", "0.333333"}, {"opacity:200%", "opacity", "1"}, {"", "visibility", "visible"},
	{"overflow-x:hidden", "overflow", "hidden auto"}, {"overflow:clip", "overflow-y", "clip"}, {"", "transform", "none"},
	{"--a: 1px ;--b:calc(var(--a) * 2)", "--b", "calc(1px * 2)"}, {"", "--a", ""}, {"", "bogus", ""},
	{"transition:opacity 150ms ease 1s,color .2s", "transition-duration", "0.15s, 0.2s"},
	{"animation:1s ease-in 2s both Spin", "animation-name", "Spin"}, {"", "animation-delay", "0s"},
}

// blockEdits are a style attribute, a property and the value to set, and the cssText after that.
var blockEdits = [][4]string{
	{"", "display", "NONE", "display: none;"},
	{"color:red;bogus:1;top:0", "color", "blue", "color: blue; top: 0px;"},
	{"display:none", "display", "bogus", "display: none;"},
	{"display:none;opacity:.5", "display", "", "opacity: 0.5;"},
	{"top:1px!important;top:2px", "width", "5", "top: 1px !important;"},
	{"margin-top:1px", "margin", "0 auto", "margin: 0px auto;"},
	{"", "color", "red;display:none", ""},
	{"--A:b", "--a", "{c}", "--A: b; --a: {c};"},
}

//go:embed testdata/tables.js
var tablesScript string

func TestTables(t *testing.T) {
	tables, err := json.Marshal([]any{selections, invalidSelectors, mediaQueries, supportsConditions, computedValues, blockEdits})
	if err != nil {
		t.Fatal(err)
	}
	onBothBackends(t, func(t *testing.T, tab tab) {
		tab.show(t, selectorPage)
		tab.run(t, fmt.Sprintf("%s\ncheckTables(...%s)", tablesScript, tables))
	})
}
