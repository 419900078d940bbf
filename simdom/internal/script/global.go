package script

import (
	"strconv"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// installGlobal puts a proxy in the place of goja's global object. Through it
// the window's members, the interfaces and the language's own globals are each
// set up when they are first named.
func (r *realm) installGlobal() {
	target, window := r.GlobalObject(), classNamed("Window")
	g := &lazy{r: r, target: target, own: window.own, order: window.order, tag: window.name, more: r.installGlobalName}
	traps := g.traps()
	traps.HasAndGet = r.lookUpGlobal
	traps.Get = func(target *goja.Object, name string, receiver goja.Value) goja.Value {
		return orUndefined(r.lookUpGlobal(target, name, receiver))
	}
	traps.Has = func(target *goja.Object, name string) bool { return g.has(target, name) || r.namedGlobal(name) != nil }
	traps.Set = func(target *goja.Object, name string, v, _ goja.Value) bool { return g.set(target, name, v, target) }
	g.proxy = r.proxy(target, traps)
	r.global = g
	self := &instance{class: window, native: r.window}
	r.register(target, self)
	r.register(g.proxy, self)
	r.SetGlobalObject(g.proxy)
	_ = target.SetPrototype(r.prototypeNamed("Window").proxy)
}

func (r *realm) lookUpGlobal(target *goja.Object, name string, _ goja.Value) goja.Value {
	r.global.ensure(name)
	if v := target.Get(name); v != nil && (!goja.IsUndefined(v) || r.global.has(target, name)) {
		return v
	}
	return r.namedGlobal(name)
}

// namedGlobal returns the frame or the element that a name stands for, or nil.
func (r *realm) namedGlobal(name string) goja.Value {
	if frame := childFrame(r.window.Frame(), name); frame != nil {
		return r.windowOf(frame)
	}
	if r.doc.HasSeveralWithID(name) {
		return r.toJS(r.liveList("HTMLCollection", &r.doc.Node, where(func(el *dom.Node) bool { return el.Attr("id") == name })))
	}
	if el := r.doc.ElementByID(name); el != nil {
		return r.wrapNode(el)
	}
	if v := r.namedInDocument(r.doc, name); v != nil {
		return r.toJS(v)
	}
	return nil
}

// childFrame returns the frame with an index or a name in parent, or nil.
func childFrame(parent *dom.Frame, key string) *dom.Frame {
	for i, child := range parent.Children() {
		if key != "" && child.Name == key || strconv.Itoa(i) == key {
			return child
		}
	}
	return nil
}

func (r *realm) installGlobalName(name string) {
	target := r.global.target
	switch name {
	case "GoError":
		_ = target.Delete(name)
	case compile.Import:
		vm.Hide(target, name, r.ToValue(r.importDynamically))
	case compile.CheckLength, compile.CheckText, compile.CheckBigInt:
		vm.Hide(target, name, r.Builtin(name, nil))
	case compile.CheckSource:
		vm.Hide(target, name, r.ToValue(r.checkSource))
	case compile.Enumerable:
		vm.Hide(target, name, r.ToValue(r.enumerable))
	case "Audio", "Image", "Option":
		vm.Hide(target, name, r.legacyFactory(name))
	default:
		if original, ok := target.Get(name).(*goja.Object); ok && languageGlobals()[name] {
			r.installBuiltin(name, original)
		} else if c := classNamed(name); c != nil {
			vm.Hide(target, name, r.constructor(c))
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

func (r *realm) installBuiltin(name string, original *goja.Object) {
	completed := r.Builtin(name, original).(*goja.Object)
	if name == "RegExp" {
		completed = r.refuseNewFlags(original)
	}
	r.builtins[name] = completed
	vm.Hide(r.global.target, name, completed)
	r.fillGaps(name, original)
	switch name {
	case "Date":
		r.localiseDates(original.Get("prototype").(*goja.Object))
	case "Promise":
		r.resolved = r.invoke(original, "resolve")
		r.promiseThen = vm.NativeOf(r.resolved.(*goja.Object).Get("then"))
	}
}
