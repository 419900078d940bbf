package property

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// reader returns the function that reads a basic type of a grammar.
func reader(name string) func(syntax.Token) (Part, bool) {
	switch name {
	case "color":
		return parseColor
	case "image":
		return readImage
	case "url":
		return func(t syntax.Token) (Part, bool) { return Part{Kind: URL, Text: t.Value()}, t.Kind == syntax.URL }
	case "string":
		return func(t syntax.Token) (Part, bool) {
			return Part{Kind: String, Text: t.Value()}, t.Kind == syntax.String
		}
	case "custom-ident":
		return readName
	case "dashed-ident":
		return func(t syntax.Token) (Part, bool) {
			p, ok := readName(t)
			return p, ok && strings.HasPrefix(p.Text, "--")
		}
	case "line-name":
		return readLineName
	case "line-names":
		return readLineNames
	case "zero-angle":
		return func(t syntax.Token) (Part, bool) {
			n, unit, ok := t.Number()
			return Part{Kind: Number, Text: "deg"}, ok && n == 0 && unit == ""
		}
	}
	name, unsigned := strings.CutSuffix(name, "+")
	return numeric{dimensionsNamed[name], name == "integer", unsigned}.read
}

func readName(t syntax.Token) (Part, bool) {
	word := t.Word()
	return Part{Kind: Name, Text: t.Value()}, word != "" && word != "default" && !isWide(word)
}

func readLineName(t syntax.Token) (Part, bool) {
	p, ok := readName(t)
	return p, ok && t.Word() != "span" && t.Word() != "auto"
}

func readLineNames(t syntax.Token) (Part, bool) {
	names := Part{Kind: LineNames}
	if t.Kind != syntax.Brackets {
		return names, false
	}
	for _, inner := range syntax.Compact(t.Inner) {
		name, ok := readLineName(inner)
		if !ok {
			return names, false
		}
		names.Args = append(names.Args, name)
	}
	return names, true
}

const imageFunctions = `linear-gradient radial-gradient conic-gradient repeating-linear-gradient
	repeating-radial-gradient repeating-conic-gradient image-set light-dark paint -webkit-gradient -webkit-image-set
	-webkit-linear-gradient -webkit-radial-gradient -webkit-repeating-linear-gradient
	-webkit-repeating-radial-gradient -webkit-cross-fade`

func readImage(t syntax.Token) (Part, bool) {
	if t.Kind != syntax.URL && (!syntax.HasWord(imageFunctions, t.Function()) || len(t.Inner) == 0) {
		return Part{}, false
	}
	p := anyPart(t)
	if strings.HasSuffix(p.Text, "-gradient") && p.Kind == Function && p.Text[0] != '-' {
		return normalGradient(p)
	}
	return p, p.Kind != Color
}

// normalGradient refuses the prefixed notations, and leaves out the default direction.
func normalGradient(p Part) (Part, bool) {
	if len(p.Args) == 0 || syntax.HasWord("top right bottom left center from", p.Args[0].Text) && !strings.Contains(p.Text, "conic") {
		return p, false
	}
	items := p.Args.Items()
	switch first := items[0]; {
	case len(items) == 1:
	case first.String() == "to bottom" || first.String() == "180deg":
		items = items[1:]
	case len(first) == 3 && first[0].Text == "to" && syntax.HasWord("top bottom", first[1].Text):
		first[1], first[2] = first[2], first[1]
	}
	p.Args, _ = List(items).mapParts(func(arg Part) (Part, bool) {
		return Part{Kind: Number, Text: "px"}, arg.Kind == Number && arg.Text == "" && !strings.Contains(p.Text, "conic")
	})
	return p, true
}

// A dimension is a set of the kinds of numeric values.
type dimension uint8

const (
	scalar dimension = 1 << iota
	percentage
	length
	angle
	duration
	resolution
	fraction
)

var dimensionsNamed = map[string]dimension{
	"number": scalar, "integer": scalar, "percentage": percentage, "length": length, "lp": length | percentage,
	"angle": angle, "time": duration, "flex": fraction, "resolution": resolution,
}

// A numeric is a type of numbers.
type numeric struct {
	allowed           dimension
	integer, unsigned bool
}

func (k numeric) read(t syntax.Token) (Part, bool) {
	n, unit, ok := t.Number()
	if !ok {
		p, found, ok := parseMath(t)
		return p, ok && found&^k.allowed == 0
	}
	if unit == "" && n == 0 && k.allowed&length != 0 {
		unit = "px"
	}
	found, _ := measure(unit)
	whole := !k.integer || !strings.ContainsAny(t.Raw, ".eE")
	return Part{Kind: Number, N: clampFloat(n), Text: unit}, found&k.allowed != 0 && whole && (n >= 0 || !k.unsigned)
}

// largest is the greatest number that Chrome keeps.
const largest = 3.4028234e38

func clampFloat(n float64) float64 { return min(max(n, -largest), largest) }

// relativeUnits are the units of length that an element or a viewport decides.
const relativeUnits = `em rem ex rex ch rch cap rcap ic ric lh rlh vw vh vi vb vmin vmax svw svh svi svb svmin svmax
	lvw lvh lvi lvb lvmin lvmax dvw dvh dvi dvb dvmin dvmax cqw cqh cqi cqb cqmin cqmax`

// measure returns the dimension of a unit, or 0, and how many of that dimension's
// canonical unit it is, or 0 if that is not fixed.
func measure(unit string) (dimension, float64) {
	switch unit {
	case "":
		return scalar, 1
	case "px":
		return length, 1
	case "%":
		return percentage, 0
	case "em", "rem":
		return length, 0
	}
	if fixed, ok := fixedUnits[unit]; ok {
		return fixed.dimension, fixed.size
	}
	if syntax.HasWord(relativeUnits, unit) {
		return length, 0
	}
	return 0, 0
}

var fixedUnits = map[string]struct {
	dimension dimension
	size      float64
}{
	"in": {length, 96}, "cm": {length, 96 / 2.54}, "mm": {length, 96 / 25.4}, "q": {length, 96 / 101.6},
	"pt": {length, 96.0 / 72}, "pc": {length, 16},
	"deg": {angle, 1}, "grad": {angle, 0.9}, "rad": {angle, degreesPerRadian}, "turn": {angle, 360},
	"s": {duration, 1}, "ms": {duration, 0.001}, "fr": {fraction, 1},
	"dppx": {resolution, 1}, "x": {resolution, 1}, "dpi": {resolution, 1.0 / 96}, "dpcm": {resolution, 2.54 / 96},
}

var canonicalUnits = map[dimension]string{length: "px", angle: "deg", duration: "s", resolution: "dppx", fraction: "fr"}
