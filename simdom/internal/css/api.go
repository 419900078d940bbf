package css

import "errors"

type notes struct{}

// A Viewport is the size of a frame in CSS pixels.
type Viewport struct{ Width, Height float64 }

// A Document styles the elements of one document.
type Document struct {
	// Quirks is set in quirks mode. Call Invalidate after changing a field.
	Quirks   bool
	Viewport Viewport
}

// NewDocument returns a Document with a viewport of 1280 by 720.
func NewDocument() *Document { return &Document{Viewport: Viewport{1280, 720}} }

// Invalidate forgets all styles and matches, in constant time. Call it after
// any change to the nodes, their attributes or their states.
func (d *Document) Invalidate() {}

// A Tree holds the style sheets of a document or of one shadow root.
type Tree struct{ host Element }

// NewTree returns the Tree of host's shadow root or, for a nil host, of the
// document itself.
func (d *Document) NewTree(host Element) *Tree { return &Tree{host} }

// A Source is a style sheet as a tree uses it.
type Source struct {
	Sheet *Sheet
	// Media is the media attribute.
	Media string
	// Owner is the style or link element, or nil for an adopted sheet.
	Owner Element
}

// SetSheets replaces the tree's sheets, which are given in tree order.
func (t *Tree) SetSheets(sources []Source) {}

// A Sheet is a parsed style sheet with those that it imports.
type Sheet struct{}

// A Loader fetches the sheet that an @import names. It resolves ref against
// base and returns the sheet's own URL, after redirects, with its text.
type Loader func(base, ref string) (url, text string, ok bool)

// Parse reads a style sheet and loads its imports, which are skipped if load is
// nil. As in a browser, what is malformed is dropped and the rest is kept.
func Parse(text, url string, load Loader) *Sheet { return &Sheet{} }

// Rendered reports whether e is laid out, is not skipped and has visibility:
// visible, as the fact of that name in a snapshot.
func (d *Document) Rendered(e Element) bool { return true }

// TextRendered is Rendered for a text node whose parent in the flat tree is parent.
func (d *Document) TextRendered(parent Element) bool { return true }

// LaidOut reports whether e has a box, even an invisible one.
func (d *Document) LaidOut(e Element) bool { return true }

// Transparent reports whether e or an ancestor has opacity 0.
func (d *Document) Transparent(e Element) bool { return false }

// OutOfSight estimates whether the rendered element e is off the page, at most
// a pixel wide or high, or clipped to that.
func (d *Document) OutOfSight(e Element) bool { return false }

// FrameViewport estimates the viewport of the document in an iframe.
func (d *Document) FrameViewport(iframe Element) Viewport { return Viewport{300, 150} }

// Computed returns a property's value as getComputedStyle gives it. It reports
// false for a property whose value the cascade doesn't know.
func (d *Document) Computed(e Element, property string) (value string, known bool) { return "", false }

// MatchMedia evaluates a media query list.
func (d *Document) MatchMedia(query string) bool { return false }

// Supports evaluates a condition as CSS.supports with one argument does.
func Supports(condition string) bool { return false }

// SupportsValue is CSS.supports with two arguments.
func SupportsValue(property, value string) bool { return false }

// IsProperty reports whether Chrome has a property, named with hyphens.
func IsProperty(name string) bool { return false }

// A Selector is a parsed selector list.
type Selector struct{}

// ParseSelector reads a selector list. It fails where Chrome throws a SyntaxError.
func ParseSelector(text string) (*Selector, error) { return nil, errors.ErrUnsupported }

// Matches reports whether s matches e, which need not be connected. The
// element that :scope stands for is scope or, if that is nil, the root element.
func (d *Document) Matches(s *Selector, e, scope Element) bool { return false }

// A Declaration is one property of a [Block].
type Declaration struct {
	Property, Value string
	Important       bool
}

// A Block is the content of a style attribute, as element.style shows it.
type Block []Declaration

// ParseBlock reads a style attribute.
func ParseBlock(text string) Block { return nil }

// Get returns a property's declaration, or the zero Declaration.
func (b Block) Get(property string) Declaration { return Declaration{} }

// Set is setProperty: an empty value removes the property, and an invalid one
// is ignored. It reports whether the block changed.
func (b *Block) Set(property, value string, important bool) bool { return false }

// String is the block's cssText.
func (b Block) String() string { return "" }
