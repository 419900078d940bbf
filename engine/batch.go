package engine

import (
	"context"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// A Batch is a set of secret values for [Session.WriteProtected]. It is the
// engine's half of a protected fill: callers use package protected.
type Batch struct {
	// Page, Origin and Purpose are the form's. An empty Page is that of the first
	// target, and an empty Origin is not checked.
	Page    PageRef
	Origin  Origin
	Purpose forms.Purpose
	// Fill is the form's ref, for an [Exposure] to name.
	Fill FillRef
	// Targets are written in this order, each once; those that are locked come last.
	Targets []TargetRef
	// Keys are those that the caller has a value for, whether or not a target takes it.
	Keys []forms.Key
	// Derive is called once, after every target is checked and before any is
	// written, with a control for each target. It must not call the session's
	// commands. The controls are not redacted, or a second fill could lose a
	// format to the first one's values: pass their text through [Session.Redact]
	// before it goes anywhere. If it fails, nothing is written and the report has
	// its error.
	Derive func(ctx context.Context, controls []Control) (*Values, error)
}

// A Control is what a value must be fitted to.
type Control struct {
	// Target has the placeholder, type, constraints and options. For a value
	// that is spread over several boxes, MaxLength is their sum.
	Target
	// Language is the nearest lang attribute, or "".
	Language string
	// Description is the text that describes it or stands just before it, where
	// pages put a format such as "DD/MM/YYYY".
	Description string
	// Hints are the texts that are its own and may give a format, the nearest first.
	// Remarks are the rest of its form's.
	Hints, Remarks []string
	// InputMode is its inputmode attribute.
	InputMode string
	// Boxes is how many inputs share the value: 1, or more for a split code, number
	// or date. BoxSizes has the length of each then, or 0 for one that is not known.
	Boxes    int
	BoxSizes []int
	// Combobox is set for a dropdown that the page draws itself, whatever its Kind.
	// Its options are unknown until it is opened.
	Combobox bool
}

// Values holds what a batch writes. The zero value is empty, and no way of
// printing or encoding it shows what it holds.
type Values struct {
	// The closure keeps reflection, and so fmt and go-cmp, away from the values.
	held func() *heldValues
}

type heldValues struct {
	texts   map[TargetRef]string
	options map[TargetRef]int
	pickers map[TargetRef]Picker
	secrets []string
	names   []string
}

func (v *Values) open() *heldValues {
	if v.held == nil {
		held := &heldValues{texts: map[TargetRef]string{}, options: map[TargetRef]int{}, pickers: map[TargetRef]Picker{}}
		v.held = func() *heldValues { return held }
	}
	return v.held()
}

// SetText gives a target its text. The engine spreads it over the target's
// boxes, and picks it from an ARIA combobox by its label. A target that is given
// nothing is left alone.
func (v *Values) SetText(ref TargetRef, text string) { v.open().texts[ref] = text }

// SetOption gives a select its choice, by its index in the control's Options.
func (v *Values) SetOption(ref TargetRef, index int) { v.open().options[ref] = index }

// A Picker returns the index of the option to choose, if there is one.
type Picker func(options []Option) (index int, ok bool)

// SetPicker lets pick choose among an ARIA combobox's options, which are known only
// once it is open. If it chooses none, the target gets its text.
func (v *Values) SetPicker(ref TargetRef, pick Picker) { v.open().pickers[ref] = pick }

// Redact names text that reads as "[redacted]" for the rest of the session, from
// the first write on: as whole tokens, in any letter case, regrouped, encoded or
// visibly truncated; a date in ISO 8601, in any spelling. Written values are not redacted
// unless they are named here.
func (v *Values) Redact(secrets ...string) {
	held := v.open()
	held.secrets = append(held.secrets, secrets...)
}

// RedactName is [Values.Redact] for a person's name, and for each of its words.
func (v *Values) RedactName(name string) {
	held := v.open()
	held.names = append(held.names, name)
}

// A BatchReport says how far a batch got. At most one of Stale, Unbound, DeriveError,
// Failed and Rejected is set.
type BatchReport struct {
	Location
	// Written are the targets whose write was sent, in order.
	Written []TargetRef
	// Stale is the binding that stopped the batch.
	Stale *StaleBinding
	// Unbound is an empty field that asks for one of the form's values and is not among
	// the targets. Nothing is written while there is one.
	Unbound *Field
	// Revealed are the fields that the form has gained by the writes, and that are empty.
	Revealed []Field
	// DeriveError is what Derive returned.
	DeriveError error
	// Failed is the target whose write failed in the browser.
	Failed TargetRef
	// Rejected are the targets whose values did not hold when all were read back,
	// or, with nothing written, those whose values can't fit.
	Rejected []Rejection
}

// A StaleBinding is a target that can't be written.
type StaleBinding struct {
	TargetRef TargetRef
	Reason    StaleReason
}

// A StaleReason says why a binding no longer holds.
type StaleReason string

// The reasons for a stale binding.
const (
	TargetMissing           StaleReason = "target_missing"            // an unknown ref
	TargetNotLive           StaleReason = "target_not_live"           // a retired ref
	PageSignatureMismatch   StaleReason = "page_signature_mismatch"   // the origin or path of the page or frame changed
	DOMSignatureMismatch    StaleReason = "dom_signature_mismatch"    // it became another control
	LocatorResolutionFailed StaleReason = "locator_resolution_failed" // it is gone
	TargetBlocked           StaleReason = "target_blocked"            // hidden, disabled, read-only, or a login in an opaque origin
)

// A Rejection is a value that the page did not take.
type Rejection struct {
	TargetRef TargetRef
	Reason    RejectReason
	// HasMessage is set if the page showed a message about it.
	HasMessage bool
}

// A RejectReason says how a page refused a value.
type RejectReason string

// The reasons for a rejection.
const (
	ClientValidationRejected RejectReason = "client_validation_rejected"
	ValueNotApplied          RejectReason = "value_not_applied"
)
