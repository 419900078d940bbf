package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// leaveDate closes the calendar that a date has opened, before it blocks the next field.
// A picker that then drops the text, or can't read it, gets the day from its calendar.
func (w *batchWrite) leaveDate(ctx context.Context, wr *write) error {
	if !wr.target.TakesKeys() || !entry.LooksLikeDate(wr.text) {
		return nil
	}
	if err := w.lookAgain(ctx); err != nil || w.after == nil {
		return err
	}
	isPicker := w.after.Calendars > w.before.Calendars || w.isClosedPicker(wr.b)
	if wr.day.IsZero() || !isPicker {
		return w.closeCalendar(ctx, wr.b, w.before)
	}
	if err := w.leaveField(ctx, wr.b); err != nil {
		return err
	}
	t := w.now(wr.b)
	if t == nil || w.activity.Requested {
		return nil
	}
	objects := t.MarkedInvalid() && !wr.target.MarkedInvalid()
	if !objects && (wr.heldBy(t) || w.keepsSpelling(wr, t)) {
		return nil
	}
	// The page has run since the field was checked, and the pick is a write of its own.
	if _, reason := w.checkBinding(wr.b, w.after); reason != "" {
		return nil // reading back finds that it was not applied
	}
	return w.takeDay(ctx, wr, cmp.Or(w.after.CalendarButton(t), t))
}

// onlyPicksDay reports whether the write is a date for a picker that takes no typing.
func (wr write) onlyPicksDay() bool {
	t := wr.target
	return !wr.day.IsZero() && (wr.picks || t.OpensDialog() && (t.ReadOnly || t.IsChooser()))
}

// opensCalendar tries whether focus, or else a click, brings up a calendar for a read-only
// field, and closes it again. The field has been given focus.
func (w *batchWrite) opensCalendar(ctx context.Context, b *binding) (bool, error) {
	p := &popup{opener: b, before: w.before}
	if err := w.lookAgain(ctx); err != nil || w.now(b) == nil {
		return false, err
	}
	if !p.hasCalendar(w.after) {
		err := w.click(ctx, w.now(b))
		if errors.Is(err, CodeTargetNotActionable) {
			return false, nil
		}
		if err != nil || w.after == nil {
			return false, unlessMovedOn(err)
		}
	}
	opened := p.hasCalendar(w.after)
	return opened, w.dismiss(ctx, p, p.isOpen)
}

// writeDay is the write of a date picker that takes no typing.
func (w *batchWrite) writeDay(ctx context.Context, wr *write) error {
	if err := w.lookAgain(ctx); err != nil || w.now(wr.b) == nil {
		return err
	}
	t := w.now(wr.b)
	if w.keepsSpelling(wr, t) { // a second click on its day may take it off
		return nil
	}
	return w.takeDay(ctx, wr, t)
}

// takeDay picks the day from the calendar that opener brings up, and has the write stand
// for the text that the picker makes of it. If it can't, the write keeps its own text, and
// reading back refuses it.
func (w *batchWrite) takeDay(ctx context.Context, wr *write, opener *page.Target) error {
	old := w.now(wr.b).Held()
	err := w.pickDay(ctx, wr.b, opener, wr.day)
	if offersNoDay(err) || errors.Is(err, errNotKept) {
		return nil
	}
	t := w.now(wr.b)
	// Text that the click has left alone may have its day and month the other way round.
	if err != nil || t == nil || t.Held() == old {
		return err
	}
	w.respell(wr, t.Held())
	return nil
}

// keepsSpelling has the write stand for a picker's own text, if that can mean only its day.
func (w *batchWrite) keepsSpelling(wr *write, t *page.Target) bool {
	if !entry.ShowsOnlyDay(t.Held(), wr.day) {
		return false
	}
	w.respell(wr, t.Held())
	return true
}

func (w *batchWrite) respell(wr *write, text string) {
	wr.text = text
	w.s.secrets.Add(text)
	w.s.expose(wr.b, wr.target, text)
}
