package matchfill

import (
	"context"
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/internal/failure"
)

// An Actor acts on targets. An [*engine.Session] is one.
type Actor interface {
	Act(ctx context.Context, req engine.ActRequest) (engine.ActResult, error)
}

// A GroupFiller writes an artifact into a form. Package protected has one.
type GroupFiller[R any] interface {
	FillGroup(ctx context.Context, form engine.Form, group Group) (R, error)
}

// A Group is what a [GroupFiller] gets.
type Group struct {
	CandidateRef CandidateRef `json:"candidateRef"`
	ItemRef      string       `json:"itemRef,omitempty"`
	FieldKeys    []forms.Key  `json:"fieldKeys"`
	Artifact     Artifact     `json:"artifact,omitzero"`
	Claim
}

// Fill writes a result's value into its target, after resolving it if it needs
// that. The resolver may be nil. A result that can't be filled is an
// [*engine.Error] whose FailureSurface is "contract", and leaves the page alone.
func Fill(ctx context.Context, session Actor, target engine.Target, result Result, resolver Resolver) (engine.ActResult, error) {
	value, err := valueFor(ctx, target, result, resolver)
	if err != nil {
		return engine.ActResult{}, err
	}
	action, _ := actionFor(target) // act has the code for a target that takes no value
	return session.Act(ctx, engine.ActRequest{Target: target.Ref, Action: action, Value: value.Reveal()})
}

func valueFor(ctx context.Context, target engine.Target, result Result, resolver Resolver) (Value, error) {
	subject := Subject{TargetRef: target.Ref}
	if err := result.usableFor(subject, Ready, NeedsResolution, Ambiguous); err != nil {
		return Value{}, err
	}
	if isProtected(target) || target.State.Honeypot {
		return Value{}, refuse(subject, engine.CodeMatchNoMatch, "%s is protected or a honeypot, and takes no matched value", target.Ref)
	}
	resolved, err := Resolve(ctx, resolver, result)
	if err != nil {
		return Value{}, err
	}
	var value Value
	result = resolved[0]
	if result.value != nil {
		if value, err = result.value(ctx); err != nil {
			return Value{}, fmt.Errorf("reading candidate %q from its store: %w", result.CandidateRef, err)
		}
	}
	if value.IsZero() {
		return Value{}, refuse(subject, engine.CodeMatchValueUnavailable, "the plan for %s has no value: it was serialised, or its store no longer has %q", target.Ref, result.CandidateRef)
	}
	return value, nil
}

// FillForm hands a result's artifact to the filler, after resolving it if it needs
// that, and returns what the filler returns. It refuses a result as [Fill] does.
func FillForm[R any](ctx context.Context, form engine.Form, result Result, filler GroupFiller[R], resolver Resolver) (R, error) {
	var none R
	subject := Subject{FillRef: form.FillRef, PageRef: form.PageRef, Purpose: form.Purpose}
	if err := result.usableFor(subject, ReadyGroup, NeedsResolutionGroup, AmbiguousGroup); err != nil {
		return none, err
	}
	if filler == nil { // checked first, so that nothing is claimed from a vault in vain
		return none, refuse(subject, engine.CodeMatchResolverRequired, "%s needs a group filler, and none was given", form.FillRef)
	}
	resolved, err := Resolve(ctx, resolver, result)
	if err != nil {
		return none, err
	}
	result = resolved[0]
	group := Group{CandidateRef: result.CandidateRef, ItemRef: result.ItemRef, FieldKeys: result.FieldKeys, Claim: result.Claim}
	if result.artifact != nil {
		if group.Artifact, err = result.artifact(ctx); err != nil {
			return none, fmt.Errorf("reading candidate %q from its store: %w", result.CandidateRef, err)
		}
	}
	if group.Artifact.IsZero() {
		return none, refuse(subject, engine.CodeMatchArtifactUnavailable, "the plan for %s has no artifact: it was serialised, or its store no longer has %q", form.FillRef, result.CandidateRef)
	}
	return filler.FillGroup(ctx, form, group)
}

// usableFor checks that the result is of one of the kinds, was made for this target
// or form, and has a winner.
func (r Result) usableFor(want Subject, kinds ...Kind) error {
	made := r.Subject
	if r.Plan != nil {
		made = r.Plan.Subject
	}
	switch {
	case r.Kind == NoMatch || r.Kind == NoMatchGroup:
		return refuse(want, engine.CodeMatchNoMatch, "nothing matched %s: %s", made.name(), r.Reason)
	case !slices.Contains(kinds, r.Kind):
		return refuse(want, engine.CodeMatchNoMatch, "a plan of kind %q can't fill %s", r.Kind, want.name())
	case made.TargetRef != want.TargetRef || made.FillRef != want.FillRef || made.PageRef != want.PageRef || made.Purpose != want.Purpose:
		return refuse(want, engine.CodeMatchNoMatch, "the plan is for %s, not %s", made.name(), want.name())
	case r.Kind == Ambiguous || r.Kind == AmbiguousGroup:
		return refuse(want, engine.CodeMatchAmbiguous, "candidates %q suit %s equally", r.Candidates, want.name())
	}
	return nil
}

func (s Subject) name() string {
	if s.TargetRef != "" {
		return "target " + string(s.TargetRef)
	}
	return fmt.Sprintf("the %s form %s", s.Purpose, s.FillRef)
}

func refuse(subject Subject, code engine.Code, format string, args ...any) error {
	err := failure.New(code, format, args...)
	err.FailureSurface, err.Action = engine.SurfaceContract, engine.Fill
	err.TargetRef, err.FillRef = subject.TargetRef, subject.FillRef
	return err
}

// actionFor returns the action that gives the target a value, and whether it takes
// one at all.
func actionFor(target engine.Target) (action engine.Action, fillable bool) {
	switch target.Kind {
	case engine.KindSelect, "combobox", "listbox":
		return engine.Select, true
	case engine.KindInput, engine.KindTextarea, "textbox", "searchbox", "spinbutton":
		return engine.Fill, target.InputType != "file"
	}
	return engine.Fill, false
}
