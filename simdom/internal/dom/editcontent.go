package dom

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/markup"
)

// This file changes editable content as Chrome's editor does for keys and commands.

// deleteContent removes what is between two innermost points, and joins their
// paragraphs. It leaves the start's own node in place, for typing to go on in.
func deleteContent(start, end Point) Point {
	if start == end {
		return start
	}
	first, last := start.Node.block(), end.Node.block()
	caret, rest := NewRange(start, start), NewRange(end, end)
	defer caret.unlist()
	defer rest.unlist()
	transfer{removes: true}.run(nil, commonAncestor(start.Node, end.Node), start, end)
	if first != last {
		joinParagraphs(caret.start, rest.start, first, last)
	}
	if tail := rest.start.Node; tail != caret.start.Node {
		tail.pruneEmpty(caret.start.Node)
	}
	if n := caret.start.Node; n.kind == TextNode && n.next != nil && n.next.kind == TextNode {
		n.ReplaceData(n.Length(), 0, n.next.data)
		n.next.Remove()
	}
	return caret.start
}

// joinParagraphs moves the line that starts at rest, in the block last, to the caret in first.
func joinParagraphs(caret, rest Point, first, last *Node) {
	moved := rest.child()
	if rest.Node != last {
		moved = childToward(last, rest.Node)
	}
	ref := caret.child()
	if caret.Node != first {
		ref = childToward(first, caret.Node).next
	}
	for moved != nil && !moved.isBlock() {
		next := moved.next
		if moved.Is("br") {
			moved.Remove()
			break
		}
		first.splice(take(moved), ref, nil)
		moved = next
	}
	last.pruneEmpty(caret.Node)
}

// pruneEmpty removes a node that has nothing left in it, and the ancestors that
// this empties, but none that holds keep.
func (n *Node) pruneEmpty(keep *Node) {
	for n.parent != nil && !n.isEditingHost() && !n.Contains(keep) && !n.isAtomic() && n.data == "" && len(n.leaves(nil)) == 0 {
		parent := n.parent
		n.Remove()
		n = parent
	}
}

// settle tidies up around the caret after an edit that may have emptied its node or its paragraph.
func settle(p Point) Point {
	block, caret := p.Node.block(), NewRange(p, p)
	defer caret.unlist()
	p.Node.balanceSpaces(p.Offset, p.Offset)
	p.Node.pruneEmpty(block)
	if len(block.leaves(nil)) == 0 {
		block.splice([]*Node{block.doc.CreateHTMLElement("br")}, nil, nil)
		return Point{block, 0}
	}
	return caret.start.upstream()
}

const noBreakSpace = '\u00a0'

// balanceSpaces rewrites the spaces of a text node between and around two offsets,
// so that each one shows although HTML collapses them.
func (n *Node) balanceSpaces(from, to int) {
	if n.kind != TextNode || !strings.ContainsAny(n.data, " \u00a0") || n.parent.keepsSpaces() {
		return
	}
	text := utf16.Encode([]rune(n.data))
	isBlank := func(i int) bool { return 0 <= i && i < len(text) && (text[i] == ' ' || text[i] == noBreakSpace) }
	for isBlank(from - 1) {
		from--
	}
	for isBlank(to) {
		to++
	}
	run := 0
	for i := from; i < to; i++ {
		if !isBlank(i) {
			run = 0
			continue
		}
		atEdge := i == 0 || i == len(text)-1
		text[i] = ' '
		if atEdge || run%2 == 0 && isBlank(i+1) || run%2 == 0 && run > 0 {
			text[i] = noBreakSpace
		}
		run++
	}
	if balanced := string(utf16.Decode(text)); balanced != n.data {
		n.storeData(balanced)
	}
}

// insertContent puts text at an innermost point, and returns the point after it.
func insertContent(p Point, text string) Point {
	if p.Node.kind != TextNode {
		added, next := p.Node.doc.CreateText(text), p.child()
		p.Node.splice([]*Node{added}, next, nil)
		p = Point{added, 0}
	} else {
		p.Node.ReplaceData(p.Offset, 0, text)
	}
	end := Point{p.Node, p.Offset + field.Length(text)}
	p.Node.balanceSpaces(p.Offset, end.Offset)
	// A break that only kept the line open has done its work.
	if leaves := p.Node.block().leaves(nil); p.Node.data == text || p.Node.Length() == end.Offset-p.Offset {
		if last := len(leaves) - 1; last > 0 && leaves[last].Is("br") && leaves[last-1] == p.Node {
			leaves[last].Remove()
		}
	}
	return end
}

// splitUpTo cuts the ancestors of a point in two, up to a child of top. It
// returns the first child of top that follows the point, or nil.
func splitUpTo(p Point, top *Node) *Node {
	parent, next := p.Node, p.child()
	if parent.kind == TextNode {
		switch p.Offset {
		case 0:
			next = parent
		case parent.Length():
			next = parent.next
		default:
			next = parent.SplitText(p.Offset)
		}
		parent = parent.parent
	}
	for ; parent != top; parent = parent.parent {
		switch next {
		case nil:
			next = parent.next
		case parent.first:
			next = parent
		default:
			half := parent.emptyCopy()
			moveSiblings(next, half)
			parent.parent.splice([]*Node{half}, parent.next, nil)
			next = half
		}
	}
	return next
}

