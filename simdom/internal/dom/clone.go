package dom

// Clone copies a node, and what is inside it if deep, into a document. A
// document's copy belongs to itself.
func (n *Node) Clone(into *Document, deep bool) (*Node, error) {
	if n.Host() != nil {
		return nil, &Exception{Name: "NotSupportedError", Message: "ShadowRoot nodes are not clonable."}
	}
	if d := n.doc; n.kind == DocumentNode {
		into = d.newInertDocument()
		into.xml, into.contentType, into.charset = d.xml, d.contentType, d.charset
		into.setQuirks(d.quirks)
	}
	clone := n.clone(into, deep)
	into.agent.Flush()
	return clone, nil
}

func (n *Node) clone(d *Document, deep bool) *Node {
	clone := &d.Node
	switch n.kind {
	case AttributeNode:
		return d.CreateAttribute(n.Name(), n.AttrValue())
	case DocumentNode:
	default:
		clone = &Node{kind: n.kind, namespace: n.namespace, tag: n.tag, data: n.data, doc: d, attrs: n.ShareAttrs()}
		clone.flags = n.flags & (attrsShared | scriptStarted | cdata | namespacedAttrs)
	}
	if n.kind == ElementNode {
		clone.copyNames(n)
		clone.initElement()
		clone.copyState(n)
		clone.TryUpgrade()
	}
	if shadow := n.ShadowRoot(); shadow != nil && shadow.scope.init.Clonable {
		shadow.cloneChildren(clone.attachShadow(shadow.scope.init))
	}
	if deep {
		n.cloneChildren(clone)
		if content := n.peek().content; content != nil {
			content.cloneChildren(clone.Content())
		}
	}
	return clone
}

// copyNames gives a clone the names that its tag and its attributes don't tell.
func (n *Node) copyNames(original *Node) {
	if original.rare == nil {
		return
	}
	if name := original.rare.name; name != nil {
		n.extra().name = name
	}
	if kept := original.rare.keptStyle; kept != nil {
		n.extra().keptStyle = kept
	}
	n.SetIsValue(original.IsValue())
	if original.has(namespacedAttrs) {
		for i, info := range original.rare.attrInfo {
			n.infoAt(i).namespace = info.namespace
		}
	}
}

func (n *Node) cloneChildren(parent *Node) {
	for child := n.first; child != nil; child = child.next {
		clone := child.clone(parent.doc, true)
		parent.link(clone, nil)
		if parent.scope != nil {
			clone.enter(parent.scope, parent.has(connected), 1)
			clone.invalidateStyle()
		}
		if clone.kind == ElementNode && parent.has(connected) {
			parent.doc.invalidateForms()
		}
	}
	parent.scope.settleSlots()
}
