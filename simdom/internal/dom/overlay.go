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
	o.toggle = n.doc.realm.Post(func() {
		o.toggle = nil
		n.fire(&Event{Type: "toggle", Interface: ToggleEvent, Old: o.stateAtToggle, New: openState(open), Source: source})
	})
}

func (n *Node) fireBeforeToggle(open bool, source *Node) bool {
	return n.fire(&Event{Type: "beforetoggle", Interface: ToggleEvent, Cancelable: open, Old: openState(!open), New: openState(open), Source: source})
}

func (n *Node) enterTopLayer(as flags) {
	n.flags |= as
	n.doc.topLayer = append(n.doc.topLayer, n)
	n.doc.changed()
}

func (n *Node) leaveTopLayer() {
	n.flags &^= modal | popoverOpen
	n.doc.topLayer = slices.DeleteFunc(n.doc.topLayer, func(other *Node) bool { return other == n })
	n.doc.changed()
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

func (d *Document) modalDialog() *Node {
	return d.topmost(func(n *Node) bool { return n.has(modal) })
}

// Inert reports whether the element is inert within its own frame.
func (n *Node) Inert() bool {
	dialog := n.doc.modalDialog()
	for at := n; at != nil; at = at.FlatParent() {
		if at.hasInertAttr() {
			return true
		}
		if at == dialog {
			return false
		}
	}
	return dialog != nil
}

func (n *Node) hasInertAttr() bool { return n.HasAttr("inert") && n.HTMLTag() != "" }

func invalidState(message string) error {
	return &Exception{Name: "InvalidStateError", Message: message}
}

// ReturnValue is a dialog's returnValue.
func (n *Node) ReturnValue() string { return n.overlay().returnValue }

// SetReturnValue sets a dialog's returnValue.
func (n *Node) SetReturnValue(value string) { n.overlay().returnValue = value }

// Show is a dialog's show method.
func (n *Node) Show() error {
	if n.HasAttr("open") && n.has(modal) {
		return invalidState("The dialog is already open as a modal dialog, and therefore cannot be opened as a non-modal dialog.")
	}
	n.openDialog(false, nil)
	return nil
}

// ShowModal is a dialog's showModal method.
func (n *Node) ShowModal() error {
	if err := n.checkShowModal(); err != nil {
		return err
	}
	n.openDialog(true, nil)
	return nil
}

func (n *Node) checkShowModal() error {
	switch {
	case n.HasAttr("open") && !n.has(modal):
		return invalidState("The dialog is already open as a non-modal dialog, and therefore cannot be opened as a modal dialog.")
	case !n.live():
		return invalidState("The element is not in a Document.")
	case n.has(popoverOpen):
		return invalidState("The dialog is already open as a Popover, and therefore cannot be opened as a modal dialog.")
	}
	return nil
}

func (n *Node) openDialog(asModal bool, source *Node) {
	if n.HasAttr("open") || !n.fireBeforeToggle(true, source) || n.HasAttr("open") || asModal && !n.live() {
		return
	}
	d := n.doc
	n.queueToggle(true, source)
	n.SetAttr("open", "")
	if asModal {
		n.leaveTopLayer()
		n.enterTopLayer(modal)
	}
	n.overlay().formerFocus = d.focused
	d.hidePopoversAbove(n.parentOrHost().enclosingPopover(), hideLoudly)
	target := n
	if delegate := n.focusDelegate(); delegate != nil && !n.HasAttr("autofocus") {
		target = delegate
	}
	if d.autofocused = true; target.focusable() {
		target.Focus()
	} else if asModal {
		d.moveFocus(nil)
	}
}

// CloseDialog is a dialog's close method. A nil result keeps the returnValue.
func (n *Node) CloseDialog(result *string) {
	if !n.HasAttr("open") {
		return
	}
	if n.fireBeforeToggle(false, nil); !n.HasAttr("open") {
		return
	}
	o, wasModal := n.overlay(), n.has(modal)
	n.doc.realm.Post(func() { n.fire(&Event{Type: "close"}) })
	n.queueToggle(false, nil)
	n.RemoveAttr("open")
	if wasModal {
		n.leaveTopLayer()
	}
	if result != nil {
		o.returnValue = *result
	}
	n.restoreFocus(wasModal)
}

func (n *Node) restoreFocus(always bool) {
	o := n.overlay()
	former := o.formerFocus
	if o.formerFocus = nil; former != nil && (always || n.containsFlat(n.doc.focused)) {
		former.Focus()
	}
}

// RequestClose is a dialog's requestClose method.
func (n *Node) RequestClose(result *string) {
	if n.HasAttr("open") && n.fire(&Event{Type: "cancel", Cancelable: true}) {
		n.CloseDialog(result)
	}
}

// closeTopmost is what Escape does.
func (d *Document) closeTopmost() {
	n := d.topmost(func(n *Node) bool { return n.has(modal) || n.dismissible() })
	switch {
	case n == nil:
	case n.has(popoverOpen):
		n.hidePopover(hideAndRefocus)
	case n.keyword("closedby") != "none":
		n.RequestClose(nil)
	}
}

// PopoverOpen reports whether the element is showing as a popover.
func (n *Node) PopoverOpen() bool { return n.has(popoverOpen) }

// dismissible reports whether the element is an open popover that closes by itself.
func (n *Node) dismissible() bool { return n.has(popoverOpen) && n.isAutoPopover() }

func (n *Node) isAutoPopover() bool {
	kind, ok := n.LookupAttr("popover")
	return ok && (kind == "" || n.keyword("popover") == "auto" || n.keyword("popover") == "hint")
}

// enclosingPopover returns the nearest dismissible popover at or above n, which may be nil.
func (n *Node) enclosingPopover() *Node {
	at := n
	for at != nil && !at.dismissible() {
		at = at.FlatParent()
	}
	return at
}

// popoverTarget returns the popover that a button shows and hides, or nil.
func (n *Node) popoverTarget() *Node {
	if !n.buttonKind().IsButton() || n.Disabled() || n.isSubmitButton() && n.Form() != nil {
		return nil
	}
	if target := n.ElementByID(n.Attr("popovertarget")); target != nil && target.HasAttr("popover") {
		return target
	}
	return nil
}

func (n *Node) runPopoverAction(action string, source *Node) {
	switch {
	case n.has(popoverOpen) && action != "show":
		n.hidePopover(hideAndRefocus)
	case action != "hide" && n.checkPopover() == nil:
		n.showPopover(source)
	}
}

func (n *Node) checkPopover() error {
	switch {
	case !n.HasAttr("popover"):
		return &Exception{Name: "NotSupportedError", Message: "Not supported on elements that are not popovers."}
	case !n.live():
		return invalidState("Invalid on disconnected popover elements.")
	case n.has(modal):
		return invalidState("The dialog is already open as a dialog, and therefore cannot be opened as a popover.")
	}
	return nil
}

// ShowPopover is showPopover. The source may be nil.
func (n *Node) ShowPopover(source *Node) error {
	err := n.checkPopover()
	if err == nil {
		n.showPopover(source)
	}
	return err
}

// HidePopover is hidePopover.
func (n *Node) HidePopover() error {
	if !n.HasAttr("popover") {
		return n.checkPopover()
	}
	n.hidePopover(hideAndRefocus)
	return nil
}

func (n *Node) showPopover(source *Node) {
	if n.has(popoverOpen) || !n.fireBeforeToggle(true, source) {
		return
	}
	d, o := n.doc, n.overlay()
	if n.isAutoPopover() {
		d.hidePopoversAbove(d.higher(n.FlatParent().enclosingPopover(), source.enclosingPopover()), hideLoudly)
	}
	if n.has(popoverOpen) || n.checkPopover() != nil {
		return
	}
	o.invoker, o.formerFocus = source, nil
	if n.isAutoPopover() && d.topmost((*Node).dismissible) == nil {
		o.formerFocus = d.focused
	}
	n.enterTopLayer(popoverOpen)
	if target := n.autofocusDelegate(); n.HasAttr("autofocus") {
		n.Focus()
	} else if n.is("dialog") && target == nil {
		n.focusDelegate().Focus()
	} else {
		target.Focus()
	}
	n.queueToggle(true, source)
}

// higher returns the one of two elements, which may be nil, that is higher in the top layer.
func (d *Document) higher(a, b *Node) *Node {
	return d.topmost(func(n *Node) bool { return n == a || n == b })
}

// A hiding says how much ado hiding a popover makes.
type hiding uint8

const (
	hideQuietly hiding = iota
	hideLoudly         // with events
	hideAndRefocus
)

func (n *Node) hidePopover(how hiding) {
	if !n.has(popoverOpen) {
		return
	}
	if n.isAutoPopover() {
		n.doc.hidePopoversAbove(n, how)
	}
	if how > hideQuietly {
		n.fireBeforeToggle(false, nil)
		n.queueToggle(false, nil)
	}
	n.leaveTopLayer()
	if how == hideAndRefocus {
		n.restoreFocus(false)
	}
}

// hidePopoversAbove hides the dismissible popovers above keep, or all if it is nil.
func (d *Document) hidePopoversAbove(keep *Node, how hiding) {
	for _, n := range slices.Backward(slices.Clone(d.topLayer[slices.Index(d.topLayer, keep)+1:])) {
		if n.dismissible() {
			n.hidePopover(how)
		}
	}
}

// lightDismiss closes what a click on an element lands outside of.
func (n *Node) lightDismiss() {
	d := n.doc
	keep := n.enclosingPopover()
	for at := n; at != nil && len(d.topLayer) > 0; at = at.FlatParent() {
		if at.is("button") && at.HasAttr("commandfor") {
			keep = d.higher(keep, at.ElementByID(at.Attr("commandfor")))
		}
		keep = d.higher(keep, at.popoverTarget())
	}
	d.hidePopoversAbove(keep, hideLoudly)
}
