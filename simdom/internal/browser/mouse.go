package browser

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

func fireMouse(n *dom.Node, eventType string, e dom.Event) bool {
	e.Type, e.Interface = eventType, dom.MouseEvent
	if eventType[0] == 'p' || eventType == "click" {
		e.Interface = dom.PointerEvent
	}
	return n.Fire(&e)
}

// hover moves the mouse from where it is in the document to n, which may be nil.
func hover(d *dom.Document, n *dom.Node) {
	old := d.Hovered()
	if old == n {
		return
	}
	d.SetHovered(n)
	left, entered := flatAncestry(old), flatAncestry(n)
	for len(left) > 0 && len(entered) > 0 && left[len(left)-1] == entered[len(entered)-1] {
		left, entered = left[:len(left)-1], entered[:len(entered)-1]
	}
	slices.Reverse(entered)
	for _, device := range []string{"pointer", "mouse"} {
		crossBoundary(old, device+"out", device+"leave", left, n)
		crossBoundary(n, device+"over", device+"enter", entered, old)
	}
}

func flatAncestry(n *dom.Node) []*dom.Node {
	var chain []*dom.Node
	for ; n != nil; n = n.FlatParent() {
		chain = append(chain, n)
	}
	return chain
}

// crossBoundary fires one event that bubbles from n, which may be nil, and one at each element crossed.
func crossBoundary(n *dom.Node, bubbling, each string, crossed []*dom.Node, other *dom.Node) {
	if n == nil {
		return
	}
	var related dom.Target
	if other != nil {
		related = other
	}
	fireMouse(n, bubbling, dom.Event{Bubbles: true, Cancelable: true, Composed: true, Related: related})
	for _, el := range crossed {
		fireMouse(el, each, dom.Event{Related: related})
	}
}

// pointAt moves the mouse onto an element, through the frames that hold it.
func (t *Tab) pointAt(n *dom.Node) {
	frame := WindowOf(n.Document()).frame
	for f := t.mouse; f != nil && !f.contains(frame); f = f.parent {
		hover(f.window.doc, nil)
	}
	t.mouse = frame
	for _, f := range slices.Backward(frame.ancestry()) {
		hover(f.owner.Document(), f.owner)
	}
	hover(n.Document(), n)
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
func center(n *dom.Node) *dom.Node {
	style := n.Document().Style()
	if display := style.Computed(n.Styled(), "display"); !n.Is("button") && (!strings.HasPrefix(display, "inline") || n.IsListed()) {
		return n
	}
	only := n
	for child := range n.FlatChildren {
		switch {
		case child.Kind() == dom.TextNode && dom.TrimSpace(child.Data()) != "":
			return n
		case child.Kind() != dom.ElementNode || !child.Rendered() || child.Is("input") && style.OutOfSight(child.Styled()):
		case only != n:
			return n
		default:
			only = child
		}
	}
	if events := style.Computed(only.Styled(), "pointer-events"); only == n || events == "none" || only.TextContent() == "" {
		return n
	}
	return center(only)
}

// click is a user's click.
func (t *Tab) click(n *dom.Node) {
	n = center(n)
	d, b := n.Document(), t.browser
	ancestry := flatAncestry(n)
	// What is under the mouse when a listener has taken n away.
	under := func() *dom.Node {
		return ancestry[max(0, slices.IndexFunc(ancestry, (*dom.Node).Rendered))]
	}
	plain := dom.Event{Bubbles: true, Cancelable: true, Composed: true}
	down, up := plain, plain
	down.Buttons = 1

	t.usedMouse = true
	t.pointAt(n)
	fireMouse(n, "pointermove", plain)
	fireMouse(n, "mousemove", plain)
	b.endTask()

	pressed := under()
	wasOpen := pressed.ListOpen()
	d.CloseList()
	d.SetPressed(pressed)
	withMouse := fireMouse(pressed, "pointerdown", down)
	down.Detail = 1
	if withMouse && (ignoresMouse(pressed) || fireMouse(pressed, "mousedown", down)) {
		pressed.FocusByMouse()
		if d.Focused() == pressed && pressed.Is("select") && pressed.IsDropdown() && !wasOpen {
			pressed.OpenList()
		}
	}
	b.endTask()

	released := under()
	d.SetPressed(nil)
	hover(d, released)
	fireMouse(released, "pointerup", up)
	up.Detail = 1
	if withMouse && !ignoresMouse(released) {
		fireMouse(released, "mouseup", up)
	}
	released.LightDismiss()
	released.DismissDialog()
	if pressed.InActiveDocument() && !ignoresMouse(released) {
		fireMouse(released, "click", up)
	}
}

// ignoresMouse reports whether the element is in a disabled control, which gets pointer events only.
func ignoresMouse(n *dom.Node) bool {
	return slices.ContainsFunc(flatAncestry(n), (*dom.Node).RefusesClicks)
}
