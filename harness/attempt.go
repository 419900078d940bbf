package harness

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/play"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// An Attempt is one agent's go at a task, in a browser of its own that starts with the
// first call. Its calls take turns.
type Attempt struct {
	task  *Task
	trial trial
	model *assist.Recorder

	mu      sync.Mutex
	live    *play.Live
	started time.Time
	// failure is why no browser can start.
	failure error
	ended   bool
}

// Begin returns a new attempt. The caller finishes it.
func (t *Task) Begin() *Attempt {
	a := &Attempt{task: t, trial: t.trial}
	own := *t.trial.scenario
	a.trial.scenario, a.trial.skipsGoldens = &own, true
	// The agent's prompts are its own, so a recording answers them only if no model can.
	isScripted := own.Assistive != nil && own.Assistive.Mode != scenario.Replay
	var model assist.Runtime
	if !isScripted && os.Getenv("ABTEST_MODEL_URL") != "" {
		own.Assistive = nil
		model, a.failure = assist.OpenAIFromEnv()
	}
	stage, err := a.trial.stage(t.backend)
	a.failure = cmp.Or(a.failure, err)
	model = cmp.Or(model, stage.Model)
	if model != nil && a.failure == nil {
		a.model = assist.NewRecorder(model)
		stage.Model, own.Assistive = a.model, &scenario.Assistive{Mode: scenario.Replay}
	}
	if stage.LastPicture != nil {
		stage.LastPicture = func(outcome *play.Outcome) bool { return len(outcome.Failures) > 0 }
	}
	a.live = play.NewLive(&own, stage, t.faults, t.record != "")
	return a
}

// Description returns the scenario's, which tells the agent what to do.
func (a *Attempt) Description() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.live.Description()
}

// A Reply is the outcome of a call.
type Reply struct {
	Step
	// Failed is set unless the result is a success.
	Failed bool
	// PNG is a screenshot's.
	PNG []byte
}

// commands are the steps that an agent may take. The others reach behind the engine's back.
var commands = []string{
	"navigate", "observe", "read", "act", "wait", "protected_fill", "extract", "screenshot", "status", "cancel_exposure",
}

// Call runs a step, whose arguments are as a scenario has them, in JSON. An error means
// that it did not run.
func (a *Attempt) Call(ctx context.Context, name string, arguments json.RawMessage) (Reply, error) {
	args, err := wire.Parse(arguments)
	switch {
	case err != nil:
		return Reply{}, errors.New("the arguments are not JSON")
	case !slices.Contains(commands, name):
		return Reply{}, fmt.Errorf("%q is no command; there are %s", name, strings.Join(commands, ", "))
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if err := a.start(ctx); err != nil {
		return Reply{}, err
	}
	reply := a.live.Do(ctx, name, args)
	step := Step{Name: name, result: reply.Result}
	kind := reply.Result.Get("execution", "kind")
	failed := reply.Result.Get("success").Text != "true" || !kind.IsNil() && kind.Text != "success"
	return Reply{Step: step, Failed: failed, PNG: reply.PNG}, nil
}

// start does what comes before a scenario's run, once.
func (a *Attempt) start(ctx context.Context) error {
	if a.ended {
		return errors.New("the session has ended")
	}
	if !a.started.IsZero() || a.failure != nil {
		return a.failure
	}
	t := &a.trial
	if before := t.suite.options.Before; before != nil {
		a.failure = before(ctx, t.name, a.task.backend.Name)
	}
	t.awaitState(ctx, Backends{a.task.backend})
	a.started = time.Now()
	return a.failure
}

// Started reports whether the agent has made a call.
func (a *Attempt) Started() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return !a.started.IsZero()
}

// Finish gives the verdict, writes any recording, and closes the browser. It does so even
// if the context has ended.
func (a *Attempt) Finish(ctx context.Context) Result {
	a.mu.Lock()
	defer a.mu.Unlock()
	ctx = context.WithoutCancel(ctx)
	t := &a.trial
	result := t.newResult(a.task.backend.Name)
	err := a.start(ctx)
	a.ended = true
	if err != nil {
		result.fail(fmt.Sprintf("%s: %v", t.file, err))
		return result
	}
	outcome, recording := a.live.Finish(ctx)
	result.Duration, result.Notes = time.Since(a.started), a.live.Notes
	t.report(&outcome, &result)
	result.FailedStep = min(result.FailedStep, outcome.Passed+1)
	if recording != nil {
		a.write(recording, &outcome, &result)
	}
	if result.Status == Fail || t.suite.options.Trace {
		result.Trace = outcome.Trace()
	}
	if result.Status == Fail {
		t.nameCauses(run{Result: &result, outcome: &outcome})
	}
	return result
}
