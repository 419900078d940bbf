package layout

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// The most that HTML lets a cell span.
const (
	maxColumnSpan = 1000
	maxRowSpan    = 65534
)

// A cellSpan is what a cell's attributes say. Zero stands for 1.
type cellSpan struct{ columns, rows int }

func cellSpanOf(n Node) cellSpan {
	span := cellSpan{columns: countAttr(n, "colspan", 1, maxColumnSpan)}
	if count, ok := intAttr(n, "rowspan", maxRowSpan); ok {
		span.rows = count
		if count == 0 {
			span.rows = maxRowSpan
		}
	}
	return span
}

// A table is the grid of a table box.
type table struct {
	box      *Box
	sections []tableSection // in the order in which they are shown
	rows     []tableRow
	cells    []tableCell
	columns  []column // once measured
	count    int      // of columns
	spacing  Point
	border   Edges // if borders collapse
}

type tableSection struct {
	box      *Box
	from, to int // its rows
}

type tableRow struct {
	box                 *Box
	y, height, baseline float64
}

type tableCell struct {
	box                        *Box
	row, column, rows, columns int
}

func (b *Box) table() *table {
	if b.peek().table != nil {
		return b.more.table
	}
	t := &table{box: b}
	b.extra().table = t
	for _, section := range b.sectionsInOrder() {
		t.addSection(section)
	}
	if b.style.BorderCollapse {
		t.collapseBorders()
	} else {
		t.spacing = Point{b.style.BorderSpacingX, b.style.BorderSpacingY}
	}
	return t
}

// sectionsInOrder puts the first header at the top and the first footer at the bottom.
func (b *Box) sectionsInOrder() []*Box {
	var header, bodies, footer []*Box
	for _, child := range b.children {
		switch display := child.style.Display; {
		case child.kind != sectionBox:
		case display == css.DisplayHeaderGroup && header == nil:
			header = []*Box{child}
		case display == css.DisplayFooterGroup && footer == nil:
			footer = []*Box{child}
		default:
			bodies = append(bodies, child)
		}
	}
	return slices.Concat(header, bodies, footer)
}

func (t *table) addSection(section *Box) {
	end := len(t.rows) + len(section.children)
	t.sections = append(t.sections, tableSection{section, len(t.rows), end})
	var takenUntil []int // by column, the row at which it is free again
	for _, row := range section.children {
		at, column := len(t.rows), 0
		t.rows = append(t.rows, tableRow{box: row})
		for _, box := range row.children {
			for column < len(takenUntil) && takenUntil[column] > at {
				column++
			}
			span := box.peek().cell
			cell := tableCell{box, at, column, min(max(span.rows, 1), end-at), max(span.columns, 1)}
			t.cells = append(t.cells, cell)
			takenUntil = append(takenUntil, make([]int, max(column+cell.columns-len(takenUntil), 0))...)
			for range cell.columns {
				takenUntil[column] = at + cell.rows
				column++
			}
		}
	}
	t.count = max(t.count, len(takenUntil))
}

// collapseBorders gives each cell half of the widest border on each of its sides.
func (t *table) collapseBorders() {
	type edge struct {
		row, column int
		upright     bool
	}
	widths, hidden := map[edge]float64{}, map[edge]bool{}
	along := func(c tableCell, side int, visit func(edge)) {
		if side == css.Left || side == css.Right {
			for row := c.row; row < c.row+c.rows; row++ {
				visit(edge{row, c.column + c.columns*int(oneIf(side == css.Right)), true})
			}
			return
		}
		for column := c.column; column < c.column+c.columns; column++ {
			visit(edge{c.row + c.rows*int(oneIf(side == css.Bottom)), column, false})
		}
	}
	areas := append([]tableCell{{t.box, 0, 0, len(t.rows), t.count}}, t.cells...)
	for _, section := range t.sections {
		areas = append(areas, tableCell{section.box, section.from, 0, section.to - section.from, t.count})
	}
	for i, row := range t.rows {
		areas = append(areas, tableCell{row.box, i, 0, 1, t.count})
	}
	for _, area := range areas {
		for side, width := range area.box.style.Border {
			if area.box.style.BorderHidden[side] {
				along(area, side, func(e edge) { hidden[e] = true })
			} else if width > 0 {
				along(area, side, func(e edge) { widths[e] = max(widths[e], width) })
			}
		}
	}
	halves := func(c tableCell) (border Edges) {
		for side := range border {
			along(c, side, func(e edge) { border[side] = max(border[side], widths[e]/2*oneIf(!hidden[e])) })
		}
		return border
	}
	t.border = halves(areas[0])
	for _, cell := range t.cells {
		if border := halves(cell); border != cell.box.peek().collapsed {
			cell.box.extra().collapsed = border
			cell.box.forgetLayout()
		}
	}
}

