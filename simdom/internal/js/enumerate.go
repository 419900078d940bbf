package js

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/dop251/goja"
)

// enumerate serves [compile.Enumerate].
func (r *Realm) enumerate(c goja.FunctionCall) goja.Value {
	subject := c.Argument(0)
	if goja.IsUndefined(subject) || goja.IsNull(subject) {
		return r.NewArray(subject)
	}
	r.Intrinsic("Object")
	holder := subject.ToObject(r.Runtime)
	keys := r.enumerableKeys(holder)
	count := keys.Get("length").ToInteger()
	push := func(v goja.Value) {
		_ = keys.DefineDataProperty(strconv.FormatInt(count, 10), v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		count++
	}
	nearer := append(make([]*goja.Object, 0, 4), holder)
	for o := holder.Prototype(); o != nil; o = o.Prototype() {
		r.CheckDepth(len(nearer)) // A proxy can make a chain without end.
		for _, key := range itemsOf(r.enumerableKeys(o)) {
			if !r.anyOwns(nearer, key) {
				push(key)
			}
		}
		nearer = append(nearer, o)
	}
	// A proxy need not own up to the keys that it lists, and must not be asked.
	if slices.ContainsFunc(nearer, isProxy) {
		holder = r.CreateObject(nil)
		for _, key := range itemsOf(keys) {
			_ = holder.Set(key.String(), true)
		}
	}
	push(holder)
	return keys
}

func (r *Realm) enumerableKeys(o *goja.Object) *goja.Object {
	return r.objectKeys(goja.FunctionCall{This: goja.Undefined(), Arguments: []goja.Value{o}}).(*goja.Object)
}

// itemsOf reads an array without its iterator, which a script may have changed.
func itemsOf(array *goja.Object) []goja.Value {
	items := make([]goja.Value, array.Get("length").ToInteger())
	for i := range items {
		items[i] = array.GetIdx(int64(i))
	}
	return items
}

func (r *Realm) anyOwns(objects []*goja.Object, key goja.Value) bool {
	return slices.ContainsFunc(objects, func(o *goja.Object) bool {
		return !goja.IsUndefined(r.Reflect("getOwnPropertyDescriptor", o, key))
	})
}

func isProxy(o *goja.Object) bool { return o.ExportType() == reflect.TypeFor[goja.Proxy]() }
