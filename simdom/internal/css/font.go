package css

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

const (
	defaultFontSize = 16
	// monospaceSize is the default for text whose only family is monospace.
	monospaceSize = 13
	maxFontSize   = 10000
	// minRelativeSize is the least that text is drawn at, unless the page has asked for a fixed size.
	minRelativeSize = 6
)

// Families yields each family's name, and whether it is a generic one such as serif.
func (f Font) Families() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for _, t := range valueTokens.Get(f.Family, syntax.Tokenize) {
			named := t.Kind == syntax.Ident || t.Kind == syntax.String
			if named && !yield(t.Value(), syntax.HasWord(property.GenericFamilies, t.Word())) {
				return
			}
		}
	}
}

// A fontBasis says how a font's size came about, which decides whether it follows a change of family.
type fontBasis struct {
	// keyword is the place in sizeKeywords, from 1, or 0 for a size that is no keyword.
	keyword  int8
	absolute bool
}

var (
	sizeKeywords = []string{"xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"}
	// keywordSizes are for a proportional font, and for monospace.
	keywordSizes = [2][8]float64{{9, 10, 13, 16, 18, 24, 32, 48}, {9, 10, 12, 13, 16, 20, 26, 39}}
	mediumSize   = fontBasis{keyword: 4}
)

// setFont sets what the other lengths are relative to. s starts with the parent's values.
func (c *computed) setFont(s *Style) {
	known, parent := common(), &initialStyle
	c.fontBasis = mediumSize
	if c.parent != nil {
		parent, c.fontBasis = c.parent.typed(), c.parent.fontBasis
	}
	s.Font.Size = parent.em
	if v := c.declared(known.fontFamily); v != nil {
		s.Font.Family = v.String()
	}
	if v := c.declared(known.fontSize); v != nil {
		c.setFontSize(s, v, parent)
	}
	mono, wasMono := s.Font.Family == "monospace", parent.Font.Family == "monospace"
	switch basis := c.fontBasis; {
	case basis.keyword > 0 && mono:
		s.Font.Size = keywordSizes[1][basis.keyword-1]
	case basis.keyword > 0:
		s.Font.Size = keywordSizes[0][basis.keyword-1]
	case basis.absolute || mono == wasMono:
	case mono:
		s.Font.Size *= float64(monospaceSize) / defaultFontSize
	default:
		s.Font.Size *= float64(defaultFontSize) / monospaceSize
	}
	s.em = s.Font.Size
	if !c.fontBasis.absolute && s.em > 0 {
		s.Font.Size = max(s.em, minRelativeSize)
	}
	if v := c.declared(known.fontWeight); v != nil {
		s.Font.Weight = fontWeight(v.Compute(valueContext{c, c}), parent.Font.Weight)
	}
	c.setLineHeight(s, parent)
}

// declared returns the specified value of an inherited property, or nil if nothing changes it.
func (c *computed) declared(p *property.Property) property.Value {
	if w := c.winner(p); w != nil {
		return c.valueOf(w)
	}
	return nil
}

// A fontContext computes the lengths that set a font, which are relative to another style.
type fontContext struct {
	valueContext
	relativeTo *Style
}

func (in fontContext) Unit(name string) float64 {
	if in.lengths.parent == nil && name[0] == 'r' {
		name = name[1:]
	}
	return in.lengths.unit(name, in.relativeTo)
}

func (c *computed) setFontSize(s *Style, v property.Value, parent *Style) {
	size, keyword := parent.em, strings.TrimPrefix(v.Keyword(), "-webkit-")
	c.fontBasis.keyword = int8(slices.Index(sizeKeywords, keyword) + 1)
	switch {
	case c.fontBasis.keyword > 0:
		c.fontBasis.absolute = false
	case keyword == "larger":
		size *= 1.2
	case keyword == "smaller":
		size /= 1.2
	case keyword == "":
		size = v.Compute(fontContext{valueContext{c, c}, parent})[0].Resolve(size)
		c.fontBasis.absolute = c.fontBasis.absolute || !syntax.HasWord("em ex ch %", v[0].Text)
	}
	s.Font.Size = float64(float32(min(max(size, 0), maxFontSize)))
}

