package dom

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/markup"
)

// editable reports whether keys change the element's text.
func (n *Node) editable() bool {
	if n.control != nil {
		return n.showsText() && n.mutable()
	}
	return n.IsContentEditable()
}

// showsText reports whether a text control has a box for text, which content-visibility takes away.
func (n *Node) showsText() bool {
	if !n.IsTextControl() {
		return false
	}
	skips := n.doc.Style().Computed(n.Styled(), "content-visibility")
	return skips != "hidden"
}

// HasText reports whether a control or editable content has text to delete.
func (n *Node) HasText() bool {
	if n.IsTextControl() {
		return n.Value() != "" || n.Validity()&driver.BadInput != 0
	}
	return n.TextContent() != ""
}

func (n *Node) fireInput(inputType, data string) {
	n.fireHeld(&Event{Type: "input", Interface: InputEvent, Bubbles: true, Composed: true, InputType: inputType, Data: data})
}

func (n *Node) fireBeforeInput(inputType, data string) bool {
	e := &Event{Type: "beforeinput", Interface: InputEvent, Bubbles: true, Composed: true, Cancelable: true, InputType: inputType, Data: data}
	if !n.IsTextControl() {
		start, end := n.selectedContent()
		if strings.HasPrefix(inputType, "delete") {
			start, end = n.deletionIn(inputType == "deleteContentForward")
		}
		e.Ranges = []Point{start, end}
	}
	return n.Fire(e) && n.doc.focused == n
}

// allowsEdit fires beforeinput, and reports whether the edit goes ahead in n.
func (n *Node) allowsEdit(inputType, data string) bool {
	return n.fireBeforeInput(inputType, data) && n.editable()
}

// allowsText is allowsEdit for text, which an older event announces as well.
func (n *Node) allowsText(inputType, data, text string) bool {
	if text == "\n" && n.Is("input") { // it submits, and is no text
		return n.allowsEdit(inputType, data)
	}
	e := &Event{Type: "textInput", Interface: TextEvent, Bubbles: true, Cancelable: true, Composed: true, Data: text}
	return n.fireBeforeInput(inputType, data) && n.Fire(e) && n.doc.focused == n && n.editable()
}

// InsertText types text over the selection of the focused element. It reports
// false if a listener moved focus away before the text was in.
func (n *Node) InsertText(text string) bool {
	if context := n.EditContext(); context != nil {
		if n.fireBeforeInput("insertText", text) {
			context.Insert(text)
		}
		return n.doc.focused == n
	}
	if !n.showsText() && !n.editable() || !n.allowsText("insertText", text, text) {
		return n.doc.focused == n
	}
	if text == "\n" {
		n.breakLine()
		return true
	}
	if n.IsTextControl() {
		selection := n.Selection()
		text = n.fit(text)
		if text == "" && selection.Start == selection.End {
			return true
		}
	}
	n.replaceSelection(text)
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if i > 0 {
			n.fireInput("insertText", "")
		}
		if line != "" || len(lines) == 1 {
			n.fireHeld(&Event{Type: "input", Interface: InputEvent, Bubbles: true, Composed: true, InputType: "insertText", Data: line, EmptyData: line == ""})
		}
	}
	return true
}

// fit returns as much of text as the control takes in place of its selection.
func (n *Node) fit(text string) string {
	before, after := n.Selection().around(n.editorText())
	text = markup.NormalizeNewlines(text)
	if n.Is("input") {
		text = strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", " ")
	}
	if n.Type() == field.Number {
		return field.FilterNumber(before, text, after)
	}
	if most := n.count("maxlength"); most >= 0 {
		text = text[:field.Offset(text, max(0, most-field.Length(before)-field.Length(after)))]
	}
	return text
}

func (n *Node) replaceSelection(text string) {
	if !n.IsTextControl() {
		n.editContent(text)
		return
	}
	before, after := n.Selection().around(n.editorText())
	n.showTyped(before + text + after)
	n.control.selection = caretAt(field.Length(before) + field.Length(text))
}

