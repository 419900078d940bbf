package harness

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/harness/trace"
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
	// Trace is set on every result if [Options] asked for that. Otherwise, in a scenario
	// that failed, one run on each backend has it.
	Trace *trace.Trace `json:"-"`
	// Pending is set on one result of a scenario that fails only for its golden.
	Pending *Change `json:"-"`
	// Inputs are the paths of the files that the run read or looked for.
	Inputs []string `json:"-"`
}

// A Change is an outcome that is not yet the golden.
type Change struct {
	// Description says how they differ.
	Description string
	// Accept writes the golden, and says what that changed.
	Accept func() (string, error)
}

func (r *Result) fail(message string) {
	r.Status, r.Failures = Fail, append(r.Failures, message)
}

// A Step is one step's outcome.
type Step struct {
	// Name is the step's key in the scenario, as "observe".
	Name string
	// Differs is set, on Chrome and in a scenario that failed, if the simulator's outcome was another.
	Differs bool
	result  wire.Value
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

// String returns the result as a golden lays it out.
func (s Step) String() string { return string(golden.Layout(s.result)) }

// MarshalJSON returns the step as {"step": ..., "result": ...}.
func (s Step) MarshalJSON() ([]byte, error) {
	return wire.Object(wire.Text(s.Name).As("step"), s.result.As("result")).MarshalJSON()
}
