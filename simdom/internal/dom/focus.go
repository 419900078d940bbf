package dom

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// TabIndex is the tabIndex property.
func (n *Node) TabIndex() int {
	if index, ok := field.ParseInt(n.Attr("tabindex")); ok {
		return index
	}
	if n.takesFocusByNature() && !n.is("dialog") || n.is("a") {
		return 0
	}
	return -1
}

func (n *Node) takesFocusByNature() bool {
	switch n.HTMLTag() {
	case "input", "select", "textarea", "button", "iframe", "frame", "dialog":
		return true
	case "audio", "video":
		return n.HasAttr("controls")
	}
	return n.isSummary() || n.isLink() && !n.IsContentEditable() || n.isEditingHost()
}

func (n *Node) focusable() bool {
	if n.kind != ElementNode || n.delegatesFocus() {
		return false
	}
	if _, indexed := field.ParseInt(n.Attr("tabindex")); !indexed && !n.takesFocusByNature() {
		return false
	}
	return !n.Disabled() && n.Rendered() && n.doc.Style().LaidOut(n.Styled()) && !n.Inert() && !n.doc.window.frame.blocked()
}

// takesFocus reports whether Focus has somewhere to put focus, in the element or its shadow tree.
func (n *Node) takesFocus() bool {
	return n.focusable() || n.delegatesFocus() && n.focusDelegate() != nil
}

// blocked reports whether the frame's element is inert, or a frame above is.
func (f *Frame) blocked() bool {
	return f.owner != nil && (f.owner.Inert() || f.parent.blocked())
}

func (n *Node) delegatesFocus() bool {
	shadow := n.ShadowRoot()
	return shadow != nil && shadow.scope.init.DelegatesFocus
}

// firstFlat returns the first element inside n, in the flat tree, that passes a test.
func (n *Node) firstFlat(test func(*Node) bool) *Node {
	for child := range n.flatChildren {
		if child.kind != ElementNode {
			continue
		}
		if test(child) {
			return child
		}
		if found := child.firstFlat(test); found != nil {
			return found
		}
	}
	return nil
}

func (n *Node) autofocusDelegate() *Node {
	return n.firstFlat(func(el *Node) bool { return el.HasAttr("autofocus") && el.focusable() })
}

// focusDelegate returns what gets focus in the place of a dialog or a shadow host, or nil.
func (n *Node) focusDelegate() *Node {
	if el := n.autofocusDelegate(); el != nil {
		return el
	}
	return n.firstFlat((*Node).focusable)
}

// Focus is the focus method. It does nothing on nil.
func (n *Node) Focus() {
	switch {
	case n == nil || !n.live():
	case n.delegatesFocus():
		if !n.containsComposed(n.doc.focused) {
			n.focusDelegate().Focus()
		}
	case n.focusable():
		n.doc.moveFocus(n)
	case n.is("label"):
		n.LabeledControl().Focus()
	}
}

// Blur is the blur method.
func (n *Node) Blur() {
	if n.has(takingFocus) && n.Type().IsTemporal() {
		return // focus is still on its way to one of the parts
	}
	if focused := n.doc.focused; focused != nil && focused.retarget(n) == n {
		n.doc.moveFocus(nil)
	}
}

// ActiveElement is the activeElement of a document or a shadow root.
func (n *Node) ActiveElement() *Node {
	d := n.doc
	focused := d.focused
	if d.active() {
		for f := d.window.frame.tab.focus; f != nil && focused == nil; f = f.parent {
			if f.parent == d.window.frame {
				focused = f.owner
			}
		}
	}
	if focused != nil && focused.retarget(n).scope == n.scope {
		return focused.retarget(n)
	}
	if n.kind == DocumentNode {
		return d.Body()
	}
	return nil
}

// HasFocus is document.hasFocus.
func (d *Document) HasFocus() bool {
	return d.active() && d.window.frame.contains(d.window.frame.tab.focus)
}

// Focus is window.focus.
func (w *Window) Focus() {
	if !w.closed {
		w.frame.takeFocus()
	}
}

