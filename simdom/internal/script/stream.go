package script

import (
	"github.com/dop251/goja"
)

// A stream is the Go side of a ReadableStream, of its reader and of its
// controller. It has no back pressure: its source is pulled when a read waits.
type stream struct {
	r          *realm
	source     options
	controller goja.Value

	queue          []goja.Value
	reads          []promise
	closed, locked bool
	failure        goja.Value // or nil
	// touched, if set, is called when the stream is first read or canceled.
	touched func()
}

func newStream(c call) any {
	s := &stream{r: c.realm, source: c.options(0)}
	s.controller = c.create("ReadableStreamDefaultController", s)
	s.tell("start", s.controller)
	return s
}

// tell calls a method of the source, if it has it.
func (s *stream) tell(name string, arg goja.Value) {
	if s.source.get(name) != nil {
		s.r.then(s.r.invoke(s.source.Object, name, arg), nil, s.fail)
	}
}

func (s *stream) fail(reason goja.Value) {
	s.failure = reason
	s.serve()
}

// serve settles the reads that can be.
func (s *stream) serve() {
	for len(s.reads) > 0 && (len(s.queue) > 0 || s.closed || s.failure != nil) {
		read := s.reads[0]
		switch s.reads = s.reads[1:]; {
		case s.failure != nil:
			read.reject(s.failure)
		case len(s.queue) > 0:
			chunk := s.queue[0]
			s.queue = s.queue[1:]
			read.resolve(s.r.record(pair{"value", chunk}, pair{"done", false}))
		default:
			read.resolve(s.r.record(pair{"value", nil}, pair{"done", true}))
		}
	}
}

func (s *stream) read() *goja.Object {
	p := s.r.newPromise()
	if s.reads = append(s.reads, p); s.touched != nil {
		s.touched()
	}
	if s.serve(); len(s.reads) > 0 {
		s.tell("pull", s.controller)
	}
	return p.object
}

func cancelStream(c call, s *stream) value {
	s.queue, s.closed = nil, true
	s.serve()
	s.tell("cancel", c.arg(0))
	return c.later(func() value { return nil })
}

func (s *stream) lock(c call) {
	if s.locked {
		panic(c.NewTypeError("ReadableStream is locked"))
	}
	s.locked = true
}

// streamOf returns a stream that gives some bytes in one chunk.
func (r *realm) streamOf(data string, touched func()) *goja.Object {
	s := &stream{r: r, closed: true, touched: touched}
	if data != "" {
		s.queue = []goja.Value{r.toJS(r.bytesFrom(data))}
	}
	return r.create("ReadableStream", s)
}

func streamBinding() binding {
	return binding{construct: newStream, asyncIterator: "values", members: members{
		"locked": prop(func(s *stream) bool { return s.locked }),
		"cancel": method(cancelStream),
		"getReader": method(func(c call, s *stream) value {
			s.lock(c)
			return c.create("ReadableStreamDefaultReader", s)
		}),
		"values": method(func(c call, s *stream) value {
			s.lock(c)
			return c.record(pair{"next", func(goja.FunctionCall) goja.Value { return s.read() }})
		}),
	}}
}

func streamReaderBinding() binding {
	return binding{members: members{
		"read":        method(func(_ call, s *stream) value { return s.read() }),
		"cancel":      method(cancelStream),
		"releaseLock": action(func(_ call, s *stream) { s.locked = false }),
	}}
}

func streamControllerBinding() binding {
	return binding{members: members{
		"error": action(func(c call, s *stream) { s.fail(c.arg(0)) }),
		"enqueue": action(func(c call, s *stream) {
			s.queue = append(s.queue, c.arg(0))
			s.serve()
		}),
		"close": action(func(_ call, s *stream) {
			s.closed = true
			s.serve()
		}),
	}}
}
