package layout

import (
	"slices"
	"strings"
)

// isEmptyEditor reports whether the box is the root of editable content that has nothing
// in it. It then keeps one line for the caret.
func (b *Box) isEmptyEditor() bool {
	if b.node == nil || !declaresEditable(b.node) {
		return false
	}
	switch b.kind {
	case blockBox:
		return !slices.ContainsFunc(b.contentFlow().entries, func(e flowEntry) bool { return e.block != nil || !e.empty })
	case flexBox, gridBox:
		return len(b.contents()) == 0
	}
	return false
}

func declaresEditable(n Node) bool {
	value, ok := n.LookupAttr("contenteditable")
	return ok && (value == "" || strings.EqualFold(value, "true") || strings.EqualFold(value, "plaintext-only"))
}

// makeRoomForCaret returns the height of an empty editor's content, and gives it that line's baseline.
func (b *Box) makeRoomForCaret(top, content float64) float64 {
	line := b.lineSpan()
	b.result.first, b.result.last = top+line.above, top+line.above
	return max(content, line.height())
}
