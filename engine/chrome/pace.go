package chrome

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// On pages whose time is ours, the timers that settling does not wait for follow the
// clock of pace.js. Time passes there as it does on the simulator: by what a call waits
// for and by the caller's pauses, and not by how long the machine takes over a call.

const (
	// leastPause is the shortest gap between calls that is the caller's own doing.
	leastPause = time.Millisecond
	// paceStep is how often the pages hear of the time during a Wait.
	paceStep = 20 * time.Millisecond
)

// pacing is the browser's side of that clock.
type pacing struct {
	// passed is all that the pages have been told of, skips included.
	passed time.Duration
	// owed is too little to tell of yet.
	owed time.Duration
	// paused is when the part of the caller's pause began that is not yet owed. It is zero in a call.
	paused time.Time
	// reading is how long the calls since the last one that settled have taken.
	reading time.Duration
	settled bool // by the running call
	idle    *time.Timer
	// passing are answered when the timers that the last pass let go have run.
	passing []wire.Reply[runtime.EvaluateResult]
}

// pass lets time pass on the paced clock of every world. The caller holds the lock.
func (b *browser) pass(d time.Duration) {
	if !b.maySkip() {
		return
	}
	// Whole milliseconds add up exactly, so a wait reaches a timer of its own length.
	told := b.pacing.passed.Milliseconds()
	b.pacing.passed += d
	b.pacing.passing = nil
	script := fmt.Sprintf("%s?.pass(%d)", tracker, b.pacing.passed.Milliseconds()-told)
	for _, w := range b.trackedWorlds() {
		isWorker := w.session.tab == nil
		reply := wire.Send(w.session.Session, runtime.Evaluate, runtime.EvaluateParams{
			Expression: script, UniqueContextID: w.unique, AwaitPromise: new(true), DisableBreaks: &isWorker,
		})
		if !isWorker {
			b.pacing.passing = append(b.pacing.passing, reply)
		}
	}
}

// owe passes time once there is a noticeable amount, so that calls which follow each other closely stay repeatable.
func (b *browser) owe(d time.Duration) {
	b.pacing.owed += d
	if b.pacing.owed >= driver.QuickAnswer {
		b.pass(b.pacing.owed)
		b.pacing.owed = 0
	}
}

func (b *browser) heedsPauses() bool { return b.maySkip() && !b.env.Scripted }

// pause begins the caller's pause, after a call that took so long.
func (b *browser) pause(took time.Duration) {
	if !b.heedsPauses() {
		return
	}
	if b.pacing.settled {
		b.pacing.settled, b.pacing.reading, took = false, 0, 0
	}
	// A caller that does nothing but read is waiting for something.
	b.pacing.reading += took
	if b.pacing.reading > driver.SettleLimit {
		b.owe(took)
	}
	b.pacing.paused = time.Now()
	if b.pacing.idle == nil {
		b.pacing.idle = time.AfterFunc(driver.QuickAnswer, b.passPause)
	}
	b.pacing.idle.Reset(driver.QuickAnswer)
}

// passPause keeps the pages going for as long as no call comes.
func (b *browser) passPause() {
	b.update(func() {
		if b.pacing.paused.IsZero() || b.life.Err() != nil {
			return
		}
		b.owe(time.Since(b.pacing.paused))
		b.pacing.paused = time.Now()
		b.pacing.idle.Reset(driver.QuickAnswer)
	})
}

// endPause waits for the timers that fell due in the pause, which are not the next call's doing.
func (b *browser) endPause(ctx context.Context) {
	var passing []wire.Reply[runtime.EvaluateResult]
	b.update(func() {
		if paused := b.pacing.paused; !paused.IsZero() && time.Since(paused) >= leastPause {
			b.owe(time.Since(paused))
		}
		passing = b.pacing.passing
		b.pacing.paused, b.pacing.passing = time.Time{}, nil
	})
	if len(passing) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, driver.SettleLimit)
	defer cancel()
	for _, reply := range passing {
		_, _ = reply.Wait(ctx) // the call itself meets whatever is wrong with the page
	}
}

// passServing is called at each step of the settle clock. A slow answer costs the page its
// real time, so that the page's own timeouts fire. It returns how long the wait has been.
func (b *browser) passServing(waited time.Duration) time.Duration {
	if !b.serving() {
		return 0
	}
	waited += clockStep
	switch {
	case waited-clockStep > driver.QuickAnswer:
		b.pass(clockStep)
	case waited > driver.QuickAnswer:
		b.pass(waited)
	}
	return waited
}

// sleep lets d pass in real time, and on the paced clock with it.
func (b *browser) sleep(ctx context.Context, d time.Duration) error {
	start := time.Now()
	for told := time.Duration(0); told < d; {
		select {
		case <-time.After(min(paceStep, d-told)):
		case <-b.hub.conn.Done():
			return b.hub.conn.Err()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		slept := min(time.Since(start), d)
		b.update(func() { b.pass(slept - told) })
		told = slept
	}
	return nil
}

// Now returns the time on the paced clock, if the pages have one.
func (b *browser) Now() time.Time {
	if !b.maySkip() {
		return time.Now()
	}
	return b.env.Clock.Add(read(b, func() time.Duration { return b.pacing.passed }))
}
