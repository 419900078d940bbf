package css

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
)

var (
	autoLength = Length{Kind: LengthAuto}
	noLength   = Length{Kind: LengthNone}
)

// maxZoom keeps lengths finite.
const maxZoom = 1e3

var initialStyle = Style{
	Inherited: Inherited{
		Font:       Font{Family: `"Times New Roman"`, Size: defaultFontSize, Weight: 400},
		LineHeight: LineHeight{Normal: true}, em: defaultFontSize, Zoom: 1, TabSize: 8, ListStyleType: "disc",
	},
	Width: autoLength, Height: autoLength, MinWidth: autoLength, MinHeight: autoLength,
	MaxWidth: noLength, MaxHeight: noLength, IntrinsicWidth: noLength, IntrinsicHeight: noLength,
	Inset:      [4]Length{autoLength, autoLength, autoLength, autoLength},
	FlexShrink: 1, FlexBasis: autoLength, RowGap: autoLength, ColumnGap: autoLength, ColumnWidth: autoLength,
	JustifySelf: Alignment{Align: AlignAuto}, AlignSelf: Alignment{Align: AlignAuto},
	AspectRatio: AspectRatio{Auto: true}, Opacity: 1, NoAppearance: true,
}

// Anonymous returns the style of an anonymous box in a box of style s.
func (s *Style) Anonymous(display Display) *Style {
	child := initialStyle
	child.Inherited, child.Display = s.Inherited, display
	return &child
}

// typed returns the style as layout takes it.
func (c *computed) typed() *Style {
	if c.style != nil {
		return c.style
	}
	c.decide()
	s := new(Style)
	*s = initialStyle
	if c.parent != nil {
		s.Inherited = c.parent.typed().Inherited
	}
	c.style, s.RTL = s, c.rtl
	c.setFont(s)
	b := builder{Style: s, computed: c, display: "inline"}
	table := setters()
	for i := range c.winners {
		w := &c.winners[i]
		if w.from.origin >= fromAuthor && c.kind.isControl() && decorates(w.property.Name) {
			s.AuthorDecorated = true
		}
		set := table[w.property.ID]
		if set == nil {
			continue
		}
		if v := c.valueOf(w); v != nil {
			set(&b, v.Compute(valueContext{c, c}))
		} else if !w.property.Inherited {
			set(&b, c.parent.value(w.property))
		}
	}
	b.finish()
	return s
}

func decorates(name string) bool {
	return strings.HasPrefix(name, "background-") && name != "background-blend-mode" ||
		strings.HasPrefix(name, "border-") && name != "border-collapse"
}

// A builder fills in a Style. It holds the values that are settled only once all are known.
type builder struct {
	*Style
	computed *computed

	display      string
	borderWidths [4]property.Value
	borderDrawn  [4]bool
	transformed  bool
	clip         property.Value
	breaksWords  bool
}

// A setter puts a computed value into a style.
type setter func(b *builder, v property.Value)

// The keywords of each enumeration, in its order.
var (
	sideNames  = [4]string{"top", "right", "bottom", "left"}
	positions  = []string{"static", "relative", "absolute", "fixed", "sticky"}
	overflows  = []string{"visible", "clip", "hidden", "auto", "scroll"}
	snapAligns = []string{"none", "start", "center", "end"}
	textAligns = []string{"start", "end", "left", "right", "center", "justify", "-webkit-left", "-webkit-right", "-webkit-center"}
	aligns     = strings.Fields(`normal auto stretch start end flex-start flex-end self-start self-end center left right
		baseline last-baseline space-between space-around space-evenly`)
	pointerEvents  = strings.Fields("auto none all bounding-box visible visiblepainted visiblefill visiblestroke painted fill stroke")
	verticalAligns = strings.Fields("baseline sub super text-top text-bottom middle top bottom -webkit-baseline-middle")
	bidis          = strings.Fields("normal embed isolate bidi-override isolate-override plaintext")
)

// among returns the place of a value's first keyword, or 0.
func among[T ~uint8](v property.Value, keywords ...string) T {
	return T(max(slices.Index(keywords, v[0].Text), 0))
}

