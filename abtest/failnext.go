package abtest

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/internal/mirror"
)

// FailNext makes the session's next act really fail with a code, whatever its caller
// observes first. Just before that act it changes the page so that the engine finds
// the cause, and just after it changes the page back, so that a retry can succeed.
//
// An act that can't fail so is let through: validation_blocked waits for a submit,
// and target_readonly for a fill. Several calls fail several acts, in order. The test
// fails if a planned failure never came.
func FailNext(t testing.TB, s *engine.Session, code engine.Code) {
	t.Helper()
	opened := openedOf(t, s, "FailNext")
	if causeOf(code) == nil {
		t.Fatalf("abtest.FailNext: no page can make an act fail with %q; abtest.Provoke sets up any code", string(code))
	}
	planned := &opened.failures
	planned.mu.Lock()
	defer planned.mu.Unlock()
	planned.session, planned.codes = opened.Supervised, append(planned.codes, code)
}

// plannedFailures are those that [FailNext] asked for on one session.
type plannedFailures struct {
	mu      sync.Mutex
	session *harness.Supervised
	codes   []engine.Code
	// caused is the setup of the running act, if it is to fail.
	caused *setup
	misses []string
}

// around adds the hooks that bring the failures about.
func (p *plannedFailures) around(own engine.Hooks) engine.Hooks {
	return engine.Hooks{
		Before: func(ctx context.Context, call engine.Call) {
			if own.Before != nil {
				own.Before(ctx, call)
			}
			if call.Command == engine.CommandAct {
				p.cause(ctx, call)
			}
		},
		After: func(ctx context.Context, call engine.Call, report engine.Report) {
			if call.Command == engine.CommandAct {
				p.undo(ctx, report)
			}
			if own.After != nil {
				own.After(ctx, call, report)
			}
		},
	}
}

func (p *plannedFailures) cause(ctx context.Context, call engine.Call) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.codes) == 0 || p.caused != nil {
		return
	}
	s := p.session.Session
	top, err := s.ReadDOM(ctx)
	if err != nil {
		return // the act meets that itself
	}
	page := mirror.New(top)
	c := &setup{Call: call, page: page, restore: page.Checkpoint()}
	c.target, c.scope = page.Element(s.Node(call.Target)), page.Element(s.ScopeNode(call.Target))
	if c.target.Length() == 0 {
		return
	}
	isSetUp := causeOf(p.codes[0])(c)
	if !isSetUp {
		return
	}
	p.caused = c
	if c.fault != "" {
		err = p.session.Inject(ctx, c.fault)
	} else {
		err = commit(ctx, s, page, c.run(c.script)...)
	}
	if err != nil {
		p.misses = append(p.misses, fmt.Sprintf("abtest.FailNext could not set up %s: %v", p.codes[0], err))
	}
}

func (p *plannedFailures) undo(ctx context.Context, report engine.Report) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := p.caused
	if c == nil {
		return
	}
	code := p.codes[0]
	p.codes, p.caused = p.codes[1:], nil
	if engine.CodeOf(report.Err) != code {
		p.misses = append(p.misses, fmt.Sprintf("abtest.FailNext set up %s for %s, but the act ended as %s", code, c.Target, report.Result))
	}
	if c.fault == "" {
		c.restore()
		_ = commit(ctx, p.session.Session, c.page, c.run(c.undoScript)...) // a page that has gone needs no mending
	}
}

func (p *plannedFailures) unmet() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	misses := slices.Clone(p.misses)
	for _, code := range p.codes {
		misses = append(misses, fmt.Sprintf("abtest.FailNext: no act came that could fail with %s", code))
	}
	return misses
}

// run returns the change that runs a script in the target's frame, if there is a script.
func (c *setup) run(script string) []driver.DOMChange {
	if script == "" {
		return nil
	}
	return []driver.DOMChange{{Op: driver.RunScript, Node: c.page.Handle(c.target), Value: script}}
}
