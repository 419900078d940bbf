package abtest

import (
	"cmp"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness/detection"
)

// Score runs detection on labelled pages, as "abtest score" does, and fails the test
// on any miss that the baseline file does not list. An empty baseline stands for the
// file beside the labels. ABTEST_UPDATE=1 drops the fixed misses, and adds none.
func Score(t testing.TB, labels, baseline string) {
	t.Helper()
	Options{}.Score(t, labels, baseline)
}

// Score is [Score] with options. Of Session, it takes Rules and TestIDAttribute.
func (o Options) Score(t testing.TB, labels, baseline string) {
	t.Helper()
	update := detection.Keep
	if isSet(t, "ABTEST_UPDATE") {
		update = detection.Tighten
	}
	for _, backend := range openBackends(t, o.backend()) {
		score, err := detection.Measure(t.Context(), labels, detection.Options{
			Launcher: backend.Launcher, Allow: o.Allow, Rules: o.Session.Rules, TestIDAttribute: o.Session.TestIDAttribute,
		})
		if err != nil {
			t.Fatal(err)
		}
		verdict, err := score.Check(cmp.Or(baseline, detection.BaselineFor(labels)), update)
		if err != nil {
			t.Fatal(err)
		}
		if verdict.Passed() {
			t.Logf("%s on %s: %s\n%s", labels, backend.Name, score, verdict)
		} else {
			t.Errorf("%s on %s:\n%s", labels, backend.Name, verdict)
		}
	}
}
