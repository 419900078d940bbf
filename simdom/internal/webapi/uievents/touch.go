package uievents

import (
	"cmp"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// The device has no touch screen, but a page may make touch events of its own.

// A touch is the Go side of a Touch: its fields by their names.
type touch map[string]js.Value

func touchBinding() js.Binding {
	numbers := strings.Fields("identifier screenX screenY clientX clientY pageX pageY radiusX radiusY rotationAngle force")
	ms := js.Members{}
	for _, name := range append(numbers, "target") {
		ms[name] = js.Prop(func(t touch) js.Value { return t[name] })
	}
	return js.Binding{Members: ms, Construct: func(c js.Call) any {
		init := c.Options(0)
		if init.Field("identifier") == nil || init.Field("target") == nil {
			panic(c.NewTypeError("Required member is undefined."))
		}
		t := touch{"target": init.Field("target")}
		for _, name := range numbers {
			t[name] = cmp.Or(init.Field(name), c.ToValue(0)).ToNumber()
		}
		return t
	}}
}

func touchEventMembers() js.Members {
	ms := js.Members{}
	for _, name := range []string{"touches", "targetTouches", "changedTouches"} {
		m := js.Cached(func(r *js.Realm, e *dom.Event) js.Value {
			var touches []js.Value
			if given, ok := domapi.FieldOf(r, e, name, nil).(*goja.Object); ok {
				for _, t := range r.List(given) {
					touches = append(touches, t)
				}
			}
			return r.Create("TouchList", &touches)
		})
		m.Initial = goja.Null()
		ms[name] = m
	}
	return ms
}
