package dom

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

var (
	textEscaper = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;")
	})
	attrEscaper = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
	})
)

// A serializer writes HTML.
type serializer struct {
	strings.Builder
	// includes, if set, says which shadow roots to write as templates.
	includes func(root *Node) bool
}

// InnerHTML serialises the node's children.
func (n *Node) InnerHTML() string {
	if n.doc.xml {
		return SerializeXML(slices.Collect(cmp.Or(n.Content(), n).Children())...)
	}
	return n.HTML(nil)
}

// HTML is getHTML, with a test for the shadow roots to include. That may be nil.
func (n *Node) HTML(includes func(root *Node) bool) string {
	out := serializer{includes: includes}
	if !n.isVoid() {
		n.writeChildren(&out)
	}
	return out.String()
}

// OuterHTML serialises the node.
func (n *Node) OuterHTML() string {
	if n.doc.xml {
		return SerializeXML(n)
	}
	var out serializer
	n.write(&out)
	return out.String()
}

func (n *Node) writeChildren(out *serializer) {
	if root := n.ShadowRoot(); root != nil && out.includes != nil && out.includes(root) {
		root.writeShadow(out)
	}
	if content := n.peek().content; content != nil {
		n = content
	}
	for child := n.first; child != nil; child = child.next {
		child.write(out)
	}
}

func (n *Node) write(out *serializer) {
	switch n.NodeType() {
	case ElementNode:
		n.writeElement(out)
	case InstructionNode:
		out.WriteString("<?" + n.tag + " " + n.data + ">")
	case TextNode, CDATANode:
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

func (n *Node) writeElement(out *serializer) {
	name := n.tag
	if n.namespace == css.OtherNamespace {
		name = n.Name().String()
	}
	out.WriteString("<" + name)
	if is := n.IsValue(); is != "" && !n.HasAttr("is") {
		out.WriteString(` is="` + attrEscaper().Replace(is) + `"`)
	}
	for _, a := range n.attrs {
		out.WriteString(" " + a.Name + `="` + attrEscaper().Replace(a.Value) + `"`)
	}
	out.WriteByte('>')
	if !n.isVoid() {
		n.writeChildren(out)
		out.WriteString("</" + name + ">")
	}
}

func (n *Node) writeShadow(out *serializer) {
	init := n.scope.init
	out.WriteString(`<template shadowrootmode="` + init.Mode() + `"`)
	for i, on := range []bool{init.DelegatesFocus, init.Serializable, init.Clonable} {
		if on {
			out.WriteString(" shadowroot" + []string{"delegatesfocus", "serializable", "clonable"}[i] + `=""`)
		}
	}
	out.WriteByte('>')
	n.writeChildren(out)
	out.WriteString("</template>")
}

func (n *Node) isVoid() bool {
	switch n.HTMLTag() {
	case "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input",
		"keygen", "link", "meta", "param", "source", "track", "wbr":
		return true
	}
	return false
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
