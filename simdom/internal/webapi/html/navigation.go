package html

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
)

// A navigator is the Go side of window.navigation.
type navigator struct {
	domapi.Emitter
	window  *browser.Window
	objects map[*browser.Entry]*goja.Object
	asked   *request // the call of a method that the next navigation answers, or nil
	// ongoing is the navigation within the document that has not finished, or nil.
	ongoing *destination
	arrived *browser.Entry // the entry that the document was loaded at
}

// A request is a call of navigate or of one of its like.
type request struct {
	committed, finished js.Promise
	info                js.Value
	state               any
}

// A destination is the Go side of a NavigationDestination.
type destination struct {
	browser.Departure
	request     *request // or nil
	signal      *domapi.AbortSignal
	intercepted bool
	handlers    []goja.Value
	from        *browser.Entry
	waiting     []js.Promise // for it to finish
}

// A historyEntry is the Go side of a NavigationHistoryEntry.
type historyEntry struct {
	domapi.Emitter
	*browser.Entry
	frame *browser.Frame
}

func newNavigation(r *js.Realm, w *browser.Window) js.Value {
	n := &navigator{window: w, objects: map[*browser.Entry]*goja.Object{}, arrived: w.Frame().CurrentEntry()}
	w.OnNavigate, w.OnEntryChange = n.announce, n.entryChanged
	return r.Spawn("Navigation", n)
}

func (n *navigator) wrap(entry *browser.Entry) *goja.Object {
	if n.objects[entry] == nil {
		n.objects[entry] = n.Realm.Spawn("NavigationHistoryEntry", &historyEntry{Entry: entry, frame: n.window.Frame()})
	}
	return n.objects[entry]
}

func (n *navigator) current() *browser.Entry { return n.window.Frame().CurrentEntry() }

// announce fires navigate, and reports whether the browser should go on.
func (n *navigator) announce(d browser.Departure) bool {
	r, here := n.Realm, n.window.Document().URL()
	n.abort(n.ongoing)
	to := &destination{Departure: d, request: n.asked, signal: domapi.NewSignal(r), from: n.current()}
	n.asked, n.ongoing = nil, to
	e := domapi.NewEvent(r, "NavigateEvent", "navigate",
		js.Field("navigationType", d.Kind),
		js.Field("destination", r.Create("NavigationDestination", to)),
		js.Field("signal", to.signal.Object),
		js.Field("canIntercept", fetch.Origin(d.URL) == env.Origin(r) && (d.Kind != "traverse" || d.SameDocument)),
		js.Field("hashChange", d.SameDocument && d.URL.Href(true) == here.Href(true) && d.URL.Fragment() != here.Fragment()),
		js.Field("userInitiated", d.ByUser), js.Field("sourceElement", d.Source),
		js.Field("hasUAVisualTransition", false), js.Field("info", nil))
	if to.request != nil {
		domapi.SetField(e, "info", to.request.info)
	}
	e.Cancelable = true
	switch proceeds := n.window.Fire(n, e); {
	case !proceeds || n.ongoing != to:
		n.abort(to)
		return false
	case d.SameDocument || !to.intercepted:
		return true
	case d.Kind == "reload":
		n.entryChanged(d.Kind, n.current())
	default:
		n.window.PushState(nil, d.URL, d.Kind == "replace")
	}
	return false
}

// entryChanged commits a navigation within the document, and runs its handlers.
func (n *navigator) entryChanged(kind string, from *browser.Entry) {
	r, to := n.Realm, n.ongoing
	r.Enter(func() {
		if to != nil && to.request != nil {
			if to.request.state != nil {
				n.current().NavigationState = to.request.state
			}
			to.request.committed.Resolve(n.wrap(n.current()))
		}
		n.Emit("NavigationCurrentEntryChangeEvent", "currententrychange", js.Field("navigationType", kind), js.Field("from", n.wrap(from)))
		if to == nil {
			return
		}
		var results []js.Value
		for _, handler := range to.handlers {
			result := r.NewPromise()
			result.Settle(func() js.Value { return r.Call(handler, goja.Undefined()) })
			results = append(results, result.Object)
		}
		all := r.Invoke(r.Intrinsic("Promise"), "all", r.ToJS(results))
		r.Then(all, func(goja.Value) { n.finish(to, nil) }, func(reason goja.Value) { n.finish(to, reason) })
	})
}

