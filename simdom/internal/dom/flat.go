package dom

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
