package css

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
)

// A FontFace is an @font-face rule, or a FontFace that a script has made.
type FontFace struct {
	Family  string
	Sources []FontSource
	// Base is the URL that those of the sources are relative to, or "" for the document's.
	Base string
	// File is set in place of Sources, if a script gave the bytes.
	File *font.File

	MinWeight, MaxWeight float64
	// Weight is those two as they were written, or "". If it is given, it limits that of a variable font.
	Weight string
	Italic bool
	// Stretch is the width nearest to normal that it has, where 1 is normal.
	Stretch float64
	// Ranges are the first and last code points of unicode-range, or nil for all.
	Ranges [][2]rune

	// SizeAdjust scales the font. The overrides are in em, and negative if the font's own hold.
	SizeAdjust                                       float64
	AscentOverride, DescentOverride, LineGapOverride float64
	Features, Variations                             []font.Setting
}

// A FontSource is one alternative of an @font-face rule's src.
type FontSource struct {
	// URL is as it was written.
	URL string
	// Local is set in place of URL, to a font's name.
	Local string
}

// A fontFaceRule is an @font-face rule, as text.
type fontFaceRule struct {
	group int
	body  string
}

// FontFaces are a document's web fonts, in order. They never change: the document gets others.
type FontFaces struct {
	Rules, Added []FontFace
}

// FontFaces returns the document's web fonts, or nil if it has none.
func (d *Document) FontFaces() *FontFaces {
	sheets := d.sheets()
	if d.tree == nil || d.tree.knowsFonts {
		return d.fonts
	}
	d.tree.knowsFonts = true
	var rules []FontFace
	for _, sheet := range sheets {
		for _, rule := range sheet.fontFaces {
			if sheet.layers[rule.group] == nil {
				continue
			}
			if face := ParseFontFace(rule.body, sheet.sheet.url); face.Family != "" && face.Sources != nil {
				rules = append(rules, face)
			}
		}
	}
	if old := cmp.Or(d.fonts, &FontFaces{}); !reflect.DeepEqual(rules, old.Rules) {
		d.fonts = &FontFaces{rules, old.Added}
	}
	return d.fonts
}

// SetAddedFonts replaces the fonts that scripts have added.
func (d *Document) SetAddedFonts(added []FontFace) {
	d.fonts = &FontFaces{cmp.Or(d.FontFaces(), &FontFaces{}).Rules, added}
	d.Invalidate()
}

// Match returns the faces of a family that are nearest to a style, in the order in which characters try them.
func (l *FontFaces) Match(family string, weight float64, italic bool) []*FontFace {
	var faces []*FontFace
	for _, list := range [][]FontFace{l.Rules, l.Added} {
		for i := range list {
			faces = append(faces, &list[i])
		}
	}
	faces = NearestFaces(faces, func(f *FontFace) *FontFace { return f }, family, weight, italic)
	slices.Reverse(faces)
	return faces
}

// NearestFaces keeps those of some faces that the font matching algorithm picks for a family and a style.
func NearestFaces[T any](faces []T, describe func(T) *FontFace, family string, weight float64, italic bool) (nearest []T) {
	least := math.Inf(1)
	for _, item := range faces {
		face := describe(item)
		if !strings.EqualFold(face.Family, family) {
			continue
		}
		switch distance := face.distance(weight, italic); {
		case distance < least:
			nearest, least = []T{item}, distance
		case distance == least:
			nearest = append(nearest, item)
		}
	}
	return nearest
}

// distance ranks a face: by width, then by slant, then by weight.
func (f *FontFace) distance(weight float64, italic bool) float64 {
	const wrongSide, wrongSlant, wrongWidth = 1e3, 1e4, 1e7
	distance := math.Abs(f.Stretch-1) * wrongWidth
	if f.Italic != italic {
		distance += wrongSlant
	}
	heavier, lighter := f.MinWeight-weight, weight-f.MaxWeight
	switch {
	case heavier > 0 && (weight > 500 || weight >= 400 && f.MinWeight <= 500):
		distance += heavier
	case heavier > 0:
		distance += heavier + 2*wrongSide
	case lighter > 0:
		distance += lighter + wrongSide
	}
	return distance
}

func fontName(tokens []syntax.Token) string {
	var words []string
	for _, t := range syntax.Compact(tokens) {
		words = append(words, t.Value())
	}
	return strings.Join(words, " ")
}

var parsedFaces = syntax.Cache[FontFace]{Budget: 2 << 20}

// ParseFontFace reads the block of an @font-face rule, whose sheet is at base.
func ParseFontFace(body, base string) FontFace {
	face := parsedFaces.Get(body, parseFontFace)
	face.Base = base
	return face
}

