package layout

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A strut is a set of vertical margins that collapse into one.
type strut struct {
	positive, negative float64
	// quirky is the largest of the default margins that quirks mode may drop.
	quirky float64
}

func (s strut) join(o strut) strut {
	return strut{max(s.positive, o.positive), min(s.negative, o.negative), max(s.quirky, o.quirky)}
}

func (s strut) sum() float64 { return max(s.positive, s.quirky) + s.negative }

// strutOf returns the top or the bottom margin of a box.
func (b *Box) strutOf(margin Edges, side int) strut {
	if b.doc.quirks && b.isDefaultMargin(margin[side]) {
		return strut{quirky: margin[side]}
	}
	return strut{positive: max(margin[side], 0), negative: min(margin[side], 0)}
}

// atEdge returns what counts of the margins at the top or the bottom of the box. In quirks
// mode, the default margins of paragraphs and headings vanish there in a body or a cell.
func (b *Box) atEdge(s strut) strut {
	if b == b.doc.body || b.isCell() {
		s.quirky = 0
	}
	return s
}

// leadingMargins are those of a box's first children that adjoin its top margin.
// They are found before its layout, which must know where the box is among floats.
type leadingMargins struct {
	strut
	// entries is how many entries of its flow they come from.
	entries int
	// through is set if they go on to adjoin its bottom margin.
	through bool
	known   bool
	base    Size
}

func (b *Box) leadingMargins(base Size) leadingMargins {
	if !b.above.known || b.above.base != base {
		b.above = b.findLeadingMargins(base)
		b.above.known, b.above.base = true, base
	}
	return b.above
}

func (b *Box) findLeadingMargins(base Size) (found leadingMargins) {
	if b.isIndependent() || b.markerTakesLine() || b.isEmptyEditor() {
		return found
	}
	frame := b.frame(base.Width)
	if frame[css.Top] != 0 {
		return found
	}
	inner := Size{b.usedWidth(base.Width-b.margins(base.Width).horizontal(), base, true) - frame.horizontal(), indefinite}
	height := b.definiteHeight(base)
	if height >= 0 {
		inner.Height = height - frame.vertical()
	}
	sawFloats := false
	for i := range b.contentFlow().entries {
		entry := &b.flow.entries[i]
		child := entry.block
		if child == nil && !entry.empty || child != nil && sawFloats && child.style.Clear != css.ClearNone {
			return found
		}
		found.entries++
		if child == nil {
			sawFloats = sawFloats || entry.hasFloats
			continue
		}
		margin, above := child.margins(inner.Width), child.leadingMargins(inner)
		found.strut = b.atEdge(found.join(child.strutOf(margin, css.Top)).join(above.strut))
		if !above.through {
			return found
		}
		found.strut = b.atEdge(found.join(child.strutOf(margin, css.Bottom)))
		sawFloats = sawFloats || child.hasFloats
	}
	found.through = height <= 0 && b.heightLimits(base).min == 0 && b.style.AspectRatio.Ratio == 0 && !b.hasMarker()
	return found
}

// defaultMargins are the vertical margins, in em, that quirks mode may drop.
var defaultMargins = map[string]float64{
	"p": 1, "ul": 1, "ol": 1, "dl": 1, "pre": 1, "blockquote": 1, "menu": 1,
	"h1": 0.67, "h2": 0.83, "h3": 1, "h4": 1.33, "h5": 1.67, "h6": 2.33,
}

func (b *Box) isDefaultMargin(margin float64) bool {
	em, ok := defaultMargins[b.tag]
	return ok && math.Abs(margin-em*b.style.Font.Size) < 2*unit
}

// A blockLayout places the contents of one block container, from top to bottom.
type blockLayout struct {
	box *Box
	room
	floats *floatList
	origin Point // of the box, among the floats
	// cursor is the bottom of the last thing that has a height, and pending the margins after it.
	cursor  float64
	pending strut
	lines   int
	started bool // something that margins don't collapse through has been placed
}

// layoutFlow lays out a block container, and returns the height of its content.
func (b *Box) layoutFlow(r room, floats *floatList, origin Point) float64 {
	independent := b.isIndependent()
	if floats == nil && b.hasFloats {
		floats = new(floatList)
	}
	flow := b.contentFlow()
	flow.reset()
	l := blockLayout{box: b, room: r, floats: floats, origin: origin, cursor: r.y}
	absorbed := 0
	if !independent {
		absorbed = b.above.entries
	}
	if b.markerTakesLine() {
		l.cursor += b.lineSpan().height()
		b.result.first = r.y + b.lineSpan().above
	}
	for i := range flow.entries {
		if entry := &flow.entries[i]; entry.block != nil {
			l.placeBlock(entry, i < absorbed)
		} else {
			l.placeParagraph(entry)
		}
	}
	flow.boundInlines()
	content := l.cursor - r.y
	if b.hasMarker() {
		content = b.makeRoomForMarker(r.y, content)
	}
	if independent || b.border[css.Bottom]+b.padding[css.Bottom] != 0 || r.height >= 0 || r.limits.clamp(content) != content && content >= 0 {
		content += b.atEdge(l.pending).sum()
	} else {
		b.result.below = l.pending
	}
	if independent {
		content = max(content, floats.bottom(css.ClearBoth)-r.y)
	}
	if flow.clampedAt > 0 && l.lines > b.style.LineClamp {
		content = flow.clampedAt - r.y
	}
	return max(content, 0)
}

