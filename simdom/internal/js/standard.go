package js

import (
	"cmp"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
)

// A Standard is what one package binds. Any field may be unset.
type Standard struct {
	Interfaces Interfaces
	// Globals makes the globals that are neither interfaces nor members of the
	// global object's class, such as Image.
	Globals map[string]func(r *Realm) goja.Value
	// Builtins adjusts the language's own globals, such as Date, when a realm first names them.
	Builtins map[string]func(r *Realm, builtin *goja.Object)
	// Admit is called before each unit of code runs in a realm.
	Admit func(r *Realm, unit *compile.Unit)
	// Derive makes a member that no table spells out from what Chrome's list says of it.
	Derive func(c *Class, listed surface.Member) (m Member, ok bool)
}

// Interfaces holds bindings by the names of their interfaces. Each is built once
// in a process, when a page first needs it.
//
// Several standards may bind one interface, each with members of its own, as
// partial interfaces do. A key that lists several names, with spaces between
// them, is a mixin.
type Interfaces map[string]func() Binding

// AnyGlobal is the key for members that both windows and workers have.
const AnyGlobal = "Window WorkerGlobalScope"

// Partial makes a binding that has nothing but members.
func Partial(ms func() Members) func() Binding {
	return func() Binding { return Binding{Members: ms()} }
}

// A Platform is a set of standards, with the steps that this package leaves to them.
type Platform struct {
	Standards []Standard
	// Wrap returns the object for a Go value that this package does not know, or nil.
	Wrap func(r *Realm, v Value) goja.Value
	// Import returns what stands in r for an object of another realm, or nil if a
	// plain proxy will do.
	Import func(r, from *Realm, o *goja.Object) goja.Value
	// Uncaught reports an exception that no script caught.
	Uncaught func(r *Realm, f Failure)
	// Unhandled reports a promise that was rejected and has no handler.
	Unhandled func(r *Realm, p *goja.Promise)

	index    sync.Once
	bindings map[string][]func() Binding
	classes  sync.Map
}

// partsOf returns each standard's binding of an interface.
func (p *Platform) partsOf(name string) []func() Binding {
	p.index.Do(func() {
		p.bindings = map[string][]func() Binding{}
		for _, s := range append([]Standard{languageStandard()}, p.Standards...) {
			for names, bind := range s.Interfaces {
				for name := range strings.FieldsSeq(names) {
					p.bindings[name] = append(p.bindings[name], bind)
				}
			}
		}
	})
	return p.bindings[name]
}

// bindingOf merges what the standards implement of an interface, which may be nothing.
func (p *Platform) bindingOf(name string) Binding {
	whole := Binding{Members: Members{}, Statics: Members{}}
	for _, bind := range p.partsOf(name) {
		part := bind()
		whole.Members.With(part.Members)
		whole.Statics.With(part.Statics)
		whole.Iterator = cmp.Or(part.Iterator, whole.Iterator)
		whole.AsyncIterator = cmp.Or(part.AsyncIterator, whole.AsyncIterator)
		whole.Unscopables = cmp.Or(part.Unscopables, whole.Unscopables)
		whole.Properties = cmp.Or(part.Properties, whole.Properties)
		if part.Construct != nil {
			whole.Construct = part.Construct
		}
		if part.ConstructAny != nil {
			whole.ConstructAny = part.ConstructAny
		}
	}
	return whole
}
