package matchfill

import (
	"context"
	"reflect"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// A Kind says how a match ended.
type Kind string

// The kinds for a target, and for a form.
const (
	Ready           Kind = "ready"
	NeedsResolution Kind = "needs_resolution"
	Ambiguous       Kind = "ambiguous"
	NoMatch         Kind = "no_match"

	ReadyGroup           Kind = "ready_group"
	NeedsResolutionGroup Kind = "needs_resolution_group"
	AmbiguousGroup       Kind = "ambiguous_group"
	NoMatchGroup         Kind = "no_match_group"
)

// Kinds returns every kind.
func Kinds() []Kind {
	return []Kind{Ready, NeedsResolution, Ambiguous, NoMatch, ReadyGroup, NeedsResolutionGroup, AmbiguousGroup, NoMatchGroup}
}

// A Reason says why nothing matched.
type Reason string

// The reasons.
const (
	ProtectedTarget   Reason = "protected_target"   // only a protected fill may write it
	NoCandidate       Reason = "no_candidate"       // none is related
	ScopeIneligible   Reason = "scope_ineligible"   // the related ones are for other hosts
	IncompatibleShape Reason = "incompatible_shape" // the control can't take their type, or they lack keys of the form
	LowConfidence     Reason = "low_confidence"     // they are only weakly related, or of low confidence
)

// Reasons returns every reason.
func Reasons() []Reason {
	return []Reason{ProtectedTarget, NoCandidate, ScopeIneligible, IncompatibleShape, LowConfidence}
}

// A Result is the outcome of a match. Its JSON is the wire form, and no way of
// printing or encoding it shows a value: a ready result that was serialised can no
// longer be filled.
type Result struct {
	Success bool `json:"success"`
	Kind    Kind `json:"kind"`
	// Subject says what was matched and, in a ready result, which candidate won.
	Subject
	// ValueRef and ArtifactRef are made from the candidate's ref.
	ValueRef    string `json:"valueRef,omitempty"`
	ArtifactRef string `json:"artifactRef,omitempty"`
	Claim
	// Plan is set if the result needs resolution.
	Plan *Plan `json:"plan,omitempty"`
	// Candidates are those that tied, in the source's order.
	Candidates []CandidateRef `json:"candidates,omitempty"`
	Reason     Reason         `json:"reason,omitempty"`

	value    func(context.Context) (Value, error)
	artifact func(context.Context) (Artifact, error)
}

// Equal reports whether two results have the same wire form. go-cmp uses it.
func (r Result) Equal(s Result) bool {
	r.value, r.artifact, s.value, s.artifact = nil, nil, nil, nil
	return reflect.DeepEqual(r, s)
}

// A Subject pairs a target, or a form, with a candidate.
type Subject struct {
	TargetRef engine.TargetRef `json:"targetRef,omitempty"`

	FillRef  engine.FillRef  `json:"fillRef,omitempty"`
	PageRef  engine.PageRef  `json:"pageRef,omitempty"`
	ScopeRef engine.ScopeRef `json:"scopeRef,omitempty"`
	Purpose  forms.Purpose   `json:"purpose,omitempty"`

	CandidateRef CandidateRef `json:"candidateRef,omitempty"`
	// FieldKey is the candidate's, else the target's meaning, else CandidateRef.
	FieldKey string `json:"fieldKey,omitempty"`
	Type     Type   `json:"type,omitempty"`

	ItemRef string `json:"itemRef,omitempty"`
	// FieldKeys are the group candidate's.
	FieldKeys []forms.Key `json:"fieldKeys,omitempty"`
}

// A Plan asks a [Resolver] for one value or artifact. It survives serialisation.
type Plan struct {
	Subject
	Resolve *Lookup `json:"resolve,omitempty"`
}

// ForForm reports whether the plan asks for an artifact, and not a value.
func (p Plan) ForForm() bool { return p.TargetRef == "" }

// A Claim is a resolver's record of how it came by an artifact. This package only
// carries it to the [GroupFiller].
type Claim struct {
	RequestID      string    `json:"requestId,omitempty"`
	ResolutionPath string    `json:"resolutionPath,omitempty"`
	ClaimedAt      time.Time `json:"claimedAt,omitzero"`
}

func readyValue(subject Subject, read func(context.Context) (Value, error)) Result {
	return Result{Success: true, Kind: Ready, Subject: subject, ValueRef: "value:" + string(subject.CandidateRef), value: read}
}

func readyArtifact(subject Subject, read func(context.Context) (Artifact, error)) Result {
	return Result{Success: true, Kind: ReadyGroup, Subject: subject, ArtifactRef: "artifact:" + string(subject.CandidateRef), artifact: read}
}

func held[T Value | Artifact](content T) func(context.Context) (T, error) {
	return func(context.Context) (T, error) { return content, nil }
}
