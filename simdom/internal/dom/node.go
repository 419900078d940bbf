// Package dom is the tree of a document, with its events, controls and forms,
// and with Chrome's behaviour where it differs from the DOM and HTML standards.
//
// It knows of tabs and the network only through a [View], and of JavaScript only
// through a [ScriptHost]. An [Agent] and its documents belong to one goroutine at a time.
package dom

import (
	"iter"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// A Kind is a node's nodeType.
type Kind uint8

// The kinds of node. A shadow root is a fragment with a host.
const (
	ElementNode   Kind = 1
	AttributeNode Kind = 2
	TextNode      Kind = 3
	CommentNode   Kind = 8
	DocumentNode  Kind = 9
	DoctypeNode   Kind = 10
	FragmentNode  Kind = 11
)

// Only [Node.NodeType] tells these from text and from comments, which they behave as.
const (
	CDATANode       Kind = 4
	InstructionNode Kind = 7
)

// A Node is a node of any kind. A method that is meant for some elements does
// nothing, or returns zero, on other nodes.
type Node struct {
	// Wrapper belongs to the [ScriptHost].
	Wrapper any

	kind      Kind
	namespace css.Namespace
	flags     flags
	serial    uint32 // its place in the document's table of ids, from 1

	tag   string // local name, or a doctype's name
	data  string
	attrs []Attr

	doc   *Document
	scope *scope // of its root, if that is a document or a shadow root

	parent, first, last, prev, next *Node

	memo    css.Memo
	box     layout.Memo
	control *control
	rare    *rare
}

type flags uint16

const (
	connected     flags = 1 << iota
	attrsShared         // a snapshot or a clone holds attrs too
	scriptStarted       // a script element that must not run again
	defined             // an upgraded custom element
	selected            // an option's selectedness
	selectedDirty
	popoverOpen
	modal
	clicking // in a call of Click
	takingFocus
	written         // a script element from document.write
	parsing         // the parser has not reached its end tag
	cdata           // a text node that is a CDATA section
	namespacedAttrs // some attribute has a namespace
	notAsync        // a script element that keeps its place in the order without an async attribute
	settingStyle    // element.style is about to set the attribute
)

// rare holds what few nodes have.
type rare struct {
	name     *Name      // unless the tag and the namespace tell it
	attrInfo []attrInfo // nil, or one for each attribute
	owner    *Node      // the element of an attribute
	ranges   []*Range   // that start or end in the node
	custom   *custom
	linked   map[string][]*Node // what SetAttrElements has set
	slot     *manualSlot
	rank     int // orders it, as a root, against the roots of other trees

	events      EventTarget
	shadow      *Node
	content     *Node   // of a template
	template    *Node   // whose content this is
	keptStyle   *string // what stands in for a style attribute that a policy has refused
	editContext EditContext
	resource    any // the view's: a frame, or an image's request
	sheet       *sheet
	// sheetEnabled is set once a link has lost its disabled attribute. Its sheet then applies whatever its title.
	sheetEnabled bool
	form         *formState
	overlay      *overlay
	internals    *Internals
	states       map[string]bool // of a custom element
}

// noRare is read in place of a missing rare, and never written.
var noRare rare

func (n *Node) peek() *rare {
	if n.rare == nil {
		return &noRare
	}
	return n.rare
}

func (n *Node) extra() *rare {
	if n.rare == nil {
		n.rare = &rare{}
	}
	return n.rare
}

func (n *Node) has(f flags) bool { return n.flags&f != 0 }

func (n *Node) set(f flags, on bool) {
	if on {
		n.flags |= f
	} else {
		n.flags &^= f
	}
}

// Kind returns the node's kind.
func (n *Node) Kind() Kind { return n.kind }

// IsElement reports whether the node is an element.
func (n *Node) IsElement() bool { return n.kind == ElementNode }

// NodeType is nodeType.
func (n *Node) NodeType() Kind {
	switch {
	case n.has(cdata):
		return CDATANode
	case n.kind == CommentNode && n.tag != "":
		return InstructionNode
	}
	return n.kind
}

// HasData reports whether the node is text, a comment or a processing instruction.
func (n *Node) HasData() bool { return n.kind == TextNode || n.kind == CommentNode }

// Index counts the siblings before the node.
func (n *Node) Index() int {
	i := 0
	for at := n.prev; at != nil; at = at.prev {
		i++
	}
	return i
}

// LocalName is an element's local name, a doctype's name or an instruction's target.
func (n *Node) LocalName() string { return n.tag }

// Namespace is an element's namespace.
func (n *Node) Namespace() css.Namespace { return n.namespace }

// HTMLTag is the local name of an HTML element, and "" for any other node, nil included.
func (n *Node) HTMLTag() string {
	if n == nil || n.kind != ElementNode || n.namespace != css.HTML {
		return ""
	}
	return n.tag
}

// Is reports whether the node, which may be nil, is the HTML element with a tag.
func (n *Node) Is(tag string) bool { return n.HTMLTag() == tag }

// Document is the node's owner document. A document node's is itself.
func (n *Node) Document() *Document { return n.doc }

// IsConnected reports whether the node is in a document, through shadow roots too.
func (n *Node) IsConnected() bool { return n.has(connected) }

// InActiveDocument reports whether the node is in a document that a frame shows.
func (n *Node) InActiveDocument() bool { return n.has(connected) && n.doc.Active() }

// Parent returns the parent node, or nil.
func (n *Node) Parent() *Node { return n.parent }

// FirstChild returns the first child node, or nil.
func (n *Node) FirstChild() *Node { return n.first }

// LastChild returns the last child node, or nil.
func (n *Node) LastChild() *Node { return n.last }

// PreviousSibling returns the node before this one, or nil.
func (n *Node) PreviousSibling() *Node { return n.prev }

// NextSibling returns the node after this one, or nil.
func (n *Node) NextSibling() *Node { return n.next }

// ParentElement returns the parent if it is an element, or nil.
func (n *Node) ParentElement() *Node {
	if n.parent == nil || n.parent.kind != ElementNode {
		return nil
	}
	return n.parent
}

// FirstElementChild returns the first child that is an element, or nil.
func (n *Node) FirstElementChild() *Node { return elementFrom(n.first) }

// NextElementSibling returns the element after this node, or nil.
func (n *Node) NextElementSibling() *Node { return elementFrom(n.next) }

// LastElementChild returns the last child that is an element, or nil.
func (n *Node) LastElementChild() *Node { return elementBackFrom(n.last) }

// PreviousElementSibling returns the element before this node, or nil.
func (n *Node) PreviousElementSibling() *Node { return elementBackFrom(n.prev) }

func elementFrom(n *Node) *Node {
	for n != nil && n.kind != ElementNode {
		n = n.next
	}
	return n
}

func elementBackFrom(n *Node) *Node {
	for n != nil && n.kind != ElementNode {
		n = n.prev
	}
	return n
}

// Children yields the child nodes. The one just yielded may be removed.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for child := n.first; child != nil; {
			next := child.next
			if !yield(child) {
				return
			}
			child = next
		}
	}
}

