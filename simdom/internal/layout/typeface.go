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

func (d *Document) newTypeface(f css.Font) *typeface {
	var families []string
	var choices []font.Choice
	hasWebFont := false
	installed := func(face *font.Face) font.Choice {
		return font.Choice{Load: func() (font.Font, bool) { return face.At(f.Size), true }}
	}
	for name, generic := range f.Families() {
		families = append(families, name)
		if d.webFonts == nil {
			continue
		}
		if faces := d.webFonts.Match(name, f.Weight, f.Italic); faces != nil && !generic {
			hasWebFont = true
			for _, face := range faces {
				choices = append(choices, font.Choice{Ranges: face.Ranges, Load: func() (font.Font, bool) { return d.loadFont(face, f) }})
			}
		} else if face := font.Installed(name, int(f.Weight), f.Italic); face != nil {
			choices = append(choices, installed(face))
		}
	}
	face := &typeface{}
	if hasWebFont {
		last := font.Choice{Load: func() (font.Font, bool) { return font.Fallback(f.Size), true }}
		face.Font = font.Stack(append(choices, installed(font.Match(nil, int(f.Weight), f.Italic)), last))
	} else {
		face.Font = font.Match(families, int(f.Weight), f.Italic).At(f.Size)
	}
	if len(families) > 0 {
		face.family = strings.ToLower(families[0])
	}
	return face
}

// loadFont returns a web font as a style sets it, and reports whether one of its sources gave it.
func (d *Document) loadFont(rule *css.FontFace, f css.Font) (font.Font, bool) {
	var face *font.Face
	file := rule.File
	for i := 0; i < len(rule.Sources) && file == nil && face == nil; i++ {
		if source := rule.Sources[i]; source.Local != "" {
			face = font.Local(source.Local)
		} else {
			file = d.host.LoadFont(rule.Base, source.URL)
		}
	}
	if file != nil {
		face = file.Face(f.Settings(rule))
	}
	if face == nil {
		return font.Font{}, false
	}
	size := f.Size * rule.SizeAdjust
	sized := face.At(size)
	override := func(metric *float64, em float64) {
		if em >= 0 {
			*metric = math.Round(em * size)
		}
	}
	override(&sized.Ascent, rule.AscentOverride)
	override(&sized.Descent, rule.DescentOverride)
	override(&sized.LineGap, rule.LineGapOverride)
	return sized, true
}

// useFonts notes the document's web fonts. If they are others than before, all text is to be measured anew.
func (d *Document) useFonts(webFonts *css.FontFaces) {
	if webFonts != d.webFonts {
		d.webFonts, d.fonts, d.fontsChanged = webFonts, nil, true
	}
}

// Font returns the font that a style comes to in the document. It lays out nothing.
func (d *Document) Font(f css.Font) font.Font {
	d.useFonts(d.host.Styles().FontFaces())
	return d.typeface(f).Font
}

func (d *Document) typeface(f css.Font) *typeface {
	face := d.fonts[f]
	if face == nil {
		if d.fonts == nil {
			d.fonts = map[css.Font]*typeface{}
		}
		face = d.newTypeface(f)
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
func (d *Document) FontMetrics(f css.Font, webFonts *css.FontFaces) css.FontMetrics {
	d.useFonts(webFonts)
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
