package canvas

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/raster"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A textFont is a value of font.
type textFont struct {
	text string // as it reads back
	font.Shorthand
}

func defaultFont() textFont {
	return textFont{"10px sans-serif", font.Shorthand{Size: 10, Weight: 400, Families: []string{"sans-serif"}}}
}

// A line is text as the context would draw it.
type line struct {
	text string
	font font.Font
	size float64
	// left is where it starts and baseline where it stands, from the point that it is drawn at.
	width, left, baseline float64
}

// in returns the font that the value comes to, which in a document may be a web font.
func (f textFont) in(r *js.Realm) font.Font {
	if env.IsWorker(r) {
		return font.Match(f.Families, f.Weight, f.Italic).At(f.Size)
	}
	family := `"` + strings.Join(f.Families, `", "`) + `"`
	return env.Document(r).Font(css.Font{Family: family, Size: f.Size, Weight: float64(f.Weight), Italic: f.Italic})
}

func (x *context) line(r *js.Realm, text string) line {
	l := line{size: x.font.Size, font: x.font.in(r)}
	l.text = strings.Map(func(char rune) rune {
		if char >= '\t' && char <= '\r' {
			return ' '
		}
		return char
	}, text)
	spacing := func(name string) float64 {
		length, _ := x.settings[name].(string)
		return font.Pixels(length, l.size)
	}
	l.width = l.font.Width(l.text) + spacing("letterSpacing")*float64(utf8.RuneCountInString(l.text)) +
		spacing("wordSpacing")*float64(strings.Count(l.text, " "))
	switch align, rtl := x.keyword("textAlign"), x.keyword("direction") == "rtl"; {
	case align == "center":
		l.left = -l.width / 2
	case align == "right", align == "end" && !rtl, align == "start" && rtl:
		l.left = -l.width
	}
	emAscent := l.size * l.font.Ascent / max(l.font.Ascent+l.font.Descent, 1)
	l.baseline = map[string]float64{
		"top": emAscent, "hanging": hanging * l.font.Ascent, "middle": emAscent - l.size/2,
		"bottom": emAscent - l.size, "ideographic": -l.font.Descent,
	}[x.keyword("textBaseline")]
	return l
}

const (
	// hanging is the part of the ascent at which Chrome puts the hanging baseline.
	hanging = 0.8
	// capitals is the part of the font's size that stands in for the height of every glyph.
	capitals = 0.72
)

func (x *context) drawText(c js.Call, s style) {
	n, finite := numbers(c, 1, 2)
	if !finite {
		return
	}
	l, matrix := x.line(c.Realm, c.Text(0)), x.matrix
	x.Draw(x.brush(s), func() raster.Shape {
		shape, left := raster.Shape{}, n[0]+l.left
		for _, r := range l.text {
			advance, height := l.font.Advance(r), capitals*l.size
			if !unicode.IsSpace(r) {
				shape.Path = append(shape.Path, raster.Lettering(matrix, r, left, n[1]+l.baseline-height, advance, height)...)
			}
			left += advance
		}
		return shape
	})
}

func textMembers() js.Members {
	return js.Members{
		"font": js.TextProp(func(x *context) string { return x.font.text }, func(x *context, text string) {
			if text == x.font.text {
				return
			}
			if parsed, ok := font.ParseShorthand(text, defaultFont().Size); ok {
				x.font = textFont{parsed.String(), parsed}
			}
		}),
		"fillText":    js.Action(func(c js.Call, x *context) { x.drawText(c, x.fill) }),
		"strokeText":  js.Action(func(c js.Call, x *context) { x.drawText(c, x.stroke) }),
		"measureText": js.Method(func(c js.Call, x *context) js.Value { return c.Create("TextMetrics", x.line(c.Realm, c.Text(0))) }),
	}
}

func metricsMembers() js.Members {
	// The ink is not known, as there are no glyphs here.
	ink := func(name string, measure func(line) float64) js.Member {
		return js.Get(func(r *js.Realm, l line) js.Value {
			env.Approximated(r, "TextMetrics."+name)
			return measure(l)
		})
	}
	ms := js.Members{
		"width":                  js.Prop(func(l line) float64 { return l.width }),
		"fontBoundingBoxAscent":  js.Prop(func(l line) float64 { return l.font.Ascent - l.baseline }),
		"fontBoundingBoxDescent": js.Prop(func(l line) float64 { return l.font.Descent + l.baseline }),
		"alphabeticBaseline":     js.Prop(func(l line) float64 { return 0 - l.baseline }),
		"hangingBaseline":        js.Prop(func(l line) float64 { return hanging*l.font.Ascent - l.baseline }),
		"ideographicBaseline":    js.Prop(func(l line) float64 { return -l.font.Descent - l.baseline }),
	}
	for name, measure := range map[string]func(line) float64{
		"actualBoundingBoxLeft":    func(l line) float64 { return 0 - l.left },
		"actualBoundingBoxRight":   func(l line) float64 { return l.left + l.width },
		"actualBoundingBoxAscent":  func(l line) float64 { return math.Round(capitals*l.size) - l.baseline },
		"actualBoundingBoxDescent": func(l line) float64 { return l.baseline },
	} {
		ms[name] = ink(name, measure)
	}
	return ms
}
