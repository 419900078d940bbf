package css

import "strings"

// A flow says what is drawn of an element and in it.
type flow uint8

const (
	// present is set if the element has a box or display: contents, and is not skipped.
	present flow = 1 << iota
	// showsChildren is set if its children may be present.
	showsChildren
	// showsSummary is set on a closed details element, which shows only that.
	showsSummary
	// listsOptions is set on a rendered select and on what is displayed in it.
	listsOptions
	visible
)

// Rendered reports whether e is laid out, is not skipped and has visibility:
// visible, as the fact of that name in a snapshot.
func (d *Document) Rendered(e Element) bool {
	d.refresh()
	return d.flow(e)&visible != 0
}

// TextRendered is Rendered for a text node whose parent in the flat tree is parent.
func (d *Document) TextRendered(parent Element) bool {
	d.refresh()
	f := d.flow(parent)
	if parent.Namespace() == SVG && !hasWord("text tspan textpath foreignobject", lower(parent.LocalName())) {
		return false
	}
	return f&visible != 0 && f&showsChildren != 0 || f&listsOptions != 0 && !isHTML(parent, "select")
}

// LaidOut reports whether e has a box, even an invisible one.
func (d *Document) LaidOut(e Element) bool {
	d.refresh()
	return d.flow(e)&present != 0 && d.style(e, flowTier).get(display).or("") != "contents"
}

// flatParent returns e's parent in the flat tree, and whether e has a place in that tree.
func flatParent(e Element) (Element, bool) {
	p := e.ParentElement()
	switch {
	case p == nil:
		return hostOf(e), e.Tree() != nil
	case p.ShadowTree() != nil:
		slot := e.AssignedSlot()
		return slot, slot != nil
	case p.LocalName() == "slot" && p.Is(SlotFilled):
		return nil, false
	}
	return p, true
}

func (d *Document) flow(e Element) flow {
	m := d.memo(e)
	if m.learn(knowsFlow) {
		m.flow = d.findFlow(e)
	}
	return m.flow
}

func (d *Document) findFlow(e Element) flow {
	parent, placed := flatParent(e)
	around := showsChildren
	if parent != nil {
		around = d.flow(parent)
	}
	admitted := around&(showsChildren|listsOptions) != 0 || around&showsSummary != 0 && isMainSummary(e)
	if !placed || !admitted || d.Viewport.closed || !mayHaveBox(e, parent) {
		return 0
	}
	s := d.style(e, flowTier)
	shape := s.get(display).or("inline")
	switch {
	case shape == "none":
		return 0
	case around&listsOptions != 0:
		return listsOptions | visible
	}
	f := present
	if s.get(visibility).or("visible") == "visible" {
		f |= visible
	}
	switch {
	case isHTML(e, "select"):
		if f&visible != 0 {
			f |= listsOptions
		}
	case isReplaced(e), shape == "table-column":
	case s.get(contentVisibility).or("") == "hidden" && canSkipContents(d.display(e)):
	case isHTML(e, "details") && !d.showsDetails(e):
		f |= showsSummary
	default:
		f |= showsChildren
	}
	return f
}

// drawnSVG are the SVG elements that get a box.
const drawnSVG = `a circle clippath defs ellipse filter foreignobject g image line lineargradient marker mask path
	pattern polygon polyline radialgradient rect svg switch symbol text textpath tspan use`

// mayHaveBox is false for what the browser leaves out whatever its style.
func mayHaveBox(e, parent Element) bool {
	inDrawing := parent != nil && parent.Namespace() == SVG && lower(parent.LocalName()) != "foreignobject"
	if e.Namespace() == SVG {
		return e.LocalName() == "svg" || inDrawing && hasWord(drawnSVG, lower(e.LocalName()))
	}
	return !inDrawing && !isHTML(e, "noscript")
}

// canSkipContents reports whether content-visibility applies to a display.
func canSkipContents(display string) bool {
	return display == "table-cell" ||
		!hasWord("inline contents ruby ruby-text inline-table", display) && !strings.HasPrefix(display, "table")
}

// showsDetails reports whether the ::details-content of e shows what is in it.
func (d *Document) showsDetails(e Element) bool {
	var values [opacity]*value
	if values[display] = displayBlock; !hasAttr(e, "open") {
		values[contentVisibility] = contentHidden
	}
	start := len(d.matches)
	collector{d, e, flowTier}.crossing(e.Tree(), 0, e, func(m matcher, s *chain) bool {
		return s.pseudo != nil && s.pseudo.name == "details-content" && m.matches(s.first, e)
	})
	matches := d.matches[start:]
	defer d.pop(matches)
	d.applyWinners(e, e, matches, style{values: values[:]})
	shape := values[display].or("inline")
	return shape != "none" && (values[contentVisibility].or("") != "hidden" || !canSkipContents(shape))
}

// display is the computed display: floating, positioning and a flex or grid
// parent turn what is inline into a block.
func (d *Document) display(e Element) string {
	shape := d.style(e, flowTier).get(display).or("inline")
	if shape == "none" || shape == "contents" && !isRootElement(e) {
		return shape
	}
	s := d.style(e, boxTier)
	if !isRootElement(e) && !isOutOfFlow(s) && s.get(floating).or("none") == "none" && !isFlexOrGrid(d.parentDisplay(e)) {
		if shape == "inline" && e.Namespace() == HTML && hasWord("button input select textarea", e.LocalName()) {
			return "inline-block"
		}
		return shape
	}
	switch shape {
	case "inline-table", "inline-flex", "inline-grid":
		return strings.TrimPrefix(shape, "inline-")
	case "-webkit-inline-box":
		return "-webkit-box"
	case "table", "flex", "grid", "flow-root", "list-item", "-webkit-box":
		return shape
	}
	return "block"
}

// parentDisplay is the display, as declared, of the nearest ancestor that has a box.
func (d *Document) parentDisplay(e Element) string {
	for e, _ = flatParent(e); e != nil; e, _ = flatParent(e) {
		if shape := d.style(e, flowTier).get(display).or("inline"); shape != "contents" {
			return shape
		}
	}
	return "block"
}

func isFlexOrGrid(display string) bool {
	return strings.HasSuffix(display, "flex") || strings.HasSuffix(display, "grid")
}

func isOutOfFlow(s style) bool {
	scheme := s.get(positioning).or("")
	return scheme == "absolute" || scheme == "fixed"
}
