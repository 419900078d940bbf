package wire

import (
	"context"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/chromedp"
)

// A Reply is the answer to a command that was sent. Nobody has to wait for it.
type Reply[R any] struct{ call *call }

// Send queues a command and returns at once, so that round trips overlap.
// Commands leave in the order of the calls.
func Send[P, R any](s *Session, cmd cdp.Command[P, R], params P) Reply[R] {
	return Then(s, cmd, params, nil)
}

// Then is [Send], and gives the browser's answer to f as a [Handler] gets an
// event. If the session ends first, f is not called.
func Then[P, R any](s *Session, cmd cdp.Command[P, R], params P, f func(R, error)) Reply[R] {
	reply := Reply[R]{&call{session: s, method: cmd.Method, done: make(chan struct{})}}
	if f != nil {
		reply.call.then = func() { f(reply.decode()) }
	}
	s.conn.send(reply.call, params)
	return reply
}

// Call sends a command and waits for its answer.
func Call[P, R any](ctx context.Context, s *Session, cmd cdp.Command[P, R], params P) (R, error) {
	return Send(s, cmd, params).Wait(ctx)
}

// Wait returns the answer, or the cause of the context's end.
func (r Reply[R]) Wait(ctx context.Context) (R, error) {
	select {
	case <-r.call.done:
		return r.decode()
	case <-ctx.Done():
		var none R
		return none, context.Cause(ctx)
	}
}

// Answered reports whether [Reply.Wait] would return at once.
func (r Reply[R]) Answered() bool {
	select {
	case <-r.call.done:
		return true
	default:
		return false
	}
}

func (r Reply[R]) decode() (R, error) {
	var result R
	if r.call.err != nil {
		return result, r.call.err
	}
	if err := jsonv2.Unmarshal(r.call.result, &result, chromedp.DefaultUnmarshalOptions); err != nil {
		return result, fmt.Errorf("reading the answer to %s: %w", r.call.method, err)
	}
	return result, nil
}

// Refused reports whether an error is the browser's own answer to a command, or
// says that the command's target has gone.
func Refused(err error) bool {
	var refusal *cdproto.Error
	return errors.As(err, &refusal) || errors.Is(err, ErrDetached)
}

// An Event is a message that the browser sent unasked.
type Event struct {
	Method string
	params jsonv2.Value
}

// On calls f if the event is of the given kind and has that kind's shape.
func On[E any](e Event, kind cdp.Event[E], f func(*E)) {
	if e.Method != kind.Method {
		return
	}
	var payload E
	if jsonv2.Unmarshal(e.params, &payload, chromedp.DefaultUnmarshalOptions) == nil {
		f(&payload)
	}
}
