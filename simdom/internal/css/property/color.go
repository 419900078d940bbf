package property

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// systemColors are those of Chrome's light scheme on Linux.
var systemColors = map[string]string{
	"transparent": "#0000", "canvas": "#fff", "canvastext": "#000", "field": "#fff", "fieldtext": "#000",
	"linktext": "#00e", "visitedtext": "#551a8b", "activetext": "#f00", "-webkit-link": "#00e", "-webkit-activelink": "#f00",
	"buttonface": "#efefef", "buttontext": "#000", "buttonborder": "#000", "graytext": "#808080",
	"highlight": "#0041c6cc", "highlighttext": "#fff", "selecteditem": "#1967d2", "selecteditemtext": "#fff",
	"mark": "#ff0", "marktext": "#000", "accentcolor": "#0075ff", "accentcolortext": "#fff",
	"-webkit-focus-ring-color": "#101010", "activeborder": "#000", "activecaption": "#fff", "appworkspace": "#fff",
	"background": "#fff", "buttonhighlight": "#efefef", "buttonshadow": "#efefef", "captiontext": "#000",
	"inactiveborder": "#000", "inactivecaption": "#fff", "inactivecaptiontext": "#808080", "infobackground": "#fff",
	"infotext": "#000", "menu": "#fff", "menutext": "#000", "scrollbar": "#fff", "threeddarkshadow": "#000",
	"threedface": "#efefef", "threedhighlight": "#000", "threedlightshadow": "#000", "threedshadow": "#000",
	"window": "#fff", "windowframe": "#000", "windowtext": "#000",
}

// parseColor keeps a keyword, and writes the older notations as rgb().
func parseColor(t syntax.Token) (Part, bool) {
	name := t.Function()
	switch {
	case t.Kind == syntax.Ident:
		word := t.Word()
		_, named := csscolorparser.NamedColors[word]
		return Part{Kind: Color, Text: word}, named || word == "currentcolor" || systemColors[word] != ""
	case t.Kind == syntax.Hash:
		c, err := csscolorparser.Parse("#" + t.Value())
		if err != nil {
			return Part{}, false
		}
		return Part{Kind: Color, Text: formatRGB(c)}, true
	case !syntax.HasWord("rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark contrast-color", name):
		return Part{}, false
	}
	args := anything(t.Inner)
	if len(args) > 0 && args[0].Text != "from" && syntax.HasWord("rgb rgba hsl hsla hwb", name) {
		c, ok := legacyColor(name, args)
		return Part{Kind: Color, Text: formatRGB(c)}, ok
	}
	if len(args) > 2 && args[0].Text != "from" && syntax.HasWord("lab lch oklab oklch", name) {
		args = plainChannels(name, args)
	}
	isPair := len(args) == 3 && args[0].Kind == Color && args[2].Kind == Color
	return Part{Kind: Color, Text: name + "(" + args.String() + ")", Args: args}, len(args) > 0 && (name != "light-dark" || isPair)
}

// channel returns a number, an angle in degrees, or a percentage of full.
func channel(p Part, full float64) (float64, bool) {
	if p.Kind == Math || p.Kind == Number {
		p = simplify(p, nil)
	}
	if p.Text == "%" {
		return p.N * full / 100, true
	}
	return p.N, p.Kind == Number && (p.Text == "" || p.Text == "deg") || p.Text == "none"
}

func legacyColor(name string, args Value) (csscolorparser.Color, bool) {
	var parts Value
	shape := ""
	for _, arg := range args {
		if arg.Kind == Separator {
			shape += arg.Text
		} else {
			parts, shape = append(parts, arg), shape+"n"
		}
	}
	if !syntax.HasWord("nnn nnn/n n,n,n n,n,n,n", shape) {
		return csscolorparser.Color{}, false
	}
	full := [4]float64{360, 100, 100, 1}
	if name[0] == 'r' {
		full = [4]float64{255, 255, 255, 1}
	}
	n := [4]float64{3: 1}
	for i, p := range parts {
		value, ok := channel(p, full[i])
		if !ok {
			return csscolorparser.Color{}, false
		}
		n[i] = value / full[i]
	}
	switch name {
	case "hsl", "hsla":
		return csscolorparser.FromHsl(n[0]*360, n[1], n[2], n[3]), true
	case "hwb":
		return csscolorparser.FromHwb(n[0]*360, n[1], n[2], n[3]), true
	}
	return csscolorparser.Color{R: n[0], G: n[1], B: n[2], A: n[3]}, true
}

