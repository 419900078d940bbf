package vm

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// tick is how often the watchdog looks at running scripts.
const tick = 10 * time.Millisecond

// excusable is the least work that [Budget.Excuse] leaves out.
const excusable = 50 * time.Millisecond

// A Budget holds all the machines of one browser to the limits on time and
// memory, one call of the browser at a time. It charges them only their own CPU
// time and their own memory. After the first failure no script runs until the
// next call begins.
type Budget struct {
	limits driver.Limits
	report func(error)
	heap   heapShare
	// pending are the machines that may have microtasks to run.
	pending []*Machine

	mu       sync.Mutex // guards the rest, which the watchdog reads
	ctx      context.Context
	failure  error
	reported bool
	running  []*Machine // innermost last
	latest   *Machine
	// outside ends when the scripts are stopped. It is made on demand, for code that goja does not run.
	outside     context.Context
	stopOutside context.CancelFunc
	cpu         stopwatch
	// stretch is where on the stopwatch the running script began. Its microtasks belong to it.
	stretch  time.Duration
	excused  bool // while the time may not be the scripts' own
	watching bool
	active   bool // since the last tick
}

// NewBudget returns a budget that reports a call's first failure to report.
func NewBudget(limits driver.Limits, report func(error)) *Budget {
	b := &Budget{limits: limits.WithDefaults(), report: report, ctx: context.Background()}
	b.heap.owner = newOwner(b)
	return b
}

// Begin starts a call of the browser. Scripts stop when ctx ends.
func (b *Budget) Begin(ctx context.Context) {
	if b.failed() {
		b.Checkpoint() // drops what the failed call left behind
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ctx, b.failure, b.reported, b.stretch = ctx, nil, false, 0
	b.cpu.reset()
}

// Running reports whether a script is running. Only the goroutine that runs scripts may ask.
func (b *Budget) Running() bool { return len(b.running) > 0 }

// Checkpoint runs the microtasks of all machines, unless a script is running.
func (b *Budget) Checkpoint() {
	for len(b.running) == 0 && len(b.pending) > 0 {
		next := b.pending[0]
		b.pending = slices.Delete(b.pending, 0, 1)
		next.runMicrotasks()
	}
}

// push notes that a machine starts to run a script or, if continues is set, the
// microtasks of the last one. It reports false once the budget has failed.
func (b *Budget) push(m *Machine, continues bool) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failure != nil {
		return false
	}
	if len(b.running) == 0 {
		b.cpu.start()
		b.active = true
		if !continues {
			b.stretch = b.cpu.total
		}
	}
	if !b.watching {
		b.watching = true
		time.AfterFunc(tick, b.watch)
	}
	if m.depth == 0 {
		m.ClearInterrupt()
	}
	b.running, b.latest = append(b.running, m), m
	return true
}

func (b *Budget) pop() {
	b.mu.Lock()
	b.running = b.running[:len(b.running)-1]
	if len(b.running) == 0 {
		b.cpu.stop()
		b.checkTime()
	}
	failure, first := b.failure, !b.reported
	b.reported = failure != nil
	b.mu.Unlock()
	if failure != nil && first {
		b.report(failure)
	}
}

// Excuse runs f, within a script, without charging it to the budget. It is for
// work that other limits bound, such as compiling.
func (b *Budget) Excuse(f func()) {
	b.mu.Lock()
	before := b.cpu.total
	b.excused = true
	b.mu.Unlock()
	defer func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.excused = false
		// Short work is charged after all, or a loop of it would never end.
		if b.cpu.wanted && b.cpu.read()-before > excusable {
			b.cpu.total = before
		}
	}()
	chargeNobody(f)
}

// stop records a failure and interrupts the running scripts. The lock is held.
func (b *Budget) stop(err error) {
	if b.failure == nil {
		b.failure = err
	}
	if b.outside != nil {
		b.stopOutside()
		b.outside = nil
	}
	for _, m := range b.running {
		m.Interrupt(b.failure)
	}
}

func (b *Budget) fail(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stop(err)
}

func (b *Budget) failed() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.failure != nil
}

// checkTime stops scripts that have used up their time. The lock is held.
func (b *Budget) checkTime() {
	spent, limit := b.cpu.total, b.limits.ScriptTime
	if spent-b.stretch >= limit || spent/driver.StretchesPerCall >= limit {
		b.stop(b.latest.limitError(driver.LimitScriptTime))
	}
}

// checkMemory stops scripts that hold too much. It may take as long as a collection.
func (b *Budget) checkMemory() {
	if !b.heap.exceeds(int64(b.limits.ScriptMemory)) {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stop(b.latest.limitError(driver.LimitScriptMemory))
}

// watch runs every tick for as long as scripts keep running.
func (b *Budget) watch() {
	if b.inspect() {
		b.checkMemory()
		time.AfterFunc(tick, b.watch)
	}
}

// inspect stops scripts whose time is up, and reports whether any have run since the last tick.
func (b *Budget) inspect() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.watching = b.active || len(b.running) > 0
	b.active = false
	b.cpu.read()
	switch {
	case len(b.running) == 0:
	case b.ctx.Err() != nil:
		b.stop(fmt.Errorf("a script of %s was stopped: %w", b.latest.url, b.ctx.Err()))
	case !b.excused:
		b.checkTime()
	}
	return b.watching
}

// Context returns one that ends when the running scripts are stopped.
func (b *Budget) Context() context.Context {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.outside == nil {
		b.outside, b.stopOutside = context.WithCancel(context.Background())
	}
	return b.outside
}
