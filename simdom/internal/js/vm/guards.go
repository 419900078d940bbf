package vm

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

// Nothing interrupts one of goja's built-ins, so the few that a plain mistake can
// ask for gigabytes are checked first. This is no defence against a hostile page.

// valueBytes is the size of one element of an array.
const valueBytes = 16

// Admit readies the built-ins that a unit may use. Call it before the unit runs.
// They wait for code that may read them, as each costs the page that gets it.
func (m *Machine) Admit(unit *compile.Unit) {
	guard := func(holder *goja.Object, name string, bytes func(goja.FunctionCall) float64) {
		m.before(holder, name, func(c goja.FunctionCall) { m.Reserve(bytes(c)) })
	}
	if m.FirstReader(unit, "fill") {
		guard(m.arrays, "fill", func(c goja.FunctionCall) float64 { return size(c.This) * valueBytes })
	}
	if m.FirstReader(unit, "concat") {
		guard(m.arrays, "concat", func(c goja.FunctionCall) float64 {
			return 3 * arrayLength(c.Argument(0)) * valueBytes // The parts stay, and the result is copied as it grows.
		})
	}
	if m.FirstReader(unit, "repeat") {
		guard(m.strings, "repeat", func(c goja.FunctionCall) float64 { return size(c.This) * number(c.Argument(0)) })
	}
	for _, name := range []string{"padStart", "padEnd"} {
		if m.FirstReader(unit, name) {
			guard(m.strings, name, func(c goja.FunctionCall) float64 { return number(c.Argument(0)) })
		}
	}
	if slices.ContainsFunc(matchStatics, unit.Names) && m.firstTime("exec") {
		regExps := m.Execute(regExpLiteral()).(*goja.Object).Prototype()
		m.around(regExps, "exec", m.rememberMatch)
		_ = regExps.SetSymbol(goja.SymSplit, m.Function("[Symbol.split]", m.splitBySearch))
	}
}

// CheckDoubling implements [compile.Doubling].
func (m *Machine) CheckDoubling(c goja.FunctionCall) goja.Value {
	const copies = 3 // The value stays beside its double.
	bytes := arrayLength(c.Argument(0)) * valueBytes
	if goja.IsString(c.Argument(0)) {
		bytes = size(c.Argument(0))
	}
	m.Reserve(copies * bytes)
	return c.Argument(0)
}

// FirstReader reports, once for each name, that a unit may read a method.
func (m *Machine) FirstReader(unit *compile.Unit, name string) bool {
	return unit.MayRead(name) && m.firstTime(name)
}

func (m *Machine) firstTime(name string) bool {
	if slices.Contains(m.guarded, name) {
		return false
	}
	m.guarded = append(m.guarded, name)
	return true
}

// Builtin returns a global of the language, guarded and completed. Call it once
// for each name, before a script gets the value.
func (m *Machine) Builtin(name string, original goja.Value) goja.Value {
	o, _ := original.(*goja.Object)
	switch name {
	case "Array":
		m.before(o, "from", func(c goja.FunctionCall) { m.Reserve(size(c.Argument(0)) * valueBytes) })
	case "Date":
		return m.utcDate(o)
	case "ArrayBuffer", "Uint8Array", "Uint8ClampedArray", "Int8Array", "Uint16Array", "Int16Array", "Uint32Array",
		"Int32Array", "Float16Array", "Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array":
		width := max(number(o.Get("BYTES_PER_ELEMENT")), 1)
		return m.StandIn(o, func(args []goja.Value) []goja.Value {
			if len(args) > 0 {
				m.Reserve(number(args[0]) * width)
			}
			return args
		})
	}
	return original
}

// size is the length of a string or of something like an array.
func size(v goja.Value) float64 {
	switch v := v.(type) {
	case goja.String:
		return float64(v.Length())
	case *goja.Object:
		return number(v.Get("length"))
	}
	return 0
}

// arrayLength is 0 for anything but an array, whose length no script can see being read.
func arrayLength(v goja.Value) float64 {
	if array, ok := v.(*goja.Object); ok && array.ClassName() == "Array" {
		return size(array)
	}
	return 0
}

// number is a primitive's numeric value. Anything else gives 0, as converting
// it would run a script a second time.
func number(v goja.Value) float64 {
	if v == nil || !goja.IsNumber(v) && !goja.IsString(v) {
		return 0
	}
	return v.ToFloat()
}
