package dom

import "cmp"

// editTarget returns the control or the editing host that a command edits, or nil.
func (d *Document) editTarget() *Node {
	if n := d.focused; n != nil && n.editable() {
		return n
	}
	if g := d.selection.span; g != nil && d.selection.control == nil {
		return g.Ancestor().EditingHost()
	}
	return nil
}

// CanEdit reports whether the caret is where a command can edit.
func (d *Document) CanEdit() bool { return d.editTarget() != nil }

// CanEditMarkup reports whether the caret is in editable content that takes more than text.
func (d *Document) CanEditMarkup() bool {
	n := d.editTarget()
	return n != nil && n.control == nil && !n.isPlainText()
}

// The methods below are the commands of execCommand. Each needs [Document.CanEdit],
// and fires input but no beforeinput.

// ExecInsertText is insertText, which masks use to keep the undo history.
func (d *Document) ExecInsertText(text string) {
	n := d.editTarget()
	if n.IsTextControl() {
		text = n.fit(text)
	}
	n.replaceSelection(text)
	n.fireInput("insertText", text)
}

// ExecDelete is delete, or forwardDelete.
func (d *Document) ExecDelete(forward bool) {
	if n := d.editTarget(); n.deleteSelection(forward) {
		n.fireInput(deletionType(forward), "")
	}
}

// ExecBreak is insertParagraph, or insertLineBreak.
func (d *Document) ExecBreak(paragraph bool) {
	switch n := d.editTarget(); {
	case n.Is("input"):
	case paragraph || n.IsTextControl():
		n.breakLine()
	default:
		n.editLineBreak()
		n.fireInput("insertLineBreak", "")
	}
}

// ExecInsertHTML is insertHTML.
func (d *Document) ExecInsertHTML(source string) {
	n := d.editTarget()
	fragment, _ := d.CreateHTMLElement("div").ParseFragment(source, ParseOptions{})
	if d.CanEditMarkup() {
		n.pasteContent(fragment)
	} else {
		n.replaceSelection(fragment.TextContent())
	}
	n.fireInput("", "")
}

// ExecSelectAll is selectAll. It works without [Document.CanEdit].
func (d *Document) ExecSelectAll() {
	n := cmp.Or(d.editTarget(), d.DocumentSelection().Control(), d.Body())
	switch {
	case n == nil:
	case n.IsTextControl():
		n.SelectAll()
	default:
		d.DocumentSelection().Select(Point{n, 0}.downstream(), EndOf(n).upstream())
	}
}
