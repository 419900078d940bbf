package loop

import (
	"context"
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const (
	// slice is the longest single wait. A wait counts for two slices at most, so
	// that a stalled machine does not make an answer slow.
	slice = 10 * time.Millisecond
	// backlog is how many posts may wait for the loop before jobs are held up.
	backlog = 32
)

// A Job is work that goes on in real time beside the loop: a request or a connection.
//
// The loop stands still for it for [driver.QuickAnswer] at most, so that a quick
// job takes no virtual time and runs stay repeatable. After that the loop goes
// on, but while it waits for the job its clock runs no faster than the real one.
type Job struct {
	// Name says what the job waits for.
	Name string

	loop   *Loop
	cancel context.CancelFunc
	lineage
	// essential is set if settling waits for it up to [driver.LoadLimit].
	essential bool
	released  bool // it stays open, and settling does not wait for its end
	returned  bool // all of its posts have reached the loop
	ended     bool
	started   time.Duration
	notBefore time.Duration // when its latest post is due
}

// An arrival is a post on its way to the loop.
type arrival struct {
	job  *Job
	run  func()
	at   time.Time
	hold time.Duration // of virtual time since the job started
	last bool
}

// A Post hands a task to the loop, from a job's goroutine. Tasks run in the order
// of their posts.
type Post func(task func())

// NewJob returns a job that has not started.
func (l *Loop) NewJob() *Job { return &Job{loop: l, cancel: func() {}} }

// Essential makes settling wait longer for the job, as for a tab's next document.
func (j *Job) Essential() { j.essential = true }

// Start runs work on a goroutine, and the tasks that it posts quickly before it
// returns. Those must not run scripts. The context ends when the job does.
func (j *Job) Start(work func(ctx context.Context, post Post)) {
	l := j.loop
	if j.ended {
		return
	}
	if l.inbox == nil {
		l.inbox = make(chan arrival, backlog)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(l.context()))
	j.cancel, j.lineage, j.started = cancel, l.inherit(), l.now
	l.jobs = append(l.jobs, j)
	l.patience = max(l.patience, slice)

	var hold time.Duration
	inbox := l.inbox
	send := func(run func(), last bool) {
		select {
		case inbox <- arrival{job: j, run: run, at: time.Now(), hold: hold, last: last}:
		case <-ctx.Done():
		}
	}
	go func() {
		defer send(j.Cancel, true)
		work(driver.WithHold(ctx, func(d time.Duration) { hold += d }), func(task func()) { send(task, false) })
	}()
	j.waitIfQuick()
}

// waitIfQuick waits while the job may yet turn out quick.
func (j *Job) waitIfQuick() {
	l := j.loop
	var waited time.Duration
	for waited < driver.QuickAnswer && !j.returned && !j.ended && !j.released && l.context().Err() == nil {
		got, took := l.receive(slice)
		waited += took
		if got.job == j && got.hold == 0 {
			j.returned = got.last
			got.run()
		} else {
			l.accept(got, l.now)
		}
	}
	if !j.returned && !j.ended {
		l.paid = max(l.paid, l.now+waited)
	}
}

// Release stops settling from waiting for the job's end, as a connection has none.
func (j *Job) Release() {
	j.released = true
	j.loop.patience = max(j.loop.patience, slice)
}

// ExpectReply makes settling wait a moment for the job's next post.
func (j *Job) ExpectReply() {
	if !j.loop.inherit().polls {
		j.loop.patience = driver.QuickAnswer
	}
}

// Cancel ends the job. No more of its tasks run. A nil job has ended.
func (j *Job) Cancel() {
	if j == nil || j.ended {
		return
	}
	j.ended = true
	j.cancel()
	j.loop.jobs = slices.DeleteFunc(j.loop.jobs, func(other *Job) bool { return other == j })
}

// Ended reports whether the job has run its last task, or was canceled.
func (j *Job) Ended() bool { return j.ended }

// awaited reports whether the running call set the job off, and waits for its end.
func (j *Job) awaited() bool { return j.cause == j.loop.call && !j.released && !j.polls }

// underWay reports whether the job still depends on the real world.
func (j *Job) underWay() bool { return !j.returned }

// Unanswered names the jobs that have not ended, oldest first, but for open connections.
func (l *Loop) Unanswered() []string {
	var names []string
	for _, j := range l.jobs {
		if !j.released {
			names = append(names, j.Name)
		}
	}
	return names
}

// Close cancels every job.
func (l *Loop) Close() {
	for len(l.jobs) > 0 {
		l.jobs[0].Cancel()
	}
}

// receive waits up to d for a post. It returns the zero arrival if none came.
func (l *Loop) receive(d time.Duration) (got arrival, took time.Duration) {
	start := time.Now()
	if l.timer == nil {
		l.timer = time.NewTimer(d)
	} else {
		l.timer.Reset(d)
	}
	defer l.timer.Stop()
	select {
	case got = <-l.inbox:
	case <-l.timer.C:
	}
	return got, min(time.Since(start), d+slice)
}

// collect queues the posts that have come.
func (l *Loop) collect() {
	for range len(l.inbox) {
		l.accept(<-l.inbox, l.now)
	}
}

// accept queues a post for a time, or as much later as its job was held.
func (l *Loop) accept(got arrival, due time.Duration) {
	j := got.job
	if j == nil || j.ended {
		return
	}
	j.returned = got.last
	j.notBefore = max(j.notBefore, due, j.started+got.hold)
	from := j.lineage
	if j.notBefore <= due && !j.awaited() {
		// What it brings is waited for, but not the request that a long poll makes next.
		from = lineage{cause: l.call, polls: !j.released}
	}
	l.push(j.notBefore, from, func() {
		if !j.ended {
			got.run()
		}
	})
}
