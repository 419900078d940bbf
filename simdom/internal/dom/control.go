package dom

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/markup"
)

// control is the state of an element that a form lists.
type control struct {
	clickedAt  [2]int32   // on an image button
	kind       field.Type // of an input
	parserForm *Node

	value string
	shown string // the text in the box, which for a number or an email may differ
	dirty bool   // the value no longer follows the default

	checked, checkedDirty, indeterminate bool

	selection  Selection
	userEdited bool   // the user, not a script, changed the value last
	editing    bool   // an edit is waiting for its change event
	beforeEdit string // the value before that edit
	selectDue  bool   // a select event is on its way
	interacted bool   // for :user-valid

	files *FileList // of a file input

	customError  string
	verdict      driver.Validity // of the constraints on the value alone
	verdictKnown bool

	stale   bool    // a select's options have changed
	options []*Node // of a select, unless stale
	newest  *Node   // the option last inserted as selected
}

// Type returns an input's type, and "" for any other node.
func (n *Node) Type() field.Type {
	if n.control == nil {
		return ""
	}
	return n.control.kind
}

func (n *Node) input() field.Input { return field.Input{Type: n.Type(), Attrs: n} }

// IsTextControl reports whether the user edits the element's value as text.
func (n *Node) IsTextControl() bool { return n.Type().IsTyped() || n.Is("textarea") }

func (n *Node) initInput() {
	c := n.control
	c.kind = field.TypeNamed(n.Attr("type"))
	c.checked = n.HasAttr("checked")
	n.store(n.Attr("value"))
}

// copyState gives a clone the value and checkedness of its original.
func (n *Node) copyState(original *Node) {
	if n.Is("input") || n.Is("textarea") {
		c, from := n.control, original.control
		c.value, c.shown, c.dirty, c.userEdited = from.value, from.value, from.dirty, from.userEdited
		c.checked, c.checkedDirty, c.indeterminate = from.checked, from.checkedDirty, from.indeterminate
	}
}

// store sanitises a value and keeps it.
func (n *Node) store(value string) {
	c := n.control
	if n.Is("textarea") {
		value = markup.NormalizeNewlines(value)
	}
	c.value = n.input().Sanitize(value)
	c.shown, c.userEdited, c.verdictKnown = c.value, false, false
}

func (n *Node) inputAttrChanged(name string, has bool) {
	c := n.control
	c.verdictKnown = false
	switch name {
	case "type":
		n.changeType(field.TypeNamed(n.Attr("type")))
	case "value":
		if !c.dirty {
			n.store(n.Attr("value"))
		}
	case "min", "max", "step", "multiple":
		if !c.dirty && c.kind != field.Range {
			n.store(n.Attr("value"))
		} else if c.kind == field.Range || c.kind == field.Email {
			n.store(c.value)
		}
	case "checked":
		if !c.checkedDirty {
			n.setCheckedness(has)
		}
	case "name":
		n.claimRadioGroup()
	case "disabled":
		if has && c.kind.IsTemporal() {
			n.doc.agent.Later(n.Blur) // other controls keep focus until the next frame
		}
	}
}

func (n *Node) changeType(kind field.Type) {
	c := n.control
	old, userEdited := c.kind, c.userEdited
	if old == kind {
		return
	}
	c.kind, c.files = kind, nil
	switch {
	case old.HoldsValue() && !kind.HoldsValue():
		if c.dirty && kind != field.File && c.value != "" {
			value := c.value
			n.doc.agent.Later(func() { n.SetAttr("value", value) })
		}
		c.dirty = false
	case c.dirty:
		n.store(c.value)
		c.userEdited = userEdited
	default:
		n.store(n.Attr("value"))
	}
	if !old.HasSelection() && kind.HasSelection() {
		c.selection = Selection{}
	}
	n.claimRadioGroup()
}

// Value is the value property of an input, textarea, select, option, button or output.
func (n *Node) Value() string {
	switch n.HTMLTag() {
	case "input":
		return n.inputValue()
	case "textarea":
		if n.control.dirty {
			return n.control.value
		}
		return markup.NormalizeNewlines(n.ChildText())
	case "select":
		if i := n.SelectedIndex(); i >= 0 {
			return n.control.options[i].Value()
		}
		return ""
	case "option":
		if value, ok := n.LookupAttr("value"); ok {
			return value
		}
		return n.OptionText()
	case "output":
		return n.TextContent()
	}
	return n.Attr("value")
}

func (n *Node) inputValue() string {
	switch kind := n.control.kind; {
	case kind.HoldsValue():
		return n.control.value
	case kind == field.File:
		return n.fileValue()
	case kind.IsCheckable() && !n.HasAttr("value"):
		return "on"
	}
	return n.Attr("value")
}

// editorText is what a text control shows.
func (n *Node) editorText() string {
	if n.Is("textarea") {
		return n.Value()
	}
	return n.control.shown
}

