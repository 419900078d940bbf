package html

import (
	"strings"
	"unicode"
	"unicode/utf8"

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
	w.children(n)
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

// atomic notes a box that stands in its line as a word does, and so keeps the spaces around it.
func (w *textWriter) atomic() {
	if w.space && w.lineUsed && w.breaks == 0 {
		w.text.WriteByte(' ')
	}
	w.space, w.lineUsed = false, true
}

func (w *textWriter) children(n *dom.Node) {
	for child := range n.Children() {
		switch {
		case child.IsElement():
			w.element(child)
		case child.Kind() == dom.TextNode && n.Document().Style().TextRendered(n.Styled()):
			w.words(child.Data(), computed(n, "white-space-collapse"), computed(n, "text-transform"))
		}
	}
}

func (w *textWriter) words(text, collapse, transform string) {
	switch transform {
	case "uppercase":
		text = strings.ToUpper(text)
	case "lowercase":
		text = strings.ToLower(text)
	}
	for _, char := range text {
		switch {
		case char == '\n' && collapse == "preserve-breaks":
			w.endLine()
		case domapi.IsSpace(char) && (collapse == "collapse" || collapse == "preserve-breaks"):
			w.space = true
		case transform == "capitalize" && w.startsWord():
			w.write(string(unicode.ToTitle(char)))
		default:
			w.write(string(char))
		}
	}
}

func (w *textWriter) startsWord() bool {
	last, _ := utf8.DecodeLastRuneInString(w.text.String())
	return w.space || w.breaks > 0 || !unicode.IsLetter(last) && !unicode.IsDigit(last) && last != '\'' && last != '_'
}

func (w *textWriter) endLine() {
	w.space = false
	w.write("\n")
}

func (w *textWriter) element(n *dom.Node) {
	display, breaks := computed(n, "display"), 1
	switch tag := n.HTMLTag(); {
	case display == "none", tag == "noscript":
		return
	case tag == "br":
		w.endLine()
		return
	case tag == "p":
		breaks = 2
	case display == "table-cell":
		breaks, w.space = 0, false
		if n.PreviousElementSibling() != nil {
			w.write("\t")
		}
	case strings.HasPrefix(display, "inline"), display == "contents":
		breaks = 0
	}
	w.breaks = max(w.breaks, breaks)
	switch {
	case dom.HasToken("audio canvas embed iframe img input meter progress textarea video", n.HTMLTag()):
		w.atomic()
	case strings.HasPrefix(display, "inline-") || n.LocalName() == "svg":
		w.atomic()
		w.lineUsed = false
		w.children(n)
		w.space, w.lineUsed = false, true
	default:
		w.children(n)
	}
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
