package harness

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"net/http"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/ordered"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/play"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/survival"
	"github.com/agentbrowse-go/agentbrowse/harness/mutate"
)

// A MutationStatus says whether a scenario still works on mutated pages.
type MutationStatus string

// The statuses under a mutation.
const (
	Survived MutationStatus = "survived"
	Broke    MutationStatus = "broke"
)

// A MutationResult is one scenario under one mutation. Its JSON is a line of
// "abtest mutate --json".
type MutationResult struct {
	Scenario string         `json:"scenario"`
	Mutation string         `json:"mutation"`
	Status   MutationStatus `json:"status"`
	Failures []string       `json:"failures"`
	// Invalidated says why the scenario can't be judged under the mutation, as when it
	// names what the mutation renames. It is then not counted as broken.
	Invalidated string      `json:"invalidated,omitempty"`
	Backend     BackendName `json:"backend"`
}

// Mutate plays each scenario on its own pages and then under each mutation, and yields
// its results in order. It survives if its forms are bound to the same controls and its
// expect and check hold. Goldens play no part, and nothing is written.
func (s *Suite) Mutate(
	ctx context.Context, backends Backends, names []string, mutations []mutate.Mutation, seed uint64,
) iter.Seq[[]MutationResult] {
	return ordered.Map(ctx, names, s.options.Parallel, lookahead, func(ctx context.Context, name string) (results []MutationResult) {
		file, parsed, err := s.read(name)
		for _, backend := range backends {
			if err == nil && !parsed.RunsOn(scenario.Backend(backend.Name)) {
				continue
			}
			t := trial{suite: s, name: name, file: file, scenario: parsed, skipsGoldens: true}
			runs := &mutatedRuns{trial: t, backend: backend, site: &mutate.Site{Seed: seed}}
			unmutated := MutationResult{Status: Broke}
			if err != nil {
				unmutated.Failures = []string{err.Error()}
			} else {
				unmutated = runs.survey(ctx)
			}
			for _, m := range mutations {
				result := unmutated
				if result.Status == Survived && result.Invalidated == "" {
					result = runs.mutated(ctx, m)
				}
				result.Scenario, result.Mutation, result.Backend = name, m.Name, backend.Name
				result.Failures = append([]string{}, result.Failures...)
				results = append(results, result)
			}
		}
		return results
	})
}

// mutatedRuns are the runs of one scenario on one backend.
type mutatedRuns struct {
	trial
	backend  Backend
	site     *mutate.Site
	baseline *survival.Run
}

// survey plays the scenario without a mutation.
func (s *mutatedRuns) survey(ctx context.Context) MutationResult {
	for _, step := range s.scenario.Steps {
		if step.Eval != nil {
			s.site.NoteScript(*step.Eval)
		}
	}
	s.site.NoteScript(cmp.Or(s.scenario.InitScript, s.suite.options.World.InitScript))
	s.awaitState(ctx, Backends{s.backend})
	s.baseline = survival.NewRun(nil)
	if outcome := s.playThrough(ctx, survival.Relaxed(s.scenario, nil), s.site.Survey, s.baseline); len(outcome.Failures) == 0 {
		return MutationResult{Status: Survived}
	}
	unchanged := func(next http.RoundTripper) http.RoundTripper { return next }
	if outcome := s.playThrough(ctx, survival.Relaxed(s.scenario, nil), unchanged, nil); len(outcome.Failures) > 0 {
		return MutationResult{Status: Broke, Failures: slices.Insert(outcome.Failures, 0, "it fails without any mutation")}
	}
	return MutationResult{Status: Survived, Invalidated: "it depends on its pages' exact markup"}
}

func (s *mutatedRuns) mutated(ctx context.Context, m mutate.Mutation) MutationResult {
	if !s.site.IsChangedBy(m) {
		return MutationResult{Status: Survived}
	}
	run := survival.NewRun(s.baseline)
	through := func(next http.RoundTripper) http.RoundTripper { return s.site.Mutated(next, m) }
	outcome := s.playThrough(ctx, survival.Relaxed(s.scenario, m.Alters), through, run)
	if step, differences := run.Rebound(); len(differences) > 0 {
		where := fmt.Sprintf("%s:%d: step %d (%s): ", s.file, s.scenario.Steps[step].Line, step+1, s.scenario.Steps[step].Name)
		for i, difference := range differences {
			differences[i] = where + outcome.Secrets.Hide(difference)
		}
		return MutationResult{Status: Broke, Failures: differences}
	}
	if len(outcome.Failures) == 0 {
		return MutationResult{Status: Survived}
	}
	if outcome.MissedRecording {
		return MutationResult{Status: Survived, Invalidated: "its recording has no answer to a prompt about the mutated page"}
	}
	if reason := run.Invalidated(s.scenario.Steps[:len(outcome.Steps)], m.Alters); reason != "" {
		return MutationResult{Status: Survived, Invalidated: outcome.Secrets.Hide(reason)}
	}
	return MutationResult{Status: Broke, Failures: outcome.Failures}
}

func (s *mutatedRuns) playThrough(
	ctx context.Context, sc *scenario.Scenario, wrap func(http.RoundTripper) http.RoundTripper, watcher play.Watcher,
) play.Outcome {
	stage, err := s.stage(s.backend)
	if before := s.suite.options.Before; err == nil && before != nil {
		err = before(ctx, s.name, s.backend.Name)
	}
	if err != nil {
		return play.Outcome{Failures: []string{err.Error()}, Secrets: leak.New(nil)}
	}
	stage.Launcher, stage.Watcher = wrappingLauncher{stage.Launcher, wrap}, watcher
	return play.Play(ctx, sc, stage)
}
