package engine

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/detect"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// blockedSubmit reports whether a click or a key was a submit that the page's
// validation stopped, and returns the fields that it objects to.
func (a *attempt) blockedSubmit(t *page.Target, req ActRequest) ([]*page.Target, bool) {
	if a.after == nil || a.after.Top().Document != a.before.Top().Document || a.opened != nil {
		return nil, false
	}
	key, _ := driver.KeyNamed(req.Value)
	enter := req.Action == Press && key.Code == "Enter"
	activates := t.Kind == page.Button && (req.Action == Click || enter || key.Code == "Space")
	entersField := enter && t.Kind == page.Input && !t.IsCombobox()
	submits := activates && t.Submits() || entersField && t.Form != nil

	// The browser's own refusal stands whatever else was sent, such as a check of
	// the field that lost focus.
	if submits && a.activity.Invalid && !t.Form.HasAttr("novalidate") && !t.Node.HasAttr("formnovalidate") {
		return a.fieldsBeside(t, (*page.Target).Invalid), true
	}
	switch {
	case a.activity.Requested || len(a.activity.Downloads) > 0 || a.after.Top().URL != a.before.Top().URL:
		return nil, false
	case submits:
		return a.stoppedByScript(t)
	case activates || entersField:
		return a.stoppedWithoutForm(t)
	}
	return nil, false
}

// stoppedByScript judges a form's submit that sent nothing. A complaint counts
// even if it was there before, as it is on a second try.
func (a *attempt) stoppedByScript(t *page.Target) ([]*page.Target, bool) {
	var alerted, styledAsError, asksForInput bool
	for _, dialog := range a.activity.Dialogs {
		alerted, asksForInput = true, asksForInput || detect.AsksForInput(dialog.Message)
	}
	for _, signal := range newSignals(a.before, a.after) {
		if signal.Kind == page.AlertSignal || signal.IsError() {
			alerted, styledAsError = true, styledAsError || signal.IsError() && !detect.IsVerdict(signal.Text)
			asksForInput = asksForInput || detect.AsksForInput(signal.Text)
		}
	}
	fields := a.fieldsBeside(t, func(field *page.Target) bool {
		// A form with novalidate may check the same constraints itself, and say so.
		return a.after.objectsTo(field) || a.newlyObjectsTo(field) || (alerted || a.activity.Invalid) && field.Invalid()
	})
	if len(fields) == 0 && styledAsError {
		fields = a.fieldsBeside(t, func(field *page.Target) bool { return field.TakesKeys() && !field.Concealed && field.Value() == "" })
	}
	return fields, len(fields) > 0 || asksForInput || a.activity.Invalid
}

// stoppedWithoutForm judges a plain button, or Enter outside a form, which is a
// submit only if the page answers it with a new complaint.
func (a *attempt) stoppedWithoutForm(t *page.Target) ([]*page.Target, bool) {
	fields := a.fieldsBeside(t, func(field *page.Target) bool {
		return a.newlyObjectsTo(field) || a.activity.Invalid && field.Invalid()
	})
	if len(fields) != 1 || fields[0].Node.ID != a.before.Focused() || fields[0].Node.ID == a.after.Focused() {
		return fields, len(fields) > 0
	}
	// Any click makes a page check the field that it takes focus from. It was no
	// submit if it had an effect of its own, or if another button is the form's.
	now := a.after.Target(t.Node.ID)
	hasSubmit := slices.ContainsFunc(a.after.Targets, func(other *page.Target) bool { return other.Submits() && sameForm(other, fields[0]) })
	return fields, !hasSubmit && now != nil && now.Label == t.Label && !now.IsToggle() && sameControls(a.before, a.after)
}

// objectsTo reports whether the page marks the field invalid, or shows an error
// just after it.
func (v *view) objectsTo(field *page.Target) bool {
	message := v.ErrorAfter(field)
	return field.MarkedInvalid() || message != "" && !detect.IsVerdict(message)
}

// newlyObjectsTo reports whether the input made the page complain of a field that
// was there before it.
func (a *attempt) newlyObjectsTo(field *page.Target) bool {
	was := a.before.Target(field.Node.ID)
	return was != nil && !was.Hidden &&
		(a.after.objectsTo(field) && !a.before.objectsTo(was) || field.StyledInvalid() && !was.StyledInvalid())
}

// fieldsBeside returns the wanted fields of the target's form, as they are now.
func (a *attempt) fieldsBeside(t *page.Target, wanted func(*page.Target) bool) []*page.Target {
	var fields []*page.Target
	for _, field := range a.after.Targets {
		if field.IsField() && (t.Form == nil || sameForm(field, t)) && wanted(field) {
			fields = append(fields, field)
		}
	}
	return fields
}

func sameForm(a, b *page.Target) bool {
	return a.Form != nil && b.Form != nil && a.Form.ID == b.Form.ID
}

func (s *Session) validationBlocked(by *binding, fields []*page.Target) error {
	labels := make([]string, len(fields))
	for i, field := range fields {
		labels[i] = "“" + field.Label + "”"
	}
	invalid := ""
	if len(labels) > 0 {
		invalid = "; invalid: " + s.clip(strings.Join(labels, ", "))
	}
	return errorf(CodeValidationBlocked, "the page's validation stopped the submit by %s%s", by, invalid)
}
