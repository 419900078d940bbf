package dom

import "slices"

// AppendChild is InsertBefore at the end.
func (n *Node) AppendChild(child *Node) error { return n.InsertBefore(child, nil) }

// InsertBefore moves child, or the children of a fragment, to before ref, or to
// the end if ref is nil.
func (n *Node) InsertBefore(child, ref *Node) error {
	child.blurBeforeRemoval()
	if err := n.checkInsertion(child, ref, nil); err != nil {
		return err
	}
	if ref == child {
		ref = child.next
	}
	n.splice(take(child), ref, nil)
	return nil
}

// ReplaceChild puts child in the place of old.
func (n *Node) ReplaceChild(child, old *Node) error {
	child.blurBeforeRemoval()
	old.blurBeforeRemoval()
	if err := n.checkInsertion(child, old, old); err != nil {
		return err
	}
	ref := old.next
	if ref == child {
		ref = child.next
	}
	added := take(child)
	var removed []*Node
	if old.parent == n {
		removed = []*Node{old}
	}
	n.splice(added, ref, removed)
	return nil
}

// RemoveChild removes a child.
func (n *Node) RemoveChild(child *Node) error {
	if child.parent != n {
		return notAChild()
	}
	child.Remove()
	return nil
}

// Remove takes the node from its parent, if it has one.
func (n *Node) Remove() {
	n.blurBeforeRemoval()
	if n.parent != nil {
		n.parent.splice(nil, n.next, []*Node{n})
	}
}

// ReplaceChildren replaces all children with child, which may be a fragment or nil.
func (n *Node) ReplaceChildren(child *Node) error {
	var added []*Node
	if child != nil {
		if err := n.checkInsertion(child, nil, n); err != nil {
			return err
		}
		added = take(child)
	}
	n.replaceAll(added)
	return nil
}

func (n *Node) replaceAll(added []*Node) {
	if focused := n.doc.focused; focused != n && focused != nil && n.Contains(focused) {
		focused.blurBeforeRemoval()
	}
	n.splice(added, nil, slices.Collect(n.Children()))
}

// SetTextContent sets a node's data, or replaces its children with text.
func (n *Node) SetTextContent(text string) {
	switch {
	case n.HasData():
		n.SetData(text)
	case n.kind == AttributeNode:
		n.SetAttrValue(text)
	case n.kind != ElementNode && n.kind != FragmentNode:
	case text == "":
		n.replaceAll(nil)
	default:
		n.replaceAll([]*Node{n.doc.CreateText(text)})
	}
}

// checkInsertion fails unless child may go before ref, in the place of replaced.
// Both may be nil, and replaced is n itself if all children go.
func (n *Node) checkInsertion(child, ref, replaced *Node) error {
	switch {
	case n.kind != ElementNode && n.kind != FragmentNode && n.kind != DocumentNode:
		return hierarchyError("This node type does not support this method.")
	case child.holds(n):
		return hierarchyError("The new child element contains the parent.")
	case ref != nil && ref.parent != n:
		return notAChild()
	case child.kind == DocumentNode, child.kind == AttributeNode, child.kind == DoctypeNode && n.kind != DocumentNode:
		return hierarchyError("Nodes of this type may not be inserted here.")
	case n.kind != DocumentNode:
		return nil
	}
	added := []*Node{child}
	if child.kind == FragmentNode {
		added = slices.Collect(child.Children())
	}
	children := slices.Collect(n.Children())
	at := len(children)
	if ref != nil {
		at = ref.Index()
	}
	after := slices.DeleteFunc(slices.Clone(children[at:]), func(other *Node) bool { return other == replaced || replaced == n })
	if replaced == n {
		at = 0
	}
	return checkDocumentChildren(slices.Concat(children[:at], added, after))
}

// checkDocumentChildren allows one doctype and then one element, among comments.
func checkDocumentChildren(children []*Node) error {
	var hasDoctype, hasElement bool
	for _, child := range children {
		switch {
		case child.kind == TextNode:
			return hierarchyError("Nodes of type '#text' may not be inserted inside nodes of type '#document'.")
		case child.kind == ElementNode && hasElement:
			return hierarchyError("Only one element on document allowed.")
		case child.kind == DoctypeNode && (hasDoctype || hasElement):
			return hierarchyError("Only one doctype on document allowed, before its element.")
		}
		hasDoctype = hasDoctype || child.kind == DoctypeNode
		hasElement = hasElement || child.kind == ElementNode
	}
	return nil
}

// holds is Contains through shadow roots and template contents.
func (n *Node) holds(other *Node) bool {
	if n.first == nil && n.rare == nil {
		return n == other
	}
	for other != nil && other != n {
		if template := other.peek().template; template != nil {
			other = template
		} else {
			other = other.parentOrHost()
		}
	}
	return other != nil
}

