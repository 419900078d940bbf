package css

import (
	"math"

	lex "github.com/tdewolff/parse/v2/css"
)

// A quantity is a number with a unit, or a calculation on quantities.
type quantity struct {
	n        float64
	unit     unit
	operands []quantity
}

// A unit says what a quantity's number multiplies, or how its operands combine.
type unit uint8

const (
	unitless unit = iota
	pixels
	percent
	ems
	rootEms
	viewportWidths
	viewportHeights
	viewportMins
	viewportMaxes
	sum
	product
	quotient
	minimum
	maximum
)

// metrics are what relative lengths are relative to.
type metrics struct {
	font, rootFont float64
	viewport       Viewport
}

const defaultFontSize = 16

// lengthUnit gives a unit of length as a multiple of one that we keep. Those
// that depend on a font's glyphs are estimates.
func lengthUnit(name string) (float64, unit) {
	switch name {
	case "px":
		return 1, pixels
	case "%":
		return 0.01, percent
	case "in":
		return 96, pixels
	case "cm":
		return 96 / 2.54, pixels
	case "mm":
		return 96 / 25.4, pixels
	case "q":
		return 96 / 101.6, pixels
	case "pt":
		return 96.0 / 72, pixels
	case "pc":
		return 16, pixels
	case "em", "ic", "lh", "cap":
		return 1, ems
	case "ex", "ch":
		return 0.5, ems
	case "rem", "ric", "rlh", "rcap":
		return 1, rootEms
	case "rex", "rch":
		return 0.5, rootEms
	case "vw", "svw", "lvw", "dvw", "vi", "svi", "lvi", "dvi", "cqw", "cqi":
		return 0.01, viewportWidths
	case "vh", "svh", "lvh", "dvh", "vb", "svb", "lvb", "dvb", "cqh", "cqb":
		return 0.01, viewportHeights
	case "vmin", "svmin", "lvmin", "dvmin", "cqmin":
		return 0.01, viewportMins
	case "vmax", "svmax", "lvmax", "dvmax", "cqmax":
		return 0.01, viewportMaxes
	}
	return 0, unitless
}

// parseQuantity reads a number, length, percentage or calculation.
func parseQuantity(t token) (quantity, bool) {
	if n, name, ok := t.number(); ok {
		if name == "" {
			return quantity{n: n}, true
		}
		factor, u := lengthUnit(name)
		return quantity{n: n * factor, unit: u}, u != unitless
	}
	switch name := t.function(); name {
	case "calc", "-webkit-calc":
		return parseSum(t.inner)
	case "min", "max", "clamp":
		args, ok := parseEach(t.inner, parseSum)
		switch {
		case name == "min":
			return quantity{unit: minimum, operands: args}, ok
		case name == "max":
			return quantity{unit: maximum, operands: args}, ok
		case len(args) == 3:
			return quantity{unit: maximum, operands: []quantity{args[0], {unit: minimum, operands: args[1:]}}}, true
		}
	}
	return quantity{}, false
}

func parseSum(tokens []token) (quantity, bool) {
	tokens = compact(tokens)
	total := quantity{unit: sum}
	operator := "+"
	for i := 0; i < len(tokens); i += 2 {
		operand, ok := parseQuantity(tokens[i])
		if tokens[i].kind == lex.LeftParenthesisToken {
			operand, ok = parseSum(tokens[i].inner)
		}
		if i > 0 {
			operator = tokens[i-1].raw
		}
		switch {
		case !ok:
			return quantity{}, false
		case operator == "+":
			total.operands = append(total.operands, quantity{unit: product, operands: []quantity{operand}})
		case operator == "-":
			total.operands = append(total.operands, quantity{unit: product, operands: []quantity{{n: -1}, operand}})
		case operator == "*" || operator == "/":
			if operator == "/" {
				operand = quantity{unit: quotient, operands: []quantity{operand}}
			}
			term := &total.operands[len(total.operands)-1]
			term.operands = append(term.operands, operand)
		default:
			return quantity{}, false
		}
	}
	return total, len(tokens)%2 == 1
}

// resolve returns the quantity in pixels, with percentages of whole. If whole
// is NaN, for unknown, so is any result that depends on it.
func (q quantity) resolve(m metrics, whole float64) float64 {
	switch q.unit {
	case unitless, pixels:
		return q.n
	case percent:
		if q.n == 0 {
			return 0
		}
		return q.n * whole
	case ems:
		return q.n * m.font
	case rootEms:
		return q.n * m.rootFont
	case viewportWidths:
		return q.n * m.viewport.Width
	case viewportHeights:
		return q.n * m.viewport.Height
	case viewportMins:
		return q.n * min(m.viewport.Width, m.viewport.Height)
	case viewportMaxes:
		return q.n * max(m.viewport.Width, m.viewport.Height)
	case quotient:
		return 1 / q.operands[0].resolve(m, whole)
	}
	result := q.operands[0].resolve(m, whole)
	for _, operand := range q.operands[1:] {
		switch n := operand.resolve(m, whole); q.unit {
		case sum:
			result += n
		case product:
			result *= n
		case minimum:
			result = min(result, n)
		case maximum:
			result = max(result, n)
		}
	}
	return result
}

// known returns n, or fallback if n is NaN.
func known(n, fallback float64) float64 {
	if math.IsNaN(n) {
		return fallback
	}
	return n
}
