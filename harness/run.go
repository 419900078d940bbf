package harness

import (
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/ordered"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/play"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
)

// lookahead is how many finished scenarios, for each worker, may wait behind a slow
// one. It bounds the memory of a long run.
const lookahead = 32

// Run runs scenarios in parallel, and yields the results of each in the order of
// names. When ctx ends, or the caller stops, it cleans up and returns; a scenario
// that was cut short is not yielded.
func (s *Suite) Run(ctx context.Context, backends Backends, names []string) iter.Seq[[]Result] {
	return s.inOrder(ctx, names, func(ctx context.Context, name string) []Result { return s.RunScenario(ctx, backends, name) })
}

func (s *Suite) inOrder(ctx context.Context, names []string, work func(context.Context, string) []Result) iter.Seq[[]Result] {
	return ordered.Map(ctx, names, s.options.Parallel, lookahead, work)
}

// RunScenario runs one scenario on each backend, as often as the options say, and
// holds the outcomes to each other and to the golden.
func (s *Suite) RunScenario(ctx context.Context, backends Backends, name string) []Result {
	t := s.newTrial(name)
	if in := t.signInOf(); in != nil {
		s.runSignIn(ctx, backends, in)
		wasReported := in.reported.Swap(true)
		if !wasReported {
			return in.results
		}
	}
	return t.runAndJudge(ctx, backends)
}

func (s *Suite) newTrial(name string) *trial {
	t := &trial{suite: s, name: name, golden: golden.Read(s.goldenPath(name))}
	t.file, t.scenario, t.mistake = s.read(name)
	if t.mistake == nil {
		t.golden.Mask = t.scenario.Mask.Patterns()
	}
	return t
}

func (t *trial) runAndJudge(ctx context.Context, backends Backends) []Result {
	results := t.runAll(ctx, backends)
	t.judge(ctx)
	t.attachTraces(ctx)
	return results
}

// try plays a scenario, and leaves its golden out of it.
func (s *Suite) try(ctx context.Context, backends Backends, name string) []Result {
	t := s.newTrial(name)
	t.skipsGoldens = true
	return t.runAll(ctx, backends)
}

func (t *trial) runAll(ctx context.Context, backends Backends) []Result {
	s := t.suite
	if t.mistake == nil {
		t.awaitState(ctx, backends)
	}
	results := make([]Result, 0, len(backends)*s.options.Count)
	for _, backend := range backends {
		for n := 1; n <= s.options.Count; n++ {
			results = append(results, t.newResult(backend.Name))
			result := &results[len(results)-1]
			if s.options.Count > 1 {
				result.Run = n
			}
			switch {
			case ctx.Err() != nil:
				result.fail("the run was interrupted")
				t.incomplete = true
			case t.mistake != nil:
				result.fail(t.mistake.Error())
			case !t.scenario.RunsOn(scenario.Backend(backend.Name)):
				result.Status, result.Notes = Skip, []string{"the scenario is not for this backend"}
			default:
				t.play(ctx, backend, result)
			}
		}
	}
	return results
}

// newResult is a pass so far, whose lists are not null in JSON.
func (t *trial) newResult(backend BackendName) Result {
	return Result{Scenario: t.name, Backend: backend, Status: Pass, File: t.file, Steps: []Step{}, Failures: []string{}}
}

// A trial is all the runs of one scenario.
type trial struct {
	suite      *Suite
	name, file string
	scenario   *scenario.Scenario
	// mistake is why there is no scenario.
	mistake error
	golden  golden.File
	runs    []run
	// incomplete is set if a run that was due did not happen.
	incomplete bool
	recorded   bool
	// skipsGoldens is set if no golden may be compared or written, not even a sign-in's.
	skipsGoldens bool
}

func (t *trial) stage(backend Backend) (play.Stage, error) {
	s := t.suite
	model, err := t.model()
	stage := play.Stage{
		File: t.file, PagesDir: s.path(pagesDir, ""), Backend: scenario.Backend(backend.Name), Launcher: backend.Launcher,
		Site: s.site, App: s.app, Rules: s.rules, TestIDAttribute: s.options.TestIDAttribute, Timeout: s.options.Timeout,
		Model: model, World: s.options.World, EachPicture: s.options.Trace,
		ScreenshotPath: func(step int) (string, error) {
			if backend.Name == Sim {
				return "", nil
			}
			return s.outputPath(fmt.Sprintf("screenshots/%s.%d.png", t.name, step))
		},
	}
	if s.options.Pictures || s.options.Trace {
		stage.LastPicture = t.mayFail
	}
	return stage, err
}

// keptTraces is how many of a scenario's runs keep their trace whatever their outcome,
// in case another run fails.
const keptTraces = 4

func (t *trial) play(ctx context.Context, backend Backend, result *Result) {
	stage, err := t.stage(backend)
	if before := t.suite.options.Before; err == nil && before != nil {
		t.suite.turns <- struct{}{}
		defer func() { <-t.suite.turns }()
		err = before(ctx, t.name, backend.Name)
	}
	if err != nil {
		result.fail(fmt.Sprintf("%s: %v", t.file, err))
		t.incomplete = true
		return
	}
	start := time.Now()
	outcome := play.Play(ctx, t.scenario, stage)
	result.Duration = time.Since(start)
	t.report(&outcome, result)
	if recorder, ok := stage.Model.(*assist.Recorder); ok && result.Status == Pass {
		t.saveRecording(recorder, outcome.Secrets, result)
	}
	if result.Run > keptTraces && !t.suite.options.Trace && !t.mayFail(&outcome) {
		outcome.Trace = nil
	}
	t.runs = append(t.runs, run{result, backend, &outcome, t.contentOf(&outcome)})
}

// report copies an outcome into its result.
func (t *trial) report(outcome *play.Outcome, result *Result) {
	result.Refused, result.Inputs = outcome.Refused, outcome.Inputs
	result.Description = outcome.Secrets.Hide(t.scenario.Description)
	for _, step := range outcome.Steps {
		result.Steps = append(result.Steps, Step{Name: step.Name, result: step.Result})
	}
	if outcome.Passed < len(outcome.Steps) {
		result.FailedStep = len(outcome.Steps)
	}
	for _, failure := range outcome.Failures {
		result.fail(failure)
	}
}

// outputPath makes room for a file in a folder that version control ignores.
func (s *Suite) outputPath(name string) (string, error) {
	path := s.path(outputDir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return path, os.WriteFile(s.path(outputDir, ".gitignore"), []byte("*\n"), 0o666)
}
