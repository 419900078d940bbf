package dom

import (
	"cmp"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// SavedControls is what a history entry keeps of a document's controls, so that
// Back finds a form as it was left. Controls with one key are in tree order.
type SavedControls map[controlKey][]savedControl

// A controlKey finds a control again in a document that is loaded anew.
type controlKey struct {
	tag, name, action string
	kind              field.Type
}

type savedControl struct {
	changed, checked bool
	values           []string // one, or those of a select's selected options
}

// restorable yields the controls whose state Chrome keeps.
func (d *Document) restorable(yield func(controlKey, *Node) bool) {
	for n := range d.Descendants() {
		if !n.IsField() || n.buttonKind().IsButton() || slices.Contains([]field.Type{field.Password, field.Hidden, field.File}, n.Type()) {
			continue
		}
		key, autocomplete := controlKey{tag: n.tag, name: n.Attr("name"), kind: n.Type()}, n.Keyword("autocomplete")
		if form := n.Form(); form != nil {
			key.action, autocomplete = form.Attr("action"), cmp.Or(autocomplete, form.Keyword("autocomplete"))
		}
		if autocomplete != "off" && !yield(key, n) {
			return
		}
	}
}

// SaveControls returns the state of the controls, for a history entry.
func (d *Document) SaveControls() SavedControls {
	saved := SavedControls{}
	for key, n := range d.restorable {
		state := savedControl{changed: n.control.dirty || n.control.checkedDirty, checked: n.Checked()}
		for _, option := range n.Options() {
			if option.has(selected) {
				state.changed, state.values = state.changed || option.has(selectedDirty), append(state.values, option.Value())
			}
		}
		if n.control.dirty {
			state.values = []string{n.Value()}
		}
		saved[key] = append(saved[key], state)
	}
	return saved
}

// RestoreControls puts back what SaveControls took from an earlier load of the page.
func (d *Document) RestoreControls(saved SavedControls) {
	if saved == nil {
		return
	}
	for key, n := range d.restorable {
		if states := saved[key]; len(states) > 0 {
			saved[key] = states[1:]
			n.restore(states[0])
		}
	}
}

func (n *Node) restore(state savedControl) {
	switch {
	case !state.changed:
	case n.Type().IsCheckable():
		n.SetChecked(state.checked)
	case n.Is("select"):
		for _, option := range n.Options() {
			option.set(selected|selectedDirty, slices.Contains(state.values, option.Value()))
		}
		n.control.stale = true
		n.doc.stateChanged()
	case len(state.values) > 0:
		n.setValue(state.values[0])
	}
}
