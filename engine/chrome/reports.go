package chrome

import (
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// keptReports bounds the dialogs and page errors that wait to be fetched.
const keptReports = 1000

// mostDialogs in one call means a script that would never end.
const mostDialogs = 100

// A pageError can be taken back, if its promise gets a handler after all.
type pageError struct {
	driver.PageError
	session *session
	id      int64
}

// handleReports takes the events that a snapshot can't show.
func (b *browser) handleReports(s *session, e wire.Event) {
	wire.On(e, page.JavascriptDialogOpening, func(e *page.EventJavascriptDialogOpening) { b.onDialog(s, e) })
	wire.On(e, runtime.BindingCalled, func(e *runtime.EventBindingCalled) {
		if e.Name == reportBinding && b.input != nil {
			b.input.hear(s, e)
		}
	})
	wire.On(e, runtime.ExceptionThrown, func(e *runtime.EventExceptionThrown) {
		// What a page threw before we attached is sent again, and is not ours.
		if s.ready && len(b.pageErrors) < keptReports {
			b.pageErrors = append(b.pageErrors, pageError{describeException(e.ExceptionDetails), s, e.ExceptionDetails.ExceptionID})
		}
	})
	wire.On(e, runtime.ExceptionRevoked, func(e *runtime.EventExceptionRevoked) {
		b.pageErrors = slices.DeleteFunc(b.pageErrors, func(p pageError) bool { return p.session == s && p.id == e.ExceptionID })
	})
}

func (b *browser) onDialog(s *session, e *page.EventJavascriptDialogOpening) {
	answer := driver.Answer{Accept: true}
	if e.Type != page.DialogTypeBeforeunload {
		answer = driver.Answer{}
		if b.input != nil {
			answer = b.input.answer
		}
		if len(b.activity.Dialogs) < keptReports {
			b.activity.Dialogs = append(b.activity.Dialogs, driver.Dialog{Message: e.Message})
		}
	}
	// A loop that opens dialogs uses next to no CPU, so the watchdog won't see it.
	b.dialogs++
	if b.dialogs > mostDialogs && b.abort != nil {
		for _, other := range b.sessions {
			if other.tab == s.tab {
				wire.Send(other.Session, runtime.TerminateExecution, cdp.Empty{})
			}
		}
		b.fail(&driver.LimitError{Limit: driver.LimitScriptTime, Max: b.env.Limits.ScriptTime.String(), URL: e.URL})
	}
	wire.Send(s.Session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: answer.Accept, PromptText: answer.Text})
}

// TakeDialogs returns the dialogs that no activity has reported, and forgets them.
func (b *browser) TakeDialogs() (dialogs []driver.Dialog) {
	b.update(func() { dialogs, b.activity.Dialogs = b.activity.Dialogs, nil })
	return dialogs
}

func (b *browser) PageErrors() []driver.PageError {
	var list []driver.PageError
	b.update(func() {
		for _, p := range b.pageErrors {
			list = append(list, p.PageError)
		}
		b.pageErrors = nil
	})
	return list
}

func describeException(details *runtime.ExceptionDetails) driver.PageError {
	described := driver.PageError{Message: details.Text, URL: details.URL, Line: int(details.LineNumber) + 1}
	if thrown := details.Exception; thrown != nil {
		described.Message, _, _ = strings.Cut(thrown.Description, "\n    at ")
		if described.Message == "" && decode(thrown.Value, &described.Message) != nil {
			described.Message = string(thrown.Type)
			if len(thrown.Value) > 0 {
				described.Message = string(thrown.Value)
			}
		}
	}
	// An exception that passed through our wrappers belongs to their caller.
	if details.StackTrace != nil && described.URL == "" {
		for _, caller := range details.StackTrace.CallFrames {
			if caller.URL != "" {
				described.URL, described.Line = caller.URL, int(caller.LineNumber)+1
				break
			}
		}
	}
	return described
}
