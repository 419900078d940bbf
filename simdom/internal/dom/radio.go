package dom

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/field"

// A radioGroup names the radios of which at most one is checked. The zero value is no group.
type radioGroup struct {
	owner *Node // the form, or else the root of the tree
	name  string
}

func (n *Node) radioGroup() radioGroup {
	if n.Type() != field.Radio || n.Attr("name") == "" {
		return radioGroup{}
	}
	if form := n.Form(); form != nil {
		return radioGroup{form, n.Attr("name")}
	}
	return radioGroup{n.Root(), n.Attr("name")}
}

// claimRadioGroup unchecks the rival of a checked radio. It follows whatever
// may have changed a radio's group, so the last to claim a group is the only
// one in it that can be checked.
func (n *Node) claimRadioGroup() {
	if !n.control.checked {
		return
	}
	group, d := n.radioGroup(), n.doc
	if group.owner == nil {
		return
	}
	if rival := d.checkedRadios[group]; rival != nil && rival != n && rival.control.checked && rival.radioGroup() == group {
		rival.control.checked, rival.control.checkedDirty = false, true
	}
	if d.checkedRadios == nil {
		d.checkedRadios = map[radioGroup]*Node{}
	}
	d.checkedRadios[group] = n
}

// checkedInGroup returns the checked radio of a radio's group, or nil.
func (n *Node) checkedInGroup() *Node {
	if n.Checked() {
		return n
	}
	group := n.radioGroup()
	if other := n.doc.checkedRadios[group]; other != nil && other.Checked() && other.radioGroup() == group {
		return other
	}
	return nil
}
