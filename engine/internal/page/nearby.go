package page

import (
	"strings"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const (
	maxNearbyRunes = 100 // longer text is prose, not a label
	maxNearbyParts = 32
	maxNearbyDepth = 6 // from a field up to the element that also holds the text
)

// nearby follows the walk, and keeps the last run of text for the next field.
type nearby struct {
	run    []string
	closed bool         // a block has ended since, so more text starts a new run
	owner  *driver.Node // the control whose label the run is in
	common int          // the least depth since the run

	depthOffset int // of the frame being read

	// A checkbox or radio takes the text after it.
	checkable *Target
	// So does a field with a floating label: floating is the last field, until its
	// parent ends, and trailing the text that follows it on its line.
	floating  *Target
	trailing  string
	lineEnded bool
	lastField *driver.Node

	// Labels may stand in one table row and their fields in the next.
	cellsAbove, cells []*driver.Node
	lastAbove         *driver.Node
	lastAboveText     string
	fieldAbove        bool
	fieldInRow        bool
	runInRow          bool
}

func (b *nearby) text(s string, at place) {
	if b.closed || at.owner != b.owner {
		if !hasWord(s) {
			return
		}
		b.run, b.closed, b.owner = b.run[:0], false, at.owner
	}
	if len(b.run) > maxNearbyParts {
		return
	}
	if isBlank(s) {
		if len(b.run) == 0 || b.run[len(b.run)-1] == " " {
			return
		}
		s = " "
	}
	b.run = append(b.run, s)
	b.common, b.runInRow = at.depth+b.depthOffset, true
}

func (b *nearby) enter(n *driver.Node, depth int) {
	switch n.Tag {
	case "table":
		b.cells = nil
	case "tr":
		b.cellsAbove, b.cells = b.cells, nil
		b.fieldAbove, b.fieldInRow, b.runInRow = b.fieldInRow, false, false
	case "td", "th":
		b.cells = append(b.cells, n)
	}
	b.boundary(n, depth)
}

func (b *nearby) leave(n *driver.Node, depth int, endsScope bool) {
	b.boundary(n, depth)
	if b.floating != nil && b.floating.Node.Parent == n {
		b.endFloating()
	}
	if n.Tag == "table" {
		b.cellsAbove, b.cells = nil, nil
	}
	if endsScope || n.Tag == "html" {
		b.flush()
		b.run = b.run[:0]
	}
}

func (b *nearby) boundary(n *driver.Node, depth int) {
	if n.Tag != "html" && n.Tag != "head" && n.Tag != "body" {
		b.common = min(b.common, depth+b.depthOffset-1)
	}
	if n.Is(driver.Rendered) && isBlock(n.Tag) {
		// A checkbox and its text may stand in neighbouring cells or boxes.
		if len(b.run) > 0 || n.Tag != "td" && n.Tag != "div" {
			b.flush()
		}
		b.closed = true
		b.endLine()
	}
}

func (b *nearby) endLine() {
	if b.floating != nil && !b.lineEnded {
		b.trailing, b.lineEnded = b.labelFor(b.floating), true
	}
}

// endFloating gives a field that nothing else names, and that has its parent to
// itself, the text after it. The next field must not take that for its own.
func (b *nearby) endFloating() {
	if b.endLine(); b.trailing != "" {
		b.floating.Nearby, b.run = b.trailing, b.run[:0]
	}
	b.floating = nil
}

// field gives a field the text before it, and starts afresh.
func (b *nearby) field(t *Target, depth int) {
	b.flush()
	switch above := b.cellAbove(t); {
	case above != nil:
		if above != b.lastAbove { // a cell may hold many fields
			b.lastAbove, b.lastAboveText = above, shortLabel(Text(above))
		}
		t.Nearby = b.lastAboveText
	case depth+b.depthOffset-b.common <= maxNearbyDepth:
		t.Nearby = b.labelFor(t)
	}
	b.floating, b.lineEnded = nil, false
	switch {
	case t.IsCheckable():
		b.checkable = t
	case t.Label == "" && t.Nearby == "" && !Contains(t.Node.Parent, b.lastField):
		b.floating = t
	}
	b.lastField = t.Node
	b.run, b.fieldInRow = b.run[:0], true
}

// flush gives a waiting checkbox the text after it, if there is any.
func (b *nearby) flush() {
	if b.checkable == nil {
		return
	}
	if text := b.labelFor(b.checkable); text != "" {
		b.checkable.Nearby = text
	}
	b.checkable = nil
}

func (b *nearby) labelFor(t *Target) string {
	if len(b.run) > maxNearbyParts || b.owner != nil && b.owner != t.Node && b.owner.Is(driver.Rendered) {
		return ""
	}
	return shortLabel(collapse(strings.Join(b.run, "")))
}

// cellAbove returns the cell over the field's, if that row holds only labels
// and the field has no text before it in its own.
func (b *nearby) cellAbove(t *Target) *driver.Node {
	column := len(b.cells) - 1
	if column < 0 || len(b.cellsAbove) < 2 || column >= len(b.cellsAbove) || b.fieldAbove {
		return nil
	}
	if b.runInRow && hasWord(strings.Join(b.run, "")) || !Contains(b.cells[column], t.Node) {
		return nil
	}
	return b.cellsAbove[column]
}

func shortLabel(s string) string {
	if utf8.RuneCountInString(s) > maxNearbyRunes || !hasWord(s) {
		return ""
	}
	return strings.TrimLeft(trimLabel(s), " *＊")
}
