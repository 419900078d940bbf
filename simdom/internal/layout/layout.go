package layout

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A space is all that a box's layout depends on from outside. Its parent chooses the width.
type space struct {
	width, height float64 // of the border box; the height only if it is forced
	mode          heightMode
	// base is what percentages refer to. Its height may be indefinite.
	base Size
	// shift moves the contents of a table cell down.
	shift float64
}

// A heightMode says where a box's height comes from.
type heightMode uint8

const (
	styleHeight   heightMode = iota + 1
	contentHeight            // as if height, min-height and max-height were not set
	forcedHeight
	// grownHeight is forced too, but percentages inside can't refer to it.
	grownHeight
)

// A result is what a parent needs to know of a box that has been laid out.
type result struct {
	height float64
	// first and last are baselines, from the top of the border box, or noBaseline.
	first, last float64
	// below are the margins of its last children that adjoin its bottom margin.
	below strut
}

var noBaseline = math.Inf(-1)

// firstOrBottom is the first baseline, or the one that stands in for it.
func (r result) firstOrBottom() float64 {
	if r.first == noBaseline {
		return r.height
	}
	return r.first
}

// A cache holds what is true of a box until something in it changes.
type cache struct {
	// laidOutIn is the space that the geometry of the box's contents is for, or zero.
	laidOutIn space
	result    result
	// measured are the results of earlier layouts, the latest last.
	measured []measurement

	widths extent
	// widthsFor is the height that percentages referred to when the widths were found.
	widthsFor   float64
	above       leadingMargins
	overflow    Rect
	hasWidths   bool
	hasOverflow bool
	everLaidOut bool
}

func (b *Box) forgetLayout() { *b.cache = cache{everLaidOut: b.everLaidOut} }

type measurement struct {
	space  space
	result result
}

// maxMeasurements is enough for the passes of nested flex and grid containers.
const maxMeasurements = 6

// normalize drops from a space what can't matter to the box, so that more spaces are equal.
func (b *Box) normalize(sp space) space {
	passesBase := b.hasPercentHeights && (b.doc.quirks || b.owner == nil)
	if !b.hasPercentHeight() && !passesBase && !b.fillsViewport() {
		sp.base.Height = indefinite
	}
	if sp.mode == styleHeight && b.hasAutoHeight() {
		sp.mode = contentHeight
	}
	if sp.mode == grownHeight && !b.hasPercentHeights {
		sp.mode = forcedHeight
	}
	return sp
}

// isLaidOutIn reports whether the box is as a layout in a space would leave it.
func (b *Box) isLaidOutIn(sp space) bool {
	last := b.laidOutIn
	if last.mode == 0 || last == sp {
		return last == sp
	}
	// To force the height that it has anyway changes nothing.
	inert := sp.mode == grownHeight && last.mode == contentHeight || sp.mode == forcedHeight && !b.hasPercentHeights
	return inert && sp.height == b.result.height && sp.width == last.width && sp.base == last.base && sp.shift == last.shift
}

// layout gives the box its size, and places everything in it.
func (b *Box) layout(sp space) result {
	sp = b.normalize(sp)
	if b.isLaidOutIn(sp) {
		return b.result
	}
	if b.laidOutIn.mode != 0 {
		b.remember()
	}
	b.perform(sp, nil, Point{})
	b.laidOutIn = sp
	return b.result
}

func (b *Box) remember() {
	for _, m := range b.measured {
		if m.space == b.laidOutIn {
			return
		}
	}
	if len(b.measured) == maxMeasurements {
		b.measured = b.measured[1:]
	}
	b.measured = append(b.measured, measurement{b.laidOutIn, b.result})
}

// measure returns what layout would, but may leave the box as it is. A layout must follow.
func (b *Box) measure(sp space) result {
	sp = b.normalize(sp)
	for _, m := range b.measured {
		if m.space == sp {
			return m.result
		}
	}
	return b.layout(sp)
}

