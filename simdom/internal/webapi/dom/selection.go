package dom

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A selection is the Go side of a Selection. It holds what scripts select, and
// is apart from the caret that typing moves.
type selection struct {
	object *goja.Object
	span   *Range // or nil
}

// SelectionObject is getSelection.
func SelectionObject(r *js.Realm) *goja.Object {
	s := selections.Of(r)
	if s.object == nil {
		s.object = r.Create("Selection", s)
	}
	return s.object
}

func (s *selection) ends() Range {
	if s.span == nil {
		return Range{}
	}
	return *s.span
}

func selectionBinding() js.Binding {
	set := func(span func(c js.Call, old Range) Range) js.Member {
		return js.Action(func(c js.Call, s *selection) { s.span = new(span(c, s.ends())) })
	}
	deselect := js.Action(func(_ js.Call, s *selection) { s.span = nil })
	return js.Binding{Members: js.Members{
		"anchorNode":   js.Prop(func(s *selection) *dom.Node { return s.ends().start.node }),
		"anchorOffset": js.Prop(func(s *selection) int { return s.ends().start.offset }),
		"focusNode":    js.Prop(func(s *selection) *dom.Node { return s.ends().end.node }),
		"focusOffset":  js.Prop(func(s *selection) int { return s.ends().end.offset }),
		"isCollapsed":  js.Prop(func(s *selection) bool { return s.ends().start == s.ends().end }),
		"rangeCount": js.Prop(func(s *selection) int {
			if s.span == nil {
				return 0
			}
			return 1
		}),
		"getRangeAt": js.Method(func(c js.Call, s *selection) js.Value {
			if s.span == nil || c.Int(0) != 0 {
				panic(c.Exception("IndexSizeError", "%d is not a valid index.", c.Int(0)))
			}
			return c.Create("Range", s.span)
		}),
		"addRange":          js.Action(func(c js.Call, s *selection) { s.span = cmp.Or(s.span, js.Arg[*Range](c, 0, "Range")) }),
		"removeAllRanges":   deselect,
		"removeRange":       deselect,
		"empty":             deselect,
		"collapse":          set(func(c js.Call, _ Range) Range { return Range{pointArg(c, 0), pointArg(c, 0)} }),
		"setBaseAndExtent":  set(func(c js.Call, _ Range) Range { return ordered(pointArg(c, 0), pointArg(c, 2)) }),
		"selectAllChildren": set(func(c js.Call, _ Range) Range { return Range{point{NodeArg(c, 0), 0}, pointAtEnd(NodeArg(c, 0))} }),
		"extend":            set(func(c js.Call, old Range) Range { return ordered(selected(c.Realm, old).start, pointArg(c, 0)) }),
		"collapseToStart":   set(func(c js.Call, old Range) Range { return Range{selected(c.Realm, old).start, old.start} }),
		"collapseToEnd":     set(func(c js.Call, old Range) Range { return Range{selected(c.Realm, old).end, old.end} }),
		"toString": js.Method(func(c js.Call, s *selection) js.Value {
			if s.span == nil {
				return ""
			}
			return rangeText(c.Realm, s.span)
		}),
	}}
}

func selected(r *js.Realm, span Range) Range {
	if span.start.node == nil {
		panic(r.Exception("InvalidStateError", "There is no selection."))
	}
	return span
}

func ordered(a, b point) Range {
	if a.compare(b) > 0 {
		a, b = b, a
	}
	return Range{a, b}
}

var selections = js.PerRealm[selection]()
