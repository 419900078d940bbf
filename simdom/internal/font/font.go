// Package font measures text as Chromium does on Debian, with the Liberation
// and DejaVu fonts and with a page's own. It knows advances, kerning and line
// metrics, but no glyphs, and reads no font of the machine that it runs on.
package font

import (
	"math"
	"strings"
)

// installed maps each name that Chromium finds a font for to that font's tables.
var installed = map[string]string{
	"serif": serif, "times": serif, "times new roman": serif, "tinos": serif, "liberation serif": serif, "-webkit-body": serif,
	"sans-serif": sans, "arial": sans, "helvetica": sans, "arimo": sans, "liberation sans": sans,
	"courier": mono, "courier new": mono, "cousine": mono, "liberation mono": mono,
	"system-ui": system, "sans": system, "dejavu sans": system,
	"monospace": "DejaVuSansMono", "dejavu sans mono": "DejaVuSansMono",
	"dejavu serif": "DejaVuSerif",
}

const (
	serif  = "LiberationSerif"
	sans   = "LiberationSans"
	mono   = "LiberationMono"
	system = "DejaVuSans"
)

// boldFrom is the least weight that takes a bold face.
const boldFrom = 600

// Installed returns the face of a family, or nil if Chromium has none for it.
func Installed(family string, weight int, italic bool) *Face {
	name, ok := installed[strings.ToLower(family)]
	if !ok {
		return nil
	}
	if weight >= boldFrom {
		name += "Bold"
	}
	if slanted := faces()[name+"Italic"]; italic && slanted != nil {
		return slanted()
	}
	return faces()[name]()
}

// Local returns the face that local() finds by a font's full or PostScript name, or nil.
func Local(name string) *Face {
	name = strings.NewReplacer(" ", "", "-", "", "regular", "", "oblique", "italic").Replace(strings.ToLower(name))
	for table, read := range faces() {
		if strings.ToLower(table) == name {
			return read()
		}
	}
	return nil
}

// Match returns the face for a font-family list, whose names are unquoted.
func Match(families []string, weight int, italic bool) *Face {
	for _, family := range families {
		if face := Installed(family, weight, italic); face != nil {
			return face
		}
	}
	return Installed("serif", weight, italic)
}

// A Font is a face at a size. All its measures are in CSS pixels.
type Font struct {
	// Ascent, Descent and LineGap are whole numbers. Their sum is the normal line height.
	Ascent, Descent, LineGap float64

	face  *Face
	size  float64
	scale float64 // pixels to a font unit
	stack *stack  // nil unless it is made of several
}

// maxSize is the largest font that Chromium draws.
const maxSize = 10000

// At returns the face at a size in pixels.
func (f *Face) At(size float64) Font {
	// Chromium keeps two decimals of a size, and FreeType six binary places of those.
	size = math.Floor(float64(float32(min(size, maxSize))*100)) / 100
	size = math.Floor(size*64) / 64
	scale := size / float64(f.UnitsPerEm)
	return Font{
		Ascent:  math.Round(float64(f.Ascent) * scale),
		Descent: math.Round(float64(f.Descent) * scale),
		LineGap: math.Round(float64(f.LineGap) * scale),
		face:    f, size: size, scale: scale,
	}
}

// XHeight is the length of 1ex.
func (f Font) XHeight() float64 { return float64(f.face.XHeight) * f.scale }

// ZeroWidth is the length of 1ch.
func (f Font) ZeroWidth() float64 { return f.Advance('0') }

// AverageWidth is what the font states as the width of an average character.
func (f Font) AverageWidth() float64 { return float64(f.face.AverageWidth) * f.scale }

// MaxWidth is the width of a box that holds any of the font's glyphs.
func (f Font) MaxWidth() float64 { return float64(f.face.MaxWidth) * f.scale }

// Width is how far a line of text advances, with kerning.
func (f Font) Width(text string) float64 {
	switch {
	case f.stack != nil:
		return f.stack.width(text)
	case f.face.shaper != nil:
		return f.face.shaper.width(text) * f.scale
	}
	width, before := 0.0, rune(0)
	for _, r := range text {
		width += f.Advance(r) + f.Kerning(before, r)
		before = r
	}
	return width
}

// ASCIIWidth is a quick Width for some printable ASCII that follows a character. It reports whether text is that.
func (f *Font) ASCIIWidth(before rune, text string) (float64, bool) {
	if before >= ascii || text == "" || f.Shapes() {
		return 0, false
	}
	units := 0
	for i := range len(text) {
		c := rune(text[i])
		if c < ' ' || c >= ascii {
			return 0, false
		}
		units += int(f.face.asciiAdvances[c]) + int(f.face.asciiKerning[before][c])
		before = c
	}
	return float64(units) * f.scale, true
}

// Advance is the width of one character.
func (f Font) Advance(r rune) float64 {
	switch {
	case f.Shapes():
		return f.Width(string(r))
	case r < ascii:
		return float64(f.face.asciiAdvances[r]) * f.scale
	case isAttached(r):
		return 0
	}
	if units, ok := f.face.advance(r); ok {
		return float64(units) * f.scale
	}
	fallback := Fallback(f.size)
	if units, ok := fallback.face.advance(r); ok {
		return float64(units) * fallback.scale
	}
	return float64(f.face.MissingWidth) * f.scale
}

// Kerning is what a pair of characters adds to the sum of their advances.
func (f Font) Kerning(left, right rune) float64 {
	if f.Shapes() && left != 0 {
		return f.Width(string(left)+string(right)) - f.Advance(left) - f.Advance(right)
	}
	return float64(f.face.kerning(left, right)) * f.scale
}

// Fallback is the font that draws the characters that all others lack.
func Fallback(size float64) Font { return faces()[system]().At(size) }

// Other returns the font that draws a character, if that is not f's own. It may make the line taller.
func (f *Font) Other(r rune) (other Font, ok bool) {
	switch {
	case r < ascii && f.stack == nil, isAttached(r):
	case f.stack != nil:
		found := f.stack.fontFor(r)
		return *found, found != f.stack.primary
	case !f.face.has(r) && faces()[system]().has(r):
		return Fallback(f.size), true
	}
	return Font{}, false
}

// Shapes reports whether text may be narrower or wider than its pairs of characters make it.
func (f *Font) Shapes() bool { return f.stack != nil || f.face.shaper != nil }
