package geometry

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

var (
	flatFields = []string{"a", "b", "c", "d", "e", "f"}
	cellFields = strings.Fields("m11 m12 m13 m14 m21 m22 m23 m24 m31 m32 m33 m34 m41 m42 m43 m44")
)

// NewSVGMatrix returns an SVGMatrix.
func NewSVGMatrix(r *js.Realm, m css.Matrix) js.Value { return r.Create("SVGMatrix", new(flat(m))) }

// readMatrix reads a DOMMatrixInit.
func readMatrix(from js.Options) matrix {
	short := []float64{1, 0, 0, 1, 0, 0}
	readFields(from, flatFields, short)
	m := flat(css.Matrix{A: short[0], B: short[1], C: short[2], D: short[3], E: short[4], F: short[5]})
	readFields(from, cellFields, m.cells[:])
	m.is3D = m.hasDepth() || from.Field("is2D") != nil && !from.Bool("is2D")
	return m
}

func matrixFromList(r *js.Realm, list goja.Value) *matrix {
	values, m := r.List(list), identity
	if len(values) != len(flatCells) && len(values) != len(m.cells) {
		panic(r.NewTypeError("The sequence must contain 6 elements for a 2D matrix or 16 elements for a 3D matrix."))
	}
	m.is3D = len(values) == len(m.cells)
	for i, v := range values {
		if !m.is3D {
			i = flatCells[i]
		}
		m.cells[i] = v.ToFloat()
	}
	return &m
}

func matrixFromText(r *js.Realm, text string) *matrix {
	if cells, ok := strings.CutPrefix(strings.TrimSpace(text), "matrix3d("); ok && strings.Count(cells, ")") == 1 {
		return matrixFromList(r, r.ToJS(strings.Split(strings.TrimSuffix(cells, ")"), ",")))
	}
	m, ok := css.ParseTransform(text)
	if !ok {
		panic(r.Exception("SyntaxError", "Failed to parse '%s'.", text))
	}
	if lower := strings.ToLower(text); slices.ContainsFunc([]string{"z(", "3d(", "rotatex", "rotatey", "perspective"}, func(name string) bool {
		return strings.Contains(lower, name)
	}) {
		r.Unsupported("DOMMatrix from a 3D transform function")
	}
	return new(flat(m))
}

// A step gives the matrix that a method multiplies by.
type step func(c js.Call) matrix

// numbers returns the arguments, with defaults for those that are missing.
func numbers(c js.Call, defaults ...float64) []float64 {
	readArguments(c, defaults)
	return defaults
}

var steps = map[string]step{
	"multiply": func(c js.Call) matrix { return readMatrix(c.Options(0)) },
	"translate": func(c js.Call) matrix {
		n := numbers(c, 0, 0, 0)
		return translation(n[0], n[1], n[2])
	},
	"scale": func(c js.Call) matrix {
		x := numbers(c, 1)[0]
		n := numbers(c, x, x, 1, 0, 0, 0)
		return scaling(n[0], n[1], n[2], n[3:])
	},
	"scale3d": func(c js.Call) matrix {
		n := numbers(c, 1, 0, 0, 0)
		return scaling(n[0], n[0], n[0], n[1:])
	},
	"rotate": func(c js.Call) matrix {
		n := numbers(c, 0, 0, 0)
		if !c.Has(1) && !c.Has(2) {
			return rotation(0, 0, 1, n[0])
		}
		return rotation(0, 0, 1, n[2]).times(rotation(0, 1, 0, n[1])).times(rotation(1, 0, 0, n[0]))
	},
	"rotateFromVector": func(c js.Call) matrix {
		n := numbers(c, 0, 0)
		return rotation(0, 0, 1, math.Atan2(n[1], n[0])*180/math.Pi)
	},
	"rotateAxisAngle": func(c js.Call) matrix {
		n := numbers(c, 0, 0, 0, 0)
		return rotation(n[0], n[1], n[2], n[3])
	},
	"skewX": func(c js.Call) matrix { return flat(css.Matrix{A: 1, D: 1, C: math.Tan(radians(numbers(c, 0)[0]))}) },
	"skewY": func(c js.Call) matrix { return flat(css.Matrix{A: 1, D: 1, B: math.Tan(radians(numbers(c, 0)[0]))}) },
}