// placeBlock lays out a block-level child. If absorbed is set, its top margin is outside the box.
func (l *blockLayout) placeBlock(entry *flowEntry, absorbed bool) {
	child := entry.block
	margin, above := child.margins(l.width), child.leadingMargins(l.base)
	collapsed := l.pending.join(child.strutOf(margin, css.Top)).join(above.strut)
	switch {
	case absorbed:
		collapsed = strut{}
	case !l.started:
		collapsed = l.box.atEdge(collapsed)
	}
	y := l.cursor + collapsed.sum()
	floor := l.floats.bottom(child.style.Clear) - l.origin.Y
	cleared := floor > y
	y = max(y, floor)

	var at Point
	if child.isIndependent() {
		at = l.fitBesideFloats(child, &margin, y)
	} else {
		width := child.usedWidth(l.width-margin.horizontal(), l.base, l.stretches(child))
		at = Point{l.x + l.box.alignBlock(child, &margin, l.width-width), y}
		child.layoutAmong(l.floats, l.origin.Plus(at), space{width: width, mode: styleHeight, base: l.base})
	}
	child.place(at, margin, l.base)
	entry.addToInlines(Rect{l.x, at.Y, l.width, child.rect.Height}, l.base)
	l.takeBaselines(child, at.Y)

	switch below := child.result.below.join(child.strutOf(margin, css.Bottom)); {
	case !above.through || cleared || child.rect.Height > 0:
		l.cursor, l.pending, l.started = at.Y+child.rect.Height, below, true
	case !absorbed:
		l.pending = collapsed.join(below)
	}
}

func (l *blockLayout) stretches(child *Box) bool {
	self := child.style.JustifySelf
	if self.Align == css.AlignAuto {
		self = l.box.style.JustifyItems
	}
	return child.fillsLine() && (stretches(self) || self.Align == css.AlignAuto)
}

// layoutAmong lays out a block that shares floats with its parent. Only if none matter is that cached.
func (b *Box) layoutAmong(floats *floatList, origin Point, sp space) {
	if !b.hasFloats && floats.bottom(css.ClearBoth) <= origin.Y {
		b.layout(sp)
		return
	}
	b.laidOutIn = space{}
	b.perform(b.normalize(sp), floats, origin)
}

// fitBesideFloats lays out an independent child at y, or as far below as it must go to miss the floats.
func (l *blockLayout) fitBesideFloats(child *Box, margin *Edges, y float64) Point {
	for height := 0.0; ; {
		gap := l.gapAt(y, height)
		// Margins may lie under the floats.
		own := *margin
		if gap.left > l.x {
			own[css.Left] = max(own[css.Left]-(gap.left-l.x), 0)
		}
		if right := l.x + l.width; gap.right < right {
			own[css.Right] = max(own[css.Right]-(right-gap.right), 0)
		}
		width := child.usedWidth(gap.width()-own.horizontal(), l.base, l.stretches(child))
		if gap.narrowed && width+own[css.Left] > gap.width() {
			y, height = gap.until, 0
			continue
		}
		needed := child.layout(space{width: width, mode: styleHeight, base: l.base}).height
		if needed > height && l.gapAt(y, needed).width() < gap.width() {
			height = needed
			continue
		}
		x := gap.left + l.box.alignBlock(child, &own, gap.width()-width)
		if !gap.narrowed {
			*margin = own
		}
		return Point{x, y}
	}
}

// alignBlock returns how far from the left a child goes that leaves some room, margins aside.
func (b *Box) alignBlock(child *Box, margin *Edges, room float64) float64 {
	across := inlineAxis(b.style)
	alignment := child.selfAlignment(across, child.style.JustifySelf, b.style.JustifyItems)
	if stretches(alignment) {
		switch b.style.TextAlign {
		case css.TextBlocksCenter:
			alignment = css.Alignment{Align: css.AlignCenter, Safe: true}
		case css.TextBlocksRight:
			alignment = css.Alignment{Align: css.AlignRight, Safe: true}
		case css.TextBlocksLeft:
			alignment = css.Alignment{Align: css.AlignLeft, Safe: true}
		}
	}
	return across.physical(child.alignWithin(across, alignment, margin, room), 0, room)
}

func (l *blockLayout) takeBaselines(child *Box, y float64) {
	own := &l.box.result
	if own.first == noBaseline {
		own.first = y + child.result.first
	}
	switch {
	case child.kind == tableBox:
	case child.kind == blockBox && child.isScroller():
		own.last = y + child.rect.Height + child.margin[css.Bottom]
	case child.result.last != noBaseline:
		own.last = y + child.result.last
	}
}
