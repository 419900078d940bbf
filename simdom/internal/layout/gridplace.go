package layout

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// The axes of a grid, as indexes.
const (
	columns = iota
	rows
)

// maxGridLine bounds the numbers that a style may give for lines and spans.
const maxGridLine = 1000

// A gridSpan runs between two grid lines, counted from the first of the explicit grid.
type gridSpan struct {
	start, end int
	auto       bool // set until it has a place; its length is known
}

func (s gridSpan) length() int { return s.end - s.start }

func (s gridSpan) at(start int) gridSpan { return gridSpan{start: start, end: start + s.length()} }

// A template is the explicit grid along one axis.
type template struct {
	tracks []css.Track
	// count is the number of tracks, which named areas may raise.
	count int
	names map[string][]int
	// The tracks from fitFrom up to fitTo collapse if they are empty.
	fitFrom, fitTo int
}

// newTemplate writes out a track list for a size, which may be indefinite.
func newTemplate(list *css.TrackList, size, gap float64) template {
	rounds := repetitions(list, size, gap)
	from, to := list.RepeatAt, list.RepeatAt+list.RepeatLen
	t := template{tracks: slices.Concat(list.Tracks[:from], slices.Repeat(list.Tracks[from:to], rounds), list.Tracks[to:])}
	t.count = len(t.tracks)
	added := (rounds - 1) * list.RepeatLen
	if list.AutoFit {
		t.fitFrom, t.fitTo = from, to+added
	}
	for line, names := range list.Names {
		if line >= to {
			line += added
		}
		for _, name := range names {
			t.name(name, line)
		}
	}
	return t
}

func repetitions(list *css.TrackList, size, gap float64) int {
	if list.RepeatLen == 0 || size < 0 {
		return 1
	}
	var all, round float64
	for i, track := range list.Tracks {
		length := max(resolve(track.Min, size), resolve(track.Max, size), 1) + gap
		all += length
		if list.RepeatAt <= i && i < list.RepeatAt+list.RepeatLen {
			round += length
		}
	}
	return 1 + int(clamp((size+gap-all)/round, 0, maxGridLine))
}

func (t *template) name(name string, line int) {
	if t.names == nil {
		t.names = map[string][]int{}
	}
	if at, found := slices.BinarySearch(t.names[name], line); !found {
		t.names[name] = slices.Insert(t.names[name], at, line)
	}
}

// nameAreas adds the lines that grid-template-areas implies.
func nameAreas(templates *[2]template, areas [][]string) {
	for row, cells := range areas {
		templates[rows].count = max(templates[rows].count, row+1)
		templates[columns].count = max(templates[columns].count, len(cells))
		for column, name := range cells {
			if name == "" {
				continue
			}
			if slices.Index(cells, name) == column && (row == 0 || !slices.Contains(areas[row-1], name)) {
				templates[rows].name(name+"-start", row)
				templates[columns].name(name+"-start", column)
			}
			if !slices.Contains(cells[column+1:], name) && (row+1 == len(areas) || !slices.Contains(areas[row+1], name)) {
				templates[rows].name(name+"-end", row+1)
				templates[columns].name(name+"-end", column+1)
			}
		}
	}
}

// line finds a line that is not a span. The suffix is that of an area's edge.
func (t *template) line(l css.GridLine, suffix string) int {
	number := max(min(l.Number, maxGridLine), -maxGridLine)
	if edge := t.names[l.Name+suffix]; number == 0 && len(edge) > 0 {
		return edge[0]
	}
	named := t.names[l.Name]
	switch {
	case l.Name == "" && number > 0:
		return number - 1
	case l.Name == "":
		return t.count + 1 + number
	case number < -len(named):
		return number + len(named)
	case number < 0:
		return named[len(named)+number]
	case max(number, 1) > len(named):
		return t.count + max(number, 1) - len(named)
	}
	return named[max(number, 1)-1]
}

func isDefiniteLine(l css.GridLine) bool {
	return !l.Span && (l.Number != 0 || l.Name != "")
}

func spanLength(l css.GridLine) int {
	if !l.Span {
		return 1
	}
	return max(min(l.Number, maxGridLine), 1)
}

func (t *template) span(start, end css.GridLine) gridSpan {
	switch {
	case isDefiniteLine(start) && isDefiniteLine(end):
		a, b := t.line(start, "-start"), t.line(end, "-end")
		return gridSpan{start: min(a, b), end: max(a, b, min(a, b)+1)}
	case isDefiniteLine(start):
		at := t.line(start, "-start")
		return gridSpan{start: at, end: at + spanLength(end)}
	case isDefiniteLine(end):
		at := t.line(end, "-end")
		return gridSpan{start: at - spanLength(start), end: at}
	case start.Span:
		return gridSpan{end: spanLength(start), auto: true}
	}
	return gridSpan{end: spanLength(end), auto: true}
}

func gridLines(b *Box, along int) (start, end css.GridLine) {
	switch area := b.style.GridArea; {
	case area == nil:
		return start, end
	case along == columns:
		return area.ColumnStart, area.ColumnEnd
	default:
		return area.RowStart, area.RowEnd
	}
}

// A placer fills a grid along its minor axis, one track of the major axis after another.
type placer struct {
	major, minor int
	width        int // along the minor axis
	dense        bool
	taken        [][]bool
}

func (p *placer) isFree(major, minor gridSpan) bool {
	for _, track := range p.taken[min(major.start, len(p.taken)):min(major.end, len(p.taken))] {
		if slices.Contains(track[min(minor.start, len(track)):min(minor.end, len(track))], true) {
			return false
		}
	}
	return true
}

func (p *placer) take(item *gridItem) {
	major, minor := item.span[p.major], item.span[p.minor]
	p.width = max(p.width, minor.end)
	p.taken = append(p.taken, make([][]bool, max(major.end-len(p.taken), 0))...)
	for i := major.start; i < major.end; i++ {
		p.taken[i] = append(p.taken[i], make([]bool, max(minor.end-len(p.taken[i]), 0))...)
		for j := minor.start; j < minor.end; j++ {
			p.taken[i][j] = true
		}
	}
}

// place gives every item its spans. No span may start before line 0.
func (p *placer) place(items []gridItem) {
	for i := range items {
		item := &items[i]
		p.width = max(p.width, item.span[p.minor].end)
		if !item.span[p.major].auto && !item.span[p.minor].auto {
			p.take(item)
		}
	}
	for i := range items {
		if major, minor := items[i].span[p.major], &items[i].span[p.minor]; !major.auto && minor.auto {
			*minor = minor.at(0)
			for !p.isFree(major, *minor) {
				*minor = minor.at(minor.start + 1)
			}
			p.take(&items[i])
		}
	}
	var cursor [2]int
	for i := range items {
		if p.dense {
			cursor = [2]int{}
		}
		if items[i].span[p.major].auto {
			p.placeFrom(&cursor, &items[i])
		}
	}
}

func (p *placer) placeFrom(cursor *[2]int, item *gridItem) {
	major, minor := item.span[p.major], item.span[p.minor]
	track, at := &cursor[p.major], &cursor[p.minor]
	if !minor.auto {
		if minor.start < *at {
			*track++
		}
		*at = minor.start
	}
	for *at+minor.length() > p.width || !p.isFree(major.at(*track), minor.at(*at)) {
		switch {
		case !minor.auto:
			*track++
		case *at+minor.length() >= p.width:
			*track, *at = *track+1, 0
		default:
			*at++
		}
	}
	item.span[p.major], item.span[p.minor] = major.at(*track), minor.at(*at)
	p.take(item)
}
