package js

import (
	"encoding/json"
	"strconv"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
)

// What Chrome has and we lack looks as it does in Chrome, so that a page takes
// the path that it would take there, and fails the call when it is used.

// Unsupported fails the browser's call, naming the script line that is running.
func (r *Realm) Unsupported(api string) {
	url, line := r.Locate(r.CaptureCallStack(0, nil))
	r.Abort(&driver.UnsupportedError{API: api, URL: url, Line: line})
}

// derivedMember makes a constant, or a member that fails by name.
func derivedMember(className string, listed surface.Member) Member {
	api := className + "." + listed.Name
	if className == "Window" {
		api = listed.Name
	}
	switch listed.Kind {
	case surface.Constant:
		n, _ := strconv.ParseFloat(listed.Detail, 64)
		return Member{Data: func(*Realm) Value { return n }}
	case surface.Method:
		return Function(func(c Call) Value {
			c.Unsupported(api)
			return nil
		})
	}
	return lackedProperty(api, listed)
}

// Literal reads a JSON scalar from the list.
func Literal(text string) Value {
	var v Value
	_ = json.Unmarshal([]byte(text), &v)
	if v == nil {
		return goja.Null()
	}
	return v
}

func lackedProperty(api string, listed surface.Member) Member {
	m := Member{Getter: func(r *Realm, _ *Instance) Value {
		if !r.probing(listed.Name) {
			r.Unsupported(api)
		}
		if listed.Detail == "" {
			return r.Opaque(api)
		}
		return Literal(listed.Detail)
	}}
	if listed.Kind == surface.Object {
		m = Cached(func(r *Realm, _ any) Value {
			if c := r.Agent.platform.classNamed(listed.Detail); c != nil && c.name != "Object" && c.name != "Array" {
				o := r.CreateObject(r.prototypeNamed(c.name).proxy)
				r.register(o, &Instance{class: c, Native: lackedObject{api}})
				return o
			}
			return r.Opaque(api)
		})
	}
	if isGlobal := api == listed.Name; isGlobal {
		// A page that assigns to the name means a variable of its own.
		return Replaceable(api, m)
	}
	m.Setter = func(r *Realm, _ *Instance, _ goja.Value) { r.Unsupported(api) }
	return m
}

// A lackedObject is the Go side of an object that may be held and probed, but
// whose members all fail.
type lackedObject struct{ api string }

// Opaque returns an object that fails when anything is read from it.
func (r *Realm) Opaque(api string) *goja.Object {
	return r.Proxy(r.NewObject(), &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, name string, _ goja.Value) goja.Value {
			if !r.probing(name) {
				r.Unsupported(api)
			}
			return goja.Undefined()
		},
	})
}

// probing reports whether the running code reads a name only to detect a feature.
func (r *Realm) probing(name string) bool {
	for _, frame := range r.CaptureCallStack(0, nil) {
		if source, ok := r.sources[frame.SrcName()]; ok {
			return source.unit.Probes(name, frame.Position())
		}
	}
	return false
}
