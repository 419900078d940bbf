// Package css holds style sheets, runs the cascade and keeps track of
// animations. It does no layout.
//
// It knows the DOM only through [Element]. A style is computed when it is asked
// for, and remembered until the DOM reports a change that may affect it. A
// [Document] and its elements belong to one goroutine; a [Sheet] may be shared.
package css

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"

// An Element is an element of a DOM. So is each [selector.Element] that its methods return.
type Element interface {
	selector.Element

	// Tree is that of the document or shadow root that holds the element, or
	// nil if its root is neither.
	Tree() *Tree
	// ShadowTree is that of the element's shadow root, open or closed, or nil.
	ShadowTree() *Tree
	// FirstShadowChild is the first element in the element's shadow root, or nil.
	FirstShadowChild() Element
	// AssignedSlot is the slot that takes the element, in a closed root too.
	AssignedSlot() Element
	// Assigned returns the elements that a slot takes, and whether it takes any node.
	Assigned() (elements []Element, filled bool)
	// StyleText is the text of the style attribute, as far as a policy allows it.
	StyleText() string
	// Memo returns the same Memo each time.
	Memo() *Memo
}

// A Namespace is an element's namespace.
type Namespace = selector.Namespace

// The namespaces.
const (
	HTML           = selector.HTML
	SVG            = selector.SVG
	MathML         = selector.MathML
	OtherNamespace = selector.OtherNamespace
)

func asElement(e selector.Element) Element {
	element, _ := e.(Element)
	return element
}

// FlatParent returns e's parent in the flat tree, and whether e has a place in that tree.
func FlatParent(e Element) (Element, bool) {
	p := asElement(e.ParentElement())
	switch {
	case p == nil:
		return asElement(e.ShadowHost()), e.Tree() != nil
	case p.ShadowTree() != nil:
		slot := e.AssignedSlot()
		return slot, slot != nil
	case p.LocalName() == "slot":
		_, filled := p.Assigned()
		return p, !filled
	}
	return p, true
}

// eachBelow visits the elements whose styles may follow from e's: its children,
// those of its shadow root, and those that it takes as a slot.
func eachBelow(e Element, visit func(Element)) {
	for child := e.FirstShadowChild(); child != nil; child = asElement(child.NextElementSibling()) {
		visit(child)
	}
	for child := e.FirstElementChild(); child != nil; child = child.NextElementSibling() {
		visit(asElement(child))
	}
	if e.LocalName() == "slot" {
		assigned, _ := e.Assigned()
		for _, child := range assigned {
			visit(child)
		}
	}
}
