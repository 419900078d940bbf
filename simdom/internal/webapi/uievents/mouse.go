package uievents

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/cssomview"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// byMouse reports whether the browser fired an event for the mouse, and not for a key or a label.
func byMouse(e *dom.Event) bool { return e.Trusted && (e.Type != "click" || e.Detail > 0) }

func changesNoButton(e *dom.Event) bool {
	return e.Trusted && e.Interface == dom.PointerEvent && e.Type != "click" && e.Type != "pointerdown" && e.Type != "pointerup"
}

func mouseEventMembers() js.Members {
	ms := js.Members{
		"initMouseEvent": domapi.Initialiser("view", "detail", "screenX", "screenY", "clientX", "clientY",
			"ctrlKey", "altKey", "shiftKey", "metaKey", "button", "relatedTarget"),
		"buttons": domapi.ComputedField("buttons", 0.0, func(_ *js.Realm, e *dom.Event) js.Value { return e.Buttons }),
		"button": domapi.ComputedField("button", 0.0, func(_ *js.Realm, e *dom.Event) js.Value {
			if changesNoButton(e) {
				return -1
			}
			return nil
		}),
	}
	for name := range strings.FieldsSeq("clientX pageX screenX x clientY pageY screenY y") {
		ms[name] = domapi.ComputedField(name, 0.0, func(_ *js.Realm, e *dom.Event) js.Value {
			if target, ok := e.Target.(*dom.Node); ok && byMouse(e) {
				return cssomview.BoxOf(target).Middle(strings.HasSuffix(strings.ToLower(name), "x"))
			}
			return nil
		})
	}
	return ms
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
				return 1
			case e.Trusted:
				return -1
			}
			return nil
		}),
		"isPrimary": domapi.ComputedField("isPrimary", false, func(_ *js.Realm, e *dom.Event) js.Value { return e.Trusted && e.Type != "click" }),
		"pressure":  domapi.ComputedField("pressure", 0.0, func(_ *js.Realm, e *dom.Event) js.Value { return float64(e.Buttons) / 2 }),
	}
}

// pointerCaptureMembers are those of elements.
func pointerCaptureMembers() js.Members {
	return js.Members{
		"setPointerCapture":     js.Returning(nil),
		"releasePointerCapture": js.Returning(nil),
		"hasPointerCapture":     js.Returning(false),
	}
}
