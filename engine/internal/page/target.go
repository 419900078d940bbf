package page

import (
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// kindOf returns the kind of control that an element is, or "".
func kindOf(n *driver.Node, m marks) Kind {
	switch n.Tag {
	case "input":
		return inputKind(inputType(n))
	case "textarea":
		return Textarea
	case "select":
		return Select
	}
	if m.role == "listbox" && foldsItsOptions(n) {
		return Combobox
	}
	switch m.role {
	case "button", "checkbox", "combobox", "link", "listbox", "menuitem", "menuitemcheckbox", "menuitemradio",
		"option", "radio", "searchbox", "slider", "spinbutton", "switch", "tab", "textbox", "treeitem":
		return Kind(m.role)
	}
	switch {
	case n.Tag == "button", n.Tag == "summary" && n.Parent != nil && n.Parent.Tag == "details":
		return Button
	case n.Tag == "a" && m.href:
		return Link
	case m.editable:
		return Textbox
	}
	return ""
}

func inputKind(inputType string) Kind {
	switch inputType {
	case "hidden":
		return ""
	case "checkbox", "radio":
		return Kind(inputType)
	case "submit", "reset", "button", "image":
		return Button
	}
	return Input
}

func inputType(n *driver.Node) string {
	if n.Tag != "input" {
		return ""
	}
	switch t := strings.ToLower(n.Attr("type")); t {
	case "hidden", "search", "tel", "url", "email", "password", "date", "month", "week", "time", "datetime-local",
		"number", "range", "color", "checkbox", "radio", "file", "submit", "image", "reset", "button":
		return t
	}
	return "text"
}

// Alone describes a control as far as its own element tells: it has no frame,
// scope, form or label.
func Alone(n *driver.Node) *Target {
	m := readMarks(n)
	return newTarget(n, kindOf(n, m), place{frame: &Frame{}, disabled: m.ariaDisabled})
}

func newTarget(n *driver.Node, kind Kind, at place) *Target {
	t := &Target{
		Node:      n,
		Frame:     at.frame,
		Scope:     at.scope,
		Kind:      kind,
		within:    at.within,
		InputType: inputType(n),
		Hidden:    !n.Is(driver.Rendered) || at.frame.Hidden,
		Concealed: n.Is(driver.Transparent|driver.OutOfSight) || at.frame.Concealed,
		Inert:     n.Is(driver.Inert) || at.frame.Inert,
		Disabled:  n.Is(driver.Disabled) || at.disabled,
	}
	t.dropsDown = kind == Combobox && foldsItsOptions(n)
	if t.IsField() {
		native := n.Control != nil
		t.Required = native && n.HasAttr("required") || isTrue(n.Attr("aria-required"))
		t.ReadOnly = native && t.TakesText() && t.InputType != "range" && n.HasAttr("readonly") || isTrue(n.Attr("aria-readonly"))
	}
	return t
}

func (r *reader) target(n *driver.Node, kind Kind, at place) {
	t := newTarget(n, kind, at)
	r.targets[n.ID], r.all = t, append(r.all, t)
	if n.Control != nil {
		t.Form = r.forms[n.Control.Form]
	}
	if t.Hidden && r.StandIn(t) != nil {
		t.Hidden, t.Concealed = false, true
	}
	if t.Hidden {
		return
	}
	r.Targets = append(r.Targets, t)
	t.Label, t.LabelSource = r.name(t)
	if t.LabelSource == FromLabel {
		t.Lead = lead(r.labels[n][0])
	}
	t.nameByIcon()
	r.pastSubmit = r.pastSubmit || t.Submits()
	if t.Submits() {
		r.near.following.taking = false
	}
	if t.IsField() {
		r.lastField, r.pastSubmit = t, false
		r.near.field(t, at.depth)
	}
}

// StandIn returns the rendered label of a checkbox, radio or file input, which a user clicks
// where the page hides the control behind it. It is nil for anything else.
func (p *Page) StandIn(t *Target) *driver.Node {
	if t.InputType != "checkbox" && t.InputType != "radio" && t.InputType != "file" || t.Frame.Hidden {
		return nil
	}
	return p.OwnLabel(t)
}

// IsField reports whether the target holds a value, a choice or a checked state.
func (t *Target) IsField() bool {
	switch t.Kind {
	case Input, Textarea, Select, Textbox, Combobox, Listbox, "searchbox", Spinbutton, Slider:
		return true
	}
	return t.IsCheckable()
}

// IsCheckable reports whether the target is a checkbox, a radio or a switch.
func (t *Target) IsCheckable() bool {
	return t.Kind == Checkbox || t.Kind == Radio || t.Kind == "switch"
}

// TakesText reports whether a value can be typed or set in the target.
func (t *Target) TakesText() bool {
	switch t.Kind {
	case Input:
		return t.InputType != "file"
	case Textarea:
		return true
	}
	editable, ok := t.Node.Lookup("contenteditable")
	return ok && isEditable(editable) && t.Node.Control == nil
}

// TakesKeys reports whether the target is edited as text, unlike a date or a slider.
func (t *Target) TakesKeys() bool {
	switch t.InputType {
	case "date", "month", "week", "time", "datetime-local", "range", "color":
		return false
	}
	return t.TakesText()
}

// IsToggle reports whether the target switches something on and off, or open and shut.
func (t *Target) IsToggle() bool {
	return t.Node.HasAttr("aria-expanded") || t.Node.HasAttr("aria-pressed") || t.Node.Tag == "summary"
}

// Submits reports whether the target is a submit button of a form.
func (t *Target) Submits() bool {
	if t.Node.Tag == "button" {
		kind := strings.ToLower(t.Node.Attr("type"))
		return t.Form != nil && kind != "button" && kind != "reset"
	}
	return t.Form != nil && (t.InputType == "submit" || t.InputType == "image")
}

// MaxLength returns the maxlength that binds typing, in UTF-16 units, or 0.
func (t *Target) MaxLength() int { return max(t.length("maxlength"), 0) }

// MinLength is [Target.MaxLength] for minlength.
func (t *Target) MinLength() int { return max(t.length("minlength"), 0) }

// HasRoomFor reports whether the maxlength, which may be 0, allows so many UTF-16 units.
func (t *Target) HasRoomFor(units int) bool {
	most := t.length("maxlength")
	return most == noLength || units <= most
}

const noLength = -1

func (t *Target) length(attr string) int {
	if t.Node.Control == nil || !t.TakesKeys() || t.InputType == "number" {
		return noLength
	}
	// HTML reads the leading digits, so "4px" is 4.
	value := strings.TrimLeft(t.Node.Attr(attr), " \t\r\n\f+")
	digits := value[:len(value)-len(strings.TrimLeft(value, "0123456789"))]
	if digits == "" {
		return noLength
	}
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return noLength
	}
	return int(n)
}

// Checked reports whether a checkbox, radio or switch is on.
func (t *Target) Checked() bool {
	if t.Node.Tag == "input" {
		return t.Node.Is(driver.Checked)
	}
	return isTrue(t.Node.Attr("aria-checked"))
}

// Language returns the nearest lang attribute, in its frame or one above.
func (t *Target) Language() string {
	for n, frame := t.Node, t.Frame; frame != nil; n, frame = frame.Owner, frame.Parent {
		for ; n != nil; n = n.Parent {
			if lang := n.Attr("lang"); lang != "" {
				return lang
			}
		}
	}
	return ""
}
