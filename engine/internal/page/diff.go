package page

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Difference says how two snapshots of one document differ.
type Difference struct {
	Value   bool // of a control, its checkedness or a selection
	Content bool // anything else but focus
}

// Compare compares two snapshots by what they show, so an element that was
// replaced with its twin is no difference.
func Compare(before, after *driver.Frame) Difference {
	var d Difference
	if before != after {
		d.Content = before.Title != after.Title
		d.node(before.Root, after.Root)
	}
	return d
}

// shown are the facts that a user can see change.
const shown = driver.Rendered | driver.Transparent | driver.Inert | driver.Disabled

func (d *Difference) node(a, b *driver.Node) {
	if a == nil || b == nil || a.Tag != b.Tag {
		d.Content = d.Content || a != b
		return
	}
	changed := a.Facts ^ b.Facts
	d.Value = d.Value || changed&driver.Checked != 0
	if a.Control != nil && b.Control != nil {
		d.Value = d.Value || a.Control.Value != b.Control.Value
	}
	if a.Tag == "" && isBlank(a.Text) {
		changed = 0 // white space gains and loses its box with the layout
	}
	if changed&shown != 0 || a.Text != b.Text || !slices.Equal(a.Attrs, b.Attrs) ||
		len(a.Children) != len(b.Children) || (a.Content == nil) != (b.Content == nil) {
		d.Content = true
	}
	if a.Content != nil && b.Content != nil {
		d.Content = d.Content || a.Content.Document != b.Content.Document || a.Content.URL != b.Content.URL
		d.node(a.Content.Root, b.Content.Root)
	}
	if len(a.Children) == len(b.Children) {
		for i := range a.Children {
			d.node(a.Children[i], b.Children[i])
		}
	}
}

// Focused returns the id of the element that has focus, or zero.
func (p *Page) Focused() driver.NodeID {
	for _, frame := range p.Frames {
		for n := range Descendants(frame.Root) {
			if n.Is(driver.Focused) {
				return n.ID
			}
		}
	}
	return 0
}
