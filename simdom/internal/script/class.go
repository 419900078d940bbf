package script

import (
	"maps"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
)

// A member is one property of an interface. Exactly one of get, call and data is set.
type member struct {
	name  string
	owner *class // whose instances it takes as this; nil if it takes anything

	get  func(r *realm, this *instance) value
	set  func(r *realm, this *instance, v goja.Value)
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
	// These name the methods that are also Symbol.iterator and Symbol.asyncIterator.
	iterator, asyncIterator string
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
	order            []string // of own's names in Chrome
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
	own := listed.Members()
	for _, m := range own {
		c.order = append(c.order, m.Name)
	}
	c.own = c.complete(c.members, own, c)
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
		case owner != nil && c.parent != nil && c.parent.all[l.Name] != nil && l.Kind == surface.Value:
			add(l.Name, *c.parent.all[l.Name])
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
