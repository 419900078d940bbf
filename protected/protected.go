// Package protected fills a login, an identity or a payment card so that its values
// reach the page and nothing else: no result, error, log or prompt.
//
// It fits each value to its control, in the page's language and without a model
// where it can. It never guesses, and never submits. It guards against the code and
// the models around the browser, not against a hostile page or host.
package protected

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
	"github.com/agentbrowse-go/agentbrowse/internal/secretwatch"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
)

type (
	secretBatch   = batch.Batch[engine.TargetRef, engine.Target, engine.Option]
	derivedValues = batch.Values[engine.TargetRef, engine.Option]
	batchReport   = batch.Report[engine.TargetRef, engine.Location, engine.Field]
)

var writeBatch = batch.Write.(func(*engine.Session, context.Context, engine.Form, secretBatch) (batchReport, error))

// Fill writes the values into the form. Every binding is checked and every value
// derived before the first write. Every field of the form needs a value, and values
// that it has no field for are ignored. Policies may be nil.
//
// The error is an [*engine.Error] if the browser or the form's page is gone, or the
// error of [Policies.Validate]. All else is in the result's Execution.
func Fill(ctx context.Context, session *engine.Session, form engine.Form, values Values, policies Policies) (Result, error) {
	if err := policies.Validate(); err != nil {
		return Result{}, err
	}
	secretwatch.Tell(session, form, values.open())
	result, revealed, err := fillFields(ctx, session, form, values, policies)
	// A card may show its expiry only once it has a number, and its code after that.
	for round := 0; err == nil && len(revealed) > 0 && round < len(form.Purpose.Keys()); round++ {
		more, missed := sortRevealed(form, revealed, values)
		execution := &result.Execution
		if len(missed) > 0 {
			execution.Kind, execution.FieldErrors = ValidationFailed, missed
			break
		}
		if len(more.Fields) == 0 {
			break
		}
		written := execution.FilledFields
		result, revealed, err = fillFields(ctx, session, more, values, policies)
		execution.follow(written)
	}
	return result, err
}

// sortRevealed returns the form of the revealed fields that can be written, and an error
// for each required one that can't. No value goes to an origin that the form did not have.
func sortRevealed(form engine.Form, revealed []engine.Field, values Values) (engine.Form, []FieldError) {
	more := form
	more.Fields = nil
	var missed []FieldError
	for _, field := range revealed {
		known := slices.ContainsFunc(form.Fields, func(old engine.Field) bool { return old.Origin == field.Origin })
		switch {
		case known && values.open()[field.Key] != "":
			more.Fields = append(more.Fields, field)
		case field.Required:
			missed = append(missed, FieldError{FieldKey: field.Key, TargetRef: field.TargetRef, Reason: ValueNotApplied})
		}
	}
	return more, missed
}

// follow adds to an execution the fields that were written before it.
func (e *Execution) follow(written []FilledField) {
	switch e.Kind {
	case BindingStale:
		var attempts []string
		for _, field := range written {
			attempts = append(attempts, "write:"+string(field.TargetRef))
		}
		e.Attempts = append(slices.Compact(attempts), e.Attempts...)
	case UnexpectedError: // which would say that nothing was written
		failed := Execution{Kind: ValidationFailed, FilledFields: written}
		for _, key := range e.FieldKeys {
			failed.FieldErrors = append(failed.FieldErrors, FieldError{FieldKey: key, TargetRef: e.TargetRef, Reason: ValueNotApplied})
		}
		*e = failed
	default:
		e.FilledFields = append(written, e.FilledFields...)
	}
}

// fillFields writes the form's fields, and returns those that the page then adds to it.
func fillFields(ctx context.Context, session *engine.Session, form engine.Form, values Values, policies Policies) (Result, []engine.Field, error) {
	bound := bind(form)
	secrets := secretBatch{
		Keys: values.Keys(),
		Derive: func(ctx context.Context, targets []engine.Target, details []batch.Details) (*derivedValues, error) {
			d := deriver{values: values.open(), policies: policies, runtime: session.Assist(), redact: session.Redact}
			return d.derive(ctx, bound, targets, details)
		},
	}
	for _, b := range bound {
		secrets.Targets = append(secrets.Targets, b.target)
		if slices.Contains(forms.Login.Keys(), b.fields[0].Key) {
			form.Purpose = forms.Login // whatever a hand-made form calls itself
		}
	}
	report, err := writeBatch(session, ctx, form, secrets)
	if err != nil {
		return Result{}, nil, err
	}
	execution := bound.execution(report)
	execution.Message = session.Redact(execution.Message)
	return Result{Outcome: engine.Outcome{Success: true}, Location: report.Location, Execution: execution}, report.Revealed, nil
}