// finish ends a navigation, in failure if it is given a reason.
func (n *navigator) finish(to *destination, reason goja.Value) {
	if to == nil || n.ongoing != to {
		return
	}
	n.ongoing = nil
	if reason == nil {
		n.Emit("Event", "navigatesuccess")
	} else {
		to.signal.Abort(reason)
		n.Emit("ErrorEvent", "navigateerror", js.Field("error", reason), js.Field("message", n.Realm.ErrorText(reason)))
	}
	for _, p := range to.waiting {
		if reason == nil {
			p.Resolve(nil)
		} else {
			p.Reject(reason)
		}
	}
	switch asked := to.request; {
	case asked == nil:
	case reason == nil:
		asked.finished.Resolve(n.wrap(n.current()))
	default:
		asked.fail(reason)
	}
}

func (n *navigator) abort(to *destination) {
	if to != nil {
		n.Realm.Enter(func() { n.finish(to, n.Realm.Exception("AbortError", "Navigation was aborted")) })
	}
}

func (q *request) fail(reason goja.Value) {
	q.committed.Reject(reason)
	q.finished.Reject(reason)
}

// ask makes a method that starts a navigation. Its options are argument i.
func ask(i int, start func(c js.Call, n *navigator)) js.Member {
	return js.Method(func(c js.Call, n *navigator) js.Value {
		q := &request{committed: c.NewPromise(), finished: c.NewPromise(), info: js.OrUndefined(c.Options(i).Field("info"))}
		for _, p := range []js.Promise{q.committed, q.finished} {
			c.Then(p.Object, nil, func(goja.Value) {}) // They count as handled.
		}
		thrown := c.Try(func() {
			if state := c.Options(i).Field("state"); state != nil {
				q.state = messaging.TakeSnapshot(c.Realm, state)
			}
			n.asked = q
			start(c, n)
		})
		if thrown != nil {
			n.asked = nil
			q.fail(thrown.Value())
		}
		return c.Record(js.Field("committed", q.committed.Object), js.Field("finished", q.finished.Object))
	})
}

// neighbour returns the entry that is some places from the current one, or nil.
func (n *navigator) neighbour(delta int) *browser.Entry {
	entries := n.window.Frame().Entries()
	if i := slices.Index(entries, n.current()) + delta; 0 <= i && i < len(entries) {
		return entries[i]
	}
	return nil
}

func (n *navigator) goTo(entry *browser.Entry) {
	switch entry {
	case nil:
		panic(n.Realm.Exception("InvalidStateError", "There is no such entry."))
	case n.current():
		n.asked.committed.Resolve(n.wrap(entry))
		n.asked.finished.Resolve(n.wrap(entry))
		n.asked = nil
	default:
		n.window.Frame().GoTo(entry)
	}
}

func navigationMembers() js.Members {
	return js.Members{
		"currentEntry": js.Prop(func(n *navigator) js.Value { return n.wrap(n.current()) }),
		"activation":   js.Cached(func(r *js.Realm, n *navigator) js.Value { return r.Create("NavigationActivation", n) }),
		"transition": js.Get(func(r *js.Realm, n *navigator) js.Value {
			if n.ongoing == nil || !n.ongoing.intercepted {
				return goja.Null()
			}
			return r.Create("NavigationTransition", transition{n, n.ongoing})
		}),
		"canGoBack":    js.Prop(func(n *navigator) bool { return n.neighbour(-1) != nil }),
		"canGoForward": js.Prop(func(n *navigator) bool { return n.neighbour(1) != nil }),
		"entries": js.Method(func(_ js.Call, n *navigator) js.Value {
			var entries []js.Value
			for _, entry := range n.window.Frame().Entries() {
				entries = append(entries, n.wrap(entry))
			}
			return entries
		}),
		"navigate": ask(1, func(c js.Call, n *navigator) {
			url, how := env.ResolveURL(c.Realm, c.Text(0), "SyntaxError"), c.Options(1).Text("history", "auto")
			n.window.Frame().Navigate(url, n.window, how == "replace" || how == "auto" && url.String() == n.window.Document().Href())
		}),
		"reload":  ask(0, func(_ js.Call, n *navigator) { n.window.Frame().Reload() }),
		"back":    ask(0, func(_ js.Call, n *navigator) { n.goTo(n.neighbour(-1)) }),
		"forward": ask(0, func(_ js.Call, n *navigator) { n.goTo(n.neighbour(1)) }),
		"traverseTo": ask(1, func(c js.Call, n *navigator) {
			entries := append(n.window.Frame().Entries(), nil)
			n.goTo(entries[slices.IndexFunc(entries, func(e *browser.Entry) bool { return e == nil || entryName(e.Key) == c.Text(0) })])
		}),
		"updateCurrentEntry": js.Action(func(c js.Call, n *navigator) {
			n.current().NavigationState = messaging.TakeSnapshot(c.Realm, js.OrUndefined(c.Options(0).Field("state")))
			n.Emit("NavigationCurrentEntryChangeEvent", "currententrychange", js.Field("from", n.wrap(n.current())))
		}),
	}
}

