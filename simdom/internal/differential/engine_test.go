package differential

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// lent hands the runner's browser to an engine session, and keeps it open afterwards.
type lent struct {
	driver.Browser
	runner *runner
}

func (l lent) Launch(context.Context, driver.Environment) (driver.Browser, error) { return l, nil }

func (lent) Close(context.Context) error { return nil }

func (l lent) Send(ctx context.Context, page driver.PageID, in driver.Input) (driver.Activity, error) {
	activity, err := l.Browser.Send(ctx, page, in)
	l.runner.sentTab = in.Kind == driver.Press && in.Key.Name == "Tab"
	return activity, err
}

func (r *runner) observe() ([]string, error) {
	var err error
	if r.session == nil {
		if r.session, err = engine.Launch(r.ctx, lent{r.browser, r}, engine.Options{TestIDAttribute: "id"}); err != nil {
			return nil, err
		}
	}
	if r.seen, err = r.session.Observe(r.ctx, engine.ObserveRequest{}); err != nil {
		return nil, err
	}
	return slices.Concat(asLines(r.seen.Targets...), asLines(r.seen.Scopes...), asLines(r.seen.Signals...), asLines(r.seen.FillableForms...)), nil
}

// act acts on the target that the last observation listed with an id.
func (r *runner) act(id string, action engine.Action, value string) []string {
	i := slices.IndexFunc(r.seen.Targets, func(t engine.Target) bool { return "#"+t.TestID == id })
	if i < 0 {
		return []string{"was not observed"}
	}
	result, err := r.session.Act(r.ctx, engine.ActRequest{Target: r.seen.Targets[i].Ref, Action: action, Value: value})
	if failure, ok := errors.AsType[*engine.Error](err); ok {
		return asLines(failure)
	}
	return asLines(result)
}

func asLines[T any](values ...T) []string {
	lines := make([]string, len(values))
	for i, value := range values {
		text, err := json.Marshal(value)
		if lines[i] = string(text); err != nil {
			lines[i] = err.Error()
		}
	}
	return lines
}
