package abtest

import (
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

// Contract fails the test for each code, kind and reason that no scenario of the
// suite in dir provokes, on each backend that can reach it.
func Contract(t testing.TB, dir string) {
	t.Helper()
	Options{}.Contract(t, dir)
}

// Contract is [Contract] with options.
func (o Options) Contract(t testing.TB, dir string) {
	t.Helper()
	coverage, err := o.openSuite(t, dir).Coverage(t.Context(), o.suiteBackends(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range coverage.Failed {
		t.Errorf("%s fails on %s, so it counts for no row: %s", r.Scenario, r.Backend, report.Printable(r.Failures[0]))
	}
	for _, row := range coverage.Rows {
		if len(row.Missing) > 0 {
			t.Errorf("no scenario ends a %s step with %s on %v", row.Command, row.Name(), row.Missing)
		}
	}
}

// CodeTable fails the test for each code that is missing, unknown or misfiled in
// the caller's own table of error codes, a Markdown or JSON file.
func CodeTable(t testing.TB, file string) {
	t.Helper()
	findings, err := harness.CheckCodeTable(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range findings {
		t.Errorf("%s: %s", file, report.Printable(finding.String()))
	}
}