// plainChannels writes the percentages and angles of a Lab colour as numbers.
func plainChannels(name string, args Value) Value {
	full := map[string][5]float64{
		"lab": {100, 125, 125, 0, 1}, "lch": {100, 150, 0, 0, 1}, "oklab": {1, 0.4, 0.4, 0, 1}, "oklch": {1, 0.4, 0, 0, 1},
	}[name]
	for i, arg := range args[:min(len(args), len(full))] {
		if n, ok := channel(arg, full[i]); ok && arg.Text != "none" {
			args[i] = Part{Kind: Number, N: n}
		}
	}
	if len(args) == 5 && args[4].N >= 1 {
		return args[:3]
	}
	return args
}

func formatRGB(c csscolorparser.Color) string {
	c = c.Clamp()
	byteOf := func(n float64) int { return int(math.Round(n*255 + 1e-9)) }
	if byteOf(c.A) == 255 {
		return fmt.Sprintf("rgb(%d, %d, %d)", byteOf(c.R), byteOf(c.G), byteOf(c.B))
	}
	// Alpha is kept in a byte, and gets a third decimal only if two don't give that byte.
	alpha := float64(byteOf(c.A)) / 255
	rounded := math.Round(alpha*100) / 100
	if byteOf(rounded) != byteOf(alpha) {
		rounded = math.Round(alpha*1000) / 1000
	}
	return fmt.Sprintf("rgba(%d, %d, %d, %s)", byteOf(c.R), byteOf(c.G), byteOf(c.B), strconv.FormatFloat(rounded, 'f', -1, 64))
}

// computeColor resolves keywords, light-dark and mixtures.
func computeColor(p Part, in Context) Part {
	switch {
	case p.Text == "currentcolor":
		return in.CurrentColor()
	case strings.HasPrefix(p.Text, "light-dark(") && in.IsDark():
		return computeColor(p.Args[2], in)
	case strings.HasPrefix(p.Text, "light-dark("):
		return computeColor(p.Args[0], in)
	case strings.HasPrefix(p.Text, "color-mix("):
		return mixColors(p, in)
	case strings.Contains(p.Text, "("):
		return p
	}
	text := p.Text
	if hex := systemColors[text]; hex != "" {
		text = hex
	}
	c, _ := csscolorparser.Parse(text) // parseColor has checked the name
	return Part{Kind: Color, Text: formatRGB(c)}
}

// mixColors works out a mixture in sRGB or Oklab, and leaves any other as it is.
func mixColors(p Part, in Context) Part {
	items := p.Args.Items()
	space := strings.TrimPrefix(items[0].String(), "in ")
	if len(items) != 3 || space != "srgb" && space != "oklab" {
		return p
	}
	var channels [2][4]float64
	shares := [2]float64{-1, -1}
	for i, item := range items[1:] {
		for _, part := range item {
			if part.Kind != Color {
				shares[i], _ = channel(part, 1)
				continue
			}
			c, err := csscolorparser.Parse(computeColor(part, in).Text)
			if err != nil {
				return p
			}
			channels[i] = [4]float64{c.R, c.G, c.B, c.A}
			if space == "oklab" {
				channels[i] = c.Oklab()
			}
		}
	}
	opening := map[string]string{"srgb": "color(srgb ", "oklab": "oklab("}[space]
	return Part{Kind: Color, Text: opening + mixChannels(channels, shares).String() + ")"}
}

// mixChannels mixes with premultiplied alpha. A share that is not given is negative.
func mixChannels(channels [2][4]float64, shares [2]float64) Value {
	switch {
	case shares[0] < 0 && shares[1] < 0:
		shares = [2]float64{0.5, 0.5}
	case shares[0] < 0:
		shares[0] = 1 - shares[1]
	case shares[1] < 0:
		shares[1] = 1 - shares[0]
	}
	total := max(shares[0]+shares[1], 1e-9)
	first, second := channels[0][3]*shares[0]/total, channels[1][3]*shares[1]/total
	var v Value
	for i := range 3 {
		v = append(v, Part{Kind: Number, N: (channels[0][i]*first + channels[1][i]*second) / max(first+second, 1e-9)})
	}
	if alpha := (first + second) * min(total, 1); alpha < 1 {
		v = append(v, slash, Part{Kind: Number, N: alpha})
	}
	return v
}