func integer(v property.Value) int {
	return int(min(max(math.Floor(v[0].N+0.5), math.MinInt32), math.MaxInt32))
}

func alignment(v property.Value) Alignment {
	last := v[len(v)-1].Text
	switch {
	case v.Has("last"):
		last = "last-baseline"
	case last == "anchor-center":
		last = "center"
	}
	return Alignment{Align: among[Align](property.Word(last), aligns...), Safe: v.Has("safe")}
}

func overflow(v property.Value) Overflow {
	if v.Has("overlay") {
		return OverflowAuto
	}
	return among[Overflow](v, overflows...)
}

// side resolves inline-start and inline-end, and returns 1 for left, 2 for right and 3 for both.
func (b *builder) side(v property.Value) uint8 {
	start, end := "inline-start", "inline-end"
	if b.RTL {
		start, end = end, start
	}
	return among[uint8](v, "", "left", "right", "both") | among[uint8](v, "", start, end)
}

var setters = sync.OnceValue(func() *[property.Limit]setter {
	var table [property.Limit]setter
	for _, group := range []map[string]setter{boxSetters(), sideSetters(), itemSetters(), fontSetters(), textSetters(), effectSetters()} {
		for names, set := range group {
			for name := range strings.FieldsSeq(names) {
				table[property.Lookup(name).ID] = set
			}
		}
	}
	return &table
})

type value = property.Value

func boxSetters() map[string]setter {
	return map[string]setter{
		"display":    func(b *builder, v value) { b.display = v[0].Text },
		"position":   func(b *builder, v value) { b.Position = among[Position](v, positions...) },
		"float":      func(b *builder, v value) { b.Float = Float(b.side(v)) },
		"clear":      func(b *builder, v value) { b.Clear = Clear(b.side(v)) },
		"box-sizing": func(b *builder, v value) { b.BoxSizing = among[BoxSizing](v, "content-box", "border-box") },
		"width":      func(b *builder, v value) { b.Width = sizeOf(v[0]) },
		"height":     func(b *builder, v value) { b.Height = sizeOf(v[0]) },
		"min-width":  func(b *builder, v value) { b.MinWidth = sizeOf(v[0]) },
		"min-height": func(b *builder, v value) { b.MinHeight = sizeOf(v[0]) },
		"max-width":  func(b *builder, v value) { b.MaxWidth = sizeOf(v[0]) },
		"max-height": func(b *builder, v value) { b.MaxHeight = sizeOf(v[0]) },
		"aspect-ratio": func(b *builder, v value) {
			b.AspectRatio.Auto = v.Has("auto")
			if n := len(v); n >= 3 && v[n-1].N > 0 {
				b.AspectRatio.Ratio = max(v[n-3].N, 0) / v[n-1].N
			}
		},
		"overflow-x":       func(b *builder, v value) { b.OverflowX = overflow(v) },
		"overflow-y":       func(b *builder, v value) { b.OverflowY = overflow(v) },
		"scrollbar-width":  func(b *builder, v value) { b.ScrollbarWidth = among[ScrollbarWidth](v, "auto", "thin", "none") },
		"scrollbar-gutter": func(b *builder, v value) { b.StableGutter = v.Has("stable") },
		"scroll-behavior":  func(b *builder, v value) { b.SmoothScroll = v.Has("smooth") },
		"overflow-anchor":  func(b *builder, v value) { b.NoAnchor = v.Has("none") },
		"scroll-snap-type": func(b *builder, v value) {
			b.Snap.Across = v.Has("x") || v.Has("inline") || v.Has("both")
			b.Snap.Down = v.Has("y") || v.Has("block") || v.Has("both")
			b.Snap.Mandatory = v.Has("mandatory")
		},
		"scroll-snap-align": func(b *builder, v value) {
			b.Snap.Block, b.Snap.Inline = among[SnapAlign](v, snapAligns...), among[SnapAlign](v[len(v)-1:], snapAligns...)
		},
		"zoom": func(b *builder, v value) {
			if zoom := v[0].Resolve(1); v.Keyword() == "" && zoom > 0 {
				b.Zoom = min(max(b.Zoom*zoom, 1/maxZoom), maxZoom)
			}
		},
		"table-layout":    func(b *builder, v value) { b.FixedTable = v.Has("fixed") },
		"border-collapse": func(b *builder, v value) { b.BorderCollapse = v.Has("collapse") },
		"caption-side":    func(b *builder, v value) { b.CaptionBelow = v.Has("bottom") },
		"appearance":      func(b *builder, v value) { b.NoAppearance = v.Has("none") },
		"field-sizing":    func(b *builder, v value) { b.SizedByContent = v.Has("content") },

		"-webkit-border-horizontal-spacing": func(b *builder, v value) { b.BorderSpacingX = max(math.Floor(v[0].N), 0) },
		"-webkit-border-vertical-spacing":   func(b *builder, v value) { b.BorderSpacingY = max(math.Floor(v[0].N), 0) },
		"contain-intrinsic-width":           func(b *builder, v value) { b.IntrinsicWidth = sizeOf(v[len(v)-1]) },
		"contain-intrinsic-height":          func(b *builder, v value) { b.IntrinsicHeight = sizeOf(v[len(v)-1]) },
	}
}

