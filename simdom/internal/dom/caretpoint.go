package dom

import (
	"cmp"
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// distance is how far a place is from a rectangle. Lines count before what is on them.
type distance struct{ down, across float64 }

func distanceTo(r layout.Rect, p layout.Point) distance {
	return distance{max(r.Y-p.Y, p.Y-r.Bottom(), 0), max(r.X-p.X, p.X-r.Right(), 0)}
}

func (d distance) less(other distance) bool {
	return cmp.Or(cmp.Compare(d.down, other.down), cmp.Compare(d.across, other.across)) < 0
}

var farthest = distance{math.Inf(1), math.Inf(1)}

// CaretAt returns the point in an element's text that is nearest to a place in the viewport.
func (n *Node) CaretAt(p layout.Point) Point {
	text, isPast := n.nearestText(p)
	switch {
	case text == nil:
		return Point{n, 0}
	case isPast:
		return EndOf(text)
	}
	box, best, least := text.Box(), 0, farthest
	for offset := range text.data + " " {
		for _, r := range box.TextRects(offset, offset) {
			if d := distanceTo(r, p); d.less(least) {
				best, least = offset, d
			}
		}
	}
	return Point{text, field.Length(text.data[:best])}
}

// nearestText returns the text node nearest to a place or, if that is below all of them, the last one.
func (n *Node) nearestText(p layout.Point) (text *Node, isPast bool) {
	var last *Node
	least, bottom := farthest, math.Inf(-1)
	for at := n.first; at != nil; at = at.Following(n) {
		if at.kind != TextNode || at.Box() == nil {
			continue
		}
		for _, r := range at.Box().TextRects(0, len(at.data)) {
			last, bottom = at, max(bottom, r.Bottom())
			if d := distanceTo(r, p); d.less(least) {
				text, least = at, d
			}
		}
	}
	if p.Y >= bottom {
		return last, true
	}
	return text, false
}
