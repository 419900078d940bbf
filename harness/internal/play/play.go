// Package play runs one scenario on one backend, in a session of its own.
package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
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
	// WantPicture, if set, is asked before the browser closes whether the outcome
	// should have a picture of the page.
	WantPicture func(*Outcome) bool
}

// An Outcome is what a scenario did. No secret shows in it.
type Outcome struct {
	// Steps has those that ran. The first that fails ends the scenario.
	Steps []Step
	// Sound is how many of the Steps ended as a golden may record them.
	Sound    int
	Failures []string
	Refused  []string
	// MissingAssets are the scripts and stylesheets that were a 404.
	MissingAssets []string
	Picture       []byte
	// Secrets finds and hides the scenario's secrets in further text.
	Secrets *leak.Checker
}

// A Step is one step's wire result.
type Step struct {
	Name   string
	Result wire.Value
}

// A player holds the state of a scenario while it runs.
type player struct {
	Stage
	Outcome
	scenario *scenario.Scenario
	secrets  map[string]scenario.Secret // with the environment's values in place

	server  *fixture.Server
	browser *rig
	session *engine.Session

	// step is the index of the running step, or -1 before the first.
	step   int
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
	p := &player{Stage: stage, scenario: s, step: -1, server: fixture.NewServer(stage.Site), plans: map[string]matchfill.Result{}}
	p.Secrets = leak.New(nil)
	p.browser = &rig{}
	p.guarded(func() { p.run(ctx) })

	cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
	defer cancel()
	if p.session != nil && ctx.Err() == nil && p.WantPicture != nil && p.WantPicture(&p.Outcome) {
		p.guarded(func() { p.Picture = p.picture(cleanup) })
	}
	if p.browser.Browser != nil {
		p.guarded(func() {
			if err := p.browser.Browser.Close(cleanup); err != nil {
				p.failf("the browser did not close: %v", err)
			}
		})
	}
	for _, address := range p.server.Refused() {
		p.Refused = append(p.Refused, p.hide(address))
	}
	for _, address := range p.server.MissingAssets() {
		p.MissingAssets = append(p.MissingAssets, p.hide(p.fileOf(address)))
	}
	return p.Outcome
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

	err := p.loadSecrets()
	if err == nil && !p.scenario.Steps[0].Starts() {
		_, err = p.launch(ctx, p.Launcher)
	}
	if p.judgeBackend(ctx, limit, err); err != nil && len(p.Failures) == 0 {
		p.failf("%v", err)
	}
	for i := 0; i < len(p.scenario.Steps) && len(p.Failures) == 0; i++ {
		p.step = i
		step := &p.scenario.Steps[i]
		result, err := p.perform(ctx, step)
		if p.judgeBackend(ctx, limit, err); len(p.Failures) == 0 {
			p.judgeStep(step, result, err)
		}
		p.Steps = append(p.Steps, Step{Name: step.Name, Result: p.withoutLeaks(result)})
		if len(p.Failures) == 0 {
			p.Sound = len(p.Steps)
		}
	}
}

// failf records a failure of the running step.
func (p *player) failf(format string, args ...any) {
	where := p.File
	if p.step >= 0 {
		step := &p.scenario.Steps[p.step]
		where = fmt.Sprintf("%s:%d: step %d (%s)", p.File, step.Line, p.step+1, step.Name)
	}
	p.Failures = append(p.Failures, where+": "+p.Secrets.Hide(fmt.Sprintf(format, args...)))
}

// hide is for text read behind the engine's back, which may also hold the parts
// that a protected fill derived from a secret.
func (p *player) hide(text string) string {
	if p.session != nil {
		text = p.session.Redact(text)
	}
	return p.Secrets.Hide(text)
}

func indent(lines []string) string { return "\n  " + strings.Join(lines, "\n  ") }