// take detaches a node, or the children of a fragment, so as to insert them.
func take(n *Node) []*Node {
	nodes, parent := []*Node{n}, n.parent
	if n.kind == FragmentNode {
		nodes, parent = slices.Collect(n.Children()), n
	}
	if parent != nil && len(nodes) > 0 {
		parent.edit(nil, nodes[len(nodes)-1].next, nodes)
	}
	return nodes
}

// splice is edit, followed by the scripts and loads that it sets off.
func (n *Node) splice(added []*Node, ref *Node, removed []*Node) {
	n.edit(added, ref, removed)
	n.doc.agent.Flush()
}

// edit removes children and inserts detached nodes before ref. It runs no script.
func (n *Node) edit(added []*Node, ref *Node, removed []*Node) {
	if len(added)+len(removed) == 0 {
		return
	}
	for _, child := range removed {
		n.removeChild(child)
	}
	if len(removed) > 0 && n.Is("textarea") {
		n.childrenChanged() // Its selection shrinks before the new text comes.
	}
	previous := n.last
	if ref != nil {
		previous = ref.prev
	}
	depth := n.depth()
	for _, child := range added {
		child.moveTo(n.doc)
		n.link(child, ref)
		child.enter(n.scope, n.has(connected), depth+1)
		child.invalidateStyle()
	}
	n.childrenInserted(added)
	n.doc.invalidateShape()
	if slices.ContainsFunc(added, (*Node).IsElement) || slices.ContainsFunc(removed, (*Node).IsElement) {
		n.doc.invalidateForms()
	}
	n.doc.record(Mutation{Kind: ChildrenChanged, Target: n, Added: added, Removed: removed, Previous: previous, Next: ref})
	n.scope.settleSlots()
	n.childrenChanged()
}

// depth counts the elements from the document down to a connected node.
func (n *Node) depth() int {
	depth := 0
	for at := n; at != nil && at.has(connected); at = at.parentOrHost() {
		if at.kind == ElementNode {
			depth++
		}
	}
	return depth
}

func (n *Node) link(child, ref *Node) {
	child.parent, child.next, child.prev = n, ref, n.last
	if ref != nil {
		child.prev, ref.prev = ref.prev, child
	} else {
		n.last = child
	}
	if child.prev != nil {
		child.prev.next = child
	} else {
		n.first = child
	}
}

func (n *Node) unlink(child *Node) {
	if child.prev != nil {
		child.prev.next = child.next
	} else {
		n.first = child.next
	}
	if child.next != nil {
		child.next.prev = child.prev
	} else {
		n.last = child.prev
	}
	child.parent, child.prev, child.next = nil, nil, nil
}

// Adopt takes a node from its parent and makes this document its owner.
func (d *Document) Adopt(n *Node) error {
	switch {
	case n.kind == DocumentNode:
		return &Exception{Name: "NotSupportedError", Message: "A document cannot be adopted."}
	case n.Host() != nil:
		return hierarchyError("A shadow root cannot be adopted.")
	case n.OwnerElement() != nil:
		n.OwnerElement().RemoveAttrAt(n.AttrIndex())
	}
	n.Remove()
	n.moveTo(d)
	d.agent.Flush()
	return nil
}

func (n *Node) moveTo(d *Document) {
	if n.doc == d {
		return
	}
	from := n.doc
	d.hasRanges = d.hasRanges || from.hasRanges
	n.WalkComposed(func(at *Node) {
		at.react(Reaction{Kind: AdoptedReaction, From: from, To: d})
		for _, info := range at.peek().attrInfo {
			if info.node != nil {
				info.node.doc = d
			}
		}
		at.doc, at.serial, at.memo = d, 0, noMemo
		at.noteControlNames()
		if at.Host() != nil {
			at.scope.tree = nil
			at.scope.sheetsChanged()
		}
		if content := at.peek().content; content != nil {
			content.moveTo(d.templateOwner())
		}
	})
}

func (n *Node) removeChild(child *Node) {
	index := -1
	gap := func() Point {
		if index < 0 {
			index = child.Index()
		}
		return Point{n, index}
	}
	if n.doc.hasRanges {
		// The index has to be taken before the child goes, but only if a range needs it.
		for at := child; at != nil && index < 0; at = at.Following(child) {
			if len(at.peek().ranges) > 0 {
				gap()
			}
		}
		n.movePoints(func(p Point) Point {
			if p.Offset > gap().Offset {
				p.Offset--
			}
			return p
		})
	}
	n.childSlotChanged(child)
	n.unlink(child)
	child.leave(n, gap)
	n.styleRemoved(child)
}

// childrenInserted updates the ranges and the slots that new neighbours concern.
func (n *Node) childrenInserted(added []*Node) {
	if len(added) == 0 {
		return
	}
	if len(n.peek().ranges) > 0 {
		index := added[0].Index()
		n.movePoints(func(p Point) Point {
			if p.Offset > index {
				p.Offset += len(added)
			}
			return p
		})
	}
	for _, child := range added {
		n.childSlotChanged(child)
	}
}
