package dom

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// scrolling is what a document has left to do about scrolling.
type scrolling struct {
	// scrolled are the elements, and the document's own node, that are due a scroll event.
	scrolled []*Node
	// unrevealed, in a top document, are the elements that focus should have scrolled to.
	// While nothing has been laid out, no page can tell that it has not.
	unrevealed []*Node
	catchingUp bool
}

// maxUnrevealed bounds the work that is put off.
const maxUnrevealed = 256

// Layout returns the document's layout, scrolled as it should be.
func (d *Document) Layout() *layout.Document {
	if top := d.Top(); len(top.unrevealed) > 0 {
		top.catchUp()
	}
	return d.layout
}

func (d *Document) catchUp() {
	nodes := d.unrevealed
	d.unrevealed, d.catchingUp = nil, true
	defer func() { d.catchingUp = false }()
	for _, n := range nodes {
		n.ScrollIntoView(layout.ScrollIfHidden, layout.ScrollIfUnseen)
	}
}

// scrollToFocus brings an element that has taken focus into view, now or when that can first be seen.
func (n *Node) scrollToFocus() {
	top := n.doc.Top()
	if top.layout.Started() || len(top.unrevealed) >= maxUnrevealed || n.scrollingIsHeard() {
		n.ScrollIntoView(layout.ScrollIfHidden, layout.ScrollIfUnseen)
		return
	}
	top.unrevealed = append(top.unrevealed, n)
}

func (n *Node) scrollingIsHeard() bool {
	for ; n != nil; n = n.doc.Container() {
		if n.Heard("scroll", "scrollend") {
			return true
		}
	}
	return false
}

// ScrollIntoView scrolls the boxes and the frames around an element to show it.
func (n *Node) ScrollIntoView(block, inline layout.ScrollAlign) {
	b := n.Box()
	if b == nil || !n.LaidOut() {
		return
	}
	shown := b.Reveal(b.ScrollTarget(), block, inline)
	for owner := n.doc.Container().Box(); owner != nil; owner = NodeOfBox(owner).doc.Container().Box() {
		shown = owner.Reveal(shown.Moved(owner.ContentBox().Origin()), block, inline)
	}
}

// ScrollingElement is the element whose scroll offset is the viewport's, or nil.
func (d *Document) ScrollingElement() *Node {
	root, body := d.FirstElementChild(), d.Body()
	if !d.quirks {
		return root
	}
	if body == nil || !body.LaidOut() {
		return body
	}
	styles := d.Style()
	if styles.Style(root.Styled()).OverflowY.Scrolls() && styles.Style(body.Styled()).OverflowY.Scrolls() {
		return nil
	}
	return body
}

// StandsForViewport reports whether the element's scroll offset and scroll size are the viewport's.
func (n *Node) StandsForViewport() bool {
	return n.InActiveDocument() && (n.parent == &n.doc.Node || n.Is("body")) && n == n.doc.ScrollingElement()
}

// ScrollingBox returns the box that an element's scrollTop is about, or nil.
func (n *Node) ScrollingBox() *layout.Box {
	if n.StandsForViewport() {
		return n.doc.Layout().Viewport()
	}
	return n.Box()
}

// ScrollOffset is an element's scrollLeft and scrollTop. It lays out nothing while they are zero.
func (n *Node) ScrollOffset() layout.Point {
	if !n.InActiveDocument() {
		return layout.Point{}
	}
	page := n.doc.Layout()
	if n.StandsForViewport() {
		return page.PageScroll()
	}
	if !layout.HasScrolled(n.boxed()) || n.Box() == nil {
		return layout.Point{}
	}
	n.Box().ScrollBy(layout.Point{}) // a control's text may have become shorter
	return n.Box().Scroll()
}

// noteScrolled has the next frame tell of the scrolling of an element or, for nil, of the viewport.
func (d *Document) noteScrolled(n *Node) {
	d.agent.Invalidate()
	if n == nil {
		n = &d.Node
	}
	if d.Top().catchingUp || slices.Contains(d.scrolled, n) {
		return
	}
	d.scrolled = append(d.scrolled, n)
	d.view.RequestFrame(d.FireScrollEvents)
}

// FireScrollEvents tells of what has scrolled since it was last called.
func (d *Document) FireScrollEvents() {
	scrolled := d.scrolled
	d.scrolled = nil
	for _, eventType := range []string{"scroll", "scrollend"} {
		for _, n := range scrolled {
			n.Fire(&Event{Type: eventType, Bubbles: n.kind == DocumentNode})
		}
	}
}

// KeyScrollStart returns the element from which keys look for something to scroll: the one
// with focus, or else the one last clicked.
func (d *Document) KeyScrollStart() *Node {
	switch {
	case d.focused != nil:
		return d.focused
	case d.tabStart != nil && d.tabStart.has(connected):
		return d.tabStart
	}
	return d.FirstElementChild()
}

// ScrollPageTo scrolls the viewport. It lays out nothing if that is there already.
func (d *Document) ScrollPageTo(to layout.Point) {
	if page := d.Layout(); page.PageScroll() != to {
		page.Viewport().ScrollTo(to)
	}
}

// LastPageScroll returns the viewport's scroll offset, or zero if nothing has been laid out.
func (d *Document) LastPageScroll() layout.Point { return d.layout.PageScroll() }

// ScrollToCaret scrolls a textarea whose caret is at the end of its text to its last line.
// A page that has asked for no geometry is spared that.
func (n *Node) ScrollToCaret() {
	if !n.Is("textarea") || !n.doc.layout.Started() || n.control.selection != caretAt(field.Length(n.editorText())) {
		return
	}
	if b := n.Box(); b != nil {
		b.ScrollTo(layout.Point{Y: b.ScrollSize().Height - b.ClientRect().Height - b.Padding()[css.Bottom]})
	}
}
