package scripting

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// An Escalator is the global object of a worker, which hands the errors that it does not handle to its owner.
type Escalator interface{ Escalate(js.Failure) }

// RunWorker runs the script of a worker, with what it imports.
func RunWorker(r *js.Realm, script *fetch.Response, isModule bool) {
	r.Enter(func() {
		if !isModule {
			r.Evaluate(script.Text(fetch.UTF8), js.Source{URL: script.URL.String(), Line: 1})
			return
		}
		m := receiveModule(r, script.URL, script, nil)
		if m == nil {
			panic(r.NewTypeError("Failed to fetch the modules of the worker %s", script.URL))
		}
		evaluateModule(r, m, m.awaiting(map[*module]bool{}), func(goja.Value) {}, func(v goja.Value) { r.Report(v) })
	})
}

// FireError tells a worker's object of a failure. It returns false if a listener has handled that.
func FireError(r *js.Realm, target dom.Target, f js.Failure) bool {
	e := errorEvent(r, f)
	e.Cancelable = true
	return env.Window(r).Fire(target, e)
}
