package dom

// ShadowInit holds the options of attachShadow.
type ShadowInit struct {
	Closed         bool
	DelegatesFocus bool
	Clonable       bool
	Serializable   bool
	ManualSlots    bool
	// Internal is set if the host's ElementInternals may reach the root.
	Internal bool
}

// AttachShadow gives the element a shadow root, or empties its declarative one.
func (n *Node) AttachShadow(init ShadowInit) (*Node, error) {
	old := n.ShadowRoot()
	switch {
	case !n.takesShadow():
		return nil, &Exception{Name: "NotSupportedError", Message: "This element does not support attachShadow"}
	case old == nil:
		return n.attachShadow(init), nil
	case !old.scope.isDeclarative || old.scope.init.Closed != init.Closed:
		return nil, &Exception{Name: "NotSupportedError", Message: "Shadow root cannot be created on a host which already hosts a shadow tree."}
	}
	old.scope.isDeclarative = false
	old.replaceAll(nil)
	return old, nil
}

func (n *Node) takesShadow() bool {
	switch tag := n.HTMLTag(); tag {
	case "article", "aside", "blockquote", "body", "div", "footer", "h1", "h2", "h3", "h4", "h5", "h6",
		"header", "main", "nav", "p", "section", "span":
		return true
	default:
		return IsCustomName(tag)
	}
}

func (n *Node) attachShadow(init ShadowInit) *Node {
	root := &Node{kind: FragmentNode, doc: n.doc, flags: n.flags & connected}
	init.Internal = init.Internal || n.Definition() != nil
	root.scope = &scope{root: root, host: n, init: init}
	n.extra().shadow = root
	n.invalidateStyle()
	n.invalidateBox()
	n.doc.invalidateShape()
	return root
}

// ShadowRoot returns the element's shadow root, even a closed one, or nil.
func (n *Node) ShadowRoot() *Node { return n.peek().shadow }

func (n *Node) shadowScope() *scope {
	if n == nil || n.ShadowRoot() == nil {
		return nil
	}
	return n.rare.shadow.scope
}

// Host returns a shadow root's host, and nil for any other node.
func (n *Node) Host() *Node {
	if n.scope == nil || n.scope.root != n {
		return nil
	}
	return n.scope.host
}

// ShadowInit returns the options of the shadow root that holds the node.
func (n *Node) ShadowInit() ShadowInit {
	if n.scope == nil {
		return ShadowInit{}
	}
	return n.scope.init
}

// Content returns a template's content, and nil for any other node.
func (n *Node) Content() *Node {
	if n.Is("template") && n.peek().content == nil {
		content := n.doc.templateOwner().CreateFragment()
		content.extra().template, n.extra().content = n, content
	}
	return n.peek().content
}

// Mode is "open" or "closed".
func (init ShadowInit) Mode() string {
	if init.Closed {
		return "closed"
	}
	return "open"
}
