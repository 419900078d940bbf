package js

import "github.com/dop251/goja"

// A Promise is one that a binding settles.
type Promise struct {
	r               *Realm
	Object          *goja.Object
	fulfil, dismiss func(any) error
}

// NewPromise returns a promise that is pending.
func (r *Realm) NewPromise() Promise {
	p, resolve, reject := r.Runtime.NewPromise()
	return Promise{r, r.ToValue(p).(*goja.Object), resolve, reject}
}

// Resolve resolves the promise, unless it is settled.
func (p Promise) Resolve(v Value) { Rethrow(p.fulfil(p.r.ToJS(v))) }

// Reject rejects the promise, unless it is settled.
func (p Promise) Reject(v Value) { Rethrow(p.dismiss(p.r.ToJS(v))) }

// Settle resolves the promise with f's result, or rejects it with what f throws.
func (p Promise) Settle(f func() Value) {
	p.Guard(func() { p.Resolve(f()) })
}

// Later returns a promise that a task will settle with f.
func (r *Realm) Later(f func() Value) *goja.Object {
	p := r.NewPromise()
	r.Post(func() { p.Settle(f) })
	return p.Object
}

// Promised is Later for an f that runs at once, so that it may read a call's arguments.
func (r *Realm) Promised(f func() Value) *goja.Object {
	var result Value
	thrown := r.Try(func() { result = f() })
	return r.Later(func() Value {
		if thrown != nil {
			panic(thrown.Value())
		}
		return result
	})
}

// Then calls one of two functions when v has settled. The second may be nil.
func (r *Realm) Then(v goja.Value, fulfilled, rejected func(goja.Value)) {
	handler := func(f func(goja.Value)) goja.Value {
		if f == nil {
			return goja.Undefined()
		}
		return r.ToValue(func(c goja.FunctionCall) goja.Value {
			f(c.Argument(0))
			return goja.Undefined()
		})
	}
	settled := r.Invoke(r.Intrinsic("Promise"), "resolve", v).(*goja.Object)
	r.Invoke(settled, "then", handler(fulfilled), handler(rejected))
}

// Rethrow passes on an error of goja's, to where it would have gone.
func Rethrow(err error) {
	if err != nil {
		panic(err)
	}
}

// Guard calls f, and rejects the promise with what f throws.
func (p Promise) Guard(f func()) {
	if thrown := p.r.Try(f); thrown != nil {
		p.Reject(thrown.Value())
	}
}

// Eventually returns a promise that start sees to, at once or later. What start throws rejects it.
func (r *Realm) Eventually(start func(p Promise)) *goja.Object {
	p := r.NewPromise()
	p.Guard(func() { start(p) })
	return p.Object
}

// Async makes a method that returns a promise, as [Realm.Promised] does.
func Async[T any](f func(c Call, this T) Value) Member {
	return Member{Caller: func(c Call, native any) Value {
		this, _ := native.(T) // A static has none.
		return c.Promised(func() Value { return f(c, this) })
	}}
}
