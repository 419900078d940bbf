package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
)

func (w *batchWrite) writeAll(ctx context.Context, writes []write) error {
	for i := range writes {
		wr := &writes[i]
		w.current = wr.field
		if err := w.unlock(ctx, wr, writes[:i]); err != nil {
			return err
		}
		element, reason, err := w.recheck(ctx, wr)
		if err != nil {
			return err
		}
		if reason != "" {
			// Spare boxes don't matter to a page that has already gone on.
			if wr.text == "" && i > 0 && writes[i-1].field == wr.field {
				writes = writes[:i]
				break
			}
			w.report.Stale = &staleBinding{TargetRef: wr.field, Reason: reason}
			return nil
		}
		w.s.expose(wr.b, wr.target, wr.text)
		if !slices.Contains(w.report.Written, wr.field) {
			w.report.Written = append(w.report.Written, wr.field)
		}
		w.activity.Requested = false // only a request by the last write can be a submit
		if err := w.writeOne(ctx, wr, element); err != nil {
			return err
		}
	}
	// Leaving the last field commits it, and has the page validate it like the others.
	if err := w.send(ctx, driver.Input{Kind: driver.Blur, Target: writes[len(writes)-1].b.node}); err != nil && !isGone(err) {
		return err
	}
	if err := w.lookAgain(ctx); err != nil {
		return err
	}
	if w.after != nil {
		w.keepIdentities(w.after, nil)
	}
	w.report.Rejected = w.readBack(writes)
	if w.report.Rejected == nil && w.after != nil {
		w.report.Revealed = w.revealedFields(writes)
	}
	return nil
}

// recheck checks a target just before its write. The element alone settles it
// while all is well; if not, the whole page says why, or has its twin.
func (w *batchWrite) recheck(ctx context.Context, wr *write) (*driver.Element, batch.StaleReason, error) {
	b := wr.b
	element, err := w.inspect(ctx, b.node)
	if err == nil {
		t := page.Alone(&element.Node)
		if b.RecognisesMarkup(t) && w.before.NamedAlike(wr.target, element) && !w.blocks(t, element.Origin) &&
			b.pageAddress == addressOf(element.PageURL) && b.frameAddress == addressOf(element.FrameURL) {
			return element, "", nil
		}
	} else if !errors.Is(err, driver.ErrGone) {
		return nil, "", err
	}
	v, err := w.s.look(ctx, w.tab)
	if err != nil {
		return nil, "", err
	}
	w.keepIdentities(v, nil)
	_, reason := w.checkBinding(b, v)
	if reason == batch.TargetBlocked && wr.picks && w.mayUnlock(b, v) && !b.in(v).Disabled {
		reason = ""
	}
	if reason != "" {
		return nil, reason, nil
	}
	element, err = w.inspect(ctx, b.node)
	return element, "", err
}

func (w *batchWrite) writeOne(ctx context.Context, wr *write, element *driver.Element) error {
	switch {
	case wr.option != nil:
		if err := w.writeOption(ctx, wr); err != nil || wr.target.Face == nil {
			return err
		}
		if err := w.lookAgain(ctx); err != nil {
			return err
		}
		choices := page.Choices(wr.target.Node)
		return w.matchFace(ctx, wr.b, choices[slices.IndexFunc(choices, func(c page.Choice) bool { return c.Node == wr.option })])
	case wr.onlyPicksDay():
		return w.writeDay(ctx, wr)
	case picksText(wr.target), wr.picks:
		if err := w.lookAgain(ctx); err != nil {
			return err
		}
		t := w.now(wr.b)
		if t == nil {
			return driver.ErrGone
		}
		err := w.pick(ctx, wr, t)
		if !errors.Is(err, errNoOption) && !errors.Is(err, errNotChosen) {
			return err
		}
		// One that can be typed in may offer its options only as suggestions.
		wr.refused = !t.TakesText() || t.ReadOnly
		if wr.refused {
			return nil
		}
	}
	if err := w.write(ctx, wr.b, element, wr.text, wr.keys); err != nil {
		return err
	}
	return w.leaveDate(ctx, wr)
}

// pick chooses from a combobox by the write's picker, or else by its text.
func (w *batchWrite) pick(ctx context.Context, wr *write, t *page.Target) error {
	match := func(choices []page.Choice) (page.Choice, error) {
		if wr.pick != nil {
			if i, ok := wr.pick(optionsOf(choices)); ok {
				return w.s.pickChoice(choices, choices[i].Label)
			}
		}
		return w.s.pickChoice(choices, wr.text)
	}
	choice, err := w.newDropdown(wr.b, t).choose(ctx, match, wr.text)
	if choice.Node != nil {
		wr.text = choice.Label
		w.s.expose(wr.b, wr.target, wr.text)
	}
	return err
}

// picksText reports whether a value must be picked from the control's list. An
// email or a password never is, though its field may offer suggestions.
func picksText(t *page.Target) bool {
	return t.IsCombobox() && t.InputType != "email" && t.InputType != "password"
}

// showsPick reports whether a read-only input without a role shows a sign that a click
// on it opens a list or a calendar.
func showsPick(t *page.Target) bool {
	return t.ReadOnly && !t.Disabled && !t.IsCombobox() && t.MayOpenList()
}

// writeOption picks by value, as an earlier write may have had the options redrawn.
func (w *batchWrite) writeOption(ctx context.Context, wr *write) error {
	err := w.send(ctx, driver.Input{Kind: driver.Choose, Target: wr.b.node, Option: wr.option.ID})
	if !errors.Is(err, driver.ErrGone) {
		return err
	}
	if err := w.lookAgain(ctx); err != nil || w.now(wr.b) == nil {
		return err
	}
	for _, choice := range page.Choices(w.now(wr.b).Node) {
		if choice.Value == wr.text && !choice.Disabled {
			return w.send(ctx, driver.Input{Kind: driver.Choose, Target: wr.b.node, Option: choice.Node.ID})
		}
	}
	return nil // reading back finds that it was not applied
}
