package streams

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A Stream is the Go side of a ReadableStream, of its reader and of its
// controller. It has no back pressure: its source is pulled when a read waits.
type Stream struct {
	r          *js.Realm
	source     js.Options
	controller goja.Value

	queue          []goja.Value
	reads          []js.Promise
	closed, locked bool
	failure        goja.Value // or nil
	// touched, if set, is called when the stream is first read or canceled.
	touched func()
}

func newStream(c js.Call) any {
	s := &Stream{r: c.Realm, source: c.Options(0)}
	s.controller = c.Create("ReadableStreamDefaultController", s)
	s.tell("start", s.controller)
	return s
}

// tell calls a method of the source, if it has it.
func (s *Stream) tell(name string, arg goja.Value) {
	if s.source.Field(name) != nil {
		s.r.Then(s.r.Invoke(s.source.Object, name, arg), nil, s.fail)
	}
}

func (s *Stream) fail(reason goja.Value) {
	s.failure = reason
	s.serve()
}

// serve settles the reads that can be.
func (s *Stream) serve() {
	for len(s.reads) > 0 && (len(s.queue) > 0 || s.closed || s.failure != nil) {
		read := s.reads[0]
		switch s.reads = s.reads[1:]; {
		case s.failure != nil:
			read.Reject(s.failure)
		case len(s.queue) > 0:
			chunk := s.queue[0]
			s.queue = s.queue[1:]
			read.Resolve(s.r.Record(js.Field("value", chunk), js.Field("done", false)))
		default:
			read.Resolve(s.r.Record(js.Field("value", nil), js.Field("done", true)))
		}
	}
}

func (s *Stream) read() *goja.Object {
	p := s.r.NewPromise()
	if s.reads = append(s.reads, p); s.touched != nil {
		s.touched()
	}
	if s.serve(); len(s.reads) > 0 {
		s.tell("pull", s.controller)
	}
	return p.Object
}

func cancelStream(c js.Call, s *Stream) js.Value {
	s.queue, s.closed = nil, true
	s.serve()
	s.tell("cancel", c.Arg(0))
	return c.Later(func() js.Value { return nil })
}

func (s *Stream) lock(c js.Call) {
	if s.locked {
		panic(c.NewTypeError("ReadableStream is locked"))
	}
	s.locked = true
}

// StreamOf returns a stream that gives some bytes in one chunk.
func StreamOf(r *js.Realm, data string, touched func()) *goja.Object {
	s := &Stream{r: r, closed: true, touched: touched}
	if data != "" {
		s.queue = []goja.Value{r.ToJS(r.BytesFrom(data))}
	}
	return r.Create("ReadableStream", s)
}

func streamBinding() js.Binding {
	return js.Binding{Construct: newStream, AsyncIterator: "values", Members: js.Members{
		"locked": js.Prop(func(s *Stream) bool { return s.locked }),
		"cancel": js.Method(cancelStream),
		"getReader": js.Method(func(c js.Call, s *Stream) js.Value {
			s.lock(c)
			return c.Create("ReadableStreamDefaultReader", s)
		}),
		"values": js.Method(func(c js.Call, s *Stream) js.Value {
			s.lock(c)
			return c.Record(js.Field("next", func(goja.FunctionCall) goja.Value { return s.read() }))
		}),
	}}
}

func streamReaderBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"read":        js.Method(func(_ js.Call, s *Stream) js.Value { return s.read() }),
		"cancel":      js.Method(cancelStream),
		"releaseLock": js.Action(func(_ js.Call, s *Stream) { s.locked = false }),
	}}
}

func streamControllerBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"error": js.Action(func(c js.Call, s *Stream) { s.fail(c.Arg(0)) }),
		"enqueue": js.Action(func(c js.Call, s *Stream) {
			s.queue = append(s.queue, c.Arg(0))
			s.serve()
		}),
		"close": js.Action(func(_ js.Call, s *Stream) {
			s.closed = true
			s.serve()
		}),
	}}
}
