// Package layout works out where things are: boxes, scroll offsets and what a
// point hits. It is the simulator's only source of geometry.
//
// It is lazy. Nothing is built until a [Document] is asked a question, and after
// a change only the boxes that the change can affect are laid out again.
//
// Writing is horizontal. Vertical text is laid out as a plain block,
// and scroll bars take no room, as in the Chrome that we launch.
package layout

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
)

// A Node is an element or a text node of the flat tree. Its dynamic type is a
// pointer. Where there is no node to return, a method returns a nil interface.
type Node interface {
	// Styled is nil for text.
	Styled() css.Element
	// Text is a text node's data, an option's label or what a text control shows.
	Text() string
	// HTMLTag and SVGTag are the local name of an element in that namespace, or else "".
	HTMLTag() string
	SVGTag() string
	LookupAttr(name string) (string, bool)

	FlatParent() Node
	// AppendChildren adds the children in the flat tree to a list.
	AppendChildren(list []Node) []Node

	// Image is what an img or an image button shows.
	Image() Image
	InTopLayer() bool
	Inert() bool

	// Memo returns the same Memo each time.
	Memo() *Memo
}

// A Memo is where this package keeps a node's box. Set it to zero when the node
// leaves its document.
type Memo struct{ box *Box }

// An Image is the state and the natural size of an image.
type Image struct {
	State ImageState
	// Each of these is zero if the image lacks it, as an SVG file may.
	Width, Height, Ratio float64
}

// An ImageState says how far an image has loaded.
type ImageState uint8

// The states of an image.
const (
	ImageBroken ImageState = iota // or there is no source
	ImagePending
	ImageLoaded
)

// A Host is the document that is laid out.
type Host interface {
	// Styles returns the cascade, with its sheets and its viewport up to date.
	Styles() *css.Document
	// Root is the document element, and Body the body. Either may be nil.
	Root() Node
	Body() Node
	// NodeOf returns the node of an element.
	NodeOf(css.Element) Node
	// TopLayer lists the modal dialogs and open popovers, lowest first.
	TopLayer() []Node
	// LimitedQuirks reports whether the doctype asks for the old way to make lines.
	LimitedQuirks() bool
	// Scrolled says that an element's scroll offset has changed or, for nil, the viewport's.
	Scrolled(Node)
	// LoadFont returns the web font at a URL, or nil. It runs no script.
	LoadFont(base, url string) *font.File
}

func attr(n Node, name string) string {
	value, _ := n.LookupAttr(name)
	return value
}

func hasAttr(n Node, name string) bool {
	_, ok := n.LookupAttr(name)
	return ok
}

// intAttr reads the digits that start an attribute, up to a limit.
func intAttr(n Node, name string, limit int) (value int, ok bool) {
	for _, c := range attr(n, name) {
		switch {
		case '0' <= c && c <= '9':
			value, ok = min(value*10+int(c-'0'), limit), true
		case ok || c != ' ' && c != '+':
			return value, ok
		}
	}
	return value, ok
}

// countAttr is intAttr for a number that must be positive.
func countAttr(n Node, name string, fallback, limit int) int {
	if value, _ := intAttr(n, name, limit); value > 0 {
		return value
	}
	return fallback
}
