package dom

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// styled is an element as the cascade sees it.
type styled Node

var noMemo css.Memo

// Styled returns the element for package css. It is nil for any other node, nil included.
func (n *Node) Styled() css.Element {
	if n == nil || n.kind != ElementNode {
		return nil
	}
	return (*styled)(n)
}

func (e *styled) node() *Node { return (*Node)(e) }

func (e *styled) LocalName() string { return e.tag }

func (e *styled) Namespace() css.Namespace { return e.namespace }

func (e *styled) AttrCount() int { return len(e.attrs) }

func (e *styled) AttrAt(i int) (name, value string) { return e.attrs[i].Name, e.attrs[i].Value }

func (e *styled) ParentElement() css.Element { return e.parent.Styled() }

func (e *styled) FirstElementChild() css.Element { return elementFrom(e.first).Styled() }

func (e *styled) NextElementSibling() css.Element { return elementFrom(e.next).Styled() }

func (e *styled) Tree() *css.Tree { return e.scope.styleTree() }

func (e *styled) ShadowTree() *css.Tree { return e.node().shadowScope().styleTree() }

func (e *styled) AssignedSlot() css.Element { return e.node().AssignedSlot().Styled() }

func (e *styled) Memo() *css.Memo { return &e.memo }

func (e *styled) PreviousElementSibling() css.Element { return elementBackFrom(e.prev).Styled() }

func (e *styled) HasCustomState(name string) bool { return e.node().peek().states[name] }

// SetCustomStates says which :state() selectors match the element.
func (n *Node) SetCustomStates(states map[string]bool) {
	n.extra().states = states
	n.doc.changed()
}

func (e *styled) Is(state css.State) bool {
	n, d := e.node(), e.doc
	switch state {
	case css.Empty:
		return n.isEmpty()
	case css.SlotFilled:
		return len(n.AssignedNodes()) > 0
	case css.Defined:
		return n.Defined()
	case css.Target:
		return n == d.target
	case css.Hover:
		return n.isUnder(d.hovered)
	case css.Active:
		return n.isUnder(d.pressed)
	case css.Focus:
		return d.focused != nil && d.focused.retarget(n) == n
	case css.FocusVisible:
		return n == d.focused && d.focusVisible
	case css.FocusWithin:
		return n.containsFlat(d.focused)
	case css.Modal:
		return n.has(modal)
	case css.PopoverOpen:
		return n.has(popoverOpen)
	}
	return n.isInFormState(state)
}

func (n *Node) isEmpty() bool {
	for child := n.first; child != nil; child = child.next {
		if child.kind == ElementNode || child.kind == TextNode && child.data != "" {
			return false
		}
	}
	return true
}

// isUnder reports whether the mouse, when on an element, counts as on n too.
func (n *Node) isUnder(pointed *Node) bool {
	for at := pointed; at != nil; at = at.FlatParent() {
		if at == n || n.control != nil && at.LabeledControl() == n {
			return true
		}
	}
	return false
}

func (n *Node) isInFormState(state css.State) bool {
	switch state {
	case css.Enabled:
		return n.canBeDisabled() && !n.Disabled()
	case css.Disabled:
		return n.Disabled()
	case css.Checked:
		return n.Type().IsCheckable() && n.Checked() || n.Is("option") && n.Selected()
	case css.Indeterminate:
		return n.Type() == field.Checkbox && n.Indeterminate() || n.Type() == field.Radio && n.checkedInGroup() == nil ||
			n.Is("progress") && !n.HasAttr("value")
	case css.Default:
		return n.isDefault()
	case css.Required:
		return n.required()
	case css.Optional:
		return (n.Is("input") || n.Is("select") || n.Is("textarea") || n.Is("button")) && !n.required()
	case css.ReadWrite:
		return n.takesReadOnly() && n.mutable() || n.control == nil && n.IsContentEditable()
	case css.PlaceholderShown:
		return n.IsTextControl() && n.HasAttr("placeholder") && n.editorText() == ""
	case css.Valid, css.Invalid:
		valid, applies := n.matchesValid()
		return applies && valid == (state == css.Valid)
	case css.UserValid, css.UserInvalid:
		return n.WillValidate() && n.control.interacted && (n.Validity() == 0) == (state == css.UserValid)
	case css.InRange, css.OutOfRange:
		return n.Type().IsNumeric() && n.WillValidate() && n.input().HasRange() &&
			(n.Validity()&(driver.RangeUnderflow|driver.RangeOverflow) == 0) == (state == css.InRange)
	}
	return false
}

func (n *Node) isDefault() bool {
	if n.isSubmitButton() {
		form := n.Form()
		return form != nil && form.defaultButton() == n
	}
	return n.Type().IsCheckable() && n.HasAttr("checked") || n.Is("option") && n.HasAttr("selected")
}
