package js

import (
	"cmp"
	"iter"
	"maps"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
)

// A Member is one property of an interface. Exactly one of get, call and data is set.
type Member struct {
	name  string
	owner *Class // whose instances it takes as this; nil if it takes anything

	Getter func(r *Realm, this *Instance) Value
	Setter func(r *Realm, this *Instance, v goja.Value)
	Caller func(c Call, this any) Value
	Data   func(r *Realm) Value

	// Initial is set for a field that an event's constructor takes, to its default.
	Initial Value
}

// Members holds members by their names.
type Members map[string]Member

// With adds the members of mixins.
func (ms Members) With(mixins ...Members) Members {
	for _, mixin := range mixins {
		maps.Copy(ms, mixin)
	}
	return ms
}

// Without takes out members that a mixin has and the interface does not.
func (ms Members) Without(names ...string) Members {
	for _, name := range names {
		delete(ms, name)
	}
	return ms
}

// A Binding is what we implement of one of Chrome's interfaces.
type Binding struct {
	Members, Statics Members
	// Construct makes the Go side of an instance. c.this is its script side.
	Construct func(c Call) any
	// ConstructAny serves in its place, for this interface and for all that inherit
	// from it without a constructor of their own.
	ConstructAny func(c Call, of *Class, newTarget *goja.Object) any
	// Unscopables lists the members that a with statement, and so a handler attribute, does not see.
	Unscopables string
	// These name the methods that are also Symbol.iterator and Symbol.asyncIterator.
	Iterator, AsyncIterator string
	// Properties gives instances properties that come and go, such as indices.
	Properties *Properties
}

// A Class is a binding completed with what Chrome has and the binding lacks. It
// is built on first use and then shared by all realms.
type Class struct {
	Binding
	name      string
	namespace bool
	parent    *Class

	own, all, static map[string]*Member
	order            []string // of own's names in Chrome
}

// classNamed returns the class of one of Chrome's interfaces, or nil.
func (p *Platform) classNamed(name string) *Class {
	if c, ok := p.classes.Load(name); ok {
		return c.(*Class)
	}
	listed, ok := surface.Lookup(name)
	if !ok {
		return nil
	}
	if listed.AliasOf != "" {
		return p.classNamed(listed.AliasOf)
	}
	c, _ := p.classes.LoadOrStore(name, p.newClass(listed))
	return c.(*Class)
}

func (p *Platform) newClass(listed surface.Interface) *Class {
	c := &Class{Binding: p.bindingOf(listed.Name), name: listed.Name, namespace: listed.Namespace, parent: p.classNamed(listed.Parent)}
	own := listed.Members()
	for _, m := range own {
		c.order = append(c.order, m.Name)
	}
	c.own = p.complete(c, c.Members, own, c)
	c.static = p.complete(c, c.Statics, listed.Statics(), nil)
	c.own["constructor"] = &Member{name: "constructor", Data: func(r *Realm) Value { return r.constructor(c) }}
	c.all = c.own
	if c.parent != nil {
		c.all = maps.Clone(c.parent.all)
		maps.Copy(c.all, c.own)
		c.Unscopables = cmp.Or(c.Unscopables, c.parent.Unscopables)
		if c.ConstructAny == nil {
			c.ConstructAny = c.parent.ConstructAny
		}
		if c.Properties == nil {
			c.Properties = c.parent.Properties
		}
	}
	return c
}

// complete gives each member that Chrome lists our implementation, or else the
// one that follows from its kind.
func (p *Platform) complete(c *Class, ours Members, listed []surface.Member, owner *Class) map[string]*Member {
	table := make(map[string]*Member, len(listed)+1)
	add := func(name string, m Member) {
		m.name, m.owner = name, owner
		table[name] = &m
	}
	for name, m := range ours {
		add(name, m)
	}

	for _, l := range listed {
		switch {
		case table[l.Name] != nil, isGlobalClass(c.name) && languageGlobals()[l.Name]:
		case owner != nil && c.parent != nil && c.parent.all[l.Name] != nil && l.Kind == surface.Value:
			add(l.Name, *c.parent.all[l.Name])
		default:
			add(l.Name, p.derive(c, l))
		}
	}
	return table
}

func (c *Class) is(other *Class) bool {
	for ; c != nil; c = c.parent {
		if c == other {
			return true
		}
	}
	return false
}

// Name is the name of the class's interface.
func (c *Class) Name() string { return c.name }

// Inherits reports whether the class is the interface with a name, or derives from it.
func (c *Class) Inherits(name string) bool {
	for c != nil && c.name != name {
		c = c.parent
	}
	return c != nil
}

// AllMembers yields the class's members, the inherited ones too, in no set order.
func (c *Class) AllMembers() iter.Seq2[string, *Member] { return maps.All(c.all) }

// shortName is the name without its namespace.
func (c *Class) shortName() string { return c.name[strings.LastIndexByte(c.name, '.')+1:] }

func isGlobalClass(name string) bool {
	return name == "Window" || strings.HasSuffix(name, "GlobalScope")
}

// derive makes a member that no binding spells out.
func (p *Platform) derive(c *Class, listed surface.Member) Member {
	for _, s := range p.Standards {
		if s.Derive == nil {
			continue
		}
		if m, ok := s.Derive(c, listed); ok {
			return m
		}
	}
	if inner := c.name + "." + listed.Name; listed.Kind == surface.Method && p.classNamed(inner) != nil {
		return Member{Data: func(r *Realm) Value { return r.constructor(p.classNamed(inner)) }}
	}
	return derivedMember(c.name, listed)
}

// Has reports whether the class has a member, its own or an inherited one.
func (c *Class) Has(name string) bool { return c.all[name] != nil }
