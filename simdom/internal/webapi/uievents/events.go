package uievents

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

func uiEventMembers() js.Members {
	return js.Members{"initUIEvent": domapi.Initialiser("view", "detail"), "which": domapi.ComputedField("which", 0.0, which)}
}

// which is the code of an event's key, or the number of its button from 1.
func which(r *js.Realm, e *dom.Event) js.Value {
	switch {
	case e.Interface == dom.KeyboardEvent:
		return domapi.FieldOf(r, e, "keyCode", nil)
	case e.Interface != dom.MouseEvent && e.Interface != dom.PointerEvent || e.Type == "mousemove":
		return nil
	case changesNoButton(e):
		return 0
	}
	return js.ToInt(r.ToJS(domapi.FieldOf(r, e, "button", 0))) + 1
}

func relatedTargetMembers() js.Members {
	return js.Members{"relatedTarget": js.Get(func(r *js.Realm, e *dom.Event) js.Value { return domapi.WrapTarget(r, e.Related) })}
}

func modifierMembers() js.Members {
	return js.Members{"getModifierState": js.Method(func(c js.Call, e *dom.Event) js.Value {
		name := strings.Replace(strings.ToLower(c.Text(0)), "control", "ctrl", 1) + "Key"
		return domapi.FieldOf(c.Realm, e, name, false)
	})}
}

func inputEventMembers() js.Members {
	return js.Members{"getTargetRanges": js.Method(func(c js.Call, e *dom.Event) js.Value {
		if e.Ranges == nil || !e.Dispatching() {
			return []js.Value{}
		}
		return []js.Value{c.Create("StaticRange", domapi.StaticRange(e.Ranges))}
	})}
}

func keyboardEventMembers() js.Members {
	return js.Members{"initKeyboardEvent": domapi.Initialiser("view", "key", "location", "ctrlKey", "altKey", "shiftKey", "metaKey")}
}

func compositionEventMembers() js.Members {
	return js.Members{"initCompositionEvent": domapi.Initialiser("view", "data")}
}

func textEventMembers() js.Members {
	return js.Members{"initTextEvent": domapi.Initialiser("view", "data")}
}

// coalescingMembers are those of pointer events. The mouse moves in single steps.
func coalescingMembers() js.Members {
	return js.Members{
		"getPredictedEvents": js.Function(func(js.Call) js.Value { return []js.Value{} }),
		"getCoalescedEvents": js.Method(func(_ js.Call, e *dom.Event) js.Value {
			if e.Trusted && e.Type == "pointermove" {
				return []js.Value{e}
			}
			return []js.Value{}
		}),
	}
}
