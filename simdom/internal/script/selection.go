package script

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// A selection is the Go side of a Selection. It holds what scripts select, and
// is apart from the caret that typing moves.
type selection struct {
	object *goja.Object
	span   *domRange // or nil
}

func (r *realm) selectionObject() *goja.Object {
	if r.selection == nil {
		r.selection = &selection{}
		r.selection.object = r.create("Selection", r.selection)
	}
	return r.selection.object
}

func (s *selection) ends() domRange {
	if s.span == nil {
		return domRange{}
	}
	return *s.span
}

func selectionBinding() binding {
	set := func(span func(c call, old domRange) domRange) member {
		return action(func(c call, s *selection) { s.span = new(span(c, s.ends())) })
	}
	deselect := action(func(_ call, s *selection) { s.span = nil })
	return binding{members: members{
		"anchorNode":   prop(func(s *selection) *dom.Node { return s.ends().start.node }),
		"anchorOffset": prop(func(s *selection) int { return s.ends().start.offset }),
		"focusNode":    prop(func(s *selection) *dom.Node { return s.ends().end.node }),
		"focusOffset":  prop(func(s *selection) int { return s.ends().end.offset }),
		"isCollapsed":  prop(func(s *selection) bool { return s.ends().start == s.ends().end }),
		"rangeCount": prop(func(s *selection) int {
			if s.span == nil {
				return 0
			}
			return 1
		}),
		"getRangeAt": method(func(c call, s *selection) value {
			if s.span == nil || c.int(0) != 0 {
				panic(c.exception("IndexSizeError", "%d is not a valid index.", c.int(0)))
			}
			return c.create("Range", s.span)
		}),
		"addRange":          action(func(c call, s *selection) { s.span = cmp.Or(s.span, arg[*domRange](c, 0, "Range")) }),
		"removeAllRanges":   deselect,
		"removeRange":       deselect,
		"empty":             deselect,
		"collapse":          set(func(c call, _ domRange) domRange { return domRange{c.point(0), c.point(0)} }),
		"setBaseAndExtent":  set(func(c call, _ domRange) domRange { return ordered(c.point(0), c.point(2)) }),
		"selectAllChildren": set(func(c call, _ domRange) domRange { return domRange{point{c.node(0), 0}, pointAtEnd(c.node(0))} }),
		"extend":            set(func(c call, old domRange) domRange { return ordered(c.selected(old).start, c.point(0)) }),
		"collapseToStart":   set(func(c call, old domRange) domRange { return domRange{c.selected(old).start, old.start} }),
		"collapseToEnd":     set(func(c call, old domRange) domRange { return domRange{c.selected(old).end, old.end} }),
		"toString": method(func(c call, s *selection) value {
			if s.span == nil {
				return ""
			}
			return c.rangeText(s.span)
		}),
	}}
}

func (r *realm) selected(span domRange) domRange {
	if span.start.node == nil {
		panic(r.exception("InvalidStateError", "There is no selection."))
	}
	return span
}

func ordered(a, b point) domRange {
	if a.compare(b) > 0 {
		a, b = b, a
	}
	return domRange{a, b}
}
