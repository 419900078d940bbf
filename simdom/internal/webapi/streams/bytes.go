package streams

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// NewByteStream returns a stream that Go feeds. It calls canceled if its reader gives it up.
func NewByteStream(r *js.Realm, canceled func()) *Readable {
	s := newReadable(r, queue{size: byteLength})
	s.isBytes, s.started = true, true
	s.cancel = func(goja.Value) goja.Value {
		canceled()
		return nil
	}
	return s
}

// Of returns a stream that gives some bytes.
func Of(r *js.Realm, data string) *goja.Object {
	s := NewByteStream(r, func() {})
	s.EnqueueBytes([]byte(data))
	s.Close()
	return s.Object()
}

// EnqueueBytes adds a copy of data as a Uint8Array, unless it is empty.
func (s *Readable) EnqueueBytes(data []byte) {
	if len(data) > 0 {
		s.enqueue(s.r.ToJS(s.r.BytesFrom(string(data))))
	}
}

// A pullInto is the buffer of one read. Unlike Chrome's, it is not detached meanwhile.
type pullInto struct {
	view          *goja.Object
	memory        []byte
	filled, least int
	width         int  // of an element
	byReader      bool // and not allocated for the source
	request       *goja.Object
}

func newPullInto(r *js.Realm, view goja.Value) *pullInto {
	memory, ok := r.BytesOf(view)
	if !ok || len(memory) == 0 {
		panic(r.NewTypeError("The view must be an ArrayBufferView that is not empty"))
	}
	into := &pullInto{view: view.(*goja.Object), memory: memory, width: 1}
	if width := into.view.Get("BYTES_PER_ELEMENT"); width != nil {
		into.width = js.ToInt(width)
	}
	into.least = into.width
	return into
}

// slice returns a view of a kind on some of the buffer's bytes.
func (p *pullInto) slice(r *js.Realm, kind goja.Value, from, length int) goja.Value {
	offset := js.ToInt(p.view.Get("byteOffset")) + from
	made, err := r.New(kind, p.view.Get("buffer"), r.ToValue(offset), r.ToValue(length))
	js.Rethrow(err)
	return made
}

// rest is what the read has got. It is nil for a read without a buffer of its own.
func (p *pullInto) rest(r *js.Realm) goja.Value {
	if p == nil {
		return nil
	}
	return p.slice(r, p.view.Get("constructor"), 0, p.filled/p.width)
}

// fillFromQueue moves the first chunk, or as much as fits, into the first read's buffer.
func (s *Readable) fillFromQueue(into *pullInto) {
	bytes, _ := s.r.BytesOf(s.queue.shift())
	n := copy(into.memory[into.filled:], bytes)
	s.pushFront(bytes[n:])
	s.advance(into, n)
}

func (s *Readable) pushFront(bytes []byte) {
	if len(bytes) > 0 {
		s.queue.items = slices.Insert(s.queue.items, 0, queued{s.r.ToJS(s.r.BytesFrom(string(bytes))), float64(len(bytes))})
		s.queue.total += float64(len(bytes))
	}
}

// advance notes n more bytes in the first read's buffer, and ends the read if that is enough.
func (s *Readable) advance(into *pullInto, n int) {
	into.filled += n
	into.request = nil
	if into.filled < into.least || into.filled < len(into.memory) && !s.queue.empty() {
		return
	}
	whole := into.filled - into.filled%into.width
	s.pushFront(into.memory[whole:into.filled])
	s.nextRead().chunk(into.rest(s.r))
}

func (s *Readable) lockBytes() *reader {
	if !s.isBytes {
		panic(s.r.NewTypeError("Cannot use a BYOB reader with a non-byte stream"))
	}
	return s.lock()
}

func byobReaderBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return js.Arg[*Readable](c, 0, "ReadableStream").lockBytes() },
		Members: js.Members{
			"read": js.Method(func(c js.Call, rd *reader) js.Value {
				var into *pullInto
				if thrown := c.Try(func() { into = newPullInto(c.Realm, c.Arg(0)) }); thrown != nil {
					return rejected(c.Realm, thrown.Value())
				}
				into.byReader = true
				if least := c.Options(1).Field("min"); least != nil {
					into.least = min(max(js.ToOffset(least), 1)*into.width, len(into.memory))
				}
				return rd.promiseRead(c.Realm, into)
			}),
		}.With(readerMembers()),
	}
}

// A byobRequest is the Go side of a ReadableStreamBYOBRequest.
type byobRequest struct {
	stream *Readable
	into   *pullInto
}

func (q byobRequest) respond(n int) {
	s := q.stream
	if len(s.reads) == 0 || s.reads[0].into != q.into {
		return // The stream has closed, and the read has ended with it.
	}
	if q.into.filled+n > len(q.into.memory) {
		panic(s.r.RangeError("available read buffer is too small for specified number of bytes"))
	}
	s.advance(q.into, n)
	s.serve()
}

func currentRequest(r *js.Realm, s readableController) js.Value {
	if len(s.reads) == 0 || s.reads[0].into == nil && s.autoAllocate == 0 {
		return goja.Null()
	}
	first := s.reads[0]
	if first.into == nil {
		first.into = newPullInto(r, r.NewBuiltin("Uint8Array", r.ToValue(s.autoAllocate)))
	}
	if first.into.request == nil {
		first.into.request = r.Create("ReadableStreamBYOBRequest", byobRequest{s.Readable, first.into})
	}
	return first.into.request
}

func byteControllerBinding() js.Binding {
	return js.Binding{Members: readableControllerBinding().Members.With(js.Members{
		"byobRequest": js.Get(currentRequest),
		"enqueue": js.Action(func(c js.Call, s readableController) {
			bytes := newPullInto(c.Realm, c.Arg(0)).memory
			s.requireOpen("enqueue a chunk into")
			s.EnqueueBytes(bytes)
		}),
	})}
}

func byobRequestBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"view": js.Cached(func(r *js.Realm, q byobRequest) js.Value {
			return q.into.slice(r, r.Intrinsic("Uint8Array"), q.into.filled, len(q.into.memory)-q.into.filled)
		}),
		"respond": js.Action(func(c js.Call, q byobRequest) { q.respond(js.ToOffset(c.Arg(0))) }),
		"respondWithNewView": js.Action(func(c js.Call, q byobRequest) {
			bytes, _ := c.BytesOf(c.Arg(0))
			q.respond(copy(q.into.memory[q.into.filled:], bytes))
		}),
	}}
}
