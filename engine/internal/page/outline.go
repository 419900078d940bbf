package page

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Outline returns the rendered text under an element, frames included, with a
// line for each block and "|" between table cells. Each field stands
// as what describe says of it.
func (p *Page) Outline(root *driver.Node, describe func(*Target) string) string {
	var text strings.Builder
	p.outline(&text, root, describe)
	var lines []string
	for line := range strings.SplitSeq(text.String(), "\n") {
		line = strings.Trim(collapse(line), "| ")
		if line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func (p *Page) outline(text *strings.Builder, n *driver.Node, describe func(*Target) string) {
	if n == nil {
		return
	}
	shown := n.Is(driver.Rendered)
	if t := p.targets[n.ID]; t != nil && (t.IsField() && t.Kind != Listbox || n.Tag == "input") {
		if !t.Hidden && !t.Part {
			text.WriteString(" " + describe(t) + " ")
		}
		return
	}
	edge := ""
	switch {
	case n.Tag == "" && isBlank(n.Text):
		text.WriteByte(' ')
	case !shown:
	case n.Tag == "":
		text.WriteString(strings.ReplaceAll(n.Text, "\n", " "))
	case n.Tag == "img":
		text.WriteString(" " + collapse(n.Attr("alt")) + " ")
	case n.Content != nil:
		p.outline(text, n.Content.Root, describe)
	case n.Tag == "td" || n.Tag == "th":
		text.WriteString(" | ")
	case n.Tag == "button":
		edge = " "
	case isBlock(n.Tag):
		edge = "\n"
	}
	text.WriteString(edge)
	for _, child := range n.Children {
		p.outline(text, child, describe)
	}
	text.WriteString(edge)
}
