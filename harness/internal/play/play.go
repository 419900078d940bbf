// Package play runs one scenario on one backend, in a session of its own.
package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/harness/trace"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
)

// A Stage is all that a scenario needs besides its own file.
type Stage struct {
	// File is the scenario's path and PagesDir its pages', for messages.
	File, PagesDir string

	Backend  scenario.Backend
	Launcher driver.Launcher
	Site     fixture.Site
	// App is the address of the user's own app, if there is one.
	App *url.URL

	Rules           *forms.Rules
	TestIDAttribute string
	// Timeout holds for a scenario that sets none.
	Timeout time.Duration
	// Model answers for a scenario whose assistive is replay.
	Model assist.Runtime

	// ScreenshotPath gives the file for the screenshot of a step, from 1.
	ScreenshotPath func(step int) (string, error)
	// World holds where the scenario says nothing else.
	World fixture.World
	// Watcher may be nil.
	Watcher Watcher

	// EachPicture gives each step of the trace the page after it.
	EachPicture bool
	// LastPicture, if set, is asked before the browser closes whether the last step
	// should have that.
	LastPicture func(*Outcome) bool
}

// An Outcome is what a scenario did. No secret shows in it.
type Outcome struct {
	// Steps has those that ran. The first that fails ends the scenario.
	Steps []Step
	// Passed counts the Steps before the first failure.
	Passed   int
	Failures []string
	Refused  []string
	// MissingAssets are the scripts and stylesheets that were a 404.
	MissingAssets []string
	// UnusedRoutes are those that no request matched.
	UnusedRoutes []string
	// MissedRecording is set if a replay had no answer to a prompt.
	MissedRecording bool
	// Inputs are the paths of the files that it read or looked for.
	Inputs []string
	// Mask has what varies with this run alone.
	Mask golden.Mask
	// Trace puts the trace together.
	Trace func() *trace.Trace
	// Secrets finds and hides the scenario's secrets in further text.
	Secrets *leak.Checker
}

// A Step is one step's wire result.
type Step = golden.Step

// A player holds the state of a scenario while it runs.
type player struct {
	Stage
	Outcome
	scenario *scenario.Scenario
	secrets  map[string]scenario.Secret // with the environment's values in place

	server  *fixture.Server
	browser *interceptor
	session *engine.Session

	// earlySecrets wait for the session to start.
	earlySecrets []string
	runWord      string
	tracer       *tracer

	// drivenFromGo is set if there is no scenario file for a message to point to.
	drivenFromGo bool

	// step is the running one, or nil before the first.
	step   *scenario.Step
	number int // of that step, from 1
	latest *view
	// outdated is set if a wait has seen the page change since then.
	outdated bool
	// seen has every target that an observe listed, for a bare ref.
	seen  map[engine.TargetRef]*engine.Target
	plans map[string]matchfill.Result
}

// closeTimeout bounds the cleaning up, which goes on when the run is cancelled.
const closeTimeout = 15 * time.Second

// Play runs a scenario to its end or its first failing step, and cleans up.
func Play(ctx context.Context, s *scenario.Scenario, stage Stage) Outcome {
	p := newPlayer(s, stage)
	p.guarded(func() { p.run(ctx) })
	return p.finish(ctx)
}

func newPlayer(s *scenario.Scenario, stage Stage) *player {
	p := &player{Stage: stage, scenario: s, server: fixture.NewServer(stage.Site), plans: map[string]matchfill.Result{}, tracer: &tracer{}}
	p.Secrets = leak.New(nil)
	p.browser = &interceptor{written: map[driver.NodeID]bool{}, console: p.tracer.logConsole}
	p.tracer.begin(trace.Step{Name: "open"}, 0)
	return p
}

// finish closes the browser, and completes the outcome.
func (p *player) finish(ctx context.Context) Outcome {
	cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
	defer cancel()
	// Closing would end those that are still open.
	requests := p.server.Requests()
	if p.session != nil && ctx.Err() == nil && p.LastPicture != nil && p.LastPicture(&p.Outcome) {
		p.guarded(func() { p.takePicture(cleanup, true) })
	}
	if p.browser.Browser != nil {
		p.guarded(func() {
			if err := p.browser.Browser.Close(cleanup); err != nil {
				p.failf("the browser did not close: %v", err)
			}
		})
	}
	if len(p.Failures) > 0 {
		live := leak.New(liveTokens(requests))
		for i, failure := range p.Failures {
			p.Failures[i] = live.Hide(failure)
		}
	}
	for _, address := range p.server.Refused() {
		p.Refused = append(p.Refused, p.hide(address))
	}
	for _, address := range p.server.MissingAssets() {
		p.MissingAssets = append(p.MissingAssets, p.hide(p.fileOf(address)))
	}
	for _, request := range requests {
		if name, ok := p.Site.File(request.URL); ok {
			p.Inputs = append(p.Inputs, filepath.Join(p.PagesDir, filepath.FromSlash(name)))
		}
	}
	p.UnusedRoutes = p.unusedRoutes()
	p.Trace = func() *trace.Trace { return p.tracer.build(p.Steps, requests, p.hide, p.hideSplit) }
	return p.Outcome
}

