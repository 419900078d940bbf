package dom

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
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
	// Observed has every change reported to [Host.Mutated].
	Observed bool

	browser *Browser
	window  *Window // nil for an inert document
	realm   *Window // whose scripts can reach it
	inert   *Document

	id       driver.DocumentID
	url      *fetch.URL
	href     string     // url, serialised
	base     *fetch.URL // nil until asked for
	aboutURL *fetch.URL // what stands in for about:blank and about:srcdoc
	origin   string
	referrer string
	charset  fetch.Charset
	sandbox  sandbox
	policies csp.Policies
	status   int
	quirks   bool

	referrerPolicy fetch.ReferrerPolicy

	version, shape, ties, classes int64
	controlNames                  map[string]bool // every id and name that a control here has had
	elements                      int
	bases, titles                 int     // connected, so that no walk looks for them in vain
	known                         []*Node // by serial; nil while disconnected
	checkedRadios                 map[radioGroup]*Node
	focusedRadios                 map[radioGroup]*Node // the last of each group to have had focus
	openDetails                   map[detailsGroup]*Node

	style       *css.Document
	dirtySheets []*scope
	viewportAt  int64 // the version of the parent document

	focused, hovered, pressed *Node
	tabStart                  *Node // where Tab goes on from while nothing has focus
	focusCheck                *loop.Task
	focusCheckedAt            int64 // a version
	focusVisible              bool
	autofocus                 []*Node
	autofocused               bool
	topLayer                  []*Node // open popovers and dialogs, lowest first; one that is not modal is here only to be dismissed
	list                      openList
	caret                     caret // as the last selectionchange left it
	contentSelected           bool  // all of the focused editable content is selected; else the caret is at its end

	loading
}

func (b *Browser) newDocument(url *fetch.URL) *Document {
	d := &Document{browser: b, url: url, href: url.String(), charset: fetch.UTF8, style: css.NewDocument()}
	d.Node = Node{kind: DocumentNode, doc: d, flags: connected}
	d.scope = &scope{root: &d.Node}
	d.ready = Complete
	d.retied()
	return d
}

// newInertDocument returns an empty document that no frame shows, as DOMParser makes.
func (d *Document) newInertDocument() *Document {
	inert := d.browser.newDocument(d.url)
	inert.realm, inert.origin, inert.aboutURL = d.realm, d.origin, d.aboutURL
	return inert
}

func (d *Document) templateOwner() *Document {
	if d.window == nil {
		return d
	}
	if d.inert == nil {
		d.inert = d.newInertDocument()
	}
	return d.inert
}

// changed notes a change to anything that a selector or a snapshot can show.
func (d *Document) changed() {
	d.stateChanged()
	d.style.Invalidate()
}

// stateChanged notes a change to no more than focus, hover or the state of controls.
func (d *Document) stateChanged() {
	d.browser.version++
	d.version = d.browser.version
	d.style.StateChanged()
}

// reshaped notes a change to the tree, or to an attribute that ties elements together.
func (d *Document) reshaped() {
	d.changed()
	d.shape = d.version
}

// retied is reshaped for a change that may tie a control to another form or label.
// A change of text alone, as a page makes with each key, does not.
func (d *Document) retied() {
	d.reshaped()
	d.ties = d.version
}

// Version differs after any change to a node that the document owns.
func (d *Document) Version() int64 { return d.version }

// Shape is like Version, but differs only after a change to the tree, or to an
// attribute that ties elements together, such as id, name or form.
func (d *Document) Shape() int64 { return d.shape }

// Classes is like Shape, but differs after a change to a class attribute too.
func (d *Document) Classes() int64 { return max(d.shape, d.classes) }

func (d *Document) active() bool { return d.window != nil && !d.window.closed }

func (d *Document) scripting() bool { return d.window != nil && d.sandbox&noScripts == 0 }

// Window returns the document's window, or nil for an inert document.
func (d *Document) Window() *Window { return d.window }

// Realm returns the window that the document has or was made by.
func (d *Document) Realm() *Window { return d.realm }

// URL returns the document's URL.
func (d *Document) URL() *fetch.URL { return d.url }

// Origin returns the serialised origin, which may be [driver.OpaqueOrigin].
func (d *Document) Origin() string { return d.origin }

// SameOrigin reports whether the scripts of one document may reach into the other.
func (d *Document) SameOrigin(other *Document) bool {
	return d.realm == other.realm || d.origin == other.origin && d.origin != driver.OpaqueOrigin
}

// Referrer is document.referrer.
func (d *Document) Referrer() string { return d.referrer }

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

// ownURL is the URL that relative ones and cookies go by, without a base element.
func (d *Document) ownURL() *fetch.URL {
	if d.aboutURL != nil {
		return d.aboutURL
	}
	return d.url
}

// BaseURL returns what relative URLs resolve against.
func (d *Document) BaseURL() *fetch.URL {
	if d.base == nil {
		d.base = d.ownURL()
		if base := d.baseWith("href"); base != nil {
			if u, err := d.base.Parse(base.Attr("href")); err == nil && u.Scheme() != "data" && u.Scheme() != "javascript" {
				d.base = u
			}
		}
	}
	return d.base
}

func (d *Document) baseWith(attr string) *Node {
	if d.bases == 0 {
		return nil
	}
	for el := range d.Descendants() {
		if el.is("base") && el.HasAttr(attr) {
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
	if root := d.FirstElementChild(); root != nil {
		return root.firstChildNamed("head")
	}
	return nil
}

// Body returns the body or frameset element, or nil.
func (d *Document) Body() *Node {
	if root := d.FirstElementChild(); root != nil {
		for child := root.first; child != nil; child = child.next {
			if child.is("body") || child.is("frameset") {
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
		if el.is("title") {
			return el
		}
	}
	return nil
}

// Title is document.title.
func (d *Document) Title() string {
	if title := d.titleElement(); title != nil {
		return collapseSpace(title.childText())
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
	n := &Node{kind: ElementNode, namespace: namespace, tag: localName, doc: d}
	n.initElement()
	return n
}

// CreateText makes a text node.
func (d *Document) CreateText(data string) *Node { return &Node{kind: TextNode, data: data, doc: d} }

// CreateComment makes a comment.
func (d *Document) CreateComment(data string) *Node {
	return &Node{kind: CommentNode, data: data, doc: d}
}

// CreateFragment makes an empty document fragment.
func (d *Document) CreateFragment() *Node { return &Node{kind: FragmentNode, doc: d} }

// Cookie is document.cookie.
func (d *Document) Cookie() string {
	client := &d.browser.client
	return client.Jar.Header(d.ownURL(), d.cookieAccess(), client.Now())
}

// SetCookie sets document.cookie.
func (d *Document) SetCookie(line string) {
	client := &d.browser.client
	client.Jar.Store(d.ownURL(), line, d.cookieAccess(), client.Now())
}

func (d *Document) cookieAccess() fetch.Access {
	if d.source().ThirdParty {
		return fetch.ThirdPartyScript
	}
	return fetch.Script
}

func (d *Document) source() fetch.Source {
	s := fetch.Source{URL: d.ownURL(), Origin: d.origin, ReferrerPolicy: d.referrerPolicy}
	for f := d.realm.frame.parent; f != nil && !s.ThirdParty; f = f.parent {
		s.ThirdParty = d.origin == driver.OpaqueOrigin || fetch.Site(f.window.doc.ownURL()) != fetch.Site(s.URL)
	}
	return s
}
