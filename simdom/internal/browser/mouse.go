package browser

import (
	"cmp"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// A mouse is where a tab's pointer is. It is nowhere until it is first moved.
type mouse struct {
	at      layout.Point // in the top frame's viewport
	frame   *Frame
	buttons int
	// checkedAt is the version for which it has found what it is on, and askedAt that for which it will.
	checkedAt, askedAt int64
}

// underMouse returns the element that the mouse is on, in whichever frame, or nil.
func (t *Tab) underMouse() *dom.Node {
	d, p := t.top.window.doc, t.mouse.at
	for {
		n := d.ElementAt(p)
		if n == nil || n.ContentDocument() == nil {
			return n
		}
		inner, inside := pointInFrame(n, p)
		if !inside || n.ContentDocument().ElementAt(inner) == nil {
			return n
		}
		d, p = n.ContentDocument(), inner
	}
}

// showsFrame reports whether the box of an iframe lets its document be seen.
func showsFrame(b *layout.Box) bool { return b.Style().ContentVisibility != css.ContentHidden }

// pointInFrame maps a point into the viewport of an iframe, and reports whether it is in that.
func pointInFrame(owner *dom.Node, p layout.Point) (layout.Point, bool) {
	b := owner.Box()
	if b == nil || !showsFrame(b) {
		return p, false
	}
	content := b.ContentBox()
	p = b.PointInBox(p).Minus(content.Origin())
	return p, p.X >= 0 && p.Y >= 0 && p.X < content.Width && p.Y < content.Height
}

// mouseIn returns where the mouse is in a document's viewport.
func (t *Tab) mouseIn(d *dom.Document) layout.Point {
	owner := d.Container()
	if owner == nil {
		return t.mouse.at
	}
	p, _ := pointInFrame(owner, t.mouseIn(owner.Document()))
	return p
}

func (t *Tab) fireMouse(n *dom.Node, eventType string, e dom.Event) bool {
	e.Type, e.Interface, e.Buttons = eventType, dom.MouseEvent, t.mouse.buttons
	if eventType[0] != 'm' {
		e.Interface = dom.PointerEvent
	}
	if !n.Heard(eventType) && eventType != "click" {
		return true
	}
	d := n.Document()
	client := t.mouseIn(d)
	e.Mouse = &dom.MousePlace{Screen: t.mouse.at, Client: client, Page: client.Plus(d.Layout().PageScroll())}
	return n.Fire(&e)
}

// hover moves the mouse from where it is in the document to n, which may be nil.
func (t *Tab) hover(d *dom.Document, n *dom.Node) {
	old, removed := d.Hovered()
	if old == n && !removed {
		return
	}
	d.SetHovered(n)
	left, entered := withDocument(flatAncestry(old)), withDocument(flatAncestry(n))
	for len(left) > 0 && len(entered) > 0 && left[len(left)-1] == entered[len(entered)-1] {
		left, entered = left[:len(left)-1], entered[:len(entered)-1]
	}
	slices.Reverse(entered)
	for _, device := range []string{"pointer", "mouse"} {
		if old != nil && !removed {
			t.fireMouse(old, device+"out", crossing(n, true))
		}
		for _, el := range left {
			t.fireMouse(el, device+"leave", crossing(n, false))
		}
		if n != nil {
			t.fireMouse(n, device+"over", crossing(old, true))
		}
		for _, el := range entered {
			t.fireMouse(el, device+"enter", crossing(old, false))
		}
	}
}

// withDocument adds the document to the ancestry of an element, as it too hears that the mouse has come or gone.
func withDocument(ancestry []*dom.Node) []*dom.Node {
	if len(ancestry) == 0 {
		return nil
	}
	return append(ancestry, &ancestry[0].Document().Node)
}

// crossing is an event of the mouse's going from one element to another, which may be nil.
func crossing(other *dom.Node, bubbles bool) dom.Event {
	e := dom.Event{Bubbles: bubbles, Cancelable: bubbles, Composed: bubbles}
	if other != nil {
		e.Related = other
	}
	return e
}

func flatAncestry(n *dom.Node) []*dom.Node {
	var chain []*dom.Node
	for ; n != nil; n = n.FlatParent() {
		chain = append(chain, n)
	}
	return chain
}

// locateMouse finds the element that gets the mouse's events, or nil, and tells those that it has left and entered.
func (t *Tab) locateMouse() *dom.Node {
	n := t.capturing()
	if n == nil {
		n = t.underMouse()
	}
	frame := t.top
	if n != nil {
		frame = WindowOf(n.Document()).frame
	}
	for f := t.mouse.frame; f != nil && !f.contains(frame); f = f.parent {
		t.hover(f.window.doc, nil)
	}
	t.mouse.frame = frame
	for _, f := range slices.Backward(frame.ancestry()) {
		t.hover(f.owner.Document(), f.owner)
	}
	t.hover(frame.window.doc, n)
	return n
}

// capturing returns the element that has captured the mouse, or nil.
func (t *Tab) capturing() *dom.Node {
	if t.mouse.frame == nil {
		return nil
	}
	return t.mouse.frame.window.doc.Capturing()
}

// ancestry returns the frame and those above it, but for the top.
func (f *Frame) ancestry() []*Frame {
	var chain []*Frame
	for ; f.parent != nil; f = f.parent {
		chain = append(chain, f)
	}
	return chain
}

// watchMouse asks for a frame in which to see what a change has put under the mouse.
func (t *Tab) watchMouse() {
	if version := t.browser.Version(); t.mouse.frame != nil && t.mouse.askedAt != version {
		t.mouse.askedAt = version
		t.top.window.RequestFrame(t.followMouse)
	}
}

func (t *Tab) followMouse() {
	if version := t.browser.Version(); t.mouse.frame != nil && t.mouse.checkedAt != version {
		t.mouse.checkedAt = version
		t.locateMouse()
	}
}

var mouseAction = dom.Event{Bubbles: true, Cancelable: true, Composed: true}

// moveTo aims at an element and moves the mouse there.
func (t *Tab) moveTo(target *dom.Node) error {
	at, err := t.aimAt(target, false)
	if err != nil {
		return err
	}
	t.mouse.at = at
	if n := t.locateMouse(); n != nil {
		t.fireMouse(n, "pointermove", mouseAction)
		t.fireMouse(n, "mousemove", mouseAction)
	}
	t.browser.endTask()
	return nil
}

// click is a user's click.
func (t *Tab) click(target *dom.Node) error {
	if err := t.moveTo(target); err != nil {
		return err
	}
	t.usedMouse = true
	t.mouse.buttons = 1
	pressed := t.locateMouse()
	withMouse := pressed != nil && t.pressMouse(pressed)
	t.browser.endTask()
	// The press takes focus from a field, whose error message may then push the
	// element from under the mouse. If it is out of reach, the release stays put.
	if at, err := t.aimAt(target, true); err == nil {
		t.mouse.at = at
	}
	t.mouse.buttons = 0
	if pressed != nil {
		t.releaseMouse(pressed, withMouse)
	}
	return nil
}

// pressMouse reports whether the page lets mouse events follow its pointer events.
func (t *Tab) pressMouse(n *dom.Node) bool {
	d, down := n.Document(), mouseAction
	wasOpen := n.ListOpen()
	d.CloseList()
	d.SetPressed(n)
	withMouse := t.fireMouse(n, "pointerdown", down)
	down.Detail = 1
	if withMouse && (ignoresMouse(n) || t.fireMouse(n, "mousedown", down)) {
		n.SlideTo(t.mouseIn(d))
		n.FocusByMouse(t.mouseIn(d))
		if d.Focused() == n && n.Is("select") && n.IsDropdown() && !wasOpen {
			n.OpenList()
		}
	}
	return withMouse
}

func (t *Tab) releaseMouse(pressed *dom.Node, withMouse bool) {
	d, up := pressed.Document(), mouseAction
	captured := t.capturing()
	released := t.locateMouse()
	if captured != nil {
		t.fireMouse(captured, "gotpointercapture", dom.Event{Bubbles: true, Composed: true})
	}
	d.SetPressed(nil)
	if released == nil {
		return
	}
	t.fireMouse(released, "pointerup", up)
	up.Detail = 1
	if withMouse && !ignoresMouse(released) {
		t.fireMouse(released, "mouseup", up)
	}
	pressed.EndSlide()
	if captured != nil {
		t.fireMouse(captured, "lostpointercapture", dom.Event{Bubbles: true, Composed: true})
	}
	released.LightDismiss()
	released.DismissDialog()
	clicked := cmp.Or(captured, sharedAncestor(pressed, released))
	if clicked != nil && pressed.InActiveDocument() && !ignoresMouse(released) && !ignoresMouse(pressed) {
		t.fireMouse(clicked, "click", up)
	}
}

// sharedAncestor returns the nearest element at or around both of two, or nil.
func sharedAncestor(a, b *dom.Node) *dom.Node {
	around := flatAncestry(b)
	for a != nil && !slices.Contains(around, a) {
		a = a.FlatParent()
	}
	return a
}

// ignoresMouse reports whether the element is in a disabled control, which gets pointer events only.
func ignoresMouse(n *dom.Node) bool {
	return slices.ContainsFunc(flatAncestry(n), (*dom.Node).RefusesClicks)
}
