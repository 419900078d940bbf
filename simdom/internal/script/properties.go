package script

import (
	"strconv"

	"github.com/dop251/goja"
)

// properties describes the indexed and named properties of a class's instances,
// such as list[0] and element.dataset.name. Any field may be unset.
type properties struct {
	length func(this any) int
	item   func(r *realm, this any, i int) value

	// named returns nil for a name that the instance lacks.
	named func(r *realm, this any, name string) value
	// names lists those that are enumerable.
	names func(this any) []string
	// assign reports whether it took the value.
	assign func(r *realm, this any, name string, v goja.Value) bool
	remove func(r *realm, this any, name string)
	// override lets a name hide a member, as a form's controls do.
	override bool
}

// indexed returns the properties of a list.
func indexed[T, V any](list func(T) []V) *properties {
	return &properties{
		length: func(this any) int { return len(list(this.(T))) },
		item:   func(_ *realm, this any, i int) value { return list(this.(T))[i] },
	}
}

// listMembers are length and item for a class with indexed properties.
func (p *properties) listMembers() members {
	return members{
		"length": prop(p.length),
		"item": method(func(c call, this any) value {
			if i := c.int(0); 0 <= i && i < p.length(this) {
				return p.item(c.realm, this, i)
			}
			return goja.Null()
		}),
	}
}

// iterableMembers are the methods that a list borrows from arrays.
func iterableMembers() members {
	ms := members{}
	for _, name := range []string{"forEach", "keys", "values", "entries"} {
		ms[name] = member{data: func(r *realm) value { return r.arrayMethod(name) }}
	}
	return ms
}

// A propertyProxy holds the traps for one instance.
type propertyProxy struct {
	*properties
	r    *realm
	this any
}

func (r *realm) withProperties(o *goja.Object, p *properties, native any) *goja.Object {
	x := &propertyProxy{p, r, native}
	return r.proxy(o, &goja.ProxyTrapConfig{
		Get: x.get, GetIdx: x.getIndex, Has: x.has, Set: x.set, DeleteProperty: x.delete,
		OwnKeys: x.ownKeys, GetOwnPropertyDescriptor: x.describe,
	})
}

// lookup returns the indexed or named property with a name, or nil.
func (x *propertyProxy) lookup(target *goja.Object, name string) goja.Value {
	if x.length != nil && name != "" && name[0] <= '9' {
		if i, err := strconv.Atoi(name); err == nil {
			return x.at(i)
		}
	}
	if x.named == nil || !x.override && x.inherits(target, name) {
		return nil
	}
	if v := x.named(x.r, x.this, name); v != nil {
		return x.r.toJS(v)
	}
	return nil
}

func (x *propertyProxy) at(i int) goja.Value {
	if i < 0 || i >= x.length(x.this) {
		return nil
	}
	return x.r.toJS(x.item(x.r, x.this, i))
}

func (x *propertyProxy) inherits(target *goja.Object, name string) bool {
	return x.r.reflect("has", target, x.r.ToValue(name)).ToBoolean()
}

func (x *propertyProxy) getIndex(target *goja.Object, i int, receiver goja.Value) goja.Value {
	if x.length != nil {
		if v := x.at(i); v != nil {
			return v
		}
	}
	return x.get(target, strconv.Itoa(i), receiver)
}

func (x *propertyProxy) get(target *goja.Object, name string, receiver goja.Value) goja.Value {
	if x.override {
		if v := x.lookup(target, name); v != nil {
			return v
		}
	}
	v := x.r.reflect("get", target, x.r.ToValue(name), receiver)
	if !x.override && goja.IsUndefined(v) {
		return orUndefined(x.lookup(target, name))
	}
	return v
}

func (x *propertyProxy) has(target *goja.Object, name string) bool {
	return x.lookup(target, name) != nil || x.inherits(target, name)
}

func (x *propertyProxy) set(target *goja.Object, name string, v, _ goja.Value) bool {
	if x.assign != nil && x.assign(x.r, x.this, name, v) {
		return true
	}
	return x.r.reflect("set", target, x.r.ToValue(name), v).ToBoolean()
}

func (x *propertyProxy) delete(target *goja.Object, name string) bool {
	if x.remove != nil {
		x.remove(x.r, x.this, name)
	}
	return target.Delete(name) == nil
}

func (x *propertyProxy) describe(target *goja.Object, name string) goja.PropertyDescriptor {
	own := x.r.describe(target, x.r.ToValue(name))
	if !own.Empty() {
		return own
	}
	if v := x.lookup(target, name); v != nil {
		return goja.PropertyDescriptor{Value: v, Writable: goja.FLAG_TRUE, Enumerable: goja.FLAG_TRUE, Configurable: goja.FLAG_TRUE}
	}
	return own
}

func (x *propertyProxy) ownKeys(target *goja.Object) *goja.Object {
	var keys []any
	if x.length != nil {
		for i := range x.length(x.this) {
			keys = append(keys, strconv.Itoa(i))
		}
	}
	if x.names != nil {
		for _, name := range x.names(x.this) {
			keys = append(keys, name)
		}
	}
	for _, key := range x.r.list(x.r.reflect("ownKeys", target)) {
		keys = append(keys, key)
	}
	return x.r.NewArray(keys...)
}

// A pair is one entry of a multimap such as FormData.
type pair struct {
	name  string
	value value
}

// pairMembers are the methods that iterate over a multimap.
func pairMembers[T any](list func(r *realm, this T) []pair) members {
	iterate := func(pick func(*realm, pair) value) member {
		return method(func(c call, this T) value {
			var items []value
			for _, p := range list(c.realm, this) {
				items = append(items, pick(c.realm, p))
			}
			return c.Call(c.arrayMethod("values"), c.toJS(items))
		})
	}
	return members{
		"keys":    iterate(func(_ *realm, p pair) value { return p.name }),
		"values":  iterate(func(_ *realm, p pair) value { return p.value }),
		"entries": iterate(func(_ *realm, p pair) value { return []value{p.name, p.value} }),
		"forEach": action(func(c call, this T) {
			for _, p := range list(c.realm, this) {
				c.Call(c.callback(0), c.arg(1), c.toJS(p.value), c.ToValue(p.name), c.this)
			}
		}),
	}
}

// pairsOf reads a list of pairs or a record, as Headers and URLSearchParams take.
func (r *realm) pairsOf(init *goja.Object, add func(name, value string)) {
	if init.GetSymbol(goja.SymIterator) == nil || goja.IsUndefined(init.GetSymbol(goja.SymIterator)) {
		for _, key := range init.Keys() {
			add(key, toString(init.Get(key)))
		}
		return
	}
	for _, entry := range r.list(init) {
		items := r.list(entry)
		if len(items) != 2 {
			panic(r.NewTypeError("Sequence initializer must only contain pair elements"))
		}
		add(toString(items[0]), toString(items[1]))
	}
}
