package harness

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/play"
)

// longestReplay keeps a scenario that ran out of time from doing so twice.
const longestReplay = 15 * time.Second

// isRepeatable reports whether another run could change nothing outside its browser.
func (t *trial) isRepeatable() bool {
	s := t.suite
	return s.app == nil && len(s.options.Allow) == 0 && s.options.Before == nil && !s.options.Record &&
		!t.scenario.Steps[0].Starts() && len(t.scenario.SavedStates()) == 0
}

// replay plays a run again, unreported, if that is harmless.
func (t *trial) replay(ctx context.Context, r run, withPictures bool) (_ play.Outcome, ok bool) {
	if !t.isRepeatable() || r.Duration > longestReplay || ctx.Err() != nil {
		return play.Outcome{}, false
	}
	stage, err := t.stage(r.backend)
	if err != nil {
		return play.Outcome{}, false
	}
	stage.EachPicture, stage.LastPicture = withPictures, nil
	return play.Play(ctx, t.scenario, stage), true
}

// attachTraces gives a failed scenario's runs their traces, and says what in them may be
// behind the failure. Of each backend one run has a trace, unless all were asked for.
func (t *trial) attachTraces(ctx context.Context) {
	failed := slices.ContainsFunc(t.runs, func(r run) bool { return r.Status == Fail })
	if !failed && !t.suite.options.Trace {
		return
	}
	shown := t.representatives()
	for _, r := range t.runs {
		isShown := slices.ContainsFunc(shown, func(other run) bool { return other.Result == r.Result })
		if r.outcome.Trace == nil || !isShown && !t.suite.options.Trace {
			continue
		}
		r.Trace = r.outcome.Trace()
		if !t.suite.options.Trace && t.suite.options.Pictures {
			t.addPictures(ctx, r)
		}
	}
	for _, r := range t.runs {
		if r.Status == Fail {
			t.nameCauses(r)
		}
	}
	if len(shown) == 2 {
		n := min(len(shown[0].Steps), len(shown[1].Steps))
		for _, d := range golden.Diff(golden.FirstSteps(shown[0].content, n), golden.FirstSteps(shown[1].content, n)) {
			if d.Step > 0 && d.Step <= n {
				shown[1].Steps[d.Step-1].Differs = true
			}
		}
	}
}

// representatives has one run for each backend: its first failure, or else its first.
func (t *trial) representatives() []run {
	var picked []run
	for _, r := range t.runs {
		switch last := len(picked) - 1; {
		case last < 0 || picked[last].Backend != r.Backend:
			picked = append(picked, r)
		case picked[last].Status != Fail && r.Status == Fail:
			picked[last] = r
		}
	}
	return picked
}

// addPictures gets each step's page from a replay, so that runs which pass never pay for
// pictures. A replay that went another way has none to give.
func (t *trial) addPictures(ctx context.Context, r run) {
	again, ok := t.replay(ctx, r, true)
	if !ok || len(golden.Diff(r.content, t.contentOf(&again))) > 0 {
		return
	}
	for i, step := range again.Trace().Steps {
		if i < len(r.Trace.Steps) && r.Trace.Steps[i].Picture == nil {
			r.Trace.Steps[i].Picture = step.Picture
		}
	}
}

func (t *trial) nameCauses(r run) {
	if missing := r.outcome.MissingAssets; len(missing) > 0 {
		cause := t.file + ": these scripts or stylesheets were a 404, which may be the cause; install or build them:\n  "
		r.Failures = slices.Insert(r.Failures, 0, cause+strings.Join(missing, "\n  "))
	}
	if r.Trace != nil {
		if clues := r.Trace.Clues(); clues != "" {
			r.fail(clues)
		}
	}
	if unused := r.outcome.UnusedRoutes; len(unused) > 0 {
		r.fail("these routes never matched a request, which may be the cause:\n  " + strings.Join(unused, "\n  "))
	}
}
