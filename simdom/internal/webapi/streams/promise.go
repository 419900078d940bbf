package streams

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// An algorithm is one step of a source, a sink or a transformer. It may throw,
// and it returns a promise, another value, or nil.
type algorithm func(arg goja.Value) goja.Value

// callbackOf returns a field that must be a function, or nil if it is absent.
func callbackOf(r *js.Realm, o js.Options, name string) goja.Value {
	fn := o.Field(name)
	if fn != nil && !js.IsFunction(fn) {
		panic(r.NewTypeError("Failed to read the '%s' property: it is not a function.", name))
	}
	return fn
}

// methodOf returns an algorithm that calls a script's method, or nil if there is none.
func methodOf(r *js.Realm, o js.Options, name string, arguments func(arg goja.Value) []goja.Value) algorithm {
	fn := callbackOf(r, o, name)
	if fn == nil {
		return nil
	}
	return func(arg goja.Value) goja.Value { return r.Call(fn, o.Object, arguments(arg)...) }
}

func alone(arg goja.Value) []goja.Value { return []goja.Value{arg} }

// promise runs the algorithm, which may be nil, and returns a promise of its outcome.
func (a algorithm) promise(r *js.Realm, arg goja.Value) goja.Value {
	var result goja.Value
	thrown := r.Try(func() {
		if a != nil {
			result = a(js.OrUndefined(arg))
		}
	})
	if thrown != nil {
		return rejected(r, thrown.Value())
	}
	return resolved(r, js.OrUndefined(result))
}

// start runs the algorithm, which may be nil, and passes on what it throws.
func (a algorithm) start() goja.Value {
	if a == nil {
		return goja.Undefined()
	}
	return js.OrUndefined(a(goja.Undefined()))
}

func resolved(r *js.Realm, v goja.Value) goja.Value {
	return r.Invoke(r.Intrinsic("Promise"), "resolve", v)
}

func rejected(r *js.Realm, reason goja.Value) goja.Value {
	p := r.NewPromise()
	p.Reject(reason)
	return p.Object
}

func ignore(goja.Value) {}

// follow settles p as another promise does, but without its value.
func follow(r *js.Realm, p js.Promise, other goja.Value) {
	r.Then(other, func(goja.Value) { p.Resolve(nil) }, func(reason goja.Value) { p.Reject(reason) })
}

// A latch is a promise, such as closed or ready, that nobody has to handle.
type latch struct {
	js.Promise
	r       *js.Realm
	settled bool
}

func newLatch(r *js.Realm) *latch {
	l := &latch{Promise: r.NewPromise(), r: r}
	r.Then(l.Object, ignore, ignore)
	return l
}

func (l *latch) resolve() {
	l.settled = true
	l.Resolve(nil)
}

// reject takes the place of the promise if that has settled.
func (l *latch) reject(reason goja.Value) {
	if l.settled {
		*l = *newLatch(l.r)
	}
	l.settled = true
	l.Reject(reason)
}
