package vm

import (
	"reflect"

	"github.com/dop251/goja"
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
	return m.Intercept(original, func(args []goja.Value, proceed func(...goja.Value) goja.Value, _ *goja.Object) goja.Value {
		return proceed(adjust(args)...)
	})
}

// An Interceptor gets the arguments of a constructor, a way to go on with the original, and
// new.target, which is nil in a plain call.
type Interceptor func(args []goja.Value, proceed func(...goja.Value) goja.Value, newTarget *goja.Object) goja.Value

// Intercept returns a constructor whose calls go to f, and that is otherwise the original.
func (m *Machine) Intercept(original *goja.Object, f Interceptor) *goja.Object {
	construct, _ := goja.AssertConstructor(original)
	traps := &goja.ProxyTrapConfig{
		Apply: func(_ *goja.Object, this goja.Value, args []goja.Value) goja.Value {
			return f(args, func(args ...goja.Value) goja.Value { return m.Call(original, this, args...) }, nil)
		},
		Construct: func(_ *goja.Object, args []goja.Value, newTarget *goja.Object) *goja.Object {
			return f(args, func(args ...goja.Value) goja.Value {
				o, err := construct(newTarget, args...)
				if err != nil {
					panic(err)
				}
				return o
			}, newTarget).(*goja.Object)
		},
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
