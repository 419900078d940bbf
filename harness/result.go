package harness

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A Status says how a scenario ended on a backend.
type Status string

// The statuses.
const (
	Pass Status = "pass"
	Fail Status = "fail"
	Skip Status = "skip" // the scenario is for another backend
)

// A Result is one run of one scenario on one backend. Its JSON is a line of
// "abtest run --json". None of the scenario's secrets shows in it.
type Result struct {
	Scenario string      `json:"scenario"`
	Backend  BackendName `json:"backend"`
	Status   Status      `json:"status"`
	// Steps has those that ran. The first that fails ends the scenario.
	Steps    []Step   `json:"steps"`
	Failures []string `json:"failures"`
	// Run counts from 1 where scenarios run several times.
	Run int `json:"run,omitempty"`
	// Refused lists the addresses that the pages asked for and may not reach.
	Refused []string `json:"refused,omitempty"`
	// Notes say what an update changed or held back, or why the scenario was skipped.
	Notes []string `json:"notes,omitempty"`

	// File is the scenario's path.
	File        string        `json:"-"`
	Description string        `json:"-"`
	Duration    time.Duration `json:"-"`
	// FailedStep is the step, from 1, that ended the scenario, or zero.
	FailedStep int `json:"-"`
	// Wrote is set on the one result of a scenario whose golden an update wrote.
	Wrote bool `json:"-"`
	// Picture is a PNG of a page that failed on Chrome, if [Options] asked for it and
	// no secret is on the page.
	Picture []byte `json:"-"`
}

func (r *Result) fail(message string) {
	r.Status, r.Failures = Fail, append(r.Failures, message)
}

// A Step is one step's outcome.
type Step struct {
	// Name is the step's key in the scenario, as "observe".
	Name   string
	result wire.Value
}

// Result returns the step's wire result.
func (s Step) Result() json.RawMessage { return s.result.Append(nil) }

// Outcome sums the result up in a word: its error code, kind or outcome type.
func (s Step) Outcome() string {
	word := "error"
	if s.result.Get("success").Text == "true" {
		word = "done"
	}
	get := s.result.Get
	return cmp.Or(get("error").Text, get("execution", "kind").Text, get("kind").Text, get("outcomeType").Text, word)
}

// Equal reports whether two steps would be the same in a golden.
func (s Step) Equal(other Step) bool {
	return s.Name == other.Name && len(golden.Diff(golden.Stable(s.result), golden.Stable(other.result))) == 0
}

// String returns the result as a golden lays it out.
func (s Step) String() string { return string(golden.Layout(s.result)) }

// MarshalJSON returns the step as {"step": ..., "result": ...}.
func (s Step) MarshalJSON() ([]byte, error) { return stepValue(s.Name, s.result).MarshalJSON() }

func stepValue(name string, result wire.Value) wire.Value {
	return wire.Object(wire.Text(name).As("step"), result.As("result"))
}
