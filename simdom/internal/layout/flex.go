package layout

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A flexLayout lays out one flex container.
type flexLayout struct {
	box *Box
	room
	main, cross       axis
	mainGap, crossGap float64
	singleLine        bool
}

// A flexItem has the sizes of an item's border box along the main axis, but for cross.
type flexItem struct {
	box    *Box
	margin Edges
	align  css.Alignment
	limits extent
	// basis is the flex base size, and frame the part of it that is border and padding.
	basis, frame float64
	size, cross  float64
	// above is the distance from the start of the margin box to the baseline, if it is aligned by that.
	above    float64
	frozen   bool
	definite bool // set if percentages in a column's item may refer to its height
}

type flexLine struct {
	items []flexItem
	cross float64
	// baselines is the span of the items that are aligned by their baselines.
	baselines span
}

func (b *Box) newFlexLayout(r room) flexLayout {
	s := b.style
	row := s.FlexDirection == css.FlexRow || s.FlexDirection == css.FlexRowReverse
	reversed := s.FlexDirection == css.FlexRowReverse || s.FlexDirection == css.FlexColumnReverse
	wrapsBack := s.FlexWrap == css.FlexWrapsReverse
	f := flexLayout{
		box: b, room: r, singleLine: s.FlexWrap == css.FlexNoWrap,
		main:    axis{row, reversed, reversed != (row && s.RTL)},
		cross:   axis{!row, wrapsBack, wrapsBack != (!row && s.RTL)},
		mainGap: resolve(s.ColumnGap, r.base.Width), crossGap: resolve(s.RowGap, r.base.Height),
	}
	if !row {
		f.mainGap, f.crossGap = f.crossGap, f.mainGap
	}
	return f
}

// layoutFlex lays out a flex container, and returns the height of its content.
func (b *Box) layoutFlex(r room) float64 {
	f := b.newFlexLayout(r)
	items := make([]flexItem, 0, len(b.children))
	for _, child := range b.contents() {
		if !child.isOutOfFlow() {
			items = append(items, f.newItem(child))
		}
	}
	mainSize := r.width
	if !f.main.horizontal {
		mainSize = r.heightFor(unlimited)
	}
	lines, longest := f.breakLines(items, mainSize)
	if !f.main.horizontal {
		mainSize = r.heightFor(b.ownHeight(longest))
	}
	allLines := -f.crossGap * oneIf(len(lines) > 0)
	for i := range lines {
		f.resolveLengths(lines[i].items, mainSize)
		f.measureLine(&lines[i])
		allLines += lines[i].cross + f.crossGap
	}
	content, crossSize := longest, r.width
	if f.main.horizontal {
		content, crossSize = allLines, r.heightFor(b.ownHeight(allLines))
	}
	f.placeLines(lines, mainSize, crossSize, crossSize-allLines)
	f.placeStatics(r.heightFor(content))
	return content
}

func (f *flexLayout) newItem(b *Box) flexItem {
	item := flexItem{
		box: b, margin: b.margins(f.width), frame: f.main.sum(b.frame(f.width)),
		align: b.selfAlignment(f.cross, b.style.AlignSelf, f.box.style.AlignItems),
	}
	if f.main.horizontal {
		f.sizeRowItem(&item)
	} else {
		f.sizeColumnItem(&item)
	}
	item.basis = max(item.basis, item.frame)
	item.size = item.limits.clamp(item.basis)
	return item
}

// stretches reports whether an item fills its line across.
func (f *flexLayout) stretches(item *flexItem) bool {
	size := item.box.style.Width
	if f.main.horizontal {
		size = item.box.style.Height
	}
	return size.IsAuto() && stretches(item.align) && !item.box.hasAutoMargin(f.cross)
}

func (f *flexLayout) sizeRowItem(item *flexItem) {
	b, available := item.box, f.width-item.margin.horizontal()
	height := b.definiteHeight(f.base)
	if f.singleLine && f.base.Height >= 0 && f.stretches(item) {
		height = b.heightLimits(f.base).clamp(f.base.Height - item.margin.vertical())
	}
	specified := b.widthOf(b.style.Width, available, f.base)
	item.basis = b.widthOf(b.style.FlexBasis, available, f.base)
	if b.style.FlexBasis.IsAuto() {
		item.basis = specified
	}
	if item.basis < 0 {
		item.basis = b.autoWidths(f.base, height).max
	}
	item.limits = b.widthLimits(available, f.base)
	if !b.style.MinWidth.IsAuto() || b.isScroller() && b.kind != controlBox {
		return
	}
	least := b.autoWidths(f.base, height).min
	if b.isCompressible() && b.style.Width.HasPercent() && b.kind != replacedBox {
		specified = b.widthOf(b.style.Width, 0, Size{Height: indefinite})
	}
	if specified >= 0 {
		least = min(least, specified)
	}
	if b.tag != "textarea" {
		item.limits.min = max(item.limits.min, min(least, item.limits.max))
	}
}

