package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// An enumeration has keywords that scripts see as numbers from 1.
type enumeration struct {
	names   string
	initial int
}

const units = "userSpaceOnUse objectBoundingBox"

// keywords holds the enumerated attributes.
var keywords = map[string]enumeration{
	"clipPathUnits": {units, 1}, "filterUnits": {units, 2}, "gradientUnits": {units, 2}, "primitiveUnits": {units, 1},
	"maskContentUnits": {units, 1}, "maskUnits": {units, 2}, "patternContentUnits": {units, 1}, "patternUnits": {units, 2},
	"lengthAdjust": {"spacing spacingAndGlyphs", 1},
	"markerUnits":  {"userSpaceOnUse strokeWidth", 2},
	"spreadMethod": {"pad reflect repeat", 1},
}

func (e enumeration) number(keyword string) int {
	return cmp.Or(slices.Index(strings.Fields(e.names), keyword)+1, e.initial)
}

func (e enumeration) keyword(r *js.Realm, number goja.Value) string {
	names, i := strings.Fields(e.names), js.ToInt(number)-1
	if i < 0 || i >= len(names) {
		panic(r.NewTypeError("The enumeration value provided is not valid."))
	}
	return names[i]
}

func animatedEnumerationMembers() js.Members {
	number := js.Prop(func(a attribute) int { return keywords[a.name].number(a.text()) })
	return js.Members{"animVal": number, "baseVal": js.Settable(number, func(r *js.Realm, a attribute, v goja.Value) {
		a.setText(keywords[a.name].keyword(r, v))
	})}
}

func aspectRatioMembers() js.Members {
	words := func(a attribute) []string {
		given := append(dom.Tokens(a.text()), "", "")
		return []string{cmp.Or(given[0], "xMidYMid"), cmp.Or(given[1], "meet")}
	}
	word := func(i int, e enumeration) js.Member {
		return js.GetSet(func(_ *js.Realm, a attribute) js.Value { return e.number(words(a)[i]) }, func(r *js.Realm, a attribute, v goja.Value) {
			changed := words(a)
			changed[i] = e.keyword(r, v)
			a.setText(strings.Join(changed, " "))
		})
	}
	return js.Members{
		"align":       word(0, enumeration{"none xMinYMin xMidYMin xMaxYMin xMinYMid xMidYMid xMaxYMid xMinYMax xMidYMax xMaxYMax", 6}),
		"meetOrSlice": word(1, enumeration{"meet slice", 1}),
	}
}
