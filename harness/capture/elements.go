package capture

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func inputType(n *driver.Node) string {
	if n.Tag != "input" {
		return ""
	}
	return strings.ToLower(n.Attr("type"))
}

// holdsTypedValue reports whether a control's value is for its user to give.
// Nothing tells a value that was typed from one that the server filled in.
func holdsTypedValue(n *driver.Node) bool {
	chosenByPage := []string{"hidden", "checkbox", "radio", "submit", "button", "reset", "image"}
	return n.Tag == "textarea" || n.Tag == "input" && !slices.Contains(chosenByPage, inputType(n))
}

func isEditable(n *driver.Node) bool {
	state, has := n.Lookup("contenteditable")
	return has && !strings.EqualFold(state, "false")
}

func takesClicks(n *driver.Node) bool {
	return n.Control != nil || n.Tag == "label" || n.Tag == "summary" || n.Tag == "a" && n.HasAttr("href") || isEditable(n)
}

func element(tag string, attrs ...html.Attribute) *html.Node {
	return &html.Node{Type: html.ElementNode, Data: tag, Attr: attrs}
}

func attribute(el *html.Node, name string) string {
	if i := slices.IndexFunc(el.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return el.Attr[i].Val
	}
	return ""
}

func setAttribute(el *html.Node, name, value string) {
	el.Attr = slices.DeleteFunc(el.Attr, func(a html.Attribute) bool { return a.Key == name })
	el.Attr = append(el.Attr, html.Attribute{Key: name, Val: value})
}