// showTyped gives a text control the text that its user's edit led to.
func (n *Node) showTyped(text string) {
	c := n.control
	if !c.editing {
		c.editing, c.beforeEdit = true, n.Value()
	}
	c.shown, c.value = text, n.input().FromTyped(text)
	c.dirty, c.userEdited, c.verdictKnown = true, true, false
	c.editing = c.value != c.beforeEdit
	n.invalidateBox() // it may be sized by its content
	n.doc.stateChanged()
}

// commitEdit fires change if the user has changed a text control's value.
func (n *Node) commitEdit() {
	c := n.control
	if c == nil || !c.editing || c.beforeEdit == n.Value() {
		return
	}
	c.editing, c.interacted = false, true
	n.doc.stateChanged()
	n.fireHeld(&Event{Type: "change", Bubbles: true})
}

func (n *Node) lineBreakType() string {
	if n.IsTextControl() || n.isPlainText() {
		return "insertLineBreak"
	}
	return "insertParagraph"
}

// breakLine starts a new line or, in an input, submits.
func (n *Node) breakLine() {
	switch {
	case n.Is("input"):
		n.commitEdit()
		n.submitImplicitly()
	case !n.IsTextControl() || n.fit("\n") != "":
		n.replaceSelection("\n")
		n.fireInput(n.lineBreakType(), "")
	}
}

// deleteText is Backspace, or Delete if forward.
func (n *Node) deleteText(forward bool) {
	inputType := deletionType(forward)
	if context := n.EditContext(); context != nil {
		if n.fireBeforeInput(inputType, "") {
			context.Delete(forward)
		}
		return
	}
	if n.editable() && n.allowsEdit(inputType, "") && n.deleteSelection(forward) {
		n.fireInput(inputType, "")
	}
}

func (n *Node) deleteSelection(forward bool) bool {
	if !n.IsTextControl() {
		return n.deleteSelectedContent(forward)
	}
	s := n.Selection()
	if before, after := s.around(n.editorText()); s.Start == s.End && forward {
		s.End += field.Length(firstCharacter(after))
	} else if s.Start == s.End {
		s.Start -= field.Length(lastCharacter(before))
	}
	if s.Start == s.End {
		return false
	}
	n.control.selection = s
	n.replaceSelection("")
	return true
}

// firstCharacter returns the first code point with the marks that combine with it.
func firstCharacter(s string) string {
	for i, r := range s {
		if i > 0 && !unicode.Is(unicode.M, r) {
			return s[:i]
		}
	}
	return s
}

func lastCharacter(s string) string {
	_, size := utf8.DecodeLastRuneInString(s)
	return s[len(s)-size:]
}

// moveCaret is an arrow key, Home or End in a text control. Lines end at line
// breaks only, as nothing is laid out.
func (n *Node) moveCaret(key string, extend bool) {
	s, text := n.Selection(), n.editorText()
	anchor, at := s.Start, s.End
	if s.Backward {
		anchor, at = at, anchor
	}
	before, after := caretAt(at).around(text)
	collapse := !extend && s.Start != s.End
	switch {
	case key == "ArrowLeft" && collapse:
		at = s.Start
	case key == "ArrowRight" && collapse:
		at = s.End
	case key == "ArrowLeft":
		at -= field.Length(lastCharacter(before))
	case key == "ArrowRight":
		at += field.Length(firstCharacter(after))
	case key == "Home":
		at = field.Length(before[:strings.LastIndexByte(before, '\n')+1])
	case key == "End":
		line, _, _ := strings.Cut(after, "\n")
		at += field.Length(line)
	case key == "ArrowUp":
		at = 0
	case key == "ArrowDown":
		at = field.Length(text)
	default:
		return
	}
	if !extend {
		anchor = at
	}
	n.control.selection = Selection{Start: min(anchor, at), End: max(anchor, at), Backward: at < anchor}
}

func deletionType(forward bool) string {
	if forward {
		return "deleteContentForward"
	}
	return "deleteContentBackward"
}
