package mirror

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// redacted stands in the mirror where the page has a protected value.
const redacted = "[redacted]"

var errRedacted = errors.New(`the change would write "` + redacted + `" over a protected value; leave that text or attribute as it is, or replace all of it`)

// Changes returns what makes the page like the document, and takes that as done. A
// node that stays in the document stays the same node in the page.
func (m *Mirror) Changes() ([]driver.DOMChange, error) {
	root := m.Nodes[0]
	d := differ{Mirror: m, present: map[*html.Node]bool{}}
	for n := range root.Descendants() {
		d.present[n] = true
	}
	d.update(root)
	if slices.ContainsFunc(d.changes, func(c driver.DOMChange) bool { return strings.Contains(c.Value, redacted) }) {
		return nil, errRedacted
	}
	return d.changes, nil
}

type differ struct {
	*Mirror
	present map[*html.Node]bool
	changes []driver.DOMChange
}

func (d *differ) add(change driver.DOMChange) { d.changes = append(d.changes, change) }

// update brings a node of the page, and all below it, up to date.
func (d *differ) update(n *html.Node) {
	was := d.live[n]
	now := stateOf(n, was.handle)
	switch {
	case n.Type == html.ElementNode && !isShadowRoot(n):
		d.updateAttrs(n, was)
	case n.Data != was.data:
		d.add(driver.DOMChange{Op: driver.SetData, Node: was.handle, Value: n.Data})
	}
	switch {
	case !is(n, atom.Textarea):
		d.updateChildren(n, was)
	case now.text != was.text && now.text != redacted: // its children show its value, and are not the page's
		d.add(driver.DOMChange{Op: driver.SetValue, Node: was.handle, Value: now.text})
	}
	d.live[n] = now
}

func (d *differ) updateAttrs(n *html.Node, was state) {
	live := liveAttr(n)
	if d.read[n] == nil {
		live = "" // a new control starts from its attributes
	}
	change := func(name, value string, present bool) {
		switch {
		case name == "value" && value == redacted && d.read[n] == nil: // a copy of a protected control starts empty
		case name == live && live == "value":
			d.add(driver.DOMChange{Op: driver.SetValue, Node: was.handle, Value: value})
		case name == live:
			d.add(driver.DOMChange{Op: driver.SetChecked, Node: was.handle, Checked: present})
		case present:
			d.add(driver.DOMChange{Op: driver.SetAttr, Node: was.handle, Name: name, Value: value})
		default:
			d.add(driver.DOMChange{Op: driver.RemoveAttr, Node: was.handle, Name: name})
		}
	}
	for _, attr := range was.attrs {
		if _, kept := lookup(n.Attr, nameOf(attr)); !kept {
			change(nameOf(attr), "", false)
		}
	}
	for _, attr := range n.Attr {
		if old, had := lookup(was.attrs, nameOf(attr)); !had || old != attr.Val {
			change(nameOf(attr), attr.Val, true)
		}
	}
}

func (d *differ) updateChildren(n *html.Node, was state) {
	parent := was.handle
	if document, ok := d.frames[n]; ok {
		parent = document
	}
	for _, old := range was.children {
		if d.present[old] && d.isReusable(old, d.documentAround(old)) {
			continue
		}
		gone := []*html.Node{old}
		if isShadowRoot(old) { // a host keeps its root for good, so it is emptied
			gone = d.live[old].children
		}
		for _, node := range gone {
			d.add(driver.DOMChange{Op: driver.RemoveNode, Node: d.live[node].handle})
		}
	}

	children := slices.DeleteFunc(slices.Collect(n.ChildNodes()), func(child *html.Node) bool {
		return child.Type == html.DoctypeNode && d.read[child] == nil
	})
	staying := d.staying(was.children, children, parent.Document)
	for _, child := range children {
		if len(staying) > 0 && staying[0] == child {
			staying = staying[1:]
			d.update(child)
			continue
		}
		var before driver.Handle
		if len(staying) > 0 {
			before = d.live[staying[0]].handle
		}
		d.place(child, parent, before)
	}
}

// place moves a node of the page, or makes a new one. That is whole before it goes
// in, so that a script has its text and an observer hears of it once.
func (d *differ) place(n *html.Node, parent, before driver.Handle) {
	if d.isReusable(n, parent.Document) && !isShadowRoot(n) {
		d.add(driver.DOMChange{Op: driver.InsertNode, Node: d.live[n].handle, Parent: parent, Before: before})
		d.update(n)
		return
	}
	d.created++
	create := driver.DOMChange{Op: driver.CreateNode, Node: driver.Handle{Document: parent.Document, Index: -d.created}}
	switch {
	case isShadowRoot(n):
		create.Kind, create.Parent = driver.DOMShadowRoot, parent
		create.Name, _ = lookup(n.Attr, shadowMode)
	case n.Type == html.ElementNode:
		create.Kind, create.Name, create.Namespace = driver.DOMElement, n.Data, n.Namespace
	case n.Type == html.CommentNode:
		create.Kind, create.Value = driver.DOMComment, n.Data
	default:
		create.Kind, create.Value = driver.DOMText, n.Data
	}
	d.add(create)
	d.live[n] = state{handle: create.Node, data: n.Data}
	delete(d.read, n)
	delete(d.frames, n)
	d.update(n)
	if !isShadowRoot(n) {
		d.add(driver.DOMChange{Op: driver.InsertNode, Node: create.Node, Parent: parent, Before: before})
	}
}

// isReusable reports whether the page has the node, and it can go into a document.
// One from another frame, or with a new tag, is made anew.
func (d *differ) isReusable(n *html.Node, document driver.DocumentID) bool {
	was, known := d.live[n]
	return known && was.handle.Document == document && (n.Type != html.ElementNode || n.Data == was.data)
}

// documentAround returns the document that the node now stands in.
func (d *differ) documentAround(n *html.Node) driver.DocumentID {
	top := n
	for above := range n.Ancestors() {
		if frame, ok := d.frames[above]; ok {
			return frame.Document
		}
		top = above
	}
	return d.live[top].handle.Document
}

// staying returns the most children that are in their old order. They are left
// alone, since a node that moves loses its focus, and a frame its document.
func (d *differ) staying(old, now []*html.Node, document driver.DocumentID) []*html.Node {
	position := make(map[*html.Node]int, len(old))
	for i, child := range old {
		position[child] = i
	}
	// ends[k] is the child that ends the best run of k+1, and previous links each run.
	var ends []*html.Node
	previous := map[*html.Node]*html.Node{}
	for _, child := range now {
		at, was := position[child]
		if !was || !d.isReusable(child, document) {
			continue
		}
		k := sort.Search(len(ends), func(k int) bool { return position[ends[k]] > at })
		if k > 0 {
			previous[child] = ends[k-1]
		}
		if k == len(ends) {
			ends = append(ends, nil)
		}
		ends[k] = child
	}
	for k := len(ends) - 1; k > 0; k-- {
		ends[k-1] = previous[ends[k]]
	}
	return ends
}

func isShadowRoot(n *html.Node) bool {
	_, declares := lookup(n.Attr, shadowMode)
	return declares && is(n, atom.Template)
}

func textOf(n *html.Node) string {
	var text strings.Builder
	for below := range n.Descendants() {
		if below.Type == html.TextNode {
			text.WriteString(below.Data)
		}
	}
	return text.String()
}
