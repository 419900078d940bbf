package css

import (
	"slices"
	"testing"
)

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

func TestConditions(t *testing.T) {
	for query, want := range mediaQueries {
		if got := NewDocument().MatchMedia(query); got != want {
			t.Errorf("matchMedia(%q) is %v", query, got)
		}
	}
	for condition, want := range supportsConditions {
		if got := Supports(condition); got != want {
			t.Errorf("CSS.supports(%q) is %v", condition, got)
		}
	}
	if !SupportsValue("Display", " flex") || SupportsValue("display", "flex !important") {
		t.Error("CSS.supports takes a value, and no priority")
	}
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

func TestComputed(t *testing.T) {
	for _, test := range computedValues {
		p := load(t, `<span id=a style="`+test[0]+`">`, nil)
		if got, ok := p.Computed(p.byID("a"), test[1]); !ok || got != test[2] {
			t.Errorf("%s: %s is %q, %v; want %q", test[0], test[1], got, ok, test[2])
		}
	}
	p := load(t, `<p id=a style="color:red;width:50%;transform:scale(2)">`, nil)
	for _, property := range []string{"color", "width", "transform"} {
		if got, ok := p.Computed(p.byID("a"), property); ok {
			t.Errorf("claims that %s is %q", property, got)
		}
	}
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

func TestBlock(t *testing.T) {
	for _, edit := range blockEdits {
		b := ParseBlock(edit[0])
		before := b.String()
		if changed := b.Set(edit[1], edit[2], false); b.String() != edit[3] || changed != (before != edit[3]) {
			t.Errorf("%q: got %q, changed %v", edit, b, changed)
		}
	}
	if got, want := ParseBlock("margin:1px 2px!important").Get("MARGIN-left"), (Declaration{"margin-left", "2px", true}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzBlock(f *testing.F) {
	for _, edit := range blockEdits {
		f.Add(edit[0], edit[1], edit[2])
	}
	f.Fuzz(func(t *testing.T, text, property, value string) {
		b := ParseBlock(text)
		b.Get(property)
		b.Set(property, value, false)
		if once := slices.Clone(b); b.Set(property, value, false) {
			t.Errorf("setting twice turns %q into %q", once, b)
		}
	})
}
