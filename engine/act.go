package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// An Action is what [Session.Act] does to a target.
type Action string

// The actions.
const (
	Click  Action = "click"
	Fill   Action = "fill"   // replaces the value, with keys if the page listens to them
	Type   Action = "type"   // replaces the value, always with keys
	Select Action = "select" // picks the option with that label or value
	Press  Action = "press"  // presses the key with that name, such as "Enter"
	Hover  Action = "hover"  // moves the mouse onto it, and leaves it there
	Scroll Action = "scroll" // scrolls it, or the nearest box around it, "up", "down", to the "top" or the "bottom"
	Upload Action = "upload" // chooses files, for a file input or whatever opens one
)

// An ActRequest is one action on one target.
type ActRequest struct {
	Target TargetRef
	// At is where a hover or a scroll goes that has no Target: visible text, or a
	// scope's label or ref. A scroll with neither is the page's.
	At     string
	Action Action
	// Value is the text, the option or the key. No error ever quotes text or an option.
	Value string
	// Values, if not nil, are all the options that a select is to leave chosen.
	Values []string
	// Files are those of an upload.
	Files []File

	// AcceptDialogs has a confirm or prompt that the action opens accepted, the
	// latter with PromptText. Otherwise it is dismissed.
	AcceptDialogs bool
	PromptText    string
}

// Act performs an action and waits for the page to settle. The target's tab, or
// a tab that the action opens, becomes the current one. The input is sent at
// most once, and an error says whether it was.
func (s *Session) Act(ctx context.Context, req ActRequest) (ActResult, error) {
	return runCall(ctx, s, req.call(), CodeActFailed, func() (ActResult, error) {
		a := &attempt{s: s, answer: driver.Answer{Accept: req.AcceptDialogs, Text: req.PromptText}}
		result, err := a.act(ctx, req)
		if err != nil {
			failure := classify(err, CodeActFailed)
			failure.Action, failure.TargetRef, failure.InputSent = req.Action, req.Target, &a.sent
			failure.FailureSurface, failure.Signals = surfaceOfAct(failure.Code), a.signals()
			return result, failure
		}
		return result, nil
	})
}

// An attempt is the inputs of one command on one tab, and what came of them.
type attempt struct {
	s      *Session
	tab    *tab
	answer driver.Answer

	before, after *view // after is nil until the page is read again, and if it closed
	sent          bool
	tabbed        bool // the input was the Tab key
	dated         bool // the input was a date, and opened a calendar
	uploaded      bool // the input had files
	requests      int  // how many of the inputs had the page send one
	activity      driver.Activity
	opened        *tab
}

func (a *attempt) act(ctx context.Context, req ActRequest) (ActResult, error) {
	if req.Target == "" && (req.Action == Scroll || req.Action == Hover && req.At != "") {
		return a.actAtPlace(ctx, req)
	}
	b, target, err := a.admit(ctx, req)
	if err != nil {
		return ActResult{}, err
	}
	operated := b
	if target.Face != nil && req.Action != Select {
		operated, target = b.bindFace(a.before, target.Face), target.Face
	}
	err = a.perform(ctx, operated, target, req)
	if errors.Is(err, driver.ErrGone) && !a.sent {
		a.s.retire(b)
		return ActResult{}, errorf(CodeStaleTarget, "%s left the page just before the input", b)
	}
	if a.after != nil {
		a.keepIdentities(a.after, b)
		a.notePopup(operated, target)
	}
	if err == nil {
		err = a.checkProgress(b, target, req)
	}
	if err != nil {
		return ActResult{}, describeFailure(b, req.Action, err)
	}
	if (req.Action == Fill || req.Action == Type) && req.Value != "" && target.IsCombobox() && !a.dated {
		return a.result(req, target, PartialProgress), nil
	}
	return a.result(req, target, ActionCompleted), nil
}

