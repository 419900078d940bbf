package dom

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// HandlerMember makes a property such as onclick.
func HandlerMember(name string) js.Member {
	eventType := dom.HandlerType(strings.TrimPrefix(name, "on"))
	holder := func(t dom.Target) *dom.EventTarget {
		if n, ok := t.(*dom.Node); ok {
			return n.HandlerTarget(eventType)
		}
		return t.Events()
	}
	return js.GetSet(func(r *js.Realm, t dom.Target) js.Value {
		switch handler := holder(t).Handler(eventType).(type) {
		case *goja.Object:
			return r.ImportValue(homeOf(r, t), handler)
		case dom.Source:
			if n, ok := t.(*dom.Node); ok {
				return compileHandler(r, n, string(handler))
			}
			return compileHandler(r, env.Document(r).Body(), string(handler))
		}
		return goja.Null()
	}, func(r *js.Realm, t dom.Target, v goja.Value) {
		if !js.IsFunction(v) {
			holder(t).SetHandler(eventType, nil, nil)
			return
		}
		env.ListenerAdded(r, t, eventType)
		holder(t).SetHandler(eventType, homeOf(r, t).ImportValue(r, v), func(e *dom.Event) {
			handle(r, e, func() { callHandler(r, v, e) })
		})
	})
}

// homeOf returns the realm that has a target's own object.
func homeOf(r *js.Realm, t dom.Target) *js.Realm {
	if n, ok := t.(*dom.Node); ok {
		return n.Wrapper.(*js.Wrapper).Realm
	}
	return r
}

func callHandler(r *js.Realm, handler goja.Value, e *dom.Event) {
	args, cancels := []goja.Value{WrapEvent(r, e)}, r.ToValue(false)
	if e.Interface == "ErrorEvent" && e.CurrentTarget == env.Global(r) {
		args, cancels = nil, r.ToValue(true)
		for _, name := range []string{"message", "filename", "lineno", "colno", "error"} {
			args = append(args, r.ToJS(FieldOf(r, e, name, 0)))
		}
	}
	if r.Call(handler, r.ToJS(WrapTarget(r, e.CurrentTarget)), args...).StrictEquals(cancels) {
		e.PreventDefault()
	}
}

// RunHandler runs the source of an attribute such as onclick for an event.
func RunHandler(r *js.Realm, element *dom.Node, source string, e *dom.Event) {
	if hasHandler(r, element, e.Type) && env.Window(r).Policies().Allow(csp.Use{Kind: csp.Handler, Text: source}) {
		handle(r, e, func() { callHandler(r, compileHandler(r, element, source), e) })
	}
}

// compileHandler makes a function of an attribute such as onclick. Its names are
// looked up in the element, its form and its document before the window.
func compileHandler(r *js.Realm, element *dom.Node, text string) goja.Value {

	const head = "(function() { with (arguments[0]) with (arguments[1]) with (arguments[2]) return function(event) {"
	scope := r.Evaluate(head+text+"\n}})", js.Source{URL: env.Document(r).URL().String(), Handler: text})
	form := goja.Value(r.CreateObject(nil))
	if owner := element.Form(); owner != nil {
		form = WrapNode(r, owner)
	}
	return r.Call(scope, goja.Undefined(), WrapNode(r, &env.Document(r).Node), form, WrapNode(r, element))
}

// hasHandler reports whether an element's attribute "on" + type is a handler, and not one of the page's own.
func hasHandler(r *js.Realm, element *dom.Node, eventType string) bool {
	if eventType == "focusin" || eventType == "focusout" || strings.HasPrefix(eventType, "touch") {
		return true // These have no property.
	}
	return r.ClassOf(WrapNode(r, element)).Has("on" + strings.ToLower(eventType))
}
