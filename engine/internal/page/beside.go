package page

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// LabelBeside returns the text of the label element that a person would read for a field,
// where for attributes say otherwise: that label is another field's, or the field has more.
// astray is set if the field has labels, and that one is none of them.
func (p *Page) LabelBeside(t *Target) (text string, astray bool) {
	own := slices.DeleteFunc(slices.Clone(p.labels[t.Node]), func(label *driver.Node) bool { return !label.Is(driver.Rendered) })
	if slices.ContainsFunc(own, func(label *driver.Node) bool { return Contains(label, t.Node) }) {
		return "", false
	}
	label := p.placedLabel(t.Node)
	isOwn := slices.Contains(own, label)
	if label == nil || isOwn && len(own) == 1 {
		return "", false
	}
	return trimLabel(nameText(label)), len(own) > 0 && !isOwn
}

// placedLabel returns the label that stands in the place of a field's, or nil.
func (p *Page) placedLabel(field *driver.Node) *driver.Node {
	runs := p.runsAround(field)
	at := slices.IndexFunc(runs, func(run []*driver.Node) bool { return slices.Contains(run, field) })
	if at < 0 {
		return nil
	}
	run := func(step int) []*driver.Node {
		if at+step < 0 || at+step >= len(runs) {
			return nil
		}
		return runs[at+step]
	}
	fields, labels := run(0), run(-1)
	if len(runs) == 2 && labels == nil {
		labels = run(1)
	}
	place := slices.Index(fields, field)
	if len(labels) != len(fields) && (len(labels) != 1 || place > 0) {
		return nil
	}
	label := labels[place]
	// Where labels follow their fields, the one before a field is rightly an earlier one's.
	ownFollows := slices.ContainsFunc(run(1), func(next *driver.Node) bool { return p.labelled[next] == field })
	if slices.Contains(run(-2), p.labelled[label]) && (ownFollows || len(p.labels[field]) == 0) {
		return nil
	}
	return label
}

// runsAround returns the labels and the fields of a field's smallest wrapper that has a
// label, in runs of one or the other. Checkboxes and radios have an order of their own.
func (p *Page) runsAround(field *driver.Node) [][]*driver.Node {
	isField := func(n *driver.Node) bool {
		if n == nil {
			return false
		}
		t := p.Target(n.ID)
		return t != nil && t.IsField() && !t.IsCheckable() && !t.Hidden
	}
	for wrapper, level := field.Parent, 0; wrapper != nil && level < maxLabelDepth; wrapper, level = wrapper.Parent, level+1 {
		var runs [][]*driver.Node
		for n := range Descendants(wrapper) {
			isLabel := n.Tag == "label" && n.Is(driver.Rendered) && isField(p.labelled[n])
			switch last := len(runs) - 1; {
			case !isLabel && !isField(n):
			case last >= 0 && isLabel == (runs[last][0].Tag == "label"):
				runs[last] = append(runs[last], n)
			default:
				runs = append(runs, []*driver.Node{n})
			}
		}
		if len(runs) > 1 || wrapper.Tag == "form" {
			return runs
		}
	}
	return nil
}
