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
		if n.attrs[i].Name == name && (!n.has(namespacedAttrs) || n.isNamedPlainly(i)) {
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
func (n *Node) Keyword(name string) string { return LowerASCII(n.Attr(name)) }

// count returns an attribute that is an integer of zero or more, or else -1.
func (n *Node) count(name string) int {
	if text, ok := n.LookupAttr(name); ok {
		if number, ok := field.ParseInt(text); ok && number >= 0 {
			return number
		}
	}
	return -1
}

// SetAttr adds or changes an attribute that has no namespace.
func (n *Node) SetAttr(name, value string) {
	if i := n.attrIndex(name); i >= 0 {
		n.SetAttrAt(i, value)
		return
	}
	n.AppendAttr(Name{Local: name}, value)
}

// SetAttrAt changes the value of the attribute at an index.
func (n *Node) SetAttrAt(i int, value string) {
	n.ownAttrs()
	change := n.attrMutation(i)
	n.attrs[i].Value = value
	n.attrChanged(change, value, true)
}

// AppendAttr adds an attribute that the element does not have.
func (n *Node) AppendAttr(name Name, value string) {
	n.addAttr(name, value, nil)
	n.attrChanged(Mutation{Kind: AttrChanged, Target: n, Name: name.Local, Namespace: name.Namespace}, value, true)
}

// addAttr is AppendAttr without the steps that follow a change. The node may be nil.
func (n *Node) addAttr(name Name, value string, node *Node) {
	n.ownAttrs()
	n.attrs = append(n.attrs, Attr{Name: name.String(), Value: value})
	if name.Namespace != "" || node != nil || n.peek().attrInfo != nil {
		*n.infoAt(len(n.attrs) - 1) = attrInfo{name.Namespace, node}
		n.set(namespacedAttrs, n.has(namespacedAttrs) || name.Namespace != "")
	}
}

func (n *Node) attrMutation(i int) Mutation {
	name := n.AttrName(i)
	return Mutation{Kind: AttrChanged, Target: n, Name: name.Local, Namespace: name.Namespace, OldValue: n.attrs[i].Value, HadValue: true}
}

// RemoveAttr removes an attribute, if it is there.
func (n *Node) RemoveAttr(name string) { n.RemoveAttrAt(n.attrIndex(name)) }

// RemoveAttrAt removes the attribute at an index, unless that is negative.
func (n *Node) RemoveAttrAt(i int) {
	if i < 0 {
		return
	}
	n.ownAttrs()
	change := n.attrMutation(i)
	if info := n.peek().attrInfo; info != nil {
		info[i].node.leaveElement(change.OldValue)
		n.rare.attrInfo = slices.Delete(info, i, i+1)
	}
	n.attrs = slices.Delete(n.attrs, i, i+1)
	n.attrChanged(change, "", false)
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

func (n *Node) attrChanged(change Mutation, value string, has bool) {
	name := change.Name
	if name == "style" {
		n.checkStyleAttr(change.OldValue)
	}
	if name == "class" || name == "style" {
		n.doc.touch()
	} else {
		n.doc.stateChanged()
	}
	if has != change.HadValue || value != change.OldValue {
		n.doc.style.AttributeChanged(n.Styled(), name, change.OldValue, value)
	}
	n.doc.record(change)
	if n.has(defined) {
		n.react(Reaction{Kind: AttrReaction, Attr: change, Value: value, HasValue: has})
	}
	if change.Namespace == "" {
		n.runAttrSteps(change, value, has)
	}
	n.doc.agent.Flush()
}

// runAttrSteps updates what depends on an attribute that has no namespace.
func (n *Node) runAttrSteps(change Mutation, value string, has bool) {
	delete(n.peek().linked, change.Name)
	switch name := change.Name; name {
	case "id":
		n.scope.removeID(change.OldValue)
		n.scope.addID(value, n)
		n.formMayHaveChanged()
		n.doc.invalidateForms()
	case "name", "slot":
		n.doc.invalidateForms()
		n.slotNameChanged(change, value)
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
	if change.Name == "form" || change.Name == "disabled" {
		n.formStateChanged()
	}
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
				el.formStateChanged()
			}
		}
	case "script":
		if name == "async" {
			n.KeepScriptOrder()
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
