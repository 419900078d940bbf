package scripting

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// reporting is set while the page hears of an error, so that one in its listener does not recur.
var reporting = js.PerRealm[bool]()

// Uncaught gives an exception to the page and then, unless the page cancels it, to the browser.
func Uncaught(r *js.Realm, f js.Failure) {
	if busy := reporting.Of(r); !*busy && env.Global(r).Events().Hears("error") {
		*busy = true
		defer func() { *busy = false }()
		if !fireCancelable(r, errorEvent(r, f)) {
			return
		}
	}
	if worker, ok := env.Global(r).(Escalator); ok {
		worker.Escalate(f)
		return
	}
	env.Browser(r).ReportError(f.PageError)
}

func errorEvent(r *js.Realm, f js.Failure) *dom.Event {
	if f.Muted {
		return domapi.NewEvent(r, "ErrorEvent", "error", js.Field("message", "Script error."), js.Field("filename", ""), js.Field("error", goja.Null()))
	}
	return domapi.NewEvent(r, "ErrorEvent", "error", js.Field("message", "Uncaught "+f.Message),
		js.Field("filename", f.URL), js.Field("lineno", f.Line), js.Field("error", f.Thrown))
}

// Unhandled is Uncaught for a promise that was rejected.
func Unhandled(r *js.Realm, p *goja.Promise) {
	e := domapi.NewEvent(r, "PromiseRejectionEvent", "unhandledrejection", js.Field("promise", p), js.Field("reason", p.Result()))
	if fireCancelable(r, e) {
		env.Browser(r).ReportError(r.FailureOf(r.Try(func() { panic(p.Result()) })).PageError)
	}
}

func fireCancelable(r *js.Realm, e *dom.Event) bool {
	e.Cancelable = true
	return env.Window(r).Fire(env.Global(r), e)
}
