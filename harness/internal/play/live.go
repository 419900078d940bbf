package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/internal/failure"
)

// A Live is a scenario whose steps an agent chooses. The scenario gives the start, the
// faults and the checks. What the agent sends is never searched for variables.
type Live struct {
	p     *player
	limit time.Duration
	// Notes say what went wrong in the pages. They are no part of the verdict.
	Notes []string

	opened bool
	calls  int
	// faults are armed before the call with their number, from 1.
	faults map[int][]scenario.Fault
	// milestones are the checks that other steps follow, which have not held yet.
	milestones []*scenario.Step
	// recording is nil unless the calls are being recorded.
	recording *Recording
}

// NewLive returns a scenario that starts with its first call. It has more faults, by the
// number of the call that they come before.
func NewLive(s *scenario.Scenario, stage Stage, faults map[int][]scenario.Fault, record bool) *Live {
	l := &Live{p: newPlayer(s, stage), limit: cmp.Or(time.Duration(s.Timeout), stage.Timeout), faults: map[int][]scenario.Fault{}}
	l.p.browser.live = true
	for call, due := range faults {
		l.faults[call] = slices.Clone(due)
	}
	call := 1
	for i := range s.Steps[:l.firstFinalCheck()] {
		switch step := &s.Steps[i]; {
		case step.Check != nil:
			l.milestones = append(l.milestones, step)
		case step.Fault != nil:
			l.faults[call] = append(l.faults[call], *step.Fault)
		default:
			call++
		}
	}
	if record {
		l.recording = &Recording{}
	}
	return l
}

// firstFinalCheck returns the index from which no step changes the page.
func (l *Live) firstFinalCheck() int {
	steps := l.p.scenario.Steps
	for i, step := range slices.Backward(steps) {
		if step.Check == nil && step.Observe == nil && step.Read == nil && step.Status == nil && step.Close == nil {
			return i + 1
		}
	}
	return 0
}

// Description returns the scenario's, with this run's word in it.
func (l *Live) Description() string { return l.p.withRun(l.p.scenario.Description) }

// A Reply is what a call gives.
type Reply struct {
	// Result is the wire result, a failure's too.
	Result wire.Value
	PNG    []byte
}

func refusal(err error) Reply {
	result, _ := wire.Of(stepFailure{Message: err.Error()}) // it holds only text
	return Reply{Result: result}
}

// longestWait bounds what one call may add to its time limit.
const longestWait = 10 * time.Minute

