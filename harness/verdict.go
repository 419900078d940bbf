package harness

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/play"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A run is one play of a scenario.
type run struct {
	*Result
	backend Backend
	outcome *play.Outcome
	// content is what its golden would hold.
	content wire.Value
}

func (r run) title() string {
	if r.Run > 0 {
		return fmt.Sprintf("%s, run %d", r.Backend, r.Run)
	}
	return string(r.Backend)
}

func (r run) hide(text string) string { return r.outcome.Secrets.Hide(text) }

func (t *trial) contentOf(outcome *play.Outcome) wire.Value {
	return golden.Content(outcome.Steps, slices.Concat(t.golden.Mask, outcome.Mask))
}

// mayFail says, while the browser is still open, whether an outcome will be a failure.
func (t *trial) mayFail(outcome *play.Outcome) bool {
	if len(outcome.Failures) > 0 || !t.scenario.HasGolden() {
		return len(outcome.Failures) > 0
	}
	content := t.contentOf(outcome)
	return len(t.runs) > 0 && len(golden.Diff(t.runs[len(t.runs)-1].content, content)) > 0 ||
		!t.suite.options.Update && t.golden.Check(content) != ""
}

// judge holds the runs to each other, and then to the golden.
func (t *trial) judge(ctx context.Context) {
	if len(t.runs) == 0 || !t.scenario.HasGolden() {
		return
	}
	var passed, failed []run
	for _, r := range t.runs {
		if r.Status == Pass {
			passed = append(passed, r)
		} else {
			failed = append(failed, r)
		}
	}
	for _, r := range failed {
		t.explain(r, passed)
	}
	if len(passed) == 0 {
		return
	}
	failure := t.disagreement(ctx, passed)
	if failure == "" {
		failure = t.holdToGolden(passed[0], len(failed) == 0 && !t.incomplete)
	}
	for _, r := range passed {
		if failure != "" {
			r.fail(failure)
		}
	}
}

// holdToGolden returns how a run fails its golden, or updates that. Only a sound outcome
// may become one: no other run of the scenario failed.
func (t *trial) holdToGolden(r run, sound bool) (failure string) {
	update := func() (string, error) {
		change, err := t.golden.Update(r.content)
		return r.hide(change), err
	}
	switch {
	case !t.suite.options.Update:
		failure = r.hide(t.golden.Check(r.content))
		if failure == "" {
			return ""
		}
		if sound {
			r.Pending = &Change{Description: failure[:strings.LastIndex(failure, "\n")], Accept: update}
		}
		return failure + t.accept()
	case !sound:
		r.Notes = append(r.Notes, "the golden was left as it is, as another run of the scenario failed")
		return ""
	}
	change, err := update()
	if err != nil {
		return err.Error()
	}
	if change != "" {
		r.Notes, r.Wrote = append(r.Notes, change), true
	}
	return ""
}

func (t *trial) accept() string {
	if accept := t.suite.options.Accept; accept != nil {
		return accept(t.name)
	}
	return "abtest run --update"
}

// disagreement describes how the runs differ, or is "". One backend that differs from
// itself is named before two that differ from each other.
func (t *trial) disagreement(ctx context.Context, runs []run) string {
	var all []golden.Difference
	shown := 0
	for i := 1; i < len(runs); i++ {
		found := golden.Diff(runs[i-1].content, runs[i].content)
		isAcross := func(i int) bool { return runs[i-1].Backend != runs[i].Backend }
		if len(found) > 0 && (shown == 0 || isAcross(shown)) {
			shown = i
		}
		all = append(all, found...)
	}
	if shown == 0 {
		return ""
	}
	a, b := runs[shown-1], runs[shown]
	table := a.hide(golden.SideBySide(golden.Diff(a.content, b.content), a.title(), b.title())) + "\n" + t.goldenAgrees(a, b)
	advice := ""
	if patterns := golden.SuggestMasks(all, true); patterns != nil {
		advice = a.hide(golden.MaskAdvice(patterns))
	}
	if a.Backend == b.Backend {
		if advice == "" {
			advice = `wait for what comes late, or leave out what varies, with "mask" or with "golden: false" beside the step`
		}
		return fmt.Sprintf("%s is flaky: its outcome differs from run to run:%s\n%s", t.file, table, advice)
	}
	switch steady, known := t.chromeRepeats(ctx, b, advice != ""); {
	case advice != "" && !steady:
	case steady:
		advice = "Chrome agrees with itself, and is the oracle: report the page, and meanwhile set backends: [chrome]"
	case known:
		advice = `Chrome differs from itself too: wait for what comes late, or set "golden: false" beside the step`
	default:
		advice = "to tell a page that varies from a fault of the simulator, run it with --count 2"
	}
	return fmt.Sprintf("the backends disagree on %s:%s\n%s", t.file, table, advice)
}

// chromeRepeats reports whether Chrome has given its outcome twice, and whether it has
// had the chance. A time may be the same twice, so what looks generated is not tried again.
func (t *trial) chromeRepeats(ctx context.Context, r run, looksGenerated bool) (steady, known bool) {
	switch {
	case looksGenerated:
		return false, false
	case t.suite.options.Count > 1:
		steady = !slices.ContainsFunc(t.runs, func(other run) bool { return other.Backend == r.Backend && other.Status == Fail })
		return steady, true
	case t.golden.Check(r.content) == "":
		return true, true
	}
	again, ok := t.replay(ctx, r, false)
	return ok && len(golden.Diff(r.content, t.contentOf(&again))) == 0, ok
}

func (t *trial) goldenAgrees(runs ...run) string {
	if t.suite.options.Update {
		return "the golden was not written"
	}
	for _, r := range runs {
		if t.golden.Check(r.content) == "" {
			return "the golden agrees with " + r.title()
		}
	}
	return "no golden agrees with either"
}

// explain adds to a failed run what may be behind it: how its steps went on a
// backend where they passed, or else how the earlier ones differ from the golden.
func (t *trial) explain(r run, passed []run) {
	if i := slices.IndexFunc(passed, func(other run) bool { return other.Backend != r.Backend }); i >= 0 {
		other := passed[i]
		if found := golden.Diff(golden.FirstSteps(other.content, len(r.Steps)), r.content); len(found) > 0 {
			r.fail("the backends disagree:" + r.hide(golden.SideBySide(found, other.title(), r.title())))
		}
		return
	}
	if t.suite.options.Update {
		return
	}
	// A step whose expect is wrong still has an outcome worth comparing.
	n := r.outcome.Passed
	if n < len(r.Steps) && r.Steps[n].result.Get("success").Text == "true" {
		n++
	}
	if found := t.golden.CompareStart(r.content, n); len(found) > 0 {
		r.fail(fmt.Sprintf("the outcome up to there differs from %s:%s\nif that is right, mend the scenario and accept it: %s",
			t.golden.Path, r.hide(golden.Describe(found, "golden", "actual")), t.accept()))
	}
}
