package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// dataRange returns a node's text in UTF-16, and the bounds of count units from offset.
func (r *realm) dataRange(n *dom.Node, offset, count int) (text []uint16, start, end int) {
	text = units(n.Data())
	if offset > len(text) {
		panic(r.exception("IndexSizeError", "The offset %d is greater than the node's length (%d).", offset, len(text)))
	}
	return text, offset, offset + min(count, len(text)-offset)
}

func (r *realm) replaceData(n *dom.Node, offset, count int, data string) {
	text, start, end := r.dataRange(n, offset, count)
	n.SetData(fromUnits(slices.Replace(text, start, end, units(data)...)))
}

func (r *realm) splitText(n *dom.Node, offset int) *dom.Node {
	text, start, _ := r.dataRange(n, offset, 0)
	rest := n.Document().CreateText(fromUnits(text[start:]))
	if parent := n.Parent(); parent != nil {
		r.check(parent.InsertBefore(rest, n.NextSibling()))
	}
	n.SetData(fromUnits(text[:start]))
	return rest
}

func characterDataBinding() binding {
	return binding{members: members{
		"data": getSet(func(_ *realm, n *dom.Node) value { return n.Data() },
			func(_ *realm, n *dom.Node, v goja.Value) { n.SetData(nullAsEmpty(v)) }),
		"length":     prop(func(n *dom.Node) int { return len(units(n.Data())) }),
		"appendData": action(func(c call, n *dom.Node) { n.SetData(n.Data() + c.text(0)) }),
		"insertData": action(func(c call, n *dom.Node) { c.replaceData(n, toOffset(c.arg(0)), 0, c.text(1)) }),
		"deleteData": action(func(c call, n *dom.Node) { c.replaceData(n, toOffset(c.arg(0)), toOffset(c.arg(1)), "") }),
		"replaceData": action(func(c call, n *dom.Node) {
			c.replaceData(n, toOffset(c.arg(0)), toOffset(c.arg(1)), c.text(2))
		}),
		"substringData": method(func(c call, n *dom.Node) value {
			text, start, end := c.dataRange(n, toOffset(c.arg(0)), toOffset(c.arg(1)))
			return fromUnits(text[start:end])
		}),
	}.with(childMembers())}
}

// constructNode makes the object under construction a new node's own.
func constructNode(create func(c call) *dom.Node) func(c call) any {
	return func(c call) any {
		n := create(c)
		n.Wrapper = &wrapper{c.realm, c.this.(*goja.Object)}
		return n
	}
}

func textBinding() binding {
	return binding{
		construct: constructNode(func(c call) *dom.Node { return c.doc.CreateText(c.textOr(0, "")) }),
		members: members{
			"assignedSlot": prop(openSlot),
			"splitText":    method(func(c call, n *dom.Node) value { return c.splitText(n, toOffset(c.arg(0))) }),
			"wholeText": prop(func(n *dom.Node) string {
				for n.PreviousSibling() != nil && n.PreviousSibling().Kind() == dom.TextNode {
					n = n.PreviousSibling()
				}
				var text strings.Builder
				for ; n != nil && n.Kind() == dom.TextNode; n = n.NextSibling() {
					text.WriteString(n.Data())
				}
				return text.String()
			}),
		},
	}
}

// innerText is an element's text as it is shown.
func innerText(n *dom.Node) string {
	if !laidOut(n) {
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

func isSpace(r rune) bool { return r == ' ' || r == '\n' || r == '\t' || r == '\r' || r == '\f' }

func (w *textWriter) words(text string) {
	for _, char := range text {
		if isSpace(char) {
			w.space = true
		} else {
			w.write(string(char))
		}
	}
}

func (w *textWriter) element(n *dom.Node, preformatted bool) {
	display, _ := n.Document().Style().Computed(n.Styled(), "display")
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
