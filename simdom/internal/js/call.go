package js

import (
	"math"
	"slices"

	"github.com/dop251/goja"
)

// A Call is one call of a bound method.
type Call struct {
	*Realm
	This goja.Value
	// Args is goja's own stack, so copy it to keep it.
	Args []goja.Value
}

// Arg returns an argument, or undefined.
func (c Call) Arg(i int) goja.Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return goja.Undefined()
}

// Has reports whether an optional argument was given.
func (c Call) Has(i int) bool { return !goja.IsUndefined(c.Arg(i)) }

// Text returns a required argument as a string.
func (c Call) Text(i int) string {
	c.Require(i + 1)
	return ToString(c.Args[i])
}

// TextOr returns an optional argument as a string.
func (c Call) TextOr(i int, fallback string) string {
	if !c.Has(i) {
		return fallback
	}
	return c.Text(i)
}

// Int converts an argument as [ToInt] does.
func (c Call) Int(i int) int { return ToInt(c.Arg(i)) }

// Bool returns an argument's truth.
func (c Call) Bool(i int) bool { return c.Arg(i).ToBoolean() }

// Callback returns an argument that must be a function.
func (c Call) Callback(i int) goja.Value {
	if !IsFunction(c.Arg(i)) {
		panic(c.NewTypeError("parameter %d is not of type 'Function'.", i+1))
	}
	return c.Arg(i)
}

// Options is a dictionary argument, which may be absent.
type Options struct{ *goja.Object }

// OptionsOf treats a value as a dictionary, which is empty unless it is an object.
func OptionsOf(v goja.Value) Options {
	o, _ := v.(*goja.Object)
	return Options{o}
}

// Options returns a dictionary argument.
func (c Call) Options(i int) Options { return OptionsOf(c.Arg(i)) }

// Field returns a field, or nil if it is absent or undefined.
func (o Options) Field(name string) goja.Value {
	if o.Object == nil {
		return nil
	}
	if v := o.Get(name); v != nil && !goja.IsUndefined(v) {
		return v
	}
	return nil
}

// Bool returns a field's truth.
func (o Options) Bool(name string) bool { return OrUndefined(o.Field(name)).ToBoolean() }

// Text returns a field as a string.
func (o Options) Text(name, fallback string) string {
	if v := o.Field(name); v != nil {
		return ToString(v)
	}
	return fallback
}

// Arguments treats values as the arguments of a call, so that they convert and fail as arguments do.
func (r *Realm) Arguments(args ...goja.Value) Call { return Call{Realm: r, Args: args} }

// Require throws unless the call has at least some number of arguments.
func (c Call) Require(count int) {
	if len(c.Args) < count {
		panic(c.NewTypeError("%d arguments required, but only %d present.", count, len(c.Args)))
	}
}

// Strings returns the items of an iterable as strings.
func (r *Realm) Strings(iterable goja.Value) []string {
	texts := []string{}
	for _, item := range r.List(iterable) {
		texts = append(texts, ToString(item))
	}
	return texts
}

// Enum returns a value that must be one of some words. Undefined stands for the first.
func (r *Realm) Enum(v goja.Value, words ...string) string {
	if v == nil || goja.IsUndefined(v) {
		return words[0]
	}
	word := ToString(v)
	if !slices.Contains(words, word) {
		panic(r.NewTypeError("The provided value '%s' is not a valid enum value.", word))
	}
	return word
}

// InRange converts a value that Web IDL enforces to be an integer from 0 to most.
func (r *Realm) InRange(v goja.Value, most float64) float64 {
	n := math.Trunc(v.ToFloat())
	if !(0 <= n && n <= most) {
		panic(r.NewTypeError("The value is outside the range from 0 to %.0f.", most))
	}
	return math.Abs(n)
}
