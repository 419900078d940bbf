package streams

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A Readable is the Go side of a ReadableStream and of its controller.
type Readable struct {
	r      *js.Realm
	object *goja.Object
	queue  queue
	pull   algorithm
	cancel algorithm

	closed    bool
	failure   goja.Value // or nil
	disturbed bool
	reader    *reader // or nil
	reads     []*read

	started, closing, pulling, pullAgain bool

	isBytes      bool
	autoAllocate int
}

// A read waits for a chunk, or for the stream's end.
type read struct {
	chunk func(goja.Value)
	end   func()
	fail  func(goja.Value)
	// into is set for a read that brings its own buffer.
	into *pullInto
}

// newReadable returns a stream that has not started.
func newReadable(r *js.Realm, q queue) *Readable { return &Readable{r: r, queue: q} }

// Bind implements [js.SelfAware].
func (s *Readable) Bind(_ *js.Realm, o *goja.Object) { s.object = o }

// Object returns the stream as scripts see it.
func (s *Readable) Object() *goja.Object {
	if s.object == nil {
		s.r.Spawn("ReadableStream", s)
	}
	return s.object
}

// Locked reports whether the stream has a reader.
func (s *Readable) Locked() bool { return s.reader != nil }

// Disturbed reports whether it has been read from or canceled.
func (s *Readable) Disturbed() bool { return s.disturbed }

func (s *Readable) startAfter(result goja.Value) *Readable {
	s.r.Then(result, func(goja.Value) {
		s.started = true
		s.pullIfNeeded()
	}, s.Fail)
	return s
}

func (s *Readable) readable() bool { return !s.closed && s.failure == nil }

func (s *Readable) takesChunks() bool { return s.readable() && !s.closing }

func (s *Readable) wantsChunk() bool {
	return s.takesChunks() && s.started && (len(s.reads) > 0 || s.queue.desiredSize() > 0)
}

func (s *Readable) pullIfNeeded() {
	switch {
	case s.pull == nil || !s.wantsChunk():
	case s.pulling:
		s.pullAgain = true
	default:
		s.pulling = true
		s.r.Then(s.pull.promise(s.r, nil), func(goja.Value) {
			again := s.pullAgain
			s.pulling, s.pullAgain = false, false
			if again {
				s.pullIfNeeded()
			}
		}, s.Fail)
	}
}

func (s *Readable) nextRead() *read {
	next := s.reads[0]
	s.reads = s.reads[1:]
	return next
}

// enqueue throws, and fails the stream, if the chunk can't be weighed.
func (s *Readable) enqueue(chunk goja.Value) {
	if !s.takesChunks() {
		return
	}
	if len(s.reads) > 0 && !s.isBytes {
		s.nextRead().chunk(chunk)
	} else if thrown := s.r.Try(func() { s.queue.push(s.r, chunk) }); thrown != nil {
		s.Fail(thrown.Value())
		panic(thrown)
	}
	s.serve()
}

// serve gives waiting reads what is queued, and then asks for more or closes.
func (s *Readable) serve() {
	for len(s.reads) > 0 && !s.queue.empty() {
		if into := s.reads[0].into; into != nil && into.byReader {
			s.fillFromQueue(into)
			continue
		}
		s.nextRead().chunk(s.queue.shift())
	}
	if s.closing && s.queue.empty() {
		s.finish()
	}
	s.pullIfNeeded()
}

// Close ends the stream once its chunks have been read.
func (s *Readable) Close() {
	if s.takesChunks() {
		s.closing = true
		s.serve()
	}
}

func (s *Readable) finish() {
	if !s.readable() {
		return
	}
	s.closed = true
	if s.reader != nil {
		s.reader.closed.resolve()
	}
	for len(s.reads) > 0 {
		s.nextRead().end()
	}
}

// Fail makes the stream errored, unless it has ended.
func (s *Readable) Fail(reason goja.Value) {
	if !s.readable() {
		return
	}
	s.failure = reason
	s.queue.clear()
	if s.reader != nil {
		s.reader.closed.reject(reason)
	}
	s.failReads(reason)
}

func (s *Readable) failReads(reason goja.Value) {
	for len(s.reads) > 0 {
		s.nextRead().fail(reason)
	}
}

func (s *Readable) read(next *read) {
	s.disturbed = true
	switch {
	case s.closed:
		next.end()
	case s.failure != nil:
		next.fail(s.failure)
	default:
		s.reads = append(s.reads, next)
		s.serve()
	}
}

// cancelWith returns a promise.
func (s *Readable) cancelWith(reason goja.Value) goja.Value {
	s.disturbed = true
	p := s.r.NewPromise()
	switch {
	case s.closed:
		p.Resolve(nil)
	case s.failure != nil:
		p.Reject(s.failure)
	default:
		s.queue.clear()
		s.finish()
		follow(s.r, p, s.cancel.promise(s.r, reason))
	}
	return p.Object
}

func constructReadable(c js.Call) any {
	r, source := c.Realm, c.Options(0)
	kind := source.Text("type", "")
	if kind != "" && kind != "bytes" {
		panic(c.NewTypeError("Invalid type is specified"))
	}
	s := newReadable(r, queueFor(r, c.Options(1), 1))
	class := "ReadableStreamDefaultController"
	if kind == "bytes" {
		class = "ReadableByteStreamController"
		s.isBytes, s.queue = true, queueFor(r, c.Options(1), 0)
		s.queue.size = byteLength
		s.autoAllocate = js.ToOffset(js.OrUndefined(source.Field("autoAllocateChunkSize")))
	}
	controller := r.Create(class, readableController{s})
	withController := func(goja.Value) []goja.Value { return alone(controller) }
	s.pull, s.cancel = methodOf(r, source, "pull", withController), methodOf(r, source, "cancel", alone)
	return s.startAfter(methodOf(r, source, "start", withController).start())
}

func readableBinding() js.Binding {
	return js.Binding{Construct: constructReadable, AsyncIterator: "values", Members: js.Members{
		"locked": js.Prop((*Readable).Locked),
		"cancel": js.Method(func(c js.Call, s *Readable) js.Value {
			if s.Locked() {
				return rejected(c.Realm, c.NewTypeError("Cannot cancel a locked stream"))
			}
			return s.cancelWith(c.Arg(0))
		}),
		"getReader":   js.Method(getReader),
		"values":      js.Method(iterate),
		"pipeTo":      js.Method(pipeTo),
		"pipeThrough": js.Method(pipeThrough),
		"tee": js.Method(func(c js.Call, s *Readable) js.Value {
			first, second := s.Tee()
			return c.NewArray(first.Object(), second.Object())
		}),
	}}
}

type readableController struct{ *Readable }

func (s *Readable) desiredSize() js.Value {
	switch {
	case s.failure != nil:
		return goja.Null()
	case s.closed:
		return 0
	}
	return s.queue.desiredSize()
}

func (s *Readable) requireOpen(doing string) {
	if !s.takesChunks() {
		panic(s.r.NewTypeError("Cannot %s a readable stream that is closed, errored or has been requested to be closed", doing))
	}
}

func readableControllerBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"desiredSize": js.Prop(func(s readableController) js.Value { return s.desiredSize() }),
		"error":       js.Action(func(c js.Call, s readableController) { s.Fail(c.Arg(0)) }),
		"enqueue": js.Action(func(c js.Call, s readableController) {
			s.requireOpen("enqueue a chunk into")
			s.enqueue(c.Arg(0))
		}),
		"close": js.Action(func(_ js.Call, s readableController) {
			s.requireOpen("close")
			s.Close()
		}),
	}}
}
