package layout

import (
	"cmp"
	"math"
	"slices"
)

// A block container with columns is laid out as one tall column, which is then cut and set side by side.

const (
	// maxColumns bounds column-count.
	maxColumns = 1000
	// keptLines is how many lines of a paragraph stay together at its start and at its end.
	keptLines = 2
)

func (b *Box) hasColumns() bool {
	return b.kind == blockBox && (b.style.ColumnCount > 0 || b.style.ColumnWidth.IsValue())
}

func (b *Box) columnGap(base float64) float64 {
	if b.style.ColumnGap.IsAuto() {
		return b.style.Font.Size
	}
	return resolve(b.style.ColumnGap, base)
}

// columnWidths returns the widths of a box with columns, given those of its content.
func (b *Box) columnWidths(content extent) extent {
	count, wanted := float64(min(max(b.style.ColumnCount, 1), maxColumns)), resolve(b.style.ColumnWidth, 0)
	gaps := (count - 1) * b.columnGap(0)
	if b.style.ColumnWidth.IsValue() {
		return extent{min(content.min, wanted), max(content.max, wanted)*count + gaps}
	}
	return extent{content.min*count + gaps, content.max*count + gaps}
}

// layoutColumns returns the height of the columns.
func (b *Box) layoutColumns(r room) float64 {
	gap := b.columnGap(r.width)
	count := min(cmp.Or(b.style.ColumnCount, maxColumns), maxColumns)
	if b.style.ColumnWidth.IsValue() {
		count = min(count, max(int((r.width+gap)/(max(resolve(b.style.ColumnWidth, 0), 1)+gap)), 1))
	}
	tall := r
	tall.width = snap(max((r.width+gap)/float64(count)-gap, 0))
	tall.base.Width = tall.width
	total := b.layoutFlow(tall, nil, Point{})

	f := folding{top: r.y, step: tall.width + gap}
	if b.style.RTL {
		f.first, f.step = r.width-tall.width, -f.step
	}
	f.balance(joinOverlapping(b.appendUncut(nil, 0)), total, count, r.heightFor(unlimited))
	f.fold(b, 0, Point{})
	return f.height
}

// isCuttable reports whether a column may end inside a block.
func (b *Box) isCuttable() bool {
	return b.kind == blockBox && !b.style.AvoidBreak && b.style.Height.IsAuto() && b.style.Transform == nil &&
		!b.isInlineLevel() && !b.isFloat() && !b.isScroller() && !b.hugs && !b.hasColumns()
}

// appendUncut adds the stretches of the tall column that must stay whole, of a block whose top is at y.
func (b *Box) appendUncut(parts []extent, y float64) []extent {
	lines := b.flow.lines
	for i, line := range lines {
		if i > 0 && !b.flow.hasOwnBlock && (i < keptLines || i > len(lines)-keptLines) {
			parts[len(parts)-1].max = y + line.Bottom()
			continue
		}
		parts = append(parts, extent{y + line.Y, y + line.Bottom()})
	}
	b.walkPlaced(func(child *Box) {
		if child.isFragmented() || child.isInlineLevel() {
			return
		}
		whole, first := extent{y + child.rect.Y, y + child.rect.Bottom()}, len(parts)
		if child.isCuttable() {
			parts = child.appendUncut(parts, whole.min)
		}
		if len(parts) == first {
			parts = append(parts, whole)
		}
		// Its borders and padding go with what is next to them.
		last := len(parts) - 1
		parts[first].min, parts[last].max = min(parts[first].min, whole.min), max(parts[last].max, whole.max)
	})
	return parts
}

func joinOverlapping(parts []extent) (joined []extent) {
	slices.SortStableFunc(parts, func(a, b extent) int { return cmp.Compare(a.min, b.min) })
	for _, part := range parts {
		if last := len(joined) - 1; last >= 0 && part.min < joined[last].max {
			joined[last].max = max(joined[last].max, part.max)
		} else {
			joined = append(joined, part)
		}
	}
	return joined
}

// A folding says where each stretch of the tall column goes.
type folding struct {
	top, height float64
	// first is how far the first column is from the left, and step how far each is from the one before.
	first, step float64
	// starts has where each column begins in the tall one.
	starts []float64
}

// balance finds the least height, up to a limit, at which the parts fit in so many columns.
func (f *folding) balance(parts []extent, total float64, count int, limit float64) {
	f.height = snapUp(total / float64(count))
	for _, part := range parts {
		f.height = max(f.height, part.max-part.min)
	}
	for {
		f.height = min(f.height, limit)
		f.starts = append(f.starts[:0], f.top)
		shortage := math.Inf(1)
		for i, part := range parts {
			over := part.max - f.starts[len(f.starts)-1] - f.height
			if over > 0 && i > 0 {
				f.starts, shortage = append(f.starts, part.min), min(shortage, over)
			}
		}
		if len(f.starts) <= count || f.height >= limit {
			return
		}
		f.height += max(shortage, unit)
	}
}

// offset returns how far what is at a height in the tall column moves.
func (f *folding) offset(y float64) Point {
	column, isStart := slices.BinarySearch(f.starts, y)
	if !isStart {
		column = max(column-1, 0)
	}
	return Point{f.first + float64(column)*f.step, f.top - f.starts[column]}
}

// fold moves the contents of a block whose top was at y, and which has itself moved by so much.
func (f *folding) fold(b *Box, y float64, moved Point) {
	move := func(r *Rect) { *r = r.Moved(f.offset(y + r.Y + r.Height/2).Minus(moved)) }
	for i := range b.flow.lines {
		move(&b.flow.lines[i])
	}
	b.walkPlaced(func(child *Box) {
		for i := range child.fragments {
			move(&child.fragments[i].Rect)
		}
		top := y + child.rect.Y
		from, to := f.offset(top), f.offset(top+max(child.rect.Height-unit, 0))
		switch {
		case child.isFragmented():
		case from == to || !child.isCuttable():
			move(&child.rect)
		default:
			// Its box bounds its pieces, and so is not what a layout left.
			shift := Point{min(from.X, to.X), f.top - top}
			f.fold(child, top, shift)
			child.rect = child.rect.Moved(shift.Minus(moved))
			child.rect.Width, child.rect.Height = child.rect.Width+math.Abs(to.X-from.X), f.height
			child.laidOutIn, child.hasOverflow = space{}, false
		}
	})
	b.flow.boundInlines()
}
