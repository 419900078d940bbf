package dom

import "slices"

// slotting says which children of a host the slots of its shadow tree take.
type slotting struct {
	slots  []*Node
	byName map[string]*Node // the first of each name
	// stale is set from a change to the slots until the end of that edit.
	stale bool
	nodes map[*Node][]*Node // by slot; nil until asked for
}

// manualSlot is what slot.assign leaves with a slot, and with each of its nodes.
type manualSlot struct {
	nodes []*Node // of a slot
	slot  *Node   // of a node
}

func (n *Node) manual() *manualSlot {
	if n.peek().slot == nil {
		n.extra().slot = &manualSlot{}
	}
	return n.rare.slot
}

// slotsChanged notes that a slot has come, gone or been renamed.
func (s *scope) slotsChanged() {
	if s != nil && s.host != nil {
		s.slotting.stale = true
	}
}

// settleSlots finds the tree's slots anew after a change, and signals those whose nodes differ.
func (s *scope) settleSlots() {
	if s == nil || !s.slotting.stale {
		return
	}
	before, old := s.assigned(), s.slotting.slots
	s.slotting = slotting{byName: map[string]*Node{}}
	for el := range s.root.Descendants() {
		if !el.Is("slot") {
			continue
		}
		s.slotting.slots = append(s.slotting.slots, el)
		if name := el.Attr("name"); s.slotting.byName[name] == nil {
			s.slotting.byName[name] = el
		}
	}
	now := s.assigned()
	for _, slot := range slices.Concat(s.slotting.slots, old) {
		if !slices.Equal(before[slot], now[slot]) {
			slot.signalSlotChange()
			s.host.invalidateChildStyles()
		}
	}
}

// assigned returns the nodes of each slot, by the slots as they were last settled.
func (s *scope) assigned() map[*Node][]*Node {
	if s.slotting.nodes != nil || len(s.slotting.slots) == 0 {
		return s.slotting.nodes
	}
	nodes := map[*Node][]*Node{}
	s.slotting.nodes = nodes
	if !s.init.ManualSlots {
		for child := s.host.first; child != nil; child = child.next {
			if slot := s.slotFor(child); slot != nil {
				nodes[slot] = append(nodes[slot], child)
			}
		}
		return nodes
	}
	for _, slot := range s.slotting.slots {
		nodes[slot] = slices.DeleteFunc(slices.Clone(slot.manual().nodes), func(n *Node) bool { return n.parent != s.host })
	}
	return nodes
}

func (s *scope) slotFor(n *Node) *Node {
	switch {
	case n.kind != ElementNode && n.kind != TextNode:
		return nil
	case !s.init.ManualSlots:
		return s.slotting.byName[n.Attr("slot")]
	}
	if manual := n.peek().slot; manual != nil && manual.slot != nil && manual.slot.scope == s {
		return manual.slot
	}
	return nil
}

// AssignedSlot returns the slot that takes the node, even in a closed root, or nil.
func (n *Node) AssignedSlot() *Node {
	if s := n.parent.shadowScope(); s != nil {
		return s.slotFor(n)
	}
	return nil
}

// AssignedNodes returns the nodes that a slot takes, for reading only.
func (n *Node) AssignedNodes() []*Node {
	if !n.Is("slot") || n.TreeHost() == nil {
		return nil
	}
	return n.scope.assigned()[n]
}

// childSlotChanged signals the slot that shows a child which has come, or is about to go.
func (n *Node) childSlotChanged(child *Node) {
	if s := n.shadowScope(); s != nil {
		s.slotting.nodes = nil
		s.slotFor(child).signalSlotChange()
	}
	if n.Is("slot") && n.TreeHost() != nil && !n.has(parsing) && len(n.AssignedNodes()) == 0 {
		n.signalSlotChange()
	}
}

// slotNameChanged follows a change of a slot attribute, or of a slot's name.
func (n *Node) slotNameChanged(change Mutation, value string) {
	switch s := n.parent.shadowScope(); {
	case change.OldValue == value:
	case change.Name == "name" && n.Is("slot"):
		n.scope.slotsChanged()
		n.scope.settleSlots()
	case change.Name == "slot" && s != nil && !s.init.ManualSlots:
		s.slotting.nodes = nil
		s.slotting.byName[change.OldValue].signalSlotChange()
		s.slotting.byName[value].signalSlotChange()
	}
}

// Assign is a slot's assign method.
func (n *Node) Assign(nodes []*Node) {
	slots, unique := []*Node{n}, []*Node(nil)
	for _, node := range nodes {
		if former := node.manual().slot; former != nil {
			slots = append(slots, former)
		}
		if !slices.Contains(unique, node) {
			unique = append(unique, node)
		}
	}
	before := map[*Node][]*Node{}
	for _, slot := range slots {
		before[slot] = slot.AssignedNodes()
	}
	for _, node := range n.manual().nodes {
		node.manual().slot = nil
	}
	for _, node := range unique {
		if former := node.manual().slot; former != nil {
			former.manual().nodes = slices.DeleteFunc(former.manual().nodes, func(other *Node) bool { return other == node })
		}
		node.manual().slot = n
	}
	n.manual().nodes = unique
	slices.SortStableFunc(slots, func(a, b *Node) int { return int(a.PositionOf(b)&Preceding) - int(a.PositionOf(b)&Following) })
	for _, slot := range slots {
		if slot.scope != nil {
			slot.scope.slotting.nodes = nil
			slot.doc.invalidateShape()
		}
		if host := slot.TreeHost(); host != nil {
			host.invalidateChildStyles()
		}
		if !slices.Equal(before[slot], slot.AssignedNodes()) {
			slot.signalSlotChange()
		}
	}
}

// signalSlotChange has slotchange fired at a slot, which may be nil.
func (n *Node) signalSlotChange() {
	if n == nil {
		return
	}
	n.invalidateChildStyles() // which show only while it takes nothing
	if host := n.doc.home.Scripts(); host != nil {
		host.SlotChanged(n)
	}
}
