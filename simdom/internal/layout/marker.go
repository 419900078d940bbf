package layout

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css"

// A list item's marker that is outside has no box here, but it may make the item higher.

func (b *Box) hasMarker() bool {
	return b.style.Display == css.DisplayListItem && b.style.ListStyleType != "none"
}

// markerTakesLine reports whether quirks mode puts the marker above a list that the item starts with.
func (b *Box) markerTakesLine() bool {
	if !b.doc.quirks || !b.hasMarker() {
		return false
	}
	first := b.contentFlow().firstBlock()
	return first != nil && (first.tag == "ul" || first.tag == "ol")
}

// makeRoomForMarker moves the content down until its first baseline is the marker's, and returns its new height.
func (b *Box) makeRoomForMarker(top, content float64) float64 {
	line := b.lineSpan()
	if b.result.first == noBaseline {
		return max(content, line.height())
	}
	down := max(top+line.above-b.result.first, 0)
	b.shiftContents(down)
	return content + down
}

// keepsStruts reports whether the box's lines are as high as its text even where they have none.
func (b *Box) keepsStruts() bool {
	if !b.doc.lineQuirks {
		return true
	}
	return b.style.Display == css.DisplayListItem && !b.flow.hasOwnBlock
}
