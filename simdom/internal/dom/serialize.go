package dom

import (
	"strings"
	"sync"
)

var (
	textEscaper = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;")
	})
	attrEscaper = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
	})
)

// InnerHTML serialises the node's children.
func (n *Node) InnerHTML() string {
	var out strings.Builder
	n.writeChildren(&out)
	return out.String()
}

// OuterHTML serialises the node.
func (n *Node) OuterHTML() string {
	var out strings.Builder
	n.write(&out)
	return out.String()
}

func (n *Node) writeChildren(out *strings.Builder) {
	if content := n.peek().content; content != nil {
		n = content
	}
	for child := n.first; child != nil; child = child.next {
		child.write(out)
	}
}

func (n *Node) write(out *strings.Builder) {
	switch n.kind {
	case ElementNode:
		n.writeElement(out)
	case TextNode:
		if n.parent.holdsRawText() {
			out.WriteString(n.data)
		} else {
			out.WriteString(textEscaper().Replace(n.data))
		}
	case CommentNode:
		out.WriteString("<!--" + n.data + "-->")
	case DoctypeNode:
		out.WriteString("<!DOCTYPE " + n.tag + ">")
	default:
		n.writeChildren(out)
	}
}

func (n *Node) writeElement(out *strings.Builder) {
	out.WriteString("<" + n.tag)
	for _, a := range n.attrs {
		out.WriteString(" " + a.Name + `="` + attrEscaper().Replace(a.Value) + `"`)
	}
	out.WriteByte('>')
	switch n.HTMLTag() {
	case "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input",
		"keygen", "link", "meta", "param", "source", "track", "wbr":
		return
	}
	n.writeChildren(out)
	out.WriteString("</" + n.tag + ">")
}

func (n *Node) holdsRawText() bool {
	switch n.HTMLTag() {
	case "style", "script", "xmp", "iframe", "noembed", "noframes", "plaintext":
		return true
	case "noscript":
		return n.doc.scripting()
	}
	return false
}
