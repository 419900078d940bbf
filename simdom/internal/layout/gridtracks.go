package layout

import (
	"cmp"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A track is a row or a column of a grid.
type track struct {
	css.Track
	collapsed bool
	// size is the base size, and limit the growth limit, which is indefinite until something sets it.
	size, limit float64
	planned     float64
	offset      float64
}

func (t *track) isFlexible() bool { return t.Max.Kind == css.LengthFlex }

// A trackList is the tracks of one axis.
type trackList struct {
	tracks []track
	gap    float64
	// base is what percentages refer to, or indefinite.
	base float64
}

// A need is what an item asks of the tracks that it spans, margins included.
type need struct {
	span gridSpan
	// least is its minimum contribution.
	least float64
	extent
}

func (l *trackList) of(s gridSpan) []track { return l.tracks[s.start:s.end] }

// sum returns the size of some tracks and the gaps between them.
func (l *trackList) sum(tracks []track) float64 {
	total, count := 0.0, 0.0
	for i := range tracks {
		total += tracks[i].size
		count += oneIf(!tracks[i].collapsed)
	}
	return total + l.gap*max(count-1, 0)
}

// reset gives the tracks their fixed sizes. A percentage of an indefinite base acts as auto.
func (l *trackList) reset(base float64) {
	l.base = base
	for i := range l.tracks {
		t := &l.tracks[i]
		t.size, t.limit = 0, indefinite
		if isDefinite(t.Min, base) {
			t.size = resolve(t.Min, base)
		}
		if isDefinite(t.Max, base) && !t.FitContent {
			t.limit = max(resolve(t.Max, base), t.size)
		}
	}
}

func (l *trackList) hasIntrinsicMin(t *track) bool { return !isDefinite(t.Min, l.base) }

func (l *trackList) hasIntrinsicMax(t *track) bool {
	return !t.isFlexible() && (t.FitContent || !isDefinite(t.Max, l.base))
}

// fitContents sizes the tracks by what their items need.
func (l *trackList) fitContents(needs []need) {
	flexes := func(n need) bool {
		return slices.ContainsFunc(l.of(n.span), func(t track) bool { return t.isFlexible() })
	}
	rank := func(n need) int {
		if flexes(n) {
			return unlimited
		}
		return n.span.length()
	}
	slices.SortStableFunc(needs, func(a, b need) int { return cmp.Compare(rank(a), rank(b)) })
	for len(needs) > 0 {
		count := 1
		for count < len(needs) && rank(needs[count]) == rank(needs[0]) {
			count++
		}
		l.fitGroup(needs[:count], flexes(needs[0]))
		needs = needs[count:]
	}
	for i := range l.tracks {
		t := &l.tracks[i]
		if t.FitContent && isDefinite(t.Max, l.base) {
			t.limit = min(t.limit, resolve(t.Max, l.base))
		}
		t.limit = max(t.limit, t.size)
	}
}

func (l *trackList) fitGroup(group []need, flexible bool) {
	size, limit := func(t *track) *float64 { return &t.size }, func(t *track) *float64 { return &t.limit }
	least, smallest := func(n need) float64 { return n.least }, func(n need) float64 { return n.min }
	largest := func(n need) float64 { return n.max }
	takes := func(t *track) bool { return t.isFlexible() == flexible }
	l.grow(group, least, size, func(t *track) bool { return takes(t) && l.hasIntrinsicMin(t) })
	l.grow(group, smallest, size, func(t *track) bool { return takes(t) && t.Min.Kind == css.LengthMinContent })
	l.grow(group, largest, size, func(t *track) bool { return takes(t) && t.Min.Kind == css.LengthMaxContent })
	if !flexible {
		l.grow(group, smallest, limit, l.hasIntrinsicMax)
		l.grow(group, largest, limit, func(t *track) bool { return l.hasIntrinsicMax(t) && t.Max.Kind != css.LengthMinContent })
	}
}

// grow raises the sizes or the limits of the affected tracks until each item has what it wants.
func (l *trackList) grow(group []need, wants func(need) float64, value func(*track) *float64, affects func(*track) bool) {
	for i := range l.tracks {
		l.tracks[i].planned = indefinite
	}
	var affected []*track
	for _, n := range group {
		tracks := l.of(n.span)
		extra := wants(n) - l.sum(tracks)
		affected = affected[:0]
		for i := range tracks {
			t := &tracks[i]
			extra -= max(*value(t)-t.size, 0)
			if affects(t) && !t.collapsed {
				affected = append(affected, t)
			}
		}
		plan(affected, max(extra, 0), value)
	}
	for i := range l.tracks {
		if t := &l.tracks[i]; t.planned >= 0 {
			*value(t) = max(*value(t), t.size) + t.planned
		}
	}
}

// plan shares extra space equally, first among the tracks that have not reached their limit.
func plan(tracks []*track, extra float64, value func(*track) *float64) {
	room := func(t *track) float64 {
		if t.limit < 0 {
			return unlimited
		}
		return max(t.limit-max(*value(t), t.size), 0)
	}
	slices.SortStableFunc(tracks, func(a, b *track) int { return cmp.Compare(room(a), room(b)) })
	beyond, factors := extra, 0.0
	for _, t := range tracks {
		beyond -= room(t)
		factors += t.Max.Flex() * oneIf(t.isFlexible())
	}
	beyond = max(beyond, 0) / float64(len(tracks))
	left := extra
	for i, t := range tracks {
		share := min(left/float64(len(tracks)-i), room(t))
		left -= share
		if factors > 0 {
			share = extra * t.Max.Flex() / factors
		}
		t.planned = max(t.planned, snapUp(share+beyond))
	}
}

// maximize grows the tracks equally to their limits, within a size that may be indefinite.
func (l *trackList) maximize(size float64) {
	free := float64(unlimited)
	if size >= 0 {
		free = size - l.sum(l.tracks)
	}
	var growing []*track
	for i := range l.tracks {
		if t := &l.tracks[i]; t.limit > t.size {
			growing = append(growing, t)
		}
	}
	slices.SortStableFunc(growing, func(a, b *track) int { return cmp.Compare(a.limit-a.size, b.limit-b.size) })
	for i, t := range growing {
		share := clamp(snap(free/float64(len(growing)-i)), 0, t.limit-t.size)
		t.size, free = t.size+share, free-share
	}
}

// fraction returns the size of 1fr with which some tracks fill a size.
func (l *trackList) fraction(tracks []track, size float64) float64 {
	for fraction := float64(unlimited); ; {
		free, factors := size-l.sum(tracks), 0.0
		for i := range tracks {
			if t := &tracks[i]; t.isFlexible() && fraction*t.Max.Flex() >= t.size {
				free, factors = free+t.size, factors+t.Max.Flex()
			}
		}
		next := free / max(factors, 1)
		if factors == 0 || next >= fraction {
			return min(fraction, next)
		}
		fraction = next
	}
}

// flex grows the flexible tracks to fill a size or, if that is indefinite, to hold their items.
func (l *trackList) flex(size float64, needs []need) {
	isFlexible := func(t track) bool { return t.isFlexible() }
	fraction := 0.0
	if size >= 0 {
		fraction = l.fraction(l.tracks, size)
	} else {
		for _, t := range l.tracks {
			fraction = max(fraction, oneIf(t.isFlexible())*t.size/max(t.Max.Flex(), 1))
		}
		for _, n := range needs {
			if slices.ContainsFunc(l.of(n.span), isFlexible) {
				fraction = max(fraction, l.fraction(l.of(n.span), n.max))
			}
		}
	}
	for i := range l.tracks {
		if t := &l.tracks[i]; t.isFlexible() {
			t.size = max(t.size, snap(fraction*t.Max.Flex()))
		}
	}
}

// align stretches or spreads the tracks over a size, and sets their offsets.
func (l *trackList) align(a axis, alignment css.Alignment, size float64) {
	free, autos, count := size-l.sum(l.tracks), 0.0, 0
	for _, t := range l.tracks {
		autos += oneIf(t.Max.IsAuto())
		count += int(oneIf(!t.collapsed))
	}
	stretch := 0.0
	if stretches(alignment) && free > 0 && autos > 0 {
		stretch, free = snap(free/autos), 0
	}
	offset, gap := a.distribute(alignment, free, count)
	for i := range l.tracks {
		t := &l.tracks[i]
		t.size += stretch * oneIf(t.Max.IsAuto())
		t.offset = snap(offset)
		if !t.collapsed {
			offset += t.size + l.gap + gap
		}
	}
}

// extent returns where a span starts, and its size.
func (l *trackList) extent(s gridSpan) (offset, size float64) {
	first, last := &l.tracks[s.start], &l.tracks[s.end-1]
	return first.offset, last.offset + last.size - first.offset
}
