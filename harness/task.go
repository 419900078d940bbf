package harness

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// TaskOptions say what an agent is to do in a suite.
type TaskOptions struct {
	// Scenario gives the start and the verdict. Without one an agent starts on a blank
	// page, in the world of the suite's defaults.
	Scenario string
	// Record names a new scenario, to write what the agent did to.
	Record string
	// Faults break the browser before the call that has their number, from 1. They are
	// named as in a fault step.
	Faults map[int][]string
}

// A Task is a suite's pages, for agents that choose their own steps.
type Task struct {
	trial   trial
	backend Backend
	record  string
	faults  map[int][]scenario.Fault
	// recorded counts the attempts that were written.
	recorded atomic.Int64
}

// NewTask checks the options, and starts no browser.
func (s *Suite) NewTask(backend Backend, options TaskOptions) (*Task, error) {
	task := &Task{backend: backend, record: options.Record, faults: map[int][]scenario.Fault{}}
	for call, names := range options.Faults {
		for _, name := range names {
			step, err := scenario.StepOf(wire.Object(wire.Text(name).As("fault")))
			if err != nil {
				return nil, err
			}
			task.faults[call] = append(task.faults[call], *step.Fault)
		}
	}
	if err := s.checkRecordName(options.Record); err != nil {
		return nil, err
	}
	if options.Scenario == "" {
		free := &scenario.Scenario{Settings: s.defaults}
		task.trial = trial{suite: s, name: cmp.Or(options.Record, "session"), file: s.dir, scenario: free}
		return task, nil
	}
	task.trial = *s.newTrial(options.Scenario)
	t := &task.trial
	switch {
	case t.mistake != nil:
		return nil, t.mistake
	case t.scenario.Steps[0].Starts():
		return nil, fmt.Errorf("%s starts its own browser, and so can't be a task; give it a page instead", t.file)
	case !t.scenario.RunsOn(scenario.Backend(backend.Name)):
		return nil, fmt.Errorf("%s is not for the backend %s; pass the other as --backend", t.file, backend.Name)
	case t.scenario.Page == "":
		t.scenario.Page = *t.scenario.Steps[0].Navigate
	}
	return task, nil
}

// HasChecks reports whether anything but a leak can fail an attempt.
func (t *Task) HasChecks() bool {
	return slices.ContainsFunc(t.trial.scenario.Steps, func(step scenario.Step) bool { return step.Check != nil })
}

// Secrets returns the keys of each secret, by its name.
func (t *Task) Secrets() map[string][]string {
	keys := map[string][]string{}
	for name, secret := range t.trial.scenario.Secrets {
		for _, key := range slices.Sorted(maps.Keys(secret)) {
			keys[name] = append(keys[name], string(key))
		}
	}
	return keys
}

// HasPage reports whether an attempt starts on a page.
func (t *Task) HasPage() bool { return t.trial.scenario.Page != "" }