// Following returns the next node in tree order that is inside root, or nil.
func (n *Node) Following(root *Node) *Node {
	if n.first != nil {
		return n.first
	}
	return n.pastChildren(root)
}

func (n *Node) pastChildren(root *Node) *Node {
	for ; n != nil && n != root; n = n.parent {
		if n.next != nil {
			return n.next
		}
	}
	return nil
}

// Descendants yields the elements inside n in tree order, without entering shadow roots.
func (n *Node) Descendants() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for at := n.first; at != nil; at = at.Following(n) {
			if at.kind == ElementNode && !yield(at) {
				return
			}
		}
	}
}

// WalkComposed visits n and all nodes inside it, shadow trees included.
func (n *Node) WalkComposed(visit func(*Node)) {
	for at := n; at != nil; at = at.Following(n) {
		visit(at)
		if shadow := at.ShadowRoot(); shadow != nil {
			shadow.WalkComposed(visit)
		}
	}
}

// Root returns the top of the node's own tree: a document, a shadow root, or a detached node.
func (n *Node) Root() *Node {
	if n.scope != nil {
		return n.scope.root
	}
	for n.parent != nil {
		n = n.parent
	}
	return n
}

// Contains reports whether other, which may be nil, is n or is inside it in the same tree.
func (n *Node) Contains(other *Node) bool {
	for other != nil && other != n {
		other = other.parent
	}
	return other != nil
}

