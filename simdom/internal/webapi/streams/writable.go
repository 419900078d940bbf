package streams

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

type writableState uint8

const (
	open writableState = iota
	erroring
	errored
	closed
)

// A writable is the Go side of a WritableStream and of its controller.
type writable struct {
	r                   *js.Realm
	object              *goja.Object
	queue               queue
	write, close, abort algorithm
	signal              *domapi.AbortSignal // nil until it is asked for

	state   writableState
	failure goja.Value
	writer  *writer // or nil
	started bool
	busy    bool // the sink is writing or closing
	// writes has a promise for each chunk in the queue.
	writes   []js.Promise
	closing  *js.Promise
	aborting *abortRequest
	// abortedFor is the reason of the first abort, or nil.
	abortedFor goja.Value
}

type abortRequest struct {
	js.Promise
	late bool // the stream was erroring already, so the sink does not hear of it
}

// Bind implements [js.SelfAware].
func (s *writable) Bind(_ *js.Realm, o *goja.Object) { s.object = o }

func (s *writable) startAfter(result goja.Value) *writable {
	s.r.Then(result, func(goja.Value) {
		s.started = true
		s.advance()
	}, func(reason goja.Value) {
		s.started = true
		s.reject(reason)
	})
	return s
}

func (s *writable) backpressure() bool {
	return s.state == open && s.closing == nil && s.queue.desiredSize() <= 0
}

// signalPressure keeps the writer's ready pending for as long as there is backpressure.
func (s *writable) signalPressure() {
	switch w := s.writer; {
	case w == nil || s.state != open:
	case !s.backpressure():
		w.ready.resolve()
	case w.ready.settled:
		w.ready = newLatch(s.r)
	}
}

// enqueue returns a promise of the chunk's being written.
func (s *writable) enqueue(chunk goja.Value) goja.Value {
	if s.state == open && s.closing == nil {
		if thrown := s.r.Try(func() { s.queue.push(s.r, chunk) }); thrown != nil {
			s.fail(thrown.Value())
		}
	}
	switch {
	case s.state == erroring || s.state == errored:
		return rejected(s.r, s.failure)
	case s.closing != nil:
		return rejected(s.r, s.r.NewTypeError("Cannot write to a CLOSED writable stream"))
	}
	p := s.r.NewPromise()
	s.writes = append(s.writes, p)
	s.signalPressure()
	s.advance()
	return p.Object
}

// advance hands the sink its next piece of work.
func (s *writable) advance() {
	switch {
	case !s.started || s.busy:
	case s.state == erroring:
		s.finishErroring()
	case s.state != open:
	case !s.queue.empty():
		s.writeFirst()
	case s.closing != nil:
		s.closeSink()
	}
}

func (s *writable) writeFirst() {
	p := s.writes[0]
	s.busy, s.writes = true, s.writes[1:]
	s.r.Then(s.write.promise(s.r, s.queue.items[0].chunk), func(goja.Value) {
		s.busy = false
		p.Resolve(nil)
		s.queue.shift()
		s.signalPressure()
		s.advance()
	}, func(reason goja.Value) {
		s.busy = false
		p.Reject(reason)
		s.reject(reason)
	})
}

func (s *writable) closeSink() {
	s.busy = true
	s.r.Then(s.close.promise(s.r, nil), func(goja.Value) {
		s.busy, s.state = false, closed
		s.closing.Resolve(nil)
		if s.aborting != nil {
			s.aborting.Resolve(nil)
		}
		if s.writer != nil {
			s.writer.closed.resolve()
		}
	}, func(reason goja.Value) {
		s.busy = false
		s.closing.Reject(reason)
		if s.aborting != nil {
			s.aborting.Reject(reason)
			s.aborting = nil
		}
		s.reject(reason)
	})
}

// fail starts to make the stream errored, unless it has ended.
func (s *writable) fail(reason goja.Value) {
	if s.state != open {
		return
	}
	s.state, s.failure = erroring, reason
	if s.writer != nil {
		s.writer.ready.reject(reason)
	}
	s.advance()
}

