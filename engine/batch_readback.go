package engine

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
)

// readBack returns the fields that did not keep their values, or that the page
// objects to, now that all are written.
func (w *batchWrite) readBack(writes []write) []rejection {
	if w.submitted(writes) {
		return nil
	}
	var rejected []rejection
	for _, wr := range writes {
		if len(rejected) > 0 && rejected[len(rejected)-1].TargetRef == wr.field {
			continue
		}
		t := w.now(wr.b)
		if t == nil {
			if !w.after.hasTwinHolding(wr) {
				rejected = append(rejected, rejection{TargetRef: wr.field, Reason: batch.ValueNotApplied})
			}
			continue
		}
		// A complaint that the field was empty may stay up until the next submit.
		leftOver := wr.target.Value() == "" && w.before.ErrorAfter(wr.target) == w.after.ErrorAfter(t) &&
			wr.target.MarkedInvalid() == t.MarkedInvalid() && w.before.Description(wr.target) == w.after.Description(t)
		complains := (t.MarkedInvalid() || w.after.ErrorAfter(t) != "") && !leftOver
		refusal := rejection{TargetRef: wr.field, HasMessage: w.after.ErrorAfter(t) != "" || w.hasNewMessage(wr.target, t)}
		switch {
		case wr.refused || !wr.heldBy(t):
			refusal.Reason = batch.ValueNotApplied
		case complains || t.Node.Control != nil && t.Node.Control.Validity != 0:
			refusal.Reason = batch.ClientValidationRejected
		default:
			continue
		}
		rejected = append(rejected, refusal)
	}
	return rejected
}

func (wr write) heldBy(t *page.Target) bool {
	if wr.option != nil {
		return t.Value() == wr.text
	}
	if t.InputType == "number" && len(wr.text) > len("07") { // a code's leading zero is part of it, and so is a long number's end
		return t.Value() == wr.text
	}
	return wr.readsAs(t.Value()) || entry.Obscures(t.Value(), wr.text) || picksText(t) && t.Shows(wr.text)
}

// hasTwinHolding finds a value whose element was replaced with one that no ref
// can follow, as one of several identical boxes.
func (v *view) hasTwinHolding(wr write) bool {
	return slices.ContainsFunc(v.Targets, func(t *page.Target) bool { return wr.b.Recognises(t) && wr.heldBy(t) })
}

// submitted reports whether the page took the last write as its cue to go on: the
// fields have all gone, or a request was sent and left them all empty.
func (w *batchWrite) submitted(writes []write) bool {
	if w.after == nil {
		return true
	}
	return !slices.ContainsFunc(writes, func(wr write) bool {
		t := w.now(wr.b)
		return t != nil && !t.Hidden && (!w.activity.Requested || t.Value() != "")
	})
}

func (w *batchWrite) hasNewMessage(was, t *page.Target) bool {
	if description := w.after.Description(t); description != "" && description != w.before.Description(was) {
		return true
	}
	return t.MarkedInvalid() && w.after.ErrorMessage(t) != "" || len(w.activity.Dialogs) > 0 ||
		slices.ContainsFunc(newSignals(w.before, w.after), func(s page.Signal) bool {
			return s.After == t || s.Kind == page.AlertSignal && t.Invalid() && (!s.FollowsField() || !s.After.Invalid())
		})
}
