package layout

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css"

// An axis is a direction in which boxes are aligned. Offsets along it count from where it starts.
type axis struct {
	horizontal bool
	// reversed is set if it runs against the writing mode, as in row-reverse.
	reversed bool
	// flipped is set if it starts at the right or the bottom.
	flipped bool
}

func inlineAxis(s *css.Style) axis { return axis{horizontal: true, flipped: s.RTL} }

// sides returns the side at which the axis starts, and that at which it ends.
func (a axis) sides() (start, end int) {
	start, end = css.Top, css.Bottom
	if a.horizontal {
		start, end = css.Left, css.Right
	}
	if a.flipped {
		return end, start
	}
	return start, end
}

func (a axis) sum(e Edges) float64 {
	if a.horizontal {
		return e.horizontal()
	}
	return e.vertical()
}

// physical turns the offset of a box into one from the left or the top of its container.
func (a axis) physical(offset, size, container float64) float64 {
	if a.flipped {
		return container - offset - size
	}
	return offset
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// share returns the part of the free space that an alignment puts before a box.
func (a axis) share(align css.Align) float64 {
	switch {
	case align == css.AlignCenter, align == css.AlignSpaceAround, align == css.AlignSpaceEvenly:
		return 0.5
	case align == css.AlignFlexEnd:
		return 1
	case align == css.AlignLeft && a.horizontal:
		return oneIf(a.flipped)
	case align == css.AlignRight && a.horizontal:
		return oneIf(!a.flipped)
	case align == css.AlignStart, align == css.AlignSelfStart, align == css.AlignLeft, align == css.AlignRight:
		return oneIf(a.reversed)
	case align == css.AlignEnd, align == css.AlignSelfEnd, align == css.AlignLastBaseline:
		return oneIf(!a.reversed)
	}
	return 0
}

// offset returns where an alignment puts a box that leaves some space free.
func (a axis) offset(alignment css.Alignment, free float64) float64 {
	if alignment.Safe && free < 0 {
		return free * a.share(css.AlignStart)
	}
	return snap(free * a.share(alignment.Align))
}

// distribute shares free space among some boxes. It returns the offset of the first, and what each gap gains.
func (a axis) distribute(alignment css.Alignment, free float64, count int) (offset, gap float64) {
	n := float64(count)
	switch alignment.Align {
	case css.AlignSpaceBetween:
		if free > 0 && count > 1 {
			return 0, free / (n - 1)
		}
	case css.AlignSpaceAround:
		if free > 0 && count > 0 {
			return snap(free / n / 2), free / n
		}
		alignment.Safe = true
	case css.AlignSpaceEvenly:
		if free > 0 {
			return snap(free / (n + 1)), free / (n + 1)
		}
		alignment.Safe = true
	}
	return a.offset(alignment, free), 0
}

// selfAlignment resolves align-self or justify-self against what the container gives its items.
func (b *Box) selfAlignment(a axis, self, items css.Alignment) css.Alignment {
	if self.Align == css.AlignAuto {
		self = items
	}
	if a.horizontal && b.style.RTL != b.parent.style.RTL {
		switch self.Align {
		case css.AlignSelfStart:
			self.Align = css.AlignEnd
		case css.AlignSelfEnd:
			self.Align = css.AlignStart
		}
	}
	return self
}

func stretches(alignment css.Alignment) bool {
	return alignment.Align == css.AlignNormal || alignment.Align == css.AlignStretch
}

func (b *Box) autoMargins(a axis) (start, end bool) {
	first, last := a.sides()
	return b.style.Margin[first].IsAuto(), b.style.Margin[last].IsAuto()
}

func (b *Box) hasAutoMargin(a axis) bool {
	start, end := b.autoMargins(a)
	return start || end
}

// fillAutoMargins gives free space to the automatic margins along an axis, and reports whether there are any.
func (b *Box) fillAutoMargins(a axis, margin *Edges, free float64) bool {
	first, last := a.sides()
	start, end := b.autoMargins(a)
	switch {
	case start && end:
		margin[first] = snap(free / 2)
		margin[last] = free - margin[first]
	case start:
		margin[first] = free
	case end:
		margin[last] = free
	}
	return start || end
}

// alignWithin returns the offset of a border box that leaves some room in an area, margins aside.
func (b *Box) alignWithin(a axis, alignment css.Alignment, margin *Edges, room float64) float64 {
	start, _ := a.sides()
	free := room - a.sum(*margin)
	if b.fillAutoMargins(a, margin, max(free, 0)) {
		return margin[start]
	}
	return margin[start] + a.offset(alignment, free)
}
