// Package matchfill puts stored values in the right fields without showing them to
// the code, or the model, that drives the browser.
//
// [Match] decides which candidate belongs in a target, [Resolve] fetches a value
// that is kept elsewhere, and [Fill] writes it. [MatchForm] and [FillForm] do the
// same for a whole login, identity or card.
package matchfill

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// A CandidateRef names a candidate in its source. It shows in results, so it must
// not be made from the value.
type CandidateRef string

// A Candidate is one value that could go in a target.
type Candidate struct {
	// Ref defaults to FieldKey, or else to the candidate's position.
	Ref CandidateRef `json:"candidateRef,omitempty"`
	// FieldKey is the key that is matched, such as "first_name". Without one, Ref
	// stands in for it where the tags and the label say nothing of the target.
	FieldKey string `json:"fieldKey,omitempty"`
	// Value is zero if a store or a resolver has it.
	Value Value `json:"value,omitzero"`
	// Type is empty if the value suits any control.
	Type          Type          `json:"type,omitempty"`
	Label         string        `json:"label,omitempty"`
	SemanticTags  []string      `json:"semanticTags,omitempty"`
	Applicability Applicability `json:"applicability,omitzero"`
	Resolve       *Lookup       `json:"resolve,omitempty"`
}

// RefAt returns the candidate's ref, given its index in its source.
func (c Candidate) RefAt(index int) CandidateRef {
	return cmp.Or(c.Ref, CandidateRef(c.FieldKey), positionRef(index))
}

func positionRef(index int) CandidateRef { return CandidateRef("candidate-" + strconv.Itoa(index+1)) }

// A Type is the shape of a candidate's value.
type Type string

// The types.
const (
	TypeText   Type = "text"
	TypeEmail  Type = "email"
	TypeTel    Type = "tel"
	TypeNumber Type = "number"
	TypeDate   Type = "date"
)

// A Lookup tells the caller's [Resolver] where a value is. This package only
// carries it. It shows in plans, so it must hold no secret.
type Lookup struct {
	Kind   string          `json:"kind,omitempty"`
	Key    string          `json:"key,omitempty"`
	Params json.RawMessage `json:"params,omitempty"`
}

// A GroupCandidate is one stored login, identity or card that could fill a form.
type GroupCandidate struct {
	// Ref defaults to ItemRef, or else to the candidate's position.
	Ref       CandidateRef `json:"candidateRef,omitempty"`
	ItemRef   string       `json:"itemRef,omitempty"`
	Label     string       `json:"label,omitempty"`
	FieldKeys []forms.Key  `json:"fieldKeys"`
	// Confidence defaults to [Medium].
	Confidence    Confidence    `json:"confidence,omitempty"`
	Applicability Applicability `json:"applicability,omitzero"`
	Resolve       *Lookup       `json:"resolve,omitempty"`
	// Artifact is zero if a store or a resolver has it.
	Artifact Artifact `json:"artifact,omitzero"`
}

// RefAt returns the candidate's ref, given its index in its source.
func (g GroupCandidate) RefAt(index int) CandidateRef {
	return cmp.Or(g.Ref, CandidateRef(g.ItemRef), positionRef(index))
}

// A Confidence is how sure the caller is that a group candidate is the one to use.
type Confidence string

// The confidences.
const (
	High   Confidence = "high"
	Medium Confidence = "medium"
	Low    Confidence = "low" // never chosen
)

// A Source lists the candidates for a target.
type Source interface {
	Candidates() []Candidate
}

// A Store is a source that keeps its values to itself. A candidate that it lists
// with neither Value nor Resolve is ready, and only [Fill] reads its value.
type Store interface {
	Source
	Value(ctx context.Context, ref CandidateRef) (Value, error)
}

// A GroupSource lists the candidates for a form.
type GroupSource interface {
	Groups() []GroupCandidate
}

// A GroupStore is to forms what a [Store] is to targets.
type GroupStore interface {
	GroupSource
	Artifact(ctx context.Context, ref CandidateRef) (Artifact, error)
}

// Candidates is a [Source] that is a plain list.
type Candidates []Candidate

// Candidates returns the list.
func (c Candidates) Candidates() []Candidate { return c }

// Groups is a [GroupSource] that is a plain list.
type Groups []GroupCandidate

// Groups returns the list.
func (g Groups) Groups() []GroupCandidate { return g }

// Map returns a candidate for each key. To mix strings and numbers, use a map of
// [Value].
func Map[V string | int | int64 | float64 | Value](values map[string]V) Candidates {
	candidates := make(Candidates, 0, len(values))
	for _, key := range slices.Sorted(maps.Keys(values)) {
		candidate := Candidate{FieldKey: key}
		switch value := any(values[key]).(type) {
		case string:
			candidate.Value = Text(value)
		case int:
			candidate.Value = Number(value)
		case int64:
			candidate.Value = Number(value)
		case float64:
			candidate.Value = Number(value)
		case Value:
			candidate.Value = value
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}
