package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/internal/secretwatch"
)

// A Supervisor holds a session that Go code drives to what a scenario is held to: no
// leak, no uncaught page error, and nothing that the simulator lacks. It is safe for
// concurrent use.
type Supervisor struct {
	Session *engine.Session

	browser      *interceptor
	stopWatching func()

	mu sync.Mutex
	// judge has the leak check, and gathers the failures.
	judge   *player
	filling int // protected fills that are running
}

// Supervise launches a session.
func Supervise(ctx context.Context, stage Stage, options engine.Options, allowPageErrors bool) (*Supervisor, error) {
	judge := newPlayer(&scenario.Scenario{}, stage)
	judge.scenario.AllowPageErrors, judge.drivenFromGo = allowPageErrors, true
	s := &Supervisor{browser: judge.browser, judge: judge}
	s.browser.launcher, s.browser.onInput = stage.Launcher, s.noteInput
	judge.searchForTokens(options.State)

	own := options.Hooks
	options.Hooks.Before = func(ctx context.Context, call engine.Call) {
		s.countFill(call, 1)
		if own.Before != nil {
			own.Before(ctx, call)
		}
	}
	options.Hooks.After = func(ctx context.Context, call engine.Call, report engine.Report) {
		s.countFill(call, -1)
		s.inspect(call, report)
		if own.After != nil {
			own.After(ctx, call, report)
		}
	}
	if model := options.Assist; model != nil {
		options.Assist = supervisedModel{s, model}
	}
	var err error
	if s.Session, err = engine.Launch(ctx, s.browser, options); err != nil {
		return nil, err
	}
	s.locked(func() { judge.session = s.Session })
	s.stopWatching = secretwatch.Watch(s.Session, s.noteValues)
	return s, nil
}

func (s *Supervisor) locked(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

func (s *Supervisor) countFill(call engine.Call, change int) {
	if call.Command == engine.CommandProtectedFill {
		s.locked(func() { s.filling += change })
	}
}

func (s *Supervisor) noteInput(text string) {
	s.locked(func() {
		if s.filling > 0 {
			s.judge.Secrets.Sent(text)
		}
	})
}

func (s *Supervisor) noteValues(form engine.Form, values map[forms.Key]string) {
	s.locked(func() {
		for key, value := range values {
			if slices.ContainsFunc(form.Fields, func(field engine.Field) bool { return field.Key == key }) {
				s.judge.Secrets.Add(leak.Secret{Name: string(form.Purpose), Key: key, Value: value, Used: true})
			}
		}
		if s.judge.latest != nil {
			s.judge.noteOptions(s.judge.latest.Targets)
		}
	})
}

func (s *Supervisor) inspect(call engine.Call, report engine.Report) {
	result, _ := wire.Parse(report.Result) // the engine wrote it
	s.locked(func() {
		if call.Command == engine.CommandObserve && report.Err == nil {
			s.judge.latest = &view{}
			_ = result.Decode(&s.judge.latest.Observation)
			s.judge.noteOptions(s.judge.latest.Targets)
		}
		if name, path := s.judge.Secrets.InResult(result); name != "" {
			s.judge.failLeak(name, fmt.Sprintf("the result of %s, at %s", call.Command, path))
		}
		if lacked, ok := errors.AsType[*driver.UnsupportedError](report.Err); ok {
			s.judge.failf("%s", lacked)
		}
	})
}

// A supervisedModel searches each prompt before the model gets it.
type supervisedModel struct {
	supervisor *Supervisor
	model      assist.Runtime
}

func (m supervisedModel) Complete(ctx context.Context, req assist.Request) (assist.Response, error) {
	var err error
	m.supervisor.locked(func() { err = m.supervisor.judge.checkPrompt(req) })
	if err != nil {
		return assist.Response{}, err
	}
	return m.model.Complete(ctx, req)
}

// Leak names a secret that a value holds, and where, or returns "".
func (s *Supervisor) Leak(value wire.Value) (found string) {
	s.locked(func() {
		if name, path := s.judge.Secrets.InResult(value); name != "" {
			found = fmt.Sprintf("the secret %s shows at %s", name, path)
		}
	})
	return found
}

// Hide is for text that was read behind the engine's back.
func (s *Supervisor) Hide(text string) (hidden string) {
	s.locked(func() { hidden = s.judge.hide(text) })
	return hidden
}

// Inject arms a fault.
func (s *Supervisor) Inject(ctx context.Context, fault scenario.Fault) error {
	return s.Session.Probe(ctx, func(_ driver.Browser, page driver.PageID) error { return s.browser.inject(ctx, fault, page) })
}

// Finish closes the browser, whatever fault is armed, and returns the failures.
func (s *Supervisor) Finish(ctx context.Context) (failures []string) {
	s.stopWatching()
	_, err := s.Session.Close(ctx)
	if err != nil {
		err = s.browser.Browser.Close(ctx)
	}
	s.locked(func() {
		s.judge.judgePageErrors()
		if err != nil {
			s.judge.failf("the browser did not close: %v", err)
		}
		failures = slices.Compact(s.judge.Failures)
	})
	return failures
}