// entryName writes a key or an id as the UUID that scripts expect.
func entryName(serial int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012x", serial) }

func navigationState(r *js.Realm, saved any) js.Value {
	if saved == nil {
		return nil
	}
	return restoreState(r, saved)
}

func historyEntryMembers() js.Members {
	return js.Members{
		"key":          js.Prop(func(e *historyEntry) string { return entryName(e.Key) }),
		"id":           js.Prop(func(e *historyEntry) string { return entryName(e.ID) }),
		"url":          js.Prop(func(e *historyEntry) string { return e.URL().String() }),
		"index":        js.Prop(func(e *historyEntry) int { return slices.Index(e.frame.Entries(), e.Entry) }),
		"sameDocument": js.Prop(func(e *historyEntry) bool { return e.SameDocument(e.frame.CurrentEntry()) }),
		"getState":     js.Method(func(c js.Call, e *historyEntry) js.Value { return navigationState(c.Realm, e.NavigationState) }),
	}
}

func destinationMembers() js.Members {
	name := func(serial func(*browser.Entry) int) js.Member {
		return js.Prop(func(to *destination) string {
			if to.Entry == nil {
				return ""
			}
			return entryName(serial(to.Entry))
		})
	}
	return js.Members{
		"url":          js.Prop(func(to *destination) string { return to.URL.String() }),
		"sameDocument": js.Prop(func(to *destination) bool { return to.SameDocument }),
		"key":          name(func(e *browser.Entry) int { return e.Key }),
		"id":           name(func(e *browser.Entry) int { return e.ID }),
		"index": js.Get(func(r *js.Realm, to *destination) js.Value {
			return slices.Index(env.Window(r).Frame().Entries(), to.Entry)
		}),
		"getState": js.Method(func(c js.Call, to *destination) js.Value {
			switch {
			case to.Entry != nil:
				return navigationState(c.Realm, to.Entry.NavigationState)
			case to.request != nil:
				return navigationState(c.Realm, to.request.state)
			}
			return nil
		}),
	}
}

func navigateEventMembers() js.Members {
	scroll := js.Action(func(c js.Call, _ *dom.Event) { env.Document(c.Realm).GoToFragment() })
	return js.Members{"scroll": scroll, "intercept": js.Action(func(c js.Call, e *dom.Event) {
		to, ok := js.As[*destination](c.Realm, c.ToJS(domapi.FieldOf(c.Realm, e, "destination", nil)))
		if !ok || !c.ToJS(domapi.FieldOf(c.Realm, e, "canIntercept", false)).ToBoolean() {
			panic(c.Exception("SecurityError", "This navigation cannot be intercepted."))
		}
		if c.Options(0).Field("precommitHandler") != nil {
			c.Unsupported("NavigateEvent.intercept with a precommitHandler")
		}
		to.intercepted = true
		if handler := c.Options(0).Field("handler"); handler != nil {
			to.handlers = append(to.handlers, handler)
		}
	})}
}

// A transition is the Go side of a NavigationTransition.
type transition struct {
	navigator *navigator
	to        *destination
}

func transitionMembers() js.Members {
	return js.Members{
		"navigationType": js.Prop(func(t transition) string { return t.to.Kind }),
		"from":           js.Prop(func(t transition) js.Value { return t.navigator.wrap(t.to.from) }),
		"finished": js.Cached(func(r *js.Realm, t transition) js.Value {
			finished := r.NewPromise()
			t.to.waiting = append(t.to.waiting, finished)
			return finished.Object
		}),
	}
}

func activationMembers() js.Members {
	return js.Members{"entry": js.Prop(func(n *navigator) js.Value { return n.wrap(n.arrived) })}
}
