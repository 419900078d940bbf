package layout

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css"

// A Box is the box of an element, a pseudo-element or a text node, or an anonymous one.
type Box struct {
	doc   *Document
	node  Node // nil unless the box is the node's own
	style *css.Style
	font  *typeface // once asked for
	tag   string    // of an HTML element
	kind  kind
	traits
	stale bool // it, or something in it, may have changed

	// owner and items follow the flat tree, with nodes that make no box too.
	owner *Box
	items []*Box
	// parent and children are the tree of boxes.
	parent   *Box
	children []*Box

	// rect is the border box, from the top left of the container's border box.
	// For an inline box, it bounds the fragments.
	rect                    Rect
	margin, border, padding Edges
	// fragments are the parts of text or of an inline box, one to a line.
	fragments []fragment

	text   string
	flow   *flow // of a block container, once built
	*cache       // nil for text
	more   *extras
}

// extras holds what few boxes have.
type extras struct {
	before, after *Box
	natural       natural
	// given is the style from the cascade, if the box has another.
	given *css.Style
	// escaping are the out-of-flow boxes inside it whose containing block is outside.
	escaping []*Box
	// absolutes are the out-of-flow boxes that it contains.
	absolutes []*Box
	// containingBlock and static are for an out-of-flow box.
	containingBlock *Box
	static          staticPosition
	scroll          Point
	table           *table
	cell            cellSpan
	collapsed       Edges // the borders of a cell in a table that collapses them
	grid            *gridTracks
	loan            *loan // to a subgrid
	shape           *shape
	layers          []*Box
	layersAt        int // a generation
}

// noExtras is read in place of missing extras, and never written.
var noExtras extras

func (b *Box) peek() *extras {
	if b.more == nil {
		return &noExtras
	}
	return b.more
}

func (b *Box) extra() *extras {
	if b.more == nil {
		b.more = new(extras)
	}
	return b.more
}

// A kind says how a box lays out its contents.
type kind uint8

const (
	noBox       kind = iota
	contentsBox      // its children take its place
	textBox
	breakBox // a br or a wbr
	inlineBox
	blockBox
	flexBox
	gridBox
	tableBox
	sectionBox
	rowBox
	columnBox // or a group of columns
	replacedBox
	controlBox // one whose insides are the browser's
	shapeBox   // an element in an svg
)

// traits are what follows from a box's node, its style and its children.
type traits struct {
	inTopLayer bool
	// hugs is set if the box is no wider than its content even as a block, as a button is.
	hugs      bool
	hasLegend bool // as its first child
	// hasFloats is set if there are floats in it that no formatting context inside it holds.
	hasFloats bool
	// hasPercentHeights is set if something in it may depend on its height.
	hasPercentHeights bool
	hasLayers         bool
}

// Style returns the box's computed style. That of text is its parent's.
func (b *Box) Style() *css.Style { return b.style }

// Node returns the box's node or, for a generated box, that of the nearest box around it.
func (b *Box) Node() Node {
	for b != nil && b.node == nil {
		b = b.parent
	}
	if b == nil {
		return nil
	}
	return b.node
}

func (b *Box) isText() bool { return b.kind == textBox || b.kind == breakBox }

// isFragmented reports whether the box lies in lines, and not as one rectangle.
func (b *Box) isFragmented() bool { return b.isText() || b.kind == inlineBox }

// isStyled reports whether the box heeds the properties that are not inherited.
func (b *Box) isStyled() bool { return !b.isText() && b.kind != shapeBox }

func (b *Box) isOutOfFlow() bool  { return b.style.Position.IsOutOfFlow() && b.isStyled() }
func (b *Box) isPositioned() bool { return b.style.Position != css.PositionStatic && b.isStyled() }

func (b *Box) isFloat() bool {
	return b.style.Float != css.FloatNone && b.isStyled() && !b.isItem() && !b.isLegend()
}

// isItem reports whether the box is a child of a flex or grid container.
func (b *Box) isItem() bool {
	return b.parent != nil && (b.parent.kind == flexBox || b.parent.kind == gridBox)
}

func (b *Box) isLegend() bool {
	return b.parent != nil && b.parent.hasLegend && b.parent.children[0] == b
}

func (b *Box) isCell() bool { return b.kind == blockBox && b.style.Display == css.DisplayCell }

