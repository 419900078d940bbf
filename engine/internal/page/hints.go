package page

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// maxRemarks bounds the texts that [Page.Remarks] returns.
const maxRemarks = 200

// Hints returns the texts that a person would read for the format of a value, the
// nearest first. The value may be spread over several boxes.
func (p *Page) Hints(boxes ...*Target) []string {
	var hints []string
	for _, t := range boxes {
		hints = append(hints, t.Label, p.Description(t), collapse(t.Node.Attr("title")), p.labelText(t.Node), t.Nearby)
		hints = append(hints, t.Following...)
	}
	if scope := boxes[0].Scope; scope != nil && scope.Kind == GroupScope {
		hints = append(hints, scope.Label, p.referencedText(scope.Node, scope.Frame, "aria-describedby", true))
	}
	if slots := boxes[0].Value(); strings.Contains(slots, "_") && strings.Trim(slots, "_./- ") == "" {
		hints = append(hints, slots) // an empty mask
	}
	for _, attr := range boxes[0].Node.Attrs { // what a date picker or an input mask is told
		if strings.HasPrefix(attr.Name, "data-") && (strings.Contains(attr.Name, "format") || strings.HasSuffix(attr.Name, "mask")) {
			hints = append(hints, attr.Value)
		}
		// Old pages have the format as the default value, or show it on focus.
		if attr.Name == "data-placeholder" || attr.Name == "onfocus" || attr.Name == "value" && !strings.ContainsAny(attr.Value, "0123456789") {
			hints = append(hints, attr.Value)
		}
	}
	return slices.Compact(slices.DeleteFunc(hints, func(hint string) bool { return hint == "" }))
}

// Remarks returns the texts around a field, from its own wrappers out to what stands beside
// its form. One of them may give the format of all the form's dates. Those that are hidden,
// as a tip is until the field has focus, come last.
func (p *Page) Remarks(t *Target) []string {
	var shown, hidden []string
	for n := range around(t.Node) {
		text := cmp.Or(n.Text, n.Attr("title"), n.Attr("alt"))
		switch {
		case len(shown) == maxRemarks:
			return append(shown, hidden...)
		case !hasWord(text) || n.Parent.Tag == "option" || n.Control != nil:
		case n.Is(driver.Rendered):
			shown = append(shown, text)
		case len(hidden) < maxRemarks:
			hidden = append(hidden, text)
		}
	}
	return append(shown, hidden...)
}

// around yields the nodes beside a control and beside each of its wrappers, its form the last.
func around(control *driver.Node) iter.Seq[*driver.Node] {
	return func(yield func(*driver.Node) bool) {
		for inner := control; inner.Parent != nil; inner = inner.Parent {
			for _, sibling := range inner.Parent.Children {
				if sibling == inner || inner.Tag == "form" && hasField(sibling) {
					continue
				}
				for n := range Descendants(sibling) {
					if !yield(n) {
						return
					}
				}
			}
			if inner.Tag == "form" {
				return
			}
		}
	}
}
