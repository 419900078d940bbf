package dom

// ExecInsertText is execCommand("insertText"), which masks use to keep the undo
// history. It fires input but no beforeinput, and reports whether it could edit.
func (d *Document) ExecInsertText(text string) bool {
	n := d.focused
	if n == nil || !n.editable() {
		return false
	}
	if n.isTextControl() {
		text = n.fit(text)
	}
	n.replaceSelection(text)
	n.fireInput("insertText", text)
	return true
}
