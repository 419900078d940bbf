package layout

import (
	"math"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
)

// A typeface is the font that a style comes to.
type typeface struct {
	font.Font
	family string // the first that the style names, in lower case
}

func newTypeface(f css.Font) *typeface {
	var families []string
	for name := range f.Families() {
		families = append(families, name)
	}
	face := &typeface{Font: font.Match(families, int(f.Weight), f.Italic).At(f.Size)}
	if len(families) > 0 {
		face.family = strings.ToLower(families[0])
	}
	return face
}

func (d *Document) typeface(f css.Font) *typeface {
	face := d.fonts[f]
	if face == nil {
		if d.fonts == nil {
			d.fonts = map[css.Font]*typeface{}
		}
		face = newTypeface(f)
		d.fonts[f] = face
	}
	return face
}

func (b *Box) typeface() *typeface {
	switch {
	case b.font != nil:
	case b.owner != nil && b.owner.node != nil && b.owner.style.Font == b.style.Font:
		b.font = b.owner.typeface()
	default:
		b.font = b.doc.typeface(b.style.Font)
	}
	return b.font
}

// capHeight is the height of capitals in em, near enough for all of the fonts.
const capHeight = 0.66

// FontMetrics implements [css.Layout].
func (d *Document) FontMetrics(f css.Font) css.FontMetrics {
	face := d.typeface(f)
	return css.FontMetrics{
		XHeight: face.XHeight(), ZeroAdvance: face.ZeroWidth(), CapHeight: capHeight * f.Size,
		NormalLineHeight: normalSpan(face.Font).height(),
	}
}

// A span is how far something reaches above and below a baseline.
type span struct{ above, below float64 }

// noSpan is what a line starts with.
var noSpan = span{-unlimited, -unlimited}

func (s span) height() float64           { return s.above + s.below }
func (s span) union(o span) span         { return span{max(s.above, o.above), max(s.below, o.below)} }
func (s span) lowered(down float64) span { return span{s.above - down, s.below + down} }

// spanOf shares the leading of a line height above and below a font's glyphs.
func spanOf(f font.Font, lineHeight float64) span {
	above := f.Ascent + math.Floor((lineHeight-f.Ascent-f.Descent)/2)
	return span{above, lineHeight - above}
}

func normalSpan(f font.Font) span { return spanOf(f, f.Ascent+f.Descent+f.LineGap) }

// lineSpan is what the box's own text takes of a line.
func (b *Box) lineSpan() span {
	if b.style.LineHeight.Normal {
		return normalSpan(b.typeface().Font)
	}
	return spanOf(b.typeface().Font, snap(b.style.LineHeight.Pixels))
}
