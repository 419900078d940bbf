package dom

import "github.com/agentbrowse-go/agentbrowse/engine/driver"

// serialBits is the part of a node id that counts within its document.
const serialBits = 32

// ID returns the id by which the engine knows the element, or 0 for nil.
func (n *Node) ID() driver.NodeID {
	if n == nil {
		return 0
	}
	d := n.doc
	if n.serial == 0 {
		if d.known == nil {
			d.known = make([]*Node, 0, d.elements)
		}
		d.known = append(d.known, n)
		n.serial = uint32(len(d.known))
	}
	return driver.NodeID(d.id)<<serialBits | driver.NodeID(n.serial)
}

// ElementWithID returns the element that [Node.ID] gave an id, or nil if it is not in the document.
func (d *Document) ElementWithID(id driver.NodeID) *Node {
	index := int64(id)&(1<<serialBits-1) - 1
	if d.id != driver.DocumentID(id>>serialBits) || index < 0 || index >= int64(len(d.known)) {
		return nil
	}
	return d.known[index]
}

// TreeHost returns the host of the shadow tree that the node is in, or nil.
func (n *Node) TreeHost() *Node {
	if n.scope == nil {
		return nil
	}
	return n.scope.host
}
