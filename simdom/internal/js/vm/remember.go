package vm

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

const (
	// leastRemembered is the length of text below which hashing it again is as quick.
	leastRemembered = 16
	// mostRemembered bounds the text of all the calls that one machine remembers.
	mostRemembered = 4 << 20
)

// A callKey finds a call. Go's strings can't tell all values apart, so the arguments are compared too.
type callKey struct {
	site      int64
	arguments [compile.MaxRemembered]string
}

type rememberedCall struct {
	arguments []goja.Value
	result    goja.Value
}

type memory struct {
	m *Machine
	// methods are what the functions could call when the results were made.
	methods [3]goja.Value
	numbers *goja.Object // their prototype
	calls   map[callKey]rememberedCall
	bytes   int
}

// Remembering implements [compile.Remember].
func (m *Machine) Remembering() Native {
	r := &memory{m: m, numbers: m.ToValue(0).ToObject(m.Runtime).Prototype(), calls: map[callKey]rememberedCall{}}
	r.methods = r.currentMethods()
	return r.call
}

func (r *memory) currentMethods() [3]goja.Value {
	return [...]goja.Value{r.m.strings.Get("charCodeAt"), r.m.strings.Get("toString"), r.numbers.Get("toString")}
}

func (r *memory) call(c goja.FunctionCall) goja.Value {
	function, arguments := c.Arguments[1], c.Arguments[2:]
	key, bytes := callKey{site: c.Arguments[0].ToInteger()}, 0
	for i, argument := range arguments {
		if !goja.IsString(argument) && !goja.IsNumber(argument) && !goja.IsUndefined(argument) {
			return r.m.Call(function, goja.Undefined(), arguments...)
		}
		key.arguments[i] = argument.String()
		bytes += len(key.arguments[i])
	}
	if bytes < leastRemembered || r.currentMethods() != r.methods {
		return r.m.Call(function, goja.Undefined(), arguments...)
	}
	if known, ok := r.calls[key]; ok && slices.EqualFunc(known.arguments, arguments, goja.Value.SameAs) {
		return known.result
	}
	made := rememberedCall{arguments: slices.Clone(arguments)}
	made.result = r.m.Call(function, goja.Undefined(), arguments...)
	r.bytes += bytes
	if r.bytes > mostRemembered {
		clear(r.calls)
		r.bytes = bytes
	}
	r.calls[key] = made
	return made.result
}
