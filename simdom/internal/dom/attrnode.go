package dom

import (
	"slices"
	"strings"
)

// attrInfo is what few attributes have.
type attrInfo struct {
	namespace string
	node      *Node // once a script has asked for it
}

func (n *Node) infoAt(i int) *attrInfo {
	r := n.extra()
	r.attrInfo = append(r.attrInfo, make([]attrInfo, len(n.attrs)-len(r.attrInfo))...)
	return &r.attrInfo[i]
}

// isNamedPlainly reports whether an attribute may be found by its qualified name
// alone. One with a namespace and no prefix would pass for one of HTML's own.
func (n *Node) isNamedPlainly(i int) bool {
	name := n.AttrName(i)
	return name.Namespace == "" || name.Prefix != "" || name.Namespace == XMLNSNamespace
}

// AttrName returns the name of the attribute at an index.
func (n *Node) AttrName(i int) Name {
	name := Name{Local: n.attrs[i].Name}
	if !n.has(namespacedAttrs) {
		return name
	}
	name.Namespace = n.rare.attrInfo[i].namespace
	if prefix, local, ok := strings.Cut(name.Local, ":"); ok && name.Namespace != "" {
		name.Prefix, name.Local = prefix, local
	}
	return name
}

// IndexOfAttr finds the first attribute with a qualified name, in any namespace. It returns -1 for none.
func (n *Node) IndexOfAttr(qualified string) int {
	return slices.IndexFunc(n.attrs, func(a Attr) bool { return a.Name == qualified })
}

// IndexOfAttrNS finds the attribute with a namespace and a local name. It returns -1 for none.
func (n *Node) IndexOfAttrNS(namespace, local string) int {
	for i := range n.attrs {
		if name := n.AttrName(i); name.Local == local && name.Namespace == namespace {
			return i
		}
	}
	return -1
}

// CreateAttribute makes an attribute that is on no element.
func (d *Document) CreateAttribute(name Name, value string) *Node {
	return &Node{kind: AttributeNode, tag: name.Local, data: value, doc: d, rare: &rare{name: &name}}
}

// AttrNode returns the node of the attribute at an index, or nil if that is negative.
func (n *Node) AttrNode(i int) *Node {
	if i < 0 {
		return nil
	}
	info := n.infoAt(i)
	if info.node == nil {
		info.node = n.doc.CreateAttribute(n.AttrName(i), "")
		info.node.rare.owner = n
	}
	return info.node
}

// OwnerElement returns the element that an attribute is on, or nil.
func (n *Node) OwnerElement() *Node { return n.peek().owner }

// AttrIndex is an attribute's place among those of its element.
func (n *Node) AttrIndex() int {
	return slices.IndexFunc(n.rare.owner.rare.attrInfo, func(info attrInfo) bool { return info.node == n })
}

// AttrValue is the value of an attribute's node.
func (n *Node) AttrValue() string {
	if owner := n.OwnerElement(); owner != nil {
		return owner.attrs[n.AttrIndex()].Value
	}
	return n.data
}

// SetAttrValue sets the value of an attribute's node.
func (n *Node) SetAttrValue(value string) {
	if owner := n.OwnerElement(); owner != nil {
		owner.SetAttrAt(n.AttrIndex(), value)
		return
	}
	n.data = value
}

// leaveElement leaves an attribute's node, which may be nil, with the value that it had.
func (n *Node) leaveElement(value string) {
	if n != nil {
		n.rare.owner, n.data = nil, value
	}
}

// SetAttrNode puts an attribute on the element, and returns the one that it replaces, or nil.
func (n *Node) SetAttrNode(attr *Node) (*Node, error) {
	switch attr.OwnerElement() {
	case n:
		return attr, nil
	case nil:
	default:
		return nil, &Exception{Name: "InUseAttributeError", Message: "The attribute is already on another element."}
	}
	name := attr.Name()
	i := n.IndexOfAttrNS(name.Namespace, name.Local)
	old := n.AttrNode(i)
	attr.rare.owner, attr.doc = n, n.doc
	if old == nil {
		n.addAttr(name, attr.data, attr)
		n.attrChanged(Mutation{Kind: AttrChanged, Target: n, Name: name.Local, Namespace: name.Namespace}, attr.data, true)
		return nil, nil
	}
	old.leaveElement(n.attrs[i].Value)
	n.ownAttrs()
	n.attrs[i].Name, n.infoAt(i).node = name.String(), attr
	n.SetAttrAt(i, attr.data)
	return old, nil
}
