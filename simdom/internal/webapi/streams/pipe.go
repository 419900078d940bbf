package streams

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A pipe moves the chunks of one stream into another, and passes on how either ends.
type pipe struct {
	r      *js.Realm
	source *Readable
	dest   *writable
	reader *reader
	writer *writer

	preventClose, preventAbort, preventCancel bool

	result    js.Promise
	lastWrite goja.Value
	ending    bool
}

// startPipe throws if it can't start, and otherwise returns a promise of the end.
func startPipe(c js.Call, source *Readable, destination goja.Value) goja.Value {
	r, options := c.Realm, c.Options(1)
	dest := js.Arg[*writable](r.Arguments(destination), 0, "WritableStream")
	if source.Locked() || dest.writer != nil {
		panic(r.NewTypeError("Cannot pipe from or to a locked stream"))
	}
	p := &pipe{
		r: r, source: source, dest: dest, result: r.NewPromise(), lastWrite: goja.Undefined(),
		preventClose: options.Bool("preventClose"), preventAbort: options.Bool("preventAbort"), preventCancel: options.Bool("preventCancel"),
	}
	p.reader, p.writer, source.disturbed = source.lock(), dest.lock(), true
	if signal, ok := js.As[*domapi.AbortSignal](r, options.Field("signal")); ok {
		if signal.Reason != nil {
			p.abort(signal.Reason)
		}
		signal.Follow(func() { p.abort(signal.Reason) })
	}
	r.Then(p.reader.closed.Object, p.sourceClosed, p.sourceFailed)
	r.Then(p.writer.closed.Object, ignore, p.destFailed)
	if source.readable() && (dest.closing != nil || dest.state == closed) {
		p.destFailed(r.NewTypeError("Destination stream closed"))
	}
	p.pump()
	return p.result.Object
}

func (p *pipe) pump() {
	p.r.Then(p.writer.ready.Object, func(goja.Value) {
		if p.ending {
			return
		}
		p.source.read(&read{end: func() {}, fail: ignore, chunk: func(chunk goja.Value) {
			// The sink must not run inside the source's call of enqueue.
			p.r.QueueMicrotask(func() {
				if p.writer.stream != nil {
					p.lastWrite = p.dest.enqueue(chunk)
					p.r.Then(p.lastWrite, ignore, ignore)
					p.pump()
				}
			})
		}})
	}, ignore)
}

func (p *pipe) sourceClosed(goja.Value) {
	p.end(nil, !p.preventClose, func() goja.Value {
		if p.dest.state == errored {
			return rejected(p.r, p.dest.failure)
		}
		if p.dest.closing != nil {
			return goja.Undefined()
		}
		return p.dest.requestClose()
	})
}

func (p *pipe) sourceFailed(reason goja.Value) {
	p.end(reason, !p.preventAbort, func() goja.Value { return p.dest.abortWith(reason) })
}

func (p *pipe) destFailed(reason goja.Value) {
	p.end(reason, !p.preventCancel, func() goja.Value { return p.source.cancelWith(reason) })
}

func (p *pipe) abort(reason goja.Value) {
	p.end(reason, true, func() goja.Value {
		var actions []any
		if !p.preventAbort && p.dest.state == open {
			actions = append(actions, p.dest.abortWith(reason))
		}
		if !p.preventCancel && p.source.readable() {
			actions = append(actions, p.source.cancelWith(reason))
		}
		return p.r.Invoke(p.r.Intrinsic("Promise"), "all", p.r.NewArray(actions...))
	})
}

// end waits for the writes under way, then takes an action if it should, and
// settles the pipe's promise. The failure is nil for a pipe that has done its work.
func (p *pipe) end(failure goja.Value, acts bool, action func() goja.Value) {
	if p.ending {
		return
	}
	p.ending = true
	finish := func(failure goja.Value) {
		p.writer.release()
		p.reader.release()
		if failure != nil {
			p.result.Reject(failure)
		}
		p.result.Resolve(nil)
	}
	written := func(goja.Value) {
		outcome := goja.Undefined()
		if acts {
			outcome = action()
		}
		p.r.Then(outcome, func(goja.Value) { finish(failure) }, finish)
	}
	p.r.Then(p.lastWrite, written, written)
}

func pipeTo(c js.Call, s *Readable) js.Value {
	return algorithm(func(dest goja.Value) goja.Value { return startPipe(c, s, dest) }).promise(c.Realm, c.Arg(0))
}

func pipeThrough(c js.Call, s *Readable) js.Value {
	pair := c.Options(0)
	readable := js.OrUndefined(pair.Field("readable"))
	js.Arg[*Readable](c.Arguments(readable), 0, "ReadableStream")
	c.Then(startPipe(c, s, js.OrUndefined(pair.Field("writable"))), ignore, ignore)
	return readable
}
