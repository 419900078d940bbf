package html

import (
	"cmp"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
)

func windowBinding() js.Binding {
	ms := js.Members{
		"origin": js.Get(func(r *js.Realm, _ *browser.Window) js.Value { return env.Origin(r) }),
		"event":  js.Get(func(r *js.Realm, _ *browser.Window) js.Value { return domapi.CurrentEvent(r) }),
	}
	for name, read := range frameMembers() {
		ms[name] = js.Get(func(_ *js.Realm, w *browser.Window) js.Value { return read(w.Frame()) })
	}
	for name, m := range ms {
		if m.Getter != nil && name != "window" && name != "top" && name != "closed" {
			ms[name] = js.Replaceable(name, m)
		}
	}
	return js.Binding{Members: ms.With(windowProperties(), windowMethods(), dialogMembers(), legacyWindowMembers())}
}

func windowProperties() js.Members {
	return js.Members{
		"document": js.Prop(func(w *browser.Window) *dom.Node { return &w.Document().Node }),
		"location": locationMember(),
		"name":     js.TextProp(func(w *browser.Window) string { return w.Frame().Name }, func(w *browser.Window, name string) { w.Frame().Name = name }),
		"status":   js.Stored(""),
		"frameElement": js.Get(func(r *js.Realm, w *browser.Window) js.Value {
			if parent := w.Frame().Parent(); parent != nil && canReach(r, parent) {
				return w.Frame().Owner()
			}
			return goja.Null()
		}),
		"isSecureContext":     js.Prop(func(w *browser.Window) bool { return fetch.IsSecure(w.Document().BaseURL()) }),
		"crossOriginIsolated": js.Fixed(false),
		"history":             js.Cached(func(r *js.Realm, w *browser.Window) js.Value { return r.Create("History", &history{window: w}) }),
		"navigation":          js.Replaceable("navigation", js.Cached(newNavigation)),
		"customElements":      domapi.Singleton("CustomElementRegistry"),
	}
}

func windowMethods() js.Members {
	return js.Members{
		"open":         js.Function(openWindow),
		"getSelection": js.Function(func(c js.Call) js.Value { return domapi.SelectionObject(c.Realm, env.Document(c.Realm)) }),
		"postMessage":  js.Action(func(c js.Call, w *browser.Window) { messaging.PostToWindow(c, w.Frame()) }),
		"close":        js.Action(func(_ js.Call, w *browser.Window) { closeWindow(w.Frame()) }),
		"focus":        js.Action(func(_ js.Call, w *browser.Window) { w.Focus() }),
		"blur":         js.Returning(nil),
	}
}

func dialogMembers() js.Members {
	return js.Members{
		"alert":   js.Action(func(c js.Call, w *browser.Window) { w.Dialog(c.TextOr(0, "")) }),
		"confirm": js.Method(func(c js.Call, w *browser.Window) js.Value { return w.Dialog(c.TextOr(0, "")).Accept }),
		"prompt": js.Method(func(c js.Call, w *browser.Window) js.Value {
			answer := w.Dialog(c.TextOr(0, ""))
			return js.OrNull(answer.Text, answer.Accept)
		}),
	}
}

func openWindow(c js.Call) js.Value {
	var url *fetch.URL
	if ref := c.TextOr(0, ""); ref != "" {
		url = env.ResolveURL(c.Realm, ref, "SyntaxError")
	}
	features := strings.ToLower(c.TextOr(2, ""))
	keepOpener := !strings.Contains(features, "noopener") && !strings.Contains(features, "noreferrer")
	opened := env.Window(c.Realm).Open(url, cmp.Or(c.TextOr(1, ""), "_blank"), keepOpener)
	if !keepOpener {
		return goja.Null()
	}
	return opened
}

// legacyWindowMembers tell of the browser's own controls. A page may use their names for itself.
func legacyWindowMembers() js.Members {
	ms := js.Members{
		"external":           domapi.Singleton("External"),
		"styleMedia":         js.Cached(styleMedia),
		"originAgentCluster": js.Fixed(true),
		"credentialless":     js.Fixed(false),
		"fence":              js.Fixed(goja.Null()),
		// A tab can't be moved or resized, and only a person would see it printed.
		"moveBy": js.Returning(nil), "moveTo": js.Returning(nil), "resizeBy": js.Returning(nil), "resizeTo": js.Returning(nil),
		"captureEvents": js.Returning(nil), "releaseEvents": js.Returning(nil),
		"print": js.Action(func(_ js.Call, w *browser.Window) {
			w.Fire(w, &dom.Event{Type: "beforeprint"})
			w.Fire(w, &dom.Event{Type: "afterprint"})
		}),
		"stop": js.Action(func(_ js.Call, w *browser.Window) { w.Frame().Stop() }),
	}
	for name := range strings.FieldsSeq("locationbar menubar personalbar scrollbars statusbar toolbar") {
		ms[name] = domapi.Singleton("BarProp")
	}
	return js.AllReplaceable(ms)
}

func barMembers() js.Members { return js.Members{"visible": js.Fixed(true)} }

func externalMembers() js.Members {
	return js.Members{"AddSearchProvider": js.Returning(nil), "IsSearchProviderInstalled": js.Returning(nil)}
}
