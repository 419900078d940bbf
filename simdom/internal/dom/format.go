package dom

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// This file has the commands of execCommand that format editable content. Each
// needs [Document.CanEditMarkup].

// A Format is a style that an element around text gives it.
type Format struct {
	// Is reports whether an element gives the style.
	Is func(*Node) bool
	// Tag and Attr describe the element to add. Attr may be zero.
	Tag  string
	Attr Attr
}

// A typingStyle is what commands have asked, at a caret, of the text that is typed there next.
type typingStyle struct {
	at      Point
	changes []formatChange
}

type formatChange struct {
	Format
	on bool
}

// SelectedElement returns the element that the selection starts in, or nil.
func (d *Document) SelectedElement() *Node {
	g := d.selection.span
	if g == nil {
		return nil
	}
	n := g.start.downstream().Node
	if n.kind != ElementNode {
		return n.ParentElement()
	}
	return n
}

// FormatAsked reports whether a command has turned a format on or off for the text that is typed next.
func (d *Document) FormatAsked(f Format) (on, asked bool) {
	if g := d.selection.span; g == nil || g.start.upstream() != d.typing.at {
		return false, false
	}
	for _, change := range slices.Backward(d.typing.changes) {
		if change.Tag == f.Tag && change.Attr == f.Attr {
			return change.on, true
		}
	}
	return false, false
}

// ExecFormat gives the selected text a format or takes it away. At a caret, it does so for what is typed next.
func (d *Document) ExecFormat(f Format, on bool, inputType string) {
	n := d.editTarget()
	start, end := n.selectedContent()
	if start == end {
		if d.typing.at != start {
			d.typing = typingStyle{at: start}
		}
		d.typing.changes = append(d.typing.changes, formatChange{f, on})
	} else if texts := isolateTexts(start, end); len(texts) > 0 {
		for _, text := range texts {
			text.setFormat(f, on)
		}
		d.DocumentSelection().Select(Point{texts[0], 0}, EndOf(texts[len(texts)-1]))
	}
	n.fireInput(inputType, "")
}

// styleTyped gives the text that was typed at start, and ends at a point, its typing
// style. It returns the point after the text.
func (d *Document) styleTyped(start, end Point, text string) Point {
	style := d.typing
	d.typing = typingStyle{}
	if style.at != start || end.Node.kind != TextNode || text == "" || strings.Contains(text, "\n") {
		return end
	}
	for _, typed := range isolateTexts(Point{end.Node, end.Offset - field.Length(text)}, end) {
		for _, change := range style.changes {
			typed.setFormat(change.Format, change.on)
		}
		end = EndOf(typed)
	}
	return end
}

// isolateTexts splits text at two points, and returns the text nodes between them.
func isolateTexts(start, end Point) []*Node {
	g := NewRange(start, end)
	defer g.unlist()
	if end.Node.kind == TextNode && end.Offset < end.Node.Length() {
		end.Node.SplitText(end.Offset)
	}
	if start.Node.kind == TextNode && start.Offset > 0 {
		start.Node.SplitText(start.Offset)
	}
	var texts []*Node
	for text, data := range g.Texts {
		if data != "" && !text.holdsNoCaret() {
			texts = append(texts, text)
		}
	}
	return texts
}

// formatHolder returns the nearest element above a node, within its editing host, that gives a format, or nil.
func (n *Node) formatHolder(f Format) *Node {
	for at := n.parent; at != nil && !at.isEditingHost(); at = at.parent {
		if f.Is(at) {
			return at
		}
	}
	return nil
}

// setFormat puts a text node into an element that gives a format, or takes it out of all that do.
func (n *Node) setFormat(f Format, on bool) {
	switch holder := n.formatHolder(f); {
	case (holder != nil) == on:
	case on && n.prev.Is(f.Tag) && f.Is(n.prev):
		n.prev.splice(take(n), nil, nil)
	case on:
		added := n.doc.CreateHTMLElement(f.Tag)
		if f.Attr.Name != "" {
			added.SetAttr(f.Attr.Name, f.Attr.Value)
		}
		n.parent.splice([]*Node{added}, n, nil)
		added.splice(take(n), nil, nil)
	default:
		parent := holder.parent
		splitUpTo(After(n), parent)
		own := splitUpTo(Before(n), parent)
		for child := range own.Children() {
			parent.splice(take(child), own, nil)
		}
		own.Remove()
		n.setFormat(f, false)
	}
}

// ExecInsertElement puts a new element, such as an image, over the selection.
func (d *Document) ExecInsertElement(added *Node, inputType string) {
	n, fragment := d.editTarget(), d.CreateFragment()
	fragment.edit([]*Node{added}, nil, nil)
	n.pasteContent(fragment)
	n.fireInput(inputType, "")
}

// ExecOnParagraph lets change rebuild the selected paragraph, and keeps the
// selection. A line that stands right in its editing host first gets a div, and
// is then called bare. It reports false for a selection of several paragraphs.
func (d *Document) ExecOnParagraph(inputType string, change func(paragraph *Node, bare bool)) bool {
	n := d.editTarget()
	start, end := n.selectedContent()
	paragraph := start.Node.block()
	if paragraph != end.Node.block() {
		return false
	}
	bare := paragraph == n
	if bare {
		paragraph = n.wrapLine(start)
	}
	change(paragraph, bare)
	if start.Node.kind != TextNode || end.Node.kind != TextNode {
		start, end = n.selectedContent()
	}
	d.DocumentSelection().Select(start, end)
	n.fireInput(inputType, "")
	return true
}

// wrapLine puts the children of an editing host that are on the line of a point into a div.
func (n *Node) wrapLine(p Point) *Node {
	first, line := p.child(), n.doc.CreateHTMLElement("div")
	if p.Node != n {
		first = childToward(n, p.Node)
	}
	for first != nil && first.prev != nil && !first.prev.isBlock() {
		first = first.prev
	}
	n.splice([]*Node{line}, first, nil)
	moveSiblings(first, line)
	if line.first == nil {
		line.splice([]*Node{n.doc.CreateHTMLElement("br")}, nil, nil)
	}
	return line
}

// MoveChildrenTo moves all of a node's children to the end of another.
func (n *Node) MoveChildrenTo(other *Node) {
	for child := range n.Children() {
		other.splice(take(child), nil, nil)
	}
}

// StyleWithCSS reports whether commands format with style attributes.
func (d *Document) StyleWithCSS() bool { return d.styleWithCSS }

// SetStyleWithCSS is the command styleWithCSS.
func (d *Document) SetStyleWithCSS(on bool) { d.styleWithCSS = on }
