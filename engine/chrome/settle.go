package chrome

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const clockStep = 50 * time.Millisecond

var errStillBusy = errors.New("the page is still busy")

// begin forgets what earlier calls set off.
func (b *browser) begin() {
	b.update(func() {
		b.activity.Requested = false
		b.pacing.settled = true
		b.stirs++
		clear(b.requests)
		for _, x := range b.exchanges {
			x.awaited = false
		}
		for _, t := range b.tabs {
			for _, f := range t.frames {
				f.loading, f.scheduled, f.typed, f.hops, f.refusal = false, false, false, 0, nil
			}
		}
	})
}

func (b *browser) takeActivity() (activity driver.Activity) {
	b.update(func() { activity, b.activity = b.activity, driver.Activity{} })
	return activity
}

// settle waits by the settle rule. With render it also waits for each tab to
// draw, which is when Chrome runs autofocus, observers and some events.
func (b *browser) settle(ctx context.Context, render bool) error {
	limited, stop := context.WithCancelCause(ctx)
	var ticking sync.WaitGroup
	var spent atomic.Int64 // of the page's time
	ticking.Go(func() { b.runSettleClock(limited, &spent, stop) })
	err := b.awaitQuiet(limited, render, &spent)
	stop(nil)
	ticking.Wait()
	if errors.Is(err, errStillBusy) {
		return b.abandon(ctx)
	}
	return err
}

// runSettleClock stops the wait after [driver.SettleLimit] of the page's time.
// Time that Chrome takes to start a renderer and parse is the machine's, and a
// busy machine must not change what a command sees. Nor does the wait for what
// a page can't be shown without count.
func (b *browser) runSettleClock(ctx context.Context, spent *atomic.Int64, stop context.CancelCauseFunc) {
	ticker := time.NewTicker(clockStep)
	defer ticker.Stop()
	start := time.Now()
	var served time.Duration // how long the server has kept the pages waiting
	for time.Duration(spent.Load()) < driver.SettleLimit && time.Since(start) < driver.LoadLimit {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if !read(b, b.excused) {
			spent.Add(int64(clockStep))
		}
		b.update(func() { served = b.passServing(served) })
	}
	stop(errStillBusy)
}

func (b *browser) loading() bool {
	for _, t := range b.tabs {
		for _, f := range t.frames {
			if f.loading || f.scheduled {
				return true
			}
		}
	}
	return !b.setUp()
}

// excused reports whether the settle clock stands still.
func (b *browser) excused() bool {
	for _, r := range b.requests {
		if r.essential {
			return true
		}
	}
	waitsForServer := b.serving() || b.env.Transport == nil && len(b.requests) > 0
	return b.loading() && !waitsForServer
}

// serving reports whether the running call waits for the transport, or for a WebSocket to open.
func (b *browser) serving() bool {
	for _, x := range b.exchanges {
		if x.open && x.awaited {
			return true
		}
	}
	return false
}

// idle reports whether nothing that we can see from outside the pages goes on.
func (b *browser) idle() bool {
	for _, r := range b.requests {
		if r.kind != network.ResourceTypeDocument { // its frame tells when that is done
			return false
		}
	}
	return !b.serving() && !b.loading() && !time.Now().Before(b.newsUntil)
}

// awaitQuiet asks every document and worker to answer when its own work is
// done, until a round passes in which none of them can have started another's.
// Where all that is left waits for time to pass, it skips that time if it may.
func (b *browser) awaitQuiet(ctx context.Context, render bool, spent *atomic.Int64) error {
	skips := 0
	var lag time.Duration // of documents to come
	defer func() {
		if lag > 0 {
			b.leadNewDocuments()
		}
	}()
	for round := 0; ; round++ {
		if err := b.await(ctx, b.idle); err != nil {
			return err
		}
		var before int
		var worlds []world
		b.update(func() { before, worlds = b.stirs, b.trackedWorlds() })
		state, err := b.askTrackers(ctx, worlds, fmt.Sprintf("quiet(%t, %t, %t)", render, b.maySkip(), skips > 0))
		if err != nil {
			return err
		}
		// Between worlds, a message may be on its way until a whole round, begun
		// after all had answered, finds that nothing happened.
		messages := len(worlds) > 1 && (state.Stirred || round == 0)
		if messages || read(b, func() bool { return b.stirs != before || !b.idle() }) {
			continue
		}
		if !state.Waits {
			return nil
		}
		left := driver.SettleLimit - time.Duration(spent.Load())
		if left <= 0 {
			return errStillBusy
		}
		step := min(state.timeToNext(), left)
		b.skip(worlds, step)
		spent.Add(int64(step))
		skips++
		lag += step
		if skips <= promptSkips || lag >= mostLag {
			b.leadNewDocuments()
			lag = 0
		}
	}
}