// Do runs the step that has a name and arguments.
func (l *Live) Do(ctx context.Context, name string, args wire.Value) (reply Reply) {
	p := l.p
	step, err := scenario.StepOf(wire.Object(args.As(name)))
	if err != nil {
		return refusal(err)
	}
	limit := l.limit
	if step.Wait != nil {
		limit += min(time.Duration(step.Wait.Longest()), longestWait)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	reply = refusal(errors.New("abtest itself failed"))
	p.guarded(func() {
		err := l.open(ctx)
		if err == nil {
			err = l.admit(step)
		}
		if err != nil {
			reply = refusal(errors.New(p.hide(err.Error())))
			return
		}
		l.calls++
		for _, fault := range l.faults[l.calls] {
			l.perform(ctx, &scenario.Step{Name: "fault", Fault: &fault}, wire.Text(string(fault)))
		}
		reply = l.perform(ctx, step, args)
		l.reachMilestones(ctx)
	})
	return reply
}

func (l *Live) open(ctx context.Context) error {
	p := l.p
	if !l.opened {
		l.opened = true
		// One call that is canceled must not take the browser's start with it.
		ctx, cancel := context.WithTimeoutCause(context.WithoutCancel(ctx), l.limit, errTimeLimit)
		defer cancel()
		p.open(ctx, l.limit, true)
		if p.session != nil {
			l.Notes, p.Failures = p.Failures, nil
			l.reachMilestones(ctx)
		}
	}
	if p.session == nil {
		return fmt.Errorf("the browser did not start: %s", strings.Join(p.Failures, "\n"))
	}
	return nil
}

// admit refuses what a scenario's author may do and an agent may not.
func (l *Live) admit(step *scenario.Step) error {
	if step.Navigate != nil {
		// Only these go through the site, which refuses other hosts and has no other files.
		u, err := url.Parse(l.p.address(*step.Navigate))
		if err != nil || u.Scheme != "http" && u.Scheme != "https" {
			return errors.New("navigate takes an http or https URL, or the name of one of the suite's pages")
		}
	}
	for _, name := range step.SecretNames() {
		if _, ok := l.p.secrets[name]; !ok {
			// What was sent may be a value in place of a name, so it is not repeated.
			return fmt.Errorf("there is no secret of that name; the names are %q", l.p.scenario.SecretNames())
		}
	}
	return nil
}

func (l *Live) perform(ctx context.Context, step *scenario.Step, args wire.Value) (reply Reply) {
	p := l.p
	byLabel, isRecorded := l.nameByLabel(ctx, step, args)
	p.beginStep(step)
	var result wire.Value
	if step.Screenshot != nil {
		result, reply.PNG = l.screenshot(ctx)
	} else {
		result, _ = p.perform(ctx, step)
	}
	verdict := p.Failures
	p.Failures = nil
	p.judgeBackend(context.WithoutCancel(ctx), l.limit, nil)
	l.Notes, p.Failures, p.browser.unsupported = append(l.Notes, p.Failures...), verdict, nil
	p.keep(result)
	p.endStep(ctx)
	kept := p.Steps[len(p.Steps)-1]
	if isRecorded {
		l.recording.add(kept, byLabel, p.scenario.Page != "")
	}
	reply.Result = kept.Result
	return reply
}

// screenshot also refuses a page that shows a secret after its exposure has ended.
func (l *Live) screenshot(ctx context.Context) (wire.Value, []byte) {
	p := l.p
	p.ScreenshotPath = func(int) (string, error) { return "", nil }
	result, err := p.perform(ctx, p.step)
	if err != nil {
		return result, nil
	}
	path := result.Get("path").Text
	defer os.Remove(path)
	png, err := os.ReadFile(path)
	if err != nil {
		return refusal(err).Result, nil
	}
	if taken := p.readTexts(ctx); taken == nil || slices.ContainsFunc(taken.texts, p.holdsSecret) {
		result, _ = wire.Of(failure.New(engine.CodeProtectedScreenshotBlocked, "the page shows a secret"))
		return result, nil
	}
	return result.Without("path"), png
}

func (l *Live) reachMilestones(ctx context.Context) {
	l.milestones = slices.DeleteFunc(l.milestones, func(written *scenario.Step) bool {
		step, err := l.p.expandStep(written)
		return err == nil && l.p.withoutFaults(func() error { return l.p.check(ctx, step.Check) }) == nil
	})
}

// Finish runs the checks, and closes the browser. The recording is nil unless one was
// asked for.
func (l *Live) Finish(ctx context.Context) (Outcome, *Recording) {
	p := l.p
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), l.limit)
	defer cancel()
	p.guarded(func() {
		if len(p.scenario.Steps) > 0 && l.open(ctx) == nil {
			l.judge(ctx)
		}
	})
	if l.recording != nil {
		l.recording.RunWord = p.runWord
	}
	return p.finish(ctx), l.recording
}

func (l *Live) judge(ctx context.Context) {
	p := l.p
	p.browser.faults = nil
	for i := range p.scenario.Steps {
		written := &p.scenario.Steps[i]
		isFinal := written.Check != nil && i >= l.firstFinalCheck()
		if !isFinal && !slices.Contains(l.milestones, written) {
			continue
		}
		p.beginStep(written)
		step, err := p.expandStep(written)
		var result wire.Value
		if err == nil {
			result, err = p.perform(ctx, step)
		}
		if err != nil {
			p.fail(err)
		}
		p.keep(result)
		p.endStep(ctx)
		if l.recording != nil && isFinal && err == nil {
			l.recording.Checks = append(l.recording.Checks, i)
			l.recording.Results = append(l.recording.Results, p.Steps[len(p.Steps)-1])
		}
	}
}