// tableWidths measures a table.
func (b *Box) tableWidths() extent {
	t := b.table()
	widths := t.widths()
	if b.lendsPercentages() {
		widths.max = max(widths.max, t.widthForPercentages())
	}
	for _, child := range b.children {
		if child.isCaption() {
			least := child.contribution(Size{indefinite, indefinite}).min - b.frame(0).horizontal()
			widths = widths.atLeast(extent{least, least})
		}
	}
	return widths
}

// lendsPercentages reports whether columns in percent may widen the boxes around a table.
func (b *Box) lendsPercentages() bool {
	for around := b.parent; around != nil; around = around.parent {
		if around.isCell() || around.kind == flexBox || around.kind == gridBox {
			return false
		}
	}
	return true
}

// layoutTable lays out a table, and returns the height of its content. Captions count as content.
func (b *Box) layoutTable(r room) float64 {
	t := b.table()
	t.placeColumns(r.width)
	grid := t.sizeRows(r.width)
	if wanted := r.heightFor(grid); wanted > grid && len(t.rows) > 0 {
		t.growRows(t.bodyRows(), wanted-grid)
	}
	above := b.placeCaptions(false, 0)
	bottom := t.placeRows(r, r.y+above)
	bottom = max(bottom, r.y+above+r.heightFor(0))
	below := b.placeCaptions(true, bottom+b.padding[css.Bottom]+b.border[css.Bottom])
	t.placeColumnBoxes(b.children, 0, Rect{r.x, r.y + above + t.spacing.Y, r.width, bottom - r.y - above - 2*t.spacing.Y})
	if len(t.rows) > 0 {
		first := t.rows[0]
		b.result.first = first.y + first.height
		if first.baseline != noBaseline {
			b.result.first = first.y + first.baseline
		}
	}
	return bottom - r.y + below
}

// placeCaptions puts those of one side from y down, and returns their height.
func (b *Box) placeCaptions(below bool, y float64) (height float64) {
	base := Size{b.rect.Width, indefinite}
	for _, caption := range b.children {
		if !caption.isCaption() || caption.style.CaptionBelow != below {
			continue
		}
		margin := caption.margins(base.Width)
		width := caption.usedWidth(base.Width-margin.horizontal(), base, true)
		caption.layout(space{width: width, mode: styleHeight, base: base})
		caption.place(Point{b.alignBlock(caption, &margin, base.Width-width), y + height + margin[css.Top]}, margin, base)
		height += caption.rect.Height + margin.vertical()
	}
	return height
}

func (t *table) cellSpace(cell tableCell, width float64) space {
	first, last := t.columns[cell.column], t.columns[cell.column+cell.columns-1]
	return space{width: last.x + last.width - first.x, mode: contentHeight, base: Size{width, indefinite}}
}

// cellBaseline is that of a cell that is aligned by it, or noBaseline.
func cellBaseline(b *Box, measured result) float64 {
	switch b.style.VerticalAlign {
	case css.VerticalTop, css.VerticalMiddle, css.VerticalBottom:
		return noBaseline
	}
	if measured.first == noBaseline && len(b.children) > 0 {
		return measured.height - b.frame(0)[css.Bottom]
	}
	return measured.first
}

// sizeRows gives each row the height that its cells need, and returns that of all.
func (t *table) sizeRows(width float64) float64 {
	for i := range t.rows {
		row := &t.rows[i]
		row.height, row.baseline = resolve(row.box.style.Height, 0), noBaseline
	}
	measured := make([]result, len(t.cells))
	for i, cell := range t.cells {
		measured[i] = cell.box.measure(t.cellSpace(cell, width))
		row := &t.rows[cell.row]
		row.baseline = max(row.baseline, cellBaseline(cell.box, measured[i]))
	}
	for _, spanning := range []bool{false, true} {
		for i, cell := range t.cells {
			if cell.rows > 1 == spanning {
				t.fitCell(cell, measured[i])
			}
		}
	}
	return t.rowsHeight(t.rows) + 2*t.spacing.Y*oneIf(len(t.rows) > 0)
}

func (t *table) fitCell(cell tableCell, measured result) {
	b, spanned := cell.box, t.rows[cell.row:cell.row+cell.rows]
	needed := measured.height
	if baseline := cellBaseline(b, measured); baseline != noBaseline {
		needed += spanned[0].baseline - baseline
	}
	if b.doc.quirks && b.style.Height.IsFixed() {
		needed = max(needed, resolve(b.style.Height, 0)) // as if it were sized by its border box
	} else {
		needed = max(needed, b.heightOf(b.style.Height, Size{Height: indefinite}))
	}
	if extra := needed - t.rowsHeight(spanned); extra > 0 {
		t.growRows(spanned, extra)
	}
}

func (t *table) rowsHeight(rows []tableRow) float64 {
	height := t.spacing.Y * float64(max(len(rows)-1, 0))
	for _, row := range rows {
		height += row.height
	}
	return height
}

// bodyRows are those that take a table's extra height: all but the header's and the footer's, if there are others.
func (t *table) bodyRows() []tableRow {
	from, to := 0, len(t.rows)
	if first := t.sections[0]; first.box.style.Display == css.DisplayHeaderGroup {
		from = first.to
	}
	if last := t.sections[len(t.sections)-1]; last.box.style.Display == css.DisplayFooterGroup {
		to = last.from
	}
	if from >= to {
		return t.rows
	}
	return t.rows[from:to]
}

