package property

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Context is the element on which a value is computed.
type Context interface {
	// Unit gives the size in pixels of a relative unit, such as "em".
	Unit(name string) float64
	CurrentColor() Part
	// IsDark reports whether the element has a dark colour scheme.
	IsDark() bool
}

// Compute puts lengths in pixels, works out calculations but for their
// percentages, and resolves colours.
func (v Value) Compute(in Context) Value {
	computed, _ := v.compute(in)
	return computed
}

func (v Value) compute(in Context) (Value, bool) {
	return v.mapParts(func(p Part) (Part, bool) {
		switch p.Kind {
		case Color:
			return computeColor(p, in), true
		case Function:
			args, changed := p.Args.compute(in)
			p.Args = args
			return p, changed
		case Number, Math:
			if p.Text != "px" && p.Text != "%" && p.Text != "" {
				return computeNumber(p, in), true
			}
		}
		return p, false
	})
}

func computeNumber(p Part, in Context) Part {
	p = simplify(p, func(unit string) float64 {
		if unit == "%" {
			return math.NaN()
		}
		return in.Unit(unit)
	})
	switch {
	case isOperator(p):
		return Part{Kind: Math, Text: "calc", Args: Value{p}}
	case math.IsNaN(p.N):
		p.N = 0
	}
	p.N = clampFloat(p.N)
	return p
}

// Pixels reads a length that stands outside any declaration.
func Pixels(t syntax.Token, units Units) (float64, bool) {
	p, ok := numeric{allowed: length}.read(t)
	if !ok {
		return 0, false
	}
	return simplify(p, units).N, true
}
