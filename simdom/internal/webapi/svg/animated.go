package svg

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// An attribute is the Go side of an animated value, and of the value itself. No
// animation changes it here.
type attribute struct {
	element *dom.Node
	name    string
	item    *item // set if the value is one of a list, or belongs to no element
}

func (a attribute) text() string {
	if a.item != nil {
		return a.item.text
	}
	if a.name == "href" && !a.element.HasAttr("href") {
		return a.element.Attr("xlink:href")
	}
	return a.element.Attr(a.name)
}

func (a attribute) setText(text string) {
	if a.item == nil {
		a.element.SetAttr(a.name, text)
		return
	}
	a.item.text = text
	if a.item.list != nil {
		a.item.list.store()
	}
}

// free returns a value that belongs to no element.
func free(text string) attribute { return attribute{item: &item{text: text}} }

// animatedTypes are the interfaces that stand for an attribute.
const animatedTypes = `SVGAnimatedString SVGAnimatedLength SVGAnimatedRect SVGAnimatedNumber SVGAnimatedPreserveAspectRatio
	SVGAnimatedLengthList SVGAnimatedTransformList`

// deriveAnimated makes a property such as a circle's r, which stands for the attribute of its name.
func deriveAnimated(_ *js.Class, listed surface.Member) (js.Member, bool) {
	name := strings.TrimSuffix(listed.Name, "Name") // of className
	_, isKeyword := keywords[name]
	switch {
	case listed.Kind != surface.Object:
		return js.Member{}, false
	case listed.Detail == "SVGPointList":
		return js.Cached(func(r *js.Realm, n *dom.Node) js.Value {
			return r.Create(listed.Detail, &list{owner: attribute{element: n, name: "points"}, kind: &points})
		}), true
	case dom.HasToken(animatedTypes, listed.Detail), listed.Detail == "SVGAnimatedEnumeration" && isKeyword:
		return js.Cached(func(r *js.Realm, n *dom.Node) js.Value {
			return r.Create(listed.Detail, attribute{element: n, name: name})
		}), true
	}
	return js.Member{}, false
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
	if a.item == nil && a.element.LocalName() == "svg" && (a.name == "width" || a.name == "height") {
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

// relativeUnit is the size of an em or of one percent, in pixels.
func (a attribute) relativeUnit(r *js.Realm, unit string) float64 {
	if a.element == nil || a.element.Box() == nil || unit == "ex" {
		r.Unsupported("SVGLength.value in " + unit + " of this element")
	}
	if unit == "em" {
		return a.element.Box().Style().Font.Size
	}
	size := viewportSize(a.element)
	switch {
	case a.name == "r":
		return math.Hypot(size.Width, size.Height) / math.Sqrt2 / 100
	case strings.Contains(a.name, "y") || strings.Contains(a.name, "Y") || a.name == "height":
		return size.Height / 100
	}
	return size.Width / 100
}

// viewportSize is what the percentages of an element that has a box refer to.
func viewportSize(n *dom.Node) layout.Size {
	root := owningSVG(n)
	if root == nil {
		return n.Box().ContentBox().Size()
	}
	if view := layout.SVGNumbers(root.Attr("viewBox")); len(view) == 4 {
		return layout.Size{Width: view[2], Height: view[3]}
	}
	return root.Box().ContentBox().Size()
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
			size := lengthUnits[unit].pixels
			if number != 0 && size == 0 {
				size = a.relativeUnit(r, lengthUnits[unit].name)
			}
			return float64(float32(number * size))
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
	return r.Create("SVGRect", free(fmt.Sprint(x, y, width, height)))
}

func animatedNumberMembers() js.Members {
	number := js.Prop(func(a attribute) float64 {
		given := append(layout.SVGNumbers(a.text()), 0)[0]
		if strings.HasSuffix(a.text(), "%") {
			given /= 100
		}
		return float64(float32(given))
	})
	return js.Members{"animVal": number, "baseVal": js.Settable(number, func(_ *js.Realm, a attribute, v goja.Value) {
		a.setText(v.ToNumber().String())
	})}
}
