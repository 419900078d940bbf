package css

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// Every element of a page is asked whether it is rendered, and few are asked more.
// So that is worked out from the few rules that can decide it, without a whole style.

// A flow says what is drawn of an element and in it.
type flow uint16

const (
	// present is set if the element has a box or display: contents, and is not skipped.
	present flow = 1 << iota
	boxless
	// showsChildren is set if its children may be present.
	showsChildren
	// showsSummary is set on a closed details element, which shows only that.
	showsSummary
	// listsOptions is set on a rendered select and on what is displayed in it.
	listsOptions
	visible
	pointerCursor
	// boxed is set if its computed display is neither inline nor contents.
	boxed
	// makesItems is set if its children are flex or grid items.
	makesItems
)

// Rendered reports whether e is laid out, is not skipped and has visibility:
// visible, as the fact of that name in a snapshot.
func (d *Document) Rendered(e Element) bool { return d.settledFlow(e)&visible != 0 }

// HasPointerCursor reports whether e is rendered with cursor: pointer.
func (d *Document) HasPointerCursor(e Element) bool {
	return d.settledFlow(e)&(visible|pointerCursor) == visible|pointerCursor
}

// TextRendered is Rendered for a text node whose parent in the flat tree is parent.
func (d *Document) TextRendered(parent Element) bool {
	f := d.settledFlow(parent)
	if parent.Namespace() == selector.SVG && !syntax.HasWord("text tspan textPath foreignObject", parent.LocalName()) {
		return false
	}
	return f&visible != 0 && f&showsChildren != 0 || f&listsOptions != 0 && !selector.IsHTML(parent, "select")
}

// LaidOut reports whether e has a box, even an invisible one.
func (d *Document) LaidOut(e Element) bool { return d.settledFlow(e)&(present|boxless) == present }

// Boxed reports whether e is laid out, and its computed display is neither inline nor contents.
func (d *Document) Boxed(e Element) bool { return d.settledFlow(e)&boxed != 0 }

// Transparent reports whether e or an ancestor has opacity 0. A modal dialog or
// a popover is drawn apart from its ancestors.
func (d *Document) Transparent(e Element) bool {
	return settled(d, func() bool {
		c := d.computed(e)
		c.typed()
		return c.transparent
	})
}

func (d *Document) settledFlow(e Element) flow {
	return settled(d, func() flow { return d.flow(e) })
}

func (d *Document) flow(e Element) flow {
	m := d.memo(e)
	if m.known&knowsFlow == 0 {
		m.flow = d.findFlow(e)
		m.learn(knowsFlow)
	}
	return m.flow
}

func (d *Document) findFlow(e Element) flow {
	parent, placed := FlatParent(e)
	around := showsChildren | visible
	if parent != nil {
		around = d.flow(parent)
	} else if e.Is(selector.Root) {
		d.root = e
	}
	admitted := around&(showsChildren|listsOptions) != 0 || around&showsSummary != 0 && IsMainSummary(e)
	if !placed || !admitted || d.Viewport.Closed || !mayHaveBox(e, parent) {
		return 0
	}
	s := d.flowStyle(e, around)
	switch {
	case s.display == DisplayNone:
		return 0
	case around&listsOptions != 0:
		return listsOptions | visible | s.inherited&pointerCursor
	}
	f := present | s.inherited
	switch {
	case s.display == DisplayContents:
		f |= boxless | around&makesItems
	case s.display.makesItems():
		f |= boxed | makesItems
	case s.display != DisplayInline, s.outOfFlow, around&makesItems != 0:
		f |= boxed
	}
	switch {
	case selector.IsHTML(e, "select"):
		if f&visible != 0 {
			f |= listsOptions
		}
	case isReplaced(e), s.display == DisplayColumn, s.skipsContents:
	case selector.IsHTML(e, "details") && !d.showsDetails(e):
		f |= showsSummary
	default:
		f |= showsChildren
	}
	return f
}

// A flowStyle is the part of a style that decides the flow.
type flowStyle struct {
	display       Display // not blockified
	inherited     flow    // visible and pointerCursor
	outOfFlow     bool    // it floats, or is absolutely positioned
	skipsContents bool
}

// The properties that can be cascaded without the others.
const (
	flowDisplay = iota
	flowVisibility
	flowCursor
	flowPosition
	flowFloat
	flowProperties
)

func (b *block) noteFlow(d *property.Declaration) {
	keyword := d.Value.Keyword()
	plain := !d.Substitutes && !d.Value.IsWide()
	switch {
	case d.Name == "display" && plain && keyword != "contents" && !strings.HasPrefix(keyword, "-webkit-"):
		b.flow[flowDisplay] = d
	case d.Name == "visibility" && (plain || keyword == "inherit"):
		b.flow[flowVisibility] = d
	case d.Name == "cursor" && (plain || keyword == "inherit"):
		b.flow[flowCursor] = d
	case d.Name == "position" && plain:
		b.flow[flowPosition] = d
	case d.Name == "float" && plain:
		b.flow[flowFloat] = d
	default:
		b.needsFull = true
	}
}

