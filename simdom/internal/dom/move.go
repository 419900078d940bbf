package dom

// MoveBefore is InsertBefore within one document, where focus, frames and dialogs stay as they are.
func (n *Node) MoveBefore(child, ref *Node) error {
	if child.composedRoot() != n.composedRoot() || child.kind != ElementNode && !child.HasData() {
		return hierarchyError("State-preserving atomic move cannot be performed on nodes participating in an invalid hierarchy.")
	}
	if err := n.checkInsertion(child, ref, nil); err != nil {
		return err
	}
	if ref == child {
		ref = child.next
	}
	n.doc.moving = true
	n.edit(take(child), ref, nil)
	n.doc.moving = false
	n.doc.agent.Flush()
	return nil
}

func (n *Node) composedRoot() *Node {
	root := n.Root()
	for root.Host() != nil {
		root = root.Host().Root()
	}
	return root
}

// noteMove is all that happens to an element at each end of a move.
func (n *Node) noteMove() {
	if n.peek().sheet != nil {
		n.scope.sheetsChanged()
	}
	n.doc.base = nil
}