// growRows shares extra height among the first kind of rows that there is.
func (t *table) growRows(rows []tableRow, extra float64) {
	if len(rows) == 1 {
		rows[0].height += extra
		return
	}
	states := func(row *tableRow, test func(css.Length) bool) bool {
		return test(row.box.style.Height) || slices.ContainsFunc(row.box.children, func(cell *Box) bool { return test(cell.style.Height) })
	}
	weights := []func(*tableRow) float64{
		func(row *tableRow) float64 { return oneIf(states(row, css.Length.HasPercent)) },
		func(row *tableRow) float64 { return row.height * oneIf(!states(row, css.Length.IsFixed)) },
		func(row *tableRow) float64 { return oneIf(!states(row, css.Length.IsFixed)) },
		func(row *tableRow) float64 { return row.height },
		func(*tableRow) float64 { return 1 },
	}
	for _, weight := range weights {
		if shareOut(rows, extra, weight, func(row *tableRow, share float64) { row.height += share }) {
			return
		}
	}
}

// shareOut gives each of a list its share of an amount by weight, and reports whether any has a weight.
func shareOut[T any](list []T, amount float64, weight func(*T) float64, give func(*T, float64)) bool {
	total := 0.0
	for i := range list {
		total += weight(&list[i])
	}
	if total <= 0 {
		return false
	}
	var sum, given float64
	for i := range list {
		sum += weight(&list[i])
		share := snap(amount*sum/total) - given
		give(&list[i], share)
		given += share
	}
	return true
}

// placeRows places the sections, rows and cells from top down, and returns where they end.
func (t *table) placeRows(r room, top float64) float64 {
	width := max(r.width-2*t.spacing.X, 0)
	y := top + t.spacing.Y*oneIf(len(t.rows) > 0)
	for _, section := range t.sections {
		start := y
		for i := section.from; i < section.to; i++ {
			row := &t.rows[i]
			row.y = y
			row.box.placePart(Rect{0, y - start, width, row.height})
			y += row.height + t.spacing.Y
		}
		section.box.placePart(Rect{r.x + t.spacing.X, start, width, t.rowsHeight(t.rows[section.from:section.to])})
	}
	for _, cell := range t.cells {
		t.placeCell(cell, r.width, width)
	}
	for _, row := range t.rows {
		row.box.layoutAbsolutes()
	}
	for _, section := range t.sections {
		section.box.layoutAbsolutes()
	}
	return y
}

// placePart sets the geometry of a section, a row or a column, which has no layout of its own.
func (b *Box) placePart(rect Rect) {
	b.rect, b.hasOverflow = rect, false
	b.place(rect.Origin(), Edges{}, Size{indefinite, indefinite})
}

func (t *table) placeCell(cell tableCell, tableWidth, rowWidth float64) {
	b, sp := cell.box, t.cellSpace(cell, tableWidth)
	measured := b.measure(sp)
	sp.height, sp.mode = t.rowsHeight(t.rows[cell.row:cell.row+cell.rows]), grownHeight
	switch baseline := cellBaseline(b, measured); {
	case b.hasPercentHeights && (b.style.Height.IsFixed() || t.box.style.Height.IsValue()):
		sp.mode = forcedHeight
		if slices.ContainsFunc(b.children, func(child *Box) bool { return !child.isText() && child.style.Height.HasPercent() }) {
			break
		}
		fallthrough
	case baseline == noBaseline:
		share := 0.5*oneIf(b.style.VerticalAlign == css.VerticalMiddle) + oneIf(b.style.VerticalAlign == css.VerticalBottom)
		sp.shift = snap((sp.height - measured.height) * share)
	default:
		sp.shift = t.rows[cell.row].baseline - baseline
	}
	b.layout(sp)
	x := inlineAxis(t.box.style).physical(t.columns[cell.column].x, sp.width, rowWidth)
	b.place(Point{X: x}, Edges{}, sp.base)
}

// placeColumnBoxes places cols and colgroups over an area, from a column on.
func (t *table) placeColumnBoxes(boxes []*Box, at int, area Rect) {
	for _, b := range boxes {
		if b.kind != columnBox {
			continue
		}
		end := at + b.columnCount()
		rect := Rect{area.X, area.Y, 0, max(area.Height, 0)}
		if end <= len(t.columns) {
			last := t.columns[end-1]
			rect.X, rect.Width = area.X+t.spacing.X+t.columns[at].x, last.x+last.width-t.columns[at].x
		}
		b.placePart(rect)
		t.placeColumnBoxes(b.children, at, area.Moved(Point{-rect.X, -rect.Y}))
		at = end
	}
}

func (b *Box) columnCount() int {
	count := 0
	for _, child := range b.children {
		count += child.columnCount()
	}
	if count == 0 {
		return max(b.peek().cell.columns, 1)
	}
	return count
}
