package layout

import (
	"cmp"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A column is what the cells of a table's column ask for, and what it gets.
type column struct {
	extent
	percent float64
	// constrained is set if its width is given in pixels.
	constrained bool
	// used is set unless it only lies under cells that start in another column. Then it takes no room.
	used     bool
	x, width float64
}

// maxTableWidth is as wide as percentages can make a table.
const maxTableWidth = 1e6

func (t *table) isFixed() bool {
	return t.box.style.FixedTable && !t.box.style.Width.IsAuto() && t.box.style.Width.Kind != css.LengthMaxContent
}

// cellColumn returns what a cell asks of its columns.
func (t *table) cellColumn(b *Box) column {
	base := Size{indefinite, indefinite}
	c := column{used: true}
	c.percent = plainPercent(b.style.Width)
	specified := indefinite
	if b.style.Width.IsFixed() {
		specified, c.constrained = b.widthOf(b.style.Width, 0, base), true
	}
	if t.isFixed() {
		c.max = max(specified, 0)
		return c
	}
	limits, content := b.widthLimits(0, base), b.autoWidths(base, indefinite)
	c.extent = extent{limits.clamp(content.min), limits.clamp(content.max)}
	if c.constrained {
		c.max = max(limits.clamp(specified), c.min)
		if b.doc.quirks && b.node != nil && hasAttr(b.node, "nowrap") {
			c.min = c.max
		}
	}
	return c
}

func plainPercent(l css.Length) float64 {
	if percent, ok := l.Percentage(); ok {
		return percent
	}
	return 0
}

func (c *column) encompass(o column) {
	c.min = max(c.min, o.min)
	switch {
	case c.constrained == o.constrained:
		c.max = max(c.max, o.max)
	case o.constrained:
		c.max = o.max
	}
	c.max, c.percent = max(c.max, c.min), max(c.percent, o.percent)
	c.constrained, c.used = c.constrained || o.constrained, c.used || o.used
}

// addColumnBoxes adds what cols and colgroups ask for. A group's width is for those of its columns that give none.
func (t *table) addColumnBoxes(boxes []*Box, groupWidth css.Length) {
	for _, b := range boxes {
		if b.kind != columnBox {
			continue
		}
		width := b.style.Width
		if width.IsAuto() {
			width = groupWidth
		}
		if len(b.children) > 0 {
			t.addColumnBoxes(b.children, width)
			continue
		}
		c := column{extent: extent{0, resolve(width, 0)}, percent: plainPercent(width), constrained: width.IsFixed()}
		c.used = c.max > 0 || c.percent > 0
		t.columns = append(t.columns, slices.Repeat([]column{c}, b.columnCount())...)
	}
}

func (t *table) measureColumns() {
	if t.columns != nil {
		return
	}
	t.addColumnBoxes(t.box.children, css.Length{Kind: css.LengthAuto})
	t.columns = append(t.columns, make([]column, max(t.count-len(t.columns), 0))...)
	fixed := t.isFixed()
	var spanning []tableCell
	for _, cell := range t.cells {
		c := &t.columns[cell.column]
		switch {
		case fixed && (cell.row > 0 || c.constrained || c.percent > 0):
		case cell.columns > 1:
			spanning = append(spanning, cell)
		default:
			c.encompass(t.cellColumn(cell.box))
		}
		c.used = true
	}
	slices.SortStableFunc(spanning, func(a, b tableCell) int { return cmp.Compare(a.columns, b.columns) })
	for _, cell := range spanning {
		t.spread(t.cellColumn(cell.box), t.columns[cell.column:cell.column+cell.columns])
	}
	left := 100.0
	for i := range t.columns {
		c := &t.columns[i]
		if fixed {
			c.used, c.min = true, c.max
			continue
		}
		c.percent = min(c.percent, left)
		left -= c.percent
	}
}

func usedCount(columns []column) (count float64) {
	for _, c := range columns {
		count += oneIf(c.used)
	}
	return count
}

// spread makes some columns give what a cell that spans them asks for.
func (t *table) spread(cell column, columns []column) {
	if t.isFixed() {
		n := float64(len(columns))
		for i := range columns {
			columns[i].max = snap(max(cell.max-t.spacing.X*(n-1), 0) / n)
			columns[i].percent, columns[i].constrained = cell.percent/n, cell.constrained
		}
		return
	}
	for _, c := range columns {
		cell.percent -= c.percent
	}
	if cell.percent > 0 {
		give := func(c *column, share float64) { c.percent += share }
		_ = shareOut(columns, cell.percent, func(c *column) float64 { return c.max * oneIf(c.percent == 0) }, give) ||
			shareOut(columns, cell.percent, func(c *column) float64 { return oneIf(c.percent == 0 && c.used) }, give)
	}
	between := t.spacing.X * (usedCount(columns) - 1)
	distribute(columns, cell.min-between)
	for i := range columns {
		columns[i].extent = columns[i].atLeast(extent{columns[i].width, columns[i].width})
	}
	distribute(columns, cell.max-between)
	for i := range columns {
		columns[i].max = max(columns[i].max, columns[i].width)
	}
}

// allSpacing is the room between and around the columns.
func (t *table) allSpacing() float64 {
	count := usedCount(t.columns)
	return t.spacing.X * (count + min(count, 1))
}

func (t *table) widths() (widths extent) {
	t.measureColumns()
	for _, c := range t.columns {
		widths = extent{widths.min + c.min, widths.max + c.max}
	}
	return widths.plus(t.allSpacing())
}

// widthForPercentages is the least width at which every column in percent holds its content.
func (t *table) widthForPercentages() float64 {
	t.measureColumns()
	var width, percent, others float64
	for _, c := range t.columns {
		if c.percent > 0 {
			width, percent = max(width, c.max*100/c.percent), percent+c.percent
		} else {
			others += c.max
		}
	}
	switch {
	case percent == 0 || others == 0:
	case percent >= 100:
		width = maxTableWidth
	default:
		width = max(width, others*100/(100-percent))
	}
	return snapUp(min(width, maxTableWidth)) + t.allSpacing()
}

// placeColumns gives the columns their widths, and their offsets from the start of a row.
func (t *table) placeColumns(width float64) {
	t.measureColumns()
	if t.isFixed() {
		distributeFixed(t.columns, width-t.allSpacing())
	} else {
		distribute(t.columns, width-t.allSpacing())
	}
	end := -t.spacing.X
	for i := range t.columns {
		c := &t.columns[i]
		c.x = end + t.spacing.X*oneIf(c.used)
		end = c.x + c.width
	}
}

// distribute shares a width among columns, by the automatic table layout.
func distribute(columns []column, width float64) {
	// Each guess lets one more kind of column have what it wants.
	guess := func(c *column, round int) float64 {
		switch {
		case c.percent > 0 && round >= 1:
			return max(c.min, snap(width*c.percent/100))
		case c.constrained && round >= 2, round >= 3:
			return c.max
		}
		return c.min
	}
	give := func(c *column, share float64) { c.width += share }
	left := width
	for i := range columns {
		columns[i].width = columns[i].min
		left -= columns[i].min
	}
	for round := 1; round <= 3 && left > 0; round++ {
		wants, wanted := func(c *column) float64 { return guess(c, round) - c.width }, 0.0
		for i := range columns {
			wanted += wants(&columns[i])
		}
		shareOut(columns, min(left, wanted), wants, give)
		left -= wanted
	}
	isAuto := func(c *column) bool { return c.used && c.percent == 0 && !c.constrained }
	for _, weight := range []func(*column) float64{
		func(c *column) float64 { return c.max * oneIf(isAuto(c)) },
		func(c *column) float64 { return oneIf(isAuto(c)) },
		func(c *column) float64 { return c.max * oneIf(c.percent == 0) },
		func(c *column) float64 { return c.percent },
		func(c *column) float64 { return oneIf(c.used) },
	} {
		if left <= 0 || shareOut(columns, left, weight, give) {
			return
		}
	}
}

// distributeFixed is distribute for table-layout: fixed.
func distributeFixed(columns []column, width float64) {
	give := func(c *column, share float64) { c.width += share }
	left, percent := width, 0.0
	for i := range columns {
		c := &columns[i]
		c.width = c.max * oneIf(c.percent == 0)
		left, percent = left-c.width, percent+c.percent
	}
	taken := clamp(width*percent/100, 0, max(left, 0))
	shareOut(columns, taken, func(c *column) float64 { return c.percent }, give)
	for _, weight := range []func(*column) float64{
		func(c *column) float64 { return oneIf(c.percent == 0 && !c.constrained) },
		func(c *column) float64 { return c.width * oneIf(c.percent == 0) },
		func(c *column) float64 { return c.percent },
		func(*column) float64 { return 1 },
	} {
		if left <= taken || shareOut(columns, left-taken, weight, give) {
			return
		}
	}
}
