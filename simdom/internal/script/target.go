package script

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// An emitter is an event target that is not in the DOM. Others embed it.
type emitter struct {
	dom.EventTarget
	wrapper
}

func (e *emitter) bind(r *realm, o *goja.Object) { e.wrapper = wrapper{r, o} }
func (e *emitter) self() wrapper                 { return e.wrapper }

// emit fires a trusted event.
func (e *emitter) emit(className, eventType string, fields ...pair) {
	e.realm.window.Fire(e, e.realm.newEvent(className, eventType, fields...))
}

func (e *emitter) emitProgress(eventType string, loaded, total int) {
	e.emit("ProgressEvent", eventType, pair{"loaded", loaded}, pair{"total", total}, pair{"lengthComputable", total > 0})
}

// spawn is create for a native that keeps its object.
func (r *realm) spawn(className string, native selfAware) *goja.Object {
	o := r.create(className, native)
	native.bind(r, o)
	return o
}

// singleton makes a property that holds an object with no state of its own.
func singleton(className string) member {
	return cached(func(r *realm, _ any) value { return r.spawn(className, &emitter{}) })
}

func eventTargetBinding() binding {
	return binding{
		construct: func(call) any { return &emitter{} },
		members: members{
			"addEventListener": action(addEventListener),
			"removeEventListener": action(func(c call, t dom.Target) {
				if callback, ok := c.arg(1).(*goja.Object); ok {
					t.Events().RemoveListener(c.text(0), callback, captures(c.arg(2)))
				}
			}),
			"dispatchEvent": method(func(c call, t dom.Target) value {
				e := arg[*dom.Event](c, 0, "Event")
				if e.Dispatching() || e.Type == "" {
					panic(c.exception("InvalidStateError", "The event is already being dispatched, or is uninitialized."))
				}
				e.Trusted = false
				return c.browser.Dispatch(t, e)
			}),
		},
	}
}

func captures(options goja.Value) bool {
	if o := optionsOf(options); o.Object != nil {
		return o.bool("capture")
	}
	return options.ToBoolean()
}

func addEventListener(c call, t dom.Target) {
	r, o := c.realm, c.options(2)
	l := dom.Listener{Type: c.text(0), Capture: captures(c.arg(2)), Once: o.bool("once"), Passive: o.bool("passive")}
	callback, ok := c.arg(1).(*goja.Object)
	if !ok {
		return
	}
	if signal, ok := as[*abortSignal](r, o.get("signal")); ok {
		if signal.reason != nil {
			return
		}
		signal.follow(func() { t.Events().RemoveListener(l.Type, callback, l.Capture) })
	}
	l.Key = callback
	l.Call = func(e *dom.Event) {
		r.handle(e, func() {
			if isFunction(callback) {
				r.Call(callback, r.toJS(r.wrapTarget(e.CurrentTarget)), r.wrapEvent(e))
			} else {
				r.invoke(callback, "handleEvent", r.wrapEvent(e))
			}
		})
	}
	t.Events().AddListener(l)
	r.noteListener(t, l.Type)
}

// handle runs a listener, with window.event set.
func (r *realm) handle(e *dom.Event, listener func()) {
	outer := r.event
	r.event = e
	r.run(listener)
	r.event = outer
}

// handlerMember makes a property such as onclick.
func handlerMember(name string) member {
	eventType := strings.TrimPrefix(name, "on")
	holder := func(t dom.Target) *dom.EventTarget {
		if n, ok := t.(*dom.Node); ok {
			return n.HandlerTarget(eventType)
		}
		return t.Events()
	}
	return getSet(func(r *realm, t dom.Target) value {
		switch handler := holder(t).Handler(eventType).(type) {
		case *goja.Object:
			return r.importValue(r.homeOf(t), handler)
		case dom.Source:
			if n, ok := t.(*dom.Node); ok {
				return r.compileHandler(n, string(handler))
			}
			return r.compileHandler(r.doc.Body(), string(handler))
		}
		return goja.Null()
	}, func(r *realm, t dom.Target, v goja.Value) {
		if !isFunction(v) {
			holder(t).SetHandler(eventType, nil, nil)
			return
		}
		r.noteListener(t, eventType)
		holder(t).SetHandler(eventType, r.homeOf(t).importValue(r, v), func(e *dom.Event) {
			r.handle(e, func() { r.callHandler(v, e) })
		})
	})
}

// homeOf returns the realm that has a target's own object.
func (r *realm) homeOf(t dom.Target) *realm {
	if n, ok := t.(*dom.Node); ok {
		return n.Wrapper.(*wrapper).realm
	}
	return r
}

func (r *realm) callHandler(handler goja.Value, e *dom.Event) {
	args, cancels := []goja.Value{r.wrapEvent(e)}, r.ToValue(false)
	if e.Interface == "ErrorEvent" && e.CurrentTarget == dom.Target(r.window) {
		args, cancels = nil, r.ToValue(true)
		for _, name := range []string{"message", "filename", "lineno", "colno", "error"} {
			args = append(args, r.toJS(r.field(e, name, 0)))
		}
	}
	if r.Call(handler, r.toJS(r.wrapTarget(e.CurrentTarget)), args...).StrictEquals(cancels) {
		e.PreventDefault()
	}
}

// RunHandler implements [dom.Host].
func (r *realm) RunHandler(element *dom.Node, source string, e *dom.Event) {
	if r.doc.Policies().Allow(csp.Use{Kind: csp.Handler, Text: source}) {
		r.handle(e, func() { r.callHandler(r.compileHandler(element, source), e) })
	}
}

// compileHandler makes a function of an attribute such as onclick. Its names are
// looked up in the element, its form and its document before the window.
func (r *realm) compileHandler(element *dom.Node, text string) goja.Value {
	r.markUnscopables()
	const head = "(function() { with (arguments[0]) with (arguments[1]) with (arguments[2]) return function(event) {"
	scope := r.evaluate(head+text+"\n}})", source{url: r.doc.URL().String(), handler: text})
	form := goja.Value(r.CreateObject(nil))
	if owner := element.Form(); owner != nil {
		form = r.wrapNode(owner)
	}
	return r.Call(scope, goja.Undefined(), r.wrapNode(&r.doc.Node), form, r.wrapNode(element))
}

// markUnscopables keeps the newer methods of nodes from hiding a page's own
// functions of the same names in its handlers.
func (r *realm) markUnscopables() {
	node := r.prototypeNamed("Node").target
	if node.GetSymbol(goja.SymUnscopables) != nil && !goja.IsUndefined(node.GetSymbol(goja.SymUnscopables)) {
		return
	}
	names := r.CreateObject(nil)
	for name := range strings.FieldsSeq("after append before prepend remove replaceChildren replaceWith slot") {
		_ = names.Set(name, true)
	}
	hideSymbol(node, goja.SymUnscopables, names)
}
