package play

import (
	"context"
	"errors"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// done is the result of a step that is no command of the engine.
var done = engine.Outcome{Success: true}

// A stepFailure is the wire form of a failure that has no code.
type stepFailure struct {
	engine.Outcome
	Message string `json:"message"`
}

// perform runs a step and returns its wire result, a failure's too.
func (p *player) perform(ctx context.Context, step *scenario.Step) (wire.Value, error) {
	result, err := p.dispatch(ctx, step)
	if failure, ok := errors.AsType[*engine.Error](err); ok {
		result = failure
	} else if err != nil {
		result = stepFailure{Message: p.Secrets.Hide(err.Error())}
	}
	value, ready := result.(wire.Value)
	if !ready {
		var wireErr error
		value, wireErr = wire.Of(result)
		if wireErr != nil {
			return value, wireErr
		}
	}
	return p.atAppHost(value), err
}

func (p *player) dispatch(ctx context.Context, step *scenario.Step) (any, error) {
	switch {
	case step.Launch != nil:
		return p.launchByHand(ctx, step.Launch)
	case step.Attach != nil:
		return p.attach(ctx, step.Attach)
	case p.session == nil:
		return nil, errors.New("there is no session, as the first step failed; end the scenario there")
	case step.Observe != nil:
		return p.observeStep(ctx, step.Observe)
	case step.Read != nil:
		return p.read(ctx, step.Read)
	case step.Navigate != nil:
		return p.session.Navigate(ctx, p.address(*step.Navigate))
	case step.Act != nil:
		return p.act(ctx, step.Act)
	case step.Match != nil:
		return p.matchStep(ctx, step.Match)
	case step.Resolve != nil:
		return p.resolve(ctx, step.Resolve)
	case step.Fill != nil:
		return p.fill(ctx, step.Fill)
	case step.ProtectedFill != nil:
		return p.protectedFill(ctx, step.ProtectedFill)
	case step.CancelExposure != nil:
		return p.session.CancelExposure(ctx)
	case step.Extract != nil:
		return p.extract(ctx, step.Extract)
	case step.Screenshot != nil:
		return p.screenshot(ctx)
	case step.Status != nil:
		return p.session.Status(ctx)
	case step.Close != nil:
		return p.session.Close(ctx)
	case step.Eval != nil:
		return done, p.redactError(p.browser.Eval(ctx, p.session.CurrentPage(), *step.Eval))
	case step.Wait != nil:
		return p.wait(ctx, step.Wait)
	case step.SaveState != nil:
		return done, p.saveState(ctx, *step.SaveState)
	case step.Fault != nil:
		return done, p.redactError(p.browser.inject(ctx, *step.Fault, p.session.CurrentPage()))
	}
	return done, p.check(ctx, step.Check)
}

// redactError hides the secrets in an error that did not pass the engine's redaction.
func (p *player) redactError(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(p.hide(err.Error()))
}

func (p *player) observeStep(ctx context.Context, args *scenario.Observe) (wire.Value, error) {
	if err := p.observe(ctx, args.Goal); err != nil {
		return wire.Value{}, err
	}
	p.latest.recorded = true
	return p.latest.wire()
}

func (p *player) extract(ctx context.Context, args *scenario.Extract) (engine.ExtractResult, error) {
	request := engine.ExtractRequest{Schema: args.Schema.Append(nil)}
	if args.Scope != nil {
		var err error
		if request.Scope, err = p.scope(ctx, *args.Scope); err != nil {
			return engine.ExtractResult{}, err
		}
	}
	return p.session.Extract(ctx, request)
}

func (p *player) screenshot(ctx context.Context) (engine.ScreenshotResult, error) {
	path, err := p.ScreenshotPath(len(p.Steps) + 1)
	if err != nil {
		return engine.ScreenshotResult{}, err
	}
	return p.session.Screenshot(ctx, path)
}
