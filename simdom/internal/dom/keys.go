package dom

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// ClicksOnSpace reports whether releasing the space bar clicks the element.
func (n *Node) ClicksOnSpace() bool {
	kind := n.buttonKind()
	return kind.IsButton() || kind == field.Checkbox || kind == field.Radio && !n.Checked() ||
		kind == field.File || kind == field.Color || n.isSummary()
}

// KeyDown runs the default action of keydown, and reports whether that rules out keypress.
func (n *Node) KeyDown(key driver.Key) bool {
	d := n.doc
	switch name := key.Name; {
	case !d.Active():
		return true
	case name == "Tab":
		// Focus comes to the first part of a date, so Tab goes on to the second.
		if key.Shift || !n.Type().IsTemporal() {
			d.tab(key.Shift)
		}
	case name == "Escape":
		if n.Type() == field.Search && n.mutable() && n.HasText() {
			n.showTyped("")
			n.Fire(&Event{Type: "input", Bubbles: true, Composed: true})
			n.fireSearch()
		} else {
			d.closeTopmost()
		}
	case d.focused != n:
		// A listener has moved focus, and editing follows the caret.
		if d.focused != nil && d.focused.IsTextControl() {
			d.focused.editByKey(key)
		}
	case name == "Enter" && n.IsLink():
		n.SimulateClick(true)
		return true
	case n.Type().IsTemporal() && n.mutable() && name != "Enter":
		d.agent.Fail(&driver.UnsupportedError{API: "keys in an input of type " + string(n.Type()), URL: d.href})
	case key.Text == "":
		n.navigateByKey(key)
	}
	return false
}

// navigateByKey is what a key that has no text does in a control.
func (n *Node) navigateByKey(key driver.Key) {
	switch kind, name := n.Type(), key.Name; {
	case kind == field.Radio && strings.HasPrefix(name, "Arrow"):
		n.moveInRadioGroup(name == "ArrowUp" || name == "ArrowLeft")
	case kind == field.Range || kind == field.Number && (name == "ArrowUp" || name == "ArrowDown"):
		n.stepByKey(name)
	case n.Is("select"):
		n.chooseByKey(n.optionByKey(n.SelectedIndex(), name))
	default:
		n.editByKey(key)
	}
}

func (n *Node) editByKey(key driver.Key) {
	switch {
	case key.Name == "Backspace" || key.Name == "Delete":
		n.deleteText(key.Name == "Delete")
	case n.IsTextControl():
		n.moveCaret(key.Name, key.Shift)
	case n.isEditingHost():
		n.moveContentCaret(key.Name, key.Shift)
	}
}

func (n *Node) stepByKey(key string) {
	value := n.input().StepByKey(n.Value(), key)
	switch {
	case !n.mutable():
	case value == n.Value():
		n.commitEdit()
	case n.Type() == field.Range || n.allowsEdit("insertText", value):
		n.setValue(value)
		n.control.editing = false
		n.FireInputAndChange(true)
	}
}

func (n *Node) moveInRadioGroup(backward bool) {
	group := slices.Clone(n.formIndex().radios[n.radioGroup()])
	if backward {
		slices.Reverse(group)
	}
	at := slices.Index(group, n)
	for i := 1; i < len(group); i++ {
		if next := group[(at+i)%len(group)]; next.Focusable() {
			next.Focus()
			next.SimulateClick(true)
			return
		}
	}
}

// KeyPress runs the default action of keypress. It reports false if a listener
// moved focus away before the character was in.
func (n *Node) KeyPress(key driver.Key) bool {
	kind := n.buttonKind()
	switch {
	case n.doc.focused != n:
	case n.Is("select") && n.IsDropdown() && (key.Name == "Enter" || key.Name == " "):
		n.OpenList()
	case n.Is("select") && key.Name != "Enter":
		n.typeAhead(key.Text)
	case key.Name != "Enter":
		return n.InsertText(key.Text)
	case kind.IsButton() || kind == field.File || kind == field.Color || n.isSummary():
		n.SimulateClick(true)
	case n.EditContext() != nil:
		n.fireBeforeInput("insertParagraph", "")
	case n.editable() && n.control == nil && key.Shift:
		if n.allowsText("insertLineBreak", "", "\n") {
			n.doc.ExecBreak(false)
		}
	case n.editable():
		if n.allowsText(n.lineBreakType(), "", "\n") {
			n.breakLine()
		}
	case n.Is("input") || n.Is("select"):
		n.submitImplicitly()
	}
	return true
}

// fireSearch tells of a search field's Enter, or of its being cleared.
func (n *Node) fireSearch() { n.Fire(&Event{Type: "search", Bubbles: true}) }
