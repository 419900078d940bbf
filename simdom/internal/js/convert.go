package js

import (
	"math"
	"unicode/utf16"

	"github.com/dop251/goja"
)

// A Value is what a binding hands to a script: nil for undefined, a goja.Value,
// a string, a bool, a number, what [Platform.Wrap] knows (a node, an event, a
// frame), or a slice of some of these for an array.
type Value any

// ToJS converts a [Value].
func (r *Realm) ToJS(v Value) goja.Value {
	switch v := v.(type) {
	case nil:
		return goja.Undefined()
	case string:
		r.Reserve(2 * float64(len(v))) // Go keeps its own copy.
		return r.ToValue(v)
	case bool, int, float64, goja.Value:
		return r.ToValue(v)
	case []string:
		return ArrayOf(r, v)
	case []Value:
		return ArrayOf(r, v)
	}
	if wrapped := r.Agent.platform.Wrap(r, v); wrapped != nil {
		return wrapped
	}
	return r.ToValue(v)
}

// ArrayOf returns an array of converted items.
func ArrayOf[T any](r *Realm, items []T) *goja.Object {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = r.ToJS(item)
	}
	return r.NewArray(converted...)
}

// Record returns a plain object with these properties.
func (r *Realm) Record(fields ...Pair) *goja.Object {
	o := r.NewObject()
	for _, f := range fields {
		_ = o.Set(f.Name, r.ToJS(f.Value))
	}
	return o
}

// OrNull is s if ok, and otherwise null.
func OrNull(s string, ok bool) Value {
	if !ok {
		return goja.Null()
	}
	return s
}

// OrUndefined is v, or undefined for nil.
func OrUndefined(v goja.Value) goja.Value {
	if v == nil {
		return goja.Undefined()
	}
	return v
}

// IsNothing reports whether v is nil, undefined or null.
func IsNothing(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

// IsFunction reports whether v can be called.
func IsFunction(v goja.Value) bool {
	_, ok := goja.AssertFunction(v)
	return ok
}

// ToString converts as Web IDL's DOMString does.
func ToString(v goja.Value) string { return v.String() }

// NullAsEmpty is toString for the properties that take null to mean "".
func NullAsEmpty(v goja.Value) string {
	if goja.IsNull(v) {
		return ""
	}
	return v.String()
}

// ToInt converts as Web IDL's long does.
func ToInt(v goja.Value) int {
	f := v.ToFloat()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return int(int32(int64(math.Mod(f, 1<<32))))
}

// ToOffset converts as Web IDL's unsigned long does, within what an int holds.
func ToOffset(v goja.Value) int {
	if n := ToInt(v); n >= 0 {
		return n
	}
	return math.MaxInt32
}

// Units returns a string as scripts index it.
func Units(s string) []uint16 { return utf16.Encode([]rune(s)) }

// FromUnits is the reverse of [Units].
func FromUnits(u []uint16) string { return string(utf16.Decode(u)) }

// List returns the items of an iterable.
func (r *Realm) List(iterable goja.Value) []goja.Value {
	var items []goja.Value
	r.ForOf(iterable, func(item goja.Value) bool {
		r.Poll()
		items = append(items, item)
		return true
	})
	return items
}

// Intrinsic returns one of the language's globals, whatever has replaced it since.
func (r *Realm) Intrinsic(name string) *goja.Object {
	r.global.ensure(name)
	return r.builtins[name]
}

// NewBuiltin calls one of the language's constructors.
func (r *Realm) NewBuiltin(name string, args ...goja.Value) *goja.Object {
	return r.Reflect("construct", r.Intrinsic(name), ArrayOf(r, args)).(*goja.Object)
}

// Invoke calls an object's method.
func (r *Realm) Invoke(o *goja.Object, name string, args ...goja.Value) goja.Value {
	return r.Call(OrUndefined(o.Get(name)), o, args...)
}

// ConvertLike converts v to the type of a model: a bool, a float64 or a string.
func ConvertLike(model Value, v goja.Value) Value {
	switch model.(type) {
	case bool:
		return v.ToBoolean()
	case float64:
		return v.ToNumber()
	case string:
		return ToString(v)
	}
	return v
}

// NullableText is toString for the properties that take null and undefined to mean "".
func NullableText(v goja.Value) string {
	if IsNothing(v) {
		return ""
	}
	return ToString(v)
}

// Field makes a Pair.
func Field(name string, v Value) Pair { return Pair{name, v} }

// EmptyAsNull is s, or null if that is "".
func EmptyAsNull(s string) Value { return OrNull(s, s != "") }
