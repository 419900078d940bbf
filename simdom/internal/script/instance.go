package script

import (
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// create returns a new object of a class, which stands for native.
func (r *realm) create(className string, native any) *goja.Object {
	p := r.prototypeNamed(className)
	return r.adopt(r.CreateObject(p.proxy), p.class, native)
}

// adopt makes o an instance, and returns the object that scripts get for it.
func (r *realm) adopt(o *goja.Object, c *class, native any) *goja.Object {
	found := &instance{class: c, native: native}
	r.register(o, found)
	if c.properties != nil {
		o = r.withProperties(o, c.properties, native)
		r.register(o, found)
	}
	return o
}

// as returns the Go side of a value, if that is a T.
func as[T any](r *realm, v goja.Value) (T, bool) {
	native := r.instanceOf(v).native
	if lacked, ok := native.(lackedObject); ok {
		r.unsupported(lacked.api)
	}
	t, ok := native.(T)
	return t, ok
}

// arg returns the Go side of an argument that must be a T.
func arg[T any](c call, i int, className string) T {
	t, ok := as[T](c.realm, c.arg(i))
	if !ok {
		panic(c.NewTypeError("parameter %d is not of type '%s'.", i+1, className))
	}
	return t
}

// receiver returns the Go side of the object that a member is used on.
func (r *realm) receiver(m *member, this goja.Value) *instance {
	if m.owner == nil {
		return &instance{}
	}
	if isNothing(this) {
		this = r.global.proxy
	}
	found := r.instanceOf(this)
	if lacked, ok := found.native.(lackedObject); ok {
		r.unsupported(lacked.api)
	}
	if !found.class.is(m.owner) {
		panic(r.NewTypeError("Illegal invocation"))
	}
	if _, ok := found.native.(*attribute); ok && m.owner != found.class {
		r.unsupported("Attr." + m.name)
	}
	return found
}

// read returns a member's value for an object.
func (r *realm) read(m *member, this goja.Value) goja.Value {
	switch {
	case m.get != nil:
		return r.toJS(m.get(r, r.receiver(m, this)))
	case m.data != nil:
		return r.toJS(m.data(r))
	}
	fn := r.methods[m]
	if fn == nil {
		fn = r.Function(m.name, func(c goja.FunctionCall) goja.Value {
			result := m.call(call{r, c.This, c.Arguments}, r.receiver(m, c.This).native)
			if r.browser.Failed() {
				r.Abort(errCallFailed)
			}
			return r.toJS(result)
		})
		r.methods[m] = fn
	}
	return fn
}

// install defines a member on an object, as Chrome has it there.
func (r *realm) install(o *goja.Object, m *member) {
	if m.get == nil {
		enumerable := goja.ToFlag(m.name != "constructor")
		_ = o.DefineDataProperty(m.name, r.read(m, nil), goja.FLAG_TRUE, goja.FLAG_TRUE, enumerable)
		return
	}
	getter := r.ToValue(func(c goja.FunctionCall) goja.Value { return r.read(m, c.This) })
	var setter goja.Value
	if m.set != nil {
		setter = r.ToValue(func(c goja.FunctionCall) goja.Value {
			m.set(r, r.receiver(m, c.This), c.Argument(0))
			return goja.Undefined()
		})
	}
	_ = o.DefineAccessorProperty(m.name, getter, setter, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// constructor returns a class's constructor, or its object if it is a namespace.
func (r *realm) constructor(c *class) *goja.Object {
	p := r.prototypeNamed(c.name)
	switch {
	case p.constructor != nil:
	case c.namespace:
		namespace := r.newLazy(r.NewObject(), c.static, nil)
		namespace.tag, p.constructor = c.name, namespace.proxy
	default:
		p.constructor = r.newConstructor(c.shortName(), p, func(call goja.ConstructorCall) *goja.Object { return r.construct(c, call) })
		for _, m := range c.static {
			r.install(p.constructor, m)
		}
		if c.parent != nil {
			_ = p.constructor.SetPrototype(r.constructor(c.parent))
		}
	}
	return p.constructor
}

func (r *realm) newConstructor(name string, p *prototype, construct func(goja.ConstructorCall) *goja.Object) *goja.Object {
	fn := r.ToValue(construct).(*goja.Object)
	_ = fn.DefineDataProperty("name", r.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	_ = fn.Set("prototype", p.proxy)
	return fn
}

// A selfAware native keeps the object that stands for it.
type selfAware interface{ bind(*realm, *goja.Object) }

func (r *realm) construct(c *class, in goja.ConstructorCall) *goja.Object {
	// Without new, this is whatever the constructor was called on.
	if r.instanceOf(in.This).class != nil || !r.InstanceOf(in.This, r.constructor(c)) {
		if !strings.HasPrefix(c.name, "Intl.") {
			panic(r.NewTypeError("Failed to construct '%s': Please use the 'new' operator.", c.name))
		}
		in.This = r.CreateObject(r.prototypeNamed(c.name).proxy)
	}
	construct := c.construct
	switch {
	case construct != nil:
	case c.is(classNamed("Event")):
		construct = func(in call) any { return constructEvent(in, c) }
	case c.is(classNamed("HTMLElement")):
		construct = constructCustomElement
	default:
		r.unsupported(c.name)
	}
	native := construct(call{r, in.This, in.Arguments})
	if o, ok := native.(*goja.Object); ok {
		return o
	}
	o := r.adopt(in.This, c, native)
	if aware, ok := native.(selfAware); ok {
		aware.bind(r, o)
	}
	return o
}

// A prototype is one realm's prototype object of a class.
type prototype struct {
	*lazy
	class       *class
	constructor *goja.Object
}

func (r *realm) prototypeNamed(name string) *prototype {
	if p := r.prototypes[name]; p != nil {
		return p
	}
	c := classNamed(name)
	parent := r.objectPrototype
	switch {
	case c.parent != nil:
		parent = r.prototypeNamed(c.parent.name).proxy
	case name == "DOMException":
		parent = r.builtin("Error").Get("prototype").(*goja.Object)
	}
	p := &prototype{class: c}
	own, all := c.own, c.all
	switch {
	case name == "Window":
		// The window has its members itself.
		own, all = map[string]*member{"constructor": c.own["constructor"]}, nil
	case c.is(classNamed("DOMException")):
		all = nil // Error.prototype stands between it and Object.prototype.
	}
	p.lazy = r.newLazy(r.CreateObject(parent), own, all)
	p.order, p.tag, r.prototypes[name] = c.order, name, p
	switch {
	case c.iterator != "":
		hideSymbol(p.target, goja.SymIterator, r.read(c.all[c.iterator], nil))
	case c.asyncIterator != "":
		hideSymbol(p.target, r.builtin("Symbol").Get("asyncIterator").(*goja.Symbol), r.read(c.all[c.asyncIterator], nil))
	case c.properties != nil && c.properties.length != nil:
		hideSymbol(p.target, goja.SymIterator, r.arrayMethod("values"))
	}
	return p
}

func hideSymbol(o *goja.Object, symbol *goja.Symbol, v goja.Value) {
	_ = o.DefineDataPropertySymbol(symbol, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// reflect calls a method of Reflect.
func (r *realm) reflect(name string, args ...goja.Value) goja.Value {
	fn := sharedReflect()[name]
	if fn == nil {
		fn = vm.NativeOf(r.builtin("Reflect").Get(name))
	}
	return fn(goja.FunctionCall{This: goja.Undefined(), Arguments: args})
}

// sharedReflect has the methods that every page needs. Given an object they make
// no use of their own runtime, so one copy serves all, and saves each its own.
var sharedReflect = sync.OnceValue(func() map[string]vm.Native {
	reflect, methods := goja.New().Get("Reflect").(*goja.Object), map[string]vm.Native{}
	for _, name := range []string{"get", "set", "has"} {
		methods[name] = vm.NativeOf(reflect.Get(name))
	}
	return methods
})

// arrayMethod returns a method of Array.prototype, which collections borrow.
func (r *realm) arrayMethod(name string) goja.Value { return r.NewArray().Get(name) }
