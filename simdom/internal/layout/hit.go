package layout

import (
	"cmp"
	"iter"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// hasZIndex reports whether z-index applies to the box, and is not auto.
func (b *Box) hasZIndex() bool { return b.style.HasZIndex && (b.isPositioned() || b.isItem()) }

// stacks reports whether the box is a stacking context.
func (b *Box) stacks() bool {
	position := b.style.Position
	return b.isStyled() && (b.style.Stacks || b.hasZIndex() || position == css.PositionFixed || position == css.PositionSticky ||
		b.inTopLayer || b.parent == b.doc.view)
}

// IsLayer reports whether the box is painted by the stacking context around it, and not in flow.
func (b *Box) IsLayer() bool { return b.isPositioned() || b.stacks() }

func (b *Box) zIndex() int {
	if b.hasZIndex() {
		return b.style.ZIndex
	}
	return 0
}

// layers returns those of a stacking context, from the lowest up.
func (b *Box) layers() []*Box {
	if !b.hasLayers || !b.stacks() {
		return nil
	}
	if more := b.extra(); more.layersAt != b.doc.generation {
		more.layers, more.layersAt = b.appendLayers(more.layers[:0]), b.doc.generation
		slices.SortStableFunc(more.layers, func(a, b *Box) int { return cmp.Compare(a.zIndex(), b.zIndex()) })
	}
	return b.more.layers
}

func (b *Box) appendLayers(list []*Box) []*Box {
	for _, child := range b.children {
		if child.IsLayer() && !child.inTopLayer {
			list = append(list, child)
		}
		if child.hasLayers && !child.stacks() {
			list = child.appendLayers(list)
		}
	}
	return list
}

// A phase is one of the passes in which a layer's contents are painted, from the top down.
type phase uint8

const (
	inlinePhase phase = iota
	floatPhase
	backgroundPhase
)

// paintPhase returns the phase in which a box is painted whole, or false for a block that takes part in each.
func (b *Box) paintPhase() (phase, bool) {
	if b.isFloat() {
		return floatPhase, true
	}
	return inlinePhase, b.isInlineLevel() || b.isItem() || b.kind == replacedBox
}

// A hitTest reports the boxes at a point, from the top down. Each method returns false once it should stop.
type hitTest struct {
	point Point
	yield func(*Box) bool
}

// BoxesAt yields the boxes of elements and of text at a point in the viewport, topmost first.
// The same box may come more than once.
func (d *Document) BoxesAt(p Point) iter.Seq[*Box] {
	return func(yield func(*Box) bool) {
		view := d.Viewport()
		if d.root == nil || p.X < 0 || p.Y < 0 || p.X >= view.rect.Width || p.Y >= view.rect.Height {
			return
		}
		h := hitTest{p, yield}
		for _, n := range slices.Backward(d.host.TopLayer()) {
			b := boxOf(n)
			if b != nil && (!h.layer(b) || b.hasBackdrop() && !n.Inert() && !yield(b)) {
				return
			}
		}
		if h.layer(d.root) {
			yield(d.root)
		}
	}
}

// hasBackdrop reports whether an element in the top layer takes the points that miss it.
func (b *Box) hasBackdrop() bool {
	style := b.doc.styles.PseudoStyle(b.node.Styled(), css.Backdrop)
	return style != nil && style.Display != css.DisplayNone && style.PointerEvents != css.PointerNone && style.Visibility == css.Visible
}

func (h hitTest) report(b *Box) bool {
	s := b.style
	if s.Visibility != css.Visible || s.PointerEvents == css.PointerNone || s.Inert {
		return true
	}
	for b.node == nil {
		b = b.parent
	}
	return b.node.Inert() || h.yield(b)
}

// locate maps the point into a box, and reports whether the boxes around it let that be seen.
func (h hitTest) locate(b *Box) (Point, bool) {
	if b.parent == nil {
		return h.point, true
	}
	container := b.Container()
	p, seen := h.locate(container)
	inverse, invertible := Invert(b.toContainer())
	local := mapPoint(inverse, p)
	return local, seen && invertible && container.shows(p) && b.survivesClip(local)
}

// shows reports whether the box lets its contents be seen at a point.
func (b *Box) shows(p Point) bool {
	clip, clips := b.overflowClip()
	return !b.skipsContents() && (!clips || clip.holds(p) && b.withinCorners(p))
}

func (h hitTest) layer(b *Box) bool {
	p, seen := h.locate(b)
	if b.style.BackfaceHidden && b.showsBack() || b.style.ClipPath != nil && !b.survivesClip(p) {
		return true
	}
	layers := b.layers()
	for ; len(layers) > 0 && layers[len(layers)-1].zIndex() >= 0; layers = layers[:len(layers)-1] {
		if !h.layer(layers[len(layers)-1]) {
			return false
		}
	}
	if seen && !h.contents(b, p) {
		return false
	}
	for _, below := range slices.Backward(layers) {
		if !h.layer(below) {
			return false
		}
	}
	return !seen || h.background(b, p)
}

// showsBack reports whether the box is turned over, by its own transform and by those
// of the boxes whose three dimensions it shares.
func (b *Box) showsBack() bool {
	m := b.transform()
	turned := m.A*m.D < m.B*m.C
	if b.parent != nil && b.parent.style.Preserves3D {
		return turned != b.parent.showsBack()
	}
	return turned
}

// contents tests what is in a box that is painted whole. The point is in its own coordinates.
func (h hitTest) contents(b *Box, p Point) bool {
	if b.kind == inlineBox {
		p = p.Plus(b.rect.Origin())
	}
	if b.drawsShapes() {
		return !b.shows(p) || h.shapes(b, p)
	}
	return h.inside(b, p, inlinePhase) && h.inside(b, p, floatPhase) && h.inside(b, p, backgroundPhase)
}

func (h hitTest) background(b *Box, p Point) bool {
	switch b.kind {
	case sectionBox, rowBox, columnBox:
		return true
	case inlineBox:
		return h.fragments(b, p.Plus(b.rect.Origin()), inlinePhase) && h.fragments(b, p.Plus(b.rect.Origin()), backgroundPhase)
	}
	return !b.borderBox().holds(p) || !b.withinCorners(p) || h.report(b)
}

// fragments tests a box's parts in lines or, with the backgrounds, those around the blocks in it.
func (h hitTest) fragments(b *Box, p Point, now phase) bool {
	hit := func(part fragment) bool { return part.aroundBlock == (now == backgroundPhase) && part.holds(p) }
	return now == floatPhase || !slices.ContainsFunc(b.fragments, hit) || h.report(b)
}

// inside tests one phase of a box's children. For an inline box, the point is in its block container.
func (h hitTest) inside(b *Box, p Point, now phase) bool {
	if !b.shows(p) {
		return true
	}
	p = p.Plus(b.Scroll())
	for _, child := range slices.Backward(b.children) {
		if !child.IsLayer() && !h.child(child, p, now) {
			return false
		}
	}
	onLine := func(line Rect) bool { return line.holds(p) }
	if now == inlinePhase && b.kind == blockBox && slices.ContainsFunc(b.flow.lines, onLine) && b.withinCorners(p) {
		return h.report(b)
	}
	return true
}

func (h hitTest) child(b *Box, p Point, now phase) bool {
	if b.isFragmented() {
		return h.inside(b, p, now) && h.fragments(b, p, now)
	}
	p = p.Minus(b.rect.Origin())
	if !b.borderBox().holds(p) && (b.kind == controlBox || !b.scrollableOverflow().holds(p)) {
		return true
	}
	if own, whole := b.paintPhase(); whole {
		return own != now || h.contents(b, p) && h.background(b, p)
	}
	return h.inside(b, p, now) && (now != backgroundPhase || h.background(b, p))
}
