package html

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// innerText is an element's text as it is shown.
func innerText(n *dom.Node) string {
	if !n.LaidOut() {
		return n.TextContent()
	}
	var w textWriter
	w.children(n, false)
	return w.text.String()
}

// A textWriter holds back spaces and line breaks until more text follows.
type textWriter struct {
	text     strings.Builder
	breaks   int
	space    bool
	lineUsed bool
}

func (w *textWriter) write(s string) {
	switch {
	case w.breaks > 0 && w.text.Len() > 0:
		w.text.WriteString(strings.Repeat("\n", w.breaks))
	case w.space && w.lineUsed:
		w.text.WriteByte(' ')
	}
	w.text.WriteString(s)
	w.breaks, w.space, w.lineUsed = 0, false, s != "\n" && s != "\t"
}

func (w *textWriter) children(n *dom.Node, preformatted bool) {
	preformatted = preformatted || n.HTMLTag() == "pre"
	for child := range n.Children() {
		switch {
		case child.IsElement():
			w.element(child, preformatted)
		case child.Kind() != dom.TextNode || !n.Document().Style().TextRendered(n.Styled()):
		case preformatted:
			w.write(child.Data())
		default:
			w.words(child.Data())
		}
	}
}

func (w *textWriter) words(text string) {
	for _, char := range text {
		if domapi.IsSpace(char) {
			w.space = true
		} else {
			w.write(string(char))
		}
	}
}

func (w *textWriter) element(n *dom.Node, preformatted bool) {
	display := n.Document().Style().Computed(n.Styled(), "display")
	breaks := 1
	switch tag := n.HTMLTag(); {
	case display == "none", tag == "textarea", tag == "iframe":
		return
	case tag == "br":
		w.space = false
		w.write("\n")
		return
	case tag == "p":
		breaks = 2
	case display == "table-cell":
		if breaks, w.space = 0, false; n.PreviousElementSibling() != nil {
			w.write("\t")
		}
	case strings.HasPrefix(display, "inline"), display == "contents":
		breaks = 0
	}
	w.breaks = max(w.breaks, breaks)
	w.children(n, preformatted)
	w.breaks = max(w.breaks, breaks)
}

// textFragment is what assigning to innerText inserts.
func textFragment(d *dom.Document, text string) *dom.Node {
	fragment := d.CreateFragment()
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if i > 0 {
			_ = fragment.AppendChild(d.CreateElement(css.HTML, "br"))
		}
		if line != "" {
			_ = fragment.AppendChild(d.CreateText(line))
		}
	}
	return fragment
}