// trackedWorlds returns the worlds that run settle.js and can answer now.
func (b *browser) trackedWorlds() []world {
	var worlds []world
	for _, t := range b.tabs {
		for _, f := range t.frames {
			if s := f.main.session; s != nil && !s.held() {
				worlds = append(worlds, f.main)
			}
		}
	}
	for _, s := range b.sessions {
		if s.tab == nil && s.ready && !s.crashed && (s.abandoning == nil || s.abandoning.Answered()) {
			worlds = append(worlds, world{session: s})
		}
	}
	return worlds
}

// held reports whether Chrome holds back the session's commands until a
// navigation commits.
func (s *session) held() bool {
	root := s.frame(cdp.FrameID(s.target))
	return root != nil && root.navigating
}

// A trackerState is what a method of settle.js answers.
type trackerState struct {
	Stirred bool `json:"stirred"`
	Closed  bool `json:"closed"`
	// Waits is set if work is left, and Next is how many milliseconds may be skipped.
	Waits bool     `json:"waits"`
	Next  *float64 `json:"next"`
}

func (s trackerState) timeToNext() time.Duration {
	if s.Next == nil {
		return driver.SettleTimer
	}
	return time.Duration(math.Ceil(*s.Next)) * time.Millisecond
}

// add makes it the state of one more world too.
func (s *trackerState) add(other trackerState) {
	s.Stirred, s.Waits = s.Stirred || other.Stirred, s.Waits || other.Waits
	if other.timeToNext() < s.timeToNext() {
		s.Next = other.Next
	}
}

func (b *browser) askTrackers(ctx context.Context, worlds []world, method string) (all trackerState, err error) {
	replies := make([]wire.Reply[runtime.EvaluateResult], len(worlds))
	for i, w := range worlds {
		replies[i] = wire.Send(w.session.Session, runtime.Evaluate, runtime.EvaluateParams{
			Expression: tracker + "?." + method, UniqueContextID: w.unique, AwaitPromise: new(true), ReturnByValue: new(true),
			DisableBreaks: new(w.session.tab == nil),
		})
	}
	for i, reply := range replies {
		answer, err := reply.Wait(ctx)
		if wire.Refused(err) || errors.Is(err, errCrashed) {
			all.Stirred = true // the world has gone, and an event has told or will tell
			continue
		}
		if err != nil {
			return all, err
		}
		var state trackerState
		if decode(answer.Result.Value, &state) != nil {
			continue // scripts can't run there
		}
		all.add(state)
		if s := worlds[i].session; state.Closed && s.kind == typePage {
			if err := b.await(ctx, func() bool { return b.tab(s.target) == nil }); err != nil {
				return all, err
			}
		}
	}
	return all, nil
}

// abandon tells the pages that what they are doing is no later call's to wait
// for. A script that never yields keeps it waiting until the watchdog ends it.
func (b *browser) abandon(ctx context.Context) error {
	worlds := read(b, func() (frames []world) {
		for _, w := range b.trackedWorlds() {
			if w.session.tab != nil {
				frames = append(frames, w)
			} else { // a worker that never yields holds up no page
				w.session.abandoning = new(wire.Send(w.session.Session, runtime.Evaluate, runtime.EvaluateParams{Expression: tracker + "?.abandon()"}))
			}
		}
		return frames
	})
	_, err := b.askTrackers(ctx, worlds, "abandon()")
	return err
}
