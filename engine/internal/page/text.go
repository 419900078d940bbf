package page

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Text returns an element's rendered text on one line, or all of its text if it
// is itself hidden. It leaves out the options and values of the fields in it.
func Text(n *driver.Node) string {
	return textOf(n, textStyle{})
}

// nameText is the text that an element adds to a name: with that of its images,
// and without what is hidden from a screen reader or belongs to a button.
func nameText(n *driver.Node) string {
	return textOf(n, textStyle{accessible: true, noButtons: true})
}

type textStyle struct {
	accessible bool
	noButtons  bool
	noLists    bool // leave out what has the role listbox
	noOptions  bool // and what has the role option
	hidden     bool // take text that is not rendered too
}

func textOf(n *driver.Node, style textStyle) string {
	style.hidden = !n.Is(driver.Rendered)
	var buf [4]string
	return collapse(strings.Join(style.children(buf[:0], n), ""))
}

func (s textStyle) children(parts []string, n *driver.Node) []string {
	for _, child := range n.Children {
		switch {
		case child.Tag != "":
			parts = s.element(parts, child)
		// White space has no box of its own in every browser, yet it parts words.
		case s.hidden || child.Is(driver.Rendered) || n.Is(driver.Rendered) && isBlank(child.Text):
			parts = append(parts, child.Text)
		}
	}
	return parts
}

func (s textStyle) element(parts []string, n *driver.Node) []string {
	shown := s.hidden || n.Is(driver.Rendered)
	editable, hasEditable := n.Lookup("contenteditable")
	switch {
	case n.Tag == "button" && !s.noButtons:
	case n.Control != nil, n.Tag == "datalist", s.noLists && Role(n) == "listbox", hasEditable && isEditable(editable):
		return append(parts, " ")
	case s.noOptions && Role(n) == "option":
		return parts
	}
	if s.accessible {
		if isTrue(n.Attr("aria-hidden")) {
			return parts
		}
		if name := ownName(n); name != "" && shown {
			return append(parts, " ", name, " ")
		}
	}
	switch {
	case n.Tag == "svg":
		return parts
	case shown && isBlock(n.Tag):
		return append(s.children(append(parts, " "), n), " ")
	}
	return s.children(parts, n)
}

// ownName is the name that an element has in place of its content.
func ownName(n *driver.Node) string {
	name := n.Attr("aria-label")
	switch n.Tag {
	case "img":
		return cmp.Or(name, n.Attr("alt"), n.Attr("title"))
	case "svg":
		for _, child := range n.Children {
			if child.Tag == "title" {
				return cmp.Or(name, rawText(child))
			}
		}
	}
	return name
}

// rawText is textContent.
func rawText(n *driver.Node) string {
	if len(n.Children) == 1 && n.Children[0].Tag == "" {
		return n.Children[0].Text
	}
	var text strings.Builder
	for d := range Descendants(n) {
		text.WriteString(d.Text)
	}
	return text.String()
}

// collapse trims s and turns each run of white space into one space.
func collapse(s string) string {
	s = strings.TrimFunc(s, isSpace)
	afterSpace := false
	for _, r := range s {
		space := isSpace(r)
		if space && (afterSpace || r != ' ') {
			return strings.Join(strings.FieldsFunc(s, isSpace), " ")
		}
		afterSpace = space
	}
	return s
}

func isSpace(r rune) bool {
	if ' ' < r && r < unicode.MaxASCII {
		return false
	}
	return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
}

func isBlank(s string) bool { return strings.TrimLeftFunc(s, isSpace) == "" }

func hasWord(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