func sideSetters() map[string]setter {
	table := map[string]setter{}
	for i, side := range sideNames {
		table[side] = func(b *builder, v value) { b.Inset[i] = lengthOf(v[0]) }
		table["margin-"+side] = func(b *builder, v value) { b.Margin[i] = lengthOf(v[0]) }
		table["padding-"+side] = func(b *builder, v value) { b.Padding[i] = sizeOf(v[0]) }
		table["scroll-margin-"+side] = func(b *builder, v value) { b.scrollInsets().Margin[i] = lengthOf(v[0]) }
		table["scroll-padding-"+side] = func(b *builder, v value) { b.scrollInsets().Padding[i] = sizeOf(v[0]) }
		table["border-"+side+"-width"] = func(b *builder, v value) { b.borderWidths[i] = v }
		table["border-"+side+"-style"] = func(b *builder, v value) {
			b.BorderHidden[i], b.borderDrawn[i] = v.Has("hidden"), !v.Has("hidden") && !v.Has("none")
		}
	}
	for i, corner := range [...]string{"top-left", "top-right", "bottom-right", "bottom-left"} {
		table["border-"+corner+"-radius"] = func(b *builder, v value) {
			if v[0].Kind == property.Number && v[0].N == 0 {
				return
			}
			if b.Radii == nil {
				b.Radii = new([4][2]Length)
			}
			b.Radii[i] = [2]Length{sizeOf(v[0]), sizeOf(v[len(v)-1])}
		}
	}
	return table
}

func (b *builder) scrollInsets() *ScrollInsets {
	if b.Scroll == nil {
		b.Scroll = &ScrollInsets{Padding: initialStyle.Inset}
	}
	return b.Scroll
}

// itemSetters are for flex, grid and multi-column containers and their items.
func itemSetters() map[string]setter {
	return map[string]setter{
		"flex-direction": func(b *builder, v value) {
			b.FlexDirection = among[FlexDirection](v, "row", "row-reverse", "column", "column-reverse")
		},
		"flex-wrap":         func(b *builder, v value) { b.FlexWrap = among[FlexWrap](v, "nowrap", "wrap", "wrap-reverse") },
		"flex-grow":         func(b *builder, v value) { b.FlexGrow = max(v[0].N, 0) },
		"flex-shrink":       func(b *builder, v value) { b.FlexShrink = max(v[0].N, 0) },
		"flex-basis":        func(b *builder, v value) { b.FlexBasis = sizeOf(v[0]) },
		"order":             func(b *builder, v value) { b.Order = integer(v) },
		"justify-content":   func(b *builder, v value) { b.JustifyContent = alignment(v) },
		"align-content":     func(b *builder, v value) { b.AlignContent = alignment(v) },
		"justify-items":     func(b *builder, v value) { b.JustifyItems = alignment(v) },
		"align-items":       func(b *builder, v value) { b.AlignItems = alignment(v) },
		"justify-self":      func(b *builder, v value) { b.JustifySelf = alignment(v) },
		"align-self":        func(b *builder, v value) { b.AlignSelf = alignment(v) },
		"row-gap":           func(b *builder, v value) { b.RowGap = sizeOf(v[0]) },
		"column-gap":        func(b *builder, v value) { b.ColumnGap = sizeOf(v[0]) },
		"column-count":      func(b *builder, v value) { b.ColumnCount = max(integer(v), 0) },
		"column-width":      func(b *builder, v value) { b.ColumnWidth = sizeOf(v[0]) },
		"break-inside":      func(b *builder, v value) { b.AvoidBreak = v.Has("avoid") || v.Has("avoid-column") },
		"grid-row-start":    func(b *builder, v value) { b.gridArea().RowStart = gridLine(v) },
		"grid-row-end":      func(b *builder, v value) { b.gridArea().RowEnd = gridLine(v) },
		"grid-column-start": func(b *builder, v value) { b.gridArea().ColumnStart = gridLine(v) },
		"grid-column-end":   func(b *builder, v value) { b.gridArea().ColumnEnd = gridLine(v) },
	}
}

