package browser

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// Element returns the element with an id, or nil if it is in no document of the tab.
func (t *Tab) Element(id driver.NodeID) *dom.Node {
	for f := range t.top.walk {
		if n := f.window.doc.ElementWithID(id); n != nil {
			return n
		}
	}
	return nil
}

// Snapshot reads the tab. While nothing changes, it returns the same snapshot.
func (t *Tab) Snapshot() *driver.Frame {
	b := t.browser
	if t.snapshot != nil && t.snapshotAt == t.version() {
		return t.snapshot
	}
	snapshot := t.top.snapshot()
	if !b.Failed() {
		t.snapshot, t.snapshotAt = snapshot, t.version()
	}
	return snapshot
}

// version differs after any change that a snapshot could show, an animation's included.
func (t *Tab) version() int64 {
	var advances int64
	for f := range t.top.walk {
		advances += f.window.doc.Timeline().Advances()
	}
	return t.browser.Version() + advances
}

// A reader takes the snapshot of one document. It allocates from slabs.
type reader struct {
	style    *css.Document
	dialog   *dom.Node // the topmost modal one
	nodes    []driver.Node
	children []*driver.Node
	controls []driver.Control

	concealed []described
}

func (f *Frame) snapshot() *driver.Frame {
	d := f.window.doc
	frame := &driver.Frame{Document: d.ID(), URL: d.Href(), Origin: d.Origin(), Title: d.Title()}
	if root := d.FirstElementChild(); root != nil {
		nodes, controls := countShown(root)

		r := reader{
			style: d.Style(), dialog: d.ModalDialog(),
			nodes: make([]driver.Node, nodes), children: make([]*driver.Node, nodes), controls: make([]driver.Control, controls),
		}
		frame.Root = r.element(root, nil, r.dialog != nil)
		revealArriving(r.style, r.concealed...)
	}
	return frame
}

func hidesChildren(n *dom.Node) bool {
	switch n.LocalName() {
	case "script", "style":
		return true
	case "head", "template", "noscript", "textarea", "iframe":
		return n.Namespace() == css.HTML
	}
	return false
}

func isShown(n *dom.Node) bool { return n.Kind() == dom.ElementNode || n.Kind() == dom.TextNode }

func countShown(n *dom.Node) (nodes, controls int) {
	nodes = 1
	if n.IsField() {
		controls = 1
	}
	if hidesChildren(n) {
		return nodes, controls
	}
	for child := range n.FlatChildren {
		switch child.Kind() {
		case dom.TextNode:
			nodes++
		case dom.ElementNode:
			moreNodes, moreControls := countShown(child)
			nodes, controls = nodes+moreNodes, controls+moreControls
		}
	}
	return nodes, controls
}

func (r *reader) newNode(parent *driver.Node) *driver.Node {
	out := &r.nodes[0]
	r.nodes, out.Parent = r.nodes[1:], parent
	return out
}

func (r *reader) element(n *dom.Node, parent *driver.Node, inert bool) *driver.Node {
	out := r.newNode(parent)
	inert = inert && n != r.dialog || n.HasInertAttr()
	describe(n, out, r.style, inert)
	if out.Facts&concealments != 0 {
		r.concealed = append(r.concealed, described{n, out})
	}
	out.Tree = n.TreeHost().ID()
	if n.Hears("click", "mousedown", "mouseup") {
		out.Facts |= driver.Clickable
	}
	if n.IsField() {
		out.Control, r.controls = &r.controls[0], r.controls[1:]
		*out.Control = describeControl(n)
		out.Control.Form = n.Form().ID()
	}
	if frame := FrameOf(n); frame != nil && !frame.failed && !n.Is("object") && !n.Is("embed") {
		out.Content = frame.snapshot()
	}
	if !hidesChildren(n) {
		r.readChildren(n, out, inert)
	}
	return out
}

