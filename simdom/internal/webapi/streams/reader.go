package streams

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A reader is the Go side of either kind of reader.
type reader struct {
	stream *Readable // nil once it is released
	closed *latch
}

// lock throws if the stream has a reader.
func (s *Readable) lock() *reader {
	if s.Locked() {
		panic(s.r.NewTypeError("ReadableStream is locked"))
	}
	s.reader = &reader{stream: s, closed: newLatch(s.r)}
	if s.closed {
		s.reader.closed.resolve()
	} else if s.failure != nil {
		s.reader.closed.reject(s.failure)
	}
	return s.reader
}

func (rd *reader) release() {
	s := rd.stream
	if s == nil {
		return
	}
	released := s.r.NewTypeError("Releasing Default reader")
	rd.closed.reject(released)
	rd.stream, s.reader = nil, nil
	s.failReads(released)
}

func iterationResult(r *js.Realm, value goja.Value, done bool) *goja.Object {
	return r.Record(js.Field("done", done), js.Field("value", js.OrUndefined(value)))
}

// promiseRead returns a promise of the next chunk.
func (rd *reader) promiseRead(r *js.Realm, into *pullInto) js.Value {
	if rd.stream == nil {
		return rejected(r, r.NewTypeError("This readable stream reader has been released"))
	}
	p := r.NewPromise()
	rd.stream.read(&read{
		into:  into,
		chunk: func(chunk goja.Value) { p.Resolve(iterationResult(r, chunk, false)) },
		end:   func() { p.Resolve(iterationResult(r, into.rest(r), true)) },
		fail:  func(reason goja.Value) { p.Reject(reason) },
	})
	return p.Object
}

func getReader(c js.Call, s *Readable) js.Value {
	switch mode := c.Options(0).Text("mode", ""); mode {
	case "":
		return c.Create("ReadableStreamDefaultReader", s.lock())
	case "byob":
		return c.Create("ReadableStreamBYOBReader", s.lockBytes())
	default:
		panic(c.NewTypeError("The provided value '%s' is not a valid enum value of type ReadableStreamReaderMode.", mode))
	}
}

func readerMembers() js.Members {
	return js.Members{
		"closed":      js.Prop(func(rd *reader) *goja.Object { return rd.closed.Object }),
		"releaseLock": js.Action(func(_ js.Call, rd *reader) { rd.release() }),
		"cancel": js.Method(func(c js.Call, rd *reader) js.Value {
			if rd.stream == nil {
				return rejected(c.Realm, c.NewTypeError("This readable stream reader has been released"))
			}
			return rd.stream.cancelWith(c.Arg(0))
		}),
	}
}

func readerBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return js.Arg[*Readable](c, 0, "ReadableStream").lock() },
		Members: js.Members{
			"read": js.Method(func(c js.Call, rd *reader) js.Value { return rd.promiseRead(c.Realm, nil) }),
		}.With(readerMembers()),
	}
}

// iterate returns the stream's asynchronous iterator.
func iterate(c js.Call, s *Readable) js.Value {
	r, rd, keepOpen := c.Realm, s.lock(), c.Options(0).Bool("preventCancel")
	next := func(goja.FunctionCall) goja.Value {
		p := r.NewPromise()
		if rd.stream == nil {
			p.Resolve(iterationResult(r, nil, true))
			return p.Object
		}
		s.read(&read{
			chunk: func(chunk goja.Value) { p.Resolve(iterationResult(r, chunk, false)) },
			end: func() {
				p.Resolve(iterationResult(r, nil, true))
				r.QueueMicrotask(rd.release)
			},
			fail: func(reason goja.Value) {
				p.Reject(reason)
				r.QueueMicrotask(rd.release)
			},
		})
		return p.Object
	}
	leave := func(call goja.FunctionCall) goja.Value {
		p, value, canceled := r.NewPromise(), call.Argument(0), goja.Undefined()
		if rd.stream != nil && !keepOpen {
			canceled = s.cancelWith(value)
		}
		rd.release()
		r.Then(canceled, func(goja.Value) { p.Resolve(iterationResult(r, value, true)) }, func(reason goja.Value) { p.Reject(reason) })
		return p.Object
	}
	iterator := r.Record(js.Field("next", r.Function("next", next)), js.Field("return", r.Function("return", leave)))
	if symbol, ok := r.Intrinsic("Symbol").Get("asyncIterator").(*goja.Symbol); ok {
		js.HideSymbol(iterator, symbol, r.ToValue(func(call goja.FunctionCall) goja.Value { return call.This }))
	}
	return iterator
}

// ReadAll locks the stream, and collects its bytes.
func (s *Readable) ReadAll(done func([]byte), failed func(goja.Value)) {
	s.lock()
	all := []byte{}
	var next func()
	next = func() {
		s.read(&read{end: func() { done(all) }, fail: failed, chunk: func(chunk goja.Value) {
			bytes, ok := s.r.BytesOf(chunk)
			if !ok {
				failed(s.r.NewTypeError("Received non-Uint8Array chunk"))
				return
			}
			all = append(all, bytes...)
			s.r.QueueMicrotask(next)
		}})
	}
	next()
}

// Tee locks the stream, and returns two that each give all of its chunks.
func (s *Readable) Tee() (*Readable, *Readable) {
	r, rd := s.r, s.lock()
	branches := [2]*Readable{newReadable(r, queue{highWaterMark: 1}), newReadable(r, queue{highWaterMark: 1})}
	bothCanceled := r.NewPromise()
	var reasons [2]goja.Value
	reading := false
	pull := func(goja.Value) goja.Value {
		if reading {
			return nil
		}
		reading = true
		s.read(&read{fail: ignore, chunk: func(chunk goja.Value) {
			r.QueueMicrotask(func() {
				reading = false
				branches[0].enqueue(chunk)
				branches[1].enqueue(chunk)
			})
		}, end: func() {}})
		return nil
	}
	for i, branch := range branches {
		branch.pull, branch.cancel = pull, func(reason goja.Value) goja.Value {
			reasons[i] = reason
			if reasons[1-i] != nil {
				bothCanceled.Resolve(s.cancelWith(r.NewArray(reasons[0], reasons[1])))
			}
			return bothCanceled.Object
		}
		branch.startAfter(goja.Undefined())
		// The last chunk's microtask was queued first.
		r.Then(rd.closed.Object, func(goja.Value) { branch.Close() }, branch.Fail)
	}
	settle := func(goja.Value) { bothCanceled.Resolve(nil) }
	r.Then(rd.closed.Object, settle, settle)
	return branches[0], branches[1]
}
