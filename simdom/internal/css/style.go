package css

// A Style is the computed style that layout needs of an element or a
// pseudo-element. It never changes, and elements that are styled alike share one.
//
// Lengths are in pixels, but for percentages. Logical properties are mapped to
// physical ones by the direction. In every enumeration, zero is the initial value.
type Style struct {
	Inherited

	// Display is blockified for the root and for floating, positioned, flex and grid items.
	Display Display
	// WasInline is set if Display was inline-level before that, which decides a static position.
	WasInline bool
	Position  Position
	Float     Float // none if the box is absolutely positioned
	Clear     Clear
	BoxSizing BoxSizing

	Width, Height       Length // auto, a length or a content keyword
	MinWidth, MinHeight Length
	MaxWidth, MaxHeight Length // or LengthNone
	AspectRatio         AspectRatio

	// These are indexed by Top, Right, Bottom and Left.
	Inset, Margin, Padding [4]Length
	// Border has the widths, snapped to whole pixels, and 0 where the style is none or hidden.
	Border       [4]float64
	BorderHidden [4]bool // which wins among collapsed borders
	// Radii are the corners from the top left on, clockwise, each across and down. Nil if all are square.
	Radii *[4][2]Length

	// OverflowX and OverflowY are adjusted to each other, but not propagated to the viewport.
	OverflowX, OverflowY Overflow
	ScrollbarWidth       ScrollbarWidth
	StableGutter         bool // scrollbar-gutter
	SmoothScroll         bool
	NoAnchor             bool // overflow-anchor: none
	Snap                 Snap
	// Scroll is nil if there are no scroll margins and no scroll padding.
	Scroll *ScrollInsets

	FlexDirection        FlexDirection // also set by -webkit-box-orient, in such a box
	FlexWrap             FlexWrap
	FlexGrow, FlexShrink float64
	FlexBasis            Length // or LengthContent
	Order                int

	JustifyContent, AlignContent Alignment
	JustifyItems, AlignItems     Alignment
	JustifySelf, AlignSelf       Alignment // AlignAuto is left for layout to resolve
	RowGap, ColumnGap            Length    // LengthAuto stands for normal

	// Grid is nil unless Display is a grid.
	Grid *Grid
	// GridArea is nil if all four lines are auto.
	GridArea *GridArea

	ColumnCount int // 0 for auto
	ColumnWidth Length
	AvoidBreak  bool // break-inside

	FixedTable bool // table-layout

	VerticalAlign VerticalAlign
	// BaselineShift is for VerticalLength. A percentage is of the line height.
	BaselineShift Length
	UnicodeBidi   UnicodeBidi
	LineClamp     int // 0 for none
	Ellipsis      bool

	// Transform is nil if transform, translate, rotate and scale are all none.
	Transform *Transform
	// Clip is rect(top, right, bottom, left), whose edges may be auto. Nil unless it applies.
	Clip     *[4]Length
	ClipPath *Shape

	ZIndex    int
	HasZIndex bool // false for auto
	Opacity   float64
	// Stacks is set if something other than position and z-index makes a stacking
	// context: opacity, a transform, a filter, a mask, isolation, containment, will-change.
	Stacks bool
	// ContainsFixed is set if the box contains its fixed and absolute descendants
	// whatever its position: by a transform, a filter, containment or will-change.
	ContainsFixed  bool
	BackfaceHidden bool
	Preserves3D    bool // transform-style

	// Contain includes what container-type and content-visibility imply.
	Contain                         Contain
	ContentVisibility               ContentVisibility
	ContainerType                   ContainerType
	IntrinsicWidth, IntrinsicHeight Length // contain-intrinsic-size, or LengthNone

	// NoAppearance is set for appearance: none, which is also what all but controls have.
	NoAppearance bool
	// AuthorDecorated is set if the page gives a control a background or a border, which ends its native look.
	AuthorDecorated bool
	SizedByContent  bool // field-sizing: content

	// Content is what a pseudo-element shows.
	Content *Content
}

