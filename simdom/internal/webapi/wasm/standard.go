// Package wasm binds WebAssembly, on wazero's interpreter. A module may import functions, and
// export functions, its memory and globals. Anything else that crosses over fails by name.
package wasm

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{Interfaces: js.Interfaces{
		"WebAssembly":          namespaceBinding,
		"WebAssembly.Module":   moduleBinding,
		"WebAssembly.Instance": instanceBinding,
		"WebAssembly.Memory":   memoryBinding,
		"WebAssembly.Global":   js.Partial(globalMembers),
	}}
}

// The names of WebAssembly's own errors.
const (
	compileError = "CompileError"
	linkError    = "LinkError"
	runtimeError = "RuntimeError"
)

func failure(r *js.Realm, name string, cause any) goja.Value {
	message, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
	return r.Call(r.ErrorClass(name), goja.Undefined(), r.ToValue(message))
}

func instantiateSource(r *js.Realm, source, imports goja.Value) js.Value {
	if m, ok := js.As[*module](r, source); ok {
		return r.Create("WebAssembly.Instance", instantiate(r, m, imports))
	}
	m := compile(r, source)
	return r.Record(js.Field("module", r.Create("WebAssembly.Module", m)), js.Field("instance", r.Create("WebAssembly.Instance", instantiate(r, m, imports))))
}

func compileSource(r *js.Realm, source, _ goja.Value) js.Value {
	return r.Create("WebAssembly.Module", compile(r, source))
}

// A step takes a module's source, and what it imports.
type step func(r *js.Realm, source, imports goja.Value) js.Value

func promised(f step) js.Member {
	return js.Async(func(c js.Call, _ any) js.Value { return f(c.Realm, c.Arg(0), c.Arg(1)) })
}

// streaming makes a method that takes a Response, or the promise of one, for the source.
func streaming(f step) js.Member {
	return js.Function(func(c js.Call) js.Value {
		r, p, imports := c.Realm, c.NewPromise(), c.Arg(1)
		reject := func(reason goja.Value) { p.Reject(reason) }
		r.Then(c.Arg(0), func(v goja.Value) {
			p.Guard(func() {
				r.Then(contentOf(r, v), func(source goja.Value) { p.Settle(func() js.Value { return f(r, source, imports) }) }, reject)
			})
		}, reject)
		return p.Object
	})
}

func contentOf(r *js.Realm, v goja.Value) goja.Value {
	if !r.ClassOf(v).Inherits("Response") {
		panic(r.NewTypeError("An argument must be provided, which must be a Response or Promise<Response> object"))
	}
	response := v.(*goja.Object)
	mediaType := r.Invoke(response.Get("headers").(*goja.Object), "get", r.ToValue("Content-Type"))
	if js.ToString(mediaType) != "application/wasm" || !response.Get("ok").ToBoolean() {
		panic(r.NewTypeError("Incorrect response MIME type. Expected 'application/wasm'."))
	}
	return r.Invoke(response, "arrayBuffer")
}

func namespaceBinding() js.Binding {
	statics := js.Members{
		"compile": promised(compileSource), "compileStreaming": streaming(compileSource),
		"instantiate": promised(instantiateSource), "instantiateStreaming": streaming(instantiateSource),
		"validate": js.Function(func(c js.Call) js.Value { return validate(bytesOf(c.Realm, c.Arg(0))) == nil }),
	}
	for _, name := range []string{compileError, linkError, runtimeError} {
		statics[name] = js.Member{Data: func(r *js.Realm) js.Value { return r.ErrorClass(name) }}
	}
	return js.Binding{Statics: statics}
}
