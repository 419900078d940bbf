package html

import (
	"cmp"
	"strconv"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
)

func canReach(r *js.Realm, f *browser.Frame) bool {
	return env.Document(r).SameOrigin(f.Window().Document())
}

// WindowOf returns the object that stands for whichever window a frame has.
func WindowOf(r *js.Realm, f *browser.Frame) goja.Value {
	known := windowProxies.Of(r)
	switch {
	case f == nil:
		return goja.Null()
	case f == env.Window(r).Frame():
		return r.Global()
	case known.windows[f] != nil:
		return known.windows[f]
	case known.windows == nil:
		known.windows, known.framesOf = map[*browser.Frame]*goja.Object{}, map[*goja.Object]*browser.Frame{}
	}
	proxy := r.Proxy(r.NewObject(), windowTraps(r, f))
	known.windows[f], known.framesOf[proxy] = proxy, f
	return proxy
}

func blocked(r *js.Realm) *goja.Object {
	return r.Exception("SecurityError", "Blocked a frame with origin %q from accessing a cross-origin frame.", env.Origin(r))
}

func windowTraps(r *js.Realm, f *browser.Frame) *goja.ProxyTrapConfig {
	traps := r.CrossingTraps(func() js.Wrapper {
		if !canReach(r, f) {
			panic(blocked(r))
		}
		there := env.RealmOf(r, f.Window())
		return js.Wrapper{Realm: there, Object: there.Global()}
	})
	inside := *traps
	traps.Apply, traps.Construct = nil, nil
	traps.Get = func(target *goja.Object, name string, receiver goja.Value) goja.Value {
		// A message must come from this realm, so postMessage is never the other's.
		if name == "postMessage" || !canReach(r, f) {
			if v := crossOriginMember(r, f, name); v != nil {
				return r.ToJS(v)
			}
		}
		return inside.Get(target, name, receiver)
	}
	traps.GetSym = func(target *goja.Object, s *goja.Symbol, receiver goja.Value) goja.Value {
		if !canReach(r, f) {
			return goja.Undefined()
		}
		return inside.GetSym(target, s, receiver)
	}
	traps.Has = func(target *goja.Object, name string) bool {
		return !canReach(r, f) && crossOriginMember(r, f, name) != nil || inside.Has(target, name)
	}
	traps.Set = func(target *goja.Object, name string, v, receiver goja.Value) bool {
		if name != "location" {
			return inside.Set(target, name, v, receiver)
		}
		navigate(r, f, js.ToString(v), false)
		return true
	}
	traps.GetPrototypeOf = func(target *goja.Object) *goja.Object {
		if !canReach(r, f) {
			return r.ObjectPrototype()
		}
		return inside.GetPrototypeOf(target)
	}
	return traps
}

// frameMembers are what any origin may ask of a frame's window.
func frameMembers() map[string]func(*browser.Frame) js.Value {
	self := func(f *browser.Frame) js.Value { return f }
	return map[string]func(*browser.Frame) js.Value{
		"window": self, "self": self, "frames": self,
		"top":    func(f *browser.Frame) js.Value { return f.Tab().Top() },
		"parent": func(f *browser.Frame) js.Value { return cmp.Or(f.Parent(), f) },
		"length": func(f *browser.Frame) js.Value { return len(f.NamedChildren()) },
		"closed": func(f *browser.Frame) js.Value { return f.Closed() },
		"opener": func(f *browser.Frame) js.Value {
			if f.Parent() != nil {
				return goja.Null()
			}
			return f.Tab().Opener()
		},
	}
}

