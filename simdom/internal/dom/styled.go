package dom

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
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

// selectable is Styled for package selector. Converting the one to the other would cost a look-up.
func (n *Node) selectable() selector.Element {
	if n == nil || n.kind != ElementNode {
		return nil
	}
	return (*styled)(n)
}

// NodeOf is the reverse of Styled.
func NodeOf(e css.Element) *Node {
	element, _ := e.(*styled)
	return element.node()
}

func (e *styled) node() *Node { return (*Node)(e) }

func (e *styled) LocalName() string { return e.tag }

func (e *styled) Namespace() css.Namespace { return e.namespace }

func (e *styled) AttrCount() int { return len(e.attrs) }

func (e *styled) AttrAt(i int) (name, value string) { return e.attrs[i].Name, e.attrs[i].Value }

func (e *styled) ParentElement() selector.Element { return e.parent.selectable() }

func (e *styled) FirstElementChild() selector.Element { return elementFrom(e.first).selectable() }

func (e *styled) NextElementSibling() selector.Element { return elementFrom(e.next).selectable() }

func (e *styled) Tree() *css.Tree { return e.scope.styleTree() }

func (e *styled) ShadowTree() *css.Tree { return e.node().shadowScope().styleTree() }

func (e *styled) AssignedSlot() css.Element { return e.node().AssignedSlot().Styled() }

func (e *styled) ShadowHost() selector.Element { return e.node().TreeHost().selectable() }

func (e *styled) FirstShadowChild() css.Element {
	if root := e.node().ShadowRoot(); root != nil {
		return elementFrom(root.first).Styled()
	}
	return nil
}

func (e *styled) Assigned() (elements []css.Element, filled bool) {
	nodes := e.node().AssignedNodes()
	for _, n := range nodes {
		if n.kind == ElementNode {
			elements = append(elements, n.Styled())
		}
	}
	return elements, len(nodes) > 0
}

func (e *styled) Memo() *css.Memo { return &e.memo }

func (e *styled) PreviousElementSibling() selector.Element {
	return elementBackFrom(e.prev).selectable()
}

func (e *styled) HasCustomState(name string) bool { return e.node().peek().states[name] }

// SetCustomStates says which :state() selectors match the element.
func (n *Node) SetCustomStates(states map[string]bool) {
	n.extra().states = states
	n.invalidateStyle()
	n.doc.stateChanged()
}

func (e *styled) Is(state selector.State) bool {
	n, d := e.node(), e.doc
	switch state {
	case selector.Empty:
		return n.isEmpty()
	case selector.Root:
		return n.parent == &d.Node
	case selector.TextIsRTL:
		return n.textIsRTL()
	case selector.Defined:
		return n.Defined()
	case selector.Target:
		return n == d.target
	case selector.Hover:
		return n.isUnder(d.hovered)
	case selector.Active:
		return n.isUnder(d.pressed)
	case selector.Focus:
		return d.focused != nil && d.focused.retarget(n) == n
	case selector.FocusVisible:
		return n == d.focused && d.focusVisible
	case selector.FocusWithin:
		return n.containsFlat(d.focused) || n.containsFlat(d.focusPassing)
	case selector.Modal:
		return n.has(modal)
	case selector.PopoverOpen:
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

func (n *Node) isInFormState(state selector.State) bool {
	switch state {
	case selector.Enabled:
		return n.canBeDisabled() && !n.Disabled()
	case selector.Disabled:
		return n.Disabled()
	case selector.Checked:
		return n.Type().IsCheckable() && n.Checked() || n.Is("option") && n.Selected()
	case selector.Indeterminate:
		return n.Type() == field.Checkbox && n.Indeterminate() || n.Type() == field.Radio && n.checkedInGroup() == nil ||
			n.Is("progress") && !n.HasAttr("value")
	case selector.Default:
		return n.isDefault()
	case selector.Required:
		return n.required()
	case selector.Optional:
		return (n.Is("input") || n.Is("select") || n.Is("textarea") || n.Is("button")) && !n.required()
	case selector.ReadWrite:
		return n.takesReadOnly() && n.mutable() || n.control == nil && n.IsContentEditable()
	case selector.PlaceholderShown:
		return n.IsTextControl() && n.HasAttr("placeholder") && n.editorText() == ""
	case selector.Valid, selector.Invalid:
		valid, applies := n.matchesValid()
		return applies && valid == (state == selector.Valid)
	case selector.UserValid, selector.UserInvalid:
		return n.WillValidate() && n.control.interacted && (n.Validity() == 0) == (state == selector.UserValid)
	case selector.InRange, selector.OutOfRange:
		return n.Type().IsNumeric() && n.WillValidate() && n.input().HasRange() &&
			(n.Validity()&(driver.RangeUnderflow|driver.RangeOverflow) == 0) == (state == selector.InRange)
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

func (e *styled) StyleText() string { return e.node().styleText() }
