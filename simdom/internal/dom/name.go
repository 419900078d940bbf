package dom

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// The namespaces that HTML and XML give a meaning.
const (
	HTMLNamespace   = "http://www.w3.org/1999/xhtml"
	SVGNamespace    = "http://www.w3.org/2000/svg"
	MathMLNamespace = "http://www.w3.org/1998/Math/MathML"
	XLinkNamespace  = "http://www.w3.org/1999/xlink"
	XMLNamespace    = "http://www.w3.org/XML/1998/namespace"
	XMLNSNamespace  = "http://www.w3.org/2000/xmlns/"
)

var namespaceURIs = [...]string{css.HTML: HTMLNamespace, css.SVG: SVGNamespace, css.MathML: MathMLNamespace, css.OtherNamespace: ""}

// A Name is that of an element or an attribute. "" stands for no namespace and no prefix.
type Name struct{ Namespace, Prefix, Local string }

// String returns the qualified name, such as "xlink:href".
func (name Name) String() string {
	if name.Prefix == "" {
		return name.Local
	}
	return name.Prefix + ":" + name.Local
}

// Name returns the name of an element or an attribute.
func (n *Node) Name() Name {
	if name := n.peek().name; name != nil {
		return *name
	}
	if n.kind != ElementNode {
		return Name{}
	}
	return Name{Namespace: namespaceURIs[n.namespace], Local: n.tag}
}

// setName names a new element. Most need no more than their tag to tell it.
func (n *Node) setName(name Name) {
	n.tag, n.namespace = name.Local, css.OtherNamespace
	if i := slices.Index(namespaceURIs[:], name.Namespace); i >= 0 {
		n.namespace = css.Namespace(i)
	}
	if name.Prefix != "" || name.Namespace != namespaceURIs[n.namespace] {
		n.extra().name = &name
	}
}

// FoldsCase reports whether the node is an HTML element in an HTML document,
// where names are taken in lower case.
func (n *Node) FoldsCase() bool { return n.HTMLTag() != "" && !n.doc.xml }

// NodeName is nodeName.
func (n *Node) NodeName() string {
	switch n.NodeType() {
	case TextNode:
		return "#text"
	case CDATANode:
		return "#cdata-section"
	case CommentNode:
		return "#comment"
	case DocumentNode:
		return "#document"
	case FragmentNode:
		return "#document-fragment"
	case DoctypeNode, InstructionNode:
		return n.tag
	}
	if n.FoldsCase() {
		return shiftLetters(n.Name().String(), 'a', 'A')
	}
	return n.Name().String()
}

// LowerASCII lowers the letters A to Z, and no others.
func LowerASCII(s string) string { return shiftLetters(s, 'A', 'a') }

// shiftLetters turns the alphabet that starts at from into the one that starts at to.
func shiftLetters(s string, from, to byte) string {
	var shifted []byte
	for i := range len(s) {
		if s[i]-from < 26 {
			if shifted == nil {
				shifted = []byte(s)
			}
			shifted[i] = s[i] - from + to
		}
	}
	if shifted == nil {
		return s
	}
	return string(shifted)
}

// endsName has the characters at which the HTML parser would end a name.
const endsName = " \t\n\r\f\x00/>"

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func startsXMLName(r rune) bool { return isLetter(r) || r == ':' || r == '_' || r > unicode.MaxASCII }

// IsXMLName reports whether a name's ASCII characters are those that XML allows.
func IsXMLName(name string) bool {
	for i, r := range name {
		if !startsXMLName(r) && (i == 0 || !strings.ContainsRune("0123456789-.", r)) {
			return false
		}
	}
	return name != ""
}

// CheckElementName fails for what can't be the local name of an element.
func CheckElementName(name string) error {
	if name != "" && isLetter(rune(name[0])) && !strings.ContainsAny(name, endsName) || IsXMLName(name) {
		return nil
	}
	return invalidName(name)
}

// CheckAttrName fails for what can't be the local name of an attribute.
func CheckAttrName(name string) error {
	if name == "" || strings.ContainsAny(name, endsName+"=") {
		return invalidName(name)
	}
	return nil
}

func invalidName(name string) error {
	return &Exception{Name: "InvalidCharacterError", Message: "'" + name + "' is not a valid name."}
}

// ExtractName splits a qualified name, and checks it against its namespace and with checkLocal.
func ExtractName(namespace, qualified string, checkLocal func(string) error) (Name, error) {
	name := Name{Namespace: namespace, Local: qualified}
	if prefix, local, ok := strings.Cut(qualified, ":"); ok {
		if prefix == "" || strings.ContainsAny(prefix, endsName) {
			return name, invalidName(qualified)
		}
		name.Prefix, name.Local = prefix, local
	}
	if err := checkLocal(name.Local); err != nil {
		return name, err
	}
	declares := qualified == "xmlns" || name.Prefix == "xmlns"
	if name.Prefix != "" && namespace == "" || name.Prefix == "xml" && namespace != XMLNamespace || declares != (namespace == XMLNSNamespace) {
		return name, &Exception{Name: "NamespaceError", Message: "The namespace '" + namespace + "' is not valid for the name '" + qualified + "'."}
	}
	return name, nil
}

// namespaceContext returns the element whose declarations apply to a node, or nil.
func (n *Node) namespaceContext() *Node {
	switch n.kind {
	case ElementNode:
		return n
	case DocumentNode:
		return n.FirstElementChild()
	case AttributeNode:
		return n.OwnerElement()
	}
	return n.ParentElement()
}

// LookupNamespace is lookupNamespaceURI.
func (n *Node) LookupNamespace(prefix string) string {
	at := n.namespaceContext()
	switch {
	case at != nil && prefix == "xml":
		return XMLNamespace
	case at != nil && prefix == "xmlns":
		return XMLNSNamespace
	}
	for ; at != nil; at = at.ParentElement() {
		if name := at.Name(); name.Namespace != "" && name.Prefix == prefix {
			return name.Namespace
		}
		if i := at.IndexOfAttrNS(XMLNSNamespace, cmp.Or(prefix, "xmlns")); i >= 0 {
			return at.attrs[i].Value
		}
	}
	return ""
}

// LookupPrefix is lookupPrefix.
func (n *Node) LookupPrefix(namespace string) string {
	for at := n.namespaceContext(); at != nil && namespace != ""; at = at.ParentElement() {
		if name := at.Name(); name.Namespace == namespace && name.Prefix != "" {
			return name.Prefix
		}
		for i, a := range at.attrs {
			if name := at.AttrName(i); name.Prefix == "xmlns" && a.Value == namespace {
				return name.Local
			}
		}
	}
	return ""
}