// productMembers are the methods that return a new matrix of a class.
func productMembers(className string) js.Members {
	product := func(by step) js.Member {
		return js.Method(func(c js.Call, m *matrix) js.Value { return c.Create(className, new(m.times(by(c)))) })
	}
	ms := js.Members{
		"inverse": js.Method(func(c js.Call, m *matrix) js.Value { return c.Create(className, new(m.inverse())) }),
		"flipX":   product(func(js.Call) matrix { return flat(css.Matrix{A: -1, D: 1}) }),
		"flipY":   product(func(js.Call) matrix { return flat(css.Matrix{A: 1, D: -1}) }),
		"scaleNonUniform": product(func(c js.Call) matrix {
			n := numbers(c, 1, 1)
			return flat(css.Matrix{A: n[0], D: n[1]})
		}),
	}
	for name, by := range steps {
		ms[name] = product(by)
	}
	return ms
}

func flatMembers(className string) js.Members {
	return numberMembers(className, flatFields, func(m *matrix, i int) *float64 { return &m.cells[flatCells[i]] })
}

func readOnlyMatrixMembers() js.Members {
	array := func(className string) js.Member {
		return js.Method(func(c js.Call, m *matrix) js.Value { return c.NewBuiltin(className, js.ArrayOf(c.Realm, m.cells[:])) })
	}
	return js.Members{
		"is2D":           js.Prop(func(m *matrix) bool { return !m.is3D && !m.hasDepth() }),
		"isIdentity":     js.Prop(func(m *matrix) bool { return m.cells == identity.cells }),
		"transformPoint": js.Method(func(c js.Call, m *matrix) js.Value { return c.Create("DOMPoint", m.apply(readPoint(c.Options(0)))) }),
		"toFloat32Array": array("Float32Array"), "toFloat64Array": array("Float64Array"),
		"toJSON":   toJSON(slices.Concat(flatFields, cellFields, []string{"is2D", "isIdentity"})...),
		"toString": js.Method(matrixText),
	}.With(productMembers("DOMMatrix"))
}

func matrixText(c js.Call, m *matrix) js.Value {
	name, is3D := "matrix", m.is3D || m.hasDepth()
	if is3D {
		name = "matrix3d"
	}
	var cells []string
	for i, cell := range m.cells {
		if math.IsNaN(cell) || math.IsInf(cell, 0) {
			panic(c.Exception("InvalidStateError", "DOMMatrix cannot be serialized with NaN or Infinity values."))
		}
		if is3D || slices.Contains(flatCells, i) {
			cells = append(cells, c.ToValue(cell).String())
		}
	}
	return fmt.Sprintf("%s(%s)", name, strings.Join(cells, ", "))
}

func changingMatrixMembers() js.Members {
	change := func(to func(c js.Call, m matrix) matrix) js.Member {
		return js.Method(func(c js.Call, m *matrix) js.Value {
			*m = to(c, *m)
			return c.This
		})
	}
	ms := js.Members{
		"invertSelf":      change(func(_ js.Call, m matrix) matrix { return m.inverse() }),
		"preMultiplySelf": change(func(c js.Call, m matrix) matrix { return readMatrix(c.Options(0)).times(m) }),
		"setMatrixValue":  change(func(c js.Call, _ matrix) matrix { return *matrixFromText(c.Realm, c.Text(0)) }),
	}
	for name, by := range steps {
		ms[name+"Self"] = change(func(c js.Call, m matrix) matrix { return m.times(by(c)) })
	}
	return ms
}

func matrixBinding(className string) js.Binding {
	ms := changingMatrixMembers()
	if isReadOnly(className) {
		ms = readOnlyMatrixMembers()
	}
	fromList := js.Function(func(c js.Call) js.Value { return c.Create(className, matrixFromList(c.Realm, c.Arg(0))) })
	return js.Binding{
		Members: ms.With(flatMembers(className), numberMembers(className, cellFields, func(m *matrix, i int) *float64 { return &m.cells[i] })),
		Statics: js.Members{
			"fromMatrix":       js.Function(func(c js.Call) js.Value { return c.Create(className, new(readMatrix(c.Options(0)))) }),
			"fromFloat32Array": fromList, "fromFloat64Array": fromList,
		},
		Construct: func(c js.Call) any {
			if list := c.Options(0); list.Object != nil && list.GetSymbol(goja.SymIterator) != nil {
				return matrixFromList(c.Realm, c.Arg(0))
			}
			return matrixFromText(c.Realm, c.TextOr(0, ""))
		},
	}
}

func svgMatrixMembers() js.Members {
	return productMembers("SVGMatrix").Without("scale3d", "rotateAxisAngle").With(flatMembers("SVGMatrix"))
}

func svgFactoryMembers() js.Members {
	return js.Members{
		"createSVGPoint":  js.Function(func(c js.Call) js.Value { return c.Create("SVGPoint", newPoint()) }),
		"createSVGMatrix": js.Function(func(c js.Call) js.Value { return NewSVGMatrix(c.Realm, css.Identity) }),
	}
}
