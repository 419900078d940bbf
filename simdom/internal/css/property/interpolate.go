package property

import (
	"math"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// Animates reports whether keyframes and transitions may change a property.
func Animates(name string) bool {
	return !strings.HasPrefix(name, "animation") && !strings.HasPrefix(name, "transition") &&
		!syntax.HasWord("all contain direction unicode-bidi will-change writing-mode", name)
}

// functionLists are the properties for which none stands for any list that changes nothing.
const functionLists = "transform translate rotate scale box-shadow text-shadow filter backdrop-filter"

// Interpolates reports whether there are values between two computed values of a property.
func Interpolates(name string, from, to Value) bool {
	_, ok := Interpolate(name, from, to, 0.5)
	return ok || syntax.HasWord(functionLists, name)
}

// Interpolate returns the value that lies a share of the way between two computed
// values. It reports false unless the two differ only in their numbers and colours.
func Interpolate(name string, from, to Value, share float64) (Value, bool) {
	if name == "visibility" {
		return Word("visible"), from.Has("visible") || to.Has("visible")
	}
	if name == "display" && from.Has("none") {
		return to, true
	}
	if name == "display" && to.Has("none") {
		return from, true
	}
	if from.Has("none") && name == "transform" {
		from = neutralTransform(to)
	} else if to.Has("none") && name == "transform" {
		to = neutralTransform(from)
	}
	return between(from, to, share)
}

// neutralTransform returns the functions of a transform with arguments that change nothing.
func neutralTransform(v Value) Value {
	v, _ = v.mapParts(func(f Part) (Part, bool) {
		f.Args, _ = f.Args.mapParts(func(arg Part) (Part, bool) {
			arg.N = 0
			if strings.HasPrefix(f.Text, "scale") {
				arg.N = 1
			}
			return arg, arg.Kind == Number
		})
		return f, !strings.HasPrefix(f.Text, "matrix")
	})
	return v
}

func between(from, to Value, share float64) (Value, bool) {
	if len(from) != len(to) {
		return nil, false
	}
	v := slices.Clone(from)
	for i, a := range from {
		b, ok := to[i], true
		switch {
		case a.Kind == Number && b.Kind == Number && a.Text == b.Text:
			v[i].N += (b.N - a.N) * share
		case isNumeric(a) && isNumeric(b) && a.Text != "" && b.Text != "" && a.Text != "fr" && b.Text != "fr":
			v[i] = computeNumber(Part{Kind: Math, Text: "+", Args: Value{scaled(a, 1-share), scaled(b, share)}}, nil)
		case a.Kind == Color && b.Kind == Color:
			v[i] = colorBetween(a, b, share)
		case a.Kind == Function && a.Text == b.Text:
			v[i].Args, ok = between(a.Args, b.Args, share)
		default:
			ok = a.Kind == b.Kind && a.Text == b.Text
		}
		if !ok {
			return nil, false
		}
	}
	return v, true
}

func isNumeric(p Part) bool { return p.Kind == Number || p.Kind == Math }

func scaled(p Part, factor float64) Part {
	return Part{Kind: Math, Text: "*", Args: Value{{Kind: Number, N: factor}, p}}
}

func colorBetween(from, to Part, share float64) Part {
	a, errFrom := csscolorparser.Parse(from.Text)
	b, errTo := csscolorparser.Parse(to.Text)
	if errFrom != nil || errTo != nil {
		return from
	}
	share = min(max(share, 0), 1)
	v := mixChannels([2][4]float64{{a.R, a.G, a.B, a.A}, {b.R, b.G, b.B, b.A}}, [2]float64{1 - share, share})
	mixed := csscolorparser.Color{R: v[0].N, G: v[1].N, B: v[2].N, A: a.A + (b.A-a.A)*share}
	return Part{Kind: Color, Text: formatRGB(mixed)}
}

var curves = map[string][4]float64{
	"ease": {0.25, 0.1, 0.25, 1}, "ease-in": {0.42, 0, 1, 1}, "ease-out": {0, 0, 0.58, 1}, "ease-in-out": {0.42, 0, 0.58, 1},
}

// Ease applies an easing function, which is linear if it is nil, to a progress.
func Ease(easing Value, progress float64) float64 {
	if easing == nil {
		return progress
	}
	f := easing[0]
	if curve, ok := curves[f.Text]; ok {
		return bezier(curve, progress)
	}
	switch {
	case f.Text == "cubic-bezier":
		return bezier([4]float64{f.Args[0].N, f.Args[2].N, f.Args[4].N, f.Args[6].N}, progress)
	case f.Text == "steps":
		return steps(max(f.Args[0].N, 1), strings.TrimPrefix(f.Args[len(f.Args)-1].Text, "jump-"), progress)
	case strings.HasPrefix(f.Text, "step-"):
		return steps(1, strings.TrimPrefix(f.Text, "step-"), progress)
	}
	return progress
}

func steps(count float64, jump string, progress float64) float64 {
	step := math.Floor(progress * count)
	switch jump {
	case "start":
		step++
	case "both":
		step, count = step+1, count+1
	case "none":
		count = max(count-1, 1)
	}
	return min(step/count, 1)
}

func bezier(c [4]float64, x float64) float64 {
	if x <= 0 || x >= 1 {
		return x
	}
	at := func(first, second, t float64) float64 { return 3*(1-t)*t*((1-t)*first+t*second) + t*t*t }
	low, high := 0.0, 1.0
	for range 32 {
		if middle := (low + high) / 2; at(c[0], c[2], middle) < x {
			low = middle
		} else {
			high = middle
		}
	}
	return at(c[1], c[3], low)
}
