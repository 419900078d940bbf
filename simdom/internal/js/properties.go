package js

import (
	"strconv"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// Properties describes the indexed and named properties of a class's instances,
// such as list[0] and element.dataset.name. Any field may be unset.
type Properties struct {
	Length func(this any) int
	Item   func(r *Realm, this any, i int) Value

	// Named returns nil for a name that the instance lacks.
	Named func(r *Realm, this any, name string) Value
	// Names lists them, and Hidden is set if they are not enumerable.
	Names  func(this any) []string
	Hidden bool
	// Assign reports whether it took the value.
	Assign func(r *Realm, this any, name string, v goja.Value) bool
	Remove func(r *Realm, this any, name string)
	// Override lets a name hide a member, as a form's controls do.
	Override bool
}

// Indexed returns the properties of a list.
func Indexed[T, V any](list func(T) []V) *Properties {
	return &Properties{
		Length: func(this any) int { return len(list(this.(T))) },
		Item:   func(_ *Realm, this any, i int) Value { return list(this.(T))[i] },
	}
}

// ListMembers are length and item for a class with indexed properties.
func (p *Properties) ListMembers() Members {
	return Members{
		"length": Prop(p.Length),
		"item": Method(func(c Call, this any) Value {
			c.Require(1)
			if i := c.Int(0); 0 <= i && i < p.Length(this) {
				return p.Item(c.Realm, this, i)
			}
			return goja.Null()
		}),
	}
}

// IterableMembers are the methods that a list borrows from arrays.
func IterableMembers() Members {
	ms := Members{}
	for _, name := range []string{"forEach", "keys", "values", "entries"} {
		ms[name] = Member{Data: func(r *Realm) Value { return r.ArrayMethod(name) }}
	}
	return ms
}

// A propertyProxy holds the traps for one instance.
type propertyProxy struct {
	*Properties
	r    *Realm
	this any
}

func (r *Realm) withProperties(o *goja.Object, p *Properties, native any) *goja.Object {
	x := &propertyProxy{p, r, native}
	return r.Proxy(o, &goja.ProxyTrapConfig{
		Get: x.get, GetIdx: x.getIndex, Has: x.has, Set: x.set, DeleteProperty: x.delete,
		OwnKeys: x.ownKeys, GetOwnPropertyDescriptor: x.describe, DefineProperty: x.define,
	})
}

// lookup returns the indexed or named property with a name, or nil.
func (x *propertyProxy) lookup(target *goja.Object, name string) goja.Value {
	if i, ok := x.index(name); ok {
		return x.at(i)
	}
	if x.Named == nil || !x.Override && x.inherits(target, name) {
		return nil
	}
	if v := x.Named(x.r, x.this, name); v != nil {
		return x.r.ToJS(v)
	}
	return nil
}

func (x *propertyProxy) at(i int) goja.Value {
	if i < 0 || i >= x.Length(x.this) {
		return nil
	}
	return x.r.ToJS(x.Item(x.r, x.this, i))
}

func (x *propertyProxy) inherits(target *goja.Object, name string) bool {
	return x.r.Reflect("has", target, x.r.ToValue(name)).ToBoolean()
}

func (x *propertyProxy) getIndex(target *goja.Object, i int, receiver goja.Value) goja.Value {
	if x.Length != nil {
		if v := x.at(i); v != nil {
			return v
		}
	}
	return x.get(target, strconv.Itoa(i), receiver)
}

func (x *propertyProxy) get(target *goja.Object, name string, receiver goja.Value) goja.Value {
	if x.Override {
		if v := x.lookup(target, name); v != nil {
			return v
		}
	}
	v := x.r.Reflect("get", target, x.r.ToValue(name), receiver)
	if !x.Override && goja.IsUndefined(v) {
		return OrUndefined(x.lookup(target, name))
	}
	return v
}

func (x *propertyProxy) has(target *goja.Object, name string) bool {
	return x.lookup(target, name) != nil || x.inherits(target, name)
}

func (x *propertyProxy) set(target *goja.Object, name string, v, receiver goja.Value) bool {
	if x.r.ClassOf(receiver) == nil { // It only inherits from the instance.
		return x.r.Reflect("set", target, x.r.ToValue(name), v, receiver).ToBoolean()
	}
	if x.Assign != nil && x.Assign(x.r, x.this, name, v) {
		return true
	}
	if _, ok := x.index(name); ok {
		return false
	}
	return x.r.Reflect("set", target, x.r.ToValue(name), v).ToBoolean()
}

func (x *propertyProxy) delete(target *goja.Object, name string) bool {
	if x.Remove != nil {
		x.Remove(x.r, x.this, name)
	} else if x.Assign == nil && x.lookup(target, name) != nil {
		return false
	}
	return target.Delete(name) == nil
}

func (x *propertyProxy) describe(target *goja.Object, name string) goja.PropertyDescriptor {
	own := x.r.DescribeProperty(target, x.r.ToValue(name))
	if !own.Empty() {
		return own
	}
	if v := x.lookup(target, name); v != nil {
		_, isIndex := x.index(name)
		return goja.PropertyDescriptor{
			Value: v, Writable: goja.ToFlag(x.Assign != nil), Enumerable: goja.ToFlag(isIndex || !x.Hidden), Configurable: goja.FLAG_TRUE,
		}
	}
	return own
}

func (x *propertyProxy) ownKeys(target *goja.Object) *goja.Object {
	var keys []any
	if x.Length != nil {
		for i := range x.Length(x.this) {
			keys = append(keys, strconv.Itoa(i))
		}
	}
	if x.Names != nil {
		for _, name := range x.Names(x.this) {
			if _, isIndex := x.index(name); !isIndex && !x.inherits(target, name) || !x.Hidden {
				keys = append(keys, name)
			}
		}
	}
	for _, key := range x.r.List(x.r.Reflect("ownKeys", target)) {
		keys = append(keys, key)
	}
	return x.r.NewArray(keys...)
}

// A Pair is one entry of a multimap such as FormData.
type Pair struct {
	Name  string
	Value Value
}

// PairMembers are the methods that iterate over a multimap. They go by index, and so see what changes meanwhile.
func PairMembers[T any](at func(r *Realm, this T, i int) (Pair, bool)) Members {
	iterate := func(pick func(Pair) Value) Member {
		return Method(func(c Call, this T) Value {
			r, i := c.Realm, 0
			iterator := r.CreateObject(r.Intrinsic("Iterator").Get("prototype").(*goja.Object))
			HideSymbol(iterator, goja.SymToStringTag, r.ToValue(r.ClassOf(c.This).name+" Iterator"))
			vm.Hide(iterator, "next", r.Function("next", func(goja.FunctionCall) goja.Value {
				p, ok := at(r, this, i)
				if !ok {
					return r.Record(Field("done", true), Field("value", nil))
				}
				i++
				return r.Record(Field("done", false), Field("value", pick(p)))
			}))
			return iterator
		})
	}
	return Members{
		"keys":    iterate(func(p Pair) Value { return p.Name }),
		"values":  iterate(func(p Pair) Value { return p.Value }),
		"entries": iterate(func(p Pair) Value { return []Value{p.Name, p.Value} }),
		"forEach": Action(func(c Call, this T) {
			c.Require(1)
			for i := 0; ; i++ {
				p, ok := at(c.Realm, this, i)
				if !ok {
					return
				}
				c.Call(c.Callback(0), c.Arg(1), c.ToJS(p.Value), c.ToValue(p.Name), c.This)
			}
		}),
	}
}

// PairsOf reads a list of pairs or a record, as Headers and URLSearchParams take.
func (r *Realm) PairsOf(init *goja.Object, add func(name, value string)) {
	if init.GetSymbol(goja.SymIterator) == nil || goja.IsUndefined(init.GetSymbol(goja.SymIterator)) {
		for _, key := range init.Keys() {
			add(key, ToString(OrUndefined(init.Get(key))))
		}
		return
	}
	for _, entry := range r.List(init) {
		items := r.List(entry)
		if len(items) != 2 {
			panic(r.NewTypeError("Sequence initializer must only contain pair elements"))
		}
		add(ToString(items[0]), ToString(items[1]))
	}
}

// index reads a name as an index of a list, if it is written as one.
func (x *propertyProxy) index(name string) (int, bool) {
	if x.Length == nil || name == "" || name[0] < '0' || name[0] > '9' || name[0] == '0' && name != "0" {
		return 0, false
	}
	i, err := strconv.Atoi(name)
	return i, err == nil
}

func (x *propertyProxy) define(target *goja.Object, name string, d goja.PropertyDescriptor) bool {
	if _, isIndex := x.index(name); isIndex && x.Assign == nil {
		return false
	}
	return x.r.DefineProperty(target, x.r.ToValue(name), d)
}
