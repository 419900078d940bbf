package play

import (
	"context"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Watcher follows a scenario on pages that were changed under it.
type Watcher interface {
	// Observed hears of each observe, those that steps make to look things up too.
	Observed(ctx context.Context, at Place, observation engine.Observation)
	// Selector returns what a check should look for in place of its own selector.
	Selector(ctx context.Context, at Place, selector string) string
	// Threw hears of an uncaught page error that fails the scenario.
	Threw()
}

// A Place is where a scenario is.
type Place struct {
	Step    int // from 0
	Session *engine.Session
	// Browser is the real one, where no fault is used up.
	Browser driver.Browser
}

func (p *player) place() Place { return Place{p.number - 1, p.session, p.browser.Browser} }
