package dom

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// overlay is the state of a dialog, a popover or a details.
type overlay struct {
	returnValue   string
	formerFocus   *Node
	invoker       *Node
	toggle        *loop.Task // the toggle event that is waiting
	stateAtToggle string
}

func (n *Node) overlay() *overlay {
	if n.peek().overlay == nil {
		n.extra().overlay = &overlay{}
	}
	return n.rare.overlay
}

func openState(open bool) string {
	if open {
		return "open"
	}
	return "closed"
}

// queueToggle fires toggle soon. Several changes in a row make one event.
func (n *Node) queueToggle(open bool, source *Node) {
	o := n.overlay()
	if o.toggle == nil {
		o.stateAtToggle = openState(!open)
	}
	o.toggle.Cancel()
	o.toggle = n.doc.home.Post(func() {
		o.toggle = nil
		n.Fire(&Event{Type: "toggle", Interface: ToggleEvent, Old: o.stateAtToggle, New: openState(open), Source: source})
	})
}

func (n *Node) fireBeforeToggle(open bool, source *Node) bool {
	return n.Fire(&Event{Type: "beforetoggle", Interface: ToggleEvent, Cancelable: open, Old: openState(!open), New: openState(open), Source: source})
}

func (n *Node) enterTopLayer(as flags) {
	n.flags |= as
	n.invalidateBox()
	n.doc.topLayer = append(slices.DeleteFunc(n.doc.topLayer, func(other *Node) bool { return other == n }), n)
	n.doc.stateChanged()
}

func (n *Node) leaveTopLayer() {
	n.flags &^= modal | popoverOpen
	n.invalidateBox()
	n.doc.topLayer = slices.DeleteFunc(n.doc.topLayer, func(other *Node) bool { return other == n })
	n.doc.stateChanged()
}

// topmost returns the highest element of the top layer that passes a test, or nil.
func (d *Document) topmost(test func(*Node) bool) *Node {
	for _, n := range slices.Backward(d.topLayer) {
		if test(n) {
			return n
		}
	}
	return nil
}

// ModalDialog returns the topmost modal dialog, or nil.
func (d *Document) ModalDialog() *Node {
	return d.topmost(func(n *Node) bool { return n.has(modal) })
}

// Inert reports whether the element is inert within its own frame.
func (n *Node) Inert() bool {
	dialog := n.doc.ModalDialog()
	for at := n; at != nil; at = at.FlatParent() {
		if at.HasInertAttr() {
			return true
		}
		if at == dialog {
			return false
		}
	}
	return dialog != nil
}

// HasInertAttr reports whether the node is an HTML element with the inert attribute.
func (n *Node) HasInertAttr() bool { return n.HasAttr("inert") && n.HTMLTag() != "" }

// closeTopmost is what Escape does.
func (d *Document) closeTopmost() {
	n := d.topmost(closesOnEscape)
	switch watcher := d.watcherAbove(n); {
	case watcher != nil:
		watcher.requestClose()
	case n == nil:
	case n.has(popoverOpen):
		n.hidePopover(hideAndRefocus)
	case n.ClosedBy() != "none":
		n.RequestClose(nil)
	}
}
