package css

import (
	"math"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Transform is the translate, rotate, scale and transform properties together.
type Transform struct {
	originX, originY Length
	steps            []transformStep
	// own counts the last steps, which are those of the transform property.
	own int
}

// A transformStep is a translation followed by a matrix.
type transformStep struct {
	x, y   Length
	matrix Matrix
}

// A Matrix is matrix(a, b, c, d, e, f): it takes (x, y) to (ax + cy + e, bx + dy + f).
type Matrix struct{ A, B, C, D, E, F float64 }

// Identity is the matrix that changes nothing.
var Identity = Matrix{A: 1, D: 1}

// Times returns the matrix that applies n and then m.
func (m Matrix) Times(n Matrix) Matrix {
	return Matrix{
		m.A*n.A + m.C*n.B, m.B*n.A + m.D*n.B,
		m.A*n.C + m.C*n.D, m.B*n.C + m.D*n.D,
		m.A*n.E + m.C*n.F + m.E, m.B*n.E + m.D*n.F + m.F,
	}
}

// String writes the matrix as CSS does.
func (m Matrix) String() string {
	var numbers []string
	for _, n := range [...]float64{m.A, m.B, m.C, m.D, m.E, m.F} {
		numbers = append(numbers, syntax.FormatNumber(n))
	}
	return "matrix(" + strings.Join(numbers, ", ") + ")"
}

func translation(x, y float64) Matrix { return Matrix{A: 1, D: 1, E: x, F: y} }

// Matrix returns the transform of a border box of a size, in coordinates that
// start at its top left corner. It includes transform-origin, and is flattened to two dimensions.
func (t *Transform) Matrix(width, height float64) Matrix {
	x, y := t.originX.Resolve(width), t.originY.Resolve(height)
	m := translation(x, y)
	for _, step := range t.steps {
		m = m.Times(translation(step.x.Resolve(width), step.y.Resolve(height))).Times(step.matrix)
	}
	return m.Times(translation(-x, -y))
}

// Resolved returns the transform property alone, as getComputedStyle gives it for a box of a size.
func (t *Transform) Resolved(width, height float64) string {
	if t == nil || t.own == 0 {
		return "none"
	}
	return (&Transform{steps: t.steps[len(t.steps)-t.own:]}).Matrix(width, height).String()
}

func (c *computed) transform() *Transform {
	origin := c.named("transform-origin")
	t := &Transform{originX: lengthOf(property.Offset(origin[:1])[0]), originY: lengthOf(property.Offset(origin[1:2])[0])}
	for _, name := range [...]string{"translate", "rotate", "scale"} {
		if v := c.named(name); !v.Has("none") {
			t.steps = append(t.steps, individualStep(name, v))
		}
	}
	own := transformSteps(c.named("transform"))
	t.steps, t.own = append(t.steps, own...), len(own)
	return t
}

// individualStep converts the translate, rotate or scale property.
func individualStep(name string, args property.Value) transformStep {
	switch {
	case name == "rotate" && len(args) == 2:
		name, args = name+strings.ToUpper(args[0].Text), args[1:]
	case name == "rotate" && len(args) == 4:
		name = "rotate3d"
	}
	return stepOf(name, args)
}

func transformSteps(v property.Value) []transformStep {
	var steps []transformStep
	for _, p := range v {
		if p.Kind == property.Function {
			args := slices.DeleteFunc(slices.Clone(p.Args), func(arg property.Part) bool { return arg.Is(",") })
			steps = append(steps, stepOf(p.Text, args))
		}
	}
	return steps
}

func stepOf(function string, args property.Value) transformStep {
	step := transformStep{matrix: Identity}
	switch function {
	case "translate", "translate3d", "translateX":
		step.x = lengthOf(args[0])
		if len(args) > 1 {
			step.y = lengthOf(args[1])
		}
	case "translateY":
		step.y = lengthOf(args[0])
	default:
		numbers := make([]float64, len(args))
		for i, arg := range args {
			numbers[i] = arg.Resolve(1)
		}
		step.matrix = matrixOf(function, numbers)
	}
	return step
}

func matrixOf(function string, n []float64) Matrix {
	tan := func(degrees float64) float64 { return math.Tan(degrees * math.Pi / 180) }
	switch function {
	case "matrix":
		return Matrix{n[0], n[1], n[2], n[3], n[4], n[5]}
	case "matrix3d":
		return Matrix{n[0], n[1], n[4], n[5], n[12], n[13]}
	case "scale", "scale3d":
		return Matrix{A: n[0], D: n[min(1, len(n)-1)]}
	case "scaleX":
		return Matrix{A: n[0], D: 1}
	case "scaleY":
		return Matrix{A: 1, D: n[0]}
	case "skew", "skewX":
		return Matrix{A: 1, B: tan(append(n, 0)[1]), C: tan(n[0]), D: 1}
	case "skewY":
		return Matrix{A: 1, B: tan(n[0]), D: 1}
	case "rotate", "rotateZ":
		return rotation(0, 0, 1, n[0])
	case "rotateX":
		return rotation(1, 0, 0, n[0])
	case "rotateY":
		return rotation(0, 1, 0, n[0])
	case "rotate3d":
		return rotation(n[0], n[1], n[2], n[3])
	}
	return Identity
}

// rotation turns about an axis, as seen from the front.
func rotation(x, y, z, degrees float64) Matrix {
	norm := math.Sqrt(x*x + y*y + z*z)
	if norm == 0 {
		return Identity
	}
	x, y, z = x/norm, y/norm, z/norm
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return Matrix{A: cos + x*x*(1-cos), B: x*y*(1-cos) + z*sin, C: x*y*(1-cos) - z*sin, D: cos + y*y*(1-cos)}
}

// ParseTransform reads a list of transform functions whose lengths are absolute, as DOMMatrix takes it.
func ParseTransform(text string) (Matrix, bool) {
	if syntax.TrimSpace(text) == "" {
		return Identity, true
	}
	declared := property.Declare("transform", syntax.Trim(syntax.Tokenize(text)), false, false)
	if len(declared) == 0 || declared[0].Substitutes || declared[0].Value.IsWide() || strings.Contains(text, "%") {
		return Identity, false
	}
	relative := false
	t := Transform{steps: transformSteps(declared[0].Value.Compute(absoluteUnits{&relative}))}
	return t.Matrix(0, 0), !relative
}

// absoluteUnits computes a value that belongs to no element, and notes if it needs one.
type absoluteUnits struct{ needsElement *bool }

func (a absoluteUnits) Unit(string) float64 {
	*a.needsElement = true
	return 0
}

func (absoluteUnits) CurrentColor() property.Part { return property.Part{} }
func (absoluteUnits) IsDark() bool                { return false }
