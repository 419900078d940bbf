// Package mirror shows a live page as a goquery document, and turns what was done to
// that document into changes of the page.
//
// A shadow root is a template element with shadowrootmode, first in its host, and a
// frame's html element is the child of its iframe. Live values and checked state
// stand where markup has the defaults.
package mirror

import (
	"maps"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Mirror is one reading of a page.
type Mirror struct {
	*goquery.Document

	read map[*html.Node]*driver.DOMNode
	// frames has the document of each iframe that has one.
	frames map[*html.Node]driver.Handle
	// live is what the page is known to hold of each node that it has.
	live    map[*html.Node]state
	created int
}

// A state is a node as it was at one time.
type state struct {
	handle   driver.Handle
	data     string
	attrs    []html.Attribute
	children []*html.Node
	text     string // of a textarea
}

func stateOf(n *html.Node, handle driver.Handle) state {
	s := state{handle: handle, data: n.Data, attrs: slices.Clone(n.Attr), children: slices.Collect(n.ChildNodes())}
	if is(n, atom.Textarea) {
		s.text = textOf(n)
	}
	return s
}

// Document returns the page to be read, for less than [New] costs.
func Document(top *driver.DOMNode) *goquery.Document {
	return goquery.NewDocumentFromNode(new(Mirror).build(top))
}

// New returns the page to be changed.
func New(top *driver.DOMNode) *Mirror {
	m := &Mirror{read: map[*html.Node]*driver.DOMNode{}, frames: map[*html.Node]driver.Handle{}, live: map[*html.Node]state{}}
	m.Document = goquery.NewDocumentFromNode(m.build(top))
	for n, read := range m.read {
		m.live[n] = stateOf(n, read.Handle)
	}
	return m
}

// Element selects the element with an id of the backend's, if the page had it.
func (m *Mirror) Element(id driver.NodeID) *goquery.Selection {
	for n, read := range m.read {
		if read.ID == id && id != 0 {
			return m.FindNodes(n)
		}
	}
	return m.FindNodes()
}

// Handle returns that of a selection's first element, which the page has or had.
func (m *Mirror) Handle(element *goquery.Selection) driver.Handle {
	return m.live[element.Get(0)].handle
}

// Checkpoint returns a function that puts the document back as the page has it now.
func (m *Mirror) Checkpoint() (restore func()) {
	saved := maps.Clone(m.live)
	return func() {
		for n := range m.live {
			for n.FirstChild != nil {
				n.RemoveChild(n.FirstChild)
			}
		}
		for n, s := range saved {
			n.Data, n.Attr = s.data, slices.Clone(s.attrs)
			for _, child := range s.children {
				n.AppendChild(child)
			}
		}
	}
}

const shadowMode = "shadowrootmode"

var nodeTypes = map[driver.DOMKind]html.NodeType{
	driver.DOMText: html.TextNode, driver.DOMComment: html.CommentNode, driver.DOMDocument: html.DocumentNode,
}

func (m *Mirror) build(read *driver.DOMNode) *html.Node {
	var n *html.Node
	switch read.Kind {
	case driver.DOMElement:
		n = element(read)
	case driver.DOMShadowRoot:
		n = &html.Node{Type: html.ElementNode, Data: "template", DataAtom: atom.Template, Attr: []html.Attribute{{Key: shadowMode, Val: read.Name}}}
	case driver.DOMDoctype:
		n = &html.Node{Type: html.DoctypeNode, Data: read.Name}
	default:
		n = &html.Node{Type: nodeTypes[read.Kind], Data: read.Data}
	}
	if m.read != nil {
		m.read[n] = read
	}
	if is(n, atom.Textarea) {
		n.AppendChild(&html.Node{Type: html.TextNode, Data: read.Value})
		return n
	}
	children := read.Children
	if len(children) > 0 && children[len(children)-1].Kind == driver.DOMDocument {
		document := children[len(children)-1]
		children = slices.DeleteFunc(slices.Clone(document.Children), func(child *driver.DOMNode) bool { return child.Kind != driver.DOMElement })
		if m.frames != nil {
			m.frames[n] = document.Handle
		}
	}
	for _, child := range children {
		n.AppendChild(m.build(child))
	}
	return n
}

func element(read *driver.DOMNode) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: read.Name, DataAtom: atom.Lookup([]byte(read.Name)), Namespace: read.Namespace}
	n.Attr = make([]html.Attribute, len(read.Attrs))
	for i, attr := range read.Attrs {
		n.Attr[i] = html.Attribute{Key: attr.Name, Val: attr.Value}
	}
	switch name := liveAttr(n); name {
	case "":
	case "value":
		_, has := lookup(n.Attr, name)
		setAttr(n, name, read.Value, has || read.Value != "")
	default:
		setAttr(n, name, "", read.Checked)
	}
	return n
}

// liveAttr names the attribute that shows a control's live state, if it has one.
func liveAttr(n *html.Node) string {
	if is(n, atom.Option) {
		return "selected"
	}
	if !is(n, atom.Input) {
		return ""
	}
	switch kind, _ := lookup(n.Attr, "type"); strings.ToLower(kind) {
	case "checkbox", "radio":
		return "checked"
	case "hidden", "submit", "reset", "button", "image":
		return "" // its value is its attribute
	}
	return "value"
}

func is(n *html.Node, tag atom.Atom) bool {
	return n.Type == html.ElementNode && n.Namespace == "" && n.Data == tag.String()
}

func lookup(attrs []html.Attribute, name string) (string, bool) {
	for _, attr := range attrs {
		if nameOf(attr) == name {
			return attr.Val, true
		}
	}
	return "", false
}

func nameOf(attr html.Attribute) string {
	if attr.Namespace != "" {
		return attr.Namespace + ":" + attr.Key
	}
	return attr.Key
}

func setAttr(n *html.Node, name, value string, present bool) {
	i := slices.IndexFunc(n.Attr, func(attr html.Attribute) bool { return attr.Key == name })
	switch {
	case present && i >= 0:
		n.Attr[i].Val = value
	case present:
		n.Attr = append(n.Attr, html.Attribute{Key: name, Val: value})
	case i >= 0:
		n.Attr = slices.Delete(n.Attr, i, i+1)
	}
}