func fontSetters() map[string]setter {
	return map[string]setter{
		"font-style":              func(b *builder, v value) { b.Font.Italic = !v.Has("normal") },
		"font-kerning":            func(b *builder, v value) { b.Font.NoKerning = v.Has("none") },
		"font-variant-numeric":    func(b *builder, v value) { b.Font.Tabular = v.Has("tabular-nums") },
		"font-variant-ligatures":  func(b *builder, v value) { b.Font.NoLigatures = v.Has("none") || v.Has("no-common-ligatures") },
		"font-feature-settings":   func(b *builder, v value) { b.Font.Features = v.String() },
		"font-variation-settings": func(b *builder, v value) { b.Font.Variations = v.String() },
	}
}

func textSetters() map[string]setter {
	return map[string]setter{
		"writing-mode":   func(b *builder, v value) { b.Vertical = !v.Has("horizontal-tb") && !v.Has("lr") && !v.Has("lr-tb") },
		"text-indent":    func(b *builder, v value) { b.TextIndent = lengthOf(v[0]) },
		"text-wrap-mode": func(b *builder, v value) { b.NoWrap = v.Has("nowrap") },
		"word-spacing":   func(b *builder, v value) { b.WordSpacing = lengthOf(v[0]).Resolve(b.Font.Size) },
		"tab-size":       func(b *builder, v value) { b.TabSize, b.TabInPixels = v[0].N, v[0].Text == "px" },
		"text-overflow":  func(b *builder, v value) { b.Ellipsis = v.Has("ellipsis") },
		"unicode-bidi":   func(b *builder, v value) { b.UnicodeBidi = among[UnicodeBidi](v, bidis...) },
		"letter-spacing": func(b *builder, v value) {
			b.LetterSpacing = lengthOf(v[0]).Resolve(b.Font.Size)
			b.Font.Spaced = b.LetterSpacing != 0
		},
		"text-align": func(b *builder, v value) {
			if !strings.HasSuffix(v[0].Text, "match-parent") {
				b.TextAlign = among[TextAlign](v, textAligns...)
			}
		},
		"text-transform": func(b *builder, v value) {
			b.TextTransform = among[TextTransform](v, "none", "capitalize", "uppercase", "lowercase")
		},
		"white-space-collapse": func(b *builder, v value) {
			b.WhiteSpace = among[WhiteSpace](v, "collapse", "preserve", "preserve-breaks", "break-spaces")
		},
		"word-break": func(b *builder, v value) {
			b.WordBreak, b.breaksWords = among[WordBreak](v, "normal", "break-all", "keep-all"), v.Has("break-word")
		},
		"overflow-wrap": func(b *builder, v value) { b.OverflowWrap = among[OverflowWrap](v, "normal", "break-word", "anywhere") },
		"vertical-align": func(b *builder, v value) {
			b.VerticalAlign = among[VerticalAlign](v, verticalAligns...)
			if v.Keyword() == "" {
				b.VerticalAlign, b.BaselineShift = VerticalLength, lengthOf(v[0])
			}
		},
		"list-style-type":     func(b *builder, v value) { b.ListStyleType = v.String() },
		"list-style-position": func(b *builder, v value) { b.ListStyleInside = v.Has("inside") },
		"content":             func(b *builder, v value) { b.Content = contentOf(v) },
	}
}

