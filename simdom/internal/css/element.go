// Package css matches selectors and runs the cascade for the properties that
// decide whether a person can see an element. It does no layout.
//
// It knows the DOM only through [Element]. Styles are computed when they are
// asked for, and remembered until [Document.Invalidate]. A [Document] and its
// elements belong to one goroutine; a [Sheet] or [Selector] may be shared.
package css

// An Element is an element of a DOM. Its dynamic type is a pointer, so that
// elements can be compared. Where there is no element to return, a method
// returns a nil interface.
type Element interface {
	// LocalName is in lower case for an HTML element.
	LocalName() string
	Namespace() Namespace
	// AttrCount and AttrAt list the attributes.
	AttrCount() int
	AttrAt(i int) (name, value string)

	// ParentElement is nil for the child of a document, a shadow root or a
	// fragment. Like the next three, it stays within the element's own tree.
	ParentElement() Element
	FirstElementChild() Element
	PreviousElementSibling() Element
	NextElementSibling() Element

	// Tree is that of the document or shadow root that holds the element, or
	// nil if its root is neither.
	Tree() *Tree
	// ShadowTree is that of the element's shadow root, open or closed, or nil.
	ShadowTree() *Tree
	// AssignedSlot is the slot that takes the element, in a closed root too.
	AssignedSlot() Element

	// Is reports whether the element is in a state.
	Is(state State) bool
	// HasCustomState reports whether :state(name) matches.
	HasCustomState(name string) bool
	// Memo returns the same Memo each time.
	Memo() *Memo
}

// A Namespace is an element's namespace.
type Namespace uint8

// The namespaces.
const (
	HTML Namespace = iota
	SVG
	MathML
	OtherNamespace
)

// A State is something about an element that its attributes and the elements
// around it don't tell. Most stand for the pseudo-class of the same name.
type State uint8

// The states.
const (
	// Empty holds for an element with no child element and no text.
	Empty State = iota
	// SlotFilled holds for a slot to which nodes are assigned.
	SlotFilled
	Defined
	Target
	Hover
	Active
	Focus
	FocusVisible
	FocusWithin
	Enabled
	Disabled
	Checked
	Indeterminate
	Default
	Required
	Optional
	ReadWrite
	PlaceholderShown
	Valid
	Invalid
	UserValid
	UserInvalid
	InRange
	OutOfRange
	Modal
	PopoverOpen
)

func attr(e Element, name string) (string, bool) {
	for i := range e.AttrCount() {
		if n, value := e.AttrAt(i); n == name {
			return value, true
		}
	}
	return "", false
}

func hasAttr(e Element, name string) bool {
	_, ok := attr(e, name)
	return ok
}

func isHTML(e Element, name string) bool {
	return e.LocalName() == name && e.Namespace() == HTML
}
