package layout

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// gridTracks is a grid container's grid, by axis.
type gridTracks struct {
	templates [2]template
	lists     [2]trackList
	// shift is how many implicit tracks come before the explicit grid.
	shift [2]int
}

type gridItem struct {
	box  *Box
	span [2]gridSpan
}

// A gridLayout lays out one grid container.
type gridLayout struct {
	box *Box
	*gridTracks
	items []gridItem
	loan  loan
}

var (
	autoTrack = css.Track{Min: css.Length{Kind: css.LengthAuto}, Max: css.Length{Kind: css.LengthAuto}}
	plainGrid = css.Grid{AutoColumns: []css.Track{autoTrack}, AutoRows: []css.Track{autoTrack}}
)

// newGridLayout places the items in a grid for a content box, whose sizes may be indefinite.
func (b *Box) newGridLayout(size Size, borrowed loan) gridLayout {
	style := b.style.Grid
	if style == nil {
		style = &plainGrid
	}
	g := gridLayout{box: b, gridTracks: new(gridTracks), loan: borrowed}
	g.lists[columns].gap, g.lists[rows].gap = resolve(b.style.ColumnGap, size.Width), resolve(b.style.RowGap, size.Height)
	g.templates = [2]template{
		newTemplate(&style.Columns, size.Width, g.lists[columns].gap),
		newTemplate(&style.Rows, size.Height, g.lists[rows].gap),
	}
	g.borrow()
	nameAreas(&g.templates, style.Areas)
	for _, child := range b.contents() {
		if child.isOutOfFlow() {
			continue
		}
		item := gridItem{box: child}
		for along := range item.span {
			item.span[along] = borrowed[along].confine(g.templates[along].span(gridLines(child, along)))
			g.shift[along] = max(g.shift[along], -item.span[along].start)
		}
		g.items = append(g.items, item)
	}
	for i := range g.items {
		for along, s := range g.items[i].span {
			if !s.auto {
				g.items[i].span[along] = s.at(s.start + g.shift[along])
			}
		}
	}
	p := placer{major: rows, minor: columns, dense: style.Dense}
	if style.FlowByColumn {
		p.major, p.minor = columns, rows
	}
	p.width = g.shift[p.minor] + g.templates[p.minor].count
	p.place(g.items)
	for along, lent := range borrowed {
		if lent.tracks == nil {
			continue
		}
		g.templates[along].count = len(lent.tracks)
		for i := range g.items {
			g.items[i].span[along] = lent.confine(g.items[i].span[along])
		}
	}
	g.makeTracks(columns, style.AutoColumns)
	g.makeTracks(rows, style.AutoRows)
	return g
}

func (g *gridLayout) makeTracks(along int, implicit []css.Track) {
	t, shift := &g.templates[along], g.shift[along]
	count := shift + t.count
	for _, item := range g.items {
		count = max(count, item.span[along].end)
	}
	tracks := make([]track, count)
	for i := range tracks {
		at := i - shift
		switch {
		case at < 0:
			tracks[i].Track = implicit[len(implicit)-1-(-at-1)%len(implicit)]
		case at < len(t.tracks):
			tracks[i] = track{Track: t.tracks[at], collapsed: t.fitFrom <= at && at < t.fitTo}
		default:
			tracks[i].Track = implicit[(at-len(t.tracks))%len(implicit)]
		}
	}
	for _, item := range g.items {
		for i := item.span[along].start; i < item.span[along].end; i++ {
			tracks[i].collapsed = false
		}
	}
	for i := range tracks {
		if tracks[i].collapsed {
			tracks[i].Track = css.Track{}
		}
	}
	g.lists[along].tracks = tracks
}

// needsContent reports whether the size of some track in a span depends on its items.
func (l *trackList) needsContent(s gridSpan) bool {
	return slices.ContainsFunc(l.of(s), func(t track) bool {
		return l.hasIntrinsicMin(&t) || l.hasIntrinsicMax(&t) || t.isFlexible() && l.base < 0
	})
}

// hasAutomaticMinimum reports whether an item keeps the tracks that it spans as large as its content.
func (l *trackList) hasAutomaticMinimum(b *Box, s gridSpan) bool {
	flexes := slices.ContainsFunc(l.of(s), func(t track) bool { return t.isFlexible() })
	return !b.isScroller() && (s.length() == 1 || !flexes)
}

