package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// A Reporter takes the results of a run, one scenario at a time.
type Reporter interface {
	// Add takes all the results of one scenario.
	Add(results []harness.Result) error
	// Finish completes the report, also of a run that was cut short.
	Finish(summary Summary) error
}

// A Summary counts a run's results.
type Summary struct {
	Passed, Failed, Skipped int
	// Written counts the goldens that an update wrote.
	Written int
	// Left counts the scenarios that an interrupted run did not finish.
	Left    int
	Seconds float64
}

// Add counts the results of one scenario.
func (s *Summary) Add(results []harness.Result) {
	for _, r := range results {
		switch r.Status {
		case harness.Pass:
			s.Passed++
		case harness.Fail:
			s.Failed++
		case harness.Skip:
			s.Skipped++
		}
		if r.Wrote {
			s.Written++
		}
	}
}

// OK reports whether the run is a pass: something passed, and nothing failed or was left.
func (s Summary) OK() bool { return s.Passed > 0 && s.Failed == 0 && s.Left == 0 }

func (s Summary) String() string {
	parts := []string{fmt.Sprintf("%d passed", s.Passed)}
	add := func(n int, what string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, what))
		}
	}
	add(s.Failed, "failed")
	add(s.Skipped, "skipped")
	add(s.Left, "not run")
	add(s.Written, plural(s.Written, "golden")+" written")
	return fmt.Sprintf("%s in %.2fs", strings.Join(parts, ", "), s.Seconds)
}

func plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

func anyIs(results []harness.Result, status harness.Status) bool {
	return slices.ContainsFunc(results, func(r harness.Result) bool { return r.Status == status })
}

// distinct returns the texts that a scenario's results have, each once.
func distinct(results []harness.Result, of func(harness.Result) []string) []string {
	var texts []string
	for _, r := range results {
		for _, text := range of(r) {
			if !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

func keep(results []harness.Result, wanted func(harness.Result) bool) []harness.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r harness.Result) bool { return !wanted(r) })
}

// where names the backends of some of a scenario's results, with how many of the
// runs there they are.
func where(some, all []harness.Result) string {
	var places []string
	for _, backend := range distinct(some, func(r harness.Result) []string { return []string{string(r.Backend)} }) {
		on := func(r harness.Result) bool { return string(r.Backend) == backend }
		if runs := len(keep(all, on)); runs > 1 {
			places = append(places, fmt.Sprintf("%s: %d of %d runs", backend, len(keep(some, on)), runs))
		} else {
			places = append(places, backend)
		}
	}
	return strings.Join(places, ", ")
}

// A failure is one message, however many results have it.
type failure struct {
	// Where names those results, or is empty if they are the previous failure's.
	Where, Text string
}

func failuresOf(results []harness.Result) []failure {
	var failures []failure
	previous := ""
	for _, text := range distinct(results, func(r harness.Result) []string { return r.Failures }) {
		f := failure{Text: text}
		having := keep(results, func(r harness.Result) bool { return slices.Contains(r.Failures, text) })
		if place := where(having, results); place != previous {
			f.Where, previous = place, place
		}
		failures = append(failures, f)
	}
	return failures
}
