package page

import (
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
	for _, attr := range boxes[0].Node.Attrs { // what a date picker or an input mask is told
		if strings.HasPrefix(attr.Name, "data-") && (strings.Contains(attr.Name, "format") || strings.HasSuffix(attr.Name, "mask")) {
			hints = append(hints, attr.Value)
		}
	}
	return slices.Compact(slices.DeleteFunc(hints, func(hint string) bool { return hint == "" }))
}

// Remarks returns the texts around a field, from its own wrappers out to its form. One
// of them may give the format of all the form's dates.
func (p *Page) Remarks(t *Target) []string {
	var remarks []string
	for inner := t.Node; inner.Parent != nil && inner.Tag != "form"; inner = inner.Parent {
		for _, sibling := range inner.Parent.Children {
			if sibling == inner {
				continue
			}
			for n := range Descendants(sibling) {
				if len(remarks) == maxRemarks {
					return remarks
				}
				if n.Is(driver.Rendered) && hasWord(n.Text) && n.Parent.Tag != "option" {
					remarks = append(remarks, n.Text)
				}
			}
		}
	}
	return remarks
}
