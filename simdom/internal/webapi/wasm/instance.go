package wasm

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/dop251/goja"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// An instance is the Go side of a WebAssembly.Instance.
type instance struct {
	r       *js.Realm
	exports *goja.Object
	memory  *memory // nil if it has none
	// thrown is what a script threw into the running code. wazero would turn it into text.
	thrown any
}

func instantiate(r *js.Realm, m *module, imports goja.Value) *instance {
	in, ctx, runtime := &instance{r: r}, context.Background(), newRuntime()
	var compiled wazero.CompiledModule
	r.Agent.Budget.Excuse(func() { compiled, _ = runtime.CompileModule(ctx, m.code) }) // It is valid.
	for _, e := range m.imports {
		if e.kind != "function" {
			r.Unsupported("WebAssembly that imports a " + e.kind)
		}
	}
	hosts := map[string]wazero.HostModuleBuilder{}
	for _, wanted := range compiled.ImportedFunctions() {
		from, name, _ := wanted.Import()
		if hosts[from] == nil {
			hosts[from] = runtime.NewHostModuleBuilder(from)
		}
		f := in.importing(lookUp(r, imports, from, name), wanted)
		hosts[from].NewFunctionBuilder().WithGoFunction(f, wanted.ParamTypes(), wanted.ResultTypes()).Export(name)
	}
	for _, host := range hosts {
		if _, err := host.Instantiate(ctx); err != nil {
			panic(failure(r, linkError, err))
		}
	}
	ctx = experimental.WithMemoryAllocator(r.Agent.Budget.Context(), experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory {
		in.memory = &memory{r: r, guard: in.guard}
		return in.memory
	}))
	running, err := runtime.InstantiateModule(ctx, compiled, wazero.NewModuleConfig().WithName("").WithStartFunctions())
	in.check(err)
	in.exports = r.CreateObject(nil)
	for _, e := range m.exports {
		_ = in.exports.DefineDataProperty(e.name, in.exporting(running, e), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_TRUE)
	}
	return in
}

func lookUp(r *js.Realm, imports goja.Value, from, name string) goja.Value {
	holder := js.OptionsOf(js.OptionsOf(imports).Field(from))
	if holder.Object == nil {
		panic(r.NewTypeError("Import %q: module is not an object or function", from))
	}
	if !js.IsFunction(holder.Field(name)) {
		panic(failure(r, linkError, fmt.Sprintf("Import %q %q: function import requires a callable", from, name)))
	}
	return holder.Field(name)
}

// guard is deferred in Go code that the module calls.
func (in *instance) guard(cause any) {
	if cause != nil {
		in.thrown = cause
		panic(errors.New("a script threw"))
	}
}

// check throws for the way in which the module's code ended.
func (in *instance) check(err error) {
	thrown := in.thrown
	in.thrown = nil
	if thrown != nil {
		panic(thrown)
	}
	if err != nil {
		in.r.Poll()
		panic(failure(in.r, runtimeError, err))
	}
}

func (in *instance) importing(f goja.Value, definition api.FunctionDefinition) api.GoFunc {
	r, results := in.r, definition.ResultTypes()
	return func(_ context.Context, stack []uint64) {
		defer func() { in.guard(recover()) }()
		returned := []goja.Value{r.Call(f, goja.Undefined(), toValues(r, definition.ParamTypes(), stack)...)}
		if len(results) > 1 {
			returned = r.List(returned[0])
		}
		copy(stack, toWords(r.Arguments(returned...), results))
	}
}

func (in *instance) exporting(running api.Module, e external) goja.Value {
	r := in.r
	switch e.kind {
	case "memory":
		in.memory.grow = running.ExportedMemory(e.name).Grow
		return r.Create("WebAssembly.Memory", in.memory)
	case "global":
		return r.Create("WebAssembly.Global", running.ExportedGlobal(e.name))
	case "table", "tag":
		return r.Opaque("a " + e.kind + " that WebAssembly exports")
	}
	definition := running.ExportedFunction(e.name).Definition()
	f := r.Function(e.name, func(c goja.FunctionCall) goja.Value {
		// Each call takes its own api.Function, as one can't be entered twice.
		words, err := running.ExportedFunction(e.name).Call(r.Agent.Budget.Context(), toWords(r.Arguments(c.Arguments...), definition.ParamTypes())...)
		in.check(err)
		results := toValues(r, definition.ResultTypes(), words)
		if len(results) > 1 {
			return js.ArrayOf(r, results)
		}
		return r.Arguments(results...).Arg(0)
	})
	_ = f.DefineDataProperty("length", r.ToValue(len(definition.ParamTypes())), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return f
}

func toValues(r *js.Realm, types []api.ValueType, words []uint64) []goja.Value {
	values := make([]goja.Value, len(types))
	for i, t := range types {
		switch t {
		case api.ValueTypeI32:
			values[i] = r.ToValue(api.DecodeI32(words[i]))
		case api.ValueTypeI64:
			values[i] = r.ToValue(big.NewInt(int64(words[i])))
		case api.ValueTypeF32:
			values[i] = r.ToValue(api.DecodeF32(words[i]))
		case api.ValueTypeF64:
			values[i] = r.ToValue(api.DecodeF64(words[i]))
		default:
			r.Unsupported("WebAssembly that passes references")
		}
	}
	return values
}

func toWords(c js.Call, types []api.ValueType) []uint64 {
	words := make([]uint64, len(types))
	for i, t := range types {
		switch t {
		case api.ValueTypeI32:
			words[i] = api.EncodeI32(int32(c.Int(i)))
		case api.ValueTypeI64:
			words[i] = c.Invoke(c.Intrinsic("BigInt"), "asUintN", c.ToValue(64), c.Arg(i)).Export().(*big.Int).Uint64()
		case api.ValueTypeF32:
			words[i] = api.EncodeF32(float32(c.Arg(i).ToFloat()))
		case api.ValueTypeF64:
			words[i] = api.EncodeF64(c.Arg(i).ToFloat())
		default:
			c.Unsupported("WebAssembly that passes references")
		}
	}
	return words
}

func instanceBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			return instantiate(c.Realm, js.Arg[*module](c, 0, "WebAssembly.Module"), c.Arg(1))
		},
		Members: js.Members{"exports": js.Prop(func(in *instance) goja.Value { return in.exports })},
	}
}

func globalMembers() js.Members {
	read := func(r *js.Realm, g api.Global) js.Value {
		return toValues(r, []api.ValueType{g.Type()}, []uint64{g.Get()})[0]
	}
	return js.Members{
		"valueOf": js.Method(func(c js.Call, g api.Global) js.Value { return read(c.Realm, g) }),
		"value": js.GetSet(read, func(r *js.Realm, g api.Global, v goja.Value) {
			mutable, ok := g.(api.MutableGlobal)
			if !ok {
				panic(r.NewTypeError("Can't set the value of an immutable global."))
			}
			mutable.Set(toWords(r.Arguments(v), []api.ValueType{g.Type()})[0])
		}),
	}
}
