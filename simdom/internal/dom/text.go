package dom

import (
	"fmt"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// CreateCDATA makes a CDATA section.
func (d *Document) CreateCDATA(data string) *Node {
	return &Node{kind: TextNode, flags: cdata, data: data, doc: d}
}

// CreateInstruction makes a processing instruction.
func (d *Document) CreateInstruction(target, data string) *Node {
	return &Node{kind: CommentNode, tag: target, data: data, doc: d}
}

// Length is the number of a node's children or, in UTF-16, the length of its data.
func (n *Node) Length() int {
	switch {
	case n.HasData():
		return field.Length(n.data)
	case n.last != nil:
		return n.last.Index() + 1
	}
	return 0
}

// SetData sets the text of a text node or a comment.
func (n *Node) SetData(data string) {
	n.movePoints(func(Point) Point { return Point{n, 0} })
	n.storeData(data)
}

func (n *Node) storeData(data string) {
	old := n.data
	n.data = data
	n.doc.stateChanged()
	n.doc.record(Mutation{Kind: DataChanged, Target: n, OldValue: old, HadValue: true})
	if n.parent != nil {
		n.parent.childrenChanged()
	}
	n.doc.agent.Flush()
}

// CheckOffset fails for an offset that is past the node's end.
func (n *Node) CheckOffset(offset int) error {
	if length := n.Length(); offset > length {
		return &Exception{Name: "IndexSizeError", Message: fmt.Sprintf("The offset %d is larger than the node's length (%d).", offset, length)}
	}
	return nil
}

// Substring returns the data between two offsets, which may be past its end.
func (n *Node) Substring(from, to int) string {
	return n.data[field.Offset(n.data, from):field.Offset(n.data, to)]
}

// ReplaceData puts data in the place of count units from an offset.
func (n *Node) ReplaceData(offset, count int, data string) {
	end := offset + min(count, n.Length()-offset)
	n.movePoints(func(p Point) Point {
		switch {
		case p.Offset > end:
			p.Offset += offset + field.Length(data) - end
		case p.Offset > offset:
			p.Offset = offset
		}
		return p
	})
	n.storeData(n.Substring(0, offset) + data + n.data[field.Offset(n.data, end):])
}

// SplitText moves the text from an offset on into a new node, and returns that.
func (n *Node) SplitText(offset int) *Node {
	rest := &Node{kind: TextNode, flags: n.flags & cdata, data: n.Substring(offset, n.Length()), doc: n.doc}
	if parent := n.parent; parent != nil {
		parent.edit([]*Node{rest}, n.next, nil)
		n.movePoints(func(p Point) Point {
			if p.Offset > offset {
				return Point{rest, p.Offset - offset}
			}
			return p
		})
		parent.movePoints(func(p Point) Point {
			if p.Offset == rest.Index() {
				p.Offset++
			}
			return p
		})
	}
	n.ReplaceData(offset, n.Length(), "")
	return rest
}

// Normalize removes the empty text nodes inside n, and joins those that touch.
func (n *Node) Normalize() {
	for child := range n.Children() {
		previous := child.prev
		switch {
		case child.NodeType() != TextNode:
			child.Normalize()
		case child.data == "":
			child.Remove()
		case previous != nil && previous.NodeType() == TextNode:
			length := previous.Length()
			previous.ReplaceData(length, 0, child.data)
			child.movePoints(func(p Point) Point { return Point{previous, length + p.Offset} })
			n.movePoints(func(p Point) Point {
				if p.Offset == child.Index() {
					return Point{previous, length}
				}
				return p
			})
			child.Remove()
		}
	}
}