// reject is fail for the sink's own failure.
func (s *writable) reject(reason goja.Value) {
	s.fail(reason)
	s.advance()
}

func (s *writable) finishErroring() {
	s.state = errored
	s.queue.clear()
	for _, p := range s.writes {
		p.Reject(s.failure)
	}
	s.writes = nil
	tell := func(goja.Value) {
		if s.closing != nil {
			s.closing.Reject(s.failure)
		}
		if s.writer != nil {
			s.writer.closed.reject(s.failure)
		}
	}
	switch request := s.aborting; {
	case request == nil:
		tell(nil)
	case request.late:
		request.Reject(s.failure)
		tell(nil)
	default:
		aborted := s.abort.promise(s.r, s.failure)
		follow(s.r, request.Promise, aborted)
		s.r.Then(aborted, tell, tell)
	}
}

func (s *writable) ended() bool { return s.state == closed || s.state == errored }

// abortWith returns a promise.
func (s *writable) abortWith(reason goja.Value) goja.Value {
	if !s.ended() && s.abortedFor == nil {
		s.abortedFor = reason
		if s.signal != nil {
			s.signal.Abort(reason)
		}
	}
	if s.ended() {
		return resolved(s.r, goja.Undefined())
	}
	if s.aborting == nil {
		s.aborting = &abortRequest{Promise: s.r.NewPromise(), late: s.state == erroring}
	}
	promise := s.aborting.Object
	s.fail(reason)
	return promise
}

// requestClose returns a promise.
func (s *writable) requestClose() goja.Value {
	if s.ended() || s.closing != nil {
		return rejected(s.r, s.r.NewTypeError("Cannot close a writable stream that is closed, errored or has been requested to be closed"))
	}
	s.closing = new(s.r.NewPromise())
	s.signalPressure()
	s.advance()
	return s.closing.Object
}

func constructWritable(c js.Call) any {
	r, sink := c.Realm, c.Options(0)
	s := &writable{r: r, queue: queueFor(r, c.Options(1), 1)}
	if sink.Field("type") != nil {
		panic(c.RangeError("Invalid type is specified"))
	}
	controller := r.Create("WritableStreamDefaultController", writableController{s})
	s.write = methodOf(r, sink, "write", func(chunk goja.Value) []goja.Value { return []goja.Value{chunk, controller} })
	s.close = methodOf(r, sink, "close", func(goja.Value) []goja.Value { return nil })
	s.abort = methodOf(r, sink, "abort", alone)
	return s.startAfter(methodOf(r, sink, "start", func(goja.Value) []goja.Value { return alone(controller) }).start())
}

func writableBinding() js.Binding {
	unlocked := func(do func(c js.Call, s *writable) goja.Value) js.Member {
		return js.Method(func(c js.Call, s *writable) js.Value {
			if s.writer != nil {
				return rejected(c.Realm, c.NewTypeError("Cannot use a locked stream"))
			}
			return do(c, s)
		})
	}
	return js.Binding{Construct: constructWritable, Members: js.Members{
		"locked":    js.Prop(func(s *writable) bool { return s.writer != nil }),
		"abort":     unlocked(func(c js.Call, s *writable) goja.Value { return s.abortWith(c.Arg(0)) }),
		"close":     unlocked(func(_ js.Call, s *writable) goja.Value { return s.requestClose() }),
		"getWriter": js.Method(func(c js.Call, s *writable) js.Value { return c.Create("WritableStreamDefaultWriter", s.lock()) }),
	}}
}

type writableController struct{ *writable }

func writableControllerBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"error": js.Action(func(c js.Call, s writableController) { s.fail(c.Arg(0)) }),
		"signal": js.Cached(func(r *js.Realm, s writableController) js.Value {
			s.signal = domapi.NewSignal(r)
			if s.abortedFor != nil {
				s.signal.Abort(s.abortedFor)
			}
			return s.signal.Object
		}),
	}}
}