// parentOrHost steps out of a shadow root to its host.
func (n *Node) parentOrHost() *Node {
	if n.parent != nil {
		return n.parent
	}
	return n.Host()
}

func (n *Node) containsComposed(other *Node) bool {
	for other != nil && other != n {
		other = other.parentOrHost()
	}
	return other != nil
}

// Ancestor returns the nearest HTML element with a tag above n, in its own tree.
func (n *Node) Ancestor(tag string) *Node {
	at := n.parent
	for at != nil && !at.Is(tag) {
		at = at.parent
	}
	return at
}

func (n *Node) firstChildNamed(tag string) *Node {
	child := n.first
	for child != nil && !child.Is(tag) {
		child = child.next
	}
	return child
}

// Data is the text of a text node or a comment.
func (n *Node) Data() string { return n.data }

// TextContent is a node's data, or that of all text nodes inside it.
func (n *Node) TextContent() string {
	switch {
	case n.kind == AttributeNode:
		return n.AttrValue()
	case n.first == nil:
		return n.data
	case n.first == n.last && n.first.kind == TextNode:
		return n.first.data
	}
	var text strings.Builder
	for at := n.first; at != nil; at = at.Following(n) {
		if at.kind == TextNode {
			text.WriteString(at.data)
		}
	}
	return text.String()
}

// ChildText is the data of the text nodes that are children of n.
func (n *Node) ChildText() string {
	if n.first != nil && n.first == n.last && n.first.kind == TextNode {
		return n.first.data
	}
	var text strings.Builder
	for child := n.first; child != nil; child = child.next {
		if child.kind == TextNode {
			text.WriteString(child.data)
		}
	}
	return text.String()
}

func isSpace(r rune) bool { return r == ' ' || r == '\n' || r == '\t' || r == '\r' || r == '\f' }

// Tokens splits a string at HTML's white space.
func Tokens(s string) []string { return strings.FieldsFunc(s, isSpace) }

// HasToken reports whether a list such as rel has a token, in any letter case.
func HasToken(list, token string) bool {
	for item := range strings.FieldsFuncSeq(list, isSpace) {
		if strings.EqualFold(item, token) {
			return true
		}
	}
	return false
}

// TrimSpace trims HTML's white space.
func TrimSpace(s string) string { return strings.Trim(s, field.Whitespace) }

func collapseSpace(s string) string { return strings.Join(Tokens(s), " ") }

// Parsing reports whether the parser has yet to reach the element's end tag.
func (n *Node) Parsing() bool { return n.has(parsing) }

// Written reports whether a script element came from document.write.
func (n *Node) Written() bool { return n.has(written) }

// ScriptStarted reports whether a script element has run, or must never run.
func (n *Node) ScriptStarted() bool { return n.has(scriptStarted) }

// SetScriptStarted keeps a script element from running again.
func (n *Node) SetScriptStarted() { n.flags |= scriptStarted }

// ForcesAsync reports whether a script element that a script made is async without the attribute.
func (n *Node) ForcesAsync() bool { return !n.has(notAsync) }

// KeepScriptOrder follows an assignment to a script element's async.
func (n *Node) KeepScriptOrder() { n.flags |= notAsync }
