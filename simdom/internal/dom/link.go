package dom

import "slices"

// AttrElements returns the elements that an attribute such as aria-controls
// stands for: those that a script has set, or else those with the ids that it lists.
func (n *Node) AttrElements(attr string) []*Node {
	if explicit, ok := n.peek().linked[attr]; ok {
		return slices.DeleteFunc(slices.Clone(explicit), func(el *Node) bool { return el.Root() != n.Root() && !el.scope.encloses(n) })
	}
	var found []*Node
	for _, id := range Tokens(n.Attr(attr)) {
		if el := n.ElementByID(id); el != nil {
			found = append(found, el)
		}
	}
	return found
}

// AttrElement is AttrElements for an attribute that names one element. It may return nil.
func (n *Node) AttrElement(attr string) *Node {
	if _, ok := n.peek().linked[attr]; !ok {
		return n.ElementByID(n.Attr(attr))
	}
	if found := n.AttrElements(attr); len(found) > 0 {
		return found[0]
	}
	return nil
}

// SetAttrElements has an attribute stand for some elements, until it next changes.
func (n *Node) SetAttrElements(attr string, elements []*Node) {
	n.SetAttr(attr, "")
	if n.extra().linked == nil {
		n.rare.linked = map[string][]*Node{}
	}
	n.rare.linked[attr] = elements
}
