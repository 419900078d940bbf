package js

import (
	_ "embed"
	"reflect"
	"sync"

	"github.com/dop251/goja"
)

// Some built-ins that goja lacks are shortest in JavaScript. A realm runs that file when it first needs one.

//go:embed scripted.js
var scriptedSource string

var scriptedProgram = sync.OnceValue(func() *goja.Program { return goja.MustCompile("built-in", scriptedSource, true) })

// The names that the file defines.
var (
	scriptedGlobals = []string{"SuppressedError", "DisposableStack", "AsyncDisposableStack"}
	scriptedMembers = []string{
		"Array.fromAsync", "Iterator.prototype.includes", "Iterator.prototype.join", "JSON.rawJSON", "JSON.isRawJSON",
		"ArrayBuffer.prototype.transfer", "ArrayBuffer.prototype.transferToFixedLength",
	}
)

var scriptedBuiltins = PerRealm[*goja.Object]()

func (r *Realm) scriptedBuiltin(name string) goja.Value {
	made := scriptedBuiltins.Of(r)
	if *made == nil {
		detach := func(c goja.FunctionCall) goja.Value {
			return r.ToValue(c.Argument(0).Export().(goja.ArrayBuffer).Detach())
		}
		*made = r.Call(r.Execute(scriptedProgram()), goja.Undefined(), r.ToValue(detach)).(*goja.Object)
	}
	return (*made).Get(name)
}

// scriptedMethod makes a method that leaves the file alone until it is called.
func scriptedMethod(api string) Member {
	return Function(func(c Call) Value { return c.Call(c.scriptedBuiltin(api), c.This, c.Args...) })
}

func isDetached(r *Realm, this goja.Value) bool {
	if this.ExportType() != reflect.TypeFor[goja.ArrayBuffer]() {
		panic(r.NewTypeError("The receiver is not an ArrayBuffer."))
	}
	return this.Export().(goja.ArrayBuffer).Detached()
}

// completeArrayBuffer adds the getters that need their receiver. No buffer can be resized.
func (r *Realm) completeArrayBuffer(prototype *goja.Object) {
	for name, get := range map[string]func(this goja.Value) any{
		"detached":      func(this goja.Value) any { return isDetached(r, this) },
		"maxByteLength": func(this goja.Value) any { return this.ToObject(r.Runtime).Get("byteLength") },
	} {
		getter := r.ToValue(func(c goja.FunctionCall) goja.Value { return r.ToValue(get(c.This)) })
		_ = prototype.DefineAccessorProperty(name, getter, nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
}

// ErrorClass returns the realm's one subclass of Error with a name.
func (r *Realm) ErrorClass(name string) *goja.Object {
	return r.Remembered(r.InstanceBehind(r.Global()), "class "+name, func() Value {
		return r.Call(r.scriptedBuiltin("errorClass"), goja.Undefined(), r.ToValue(name))
	}).(*goja.Object)
}
