package dom

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// keyTarget returns the element that gets the next key event, or nil.
func (t *Tab) keyTarget() *Node {
	d := t.focus.window.doc
	if t.closed {
		return nil
	}
	if d.focused != nil {
		return d.focused
	}
	return cmp.Or(d.Body(), d.FirstElementChild())
}

func (n *Node) fireKey(eventType string, key driver.Key) bool {
	e := &Event{Type: eventType, Interface: KeyboardEvent, Bubbles: true, Cancelable: true, Composed: true, Key: key, KeyCode: key.KeyCode}
	if eventType == "keypress" {
		r, _ := utf8.DecodeRuneInString(key.Text)
		e.KeyCode, e.CharCode = int(r), int(r)
	}
	return n.fire(e)
}

// press presses and releases a key. With a guard, no other element hears the
// key, and press reports whether focus stayed until the key had done its work.
func (t *Tab) press(key driver.Key, guard *Node) bool {
	n := t.keyTarget()
	if n == nil {
		return false
	}
	t.usedMouse = false
	if n.doc.list.owner == n {
		n.pressInList(key)
		return true
	}
	strayed := func() bool { return guard != nil && t.keyTarget() != guard }
	down, landed := n.fireKey("keydown", key), true
	switch {
	case !down:
	case strayed():
		landed = false
	case !n.keyDown(key) && key.Text != "" && t.keyTarget() != nil:
		if typedInto := t.keyTarget(); typedInto.fireKey("keypress", key) {
			landed = !strayed() && typedInto.keyPress(key)
		}
	}
	t.browser.endTask()
	up := t.keyTarget()
	if up != nil && up.doc.list.owner != up && !strayed() && up.fireKey("keyup", key) && up == n && down && key.Name == " " && n.clicksOnSpace() {
		n.simulateClick(true)
	}
	t.browser.endTask()
	return landed
}

func (n *Node) clicksOnSpace() bool {
	kind := n.buttonKind()
	return kind.IsButton() || kind == field.Checkbox || kind == field.Radio && !n.Checked() ||
		kind == field.File || kind == field.Color || n.isSummary()
}

// keyDown runs the default action of keydown, and reports whether that rules out keypress.
func (n *Node) keyDown(key driver.Key) bool {
	d := n.doc
	switch name := key.Name; {
	case !d.active():
		return true
	case name == "Tab":
		// Focus comes to the first part of a date, so Tab goes on to the second.
		if key.Shift || !n.Type().IsTemporal() {
			d.tab(key.Shift)
		}
	case name == "Escape":
		if n.Type() == field.Search && n.mutable() && n.hasText() {
			n.showTyped("")
			n.fire(&Event{Type: "input", Bubbles: true, Composed: true})
		} else {
			d.closeTopmost()
		}
	case d.focused != n:
		// A listener has moved focus, and editing follows the caret.
		if d.focused != nil && d.focused.isTextControl() {
			d.focused.editByKey(key)
		}
	case name == "Enter" && n.isLink():
		n.simulateClick(true)
		return true
	case n.Type().IsTemporal() && n.mutable() && name != "Enter":
		d.browser.Fail(&driver.UnsupportedError{API: "keys in an input of type " + string(n.Type()), URL: d.href})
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
	case n.is("select"):
		n.chooseByKey(n.optionByKey(n.SelectedIndex(), name))
	default:
		n.editByKey(key)
	}
}

func (n *Node) editByKey(key driver.Key) {
	switch {
	case key.Name == "Backspace" || key.Name == "Delete":
		n.deleteText(key.Name == "Delete")
	case n.isTextControl():
		n.moveCaret(key.Name, key.Shift)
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
		n.fireInputAndChange(true)
	}
}

func (n *Node) moveInRadioGroup(backward bool) {
	group := slices.Clone(n.formIndex().radios[n.radioGroup()])
	if backward {
		slices.Reverse(group)
	}
	at := slices.Index(group, n)
	for i := 1; i < len(group); i++ {
		if next := group[(at+i)%len(group)]; next.focusable() {
			n.doc.moveFocus(next)
			next.simulateClick(true)
			return
		}
	}
}

// keyPress runs the default action of keypress. It reports false if a listener
// moved focus away before the character was in.
func (n *Node) keyPress(key driver.Key) bool {
	kind := n.buttonKind()
	switch {
	case n.doc.focused != n:
	case n.is("select") && n.isDropdown() && (key.Name == "Enter" || key.Name == " "):
		n.openList()
	case n.is("select") && key.Name != "Enter":
		n.typeAhead(key.Text)
	case key.Name != "Enter":
		return n.insertText(key.Text)
	case kind.IsButton() || kind == field.File || kind == field.Color || n.isSummary():
		n.simulateClick(true)
	case n.editable():
		if n.allowsText(n.lineBreakType(), "", "\n") {
			n.breakLine()
		}
	case n.is("input") || n.is("select"):
		n.submitImplicitly()
	}
	return true
}
