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
	in     *driver.Node // the element that its last text is in
	common int          // the least depth since the run

	depthOffset int // of the frame being read

	// A checkbox or radio takes the text after it.
	checkable *Target
	// floats is the wrapper of the last field, if that has a floating label.
	floats *driver.Node

	// labelled is the page's.
	labelled  map[*driver.Node]*driver.Node
	grid      grid
	following following
}

func (b *nearby) text(n *driver.Node, at place) {
	b.following.text(n, at)
	s := n.Text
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
	b.common = at.depth + b.depthOffset
	if hasWord(s) || len(b.run) == 1 {
		b.in = n.Parent
	}
}

func (b *nearby) leave(n *driver.Node, depth int, endsScope bool) {
	b.boundary(n, depth)
	if endsScope || n.Tag == "html" || n == b.floats {
		b.flush()
		b.run = b.run[:0]
	}
}

func (b *nearby) boundary(n *driver.Node, depth int) {
	b.following.boundary(n, depth+b.depthOffset)
	if n.Tag != "html" && n.Tag != "head" && n.Tag != "body" {
		b.common = min(b.common, depth+b.depthOffset-1)
	}
	if n.Is(driver.Rendered) && isBlock(n.Tag) {
		// A checkbox and its text may stand in neighbouring cells or boxes.
		if len(b.run) > 0 || n.Tag != "td" && n.Tag != "div" {
			b.flush()
		}
		b.closed = true
	}
}

// field gives a field the text before, over or after it, and starts afresh.
func (b *nearby) field(t *Target, depth int) {
	b.flush()
	if isGuard(t) || guardsSelect(t.Node) {
		return
	}
	distance := depth + b.depthOffset - b.common
	if distance <= maxNearbyDepth {
		t.Nearby = b.labelFor(t)
	}
	if t.IsCheckable() {
		b.checkable = t
	}
	placed := placement{Target: t, depth: depth + b.depthOffset, startsLine: b.closed}
	if !isCaption(t.Nearby, b.in) {
		placed.leadIn = b.in
	}
	// Text before it in its own row comes first.
	label, levels := b.grid.label()
	unlabelled, overCell := t.LabelSource != FromARIA && t.LabelSource != FromLabel, ""
	if unlabelled {
		overCell = b.grid.cellLabel()
	}
	switch {
	case overCell != "":
		t.Nearby = overCell
	case levels > 0 && (distance > levels || t.Nearby == ""):
		t.Nearby = label
	case !t.IsCheckable() && unlabelled:
		floats := b.float(t)
		placed.open = !floats
	}
	b.following.field(placed)
	b.run = b.run[:0]
}

// isGuard reports whether a field is there only to pass the focus on, and so has no label.
func isGuard(t *Target) bool {
	n := t.Node
	return t.InputType == "text" && n.Attr("aria-hidden") == "true" && t.LabelSource == NoLabel && !n.HasAttr("name") && !n.HasAttr("type")
}

// float gives a field its floating label, and reports whether it has one. Text after a
// field may as well be a hint or a unit, so it must be a label element, or all that there is.
func (b *nearby) float(t *Target) bool {
	label, wrapper := floatingLabel(t.Node)
	if label == nil || !isCaption(t.Nearby, b.in) && (label.Tag != "label" || b.labelled[label] != nil || b.in.Tag == "label") {
		return false
	}
	text := shortLabel(shownText(label))
	if text != "" {
		t.Nearby, b.floats = text, wrapper
	}
	return text != ""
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
	// Where a page repeats an id, every label for it goes to the first control that has it.
	ofAnother := b.owner != nil && b.owner != t.Node && (t.Node.Attr("id") == "" || b.owner.Attr("id") != t.Node.Attr("id"))
	if len(b.run) > maxNearbyParts || ofAnother && b.owner.Is(driver.Rendered) {
		return ""
	}
	return shortLabel(collapse(strings.Join(b.run, "")))
}

func shortLabel(s string) string {
	if utf8.RuneCountInString(s) > maxNearbyRunes || !hasWord(s) {
		return ""
	}
	return strings.TrimLeft(trimLabel(s), " *＊")
}