func (d *Document) flowStyle(e Element, around flow) flowStyle {
	var matches []match
	// A tracked document needs each element's rules anyway, and they may start a transition.
	if m := e.Memo(); d.tracked || isAskedMore(e) || m.known&knowsRules != 0 || m.notes != nil && m.notes.animations != nil {
		c := d.computed(e)
		if c.style != nil {
			return c.style.flowStyle()
		}
		matches = d.push(c.blocks)
	} else {
		matches = d.collect(e, "", flowTier)
	}
	winners, ok := flowWinners(matches)
	d.pop(matches)
	if !ok {
		return d.computed(e).typed().flowStyle()
	}
	s := flowStyle{inherited: around & (visible | pointerCursor)}
	if w := winners[flowDisplay]; w != nil {
		s.display = displays[w.Value.Keyword()]
	}
	if w := winners[flowPosition]; w != nil {
		s.outOfFlow = w.Value.Has("absolute") || w.Value.Has("fixed")
	}
	if w := winners[flowFloat]; w != nil && !w.Value.Has("none") {
		s.outOfFlow = true
	}
	s.setInherited(visible, winners[flowVisibility], "visible")
	s.setInherited(pointerCursor, winners[flowCursor], "pointer")
	return s
}

// isAskedMore reports whether a snapshot goes on to ask for e's whole style, so that matching its rules once is cheaper.
func isAskedMore(e Element) bool {
	name := e.LocalName()
	return name == "input" || name == "label" || name == "select" || name == "textarea"
}

// setInherited sets a bit if a declaration, which may be nil, ends in a keyword.
func (s *flowStyle) setInherited(bit flow, d *property.Declaration, keyword string) {
	if d == nil || d.Value.Keyword() == "inherit" {
		return
	}
	s.inherited &^= bit
	if d.Value[len(d.Value)-1].Is(keyword) {
		s.inherited |= bit
	}
}

// flowWinners reports false if the whole style is needed.
func flowWinners(matches []match) (winners [flowProperties]*property.Declaration, ok bool) {
	var best [flowProperties]*match
	for i := range matches {
		m := &matches[i]
		if m.needsFull {
			return winners, false
		}
		for p, d := range m.flow {
			if d == nil {
				continue
			}
			rival := winners[p]
			if rival == nil || d.Important && !rival.Important || d.Important == rival.Important && m.compare(best[p], d.Important) > 0 {
				winners[p], best[p] = d, m
			}
		}
	}
	return winners, true
}

func (s *Style) flowStyle() flowStyle {
	f := flowStyle{display: s.Display, skipsContents: s.SkipsContents()}
	if s.Visibility == Visible {
		f.inherited |= visible
	}
	if s.PointerCursor {
		f.inherited |= pointerCursor
	}
	return f
}

// SkipsContents reports whether content-visibility: hidden is set and applies.
func (s *Style) SkipsContents() bool {
	isTablePart := s.Display >= DisplayTable && s.Display != DisplayCell
	return s.ContentVisibility == ContentHidden && s.Display != DisplayInline && s.Display != DisplayContents && !isTablePart
}

// showsDetails reports whether the ::details-content of e shows what is in it.
func (d *Document) showsDetails(e Element) bool {
	s := d.cascade(e, DetailsContent, d.computed(e)).typed()
	return s.Display != DisplayNone && !s.SkipsContents()
}

// drawnSVG are the SVG elements that get a box.
const drawnSVG = `a circle clipPath defs ellipse filter foreignObject g image line linearGradient marker mask path
	pattern polygon polyline radialGradient rect svg switch symbol text textPath tspan use`

// mayHaveBox is false for what the browser leaves out whatever its style.
func mayHaveBox(e, parent Element) bool {
	inDrawing := parent != nil && parent.Namespace() == selector.SVG && parent.LocalName() != "foreignObject"
	if e.Namespace() == selector.SVG {
		return e.LocalName() == "svg" || inDrawing && syntax.HasWord(drawnSVG, e.LocalName())
	}
	return !inDrawing && !selector.IsHTML(e, "noscript")
}

// isReplaced reports whether the browser draws something in place of e's children.
func isReplaced(e Element) bool {
	switch e.LocalName() {
	case "audio", "br", "canvas", "embed", "frame", "iframe", "img", "input", "meter", "progress", "textarea", "video", "wbr":
		return e.Namespace() == selector.HTML
	}
	return false
}

// IsMainSummary reports whether e is the first summary of a details element.
func IsMainSummary(e selector.Element) bool {
	if p := e.ParentElement(); p == nil || !selector.IsHTML(e, "summary") || !selector.IsHTML(p, "details") {
		return false
	}
	for e = e.PreviousElementSibling(); e != nil; e = e.PreviousElementSibling() {
		if selector.IsHTML(e, "summary") {
			return false
		}
	}
	return true
}
