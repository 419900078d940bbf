package page

import (
	"cmp"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// maxClickableLabel tells a hand-made button from a container that listens for
// the clicks of what is in it.
const maxClickableLabel = 120

// implied lists an element that has just been walked, if it is a control only by
// its click listener or, under a listener further up, by its pointer cursor.
func (r *reader) implied(n *driver.Node, at place, before tally) {
	listens, points := n.Is(driver.Clickable), startsPointer(n)
	if !listens && !points || !mayBeButton(n) || at.owner != nil || r.scopes[n.ID] != nil {
		return
	}
	pointed := r.pointed - before.pointed
	inner := r.Targets[before.listed:]
	if name := r.dropdownName(n, inner); name != "" {
		t := newTarget(n, Combobox, at)
		t.Label, t.LabelSource, t.dropsDown = name, FromNearby, true
		for _, other := range inner {
			other.Part = other.Part || other.Implied || other.isSearchBox()
		}
		r.insert(t, before)
		return
	}
	wrapsControl := slices.ContainsFunc(r.all[before.targets:], func(t *Target) bool {
		return !t.onlyPointed() && !t.isBehindFace() && (!t.Hidden || !points)
	})
	// With several inside, or in a list, the listener is there for them.
	isButton := !wrapsControl && (pointed == 0 || pointed == 1 && !isList(n))
	isButton = isButton && (pointed == 0 || points || !holdsFocus(n))
	if !isButton && (!points || !isRow(n, inner)) {
		return
	}

	t := newTarget(n, Button, at)
	t.Implied = true
	t.Label, t.LabelSource = r.name(t)
	if len(t.Label) > maxClickableLabel && points && isRow(n, inner) {
		t.Label = firstOf(r.linesOf(n))
	}
	t.nameByIcon()
	if t.Label == "" && listens && points {
		t.Label, t.LabelSource = r.switchName(n), FromNearby
	}
	repeats := func(other *Target) bool { return other.Label == t.Label || other.Nearby == t.Label }
	if t.Label == "" || len(t.Label) > maxClickableLabel || !isButton && slices.ContainsFunc(inner, repeats) {
		return
	}
	for _, other := range inner {
		other.Part = other.Part || isButton
	}
	if !listens {
		r.pointed++
	}
	r.insert(t, before)
}

// holdsFocus reports whether an element is or has a box that takes focus only from a
// script, as a dialog does. Such a one listens for the sake of its button.
func holdsFocus(n *driver.Node) bool {
	for d := range Descendants(n) {
		if d.Is(driver.Rendered) && !d.Is(driver.Pointer) && d.Attr("tabindex") == "-1" {
			return true
		}
	}
	return false
}

// insert lists a target before those that are in it.
func (r *reader) insert(t *Target, before tally) {
	r.targets[t.Node.ID], r.all = t, slices.Insert(r.all, before.targets, t)
	if !t.Hidden {
		r.Targets = slices.Insert(r.Targets, before.listed, t)
	}
}

func (t *Target) onlyPointed() bool { return t.Implied && !t.Node.Is(driver.Clickable) }

// isBehindFace reports whether a file input or a checkbox can be used only through
// what is around it.
func (t *Target) isBehindFace() bool {
	return t.InputType == "file" && t.Concealed && t.Label == "" || t.Hidden && (t.InputType == "file" || t.IsCheckable())
}

func firstOf(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return lines[0]
}

func mayBeButton(n *driver.Node) bool {
	switch n.Tag {
	case "html", "body", "main", "form", "label", "input", "details", "option", "optgroup", "area",
		"iframe", "frame", "object", "embed", "audio", "video":
		return false
	}
	return !isLabelComponent(n)
}

// startsPointer reports whether the pointer cursor, which is inherited, begins at
// the element. On a list or a table it is meant for each row.
func startsPointer(n *driver.Node) bool {
	if !n.Is(driver.Pointer) || isList(n) {
		return false
	}
	above := n.Parent
	for above != nil && above.Is(driver.Pointer) && isList(above) {
		above = above.Parent
	}
	return above == nil || !above.Is(driver.Pointer)
}

func isList(n *driver.Node) bool {
	switch n.Tag {
	case "ul", "ol", "table", "thead", "tbody":
		return true
	}
	return slices.Contains([]string{"list", "grid", "table", "rowgroup"}, Role(n))
}

// isRow tells a row or a card, which is clicked as a whole, from the wrapper of a
// control that is in it.
func isRow(n *driver.Node, inner []*Target) bool {
	if slices.ContainsFunc(inner, func(t *Target) bool { return t.IsCombobox() || t.IsField() && !t.IsCheckable() }) {
		return false
	}
	if n.Tag == "tr" || Role(n) == "row" {
		return true
	}
	if slices.ContainsFunc(inner, (*Target).IsCheckable) {
		return false // the face of a radio or a checkbox
	}
	if n.Tag == "li" || n.Tag == "article" {
		return true
	}
	for d := range Descendants(n) {
		if d.Tag != "" && isHeading(d, marks{}) {
			return true
		}
	}
	return n.Parent != nil && slices.ContainsFunc(n.Parent.Children, func(sibling *driver.Node) bool {
		return sibling != n && sibling.Tag == n.Tag && sibling.Is(driver.Pointer)
	})
}

// ClickPoints returns the elements on which a person would click the target, best first.
func (p *Page) ClickPoints(t *Target) []*driver.Node {
	points := []*driver.Node{t.Node}
	if t.Implied && p.holdsTarget(t.Node, t) { // a click in the middle of a row could land on its button
		return []*driver.Node{cmp.Or(p.ownText(t.Node), t.Node)}
	}
	if label := p.StandIn(t); label != nil {
		points = append(points, p.plainPartsOf(label, t)...)
		if t.Concealed && (!t.Node.Is(driver.Transparent) || t.Node.Is(driver.OutOfSight)) {
			return points[1:]
		}
		if t.Concealed && t.IsCheckable() && t.Node.Attr("tabindex") == "-1" { // the page may heed only its label
			return append(points[1:], t.Node)
		}
	} else if t.Concealed && t.Node.Is(driver.OutOfSight) && (t.Faced || t.IsCheckable()) {
		return append(p.Wrappers(t), t.Node)
	} else if label := p.OwnLabel(t); label != nil && t.IsCheckable() { // a button may be hidden behind one too
		return append(points, p.plainPartsOf(label, t)...)
	}
	return points
}

// plainPartsOf returns a label, after those of its parts that keep a click off a link in it.
func (p *Page) plainPartsOf(label *driver.Node, t *Target) []*driver.Node {
	var parts []*driver.Node
	if p.holdsTarget(label, t) {
		parts = slices.DeleteFunc(slices.Clone(label.Children), func(n *driver.Node) bool {
			return n.Tag == "" || n == t.Node || !n.Is(driver.Rendered) || p.holdsTarget(n, t)
		})
	}
	return append(parts, label)
}

func (p *Page) ownText(n *driver.Node) *driver.Node {
	for _, child := range n.Children {
		if !child.Is(driver.Rendered) || child.Tag == "" || child.Tag == "label" || p.Listed(child) != nil {
			continue
		}
		if !p.holdsTarget(child, nil) && hasWord(Text(child)) {
			return child
		}
		if own := p.ownText(child); own != nil {
			return own
		}
	}
	return nil
}
