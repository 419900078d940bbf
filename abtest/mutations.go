package abtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/mutate"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

// Survive runs the suite in dir on mutated pages, as "abtest mutate" does, and fails
// the test for each scenario that a mutation breaks. Without mutations it uses
// [mutate.All].
func Survive(t testing.TB, dir string, mutations ...mutate.Mutation) {
	t.Helper()
	Options{}.Survive(t, dir, mutations...)
}

// Survive is [Survive] with options.
func (o Options) Survive(t testing.TB, dir string, mutations ...mutate.Mutation) {
	t.Helper()
	if len(mutations) == 0 {
		mutations = mutate.All()
	}
	suite := o.openSuite(t, dir)
	names, err := suite.Scenarios()
	must(t, "Survive", err)
	ran := 0
	for results := range suite.Mutate(t.Context(), o.suiteBackends(t), names, mutations, mutate.DefaultSeed) {
		for _, r := range results {
			ran++
			if r.Status == harness.Broke {
				t.Error(report.Printable(fmt.Sprintf("%s broke under %s on %s:\n%s",
					r.Scenario, r.Mutation, r.Backend, strings.Join(r.Failures, "\n"))))
			}
		}
	}
	if ran == 0 {
		t.Error("no scenarios ran, as each is for another backend; set ABTEST_BACKEND=both")
	}
}
