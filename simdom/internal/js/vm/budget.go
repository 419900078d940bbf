package vm

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/cputime"
)

// tick is how often the watchdog looks at running scripts.
const tick = 10 * time.Millisecond

// excusable is the least work that [Budget.Excuse] leaves out.
const excusable = 50 * time.Millisecond

// A Budget holds all the machines of one browser to the limits on time and
// memory, one call of the browser at a time. After the first failure no script
// runs until the next call begins.
type Budget struct {
	limits driver.Limits
	report func(error)
	// pending are the machines that may have microtasks to run.
	pending []*Machine

	mu         sync.Mutex // guards the rest, which the watchdog reads
	ctx        context.Context
	failure    error
	reported   bool
	running    []*Machine    // innermost last
	since      time.Time     // when the outermost began
	spent      time.Duration // in real time
	cpu        cpuShare
	excused    bool // while the time is not the scripts' own
	suspect    bool
	allocating bool
	watching   bool
	active     bool // since the last tick
	heap       heapShare
}

// NewBudget returns a budget that reports a call's first failure to report.
func NewBudget(limits driver.Limits, report func(error)) *Budget {
	return &Budget{limits: limits.WithDefaults(), report: report, ctx: context.Background()}
}

// Begin starts a call of the browser. Scripts stop when ctx ends.
func (b *Budget) Begin(ctx context.Context) {
	if b.failed() {
		b.Checkpoint() // drops what the failed call left behind
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ctx, b.failure, b.reported, b.spent, b.cpu = ctx, nil, false, 0, cpuShare{}
	b.allocating = false
	b.heap.carryOver()
}

// Checkpoint runs the microtasks of all machines, unless a script is running.
func (b *Budget) Checkpoint() {
	for len(b.running) == 0 && len(b.pending) > 0 {
		next := b.pending[0]
		b.pending = slices.Delete(b.pending, 0, 1)
		next.runMicrotasks()
	}
}

func (b *Budget) push(m *Machine) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failure != nil {
		return false
	}
	if len(b.running) == 0 {
		b.since, b.active = time.Now(), true
		if !b.watching {
			b.watching = true
			time.AfterFunc(tick, b.watch)
		}
	}
	if m.depth == 0 {
		m.ClearInterrupt()
	}
	b.running = append(b.running, m)
	return true
}

func (b *Budget) pop() {
	b.mu.Lock()
	last := b.running[len(b.running)-1]
	b.running = b.running[:len(b.running)-1]
	if len(b.running) == 0 {
		// The watchdog may never see scripts that are many but short.
		if b.spent += time.Since(b.since); b.cpu.of(b.spent) >= b.limits.ScriptTime {
			b.stop(last.limitError(driver.LimitScriptTime))
		}
	}
	failure, first := b.failure, !b.reported
	b.reported = failure != nil
	b.mu.Unlock()
	if failure != nil && first {
		b.report(failure)
	}
}

// suspectOfGrowth notes that a script has a loop which may fill memory. When the heap
// grows while several browsers run scripts, theirs are blamed first.
func (b *Budget) suspectOfGrowth() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.suspect = true
}

// Excuse runs f, within a script, without charging it to the budget. It is for
// work that other limits bound, such as compiling.
func (b *Budget) Excuse(f func()) {
	start := time.Now()
	b.mu.Lock()
	b.excused = true
	b.mu.Unlock()
	f()
	b.mu.Lock()
	defer b.mu.Unlock()
	// Short work is charged after all, or a loop of it would never end.
	if b.excused = false; time.Since(start) > excusable {
		b.since = b.since.Add(time.Since(start))
		b.heap.carryOver()
	}
}

// stop records a failure and interrupts the running scripts. The lock is held.
func (b *Budget) stop(err error) {
	if b.failure == nil {
		b.failure = err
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

// hasRun reports whether the running scripts began at least so long ago.
func (b *Budget) hasRun(d time.Duration) bool { return time.Since(b.since) >= d }

// watch runs every tick for as long as scripts keep running.
func (b *Budget) watch() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.active && len(b.running) == 0 {
		b.watching = false
		busy.leave(b)
		return
	}
	b.active = false
	defer time.AfterFunc(tick, b.watch)
	b.inspect()
}

// inspectAllocating inspects scripts that are seen to allocate much. For the rest
// of the call they answer for the heap's growth, whoever else runs.
func (b *Budget) inspectAllocating() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.allocating = true
	b.inspect()
}

// inspect stops the running scripts if they are past a limit. The lock is held.
func (b *Budget) inspect() {
	if len(b.running) == 0 || b.failure != nil || b.excused {
		return
	}
	b.cpu.sample(time.Now(), cputime.Used())
	m, spent := b.running[len(b.running)-1], b.cpu.of(b.spent+time.Since(b.since))
	likeliest := busy.update(busyEntry{b, b.suspect, spent}) || b.allocating
	switch {
	case b.ctx.Err() != nil:
		b.stop(fmt.Errorf("a script of %s was stopped: %w", m.url, b.ctx.Err()))
	case b.heap.exceeds(int64(b.limits.ScriptMemory), likeliest):
		b.stop(m.limitError(driver.LimitScriptMemory))
	case spent >= b.limits.ScriptTime && b.heap.filling:
		// It has failed either way, and a slow machine should name the same limit as a fast one.
		b.stop(m.limitError(driver.LimitScriptMemory))
	case spent >= b.limits.ScriptTime:
		b.stop(m.limitError(driver.LimitScriptTime))
	}
}
