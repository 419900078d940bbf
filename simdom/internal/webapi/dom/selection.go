package dom

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

type selection = dom.DocumentSelection

type selectionKey struct{}

// SelectionObject is getSelection.
func SelectionObject(r *js.Realm, d *dom.Document) js.Value {
	if d.View() == nil {
		return goja.Null()
	}
	holder := r.InstanceBehind(WrapNode(r, &d.Node))
	return r.Remembered(holder, selectionKey{}, func() js.Value { return r.Create("Selection", d.DocumentSelection()) })
}

func selectionEnds() js.Members {
	ms := js.Members{}
	for i, names := range [][]string{{"anchor", "base"}, {"focus", "extent"}} {
		end := func(s *selection) dom.Point {
			anchor, focus := s.Ends()
			return [...]dom.Point{anchor, focus}[i]
		}
		for _, name := range names {
			ms[name+"Node"] = js.Prop(func(s *selection) *dom.Node { return end(s).Node })
			ms[name+"Offset"] = js.Prop(func(s *selection) int { return end(s).Offset })
		}
	}
	return ms
}

func selectionType(s *selection) string {
	switch g := s.Range(); {
	case g == nil:
		return "None"
	case g.Collapsed() && selectedText(s) == "":
		return "Caret"
	}
	return "Range"
}

func selectedText(s *selection) string {
	if control := s.Control(); control != nil {
		return control.SelectedText()
	}
	if g := s.Range(); g != nil {
		return g.Text()
	}
	return ""
}

func selectionBinding() js.Binding {
	return js.Binding{Construct: js.Illegal, Members: js.Members{
		"type":        js.Prop(selectionType),
		"isCollapsed": js.Prop(func(s *selection) bool { return s.Range() == nil || s.Range().Collapsed() }),
		"rangeCount": js.Prop(func(s *selection) int {
			if s.Range() == nil {
				return 0
			}
			return 1
		}),
		"direction": js.Prop(func(s *selection) string {
			switch {
			case selectionType(s) != "Range":
				return "none"
			case s.Backward():
				return "backward"
			}
			return "forward"
		}),
		"getRangeAt": js.Method(func(c js.Call, s *selection) js.Value {
			if s.Range() == nil || c.Int(0) != 0 {
				panic(c.Exception("IndexSizeError", "%d is not a valid index.", c.Int(0)))
			}
			return s.Range()
		}),
		"getComposedRanges": js.Method(func(c js.Call, s *selection) js.Value {
			if g := s.Range(); g != nil {
				return []js.Value{c.Create("StaticRange", StaticRange{g.Start(), g.End()})}
			}
			return []js.Value{}
		}),
		"containsNode": js.Method(containsNode),
		"toString":     js.Method(func(_ js.Call, s *selection) js.Value { return selectedText(s) }),
		"deleteFromDocument": js.Action(func(_ js.Call, s *selection) {
			if g := s.Range(); g != nil {
				g.DeleteContents()
			}
		}),
	}.With(selectionEnds(), selectionMoves())}
}

func containsNode(c js.Call, s *selection) js.Value {
	n, g := NodeArg(c, 0), s.Range()
	if g == nil || n.Root() != g.Start().Node.Root() {
		return false
	}
	first, last := dom.Point{Node: n}, dom.EndOf(n)
	if c.Bool(1) {
		first, last = last, first
	}
	return g.Start().Compare(first) <= 0 && g.End().Compare(last) >= 0
}

func selectedRange(c js.Call, s *selection) *dom.Range {
	if s.Range() == nil {
		panic(c.Exception("InvalidStateError", "There is no selection."))
	}
	return s.Range()
}

// caretArg is pointArg with an offset that may be left out.
func caretArg(c js.Call) dom.Point { return pointArg(c.Arguments(c.Arg(0), c.Arg(1)), 0) }

func selectionMoves() js.Members {
	// move makes a method that selects from an anchor to a focus, if both are in the document.
	move := func(ends func(c js.Call, s *selection) (anchor, focus dom.Point)) js.Member {
		return js.Action(func(c js.Call, s *selection) {
			switch anchor, focus := ends(c, s); {
			case anchor.Node == nil:
				s.Clear()
			case s.Reaches(anchor.Node) && s.Reaches(focus.Node):
				s.Select(anchor, focus)
			}
		})
	}
	collapse := move(func(c js.Call, _ *selection) (anchor, focus dom.Point) {
		if js.IsNothing(c.Arg(0)) {
			return anchor, focus
		}
		return caretArg(c), caretArg(c)
	})
	deselect := js.Action(func(_ js.Call, s *selection) { s.Clear() })
	return js.Members{
		"collapse": collapse, "setPosition": collapse, "removeAllRanges": deselect, "empty": deselect,
		"setBaseAndExtent": move(func(c js.Call, _ *selection) (anchor, focus dom.Point) { return pointArg(c, 0), pointArg(c, 2) }),
		"selectAllChildren": move(func(c js.Call, _ *selection) (anchor, focus dom.Point) {
			n := containerArg(c, 0)
			if n.HasData() {
				return dom.Point{Node: n}, dom.Point{Node: n}
			}
			return dom.Point{Node: n}, dom.EndOf(n)
		}),
		"extend": move(func(c js.Call, s *selection) (anchor, focus dom.Point) {
			selectedRange(c, s)
			anchor, _ = s.Ends()
			return anchor, caretArg(c)
		}),
		"collapseToStart": move(func(c js.Call, s *selection) (anchor, focus dom.Point) {
			return selectedRange(c, s).Start(), s.Range().Start()
		}),
		"collapseToEnd": move(func(c js.Call, s *selection) (anchor, focus dom.Point) {
			return selectedRange(c, s).End(), s.Range().End()
		}),
		"addRange": js.Action(func(c js.Call, s *selection) {
			if g := js.Arg[*dom.Range](c, 0, "Range"); s.Range() == nil && s.Reaches(g.Start().Node) {
				s.SetRange(g, false)
			}
		}),
		"removeRange": js.Action(func(c js.Call, s *selection) {
			if js.Arg[*dom.Range](c, 0, "Range") != s.Range() {
				panic(c.Exception("NotFoundError", "The given range isn't in the selection."))
			}
			s.Clear()
		}),
		"modify": js.Action(modifySelection),
	}
}

// modifySelection moves by characters and to the ends of paragraphs, which needs no boxes.
func modifySelection(c js.Call, s *selection) {
	keys := map[string][2]string{"character": {"ArrowLeft", "ArrowRight"}, "paragraphboundary": {"Home", "End"}}
	granularity, direction := strings.ToLower(c.TextOr(2, "")), strings.ToLower(c.TextOr(1, ""))
	pair, known := keys[granularity]
	if !known {
		c.Unsupported("Selection.modify by " + granularity)
	}
	key := pair[0]
	if direction == "forward" || direction == "right" {
		key = pair[1]
	}
	s.MoveByKey(key, strings.EqualFold(c.TextOr(0, ""), "extend"))
}
