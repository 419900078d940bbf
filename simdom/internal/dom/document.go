package dom

import (
	"cmp"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// A ReadyState is a document's readyState.
type ReadyState string

// The ready states.
const (
	Loading     ReadyState = "loading"
	Interactive ReadyState = "interactive"
	Complete    ReadyState = "complete"
)

// A Document is a document node with its state. As a [Target] or a parent, use
// its Node: &d.Node.
type Document struct {
	Node
	// Observed has every change reported to [ScriptHost.Mutated].
	Observed bool

	agent  *Agent
	view   View // nil for an inert document
	home   View // whose scripts can reach it
	closed bool // its frame has moved on
	inert  *Document

	id       driver.DocumentID
	url      *fetch.URL
	href     string     // url, serialised
	base     *fetch.URL // nil until asked for
	aboutURL *fetch.URL // what stands in for about:blank and about:srcdoc
	origin   string
	charset  fetch.Charset
	quirks   bool
	// limitedQuirks is set if the doctype asks only for the old way to make lines.
	limitedQuirks bool
	xml           bool
	contentType   string // "" for text/html

	// These are set for good when the first comes, and spare other documents some work.
	hasRanges, hasCustomControls bool

	version, shape, formsVersion, classes int64
	controlNames                          map[string]bool // every id and name that a control, a form or embedded content here has had
	elements                              int
	bases, titles                         int     // connected, so that no walk looks for them in vain
	known                                 []*Node // by serial; nil while disconnected
	checkedRadios                         map[radioGroup]*Node
	focusedRadios                         map[radioGroup]*Node // the last of each group to have had focus
	openDetails                           map[detailsGroup]*Node

	style       *css.Document
	dirtySheets []*scope
	layout      *layout.Document
	viewportAt  int64 // the agent's version
	scrolling

	pointer
	focused        *Node
	focusPassing   *Node // while focus moves, the nearest element around both ends, which keeps :focus-within
	tabStart       *Node // where Tab goes on from while nothing has focus
	focusCheck     *loop.Task
	focusCheckedAt int64 // a version
	focusVisible   bool
	autofocus      []*Node
	autofocused    bool
	topLayer       []*Node // open popovers and dialogs, lowest first; one that is not modal is here only to be dismissed
	closeWatchers  []*closeWatcher
	list           openList
	caret          caret // as the last selectionchange left it
	selection      DocumentSelection
	typing         typingStyle
	styleWithCSS   bool
	designMode     bool
	paragraphTag   string // that Enter makes in editable content, if not div

	markup        string
	parser        *builder // while it runs
	declaration   XMLDeclaration
	moving        bool // in MoveBefore
	constructing  int  // custom elements that the parser is making
	ready         ReadyState
	currentScript *Node
	hidden        bool  // pagehide has fired
	target        *Node // of the URL's fragment
}

func (a *Agent) newDocument(url *fetch.URL) *Document {
	d := &Document{agent: a, url: url, href: url.String(), charset: fetch.UTF8, style: css.NewDocument()}
	d.Node = Node{kind: DocumentNode, doc: d, flags: connected}
	d.scope = &scope{root: &d.Node}
	d.layout = layout.NewDocument((*layoutHost)(d))
	d.style.Layout = d.layout
	d.ready, d.style.ResolveURL = Complete, d.resolveStyleURL
	d.invalidateForms()
	return d
}

// newInertDocument returns an empty document that no frame shows, as DOMParser makes.
func (d *Document) newInertDocument() *Document {
	inert := d.agent.newDocument(d.url)
	inert.home, inert.origin, inert.aboutURL = d.home, d.origin, d.aboutURL
	return inert
}

// CreateDocument returns an empty document that no frame shows, with a type such as "application/xml".
func (d *Document) CreateDocument(contentType string) *Document {
	created := d.newInertDocument()
	created.SetContentType(contentType)
	created.url, created.aboutURL = aboutBlank(), nil
	created.href = created.url.String()
	return created
}

func aboutBlank() *fetch.URL {
	url, _ := fetch.ParseURL("about:blank", nil)
	return url
}

// ContentType is contentType.
func (d *Document) ContentType() string { return cmp.Or(d.contentType, "text/html") }

// SetContentType sets the type of a new document, which decides whether it is XML.
func (d *Document) SetContentType(mediaType string) {
	d.contentType, d.xml = mediaType, IsXML(mediaType)
	d.style.XML = d.xml
}

// IsXML reports whether a media type, in lower case, is one of XML's.
func IsXML(mediaType string) bool {
	return mediaType == "text/xml" || mediaType == "application/xml" || strings.HasSuffix(mediaType, "+xml")
}

// XML reports whether the document is XML, and not HTML.
func (d *Document) XML() bool { return d.xml }

// Doctype returns the doctype, or nil.
func (d *Document) Doctype() *Node {
	child := d.first
	for child != nil && child.kind != DoctypeNode {
		child = child.next
	}
	return child
}

// CreateDoctype makes a doctype. Its ids are its attributes "public" and "system".
func (d *Document) CreateDoctype(name, publicID, systemID string) *Node {
	return &Node{kind: DoctypeNode, tag: name, doc: d, attrs: []Attr{{Name: "public", Value: publicID}, {Name: "system", Value: systemID}}}
}

func (d *Document) templateOwner() *Document {
	if d.inert == nil {
		d.inert = d.newInertDocument()
		d.inert.inert, d.inert.xml = d.inert, d.xml
	}
	return d.inert
}

// touch notes a change to anything that a snapshot can show.
func (d *Document) touch() {
	d.agent.version++
	d.version = d.agent.version
}

// stateChanged is touch for a change that a pseudo-class may see. The cascade
// is told apart of the elements whose place or attributes have changed.
func (d *Document) stateChanged() {
	d.touch()
	d.style.StateChanged()
}

// invalidateShape notes a change to the tree, or to an attribute that ties elements together.
func (d *Document) invalidateShape() {
	d.stateChanged()
	d.shape = d.version
}

// invalidateForms is invalidateShape for a change that may give a control another form
// or label. A change of text alone, as a page makes with each key, does not.
func (d *Document) invalidateForms() {
	d.invalidateShape()
	d.formsVersion = d.version
}

// Version differs after any change to a node that the document owns.
func (d *Document) Version() int64 { return d.version }

// Shape is like Version, but differs only after a change to the tree, or to an
// attribute that ties elements together, such as id, name or form.
func (d *Document) Shape() int64 { return d.shape }

// Classes is like Shape, but differs after a change to a class attribute too.
func (d *Document) Classes() int64 { return max(d.shape, d.classes) }

// Active reports whether a frame shows the document.
func (d *Document) Active() bool { return d.view != nil && !d.closed }

func (d *Document) scripting() bool { return d.view != nil && d.view.AllowsScripts() }

// View returns the document's window, or nil for an inert document.
func (d *Document) View() View { return d.view }

// Home returns the window that the document has or was made by.
func (d *Document) Home() View { return d.home }

// Agent returns what the document shares with the others of its browser.
func (d *Document) Agent() *Agent { return d.agent }

// ID tells the document from all others that its browser has shown.
func (d *Document) ID() driver.DocumentID { return d.id }

// Href is the document's URL, serialised.
func (d *Document) Href() string { return d.href }

// ElementCount is the number of elements that are connected to the document.
func (d *Document) ElementCount() int { return d.elements }

// URL returns the document's URL.
func (d *Document) URL() *fetch.URL { return d.url }

// Origin returns the serialised origin, which may be [driver.OpaqueOrigin].
func (d *Document) Origin() string { return d.origin }

// SameOrigin reports whether the scripts of one document may reach into the other.
func (d *Document) SameOrigin(other *Document) bool {
	return d.home == other.home || d.origin == other.origin && d.origin != driver.OpaqueOrigin
}

// Charset returns the encoding that the document was read in.
func (d *Document) Charset() fetch.Charset { return d.charset }

// Quirks reports whether the document is in quirks mode.
func (d *Document) Quirks() bool { return d.quirks }

// ReadyState returns how far the document has loaded.
func (d *Document) ReadyState() ReadyState { return d.ready }

// Hidden is document.hidden.
func (d *Document) Hidden() bool { return d.hidden }

// CurrentScript returns the classic script element that is running, or nil.
func (d *Document) CurrentScript() *Node { return d.currentScript }

// FallbackURL is the URL that relative ones and cookies go by, without a base element.
func (d *Document) FallbackURL() *fetch.URL {
	if d.aboutURL != nil {
		return d.aboutURL
	}
	return d.url
}

// BaseURL returns what relative URLs resolve against.
func (d *Document) BaseURL() *fetch.URL {
	if d.base == nil {
		d.base = d.FallbackURL()
		if base := d.BaseWith("href"); base != nil {
			if u, err := d.base.Parse(base.Attr("href")); err == nil && d.allowsBase(u) {
				d.base = u
			}
		}
	}
	return d.base
}

// BaseWith returns the first base element that has an attribute, or nil.
func (d *Document) BaseWith(attr string) *Node {
	if d.bases == 0 {
		return nil
	}
	for el := range d.Descendants() {
		if el.Is("base") && el.HasAttr(attr) {
			return el
		}
	}
	return nil
}

// ResolveURL parses a URL against the base URL. Its query is in the document's encoding.
func (d *Document) ResolveURL(ref string) (*fetch.URL, error) {
	return d.BaseURL().Parse(d.charset.ASCIICompatible().EncodeQuery(ref))
}

// Head returns the head element, or nil.
func (d *Document) Head() *Node {
	if root := d.FirstElementChild(); root.Is("html") {
		return root.firstChildNamed("head")
	}
	return nil
}

// Body returns the body or frameset element, or nil.
func (d *Document) Body() *Node {
	if root := d.FirstElementChild(); root.Is("html") {
		for child := root.first; child != nil; child = child.next {
			if child.Is("body") || child.Is("frameset") {
				return child
			}
		}
	}
	return nil
}

func (d *Document) titleElement() *Node {
	if d.titles == 0 {
		return nil
	}
	for el := range d.Descendants() {
		if el.Is("title") {
			return el
		}
	}
	return nil
}

// Title is document.title.
func (d *Document) Title() string {
	if title := d.titleElement(); title != nil {
		return collapseSpace(title.ChildText())
	}
	return ""
}

// SetTitle sets document.title.
func (d *Document) SetTitle(text string) {
	title := d.titleElement()
	if head := d.Head(); title == nil && head != nil {
		title = d.CreateElement(css.HTML, "title")
		head.splice([]*Node{title}, nil, nil)
	}
	if title != nil {
		title.SetTextContent(text)
	}
}

// CreateElement makes an element. The caller checks the name and folds its case.
func (d *Document) CreateElement(namespace css.Namespace, localName string) *Node {
	return d.CreateElementNS(Name{Namespace: namespaceURIs[namespace], Local: localName})
}

// CreateHTMLElement makes an HTML element.
func (d *Document) CreateHTMLElement(tag string) *Node { return d.CreateElement(css.HTML, tag) }

// CreateElementNS makes an element of any name. It is not a custom one yet.
func (d *Document) CreateElementNS(name Name) *Node {
	n := &Node{kind: ElementNode, doc: d}
	n.setName(name)
	n.initElement()
	return n
}

// SetPrefix gives a new element a prefix.
func (n *Node) SetPrefix(prefix string) {
	n.setName(Name{Namespace: n.Name().Namespace, Prefix: prefix, Local: n.tag})
}

// CreateText makes a text node.
func (d *Document) CreateText(data string) *Node { return &Node{kind: TextNode, data: data, doc: d} }

// CreateComment makes a comment.
func (d *Document) CreateComment(data string) *Node {
	return &Node{kind: CommentNode, data: data, doc: d}
}

// CreateFragment makes an empty document fragment.
func (d *Document) CreateFragment() *Node { return &Node{kind: FragmentNode, doc: d} }

func (d *Document) allowsBase(url *fetch.URL) bool {
	return url.Scheme() != "data" && url.Scheme() != "javascript" && (d.view == nil || d.view.AllowsBase(url))
}
