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

// press presses and releases a key. With a guard, the key types into that
// element or nowhere, and press reports whether focus stayed until it had.
func (t *Tab) press(key driver.Key, guard *Node) bool {
	n := t.keyTarget()
	if n == nil {
		return false
	}
	t.usedKeyboard = true
	strayed := func() bool { return guard != nil && t.keyTarget() != guard }
	down := n.fireKey("keydown", key)
	if down && !strayed() && !n.keyDown(key) && key.Text != "" {
		if n := t.keyTarget(); n != nil && n.fireKey("keypress", key) && !strayed() {
			n.keyPress(key)
			guard = nil
		}
	} else if down && key.Text == "" {
		guard = nil
	}
	t.browser.endTask()
	if strayed() {
		return false
	}
	if up := t.keyTarget(); up != nil && up.fireKey("keyup", key) && up == n && down && key.Name == " " && n.clicksOnSpace() {
		n.simulateClick(true)
	}
	t.browser.endTask()
	return true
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
		d.tab(key.Shift)
	case name == "Escape":
		if n.Type() == field.Search && n.mutable() && n.hasText() {
			n.showTyped("")
			n.fire(&Event{Type: "input", Bubbles: true, Composed: true})
		} else {
			d.closeTopmost()
		}
	case d.focused != n:
	case name == "Enter" && n.isLink():
		n.simulateClick(true)
		return true
	case name == "Backspace" || name == "Delete":
		n.deleteText(name == "Delete")
	case key.Text == "":
		n.navigateByKey(key)
	}
	return false
}

// navigateByKey is what arrows, Home, End, PageUp and PageDown do in a control.
func (n *Node) navigateByKey(key driver.Key) {
	switch kind, name := n.Type(), key.Name; {
	case kind == field.Radio && strings.HasPrefix(name, "Arrow"):
		n.moveInRadioGroup(name == "ArrowUp" || name == "ArrowLeft")
	case kind == field.Range || kind == field.Number && (name == "ArrowUp" || name == "ArrowDown"):
		n.stepByKey(name)
	case n.is("select"):
		n.moveInSelect(name)
	case n.isTextControl():
		n.moveCaret(name, key.Shift)
	}
}

func (n *Node) stepByKey(key string) {
	value := n.input().StepByKey(n.Value(), key)
	if value != n.Value() && n.mutable() {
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

func (n *Node) choosable() bool { return !n.optionDisabled() && n.Rendered() }

func (n *Node) moveInSelect(key string) {
	const page = 3
	options, at := n.Options(), n.SelectedIndex()
	step, count := 1, 1
	switch sideways := n.isDropdown(); {
	case key == "ArrowDown" || key == "ArrowRight" && sideways:
	case key == "ArrowUp" || key == "ArrowLeft" && sideways:
		if step = -1; at < 0 && !sideways {
			at = len(options)
		}
	case key == "PageDown":
		count = page
	case key == "PageUp":
		step, count = -1, page
	case key == "Home":
		at = -1
	case key == "End":
		at, step = len(options), -1
	default:
		return
	}
	var chosen *Node
	for at += step; 0 <= at && at < len(options) && (count > 0 || chosen == nil); at += step {
		if count--; options[at].choosable() {
			chosen = options[at]
		}
	}
	n.chooseByKey(chosen)
}

// typeAhead selects the next option that starts with a letter.
func (n *Node) typeAhead(letter string) {
	options, at := n.Options(), n.SelectedIndex()
	for i := range options {
		option := options[(at+1+i)%len(options)]
		label := cmp.Or(option.Attr("label"), option.OptionText())
		if !option.optionDisabled() && strings.HasPrefix(strings.ToLower(label), strings.ToLower(letter)) {
			n.chooseByKey(option)
			return
		}
	}
}

func (n *Node) chooseByKey(option *Node) {
	if option == nil {
		return
	}
	changes := slices.ContainsFunc(n.Options(), func(other *Node) bool { return other.has(selected) != (other == option) })
	if n.choose(option); changes {
		n.fireInputAndChange(true)
	}
}

// keyPress runs the default action of keypress.
func (n *Node) keyPress(key driver.Key) {
	kind := n.buttonKind()
	switch {
	case n.doc.focused != n:
	case key.Name != "Enter" && n.is("select"):
		if key.Name != " " {
			n.typeAhead(key.Text)
		}
	case key.Name != "Enter":
		n.insertText(key.Text)
	case kind.IsButton() || kind == field.File || kind == field.Color || n.isSummary():
		n.simulateClick(true)
	case n.is("input"):
		if kind.IsTyped() && n.mutable() && !n.allowsEdit("insertLineBreak", "") {
			return
		}
		n.commitEdit()
		n.submitImplicitly()
	case n.is("select") && !n.isDropdown():
		n.submitImplicitly()
	case n.editable():
		n.insertLineBreak()
	}
}
