package js

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// A lazy is an object whose members become real properties when a script first
// inspects or changes them. Scripts see the proxy, which behaves as the target
// would with every member on it.
type lazy struct {
	r             *Realm
	target, proxy *goja.Object
	own           map[string]*Member
	order         []string // of own's names in Chrome, if it matters
	// all, if set, also has the inherited members. Reading and writing then goes
	// straight to them, for any name that no script has redefined.
	all map[string]*Member
	// more, if set, installs a property that is not in own.
	more func(name string)
	done map[string]bool
	tag  string // its Symbol.toStringTag
	// unscopables has the names for its Symbol.unscopables, until that is made.
	unscopables string
}

func (r *Realm) newLazy(target *goja.Object, own, all map[string]*Member) *lazy {
	l := &lazy{r: r, target: target, own: own, all: all}
	l.proxy = r.Proxy(target, l.traps())
	return l
}

// Proxy returns a Proxy.
func (r *Realm) Proxy(target *goja.Object, traps *goja.ProxyTrapConfig) *goja.Object {
	return r.ToValue(r.NewProxy(target, traps)).(*goja.Object)
}

func (l *lazy) traps() *goja.ProxyTrapConfig {
	return &goja.ProxyTrapConfig{
		Get: l.get, GetSym: l.getSymbol, Set: l.set, Has: l.has, OwnKeys: l.ownKeys, GetOwnPropertyDescriptor: l.describe,
		DefineProperty: l.define, DeleteProperty: l.remove, SetPrototypeOf: l.setPrototype,
	}
}

// ensure puts the member with a name, if there is one, on the target.
func (l *lazy) ensure(name string) {
	m := l.own[name]
	if m == nil && l.more == nil || l.done[name] {
		return
	}
	if l.done == nil {
		l.done = map[string]bool{}
	}
	l.done[name] = true
	if m != nil {
		l.r.install(l.target, m)
	} else {
		l.more(name)
	}
}

// direct reports whether all can be trusted for a name.
func (l *lazy) direct(name string) bool { return l.all != nil && !l.r.rewired && !l.r.redefined[name] }

func (l *lazy) get(target *goja.Object, name string, receiver goja.Value) goja.Value {
	if !l.direct(name) {
		l.ensure(name)
	} else if m := l.all[name]; m != nil {
		return l.r.read(m, receiver)
	} else if target = l.r.objectPrototype; target.Get(name) == nil {
		return goja.Undefined()
	}
	return l.r.Reflect("get", target, l.r.ToValue(name), receiver)
}

func (l *lazy) getSymbol(target *goja.Object, s *goja.Symbol, receiver goja.Value) goja.Value {
	if s == goja.SymToStringTag {
		return l.r.ToValue(l.tag)
	}
	if s == goja.SymUnscopables && l.unscopables != "" {
		names := l.r.CreateObject(nil)
		for name := range strings.FieldsSeq(l.unscopables) {
			_ = names.Set(name, true)
		}
		l.unscopables = ""
		HideSymbol(target, s, names)
	}
	return l.r.Reflect("get", target, s, receiver)
}

func (l *lazy) set(target *goja.Object, name string, v, receiver goja.Value) bool {
	if !l.direct(name) {
		l.ensure(name)
	} else if m := l.all[name]; m != nil && m.Getter != nil {
		if m.Setter != nil {
			m.Setter(l.r, l.r.receiver(m, receiver), v)
		}
		return m.Setter != nil
	} else {
		target = l.r.objectPrototype
	}
	return l.r.Reflect("set", target, l.r.ToValue(name), v, receiver).ToBoolean()
}

func (l *lazy) has(target *goja.Object, name string) bool {
	switch {
	case !l.direct(name):
		l.ensure(name)
	case l.all[name] != nil:
		return true
	default:
		target = l.r.objectPrototype
	}
	return l.r.Reflect("has", target, l.r.ToValue(name)).ToBoolean()
}

func (l *lazy) ownKeys(target *goja.Object) *goja.Object {
	for _, name := range slices.Sorted(maps.Keys(l.own)) {
		l.ensure(name)
	}
	rank := map[string]int{}
	for i, name := range l.order {
		rank[name] = i - len(l.order)
	}
	keys := l.r.List(l.r.Reflect("ownKeys", target))
	slices.SortStableFunc(keys, func(a, b goja.Value) int { return rank[a.String()] - rank[b.String()] })
	return ArrayOf(l.r, keys)
}

func (l *lazy) describe(target *goja.Object, name string) goja.PropertyDescriptor {
	l.ensure(name)
	return l.r.DescribeProperty(target, l.r.ToValue(name))
}

func (l *lazy) redefine(name string) {
	l.ensure(name)
	if l.more == nil {
		l.r.redefined[name] = true
	}
}

func (l *lazy) define(target *goja.Object, name string, d goja.PropertyDescriptor) bool {
	l.redefine(name)
	return l.r.DefineProperty(target, l.r.ToValue(name), d)
}

func (l *lazy) remove(target *goja.Object, name string) bool {
	l.redefine(name)
	return target.Delete(name) == nil
}

func (l *lazy) setPrototype(target, parent *goja.Object) bool {
	l.r.rewired = true
	return target.SetPrototype(parent) == nil
}

// DescribeProperty returns an own property's descriptor, which is empty if there is none.
func (r *Realm) DescribeProperty(o *goja.Object, key goja.Value) goja.PropertyDescriptor {
	d, ok := r.Reflect("getOwnPropertyDescriptor", o, key).(*goja.Object)
	if !ok {
		return goja.PropertyDescriptor{}
	}
	_ = d.SetPrototype(nil)
	flag := func(name string) goja.Flag {
		if v := d.Get(name); v != nil {
			return goja.ToFlag(v.ToBoolean())
		}
		return goja.FLAG_NOT_SET
	}
	return goja.PropertyDescriptor{
		Value: d.Get("value"), Getter: d.Get("get"), Setter: d.Get("set"),
		Writable: flag("writable"), Enumerable: flag("enumerable"), Configurable: flag("configurable"),
	}
}

// DefineProperty is Reflect.defineProperty.
func (r *Realm) DefineProperty(o *goja.Object, key goja.Value, d goja.PropertyDescriptor) bool {
	fields := r.CreateObject(nil)
	put := func(name string, v goja.Value) {
		if v != nil {
			_ = fields.Set(name, v)
		}
	}
	flag := func(name string, f goja.Flag) {
		if f != goja.FLAG_NOT_SET {
			_ = fields.Set(name, f.Bool())
		}
	}
	put("value", d.Value)
	put("get", d.Getter)
	put("set", d.Setter)
	flag("writable", d.Writable)
	flag("enumerable", d.Enumerable)
	flag("configurable", d.Configurable)
	return r.Reflect("defineProperty", o, key, fields).ToBoolean()
}
