package vm

import (
	"math/big"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// maxBigIntBits keeps one operation on a BigInt well under a second.
const maxBigIntBits = 1 << 20

// checkBigInt implements [compile.CheckBigInt].
func (m *Machine) checkBigInt(c goja.FunctionCall) goja.Value {
	if !goja.IsBigInt(c.Argument(0)) {
		return c.Argument(0)
	}
	right, leftBits := c.Argument(0).Export().(*big.Int), 2
	if goja.IsBigInt(c.Argument(2)) {
		leftBits = c.Argument(2).Export().(*big.Int).BitLen()
	}
	bits := float64(leftBits + right.BitLen())
	if multiplies := c.Argument(1).ToBoolean(); !multiplies {
		exponent, _ := right.Float64()
		bits = float64(max(leftBits-1, 0)) * exponent
	}
	m.checkBits(bits)
	return c.Argument(0)
}

func (m *Machine) checkBits(bits float64) {
	if bits > maxBigIntBits {
		m.Abort(m.limitError(driver.LimitBigInt))
	}
}
