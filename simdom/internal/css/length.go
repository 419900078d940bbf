package css

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"

// A Length is a computed length, percentage or calculation on the two, or a
// keyword that stands in for one. The zero value is 0px.
type Length struct {
	Kind LengthKind
	// The length is pixels plus a share of the base, unless there is a formula.
	relative      bool
	pixels, share float32
	formula       *property.Part
}

// A LengthKind tells a length from the keywords.
type LengthKind uint8

// The kinds of lengths.
const (
	LengthValue LengthKind = iota // a length, a percentage or a calculation
	LengthAuto
	LengthNone
	LengthMinContent
	LengthMaxContent
	LengthFitContent
	LengthStretch // and -webkit-fill-available
	LengthContent // of flex-basis
	LengthFlex    // of a grid track: see [Length.Flex]
)

// Pixels returns a length of so many pixels.
func Pixels(n float64) Length { return Length{pixels: float32(n)} }

// Percent returns a percentage.
func Percent(n float64) Length { return Length{relative: true, share: float32(n)} }

// IsAuto reports whether l is the keyword auto.
func (l Length) IsAuto() bool { return l.Kind == LengthAuto }

// IsValue reports whether l is not a keyword.
func (l Length) IsValue() bool { return l.Kind == LengthValue }

// IsFixed reports whether l is a length that needs no base.
func (l Length) IsFixed() bool { return l.Kind == LengthValue && !l.relative }

// HasPercent reports whether l depends on a base.
func (l Length) HasPercent() bool { return l.relative }

// Percentage returns the number of a plain percentage, as tables need it.
func (l Length) Percentage() (float64, bool) {
	return float64(l.share), l.relative && l.formula == nil && l.pixels == 0
}

// Flex returns the number of fr in a LengthFlex.
func (l Length) Flex() float64 { return float64(l.share) }

// Resolve returns l in pixels, with percentages of base. A keyword gives 0.
// A calculation may come out negative where the property may not: clamp it.
func (l Length) Resolve(base float64) float64 {
	switch {
	case !l.relative:
		return float64(l.pixels)
	case l.formula != nil:
		return l.formula.Resolve(base)
	}
	return float64(l.pixels) + float64(l.share)*base/100
}

var lengthKeywords = map[string]LengthKind{
	"none": LengthNone, "content": LengthContent, "stretch": LengthStretch, "-webkit-fill-available": LengthStretch,
	"min-content": LengthMinContent, "max-content": LengthMaxContent, "fit-content": LengthFitContent,
	"-webkit-min-content": LengthMinContent, "-webkit-max-content": LengthMaxContent, "-webkit-fit-content": LengthFitContent,
}

// longest is the most pixels that Chrome's layout can hold.
const longest = 1 << 25

// lengthOf converts a computed part. Any other keyword, and what refers to an anchor, is auto.
func lengthOf(p property.Part) Length {
	switch {
	case p.Kind == property.Math:
		return lengthOfMath(p)
	case p.Kind != property.Number:
		return Length{Kind: max(lengthKeywords[p.Text], LengthAuto)}
	case p.Text == "%":
		return Percent(p.N)
	case p.Text == "fr":
		return Length{Kind: LengthFlex, share: float32(p.N)}
	}
	return Pixels(min(max(p.N, -longest), longest))
}

func lengthOfMath(p property.Part) Length {
	if p.Text == "calc" && p.Args[0].Text == "+" {
		terms := p.Args[0].Args
		if len(terms) == 2 && terms[0].Text == "%" && terms[1].Text == "px" {
			return Length{relative: true, share: float32(terms[0].N), pixels: float32(terms[1].N)}
		}
	}
	return Length{relative: true, formula: &p}
}

// sizeOf is lengthOf for a property that can't be negative.
func sizeOf(p property.Part) Length {
	p.N = max(p.N, 0)
	return lengthOf(p)
}
