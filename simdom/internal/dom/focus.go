package dom

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/field"

// TabIndex is the tabIndex property.
func (n *Node) TabIndex() int {
	if index, ok := field.ParseInt(n.Attr("tabindex")); ok {
		return index
	}
	if n.isNativelyFocusable() && !n.Is("dialog") || n.Is("a") || n.Is("video") || n.Is("audio") {
		return 0
	}
	return -1
}

func (n *Node) isNativelyFocusable() bool {
	switch n.HTMLTag() {
	case "input", "select", "textarea", "button", "iframe", "frame", "dialog":
		return true
	case "audio", "video":
		return n.HasAttr("controls")
	}
	return n.isSummary() || n.IsLink() && !n.IsContentEditable() || n.isEditingHost() || n.EditContext() != nil
}

// Focusable reports whether the element itself can have focus now.
func (n *Node) Focusable() bool {
	if n.kind != ElementNode || n.delegatesFocus() {
		return false
	}
	if _, indexed := field.ParseInt(n.Attr("tabindex")); !indexed && !n.isNativelyFocusable() {
		return false
	}
	return !n.Disabled() && n.Rendered() && n.doc.Style().LaidOut(n.Styled()) && !n.Inert() && !n.doc.blocked()
}

// takesFocus reports whether Focus has somewhere to put focus, in the element or its shadow tree.
func (n *Node) takesFocus() bool {
	return n.Focusable() || n.delegatesFocus() && n.focusDelegate() != nil
}

// blocked reports whether the element of the document's frame is inert, or one above is.
func (d *Document) blocked() bool {
	container := d.Container()
	return container != nil && (container.Inert() || container.doc.blocked())
}

func (n *Node) delegatesFocus() bool {
	shadow := n.ShadowRoot()
	return shadow != nil && shadow.scope.init.DelegatesFocus
}

// firstFlat returns the first element inside n, in the flat tree, that passes a test.
func (n *Node) firstFlat(test func(*Node) bool) *Node {
	for child := range n.FlatChildren {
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
	return n.firstFlat(func(el *Node) bool { return el.HasAttr("autofocus") && el.Focusable() })
}

// focusDelegate returns what gets focus in the place of a dialog or a shadow host, or nil.
func (n *Node) focusDelegate() *Node {
	if el := n.autofocusDelegate(); el != nil {
		return el
	}
	return n.firstFlat((*Node).Focusable)
}

// Focus is the focus method. It does nothing on nil.
func (n *Node) Focus() {
	if n == nil {
		return
	}
	before := n.doc.focused
	n.FocusInPlace()
	if now := n.doc.focused; now != nil && (now != before || now == n) {
		now.scrollToFocus()
	}
}

// FocusInPlace is Focus without scrolling.
func (n *Node) FocusInPlace() {
	switch {
	case n == nil || !n.InActiveDocument():
	case n.delegatesFocus():
		if !n.containsComposed(n.doc.focused) {
			n.focusDelegate().FocusInPlace()
		}
	case n.Focusable():
		n.doc.moveFocus(n)
	case n.Is("label"):
		n.LabeledControl().FocusInPlace()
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
	if d.Active() {
		for at := d.view.FocusedDocument().Container(); at != nil && focused == nil; at = at.doc.Container() {
			if at.doc == d {
				focused = at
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
	return d.Active() && d.embeds(d.view.FocusedDocument())
}

// moveFocus gives focus to a focusable element, or to the document itself if n is nil.
func (d *Document) moveFocus(n *Node) {
	if !d.Active() {
		return
	}
	if n != nil {
		d.view.Focus()
	}
	old := d.focused
	if old == n || !d.leaveFor(n) {
		return
	}
	d.focused, d.tabStart, d.autofocused = n, n, true
	d.focusVisible = !d.view.UsedMouse() || n.IsTextControl() || n.isEditingHost()
	d.DocumentSelection().followFocus(n)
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
	if content := n.ContentDocument(); content != nil && d.focused == n {
		content.view.Focus()
	}
}

// leaveFor takes focus from its element, and reports whether the next, which may be nil, can then have it.
func (d *Document) leaveFor(next *Node) bool {
	around := next
	for around != nil && !around.containsFlat(d.focused) {
		around = around.FlatParent()
	}
	d.focusPassing = around
	arrives := d.BlurFocused(next) && next != nil && next.doc == d && next.Focusable()
	d.focusPassing = nil
	if around != nil {
		d.stateChanged()
	}
	return arrives
}

// BlurFocused takes focus from its element, and reports false if a listener gave it to another.
func (d *Document) BlurFocused(next *Node) bool {
	old := d.focused
	if old == nil {
		return true
	}
	d.focused = nil
	d.stateChanged()
	old.commitEdit()
	d.CloseList()
	for _, eventType := range []string{"blur", "focusout"} {
		old.fireFocusEvent(eventType, next)
		if d.focused != nil {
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
		n.Fire(e)
	}
}

// blurBeforeRemoval takes focus from inside a node that is about to be removed.
func (n *Node) blurBeforeRemoval() {
	if d := n.doc; d.focused != nil && n.containsComposed(d.focused) {
		d.BlurFocused(nil)
	}
}

// watchFocus has the next frame take focus from an element that can no longer have it.
func (d *Document) watchFocus() {
	if d.focused == nil || d.focusCheckedAt == d.version || d.focusCheck != nil {
		return
	}
	d.focusCheck = d.view.RequestFrame(func() {
		// The frame's other callbacks come first: one may move focus.
		d.focusCheck = d.view.Post(func() {
			d.focusCheck, d.focusCheckedAt = nil, d.version
			d.DropLostFocus()
		})
	})
}

// DropLostFocus takes focus from an element that can no longer have it.
func (d *Document) DropLostFocus() {
	if d.focused != nil && !d.focused.Focusable() {
		d.BlurFocused(nil)
	}
}

func (d *Document) offerAutofocus(n *Node) {
	top := d.Top()
	if !d.scripting() || !d.SameOrigin(top) || top.autofocused {
		return
	}
	top.autofocus = append(top.autofocus, n)
	if len(top.autofocus) == 1 {
		top.view.RequestFrame(top.runAutofocus)
	}
}

func (d *Document) runAutofocus() {
	candidates := d.autofocus
	d.autofocus = nil
	if d.autofocused || d.view.FocusedDocument() != d || d.target != nil {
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

// Focused returns the document's focused element, or nil.
func (d *Document) Focused() *Node { return d.focused }

// EndTask queues what follows from the state that a task has left focus and the caret in.
func (d *Document) EndTask() {
	d.watchFocus()
	d.watchCaret()
}
