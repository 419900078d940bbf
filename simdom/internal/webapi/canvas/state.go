package canvas

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/mazznoer/csscolorparser"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/raster"
)

// A context is the Go side of a 2D context.
type context struct {
	*canvas
	attributes js.Options
	path       raster.Path
	state
	saved []state
}

// A state is what save and restore keep.
type state struct {
	matrix               raster.Matrix
	clips                []raster.Shape
	fill, stroke, shadow style
	dashes               []float64
	font                 textFont
	// settings has the plain attributes that a script has set. It is copied, not changed.
	settings map[string]js.Value
}

// A style is a value of fillStyle: a text or an object, and what it paints with.
type style struct {
	value js.Value
	paint raster.Paint
}

func (x *context) reset() {
	black := style{"#000000", raster.Solid{A: 255}}
	x.state = state{matrix: raster.Identity(), fill: black, stroke: black, shadow: style{value: "rgba(0, 0, 0, 0)"}, font: defaultFont()}
	x.path, x.saved = nil, nil
	x.Clear()
}

// keywords has the values that each attribute takes, with its default first.
var keywords = sync.OnceValue(func() map[string][]string {
	table := map[string][]string{}
	for line := range strings.Lines(`lineCap butt round square
		lineJoin miter round bevel
		textAlign start end left right center
		textBaseline alphabetic top hanging middle ideographic bottom
		direction inherit ltr rtl
		fontKerning auto normal none
		fontStretch normal ultra-condensed extra-condensed condensed semi-condensed semi-expanded expanded extra-expanded ultra-expanded
		fontVariantCaps normal small-caps all-small-caps petite-caps all-petite-caps unicase titling-caps
		textRendering auto optimizeSpeed optimizeLegibility geometricPrecision
		imageSmoothingQuality low medium high
		globalCompositeOperation source-over source-in source-out source-atop destination-over destination-in destination-out
		globalCompositeOperation destination-atop lighter copy xor multiply screen overlay darken lighten color-dodge color-burn
		globalCompositeOperation hard-light soft-light difference exclusion hue saturation color luminosity`) {
		words := strings.Fields(line)
		table[words[0]] = append(table[words[0]], words[1:]...)
	}
	return table
})

func (x *context) keyword(name string) string {
	if value, ok := x.settings[name].(string); ok {
		return value
	}
	return keywords()[name][0]
}

func (x *context) number(name string, initial float64) float64 {
	if value, ok := x.settings[name].(float64); ok {
		return value
	}
	return initial
}

// setting makes an attribute that ignores the values that are not valid.
func setting[T any](name string, initial T, convert func(goja.Value) T, valid func(T) bool) js.Member {
	return js.GetSet(func(_ *js.Realm, x *context) js.Value { return cmp.Or(x.settings[name], js.Value(initial)) },
		func(_ *js.Realm, x *context, v goja.Value) {
			value := convert(v)
			if !valid(value) || x.settings[name] == js.Value(value) {
				return
			}
			changed := map[string]js.Value{}
			maps.Copy(changed, x.settings)
			changed[name] = value
			x.settings = changed
		})
}

func settingMembers() js.Members {
	ms := js.Members{"imageSmoothingEnabled": setting("imageSmoothingEnabled", true, goja.Value.ToBoolean, func(bool) bool { return true })}
	for name, allowed := range keywords() {
		ms[name] = setting(name, allowed[0], js.ToString, func(word string) bool { return slices.Contains(allowed, word) })
	}
	for name, initial := range map[string]string{"filter": "none", "lang": "inherit", "letterSpacing": "0px", "wordSpacing": "0px"} {
		ms[name] = setting(name, initial, js.ToString, func(text string) bool { return text != "" })
	}
	const least, most = math.SmallestNonzeroFloat64, math.MaxFloat64
	for name, n := range map[string]struct{ initial, min, max float64 }{
		"globalAlpha": {1, 0, 1}, "lineWidth": {1, least, most}, "miterLimit": {10, least, most}, "shadowBlur": {0, 0, most},
		"shadowOffsetX": {0, -most, most}, "shadowOffsetY": {0, -most, most}, "lineDashOffset": {0, -most, most},
	} {
		ms[name] = setting(name, n.initial, goja.Value.ToFloat, func(value float64) bool { return value >= n.min && value <= n.max })
	}
	return ms
}

func styleMember(of func(*context) *style) js.Member {
	return js.GetSet(func(_ *js.Realm, x *context) js.Value { return of(x).value }, func(r *js.Realm, x *context, v goja.Value) {
		switch paint := r.NativeOf(v).(type) {
		case *raster.Gradient:
			*of(x) = style{v, paint}
		case *pattern:
			*of(x), x.tainted = style{v, paint}, x.tainted || paint.tainted
		default:
			if c, ok := parseColor(js.ToString(v)); ok {
				*of(x) = style{colorText(c), raster.Solid(c)}
			}
		}
	})
}

