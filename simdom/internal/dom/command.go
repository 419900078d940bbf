package dom

import (
	"cmp"
	"slices"
)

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

// Formatted reports whether the selection starts in an element with one of some tags.
func (d *Document) Formatted(tags []string) bool { return d.formatting(tags) != nil }

func (d *Document) formatting(tags []string) *Node {
	g := d.selection.span
	if g == nil {
		return nil
	}
	at := g.start.downstream().Node
	for at != nil && !slices.Contains(tags, at.HTMLTag()) {
		at = at.parent
	}
	return at
}

// ExecFormat is bold and its like, given the tags that stand for the style. It wraps
// the selected text in the first, or unwraps it. It needs [Document.CanEditMarkup],
// and reports false for a caret, whose style for the next key is not kept.
func (d *Document) ExecFormat(tags []string, inputType string) bool {
	n := d.editTarget()
	start, end := n.selectedContent()
	if start == end {
		return false
	}
	g, removes := NewRange(start, end), d.Formatted(tags)
	defer g.unlist()
	if end.Node.kind == TextNode && end.Offset < end.Node.Length() {
		end.Node.SplitText(end.Offset)
	}
	if start.Node.kind == TextNode && start.Offset > 0 {
		start.Node.SplitText(start.Offset)
	}
	var texts []*Node
	for text, data := range g.Texts {
		if data != "" && !text.holdsNoCaret() {
			texts = append(texts, text)
		}
	}
	for _, text := range texts {
		text.setFormat(tags, !removes)
	}
	if len(texts) > 0 {
		d.DocumentSelection().Select(Point{texts[0], 0}, EndOf(texts[len(texts)-1]))
	}
	n.fireInput(inputType, "")
	return true
}

// setFormat puts a text node into an element with the first of some tags, or takes it out of those with any.
func (n *Node) setFormat(tags []string, on bool) {
	holder := n.parent
	for !holder.isEditingHost() && !slices.Contains(tags, holder.HTMLTag()) {
		holder = holder.parent
	}
	switch has := !holder.isEditingHost(); {
	case has == on:
	case on && n.prev.Is(tags[0]):
		n.prev.splice(take(n), nil, nil)
	case on:
		added := n.doc.CreateHTMLElement(tags[0])
		n.parent.splice([]*Node{added}, n, nil)
		added.splice(take(n), nil, nil)
	default:
		parent := holder.parent
		splitUpTo(After(n), parent)
		own := splitUpTo(Before(n), parent)
		for child := range own.Children() {
			parent.splice(take(child), own, nil)
		}
		own.Remove()
	}
}
