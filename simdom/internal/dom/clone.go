package dom

// Clone copies a node, and what is inside it if deep, into a document.
func (n *Node) Clone(into *Document, deep bool) *Node {
	if n.kind == DocumentNode {
		into = n.doc.newInertDocument()
	}
	clone := n.clone(into, deep)
	into.agent.Flush()
	return clone
}

func (n *Node) clone(d *Document, deep bool) *Node {
	clone := &d.Node
	if n.kind != DocumentNode {
		clone = &Node{kind: n.kind, namespace: n.namespace, tag: n.tag, data: n.data, doc: d, attrs: n.ShareAttrs()}
		clone.flags = n.flags & (attrsShared | scriptStarted)
	}
	if n.kind == ElementNode {
		clone.initElement()
		clone.copyState(n)
		clone.react(Reaction{Kind: CreatedReaction})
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

func (n *Node) cloneChildren(parent *Node) {
	for child := n.first; child != nil; child = child.next {
		clone := child.clone(parent.doc, true)
		parent.link(clone, nil)
		if parent.scope != nil {
			clone.enter(parent.scope, parent.has(connected), 1)
		}
	}
}