func parseColor(text string) (color.NRGBA, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "currentcolor" {
		text = "black"
	}
	c, err := csscolorparser.Parse(text)
	r, g, b, a := c.RGBA255()
	bareDigits := strings.Trim(text, "0123456789abcdef") == "" // the parser takes them, and CSS does not
	return color.NRGBA{r, g, b, a}, err == nil && !bareDigits
}

func colorText(c color.NRGBA) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	alpha := math.Round(float64(c.A)/2.55) / 100
	if uint8(math.Round(alpha*255)) != c.A {
		alpha = math.Round(float64(c.A)/0.255) / 1000
	}
	return fmt.Sprintf("rgba(%d, %d, %d, %v)", c.R, c.G, c.B, alpha)
}

// numbers reads some arguments from the one at index first. It reports false if one is not finite.
func numbers(c js.Call, first, count int) (n [8]float64, finite bool) {
	if len(c.Args) < first+count {
		panic(c.NewTypeError("%d arguments required, but only %d present.", first+count, len(c.Args)))
	}
	finite = true
	for i := range count {
		n[i] = c.Arg(first + i).ToFloat()
		finite = finite && !math.IsNaN(n[i]) && !math.IsInf(n[i], 0)
	}
	return n, finite
}

// numeric makes a method that takes numbers, and does nothing unless all are finite.
func numeric[T any](count int, f func(c js.Call, this T, n [8]float64)) js.Member {
	return js.Action(func(c js.Call, this T) {
		if n, finite := numbers(c, 0, count); finite {
			f(c, this, n)
		}
	})
}

// matrixOf reads a DOMMatrix2DInit.
func matrixOf(init js.Options) raster.Matrix {
	m := raster.Identity()
	for i, names := range [][2]string{{"a", "m11"}, {"b", "m12"}, {"c", "m21"}, {"d", "m22"}, {"e", "m41"}, {"f", "m42"}} {
		if v := cmp.Or(init.Field(names[0]), init.Field(names[1])); v != nil {
			m[i] = v.ToFloat()
		}
	}
	return m
}

func transformMembers() js.Members {
	transform := func(count int, by func(n [8]float64) raster.Matrix) js.Member {
		return numeric(count, func(_ js.Call, x *context, n [8]float64) { x.matrix = x.matrix.Times(by(n)) })
	}
	return js.Members{
		"translate":      transform(2, func(n [8]float64) raster.Matrix { return raster.Matrix{1, 0, 0, 1, n[0], n[1]} }),
		"scale":          transform(2, func(n [8]float64) raster.Matrix { return raster.Matrix{n[0], 0, 0, n[1], 0, 0} }),
		"rotate":         transform(1, func(n [8]float64) raster.Matrix { return raster.Rotation(n[0]) }),
		"transform":      transform(6, func(n [8]float64) raster.Matrix { return raster.Matrix(n[:6]) }),
		"resetTransform": js.Action(func(_ js.Call, x *context) { x.matrix = raster.Identity() }),
		"setTransform": js.Action(func(c js.Call, x *context) {
			if len(c.Args) < 2 {
				x.matrix = matrixOf(c.Options(0))
			} else if n, finite := numbers(c, 0, 6); finite {
				x.matrix = raster.Matrix(n[:6])
			}
		}),
		"getTransform": js.Method(func(c js.Call, x *context) js.Value {
			return c.Reflect("construct", c.Global().Get("DOMMatrix"), c.NewArray(js.ArrayOf(c.Realm, x.matrix[:])))
		}),
	}
}

func stateMembers() js.Members {
	return settingMembers().With(transformMembers(), js.Members{
		"fillStyle":   styleMember(func(x *context) *style { return &x.fill }),
		"strokeStyle": styleMember(func(x *context) *style { return &x.stroke }),
		"shadowColor": styleMember(func(x *context) *style { return &x.shadow }),
		"reset":       js.Action(func(_ js.Call, x *context) { x.reset() }),
		"save":        js.Action(func(_ js.Call, x *context) { x.saved = append(x.saved, x.state) }),
		"restore": js.Action(func(_ js.Call, x *context) {
			if last := len(x.saved) - 1; last >= 0 {
				x.state, x.saved = x.saved[last], x.saved[:last]
			}
		}),
		"getLineDash": js.Method(func(c js.Call, x *context) js.Value { return js.ArrayOf(c.Realm, x.dashes) }),
		"setLineDash": js.Action(func(c js.Call, x *context) {
			var dashes []float64
			for _, v := range c.List(c.Arg(0)) {
				dashes = append(dashes, v.ToFloat())
			}
			if !slices.ContainsFunc(dashes, func(n float64) bool { return n < 0 || math.IsNaN(n) || math.IsInf(n, 0) }) {
				x.dashes = slices.Repeat(dashes, 1+len(dashes)%2)
			}
		}),
	})
}
