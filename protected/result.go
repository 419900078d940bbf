package protected

import (
	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
)

// A Result is the outcome of a fill that reached its page. Its JSON is the wire
// form. Branch on Execution.Kind: Success says only that the command ran.
type Result struct {
	engine.Outcome
	engine.Location
	Execution Execution `json:"execution"`
}

// An Execution says how far a fill got.
type Execution struct {
	Kind Kind `json:"kind"`
	// FilledFields are those that were written, in order, for [Success] and
	// [ValidationFailed].
	FilledFields []FilledField `json:"filledFields,omitzero"`
	FieldErrors  []FieldError  `json:"fieldErrors,omitempty"`

	// TargetRef and FieldKeys say which control and values stopped the fill, for
	// [BindingStale] and [UnexpectedError].
	TargetRef engine.TargetRef `json:"targetRef,omitempty"`
	FieldKeys []forms.Key      `json:"fieldKeys,omitempty"`
	// Attempts are the steps up to a stale binding: "write:t1" for each target
	// that was written, then "check:t2" for the one that failed.
	Attempts []string `json:"attempts,omitzero"`
	Reason   Reason   `json:"reason,omitempty"`
	// Message tells a person the cause and the remedy of an [UnexpectedError].
	Message string `json:"message,omitempty"`
}

// A FilledField is one value that was written to one target.
type FilledField struct {
	FieldKey  forms.Key        `json:"fieldKey"`
	TargetRef engine.TargetRef `json:"targetRef"`
}

// A FieldError is a value that the page did not take.
type FieldError struct {
	FieldKey  forms.Key        `json:"fieldKey"`
	TargetRef engine.TargetRef `json:"targetRef"`
	Reason    Reason           `json:"reason"`
	// ValidationTextRedacted is set if the page showed a message. Its text is left
	// out, since it may quote the value.
	ValidationTextRedacted bool `json:"validationTextRedacted,omitempty"`
}

// A Kind says how a fill ended.
type Kind string

// The kinds.
const (
	Success          Kind = "success"
	BindingStale     Kind = "binding_stale"
	ValidationFailed Kind = "validation_failed"
	UnexpectedError  Kind = "unexpected_error"
)

// Kinds returns every kind.
func Kinds() []Kind { return []Kind{Success, BindingStale, ValidationFailed, UnexpectedError} }

// A Reason says why a fill, or one field of it, failed.
type Reason string

// The reasons for [BindingStale], as the engine gives them.
const (
	TargetMissing           = Reason(batch.TargetMissing)
	TargetNotLive           = Reason(batch.TargetNotLive)
	PageSignatureMismatch   = Reason(batch.PageSignatureMismatch)
	DOMSignatureMismatch    = Reason(batch.DOMSignatureMismatch)
	LocatorResolutionFailed = Reason(batch.LocatorResolutionFailed)
	TargetBlocked           = Reason(batch.TargetBlocked)
)

// The reasons of a [FieldError].
const (
	ClientValidationRejected = Reason(batch.ClientValidationRejected)
	ValueNotApplied          = Reason(batch.ValueNotApplied)
)

// The reasons for [UnexpectedError]. But for ActionFailed, nothing was written.
const (
	MissingValue          Reason = "missing_protected_value"
	UnsupportedFieldGroup Reason = "unsupported_protected_field_group" // several keys on one target, other than month and year
	DeterministicFailed   Reason = "deterministic_only_resolution_failed"
	AssistedFailed        Reason = "assisted_value_resolution_failed"
	ActionFailed          Reason = "action_failed"
	AmbiguousDate         Reason = "ambiguous_date_value"
	IncompleteDate        Reason = "incomplete_date_value"
	InvalidDate           Reason = "invalid_date_value"
	UnboundField          Reason = "unbound_field"    // the form has an empty field for one of its values, which it does not bind
	UnsuitableField       Reason = "unsuitable_field" // a field's type or pattern is for another kind of value
)

// Reasons returns the reasons that come with the kind. Those of [ValidationFailed]
// stand in its field errors.
func (k Kind) Reasons() []Reason {
	switch k {
	case BindingStale:
		return []Reason{TargetMissing, TargetNotLive, PageSignatureMismatch, DOMSignatureMismatch, LocatorResolutionFailed, TargetBlocked}
	case ValidationFailed:
		return []Reason{ClientValidationRejected, ValueNotApplied}
	case UnexpectedError:
		return []Reason{
			MissingValue, UnsupportedFieldGroup, DeterministicFailed, AssistedFailed, ActionFailed,
			AmbiguousDate, IncompleteDate, InvalidDate, UnboundField, UnsuitableField,
		}
	}
	return nil
}
