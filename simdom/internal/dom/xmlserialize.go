package dom

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

var (
	xmlTextEscaper = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	})
	xmlAttrEscaper = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\t", "&#9;", "\n", "&#10;", "\r", "&#13;")
	})
)

// An xmlWriter writes XML, and declares the namespaces that the names need.
type xmlWriter struct {
	strings.Builder
	invented int // counts the prefixes that it has made up
}

// prefixes maps each prefix in force to its namespace, and "" to the default one.
type prefixes map[string]string

// SerializeXML is XMLSerializer's serializeToString, for each node in turn.
func SerializeXML(nodes ...*Node) string {
	var w xmlWriter
	for _, n := range nodes {
		w.node(n, prefixes{"xml": XMLNamespace})
	}
	return w.String()
}

func (w *xmlWriter) node(n *Node, inForce prefixes) {
	switch n.NodeType() {
	case ElementNode:
		w.element(n, maps.Clone(inForce))
	case TextNode:
		w.WriteString(xmlTextEscaper().Replace(n.data))
	case AttributeNode:
		w.WriteString(xmlAttrEscaper().Replace(n.AttrValue()))
	case CDATANode:
		w.WriteString("<![CDATA[" + n.data + "]]>")
	case CommentNode:
		w.WriteString("<!--" + n.data + "-->")
	case InstructionNode:
		w.WriteString("<?" + n.tag + " " + n.data + "?>")
	case DoctypeNode:
		w.doctype(n)
	default:
		w.children(n, inForce)
	}
}

func (w *xmlWriter) children(n *Node, inForce prefixes) {
	for child := range cmp.Or(n.Content(), n).Children() {
		w.node(child, inForce)
	}
}

func (w *xmlWriter) doctype(n *Node) {
	w.WriteString("<!DOCTYPE " + n.tag)
	public, system := n.Attr("public"), n.Attr("system")
	if public != "" {
		w.WriteString(` PUBLIC "` + public + `"`)
	} else if system != "" {
		w.WriteString(" SYSTEM")
	}
	if system != "" {
		w.WriteString(` "` + system + `"`)
	}
	w.WriteByte('>')
}

func (w *xmlWriter) attr(name, value string) {
	w.WriteString(" " + name + `="` + xmlAttrEscaper().Replace(value) + `"`)
}

func (w *xmlWriter) declare(prefix, namespace string, inForce prefixes) {
	inForce[prefix] = namespace
	w.attr(strings.TrimSuffix("xmlns:"+prefix, ":"), namespace)
}

// prefixFor returns a prefix that stands for a name's namespace, its own for choice, or "".
func (p prefixes) prefixFor(name Name) string {
	if name.Prefix != "" && p[name.Prefix] == name.Namespace {
		return name.Prefix
	}
	for _, prefix := range slices.Sorted(maps.Keys(p)) {
		if prefix != "" && p[prefix] == name.Namespace {
			return prefix
		}
	}
	return ""
}

func (w *xmlWriter) element(n *Node, inForce prefixes) {
	name, inherited := n.Name(), inForce[""]
	for i, a := range n.attrs {
		if prefix, declares := declaredPrefix(n.AttrName(i)); declares {
			inForce[prefix] = a.Value
		}
	}
	if name.Namespace == inherited && inForce[""] == inherited {
		name.Prefix = ""
	} else if name.Namespace != "" && (name.Prefix != "" || inForce[""] != name.Namespace) {
		name.Prefix = cmp.Or(inForce.prefixFor(name), name.Prefix)
	}
	w.WriteString("<" + name.String())
	overrides := inForce[name.Prefix] != name.Namespace
	if overrides {
		w.declare(name.Prefix, name.Namespace, inForce)
	}
	for i, a := range n.attrs {
		attr := n.AttrName(i)
		if prefix, declares := declaredPrefix(attr); !declares {
			w.attr(w.attrName(attr, inForce), a.Value)
		} else if !overrides || prefix != name.Prefix {
			w.attr(a.Name, a.Value)
		}
	}
	switch {
	case n.first == nil && n.isVoid():
		w.WriteString(" />")
	case n.first == nil && n.namespace != css.HTML:
		w.WriteString("/>")
	default:
		w.WriteByte('>')
		w.children(n, inForce)
		w.WriteString("</" + name.String() + ">")
	}
}

// declaredPrefix returns the prefix that an attribute declares, which is "" for the default namespace.
func declaredPrefix(attr Name) (prefix string, declares bool) {
	if attr.Prefix == "xmlns" {
		return attr.Local, true
	}
	return "", attr.String() == "xmlns"
}

// attrName returns what to call an attribute, and declares its prefix if need be.
func (w *xmlWriter) attrName(name Name, inForce prefixes) string {
	if name.Namespace == "" {
		return name.Local
	}
	if prefix := inForce.prefixFor(name); prefix != "" {
		return prefix + ":" + name.Local
	}
	if _, taken := inForce[name.Prefix]; taken || name.Prefix == "" {
		w.invented++
		name.Prefix = "ns" + strconv.Itoa(w.invented)
	}
	w.declare(name.Prefix, name.Namespace, inForce)
	return name.String()
}