func (f *flexLayout) sizeColumnItem(item *flexItem) {
	b, available := item.box, f.width-item.margin.horizontal()
	if f.singleLine && f.stretches(item) {
		item.cross = b.widthLimits(available, f.base).clamp(available)
	} else {
		item.cross = b.usedWidth(available, f.base, false)
	}
	content := func() float64 {
		height := b.measure(space{width: item.cross, mode: contentHeight, base: f.base}).height
		return max(height, b.ratioHeight(item.cross, f.base))
	}
	specified := b.heightOf(b.style.Height, f.base)
	item.basis = b.heightOf(b.style.FlexBasis, f.base)
	if b.style.FlexBasis.IsAuto() {
		item.basis = specified
	}
	item.definite = item.basis >= 0 || f.base.Height >= 0 || b.style.AspectRatio.Ratio > 0
	if item.basis < 0 {
		item.basis = content()
	}
	item.limits = b.heightLimits(f.base)
	switch {
	case b.kind == tableBox || b.growsToContent() && !b.style.MinHeight.IsAuto():
		item.limits.min = max(item.limits.min, content())
	case !b.style.MinHeight.IsAuto() || b.isScroller():
	case specified >= 0:
		item.limits.min = min(content(), specified, item.limits.max)
	default:
		item.limits.min = min(content(), item.limits.max)
	}
}

// breakLines returns the lines, and the size of the longest before it flexes.
func (f *flexLayout) breakLines(items []flexItem, room float64) (lines []flexLine, longest float64) {
	for len(items) > 0 {
		count, used := 0, -f.mainGap
		for ; count < len(items); count++ {
			next := used + f.mainGap + items[count].size + f.main.sum(items[count].margin)
			if next > room && count > 0 && !f.singleLine {
				break
			}
			used = next
		}
		lines, items = append(lines, flexLine{items: items[:count]}), items[count:]
		longest = max(longest, used)
	}
	return lines, longest
}

// resolveLengths grows or shrinks the items of a line to fill it.
func (f *flexLayout) resolveLengths(items []flexItem, room float64) {
	room -= f.mainGap * float64(len(items)-1)
	hypothetical := 0.0
	for i := range items {
		room -= f.main.sum(items[i].margin)
		hypothetical += items[i].size
	}
	growing := hypothetical < room
	for i := range items {
		item := &items[i]
		item.frozen = item.factor(growing) == 0 || growing && item.basis > item.size || !growing && item.basis < item.size
	}
	initial, _, _ := freeSpace(items, room, growing)
	for {
		free, factors, weights := freeSpace(items, room, growing)
		if weights == 0 {
			return
		}
		if factors < 1 && math.Abs(initial*factors) < math.Abs(free) {
			free = initial * factors
		}
		flexOnce(items, free/weights, growing)
	}
}

func (item *flexItem) factor(growing bool) float64 {
	if growing {
		return item.box.style.FlexGrow
	}
	return item.box.style.FlexShrink
}

func (item *flexItem) weight(growing bool) float64 {
	if growing {
		return item.factor(growing)
	}
	return item.factor(growing) * (item.basis - item.frame)
}

// freeSpace returns what the items leave free, and the sums of the factors and weights of those that may still flex.
func freeSpace(items []flexItem, room float64, growing bool) (free, factors, weights float64) {
	for i := range items {
		if item := &items[i]; item.frozen {
			room -= item.size
		} else {
			room -= item.basis
			factors += item.factor(growing)
			weights += item.weight(growing)
		}
	}
	return room, factors, weights
}

// flexOnce gives each item its share, and freezes those that a limit has stopped, or else all.
func flexOnce(items []flexItem, perWeight float64, growing bool) {
	target := func(item *flexItem) float64 { return item.basis + snap(perWeight*item.weight(growing)) }
	violation := 0.0
	for i := range items {
		if item := &items[i]; !item.frozen {
			item.size = item.limits.clamp(target(item))
			violation += item.size - target(item)
		}
	}
	for i := range items {
		if item := &items[i]; !item.frozen {
			item.frozen = violation == 0 || (item.size-target(item))*violation > 0
		}
	}
}

// measureLine finds how much a line needs across.
func (f *flexLayout) measureLine(line *flexLine) {
	line.baselines = noSpan
	for i := range line.items {
		item := &line.items[i]
		b := item.box
		item.above = noBaseline
		switch {
		case !f.main.horizontal:
			if ratio, _ := b.ratio(f.base); ratio > 0 && (!f.singleLine || !f.stretches(item)) {
				item.cross = b.widthAt(item.size, f.width-item.margin.horizontal(), f.base, false)
			}
		case f.singleLine && f.height >= 0 && f.stretches(item) && f.base.Height >= 0:
			item.cross = b.heightLimits(f.base).clamp(f.height - item.margin.vertical())
		default:
			measured := b.measure(space{width: item.size, mode: styleHeight, base: f.base})
			item.cross = measured.height
			if item.align.Align == css.AlignBaseline && !b.hasAutoMargin(f.cross) {
				item.above = item.margin[css.Top] + measured.firstOrBottom()
				line.baselines = line.baselines.union(span{item.above, item.cross + item.margin.vertical() - item.above})
			}
		}
		line.cross = max(line.cross, item.cross+f.cross.sum(item.margin), line.baselines.height())
	}
}

