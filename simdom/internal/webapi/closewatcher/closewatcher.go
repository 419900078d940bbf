// Package closewatcher binds CloseWatcher, through which a page's own overlay hears of Escape.
package closewatcher

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{Interfaces: js.Interfaces{"CloseWatcher": watcherBinding}}
}

// A watcher is the Go side of a CloseWatcher.
type watcher struct {
	domapi.Emitter
	remove    func() // nil once it is destroyed
	canceling bool
}

func (w *watcher) destroy() {
	if w.remove != nil {
		w.remove()
		w.remove = nil
	}
}

func (w *watcher) close() {
	if w.remove != nil {
		w.destroy()
		w.Emit("Event", "close")
	}
}

func (w *watcher) requestClose(cancelable bool) {
	if w.remove == nil || w.canceling {
		return
	}
	e := domapi.NewEvent(w.Realm, "Event", "cancel")
	e.Cancelable, w.canceling = cancelable, true
	proceed := env.Window(w.Realm).Fire(w, e)
	w.canceling = false
	if proceed {
		w.close()
	}
}

func newWatcher(c js.Call) any {
	w, window := &watcher{}, env.Window(c.Realm)
	w.remove = window.Document().WatchClose(func() { w.requestClose(window.HasBeenActive()) })
	if signal, ok := js.As[*domapi.AbortSignal](c.Realm, c.Options(0).Field("signal")); ok {
		signal.Follow(w.destroy)
		if signal.Reason != nil {
			w.destroy()
		}
	}
	return w
}

func watcherBinding() js.Binding {
	return js.Binding{Construct: newWatcher, Members: js.Members{
		"requestClose": js.Action(func(_ js.Call, w *watcher) { w.requestClose(true) }),
		"close":        js.Action(func(_ js.Call, w *watcher) { w.close() }),
		"destroy":      js.Action(func(_ js.Call, w *watcher) { w.destroy() }),
	}}
}