// crossOriginMember returns what a window shows to another origin, or nil.
func crossOriginMember(r *js.Realm, f *browser.Frame, name string) js.Value {
	bound := func(do func(c js.Call)) js.Value {
		return r.Function(name, func(c goja.FunctionCall) goja.Value {
			do(js.Call{Realm: r, This: c.This, Args: c.Arguments})
			return goja.Undefined()
		})
	}
	switch name {
	case "then":
		return goja.Undefined()
	case "postMessage":
		return bound(func(c js.Call) { messaging.PostToWindow(c, f) })
	case "close":
		return bound(func(js.Call) { closeWindow(f) })
	case "focus":
		return bound(func(js.Call) { f.Window().Focus() })
	case "blur":
		return bound(func(js.Call) {})
	case "location":
		return crossOriginLocation(r, f)
	}
	if read := frameMembers()[name]; read != nil {
		return read(f)
	}
	if child := childFrame(f, name); child != nil {
		return child
	}
	return nil
}

func closeWindow(f *browser.Frame) {
	if f.Parent() == nil {
		f.Tab().CloseByScript()
	}
}

// crossOriginLocation can be assigned to and replaced, but not read.
func crossOriginLocation(r *js.Realm, f *browser.Frame) *goja.Object {
	return r.Proxy(r.NewObject(), &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, name string, _ goja.Value) goja.Value {
			if name != "replace" {
				panic(blocked(r))
			}
			return r.Function(name, func(c goja.FunctionCall) goja.Value {
				navigate(r, f, js.ToString(c.Argument(0)), true)
				return goja.Undefined()
			})
		},
		Set: func(_ *goja.Object, name string, v, _ goja.Value) bool {
			if name != "href" {
				panic(blocked(r))
			}
			navigate(r, f, js.ToString(v), false)
			return true
		},
	})
}

func iframeMembers() js.Members {
	return js.Members{
		"getSVGDocument": js.Method(func(c js.Call, n *dom.Node) js.Value {
			if f := browser.FrameOf(n); f != nil && canReach(c.Realm, f) && f.Document().ContentType() == "image/svg+xml" {
				return &f.Document().Node
			}
			return goja.Null()
		}),
		"contentWindow": js.Prop(browser.FrameOf),
		"contentDocument": js.Get(func(r *js.Realm, n *dom.Node) js.Value {
			if f := browser.FrameOf(n); f != nil && canReach(r, f) {
				return &f.Window().Document().Node
			}
			return goja.Null()
		}),
	}
}

// windowProxies holds the objects that stand in a realm for the windows of other frames.
var windowProxies = js.PerRealm[struct {
	windows  map[*browser.Frame]*goja.Object
	framesOf map[*goja.Object]*browser.Frame
}]()

// ImportWindow returns what stands in r for another realm's object if that is a window, or else nil.
func ImportWindow(r, from *js.Realm, o *goja.Object) goja.Value {
	if o == from.Global() {
		return WindowOf(r, env.Window(from).Frame())
	}
	if known := windowProxies.Peek(from); known != nil && known.framesOf[o] != nil {
		return WindowOf(r, known.framesOf[o])
	}
	return nil
}

// NamedGlobal returns the frame or the element that a name stands for, or nil.
func NamedGlobal(r *js.Realm, name string) goja.Value {
	if frame := childFrame(env.Window(r).Frame(), name); frame != nil {
		return WindowOf(r, frame)
	}
	if env.Document(r).HasSeveralWithID(name) {
		return r.ToJS(domapi.LiveList(r, "HTMLCollection", &env.Document(r).Node, domapi.Where(func(el *dom.Node) bool { return el.Attr("id") == name })))
	}
	if el := env.Document(r).ElementByID(name); el != nil {
		return domapi.WrapNode(r, el)
	}
	if v := namedInDocument(r, env.Document(r), name); v != nil {
		return r.ToJS(v)
	}
	return nil
}

// childFrame returns the frame with an index or a name in parent, or nil.
func childFrame(parent *browser.Frame, key string) *browser.Frame {
	for i, child := range parent.NamedChildren() {
		if key != "" && child.Name == key || strconv.Itoa(i) == key {
			return child
		}
	}
	return nil
}

func frameElementMembers() js.Members { return iframeMembers().Without("getSVGDocument") }

func objectElementMembers() js.Members { return objectMembers().With(iframeMembers()) }

func embedMembers() js.Members { return iframeMembers().Without("contentWindow", "contentDocument") }