func (f *flexLayout) placeLines(lines []flexLine, mainSize, crossSize, free float64) {
	alignment := f.box.style.AlignContent
	if f.singleLine || stretches(alignment) && free > 0 {
		for i := range lines {
			lines[i].cross += snap(free / float64(len(lines)))
		}
		free = 0
	}
	offset, gap := f.cross.distribute(alignment, free, len(lines))
	for i := range lines {
		line := &lines[i]
		f.placeItems(line, mainSize, f.cross.physical(snap(offset), line.cross, crossSize))
		offset += line.cross + f.crossGap + gap
	}
	if len(lines) > 0 {
		f.takeBaselines(lines[0])
	}
}

// placeItems lays out and places the items of a line, which starts at a physical offset across.
func (f *flexLayout) placeItems(line *flexLine, mainSize, lineAt float64) {
	free, autos := mainSize-f.mainGap*float64(len(line.items)-1), 0.0
	for i := range line.items {
		item := &line.items[i]
		start, end := item.box.autoMargins(f.main)
		free -= item.size + f.main.sum(item.margin)
		autos += oneIf(start) + oneIf(end)
	}
	perMargin := 0.0
	if autos > 0 && free > 0 {
		perMargin, free = snap(free/autos), 0
	}
	offset, gap := f.main.distribute(f.box.style.JustifyContent, free, len(line.items))
	first, last := f.main.sides()
	for i := range line.items {
		item := &line.items[i]
		f.layoutItem(item, line.cross)
		start, end := item.box.autoMargins(f.main)
		item.margin[first] += perMargin * oneIf(start)
		item.margin[last] += perMargin * oneIf(end)
		along := f.main.physical(snap(offset)+item.margin[first], item.size, mainSize)
		offset += item.size + f.main.sum(item.margin) + f.mainGap + gap

		across := f.cross.physical(item.box.alignWithin(f.cross, item.align, &item.margin, line.cross-item.cross), item.cross, line.cross)
		if item.above != noBaseline {
			across = f.cross.physical(0, line.baselines.height(), line.cross) + line.baselines.above - item.above + item.margin[css.Top]
		}
		at := Point{f.x + along, f.y + lineAt + across}
		if !f.main.horizontal {
			at = Point{f.x + lineAt + across, f.y + along}
		}
		item.box.place(at, item.margin, f.base)
	}
}

func (f *flexLayout) layoutItem(item *flexItem, lineCross float64) {
	b, room := item.box, lineCross-f.cross.sum(item.margin)
	if f.main.horizontal {
		sp := space{width: item.size, mode: styleHeight, base: f.base}
		if f.stretches(item) {
			sp.height, sp.mode = b.heightLimits(f.base).clamp(room), forcedHeight
		}
		item.cross = b.layout(sp).height
		return
	}
	if f.stretches(item) {
		item.cross = b.widthLimits(room, f.base).clamp(room)
	}
	sp := space{width: item.cross, height: item.size, mode: grownHeight, base: f.base}
	if item.definite {
		sp.mode = forcedHeight
	}
	b.layout(sp)
}

func (f *flexLayout) takeBaselines(line flexLine) {
	chosen := line.items[0].box
	if f.main.reversed {
		chosen = line.items[len(line.items)-1].box
	}
	for _, item := range line.items {
		if item.above != noBaseline {
			chosen = item.box
			break
		}
	}
	baseline := chosen.rect.Y - chosen.relativeOffset(f.base).Y + chosen.result.firstOrBottom()
	f.box.result.first, f.box.result.last = baseline, baseline
}

// placeStatics puts each out-of-flow child where it would be as the only item.
func (f *flexLayout) placeStatics(height float64) {
	for _, child := range f.box.contents() {
		if !child.isOutOfFlow() {
			continue
		}
		self := child.selfAlignment(f.cross, child.style.AlignSelf, f.box.style.AlignItems)
		if self.Align == css.AlignBaseline {
			self.Align = css.AlignStart
		}
		share := Point{
			f.main.physical(f.main.share(f.box.style.JustifyContent.Align), 0, 1),
			f.cross.physical(f.cross.share(self.Align), 0, 1),
		}
		if !f.main.horizontal {
			share = Point{share.Y, share.X}
		}
		child.more.static = staticPosition{Point{f.x + share.X*f.width, f.y + share.Y*height}, share}
	}
}

// flexWidths measures a flex container.
func (b *Box) flexWidths(base Size) extent {
	f := b.newFlexLayout(room{base: base})
	var widest, sum extent
	count := 0.0
	for _, child := range b.contents() {
		if child.isOutOfFlow() {
			continue
		}
		own := child.contribution(base)
		widest, sum = widest.atLeast(own), extent{sum.min + own.min, sum.max + own.max}
		count++
	}
	if !f.main.horizontal {
		return widest
	}
	sum = sum.plus(f.mainGap * max(count-1, 0))
	if !f.singleLine {
		sum.min = widest.min
	}
	return sum
}
