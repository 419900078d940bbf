// Package loop is the task queue of a simulated browser, on a virtual clock.
package loop

import (
	"container/heap"
	"context"
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const (
	// After this many tasks at one instant, each further task takes busyTick,
	// so that a page that posts tasks for ever reaches the settle limit.
	busyTasks = 1000
	busyTick  = time.Millisecond

	// Timers nested deeper than maxNesting wait at least nestedDelay.
	maxNesting  = 5
	nestedDelay = 4 * time.Millisecond
)

// A Loop runs tasks in the order in which they fall due. Time passes only when
// it has nothing to do. The zero value is ready for use.
type Loop struct {
	now     time.Duration
	queue   queue
	serial  int
	busy    int // tasks run since the clock last moved by itself
	call    int
	awaited int // queued tasks that the current call set off
	running *Task

	ctx   context.Context // of the current call
	jobs  []*Job          // those that have not ended
	inbox chan arrival
	timer *time.Timer
	// paid is how far the clock may go for the real time that has been waited.
	paid time.Duration
	// patience is how long settling waits for an open connection to bring something.
	patience time.Duration
}

// A Task is work that a [Loop] has queued.
type Task struct {
	loop    *Loop
	group   *Group
	run     func()
	due     time.Duration
	serial  int
	index   int // in the queue, or -1
	nesting int
	lineage
}

// A lineage says what led to a task or a job.
type lineage struct {
	cause int // the call that set it off, or unawaited
	// polls is set for what follows from an answer that an earlier call gave up on.
	polls bool
}

const unawaited = -1

// Now is the time since the loop started.
func (l *Loop) Now() time.Duration { return l.now }

// Begin starts a new call. Settling no longer waits for what is queued.
func (l *Loop) Begin(ctx context.Context) {
	l.call++
	l.ctx, l.awaited, l.busy, l.patience = ctx, 0, 0, 0
}

func (l *Loop) context() context.Context {
	if l.ctx == nil {
		return context.Background()
	}
	return l.ctx
}

// inherit returns the lineage of what starts now.
func (l *Loop) inherit() lineage {
	if l.running != nil && l.running.cause != unawaited {
		return l.running.lineage
	}
	return lineage{cause: l.call}
}

// After queues run for when delay has passed.
func (l *Loop) After(delay time.Duration, run func()) *Task {
	from := l.inherit()
	if delay > driver.SettleTimer {
		from.cause = unawaited
	}
	return l.push(l.now+max(delay, 0), from, run)
}

func (l *Loop) push(due time.Duration, from lineage, run func()) *Task {
	l.serial++
	t := &Task{loop: l, run: run, due: due, serial: l.serial, lineage: from}
	if t.cause == l.call {
		l.awaited++
	}
	heap.Push(&l.queue, t)
	return t
}

// Timer is After with the least delay that HTML gives to nested timers.
func (l *Loop) Timer(delay time.Duration, run func()) *Task {
	nesting := 1
	if l.running != nil {
		nesting += l.running.nesting
	}
	if nesting > maxNesting+1 {
		delay = max(delay, nestedDelay)
	}
	t := l.After(delay, run)
	t.nesting = nesting
	return t
}

// Cancel takes the task off the queue, if it is still there. A nil task is not.
func (t *Task) Cancel() {
	if t == nil || t.index < 0 {
		return
	}
	heap.Remove(&t.loop.queue, t.index)
	if t.cause == t.loop.call {
		t.loop.awaited--
	}
	if t.group != nil {
		t.group.queued--
	}
}

// Unawait keeps settling from waiting for a queued task.
func (t *Task) Unawait() {
	if t.cause == t.loop.call {
		t.loop.awaited--
	}
	t.cause = unawaited
}

// A Group holds tasks that are canceled together. The zero value is empty.
type Group struct{ queued int }

// Add puts a queued task into the group, and returns it.
func (g *Group) Add(t *Task) *Task {
	t.group = g
	g.queued++
	return t
}

// CancelGroup cancels the group's tasks, which frees what they hold on to.
func (l *Loop) CancelGroup(g *Group) {
	if g.queued == 0 {
		return
	}
	for _, t := range slices.Clone(l.queue) {
		if t.group == g {
			t.Cancel()
		}
	}
}

type queue []*Task

func (q queue) Len() int { return len(q) }

func (q queue) Less(i, j int) bool {
	if q[i].due != q[j].due {
		return q[i].due < q[j].due
	}
	return q[i].serial < q[j].serial
}

func (q queue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].index, q[j].index = i, j
}

func (q *queue) Push(x any) {
	t := x.(*Task)
	t.index = len(*q)
	*q = append(*q, t)
}

func (q *queue) Pop() any {
	last := len(*q) - 1
	t := (*q)[last]
	(*q)[last], t.index = nil, -1
	*q = (*q)[:last]
	return t
}
