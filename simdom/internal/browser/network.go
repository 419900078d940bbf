package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

const (
	// Latency is the virtual time that a quick answer from the network takes. It is
	// there so that work which is already queued comes first, as in a browser.
	Latency = 5 * time.Millisecond
	// answerLimit ends the wait for an answer that a page can't go on without.
	answerLimit = time.Minute
)

// An Exchange is a request or a connection of a window, which ends with the window.
type Exchange struct {
	window   *Window
	job      *loop.Job
	canceled bool
}

// Cancel drops the request, and whatever of its answer has not been delivered. It takes nil.
func (x *Exchange) Cancel() {
	if x != nil {
		x.canceled = true
		x.job.Cancel()
	}
}

// deliver runs work in a task of the window, when the answer would have got there.
func (x *Exchange) deliver(work func()) {
	if x.window.closed {
		return
	}
	x.window.After(Latency, func() {
		if !x.canceled {
			work()
		}
	})
}

func (w *Window) newExchange() *Exchange {
	x := &Exchange{window: w, job: w.browser.loop.NewJob()}
	if len(w.jobs) == cap(w.jobs) {
		w.jobs = slices.DeleteFunc(w.jobs, (*loop.Job).Ended)
	}
	w.jobs = append(w.jobs, x.job)
	return x
}

// Stream makes a request for the window's document without waiting for it. The
// receiver is called in the window's tasks.
func (w *Window) Stream(req fetch.Request, to fetch.Receiver) *Exchange {
	x := w.newExchange()
	req.From = w.source()
	w.Post(func() { x.start(req, to) })
	return x
}

// Beacon is Stream for a request that goes out at once, and that outlives the window.
func (w *Window) Beacon(req fetch.Request, to fetch.Receiver) *Exchange {
	x := &Exchange{window: w, job: w.browser.loop.NewJob()}
	req.From = w.source()
	x.start(req, to)
	return x
}

func (x *Exchange) start(req fetch.Request, to fetch.Receiver) {
	b, start := x.window.browser, x.window.Elapsed()
	var answer *fetch.Response
	size := 0
	later := fetch.Receiver{
		Head: func(resp *fetch.Response) {
			answer, size = resp, len(resp.Body)
			x.deliver(func() { to.Head(resp) })
		},
		End: func(err error) {
			b.failForLimit(err)
			x.deliver(func() {
				if err == nil {
					x.window.recordTiming(&req, start, answer, size)
				}
				to.End(err)
			})
		},
	}
	if to.Data != nil {
		later.Data = func(piece []byte) {
			size += len(piece)
			x.deliver(func() { to.Data(piece) })
		}
	}
	b.client.Start(x.job, req, later)
}

// Load is Stream for a whole answer, or a network error.
func (w *Window) Load(req fetch.Request, done func(*fetch.Response, error)) *Exchange {
	return w.Stream(req, fetch.Whole(done))
}

// Dial opens a WebSocket at an http or https URL, and gives it to opened before
// the listener hears of it. Both are called in the window's tasks.
func (w *Window) Dial(url *fetch.URL, protocols []string, opened func(*fetch.Socket), to fetch.SocketListener) *Exchange {
	x := w.newExchange()
	req := fetch.Request{URL: url, From: w.source()}
	w.Post(func() {
		opened(w.browser.client.Dial(x.job, req, protocols, fetch.SocketListener{
			Open:    func(protocol string) { x.deliver(func() { to.Open(protocol) }) },
			Message: func(m fetch.Message) { x.deliver(func() { to.Message(m) }) },
			Close:   func(code int, reason string) { x.deliver(func() { to.Close(code, reason) }) },
		}))
	})
	return x
}

// Fetch makes a request that the window can't go on without, and waits for it. An
// error is a network error; one that is about a limit has failed the running call as well.
func (w *Window) Fetch(req fetch.Request) (*fetch.Response, error) {
	req.From = w.source()
	start := w.Elapsed()
	resp, err := w.browser.fetch(req)
	if err == nil {
		w.recordTiming(&req, start, resp, len(resp.Body))
	}
	return resp, err
}

func (b *Browser) fetch(req fetch.Request) (*fetch.Response, error) {
	if !b.proceed() {
		return nil, b.Failure()
	}
	ctx, cancel := context.WithTimeout(b.ctx, answerLimit)
	defer cancel()
	var held atomic.Int64
	resp, err := b.client.Do(driver.WithHold(ctx, func(d time.Duration) { held.Add(int64(d)) }), req)
	b.loop.Skip(time.Duration(held.Load()))
	b.failForLimit(err)
	if err != nil && ctx.Err() != nil {
		b.stop(ctx.Err(), req.String())
	}
	return resp, err
}

func (b *Browser) failForLimit(err error) {
	if limit, ok := errors.AsType[*driver.LimitError](err); ok {
		b.Fail(limit)
	}
}

// stop fails the call because its time is up, and names what the pages were waiting for.
func (b *Browser) stop(cause error, blockedOn ...string) {
	waits := slices.Concat(blockedOn, b.loop.Unanswered())
	b.Fail(fmt.Errorf("the simulator was stopped: %w", driver.Stopped(cause, waits)))
}
