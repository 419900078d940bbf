package script

import "github.com/dop251/goja"

// The constructors of members. T is the Go side of the interface's instances.

// get makes a read-only property.
func get[T any](f func(r *realm, this T) value) member {
	return member{get: func(r *realm, this *instance) value { return f(r, this.native.(T)) }}
}

// settable gives a property a setter.
func settable[T any](m member, write func(r *realm, this T, v goja.Value)) member {
	m.set = func(r *realm, this *instance, v goja.Value) { write(r, this.native.(T), v) }
	return m
}

// getSet makes a property that can be assigned to.
func getSet[T any](read func(r *realm, this T) value, write func(r *realm, this T, v goja.Value)) member {
	return settable(get(read), write)
}

// prop makes a read-only property of a Go method.
func prop[T, V any](read func(T) V) member {
	return member{get: func(_ *realm, this *instance) value { return read(this.native.(T)) }}
}

// textProp makes a string property of two Go methods.
func textProp[T any](read func(T) string, write func(T, string)) member {
	return settable(prop(read), func(_ *realm, this T, v goja.Value) { write(this, toString(v)) })
}

// boolProp makes a boolean property of two Go methods.
func boolProp[T any](read func(T) bool, write func(T, bool)) member {
	return settable(prop(read), func(_ *realm, this T, v goja.Value) { write(this, v.ToBoolean()) })
}

// fixed makes a read-only property that never changes.
func fixed(v value) member { return member{get: func(*realm, *instance) value { return v }} }

// cached makes a property whose value is made once for each instance.
func cached[T any](create func(r *realm, this T) value) member {
	key := new(member)
	return member{get: func(r *realm, this *instance) value {
		native, _ := this.native.(T) // A static has none.
		return r.remembered(this, key, func() value { return create(r, native) })
	}}
}

// stored makes a property that keeps what it is given and does nothing else.
func stored(initial value) member {
	key := new(member)
	return member{
		get: func(r *realm, this *instance) value { return r.remembered(this, key, func() value { return initial }) },
		set: func(r *realm, this *instance, v goja.Value) { r.remember(this, key, r.toJS(convertLike(initial, v))) },
	}
}

// method makes a method.
func method[T any](f func(c call, this T) value) member {
	return member{call: func(c call, this any) value { return f(c, this.(T)) }}
}

// action makes a method that returns undefined.
func action[T any](f func(c call, this T)) member {
	return member{call: func(c call, this any) value {
		f(c, this.(T))
		return nil
	}}
}

// function makes a method that has no use for this.
func function(f func(c call) value) member {
	return member{call: func(c call, _ any) value { return f(c) }}
}

// returning makes a method whose only effect on a page is its result.
func returning(v value) member { return function(func(call) value { return v }) }
