package dom

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// IsContentEditable is isContentEditable.
func (n *Node) IsContentEditable() bool {
	for at := n; at != nil; at = at.parent {
		if editable, ok := at.declaresEditable(); ok {
			return editable
		}
	}
	return n != nil && n.doc.designMode && n.kind != DocumentNode && n.Root() == &n.doc.Node
}

func (n *Node) declaresEditable() (editable, declared bool) {
	if !n.HasAttr("contenteditable") {
		return false, false
	}
	state := n.Keyword("contenteditable")
	editable = state == "" || state == "true" || state == "plaintext-only"
	return editable, editable || state == "false"
}

func (n *Node) isEditingHost() bool {
	editable, _ := n.declaresEditable()
	return (editable || n.doc.designMode && n.Is("body")) && (n.Is("body") || !n.parent.IsContentEditable())
}

// EditingHost returns the outermost element of the editable content that the node is in, or nil.
func (n *Node) EditingHost() *Node {
	if !n.IsContentEditable() {
		return nil
	}
	for n != nil && !n.isEditingHost() {
		n = n.parent
	}
	return n
}

// DesignMode reports whether the whole document is editable.
func (d *Document) DesignMode() bool { return d.designMode }

// SetDesignMode makes the whole document editable, or ends that.
func (d *Document) SetDesignMode(on bool) {
	d.designMode = on
	d.stateChanged()
}

// ParagraphTag is the tag of the paragraphs that Enter starts.
func (d *Document) ParagraphTag() string { return cmp.Or(d.paragraphTag, "div") }

// SetParagraphTag is the command defaultParagraphSeparator.
func (d *Document) SetParagraphTag(tag string) { d.paragraphTag = tag }

func (n *Node) computed(property string) string {
	value := n.doc.Style().Computed(n.Styled(), property)
	return value
}

func (n *Node) isBlock() bool {
	if n == nil || n.kind != ElementNode {
		return false
	}
	display := n.computed("display")
	return !strings.HasPrefix(display, "inline") && display != "contents" && display != "none"
}

// keepsSpaces reports whether an element shows the spaces and line breaks of its text as they are.
func (n *Node) keepsSpaces() bool {
	mode := n.computed("white-space")
	return mode == "pre" || mode == "pre-wrap" || mode == "break-spaces" || n.isPlainText()
}

func (n *Node) isPlainText() bool {
	host := n.EditingHost()
	return host != nil && host.Keyword("contenteditable") == "plaintext-only"
}

// isAtomic reports whether the caret passes over an element without entering it.
func (n *Node) isAtomic() bool {
	editable, declared := n.declaresEditable()
	return n.kind == ElementNode && (n.isVoid() || n.control != nil || n.namespace != css.HTML || declared && !editable)
}

// holdsNoCaret reports whether a node shows nothing, as the white space between blocks does not.
func (n *Node) holdsNoCaret() bool {
	if n.kind != TextNode {
		return n.kind != ElementNode || n.computed("display") == "none"
	}
	if n.data == "" {
		return true
	}
	betweenWords := n.prev != nil && !n.prev.isBlock() && n.next != nil && !n.next.isBlock() || !n.parent.isBlock()
	return TrimSpace(n.data) == "" && !betweenWords && !n.parent.keepsSpaces()
}

// block returns the paragraph that a node of editable content is in.
func (n *Node) block() *Node {
	for n.parent != nil && !n.isBlock() && !n.isEditingHost() {
		n = n.parent
	}
	return n
}

// neighbours returns the children on each side of a point that can hold the caret. Either may be nil.
func (p Point) neighbours() (before, after *Node) {
	before, after = p.Node.last, p.child()
	if after != nil {
		before = after.prev
	}
	for before != nil && before.holdsNoCaret() {
		before = before.prev
	}
	for after != nil && after.holdsNoCaret() {
		after = after.next
	}
	return before, after
}

// downstream returns the innermost point at the same place, in what follows for choice.
func (p Point) downstream() Point {
	before, after := p.neighbours()
	switch {
	case after != nil && !after.isAtomic():
		return Point{after, 0}.downstream()
	case after == nil && before != nil:
		return p.upstream()
	}
	return p
}

// upstream returns the innermost point at the same place, in what comes before for choice.
func (p Point) upstream() Point {
	before, after := p.neighbours()
	switch {
	case before.Is("br") && after == nil && p.Node.block() == p.Node:
		// The last break of a paragraph only keeps its line open.
		if earlier, _ := Before(before).neighbours(); earlier == nil || earlier.isAtomic() {
			return Before(before)
		}
		return Before(before).upstream()
	case before != nil && !before.isAtomic() && (after == nil || !before.isBlock()):
		return EndOf(before).upstream()
	case after != nil && !after.isAtomic():
		return Point{after, 0}.downstream()
	}
	return p
}