// takeFocus makes the frame the one that gets keys.
func (f *Frame) takeFocus() {
	old := f.tab.focus
	if old == f {
		return
	}
	if d := old.window.doc; d.focused != f.owner {
		d.blurFocused(nil)
	}
	if f.window.closed {
		return
	}
	f.tab.focus = f
	f.tab.browser.version++
	old.window.Fire(old.window, &Event{Type: "blur", Interface: FocusEvent})
	f.window.Fire(f.window, &Event{Type: "focus", Interface: FocusEvent})
}

// moveFocus gives focus to a focusable element, or to the document itself if n is nil.
func (d *Document) moveFocus(n *Node) {
	if !d.active() {
		return
	}
	if n != nil {
		d.window.frame.takeFocus()
	}
	old := d.focused
	if old == n || !d.blurFocused(n) || n == nil || n.doc != d || !n.focusable() {
		return
	}
	d.focused, d.tabStart, d.autofocused = n, n, true
	d.focusVisible = !d.window.frame.tab.usedMouse || n.isTextControl() || n.isEditingHost()
	d.contentSelected = false
	if group := n.radioGroup(); group.owner != nil {
		if d.focusedRadios == nil {
			d.focusedRadios = map[radioGroup]*Node{}
		}
		d.focusedRadios[group] = n
	}
	d.stateChanged()
	n.flags |= takingFocus
	defer n.set(takingFocus, false)
	for _, eventType := range []string{"focus", "focusin"} {
		if d.focused == n {
			n.fireFocusEvent(eventType, old)
		}
	}
	if frame := n.ContentFrame(); frame != nil && d.focused == n {
		frame.takeFocus()
	}
}

// blurFocused takes focus from its element, and reports false if a listener gave it to another.
func (d *Document) blurFocused(next *Node) bool {
	old := d.focused
	if old == nil {
		return true
	}
	d.focused = nil
	d.stateChanged()
	old.commitEdit()
	d.closeList()
	for _, eventType := range []string{"blur", "focusout"} {
		if old.fireFocusEvent(eventType, next); d.focused != nil {
			next = nil
		}
	}
	return d.focused == nil
}

func (n *Node) fireFocusEvent(eventType string, related *Node) {
	e := &Event{Type: eventType, Interface: FocusEvent, Composed: true, Bubbles: eventType == "focusin" || eventType == "focusout"}
	if related != nil {
		e.Related = related
	}
	if e.Bubbles {
		n.fireHeld(e)
	} else {
		n.fire(e)
	}
}

// blurBeforeRemoval takes focus from inside a node that is about to be removed.
func (n *Node) blurBeforeRemoval() {
	if d := n.doc; d.focused != nil && n.containsComposed(d.focused) {
		d.blurFocused(nil)
	}
}

// watchFocus has the next frame take focus from an element that can no longer have it.
func (d *Document) watchFocus() {
	if d.focused == nil || d.focusCheckedAt == d.version || d.focusCheck != nil {
		return
	}
	d.focusCheck = d.window.RequestFrame(func() {
		// The frame's other callbacks come first: one may move focus.
		d.focusCheck = d.window.Post(func() {
			d.focusCheck, d.focusCheckedAt = nil, d.version
			d.dropLostFocus()
		})
	})
}

func (d *Document) dropLostFocus() {
	if d.focused != nil && !d.focused.focusable() {
		d.blurFocused(nil)
	}
}

func (d *Document) offerAutofocus(n *Node) {
	top := d.window.frame.tab.top.window.doc
	if !d.scripting() || !d.SameOrigin(top) || top.autofocused {
		return
	}
	if top.autofocus = append(top.autofocus, n); len(top.autofocus) == 1 {
		top.window.RequestFrame(top.runAutofocus)
	}
}

func (d *Document) runAutofocus() {
	candidates := d.autofocus
	d.autofocus = nil
	if d.autofocused || d.window.frame.tab.focus != d.window.frame || d.target != nil {
		return
	}
	for _, n := range candidates {
		if n.takesFocus() {
			d.autofocused = true
			n.Focus()
			return
		}
	}
}
