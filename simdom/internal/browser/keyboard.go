package browser

import (
	"cmp"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// keyTarget returns the element that gets the next key event, or nil.
func (t *Tab) keyTarget() *dom.Node {
	d := t.focus.window.doc
	if t.closed {
		return nil
	}
	if d.Focused() != nil {
		return d.Focused()
	}
	return cmp.Or(d.Body(), d.FirstElementChild())
}

func fireKey(n *dom.Node, eventType string, key driver.Key) bool {
	e := &dom.Event{Type: eventType, Interface: dom.KeyboardEvent, Bubbles: true, Cancelable: true, Composed: true, Key: key, KeyCode: key.KeyCode}
	if eventType == "keypress" {
		r, _ := utf8.DecodeRuneInString(key.Text)
		e.KeyCode, e.CharCode = int(r), int(r)
	}
	return n.Fire(e)
}

// press presses and releases a key. With a guard, no other element hears the
// key, and press reports whether focus stayed until the key had done its work.
func (t *Tab) press(key driver.Key, guard *dom.Node) bool {
	n := t.keyTarget()
	if n == nil {
		return false
	}
	t.usedMouse = false
	if n.ListOpen() {
		if n.PressInList(key) {
			fireKey(n, "keyup", key)
		}
		return true
	}
	strayed := func() bool { return guard != nil && t.keyTarget() != guard }
	down, landed := fireKey(n, "keydown", key), true
	switch {
	case !down:
	case strayed():
		landed = false
	case n.KeyDown(key):
	case key.Text == "":
		scrollByKey(n, key)
	case t.keyTarget() != nil:
		if typedInto := t.keyTarget(); fireKey(typedInto, "keypress", key) {
			landed = !strayed() && typedInto.KeyPress(key)
			scrollByKey(typedInto, key)
		}
	}
	t.browser.endTask()
	up := t.keyTarget()
	if up != nil && !up.ListOpen() && !strayed() && fireKey(up, "keyup", key) && up == n && down && key.Name == " " && n.ClicksOnSpace() {
		n.SimulateClick(true)
	}
	t.browser.endTask()
	return landed
}
