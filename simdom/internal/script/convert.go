package script

import (
	"math"
	"unicode/utf16"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// A value is what a binding hands to a script: nil for undefined, a goja.Value,
// a string, a bool, a number, a node, an event, a frame, or a slice of some of
// these for an array.
type value any

func (r *realm) toJS(v value) goja.Value {
	switch v := v.(type) {
	case nil:
		return goja.Undefined()
	case string:
		r.Reserve(2 * float64(len(v))) // Go keeps its own copy.
		return r.ToValue(v)
	case *dom.Node:
		return r.wrapNode(v)
	case *dom.Event:
		return r.wrapEvent(v)
	case *dom.Frame:
		return r.windowOf(v)
	case []*dom.Node:
		return arrayOf(r, v)
	case []string:
		return arrayOf(r, v)
	case []value:
		return arrayOf(r, v)
	}
	return r.ToValue(v)
}

func arrayOf[T any](r *realm, items []T) *goja.Object {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = r.toJS(item)
	}
	return r.NewArray(converted...)
}

// record returns a plain object with these properties.
func (r *realm) record(fields ...pair) *goja.Object {
	o := r.NewObject()
	for _, f := range fields {
		_ = o.Set(f.name, r.toJS(f.value))
	}
	return o
}

// orNull is s if ok, and otherwise null.
func orNull(s string, ok bool) value {
	if !ok {
		return goja.Null()
	}
	return s
}

func orUndefined(v goja.Value) goja.Value {
	if v == nil {
		return goja.Undefined()
	}
	return v
}

func isNothing(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

func isFunction(v goja.Value) bool {
	_, ok := goja.AssertFunction(v)
	return ok
}

func toString(v goja.Value) string { return v.String() }

// nullAsEmpty is toString for the properties that take null to mean "".
func nullAsEmpty(v goja.Value) string {
	if goja.IsNull(v) {
		return ""
	}
	return v.String()
}

// toInt converts as Web IDL's long does.
func toInt(v goja.Value) int {
	f := v.ToFloat()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return int(int32(int64(math.Mod(f, 1<<32))))
}

// toOffset converts as Web IDL's unsigned long does, within what an int holds.
func toOffset(v goja.Value) int {
	if n := toInt(v); n >= 0 {
		return n
	}
	return math.MaxInt32
}

// units returns a string as scripts index it.
func units(s string) []uint16 { return utf16.Encode([]rune(s)) }

func fromUnits(u []uint16) string { return string(utf16.Decode(u)) }

// list returns the items of an iterable.
func (r *realm) list(iterable goja.Value) []goja.Value {
	var items []goja.Value
	r.ForOf(iterable, func(item goja.Value) bool {
		r.Poll()
		items = append(items, item)
		return true
	})
	return items
}

// A call is one call of a bound method.
type call struct {
	*realm
	this goja.Value
	// args is goja's own stack, so copy it to keep it.
	args []goja.Value
}

func (c call) arg(i int) goja.Value {
	if i < len(c.args) {
		return c.args[i]
	}
	return goja.Undefined()
}

// has reports whether an optional argument was given.
func (c call) has(i int) bool { return !goja.IsUndefined(c.arg(i)) }

// text returns a required argument as a string.
func (c call) text(i int) string {
	if i >= len(c.args) {
		panic(c.NewTypeError("%d arguments required, but only %d present.", i+1, len(c.args)))
	}
	return toString(c.args[i])
}

func (c call) textOr(i int, fallback string) string {
	if !c.has(i) {
		return fallback
	}
	return c.text(i)
}

func (c call) int(i int) int   { return toInt(c.arg(i)) }
func (c call) bool(i int) bool { return c.arg(i).ToBoolean() }

func (c call) callback(i int) goja.Value {
	if !isFunction(c.arg(i)) {
		panic(c.NewTypeError("parameter %d is not of type 'Function'.", i+1))
	}
	return c.arg(i)
}

func (c call) node(i int) *dom.Node { return arg[*dom.Node](c, i, "Node") }

// nodeOrNil is node for an argument that may be null.
func (c call) nodeOrNil(i int) *dom.Node {
	if isNothing(c.arg(i)) {
		return nil
	}
	return c.node(i)
}

// options is a dictionary argument, which may be absent.
type options struct{ *goja.Object }

func optionsOf(v goja.Value) options {
	o, _ := v.(*goja.Object)
	return options{o}
}

func (c call) options(i int) options { return optionsOf(c.arg(i)) }

// get returns a field, or nil if it is absent or undefined.
func (o options) get(name string) goja.Value {
	if o.Object == nil {
		return nil
	}
	if v := o.Get(name); v != nil && !goja.IsUndefined(v) {
		return v
	}
	return nil
}

func (o options) bool(name string) bool { return orUndefined(o.get(name)).ToBoolean() }

func (o options) text(name, fallback string) string {
	if v := o.get(name); v != nil {
		return toString(v)
	}
	return fallback
}

// builtin returns one of the language's globals, whatever has replaced it since.
func (r *realm) builtin(name string) *goja.Object {
	r.global.ensure(name)
	return r.builtins[name]
}

// newBuiltin calls one of the language's constructors.
func (r *realm) newBuiltin(name string, args ...goja.Value) *goja.Object {
	return r.reflect("construct", r.builtin(name), arrayOf(r, args)).(*goja.Object)
}

// invoke calls an object's method.
func (r *realm) invoke(o *goja.Object, name string, args ...goja.Value) goja.Value {
	return r.Call(orUndefined(o.Get(name)), o, args...)
}

// A promise is one that a binding settles.
type promise struct {
	r               *realm
	object          *goja.Object
	fulfil, dismiss func(any) error
}

func (r *realm) newPromise() promise {
	p, resolve, reject := r.NewPromise()
	return promise{r, r.ToValue(p).(*goja.Object), resolve, reject}
}

func (p promise) resolve(v value) { rethrow(p.fulfil(p.r.toJS(v))) }
func (p promise) reject(v value)  { rethrow(p.dismiss(p.r.toJS(v))) }

// settle resolves the promise with f's result, or rejects it with what f throws.
func (p promise) settle(f func() value) {
	var result value
	if thrown := p.r.Try(func() { result = f() }); thrown != nil {
		p.reject(thrown.Value())
		return
	}
	p.resolve(result)
}

// later returns a promise that a task will settle with f.
func (r *realm) later(f func() value) *goja.Object {
	p := r.newPromise()
	r.post(func() { p.settle(f) })
	return p.object
}

// then calls one of two functions when v has settled. The second may be nil.
func (r *realm) then(v goja.Value, fulfilled, rejected func(goja.Value)) {
	handler := func(f func(goja.Value)) goja.Value {
		if f == nil {
			return goja.Undefined()
		}
		return r.ToValue(func(c goja.FunctionCall) goja.Value {
			f(c.Argument(0))
			return goja.Undefined()
		})
	}
	settled := r.invoke(r.builtin("Promise"), "resolve", v).(*goja.Object)
	r.invoke(settled, "then", handler(fulfilled), handler(rejected))
}

// rethrow passes on an error of goja's, to where it would have gone.
func rethrow(err error) {
	if err != nil {
		panic(err)
	}
}
