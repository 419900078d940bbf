package script

import (
	"time"

	"github.com/dop251/goja"
)

// An abortSignal is the Go side of an AbortSignal, and of its controller.
type abortSignal struct {
	emitter
	reason    goja.Value // nil until it is aborted
	followers []func()
}

func (r *realm) newSignal() *abortSignal {
	s := &abortSignal{}
	r.spawn("AbortSignal", s)
	return s
}

// follow calls f when the signal aborts, before its listeners.
func (s *abortSignal) follow(f func()) { s.followers = append(s.followers, f) }

func (s *abortSignal) abort(reason goja.Value) {
	if s.reason != nil {
		return
	}
	if s.reason = reason; goja.IsUndefined(reason) {
		s.reason = s.realm.exception("AbortError", "signal is aborted without reason")
	}
	for _, f := range s.followers {
		f()
	}
	s.followers = nil
	s.emit("Event", "abort")
}

type abortController struct{ signal *abortSignal }

func abortControllerBinding() binding {
	return binding{
		construct: func(c call) any { return abortController{c.newSignal()} },
		members: members{
			"signal": prop(func(a abortController) *goja.Object { return a.signal.object }),
			"abort":  action(func(c call, a abortController) { a.signal.abort(c.arg(0)) }),
		},
	}
}

func abortSignalBinding() binding {
	factory := func(prepare func(c call, s *abortSignal)) member {
		return function(func(c call) value {
			s := c.newSignal()
			prepare(c, s)
			return s.object
		})
	}
	return binding{
		members: members{
			"aborted": prop(func(s *abortSignal) bool { return s.reason != nil }),
			"reason":  prop(func(s *abortSignal) goja.Value { return orUndefined(s.reason) }),
			"throwIfAborted": action(func(_ call, s *abortSignal) {
				if s.reason != nil {
					panic(s.reason)
				}
			}),
		},
		statics: members{
			"abort": factory(func(c call, s *abortSignal) { s.abort(c.arg(0)) }),
			"timeout": factory(func(c call, s *abortSignal) {
				c.window.After(time.Duration(toOffset(c.arg(0)))*time.Millisecond, func() {
					c.run(func() { s.abort(c.exception("TimeoutError", "signal timed out")) })
				})
			}),
			"any": factory(func(c call, s *abortSignal) {
				for _, v := range c.list(c.arg(0)) {
					source := arg[*abortSignal](call{c.realm, nil, []goja.Value{v}}, 0, "AbortSignal")
					if source.reason != nil {
						s.abort(source.reason)
					}
					source.follow(func() { s.abort(source.reason) })
				}
			}),
		},
	}
}
