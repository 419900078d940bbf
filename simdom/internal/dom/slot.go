package dom

import "slices"

// An assignment says which children of a host its slots take.
type assignment struct {
	shape  int64
	byName map[string]*Node
	slots  []*Node
	nodes  map[*Node][]*Node
}

func (s *scope) assignment() *assignment {
	shape := s.root.doc.shape
	if s.slots != nil && s.slots.shape == shape {
		return s.slots
	}
	a := &assignment{shape: shape, byName: map[string]*Node{}, nodes: map[*Node][]*Node{}}
	for el := range s.root.Descendants() {
		if el.Is("slot") {
			a.slots = append(a.slots, el)
			if name := el.Attr("name"); a.byName[name] == nil {
				a.byName[name] = el
			}
		}
	}
	for child := s.host.first; child != nil; child = child.next {
		if slot := a.slotFor(child); slot != nil {
			a.nodes[slot] = append(a.nodes[slot], child)
		}
	}
	s.slots = a
	return a
}

func (a *assignment) slotFor(n *Node) *Node {
	if n.kind != ElementNode && n.kind != TextNode {
		return nil
	}
	return a.byName[n.Attr("slot")]
}

// AssignedSlot returns the slot that takes the node, even in a closed root, or nil.
func (n *Node) AssignedSlot() *Node {
	if s := n.parent.shadowScope(); s != nil {
		return s.assignment().slotFor(n)
	}
	return nil
}

// AssignedNodes returns the nodes that a slot takes, for reading only.
func (n *Node) AssignedNodes() []*Node {
	if !n.Is("slot") || n.scope == nil || n.scope.host == nil {
		return nil
	}
	return n.scope.assignment().nodes[n]
}

// FlatParent returns the element above the node in the flat tree, or nil.
func (n *Node) FlatParent() *Node {
	switch parent := n.parent; {
	case parent == nil:
		return nil
	case parent.kind != ElementNode:
		return parent.Host()
	case parent.ShadowRoot() != nil:
		return n.AssignedSlot()
	default:
		return parent
	}
}

func (n *Node) containsFlat(other *Node) bool {
	for other != nil && other != n {
		other = other.FlatParent()
	}
	return other != nil
}

// FlatChildren yields the node's children in the flat tree.
func (n *Node) FlatChildren(yield func(*Node) bool) {
	if shadow := n.ShadowRoot(); shadow != nil {
		n = shadow
	} else if assigned := n.AssignedNodes(); len(assigned) > 0 {
		for _, child := range assigned {
			if !yield(child) {
				return
			}
		}
		return
	}
	for child := n.first; child != nil; child = child.next {
		if !yield(child) {
			return
		}
	}
}

// slotsMayChange has the next checkpoint look for slots to fire slotchange at.
func (s *scope) slotsMayChange() {
	if s != nil && s.host != nil && !s.slotsSuspect {
		s.slotsSuspect = true
		a := s.root.doc.agent
		a.changedSlots = append(a.changedSlots, s)
	}
}

func (s *scope) announceSlots() {
	s.slotsSuspect = false
	before, now := s.announced, s.assignment()
	s.announced = now
	for _, slot := range now.slots {
		var old []*Node
		if before != nil {
			old = before.nodes[slot]
		}
		if !slices.Equal(old, now.nodes[slot]) {
			slot.Fire(&Event{Type: "slotchange", Bubbles: true})
		}
	}
}
