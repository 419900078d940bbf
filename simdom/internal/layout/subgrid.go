package layout

import (
	"maps"
	"reflect"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A loan is the part of its parent's grid that a subgrid spans, by axis.
type loan [2]lentTracks

// lentTracks has no tracks along an axis that is the subgrid's own.
type lentTracks struct {
	// tracks have their offsets from the start of the subgrid's margin box.
	tracks []track
	// gap and base are the parent's.
	gap, base float64
	names     map[string][]int
}

func (b *Box) isSubgrid(along int) bool {
	if b.kind != gridBox || b.style.Grid == nil || b.style.Contain&css.ContainLayout != 0 {
		return false
	}
	return along == columns && b.style.Grid.Columns.Subgrid || along == rows && b.style.Grid.Rows.Subgrid
}

// loanFor returns the tracks that an item borrows, as far as they are sized by now.
func (g *gridLayout) loanFor(item gridItem) (l loan) {
	for along, s := range item.span {
		if !item.box.isSubgrid(along) {
			continue
		}
		list := &g.lists[along]
		lent := lentTracks{tracks: slices.Clone(list.of(s)), gap: list.gap, base: list.base, names: map[string][]int{}}
		for i := range lent.tracks {
			lent.tracks[i].offset -= list.tracks[s.start].offset
		}
		for name, lines := range g.templates[along].names {
			for _, line := range lines {
				if at := line + g.shift[along] - s.start; 0 <= at && at <= s.length() {
					lent.names[name] = append(lent.names[name], at)
				}
			}
		}
		l[along] = lent
	}
	return l
}

// lend gives their tracks to the subgrids whose last borrowed axis has just been sized.
func (g *gridLayout) lend(sized int) {
	for _, item := range g.items {
		b := item.box
		if !b.isSubgrid(sized) || sized == columns && b.isSubgrid(rows) {
			continue
		}
		l := g.loanFor(item)
		if old := b.extra().loan; old == nil || !reflect.DeepEqual(*old, l) {
			b.more.loan = &l
			b.forgetLayout()
		}
	}
}

// borrowed returns what a grid container was last lent.
func (b *Box) borrowed() (l loan) {
	for along := range l {
		if b.peek().loan != nil && b.isSubgrid(along) && b.parent.kind == gridBox && !b.isOutOfFlow() {
			l[along] = b.more.loan[along]
		}
	}
	return l
}

// borrow makes the lent tracks the explicit grid.
func (g *gridLayout) borrow() {
	for along, lent := range g.loan {
		if lent.tracks == nil {
			continue
		}
		g.templates[along] = template{count: len(lent.tracks), names: maps.Clone(lent.names)}
		for _, t := range lent.tracks {
			g.templates[along].tracks = append(g.templates[along].tracks, t.Track)
		}
		if [2]css.Length{g.box.style.ColumnGap, g.box.style.RowGap}[along].IsAuto() {
			g.lists[along].gap = lent.gap
		}
		g.lists[along].base = lent.base
	}
}

// confine keeps a span within the lent tracks, as a subgrid has no others.
func (l lentTracks) confine(s gridSpan) gridSpan {
	if count := len(l.tracks); count > 0 {
		s.start = min(max(s.start, 0), count-1)
		s.end = min(max(s.end, s.start+1), count)
	}
	return s
}

// insets returns what the subgrid's own edges and gap take from the start and the end of a span.
func (g *gridLayout) insets(along int, s gridSpan) (start, end float64) {
	edges, lent := g.box.margins(0).plus(g.box.frame(0)), g.loan[along]
	first, last := edges[css.Top], edges[css.Bottom]
	if along == columns {
		first, last = edges[css.Left], edges[css.Right]
	}
	if along == columns && g.box.style.RTL {
		first, last = last, first
	}
	start = (g.lists[along].gap - lent.gap) / 2
	end = start
	if s.start == 0 {
		start = first
	}
	if s.end == len(lent.tracks) {
		end = last
	}
	return start, end
}

// takeLent gives the tracks of an axis the parent's sizes, and reports whether they are the parent's.
func (g *gridLayout) takeLent(along int) bool {
	lent := g.loan[along].tracks
	if lent == nil {
		return false
	}
	origin, _ := g.insets(along, gridSpan{end: 1})
	for i, t := range lent {
		start, end := g.insets(along, gridSpan{start: i, end: i + 1})
		t.offset, t.size = t.offset+start-origin, max(t.size-start-end, 0)
		g.lists[along].tracks[i] = t
	}
	return true
}

// subgridNeeds returns what the items of a subgrid ask of the tracks that it borrows.
func (g *gridLayout) subgridNeeds(item gridItem, along int) (needs []need) {
	size := Size{indefinite, indefinite}
	if along == rows {
		_, area := g.lists[columns].extent(item.span[columns])
		size.Width = max(g.itemWidth(item.box, Size{area, indefinite})-item.box.frame(area).horizontal(), 0)
	}
	sub := item.box.newGridLayout(size, g.loanFor(item))
	if along == rows {
		sub.sizeColumns(size.Width)
		needs = sub.rowNeeds()
	} else {
		needs = sub.columnNeeds()
	}
	for i, n := range needs {
		start, end := sub.insets(along, n.span)
		needs[i] = need{n.span.at(n.span.start + item.span[along].start), n.least + start + end, n.plus(start + end)}
	}
	return needs
}
