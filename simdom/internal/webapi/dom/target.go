package dom

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// An Emitter is an event target that is not in the DOM. Others embed it.
type Emitter struct {
	dom.EventTarget
	js.Wrapper
}

// Bind implements [js.SelfAware].
func (e *Emitter) Bind(r *js.Realm, o *goja.Object) { e.Wrapper = js.Wrapper{Realm: r, Object: o} }

// Self returns the emitter's object, with its realm.
func (e *Emitter) Self() js.Wrapper { return e.Wrapper }

// Emit fires a trusted event.
func (e *Emitter) Emit(className, eventType string, fields ...js.Pair) {
	env.Window(e.Realm).Fire(e, NewEvent(e.Realm, className, eventType, fields...))
}

// EmitProgress fires a ProgressEvent.
func (e *Emitter) EmitProgress(eventType string, loaded, total int) {
	e.Emit("ProgressEvent", eventType, js.Field("loaded", loaded), js.Field("total", total), js.Field("lengthComputable", total > 0))
}

// Singleton makes a property that holds an object with no state of its own.
func Singleton(className string) js.Member {
	return js.Cached(func(r *js.Realm, _ any) js.Value { return r.Spawn(className, &Emitter{}) })
}

func eventTargetBinding() js.Binding {
	return js.Binding{
		Construct: func(js.Call) any { return &Emitter{} },
		Members: js.Members{
			"addEventListener": js.Action(addEventListener),
			"removeEventListener": js.Action(func(c js.Call, t dom.Target) {
				capture := captures(c.Arg(2))
				if callback, ok := c.Arg(1).(*goja.Object); ok {
					t.Events().RemoveListener(c.Text(0), callback, capture)
				}
			}),
			"dispatchEvent": js.Method(func(c js.Call, t dom.Target) js.Value {
				e := js.Arg[*dom.Event](c, 0, "Event")
				if e.Dispatching() || dataOf(e).uninitialised {
					panic(c.Exception("InvalidStateError", "The event is already being dispatched, or is uninitialized."))
				}
				e.Trusted = false
				return env.Browser(c.Realm).Dispatch(t, e)
			}),
		},
	}
}

func captures(options goja.Value) bool {
	if o := js.OptionsOf(options); o.Object != nil {
		return o.Bool("capture")
	}
	return options.ToBoolean()
}

func addEventListener(c js.Call, t dom.Target) {
	r, o := c.Realm, c.Options(2)
	l := dom.Listener{Type: c.Text(0), Capture: captures(c.Arg(2)), Once: o.Bool("once")}
	if passive := o.Field("passive"); passive != nil {
		l.Passive = passive.ToBoolean()
	} else {
		l.Passive = isPassiveByDefault(t, l.Type)
	}
	callback, ok := c.Arg(1).(*goja.Object)
	if !ok {
		return
	}
	if signal, ok := js.As[*AbortSignal](r, o.Field("signal")); ok {
		if signal.Reason != nil {
			return
		}
		signal.Follow(func() { t.Events().RemoveListener(l.Type, callback, l.Capture) })
	}
	l.Key = callback
	l.Call = func(e *dom.Event) {
		handle(r, e, func() {
			if js.IsFunction(callback) {
				r.Call(callback, r.ToJS(WrapTarget(r, e.CurrentTarget)), WrapEvent(r, e))
			} else {
				r.Invoke(callback, "handleEvent", WrapEvent(r, e))
			}
		})
	}
	t.Events().AddListener(l)
	env.ListenerAdded(r, t, l.Type)
}

// handle runs a listener, with window.event set.
func handle(r *js.Realm, e *dom.Event, listener func()) {
	current := currentEvent.Of(r)
	outer := *current
	if !e.InShadowTree() {
		*current = e
	}
	r.Enter(listener)
	*current = outer
}

var currentEvent = js.PerRealm[*dom.Event]()

// CurrentEvent is window.event: the event whose listener is running, or nil.
func CurrentEvent(r *js.Realm) *dom.Event { return *currentEvent.Of(r) }

// isPassiveByDefault reports whether a listener could hold up the scrolling of the whole page.
func isPassiveByDefault(t dom.Target, eventType string) bool {
	if !slices.Contains([]string{"touchstart", "touchmove", "wheel", "mousewheel"}, eventType) {
		return false
	}
	if n, ok := t.(*dom.Node); ok {
		return n.Kind() == dom.DocumentNode || n.Is("html") || n.Is("body")
	}
	_, isWindow := t.(dom.View)
	return isWindow
}
