package dom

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
	case !n.InActiveDocument():
		return invalidState("The element is not in a Document.")
	case n.has(popoverOpen):
		return invalidState("The dialog is already open as a Popover, and therefore cannot be opened as a modal dialog.")
	}
	return nil
}

func (n *Node) openDialog(asModal bool, source *Node) {
	if n.HasAttr("open") || !n.fireBeforeToggle(true, source) || n.HasAttr("open") || asModal && !n.InActiveDocument() {
		return
	}
	d := n.doc
	n.queueToggle(true, source)
	n.SetAttr("open", "")
	if asModal {
		n.leaveTopLayer()
		n.enterTopLayer(modal)
	} else if n.InActiveDocument() {
		n.enterTopLayer(0)
	}
	n.overlay().formerFocus = d.focused
	d.hidePopoversAbove(n.parentOrHost().enclosingPopover(), hideLoudly)
	target := n
	if delegate := n.focusDelegate(); delegate != nil && !n.HasAttr("autofocus") {
		target = delegate
	}
	d.autofocused = true
	if target.Focusable() {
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
	n.fireBeforeToggle(false, nil)
	if !n.HasAttr("open") {
		return
	}
	o, wasModal := n.overlay(), n.has(modal)
	n.doc.home.Post(func() { n.Fire(&Event{Type: "close"}) })
	n.queueToggle(false, nil)
	n.RemoveAttr("open")
	if !n.has(popoverOpen) {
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
	o.formerFocus = nil
	if former != nil && (always || n.containsFlat(n.doc.focused)) {
		former.FocusInPlace()
	}
}

// RequestClose is a dialog's requestClose method.
func (n *Node) RequestClose(result *string) {
	if n.HasAttr("open") && n.Fire(&Event{Type: "cancel", Cancelable: true}) {
		n.CloseDialog(result)
	}
}

// ClosedBy is a dialog's closedBy: "any", "closerequest" or "none".
func (n *Node) ClosedBy() string {
	switch by := n.Keyword("closedby"); {
	case by == "any" || by == "closerequest" || by == "none":
		return by
	case n.has(modal):
		return "closerequest"
	}
	return "none"
}

func (n *Node) isOpenDialog() bool { return n.Is("dialog") && n.HasAttr("open") }

// DismissDialog closes the topmost dialog if it asks for that on a click outside it.
func (n *Node) DismissDialog() {
	if dialog := n.doc.topmost((*Node).isOpenDialog); dialog != nil && dialog.ClosedBy() == "any" && !dialog.containsFlat(n) {
		dialog.RequestClose(nil)
	}
}