func (p *player) takePicture(ctx context.Context, isLast bool) {
	if taken := p.readPage(ctx, isLast); taken != nil {
		p.tracer.note(func(step *tracedStep) { step.page = taken })
	}
}

// guarded keeps a fault in a backend to the one scenario.
func (p *player) guarded(f func()) {
	defer func() {
		if cause := recover(); cause != nil {
			p.failf("abtest itself failed, which is worth a bug report: %v", cause)
		}
	}()
	f()
}

var errTimeLimit = errors.New("the scenario's time limit")

func (p *player) run(ctx context.Context) {
	limit := cmp.Or(time.Duration(p.scenario.Timeout), p.Timeout)
	waits := time.Duration(0)
	for i := range p.scenario.Steps {
		if wait := p.scenario.Steps[i].Wait; wait != nil && p.Backend == scenario.Chrome {
			waits += time.Duration(wait.Longest())
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, limit+waits, errTimeLimit)
	defer cancel()

	p.open(ctx, limit, !p.scenario.Steps[0].Starts())
	for i := 0; i < len(p.scenario.Steps) && len(p.Failures) == 0; i++ {
		p.play(ctx, limit, &p.scenario.Steps[i])
	}
}

// open does what comes before the first step.
func (p *player) open(ctx context.Context, limit time.Duration, launch bool) {
	err := p.loadSecrets()
	if err == nil {
		p.checkVariables()
	}
	if err == nil && len(p.Failures) == 0 && launch {
		_, err = p.launch(ctx, p.Launcher)
	}
	p.judgeBackend(ctx, limit, err)
	if err != nil && len(p.Failures) == 0 {
		p.fail(err)
	}
	p.endStep(ctx)
}

// play runs one step, and judges it.
func (p *player) play(ctx context.Context, limit time.Duration, written *scenario.Step) {
	p.beginStep(written)
	step, err := p.expandStep(written)
	var result wire.Value
	if err == nil {
		result, err = p.perform(ctx, step)
	}
	p.judgeBackend(ctx, limit, err)
	if len(p.Failures) == 0 {
		p.judgeStep(step, result, err)
	}
	p.keep(result)
	p.endStep(ctx)
}

func (p *player) beginStep(step *scenario.Step) {
	p.step, p.number = step, len(p.Steps)+1
	p.browser.acted, p.browser.coveredBy = 0, 0
	p.tracer.begin(trace.Step{Number: p.number, Name: step.Name, Line: step.Line}, p.server.Count())
}

// keep adds the running step's result to the outcome.
func (p *player) keep(result wire.Value) {
	kept := Step{Name: p.step.Name, Result: p.withoutLeaks(result), Omitted: !p.step.IsStored()}
	if p.latest != nil && !p.latest.recorded {
		observation, _ := p.latest.wire() // then the refs go without their meanings
		kept.Meanings = golden.MeaningsIn(kept.Result, observation)
		for ref, meaning := range kept.Meanings {
			kept.Meanings[ref] = golden.Meaning(p.hide(string(meaning)))
		}
	}
	p.Steps = append(p.Steps, kept)
	if len(p.Failures) == 0 {
		p.Passed = len(p.Steps)
	}
}

func (p *player) endStep(ctx context.Context) {
	p.tracer.note(func(step *tracedStep) { step.Milliseconds = time.Since(step.started).Milliseconds() })
	if p.EachPicture && ctx.Err() == nil {
		p.takePicture(ctx, false)
	}
}

// fail records an error as a failure of the running step, unless it has a place of its own.
func (p *player) fail(err error) {
	if _, placed := errors.AsType[placedError](err); placed {
		p.Failures = append(p.Failures, p.Secrets.Hide(err.Error()))
		return
	}
	p.failf("%v", err)
}

// failf records a failure of the running step.
func (p *player) failf(format string, args ...any) {
	p.failAt(p.number, p.step, fmt.Sprintf(format, args...))
}

func (p *player) failAt(number int, step *scenario.Step, message string) {
	where := p.File
	if step != nil && step.Line == 0 {
		where = fmt.Sprintf("step %d (%s)", number, step.Name) // an agent's, in no file
	} else if step != nil {
		where = fmt.Sprintf("%s:%d: step %d (%s)", p.File, step.Line, number, step.Name)
	}
	p.Failures = append(p.Failures, where+": "+p.Secrets.Hide(message))
}

// hide is for text read behind the engine's back, which may also hold the parts
// that a protected fill derived from a secret.
func (p *player) hide(text string) string {
	if p.session != nil {
		text = p.session.Redact(text)
	}
	return p.Secrets.Hide(text)
}

// hideSplit hides the secrets that run on from one text to the next.
func (p *player) hideSplit(texts []string) []string {
	if p.session == nil {
		return texts
	}
	return p.session.RedactAll(texts)
}

func indent(lines []string) string { return "\n  " + strings.Join(lines, "\n  ") }
