package dom

import (
	"math"
	"slices"
	"strings"
)

func (n *Node) fireMouse(eventType string, e Event) bool {
	e.Type, e.Interface = eventType, MouseEvent
	if eventType[0] == 'p' || eventType == "click" {
		e.Interface = PointerEvent
	}
	return n.fire(&e)
}

// hover moves the mouse from where it is in the document to n, which may be nil.
func (d *Document) hover(n *Node) {
	old := d.hovered
	if old == n {
		return
	}
	d.hovered = n
	d.stateChanged()
	left, entered := flatAncestry(old), flatAncestry(n)
	for len(left) > 0 && len(entered) > 0 && left[len(left)-1] == entered[len(entered)-1] {
		left, entered = left[:len(left)-1], entered[:len(entered)-1]
	}
	slices.Reverse(entered)
	for _, device := range []string{"pointer", "mouse"} {
		old.crossBoundary(device+"out", device+"leave", left, n)
		n.crossBoundary(device+"over", device+"enter", entered, old)
	}
}

func flatAncestry(n *Node) []*Node {
	var chain []*Node
	for ; n != nil; n = n.FlatParent() {
		chain = append(chain, n)
	}
	return chain
}

// crossBoundary fires one event that bubbles from n, which may be nil, and one at each element crossed.
func (n *Node) crossBoundary(bubbling, each string, crossed []*Node, other *Node) {
	if n == nil {
		return
	}
	var related Target
	if other != nil {
		related = other
	}
	n.fireMouse(bubbling, Event{Bubbles: true, Cancelable: true, Composed: true, Related: related})
	for _, el := range crossed {
		el.fireMouse(each, Event{Related: related})
	}
}

// pointAt moves the mouse onto an element, through the frames that hold it.
func (t *Tab) pointAt(n *Node) {
	frame := n.doc.window.frame
	for f := t.mouse; f != nil && !f.contains(frame); f = f.parent {
		f.window.doc.hover(nil)
	}
	t.mouse = frame
	for _, f := range slices.Backward(frame.ancestry()) {
		f.owner.doc.hover(f.owner)
	}
	n.doc.hover(n)
}

// ancestry returns the frame and those above it, but for the top.
func (f *Frame) ancestry() []*Frame {
	var chain []*Frame
	for ; f.parent != nil; f = f.parent {
		chain = append(chain, f)
	}
	return chain
}

// center returns the element in the middle of n, as far as that is sure without
// layout: the only content of something that is no wider than its content.
func (n *Node) center() *Node {
	style := n.doc.Style()
	if display, _ := style.Computed(n.Styled(), "display"); !n.is("button") && (!strings.HasPrefix(display, "inline") || n.control != nil) {
		return n
	}
	only := n
	for child := range n.flatChildren {
		switch {
		case child.kind == TextNode && trimSpace(child.data) != "":
			return n
		case child.kind != ElementNode || !child.Rendered() || child.is("input") && style.OutOfSight(child.Styled()):
		case only != n:
			return n
		default:
			only = child
		}
	}
	if events, _ := style.Computed(only.Styled(), "pointer-events"); only == n || events == "none" || only.TextContent() == "" {
		return n
	}
	return only.center()
}

// click is a user's click.
func (t *Tab) click(n *Node) {
	n = n.center()
	d, b := n.doc, t.browser
	ancestry := flatAncestry(n)
	// What is under the mouse when a listener has taken n away.
	under := func() *Node {
		return ancestry[max(0, slices.IndexFunc(ancestry, (*Node).Rendered))]
	}
	plain := Event{Bubbles: true, Cancelable: true, Composed: true}
	down, up := plain, plain
	down.Buttons = 1

	t.usedMouse = true
	t.pointAt(n)
	n.fireMouse("pointermove", plain)
	n.fireMouse("mousemove", plain)
	b.endTask()

	pressed := under()
	wasOpen := d.list.owner == pressed
	d.closeList()
	d.pressed = pressed
	d.stateChanged()
	withMouse := pressed.fireMouse("pointerdown", down)
	down.Detail = 1
	if withMouse && (pressed.ignoresMouse() || pressed.fireMouse("mousedown", down)) {
		pressed.focusByMouse()
		if d.focused == pressed && pressed.is("select") && pressed.isDropdown() && !wasOpen {
			pressed.openList()
		}
	}
	b.endTask()

	released := under()
	d.pressed = nil
	d.hover(released)
	d.stateChanged()
	released.fireMouse("pointerup", up)
	up.Detail = 1
	if withMouse && !released.ignoresMouse() {
		released.fireMouse("mouseup", up)
	}
	released.lightDismiss()
	released.dismissDialog()
	if pressed.live() && !released.ignoresMouse() {
		released.fireMouse("click", up)
	}
}

// ignoresMouse reports whether the element is in a disabled control, which gets pointer events only.
func (n *Node) ignoresMouse() bool {
	return slices.ContainsFunc(flatAncestry(n), (*Node).refusesClicks)
}

// focusByMouse gives focus to the nearest element at or above n that takes it.
func (n *Node) focusByMouse() {
	d := n.doc
	if !d.active() {
		return
	}
	d.window.frame.takeFocus()
	before := d.focused
	for at := n; at != nil; at = at.FlatParent() {
		if at.focusable() || at.delegatesFocus() {
			if at.isTextControl() {
				at.control.selection = caretAt(len(at.editorText()))
			}
			at.Focus()
			switch selection := at.Selection(); {
			case selection.Start != selection.End: // a focus listener has selected text
			case at.isTextControl():
				at.control.selection = caretAt(len(at.editorText()))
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
