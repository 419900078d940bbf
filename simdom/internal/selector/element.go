// Package selector parses CSS selectors and matches them, as Chrome does.
//
// It knows a tree only through [Element]. A parsed [List] never changes and may
// be shared; a [Matcher] belongs to one goroutine.
package selector

// An Element is an element of a tree. Elements can be compared with ==. Where
// there is no element to return, a method returns a nil interface.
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
	// ShadowHost is the host of the shadow tree that holds the element, or nil.
	ShadowHost() Element

	// Is reports whether the element is in a state.
	Is(state State) bool
	// HasCustomState reports whether :state(name) matches.
	HasCustomState(name string) bool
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

// The states. There are at most 32, so that a set of them fits a uint32.
const (
	// Root holds for the child element of a document.
	Root State = iota
	// Empty holds for an element with no child element and no text.
	Empty
	// TextIsRTL holds if the first letter in the element is written from right to left.
	TextIsRTL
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

// Attr returns an attribute's value and whether e has it.
func Attr(e Element, name string) (string, bool) {
	for i := range e.AttrCount() {
		if n, value := e.AttrAt(i); n == name {
			return value, true
		}
	}
	return "", false
}

// HasAttr reports whether e has an attribute.
func HasAttr(e Element, name string) bool {
	_, ok := Attr(e, name)
	return ok
}

// IsHTML reports whether e is the HTML element of a name.
func IsHTML(e Element, name string) bool {
	return e.LocalName() == name && e.Namespace() == HTML
}

// ParentOrHost returns e's parent element or, at the top of a shadow tree, the host.
func ParentOrHost(e Element) Element {
	if p := e.ParentElement(); p != nil {
		return p
	}
	return e.ShadowHost()
}
