package play

import (
	"iter"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// descendants yields a node and all below it, through frames, in document order.
func descendants(root *driver.Node) iter.Seq[*driver.Node] {
	return func(yield func(*driver.Node) bool) {
		var walk func(n *driver.Node) bool
		walk = func(n *driver.Node) bool {
			if n == nil {
				return true
			}
			if !yield(n) || n.Content != nil && !walk(n.Content.Root) {
				return false
			}
			for _, child := range n.Children {
				if !walk(child) {
					return false
				}
			}
			return true
		}
		walk(root)
	}
}

// visibleText returns the rendered text below a node, with a space around each
// element whose tag parts words.
func visibleText(root *driver.Node, parts func(tag string) bool) string {
	var text strings.Builder
	var walk func(n *driver.Node)
	walk = func(n *driver.Node) {
		if n == nil {
			return
		}
		gap := ""
		if n.Is(driver.Rendered) && n.Tag != "" && parts(n.Tag) {
			gap = " "
		}
		text.WriteString(gap)
		if n.Is(driver.Rendered) {
			text.WriteString(n.Text)
			if n.Content != nil {
				walk(n.Content.Root)
			}
		}
		for _, child := range n.Children {
			walk(child)
		}
		text.WriteString(gap)
	}
	walk(root)
	return collapse(text.String())
}

// breaksLine reports whether text stops at such an element by default.
func breaksLine(tag string) bool {
	switch tag {
	case "a", "abbr", "b", "bdi", "bdo", "cite", "code", "data", "del", "dfn", "em", "font", "i", "ins", "kbd", "label",
		"mark", "output", "q", "s", "samp", "slot", "small", "span", "strong", "sub", "sup", "time", "u", "var", "wbr":
		return false
	}
	return !strings.Contains(tag, "-")
}

// collapse leaves out the differences that no reader sees.
func collapse(text string) string { return norm.NFC.String(strings.Join(strings.Fields(text), " ")) }
