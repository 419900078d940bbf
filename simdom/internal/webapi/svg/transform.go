package svg

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/geometry"
)

// transformTypes are in the order of SVGTransform's constants, from 1.
var transformTypes = []string{"matrix", "translate", "scale", "rotate", "skewX", "skewY"}

const matrixFields = "a b c d e f"

func transformText(kind string, numbers ...float64) string {
	return kind + "(" + formatNumbers(numbers...) + ")"
}

func splitTransforms(text string) []string {
	var steps []string
	for step := range strings.SplitSeq(text, ")") {
		kind, arguments, _ := strings.Cut(step, "(")
		kind = strings.Trim(kind, " \t\r\n,")
		if slices.Contains(transformTypes, kind) {
			steps = append(steps, kind+"("+arguments+")")
		}
	}
	return steps
}

// step returns the function of a transform, and its first number.
func (a attribute) step() (kind string, first float64) {
	kind, arguments, _ := strings.Cut(a.text(), "(")
	return kind, append(layout.SVGNumbers(arguments), 0)[0]
}

func matrixArg(c js.Call) string {
	return transformText("matrix", readNumbers(c.Options(0), matrixFields)...)
}

func transformFromMatrix(c js.Call) js.Value { return c.Create("SVGTransform", free(matrixArg(c))) }

func transformMembers() js.Members {
	ms := js.Members{
		"type": js.Prop(func(a attribute) int {
			kind, _ := a.step()
			return slices.Index(transformTypes, kind) + 1
		}),
		"angle": js.Prop(func(a attribute) float64 {
			if kind, angle := a.step(); kind == "rotate" || strings.HasPrefix(kind, "skew") {
				return angle
			}
			return 0
		}),
		"matrix": js.Get(func(r *js.Realm, a attribute) js.Value {
			matrix := r.ToJS(geometry.NewSVGMatrix(r, layout.SVGTransform(a.text()))).(*goja.Object)
			return writeThrough(r, matrix, matrixFields, func(numbers []float64) { a.setText(transformText("matrix", numbers...)) })
		}),
		"setMatrix": js.Action(func(c js.Call, a attribute) { a.setText(matrixArg(c)) }),
	}
	for kind, count := range map[string]int{"translate": 2, "scale": 2, "rotate": 3, "skewX": 1, "skewY": 1} {
		ms["set"+strings.ToUpper(kind[:1])+kind[1:]] = js.Action(func(c js.Call, a attribute) {
			c.Require(count)
			numbers := make([]float64, count)
			for i := range numbers {
				numbers[i] = c.Arg(i).ToFloat()
			}
			a.setText(transformText(kind, numbers...))
		})
	}
	return ms
}

func transformListMembers() js.Members {
	return js.Members{
		"createSVGTransformFromMatrix": js.Function(transformFromMatrix),
		"consolidate": js.Method(func(c js.Call, l *list) js.Value {
			if len(l.current()) == 0 {
				return goja.Null()
			}
			m := layout.SVGTransform(l.text)
			whole := &item{text: transformText("matrix", m.A, m.B, m.C, m.D, m.E, m.F), list: l}
			l.splice(0, len(l.items), whole)
			return l.objectOf(c.Realm, whole)
		}),
	}
}