func (a *attempt) perform(ctx context.Context, b *binding, t *page.Target, req ActRequest) error {
	day, picksDay := dayToPick(t, req)
	switch w := widgetOf(t); {
	case picksDay:
		return a.pickDay(ctx, b, t, day)
	case req.Action == Click:
		return a.click(ctx, t)
	case req.Action == Press:
		return a.press(ctx, t, req.Value)
	case req.Action == Hover:
		return a.hover(ctx, t)
	case req.Action == Scroll:
		return a.scroll(ctx, t, req.Value)
	case req.Action == Upload:
		return a.upload(ctx, t, req.Files)
	case req.Action != Select:
		return w.fill(a, ctx, b, t, req.Value, req.Action == Type)
	case req.Values != nil:
		return w.chooseSeveral(a, ctx, b, t, req.Values)
	default:
		return w.choose(a, ctx, b, t, req.Value)
	}
}

func (a *attempt) result(req ActRequest, target *page.Target, outcome OutcomeType) ActResult {
	at := a.s.tabs.current.location()
	result := ActResult{
		Outcome: succeeded(outcome), Action: req.Action, TargetRef: req.Target,
		URL: at.URL, Title: at.Title, Status: a.s.tabs.current.errorStatus(),
		Changes: a.changes(target), Downloads: describeDownloads(a.activity.Downloads), Signals: a.signals(),
	}
	if a.opened != nil {
		result.PageRef = a.opened.ref
	}
	return result
}

func describeFailure(b *binding, action Action, err error) error {
	if CodeOf(err) != "" {
		return err
	}
	return fmt.Errorf("%s on %s: %w", action, b, err)
}

// send performs one input.
func (a *attempt) send(ctx context.Context, in driver.Input) error {
	in.Answer = a.answer
	a.s.keepDialogs(a.s.conn.browser.TakeDialogs()) // they are not this input's doing
	activity, err := once(ctx, &a.s.conn, func(b driver.Browser) (driver.Activity, error) { return b.Send(ctx, a.tab.ID, in) })
	if !wasNotSent(err) {
		a.sent = true
		a.s.refs.epoch++
	}
	if activity.Requested {
		a.activity.Requested = true
		a.requests++
	}
	a.activity.Invalid = a.activity.Invalid || activity.Invalid
	a.activity.Scrolled = a.activity.Scrolled || activity.Scrolled
	a.activity.FileChooser = a.activity.FileChooser || activity.FileChooser
	a.uploaded = a.uploaded || len(in.Files) > 0
	a.activity.Downloads = append(a.activity.Downloads, activity.Downloads...)
	a.activity.Dialogs = append(a.activity.Dialogs, activity.Dialogs...)
	return err
}

// lookAgain reads what the inputs so far have left.
func (a *attempt) lookAgain(ctx context.Context) error {
	a.after = nil
	opened, err := a.s.syncTabs(ctx, true)
	if opened != nil {
		a.opened = opened
	}
	if err != nil || a.tab.closed {
		return err
	}
	a.after, err = a.s.look(ctx, a.tab)
	if errors.Is(err, driver.ErrPageClosed) {
		_, err = a.s.syncTabs(ctx, true)
	} else if err == nil {
		a.s.retireNavigated(a.tab, a.after)
	}
	return err
}

// sendAndLook performs the input that ends an action.
func (a *attempt) sendAndLook(ctx context.Context, in driver.Input) error {
	if err := a.send(ctx, in); err != nil {
		return err
	}
	return a.lookAgain(ctx)
}

// now returns a control as the inputs have left it, whatever it is now called,
// or nil if it has gone.
func (a *attempt) now(b *binding) *page.Target {
	if a.after == nil {
		return nil
	}
	return b.in(a.after)
}

// latest returns the last view that the attempt has of its tab.
func (a *attempt) latest() *view { return cmp.Or(a.after, a.before) }

func (a *attempt) signals() []Signal {
	signals := append([]Signal{}, a.s.dialogSignals(a.activity.Dialogs)...)
	if a.after != nil {
		signals = append(signals, a.s.signals(newSignals(a.before, a.after))...)
	}
	return signals
}
