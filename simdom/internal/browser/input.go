package browser

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// Send performs one input, within [Browser.Run].
func (t *Tab) Send(in driver.Input) error {
	n := t.Element(in.Target)
	if n == nil {
		return driver.ErrGone
	}
	t.browser.answer, t.browser.acting = in.Answer, n.Root()
	activate(n, in)
	switch in.Kind {
	case driver.Click:
		if err := t.click(n); err != nil || len(in.Files) == 0 {
			return err
		}
		return t.browser.answerChooser(in.Files)
	case driver.Hover:
		return t.moveTo(n)
	case driver.Scroll:
		t.scroll(n, in.Direction)
	case driver.Upload:
		return upload(n, in.Files)
	case driver.Insert:
		defer n.ScrollToCaret()
		return t.insert(n, in.Text)
	case driver.Type:
		defer n.ScrollToCaret()
		return t.typeText(n, in.Text[:in.Pasted], in.Text[in.Pasted:])
	case driver.Choose:
		return t.chooseOption(n, in.Option)
	case driver.ChooseSeveral:
		return t.chooseSeveral(n, in.Options)
	case driver.Press:
		return t.pressOn(n, in.Key, 1+in.Repeats)
	case driver.Blur:
		n.Blur()
	case driver.Set:
		n.SetValueAndNotify(in.Text)
	default:
		return fmt.Errorf("unknown kind of input %d", in.Kind)
	}
	return nil
}

// focusForInput focuses an element, or the editable content that it is part
// of, and returns the element that has to keep focus.
func (t *Tab) focusForInput(n *dom.Node) *dom.Node {
	for !n.IsListed() && n.Parent().IsContentEditable() && n.IsContentEditable() {
		n = n.Parent()
	}
	n.Focus()
	t.browser.endTask()
	return n
}

// selectForInput focuses an element and selects all of its text.
func (t *Tab) selectForInput(n *dom.Node) (*dom.Node, error) {
	n = t.focusForInput(n)
	if t.keyTarget() != n {
		return nil, driver.ErrFocusLost
	}
	n.SelectContents()
	return n, nil
}

func (t *Tab) deleteSelected(n *dom.Node) error {
	key, _ := driver.KeyNamed("Delete")
	if n.HasText() && !t.press(key, n) {
		return driver.ErrFocusLost
	}
	return nil
}

// isSetByValue reports whether an input is not edited as text. Ask once it has
// focus: to show a placeholder, a date is often a text input until then.
func isSetByValue(n *dom.Node) bool { return n.Is("input") && !n.IsTextControl() }

func (t *Tab) insert(n *dom.Node, text string) error {
	n, err := t.selectForInput(n)
	switch {
	case err != nil:
		return err
	case isSetByValue(n):
		n.SetValueAndNotify(text)
		return nil
	case text == "":
		return t.deleteSelected(n)
	}
	return t.insertGuarded(n, text)
}

func (t *Tab) insertGuarded(n *dom.Node, text string) error {
	var landed bool
	t.browser.HoldEvents(func() { landed = n.InsertText(text) })
	if !landed {
		return driver.ErrFocusLost
	}
	t.browser.endTask()
	return nil
}

// typeText replaces the text with what is pasted, and then types the rest.
func (t *Tab) typeText(n *dom.Node, pasted, text string) error {
	n, err := t.selectForInput(n)
	if err != nil {
		return err
	}
	if isSetByValue(n) {
		n.SetValueAndNotify(pasted + text)
		return nil
	}
	if pasted != "" {
		err = t.insertGuarded(n, pasted)
	} else {
		err = t.deleteSelected(n)
	}
	if err != nil {
		return err
	}
	for _, r := range text {
		n.Document().DropLostFocus()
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

func (t *Tab) chooseOption(list *dom.Node, id driver.NodeID) error {
	option := t.Element(id)
	if option == nil {
		return driver.ErrGone
	}
	if !option.Is("option") || option.OwnerSelect() != list {
		return errors.New("the option is not one of the select's")
	}
	t.focusForInput(list)
	list.Choose(option)
	list.FireInputAndChange(false)
	return nil
}

func (t *Tab) chooseSeveral(list *dom.Node, ids []driver.NodeID) error {
	for _, id := range ids {
		if option := t.Element(id); option == nil || option.OwnerSelect() != list {
			return driver.ErrGone
		}
	}
	t.focusForInput(list)
	for _, option := range list.Options() {
		option.SetSelected(slices.ContainsFunc(ids, func(id driver.NodeID) bool { return t.Element(id) == option }))
	}
	list.FireInputAndChange(false)
	return nil
}

// keyInterval lets the messages that one key has posted arrive before its repeat, as on Chrome.
const keyInterval = time.Millisecond

func (t *Tab) pressOn(n *dom.Node, key driver.Key, times int) error {
	takesFocus := n.Focusable()
	n = t.focusForInput(n)
	for i := range times {
		if i > 0 {
			t.browser.loop.Advance(keyInterval, t.browser.proceed)
		}
		if takesFocus && t.keyTarget() != n {
			return driver.ErrFocusLost
		}
		t.press(key, nil)
	}
	return nil
}
