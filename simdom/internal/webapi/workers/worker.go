package workers

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
)

// A worker is the Go side of a Worker or a SharedWorker, in the realm that made it.
type worker struct {
	domapi.Emitter
	scope *scope
	port  goja.Value // of a shared worker
}

// newScope reads a constructor's arguments.
func newScope(c js.Call) *scope {
	s := &scope{url: env.ResolveURL(c.Realm, c.Text(0), "SyntaxError"), name: c.Options(1).Text("name", "")}
	s.module = c.Options(1).Text("type", "classic") == "module"
	if env.IsForeign(c.Realm, s.url) {
		panic(c.Exception("SecurityError", "Script at '%s' cannot be accessed from origin '%s'.", s.url, env.Origin(c.Realm)))
	}
	return s
}

func workerBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			w := &worker{scope: newScope(c)}
			w.scope.owner = w
			w.scope.load(c.Realm, "DedicatedWorkerGlobalScope", w)
			return w
		},
		Members: js.Members{
			"postMessage": js.Action(func(c js.Call, w *worker) {
				m := messaging.NewMessage(c.Realm, c.Arg(0), c.Arg(1))
				w.scope.receive(func() { messaging.Deliver(w.scope.realm, m, w.scope) })
			}),
			"terminate": js.Action(func(_ js.Call, w *worker) {
				w.scope.owner = nil // What it has sent is dropped too.
				w.scope.end()
			}),
		},
	}
}

// shared has the shared workers that were started, in any window.
var shared = js.PerAgent[[]*scope]()

func sharedWorkerBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			w := &worker{scope: newScope(c)}
			if goja.IsString(c.Arg(1)) {
				w.scope.name = c.Text(1)
			}
			running := shared.Of(c.Realm)
			*running = slices.DeleteFunc(*running, func(s *scope) bool { return s.ended })
			same := func(s *scope) bool { return s.name == w.scope.name && s.url.String() == w.scope.url.String() }
			if i := slices.IndexFunc(*running, same); i >= 0 {
				w.scope = (*running)[i]
			} else {
				*running = append(*running, w.scope)
				w.scope.load(c.Realm, "SharedWorkerGlobalScope", w)
			}
			outer, inner := messaging.NewChannel()
			w.port = outer.Restore(c.Realm)
			w.scope.receive(func() { w.scope.connect(inner) })
			return w
		},
		Members: js.Members{"port": js.Prop(func(w *worker) goja.Value { return w.port })},
	}
}