// effectSetters are for what paints, clips and contains.
func effectSetters() map[string]setter {
	stacksUnless := func(keyword string) setter {
		return func(b *builder, v value) { b.Stacks = b.Stacks || v.Keyword() != keyword }
	}
	containsUnless := func(keyword string) setter {
		return func(b *builder, v value) { b.ContainsFixed = b.ContainsFixed || v.Keyword() != keyword }
	}
	return map[string]setter{
		"visibility":          func(b *builder, v value) { b.Visibility = among[Visibility](v, "visible", "hidden", "collapse") },
		"pointer-events":      func(b *builder, v value) { b.PointerEvents = among[PointerEvents](v, pointerEvents...) },
		"cursor":              func(b *builder, v value) { b.PointerCursor = v[len(v)-1].Is("pointer") },
		"interactivity":       func(b *builder, v value) { b.Inert = b.Inert || v.Has("inert") },
		"opacity":             func(b *builder, v value) { b.Opacity = min(max(v[0].Resolve(1), 0), 1) },
		"z-index":             func(b *builder, v value) { b.ZIndex, b.HasZIndex = integer(v), v.Keyword() == "" },
		"backface-visibility": func(b *builder, v value) { b.BackfaceHidden = v.Has("hidden") },
		"clip":                func(b *builder, v value) { b.clip = v[0].Args },
		"clip-path":           func(b *builder, v value) { b.ClipPath = shapeOf(v) },
		"contain":             func(b *builder, v value) { b.Contain = containment(v) },
		"will-change":         (*builder).setWillChange,
		"content-visibility": func(b *builder, v value) {
			b.ContentVisibility = among[ContentVisibility](v, "visible", "auto", "hidden")
		},
		"container-type": func(b *builder, v value) { b.ContainerType = among[ContainerType](v, "normal", "inline-size", "size") },

		"transform translate rotate scale":               func(b *builder, v value) { b.transformed = b.transformed || !v.Has("none") },
		"filter backdrop-filter perspective offset-path": containsUnless("none"),
		"transform-style": func(b *builder, v value) {
			b.Preserves3D = v.Has("preserve-3d")
			b.ContainsFixed = b.ContainsFixed || b.Preserves3D
		},
		"mask-image view-transition-name": stacksUnless("none"),
		"mix-blend-mode":                  stacksUnless("normal"),
		"isolation":                       stacksUnless("auto"),
	}
}

func (b *builder) setWillChange(v value) {
	for _, p := range v {
		switch p.Text {
		case "transform", "translate", "rotate", "scale", "perspective", "filter", "backdrop-filter", "contain":
			b.ContainsFixed = true
		case "opacity", "isolation", "mix-blend-mode", "clip-path", "mask", "mask-image", "position":
			b.Stacks = true
		}
	}
}

func containment(v value) (c Contain) {
	for _, p := range v {
		c |= map[string]Contain{
			"inline-size": ContainWidth, "size": ContainWidth | ContainHeight, "layout": ContainLayout, "paint": ContainPaint,
			"content": ContainLayout | ContainPaint, "strict": ContainWidth | ContainHeight | ContainLayout | ContainPaint,
		}[p.Text]
	}
	return c
}

func contentOf(v value) *Content {
	if v.Has("normal") || v.Has("none") {
		return nil
	}
	c := new(Content)
	for _, p := range v {
		switch {
		case p.Is("/"): // what follows is for speech
			return c
		case p.Kind == property.String:
			c.Text += p.Text
		case p.Kind == property.URL:
			c.Image = p.Text
		case p.Is("open-quote"):
			c.Text += "“"
		case p.Is("close-quote"):
			c.Text += "”"
		case strings.HasPrefix(p.Text, "counter"):
			c.Text += "1"
		}
	}
	return c
}
