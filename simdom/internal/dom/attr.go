package dom

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// An Attr is an attribute under its qualified name, such as "xlink:href". The
// methods here take names as they are: the caller checks them and folds their case.
type Attr = driver.Attr

// Attrs returns the attributes, for reading only and until the next change.
func (n *Node) Attrs() []Attr { return n.attrs }

func (n *Node) attrIndex(name string) int {
	for i := range n.attrs {
		if n.attrs[i].Name == name {
			return i
		}
	}
	return -1
}

// LookupAttr returns an attribute's value and whether the element has it.
func (n *Node) LookupAttr(name string) (string, bool) {
	if i := n.attrIndex(name); i >= 0 {
		return n.attrs[i].Value, true
	}
	return "", false
}

// Attr returns an attribute's value, or "".
func (n *Node) Attr(name string) string {
	value, _ := n.LookupAttr(name)
	return value
}

// HasAttr reports whether the element has an attribute.
func (n *Node) HasAttr(name string) bool { return n.attrIndex(name) >= 0 }

// Keyword returns an enumerated attribute in lower case.
func (n *Node) Keyword(name string) string { return strings.ToLower(n.Attr(name)) }

// count returns an attribute that is an integer of zero or more, or else -1.
func (n *Node) count(name string) int {
	if text, ok := n.LookupAttr(name); ok {
		if number, ok := field.ParseInt(text); ok && number >= 0 {
			return number
		}
	}
	return -1
}

// SetAttr adds or changes an attribute.
func (n *Node) SetAttr(name, value string) {
	n.ownAttrs()
	change := Mutation{Kind: AttrChanged, Target: n, Name: name}
	if i := n.attrIndex(name); i >= 0 {
		change.OldValue, change.HadValue = n.attrs[i].Value, true
		n.attrs[i].Value = value
	} else {
		n.attrs = append(n.attrs, Attr{Name: name, Value: value})
	}
	n.attrChanged(change)
}

// RemoveAttr removes an attribute, if it is there.
func (n *Node) RemoveAttr(name string) {
	i := n.attrIndex(name)
	if i < 0 {
		return
	}
	n.ownAttrs()
	change := Mutation{Kind: AttrChanged, Target: n, Name: name, OldValue: n.attrs[i].Value, HadValue: true}
	n.attrs = slices.Delete(n.attrs, i, i+1)
	n.attrChanged(change)
}

// ToggleAttr adds or removes a boolean attribute.
func (n *Node) ToggleAttr(name string, on bool) {
	if on {
		n.SetAttr(name, "")
	} else {
		n.RemoveAttr(name)
	}
}

func (n *Node) ownAttrs() {
	if n.has(attrsShared) {
		n.attrs = slices.Clone(n.attrs)
		n.flags &^= attrsShared
	}
}

// ShareAttrs returns the attributes in a slice that later changes leave alone.
func (n *Node) ShareAttrs() []Attr {
	n.flags |= attrsShared
	return slices.Clip(n.attrs)
}

func (n *Node) attrChanged(change Mutation) {
	name := change.Name
	value, has := n.LookupAttr(name)
	n.doc.stateChanged()
	if has != change.HadValue || value != change.OldValue {
		n.doc.style.AttributeChanged(name)
	}
	n.doc.record(change)
	switch name {
	case "id":
		n.scope.removeID(change.OldValue)
		n.scope.addID(value, n)
		n.doc.invalidateForms()
	case "name", "slot":
		n.doc.invalidateForms()
		if name == "slot" || n.Is("slot") {
			n.scope.slotsMayChange()
			n.parent.shadowScope().slotsMayChange()
		}
	case "form", "for", "type", "required", "command", "commandfor":
		n.doc.invalidateForms()
	case "class":
		n.doc.classes = n.doc.version
	case "popover":
		if !strings.EqualFold(value, change.OldValue) || !has {
			n.doc.agent.Later(func() { n.hidePopover(hideQuietly) })
		}
	default:
		n.handlerAttrChanged(name, value, has)
	}
	n.elementAttrChanged(change, has)
	if n.doc.view != nil {
		n.doc.view.AttrChanged(n, change)
	}
	if n.has(defined) {
		n.react(Reaction{Kind: AttrReaction, Name: name, OldValue: change.OldValue, HadValue: change.HadValue, Value: value, HasValue: has})
	}
	n.doc.agent.Flush()
}

// elementAttrChanged runs the steps that belong to one kind of element.
func (n *Node) elementAttrChanged(change Mutation, has bool) {
	name := change.Name
	switch n.HTMLTag() {
	case "input":
		n.inputAttrChanged(name, has)
	case "option":
		n.optionAttrChanged(name, has)
	case "select":
		if name == "multiple" || name == "size" {
			n.control.stale = true
		}
	case "fieldset":
		if name == "disabled" {
			for _, el := range n.Elements() {
				el.react(Reaction{Kind: FieldsetReaction})
			}
		}
	case "details":
		if name == "open" && has != change.HadValue {
			n.detailsToggled(has)
		}
	case "link", "style":
		n.sheetAttrChanged(name)
	case "base":
		n.doc.base = nil
	}
	if name == "id" || name == "name" {
		n.noteControlNames()
	}
	if name == "form" && n.control != nil {
		n.control.parserForm = nil
		n.claimRadioGroup()
	}
}
