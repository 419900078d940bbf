package svg

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// An attribute is the Go side of an animated value, and of the value itself. No
// animation changes it here.
type attribute struct {
	element *dom.Node
	name    string
}

func (a attribute) text() string {
	if a.name == "href" && !a.element.HasAttr("href") {
		return a.element.Attr("xlink:href")
	}
	return a.element.Attr(a.name)
}

func (a attribute) setText(text string) { a.element.SetAttr(a.name, text) }

// deriveAnimated makes a property such as a circle's r, which stands for the attribute of its name.
func deriveAnimated(_ *js.Class, listed surface.Member) (js.Member, bool) {
	if listed.Kind != surface.Object || !slices.Contains([]string{"SVGAnimatedString", "SVGAnimatedLength", "SVGAnimatedRect"}, listed.Detail) {
		return js.Member{}, false
	}
	name := strings.TrimSuffix(listed.Name, "Name") // of className
	return js.Cached(func(r *js.Realm, n *dom.Node) js.Value { return r.Create(listed.Detail, attribute{n, name}) }), true
}

func animatedStringMembers() js.Members {
	return js.Members{"baseVal": js.TextProp(attribute.text, attribute.setText), "animVal": js.Prop(attribute.text)}
}

func animated(className string) js.Members {
	value := js.Cached(func(r *js.Realm, a attribute) js.Value { return r.Create(className, a) })
	return js.Members{"baseVal": value, "animVal": value}
}

// lengthUnits are in the order of SVGLength's unit types, from 1, with their sizes
// in pixels. Those of size 0 depend on a font or a viewport.
var lengthUnits = []struct {
	name   string
	pixels float64
}{{"", 1}, {"%", 0}, {"em", 0}, {"ex", 0}, {"px", 1}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {"in", 96}, {"pt", 96.0 / 72}, {"pc", 16}}

func (a attribute) lengthText() string {
	if a.element.LocalName() == "svg" && (a.name == "width" || a.name == "height") {
		return cmp.Or(dom.TrimSpace(a.text()), "100%")
	}
	return cmp.Or(dom.TrimSpace(a.text()), "0")
}

// length returns the number and the index of its unit.
func (a attribute) length() (number float64, unit int) {
	for i, u := range lengthUnits {
		digits, ok := strings.CutSuffix(a.lengthText(), u.name)
		if number, err := strconv.ParseFloat(digits, 32); ok && err == nil {
			return number, i
		}
	}
	return 0, 0
}

func lengthMembers() js.Members {
	return js.Members{
		"valueAsString": js.TextProp(attribute.lengthText, attribute.setText),
		"unitType": js.Prop(func(a attribute) int {
			_, unit := a.length()
			return unit + 1
		}),
		"valueInSpecifiedUnits": js.GetSet(func(_ *js.Realm, a attribute) js.Value {
			number, _ := a.length()
			return number
		}, func(_ *js.Realm, a attribute, v goja.Value) {
			_, unit := a.length()
			a.setText(v.ToNumber().String() + lengthUnits[unit].name)
		}),
		"value": js.GetSet(func(r *js.Realm, a attribute) js.Value {
			number, unit := a.length()
			if number != 0 && lengthUnits[unit].pixels == 0 {
				r.Unsupported("SVGLength.value in " + lengthUnits[unit].name)
			}
			return float64(float32(number * lengthUnits[unit].pixels))
		}, func(_ *js.Realm, a attribute, v goja.Value) { a.setText(v.ToNumber().String()) }),
	}
}

func rectMembers() js.Members {
	sides := func(a attribute) []string {
		if given := dom.Tokens(strings.ReplaceAll(a.text(), ",", " ")); len(given) == 4 {
			return given
		}
		return []string{"0", "0", "0", "0"}
	}
	ms := js.Members{}
	for i, name := range []string{"x", "y", "width", "height"} {
		ms[name] = js.GetSet(func(_ *js.Realm, a attribute) js.Value {
			number, _ := strconv.ParseFloat(sides(a)[i], 32)
			return number
		}, func(_ *js.Realm, a attribute, v goja.Value) {
			changed := sides(a)
			changed[i] = v.ToNumber().String()
			a.setText(strings.Join(changed, " "))
		})
	}
	return ms
}

// NewRect returns an SVGRect, as getBBox gives.
func NewRect(r *js.Realm, x, y, width, height float64) js.Value {
	a := attribute{env.Document(r).CreateElementNS(dom.Name{Namespace: dom.SVGNamespace, Local: "g"}), "value"}
	a.setText(fmt.Sprint(x, y, width, height))
	return r.Create("SVGRect", a)
}
