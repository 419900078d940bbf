package dom

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// boxed is a node as layout sees it.
type boxed Node

func (n *Node) boxed() layout.Node {
	if n == nil {
		return nil
	}
	return (*boxed)(n)
}

// NodeOfBox returns the node that a box is of, or was generated in. It is nil for a nil box and for the viewport.
func NodeOfBox(b *layout.Box) *Node {
	n, _ := b.Node().(*boxed)
	return n.node()
}

func (n *boxed) node() *Node { return (*Node)(n) }

func (n *boxed) Styled() css.Element { return n.node().Styled() }

func (n *boxed) Text() string {
	switch {
	case n.kind == TextNode:
		return n.data
	case n.node().IsTextControl():
		return n.node().editorText()
	}
	if label := n.node().Attr("label"); label != "" {
		return label
	}
	return n.node().OptionText()
}

func (n *boxed) HTMLTag() string { return n.node().HTMLTag() }

func (n *boxed) SVGTag() string {
	if n.kind != ElementNode || n.namespace != css.SVG {
		return ""
	}
	return n.tag
}

func (n *boxed) LookupAttr(name string) (string, bool) { return n.node().LookupAttr(name) }

func (n *boxed) FlatParent() layout.Node { return n.node().FlatParent().boxed() }

func (n *boxed) AppendChildren(list []layout.Node) []layout.Node {
	for child := range n.node().FlatChildren {
		if child.kind == ElementNode || child.kind == TextNode {
			list = append(list, child.boxed())
		}
	}
	return list
}

// An ImageResource is what a view keeps for an element that shows an image.
type ImageResource interface {
	// Natural describes the image, for an element that has a source.
	Natural() layout.Image
}

func (n *boxed) Image() layout.Image {
	image, ok := n.node().Resource().(ImageResource)
	if !ok || !n.node().HasAttr("src") && !n.node().HasAttr("srcset") && !n.parent.Is("picture") {
		return layout.Image{}
	}
	return image.Natural()
}

func (n *boxed) InTopLayer() bool { return n.node().has(modal | popoverOpen) }

func (n *boxed) Inert() bool { return n.node().Inert() }

func (n *boxed) Memo() *layout.Memo { return &n.box }

// layoutHost is a document as layout sees it.
type layoutHost Document

func (h *layoutHost) Styles() *css.Document { return (*Document)(h).Style() }

func (h *layoutHost) Root() layout.Node {
	if !(*Document)(h).Active() || h.style.Viewport.Closed {
		return nil
	}
	return h.FirstElementChild().boxed()
}

func (h *layoutHost) Body() layout.Node { return (*Document)(h).Body().boxed() }

func (h *layoutHost) NodeOf(e css.Element) layout.Node { return NodeOf(e).boxed() }

func (h *layoutHost) TopLayer() []layout.Node {
	var nodes []layout.Node
	for _, n := range h.topLayer {
		if n.has(modal | popoverOpen) {
			nodes = append(nodes, n.boxed())
		}
	}
	return nodes
}

func (h *layoutHost) LimitedQuirks() bool { return h.limitedQuirks }

func (h *layoutHost) Scrolled(box layout.Node) {
	n, _ := box.(*boxed)
	(*Document)(h).noteScrolled(n.node())
}

func (h *layoutHost) LoadFont(base, url string) *font.File {
	if h.view == nil {
		return nil
	}
	return h.view.LoadFont(base, url)
}

// Font returns the font that text of some style is measured in. It lays out nothing.
func (d *Document) Font(f css.Font) font.Font { return d.layout.Font(f) }

// SetAddedFonts replaces the web fonts that scripts have added.
func (d *Document) SetAddedFonts(added []css.FontFace) {
	d.Style().SetAddedFonts(added)
	d.stateChanged()
}

// Box returns the box of an element or a text node, or nil if it has none. It is good until the next change.
func (n *Node) Box() *layout.Box {
	if n == nil || !n.InActiveDocument() {
		return nil
	}
	// Pages ask about what they have hidden, which needs no layout.
	if !n.doc.layout.Started() && n.isUndisplayed() {
		return nil
	}
	return n.doc.Layout().Box(n.boxed())
}

// isUndisplayed reports whether the node is at or below display: none.
func (n *Node) isUndisplayed() bool {
	for at := n; at != nil && !at.LaidOut(); at = at.FlatParent() {
		if at.kind == ElementNode && n.doc.Style().Style(at.Styled()).Display == css.DisplayNone {
			return true
		}
	}
	return false
}

// LaidOut reports whether the node is an element that has a box, and is not in skipped contents. It goes by styles alone.
func (n *Node) LaidOut() bool {
	return n.kind == ElementNode && n.InActiveDocument() && n.doc.Style().LaidOut(n.Styled())
}

// OutOfSight reports whether no scrolling would show a rendered element.
func (n *Node) OutOfSight() bool { return n.doc.layout.OutOfSight(n.boxed()) }

// InvalidateBox notes a change to what a node shows that is no change to the tree, as when its image has loaded.
func (n *Node) InvalidateBox() {
	n.invalidateBox()
	n.doc.stateChanged()
}

// invalidateBox has layout look again at a node's children, text and attributes.
func (n *Node) invalidateBox() {
	if n == nil || !n.doc.layout.Started() || !n.has(connected) {
		return
	}
	if host := n.Host(); host != nil {
		n = host
	}
	n.doc.layout.Invalidate(n.boxed())
}

// fitViewport makes the viewport of a document in a frame as large as that frame.
func (d *Document) fitViewport() {
	owner := d.Container()
	if owner == nil || !d.Active() || d.viewportAt == d.agent.version {
		return
	}
	d.viewportAt = d.agent.version
	viewport := css.Viewport{Closed: true}
	if owner.LaidOut() {
		size := owner.doc.layout.FrameSize(owner.boxed())
		viewport = css.Viewport{Width: size.Width, Height: size.Height}
	}
	if viewport != d.style.Viewport {
		d.style.Viewport = viewport
		d.style.Invalidate()
	}
}

// SetScreen gives a new document the size of its browser's windows.
func (d *Document) SetScreen(width, height int) {
	d.style.Screen = css.Viewport{Width: float64(width), Height: float64(height)}
	d.style.Viewport = d.style.Screen
}
