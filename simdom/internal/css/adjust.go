package css

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// Some computed values depend on others, or on the kind of element.

// adjusted is what a style knows besides its Style, once that is built.
type adjusted struct {
	rtl       bool // which is known as soon as the winners are
	display   string
	fontBasis fontBasis
	// isItem is set in a flex or grid container.
	isItem bool
	// undisplayed is set at and below display: none.
	undisplayed bool
	transparent bool
	zoomed      *Style
}

// An elementKind is all that a style needs to know about its element.
type elementKind uint8

const (
	plainElement elementKind = iota
	rootElement
	replacedElement
	tableElement
	headerCell
	legendElement
	buttonControl
	toggleControl // a checkbox or a radio
	selectControl
	otherControl

	// inTopLayer is added to any of those.
	inTopLayer elementKind = 1 << 7
)

func (k elementKind) base() elementKind { return k &^ inTopLayer }
func (k elementKind) isControl() bool   { return k.base() >= buttonControl }

func kindOf(e Element) (kind elementKind) {
	name := e.LocalName()
	switch {
	case e.Is(selector.Root):
		return rootElement
	case e.Namespace() != selector.HTML:
		if name == "svg" {
			kind = replacedElement
		}
	case name == "input" && syntax.HasWord("checkbox radio", inputType(e)):
		kind = toggleControl
	default:
		kind = kindsByName[name]
	}
	// The browser's sheet has asked for these states, so a change to them is seen.
	if name == "dialog" && e.Is(selector.Modal) || selector.HasAttr(e, "popover") && e.Is(selector.PopoverOpen) {
		kind |= inTopLayer
	}
	return kind
}

var kindsByName = map[string]elementKind{
	"table": tableElement, "th": headerCell, "legend": legendElement, "button": buttonControl, "select": selectControl,
	"input": otherControl, "textarea": otherControl, "meter": otherControl, "progress": otherControl,
	"audio": replacedElement, "br": replacedElement, "canvas": replacedElement, "embed": replacedElement,
	"frame": replacedElement, "iframe": replacedElement, "img": replacedElement, "object": replacedElement,
	"video": replacedElement, "wbr": replacedElement,
}

func inputType(e selector.Element) string {
	kind, _ := selector.Attr(e, "type")
	return syntax.Lower(kind)
}

var displays = map[string]Display{
	"none": DisplayNone, "contents": DisplayContents, "block": DisplayBlock, "flow-root": DisplayFlowRoot,
	"list-item": DisplayListItem, "flow-root list-item": DisplayListItem, "block math": DisplayBlock, "block ruby": DisplayBlock,
	"inline-block": DisplayInlineBlock, "inline flow-root list-item": DisplayInlineBlock,
	"flex": DisplayFlex, "inline-flex": DisplayInlineFlex, "-webkit-box": DisplayFlex, "-webkit-inline-box": DisplayInlineFlex,
	"grid": DisplayGrid, "inline-grid": DisplayInlineGrid, "table": DisplayTable, "inline-table": DisplayInlineTable,
	"table-row-group": DisplayRowGroup, "table-header-group": DisplayHeaderGroup, "table-footer-group": DisplayFooterGroup,
	"table-row": DisplayRow, "table-cell": DisplayCell, "table-caption": DisplayCaption,
	"table-column-group": DisplayColumnGroup, "table-column": DisplayColumn,
}

// makesItems reports whether the children of such a box are flex or grid items.
func (d Display) makesItems() bool { return DisplayFlex <= d && d <= DisplayInlineGrid }

func blockified(display string) string {
	switch display {
	case "inline-table", "inline-flex", "inline-grid", "-webkit-inline-box":
		return strings.Replace(display, "inline-", "", 1)
	case "inline list-item":
		return "list-item"
	case "ruby", "math":
		return "block " + display
	case "none", "contents", "table", "flex", "grid", "flow-root", "list-item", "-webkit-box", "block ruby", "block math":
		return display
	}
	return "block"
}

func (b *builder) finish() {
	c := b.computed
	b.adjustDisplay()
	b.adjustBorders()
	b.adjustOverflow()
	b.adjustEffects()
	b.adjustText()
	if b.Display == DisplayGrid || b.Display == DisplayInlineGrid {
		b.Grid = c.grid()
	}
	if b.GridArea != nil && *b.GridArea == (GridArea{}) {
		b.GridArea = nil
	}
	c.undisplayed, c.transparent = b.Display == DisplayNone, b.Opacity == 0
	if c.parent != nil {
		c.undisplayed = c.undisplayed || c.parent.undisplayed
		c.transparent = c.transparent || c.parent.transparent && c.kind&inTopLayer == 0
	}
}

// boxParent returns the nearest ancestor that is not display: contents, or nil.
func (c *computed) boxParent() *computed {
	p := c.parent
	for p != nil && p.display == "contents" {
		p = p.parent
	}
	return p
}

