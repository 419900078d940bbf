package js

import "github.com/dop251/goja"

// An Object of one goja runtime must not run in another, so a frame sees the
// objects of other frames through proxies that cross over for each operation.

// A Wrapper is an object in the realm that made it.
type Wrapper struct {
	Realm  *Realm
	Object *goja.Object
}

// membrane holds a realm's proxies for what other realms own.
type membrane struct {
	proxies map[*goja.Object]*goja.Object
	foreign map[*goja.Object]Wrapper
}

// ImportValue returns what stands, in this realm, for a value of another.
func (r *Realm) ImportValue(from *Realm, v goja.Value) goja.Value {
	o, ok := v.(*goja.Object)
	if !ok || from == r {
		return v
	}
	if own := r.Agent.platform.Import(r, from, o); own != nil {
		return own
	}
	switch {
	case from.foreign[o].Realm != nil:
		return r.ImportValue(from.foreign[o].Realm, from.foreign[o].Object)
	case r.proxies[o] != nil:
		return r.proxies[o]
	}
	if r.proxies == nil {
		r.proxies, r.foreign = map[*goja.Object]*goja.Object{}, map[*goja.Object]Wrapper{}
	}
	remote := Wrapper{from, o}
	proxy := r.Proxy(r.standIn(o), crossing{r, func() Wrapper { return remote }}.traps())
	r.proxies[o], r.foreign[proxy] = proxy, remote
	if found := from.InstanceBehind(o); found.class != nil {
		r.register(proxy, found)
	}
	return proxy
}

// standIn returns a proxy's target, which decides only what typeof and isArray say.
func (r *Realm) standIn(o *goja.Object) *goja.Object {
	switch _, constructs := goja.AssertConstructor(o); {
	case constructs:
		return r.ToValue(func(goja.ConstructorCall) *goja.Object { return nil }).(*goja.Object)
	case IsFunction(o):
		return r.Function("", func(goja.FunctionCall) goja.Value { return nil })
	case o.ClassName() == "Array":
		return r.NewArray()
	}
	return r.NewObject()
}

// A crossing performs operations of realm r on an object of another.
type crossing struct {
	r      *Realm
	remote func() Wrapper
}

// over runs f in the other realm, with args and the result converted.
func (x crossing) over(f func(there *Realm, o *goja.Object, args []goja.Value) goja.Value, args ...goja.Value) goja.Value {
	remote := x.remote()
	var result goja.Value
	var threw bool
	remote.Realm.Catch(func() {
		converted := make([]goja.Value, len(args))
		for i, arg := range args {
			converted[i] = remote.Realm.ImportValue(x.r, arg)
		}
		result = f(remote.Realm, remote.Object, converted)
	}, func(thrown *goja.Exception) { result, threw = thrown.Value(), true })
	x.r.Poll()
	result = x.r.ImportValue(remote.Realm, OrUndefined(result))
	if threw {
		panic(result)
	}
	return result
}

// reflect calls a method of the other realm's Reflect on the object.
func (x crossing) reflect(name string, args ...goja.Value) goja.Value {
	return x.over(func(there *Realm, o *goja.Object, args []goja.Value) goja.Value {
		return there.Reflect(name, append([]goja.Value{o}, args...)...)
	}, args...)
}

