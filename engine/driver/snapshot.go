package driver

// A DocumentID names one document of one frame. It is never zero and never
// reused within a browser. Only a new document changes it: pushState and
// fragment navigations don't.
type DocumentID int64

// A NodeID names one element of one document, across snapshots. It is never
// zero and never reused within a browser.
type NodeID int64

// OpaqueOrigin is the origin of a frame that is sandboxed without
// allow-same-origin, or that shows a data: URL.
const OpaqueOrigin = "null"

// A Frame is a document and, through its iframe elements, those below it.
type Frame struct {
	Document DocumentID
	URL      string
	// Origin is serialised, as "https://shop.test", or is [OpaqueOrigin].
	// about:blank and srcdoc frames have the origin that they inherit.
	Origin string
	Title  string
	// Root is the document element, or nil if there is none.
	Root *Node
}

// A Node is an element or a run of text in the flat tree: a shadow host's
// children are its shadow root's, and a slot's are the nodes assigned to it, or
// else its own.
//
// These are left out: comments, pseudo-elements, the browser's own shadow
// trees, children that no slot takes, and the children of head, script, style,
// template, noscript, textarea and iframe. Text that is only white space is
// kept, as it separates words.
type Node struct {
	ID NodeID // zero for text
	// Tree is the host of the shadow root that holds the element, or zero in
	// the document's own tree. The id attribute is scoped to it.
	Tree NodeID

	Tag   string // the local name in lower case; empty for text
	Text  string // of a text node, as in the DOM
	Attrs []Attr
	Facts Facts

	Parent   *Node // nil for a frame's root
	Children []*Node

	// Control is set for input, textarea, select and button.
	Control *Control
	// Content is the document in an iframe or frame, or nil if none arrived.
	Content *Frame
}

// An Attr is an attribute as the DOM has it now.
type Attr struct {
	Name, Value string
}

// Lookup returns an attribute's value and whether the node has it.
func (n *Node) Lookup(name string) (string, bool) {
	for i := range n.Attrs {
		if n.Attrs[i].Name == name {
			return n.Attrs[i].Value, true
		}
	}
	return "", false
}

// Attr returns an attribute's value, or "" if the node lacks it.
func (n *Node) Attr(name string) string {
	value, _ := n.Lookup(name)
	return value
}

// HasAttr reports whether the node has an attribute.
func (n *Node) HasAttr(name string) bool {
	_, ok := n.Lookup(name)
	return ok
}

// Is reports whether any of the facts holds for the node.
func (n *Node) Is(facts Facts) bool { return n.Facts&facts != 0 }

// Facts are what markup can't tell about a node. Each is about the node within
// its own frame: the engine carries a hidden or inert iframe's state inwards.
type Facts uint16

// The facts. Text has only Rendered.
const (
	// Rendered is set if the node is laid out, is not skipped (by a closed
	// details or content-visibility: hidden) and has visibility: visible. An
	// element with display: contents counts as laid out if its parent does. An
	// option or optgroup is rendered if its select is and it is not, nor is its
	// optgroup, display: none. The text in them has their state.
	Rendered Facts = 1 << iota
	// Transparent is set on a rendered input, textarea, select, iframe, label or
	// element with aria-modal if it or an ancestor has opacity 0. Nothing
	// outside a modal dialog or an open popover fades or clips what is in it.
	// Neither this nor OutOfSight is set if a running animation will end it.
	Transparent
	// OutOfSight is set on a rendered input, textarea, select or iframe that no
	// scrolling would show: it is wholly above or left of the page, or 5,000
	// pixels or more to the right of the viewport, or it is at most one pixel
	// wide or high, or clipped to that.
	OutOfSight
	// Inert is set inside an inert attribute, and outside the topmost modal dialog.
	Inert
	// Focused is set on the one element of the page that would get a key, if
	// that is not a body or an iframe.
	Focused
	// Disabled is set on an element that matches :disabled.
	Disabled
	// Checked is the checkedness of a checkbox or radio, and the selectedness
	// of an option.
	Checked
	// Clickable is set if the element itself has a listener or handler for
	// click, mousedown or mouseup. It means nothing on elements that take
	// clicks anyway: controls, links, labels, summary and editable content.
	Clickable
	// Pointer is set on a rendered element whose computed cursor is pointer, but
	// for those inside a select.
	Pointer
	// Boxed is set on a rendered span, small, strong, b, time or label whose computed
	// display is neither inline nor contents. It is left unset where only white space, or
	// nothing, stands on either side of the element in its own tree.
	Boxed
)

// A Control is the live state of a form control.
type Control struct {
	// Value is the value property. A password is in clear.
	Value string
	// Form is the form owner, or zero.
	Form NodeID
	// Validity is zero if the control is valid or is barred from validation.
	Validity Validity
}

// Validity has a bit for each constraint that a control fails.
type Validity uint16

// The members of ValidityState.
const (
	ValueMissing Validity = 1 << iota
	TypeMismatch
	PatternMismatch
	TooLong
	TooShort
	RangeUnderflow
	RangeOverflow
	StepMismatch
	BadInput
	CustomError
)

// FewChildren is how many child elements one field's wrapper may have.
const FewChildren = 8

// An Element is one element read alone.
type Element struct {
	// Node is as in a snapshot, without Tree, Parent, Children, Content, the
	// control's Form and the fact Clickable.
	Node Node
	// FrameURL and Origin are those of the element's own document.
	FrameURL, Origin string
	// PageURL is the top document's.
	PageURL string
	// LabelText joins the textContent of a control's label elements.
	LabelText string
	// Generated has the text of each ::before and ::after around an input, which a snapshot
	// lacks: those of its labels and its next element, then those of its parent and of its
	// grandparent, each with its children if it has no more than [FewChildren].
	Generated []string
	// HearsKeys is set if a keydown, keypress or keyup on the element would
	// reach a listener of the page, on it or on the way to it from its window.
	// Those at a React root count only if an onKey… prop is on that way too.
	HearsKeys bool
	// HearsKeysItself is set if such a listener or prop is on the element itself.
	HearsKeysItself bool
}