func parseFontFace(body string) FontFace {
	values := Descriptors(body)
	percent := func(name string, initial float64) float64 {
		if len(values[name]) == 1 {
			if n, unit, ok := values[name][0].Number(); ok && unit == "%" && n >= 0 {
				return n / 100
			}
		}
		return initial
	}
	face := FontFace{
		Family: fontName(values["font-family"]), Sources: fontSources(values["src"]), Ranges: unicodeRanges(values["unicode-range"]),
		MinWeight: 400, MaxWeight: 400, Stretch: nearestStretch(values["font-stretch"]),
		SizeAdjust: percent("size-adjust", 1), LineGapOverride: percent("line-gap-override", -1),
		AscentOverride: percent("ascent-override", -1), DescentOverride: percent("descent-override", -1),
		Features: fontSettings(values["font-feature-settings"]), Variations: fontSettings(values["font-variation-settings"]),
	}
	if style := values["font-style"]; len(style) > 0 {
		face.Italic = style[0].Word() == "italic" || style[0].Word() == "oblique"
	}
	for i, t := range syntax.Compact(values["font-weight"]) {
		if n, _, ok := t.Number(); ok {
			face.MaxWeight = n
		} else if t.Word() == "bold" {
			face.MaxWeight = 700
		}
		if i == 0 {
			face.MinWeight, face.Weight = face.MaxWeight, syntax.Source(values["font-weight"])
		}
	}
	return face
}

var stretches = map[string]float64{
	"ultra-condensed": 0.5, "extra-condensed": 0.625, "condensed": 0.75, "semi-condensed": 0.875,
	"semi-expanded": 1.125, "expanded": 1.25, "extra-expanded": 1.5, "ultra-expanded": 2,
}

func nearestStretch(tokens []syntax.Token) float64 {
	var ends []float64
	for _, t := range syntax.Compact(tokens) {
		n, _, _ := t.Number()
		ends = append(ends, cmp.Or(n/100, stretches[t.Word()], 1))
	}
	if ends == nil {
		return 1
	}
	return min(max(1, slices.Min(ends)), slices.Max(ends))
}

// fontFormats are those that Chrome asks for.
const fontFormats = "woff2 woff truetype opentype collection woff2-variations woff-variations truetype-variations opentype-variations"

func fontSources(tokens []syntax.Token) (sources []FontSource) {
	for _, item := range syntax.CommaList(tokens) {
		var source FontSource
		format := ""
		for _, t := range item {
			switch {
			case t.Kind == syntax.URL:
				source.URL = t.Value()
			case t.Function() == "local":
				source.Local = fontName(t.Inner)
			case t.Function() == "format":
				format = syntax.Lower(fontName(t.Inner))
			}
		}
		known := syntax.HasWord(fontFormats, format) || format == "" && !strings.HasSuffix(source.URL, ".eot")
		if source.URL != "" && known || source.Local != "" {
			sources = append(sources, source)
		}
	}
	return sources
}

// fontSettings reads font-feature-settings or font-variation-settings.
func fontSettings(tokens []syntax.Token) (settings []font.Setting) {
	for _, item := range syntax.CommaList(tokens) {
		item = syntax.Compact(item)
		if len(item) == 0 || item[0].Kind != syntax.String {
			continue
		}
		setting, last := font.Setting{Tag: item[0].Value(), Value: 1}, item[len(item)-1]
		if n, _, ok := last.Number(); ok || last.Word() == "off" {
			setting.Value = n
		}
		settings = append(settings, setting)
	}
	return settings
}

// Settings returns the axes and the features that a style sets in a web font.
func (f Font) Settings(face *FontFace) (axes, features []font.Setting) {
	weight := f.Weight
	if face.Weight != "" && face.Weight != "auto" {
		weight = min(max(weight, face.MinWeight), face.MaxWeight)
	}
	axes = []font.Setting{{Tag: "wght", Value: weight}, {Tag: "wdth", Value: 100 * face.Stretch}, {Tag: "opsz", Value: f.Size}}
	features = slices.Clone(face.Features)
	if f.Spaced || f.NoLigatures {
		features = append(features, font.Setting{Tag: "liga"}, font.Setting{Tag: "clig"}, font.Setting{Tag: "calt"})
	}
	if f.NoKerning {
		features = append(features, font.Setting{Tag: "kern"})
	}
	if f.Tabular {
		features = append(features, font.Setting{Tag: "tnum", Value: 1})
	}
	axes = slices.Concat(axes, face.Variations, fontSettings(valueTokens.Get(f.Variations, syntax.Tokenize)))
	return axes, append(features, fontSettings(valueTokens.Get(f.Features, syntax.Tokenize))...)
}

// FormatRanges writes a unicode-range.
func FormatRanges(tokens []syntax.Token) string {
	var texts []string
	for _, r := range unicodeRanges(tokens) {
		text := fmt.Sprintf("U+%X", r[0])
		if r[1] != r[0] {
			text += fmt.Sprintf("-%X", r[1])
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ", ")
}

func unicodeRanges(tokens []syntax.Token) (ranges [][2]rune) {
	for _, item := range syntax.CommaList(tokens) {
		var text strings.Builder
		for _, t := range item {
			text.WriteString(t.Raw)
		}
		first, last, isRange := strings.Cut(strings.TrimLeft(text.String(), "Uu+"), "-")
		if !isRange {
			first, last = strings.ReplaceAll(first, "?", "0"), strings.ReplaceAll(first, "?", "f")
		}
		from, fromErr := strconv.ParseInt(first, 16, 32)
		to, toErr := strconv.ParseInt(last, 16, 32)
		if fromErr == nil && toErr == nil {
			ranges = append(ranges, [2]rune{rune(from), rune(to)})
		}
	}
	return ranges
}
