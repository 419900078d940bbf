package vm

import "github.com/dop251/goja"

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
			m.checkKeys(value)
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
