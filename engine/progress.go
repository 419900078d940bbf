package engine

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// changes lists the effects of the attempt's inputs.
func (a *attempt) changes(t *page.Target) []Change {
	changes := []Change{}
	add := func(change Change, happened bool) {
		if happened {
			changes = append(changes, change)
		}
	}
	sameDocument := a.after != nil && a.after.Top().Document == a.before.Top().Document
	add(ChangePageOpened, a.opened != nil)
	add(ChangePageClosed, a.after == nil)
	add(ChangeDocument, a.after != nil && !sameDocument)
	add(ChangeURL, sameDocument && a.after.Top().URL != a.before.Top().URL)
	add(ChangeRequest, a.activity.Requested)
	add(ChangeDialog, len(a.activity.Dialogs) > 0)
	if sameDocument {
		diff := page.Compare(a.before.Top().Frame, a.after.Top().Frame)
		add(ChangeValue, diff.Value)
		add(ChangeContent, diff.Content)
		// Tab may take focus back to where it was, or off the page.
		focus := a.after.Focused()
		add(ChangeFocus, focus != t.Node.ID && (a.tabbed || focus != 0 && focus != a.before.Focused()))
	}
	return changes
}

// checkProgress fails a click or a key that the page refused or ignored.
func (a *attempt) checkProgress(b *binding, t *page.Target, req ActRequest) error {
	if req.Action != Click && req.Action != Press {
		return nil
	}
	if invalid, blocked := a.blockedSubmit(t, req); blocked {
		return Errorf(CodeValidationBlocked, "the page's validation stopped the submit by %s%s", b, invalid)
	}
	if len(a.changes(t)) == 0 {
		return Errorf(CodeNoObservableProgress, "%s on %s changed nothing and sent nothing", req.Action, b)
	}
	return nil
}

// blockedSubmit reports whether the input was a submit that the browser's
// validation stopped, or that sent nothing and left the page complaining. It
// also returns the end of a sentence that names the invalid fields.
func (a *attempt) blockedSubmit(t *page.Target, req ActRequest) (string, bool) {
	after := a.after
	if after == nil || after.Top().Document != a.before.Top().Document || a.opened != nil {
		return "", false
	}
	key, _ := driver.KeyNamed(req.Value)
	activates := req.Action == Click || key.Code == "Enter" || key.Code == "Space" && t.Kind == page.Button
	submits := activates && (t.Submits() || req.Action == Press && t.Kind == page.Input && t.Form != nil && !t.IsCombobox())
	native := activates && a.activity.Invalid && (submits || t.Kind == page.Button)
	if a.activity.Requested || !native && !submits {
		return "", false
	}

	var labels []string
	errorAt := after.errorMessages()
	// A form with novalidate may check the same constraints itself, and say so.
	enforced := native || len(a.activity.Dialogs) > 0 ||
		slices.ContainsFunc(newSignals(a.before, after), func(s page.Signal) bool { return s.Kind == page.AlertSignal || s.IsError() })
	for _, field := range after.Targets {
		inForm := t.Form == nil || field.Form != nil && field.Form.ID == t.Form.ID
		if inForm && (enforced && field.Invalid() || field.MarkedInvalid() || errorAt[field] != "") {
			labels = append(labels, "“"+field.Label+"”")
		}
	}
	if len(labels) == 0 {
		return "", native
	}
	return "; invalid: " + a.s.clip(strings.Join(labels, ", ")), true
}

// errorMessages returns the error message that stands just after each field that has one.
func (v *view) errorMessages() map[*page.Target]string {
	messages := map[*page.Target]string{}
	for _, signal := range v.Signals {
		if signal.IsError() && signal.FollowsField() {
			messages[signal.After] = signal.Text
		}
	}
	return messages
}
