package css

// A Transform is the translate, rotate, scale and transform properties together.
type Transform struct {
	originX, originY Length
	steps            []transformStep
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