// A Filler is the [matchfill.GroupFiller] that fills with [Fill]. An artifact holds
// [Values], a map from field keys to strings, or the JSON of one.
type Filler struct {
	Session  *engine.Session
	Policies Policies
}

// FillGroup fills the form with the group's artifact.
func (f Filler) FillGroup(ctx context.Context, form engine.Form, group matchfill.Group) (Result, error) {
	var values Values
	switch content := group.Artifact.Reveal().(type) {
	case Values:
		values = content
	case map[forms.Key]string:
		values = NewValues(content)
	case map[string]string:
		values = NewValues(content)
	case json.RawMessage:
		if err := values.UnmarshalJSON(content); err != nil {
			return Result{}, fmt.Errorf("the artifact of candidate %q: %w", group.CandidateRef, err)
		}
	default:
		return Result{}, fmt.Errorf("the artifact of candidate %q is a %T; make it with protected.NewValues", group.CandidateRef, content)
	}
	return Fill(ctx, f.Session, form, values, f.Policies)
}

// A binding is a target and the fields that go in it.
type binding struct {
	target engine.TargetRef
	fields []engine.Field
}

func (b binding) keys() []forms.Key {
	var keys []forms.Key
	for _, field := range b.fields {
		if !slices.Contains(keys, field.Key) {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

type bindings []binding

// bind groups a form's fields by target, in the order of its purpose's keys. A form
// that the caller made may have them in any.
func bind(form engine.Form) bindings {
	keys := form.Purpose.Keys()
	rank := func(field engine.Field) int {
		if i := slices.Index(keys, field.Key); i >= 0 {
			return i
		}
		return len(keys)
	}
	fields := slices.Clone(form.Fields)
	slices.SortStableFunc(fields, func(a, b engine.Field) int { return cmp.Compare(rank(a), rank(b)) })

	var bound bindings
	for _, field := range fields {
		field = engine.Field{Key: field.Key, TargetRef: field.TargetRef, Hint: cmp.Or(field.Hint, forms.Direct)}
		i := slices.IndexFunc(bound, func(b binding) bool { return b.target == field.TargetRef })
		if i < 0 {
			i, bound = len(bound), append(bound, binding{target: field.TargetRef})
		}
		if !slices.Contains(bound[i].fields, field) {
			bound[i].fields = append(bound[i].fields, field)
		}
	}
	return bound
}

func (bound bindings) keysOf(target engine.TargetRef) []forms.Key {
	for _, b := range bound {
		if b.target == target {
			return b.keys()
		}
	}
	return nil
}

// execution words the engine's report by field key.
func (bound bindings) execution(report batchReport) Execution {
	if len(bound) == 0 {
		return Execution{Kind: BindingStale, Reason: TargetMissing, Attempts: []string{}}
	}
	if stale := report.Stale; stale != nil {
		var attempts []string
		for _, target := range report.Written {
			attempts = append(attempts, "write:"+string(target))
		}
		return Execution{
			Kind: BindingStale, Reason: Reason(stale.Reason), TargetRef: stale.TargetRef, FieldKeys: bound.keysOf(stale.TargetRef),
			Attempts: append(attempts, "check:"+string(stale.TargetRef)),
		}
	}
	if field := report.Unbound; field != nil {
		message := fmt.Sprintf("%s: the field “%s” asks for %s too, and is not bound; fill it first, add it to the form, or give it a meaning in your rules",
			field.TargetRef, field.Label, field.Key)
		return Execution{Kind: UnexpectedError, Reason: UnboundField, TargetRef: field.TargetRef, FieldKeys: []forms.Key{field.Key}, Message: message}
	}
	if report.DeriveError != nil || report.Failed != "" {
		failed, ok := errors.AsType[*failure](report.DeriveError)
		if !ok {
			failed = &failure{ActionFailed, report.Failed, "the browser failed to write it; observe to see what was filled before you try again"}
		}
		return Execution{Kind: UnexpectedError, Reason: failed.reason, TargetRef: failed.target, FieldKeys: bound.keysOf(failed.target), Message: failed.Error()}
	}

	execution := Execution{Kind: Success, FilledFields: []FilledField{}}
	for _, target := range report.Written {
		for _, key := range bound.keysOf(target) {
			execution.FilledFields = append(execution.FilledFields, FilledField{key, target})
		}
	}
	for _, rejected := range report.Rejected {
		execution.Kind = ValidationFailed
		for _, key := range bound.keysOf(rejected.TargetRef) {
			execution.FieldErrors = append(execution.FieldErrors, FieldError{key, rejected.TargetRef, Reason(rejected.Reason), rejected.HasMessage})
		}
	}
	return execution
}

// A failure is an unexpected error. Its text never holds a value.
type failure struct {
	reason Reason
	target engine.TargetRef
	text   string
}

func (f *failure) Error() string { return string(f.target) + ": " + f.text }
