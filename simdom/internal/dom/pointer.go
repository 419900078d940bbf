package dom

import "math"

// Hovered returns the element that the mouse is on, or nil.
func (d *Document) Hovered() *Node { return d.hovered }

// SetHovered says which element, if any, the mouse is on. It fires no event.
func (d *Document) SetHovered(n *Node) {
	d.hovered = n
	d.stateChanged()
}

// SetPressed says which element, if any, the mouse is held down on. It fires no event.
func (d *Document) SetPressed(n *Node) {
	d.pressed = n
	d.stateChanged()
}

// FocusByMouse gives focus to the nearest element at or above n that takes it.
func (n *Node) FocusByMouse() {
	d := n.doc
	if !d.Active() {
		return
	}
	d.view.Focus()
	defer n.PlaceCaret()
	before := d.focused
	for at := n; at != nil; at = at.FlatParent() {
		if at.Focusable() || at.delegatesFocus() {
			if at.IsTextControl() {
				at.control.selection = caretAt(len(at.editorText()))
			}
			at.Focus()
			switch selection := at.Selection(); {
			case selection.Start != selection.End: // a focus listener has selected text
			case at.IsTextControl():
				at.control.selection = caretAt(len(at.editorText()))
			case !at.delegatesFocus() || d.focused == nil || !d.focused.Type().IsTyped():
			case d.focused != before:
				d.focused.SetSelection(Selection{End: math.MaxInt32})
			default: // the mouse starts a selection of its own
				d.focused.control.selection = caretAt(d.focused.Selection().End)
			}
			return
		}
	}
	d.moveFocus(nil)
	d.tabStart = n
}
