package html

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
	urlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/url"
)

// A location is the Go side of a Location.
type location struct{ window *browser.Window }

func (l location) url() *fetch.URL { return l.window.Document().URL() }

func navigate(r *js.Realm, f *browser.Frame, ref string, replace bool) {
	f.Navigate(env.ResolveURL(r, ref, "SyntaxError"), env.Window(r), replace)
}

// locationMember is window.location, which navigates when it is assigned to.
func locationMember() js.Member {
	m := js.Cached(func(r *js.Realm, w *browser.Window) js.Value { return r.OwnMembers(r.Create("Location", location{w})) })
	return js.Settable(m, func(r *js.Realm, w *browser.Window, v goja.Value) { navigate(r, w.Frame(), js.ToString(v), false) })
}

func locationBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"href": js.GetSet(func(_ *js.Realm, l location) js.Value { return l.url().String() },
			func(r *js.Realm, l location, v goja.Value) { navigate(r, l.window.Frame(), js.ToString(v), false) }),
		"toString": js.Method(func(_ js.Call, l location) js.Value { return l.url().String() }),
		"assign":   js.Action(func(c js.Call, l location) { navigate(c.Realm, l.window.Frame(), c.Text(0), false) }),
		"replace":  js.Action(func(c js.Call, l location) { navigate(c.Realm, l.window.Frame(), c.Text(0), true) }),
		"reload":   js.Action(func(_ js.Call, l location) { l.window.Frame().Reload() }),
		"ancestorOrigins": js.Get(func(r *js.Realm, l location) js.Value {
			var origins []js.Value
			for f := l.window.Frame().Parent(); f != nil; f = f.Parent() {
				origins = append(origins, f.Window().Document().Origin())
			}
			return r.Create("DOMStringList", &origins)
		}),
	}.With(urlapi.Members(location.url, setLocationPart)).Without("username", "password")}
}

func setLocationPart(r *js.Realm, l location, u *fetch.URL, part string) {
	if part == "hash" && u.Fragment() == l.url().Fragment() {
		return
	}
	if part == "hash" && u.Fragment() == "" {
		u, _ = u.Parse("#") // an empty fragment stays within the document
	}
	l.window.Frame().Navigate(u, env.Window(r), false)
}

// A history is the Go side of a History.
type history struct {
	window *browser.Window
	// state is this realm's copy of saved.
	saved any
	state goja.Value
}

func restoreState(r *js.Realm, saved any) goja.Value {
	if s, ok := saved.(*messaging.Snapshot); ok {
		return messaging.Restore(r, s)
	}
	return goja.Null()
}

func historyBinding() js.Binding {
	change := func(kind string) js.Member {
		return js.Action(func(c js.Call, h *history) {
			state, url := messaging.TakeSnapshot(c.Realm, c.Arg(0)), h.window.Document().URL()
			if !js.IsNothing(c.Arg(2)) {
				current := url
				url = env.ResolveURL(c.Realm, c.Text(2), "SecurityError")
				if url.Protocol()+url.Host() != current.Protocol()+current.Host() {
					panic(c.Exception("SecurityError", "A history state object with URL '%s' cannot be created in this document.", url))
				}
			}
			if ask := h.window.OnNavigate; ask == nil || ask(browser.Departure{URL: url, Kind: kind, SameDocument: true}) {
				h.window.PushState(state, url, kind == "replace")
			}
		})
	}
	return js.Binding{Members: js.Members{
		"length": js.Prop(func(h *history) int { return h.window.Frame().HistoryLength() }),
		"scrollRestoration": js.GetSet(func(r *js.Realm, _ any) js.Value {
			if env.Window(r).Frame().CurrentEntry().ManualScroll {
				return "manual"
			}
			return "auto"
		}, func(r *js.Realm, _ any, v goja.Value) {
			if mode := js.ToString(v); mode == "manual" || mode == "auto" {
				env.Window(r).Frame().CurrentEntry().ManualScroll = mode == "manual"
			}
		}),
		"state": js.Get(func(r *js.Realm, h *history) js.Value {
			if saved := h.window.Frame().HistoryState(); h.state == nil || saved != h.saved {
				h.saved, h.state = saved, restoreState(r, saved)
			}
			return h.state
		}),
		"pushState":    change("push"),
		"replaceState": change("replace"),
		"go":           js.Action(func(c js.Call, h *history) { h.window.Frame().Go(c.Int(0)) }),
		"back":         js.Action(func(_ js.Call, h *history) { h.window.Frame().Go(-1) }),
		"forward":      js.Action(func(_ js.Call, h *history) { h.window.Frame().Go(1) }),
	}}
}

func popStateMembers() js.Members {
	return js.Members{"state": domapi.MadeField("state", func(r *js.Realm, e *dom.Event) js.Value { return restoreState(r, e.State) })}
}

func beforeUnloadMembers() js.Members { return js.Members{"returnValue": js.Stored("")} }
