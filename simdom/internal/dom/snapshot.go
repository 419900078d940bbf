package dom

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// serialBits is the part of a node id that counts within its document.
const serialBits = 32

func (n *Node) id() driver.NodeID {
	if n == nil {
		return 0
	}
	d := n.doc
	if n.serial == 0 {
		d.known = append(d.known, n)
		n.serial = uint32(len(d.known))
	}
	return driver.NodeID(d.id)<<serialBits | driver.NodeID(n.serial)
}

// Element returns the element with an id, or nil if it is in no document of the tab.
func (t *Tab) Element(id driver.NodeID) *Node {
	index := int64(id)&(1<<serialBits-1) - 1
	for f := range t.top.walk {
		if d := f.window.doc; d.id == driver.DocumentID(id>>serialBits) && 0 <= index && index < int64(len(d.known)) {
			return d.known[index]
		}
	}
	return nil
}

// Snapshot reads the tab. While nothing changes, it returns the same snapshot.
func (t *Tab) Snapshot() *driver.Frame {
	b := t.browser
	if t.snapshot != nil && t.snapshotAt == b.version {
		return t.snapshot
	}
	snapshot := t.top.snapshot()
	if !b.Failed() {
		t.snapshot, t.snapshotAt = snapshot, b.version
	}
	return snapshot
}

// A reader takes the snapshot of one document. It allocates from slabs.
type reader struct {
	style    *css.Document
	dialog   *Node // the topmost modal one
	nodes    []driver.Node
	children []*driver.Node
	controls []driver.Control
}

func (f *Frame) snapshot() *driver.Frame {
	d := f.window.doc
	frame := &driver.Frame{Document: d.id, URL: d.href, Origin: d.origin, Title: d.Title()}
	if root := d.FirstElementChild(); root != nil {
		nodes, controls := root.countShown()
		if d.known == nil {
			d.known = make([]*Node, 0, d.elements)
		}
		r := reader{
			style: d.Style(), dialog: d.modalDialog(),
			nodes: make([]driver.Node, nodes), children: make([]*driver.Node, nodes), controls: make([]driver.Control, controls),
		}
		frame.Root = r.element(root, nil, r.dialog != nil)
	}
	return frame
}

func (n *Node) hidesChildren() bool {
	switch n.tag {
	case "script", "style":
		return true
	case "head", "template", "noscript", "textarea", "iframe":
		return n.namespace == css.HTML
	}
	return false
}

func (n *Node) isShown() bool { return n.kind == ElementNode || n.kind == TextNode }

func (n *Node) isField() bool {
	return n.control != nil && (n.tag == "input" || n.tag == "textarea" || n.tag == "select" || n.tag == "button")
}

func (n *Node) countShown() (nodes, controls int) {
	if nodes = 1; n.isField() {
		controls = 1
	}
	if n.hidesChildren() {
		return nodes, controls
	}
	for child := range n.flatChildren {
		switch child.kind {
		case TextNode:
			nodes++
		case ElementNode:
			moreNodes, moreControls := child.countShown()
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

func (r *reader) element(n *Node, parent *driver.Node, inert bool) *driver.Node {
	out := r.newNode(parent)
	inert = inert && n != r.dialog || n.hasInertAttr()
	n.describe(out, r.style, inert)
	out.Tree = n.scope.host.id()
	if n.rare != nil && n.rare.events.Hears("click", "mousedown", "mouseup") {
		out.Facts |= driver.Clickable
	}
	if n.isField() {
		out.Control, r.controls = &r.controls[0], r.controls[1:]
		*out.Control = n.describeControl()
		out.Control.Form = n.Form().id()
	}
	if frame := n.ContentFrame(); frame != nil && !frame.failed {
		out.Content = frame.snapshot()
	}
	if !n.hidesChildren() {
		r.readChildren(n, out, inert)
	}
	return out
}

func (r *reader) readChildren(n *Node, out *driver.Node, inert bool) {
	count := 0
	for child := range n.flatChildren {
		if child.isShown() {
			count++
		}
	}
	if count == 0 {
		return
	}
	out.Children, r.children = r.children[:0:count], r.children[count:]
	for child := range n.flatChildren {
		switch child.kind {
		case ElementNode:
			out.Children = append(out.Children, r.element(child, out, inert))
		case TextNode:
			text := r.newNode(out)
			if text.Text = child.data; r.style.TextRendered(n.Styled()) {
				text.Facts = driver.Rendered
			}
			out.Children = append(out.Children, text)
		}
	}
}

// describe fills in what both a snapshot and an inspection say of an element.
func (n *Node) describe(out *driver.Node, style *css.Document, inert bool) {
	out.ID, out.Tag, out.Attrs = n.id(), n.tag, n.shareAttrs()
	if n.namespace != css.HTML {
		out.Tag = strings.ToLower(n.tag)
	}
	note := func(fact driver.Facts, holds bool) {
		if holds {
			out.Facts |= fact
		}
	}
	e := n.Styled()
	if style.Rendered(e) {
		out.Facts = driver.Rendered
		concealable := n.isField() && n.tag != "button" || n.is("iframe")
		note(driver.Transparent, (concealable || n.HasAttr("aria-modal")) && style.Transparent(e))
		note(driver.OutOfSight, concealable && style.OutOfSight(e))
	}
	d := n.doc
	note(driver.Inert, inert)
	note(driver.Focused, d.focused == n && d.window.frame.tab.focus == d.window.frame && !n.is("body") && !n.is("iframe"))
	note(driver.Disabled, n.Disabled())
	note(driver.Checked, n.Type().IsCheckable() && n.Checked() || n.is("option") && n.Selected())
}

func (n *Node) describeControl() driver.Control {
	control := driver.Control{Value: n.Value()}
	if validity := n.Validity(); validity != 0 && n.WillValidate() {
		control.Validity = validity
	}
	return control
}

// Inspect reads one element that is in a frame's document.
func (n *Node) Inspect() driver.Element {
	element := n.read()
	element.HearsKeys = n.hearsKeys()
	if n.labelable() {
		for _, label := range n.Labels() {
			element.LabelText += label.TextContent()
		}
	}
	return element
}

func (n *Node) read() driver.Element {
	d := n.doc
	element := driver.Element{FrameURL: d.href, Origin: d.origin, PageURL: d.window.frame.tab.top.window.doc.href}
	n.describe(&element.Node, d.Style(), n.Inert())
	if n.isField() {
		element.Node.Control = new(n.describeControl())
	}
	return element
}

// Query reads the elements of all frames and shadow roots that match a selector.
func (t *Tab) Query(selector *css.Selector) []driver.Element {
	var found []driver.Element
	for f := range t.top.walk {
		if f.failed {
			continue
		}
		f.window.doc.walkComposed(func(n *Node) {
			if n.kind == ElementNode && n.Matches(selector, nil) {
				found = append(found, n.read())
			}
		})
	}
	return found
}

// Eval runs a test's script in the top frame, within [Browser.Run].
func (t *Tab) Eval(source string) error { return t.top.window.startHost().Eval(source) }
