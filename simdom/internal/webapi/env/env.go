// Package env ties a realm to its window or its worker, as HTML's environment
// settings object does. Every binding reaches the browser through it.
package env

import (
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
)

// settings is a realm's [js.Host].
type settings struct {
	realm *js.Realm
	// window is the realm's own, or the one that started its worker.
	window *browser.Window
	global dom.Target
	worker *Worker // nil for a window
	hooks  *Hooks
}

// Hooks are the steps of later standards that earlier ones have to set off.
type Hooks struct {
	// NamedGlobal returns the frame or the element that a name on a window stands for, or nil.
	NamedGlobal func(r *js.Realm, name string) goja.Value
	// ListenerAdded is told of each listener and handler that a script adds.
	ListenerAdded func(r *js.Realm, t dom.Target, eventType string)
}

// A Worker describes the global scope of a worker.
type Worker struct {
	// Class names the interface of its global object, and Global is the Go side of that.
	Class  string
	Global dom.Target
	URL    *fetch.URL
	// Exposes reports whether an interface is a global in it.
	Exposes func(className string) bool
}

// WindowRealm returns a window's realm, which it starts if need be.
func WindowRealm(agent *js.Agent, hooks *Hooks, w *browser.Window) *js.Realm {
	if r, ok := w.Wrapper.(*js.Realm); ok {
		return r
	}
	s := &settings{window: w, global: w, hooks: hooks}
	s.realm = agent.NewRealm(s, "Window", w)
	w.Wrapper = s.realm
	w.Document().Observed = true
	return s.realm
}

// WorkerRealm starts the realm of a worker. Its tasks, its clock and its requests
// are those of its owner's window.
func WorkerRealm(owner *js.Realm, worker Worker) *js.Realm {
	from := settingsOf(owner)
	s := &settings{window: from.window, global: worker.Global, worker: &worker, hooks: from.hooks}
	s.realm = owner.Agent.NewRealm(s, worker.Class, worker.Global)
	return s.realm
}

// RealmOf returns another window's realm, which it starts if need be.
func RealmOf(r *js.Realm, w *browser.Window) *js.Realm {
	w.Host()
	return WindowRealm(r.Agent, settingsOf(r).hooks, w)
}

func settingsOf(r *js.Realm) *settings { return r.Host.(*settings) }

// Window returns a realm's window or, for a worker, the window that started it.
func Window(r *js.Realm) *browser.Window { return settingsOf(r).window }

// Document returns the document of a realm's [Window].
func Document(r *js.Realm) *dom.Document { return Window(r).Document() }

// Browser returns the browser that a realm runs in.
func Browser(r *js.Realm) *browser.Browser { return Window(r).Browser() }

// Global returns the Go side of a realm's global object.
func Global(r *js.Realm) dom.Target { return settingsOf(r).global }

// IsWorker reports whether a realm is a worker's.
func IsWorker(r *js.Realm) bool { return settingsOf(r).worker != nil }

// ListenerAdded runs the hook of that name.
func ListenerAdded(r *js.Realm, t dom.Target, eventType string) {
	settingsOf(r).hooks.ListenerAdded(r, t, eventType)
}

func (s *settings) URL() string {
	if s.worker != nil {
		return s.worker.URL.String()
	}
	return s.window.Document().Href()
}

func (s *settings) Now() time.Time { return s.window.Browser().Now() }

func (s *settings) Elapsed() time.Duration { return s.window.Elapsed() }

func (s *settings) Post(task func()) { s.window.Post(task) }

func (s *settings) AllowsEval() bool { return s.window.Policies().AllowEval() }

func (s *settings) LineOf(text string) int { return s.window.Document().LineOf(text) }

func (s *settings) Exposes(className string) bool {
	if s.worker != nil {
		return s.worker.Exposes(className)
	}
	return surface.InWindow(className)
}

func (s *settings) NamedGlobal(name string) goja.Value {
	if s.worker != nil {
		return nil
	}
	return s.hooks.NamedGlobal(s.realm, name)
}
