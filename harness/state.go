package harness

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
)

// A signIn is a scenario that saves a state. It runs before those that start from that
// state, and that run is its own.
type signIn struct {
	name string
	// needs is the state that it starts from itself, if any.
	needs string

	once     sync.Once
	results  []Result
	reported atomic.Bool
}

// findSignIns returns the scenario that saves each state, the first by name if several do.
func (s *Suite) findSignIns() map[string]*signIn {
	byFile := map[string]*signIn{}
	for _, name := range s.names {
		_, parsed, err := s.read(name)
		if err != nil {
			continue // its own run says so
		}
		in := &signIn{name: name, needs: scenario.FixturePath(parsed.State.Value())}
		for _, file := range parsed.SavedStates() {
			if byFile[file] == nil {
				byFile[file] = in
			}
		}
	}
	return byFile
}

// signInOf returns the trial's own signIn, if it is one.
func (t *trial) signInOf() *signIn {
	if t.scenario == nil {
		return nil
	}
	for _, file := range t.scenario.SavedStates() {
		if in := t.suite.signIns()[file]; in != nil && in.name == t.name {
			return in
		}
	}
	return nil
}

func (s *Suite) runSignIn(ctx context.Context, backends Backends, in *signIn) {
	in.once.Do(func() { in.results = s.newTrial(in.name).runAndJudge(ctx, backends) })
}

// awaitState runs the scenario that saves the trial's state. One that was not picked runs
// only if the file is missing, and leaves its golden alone.
func (t *trial) awaitState(ctx context.Context, backends Backends) {
	s, name := t.suite, t.scenario.State.Value()
	if name == "" {
		return
	}
	in := s.signIns()[scenario.FixturePath(name)]
	switch {
	case in == nil || s.waitsForItself(in) || in.name == t.name:
	case s.isPicked(in.name) && !t.skipsGoldens:
		s.runSignIn(ctx, backends, in)
	case s.isPicked(in.name) || !exists(s.path(fixturesDir, scenario.FixturePath(name))):
		in.once.Do(func() {
			s.try(ctx, backends, in.name)
			in.reported.Store(true)
		})
	}
}

// waitsForItself reports whether a sign-in is in a ring of them, where none can go first.
// One that starts from its own state only renews it.
func (s *Suite) waitsForItself(first *signIn) bool {
	in := first
	for range s.signIns() {
		next := s.signIns()[in.needs]
		if next == nil || next == in {
			return false
		}
		in = next
	}
	return true
}

func (s *Suite) isPicked(name string) bool {
	names, _ := s.Scenarios() // then none is picked
	_, found := slices.BinarySearch(names, name)
	return found
}
