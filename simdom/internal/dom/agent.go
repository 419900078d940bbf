package dom

import "github.com/agentbrowse-go/agentbrowse/engine/driver"

// An Agent is what the documents of one browser share: the count of their
// changes, the work that waits for a change to end, and the running call's failure.
type Agent struct {
	limits     driver.Limits
	microtasks func()
	version    int64 // counts every change to every document
	queued     []func()
	ranked     int      // counts the roots that have been given a rank
	held       []func() // events that wait for the end of HoldEvents
	holding    int
	batching   bool // in holdReactions
	failure    error
}

// NewAgent returns an agent that calls microtasks after each listener of a trusted event.
func NewAgent(limits driver.Limits, microtasks func()) *Agent {
	return &Agent{limits: limits, microtasks: microtasks}
}

// BeginCall forgets the failure of the last call, and the events that it left held.
func (a *Agent) BeginCall() { a.failure, a.holding, a.held, a.batching = nil, 0, nil, false }

// Fail ends the running call with an error, unless it has one. No further task
// or listener runs during that call.
func (a *Agent) Fail(err error) {
	if a.failure == nil {
		a.failure = err
	}
}

// Failure returns the error of the running call, or nil.
func (a *Agent) Failure() error { return a.failure }

// Failed reports whether the running call has failed.
func (a *Agent) Failed() bool { return a.failure != nil }

// Version differs after any change that a snapshot could show.
func (a *Agent) Version() int64 { return a.version }

// Invalidate notes a change that a snapshot could show and no document has counted.
func (a *Agent) Invalidate() { a.version++ }

// Later queues work that may run script, for when the tree is whole again.
func (a *Agent) Later(work func()) { a.queued = append(a.queued, work) }

// Flush runs the work that [Agent.Later] queued.
func (a *Agent) Flush() {
	if len(a.queued) == 0 || a.batching {
		return
	}
	queued := a.queued
	a.queued = nil
	for _, work := range queued {
		if a.failure == nil {
			work()
		}
	}
}

// holdReactions makes several changes, which run no script, and flushes once they are all made.
func (a *Agent) holdReactions(changes func()) {
	a.batching = true
	changes()
	a.batching = false
	a.Flush()
}