func (b *Box) isInlineLevel() bool {
	if b.kind == replacedBox || b.kind == controlBox {
		// What is replaced is no part of a table, and sits in a line instead.
		return b.style.Display.IsInlineLevel() || b.style.Display >= css.DisplayRowGroup
	}
	return b.isText() || b.style.Display.IsInlineLevel()
}

// contents are the children, without a fieldset's legend.
func (b *Box) contents() []*Box {
	if b.hasLegend {
		return b.children[1:]
	}
	return b.children
}

// skipsContents reports whether what is in the box is neither drawn nor hit. Scripts can still measure it.
func (b *Box) skipsContents() bool { return !b.isText() && b.style.SkipsContents() }

func (b *Box) hasOverflowStyle() bool {
	return b.style.OverflowX != css.OverflowVisible || b.style.OverflowY != css.OverflowVisible
}

// takesOverflow reports whether the overflow property applies to the box itself.
func (b *Box) takesOverflow() bool {
	switch b.kind {
	case blockBox, flexBox, gridBox, tableBox, controlBox:
		return b != b.doc.viewOverflow
	}
	return false
}

// isScroller reports whether the box is a scroll container.
func (b *Box) isScroller() bool {
	return b == b.doc.view || b.style.OverflowY.Scrolls() && b.takesOverflow() && b.kind != tableBox
}

// isIndependent reports whether the box keeps its floats and its children's margins inside.
func (b *Box) isIndependent() bool {
	s := b.style
	if b.kind != blockBox || s.Display != css.DisplayBlock && s.Display != css.DisplayListItem {
		return true
	}
	return s.Float != css.FloatNone || s.Position.IsOutOfFlow() || b.isScroller() || b.isItem() ||
		b.hugs || b.tag == "fieldset" || b == b.doc.root || b.isLegend() ||
		s.Contain&(css.ContainLayout|css.ContainPaint) != 0 || s.ContainerType != css.ContainerNormal ||
		s.AlignContent.Align != css.AlignNormal || b.hasColumns()
}

// Container returns the box that rect is measured from, or nil for the viewport's box.
func (b *Box) Container() *Box {
	if b.isOutOfFlow() {
		return b.more.containingBlock
	}
	return b.blockAround()
}

// blockAround returns the nearest box above b that is not an inline one.
func (b *Box) blockAround() *Box {
	around := b.parent
	for around != nil && around.kind == inlineBox {
		around = around.parent
	}
	return around
}

// contains reports whether b is the containing block of an out-of-flow box inside it.
func (b *Box) contains(inner *Box) bool {
	switch {
	case b == b.doc.view:
		return true
	case inner.inTopLayer:
		return false
	case b.style.ContainsFixed && b.kind != inlineBox && (b != b.doc.root || b.style.Transform != nil):
		return true
	}
	return b.isPositioned() && inner.style.Position == css.PositionAbsolute
}

// walkPlaced visits the children in flow or floating, and those inside inline children.
func (b *Box) walkPlaced(visit func(*Box)) {
	for _, child := range b.children {
		if child.isOutOfFlow() {
			continue
		}
		visit(child)
		if child.kind == inlineBox {
			child.walkPlaced(visit)
		}
	}
}

func (b *Box) borderBox() Rect  { return Rect{Width: b.rect.Width, Height: b.rect.Height} }
func (b *Box) paddingBox() Rect { return b.borderBox().shrunk(b.border) }

// ContentBox is measured from the top left of the border box.
func (b *Box) ContentBox() Rect { return b.borderBox().shrunk(b.border.plus(b.padding)) }

// Size is that of the border box, without transforms.
func (b *Box) Size() Size { return b.rect.Size() }

// Margin returns the used widths of the margins.
func (b *Box) Margin() Edges { return b.margin }

// Border returns the used widths of the borders.
func (b *Box) Border() Edges { return b.border }

// Padding returns the used widths of the padding.
func (b *Box) Padding() Edges { return b.padding }

// IsInline reports whether the box is split into lines, and so has no size of its own.
func (b *Box) IsInline() bool { return b.isFragmented() }

// IsShape reports whether the box is that of an element inside an svg.
func (b *Box) IsShape() bool { return b.kind == shapeBox }

// Pseudo returns the box of the element's ::before or ::after, or nil.
func (b *Box) Pseudo(which css.Pseudo) *Box {
	pseudo := map[css.Pseudo]*Box{css.Before: b.peek().before, css.After: b.peek().after}[which]
	if pseudo == nil || pseudo.kind == noBox || pseudo.kind == contentsBox {
		return nil
	}
	return pseudo
}
