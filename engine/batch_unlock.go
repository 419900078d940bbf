package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
)

// Pages keep a field read-only until it has focus, so that browsers don't fill it; keep
// it disabled until an earlier one is filled; or show a text box in a password's place.
// This file does what a person would do to get at such a field. It decides nothing about
// trust: every write is checked afterwards, as any other is.

func isLocked(t *page.Target) bool { return t.Disabled || t.ReadOnly && !t.IsCombobox() }

// isPlainPassword reports whether a control is for a password, and is not of that type.
func isPlainPassword(t *page.Target, meaning forms.Meaning) bool {
	return meaning == forms.CurrentPassword && t.InputType != "password"
}

// mayUnlock reports whether a lock is all that blocks a target, and was there when it was
// observed. One that the page has locked since is no longer to be written.
func (w *batchWrite) mayUnlock(b *binding, v *view) bool {
	t := b.in(v)
	return b.locked && !w.rulesOut(t, t.Frame.Origin) && !v.detection().Fields[t].Honeypot
}

// lockedLast puts off the writes to locked fields until the others are done, and has them
// in the page's order. It reports a stale binding for one that shows no sign of opening.
func (w *batchWrite) lockedLast(ctx context.Context, writes []write) ([]write, error) {
	waits := map[TargetRef]int{} // by the field's place in the page, from 1
	for i, wr := range writes {
		if !isLocked(wr.target) || wr.picks || i > 0 && writes[i-1].field == wr.field {
			continue
		}
		if !wr.target.Disabled {
			if opened, err := w.opensOnFocus(ctx, wr.b); err != nil {
				return nil, err
			} else if opened {
				continue
			}
		}
		if !wr.target.Disabled && !wr.day.IsZero() {
			opens, err := w.opensCalendar(ctx, wr.b)
			if err != nil {
				return nil, err
			}
			writes[i].picks = opens
			if opens {
				continue
			}
		}
		// An identity's read-only field does not wait its turn, and a locked value is the page's own.
		mayWait := wr.target.Disabled || w.form.Purpose != forms.Identity
		if !mayWait || wr.target.Kind != page.Select && wr.target.Value() != "" {
			w.report.Stale = &staleBinding{TargetRef: wr.field, Reason: batch.TargetBlocked}
			return nil, nil
		}
		waits[wr.field] = 1 + slices.Index(w.before.Targets, wr.target)
	}
	slices.SortStableFunc(writes, func(a, b write) int { return waits[a.field] - waits[b.field] })
	if waits[writes[0].field] > 0 {
		w.report.Stale = &staleBinding{TargetRef: writes[0].field, Reason: batch.TargetBlocked}
	}
	return writes, nil
}

func (w *batchWrite) opensOnFocus(ctx context.Context, b *binding) (bool, error) {
	if err := w.focus(ctx, b); err != nil {
		return false, err
	}
	return !w.stillLocked(ctx, b), nil
}

// stillLocked leaves a field that can't be read to the check before its write.
func (w *batchWrite) stillLocked(ctx context.Context, b *binding) bool {
	element, err := w.inspect(ctx, b.node)
	return err == nil && isLocked(page.Alone(&element.Node))
}

// focus clicks a field. It uses a key that changes nothing where the field is covered, or
// where a click may open a calendar.
func (w *batchWrite) focus(ctx context.Context, b *binding) error {
	if w.form.Purpose != forms.Identity {
		err := w.send(ctx, driver.Input{Kind: driver.Click, Target: b.node})
		if _, covered := errors.AsType[*driver.CoveredError](err); !covered {
			return unlessMovedOn(err)
		}
	}
	end, _ := driver.KeyNamed("End")
	return unlessMovedOn(w.send(ctx, driver.Input{Kind: driver.Press, Target: b.node, Key: end}))
}

// unlessMovedOn drops the error of an input whose target the page has replaced or left.
func unlessMovedOn(err error) error {
	if isGone(err) || errors.Is(err, driver.ErrFocusLost) {
		return nil
	}
	return err
}

// unlock readies a field for its write, after those that are done.
func (w *batchWrite) unlock(ctx context.Context, wr *write, done []write) error {
	if isLocked(wr.target) && !wr.picks && w.stillLocked(ctx, wr.b) {
		if len(done) > 0 { // the page may wait for the last field's change event
			blur := driver.Input{Kind: driver.Blur, Target: done[len(done)-1].b.node}
			if err := unlessMovedOn(w.send(ctx, blur)); err != nil {
				return err
			}
		}
		if !wr.target.Disabled {
			return w.focus(ctx, wr.b)
		}
	}
	if wr.keys {
		return w.followStandIn(ctx, wr)
	}
	return nil
}

// followStandIn focuses a text box that is labelled as a password. If that has the page
// put a password box in its place, the write goes there.
func (w *batchWrite) followStandIn(ctx context.Context, wr *write) error {
	before, err := w.s.look(ctx, w.tab)
	if err != nil {
		return err
	}
	if _, reason := w.checkBinding(wr.b, before); reason != "" {
		return nil // the check before the write reports it
	}
	if err := w.focus(ctx, wr.b); err != nil {
		return err
	}
	v, err := w.s.look(ctx, w.tab)
	if err != nil || wr.b.hasMoved(v) {
		return err
	}
	if standIn := v.Target(wr.b.node); standIn != nil && !standIn.Hidden && standIn.Node.Is(driver.Focused) {
		return nil
	}
	for _, t := range v.Targets {
		was := before.Target(t.Node.ID)
		sameDocument := t.Frame.Document == wr.target.Frame.Document
		inPlace := sameDocument && (sameForm(t, wr.target) || t.Form == nil && wr.target.Form == nil)
		if t.InputType == "password" && inPlace && (was == nil || was.Hidden) {
			wr.b, wr.target, wr.keys = w.s.bind(w.tab, t), t, false
			break
		}
	}
	return nil
}