func (g *gridLayout) columnNeeds() (needs []need) {
	list, base := &g.lists[columns], Size{indefinite, indefinite}
	for _, item := range g.items {
		b, s := item.box, item.span[columns]
		if !list.needsContent(s) {
			continue
		}
		if b.isSubgrid(columns) {
			needs = append(needs, g.subgridNeeds(item, columns)...)
			continue
		}
		n := need{span: s, extent: b.contribution(base)}
		n.least = n.min
		if !b.style.Width.IsFixed() && (!b.style.MinWidth.IsAuto() || !list.hasAutomaticMinimum(b, s)) {
			n.least = b.widthLimits(0, base).min + b.margins(0).horizontal()
		}
		needs = append(needs, n)
	}
	return needs
}

func (g *gridLayout) rowNeeds() (needs []need) {
	list := &g.lists[rows]
	for _, item := range g.items {
		b, s := item.box, item.span[rows]
		if !list.needsContent(s) {
			continue
		}
		if b.isSubgrid(rows) {
			needs = append(needs, g.subgridNeeds(item, rows)...)
			continue
		}
		_, width := g.lists[columns].extent(item.span[columns])
		base := Size{width, indefinite}
		margins := b.margins(width).vertical()
		height := b.measure(space{width: g.itemWidth(b, base), mode: styleHeight, base: base}).height + margins
		n := need{span: s, least: height, extent: extent{height, height}}
		if !b.style.Height.IsFixed() && (!b.style.MinHeight.IsAuto() || !list.hasAutomaticMinimum(b, s)) {
			n.least = b.heightLimits(base).min + margins
		}
		needs = append(needs, n)
	}
	return needs
}

// size runs the track sizing algorithm on a list that has been reset, for a size that may be indefinite.
func (l *trackList) size(needs []need, size float64) float64 {
	l.fitContents(needs)
	l.maximize(size)
	l.flex(size, needs)
	return l.sum(l.tracks)
}

// gridWidths measures a grid container.
func (b *Box) gridWidths(base Size) extent {
	g := b.newGridLayout(base, loan{})
	list := &g.lists[columns]
	list.reset(indefinite)
	needs := g.columnNeeds()
	widest := list.size(needs, indefinite)
	list.reset(indefinite)
	for i := range needs {
		needs[i].least = needs[i].min
	}
	list.fitContents(needs)
	return extent{list.sum(list.tracks), widest}
}

func (g *gridLayout) sizeColumns(width float64) {
	if across := &g.lists[columns]; !g.takeLent(columns) {
		across.reset(width)
		across.size(g.columnNeeds(), width)
		across.align(inlineAxis(g.box.style), g.box.style.JustifyContent, width)
	}
	g.lend(columns)
}

// sizeRows returns the height of the content.
func (g *gridLayout) sizeRows(r room) float64 {
	down := &g.lists[rows]
	if g.takeLent(rows) {
		return down.sum(down.tracks)
	}
	down.reset(r.height)
	needs := g.rowNeeds()
	content := down.size(needs, r.height)
	height := r.heightFor(g.box.ownHeight(content))
	hasPercent := slices.ContainsFunc(down.tracks, func(t track) bool { return t.Max.HasPercent() })
	if r.height < 0 && (height != content || hasPercent) {
		down.reset(height)
		down.size(needs, height)
	}
	down.align(axis{}, g.box.style.AlignContent, height)
	return content
}

// layoutGrid lays out a grid container, and returns the height of its content.
func (b *Box) layoutGrid(r room) float64 {
	g := b.newGridLayout(Size{r.width, r.height}, b.borrowed())
	b.extra().grid = g.gridTracks
	g.sizeColumns(r.width)
	content := g.sizeRows(r)
	height := r.heightFor(b.ownHeight(content))
	g.lend(rows)
	for _, item := range g.items {
		g.placeItem(item.box, g.area(item.span, r.width).Moved(Point{r.x, r.y}))
	}
	g.alignBaselines()
	for _, child := range b.contents() {
		if child.isOutOfFlow() {
			g.placeStatic(child, Rect{r.x, r.y, r.width, height})
		}
	}
	return content
}

// area returns a grid area, from the top left of a content box of some width.
func (g *gridLayout) area(spans [2]gridSpan, width float64) Rect {
	var area Rect
	area.X, area.Width = g.lists[columns].extent(spans[columns])
	area.Y, area.Height = g.lists[rows].extent(spans[rows])
	area.X = inlineAxis(g.box.style).physical(area.X, area.Width, width)
	return area
}

func (g *gridLayout) alignments(b *Box) (justify, align css.Alignment) {
	own := g.box.style
	justify, align = b.selfAlignment(inlineAxis(own), b.style.JustifySelf, own.JustifyItems), b.selfAlignment(axis{}, b.style.AlignSelf, own.AlignItems)
	if b.isSubgrid(columns) {
		justify = css.Alignment{Align: css.AlignStretch}
	}
	if b.isSubgrid(rows) {
		align = css.Alignment{Align: css.AlignStretch}
	}
	return justify, align
}

