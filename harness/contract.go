package harness

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/codetable"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

// A Row is one way in which a step can end, with the scenarios that make it so. It
// has a code, or a success's outcome type, or a kind or reason of a match or a
// protected fill. Its JSON is a line of "abtest contract --json".
type Row struct {
	// Command is the step's name.
	Command     engine.Command           `json:"command"`
	Code        engine.Code              `json:"code"`
	OutcomeType engine.OutcomeType       `json:"outcomeType"`
	Kind        string                   `json:"kind,omitempty"`
	Reason      string                   `json:"reason,omitempty"`
	Scenarios   map[BackendName][]string `json:"scenarios"`
	// Missing lists the backends that ran, can reach the row, and have no scenario for it.
	Missing []BackendName `json:"missing,omitempty"`
}

// Name is what sets the row apart within its command.
func (r Row) Name() string {
	return cmp.Or(string(r.Code), string(r.OutcomeType), strings.Trim(r.Kind+": "+r.Reason, ": "))
}

// Reaches reports whether a backend can end a step this way. The simulator starts
// no process and has no pixels.
func (r Row) Reaches(backend BackendName) bool {
	needsChrome := r.Command == engine.CommandLaunch || r.Command == engine.CommandAttach || r.OutcomeType == engine.ScreenshotCaptured
	return backend == Chrome || !needsChrome
}

func (r Row) describes(result wire.Value) bool {
	if r.Kind == "" && r.Reason == "" {
		return result.Get("error").Text == string(r.Code) && result.Get("outcomeType").Text == string(r.OutcomeType)
	}
	if r.Command == engine.CommandProtectedFill {
		result = result.Get("execution")
	}
	hasReason := func(v wire.Value) bool { return v.Get("reason").Text == r.Reason }
	return (r.Kind == "" || result.Get("kind").Text == r.Kind) &&
		(r.Reason == "" || hasReason(result) || slices.ContainsFunc(result.Get("fieldErrors").Items, hasReason))
}

const commandMatch engine.Command = "match"

func contractRows() []Row {
	var rows []Row
	for _, row := range engine.Contract() {
		rows = append(rows, Row{Command: row.Command, Code: row.Code, OutcomeType: row.OutcomeType})
	}
	for _, kind := range protected.Kinds() {
		if len(kind.Reasons()) == 0 {
			rows = append(rows, Row{Command: engine.CommandProtectedFill, Kind: string(kind)})
		}
		for _, reason := range kind.Reasons() {
			rows = append(rows, Row{Command: engine.CommandProtectedFill, Kind: string(kind), Reason: string(reason)})
		}
	}
	for _, kind := range matchfill.Kinds() {
		rows = append(rows, Row{Command: commandMatch, Kind: string(kind)})
	}
	for _, reason := range matchfill.Reasons() {
		rows = append(rows, Row{Command: commandMatch, Reason: string(reason)})
	}
	for i := range rows {
		rows[i].Scenarios = map[BackendName][]string{Sim: {}, Chrome: {}}
	}
	return rows
}

// Coverage says which scenarios provoke each row of the contract.
type Coverage struct {
	Rows []Row
	// Failed has the runs that failed. They count for no row.
	Failed []Result
}

// Coverage runs the suite and notes how each step ended. Goldens play no
// part: the scenarios' own expect and check decide what counts.
func (s *Suite) Coverage(ctx context.Context, backends Backends) (Coverage, error) {
	names, err := s.Scenarios()
	if err != nil {
		return Coverage{}, err
	}
	c := Coverage{Rows: contractRows()}
	unjudged := func(ctx context.Context, name string) []Result { return s.try(ctx, backends, name) }
	for results := range s.inOrder(ctx, names, unjudged) {
		for _, result := range results {
			c.add(result)
		}
	}
	for i := range c.Rows {
		row := &c.Rows[i]
		for _, backend := range backends {
			if row.Reaches(backend.Name) && len(row.Scenarios[backend.Name]) == 0 {
				row.Missing = append(row.Missing, backend.Name)
			}
		}
	}
	return c, ctx.Err()
}

func (c *Coverage) add(result Result) {
	if result.Status == Fail {
		result.Steps = nil
		c.Failed = append(c.Failed, result)
	}
	for _, row := range c.Rows {
		provokes := func(step Step) bool { return step.Name == string(row.Command) && row.describes(step.result) }
		if slices.ContainsFunc(result.Steps, provokes) {
			row.Scenarios[result.Backend] = append(row.Scenarios[result.Backend], result.Scenario)
		}
	}
}

// A Finding is a code that a table lacks, invents or misfiles. Its Problem is
// "missing", "unknown" or "misfiled".
type Finding = codetable.Finding

// CheckCodeTable holds an integrator's own table of error codes, in a Markdown or
// JSON file, to the engine's.
func CheckCodeTable(path string) ([]Finding, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("the code table can't be read: %w", err)
	}
	isJSON := strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".json") || bytes.HasPrefix(data, []byte("{"))
	findings, err := codetable.Check(data, isJSON)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return findings, nil
}
