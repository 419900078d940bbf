package script

import (
	"cmp"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// eventData is an event's Wrapper.
type eventData struct {
	wrapper
	// fields are those that a script or a binding gave it.
	fields map[string]value
}

func dataOf(e *dom.Event) *eventData {
	data, ok := e.Wrapper.(*eventData)
	if !ok {
		data = &eventData{}
		e.Wrapper = data
	}
	return data
}

func setField(e *dom.Event, name string, v value) {
	data := dataOf(e)
	if data.fields == nil {
		data.fields = map[string]value{}
	}
	data.fields[name] = v
}

func (r *realm) wrapEvent(e *dom.Event) goja.Value {
	if e == nil {
		return goja.Undefined()
	}
	data := dataOf(e)
	if data.realm == nil {
		data.wrapper = wrapper{r, r.create(cmp.Or(string(e.Interface), "Event"), e)}
	}
	return r.importValue(data.realm, data.object)
}

// newEvent returns an event for a binding to fire.
func (r *realm) newEvent(className, eventType string, fields ...pair) *dom.Event {
	e := &dom.Event{Type: eventType, Interface: dom.Interface(className), Time: r.window.Elapsed()}
	for _, f := range fields {
		setField(e, f.name, f.value)
	}
	return e
}

func constructEvent(c call, class *class) any {
	init := c.options(1)
	e := c.newEvent(class.name, c.text(0))
	e.Bubbles, e.Cancelable, e.Composed = init.bool("bubbles"), init.bool("cancelable"), init.bool("composed")
	dataOf(e).wrapper = wrapper{c.realm, c.this.(*goja.Object)}
	if init.Object == nil {
		return e
	}
	for name, m := range class.all {
		if m.initial == nil {
			continue
		}
		if v := init.get(name); v != nil {
			setField(e, name, convertLike(m.initial, v))
		}
	}
	if related := init.get("relatedTarget"); related != nil {
		e.Related, _ = as[dom.Target](c.realm, related)
	}
	return e
}

func convertLike(model value, v goja.Value) value {
	switch model.(type) {
	case bool:
		return v.ToBoolean()
	case float64:
		return v.ToNumber()
	case string:
		return toString(v)
	}
	return v
}

// eventField makes a member of an event that its constructor can set.
func eventField(name string, initial value) member {
	m := get(func(r *realm, e *dom.Event) value { return r.field(e, name, initial) })
	m.initial = initial
	return m
}

func (r *realm) field(e *dom.Event, name string, initial value) value {
	if v, ok := dataOf(e).fields[name]; ok {
		return v
	}
	if name == "which" && e.Interface == dom.KeyboardEvent {
		return r.field(e, "keyCode", initial)
	}
	if name == "which" && (e.Interface == dom.MouseEvent || e.Interface == dom.PointerEvent) && e.Type != "mousemove" {
		return toInt(r.toJS(r.field(e, "button", 0))) + 1
	}
	// Events that the browser fires, element.click()'s included, have Go fields.
	if v := r.browserField(e, name); v != nil {
		return v
	}
	return initial
}

func (r *realm) browserField(e *dom.Event, name string) value {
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
	case "buttons":
		return e.Buttons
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
		return r.trustedField(e, name)
	}
	return nil
}

func (r *realm) trustedField(e *dom.Event, name string) value {
	var made value
	switch byMouse := e.Type != "click" || e.Detail > 0; name {
	case "view":
		if e.Interface != dom.InputEvent {
			return r.global.proxy
		}
	case "detail":
		return e.Detail
	case "data":
		return orNull(e.Data, e.Data != "" || e.EmptyData)
	case "source":
		return e.Source
	case "pointerType":
		if byMouse {
			return "mouse"
		}
	case "pointerId":
		if byMouse {
			return 1
		}
		return -1
	case "button":
		if e.Interface == dom.PointerEvent && e.Type != "click" && e.Type != "pointerdown" && e.Type != "pointerup" {
			return -1 // no button changed
		}
	case "isPrimary":
		return e.Type != "click"
	case "pressure":
		return float64(e.Buttons) / 2
	case "clientX", "pageX", "screenX", "x", "clientY", "pageY", "screenY", "y":
		if target, ok := e.Target.(*dom.Node); ok && byMouse {
			return boxOf(target).middle(strings.HasSuffix(strings.ToLower(name), "x"))
		}
	case "state":
		made = r.restoreState(e.State)
	case "formData":
		made = r.create("FormData", &formData{e.Entries})
	}
	if made != nil {
		setField(e, name, made)
	}
	return made
}

