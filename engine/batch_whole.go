package engine

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/detect"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// formOf returns the detected form that binds one of the targets, or an empty one.
func (v *view) formOf(targets []*page.Target) detect.Form {
	for _, form := range v.detection().Forms {
		if slices.ContainsFunc(form.Bindings, func(b detect.Binding) bool { return slices.Contains(targets, b.Target) }) {
			return form
		}
	}
	return detect.Form{}
}

// unboundField returns a field that would leave the form less than whole, or nil.
func (w *batchWrite) unboundField(targets []*page.Target) *Field {
	for _, unbound := range w.before.formOf(targets).Unbound {
		t := unbound.Target
		// A dropdown of a date shows some day from the start.
		filled := t.Held() != "" && (unbound.Required || t.Kind != page.Select)
		wanted := unbound.Required || slices.Contains(w.batch.Keys, unbound.Key)
		if wanted && !filled && !t.Disabled && !slices.Contains(targets, t) {
			return new(w.field(w.before, detect.Binding{Key: unbound.Key, Hint: forms.Direct, Target: t}))
		}
	}
	return nil
}

// revealedFields returns the empty fields that a card or an identity has gained by the
// writes. A login's next field is its next step, and the caller's to decide on.
func (w *batchWrite) revealedFields(writes []write) []Field {
	if w.form.Purpose == forms.Login || sameControls(w.before, w.after) || writes[0].b.hasMoved(w.after) {
		return nil
	}
	var written []*page.Target
	for _, wr := range writes {
		written = append(written, w.now(wr.b))
	}
	var revealed []Field
	for _, b := range w.after.formOf(written).Bindings {
		was := w.before.Target(b.Target.Node.ID)
		isNew := was == nil && w.tab.targets[b.Target.Node.ID] == nil || was != nil && was.Hidden
		if isNew && (b.Target.Held() == "" || b.Target.Kind == page.Select) && !slices.Contains(written, b.Target) {
			revealed = append(revealed, w.field(w.after, b))
		}
	}
	return revealed
}

// field describes a control that the caller may not have observed.
func (w *batchWrite) field(v *view, b detect.Binding) Field {
	t := b.Target
	return Field{Key: b.Key, TargetRef: w.s.bind(w.tab, t).ref, Label: t.Label, Required: t.Required, Hint: b.Hint, Origin: foreignOrigin(v, t)}
}