// A room is the content box that a formatting context fills.
type room struct {
	x, y, width float64
	// height is indefinite if it follows from the content, within limits.
	height float64
	limits extent
	// base is what the children's percentages refer to.
	base Size
}

// heightFor returns the height of the content box, given that of its content.
func (r room) heightFor(content float64) float64 {
	if r.height >= 0 {
		return r.height
	}
	return r.limits.clamp(content)
}

// perform lays the box out. Unless it is independent, floats are those around it,
// in which its border box is at origin.
func (b *Box) perform(sp space, floats *floatList, origin Point) {
	b.doc.layouts++
	b.hasOverflow, b.everLaidOut = false, true
	b.border, b.padding = b.borders(), b.paddings(sp.base.Width)
	frame := b.border.plus(b.padding)
	b.rect.Width = sp.width
	r := b.roomIn(sp, frame)
	legend := b.layoutLegend(&r)
	b.result = result{first: noBaseline, last: noBaseline}

	var content float64
	switch b.kind {
	case blockBox:
		if b.hasColumns() {
			content = b.layoutColumns(r)
		} else {
			content = b.layoutFlow(r, floats, origin)
		}
	case flexBox:
		content = b.layoutFlex(r)
	case gridBox:
		content = b.layoutGrid(r)
	case tableBox:
		content = b.layoutTable(r)
	default:
		content = b.layoutLeaf(r)
	}
	if b.isEmptyEditor() {
		content = b.makeRoomForCaret(r.y, content)
	}
	height := r.heightFor(b.ownHeight(content))
	if b.kind == tableBox || sp.mode == styleHeight && b.growsToContent() {
		height = max(height, content)
	}
	b.rect.Height = height + legend + frame.vertical()
	b.result.height = b.rect.Height
	if b.kind == blockBox {
		b.shiftContents(sp.shift + b.contentAlignment(height-content))
	}
	if b.style.Contain&css.ContainLayout != 0 && b.kind != controlBox {
		b.result.first, b.result.last = noBaseline, noBaseline
	}
	b.layoutAbsolutes()
}

func (b *Box) roomIn(sp space, frame Edges) room {
	r := room{
		x: frame[css.Left], y: frame[css.Top], width: max(sp.width-frame.horizontal(), 0),
		height: indefinite, limits: extent{0, unlimited},
	}
	inner := func(outer float64) float64 { return max(outer-frame.vertical(), 0) }
	switch sp.mode {
	case forcedHeight, grownHeight:
		r.height = inner(sp.height)
	case styleHeight:
		limits := b.heightLimits(sp.base)
		r.limits = extent{inner(limits.min), inner(limits.max)}
		if height := b.specifiedHeight(sp.width, sp.base); height >= 0 {
			r.height = inner(limits.clamp(height))
		}
	case contentHeight:
		if height := b.ratioHeight(sp.width, sp.base); height >= 0 && b.kind == replacedBox {
			r.height = inner(height)
		}
	}
	r.base = Size{r.width, r.height}
	switch {
	case sp.mode == grownHeight:
		r.base.Height = indefinite
	case r.height < 0:
		r.base.Height = b.passedHeightBase(sp.base)
	}
	return r
}

// passedHeightBase returns what percentages refer to in a box of automatic height. They
// look past an anonymous box and, in quirks mode, past most blocks.
func (b *Box) passedHeightBase(base Size) float64 {
	switch {
	case b.kind != blockBox || b.isCell() || base.Height < 0:
		return indefinite
	case b.fillsViewport():
		return max(base.Height-b.margins(base.Width).vertical()-b.frame(base.Width).vertical(), 0)
	case b.owner == nil, b.doc.quirks && !b.isOutOfFlow() && b.style.Height.IsAuto():
		return base.Height
	}
	return indefinite
}