func (r *reader) readChildren(n *dom.Node, out *driver.Node, inert bool) {
	count := 0
	for child := range n.FlatChildren {
		if isShown(child) {
			count++
		}
	}
	if count == 0 {
		return
	}
	out.Children, r.children = r.children[:0:count], r.children[count:]
	for child := range n.FlatChildren {
		switch child.Kind() {
		case dom.ElementNode:
			out.Children = append(out.Children, r.element(child, out, inert))
		case dom.TextNode:
			text := r.newNode(out)
			text.Text = child.Data()
			if r.style.TextRendered(n.Styled()) {
				text.Facts = driver.Rendered
			}
			out.Children = append(out.Children, text)
		}
	}
}

// describe fills in what both a snapshot and an inspection say of an element.
func describe(n *dom.Node, out *driver.Node, style *css.Document, inert bool) {
	out.ID, out.Tag, out.Attrs = n.ID(), n.LocalName(), n.ShareAttrs()
	if n.Namespace() != css.HTML {
		out.Tag = strings.ToLower(n.LocalName())
	}
	note := func(fact driver.Facts, holds bool) {
		if holds {
			out.Facts |= fact
		}
	}
	e := n.Styled()
	if style.Rendered(e) {
		out.Facts = driver.Rendered | concealment(n, style)
		note(driver.Pointer, style.HasPointerCursor(e))
		note(driver.Boxed, isPhrase(out.Tag) && (touches(n.PreviousSibling()) || touches(n.NextSibling())) && style.Boxed(e))
	}
	d := n.Document()
	note(driver.Inert, inert)
	note(driver.Focused, d.Focused() == n && d.View().FocusedDocument() == d && !n.Is("body") && !n.Is("iframe"))
	note(driver.Disabled, n.Disabled())
	note(driver.Checked, n.Type().IsCheckable() && n.Checked() || n.Is("option") && n.Selected())
}

func isPhrase(tag string) bool {
	return tag == "span" || tag == "small" || tag == "strong" || tag == "b" || tag == "time" || tag == "label"
}

// touches reports whether a sibling, which may be nil, is more than white space.
func touches(sibling *dom.Node) bool {
	return sibling != nil && (sibling.Kind() != dom.TextNode || strings.Trim(sibling.Data(), " \t\n\f\r") != "")
}

func describeControl(n *dom.Node) driver.Control {
	control := driver.Control{Value: n.Value()}
	if validity := n.Validity(); validity != 0 && n.WillValidate() {
		control.Validity = validity
	}
	return control
}

// Inspect reads one element that is in a frame's document.
func Inspect(n *dom.Node) driver.Element {
	element := read(n)
	element.HearsKeys, element.HearsKeysItself = n.HearsKeys()
	if n.Labelable() {
		for _, label := range n.Labels() {
			element.LabelText += label.TextContent()
		}
	}
	if n.Is("input") {
		element.Generated = generatedAround(n)
	}
	return element
}

func read(n *dom.Node) driver.Element {
	d := n.Document()
	element := driver.Element{FrameURL: d.Href(), Origin: d.Origin(), PageURL: d.Top().Href()}
	describe(n, &element.Node, d.Style(), n.Inert())
	if element.Node.Facts&concealments != 0 {
		revealArriving(d.Style(), described{n, &element.Node})
	}
	if n.IsField() {
		element.Node.Control = new(describeControl(n))
	}
	return element
}

// Query reads the elements of all frames and shadow roots that match a selector.
func (t *Tab) Query(list selector.List) []driver.Element {
	var found []driver.Element
	for f := range t.top.walk {
		if f.failed {
			continue
		}
		f.window.doc.WalkComposed(func(n *dom.Node) {
			if n.Kind() == dom.ElementNode && n.Matches(list, nil) {
				found = append(found, read(n))
			}
		})
	}
	return found
}

// Eval runs a test's script in the top frame, within [Browser.Run].
func (t *Tab) Eval(source string) error { return t.top.window.startHost().Eval(source) }
