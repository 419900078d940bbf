package script

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// realmOf returns another window's realm, which is started if need be.
func (r *realm) realmOf(w *dom.Window) *realm {
	w.Host()
	return r.host.realmFor(w)
}

func (r *realm) canReach(f *dom.Frame) bool { return r.doc.SameOrigin(f.Window().Document()) }

// windowOf returns the object that stands for whichever window a frame has.
func (r *realm) windowOf(f *dom.Frame) goja.Value {
	switch {
	case f == nil:
		return goja.Null()
	case f == r.window.Frame():
		return r.global.proxy
	case r.windows[f] != nil:
		return r.windows[f]
	case r.windows == nil:
		r.windows, r.framesOf = map[*dom.Frame]*goja.Object{}, map[*goja.Object]*dom.Frame{}
	}
	proxy := r.proxy(r.NewObject(), r.windowTraps(f))
	r.windows[f], r.framesOf[proxy] = proxy, f
	return proxy
}

func (r *realm) blocked() *goja.Object {
	return r.exception("SecurityError", "Blocked a frame with origin %q from accessing a cross-origin frame.", r.origin())
}

func (r *realm) windowTraps(f *dom.Frame) *goja.ProxyTrapConfig {
	traps := crossing{r, func() wrapper {
		if !r.canReach(f) {
			panic(r.blocked())
		}
		there := r.realmOf(f.Window())
		return wrapper{there, there.global.proxy}
	}}.traps()
	inside := *traps
	traps.Apply, traps.Construct = nil, nil
	traps.Get = func(target *goja.Object, name string, receiver goja.Value) goja.Value {
		// A message must come from this realm, so postMessage is never the other's.
		if name == "postMessage" || !r.canReach(f) {
			if v := r.crossOriginMember(f, name); v != nil {
				return r.toJS(v)
			}
		}
		return inside.Get(target, name, receiver)
	}
	traps.GetSym = func(target *goja.Object, s *goja.Symbol, receiver goja.Value) goja.Value {
		if !r.canReach(f) {
			return goja.Undefined()
		}
		return inside.GetSym(target, s, receiver)
	}
	traps.Has = func(target *goja.Object, name string) bool {
		return !r.canReach(f) && r.crossOriginMember(f, name) != nil || inside.Has(target, name)
	}
	traps.Set = func(target *goja.Object, name string, v, receiver goja.Value) bool {
		if name != "location" {
			return inside.Set(target, name, v, receiver)
		}
		r.navigate(f, toString(v), false)
		return true
	}
	traps.GetPrototypeOf = func(target *goja.Object) *goja.Object {
		if !r.canReach(f) {
			return r.objectPrototype
		}
		return inside.GetPrototypeOf(target)
	}
	return traps
}

// frameMembers are what any origin may ask of a frame's window.
func frameMembers() map[string]func(*dom.Frame) value {
	self := func(f *dom.Frame) value { return f }
	return map[string]func(*dom.Frame) value{
		"window": self, "self": self, "frames": self,
		"top":    func(f *dom.Frame) value { return f.Tab().Top() },
		"parent": func(f *dom.Frame) value { return cmp.Or(f.Parent(), f) },
		"length": func(f *dom.Frame) value { return len(f.Children()) },
		"closed": func(f *dom.Frame) value { return f.Closed() },
		"opener": func(f *dom.Frame) value {
			if f.Parent() != nil {
				return goja.Null()
			}
			return f.Tab().Opener()
		},
	}
}

// crossOriginMember returns what a window shows to another origin, or nil.
func (r *realm) crossOriginMember(f *dom.Frame, name string) value {
	bound := func(do func(c call)) value {
		return r.Function(name, func(c goja.FunctionCall) goja.Value {
			do(call{r, c.This, c.Arguments})
			return goja.Undefined()
		})
	}
	switch name {
	case "then":
		return goja.Undefined()
	case "postMessage":
		return bound(func(c call) { postToWindow(c, f) })
	case "close":
		return bound(func(call) { closeWindow(f) })
	case "focus":
		return bound(func(call) { f.Window().Focus() })
	case "blur":
		return bound(func(call) {})
	case "location":
		return r.crossOriginLocation(f)
	}
	if read := frameMembers()[name]; read != nil {
		return read(f)
	}
	if child := childFrame(f, name); child != nil {
		return child
	}
	return nil
}

func closeWindow(f *dom.Frame) {
	if f.Parent() == nil {
		f.Tab().CloseByScript()
	}
}

// crossOriginLocation can be assigned to and replaced, but not read.
func (r *realm) crossOriginLocation(f *dom.Frame) *goja.Object {
	return r.proxy(r.NewObject(), &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, name string, _ goja.Value) goja.Value {
			if name != "replace" {
				panic(r.blocked())
			}
			return r.Function(name, func(c goja.FunctionCall) goja.Value {
				r.navigate(f, toString(c.Argument(0)), true)
				return goja.Undefined()
			})
		},
		Set: func(_ *goja.Object, name string, v, _ goja.Value) bool {
			if name != "href" {
				panic(r.blocked())
			}
			r.navigate(f, toString(v), false)
			return true
		},
	})
}

func iframeMembers() members {
	return members{
		"contentWindow": prop((*dom.Node).ContentFrame),
		"contentDocument": get(func(r *realm, n *dom.Node) value {
			if f := n.ContentFrame(); f != nil && r.canReach(f) {
				return &f.Window().Document().Node
			}
			return goja.Null()
		}),
	}
}
