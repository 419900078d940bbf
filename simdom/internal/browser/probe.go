package browser

import (
	"fmt"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// A Reading is a tab's whole DOM at one time, with the node behind each handle.
type Reading struct {
	Top *driver.DOMNode

	tab *Tab
	// read are by their handle's index, less one. One count serves all documents.
	read    []*dom.Node
	created map[driver.Handle]*dom.Node
}

// ReadDOM reads every node of the tab.
func (t *Tab) ReadDOM() *Reading {
	r := &Reading{tab: t, created: map[driver.Handle]*dom.Node{}}
	r.Top = r.document(t.top)
	return r
}

func (r *Reading) document(f *Frame) *driver.DOMNode {
	return r.node(&f.window.doc.Node, f.window.doc.ID())
}

var namespaces = map[string]css.Namespace{"": css.HTML, "svg": css.SVG, "math": css.MathML}

// Namespace returns the namespace that a [driver.DOMNode] or x/net/html names.
func Namespace(name string) css.Namespace { return namespaces[name] }

func (r *Reading) node(n *dom.Node, document driver.DocumentID) *driver.DOMNode {
	r.read = append(r.read, n)
	out := &driver.DOMNode{Handle: driver.Handle{Document: document, Index: len(r.read)}, Kind: driver.DOMKind(n.Kind())}
	switch n.Kind() {
	case dom.ElementNode:
		describeElement(n, out)
		if frame := FrameOf(n); frame != nil && !frame.failed && !n.Is("object") && !n.Is("embed") {
			out.Children = []*driver.DOMNode{r.document(frame)}
			return out
		}
		if root := n.ShadowRoot(); root != nil {
			out.Children = []*driver.DOMNode{r.node(root, document)}
		}
	case dom.FragmentNode:
		out.Name = "open"
		if n.ShadowInit().Closed {
			out.Name = "closed"
		}
	case dom.DoctypeNode:
		out.Name = n.LocalName()
	case dom.DocumentNode:
	case dom.TextNode:
		out.Data = n.Data()
	default:
		out.Kind, out.Data = driver.DOMComment, n.Data()
	}
	for child := range contentOf(n).Children() {
		out.Children = append(out.Children, r.node(child, document))
	}
	return out
}

func describeElement(n *dom.Node, out *driver.DOMNode) {
	out.Name, out.Attrs = n.LocalName(), n.ShareAttrs()
	if n.IsConnected() {
		out.ID = n.ID()
	}
	switch n.Namespace() {
	case css.SVG:
		out.Namespace = "svg"
	case css.MathML:
		out.Namespace = "math"
	}
	switch n.HTMLTag() {
	case "input":
		out.Value, out.Checked = n.Value(), n.Checked()
	case "textarea":
		out.Value = n.Value()
	case "option":
		out.Checked = n.Selected()
	}
}

// contentOf returns what holds the node's children.
func contentOf(n *dom.Node) *dom.Node {
	if content := n.Content(); content != nil {
		return content
	}
	return n
}

func (r *Reading) lookup(handle driver.Handle) *dom.Node {
	if 0 < handle.Index && handle.Index <= len(r.read) {
		return r.read[handle.Index-1]
	}
	return r.created[handle]
}

// Change makes changes that name this reading's nodes, within [Browser.Run].
func (r *Reading) Change(changes []driver.DOMChange) error {
	for _, batch := range driver.ByDocument(changes) {
		var window *Window
		for f := range r.tab.top.walk {
			if f.window.doc.ID() == batch[0].Node.Document {
				window = f.window
			}
		}
		if window == nil {
			return driver.ErrGone
		}
		for _, change := range batch {
			if err := r.change(window, change); err != nil {
				return fmt.Errorf("%s: %w", change.Op, err)
			}
		}
	}
	return nil
}

func (r *Reading) change(window *Window, c driver.DOMChange) (err error) {
	n := r.lookup(c.Node)
	if n != nil && n.Namespace() == css.HTML {
		c.Name = strings.ToLower(c.Name)
	}
	switch c.Op {
	case driver.CreateNode:
		r.created[c.Node], err = r.create(window.doc, c)
	case driver.InsertNode:
		parent, before := contentOf(r.lookup(c.Parent)), r.lookup(c.Before)
		if before != nil && before.Parent() != parent {
			before = nil
		}
		err = parent.InsertBefore(n, before)
	case driver.RemoveNode:
		n.Remove()
	case driver.SetAttr:
		n.SetAttr(c.Name, c.Value)
	case driver.RemoveAttr:
		n.RemoveAttr(c.Name)
	case driver.SetData:
		n.SetData(c.Value)
	case driver.SetValue:
		err = n.SetValue(c.Value)
	case driver.SetChecked:
		if n.Is("option") {
			n.SetSelected(c.Checked)
		} else {
			n.SetChecked(c.Checked)
		}
	case driver.RunScript:
		err = window.startHost().Eval("{" + c.Value + "\n}")
	}
	return err
}

func (r *Reading) create(d *dom.Document, c driver.DOMChange) (*dom.Node, error) {
	switch c.Kind {
	case driver.DOMElement:
		return d.CreateElement(Namespace(c.Namespace), c.Name), nil
	case driver.DOMShadowRoot:
		return r.lookup(c.Parent).AttachShadow(dom.ShadowInit{Closed: c.Name == "closed"})
	case driver.DOMComment:
		return d.CreateComment(c.Value), nil
	}
	return d.CreateText(c.Value), nil
}