func fontWeight(v property.Value, inherited float64) float64 {
	steps := func(limits [3]float64, weights [4]float64) float64 {
		i, _ := slices.BinarySearch(limits[:], math.Nextafter(inherited, math.Inf(1)))
		return weights[i]
	}
	switch v.Keyword() {
	case "normal":
		return 400
	case "bold":
		return 700
	case "bolder":
		return steps([3]float64{350, 550, 900}, [4]float64{400, 700, 900, inherited})
	case "lighter":
		return steps([3]float64{100, 550, 750}, [4]float64{inherited, 100, 400, 700})
	}
	return min(max(v[0].N, 1), 1000)
}

func (c *computed) setLineHeight(s, parent *Style) {
	if v := c.declared(common().lineHeight); v != nil {
		// An em is the style's own, and an lh the parent's.
		relativeTo := &Style{Inherited: Inherited{Font: s.Font, em: s.em, LineHeight: parent.LineHeight}}
		height := v.Compute(fontContext{valueContext{c, c}, relativeTo})[0]
		switch {
		case height.Is("normal"):
			s.LineHeight = LineHeight{Normal: true}
		case height.Kind == property.Number && height.Text == "":
			s.LineHeight = LineHeight{factor: max(height.N, 0)}
		case height.Text == "%": // Chrome drops its fraction
			s.LineHeight = LineHeight{Pixels: max(math.Trunc(height.N), 0) * s.Font.Size / 100}
		default:
			s.LineHeight = LineHeight{Pixels: max(height.Resolve(s.Font.Size), 0)}
		}
	}
	if s.LineHeight.factor > 0 {
		s.LineHeight.Pixels = s.LineHeight.factor * s.Font.Size
	}
}

// unit gives the size of a relative unit, for the font of s.
func (c *computed) unit(name string, s *Style) float64 {
	switch name {
	case "em", "ic":
		return s.em
	case "ex":
		return c.doc.fontMetrics(s.Font).XHeight
	case "ch":
		return c.doc.fontMetrics(s.Font).ZeroAdvance
	case "cap":
		return c.doc.fontMetrics(s.Font).CapHeight
	case "lh":
		if s.LineHeight.Normal {
			return c.doc.fontMetrics(s.Font).NormalLineHeight
		}
		return s.LineHeight.Pixels
	}
	if own, ok := strings.CutPrefix(name, "r"); ok {
		for c.parent != nil {
			c = c.parent
		}
		return c.unit(own, c.typed())
	}
	size := c.doc.Viewport
	if axis, ok := strings.CutPrefix(name, "cq"); ok {
		name = "v" + axis
		if container := c.parent.container("", ContainerInlineSize); container != nil {
			size.Width = container.containerSize().Width
		}
		if container := c.parent.container("", ContainerSize); container != nil {
			size.Height = container.containerSize().Height
		}
	}
	return viewportUnit(name, size)
}

func viewportUnit(name string, size Viewport) float64 {
	_, axis, _ := strings.Cut(name, "v")
	switch axis {
	case "h", "b":
		return size.Height / 100
	case "min":
		return min(size.Width, size.Height) / 100
	case "max":
		return max(size.Width, size.Height) / 100
	}
	return size.Width / 100
}

func (d *Document) fontMetrics(f Font) FontMetrics {
	if d.Layout == nil { // what the standard says to assume
		return FontMetrics{XHeight: f.Size / 2, ZeroAdvance: f.Size / 2, CapHeight: f.Size, NormalLineHeight: f.Size * 1.2}
	}
	return d.Layout.FontMetrics(f, d.FontFaces())
}