func (b *builder) adjustDisplay() {
	c, display := b.computed, b.display
	kind, parent := c.kind.base(), c.boxParent()
	if c.kind&inTopLayer != 0 && !b.Position.IsOutOfFlow() {
		b.Position = PositionAbsolute
	}
	if b.Position.IsOutOfFlow() {
		b.Float = FloatNone
	}
	switch {
	case display != "contents":
	case kind == rootElement || c.kind&inTopLayer != 0:
		display = "block"
	case kind == replacedElement || kind > buttonControl:
		display = "none"
	}
	b.WasInline = displays[display].IsInlineLevel()
	if parent != nil && parent.style.Display.makesItems() {
		c.isItem = true
	}
	oldFlex := parent != nil && strings.HasPrefix(parent.display, "-webkit-")
	if kind == rootElement || kind == legendElement || c.isItem && !oldFlex || b.Float != FloatNone || b.Position.IsOutOfFlow() {
		display = blockified(display)
	}
	if c.kind.isControl() && (display == "inline" || !b.NoAppearance && displays[display] >= DisplayInlineTable) {
		display = "inline-block"
	}
	c.display, b.Display = display, displays[display]
	if c.isItem && oldFlex {
		b.Display = displays[blockified(display)]
		b.FlexGrow, b.Order = max(c.named("-webkit-box-flex")[0].N, 0), integer(c.named("-webkit-box-ordinal-group"))
		b.FlexShrink, b.FlexBasis = b.FlexGrow, autoLength
	}
	if strings.HasPrefix(display, "-webkit-") {
		b.adjustOldFlex()
	}
}

// adjustOldFlex gives -webkit-box in today's terms.
func (b *builder) adjustOldFlex() {
	c := b.computed
	vertical := c.named("-webkit-box-orient").Has("vertical")
	if lines := c.named("-webkit-line-clamp"); vertical && lines.Keyword() == "" {
		b.LineClamp = integer(lines)
		c.display = map[string]string{"-webkit-box": "flow-root", "-webkit-inline-box": "inline-block"}[c.display]
		b.Display = displays[c.display]
		return
	}
	b.FlexDirection, b.FlexWrap = FlexRow, FlexNoWrap
	if vertical {
		b.FlexDirection = FlexColumn
	}
	if c.named("-webkit-box-direction").Has("reverse") {
		b.FlexDirection++
	}
	b.AlignItems, b.JustifyContent = alignment(c.named("-webkit-box-align")), alignment(c.named("-webkit-box-pack"))
	if c.named("-webkit-box-pack").Has("justify") {
		b.JustifyContent.Align = AlignSpaceBetween
	}
}

// isNativeToggle reports whether Chrome draws the element itself, without border and padding.
func (c *computed) isNativeToggle() bool {
	return c.kind.base() == toggleControl && !c.style.NoAppearance
}

func (b *builder) adjustBorders() {
	if b.computed.isNativeToggle() {
		b.Padding = [4]Length{}
		return
	}
	for side, width := range b.borderWidths {
		if b.borderDrawn[side] && width == nil {
			width = property.Word("medium")
		}
		if b.borderDrawn[side] {
			b.Border[side] = property.LineWidth(width)
		}
	}
}

// adjustOverflow makes one axis scroll if the other does.
func (b *builder) adjustOverflow() {
	if b.computed.kind.base() == selectControl && !b.NoAppearance && !b.OverflowY.Scrolls() {
		b.LineHeight = LineHeight{Normal: true}
	}
	if b.OverflowX.Scrolls() == b.OverflowY.Scrolls() {
		return
	}
	for _, axis := range [...]*Overflow{&b.OverflowX, &b.OverflowY} {
		switch *axis {
		case OverflowVisible:
			*axis = OverflowAuto
		case OverflowClip:
			*axis = OverflowHidden
		}
	}
}

func (b *builder) adjustEffects() {
	if b.transformed {
		b.Transform = b.computed.transform()
	}
	if len(b.clip) == 7 && b.Position.IsOutOfFlow() { // with its commas
		b.Clip = &[4]Length{lengthOf(b.clip[0]), lengthOf(b.clip[2]), lengthOf(b.clip[4]), lengthOf(b.clip[6])}
	}
	b.Contain |= [...]Contain{ContainerInlineSize: ContainWidth, ContainerSize: ContainWidth | ContainHeight}[b.ContainerType]
	if b.ContentVisibility != ContentVisible {
		b.Contain |= ContainLayout | ContainPaint
	}
	if b.ContentVisibility == ContentHidden {
		b.Contain |= ContainWidth | ContainHeight
	}
	b.ContainsFixed = b.ContainsFixed || b.transformed || b.Contain&(ContainLayout|ContainPaint) != 0
	b.Stacks = b.Stacks || b.ContainsFixed || b.Opacity < 1 || b.ClipPath != nil
}

func (b *builder) adjustText() {
	c := b.computed
	if b.breaksWords {
		b.OverflowWrap = WrapAnywhere
	}
	switch kind := c.kind.base(); {
	case kind == tableElement && b.TextAlign >= TextBlocksLeft:
		b.TextAlign = TextStart
	case kind == headerCell && b.TextAlign == TextStart && c.winner(property.Lookup("text-align")) == nil:
		b.TextAlign = TextCenter
	}
}
