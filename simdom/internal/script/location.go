package script

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A location is the Go side of a Location.
type location struct{ window *dom.Window }

func (l location) url() *fetch.URL { return l.window.Document().URL() }

func (r *realm) navigate(f *dom.Frame, ref string, replace bool) {
	f.Navigate(r.resolveURL(ref, "SyntaxError"), r.window, replace)
}

// locationMember is window.location, which navigates when it is assigned to.
func locationMember() member {
	m := cached(func(r *realm, w *dom.Window) value { return r.create("Location", location{w}) })
	return settable(m, func(r *realm, w *dom.Window, v goja.Value) { r.navigate(w.Frame(), toString(v), false) })
}

func locationBinding() binding {
	return binding{members: members{
		"href": getSet(func(_ *realm, l location) value { return l.url().String() },
			func(r *realm, l location, v goja.Value) { r.navigate(l.window.Frame(), toString(v), false) }),
		"toString": method(func(_ call, l location) value { return l.url().String() }),
		"assign":   action(func(c call, l location) { c.navigate(l.window.Frame(), c.text(0), false) }),
		"replace":  action(func(c call, l location) { c.navigate(l.window.Frame(), c.text(0), true) }),
		"reload":   action(func(_ call, l location) { l.window.Frame().Reload() }),
		"ancestorOrigins": get(func(r *realm, l location) value {
			var origins []value
			for f := l.window.Frame().Parent(); f != nil; f = f.Parent() {
				origins = append(origins, f.Window().Document().Origin())
			}
			return r.create("DOMStringList", &origins)
		}),
	}.with(urlMembers(location.url, setLocationPart)).without("username", "password")}
}

func setLocationPart(r *realm, l location, u *fetch.URL, part string) {
	if part == "hash" && u.Fragment() == l.url().Fragment() {
		return
	}
	if part == "hash" && u.Fragment() == "" {
		u, _ = u.Parse("#") // an empty fragment stays within the document
	}
	l.window.Frame().Navigate(u, r.window, false)
}

// A history is the Go side of a History.
type history struct {
	window *dom.Window
	// state is this realm's copy of saved.
	saved any
	state goja.Value
}

func (r *realm) restoreState(saved any) goja.Value {
	if s, ok := saved.(*snapshot); ok {
		return r.restore(s)
	}
	return goja.Null()
}

func historyBinding() binding {
	change := func(kind string) member {
		return action(func(c call, h *history) {
			state, url := c.snapshot(c.arg(0)), h.window.Document().URL()
			if !isNothing(c.arg(2)) {
				current := url
				if url = c.resolveURL(c.text(2), "SecurityError"); url.Protocol()+url.Host() != current.Protocol()+current.Host() {
					panic(c.exception("SecurityError", "A history state object with URL '%s' cannot be created in this document.", url))
				}
			}
			if ask := h.window.OnNavigate; ask == nil || ask(url, kind, true) {
				h.window.PushState(state, url, kind == "replace")
			}
		})
	}
	return binding{members: members{
		"length":            prop(func(h *history) int { return h.window.Frame().HistoryLength() }),
		"scrollRestoration": stored("auto"),
		"state": get(func(r *realm, h *history) value {
			if saved := h.window.Frame().HistoryState(); h.state == nil || saved != h.saved {
				h.saved, h.state = saved, r.restoreState(saved)
			}
			return h.state
		}),
		"pushState":    change("push"),
		"replaceState": change("replace"),
		"go":           action(func(c call, h *history) { h.window.Frame().Go(c.int(0)) }),
		"back":         action(func(_ call, h *history) { h.window.Frame().Go(-1) }),
		"forward":      action(func(_ call, h *history) { h.window.Frame().Go(1) }),
	}}
}
