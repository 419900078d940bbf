package uievents

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A place gives one pair of an event's coordinates.
type place func(r *js.Realm, e *dom.Event) layout.Point

// given returns the coordinates that a script has given an event.
func given(r *js.Realm, e *dom.Event, prefix string) layout.Point {
	number := func(name string) float64 { return r.ToJS(domapi.FieldOf(r, e, name, 0)).ToFloat() }
	return layout.Point{X: number(prefix + "X"), Y: number(prefix + "Y")}
}

func clientPlace(r *js.Realm, e *dom.Event) layout.Point {
	if e.Mouse != nil {
		return e.Mouse.Client
	}
	return given(r, e, "client")
}

func screenPlace(r *js.Realm, e *dom.Event) layout.Point {
	if e.Mouse != nil {
		return e.Mouse.Screen
	}
	return given(r, e, "screen")
}

func pagePlace(r *js.Realm, e *dom.Event) layout.Point {
	if e.Mouse != nil {
		return e.Mouse.Page
	}
	return clientPlace(r, e).Plus(env.Document(r).Layout().PageScroll())
}

// targetBox returns the box of the event's target or of its nearest ancestor that has one, or nil.
func targetBox(e *dom.Event) *layout.Box {
	n, _ := e.Target.(*dom.Node)
	for n != nil && n.Box() == nil {
		n = n.FlatParent()
	}
	return n.Box()
}

// offsetPlace is from the padding edge of the target, or of the block or the svg that it is in.
func offsetPlace(r *js.Realm, e *dom.Event) layout.Point {
	b := targetBox(e)
	for b != nil && (b.IsShape() || b.IsInline() && !b.IsLayer()) {
		b = b.Container()
	}
	if b == nil {
		return pagePlace(r, e)
	}
	return b.PointInBox(clientPlace(r, e)).Minus(b.ClientRect().Origin())
}

// layerPlace is from the nearest box that is positioned, or is painted as if it were.
func layerPlace(r *js.Realm, e *dom.Event) layout.Point {
	b := targetBox(e)
	for b != nil && !b.IsLayer() {
		b = b.Container()
	}
	if b == nil {
		return pagePlace(r, e)
	}
	return pagePlace(r, e).Minus(b.OffsetRect(nil).Origin())
}

// keepsFractions reports whether an event's coordinates are not made whole.
func keepsFractions(e *dom.Event) bool {
	return e.Interface == dom.PointerEvent && e.Type != "click" && e.Type != "auxclick" && e.Type != "contextmenu"
}

func placeMembers() js.Members {
	ms := js.Members{}
	add := func(across, down string, of place, whole func(float64) float64) {
		for name, isDown := range map[string]bool{across: false, down: true} {
			m := js.Get(func(r *js.Realm, e *dom.Event) js.Value {
				p := of(r, e)
				n := p.X
				if isDown {
					n = p.Y
				}
				if !keepsFractions(e) {
					return whole(n) + 0 // never -0
				}
				return float64(float32(n))
			})
			m.Initial = 0.0
			ms[name] = m
		}
	}
	add("clientX", "clientY", clientPlace, math.Floor)
	add("x", "y", clientPlace, math.Floor)
	add("screenX", "screenY", screenPlace, math.Floor)
	add("pageX", "pageY", pagePlace, math.Floor)
	add("offsetX", "offsetY", offsetPlace, math.Round)
	add("layerX", "layerY", layerPlace, math.Floor)
	return ms
}
