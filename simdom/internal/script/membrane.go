package script

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// An object of one goja runtime must not run in another, so a frame sees the
// objects of other frames through proxies that cross over for each operation.

// A wrapper is an object in the realm that made it.
type wrapper struct {
	realm  *realm
	object *goja.Object
}

// membrane holds a realm's proxies for what other realms own.
type membrane struct {
	proxies map[*goja.Object]*goja.Object
	foreign map[*goja.Object]wrapper

	windows  map[*dom.Frame]*goja.Object
	framesOf map[*goja.Object]*dom.Frame
}

// importValue returns what stands, in this realm, for a value of another.
func (r *realm) importValue(from *realm, v goja.Value) goja.Value {
	o, ok := v.(*goja.Object)
	switch {
	case !ok || from == r:
		return v
	case o == from.global.proxy:
		return r.windowOf(from.window.Frame())
	case from.framesOf[o] != nil:
		return r.windowOf(from.framesOf[o])
	case from.foreign[o].realm != nil:
		return r.importValue(from.foreign[o].realm, from.foreign[o].object)
	case r.proxies[o] != nil:
		return r.proxies[o]
	}
	if r.proxies == nil {
		r.proxies, r.foreign = map[*goja.Object]*goja.Object{}, map[*goja.Object]wrapper{}
	}
	remote := wrapper{from, o}
	proxy := r.proxy(r.standIn(o), crossing{r, func() wrapper { return remote }}.traps())
	r.proxies[o], r.foreign[proxy] = proxy, remote
	if found := from.instanceOf(o); found.class != nil {
		r.register(proxy, found)
	}
	return proxy
}

// standIn returns a proxy's target, which decides only what typeof and isArray say.
func (r *realm) standIn(o *goja.Object) *goja.Object {
	switch _, constructs := goja.AssertConstructor(o); {
	case constructs:
		return r.ToValue(func(goja.ConstructorCall) *goja.Object { return nil }).(*goja.Object)
	case isFunction(o):
		return r.Function("", func(goja.FunctionCall) goja.Value { return nil })
	case o.ClassName() == "Array":
		return r.NewArray()
	}
	return r.NewObject()
}

// A crossing performs operations of realm r on an object of another.
type crossing struct {
	r      *realm
	remote func() wrapper
}

// over runs f in the other realm, with args and the result converted.
func (x crossing) over(f func(there *realm, o *goja.Object, args []goja.Value) goja.Value, args ...goja.Value) goja.Value {
	remote := x.remote()
	var result goja.Value
	var threw bool
	remote.realm.try(func() {
		converted := make([]goja.Value, len(args))
		for i, arg := range args {
			converted[i] = remote.realm.importValue(x.r, arg)
		}
		result = f(remote.realm, remote.object, converted)
	}, func(thrown *goja.Exception) { result, threw = thrown.Value(), true })
	x.r.Poll()
	result = x.r.importValue(remote.realm, orUndefined(result))
	if threw {
		panic(result)
	}
	return result
}

// reflect calls a method of the other realm's Reflect on the object.
func (x crossing) reflect(name string, args ...goja.Value) goja.Value {
	return x.over(func(there *realm, o *goja.Object, args []goja.Value) goja.Value {
		return there.reflect(name, append([]goja.Value{o}, args...)...)
	}, args...)
}

func (x crossing) traps() *goja.ProxyTrapConfig {
	key := func(name string) goja.Value { return x.r.ToValue(name) }
	return &goja.ProxyTrapConfig{
		Get:    func(_ *goja.Object, name string, _ goja.Value) goja.Value { return x.reflect("get", key(name)) },
		GetSym: func(_ *goja.Object, s *goja.Symbol, _ goja.Value) goja.Value { return x.reflect("get", s) },
		Set: func(_ *goja.Object, name string, v, _ goja.Value) bool {
			return x.reflect("set", key(name), v).ToBoolean()
		},
		SetSym:         func(_ *goja.Object, s *goja.Symbol, v, _ goja.Value) bool { return x.reflect("set", s, v).ToBoolean() },
		Has:            func(_ *goja.Object, name string) bool { return x.reflect("has", key(name)).ToBoolean() },
		DeleteProperty: func(_ *goja.Object, name string) bool { return x.reflect("deleteProperty", key(name)).ToBoolean() },
		DefineProperty: x.define, GetOwnPropertyDescriptor: x.describe, OwnKeys: x.ownKeys,
		GetPrototypeOf: func(*goja.Object) *goja.Object {
			if parent, ok := x.reflect("getPrototypeOf").(*goja.Object); ok {
				return parent
			}
			return x.r.objectPrototype
		},
		Apply: func(_ *goja.Object, this goja.Value, args []goja.Value) goja.Value {
			return x.over(func(there *realm, fn *goja.Object, args []goja.Value) goja.Value {
				return there.Call(fn, args[0], args[1:]...)
			}, append([]goja.Value{this}, args...)...)
		},
		Construct: func(_ *goja.Object, args []goja.Value, _ *goja.Object) *goja.Object {
			return x.over(func(there *realm, fn *goja.Object, args []goja.Value) goja.Value {
				return there.reflect("construct", fn, arrayOf(there, args))
			}, args...).(*goja.Object)
		},
	}
}

func (x crossing) ownKeys(*goja.Object) *goja.Object { return x.reflect("ownKeys").(*goja.Object) }

func convertDescriptor(d goja.PropertyDescriptor, from, to *realm) goja.PropertyDescriptor {
	return goja.PropertyDescriptor{
		Value: to.importValue(from, d.Value), Getter: to.importValue(from, d.Getter), Setter: to.importValue(from, d.Setter),
		Writable: d.Writable, Enumerable: d.Enumerable, Configurable: d.Configurable,
	}
}

func (x crossing) describe(standIn *goja.Object, name string) (d goja.PropertyDescriptor) {
	// A proxy must agree with its target on what is not configurable.
	if d = x.r.describe(standIn, x.r.ToValue(name)); d.Configurable == goja.FLAG_FALSE {
		d.Value = x.reflect("get", x.r.ToValue(name))
		return d
	}
	x.over(func(there *realm, o *goja.Object, args []goja.Value) goja.Value {
		d = convertDescriptor(there.describe(o, args[0]), there, x.r)
		return nil
	}, x.r.ToValue(name))
	if !d.Empty() {
		d.Configurable = goja.FLAG_TRUE
	}
	return d
}

func (x crossing) define(_ *goja.Object, name string, d goja.PropertyDescriptor) bool {
	return x.over(func(there *realm, o *goja.Object, args []goja.Value) goja.Value {
		return there.ToValue(there.define(o, args[0], convertDescriptor(d, x.r, there)))
	}, x.r.ToValue(name)).ToBoolean()
}
