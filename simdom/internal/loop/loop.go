// Package loop is the task queue of a simulated browser, on a virtual clock.
package loop

import (
	"container/heap"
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
	cause   int // the call that set it off, or unawaited
}

const unawaited = -1

// Now is the time since the loop started.
func (l *Loop) Now() time.Duration { return l.now }

// Begin starts a new call. Settling no longer waits for what is queued.
func (l *Loop) Begin() {
	l.call++
	l.awaited, l.busy = 0, 0
}

// After queues run for when delay has passed.
func (l *Loop) After(delay time.Duration, run func()) *Task {
	l.serial++
	t := &Task{loop: l, run: run, due: l.now + max(delay, 0), serial: l.serial, cause: l.call}
	switch {
	case delay > driver.SettleTimer:
		t.cause = unawaited
	case l.running != nil && l.running.cause != unawaited:
		t.cause = l.running.cause
	}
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

// Settle runs tasks until none that the current call set off is left, the
// settle limit has passed, or proceed, which is asked between tasks, says no.
func (l *Loop) Settle(proceed func() bool) {
	deadline := l.now + driver.SettleLimit
	for more := true; more && proceed() && l.awaited > 0; {
		more = l.step(deadline)
	}
}

// Advance runs the tasks that fall due within d, while proceed allows.
func (l *Loop) Advance(d time.Duration, proceed func() bool) {
	deadline := l.now + d
	for more := true; more && proceed(); {
		more = l.step(deadline)
	}
}

// step runs the next task or, if none is due by the deadline, moves the clock there.
func (l *Loop) step(deadline time.Duration) bool {
	if len(l.queue) == 0 || max(l.queue[0].due, l.now) > deadline {
		l.now = max(l.now, deadline)
		return false
	}
	t := l.queue[0]
	t.Cancel()
	if t.due > l.now {
		l.now, l.busy = t.due, 0
	} else if l.busy++; l.busy > busyTasks {
		l.now += busyTick
	}
	l.running = t
	defer func() { l.running = nil }()
	t.run()
	return true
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
