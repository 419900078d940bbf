package dom

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/rule"
)

// A scope is what belongs to the tree of a document or of one shadow root.
type scope struct {
	root  *Node
	host  *Node
	init  ShadowInit
	ids   map[string]idEntry
	forms *formIndex

	tree        *css.Tree
	adopted     []*rule.Sheet
	sheets      int     // counts the elements that have one
	owners      []*Node // those elements; nil until asked for
	sheetsDirty bool

	slotting      slotting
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

// HasSeveralWithID reports whether more than one element of the document has an id.
func (d *Document) HasSeveralWithID(id string) bool { return d.scope.ids[id].count > 1 }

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