// SetValue sets the value property. It fires no event.
func (n *Node) SetValue(value string) error {
	if n.Type() == field.File && value != "" {
		return invalidState("This input element accepts a filename, which may only be programmatically set to the empty string.")
	}
	n.setValue(value)
	return nil
}

func (n *Node) setValue(value string) {
	switch c := n.control; {
	case n.Is("select"):
		n.selectValue(value)
	case n.Is("output"):
		c.value, c.dirty = n.DefaultValue(), true
		n.SetTextContent(value)
	case n.Is("textarea") || n.Type().HoldsValue():
		old, shown := n.Value(), n.editorText()
		n.store(value)
		n.invalidateBox()
		c.dirty = true
		if c.value != old {
			c.selection = caretAt(field.Length(c.value))
		} else if c.shown != shown {
			c.selection = caretAt(0) // as when "1." in a number input is set to "1"
		}
		n.doc.stateChanged()
	case n.Type() == field.File:
		n.clearFiles()
	default:
		n.SetAttr("value", value)
	}
}

// DefaultValue is the defaultValue property of an input, textarea or output.
func (n *Node) DefaultValue() string {
	switch {
	case n.Is("input"):
		return n.Attr("value")
	case n.Is("output") && n.control.dirty:
		return n.control.value
	case n.Is("textarea"):
		return n.ChildText()
	}
	return n.TextContent()
}

// ValueAsNumber is valueAsNumber.
func (n *Node) ValueAsNumber() float64 {
	if number, ok := n.Type().Parse(n.Value()); ok {
		return number
	}
	return math.NaN()
}

// SetValueAsNumber sets valueAsNumber.
func (n *Node) SetValueAsNumber(number float64) error {
	if !n.Type().IsNumeric() {
		return invalidState("This input element does not support Number values.")
	}
	return n.SetValue(n.Type().Format(number))
}

// Step is stepUp(by), or stepDown(-by).
func (n *Node) Step(by int) error {
	value, err := n.input().Step(n.Value(), by)
	if err != nil {
		return invalidState("This form element does not have an allowed value step.")
	}
	return n.SetValue(value)
}

// Checked is an input's checkedness.
func (n *Node) Checked() bool { return n.control != nil && n.control.checked }

// SetChecked sets the checked property. It fires no event.
func (n *Node) SetChecked(checked bool) {
	if n.Is("input") {
		n.control.checkedDirty = true
		n.setCheckedness(checked)
	}
}

func (n *Node) setCheckedness(checked bool) {
	n.control.checked = checked
	n.claimRadioGroup()
	n.doc.stateChanged()
}

// Indeterminate is the indeterminate property.
func (n *Node) Indeterminate() bool { return n.control != nil && n.control.indeterminate }

// SetIndeterminate sets the indeterminate property.
func (n *Node) SetIndeterminate(on bool) {
	if n.Is("input") {
		n.control.indeterminate = on
		n.doc.stateChanged()
	}
}

func (n *Node) canBeDisabled() bool {
	switch n.HTMLTag() {
	case "input", "select", "textarea", "button", "fieldset", "option", "optgroup":
		return true
	}
	return n.Internals() != nil
}

// Disabled reports whether the element matches :disabled.
func (n *Node) Disabled() bool {
	switch {
	case !n.canBeDisabled():
		return false
	case n.Is("option") || n.Is("optgroup"):
		list := n.parent.enclosingSelect()
		return n.optionDisabled() || list != nil && list.Disabled()
	case n.HasAttr("disabled"):
		return true
	}
	for at := n; at.parent != nil; at = at.parent {
		if set := at.parent; set.Is("fieldset") && set.HasAttr("disabled") && (!at.Is("legend") || set.firstChildNamed("legend") != at) {
			return true
		}
	}
	return false
}

func (n *Node) takesReadOnly() bool { return n.IsTextControl() || n.Type().IsTemporal() }

// mutable reports whether the user may change the control's value.
func (n *Node) mutable() bool { return !n.Disabled() && (!n.takesReadOnly() || !n.HasAttr("readonly")) }

// IsField reports whether the element is an input, a textarea, a select or a button.
func (n *Node) IsField() bool {
	return n.control != nil && (n.tag == "input" || n.tag == "textarea" || n.tag == "select" || n.tag == "button")
}

// SetValueAndNotify sets a value without keys, and fires input and change.
func (n *Node) SetValueAndNotify(text string) {
	switch {
	case n.Is("select"):
		n.Choose(nil)
	case n.control != nil:
		n.setValue(text)
	default:
		n.SetTextContent(text)
	}
	n.FireInputAndChange(false)
}

// SetDefaultValue sets the defaultValue of an output.
func (n *Node) SetDefaultValue(value string) {
	if n.control.dirty {
		n.control.value = value
		return
	}
	n.SetTextContent(value)
}
