package streams

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A writer is the Go side of a WritableStreamDefaultWriter.
type writer struct {
	stream        *writable // nil once it is released
	ready, closed *latch
}

// lock throws if the stream has a writer.
func (s *writable) lock() *writer {
	if s.writer != nil {
		panic(s.r.NewTypeError("Cannot create writer when WritableStream is locked"))
	}
	w := &writer{stream: s, ready: newLatch(s.r), closed: newLatch(s.r)}
	s.writer = w
	switch s.state {
	case open:
		s.signalPressure()
	case closed:
		w.ready.resolve()
		w.closed.resolve()
	case errored:
		w.closed.reject(s.failure)
		fallthrough
	case erroring:
		w.ready.reject(s.failure)
	}
	return w
}

func releasedError(r *js.Realm) goja.Value {
	return r.NewTypeError("This writable stream writer has been released")
}

func (w *writer) release() {
	if s := w.stream; s != nil {
		w.ready.reject(releasedError(s.r))
		w.closed.reject(releasedError(s.r))
		w.stream, s.writer = nil, nil
	}
}

func writerBinding() js.Binding {
	holding := func(do func(c js.Call, s *writable) goja.Value) js.Member {
		return js.Method(func(c js.Call, w *writer) js.Value {
			if w.stream == nil {
				return rejected(c.Realm, releasedError(c.Realm))
			}
			return do(c, w.stream)
		})
	}
	return js.Binding{
		Construct: func(c js.Call) any { return js.Arg[*writable](c, 0, "WritableStream").lock() },
		Members: js.Members{
			"ready":       js.Prop(func(w *writer) *goja.Object { return w.ready.Object }),
			"closed":      js.Prop(func(w *writer) *goja.Object { return w.closed.Object }),
			"releaseLock": js.Action(func(_ js.Call, w *writer) { w.release() }),
			"write":       holding(func(c js.Call, s *writable) goja.Value { return s.enqueue(c.Arg(0)) }),
			"close":       holding(func(_ js.Call, s *writable) goja.Value { return s.requestClose() }),
			"abort":       holding(func(c js.Call, s *writable) goja.Value { return s.abortWith(c.Arg(0)) }),
			"desiredSize": js.Get(func(r *js.Realm, w *writer) js.Value {
				switch s := w.stream; {
				case s == nil:
					panic(releasedError(r))
				case s.state == open:
					return s.queue.desiredSize()
				case s.state == closed:
					return 0
				}
				return goja.Null()
			}),
		},
	}
}
