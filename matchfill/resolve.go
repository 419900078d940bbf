package matchfill

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
)

// A Resolver fetches what a plan asks for: from a vault, say, or after the user
// approves.
type Resolver interface {
	Resolve(ctx context.Context, plan Plan) (Resolved, error)
}

// A BatchResolver is a resolver that takes all plans in one call, and answers in
// their order.
type BatchResolver interface {
	Resolver
	ResolveBatch(ctx context.Context, plans []Plan) ([]Resolved, error)
}

// A ResolverFunc is a function that is a [Resolver].
type ResolverFunc func(ctx context.Context, plan Plan) (Resolved, error)

// Resolve calls f.
func (f ResolverFunc) Resolve(ctx context.Context, plan Plan) (Resolved, error) { return f(ctx, plan) }

// Resolved is a resolver's answer: a value for a target, or an artifact for a form.
type Resolved struct {
	Kind     ResolvedKind `json:"kind"`
	Value    Value        `json:"value,omitzero"`
	Artifact Artifact     `json:"artifact,omitzero"`
	// ItemRef, if set, replaces the candidate's.
	ItemRef string `json:"itemRef,omitempty"`
	Claim
}

// A ResolvedKind says what a resolver found.
type ResolvedKind string

// The kinds of answer.
const (
	KindValue    ResolvedKind = "value"
	KindArtifact ResolvedKind = "artifact"
)

// Resolve returns the results in order, with those that need resolution made
// ready. The resolver's errors come back wrapped.
func Resolve(ctx context.Context, resolver Resolver, results ...Result) ([]Result, error) {
	var plans []Plan
	var places []int
	for i, result := range results {
		if result.Kind != NeedsResolution && result.Kind != NeedsResolutionGroup {
			continue
		}
		if result.Plan == nil {
			return nil, refuse(result.Subject, engine.CodeMatchNoMatch, "the result needs resolution, but has no plan")
		}
		if resolver == nil {
			return nil, refuse(result.Plan.Subject, engine.CodeMatchResolverRequired, "candidate %q needs a resolver, and none was given", result.Plan.CandidateRef)
		}
		plans, places = append(plans, *result.Plan), append(places, i)
	}
	answers, err := ask(ctx, resolver, plans)
	if err != nil {
		return nil, err
	}
	resolved := slices.Clone(results)
	for i, plan := range plans {
		if resolved[places[i]], err = answers[i].ready(plan); err != nil {
			return nil, err
		}
	}
	return resolved, nil
}

func ask(ctx context.Context, resolver Resolver, plans []Plan) ([]Resolved, error) {
	if batch, ok := resolver.(BatchResolver); ok && len(plans) > 0 {
		answers, err := batch.ResolveBatch(ctx, slices.Clone(plans))
		if err != nil {
			return nil, fmt.Errorf("resolving a batch of %d: %w", len(plans), err)
		}
		if len(answers) != len(plans) {
			return nil, fmt.Errorf("resolving a batch of %d: the resolver gave %d answers, and must give one for each plan", len(plans), len(answers))
		}
		return answers, nil
	}
	answers := make([]Resolved, len(plans))
	for i, plan := range plans {
		err := ctx.Err()
		if err == nil {
			answers[i], err = resolver.Resolve(ctx, plan)
		}
		if err != nil {
			return nil, fmt.Errorf("resolving candidate %q: %w", plan.CandidateRef, err)
		}
	}
	return answers, nil
}

func (r Resolved) ready(plan Plan) (Result, error) {
	if !plan.ForForm() {
		if r.Kind != KindValue || r.Value.IsZero() {
			return Result{}, fmt.Errorf("resolving candidate %q: a target needs a value, and the resolver's answer of kind %q holds none", plan.CandidateRef, r.Kind)
		}
		return readyValue(plan.Subject, held(r.Value)), nil
	}
	if r.Kind != KindArtifact || r.Artifact.IsZero() {
		return Result{}, fmt.Errorf("resolving candidate %q: a form needs an artifact, and the resolver's answer of kind %q holds none", plan.CandidateRef, r.Kind)
	}
	plan.ItemRef = cmp.Or(r.ItemRef, plan.ItemRef)
	result := readyArtifact(plan.Subject, held(r.Artifact))
	result.Claim = r.Claim
	return result, nil
}
