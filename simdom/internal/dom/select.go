package dom

import (
	"slices"
	"strings"
)

// enclosingSelect returns the select that would list an option put into n, which may be nil.
func (n *Node) enclosingSelect() *Node {
	for at := n; at != nil; at = at.parent {
		switch at.HTMLTag() {
		case "select":
			return at
		case "option", "datalist", "hr":
			return nil
		}
	}
	return nil
}

// OwnerSelect returns the select that lists an option, or nil.
func (n *Node) OwnerSelect() *Node { return n.parent.enclosingSelect() }

func (n *Node) optionInserted() {
	if list := n.OwnerSelect(); list != nil {
		list.control.stale = true
		if n.has(selected) {
			list.control.newest = n
		}
	}
}

func (n *Node) optionAttrChanged(name string, has bool) {
	if name == "selected" && !n.has(selectedDirty) {
		n.setSelectedness(has)
	}
}

func (n *Node) optionDisabled() bool {
	group := n.Ancestor("optgroup")
	return n.HasAttr("disabled") || n.Is("option") && group != nil && group.HasAttr("disabled")
}

// IsDropdown reports whether a select shows one line, and so always has a selection.
func (n *Node) IsDropdown() bool { return !n.HasAttr("multiple") && n.count("size") <= 1 }

// Options returns a select's options, for reading only.
//
// Which of them is selected after insertions and removals is worked out here,
// when it is asked for, so that filling a select takes linear time.
func (n *Node) Options() []*Node {
	if !n.Is("select") {
		return nil
	}
	c := n.control
	if !c.stale {
		return c.options
	}
	c.stale, c.options = false, nil
	for el := range n.Descendants() {
		if el.Is("option") && el.OwnerSelect() == n {
			c.options = append(c.options, el)
		}
	}
	if !n.HasAttr("multiple") {
		n.selectOnly(n.defaultSelection())
	}
	c.newest = nil
	return c.options
}

func (n *Node) defaultSelection() *Node {
	c := n.control
	if c.newest != nil && c.newest.has(selected) && c.newest.OwnerSelect() == n {
		return c.newest
	}
	for _, option := range slices.Backward(c.options) {
		if option.has(selected) {
			return option
		}
	}
	for _, option := range c.options {
		if n.IsDropdown() && !option.optionDisabled() {
			return option
		}
	}
	return nil
}

// selectOnly selects one of a select's options, or none if it is nil.
func (n *Node) selectOnly(chosen *Node) {
	for _, option := range n.Options() {
		option.set(selected, option == chosen)
	}
}

// Choose is selectOnly for a user or a script, whose choice outlasts the attributes.
func (n *Node) Choose(chosen *Node) {
	n.selectOnly(chosen)
	if chosen != nil {
		chosen.flags |= selectedDirty
	}
	n.doc.stateChanged()
}

// Selected is an option's selectedness.
func (n *Node) Selected() bool {
	if list := n.OwnerSelect(); list != nil {
		list.Options()
	}
	return n.has(selected)
}

// SetSelected sets an option's selected property.
func (n *Node) SetSelected(on bool) {
	if n.Selected() != on || n.OwnerSelect() == nil {
		n.setSelectedness(on)
	}
	n.flags |= selectedDirty
}

func (n *Node) setSelectedness(on bool) {
	n.set(selected, on)
	n.optionInserted()
	n.doc.stateChanged()
}

// SelectedIndex is the index of a select's first selected option, or -1.
func (n *Node) SelectedIndex() int {
	return slices.IndexFunc(n.Options(), func(option *Node) bool { return option.has(selected) })
}

// SetSelectedIndex selects one option, or none for an index out of range.
func (n *Node) SetSelectedIndex(index int) {
	var chosen *Node
	if options := n.Options(); 0 <= index && index < len(options) {
		chosen = options[index]
	}
	n.Choose(chosen)
}

func (n *Node) selectValue(value string) {
	n.SetSelectedIndex(slices.IndexFunc(n.Options(), func(option *Node) bool { return option.Value() == value }))
}

// OptionText is an option's text property.
func (n *Node) OptionText() string {
	var text strings.Builder
	for at := n.first; at != nil; {
		if at.IsScript() {
			at = at.pastChildren(n)
			continue
		}
		if at.kind == TextNode {
			text.WriteString(at.data)
		}
		at = at.Following(n)
	}
	return collapseSpace(text.String())
}

func (n *Node) resetSelect() {
	for _, option := range n.Options() {
		option.flags &^= selectedDirty
		option.set(selected, option.HasAttr("selected"))
	}
	n.control.stale = true
}

// selectionMissing reports whether a select has no selection but its placeholder.
func (n *Node) selectionMissing() bool {
	index := n.SelectedIndex()
	if index != 0 {
		return index < 0
	}
	first := n.control.options[0]
	if !n.IsDropdown() || first.Value() != "" {
		return false
	}
	// For Chrome, a group or a rule before it makes it an ordinary option.
	for el := range n.Descendants() {
		if el == first || el.Is("optgroup") || el.Is("hr") {
			return el == first
		}
	}
	return false
}

// InitSelected sets a new option's selectedness, which still follows its attribute.
func (n *Node) InitSelected(on bool) { n.set(selected, on) }
