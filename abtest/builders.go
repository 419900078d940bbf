package abtest

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

// A FakeStore is a [matchfill.Store] and a [matchfill.GroupStore] in memory. It
// lists its candidates without their values, and notes each one that is read.
type FakeStore struct {
	candidates []matchfill.Candidate
	groups     []matchfill.GroupCandidate
	values     map[matchfill.CandidateRef]matchfill.Value
	artifacts  map[matchfill.CandidateRef]matchfill.Artifact
	reads      callLog[matchfill.CandidateRef]
}

// MatchStore returns a store of the candidates, for targets.
func MatchStore(candidates ...matchfill.Candidate) *FakeStore {
	s := &FakeStore{values: map[matchfill.CandidateRef]matchfill.Value{}}
	for i, candidate := range candidates {
		s.values[candidate.RefAt(i)], candidate.Value = candidate.Value, matchfill.Value{}
		s.candidates = append(s.candidates, candidate)
	}
	return s
}

// GroupStore returns a store of the candidates, for forms.
func GroupStore(candidates ...matchfill.GroupCandidate) *FakeStore {
	s := &FakeStore{artifacts: map[matchfill.CandidateRef]matchfill.Artifact{}}
	for i, candidate := range candidates {
		s.artifacts[candidate.RefAt(i)], candidate.Artifact = candidate.Artifact, matchfill.Artifact{}
		s.groups = append(s.groups, candidate)
	}
	return s
}

// Group returns a candidate of high confidence that holds the values, and has their
// keys.
func Group(ref matchfill.CandidateRef, values map[forms.Key]string) matchfill.GroupCandidate {
	held := protected.NewValues(values)
	return matchfill.GroupCandidate{Ref: ref, FieldKeys: held.Keys(), Confidence: matchfill.High, Artifact: matchfill.NewArtifact(held)}
}

// Candidates lists the candidates for targets.
func (s *FakeStore) Candidates() []matchfill.Candidate { return slices.Clone(s.candidates) }

// Groups lists the candidates for forms.
func (s *FakeStore) Groups() []matchfill.GroupCandidate { return slices.Clone(s.groups) }

// Value hands out a candidate's value.
func (s *FakeStore) Value(_ context.Context, ref matchfill.CandidateRef) (matchfill.Value, error) {
	s.reads.add(ref)
	return s.values[ref], nil
}

// Artifact hands out a candidate's artifact.
func (s *FakeStore) Artifact(_ context.Context, ref matchfill.CandidateRef) (matchfill.Artifact, error) {
	s.reads.add(ref)
	return s.artifacts[ref], nil
}

// Reads returns the candidates that were handed out, in order.
func (s *FakeStore) Reads() []matchfill.CandidateRef { return s.reads.list() }

// A FakeResolver is a [matchfill.Resolver] in memory that notes what it is asked.
type FakeResolver struct {
	answers map[string]matchfill.Resolved
	plans   callLog[matchfill.Plan]
}

// Resolver returns a resolver that answers by a plan's Resolve.Key or, if it has
// none, by its candidate's ref. Any other plan is an error.
func Resolver(answers map[string]matchfill.Resolved) *FakeResolver {
	return &FakeResolver{answers: maps.Clone(answers)}
}

// Resolve returns the plan's answer.
func (r *FakeResolver) Resolve(_ context.Context, plan matchfill.Plan) (matchfill.Resolved, error) {
	r.plans.add(plan)
	key := string(plan.CandidateRef)
	if plan.Resolve != nil && plan.Resolve.Key != "" {
		key = plan.Resolve.Key
	}
	answer, ok := r.answers[key]
	if !ok {
		return answer, fmt.Errorf("the resolver has no answer for %q, only for %q", key, slices.Sorted(maps.Keys(r.answers)))
	}
	return answer, nil
}

// Plans returns what the resolver was asked, in order.
func (r *FakeResolver) Plans() []matchfill.Plan { return r.plans.list() }

// ResolvedValue returns a resolver's answer for a target.
func ResolvedValue(value string) matchfill.Resolved {
	return matchfill.Resolved{Kind: matchfill.KindValue, Value: matchfill.Text(value)}
}

// ResolvedArtifact returns a resolver's answer for a form, which a
// [protected.Filler] takes.
func ResolvedArtifact(values map[forms.Key]string) matchfill.Resolved {
	return matchfill.Resolved{Kind: matchfill.KindArtifact, Artifact: matchfill.NewArtifact(protected.NewValues(values))}
}

// ScriptedRuntime returns an assistive runtime that gives the answers in order. An
// answer is an error such as [assist.ErrTruncated], a string of JSON, or any other
// value, which is encoded as JSON.
func ScriptedRuntime(answers ...any) *assist.Script {
	script := make([]assist.Answer, len(answers))
	for i, answer := range answers {
		switch answer := answer.(type) {
		case error:
			script[i].Err = answer
		case string:
			script[i].Data = json.RawMessage(answer)
		default:
			script[i].Data, script[i].Err = json.Marshal(answer)
		}
	}
	return assist.NewScript(script...)
}

// A callLog is a list that is safe for concurrent use.
type callLog[T any] struct {
	mu    sync.Mutex
	calls []T
}

func (l *callLog[T]) add(call T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls = append(l.calls, call)
}

func (l *callLog[T]) list() []T {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.calls)
}
