package script

import (
	"encoding/json"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// What Chrome has and we lack looks as it does in Chrome, so that a page takes
// the path that it would take there, and fails the call when it is used.

// unsupported fails the browser's call, naming the script line that is running.
func (r *realm) unsupported(api string) {
	url, line := r.locate(r.CaptureCallStack(0, nil))
	r.Abort(&driver.UnsupportedError{API: api, URL: url, Line: line})
}

// derivedMember makes a member that no binding spells out.
func derivedMember(className string, listed surface.Member) member {
	api := className + "." + listed.Name
	if className == "Window" {
		api = listed.Name
	}
	switch listed.Kind {
	case surface.Constant:
		n, _ := strconv.ParseFloat(listed.Detail, 64)
		return member{data: func(*realm) value { return n }}
	case surface.Handler:
		return handlerMember(listed.Name)
	case surface.Field:
		return eventField(listed.Name, literal(listed.Detail))
	case surface.Method:
		if inner := classNamed(api); inner != nil {
			return member{data: func(r *realm) value { return r.constructor(inner) }}
		}
		return function(func(c call) value {
			c.unsupported(api)
			return nil
		})
	case surface.Object, surface.Value:
		return lackedProperty(api, listed)
	}
	return reflectedMember(listed)
}

// literal reads a JSON scalar from the list.
func literal(text string) value {
	var v value
	if _ = json.Unmarshal([]byte(text), &v); v == nil {
		return goja.Null()
	}
	return v
}

func lackedProperty(api string, listed surface.Member) member {
	m := member{get: func(r *realm, _ *instance) value {
		if !r.probing(listed.Name) {
			r.unsupported(api)
		}
		if listed.Detail == "" {
			return r.opaque(api)
		}
		return literal(listed.Detail)
	}}
	if listed.Kind == surface.Object {
		m = cached(func(r *realm, _ any) value {
			if c := classNamed(listed.Detail); c != nil && c.name != "Object" && c.name != "Array" {
				o := r.CreateObject(r.prototypeNamed(c.name).proxy)
				r.register(o, &instance{class: c, native: lackedObject{api}})
				return o
			}
			return r.opaque(api)
		})
	}
	m.set = func(r *realm, _ *instance, _ goja.Value) { r.unsupported(api) }
	return m
}

// A lackedObject is the Go side of an object that may be held and probed, but
// whose members all fail.
type lackedObject struct{ api string }

// opaque returns an object that fails when anything is read from it.
func (r *realm) opaque(api string) *goja.Object {
	return r.proxy(r.NewObject(), &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, name string, _ goja.Value) goja.Value {
			if !r.probing(name) {
				r.unsupported(api)
			}
			return goja.Undefined()
		},
	})
}

// probing reports whether the running code reads a name only to detect a feature.
func (r *realm) probing(name string) bool {
	for _, frame := range r.CaptureCallStack(0, nil) {
		if source, ok := r.sources[frame.SrcName()]; ok {
			return source.unit.Probes(name, frame.Position())
		}
	}
	return false
}

// languageGaps lists, for each of goja's globals, the members that only Chrome has.
var languageGaps sync.Map

type gaps struct{ statics, members []*member }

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

func absentFrom(o *goja.Object, owner string, listed []surface.Member) []*member {
	present := map[string]bool{}
	for ; o != nil; o = o.Prototype() {
		for _, name := range o.GetOwnPropertyNames() {
			present[name] = true
		}
	}
	var absent []*member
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
func languageMember(api string) (member, bool) {
	switch api {
	case "Error.captureStackTrace":
		return function(func(c call) value {
			vm.Hide(c.arg(0).ToObject(c.Runtime), "stack", c.newBuiltin("Error").Get("stack"))
			return nil
		}), true
	case "Error.stackTraceLimit":
		return member{data: func(*realm) value { return 10 }}, true
	case "Symbol.dispose", "Symbol.asyncDispose":
		// These are the symbols that lowered code falls back on.
		return member{data: func(r *realm) value { return r.invoke(r.builtin("Symbol"), "for", r.ToValue(api)) }}, true
	case "RegExp.prototype.hasIndices", "RegExp.prototype.unicodeSets", "ArrayBuffer.prototype.resizable":
		return fixed(false), true
	case "RegExp.lastMatch":
		return matchGroup(api, 0), true
	}
	if group, err := strconv.Atoi(strings.TrimPrefix(api, "RegExp.$")); err == nil {
		return matchGroup(api, group), true
	}
	return member{}, false
}

func matchGroup(api string, group int) member {
	return member{get: func(r *realm, _ *instance) value {
		text, watched := r.LastMatch(group)
		if !watched {
			r.unsupported(api)
		}
		return text
	}}
}

// fillGaps gives one of goja's globals the members that only Chrome has.
func (r *realm) fillGaps(name string, o *goja.Object) {
	found := gapsOf(name)
	hide := func(holder *goja.Object, m *member) {
		r.install(holder, m)
		r.define(holder, r.ToValue(m.name), goja.PropertyDescriptor{Enumerable: goja.FLAG_FALSE})
	}
	for _, m := range found.statics {
		hide(o, m)
	}
	for _, m := range found.members {
		hide(o.Get("prototype").(*goja.Object), m)
	}
}

// refuseNewFlags returns RegExp such that the flags which goja lacks fail by
// name, and not as a SyntaxError. Literals with them are lowered to calls of it.
func (r *realm) refuseNewFlags(original *goja.Object) *goja.Object {
	check := func(args []goja.Value) []goja.Value {
		if len(args) > 1 && goja.IsString(args[1]) {
			if i := strings.IndexAny(args[1].String(), "dv"); i >= 0 {
				r.unsupported("the RegExp flag " + args[1].String()[i:i+1])
			}
		}
		return args
	}
	return r.StandIn(original, check)
}
