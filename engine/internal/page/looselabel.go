package page

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A loose label is a label element that is for no control. Forms of components put
// one at the start of each row, as they can't reach the input in the component.

// maxLabelDepth is how far above a control the row with its label may be.
const maxLabelDepth = 8

// nameByLooseLabel names a field that says nothing of itself.
func (p *Page) nameByLooseLabel(t *Target) {
	if !t.IsField() || t.IsCheckable() || t.Label != "" && t.LabelSource != FromPlaceholder {
		return
	}
	if name := p.looseLabel(t.Node); name != "" && saysNothing(t.Label, name) {
		t.Label, t.LabelSource = name, FromNearby
	}
}

// dropdownName returns the loose label of a hand-made button that is a dropdown without
// a role, or "". The targets in one can only be the buttons of its tags.
func (p *Page) dropdownName(n *driver.Node, inner []*Target) string {
	if !n.Is(driver.Pointer) || slices.ContainsFunc(inner, (*Target).IsField) || !looksLikeDropdown(n) {
		return ""
	}
	return p.looseLabel(n)
}

func (p *Page) looseLabel(inner *driver.Node) string {
	for level := 0; level < maxLabelDepth && inner.Parent != nil; level++ {
		row := inner.Parent
		const mostChildren = 8 // more are the form's, not a row's
		if len(row.Children) > mostChildren {
			break
		}
		for _, n := range slices.Backward(row.Children[:slices.Index(row.Children, inner)]) {
			switch {
			case n.Tag == "" || !n.Is(driver.Rendered):
			case p.holdsTarget(n, nil), p.labelled[n] != nil:
				return ""
			case n.Tag == "label":
				return shortLabel(nameText(n))
			}
		}
		inner = row
	}
	return ""
}

// looksLikeDropdown reports whether a hand-made button takes focus, and has an icon
// beside room for a value.
func looksLikeDropdown(button *driver.Node) bool {
	var focusable, hasIcon, hasRoom bool
	const mostNodes = 400 // more are a card's
	count := 0
	for n := range Descendants(button) {
		count++
		if count > mostNodes {
			return false
		}
		focusable = focusable || n.Tag == "div" && n.Attr("tabindex") == "0"
		hasIcon = hasIcon || n.Tag == "svg" || n.Tag == "i"
		hasRoom = hasRoom || n != button && n.Tag == "div"
	}
	return focusable && hasIcon && hasRoom
}