// ownHeight returns the height that the box takes for content of a height.
func (b *Box) ownHeight(content float64) float64 {
	if b.style.Contain&css.ContainHeight != 0 && b.kind != tableBox && b.kind != controlBox && b.tag != "select" {
		return resolve(b.style.IntrinsicHeight, 0)
	}
	if natural := b.peek().natural; natural.hasHeight {
		return natural.height
	}
	return content
}

// growsToContent reports whether the box is at least as high as its content, whatever its height says.
func (b *Box) growsToContent() bool {
	s := b.style
	switch s.MinHeight.Kind {
	case css.LengthMinContent, css.LengthMaxContent, css.LengthFitContent:
		return true
	}
	return s.AspectRatio.Ratio > 0 && s.Height.IsAuto() && s.MinHeight.IsAuto() && s.MaxHeight.Kind == css.LengthNone &&
		b.kind != replacedBox && !b.isScroller()
}

// contentAlignment is how far down a block container moves its content, given the room left over.
func (b *Box) contentAlignment(free float64) float64 {
	if b.style.AlignContent.Align != css.AlignNormal && !b.isCell() {
		offset, _ := axis{}.distribute(b.style.AlignContent, max(free, 0), 1)
		return offset
	}
	if b.tag == "button" {
		return snap(max(free, 0) / 2)
	}
	return 0
}

// shiftContents moves all that a block container has placed.
func (b *Box) shiftContents(down float64) {
	if down == 0 {
		return
	}
	b.result.first += down
	b.result.last += down
	for i := range b.flow.lines {
		b.flow.lines[i].Y += down
	}
	var shift func(children []*Box)
	shift = func(children []*Box) {
		for _, child := range children {
			if child.isOutOfFlow() {
				child.more.static.at.Y += down
				continue
			}
			child.rect.Y += down
			for i := range child.fragments {
				child.fragments[i].Y += down
			}
			if child.kind == inlineBox {
				shift(child.children)
			}
		}
	}
	shift(b.contents())
}

// layoutLegend sets a fieldset's legend into its top border, and returns what that takes from the room.
func (b *Box) layoutLegend(r *room) float64 {
	if !b.hasLegend {
		return 0
	}
	legend := b.children[0]
	margin := legend.margins(r.width)
	width := legend.usedWidth(r.width-margin.horizontal(), r.base, false)
	height := legend.layout(space{width: width, mode: styleHeight, base: r.base}).height
	x := b.alignBlock(legend, &margin, r.width-width)
	y := max(snap((b.border[css.Top]-height)/2), 0)
	legend.place(Point{r.x + x, y}, margin, r.base)
	taken := max(y+height+margin[css.Bottom]-b.border[css.Top], 0)
	r.y += taken
	r.limits = extent{max(r.limits.min-taken, 0), max(r.limits.max-taken, 0)}
	if r.height >= 0 {
		r.height = max(r.height-taken, 0)
		r.base.Height = min(r.base.Height, r.height)
	}
	return taken
}

// place puts the border box of a box that has been laid out, and adds its relative offset.
func (b *Box) place(at Point, margin Edges, base Size) {
	at = at.Plus(b.relativeOffset(base))
	b.rect.X, b.rect.Y, b.margin, b.fragments = at.X, at.Y, margin, nil
}

func (b *Box) relativeOffset(base Size) Point {
	if b.style.Position != css.PositionRelative {
		return Point{}
	}
	inset := &b.style.Inset
	offset := Point{resolve(inset[css.Left], base.Width), resolve(inset[css.Top], base.Height)}
	if inset[css.Left].IsAuto() || inset[css.Right].IsValue() && b.parent.style.RTL {
		offset.X = -resolve(inset[css.Right], base.Width)
	}
	switch {
	case isDefinite(inset[css.Top], base.Height):
	case isDefinite(inset[css.Bottom], base.Height):
		offset.Y = -resolve(inset[css.Bottom], base.Height)
	default:
		offset.Y = 0
	}
	return offset
}
