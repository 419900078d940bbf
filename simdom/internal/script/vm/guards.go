package vm

import (
	"reflect"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/script/compile"
)

// Nothing interrupts one of goja's built-ins, so those that can take gigabytes
// or overflow Go's stack in one call are checked first.

// valueBytes is the size of one element of an array.
const valueBytes = 16

// before makes check run ahead of a built-in method.
func (m *Machine) before(holder *goja.Object, name string, check func(goja.FunctionCall)) {
	m.around(holder, name, func(call goja.FunctionCall, original Native) goja.Value {
		check(call)
		return original(call)
	})
}

func (m *Machine) around(holder *goja.Object, name string, f func(call goja.FunctionCall, original Native) goja.Value) {
	method, ok := holder.Get(name).(*goja.Object)
	if !ok || method.ExportType() != reflect.TypeFor[Native]() {
		return // A script has put something else there.
	}
	original := NativeOf(method)
	guard := m.Function(name, func(call goja.FunctionCall) goja.Value { return f(call, original) })
	_ = guard.DefineDataProperty("length", method.Get("length"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	_ = holder.Set(name, guard)
}

// guardPrototypes covers what a literal reaches without naming a global.
func (m *Machine) guardPrototypes() {
	text := m.ToValue("").ToObject(m.Runtime).Prototype()
	m.before(text, "repeat", func(c goja.FunctionCall) { m.Reserve(size(c.This) * number(c.Argument(0))) })
	pad := func(c goja.FunctionCall) { m.Reserve(number(c.Argument(0))) }
	m.before(text, "padStart", pad)
	m.before(text, "padEnd", pad)
	m.before(text, "concat", func(c goja.FunctionCall) { m.Reserve(size(c.This) + sizeOfAll(c.Arguments)) })
	m.before(text, "split", m.checkPieces)

	array := m.NewArray().Prototype()
	m.before(array, "fill", func(c goja.FunctionCall) { m.Reserve(size(c.This) * valueBytes) })
	m.before(array, "concat", func(c goja.FunctionCall) {
		total := size(c.This)
		for _, more := range c.Arguments {
			total += arrayLength(more)
		}
		m.Reserve(total * valueBytes)
	})
	m.before(array, "flat", func(c goja.FunctionCall) { m.checkNesting(c.This, 0, number(c.Argument(0))) })
	m.around(array, "join", func(c goja.FunctionCall, join Native) goja.Value {
		m.Reserve(size(c.This) * (valueBytes + size(c.Argument(0))))
		m.Reserve(textIn(c.This))
		m.recursion++
		defer func() { m.recursion-- }()
		m.CheckDepth(m.recursion)
		return join(c)
	})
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

func sizeOfAll(values []goja.Value) (total float64) {
	for _, v := range values {
		if goja.IsString(v) {
			total += size(v)
		}
	}
	return total
}

// arrayLength is 0 for anything but an array.
func arrayLength(v goja.Value) float64 {
	if array, ok := v.(*goja.Object); ok && array.ClassName() == "Array" {
		return size(array)
	}
	return 0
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

// textIn is the length of all the strings in an array.
func textIn(v goja.Value) (total float64) {
	if array, ok := v.(*goja.Object); ok && array.ClassName() == "Array" {
		for i := range int64(size(array)) {
			if text, ok := array.GetIdx(i).(goja.String); ok {
				total += float64(text.Length())
			}
		}
	}
	return total
}

// number is a primitive's numeric value. Anything else gives 0, as converting
// it would run a script a second time.
func number(v goja.Value) float64 {
	if v == nil || !goja.IsNumber(v) && !goja.IsString(v) {
		return 0
	}
	return v.ToFloat()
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
			} else if goja.IsString(v) {
				m.Reserve(size(v) * valueBytes)
			}
			m.Reserve(arrayLength(v) * valueBytes)
		})
	case compile.CheckText:
		return m.passing(func(v goja.Value) {
			if goja.IsString(v) {
				m.Reserve(size(v) * 4 / 3) // It is about to grow.
			}
		})
	case compile.CheckBigInt:
		return m.ToValue(m.checkBigInt)
	case "Reflect":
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

// StandIn returns a constructor that passes its arguments through adjust, and is
// otherwise the original.
func (m *Machine) StandIn(original *goja.Object, adjust func([]goja.Value) []goja.Value) *goja.Object {
	return m.standIn(original, adjust, func(_ *goja.Object, this goja.Value, args []goja.Value) goja.Value {
		return m.Call(original, this, adjust(args)...)
	})
}

func (m *Machine) standIn(original *goja.Object, adjust func([]goja.Value) []goja.Value, apply func(*goja.Object, goja.Value, []goja.Value) goja.Value) *goja.Object {
	traps := &goja.ProxyTrapConfig{Apply: apply}
	construct, _ := goja.AssertConstructor(original)
	traps.Construct = func(_ *goja.Object, args []goja.Value, newTarget *goja.Object) *goja.Object {
		o, err := construct(newTarget, adjust(args)...)
		if err != nil {
			panic(err)
		}
		return o
	}
	standIn := m.ToValue(m.NewProxy(original, traps)).(*goja.Object)
	// goja's own instanceof throws for a proxy.
	_ = original.DefineDataPropertySymbol(goja.SymHasInstance, m.ToValue(func(c goja.FunctionCall) goja.Value {
		proto := c.This.ToObject(m.Runtime).Get("prototype")
		o, _ := c.Argument(0).(*goja.Object)
		for o != nil && goja.Value(o.Prototype()) != proto {
			o = o.Prototype()
		}
		return m.ToValue(o != nil)
	}), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	Hide(original.Get("prototype").(*goja.Object), "constructor", standIn)
	return standIn
}

func jsonDepth(v goja.Value) int {
	if !goja.IsString(v) || size(v) < MaxCallDepth {
		return 0
	}
	text := v.String()
	depth, deepest, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == '[' || c == '{'):
			depth++
			deepest = max(deepest, depth)
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
	}
	return deepest
}

// stringify follows JSON.stringify's descent through a replacer of its own.
func (m *Machine) stringify(c goja.FunctionCall, original Native) goja.Value {
	replacer := c.Argument(1)
	_, replaces := goja.AssertFunction(replacer)
	if _, isKeyList := replacer.(*goja.Object); isKeyList && !replaces {
		return original(c)
	}
	var path []goja.Value
	var written float64
	follow := func(step goja.FunctionCall) goja.Value {
		value := step.Argument(1)
		if replaces {
			value = m.Call(replacer, step.This, step.Arguments...)
		}
		if goja.IsString(value) {
			written += 4 * size(value) // with its escapes, in a buffer that doubles
		}
		m.Reserve(written + arrayLength(value)*valueBytes)
		if _, ok := value.(*goja.Object); ok {
			for len(path) > 0 && path[len(path)-1] != step.This {
				path = path[:len(path)-1]
			}
			path = append(path, value)
			m.CheckDepth(len(path))
			m.Poll()
		}
		return value
	}
	return original(goja.FunctionCall{This: c.This, Arguments: []goja.Value{c.Argument(0), m.ToValue(follow), c.Argument(2)}})
}
