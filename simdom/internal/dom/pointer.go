package dom

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// pointer is what a document knows of the mouse.
type pointer struct {
	hovered, pressed, captured *Node
	// hoverRemoved is set if hovered stands in for an element in it that has been removed.
	hoverRemoved bool
	// slid is set once the press has changed the value of a slider.
	slid bool
}

// A MousePlace is where the mouse was for an event.
type MousePlace struct {
	// Screen is in the top frame's viewport, and Client in that of the event's frame.
	Screen, Client, Page layout.Point
}

// Hovered returns the element that the mouse is on, or nil. If that has been removed, it returns its parent.
func (d *Document) Hovered() (n *Node, removed bool) { return d.hovered, d.hoverRemoved }

// SetHovered says which element, if any, the mouse is on. It fires no event.
func (d *Document) SetHovered(n *Node) {
	d.hovered, d.hoverRemoved = n, false
	d.stateChanged()
}

func (d *Document) hoverLeaves(child, parent *Node) {
	if d.hovered == nil || !child.containsComposed(d.hovered) {
		return
	}
	d.hovered, d.hoverRemoved = parent, true
	if parent.kind != ElementNode {
		d.hovered = parent.Host()
	}
}

// SetPressed says which element, if any, the mouse is held down on. It fires no event.
func (d *Document) SetPressed(n *Node) {
	d.pressed, d.captured = n, nil
	d.stateChanged()
}

// Capturing returns the element that has captured the mouse, or nil.
func (d *Document) Capturing() *Node { return d.captured }

// Capture gives an element, or none, the mouse's events until the button is released.
func (d *Document) Capture(n *Node) {
	if d.pressed != nil {
		d.captured = n
	}
}

// FocusByMouse gives focus to the nearest element at or above n that takes it.
func (n *Node) FocusByMouse(p layout.Point) {
	d := n.doc
	if !d.Active() {
		return
	}
	d.view.Focus()
	defer n.PlaceCaret(p)
	before := d.focused
	for at := n; at != nil; at = at.FlatParent() {
		if at.Focusable() || at.delegatesFocus() {
			scrolledToEnd := at == before && at.IsTextControl() && at.Selection().Start == field.Length(at.editorText())
			if at.IsTextControl() {
				at.control.selection = caretAt(len(at.editorText()))
			}
			at.FocusInPlace()
			switch selection := at.Selection(); {
			case selection.Start != selection.End: // a focus listener has selected text
			case at.IsTextControl():
				at.placeCaretInControl(p, scrolledToEnd)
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

// placeCaretInControl puts the caret of an input or a textarea where the mouse was pressed.
func (n *Node) placeCaretInControl(p layout.Point, scrolledToEnd bool) {
	text := n.editorText()
	if text != "" && n.Box() != nil {
		text = text[:n.Box().CaretIn(p, scrolledToEnd)]
	}
	n.control.selection = caretAt(field.Length(text))
}

// thumbSize is the width of a slider's thumb.
const thumbSize = 16

// SlideTo is what a press at a point of the viewport does to a slider: beside its thumb, it moves that there.
func (n *Node) SlideTo(p layout.Point) {
	if n.Type() != field.Range || n.Disabled() || n.Box() == nil {
		return
	}
	b, in := n.Box(), n.input()
	track := b.ContentBox()
	along, room := b.PointInBox(p).X-track.X, track.Width-thumbSize
	if b.Style().RTL {
		along = track.Width - along
	}
	along -= thumbSize / 2
	if room <= 0 || math.Abs(along-room*in.ShareOf(n.Value())) <= thumbSize/2 {
		return
	}
	if value := in.AtShare(along / room); value != n.Value() {
		n.setValue(value)
		n.doc.slid = true
		n.Fire(&Event{Type: "input", Bubbles: true, Composed: true})
	}
}

// EndSlide is what the release does to a slider.
func (n *Node) EndSlide() {
	if n.doc.slid {
		n.doc.slid = false
		n.Fire(&Event{Type: "change", Bubbles: true})
	}
}

// noteImageClick keeps where a click was on an image button, which is submitted with the form.
func (n *Node) noteImageClick(e *Event) {
	if n.Type() != field.Image {
		return
	}
	n.control.clickedAt = [2]int32{}
	if e.Mouse != nil && n.Box() != nil {
		at := n.Box().PointInBox(e.Mouse.Client).Minus(n.Box().ClientRect().Origin())
		n.control.clickedAt = [2]int32{int32(math.Round(at.X)), int32(math.Round(at.Y))}
	}
}