// leaves lists the text and the atomic elements inside a node, in order.
func (n *Node) leaves(found []*Node) []*Node {
	for child := range n.Children() {
		switch {
		case child.holdsNoCaret():
		case child.kind == TextNode || child.isAtomic():
			found = append(found, child)
		default:
			found = child.leaves(found)
		}
	}
	return found
}

// selectedContent returns the ends of the selection in an editing host. Without
// one there, the caret is at the host's start.
func (n *Node) selectedContent() (start, end Point) {
	g := n.doc.DocumentSelection().span
	switch {
	case g == nil || !n.Contains(g.Ancestor()):
		start = Point{n, 0}.downstream()
		return start, start
	case g.Collapsed():
		start = g.start.upstream()
		return start, start
	}
	start, end = g.start.downstream(), g.end.upstream()
	if start.Compare(end) > 0 {
		return end, end
	}
	return start, end
}

// step returns the caret's next place in an editing host, one character on or back, or p at the end.
func (n *Node) step(p Point, forward bool) Point {
	if p.Node.kind == TextNode {
		before, after := caretAt(p.Offset).around(p.Node.data)
		if forward && after != "" {
			return Point{p.Node, p.Offset + field.Length(firstCharacter(after))}
		}
		if !forward && before != "" {
			return Point{p.Node, p.Offset - field.Length(lastCharacter(before))}
		}
	}
	leaves := n.leaves(nil)
	if !forward {
		slices.Reverse(leaves)
	}
	for _, leaf := range leaves {
		near, far := Before(leaf), After(leaf)
		if !forward {
			near, far = far, near
		}
		if order := near.Compare(p); order < 0 && forward || order > 0 && !forward {
			continue
		}
		if next, ok := n.stepInto(leaf, p, far, forward); ok {
			return next
		}
	}
	return p
}

// stepInto is step from p towards the next leaf, beyond which is far. It reports false if the leaf takes no step.
func (n *Node) stepInto(leaf *Node, p, far Point, forward bool) (Point, bool) {
	sameBlock := leaf.parent.block() == p.Node.block()
	placeholder := leaf.Is("br") && After(leaf).upstream().Compare(Before(leaf)) <= 0
	edge := Point{leaf, 0}
	if !forward {
		edge = EndOf(leaf)
	}
	switch {
	case leaf.kind == TextNode && sameBlock:
		return n.step(edge, forward), true
	case leaf.kind == TextNode:
		return edge, true
	case sameBlock:
		return far, !placeholder
	case forward || placeholder:
		return Before(leaf), true
	}
	return After(leaf), true
}

// moveContentCaret is an arrow key, Home or End in an editing host. A paragraph counts as one line.
func (n *Node) moveContentCaret(key string, extend bool) {
	start, end := n.selectedContent()
	selection := n.doc.DocumentSelection()
	anchor, at := start, end
	if selection.backward {
		anchor, at = end, start
	}
	switch collapses := !extend && start != end; {
	case key == "ArrowLeft" && collapses:
		at = start
	case key == "ArrowRight" && collapses:
		at = end
	case key == "ArrowLeft", key == "ArrowRight":
		at = n.step(at, key == "ArrowRight")
	case key == "Home":
		at = Point{at.Node.block(), 0}.downstream()
	case key == "End":
		at = EndOf(at.Node.block()).upstream()
	case key == "ArrowUp":
		at = n.step(Point{at.Node.block(), 0}.downstream(), false)
	case key == "ArrowDown":
		at = n.step(EndOf(at.Node.block()).upstream(), true)
	default:
		return
	}
	if !extend {
		anchor = at
	}
	selection.Select(anchor, at)
}

// PlaceCaret is what a press of the mouse on an element, at a place in the viewport, does to the selection.
func (n *Node) PlaceCaret(p layout.Point) {
	selection := n.doc.DocumentSelection()
	switch {
	case n.control != nil || !n.InActiveDocument():
	case n.IsContentEditable() && !n.isAtomic():
		selection.setCaret(n.CaretAt(p).upstream())
	case selection.span != nil && !n.IsLink() && n.Ancestor("button") == nil && n.computed("user-select") != "none":
		selection.setCaret(n.CaretAt(p))
	}
}
