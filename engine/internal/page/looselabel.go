package page

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A loose label is a label element that is for no control. Forms of components put
// one at the start of each row, as they can't reach the input in the component.

// maxLabelDepth is how far above a control the row with its label may be.
const maxLabelDepth = 8

// nameByLooseLabel names a field that says nothing of itself.
func (p *Page) nameByLooseLabel(t *Target) {
	if t.IsCheckable() && (t.LabelSource == NoLabel || t.LabelSource == FromNearby) {
		if name := p.onlyLabel(t); name != "" {
			t.Label, t.LabelSource, t.Nearby = name, FromNearby, name
		}
	}
	if p.isNamedByTag(t) {
		t.Label, t.LabelSource, t.Nearby = "", NoLabel, ""
	}
	if !t.IsField() || t.IsCheckable() || t.Label != "" && t.LabelSource != FromPlaceholder {
		return
	}
	if name := p.looseLabel(t.Node); name != "" && saysNothing(t.Label, name) {
		t.Label, t.LabelSource = name, FromNearby
	}
}

// onlyLabel returns the loose label that is all the text in a control's row. The text
// after such a switch is the next row's.
func (p *Page) onlyLabel(t *Target) string {
	for _, row := range p.Wrappers(t) {
		text := Text(row)
		if !hasWord(text) {
			continue
		}
		if name := p.looseLabel(t.Node); name == shortLabel(text) {
			return name
		}
		break
	}
	return ""
}

// dropdownName returns the loose label of a hand-made button that is a dropdown without
// a role, or "". The targets in one can only be the buttons of its tags, and its search box.
func (p *Page) dropdownName(n *driver.Node, inner []*Target) string {
	isOwnField := func(t *Target) bool { return t.IsField() && !t.isSearchBox() }
	if !n.Is(driver.Pointer) || slices.ContainsFunc(inner, isOwnField) || !looksLikeDropdown(n) {
		return ""
	}
	return p.looseLabel(n)
}

// isSearchBox reports whether an input gets focus only from the widget around it.
func (t *Target) isSearchBox() bool {
	return t.InputType == "text" && t.Label == "" && t.Node.Attr("tabindex") == "-1" && !t.Node.HasAttr("name") && !t.IsCombobox()
}

func (p *Page) looseLabel(inner *driver.Node) string {
	for level := 0; level < maxLabelDepth && inner.Parent != nil; level++ {
		row := inner.Parent
		const mostChildren = 8 // more are the form's, not a row's
		if len(row.Children) > mostChildren {
			break
		}
		for _, n := range slices.Backward(row.Children[:slices.Index(row.Children, inner)]) {
			n = labelIn(n)
			switch {
			case n.Tag == "" || !n.Is(driver.Rendered):
			case level < maxWrappers && n.Tag == "button" && Role(n) == "" && !hasWord(Text(n)): // as the minus before a number
			case level < maxBoxDepth && p.tagsIn(n) != nil:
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

// labelIn returns the label that is all that a column of a row or a label component holds,
// or else the column.
func labelIn(column *driver.Node) *driver.Node {
	if column.Tag != "div" && !isLabelComponent(column) {
		return column
	}
	for _, n := range column.Children {
		if n.Tag == "label" && isAlone(n) {
			return n
		}
	}
	return column
}

// isLabelComponent reports whether a custom element is for a control, as a label is.
func isLabelComponent(n *driver.Node) bool {
	return strings.Contains(n.Tag, "-") && n.HasAttr("for") &&
		slices.ContainsFunc(n.Children, func(child *driver.Node) bool { return child.Tag == "label" })
}

// switchName returns the loose label of a box without text that is all that its row
// offers, as a switch without a role is, or "".
func (p *Page) switchName(box *driver.Node) string {
	name := p.looseLabel(box)
	if name == "" {
		return ""
	}
	row := box
	for row.Parent != nil && !hasWord(Text(row)) {
		row = row.Parent
	}
	if name != shortLabel(Text(row)) {
		return ""
	}
	for n := range Descendants(row) {
		if n.Is(driver.Rendered) && kindOf(n, readMarks(n)) != "" {
			return ""
		}
	}
	return name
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
		// While it is open, its search box has the focus in its place.
		focusable = focusable || n.Tag == "div" && n.Attr("tabindex") == "0" || n.Tag == "input" && n.Is(driver.Focused)
		hasIcon = hasIcon || n.Tag == "svg" || n.Tag == "i"
		hasRoom = hasRoom || n != button && n.Tag == "div"
	}
	return focusable && hasIcon && hasRoom
}
