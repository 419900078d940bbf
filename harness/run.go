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
	results, t := s.try(ctx, backends, name)
	t.judge()
	return results
}

// try plays a scenario, and leaves its golden to the trial's judge.
func (s *Suite) try(ctx context.Context, backends Backends, name string) ([]Result, *trial) {
	file, parsed, err := s.read(name)
	t := &trial{suite: s, name: name, file: file, scenario: parsed, golden: golden.Read(s.goldenPath(name))}
	results := make([]Result, 0, len(backends)*s.options.Count)
	for _, backend := range backends {
		for n := 1; n <= s.options.Count; n++ {
			results = append(results, Result{Scenario: name, Backend: backend.Name, Status: Pass, File: file, Steps: []Step{}, Failures: []string{}})
			result := &results[len(results)-1]
			if s.options.Count > 1 {
				result.Run = n
			}
			switch {
			case ctx.Err() != nil:
				result.fail("the run was interrupted")
				t.incomplete = true
			case err != nil:
				result.fail(err.Error())
			case !parsed.RunsOn(scenario.Backend(backend.Name)):
				result.Status, result.Notes = Skip, []string{"the scenario is not for this backend"}
			default:
				t.play(ctx, backend, result)
			}
		}
	}
	return results, t
}

// A trial is all the runs of one scenario.
type trial struct {
	suite      *Suite
	name, file string
	scenario   *scenario.Scenario
	golden     golden.File
	runs       []run
	// incomplete is set if a run that was due did not happen.
	incomplete bool
	recorded   bool
}

func (t *trial) play(ctx context.Context, backend Backend, result *Result) {
	s := t.suite
	model, err := t.model()
	if err != nil {
		result.fail(fmt.Sprintf("%s: %v", t.file, err))
		t.incomplete = true
		return
	}
	stage := play.Stage{
		File: t.file, PagesDir: s.path(pagesDir, ""), Backend: scenario.Backend(backend.Name), Launcher: backend.Launcher,
		Site: s.site, App: s.app, Rules: s.rules, TestIDAttribute: s.options.TestIDAttribute, Timeout: s.options.Timeout,
		Model: model,
		ScreenshotPath: func(step int) (string, error) {
			if backend.Name == Sim {
				return "", nil
			}
			return s.outputPath(fmt.Sprintf("screenshots/%s.%d.png", t.name, step))
		},
	}
	if s.options.Pictures && backend.Name == Chrome {
		stage.WantPicture = t.mayFail
	}
	start := time.Now()
	outcome := play.Play(ctx, t.scenario, stage)
	result.Duration, result.Refused, result.Picture = time.Since(start), outcome.Refused, outcome.Picture
	result.Description = outcome.Secrets.Hide(t.scenario.Description)
	for _, step := range outcome.Steps {
		result.Steps = append(result.Steps, Step{Name: step.Name, result: step.Result})
	}
	if outcome.Sound < len(outcome.Steps) {
		result.FailedStep = len(outcome.Steps)
	}
	for _, failure := range outcome.Failures {
		result.fail(failure)
	}
	if recorder, ok := model.(*assist.Recorder); ok && result.Status == Pass {
		t.saveRecording(recorder, outcome.Secrets, result)
	}
	t.runs = append(t.runs, run{result, &outcome, contentOf(outcome.Steps)})
}

// outputPath makes room for a file in a folder that version control ignores.
func (s *Suite) outputPath(name string) (string, error) {
	path := s.path(outputDir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return path, os.WriteFile(s.path(outputDir, ".gitignore"), []byte("*\n"), 0o666)
}
