package dom

import (
	"errors"
	"fmt"
	"math"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Send performs one input, within [Browser.Run].
func (t *Tab) Send(in driver.Input) error {
	n := t.Element(in.Target)
	if n == nil {
		return driver.ErrGone
	}
	t.browser.answer, t.browser.acting = in.Answer, n.scope
	switch in.Kind {
	case driver.Click:
		t.click(n)
	case driver.Insert:
		return t.insert(n, in.Text)
	case driver.Type:
		return t.typeText(n, in.Text)
	case driver.Choose:
		return t.chooseOption(n, in.Option)
	case driver.Press:
		return t.pressOn(n, in.Key)
	case driver.Blur:
		n.Blur()
	case driver.Set:
		n.setDirectly(in.Text)
	default:
		return fmt.Errorf("unknown kind of input %d", in.Kind)
	}
	return nil
}

// focusForInput focuses an element, or the editable content that it is part
// of, and returns the element that has to keep focus.
func (t *Tab) focusForInput(n *Node) *Node {
	for n.control == nil && n.parent.IsContentEditable() && n.IsContentEditable() {
		n = n.parent
	}
	n.Focus()
	t.browser.endTask()
	return n
}

// selectForInput focuses an element and selects all of its text.
func (t *Tab) selectForInput(n *Node) (*Node, error) {
	if n = t.focusForInput(n); t.keyTarget() != n {
		return nil, driver.ErrFocusLost
	}
	n.SetSelection(Selection{End: math.MaxInt32})
	n.doc.contentSelected = true
	return n, nil
}

func (t *Tab) deleteSelected(n *Node) error {
	key, _ := driver.KeyNamed("Delete")
	if n.hasText() && !t.press(key, n) {
		return driver.ErrFocusLost
	}
	return nil
}

// isSetByValue reports whether an input is not edited as text. Ask once it has
// focus: to show a placeholder, a date is often a text input until then.
func (n *Node) isSetByValue() bool { return n.is("input") && !n.isTextControl() }

func (t *Tab) insert(n *Node, text string) error {
	n, err := t.selectForInput(n)
	switch {
	case err != nil:
		return err
	case n.isSetByValue():
		n.setDirectly(text)
		return nil
	case text == "":
		return t.deleteSelected(n)
	}
	return t.insertGuarded(n, text)
}

func (t *Tab) insertGuarded(n *Node, text string) error {
	var landed bool
	if t.browser.holdEvents(func() { landed = n.insertText(text) }); !landed {
		return driver.ErrFocusLost
	}
	t.browser.endTask()
	return nil
}

func (t *Tab) typeText(n *Node, text string) error {
	n, err := t.selectForInput(n)
	if err != nil {
		return err
	}
	if n.isSetByValue() {
		n.setDirectly(text)
		return nil
	}
	if err := t.deleteSelected(n); err != nil {
		return err
	}
	for _, r := range text {
		n.doc.dropLostFocus()
		key, hasKey := driver.KeyFor(r)
		switch {
		case !t.browser.proceed():
			return nil
		case t.keyTarget() != n, hasKey && !t.press(key, n):
			return driver.ErrFocusLost
		case !hasKey:
			if err := t.insertGuarded(n, string(r)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Tab) chooseOption(list *Node, id driver.NodeID) error {
	option := t.Element(id)
	if option == nil {
		return driver.ErrGone
	}
	if !option.is("option") || option.OwnerSelect() != list {
		return errors.New("the option is not one of the select's")
	}
	t.focusForInput(list)
	list.choose(option)
	list.fireInputAndChange(false)
	return nil
}

func (t *Tab) pressOn(n *Node, key driver.Key) error {
	takesFocus := n.focusable()
	if n = t.focusForInput(n); takesFocus && t.keyTarget() != n {
		return driver.ErrFocusLost
	}
	t.press(key, nil)
	return nil
}

func (n *Node) setDirectly(text string) {
	switch {
	case n.is("select"):
		n.choose(nil)
	case n.control != nil:
		n.setValue(text)
	default:
		n.SetTextContent(text)
	}
	n.fireInputAndChange(false)
}
