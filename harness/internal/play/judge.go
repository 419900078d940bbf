package play

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/expect"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

// maxPageErrors is how many of a step's uncaught errors are spelled out.
const maxPageErrors = 5

// judgeBackend fails the scenario for what no expect can make right, because the
// step's result can't be trusted.
func (p *player) judgeBackend(ctx context.Context, limit time.Duration, stepErr error) {
	_, stepPastLimit := errors.AsType[*driver.LimitError](stepErr)
	switch {
	case errors.Is(context.Cause(ctx), errTimeLimit):
		p.failf(`the scenario is past its time limit of %v; raise it with "timeout" in the file, or with --timeout`, limit)
		if waiting, ok := errors.AsType[*driver.WaitingError](stepErr); ok {
			p.failf("%s", p.hide(waiting.Waits()))
		}
	case ctx.Err() != nil:
		p.failf("the run was interrupted")
	case p.browser.unsupported != nil:
		p.failf("%s", p.hide(p.browser.unsupported.Error()))
	case p.browser.pastLimit != nil && !stepPastLimit:
		p.failf("%s", p.hide(p.browser.pastLimit.Error()))
	}
	p.browser.pastLimit = nil
	if replay, ok := p.Model.(*assist.Replay); ok && replay.Err() != nil {
		p.MissedRecording = true
		p.failf("%v; record it again with --record", replay.Err())
	}
	p.judgePageErrors()
}

func (p *player) judgePageErrors() {
	if p.browser.Browser == nil {
		return
	}
	uncaught := p.browser.PageErrors()
	for _, e := range uncaught {
		message := driver.Message{Level: driver.LevelError, Text: e.Message, URL: e.URL, Line: e.Line}
		p.tracer.note(func(step *tracedStep) { step.PageErrors = append(step.PageErrors, message) })
	}
	if len(uncaught) == 0 || p.scenario.AllowPageErrors {
		return
	}
	var lines []string
	for _, e := range uncaught[:min(len(uncaught), maxPageErrors)] {
		where := e.URL
		if e.Line > 0 {
			where = fmt.Sprintf("%s:%d", e.URL, e.Line)
		}
		lines = append(lines, p.hide(where+": "+e.Message))
	}
	cure := "mend the page, or set allow_page_errors: true"
	switch {
	case p.drivenFromGo:
		cure = "mend the page, or set Options.AllowPageErrors"
	case p.Backend != scenario.Chrome:
		cure += "; if it throws only on the simulator, set backends: [chrome]"
	}
	if p.Watcher != nil {
		p.Watcher.Threw()
	}
	p.failf("uncaught page error:%s\n%s", indent(lines), cure)
}

// judgeStep holds a step's result to its expect. A failure must be named there.
func (p *player) judgeStep(step *scenario.Step, result wire.Value, err error) {
	want := step.Expect.Value
	failure, isCommand := errors.AsType[*engine.Error](err)
	execution := result.Get("execution")
	kind := execution.Get("kind").Text
	switch {
	case err != nil && !isCommand:
		p.fail(err)
	case isCommand && want.Get("error").IsNil():
		cure := fmt.Sprintf("if that is meant, add expect: {error: %s}", failure.Code)
		if errors.Is(err, driver.ErrNoPixels) {
			cure = "to run the scenario on Chrome alone, set backends: [chrome]"
		}
		p.failf("%s: %s\n%s\n%s", failure.Code, failure.Message, failure.Reason, cure)
	case kind != "" && kind != string(protected.Success) && want.Get("execution", "kind").IsNil():
		p.failf("the protected fill ended as %s\nif that is meant, add expect: {execution: {kind: %s}}", execution, kind)
	case !want.IsNil() && !expect.Matches(want, result):
		lines := expect.Mismatches(want, result)
		if isCommand {
			lines = append(lines, "the step said: "+failure.Message)
		}
		p.failf("the result is not as expected:%s", indent(lines))
	default:
		if typo := expect.Misspelt(want, result); typo != "" {
			p.failf("%s", typo)
		}
	}
}
