package workers

import (
	"errors"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/scripting"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/timers"
)

// A scope is the Go side of a worker's global object.
type scope struct {
	dom.EventTarget
	url    *fetch.URL
	name   string
	module bool
	owner  *worker // nil for a shared worker, and after terminate

	realm *js.Realm // nil until its script has come
	inbox []func()  // what came before that
	ended bool
}

// load fetches the script and runs it, or tells the worker's object that it can't.
func (s *scope) load(owner *js.Realm, className string, w *worker) {
	req := fetch.Request{URL: s.url, Mode: web.SameOrigin, Destination: "worker"}
	fileapi.ResolveBlob(owner, &req)
	if !env.Window(owner).Policies().Allow(csp.Use{Kind: csp.Worker, URL: s.url}) {
		req.Refusal = errors.New("the Content Security Policy forbids the worker")
	}
	owner.OnClose(s.end)
	env.Window(owner).Load(req, func(resp *fetch.Response, err error) {
		if s.ended {
			return
		}
		if err != nil || !resp.OK() || fetch.IsHTTP(s.url) && !browser.IsJavaScript(resp.MediaType()) {
			s.end()
			w.Emit("Event", "error")
			return
		}
		s.realm = env.WorkerRealm(owner, env.Worker{Class: className, Global: s, URL: resp.URL, Exposes: surface.InWorker})
		scripting.RunWorker(s.realm, resp, s.module)
		for _, task := range s.inbox {
			s.receive(task)
		}
		s.inbox = nil
	})
}

// receive queues a task, which waits for the script.
func (s *scope) receive(task func()) {
	switch {
	case s.ended:
	case s.realm == nil:
		s.inbox = append(s.inbox, task)
	default:
		env.Window(s.realm).After(messaging.Latency, task)
	}
}

func (s *scope) connect(port messaging.Cloneable) {
	r := s.realm
	r.Enter(func() {
		object := port.Restore(r)
		env.Window(r).Fire(s, domapi.NewEvent(r, "MessageEvent", "connect",
			js.Field("data", ""), js.Field("source", object), js.Field("ports", r.NewArray(object))))
	})
}

func (s *scope) end() {
	if s.realm != nil && !s.ended {
		timers.CancelAll(s.realm)
		s.realm.Terminate()
	}
	s.ended = true
}

// Escalate implements [scripting.Escalator]: the worker's object hears of an error, and then its realm.
func (s *scope) Escalate(f js.Failure) {
	w := s.owner
	if w == nil {
		return // Nothing of a shared worker's reaches a page.
	}
	f.Thrown = goja.Null()
	env.Window(w.Realm).Post(func() {
		if scripting.FireError(w.Realm, w, f) {
			w.Realm.Enter(func() { scripting.Uncaught(w.Realm, f) })
		}
	})
}

func scopeMembers() js.Members {
	return js.Members{
		"self":                js.Get(func(r *js.Realm, _ *scope) js.Value { return r.Global() }),
		"location":            js.Cached(func(r *js.Realm, s *scope) js.Value { return r.Create("WorkerLocation", s.url) }),
		"origin":              js.Get(func(r *js.Realm, _ *scope) js.Value { return env.Origin(r) }),
		"isSecureContext":     js.Get(func(r *js.Realm, _ *scope) js.Value { return fetch.IsSecure(env.Document(r).BaseURL()) }),
		"crossOriginIsolated": js.Fixed(false),
		"importScripts":       js.Action(importScripts),
	}
}

func importScripts(c js.Call, s *scope) {
	if s.module {
		panic(c.NewTypeError("Module scripts don't support importScripts()."))
	}
	for _, ref := range slices.Clone(c.Args) {
		req := fetch.Request{URL: env.ResolveURL(c.Realm, js.ToString(ref), "SyntaxError"), Destination: web.Script}
		fileapi.ResolveBlob(c.Realm, &req)
		var resp *fetch.Response
		var err error
		c.Agent.Budget.Excuse(func() { resp, err = env.Window(c.Realm).Fetch(req) })
		if err != nil || !resp.OK() {
			panic(c.Exception("NetworkError", "The script at '%s' failed to load.", req.URL))
		}
		c.Evaluate(resp.Text(fetch.UTF8), js.Source{URL: resp.URL.String(), Line: 1, Muted: resp.Foreign})
	}
}

// namedMembers are those that both kinds of worker have on the global object itself.
func namedMembers() js.Members {
	return js.Members{
		"name":  js.Replaceable("name", js.Prop(func(s *scope) string { return s.name })),
		"close": js.Action(func(_ js.Call, s *scope) { env.Window(s.realm).Post(s.end) }),
	}
}

func dedicatedMembers() js.Members {
	return namedMembers().With(js.Members{"postMessage": js.Action(func(c js.Call, s *scope) {
		m := messaging.NewMessage(c.Realm, c.Arg(0), c.Arg(1))
		env.Window(c.Realm).After(messaging.Latency, func() {
			if s.owner != nil {
				messaging.Deliver(s.owner.Realm, m, s.owner)
			}
		})
	})})
}

func locationMembers() js.Members {
	return js.Members{
		"href":     js.Prop((*fetch.URL).String),
		"origin":   js.Prop(fetch.Origin),
		"protocol": js.Prop((*fetch.URL).Protocol),
		"host":     js.Prop((*fetch.URL).Host),
		"hostname": js.Prop((*fetch.URL).Hostname),
		"port":     js.Prop((*fetch.URL).Port),
		"pathname": js.Prop((*fetch.URL).Pathname),
		"search":   js.Prop((*fetch.URL).Search),
		"hash":     js.Prop((*fetch.URL).Hash),
		"toString": js.Method(func(_ js.Call, url *fetch.URL) js.Value { return url.String() }),
	}
}
