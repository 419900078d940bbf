package css

import (
	"iter"
	"strings"
)

// Layout is what styles need from layout. A [Document] works without one.
type Layout interface {
	// ContainerSize returns the content box of a query container as it was last laid
	// out, or false if it has not been. It must not lay out, or ask for a style.
	ContainerSize(container Element) (width, height float64, ok bool)
	// Update brings layout up to date, and does nothing if it is under way. It is
	// called before a query such as Rendered, if styles depend on a container's size.
	Update()
	// FontMetrics gives the units that depend on a font. It must not ask for a style.
	FontMetrics(Font) FontMetrics
}

// FontMetrics are in pixels.
type FontMetrics struct{ XHeight, ZeroAdvance, CapHeight, NormalLineHeight float64 }

// A Pseudo names a pseudo-element.
type Pseudo string

// The pseudo-elements that layout makes boxes for.
const (
	Before         Pseudo = "before"
	After          Pseudo = "after"
	Backdrop       Pseudo = "backdrop"
	DetailsContent Pseudo = "details-content"
	Scrollbar      Pseudo = "-webkit-scrollbar"
)

var initialStyle = Style{
	Inherited: Inherited{
		Font:       Font{Family: `"Times New Roman"`, Size: defaultFontSize, Weight: 400},
		LineHeight: LineHeight{Normal: true}, TabSize: 8, ListStyleType: "disc",
	},
	Width: auto, Height: auto, MinWidth: auto, MinHeight: auto, MaxWidth: none, MaxHeight: none,
	Inset: [4]Length{auto, auto, auto, auto}, FlexShrink: 1, FlexBasis: auto, RowGap: auto, ColumnGap: auto,
	JustifySelf: Alignment{Align: AlignAuto}, AlignSelf: Alignment{Align: AlignAuto},
	AspectRatio: AspectRatio{Auto: true}, Opacity: 1, IntrinsicWidth: none, IntrinsicHeight: none, NoAppearance: true,
}

var auto, none = Length{Kind: LengthAuto}, Length{Kind: LengthNone}

// Anonymous returns the style of an anonymous box in a box of style s.
func (s *Style) Anonymous(display Display) *Style {
	child := initialStyle
	child.Inherited, child.Display = s.Inherited, display
	return &child
}

// Families yields each family's name, and whether it is a generic one such as serif.
func (f Font) Families() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		const generics = "serif sans-serif monospace cursive fantasy system-ui math -webkit-body"
		for _, family := range commaList(tokenize(f.Family)) {
			var words []string
			for _, t := range compact(family) {
				words = append(words, t.value())
			}
			if !yield(strings.Join(words, " "), len(family) == 1 && hasWord(generics, family[0].word())) {
				return
			}
		}
	}
}

// Style returns the style of an element, which need not be rendered.
func (d *Document) Style(e Element) *Style {
	d.refresh()
	s := initialStyle
	if !d.LaidOut(e) {
		s.Display = DisplayNone
	} else if d.display(e) != "inline" {
		s.Display = DisplayBlock
	}
	return &s
}

// PseudoStyle returns the style of a pseudo-element of e. It is nil for a ::before or
// ::after that makes no box, and for a ::-webkit-scrollbar that no rule selects.
func (d *Document) PseudoStyle(Element, Pseudo) *Style { return nil }

// Restyled reports the elements for which Style or PseudoStyle would now give
// something else than they last did, and forgets them. An element that is
// inserted or removed is not among them: the DOM tells of those. If all is set,
// any style may have changed. A Style that has not changed keeps its address.
func (d *Document) Restyled() (changed []Element, all bool) { return nil, true }

// CheckContainers is called after each pass of layout. It reports whether a query
// container's size has changed any styles, so that another pass is needed.
func (d *Document) CheckContainers() bool { return false }

// FontFaces returns the document's @font-face rules that apply, in order.
func (d *Document) FontFaces() []FontFace { return nil }

// FlatParent returns e's parent in the flat tree, and whether e has a place in that tree.
func FlatParent(e Element) (Element, bool) { return flatParent(e) }
