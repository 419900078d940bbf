package uievents

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// byMouse reports whether the browser fired an event for the mouse, and not for a key or a label.
func byMouse(e *dom.Event) bool { return e.Trusted && (e.Type != "click" || e.Detail > 0) }

func changesNoButton(e *dom.Event) bool {
	return e.Trusted && e.Interface == dom.PointerEvent && e.Type != "click" && e.Type != "pointerdown" && e.Type != "pointerup"
}

func mouseEventMembers() js.Members {
	return js.Members{
		"initMouseEvent": domapi.Initialiser("view", "detail", "screenX", "screenY", "clientX", "clientY",
			"ctrlKey", "altKey", "shiftKey", "metaKey", "button", "relatedTarget"),
		"buttons": domapi.ComputedField("buttons", 0.0, func(_ *js.Realm, e *dom.Event) js.Value { return e.Buttons }),
		"button": domapi.ComputedField("button", 0.0, func(_ *js.Realm, e *dom.Event) js.Value {
			if changesNoButton(e) {
				return -1
			}
			return nil
		}),
	}.With(placeMembers())
}

func pointerEventMembers() js.Members {
	return js.Members{
		"pointerType": domapi.ComputedField("pointerType", "", func(_ *js.Realm, e *dom.Event) js.Value {
			if byMouse(e) {
				return "mouse"
			}
			return nil
		}),
		"pointerId": domapi.ComputedField("pointerId", 0.0, func(_ *js.Realm, e *dom.Event) js.Value {
			switch {
			case byMouse(e):
				return mousePointer
			case e.Trusted:
				return -1
			}
			return nil
		}),
		"isPrimary":     domapi.ComputedField("isPrimary", false, func(_ *js.Realm, e *dom.Event) js.Value { return e.Trusted && e.Type != "click" }),
		"altitudeAngle": domapi.ComputedField("altitudeAngle", math.Pi/2, func(*js.Realm, *dom.Event) js.Value { return math.Pi / 2 }),
		"pressure":      domapi.ComputedField("pressure", 0.0, func(_ *js.Realm, e *dom.Event) js.Value { return float64(e.Buttons) / 2 }),
	}
}

// mousePointer is the pointerId of the mouse, which is the only pointer.
const mousePointer = 1

// pointerCaptureMembers are those of elements.
func pointerCaptureMembers() js.Members {
	check := func(c js.Call) {
		if c.Int(0) != mousePointer {
			panic(c.Exception("NotFoundError", "No active pointer with the given id is found."))
		}
	}
	return js.Members{
		"setPointerCapture": js.Action(func(c js.Call, n *dom.Node) {
			check(c)
			if !n.IsConnected() {
				panic(c.Exception("InvalidStateError", "The element is not connected."))
			}
			n.Document().Capture(n)
		}),
		"releasePointerCapture": js.Action(func(c js.Call, n *dom.Node) {
			check(c)
			if n.Document().Capturing() == n {
				n.Document().Capture(nil)
			}
		}),
		"hasPointerCapture": js.Method(func(c js.Call, n *dom.Node) js.Value {
			return c.Int(0) == mousePointer && n.Document().Capturing() == n
		}),
	}
}