// Inherited is the part of a [Style] that text and anonymous boxes take from their parent.
type Inherited struct {
	Font       Font
	LineHeight LineHeight
	// em is the size of the font before any minimum.
	em float64
	// Zoom is the product of the box's zoom and that of all around it. Layout is given lengths that include it.
	Zoom float64

	RTL           bool
	Vertical      bool // writing-mode
	Visibility    Visibility
	PointerEvents PointerEvents
	PointerCursor bool // cursor: pointer
	Inert         bool // interactivity: inert

	TextAlign                  TextAlign
	TextIndent                 Length
	TextTransform              TextTransform
	WhiteSpace                 WhiteSpace
	NoWrap                     bool // text-wrap-mode
	WordBreak                  WordBreak
	OverflowWrap               OverflowWrap
	LetterSpacing, WordSpacing float64
	// TabSize counts spaces, or pixels if TabInPixels is set.
	TabSize     float64
	TabInPixels bool

	ListStyleType   string // a counter style's name, "none", or a string in double quotes
	ListStyleInside bool

	BorderCollapse                 bool
	BorderSpacingX, BorderSpacingY float64
	CaptionBelow                   bool
}

// The sides of a box.
const (
	Top = iota
	Right
	Bottom
	Left
)

// A Font says which font to use.
type Font struct {
	// Family is the list of families. [Font.Families] splits it.
	Family string
	Size   float64
	Weight float64
	Italic bool

	// The rest changes only web fonts. Spaced is set if there is letter spacing, which ends ligatures.
	Spaced, NoLigatures, NoKerning, Tabular bool
	// Features and Variations are font-feature-settings and font-variation-settings, as text.
	Features, Variations string
}

// A LineHeight is normal, or else a height.
type LineHeight struct {
	Normal bool
	// Pixels is the height for the font of the same style.
	Pixels float64
	// factor is set if it was given as a number, which is what children inherit.
	factor float64
}

// An AspectRatio is the preferred ratio of width to height.
type AspectRatio struct {
	Ratio float64 // 0 if there is none
	// Auto is set if a natural ratio goes first, as with an image's width and height attributes.
	Auto bool
}

// Snap is scroll-snap-type, for a scroll container, and scroll-snap-align, for a box in one.
type Snap struct {
	Across, Down, Mandatory bool
	Block, Inline           SnapAlign
}

// A SnapAlign is where a box snaps to along one axis.
type SnapAlign uint8

// The values of scroll-snap-align.
const (
	SnapNone SnapAlign = iota
	SnapStart
	SnapCenter
	SnapEnd
)

// ScrollInsets are indexed by side. Padding may be auto.
type ScrollInsets struct{ Margin, Padding [4]Length }

// Content is the content property of ::before or ::after.
type Content struct {
	// Text has the strings, attributes and quotes. A counter stands as one digit.
	Text string
	// Image is the URL of an image among them, as it was written, or "".
	Image string
}

// A Shape is a clip-path.
type Shape struct {
	Kind ShapeKind
	// Values are, for ShapeInset, the four sides; for ShapeCircle and ShapeEllipse,
	// the two radii (auto for closest-side) and the centre's x and y; and for
	// ShapePolygon, the x and y of each point.
	Values []Length
	// Data is the text of a ShapePath.
	Data    string
	EvenOdd bool
}

// A Grid is the template of a grid container.
type Grid struct {
	Columns, Rows         TrackList
	AutoColumns, AutoRows []Track // at least one each
	// Areas has the cells of grid-template-areas by row, with "" for a dot.
	Areas               [][]string
	FlowByColumn, Dense bool
}

// A TrackList is grid-template-columns or -rows, with counted repeats written out.
type TrackList struct {
	Tracks []Track
	// Names has the names of each line, and so is one longer than Tracks. Nil if no line has a name.
	Names [][]string
	// Tracks[RepeatAt:RepeatAt+RepeatLen] are one round of auto-fill, or of auto-fit.
	RepeatAt, RepeatLen int
	AutoFit             bool
	Subgrid             bool
}

// A Track is minmax(Min, Max). A lone 1fr has a Min of auto. In fit-content(x),
// Min is auto and Max is x, with FitContent set.
type Track struct {
	Min, Max   Length // a length, auto, min-content, max-content or, for Max, LengthFlex
	FitContent bool
}

// A GridArea places a grid item.
type GridArea struct{ RowStart, RowEnd, ColumnStart, ColumnEnd GridLine }

// A GridLine is one edge of a grid item. The zero value is auto.
type GridLine struct {
	// Number counts lines or, with Span, tracks. It is 0 for a lone name.
	Number int
	Name   string
	Span   bool
}
