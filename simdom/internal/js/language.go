package js

import (
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// languageStandard binds the interfaces that belong to the language or to Web IDL, and that goja lacks.
func languageStandard() Standard {
	return Standard{Interfaces: Interfaces{
		"DOMException":         exceptionBinding,
		"QuotaExceededError":   quotaErrorBinding,
		"WeakRef":              weakRefBinding,
		"FinalizationRegistry": finalizationRegistryBinding,
	}}
}

// weakRefBinding holds its target for good, which the language allows.
func weakRefBinding() Binding {
	return Binding{
		Construct: func(c Call) any { return weakRef{c.Arg(0)} },
		Members:   Members{"deref": Method(func(_ Call, ref weakRef) Value { return ref.target })},
	}
}

type weakRef struct{ target goja.Value }

// finalizationRegistryBinding never calls back, which the language allows.
func finalizationRegistryBinding() Binding {
	return Binding{
		Construct: func(c Call) any { return c.Realm },
		Members:   Members{"register": Returning(nil), "unregister": Returning(true)},
	}
}

// languageGaps lists, for each of goja's globals, the members that only Chrome has.
var languageGaps sync.Map

type gaps struct{ statics, members []*Member }

func gapsOf(name string) gaps {
	if known, ok := languageGaps.Load(name); ok {
		return known.(gaps)
	}
	var found gaps
	if listed, ok := surface.Lookup(name); ok {
		pristine := goja.New().Get(name).(*goja.Object)
		found.statics = absentFrom(pristine, name, listed.Statics())
		if proto, ok := pristine.Get("prototype").(*goja.Object); ok {
			found.members = absentFrom(proto, name+".prototype", listed.Members())
		}
	}
	languageGaps.Store(name, found)
	return found
}

func absentFrom(o *goja.Object, owner string, listed []surface.Member) []*Member {
	present := map[string]bool{}
	for ; o != nil; o = o.Prototype() {
		for _, name := range o.GetOwnPropertyNames() {
			present[name] = true
		}
	}
	var absent []*Member
	for _, l := range listed {
		if !present[l.Name] {
			m, ok := languageMember(owner + "." + l.Name)
			if !ok {
				m = derivedMember(owner, l)
			}
			m.name = l.Name
			absent = append(absent, &m)
		}
	}
	return absent
}

// languageMember implements those gaps that libraries use once they see them.
func languageMember(api string) (Member, bool) {
	switch api {
	case "Error.captureStackTrace":
		return Function(func(c Call) Value {
			vm.Hide(c.Arg(0).ToObject(c.Runtime), "stack", c.NewBuiltin("Error").Get("stack"))
			return nil
		}), true
	case "Error.stackTraceLimit":
		return Member{Data: func(*Realm) Value { return 10 }}, true
	case "Symbol.dispose", "Symbol.asyncDispose":
		// These are the symbols that lowered code falls back on.
		return Member{Data: func(r *Realm) Value { return r.Invoke(r.Intrinsic("Symbol"), "for", r.ToValue(api)) }}, true
	case "RegExp.prototype.hasIndices", "RegExp.prototype.unicodeSets", "ArrayBuffer.prototype.resizable":
		return Fixed(false), true
	}
	if name, ok := strings.CutPrefix(api, "RegExp."); ok && !strings.Contains(name, ".") {
		return matchStatic(name), true
	}
	if slices.Contains(scriptedMembers, api) {
		return scriptedMethod(api), true
	}
	return Member{}, false
}

// fillGaps gives one of goja's globals the members that only Chrome has.
func (r *Realm) fillGaps(name string, o *goja.Object) {
	found := gapsOf(name)
	hide := func(holder *goja.Object, m *Member) {
		r.install(holder, m)
		r.DefineProperty(holder, r.ToValue(m.name), goja.PropertyDescriptor{Enumerable: goja.FLAG_FALSE})
	}
	for _, m := range found.statics {
		hide(o, m)
	}
	for _, m := range found.members {
		hide(o.Get("prototype").(*goja.Object), m)
	}
}
