package loop

import (
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const (
	// longestPacedWait is how much of one [Loop.Advance] passes in real time while a job is open.
	longestPacedWait = 10 * time.Second
	// longestCatchUp is how much of a pause has all its tasks run.
	longestCatchUp = 30 * time.Second
)

// Settle runs tasks until none that the current call set off is left, the
// settle limit has passed, or proceed, which is asked between tasks, says no.
func (l *Loop) Settle(proceed func() bool) {
	start, deadline := l.now, l.now+driver.SettleLimit
	lingering := driver.QuickAnswer
	for proceed() {
		l.collect()
		awaitsJob, paced := false, false
		for _, j := range l.jobs {
			if j.awaited() {
				awaitsJob, paced = true, paced || j.underWay()
			}
			if j.awaited() && j.essential {
				deadline = max(deadline, min(l.now+driver.SettleLimit, start+driver.LoadLimit))
			}
		}
		switch {
		case l.awaited == 0 && !awaitsJob:
			if !l.linger(&lingering) {
				return
			}
		case l.now >= deadline && !l.isDue(deadline):
			return
		default:
			// Stopping short lets an essential job move the deadline on.
			l.step(min(deadline, l.now+driver.SettleLimit/2), paced)
		}
	}
}

// linger gives open connections a moment to bring what the call's requests and
// messages have caused. It reports whether one did, and takes its time off left.
func (l *Loop) linger(left *time.Duration) bool {
	for l.patience > 0 && *left > 0 && slices.ContainsFunc(l.jobs, (*Job).underWay) {
		got, took := l.receive(min(l.patience, slice))
		*left -= took
		l.patience -= took
		if got.job != nil {
			l.patience = slice
			l.accept(got, l.now)
			return true
		}
	}
	return false
}

// Advance runs the tasks that fall due within d, while proceed allows. While a job
// is open that takes real time, as its server's clock is not virtual.
func (l *Loop) Advance(d time.Duration, proceed func() bool) {
	deadline, pacedUntil := l.now+d, l.now+longestPacedWait
	for proceed() {
		l.collect()
		if l.now >= deadline && !l.isDue(deadline) {
			return
		}
		l.step(deadline, l.now < pacedUntil && slices.ContainsFunc(l.jobs, (*Job).underWay))
	}
}

// CatchUp is Advance for real time that has just passed. After a long pause timers
// fire once and late, as on a machine that has slept.
func (l *Loop) CatchUp(d time.Duration, proceed func() bool) {
	end, deadline := l.now+d, l.now+min(d, longestCatchUp)
	for range len(l.inbox) {
		got := <-l.inbox
		l.accept(got, max(l.now, end-time.Since(got.at)))
	}
	for proceed() && l.isDue(deadline) {
		l.step(deadline, false)
	}
	l.now = max(l.now, end)
	for late := len(l.queue); late > 0 && proceed() && l.isDue(l.now); late-- {
		l.step(l.now, false)
	}
}

// Skip moves the clock on while a task waits for something. Tasks that fall due meanwhile run late.
func (l *Loop) Skip(d time.Duration) { l.now += d }

func (l *Loop) isDue(by time.Duration) bool {
	return len(l.queue) > 0 && max(l.queue[0].due, l.now) <= by
}

// step runs the next task or, if none is due by the deadline, moves the clock
// there. If paced, the clock moves only as far as real time has been waited.
func (l *Loop) step(deadline time.Duration, paced bool) {
	next := deadline
	if l.isDue(deadline) {
		next = l.queue[0].due
	}
	l.paid = max(l.paid, l.now)
	switch {
	case paced && next > l.paid:
		got, took := l.receive(min(next-l.paid, slice))
		l.paid += took
		l.now, l.busy = min(l.paid, next), 0
		l.accept(got, l.now)
	case l.isDue(deadline):
		l.run(l.queue[0])
	default:
		l.now = max(l.now, deadline)
	}
}

func (l *Loop) run(t *Task) {
	t.Cancel()
	l.busy++
	if t.due > l.now {
		l.now, l.busy = t.due, 0
	} else if l.busy > busyTasks {
		l.now += busyTick
	}
	l.running = t
	defer func() { l.running = nil }()
	t.run()
}