func (r *realm) wrapTarget(t dom.Target) value {
	switch t := t.(type) {
	case *dom.Node:
		return t
	case *dom.Window:
		return t.Frame()
	case interface{ self() wrapper }:
		return r.importValue(t.self().realm, t.self().object)
	}
	return goja.Null()
}

// initialiser makes a method such as initCustomEvent, whose arguments after the
// first three are fields.
func initialiser(fields ...string) member {
	return action(func(c call, e *dom.Event) {
		if e.Dispatching() {
			return
		}
		e.Type, e.Bubbles, e.Cancelable, e.Canceled, e.Trusted = c.text(0), c.bool(1), c.bool(2), false, false
		for i, name := range fields {
			if c.has(3 + i) {
				setField(e, name, c.arg(3+i))
			}
		}
	})
}

func eventBinding() binding {
	target := get(func(r *realm, e *dom.Event) value { return r.wrapTarget(e.Target) })
	return binding{members: members{
		"type":             prop(func(e *dom.Event) string { return e.Type }),
		"bubbles":          prop(func(e *dom.Event) bool { return e.Bubbles }),
		"cancelable":       prop(func(e *dom.Event) bool { return e.Cancelable }),
		"composed":         prop(func(e *dom.Event) bool { return e.Composed }),
		"isTrusted":        prop(func(e *dom.Event) bool { return e.Trusted }),
		"defaultPrevented": prop(func(e *dom.Event) bool { return e.Canceled }),
		"eventPhase":       prop(func(e *dom.Event) int { return int(e.Phase) }),
		"timeStamp":        prop(func(e *dom.Event) float64 { return milliseconds(e.Time) }),
		"target":           target,
		"srcElement":       target,
		"currentTarget":    get(func(r *realm, e *dom.Event) value { return r.wrapTarget(e.CurrentTarget) }),
		"cancelBubble": boolProp(func(e *dom.Event) bool { return e.Stopped },
			func(e *dom.Event, stop bool) { e.Stopped = e.Stopped || stop }),
		"returnValue": boolProp(func(e *dom.Event) bool { return !e.Canceled }, func(e *dom.Event, proceed bool) {
			if !proceed {
				e.PreventDefault()
			}
		}),
		"preventDefault":           action(func(_ call, e *dom.Event) { e.PreventDefault() }),
		"stopPropagation":          action(func(_ call, e *dom.Event) { e.Stopped = true }),
		"stopImmediatePropagation": action(func(_ call, e *dom.Event) { e.Stopped, e.StoppedNow = true, true }),
		"initEvent":                initialiser(),
		"composedPath": method(func(c call, e *dom.Event) value {
			var path []value
			for _, t := range e.ComposedPath() {
				path = append(path, c.wrapTarget(t))
			}
			return path
		}),
	}}
}

// eventMembers returns what an interface of events has beyond its fields.
func eventMembers(className string) members {
	related := get(func(r *realm, e *dom.Event) value { return r.wrapTarget(e.Related) })
	modifiers := method(func(c call, e *dom.Event) value {
		name := strings.Replace(strings.ToLower(c.text(0)), "control", "ctrl", 1) + "Key"
		return c.field(e, name, false)
	})
	switch className {
	case "CustomEvent":
		return members{"initCustomEvent": initialiser("detail")}
	case "UIEvent":
		return members{"initUIEvent": initialiser("view", "detail")}
	case "FocusEvent":
		return members{"relatedTarget": related}
	case "KeyboardEvent":
		return members{"getModifierState": modifiers}
	case "MouseEvent":
		return members{"relatedTarget": related, "getModifierState": modifiers, "initMouseEvent": initialiser("view", "detail",
			"screenX", "screenY", "clientX", "clientY", "ctrlKey", "altKey", "shiftKey", "metaKey", "button")}
	case "InputEvent":
		return members{"getTargetRanges": returning([]value{})}
	case "MessageEvent":
		return members{"ports": get(func(r *realm, e *dom.Event) value { return r.field(e, "ports", []value{}) })}
	case "NavigateEvent":
		return members{"intercept": action(intercept)}
	case "BeforeUnloadEvent":
		return members{"returnValue": stored("")}
	}
	return nil
}

// createEvent is document.createEvent.
func createEvent(c call) value {
	name := strings.TrimSuffix(strings.ToLower(c.text(0)), "s")
	for _, className := range []string{"Event", "CustomEvent", "UIEvent", "MouseEvent", "KeyboardEvent", "FocusEvent", "MessageEvent"} {
		if name == strings.ToLower(className) || name == "htmlevent" {
			return c.newEvent(className, "")
		}
	}
	panic(c.exception("NotSupportedError", "The provided event type ('%s') is invalid.", c.text(0)))
}
