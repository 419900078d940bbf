// Package uievents binds UI Events and Pointer Events.
package uievents

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"UIEvent":                  js.Partial(uiEventMembers),
			"FocusEvent MouseEvent":    js.Partial(relatedTargetMembers),
			"KeyboardEvent MouseEvent": js.Partial(modifierMembers),
			"KeyboardEvent":            js.Partial(keyboardEventMembers),
			"CompositionEvent":         js.Partial(compositionEventMembers),
			"TextEvent":                js.Partial(textEventMembers),
			"Touch":                    touchBinding,
			"TouchList":                domapi.ValueListBinding,
			"TouchEvent":               js.Partial(touchEventMembers),
			"InputEvent":               js.Partial(inputEventMembers),
			"MouseEvent":               js.Partial(mouseEventMembers),
			"PointerEvent":             js.Partial(func() js.Members { return pointerEventMembers().With(coalescingMembers()) }),
			"Element":                  js.Partial(pointerCaptureMembers),
		},
	}
}
