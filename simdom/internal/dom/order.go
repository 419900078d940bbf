package dom

import (
	"cmp"
	"slices"
)

// A Position is a result of compareDocumentPosition.
type Position int

// The bits of a position.
const (
	Disconnected Position = 1 << iota
	Preceding
	Following
	Containing
	Contained
	ImplementationSpecific
)

// Lineage lists the node and its ancestors, the root first.
func (n *Node) Lineage() []*Node {
	var nodes []*Node
	for ; n != nil; n = cmp.Or(n.parent, n.OwnerElement()) {
		nodes = append(nodes, n)
	}
	slices.Reverse(nodes)
	return nodes
}

func sharedLength(a, b []*Node) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	return i
}

// PositionOf says where another node is, seen from n.
func (n *Node) PositionOf(other *Node) Position {
	a, b := other.Lineage(), n.Lineage()
	shared := sharedLength(a, b)
	switch {
	case n == other:
		return 0
	case shared == 0:
		return Disconnected | ImplementationSpecific | n.doc.agent.orderOfTrees(a[0], b[0])
	case shared == len(a):
		return Containing | Preceding
	case shared == len(b):
		return Contained | Following
	}
	first, second := a[shared], b[shared]
	switch {
	case first.kind == AttributeNode && second.kind == AttributeNode:
		if first.AttrIndex() < second.AttrIndex() {
			return ImplementationSpecific | Preceding
		}
		return ImplementationSpecific | Following
	case first.kind == AttributeNode:
		return Preceding
	}
	for at := first; at != nil; at = at.next {
		if at == second {
			return Preceding
		}
	}
	return Following
}

// orderOfTrees places one root before or after another, always in the same way.
func (a *Agent) orderOfTrees(root, other *Node) Position {
	for _, n := range []*Node{other, root} {
		if n.peek().rank == 0 {
			a.ranked++
			n.extra().rank = a.ranked
		}
	}
	if root.rare.rank < other.rare.rank {
		return Preceding
	}
	return Following
}

// Equal is isEqualNode. other may be nil.
func (n *Node) Equal(other *Node) bool {
	if other == nil || n.NodeType() != other.NodeType() || n.tag != other.tag || len(n.attrs) != len(other.attrs) {
		return false
	}
	if n.kind == AttributeNode {
		return n.Name().Namespace == other.Name().Namespace && n.AttrValue() == other.AttrValue()
	}
	if n.Name() != other.Name() || n.data != other.data {
		return false
	}
	for i, a := range n.attrs {
		name := n.AttrName(i)
		if j := other.IndexOfAttrNS(name.Namespace, name.Local); j < 0 || other.attrs[j].Value != a.Value {
			return false
		}
	}
	return slices.EqualFunc(slices.Collect(n.Children()), slices.Collect(other.Children()), (*Node).Equal)
}