func (n *Node) emptyCopy() *Node {
	half := n.clone(n.doc, false)
	half.RemoveAttr("id")
	return half
}

// moveSiblings moves a node, which may be nil, and the rest of its line to the end of another.
func moveSiblings(n, into *Node) {
	for n != nil && !n.isBlock() {
		next := n.next
		into.splice(take(n), nil, nil)
		n = next
	}
}

// insertParagraph ends the paragraph at a point, and returns the start of the next.
func insertParagraph(p Point) Point {
	block, d := p.Node.block(), p.Node.doc
	if block.isEditingHost() && (p.Node.isPlainText() || !block.isBlock()) {
		return insertLineBreak(p)
	}
	next, added := splitUpTo(p, block), d.CreateHTMLElement(d.ParagraphTag())
	first := block
	if block.isEditingHost() {
		before := block.last
		if next != nil {
			before = next.prev
		}
		block.splice([]*Node{added}, next, nil)
		if before == nil || before.isBlock() {
			first = d.CreateHTMLElement(d.ParagraphTag())
			block.splice([]*Node{first}, added, nil)
		}
	} else {
		if isHeading := len(block.tag) == 2 && block.tag[0] == 'h'; next != nil || !isHeading {
			added = block.emptyCopy()
		}
		block.parent.splice([]*Node{added}, block.next, nil)
	}
	moveSiblings(next, added)
	settle(EndOf(first).upstream())
	if p.Node.kind == TextNode && p.Node.parent != nil {
		p.Node.balanceSpaces(p.Node.Length(), p.Node.Length())
	}
	return settle(Point{added, 0}.downstream())
}

// insertLineBreak starts a new line in the same paragraph.
func insertLineBreak(p Point) Point {
	parent, block := p.Node, p.Node.block()
	if parent.kind == TextNode {
		parent = parent.parent
	}
	create := func() *Node {
		if parent.keepsSpaces() {
			return parent.doc.CreateText("\n")
		}
		return parent.doc.CreateHTMLElement("br")
	}
	added := create()
	parent.splice([]*Node{added}, splitUpTo(p, parent), nil)
	if leaves := block.leaves(nil); leaves[len(leaves)-1] == added {
		parent.splice([]*Node{create()}, added.next, nil) // or the new line would not show
	}
	if next := added.next; next != nil && next.kind == TextNode {
		return Point{next, 0}
	}
	return After(added)
}

// editContent types text over the selection of an editing host.
func (n *Node) editContent(text string) {
	start, end := n.selectedContent()
	p := deleteContent(start, end)
	if text == "" && start != end {
		p = settle(p)
	}
	for i, line := range strings.Split(markup.NormalizeNewlines(text), "\n") {
		if i > 0 {
			p = insertParagraph(p)
		}
		if line != "" {
			p = insertContent(p, line)
		}
	}
	n.doc.DocumentSelection().setCaret(n.doc.styleTyped(start, p, text))
}

// editLineBreak is Shift+Enter in an editing host.
func (n *Node) editLineBreak() {
	n.doc.DocumentSelection().setCaret(insertLineBreak(deleteContent(n.selectedContent())))
}

// deletionIn returns what Backspace or, if forward, Delete would remove from an editing host.
func (n *Node) deletionIn(forward bool) (start, end Point) {
	start, end = n.selectedContent()
	switch {
	case start != end:
	case forward:
		end = n.step(end, true)
	default:
		start = n.step(start, false)
	}
	return start, end
}

// deleteSelectedContent is Backspace or Delete in an editing host. It reports whether anything went.
func (n *Node) deleteSelectedContent(forward bool) bool {
	start, end := n.deletionIn(forward)
	if start == end {
		return false
	}
	n.doc.DocumentSelection().setCaret(settle(deleteContent(start, end)))
	return true
}

// pasteContent puts the nodes of a fragment over the selection of an editing host.
func (n *Node) pasteContent(fragment *Node) {
	p := deleteContent(n.selectedContent())
	nodes := slices.Collect(fragment.Children())
	if len(nodes) == 0 {
		n.doc.DocumentSelection().setCaret(settle(p))
		return
	}
	block, last := p.Node.block(), nodes[len(nodes)-1]
	if leaves := block.leaves(nil); len(leaves) == 1 && leaves[0].Is("br") {
		leaves[0].Remove()
		p = Point{block, 0}
	}
	block.splice(take(fragment), splitUpTo(p, block), nil)
	p.Node.pruneEmpty(block)
	n.doc.DocumentSelection().setCaret(After(last).upstream())
	if last.kind == TextNode || nodes[0].kind == TextNode {
		block.Normalize()
	}
}