func (x crossing) traps() *goja.ProxyTrapConfig {
	key := func(name string) goja.Value { return x.r.ToValue(name) }
	return &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, name string, receiver goja.Value) goja.Value {
			return x.reflect("get", key(name), receiver)
		},
		GetSym: func(_ *goja.Object, s *goja.Symbol, receiver goja.Value) goja.Value {
			if s == goja.SymHasInstance {
				return x.r.Function("[Symbol.hasInstance]", x.r.hasInstance)
			}
			return x.reflect("get", s, receiver)
		},
		Set: func(_ *goja.Object, name string, v, receiver goja.Value) bool {
			return x.reflect("set", key(name), v, receiver).ToBoolean()
		},
		SetSym: func(_ *goja.Object, s *goja.Symbol, v, receiver goja.Value) bool {
			return x.reflect("set", s, v, receiver).ToBoolean()
		},
		SetPrototypeOf: func(_, parent *goja.Object) bool {
			if parent == nil {
				return x.reflect("setPrototypeOf", goja.Null()).ToBoolean()
			}
			return x.reflect("setPrototypeOf", parent).ToBoolean()
		},
		DefinePropertySym: func(_ *goja.Object, s *goja.Symbol, d goja.PropertyDescriptor) bool { return x.defineKey(s, d) },
		Has:               func(_ *goja.Object, name string) bool { return x.reflect("has", key(name)).ToBoolean() },
		DeleteProperty:    func(_ *goja.Object, name string) bool { return x.reflect("deleteProperty", key(name)).ToBoolean() },
		DefineProperty:    x.define, GetOwnPropertyDescriptor: x.describe, OwnKeys: x.ownKeys,
		GetPrototypeOf: func(*goja.Object) *goja.Object {
			if parent, ok := x.reflect("getPrototypeOf").(*goja.Object); ok {
				return parent
			}
			return x.r.objectPrototype
		},
		Apply: func(_ *goja.Object, this goja.Value, args []goja.Value) goja.Value {
			return x.over(func(there *Realm, fn *goja.Object, args []goja.Value) goja.Value {
				return there.Call(fn, args[0], args[1:]...)
			}, append([]goja.Value{this}, args...)...)
		},
		Construct: func(_ *goja.Object, args []goja.Value, newTarget *goja.Object) *goja.Object {
			return x.over(func(there *Realm, fn *goja.Object, args []goja.Value) goja.Value {
				return there.Reflect("construct", fn, ArrayOf(there, args[1:]), args[0])
			}, append([]goja.Value{newTarget}, args...)...).(*goja.Object)
		},
	}
}

func (x crossing) ownKeys(*goja.Object) *goja.Object { return x.reflect("ownKeys").(*goja.Object) }

func convertDescriptor(d goja.PropertyDescriptor, from, to *Realm) goja.PropertyDescriptor {
	return goja.PropertyDescriptor{
		Value: to.ImportValue(from, d.Value), Getter: to.ImportValue(from, d.Getter), Setter: to.ImportValue(from, d.Setter),
		Writable: d.Writable, Enumerable: d.Enumerable, Configurable: d.Configurable,
	}
}

func (x crossing) describe(standIn *goja.Object, name string) (d goja.PropertyDescriptor) {
	// A proxy must agree with its target on what is not configurable.
	d = x.r.DescribeProperty(standIn, x.r.ToValue(name))
	if d.Configurable == goja.FLAG_FALSE {
		d.Value = x.reflect("get", x.r.ToValue(name))
		return d
	}
	x.over(func(there *Realm, o *goja.Object, args []goja.Value) goja.Value {
		d = convertDescriptor(there.DescribeProperty(o, args[0]), there, x.r)
		return nil
	}, x.r.ToValue(name))
	if !d.Empty() {
		d.Configurable = goja.FLAG_TRUE
	}
	return d
}

func (x crossing) define(_ *goja.Object, name string, d goja.PropertyDescriptor) bool {
	return x.defineKey(x.r.ToValue(name), d)
}

func (x crossing) defineKey(key goja.Value, d goja.PropertyDescriptor) bool {
	return x.over(func(there *Realm, o *goja.Object, args []goja.Value) goja.Value {
		return there.ToValue(there.DefineProperty(o, args[0], convertDescriptor(d, x.r, there)))
	}, key).ToBoolean()
}

// CrossingTraps returns the traps of a proxy for whichever object of another realm remote gives.
func (r *Realm) CrossingTraps(remote func() Wrapper) *goja.ProxyTrapConfig {
	return crossing{r, remote}.traps()
}

// IsForeign reports whether an object stands for one of another realm.
func (r *Realm) IsForeign(o *goja.Object) bool { return r.foreign[o].Realm != nil }

// ObjectPrototype returns the realm's own Object.prototype.
func (r *Realm) ObjectPrototype() *goja.Object { return r.objectPrototype }

// hasInstance is instanceof for a class of another realm, or one that extends such a class.
func (r *Realm) hasInstance(c goja.FunctionCall) goja.Value {
	class, _ := c.This.(*goja.Object)
	o, _ := c.Argument(0).(*goja.Object)
	for prototype := class.Get("prototype"); o != nil; {
		o = o.Prototype()
		if o != nil && o.SameAs(prototype) {
			return r.ToValue(true)
		}
	}
	return r.ToValue(false)
}