// fillsArea reports whether an item of automatic size is stretched along an axis.
func (b *Box) fillsArea(a axis, alignment css.Alignment) bool {
	keepsSize := b.kind == replacedBox || !a.horizontal && b.style.AspectRatio.Ratio > 0
	return !b.hasAutoMargin(a) && (alignment.Align == css.AlignStretch || alignment.Align == css.AlignNormal && !keepsSize)
}

func (g *gridLayout) itemWidth(b *Box, base Size) float64 {
	justify, _ := g.alignments(b)
	return b.usedWidth(base.Width-b.margins(base.Width).horizontal(), base, b.fillsArea(inlineAxis(b.style), justify))
}

func (g *gridLayout) placeItem(b *Box, area Rect) {
	base, margin := area.Size(), b.margins(area.Width)
	justify, align := g.alignments(b)
	sp := space{width: g.itemWidth(b, base), mode: styleHeight, base: base}
	if b.style.Height.IsAuto() && b.fillsArea(axis{}, align) {
		sp.height, sp.mode = b.heightLimits(base).clamp(area.Height-margin.vertical()), forcedHeight
	}
	height := b.layout(sp).height
	across := inlineAxis(g.box.style)
	x := across.physical(b.alignWithin(across, justify, &margin, area.Width-sp.width), sp.width, area.Width)
	y := b.alignWithin(axis{}, align, &margin, area.Height-height)
	b.place(Point{area.X + x, area.Y + y}, margin, base)
}

// alignBaselines lowers the items that share a baseline, and sets that of the container.
func (g *gridLayout) alignBaselines() {
	lowest := map[int]float64{}
	baseline := func(b *Box) float64 { return b.rect.Y + b.result.firstOrBottom() }
	var aligned []gridItem
	var first *gridItem
	for i, item := range g.items {
		row := item.span[rows].start
		if _, align := g.alignments(item.box); align.Align == css.AlignBaseline {
			aligned, lowest[row] = append(aligned, item), max(lowest[row], baseline(item.box))
		}
		if first == nil || row < first.span[rows].start ||
			row == first.span[rows].start && item.span[columns].start < first.span[columns].start {
			first = &g.items[i]
		}
	}
	for _, item := range aligned {
		item.box.rect.Y += lowest[item.span[rows].start] - baseline(item.box)
	}
	if first != nil {
		g.box.result.first, g.box.result.last = baseline(first.box), baseline(first.box)
	}
}

func (g *gridLayout) placeStatic(b *Box, content Rect) {
	if b.more.containingBlock == g.box {
		g.box.rect.Height = content.Grown(g.box.border.plus(g.box.padding)).Height
		content = g.box.gridAreaFor(b)
	}
	justify, align := g.alignments(b)
	across := inlineAxis(g.box.style)
	share := Point{across.physical(across.share(justify.Align), 0, 1), axis{}.share(align.Align)}
	b.more.static = staticPosition{Point{content.X + share.X*content.Width, content.Y + share.Y*content.Height}, share}
}

// gridAreaFor returns the containing block that a grid container gives an out-of-flow box.
func (b *Box) gridAreaFor(inner *Box) Rect {
	g, content, padding := b.more.grid, b.ContentBox(), b.paddingBox()
	edges := [2][2]float64{{padding.X, padding.Right()}, {padding.Y, padding.Bottom()}}
	origin := [2]float64{content.X, content.Y}
	for along := range edges {
		start, end := gridLines(inner, along)
		s := g.templates[along].span(start, end)
		s = s.at(s.start + g.shift[along])
		if s.start < 0 || s.end > len(g.lists[along].tracks) || along == columns && b.style.RTL {
			continue
		}
		offset, size := g.lists[along].extent(s)
		if isDefiniteLine(start) || start.Span && isDefiniteLine(end) {
			edges[along][0] = origin[along] + offset
		}
		if isDefiniteLine(end) || end.Span && isDefiniteLine(start) {
			edges[along][1] = origin[along] + offset + size
		}
	}
	across, down := edges[columns], edges[rows]
	return Rect{across[0], down[0], across[1] - across[0], down[1] - down[0]}
}

// GridTracks returns the sizes of a grid container's columns and rows, or nil for another box.
func (b *Box) GridTracks() (columnSizes, rowSizes []float64) {
	if b.kind != gridBox {
		return nil, nil
	}
	var sizes [2][]float64
	for along, list := range b.more.grid.lists {
		for _, t := range list.tracks {
			sizes[along] = append(sizes[along], t.size)
		}
	}
	return sizes[columns], sizes[rows]
}
