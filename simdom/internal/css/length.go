package css

// A Length is a computed length, percentage or calculation on the two, or a
// keyword that stands in for one. The zero value is 0px.
type Length struct {
	Kind LengthKind
	// The length is pixels plus a share of the base, unless there is a formula.
	relative      bool
	pixels, share float32
	formula       *quantity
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
		return l.formula.resolve(metrics{}, base)
	}
	return float64(l.pixels) + float64(l.share)*base/100
}
