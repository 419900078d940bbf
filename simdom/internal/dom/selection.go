package dom

import (
	"math"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// A Selection is a range of a text control's value, in UTF-16 code units.
type Selection struct {
	Start, End int
	Backward   bool
}

func caretAt(offset int) Selection { return Selection{Start: offset, End: offset} }

// HasSelection reports whether scripts can reach the element's selection range.
func (n *Node) HasSelection() bool { return n.Type().HasSelection() || n.Is("textarea") }

// Selection returns the selected range of a text control.
func (n *Node) Selection() Selection {
	if !n.IsTextControl() {
		return Selection{}
	}
	return n.control.selection.within(n.editorText())
}

func (s Selection) within(text string) Selection {
	s.End = min(max(s.End, 0), field.Length(text))
	s.Start = min(max(s.Start, 0), s.End)
	return s
}

// SetSelection selects a range of a text control, cut to fit its value.
func (n *Node) SetSelection(s Selection) {
	if !n.IsTextControl() {
		return
	}
	old := n.Selection()
	n.control.selection = s.within(n.editorText())
	if n.control.selection != old && n.doc.Active() && !n.control.selectDue && n.doc.view.Scripts() != nil {
		n.control.selectDue = true
		n.doc.view.RequestFrame(func() {
			n.control.selectDue = false
			n.Fire(&Event{Type: "select", Bubbles: true})
		})
	}
}

// SelectAll is the select method, which in Chrome also takes focus.
func (n *Node) SelectAll() {
	if n.IsTextControl() {
		n.SetSelection(Selection{End: math.MaxInt32})
		n.Focus()
	}
}

// SetRangeText replaces a range of the value. The mode is setRangeText's.
func (n *Node) SetRangeText(text string, start, end int, mode string) error {
	if !n.HasSelection() {
		return invalidState("The input element's type does not support selection.")
	}
	if start > end {
		return &Exception{Name: "IndexSizeError", Message: "The start is larger than the end."}
	}
	kept, replaced := n.Selection(), Selection{Start: start, End: end}.within(n.editorText())
	before, after := replaced.around(n.editorText())
	n.setValue(before + text + after)
	n.control.selection = kept
	start, end = replaced.Start, replaced.Start+field.Length(text)
	shift := func(offset, inside int) int {
		switch {
		case offset > replaced.End:
			return offset + end - replaced.End
		case offset > start:
			return inside
		}
		return offset
	}
	switch strings.ToLower(mode) {
	case "select":
		n.SetSelection(Selection{Start: start, End: end})
	case "start":
		n.SetSelection(caretAt(start))
	case "end":
		n.SetSelection(caretAt(end))
	default:
		n.SetSelection(Selection{Start: shift(kept.Start, start), End: shift(kept.End, end)})
	}
	return nil
}

// around returns the text on each side of the range.
func (s Selection) around(text string) (before, after string) {
	return text[:field.Offset(text, s.Start)], text[field.Offset(text, s.End):]
}

// A caret is where the user's text would go.
type caret struct {
	control   *Node
	selection Selection
}

// watchCaret fires selectionchange soon, if the selection is in a text control and has moved.
func (d *Document) watchCaret() {
	n := d.focused
	if n == nil || !n.IsTextControl() || d.caret == (caret{n, n.control.selection}) {
		return
	}
	d.caret = caret{n, n.control.selection}
	if n.Heard("selectionchange") {
		d.view.Post(func() { n.Fire(&Event{Type: "selectionchange", Bubbles: true}) })
	}
}

// SelectContents selects all the text of the focused control or editable content.
func (n *Node) SelectContents() {
	n.SetSelection(Selection{End: math.MaxInt32})
	if n.control == nil && n.IsContentEditable() {
		n.doc.DocumentSelection().Select(Point{n, 0}, EndOf(n))
	}
}

// SelectedText returns the selected part of a text control's text. A password's is not given.
func (n *Node) SelectedText() string {
	text, s := n.editorText(), n.Selection()
	if n.Type() == field.Password {
		return strings.Repeat("•", s.End-s.Start)
	}
	return text[field.Offset(text, s.Start):field.Offset(text, s.End)]
}
