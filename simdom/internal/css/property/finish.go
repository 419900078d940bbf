package property

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// Read makes a value of text that needs no checking.
func Read(text string) Value { return anything(syntax.Tokenize(text)) }

// Finish does to a value that [Value.Compute] has returned what is particular to a longhand.
func (p *Property) Finish(v Value, in Context) Value {
	switch name := p.Name; {
	case strings.HasSuffix(name, "opacity"):
		return Amount(min(max(v[0].Resolve(1), 0), 1), "")
	case strings.HasSuffix(name, "-shadow") && v.Keyword() == "":
		return eachItem(v, func(shadow Value) Value { return finishShadow(shadow, name == "box-shadow", in) })
	case strings.HasSuffix(name, "position-x"), strings.HasSuffix(name, "position-y"):
		return eachItem(v, Offset)
	case strings.HasSuffix(name, "-width") && name != "scrollbar-width" && slices.Contains(lineWidths, v.Keyword()):
		return Amount(LineWidth(v), "px")
	case strings.HasSuffix(name, "-function"):
		return eachItem(v, finishEasing)
	}
	switch p.Name {
	case "object-position", "perspective-origin", "transform-origin":
		x, y, _ := SplitPosition(v[:2])
		return slices.Concat(Offset(x), Offset(y))
	case "filter", "backdrop-filter":
		return finishFilter(v, in)
	case "cx", "cy", "r", "rx", "ry", "x", "y", "stroke-width", "stroke-dashoffset", "stroke-dasharray":
		v, _ = v.mapParts(func(n Part) (Part, bool) {
			return Part{Kind: Number, N: n.N, Text: "px"}, n.Kind == Number && n.Text == ""
		})
	case "z-index", "order":
		v, _ = v.mapParts(func(n Part) (Part, bool) { return Part{Text: wholeNumber(n.N)}, n.Kind == Number })
	case "animation-duration":
		v, _ = v.mapParts(func(n Part) (Part, bool) { return Part{Kind: Number, Text: "s"}, n.Is("auto") })
	case "outline-color":
		if v.Keyword() != "" {
			return Value{computeColor(v[0], in)}
		}
	case "content":
		return joinStrings(v)
	case "caret-color":
		if v.Keyword() == "auto" {
			return Value{in.CurrentColor()}
		}
	}
	if text, ok := computedKeywords[[2]string{p.Name, v.String()}]; ok {
		return Word(text)
	}
	if standard, ok := standardKeywords[v.Keyword()]; ok {
		return Word(standard)
	}
	return v
}

var standardKeywords = map[string]string{
	"-webkit-min-content": "min-content", "-webkit-max-content": "max-content", "-webkit-fit-content": "fit-content",
	"-webkit-fill-available": "stretch", "-webkit-grab": "grab", "-webkit-grabbing": "grabbing",
}

var computedKeywords = map[[2]string]string{
	{"font-stretch", "normal"}: "100%", {"font-stretch", "condensed"}: "75%", {"font-stretch", "expanded"}: "125%",
	{"touch-action", "pan-x pan-y pinch-zoom"}: "manipulation", {"text-emphasis-position", "over right"}: "over",
	{"word-spacing", "normal"}: "0px", {"letter-spacing", "0px"}: "normal", {"zoom", "normal"}: "1",
	{"text-size-adjust", "none"}: "100%", {"justify-items", "legacy"}: "normal", {"baseline-shift", "baseline"}: "0px",
}

func wholeNumber(n float64) string {
	return strconv.FormatFloat(min(max(math.Floor(n+0.5), math.MinInt32), math.MaxInt32), 'f', 0, 64)
}

var lineWidths = []string{"thin", "medium", "thick"}

// LineWidth returns the pixels of a computed border width.
func LineWidth(v Value) float64 {
	if i := slices.Index(lineWidths, v.Keyword()); i >= 0 {
		return float64(2*i + 1)
	}
	if v[0].N > 0 && v[0].N < 1 {
		return 1
	}
	return max(math.Floor(v[0].N), 0)
}

// Offset turns one axis of a position into a length from the left or the top.
func Offset(v Value) Value {
	far := v[0].Is("right") || v[0].Is("bottom")
	switch {
	case v[0].Kind != Keyword:
		return v
	case v[0].Is("center"):
		return Amount(50, "%")
	case far && (len(v) == 1 || v[1].Kind == Number && v[1].N == 0):
		return Amount(100, "%")
	case len(v) == 1:
		return Amount(0, "%")
	case far:
		return Value{FromEnd(v[1])}
	}
	return v[1:]
}

// FromEnd returns 100% less some computed lengths.
func FromEnd(lengths ...Part) Part {
	sum := Part{Kind: Math, Text: "+", Args: Amount(100, "%")}
	for _, p := range lengths {
		sum.Args = append(sum.Args, Part{Kind: Math, Text: "*", Args: Value{{Kind: Number, N: -1}, p}})
	}
	return computeNumber(sum, nil)
}

func finishShadow(v Value, hasSpread bool, in Context) Value {
	shadow := Value{in.CurrentColor()}
	for _, p := range v {
		if p.Kind == Color {
			shadow[0] = p
		} else if p.Kind != Keyword {
			shadow = append(shadow, p)
		}
	}
	for len(shadow) < 4 || hasSpread && len(shadow) < 5 {
		shadow = append(shadow, Amount(0, "px")...)
	}
	if v.Has("inset") {
		shadow = append(shadow, Word("inset")...)
	}
	return shadow
}

func finishEasing(v Value) Value {
	switch v.Keyword() {
	case "step-start":
		return Word("steps(1, start)")
	case "step-end":
		return Word("steps(1)")
	}
	return v
}

func finishFilter(v Value, in Context) Value {
	v, _ = v.mapParts(func(f Part) (Part, bool) {
		if f.Text == "drop-shadow" {
			f.Args = finishShadow(f.Args, false, in)
		} else {
			f.Args = percentagesAsNumbers(f.Args)
		}
		return f, f.Kind == Function
	})
	return v
}

// joinStrings makes one of the strings that follow each other.
func joinStrings(v Value) (joined Value) {
	for _, p := range v {
		if last := len(joined) - 1; last >= 0 && p.Kind == String && joined[last].Kind == String {
			joined[last].Text += p.Text
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}
