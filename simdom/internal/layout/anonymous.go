package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// generate adds the boxes that the browser makes by itself to those of a node's children.
func (b *Box) generate(children []*Box) []*Box {
	b.hasLegend = false
	switch {
	case b.kind == blockBox && (b.tag == "img" || b.tag == "input"):
		return b.altContent()
	case b.tag == "details" && b.kind != contentsBox:
		return b.detailsContent(children)
	case b.tag == "optgroup":
		label := b.newCaption(cmp.Or(attr(b.node, "label"), "\u00a0"))
		label.style.Padding = [4]css.Length{css.Right: css.Pixels(2), css.Bottom: css.Pixels(1), css.Left: css.Pixels(2)}
		label.style.MinHeight = css.Pixels(1.2 * b.style.Font.Size)
		return slices.Insert(children, 0, label)
	case b.tag == "fieldset":
		b.hasLegend = moveFirst(children, "legend")
	case b.style.Display == css.DisplayListItem && b.style.ListStyleInside && b.hasMarker():
		return slices.Insert(children, 0, b.newMarker())
	}
	return children
}

// detailsContent puts the summary first. If the element is closed, the rest goes into a box that skips it.
func (b *Box) detailsContent(children []*Box) []*Box {
	var summary []*Box
	if at := slices.IndexFunc(children, func(child *Box) bool { return child.tag == "summary" }); at >= 0 {
		summary = []*Box{children[at]}
		children = slices.Delete(children, at, at+1)
	} else if !slices.ContainsFunc(b.items, func(item *Box) bool { return item.tag == "summary" }) {
		summary = []*Box{b.newCaption("Details")}
	}
	if !b.more.natural.closed {
		return append(summary, children...)
	}
	rest := b.newAnonymous(css.DisplayFlowRoot, children)
	rest.style.ContentVisibility, rest.style.ContainsFixed = css.ContentHidden, true
	rest.style.Contain = css.ContainLayout | css.ContainPaint | css.ContainWidth | css.ContainHeight
	rest.summarize()
	return append(summary, rest)
}

// moveFirst puts the first element with a tag that is in flow at the front, if there is one.
func moveFirst(children []*Box, tag string) bool {
	at := slices.IndexFunc(children, func(child *Box) bool {
		return child.tag == tag && child.style.Float == css.FloatNone && !child.isOutOfFlow()
	})
	if at < 0 {
		return false
	}
	first := children[at]
	copy(children[1:], children[:at])
	children[0] = first
	return true
}

// newMarker returns a marker that is inside its list item. A number stands as one digit.
func (b *Box) newMarker() *Box {
	var width float64
	switch symbol, size := b.style.ListStyleType, b.style.Font.Size; symbol {
	case "disc", "circle", "square":
		width = float64((int(b.typeface().Ascent)*2/3+1)/2+1) + size
	case "disclosure-open", "disclosure-closed":
		width = 1.06 * size
	default:
		if strings.HasPrefix(symbol, `"`) {
			return b.newText(strings.Trim(symbol, `"`))
		}
		return b.newText("0.\u00a0")
	}
	return b.newBlank(Size{Width: snap(width)}, css.FloatNone)
}

// newCaption returns an anonymous block with some text of the browser's own.
func (b *Box) newCaption(text string) *Box {
	return b.newAnonymous(css.DisplayBlock, []*Box{b.newText(text)})
}

// newBlank returns an anonymous box of a fixed size.
func (b *Box) newBlank(size Size, float css.Float) *Box {
	blank := b.doc.newBox()
	blank.kind, blank.style = blockBox, anonymousStyle(b, css.DisplayInlineBlock)
	blank.style.Width, blank.style.Height, blank.style.Float = css.Pixels(size.Width), css.Pixels(size.Height), float
	return blank
}

// anonymousStyle returns a new style for a box inside parent, which may be nil.
func anonymousStyle(parent *Box, display css.Display) *css.Style {
	if parent == nil {
		return new(css.Style).Anonymous(display)
	}
	return parent.style.Anonymous(display)
}

// adopt makes boxes the children of b, within anonymous boxes where its kind needs those.
func (b *Box) adopt(children []*Box) {
	switch b.kind {
	case flexBox, gridBox:
		children = b.wrap(children, css.DisplayBlock, (*Box).isText)
		if b.hasLegend {
			sortByOrder(children[1:])
		} else {
			sortByOrder(children)
		}
	case tableBox:
		children = b.wrap(children, css.DisplayRowGroup, func(child *Box) bool {
			return child.kind != sectionBox && child.kind != columnBox && !child.isCaption()
		})
	case sectionBox:
		children = b.wrap(children, css.DisplayRow, func(child *Box) bool { return child.kind != rowBox })
	case rowBox:
		children = b.wrap(children, css.DisplayCell, func(child *Box) bool { return !child.isCell() })
	case columnBox:
		children = slices.DeleteFunc(children, func(child *Box) bool { return child.kind != columnBox })
	case inlineBox:
		children = b.wrap(children, css.DisplayInlineTable, (*Box).isTablePart)
	case blockBox:
		children = b.wrap(children, css.DisplayTable, (*Box).isTablePart)
	}
	for _, child := range children {
		child.parent = b
	}
	b.children = children
}

func sortByOrder(items []*Box) {
	slices.SortStableFunc(items, func(a, b *Box) int { return cmp.Compare(a.style.Order, b.style.Order) })
}

func (b *Box) isCaption() bool { return b.kind == blockBox && b.style.Display == css.DisplayCaption }

func (b *Box) isTablePart() bool {
	return b.kind == sectionBox || b.kind == rowBox || b.kind == columnBox || b.isCell() || b.isCaption()
}

// isBlank reports whether the box is text of nothing but white space.
func (b *Box) isBlank() bool {
	if b.kind != textBox {
		return false
	}
	for i := range len(b.text) {
		if !isSpace(b.text[i]) {
			return false
		}
	}
	return true
}

// wrap puts each run of the children that need it into an anonymous box.
// White space within a run joins it, and a run of nothing else is dropped.
func (b *Box) wrap(children []*Box, display css.Display, needs func(*Box) bool) []*Box {
	if !slices.ContainsFunc(children, needs) {
		return children
	}
	var wrapped []*Box
	for len(children) > 0 {
		if !needs(children[0]) {
			wrapped, children = append(wrapped, children[0]), children[1:]
			continue
		}
		end := 0
		for i := 0; i < len(children) && (needs(children[i]) || children[i].isBlank()); i++ {
			if needs(children[i]) {
				end = i + 1
			}
		}
		run := children[:end:end]
		children = children[end:]
		if slices.ContainsFunc(run, func(child *Box) bool { return !child.isBlank() }) {
			wrapped = append(wrapped, b.newAnonymous(display, run))
			continue
		}
		for _, blank := range run {
			blank.parent, blank.fragments = b, nil
		}
	}
	return wrapped
}

func (b *Box) newAnonymous(display css.Display, children []*Box) *Box {
	box := b.doc.newBox()
	box.kind, box.style = kindOf(display), anonymousStyle(b, display)
	box.adopt(children)
	box.summarize()
	return box
}
