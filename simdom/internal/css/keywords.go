package css

// The enumerations of a [Style].

// A Display is a value of display.
type Display uint8

// The displays. -webkit-box is DisplayFlex, or DisplayFlowRoot if it clamps lines.
const (
	DisplayInline Display = iota
	DisplayNone
	DisplayContents
	DisplayBlock
	DisplayFlowRoot
	DisplayListItem
	DisplayInlineBlock
	DisplayFlex
	DisplayInlineFlex
	DisplayGrid
	DisplayInlineGrid
	DisplayTable
	DisplayInlineTable
	DisplayRowGroup
	DisplayHeaderGroup
	DisplayFooterGroup
	DisplayRow
	DisplayCell
	DisplayColumnGroup
	DisplayColumn
	DisplayCaption
)

// IsInlineLevel reports whether the box takes part in a line.
func (d Display) IsInlineLevel() bool {
	switch d {
	case DisplayInline, DisplayInlineBlock, DisplayInlineFlex, DisplayInlineGrid, DisplayInlineTable:
		return true
	}
	return false
}

// A Position is a value of position.
type Position uint8

// The positions.
const (
	PositionStatic Position = iota
	PositionRelative
	PositionAbsolute
	PositionFixed
	PositionSticky
)

// IsOutOfFlow reports whether the position is absolute or fixed.
func (p Position) IsOutOfFlow() bool { return p == PositionAbsolute || p == PositionFixed }

// A Float is a value of float.
type Float uint8

// The floats.
const (
	FloatNone Float = iota
	FloatLeft
	FloatRight
)

// A Clear is a value of clear.
type Clear uint8

// The sides to clear. ClearBoth has the bits of the two others.
const (
	ClearNone Clear = iota
	ClearLeft
	ClearRight
	ClearBoth
)

// A BoxSizing is a value of box-sizing.
type BoxSizing uint8

// The boxes that sizes refer to.
const (
	ContentBox BoxSizing = iota
	BorderBox
)

// An Overflow is a value of overflow-x or overflow-y.
type Overflow uint8

// The overflows.
const (
	OverflowVisible Overflow = iota
	OverflowClip
	OverflowHidden
	OverflowAuto
	OverflowScroll
)

// Scrolls reports whether the box is a scroll container.
func (o Overflow) Scrolls() bool { return o >= OverflowHidden }

// A ScrollbarWidth is a value of scrollbar-width.
type ScrollbarWidth uint8

// The widths of scroll bars.
const (
	ScrollbarAuto ScrollbarWidth = iota
	ScrollbarThin
	ScrollbarNone
)

// A FlexDirection is a value of flex-direction.
type FlexDirection uint8

// The flex directions.
const (
	FlexRow FlexDirection = iota
	FlexRowReverse
	FlexColumn
	FlexColumnReverse
)

// A FlexWrap is a value of flex-wrap.
type FlexWrap uint8

// The ways to wrap flex lines.
const (
	FlexNoWrap FlexWrap = iota
	FlexWraps
	FlexWrapsReverse
)

// An Alignment is a value of one of the align-* and justify-* properties.
type Alignment struct {
	Align Align
	Safe  bool
}

// An Align is where an [Alignment] puts things.
type Align uint8

// The alignments. The initial value of align-self and justify-self is AlignAuto.
const (
	AlignNormal Align = iota
	AlignAuto
	AlignStretch
	AlignStart
	AlignEnd
	AlignFlexStart
	AlignFlexEnd
	AlignSelfStart
	AlignSelfEnd
	AlignCenter
	AlignLeft
	AlignRight
	AlignBaseline
	AlignLastBaseline
	AlignSpaceBetween
	AlignSpaceAround
	AlignSpaceEvenly
)

// A VerticalAlign is a value of vertical-align.
type VerticalAlign uint8

// The vertical alignments.
const (
	VerticalBaseline VerticalAlign = iota
	VerticalSub
	VerticalSuper
	VerticalTextTop
	VerticalTextBottom
	VerticalMiddle
	VerticalTop
	VerticalBottom
	// VerticalBaselineMiddle puts the box's middle on the baseline, as align=middle does.
	VerticalBaselineMiddle
	VerticalLength
)

// A UnicodeBidi is a value of unicode-bidi.
type UnicodeBidi uint8

// The ways to embed text of another direction.
const (
	BidiNormal UnicodeBidi = iota
	BidiEmbed
	BidiIsolate
	BidiOverride
	BidiIsolateOverride
	BidiPlaintext
)

// A Contain is a set of kinds of containment.
type Contain uint8

// The kinds of containment. contain: size is the first two.
const (
	ContainWidth Contain = 1 << iota
	ContainHeight
	ContainLayout
	ContainPaint
)

// A ContentVisibility is a value of content-visibility.
type ContentVisibility uint8

// The visibilities of content.
const (
	ContentVisible ContentVisibility = iota
	ContentAuto
	ContentHidden
)

// A ContainerType says which sizes of an element a container query may ask about.
type ContainerType uint8

// The types of containers.
const (
	ContainerNormal ContainerType = iota
	ContainerInlineSize
	ContainerSize
)

// A Visibility is a value of visibility.
type Visibility uint8

// The visibilities.
const (
	Visible Visibility = iota
	Hidden
	Collapse
)

// A PointerEvents is a value of pointer-events. All but the first two are for SVG.
type PointerEvents uint8

// What takes pointer events.
const (
	PointerAuto PointerEvents = iota
	PointerNone
	PointerAll
	PointerBoundingBox
	PointerVisible
	PointerVisiblePainted
	PointerVisibleFill
	PointerVisibleStroke
	PointerPainted
	PointerFill
	PointerStroke
)

// A TextAlign is a value of text-align.
type TextAlign uint8

// The alignments of text. The last three, which center and align= give, move child blocks too.
const (
	TextStart TextAlign = iota
	TextEnd
	TextLeft
	TextRight
	TextCenter
	TextJustify
	TextBlocksLeft
	TextBlocksRight
	TextBlocksCenter
)

// A TextTransform is a value of text-transform.
type TextTransform uint8

// The transforms of text.
const (
	TextAsWritten TextTransform = iota
	TextCapitalize
	TextUppercase
	TextLowercase
)

// A WhiteSpace is a value of white-space-collapse.
type WhiteSpace uint8

// What becomes of white space.
const (
	SpaceCollapse       WhiteSpace = iota
	SpacePreserve                  // pre and pre-wrap
	SpacePreserveBreaks            // pre-line
	SpaceBreakSpaces
)

// A WordBreak is a value of word-break.
type WordBreak uint8

// Where words may break. break-word is given as WrapAnywhere.
const (
	BreakNormal WordBreak = iota
	BreakAll
	BreakKeepAll
)

// An OverflowWrap is a value of overflow-wrap.
type OverflowWrap uint8

// What becomes of a word that is too long for its line.
const (
	WrapNormal OverflowWrap = iota
	WrapBreakWord
	WrapAnywhere
)

// A ShapeKind is the function of a [Shape].
type ShapeKind uint8

// The shapes. rect() and xywh() are given as ShapeInset, and ShapeOther is shape() or a reference.
const (
	ShapeOther ShapeKind = iota
	ShapeInset
	ShapeCircle
	ShapeEllipse
	ShapePolygon
	ShapePath
)
