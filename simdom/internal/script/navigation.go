package script

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// Of the Navigation API there is only the navigate event.

// A destination is the Go side of a NavigationDestination.
type destination struct {
	url          *fetch.URL
	sameDocument bool

	intercepted bool
	handlers    []goja.Value
}

func newNavigation(r *realm, w *dom.Window) value {
	target := &emitter{}
	w.OnNavigate = func(url *fetch.URL, kind string, sameDocument bool) bool {
		return !target.Hears("navigate") || r.announceNavigation(target, &destination{url: url, sameDocument: sameDocument}, kind)
	}
	return r.spawn("Navigation", target)
}

// announceNavigation fires navigate, and reports whether the browser should go on.
func (r *realm) announceNavigation(target *emitter, to *destination, kind string) bool {
	here := r.doc.URL()
	e := r.newEvent("NavigateEvent", "navigate",
		pair{"navigationType", kind},
		pair{"destination", r.create("NavigationDestination", to)},
		pair{"signal", r.newSignal().object},
		pair{"canIntercept", originOf(to.url) == r.origin() && (kind != "traverse" || to.sameDocument)},
		pair{"hashChange", to.url.Href(true) == here.Href(true) && to.url.Fragment() != here.Fragment()})
	if e.Cancelable = true; !r.window.Fire(target, e) {
		return false
	}
	if !to.intercepted {
		return true
	}
	if !to.sameDocument && kind != "reload" {
		r.window.PushState(nil, to.url, kind == "replace")
	}
	for _, handler := range to.handlers {
		r.post(func() { r.Call(handler, goja.Undefined()) })
	}
	return to.sameDocument
}

func intercept(c call, e *dom.Event) {
	to, ok := as[*destination](c.realm, c.toJS(c.field(e, "destination", nil)))
	if !ok || !c.toJS(c.field(e, "canIntercept", false)).ToBoolean() {
		panic(c.exception("SecurityError", "This navigation cannot be intercepted."))
	}
	to.intercepted = true
	if handler := c.options(0).get("handler"); handler != nil {
		to.handlers = append(to.handlers, handler)
	}
}

func destinationBinding() binding {
	return binding{members: members{
		"url":          prop(func(to *destination) string { return to.url.String() }),
		"sameDocument": prop(func(to *destination) bool { return to.sameDocument }),
	}}
}
