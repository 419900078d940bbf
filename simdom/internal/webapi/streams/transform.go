package streams

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A transform is the Go side of a TransformStream, of its controller, and of the
// streams that are built on one.
type transform struct {
	r                      *js.Realm
	readable               *Readable
	writable               *writable
	convert, flush, cancel algorithm

	// wanted is pending while the readable side has backpressure.
	wanted *latch
	// finished is the promise of flush or cancel, of which only the first runs.
	finished goja.Value
}

// newTransform returns a stream whose sides have not started.
func newTransform(r *js.Realm, in, out queue) *transform {
	t := &transform{r: r, readable: newReadable(r, out), writable: &writable{r: r, queue: in}, wanted: newLatch(r)}
	t.writable.write = t.write
	t.writable.close = func(goja.Value) goja.Value { return t.finish(t.flush, nil, t.readable.Close) }
	t.writable.abort = func(reason goja.Value) goja.Value {
		return t.finish(t.cancel, reason, func() { t.readable.Fail(reason) })
	}
	t.readable.cancel = func(reason goja.Value) goja.Value {
		return t.finish(t.cancel, reason, func() { t.failWritable(reason) })
	}
	t.readable.pull = func(goja.Value) goja.Value {
		t.wanted.resolve()
		return nil
	}
	return t
}

func (t *transform) startAfter(result goja.Value) *transform {
	t.writable.startAfter(result)
	t.readable.startAfter(result)
	return t
}

func (t *transform) write(chunk goja.Value) goja.Value {
	p := t.r.NewPromise()
	t.r.Then(t.wanted.Object, func(goja.Value) {
		if t.writable.state == erroring {
			p.Reject(t.writable.failure)
			return
		}
		converted := t.convert.promise(t.r, chunk)
		t.r.Then(converted, ignore, t.fail)
		follow(t.r, p, converted)
	}, nil)
	return p.Object
}

func (t *transform) finish(last algorithm, reason goja.Value, then func()) goja.Value {
	if t.finished == nil {
		t.finished = last.promise(t.r, reason)
		t.r.Then(t.finished, func(goja.Value) { then() }, t.fail)
	}
	return t.finished
}

func (t *transform) enqueue(chunk goja.Value) {
	t.readable.requireOpen("enqueue a chunk into")
	t.readable.enqueue(chunk)
	if !t.readable.wantsChunk() && t.wanted.settled {
		t.wanted = newLatch(t.r)
	}
}

func (t *transform) fail(reason goja.Value) {
	t.readable.Fail(reason)
	t.failWritable(reason)
}

func (t *transform) failWritable(reason goja.Value) {
	t.writable.fail(reason)
	t.wanted.resolve()
}

func constructTransform(c js.Call) any {
	r, transformer := c.Realm, c.Options(0)
	t := newTransform(r, queueFor(r, c.Options(1), 1), queueFor(r, c.Options(2), 0))
	controller := r.Create("TransformStreamDefaultController", transformController{t})
	withController := func(goja.Value) []goja.Value { return alone(controller) }
	t.convert = methodOf(r, transformer, "transform", func(chunk goja.Value) []goja.Value { return []goja.Value{chunk, controller} })
	if t.convert == nil {
		t.convert = func(chunk goja.Value) goja.Value {
			t.enqueue(chunk)
			return nil
		}
	}
	t.flush, t.cancel = methodOf(r, transformer, "flush", withController), methodOf(r, transformer, "cancel", alone)
	return t.startAfter(methodOf(r, transformer, "start", withController).start())
}

// A sided is a transform, or something built on one.
type sided interface{ sides() *transform }

func (t *transform) sides() *transform { return t }

func sideMembers() js.Members {
	return js.Members{
		"readable": js.Prop(func(t sided) *goja.Object { return t.sides().readable.Object() }),
		"writable": js.Cached(func(r *js.Realm, t sided) js.Value { return r.Spawn("WritableStream", t.sides().writable) }),
	}
}

func transformBinding() js.Binding {
	return js.Binding{Construct: constructTransform, Members: sideMembers()}
}

type transformController struct{ *transform }

func transformControllerBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"desiredSize": js.Prop(func(t transformController) js.Value { return t.readable.desiredSize() }),
		"enqueue":     js.Action(func(c js.Call, t transformController) { t.enqueue(c.Arg(0)) }),
		"error":       js.Action(func(c js.Call, t transformController) { t.fail(c.Arg(0)) }),
		"terminate": js.Action(func(c js.Call, t transformController) {
			t.readable.Close()
			t.failWritable(c.NewTypeError("The transform stream has been terminated"))
		}),
	}}
}
