package font

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Shorthand is a value of the font property where there is no cascade: on a canvas, and for loading fonts.
type Shorthand struct {
	Italic, SmallCaps bool
	Weight            int
	Size              float64 // in pixels
	Families          []string
}

var shorthandSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*((?:(?:normal|italic|oblique|small-caps|bold|bolder|lighter|[a-z-]*(?:condensed|expanded)|\d+)\s+)*)` +
		`([\d.]+(?:[a-z]+|%)|(?:xx?-)?(?:small|large)|medium)(?:\s*/\s*\S+)?\s+([^\d\s].*?)\s*$`)
})

// ParseShorthand reads a value such as "bold 12px Arial, serif". Relative sizes go by the inherited one.
func ParseShorthand(text string, inherited float64) (Shorthand, bool) {
	groups := shorthandSyntax().FindStringSubmatch(text)
	if groups == nil {
		return Shorthand{}, false
	}
	s := Shorthand{Weight: 400, Size: Pixels(groups[2], inherited)}
	for word := range strings.FieldsSeq(strings.ToLower(groups[1])) {
		weight, _ := strconv.Atoi(word)
		s.Weight = cmp.Or(weight, map[string]int{"bold": 700, "bolder": 700, "lighter": 100}[word], s.Weight)
		s.Italic = s.Italic || word == "italic" || word == "oblique"
		s.SmallCaps = s.SmallCaps || word == "small-caps"
	}
	for family := range strings.SplitSeq(groups[3], ",") {
		s.Families = append(s.Families, strings.Trim(family, ` "'`))
	}
	return s, !slices.Contains(s.Families, "")
}

// Pixels returns a length or a size's keyword in pixels, or 0 for any other text.
func Pixels(length string, em float64) float64 {
	length = strings.ToLower(length)
	unit := strings.TrimLeft(length, "-+.0123456789")
	n, err := strconv.ParseFloat(strings.TrimSuffix(length, unit), 64)
	if err != nil {
		return map[string]float64{"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}[length]
	}
	return n * map[string]float64{"px": 1, "pt": 4.0 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "rem": 16, "em": em, "%": em / 100}[unit]
}

// String returns the value as a canvas reads it back.
func (s Shorthand) String() string {
	var words, families []string
	if s.Italic {
		words = append(words, "italic")
	}
	if s.Weight != 400 {
		words = append(words, strings.Replace(strconv.Itoa(s.Weight), "700", "bold", 1))
	}
	if s.SmallCaps {
		words = append(words, "small-caps")
	}
	for _, family := range s.Families {
		if strings.Contains(family, " ") {
			family = `"` + family + `"`
		}
		families = append(families, family)
	}
	return strings.Join(append(words, strconv.FormatFloat(s.Size, 'g', 6, 64)+"px", strings.Join(families, ", ")), " ")
}
