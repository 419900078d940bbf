package vm

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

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

// StandIn returns a constructor that passes its arguments through adjust, and is
// otherwise the original.
func (m *Machine) StandIn(original *goja.Object, adjust func([]goja.Value) []goja.Value) *goja.Object {
	return m.standIn(original, adjust, func(_ *goja.Object, this goja.Value, args []goja.Value) goja.Value {
		return bounded(m.Call(original, this, adjust(args)...).ToObject(m.Runtime))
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
		return bounded(o)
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

// bounded gives a new RegExp the limits that literals have.
func bounded(o *goja.Object) *goja.Object {
	compile.Bound(compile.Matcher(o))
	return o
}
