package geometry

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A matrix is the Go side of a DOMMatrix or an SVGMatrix.
type matrix struct {
	// cells are m11, m12 and so on: column after column.
	cells [16]float64
	is3D  bool
}

// flatCells are the places of a to f.
var flatCells = []int{0, 1, 4, 5, 12, 13}

var identity = matrix{cells: [16]float64{0: 1, 5: 1, 10: 1, 15: 1}}

func flat(m css.Matrix) matrix {
	return matrix{cells: [16]float64{0: m.A, 1: m.B, 4: m.C, 5: m.D, 10: 1, 12: m.E, 13: m.F, 15: 1}}
}

// hasDepth reports whether any cell but a to f differs from the identity's.
func (m matrix) hasDepth() bool {
	for _, at := range flatCells {
		m.cells[at] = identity.cells[at]
	}
	return m.cells != identity.cells
}

func (m matrix) apply(p *point) *point {
	var out point
	for i, cell := range m.cells {
		out[i%4] += cell * p[i/4]
	}
	return &out
}

// times returns the matrix that applies n and then m.
func (m matrix) times(n matrix) matrix {
	out := matrix{is3D: m.is3D || n.is3D}
	for column := 0; column < 16; column += 4 {
		copy(out.cells[column:], m.apply((*point)(n.cells[column:]))[:])
	}
	return out
}

// inverse eliminates by Gauss and Jordan. A matrix that has none gives NaN throughout.
func (m matrix) inverse() matrix {
	var rows [4][8]float64
	for i, cell := range m.cells {
		rows[i%4][i/4], rows[i%4][4+i/4] = cell, identity.cells[i]
	}
	for at := range rows {
		for i := at + 1; i < len(rows); i++ {
			if math.Abs(rows[i][at]) > math.Abs(rows[at][at]) {
				rows[i], rows[at] = rows[at], rows[i]
			}
		}
		pivot := rows[at][at]
		if pivot == 0 {
			pivot, m.is3D = math.NaN(), true
		}
		for j := range rows[at] {
			rows[at][j] /= pivot
		}
		for i := range rows {
			factor := rows[i][at]
			for j := 0; i != at && j < len(rows[i]); j++ {
				rows[i][j] -= factor * rows[at][j]
			}
		}
	}
	for i := range m.cells {
		m.cells[i] = rows[i%4][4+i/4] + 0 // never -0
	}
	return m
}

func translation(x, y, z float64) matrix {
	m := identity
	m.cells[12], m.cells[13], m.cells[14], m.is3D = x, y, z, z != 0
	return m
}

// scaling is about an origin, which has three coordinates.
func scaling(x, y, z float64, origin []float64) matrix {
	m := identity
	m.cells[0], m.cells[5], m.cells[10], m.is3D = x, y, z, z != 1
	return translation(origin[0], origin[1], origin[2]).times(m).times(translation(-origin[0], -origin[1], -origin[2]))
}

func radians(degrees float64) float64 { return degrees * math.Pi / 180 }

func rotation(x, y, z, degrees float64) matrix {
	norm := math.Sqrt(x*x + y*y + z*z)
	if norm == 0 || degrees == 0 {
		return identity
	}
	x, y, z = x/norm, y/norm, z/norm
	sin, cos := math.Sincos(radians(degrees))
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	rest := 1 - cos
	return matrix{is3D: x != 0 || y != 0, cells: [16]float64{
		cos + x*x*rest, x*y*rest + z*sin, x*z*rest - y*sin, 0,
		x*y*rest - z*sin, cos + y*y*rest, y*z*rest + x*sin, 0,
		x*z*rest + y*sin, y*z*rest - x*sin, 1 - (1-z*z)*rest, 0,
		0, 0, 0, 1,
	}}
}
