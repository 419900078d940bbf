package harness

import (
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

func contentOf(steps []play.Step) wire.Value {
	content := wire.Value{Kind: wire.List, Key: golden.Steps, Items: make([]wire.Value, len(steps))}
	for i, step := range steps {
		content.Items[i] = stepValue(step.Name, golden.Stable(step.Result))
	}
	return content
}

func firstSteps(content wire.Value, n int) wire.Value {
	content.Items = content.Items[:min(n, len(content.Items))]
	return content
}

// mayFail says, while the browser is still open, whether an outcome will be a failure.
func (t *trial) mayFail(outcome *play.Outcome) bool {
	content := contentOf(outcome.Steps)
	return len(outcome.Failures) > 0 ||
		slices.ContainsFunc(t.runs, func(r run) bool { return len(golden.Diff(r.content, content)) > 0 }) ||
		!t.suite.options.Update && t.golden.Check(content) != ""
}

// judge holds the runs to each other, and then to the golden.
func (t *trial) judge() {
	defer t.nameMissingAssets()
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
	first := passed[0]
	failure := t.disagreement(passed)
	switch {
	case failure != "":
	case !t.suite.options.Update:
		if failure = t.golden.Check(first.content); failure != "" {
			failure = first.hide(failure) + t.accept()
		}
	case len(failed) > 0 || t.incomplete:
		first.Notes = append(first.Notes, "the golden was left as it is, as another run of the scenario failed")
	default:
		if change, err := t.golden.Update(first.content); err != nil {
			failure = err.Error()
		} else if change != "" {
			first.Notes, first.Wrote = append(first.Notes, first.hide(change)), true
		}
	}
	for _, r := range passed {
		if failure != "" {
			r.fail(failure)
		} else {
			r.Picture = nil
		}
	}
}

// nameMissingAssets adds to each failure what is its likeliest cause.
func (t *trial) nameMissingAssets() {
	for _, r := range t.runs {
		if missing := r.outcome.MissingAssets; r.Status == Fail && len(missing) > 0 {
			cause := t.file + ": these scripts or stylesheets were a 404, which may be the cause; install or build them:\n  "
			r.Failures = slices.Insert(r.Failures, 0, cause+strings.Join(missing, "\n  "))
		}
	}
}

func (t *trial) accept() string {
	if accept := t.suite.options.Accept; accept != nil {
		return accept(t.name)
	}
	return "abtest run --update"
}

// disagreement describes the first run whose outcome is not the first's, or is "".
// One backend that differs from itself is named before two that differ from each other.
func (t *trial) disagreement(runs []run) string {
	var across string
	for i := 1; i < len(runs); i++ {
		a, b := runs[i-1], runs[i]
		found := golden.Diff(a.content, b.content)
		if len(found) == 0 {
			continue
		}
		table := a.hide(golden.SideBySide(found, a.title(), b.title())) + "\n" + t.goldenAgrees(a, b)
		if a.Backend == b.Backend {
			return fmt.Sprintf("%s is flaky: its outcome differs from run to run:%s", t.file, table)
		}
		across = fmt.Sprintf("the backends disagree on %s:%s\nChrome is the oracle: report the page, and meanwhile set backends: [chrome]", t.file, table)
	}
	return across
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
		if found := golden.Diff(firstSteps(other.content, len(r.Steps)), r.content); len(found) > 0 {
			r.fail("the backends disagree:" + r.hide(golden.SideBySide(found, other.title(), r.title())))
		}
		return
	}
	stored, err := t.golden.Content(golden.Steps)
	if err != nil || t.suite.options.Update {
		return
	}
	// A step whose expect is wrong still has an outcome worth comparing.
	n := r.outcome.Sound
	if n < len(r.Steps) && r.Steps[n].result.Get("success").Text == "true" {
		n++
	}
	n = min(n, len(stored.Items))
	if found := golden.Diff(firstSteps(stored, n), firstSteps(r.content, n)); len(found) > 0 {
		r.fail(fmt.Sprintf("the outcome up to there differs from %s:%s\nif that is right, mend the scenario and accept it: %s",
			t.golden.Path, r.hide(golden.Describe(found, "golden", "actual")), t.accept()))
	}
}
