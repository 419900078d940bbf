package dom

import "cmp"

// A DocumentSelection is what getSelection gives. It holds the caret of editable
// content, and stands beside the text control that has the caret.
type DocumentSelection struct {
	doc      *Document
	span     *Range // or nil
	backward bool
	// control is the text control that has the caret. span is then made on demand.
	control *Node
	due     bool // selectionchange is on its way
}

// DocumentSelection returns the document's selection.
func (d *Document) DocumentSelection() *DocumentSelection {
	d.selection.doc = d
	return &d.selection
}

// Document returns the document that it belongs to.
func (s *DocumentSelection) Document() *Document { return s.doc }

// Range returns the selected range, or nil.
func (s *DocumentSelection) Range() *Range {
	if n := s.control; s.span == nil && n != nil && n.doc == s.doc && n.has(connected) {
		place := Before(n.retarget(&s.doc.Node))
		s.span = NewRange(place, place)
		s.span.selection = s
	}
	return s.span
}

// Control returns the text control that has the caret, or nil.
func (s *DocumentSelection) Control() *Node {
	if s.control == nil || !s.control.has(connected) {
		return nil
	}
	return s.control
}

// Backward reports whether the focus comes before the anchor.
func (s *DocumentSelection) Backward() bool { return s.backward }

// Ends returns the anchor and the focus, whose nodes are nil if nothing is selected.
func (s *DocumentSelection) Ends() (anchor, focus Point) {
	switch g := s.Range(); {
	case g == nil:
		return anchor, focus
	case s.backward:
		return g.end, g.start
	default:
		return g.start, g.end
	}
}

// Clear selects nothing.
func (s *DocumentSelection) Clear() {
	if s.span != nil {
		s.changed()
	}
	s.drop()
}

func (s *DocumentSelection) drop() {
	if g := s.span; g != nil {
		g.selection = nil
		if g.Wrapper == nil {
			g.unlist() // No script holds it.
		}
	}
	s.span, s.backward, s.control = nil, false, nil
}

// Reaches reports whether a node is in the document, where it can be selected.
func (s *DocumentSelection) Reaches(n *Node) bool { return n.doc == s.doc && n.has(connected) }

// SetRange makes a range the selected one. As in Chrome, focus follows it into editable content.
func (s *DocumentSelection) SetRange(g *Range, backward bool) {
	s.adopt(g, backward)
	s.rangeMoved()
}

// Select is setBaseAndExtent.
func (s *DocumentSelection) Select(anchor, focus Point) {
	if anchor.Node.Root() != focus.Node.Root() {
		anchor = focus
	}
	if oldAnchor, oldFocus := s.Ends(); s.control == nil && oldAnchor == anchor && oldFocus == focus {
		// No event follows, or a listener that puts the caret back would never rest.
		s.focusEditingHost()
		return
	}
	if anchor.Compare(focus) > 0 {
		s.SetRange(NewRange(focus, anchor), true)
		return
	}
	s.SetRange(NewRange(anchor, focus), false)
}

func (s *DocumentSelection) adopt(g *Range, backward bool) {
	s.drop()
	s.span, s.backward, g.selection = g, backward, s
	s.changed()
}

// setCaret collapses the selection and leaves focus alone.
func (s *DocumentSelection) setCaret(p Point) { s.adopt(NewRange(p, p), false) }

// rangeMoved follows a script's change of the selected range.
func (s *DocumentSelection) rangeMoved() {
	s.control = nil
	if !s.Reaches(s.span.start.Node) {
		s.Clear()
		return
	}
	s.changed()
	s.focusEditingHost()
}

func (s *DocumentSelection) focusEditingHost() {
	if host := s.span.Ancestor().EditingHost(); host != nil && host != s.doc.focused && s.doc.HasFocus() {
		host.FocusInPlace()
	}
}

// changed fires selectionchange soon, once for any number of changes.
func (s *DocumentSelection) changed() {
	if s.due || !s.doc.Active() {
		return
	}
	s.due = true
	s.doc.view.Post(func() {
		s.due = false
		s.doc.Fire(&Event{Type: "selectionchange"})
	})
}

// followFocus moves the caret for an element that is getting focus.
func (s *DocumentSelection) followFocus(n *Node) {
	switch {
	case n.IsTextControl():
		s.drop()
		s.control = n
	case n.isEditingHost():
		if s.control != nil || s.span == nil || !n.Contains(s.span.Ancestor()) {
			s.setCaret(Point{n, 0}.downstream())
		}
	case s.control != nil:
		s.drop()
	}
}

// MoveByKey moves the focus as an arrow key, Home or End does.
func (s *DocumentSelection) MoveByKey(key string, extend bool) {
	if control := s.Control(); control != nil {
		control.moveCaret(key, extend)
	} else if s.span != nil {
		cmp.Or(s.span.Ancestor().EditingHost(), s.span.Ancestor().Root()).moveContentCaret(key, extend)
	}
}
