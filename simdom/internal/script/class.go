package script

import (
	"maps"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/script/surface"
)

// A member is one property of an interface. Exactly one of get, call and data is set.
type member struct {
	name  string
	owner *class // whose instances it takes as this; nil if it takes anything

	get  func(r *realm, this any) value
	set  func(r *realm, this any, v goja.Value)
	call func(c call, this any) value
	data func(r *realm) value

	// initial is set for a field that an event's constructor takes, to its default.
	initial value
}

type members map[string]member

// with adds the members of mixins.
func (ms members) with(mixins ...members) members {
	for _, mixin := range mixins {
		maps.Copy(ms, mixin)
	}
	return ms
}

// without takes out members that a mixin has and the interface does not.
func (ms members) without(names ...string) members {
	for _, name := range names {
		delete(ms, name)
	}
	return ms
}

// A binding is what we implement of one of Chrome's interfaces.
type binding struct {
	members, statics members
	// construct makes the Go side of an instance. c.this is its script side.
	construct func(c call) any
	// iterator names the method that is also Symbol.iterator.
	iterator string
	// properties gives instances properties that come and go, such as indices.
	properties *properties
}

// A class is a binding completed with what Chrome has and the binding lacks. It
// is built on first use and then shared by all realms.
type class struct {
	binding
	name      string
	namespace bool
	parent    *class

	own, all, static map[string]*member
}

var classes sync.Map

// classNamed returns the class of one of Chrome's interfaces, or nil.
func classNamed(name string) *class {
	if c, ok := classes.Load(name); ok {
		return c.(*class)
	}
	listed, ok := surface.Lookup(name)
	if !ok {
		return nil
	}
	if listed.AliasOf != "" {
		return classNamed(listed.AliasOf)
	}
	c, _ := classes.LoadOrStore(name, newClass(listed))
	return c.(*class)
}

func newClass(listed surface.Interface) *class {
	c := &class{binding: bindingOf(listed.Name), name: listed.Name, namespace: listed.Namespace, parent: classNamed(listed.Parent)}
	c.own = c.complete(c.members, listed.Members(), c)
	c.static = c.complete(c.statics, listed.Statics(), nil)
	c.own["constructor"] = &member{name: "constructor", data: func(r *realm) value { return r.constructor(c) }}
	c.all = c.own
	if c.parent != nil {
		c.all = maps.Clone(c.parent.all)
		maps.Copy(c.all, c.own)
		if c.properties == nil {
			c.properties = c.parent.properties
		}
	}
	return c
}

// complete gives each member that Chrome lists our implementation, or else the
// one that follows from its kind.
func (c *class) complete(ours members, listed []surface.Member, owner *class) map[string]*member {
	table := make(map[string]*member, len(listed)+1)
	add := func(name string, m member) {
		m.name, m.owner = name, owner
		table[name] = &m
	}
	for name, m := range ours {
		add(name, m)
	}
	isEvent := c.parent != nil && c.parent.root().name == "Event"
	for _, l := range listed {
		switch {
		case table[l.Name] != nil, c.name == "Window" && languageGlobals()[l.Name]:
		case isEvent && (l.Kind == surface.Value || l.Kind == surface.Object):
			add(l.Name, eventField(l.Name, goja.Null()))
		default:
			add(l.Name, derivedMember(c.name, l))
		}
	}
	return table
}

func (c *class) is(other *class) bool {
	for ; c != nil; c = c.parent {
		if c == other {
			return true
		}
	}
	return false
}

func (c *class) root() *class {
	for c.parent != nil {
		c = c.parent
	}
	return c
}

// shortName is the name without its namespace.
func (c *class) shortName() string { return c.name[strings.LastIndexByte(c.name, '.')+1:] }

// The constructors of members. T is the Go side of the interface's instances.

// get makes a read-only property.
func get[T any](f func(r *realm, this T) value) member {
	return member{get: func(r *realm, this any) value { return f(r, this.(T)) }}
}

// getSet makes a property that can be assigned to.
func getSet[T any](read func(r *realm, this T) value, write func(r *realm, this T, v goja.Value)) member {
	m := get(read)
	m.set = func(r *realm, this any, v goja.Value) { write(r, this.(T), v) }
	return m
}

// prop makes a read-only property of a Go method.
func prop[T, V any](read func(T) V) member {
	return member{get: func(_ *realm, this any) value { return read(this.(T)) }}
}

// textProp makes a string property of two Go methods.
func textProp[T any](read func(T) string, write func(T, string)) member {
	m := prop(read)
	m.set = func(_ *realm, this any, v goja.Value) { write(this.(T), toString(v)) }
	return m
}

// boolProp makes a boolean property of two Go methods.
func boolProp[T any](read func(T) bool, write func(T, bool)) member {
	m := prop(read)
	m.set = func(_ *realm, this any, v goja.Value) { write(this.(T), v.ToBoolean()) }
	return m
}

// fixed makes a read-only property that never changes.
func fixed(v value) member { return member{get: func(*realm, any) value { return v }} }

// method makes a method.
func method[T any](f func(c call, this T) value) member {
	return member{call: func(c call, this any) value { return f(c, this.(T)) }}
}

// action makes a method that returns undefined.
func action[T any](f func(c call, this T)) member {
	return member{call: func(c call, this any) value {
		f(c, this.(T))
		return nil
	}}
}

// function makes a method that has no use for this.
func function(f func(c call) value) member {
	return member{call: func(c call, _ any) value { return f(c) }}
}

// returning makes a method whose only effect on a page is its result.
func returning(v value) member { return function(func(call) value { return v }) }

// cached makes a property whose value is made once for each instance.
func cached[T comparable](create func(r *realm, this T) value) member {
	m := new(member)
	*m = get(func(r *realm, this T) value {
		key := slot{this, m}
		v, ok := r.slots[key]
		if !ok {
			v = r.toJS(create(r, this))
			r.slots[key] = v
		}
		return v
	})
	return *m
}

// stored makes a property that keeps what it is given and does nothing else.
func stored(initial value) member {
	m := new(member)
	*m = getSet(func(r *realm, this any) value {
		if v, ok := r.slots[slot{this, m}]; ok {
			return v
		}
		return initial
	}, func(r *realm, this any, v goja.Value) { r.slots[slot{this, m}] = v })
	return *m
}

// A slot is where a realm keeps the value of one member for one instance.
type slot struct {
	instance any
	member   *member
}
