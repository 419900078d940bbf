// Package batch is what the engine and package protected pass each other for a protected
// fill. The engine imports it, so the engine's own types are its type parameters.
package batch

import (
	"context"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// Write is set by package engine. It is a
//
//	func(*engine.Session, context.Context, engine.Form, Batch) (Report, error)
//
// that takes only the form's ref, page, origin and purpose.
var Write any

// A Batch is a set of secret values to write.
type Batch[Ref comparable, Target, Option any] struct {
	// Targets are written in this order, each once; those that are locked come last.
	Targets []Ref
	// Keys are those that the caller has a value for, whether or not a target takes it.
	Keys []forms.Key
	// Derive is called once, after every target is checked and before any is
	// written, with each target and its details. It must not call the session's
	// commands. They are not redacted, or a second fill could lose a
	// format to the first one's values: pass their text through Session.Redact
	// before it goes anywhere. If it fails, nothing is written and the report has
	// its error.
	Derive func(ctx context.Context, targets []Target, details []Details) (*Values[Ref, Option], error)
}

// Details are what a value must be fitted to, beyond the placeholder, type, constraints
// and options of its target. For a value that is spread over several boxes, the target's
// MaxLength is their sum.
type Details struct {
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
	Demands
}

// Demands are what a control's words and neighbours ask of its value, beyond its meaning.
type Demands struct {
	// Excerpt is set if it takes only some of the value, such as the last four digits.
	Excerpt bool
	// Contradicted is set if its label plainly names another value than it is bound to.
	Contradicted bool
	// Crossed is set if the label beside it is for another control, and another value.
	Crossed bool
	// Lacking is a part of its date that the page asks for, and that nothing is bound to.
	Lacking forms.Part
	// Rival is the kind of identifier that another control of its login takes in its stead.
	Rival Identifier
	// Phone is set if it takes a telephone number, and no other username.
	Phone bool
	// Rest names another control that takes a part of the value, if there is one.
	Rest Rest
	// Domain is the "@mail.test" that the page puts after the value. It is "@" if the
	// domain has a control of its own.
	Domain string
	// Before is the text just before it.
	Before string
	// NameJoint stands between the family and the given name, if they go in that order.
	NameJoint string
	// DateOrder is "dmy" or the like, if its texts name a date's parts in words.
	DateOrder string
}

// An Identifier is a kind of value that a user signs in with.
type Identifier string

// The identifiers.
const (
	EmailAddress Identifier = "email address"
	Username     Identifier = "username"
)

// A Rest is a part of a value that has a control of its own, and no binding.
type Rest string

// The rests.
const (
	MiddleName         Rest = "middle name"
	RequiredMiddleName Rest = "required middle name"
	SecondSurname      Rest = "second surname"
	CallingCode        Rest = "country's calling code"
)

// Values holds what a batch writes. The zero value is empty, and no way of
// printing or encoding it shows what it holds.
type Values[Ref comparable, Option any] struct {
	// The closure keeps reflection, and so fmt and go-cmp, away from the values.
	held func() *Held[Ref, Option]
}

// Held is the content of [Values].
type Held[Ref comparable, Option any] struct {
	Texts   map[Ref]string
	Options map[Ref]int
	Pickers map[Ref]Picker[Option]
	Days    map[Ref]time.Time
	Secrets []string
	Names   []string
}

// Open returns what it holds.
func (v *Values[Ref, Option]) Open() *Held[Ref, Option] {
	if v.held == nil {
		held := &Held[Ref, Option]{
			Texts:   map[Ref]string{},
			Options: map[Ref]int{},
			Pickers: map[Ref]Picker[Option]{},
			Days:    map[Ref]time.Time{},
		}
		v.held = func() *Held[Ref, Option] { return held }
	}
	return v.held()
}

// SetText gives a target its text. The engine spreads it over the target's
// boxes, and picks it from an ARIA combobox by its label. A target that is given
// nothing is left alone.
func (v *Values[Ref, Option]) SetText(ref Ref, text string) { v.Open().Texts[ref] = text }

// SetOption gives a select its choice, by its index in the control's Options.
func (v *Values[Ref, Option]) SetOption(ref Ref, index int) { v.Open().Options[ref] = index }

// A Picker returns the index of the option to choose, if there is one.
type Picker[Option any] func(options []Option) (index int, ok bool)

// SetPicker lets pick choose among an ARIA combobox's options, which are known only
// once it is open. If it chooses none, the target gets its text.
func (v *Values[Ref, Option]) SetPicker(ref Ref, pick Picker[Option]) { v.Open().Pickers[ref] = pick }

// SetDay names the day that a target's text stands for. The engine picks it from the
// target's calendar if the text can't be typed, or does not stay.
func (v *Values[Ref, Option]) SetDay(ref Ref, day time.Time) { v.Open().Days[ref] = day }

// Redact names text that reads as "[redacted]" for the rest of the session, from
// the first write on: as whole tokens, in any letter case, regrouped, encoded or
// visibly truncated; a date in ISO 8601, in any spelling. Written values are not redacted
// unless they are named here.
func (v *Values[Ref, Option]) Redact(secrets ...string) {
	held := v.Open()
	held.Secrets = append(held.Secrets, secrets...)
}

// RedactName is [Values.Redact] for a person's name, and for each of its words.
func (v *Values[Ref, Option]) RedactName(name string) {
	held := v.Open()
	held.Names = append(held.Names, name)
}

// A Report says how far a batch got. At most one of Stale, Unbound, DeriveError,
// Failed and Rejected is set.
type Report[Ref comparable, Location, Field any] struct {
	Location Location
	// Written are the targets whose write was sent, in order.
	Written []Ref
	// Stale is the binding that stopped the batch.
	Stale *StaleBinding[Ref]
	// Unbound is an empty field that asks for one of the form's values and is not among
	// the targets. Nothing is written while there is one.
	Unbound *Field
	// Revealed are the fields that the form has gained by the writes, and that are empty.
	Revealed []Field
	// DeriveError is what Derive returned.
	DeriveError error
	// Failed is the target whose write failed in the browser.
	Failed Ref
	// Rejected are the targets whose values did not hold when all were read back,
	// or, with nothing written, those whose values can't fit.
	Rejected []Rejection[Ref]
}

// A StaleBinding is a target that can't be written.
type StaleBinding[Ref comparable] struct {
	TargetRef Ref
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
type Rejection[Ref comparable] struct {
	TargetRef Ref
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
