package css

import (
	_ "embed"
	"math/bits"
	"strings"
	"sync"
)

// A property is one of the longhands that the cascade keeps.
type property uint8

// The sides of a box come in the order top, right, bottom, left.
const (
	display property = iota
	visibility
	contentVisibility

	opacity
	positioning
	floating
	direction
	fontSize
	textIndent
	boxSizing
	overflowX
	overflowY
	clip
	clipPath
	transform
	translate
	scale
	animationName
	animationFillMode
	containerType
	containerName
	width
	height
	minWidth
	minHeight
	maxWidth
	maxHeight
	inset
	margin      = inset + 4
	padding     = margin + 4
	borderWidth = padding + 4
	borderStyle = borderWidth + 4

	pointerEvents      = borderStyle + 4
	transitionDuration = pointerEvents + 1
	transitionDelay    = pointerEvents + 2
	animationDuration  = pointerEvents + 3
	animationDelay     = pointerEvents + 4

	// custom stands for all custom properties.
	custom = pointerEvents + 5
)

// A propertySet has a bit for each property.
type propertySet uint64

// each yields the properties in the set.
func (s propertySet) each(yield func(property) bool) {
	for s != 0 && yield(property(bits.TrailingZeros64(uint64(s)))) {
		s &= s - 1
	}
}

func (s propertySet) has(p property) bool { return s&(1<<p) != 0 }

const (
	top = iota
	right
	bottom
	left
)

var sideNames = [4]string{"top", "right", "bottom", "left"}

// A tier is a run of properties that are cascaded together. Every element of a
// page needs the first; few need the others.
type tier uint8

const (
	flowTier   tier = iota // whether there is a box
	boxTier                // where the box is, and how large
	scriptTier             // only for getComputedStyle
	customTier
	tiers
)

var tierStart = [tiers + 1]property{display, opacity, pointerEvents, custom, custom}

func (p property) tier() tier {
	t := flowTier
	for t < customTier && p >= tierStart[t+1] {
		t++
	}
	return t
}

// inherits leaves out font-size, which is passed down in pixels with the box.
func (p property) inherits() bool {
	return p == visibility || p == direction || p == textIndent || p == pointerEvents
}

// A value is a property's parsed value. Nil is the initial value.
type value struct {
	word  string     // a keyword, a function's name, or text that we only hand on
	args  []quantity // a lone number or length, or a function's arguments
	steps []*value   // of a transform
	// wide is set if word is a keyword that all properties take.
	wide bool
}

// or returns the value's word, or initial for the initial value.
func (v *value) or(initial string) string {
	if v == nil {
		return initial
	}
	return v.word
}

// A syntax reads the value of a longhand or shorthand.
type syntax struct {
	longhands []property
	// parse gets tokens without white space, and returns a value for each longhand.
	parse func([]token) ([]*value, bool)
}

type valueParser func([]token) (*value, bool)

var syntaxes = sync.OnceValue(func() map[string]syntax {
	table := map[string]syntax{}
	longhand := func(names string, p property, parse valueParser) {
		for name := range strings.FieldsSeq(names) {
			table[name] = syntax{[]property{p}, func(tokens []token) ([]*value, bool) {
				v, ok := parse(tokens)
				return []*value{v}, ok
			}}
		}
	}
	overflow := keyword("visible hidden clip scroll auto overlay")
	longhand("display", display, parseDisplay)
	longhand("visibility", visibility, keyword("visible hidden collapse"))
	longhand("content-visibility", contentVisibility, keyword("visible hidden auto"))
	longhand("opacity -webkit-opacity", opacity, single(parseFactor))
	longhand("position", positioning, keyword("static relative absolute fixed sticky"))
	longhand("float", floating, keyword("none left right inline-start inline-end"))
	longhand("direction", direction, keyword("ltr rtl"))
	longhand("font-size", fontSize, single(parseFontSize))
	longhand("text-indent", textIndent, signedLength(""))
	longhand("box-sizing -webkit-box-sizing", boxSizing, keyword("content-box border-box"))
	longhand("overflow-x overflow-inline", overflowX, overflow)
	longhand("overflow-y overflow-block", overflowY, overflow)
	longhand("clip", clip, single(parseClip))
	longhand("clip-path -webkit-clip-path", clipPath, parseClipPath)
	longhand("transform -webkit-transform", transform, parseTransform)
	longhand("translate", translate, transformProperty("translate"))
	longhand("scale", scale, transformProperty("scale"))
	longhand("container-type", containerType, parseWords)
	longhand("container-name", containerName, parseWords)
	longhand("width inline-size", width, size("auto "+contentSizes))
	longhand("height block-size", height, size("auto "+contentSizes))
	longhand("min-width min-inline-size", minWidth, size("auto "+contentSizes))
	longhand("min-height min-block-size", minHeight, size("auto "+contentSizes))
	longhand("max-width max-inline-size", maxWidth, size("none "+contentSizes))
	longhand("max-height max-block-size", maxHeight, size("none "+contentSizes))
	longhand("pointer-events", pointerEvents, keyword(
		"auto none all visible visiblepainted visiblefill visiblestroke painted fill stroke bounding-box"))
	longhand("animation-name -webkit-animation-name", animationName, listOf(parseAnimationName))
	longhand("animation-fill-mode -webkit-animation-fill-mode", animationFillMode, listOf(parseFillMode))
	longhand("animation-duration -webkit-animation-duration", animationDuration, listOf(parseTime))
	longhand("animation-delay -webkit-animation-delay", animationDelay, listOf(parseTime))
	longhand("transition-duration -webkit-transition-duration", transitionDuration, listOf(parseTime))
	longhand("transition-delay -webkit-transition-delay", transitionDelay, listOf(parseTime))
	table["overflow"] = repeated(overflow, overflowX, overflowY)
	addSides(table)
	addShorthands(table)
	return table
})

// propertyList names every property of Chromium 156.
//
//go:embed properties.txt
var propertyList string

var propertyNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for name := range strings.FieldsSeq(propertyList) {
		names[name] = true
	}
	return names
})

// IsProperty reports whether Chrome has a property, named with hyphens.
func IsProperty(name string) bool { return isCustom(name) || propertyNames()[lower(name)] }

func isCustom(name string) bool { return len(name) > 2 && strings.HasPrefix(name, "--") }
