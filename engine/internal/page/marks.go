package page

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// marks are the attributes that every element is asked for, read in one pass.
type marks struct {
	role, class, live                     string
	href, editable, popover, ariaDisabled bool
}

func readMarks(n *driver.Node) marks {
	var m marks
	for _, a := range n.Attrs {
		switch a.Name {
		case "role":
			m.role = firstToken(a.Value)
		case "class":
			m.class = a.Value
		case "aria-live":
			m.live = firstToken(a.Value)
		case "href":
			m.href = true
		case "contenteditable":
			m.editable = isEditable(a.Value)
		case "popover":
			m.popover = true
		case "aria-disabled":
			m.ariaDisabled = isTrue(a.Value)
		}
	}
	return m
}

// Role returns the element's explicit ARIA role, or "".
func Role(n *driver.Node) string { return firstToken(n.Attr("role")) }

// ARIAState returns a true-or-false ARIA attribute, or nil if it is neither.
func ARIAState(n *driver.Node, name string) *bool {
	switch firstToken(n.Attr(name)) {
	case "true":
		return new(true)
	case "false":
		return new(false)
	}
	return nil
}

func firstToken(s string) string {
	for token := range strings.FieldsSeq(s) {
		return strings.ToLower(token)
	}
	return ""
}

func isTrue(s string) bool { return firstToken(s) == "true" }

func isEditable(contenteditable string) bool {
	switch strings.ToLower(contenteditable) {
	case "", "true", "plaintext-only":
		return true
	}
	return false
}

func isHeading(n *driver.Node, m marks) bool {
	return len(n.Tag) == 2 && n.Tag[0] == 'h' && '1' <= n.Tag[1] && n.Tag[1] <= '6' || m.role == "heading"
}

// isBlock goes by the tag, not the style, so that all backends agree on it.
func isBlock(tag string) bool {
	switch tag {
	case "address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd", "details",
		"dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3",
		"h4", "h5", "h6", "header", "hr", "legend", "li", "main", "menu", "nav", "ol", "p", "pre", "section",
		"summary", "table", "td", "th", "tr", "ul":
		return true
	}
	return false
}
