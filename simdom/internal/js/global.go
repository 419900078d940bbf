package js

import (
	"slices"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// installGlobal puts a proxy in the place of goja's global object. Through it
// the global object's members, the interfaces and the language's own globals are each
// set up when they are first named.
func (r *Realm) installGlobal(className string, native any) {
	target, c := r.GlobalObject(), r.Agent.platform.classNamed(className)
	g := &lazy{r: r, target: target, own: c.own, order: c.order, tag: c.name, more: r.installGlobalName}
	traps := g.traps()
	traps.HasAndGet = r.lookUpGlobal
	traps.Get = func(target *goja.Object, name string, receiver goja.Value) goja.Value {
		return OrUndefined(r.lookUpGlobal(target, name, receiver))
	}
	traps.Has = func(target *goja.Object, name string) bool {
		return g.has(target, name) || r.Host.NamedGlobal(name) != nil
	}
	traps.Set = func(target *goja.Object, name string, v, _ goja.Value) bool { return g.set(target, name, v, target) }
	g.proxy = r.Proxy(target, traps)
	r.global, r.globalClass = g, c
	self := &Instance{class: c, Native: native}
	r.register(target, self)
	r.register(g.proxy, self)
	r.SetGlobalObject(g.proxy)
	_ = target.SetPrototype(r.prototypeNamed(className).proxy)
}

func (r *Realm) lookUpGlobal(target *goja.Object, name string, _ goja.Value) goja.Value {
	r.global.ensure(name)
	if v := target.Get(name); v != nil && (!goja.IsUndefined(v) || r.global.has(target, name)) {
		return v
	}
	return r.Host.NamedGlobal(name)
}

func (r *Realm) installGlobalName(name string) {
	target := r.global.target
	switch name {
	case "GoError":
		_ = target.Delete(name)
	case compile.Temporary:
		vm.Hide(target, name, goja.Undefined())
	case compile.Identity:
		vm.Hide(target, name, r.ToValue(func(c goja.FunctionCall) goja.Value { return c.Argument(0) }))
	case compile.Doubling:
		vm.Hide(target, name, r.ToValue(r.CheckDoubling))
	case compile.Template:
		vm.Hide(target, name, r.ToValue(templateKeeper()))
	case compile.RegExp:
		vm.Hide(target, name, r.Intrinsic("RegExp"))
	case compile.CheckSource:
		vm.Hide(target, name, r.ToValue(r.checkSource))
	case compile.Enumerate:
		vm.Hide(target, name, r.ToValue(r.enumerate))
	case compile.Remember:
		vm.Hide(target, name, r.ToValue(r.Remembering()))
	default:
		if original, ok := target.Get(name).(*goja.Object); ok && languageGlobals()[name] {
			r.installBuiltin(name, original)
		} else if v := r.platformGlobal(name); v != nil {
			vm.Hide(target, name, v)
		}
	}
}

var languageGlobals = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, name := range goja.New().GlobalObject().GetOwnPropertyNames() {
		names[name] = true
	}
	return names
})

func (r *Realm) installBuiltin(name string, original *goja.Object) {
	completed := r.Builtin(name, original).(*goja.Object)
	if name == "RegExp" {
		completed = r.completeRegExp(original)
	}
	r.builtins[name] = completed
	vm.Hide(r.global.target, name, completed)
	if name == "Object" {
		r.objectKeys = vm.NativeOf(original.Get("keys"))
	}
	r.fillGaps(name, original)
	if name == "ArrayBuffer" {
		r.completeArrayBuffer(original.Get("prototype").(*goja.Object))
	}
	for _, s := range r.Agent.platform.Standards {
		if adjust := s.Builtins[name]; adjust != nil {
			adjust(r, original)
		}
	}
	if name == "Promise" {
		r.resolved = r.Invoke(original, "resolve")
		r.promiseThen = vm.NativeOf(r.resolved.(*goja.Object).Get("then"))
	}
}

// platformGlobal returns the interface, or the other global, that a standard gives a name, or nil.
func (r *Realm) platformGlobal(name string) goja.Value {
	p := r.Agent.platform
	if !r.Host.Exposes(name) {
		return nil
	}
	if slices.Contains(scriptedGlobals, name) {
		return r.scriptedBuiltin(name)
	}
	for _, s := range p.Standards {
		if create := s.Globals[name]; create != nil {
			return create(r)
		}
	}
	if c := p.classNamed(name); c != nil {
		return r.constructor(c)
	}
	return nil
}

// Replaceable makes a member of the window that a script's assignment replaces,
// so that a page can have its own variable of that name.
func Replaceable(name string, m Member) Member {
	return Settable(m, func(r *Realm, _ any, v goja.Value) {
		_ = r.global.target.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
	})
}

// AllReplaceable is Replaceable for each property in a table.
func AllReplaceable(ms Members) Members {
	for name, m := range ms {
		if m.Getter != nil {
			ms[name] = Replaceable(name, m)
		}
	}
	return ms
}
