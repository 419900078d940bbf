package js

import "github.com/dop251/goja"

// The constructors of members. T is the Go side of the interface's instances.

// Get makes a read-only property.
func Get[T any](f func(r *Realm, this T) Value) Member {
	return Member{Getter: func(r *Realm, this *Instance) Value { return f(r, this.Native.(T)) }}
}

// Settable gives a property a setter.
func Settable[T any](m Member, write func(r *Realm, this T, v goja.Value)) Member {
	m.Setter = func(r *Realm, this *Instance, v goja.Value) { write(r, this.Native.(T), v) }
	return m
}

// GetSet makes a property that can be assigned to.
func GetSet[T any](read func(r *Realm, this T) Value, write func(r *Realm, this T, v goja.Value)) Member {
	return Settable(Get(read), write)
}

// Prop makes a read-only property of a Go method.
func Prop[T, V any](read func(T) V) Member {
	return Member{Getter: func(_ *Realm, this *Instance) Value { return read(this.Native.(T)) }}
}

// TextProp makes a string property of two Go methods.
func TextProp[T any](read func(T) string, write func(T, string)) Member {
	return Settable(Prop(read), func(_ *Realm, this T, v goja.Value) { write(this, ToString(v)) })
}

// BoolProp makes a boolean property of two Go methods.
func BoolProp[T any](read func(T) bool, write func(T, bool)) Member {
	return Settable(Prop(read), func(_ *Realm, this T, v goja.Value) { write(this, v.ToBoolean()) })
}

// Fixed makes a read-only property that never changes.
func Fixed(v Value) Member { return Member{Getter: func(*Realm, *Instance) Value { return v }} }

// Cached makes a property whose value is made once for each instance.
func Cached[T any](create func(r *Realm, this T) Value) Member {
	key := new(Member)
	return Member{Getter: func(r *Realm, this *Instance) Value {
		native, _ := this.Native.(T) // A static has none.
		return r.Remembered(this, key, func() Value { return create(r, native) })
	}}
}

// Stored makes a property that keeps what it is given and does nothing else.
func Stored(initial Value) Member {
	key := new(Member)
	return Member{
		Getter: func(r *Realm, this *Instance) Value { return r.Remembered(this, key, func() Value { return initial }) },
		Setter: func(r *Realm, this *Instance, v goja.Value) { r.Remember(this, key, r.ToJS(ConvertLike(initial, v))) },
	}
}

// Method makes a method.
func Method[T any](f func(c Call, this T) Value) Member {
	return Member{Caller: func(c Call, this any) Value { return f(c, this.(T)) }}
}

// Action makes a method that returns undefined.
func Action[T any](f func(c Call, this T)) Member {
	return Member{Caller: func(c Call, this any) Value {
		f(c, this.(T))
		return nil
	}}
}

// Function makes a method that has no use for this.
func Function(f func(c Call) Value) Member {
	return Member{Caller: func(c Call, _ any) Value { return f(c) }}
}

// Returning makes a method whose only effect on a page is its result.
func Returning(v Value) Member { return Function(func(Call) Value { return v }) }

// Fallible makes a method of a function that may fail, with an error that [Realm.Check] throws.
func Fallible[T, V any](f func(c Call, this T) (V, error)) Member {
	return Method(func(c Call, this T) Value {
		result, err := f(c, this)
		c.Check(err)
		return result
	})
}
