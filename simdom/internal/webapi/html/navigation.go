package html

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// Of the Navigation API there is only the navigate event.

// A destination is the Go side of a NavigationDestination.
type destination struct {
	url          *fetch.URL
	sameDocument bool

	intercepted bool
	handlers    []goja.Value
}

func newNavigation(r *js.Realm, w *browser.Window) js.Value {
	target := &domapi.Emitter{}
	w.OnNavigate = func(url *fetch.URL, kind string, sameDocument bool) bool {
		return !target.Hears("navigate") || announceNavigation(r, target, &destination{url: url, sameDocument: sameDocument}, kind)
	}
	return r.Spawn("Navigation", target)
}

// announceNavigation fires navigate, and reports whether the browser should go on.
func announceNavigation(r *js.Realm, target *domapi.Emitter, to *destination, kind string) bool {
	here := env.Document(r).URL()
	e := domapi.NewEvent(r, "NavigateEvent", "navigate",
		js.Field("navigationType", kind),
		js.Field("destination", r.Create("NavigationDestination", to)),
		js.Field("signal", domapi.NewSignal(r).Object),
		js.Field("canIntercept", env.OriginOf(to.url) == env.Origin(r) && (kind != "traverse" || to.sameDocument)),
		js.Field("hashChange", to.url.Href(true) == here.Href(true) && to.url.Fragment() != here.Fragment()))
	if e.Cancelable = true; !env.Window(r).Fire(target, e) {
		return false
	}
	if !to.intercepted {
		return true
	}
	if !to.sameDocument && kind != "reload" {
		env.Window(r).PushState(nil, to.url, kind == "replace")
	}
	for _, handler := range to.handlers {
		r.Post(func() { r.Call(handler, goja.Undefined()) })
	}
	return to.sameDocument
}

func intercept(c js.Call, e *dom.Event) {
	to, ok := js.As[*destination](c.Realm, c.ToJS(domapi.FieldOf(c.Realm, e, "destination", nil)))
	if !ok || !c.ToJS(domapi.FieldOf(c.Realm, e, "canIntercept", false)).ToBoolean() {
		panic(c.Exception("SecurityError", "This navigation cannot be intercepted."))
	}
	to.intercepted = true
	if handler := c.Options(0).Field("handler"); handler != nil {
		to.handlers = append(to.handlers, handler)
	}
}

func destinationBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"url":          js.Prop(func(to *destination) string { return to.url.String() }),
		"sameDocument": js.Prop(func(to *destination) bool { return to.sameDocument }),
	}}
}

func navigateEventMembers() js.Members { return js.Members{"intercept": js.Action(intercept)} }
