package js

import (
	"context"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// A Browser is what an agent needs to know of the call that its scripts run in.
type Browser interface {
	Environment() driver.Environment
	Limits() driver.Limits
	// Context is that of the running call, and Calls counts the calls so far.
	Context() context.Context
	Calls() int
	Fail(err error)
	Failed() bool
}

// An Agent is what the realms of one browser share.
type Agent struct {
	Budget *vm.Budget

	platform *Platform
	browser  Browser
	call     int // the browser's call that the budget was last begun for
	realms   []*Realm
	states   states
}

// NewAgent returns an agent without realms.
func (p *Platform) NewAgent(b Browser) *Agent {
	return &Agent{Budget: vm.NewBudget(b.Limits(), b.Fail), platform: p, browser: b}
}

// Realms returns the realms that are open, oldest first, for reading only.
func (a *Agent) Realms() []*Realm { return a.realms }
