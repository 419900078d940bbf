package dom

import (
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// An AbortSignal is the Go side of an AbortSignal, and of its controller.
type AbortSignal struct {
	Emitter
	Reason    goja.Value // nil until it is aborted
	followers []func()
}

// NewSignal returns a signal that has its object already.
func NewSignal(r *js.Realm) *AbortSignal {
	s := &AbortSignal{}
	r.Spawn("AbortSignal", s)
	return s
}

// Follow calls f when the signal aborts, before its listeners.
func (s *AbortSignal) Follow(f func()) { s.followers = append(s.followers, f) }

// Abort takes undefined for the usual reason.
func (s *AbortSignal) Abort(reason goja.Value) {
	if s.Reason != nil {
		return
	}
	s.Reason = reason
	if goja.IsUndefined(reason) {
		s.Reason = s.Realm.Exception("AbortError", "signal is aborted without reason")
	}
	for _, f := range s.followers {
		f()
	}
	s.followers = nil
	s.Emit("Event", "abort")
}

// An AbortController is the Go side of one.
type AbortController struct{ Signal *AbortSignal }

func abortControllerBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return AbortController{NewSignal(c.Realm)} },
		Members: js.Members{
			"signal": js.Prop(func(a AbortController) *goja.Object { return a.Signal.Object }),
			"abort":  js.Action(func(c js.Call, a AbortController) { a.Signal.Abort(c.Arg(0)) }),
		},
	}
}

func abortSignalBinding() js.Binding {
	factory := func(prepare func(c js.Call, s *AbortSignal)) js.Member {
		return js.Function(func(c js.Call) js.Value {
			s := NewSignal(c.Realm)
			prepare(c, s)
			return s.Object
		})
	}
	return js.Binding{
		Members: js.Members{
			"aborted": js.Prop(func(s *AbortSignal) bool { return s.Reason != nil }),
			"reason":  js.Prop(func(s *AbortSignal) goja.Value { return js.OrUndefined(s.Reason) }),
			"throwIfAborted": js.Action(func(_ js.Call, s *AbortSignal) {
				if s.Reason != nil {
					panic(s.Reason)
				}
			}),
		},
		Statics: js.Members{
			"abort": factory(func(c js.Call, s *AbortSignal) { s.Abort(c.Arg(0)) }),
			"timeout": factory(func(c js.Call, s *AbortSignal) {
				env.Window(c.Realm).After(time.Duration(js.ToOffset(c.Arg(0)))*time.Millisecond, func() {
					c.Enter(func() { s.Abort(c.Exception("TimeoutError", "signal timed out")) })
				})
			}),
			"any": factory(func(c js.Call, s *AbortSignal) {
				for _, v := range c.List(c.Arg(0)) {
					source := js.Arg[*AbortSignal](c.Arguments(v), 0, "AbortSignal")
					if source.Reason != nil {
						s.Abort(source.Reason)
					}
					source.Follow(func() { s.Abort(source.Reason) })
				}
			}),
		},
	}
}
