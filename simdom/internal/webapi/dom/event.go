package dom

import (
	"cmp"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// eventData is an event's Wrapper.
type eventData struct {
	js.Wrapper
	// fields are those that a script or a binding gave it.
	fields map[string]js.Value
	// uninitialised is set from createEvent until initEvent.
	uninitialised bool
}

func dataOf(e *dom.Event) *eventData {
	data, ok := e.Wrapper.(*eventData)
	if !ok {
		data = &eventData{}
		e.Wrapper = data
	}
	return data
}

// SetField gives an event a field, such as detail.
func SetField(e *dom.Event, name string, v js.Value) {
	data := dataOf(e)
	if data.fields == nil {
		data.fields = map[string]js.Value{}
	}
	data.fields[name] = v
}

// WrapEvent returns an event's object, or undefined for nil.
func WrapEvent(r *js.Realm, e *dom.Event) goja.Value {
	if e == nil {
		return goja.Undefined()
	}
	data := dataOf(e)
	if data.Realm == nil {
		data.Wrapper = js.Wrapper{Realm: r, Object: r.Create(cmp.Or(string(e.Interface), "Event"), e)}
	}
	return r.ImportValue(data.Realm, data.Object)
}

// NewEvent returns an event for a binding to fire.
func NewEvent(r *js.Realm, className, eventType string, fields ...js.Pair) *dom.Event {
	e := &dom.Event{Type: eventType, Interface: dom.Interface(className), Time: env.Window(r).Elapsed()}
	for _, f := range fields {
		SetField(e, f.Name, f.Value)
	}
	return e
}

func constructEvent(c js.Call, class *js.Class, _ *goja.Object) any {
	init := c.Options(1)
	e := scriptEvent(c.Realm, class.Name(), c.Text(0))
	if init.Object == nil && !js.IsNothing(c.Arg(1)) {
		panic(c.NewTypeError("The provided value is not of type '%sInit'.", class.Name()))
	}
	e.Bubbles, e.Cancelable, e.Composed = init.Bool("bubbles"), init.Bool("cancelable"), init.Bool("composed")
	dataOf(e).Wrapper = js.Wrapper{Realm: c.Realm, Object: c.This.(*goja.Object)}
	if init.Object == nil {
		return e
	}
	for name, m := range class.AllMembers() {
		if m.Initial == nil {
			continue
		}
		if v := init.Field(name); v != nil {
			SetField(e, name, js.ConvertLike(m.Initial, v))
		}
	}
	if view := init.Field("view"); class.Has("view") && !js.IsNothing(view) && js.OptionsOf(view).Object == nil {
		panic(c.NewTypeError("Failed to convert value to 'Window'."))
	}
	if related := init.Field("relatedTarget"); related != nil {
		e.Related, _ = js.As[dom.Target](c.Realm, related)
	}
	return e
}

// EventField makes a member of an event that its constructor can set.
func EventField(name string, initial js.Value) js.Member {
	m := js.Get(func(r *js.Realm, e *dom.Event) js.Value { return FieldOf(r, e, name, initial) })
	m.Initial = initial
	return m
}

// FieldOf returns a field of an event, or initial if it was given none.
func FieldOf(r *js.Realm, e *dom.Event, name string, initial js.Value) js.Value {
	if v, ok := dataOf(e).fields[name]; ok {
		return v
	}
	// Events that the browser fires, element.click()'s included, have Go fields.
	if v := browserField(r, e, name); v != nil {
		return v
	}
	return initial
}

func browserField(r *js.Realm, e *dom.Event, name string) js.Value {
	switch name {
	case "key":
		return e.Key.Name
	case "code":
		return e.Key.Code
	case "shiftKey":
		return e.Key.Shift
	case "keyCode":
		return e.KeyCode
	case "charCode":
		return e.CharCode
	case "inputType":
		return e.InputType
	case "submitter":
		return e.Source
	case "command":
		return e.Command
	case "oldState", "oldURL":
		return e.Old
	case "newState", "newURL":
		return e.New
	}
	if e.Trusted {
		return trustedField(r, e, name)
	}
	return nil
}

func trustedField(r *js.Realm, e *dom.Event, name string) js.Value {
	switch name {
	case "view":
		if e.Interface != dom.InputEvent {
			return r.Global()
		}
	case "detail":
		return e.Detail
	case "data":
		return js.OrNull(e.Data, e.Data != "" || e.EmptyData)
	case "source":
		return e.Source
	}
	return nil
}

// ComputedField is EventField with a way to work out the value for an event that
// was not given one. compute may return nil for the initial value.
func ComputedField(name string, initial js.Value, compute func(r *js.Realm, e *dom.Event) js.Value) js.Member {
	m := js.Get(func(r *js.Realm, e *dom.Event) js.Value {
		if v, ok := dataOf(e).fields[name]; ok {
			return v
		}
		if v := compute(r, e); v != nil {
			return v
		}
		return initial
	})
	m.Initial = initial
	return m
}

// MadeField is ComputedField for an object, which is made once for an event that the browser fired.
func MadeField(name string, create func(r *js.Realm, e *dom.Event) js.Value) js.Member {
	return ComputedField(name, goja.Null(), func(r *js.Realm, e *dom.Event) js.Value {
		if !e.Trusted {
			return nil
		}
		made := create(r, e)
		SetField(e, name, made)
		return made
	})
}

// deriveEventMember makes an event handler property, or a field of an event.
func deriveEventMember(c *js.Class, listed surface.Member) (js.Member, bool) {
	switch listed.Kind {
	case surface.Handler:
		return HandlerMember(listed.Name), true
	case surface.Field:
		return EventField(listed.Name, js.Literal(listed.Detail)), true
	case surface.Value, surface.Object:
		if c.Name() != "Event" && c.Inherits("Event") {
			return EventField(listed.Name, goja.Null()), true
		}
	}
	return js.Member{}, false
}

func customEventMembers() js.Members { return js.Members{"initCustomEvent": Initialiser("detail")} }

// A selfAwareTarget is an Emitter, or embeds one.
type selfAwareTarget interface{ Self() js.Wrapper }

// WrapTarget returns what scripts see for an event target, or null.
func WrapTarget(r *js.Realm, t dom.Target) js.Value {
	switch t := t.(type) {
	case *dom.Node:
		return t
	case *browser.Window:
		return t.Frame()
	case selfAwareTarget:
		return r.ImportValue(t.Self().Realm, t.Self().Object)
	}
	return goja.Null()
}

// Initialiser makes a method such as initCustomEvent, whose arguments after the
// first three are fields.
func Initialiser(fields ...string) js.Member {
	return js.Action(func(c js.Call, e *dom.Event) {
		if e.Dispatching() {
			return
		}
		e.Type, e.Bubbles, e.Cancelable, e.Canceled, e.Trusted = c.Text(0), c.Bool(1), c.Bool(2), false, false
		e.Stopped, e.StoppedNow, dataOf(e).uninitialised = false, false, false
		for i, name := range fields {
			if name == "relatedTarget" {
				e.Related, _ = js.As[dom.Target](c.Realm, c.Arg(3+i))
			} else if c.Has(3 + i) {
				SetField(e, name, c.Arg(3+i))
			}
		}
	})
}

func eventBinding() js.Binding {
	target := js.Get(func(r *js.Realm, e *dom.Event) js.Value { return WrapTarget(r, e.Target) })
	return js.Binding{ConstructAny: constructEvent, Members: js.Members{
		"type":             js.Prop(func(e *dom.Event) string { return e.Type }),
		"bubbles":          js.Prop(func(e *dom.Event) bool { return e.Bubbles }),
		"cancelable":       js.Prop(func(e *dom.Event) bool { return e.Cancelable }),
		"composed":         js.Prop(func(e *dom.Event) bool { return e.Composed }),
		"isTrusted":        js.Prop(func(e *dom.Event) bool { return e.Trusted }),
		"defaultPrevented": js.Prop(func(e *dom.Event) bool { return e.Canceled }),
		"eventPhase":       js.Prop(func(e *dom.Event) int { return int(e.Phase) }),
		"timeStamp":        js.Prop(func(e *dom.Event) float64 { return js.Milliseconds(e.Time) }),
		"target":           target,
		"srcElement":       target,
		"currentTarget":    js.Get(func(r *js.Realm, e *dom.Event) js.Value { return WrapTarget(r, e.CurrentTarget) }),
		"cancelBubble": js.BoolProp(func(e *dom.Event) bool { return e.Stopped },
			func(e *dom.Event, stop bool) { e.Stopped = e.Stopped || stop }),
		"returnValue": js.BoolProp(func(e *dom.Event) bool { return !e.Canceled }, func(e *dom.Event, proceed bool) {
			if !proceed {
				e.PreventDefault()
			}
		}),
		"preventDefault":           js.Action(func(_ js.Call, e *dom.Event) { e.PreventDefault() }),
		"stopPropagation":          js.Action(func(_ js.Call, e *dom.Event) { e.Stopped = true }),
		"stopImmediatePropagation": js.Action(func(_ js.Call, e *dom.Event) { e.Stopped, e.StoppedNow = true, true }),
		"initEvent":                Initialiser(),
		"composedPath": js.Method(func(c js.Call, e *dom.Event) js.Value {
			var path []js.Value
			for _, t := range e.ComposedPath() {
				path = append(path, WrapTarget(c.Realm, t))
			}
			return path
		}),
	}}
}

// scriptEvent is NewEvent by the clock that scripts see, which moves on for one that watches it.
func scriptEvent(r *js.Realm, className, eventType string) *dom.Event {
	e := NewEvent(r, className, eventType)
	e.Time = time.Duration(r.Elapsed() * float64(time.Millisecond))
	return e
}

// createEvent is document.createEvent.
func createEvent(c js.Call) js.Value {
	const creatable = `BeforeUnloadEvent CompositionEvent CustomEvent DeviceMotionEvent DeviceOrientationEvent DragEvent Event
		FocusEvent HashChangeEvent KeyboardEvent MessageEvent MouseEvent StorageEvent TextEvent UIEvent
		AnimationEvent CloseEvent ErrorEvent IDBVersionChangeEvent PageTransitionEvent PopStateEvent TrackEvent TransitionEvent WheelEvent`
	aliases := map[string]string{
		"events": "event", "htmlevents": "event", "svgevents": "event",
		"mouseevents": "mouseevent", "uievents": "uievent", "keyboardevents": "keyboardevent",
	}
	name := dom.LowerASCII(c.Text(0))
	for className := range strings.FieldsSeq(creatable) {
		if cmp.Or(aliases[name], name) == strings.ToLower(className) {
			e := scriptEvent(c.Realm, className, "")
			dataOf(e).uninitialised = true
			return e
		}
	}
	panic(c.Exception("NotSupportedError", "The provided event type ('%s') is invalid.", c.Text(0)))
}
