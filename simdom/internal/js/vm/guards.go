package vm

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

// Nothing interrupts one of goja's built-ins, so those that can take gigabytes
// or overflow Go's stack in one call are checked first.

// valueBytes is the size of one element of an array.
const valueBytes = 16

// guardJoin can't wait for code that names it, as turning an array into text calls it.
func (m *Machine) guardJoin() {
	m.around(m.arrays, "join", func(c goja.FunctionCall, join Native) goja.Value {
		m.checkJoining(c)
		m.Reserve(textIn(c.This))
		m.recursion++
		defer func() { m.recursion-- }()
		m.CheckDepth(m.recursion)
		return join(c)
	})
}

func (m *Machine) checkConcat(c goja.FunctionCall) {
	total := size(c.This)
	for _, more := range c.Arguments {
		total += arrayLength(more)
	}
	m.Reserve(3 * total * valueBytes) // The parts stay, and the result is copied as it grows.
}

func (m *Machine) checkScanning(c goja.FunctionCall) { m.Reserve(size(c.This) * valueBytes) }

func (m *Machine) checkJoining(c goja.FunctionCall) {
	m.Reserve(size(c.This) * (valueBytes + size(c.Argument(0))))
}

// keyBytes is the cost of one key, with its value or its entry.
const keyBytes = 16 * valueBytes

func (m *Machine) checkKeys(v goja.Value) { m.Reserve(packedLength(v) * keyBytes) }

// checkListing covers the functions that list the keys of their arguments.
func (m *Machine) checkListing(c goja.FunctionCall) {
	for _, v := range c.Arguments {
		m.checkKeys(v)
	}
}

// guardTypedArrays covers the methods that they all inherit.
func (m *Machine) guardTypedArrays(constructor *goja.Object) {
	if constructor.Get("BYTES_PER_ELEMENT") == nil || !m.firstTime("TypedArray") {
		return
	}
	shared := constructor.Get("prototype").(*goja.Object).Prototype()
	m.before(shared, "join", m.checkJoining)
	for _, name := range []string{"sort", "toLocaleString", "toSorted"} {
		m.before(shared, name, m.checkScanning)
	}
}

// pieceBytes is the cost of one short string in an array.
const pieceBytes = 4 * valueBytes

// checkPieces covers split and match. What a pattern finds can't be counted
// beforehand, so it is taken to find every character.
func (m *Machine) checkPieces(c goja.FunctionCall) {
	pieces := size(c.This)
	if pieces*pieceBytes > float64(m.budget.limits.ScriptMemory) && goja.IsString(c.Argument(0)) {
		pieces = float64(strings.Count(c.This.String(), c.Argument(0).String()))
	}
	m.Reserve(pieces * pieceBytes)
}

func (m *Machine) checkNesting(v goja.Value, depth int, wanted float64) {
	array, ok := v.(*goja.Object)
	if !ok || array.ClassName() != "Array" || float64(depth) >= wanted {
		return
	}
	m.CheckDepth(depth)
	m.Poll()
	for i := range int64(size(array)) {
		m.checkNesting(array.GetIdx(i), depth+1, wanted)
	}
}

// Builtin returns a global of the language or of compiled code, guarded and
// completed, or nil. Call it once for each name, before a script gets the value.
func (m *Machine) Builtin(name string, original goja.Value) goja.Value {
	o, _ := original.(*goja.Object)
	switch name {
	case compile.CheckLength:
		return m.passing(func(v goja.Value) {
			// Array itself throws for a length that is not valid.
			if goja.IsNumber(v) && v.ToFloat() < 1<<32 {
				m.Reserve(v.ToFloat() * valueBytes)
			}
			m.Reserve(max(arrayLength(v), packedLength(v)) * valueBytes)
		})
	case compile.CheckText:
		return m.passing(func(v goja.Value) {
			if goja.IsString(v) {
				m.Reserve(size(v) * 4 / 3) // It is about to grow.
			}
		})
	case compile.CheckBigInt:
		return m.ToValue(m.checkBigInt)
	case "BigInt":
		m.before(o, "asUintN", func(c goja.FunctionCall) { m.checkBits(number(c.Argument(0))) })
	case "Object":
		for _, name := range []string{"assign", "entries", "getOwnPropertyDescriptors", "getOwnPropertyNames", "keys", "values"} {
			m.before(o, name, m.checkListing)
		}
	case "Reflect":
		m.before(o, "ownKeys", m.checkListing)
		m.before(o, "apply", func(c goja.FunctionCall) { m.Reserve(size(c.Argument(2)) * valueBytes) })
		m.before(o, "construct", func(c goja.FunctionCall) { m.Reserve(size(c.Argument(1)) * valueBytes) })
	case "Array":
		m.before(o, "from", func(c goja.FunctionCall) { m.Reserve(size(c.Argument(0)) * valueBytes) })
	case "JSON":
		m.before(o, "parse", func(c goja.FunctionCall) { m.CheckDepth(jsonDepth(c.Argument(0))) })
		m.around(o, "stringify", m.stringify)
	case "Date":
		return m.utcDate(o)
	case "ArrayBuffer", "Uint8Array", "Uint8ClampedArray", "Int8Array", "Uint16Array", "Int16Array", "Uint32Array",
		"Int32Array", "Float16Array", "Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array":
		m.guardTypedArrays(o)
		width := max(number(o.Get("BYTES_PER_ELEMENT")), 1)
		return m.StandIn(o, func(args []goja.Value) []goja.Value {
			if len(args) > 0 {
				m.Reserve(max(number(args[0]), size(args[0])) * width)
			}
			return args
		})
	}
	return original
}

func (m *Machine) passing(check func(goja.Value)) goja.Value {
	return m.ToValue(func(c goja.FunctionCall) goja.Value {
		for _, v := range c.Arguments {
			check(v)
		}
		return c.Argument(0)
	})
}
