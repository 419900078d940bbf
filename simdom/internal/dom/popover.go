package dom

import "slices"

// PopoverOpen reports whether the element is showing as a popover.
func (n *Node) PopoverOpen() bool { return n.has(popoverOpen) }

// dismissible reports whether the element is an open popover that closes by itself.
func (n *Node) dismissible() bool { return n.has(popoverOpen) && n.isAutoPopover() }

func (n *Node) isAutoPopover() bool {
	kind, ok := n.LookupAttr("popover")
	return ok && (kind == "" || n.Keyword("popover") == "auto" || n.Keyword("popover") == "hint")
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
	if target := n.AttrElement("popovertarget"); target != nil && target.HasAttr("popover") {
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
	case !n.InActiveDocument():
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
	} else if n.Is("dialog") && target == nil {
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

// LightDismiss closes what a click on an element lands outside of.
func (n *Node) LightDismiss() {
	d := n.doc
	keep := n.enclosingPopover()
	for at := n; at != nil && len(d.topLayer) > 0; at = at.FlatParent() {
		if at.Is("button") && at.HasAttr("commandfor") {
			keep = d.higher(keep, at.AttrElement("commandfor"))
		}
		keep = d.higher(keep, at.popoverTarget())
	}
	d.hidePopoversAbove(keep, hideLoudly)
}
