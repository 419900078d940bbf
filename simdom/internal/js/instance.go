package js

import (
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// Create returns a new object of a class, which stands for native.
func (r *Realm) Create(className string, native any) *goja.Object {
	p := r.prototypeNamed(className)
	return r.Adopt(r.CreateObject(p.proxy), p.class, native)
}

// Adopt makes o an instance, and returns the object that scripts get for it.
func (r *Realm) Adopt(o *goja.Object, c *Class, native any) *goja.Object {
	found := &Instance{class: c, Native: native}
	r.register(o, found)
	if c.Properties != nil {
		o = r.withProperties(o, c.Properties, native)
		r.register(o, found)
	}
	return o
}

// As returns the Go side of a value, if that is a T.
func As[T any](r *Realm, v goja.Value) (T, bool) {
	native := r.InstanceBehind(v).Native
	if lacked, ok := native.(lackedObject); ok {
		r.Unsupported(lacked.api)
	}
	t, ok := native.(T)
	return t, ok
}

// Arg returns the Go side of an argument that must be a T.
func Arg[T any](c Call, i int, className string) T {
	t, ok := As[T](c.Realm, c.Arg(i))
	if !ok {
		panic(c.NewTypeError("parameter %d is not of type '%s'.", i+1, className))
	}
	return t
}

// receiver returns the Go side of the object that a member is used on.
func (r *Realm) receiver(m *Member, this goja.Value) *Instance {
	if m.owner == nil {
		return &Instance{}
	}
	if IsNothing(this) {
		this = r.global.proxy
	}
	found := r.InstanceBehind(this)
	if lacked, ok := found.Native.(lackedObject); ok {
		r.Unsupported(lacked.api)
	}
	if !found.class.is(m.owner) {
		panic(r.NewTypeError("Illegal invocation"))
	}
	return found
}

// read returns a member's value for an object.
func (r *Realm) read(m *Member, this goja.Value) goja.Value {
	switch {
	case m.Getter != nil:
		return r.ToJS(m.Getter(r, r.receiver(m, this)))
	case m.Data != nil:
		return r.ToJS(m.Data(r))
	}
	fn := r.methods[m]
	if fn == nil {
		fn = r.Function(m.name, func(c goja.FunctionCall) goja.Value {
			result := m.Caller(Call{r, c.This, c.Arguments}, r.receiver(m, c.This).Native)
			if r.Agent.browser.Failed() {
				r.Abort(errCallFailed)
			}
			return r.ToJS(result)
		})
		r.methods[m] = fn
	}
	return fn
}

// install defines a member on an object, as Chrome has it there.
func (r *Realm) install(o *goja.Object, m *Member) {
	if m.Getter == nil {
		enumerable := goja.ToFlag(m.name != "constructor")
		_ = o.DefineDataProperty(m.name, r.read(m, nil), goja.FLAG_TRUE, goja.FLAG_TRUE, enumerable)
		return
	}
	getter := r.Function("get "+m.name, func(c goja.FunctionCall) goja.Value { return r.read(m, c.This) })
	var setter goja.Value
	if m.Setter != nil {
		setter = r.Function("set "+m.name, func(c goja.FunctionCall) goja.Value {
			m.Setter(r, r.receiver(m, c.This), c.Argument(0))
			return goja.Undefined()
		})
	}
	_ = o.DefineAccessorProperty(m.name, getter, setter, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// constructor returns a class's constructor, or its object if it is a namespace.
func (r *Realm) constructor(c *Class) *goja.Object {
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

func (r *Realm) newConstructor(name string, p *prototype, construct func(goja.ConstructorCall) *goja.Object) *goja.Object {
	fn := r.ToValue(construct).(*goja.Object)
	_ = fn.DefineDataProperty("name", r.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	_ = fn.Set("prototype", p.proxy)
	return fn
}

// A SelfAware native keeps the object that stands for it. Construct and Spawn tell it.
type SelfAware interface{ Bind(*Realm, *goja.Object) }

func (r *Realm) construct(c *Class, in goja.ConstructorCall) *goja.Object {
	// Without new, this is whatever the constructor was called on.
	if in.NewTarget == nil && (r.InstanceBehind(in.This).class != nil || !r.InstanceOf(in.This, r.constructor(c))) {
		if !strings.HasPrefix(c.name, "Intl.") {
			panic(r.NewTypeError("Failed to construct '%s': Please use the 'new' operator.", c.name))
		}
		in.This = r.CreateObject(r.prototypeNamed(c.name).proxy)
	}
	construct, newTarget := c.Construct, in.NewTarget
	switch {
	case construct != nil:
	case c.ConstructAny != nil:
		construct = func(in Call) any { return c.ConstructAny(in, c, newTarget) }
	default:
		r.Unsupported(c.name)
	}
	native := construct(Call{r, in.This, in.Arguments})
	if o, ok := native.(*goja.Object); ok {
		return o
	}
	o := r.Adopt(in.This, c, native)
	if aware, ok := native.(SelfAware); ok {
		aware.Bind(r, o)
	}
	return o
}

// A prototype is one realm's prototype object of a class.
type prototype struct {
	*lazy
	class       *Class
	constructor *goja.Object
}

func (r *Realm) prototypeNamed(name string) *prototype {
	if p := r.prototypes[name]; p != nil {
		return p
	}
	c := r.Agent.platform.classNamed(name)
	parent := r.objectPrototype
	switch {
	case c.parent != nil:
		parent = r.prototypeNamed(c.parent.name).proxy
	case name == "DOMException":
		parent = r.Intrinsic("Error").Get("prototype").(*goja.Object)
	}
	p := &prototype{class: c}
	own, all := c.own, c.all
	switch {
	case c == r.globalClass:
		// The global object has its members itself.
		own, all = map[string]*Member{"constructor": c.own["constructor"]}, nil
	case c.Inherits("DOMException"):
		all = nil // Error.prototype stands between it and Object.prototype.
	}
	p.lazy = r.newLazy(r.CreateObject(parent), own, all)
	p.order, p.tag, r.prototypes[name] = c.order, name, p
	p.unscopables = c.Unscopables
	switch {
	case c.Iterator != "":
		HideSymbol(p.target, goja.SymIterator, r.read(c.all[c.Iterator], nil))
	case c.AsyncIterator != "":
		HideSymbol(p.target, r.Intrinsic("Symbol").Get("asyncIterator").(*goja.Symbol), r.read(c.all[c.AsyncIterator], nil))
	case c.Properties != nil && c.Properties.Length != nil:
		HideSymbol(p.target, goja.SymIterator, r.ArrayMethod("values"))
	}
	return p
}

// HideSymbol defines a property that is not enumerable.
func HideSymbol(o *goja.Object, symbol *goja.Symbol, v goja.Value) {
	_ = o.DefineDataPropertySymbol(symbol, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// Reflect calls a method of Reflect.
func (r *Realm) Reflect(name string, args ...goja.Value) goja.Value {
	fn := sharedReflect()[name]
	if fn == nil {
		fn = vm.NativeOf(r.Intrinsic("Reflect").Get(name))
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

// ArrayMethod returns a method of Array.prototype, which collections borrow.
func (r *Realm) ArrayMethod(name string) goja.Value { return r.NewArray().Get(name) }

// Factory returns a second constructor for a class, as Image is one for HTMLImageElement.
func (r *Realm) Factory(name, className string, construct func(c Call) Value) goja.Value {
	return r.newConstructor(name, r.prototypeNamed(className), func(in goja.ConstructorCall) *goja.Object {
		return r.ToJS(construct(Call{r, in.This, in.Arguments})).(*goja.Object)
	})
}

// Spawn is create for a native that keeps its object.
func (r *Realm) Spawn(className string, native SelfAware) *goja.Object {
	o := r.Create(className, native)
	native.Bind(r, o)
	return o
}

// ReplaceMethod puts a function in the place of an object's method.
func (r *Realm) ReplaceMethod(o *goja.Object, name string, f func(c Call) Value) {
	_ = o.Set(name, r.Function(name, func(c goja.FunctionCall) goja.Value { return r.ToJS(f(Call{r, c.This, c.Arguments})) }))
}

// Illegal is the Construct of an interface that scripts may not construct.
func Illegal(c Call) any { panic(c.NewTypeError("Illegal constructor")) }

// PrototypeOf returns the prototype object of an interface.
func (r *Realm) PrototypeOf(className string) *goja.Object { return r.prototypeNamed(className).proxy }

// OwnMembers makes an instance's members its own properties, as Web IDL's LegacyUnforgeable does.
func (r *Realm) OwnMembers(o *goja.Object) *goja.Object {
	c := r.ClassOf(o)
	for _, name := range c.order {
		r.install(o, c.own[name])
	}
	return o
}

// Initialised finishes the object that a constructor is making, and gives its settable
// members the values that a dictionary has for them. A member that holds an object with a
// value, as an AudioParam is, gets that value.
func (c Call) Initialised(className string, native any, init Options) *goja.Object {
	class := c.prototypeNamed(className).class
	o := c.Adopt(c.This.(*goja.Object), class, native)
	if aware, ok := native.(SelfAware); ok {
		aware.Bind(c.Realm, o)
	}
	for name, m := range class.AllMembers() {
		v := init.Field(name)
		if v == nil || m.Getter == nil {
			continue
		}
		if holder, ok := o.Get(name).(*goja.Object); ok && m.Setter == nil {
			_ = holder.Set("value", v)
		} else {
			_ = o.Set(name, v)
		}
	}
	return o
}
