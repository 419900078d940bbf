package engine

import "github.com/agentbrowse-go/agentbrowse/engine/internal/page"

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
	add(ChangeDownload, len(a.activity.Downloads) > 0)
	add(ChangeFileChooser, a.activity.FileChooser && !a.uploaded)
	add(ChangeDialog, len(a.activity.Dialogs) > 0)
	if sameDocument {
		diff := page.Compare(a.before.Top().Frame, a.after.Top().Frame)
		add(ChangeValue, diff.Value)
		add(ChangeContent, diff.Content)
		add(ChangeScroll, a.activity.Scrolled)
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
	if fields, blocked := a.blockedSubmit(t, req); blocked {
		return a.s.validationBlocked(b, fields)
	}
	if len(a.changes(t)) == 0 {
		return errorf(CodeNoObservableProgress, "%s on %s changed nothing and sent nothing", req.Action, b)
	}
	return nil
}
