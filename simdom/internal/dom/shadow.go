package dom

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A scope is what belongs to the tree of a document or of one shadow root.
type scope struct {
	root  *Node
	host  *Node
	init  ShadowInit
	ids   map[string]idEntry
	forms *formIndex

	tree        *css.Tree
	adopted     []*css.Sheet
	sheetsDirty bool

	slots         *assignment
	announced     *assignment // as the last slotchange events left it
	slotsSuspect  bool
	isDeclarative bool
}

// An idEntry counts the elements with one id. With several, the first is found
// when it is asked for.
type idEntry struct {
	first *Node
	count int
}

func (s *scope) addID(id string, n *Node) {
	if s == nil || id == "" {
		return
	}
	if s.ids == nil {
		s.ids = map[string]idEntry{}
	}
	if count := s.ids[id].count; count > 0 {
		s.ids[id] = idEntry{count: count + 1}
	} else {
		s.ids[id] = idEntry{first: n, count: 1}
	}
}

func (s *scope) removeID(id string) {
	if s == nil || id == "" {
		return
	}
	if count := s.ids[id].count; count > 1 {
		s.ids[id] = idEntry{count: count - 1}
	} else {
		delete(s.ids, id)
	}
}

// ElementByID returns the first element with an id in the node's own tree, or nil.
func (n *Node) ElementByID(id string) *Node {
	s := n.scope
	if s == nil {
		for el := range n.Root().Descendants() {
			if id != "" && el.Attr("id") == id {
				return el
			}
		}
		return nil
	}
	if entry := s.ids[id]; entry.first != nil || entry.count == 0 {
		return entry.first
	}
	// One walk settles every id that is in doubt.
	for el := range s.root.Descendants() {
		if entry, ok := s.ids[el.Attr("id")]; ok && entry.first == nil {
			s.ids[el.Attr("id")] = idEntry{first: el, count: entry.count}
		}
	}
	return s.ids[id].first
}

// ShadowInit holds the options of attachShadow.
type ShadowInit struct {
	Closed         bool
	DelegatesFocus bool
	Clonable       bool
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
		return strings.Contains(tag, "-")
	}
}

func (n *Node) attachShadow(init ShadowInit) *Node {
	root := &Node{kind: FragmentNode, doc: n.doc, flags: n.flags & connected}
	root.scope = &scope{root: root, host: n, init: init}
	n.extra().shadow = root
	n.doc.reshaped()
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
	if n.is("template") && n.peek().content == nil {
		content := n.doc.templateOwner().CreateFragment()
		content.extra().template, n.extra().content = n, content
	}
	return n.peek().content
}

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
		if el.is("slot") {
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
	if !n.is("slot") || n.scope == nil || n.scope.host == nil {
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

// flatChildren yields the node's children in the flat tree.
func (n *Node) flatChildren(yield func(*Node) bool) {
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
		b := s.root.doc.browser
		b.suspectSlots = append(b.suspectSlots, s)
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
			slot.fire(&Event{Type: "slotchange", Bubbles: true})
		}
	}
}
