package script

import (
	"cmp"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// The screen is the viewport, as in headless Chrome.
const screenWidth, screenHeight = 1280, 720

func (r *realm) origin() string { return r.doc.Origin() }

// replaceable makes a member of the window that a script's assignment replaces,
// so that a page can have its own variable of that name.
func replaceable(name string, m member) member {
	return settable(m, func(r *realm, _ any, v goja.Value) {
		_ = r.global.target.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
	})
}

func windowBinding() binding {
	ms := members{
		"innerWidth":  get(func(r *realm, _ *dom.Window) value { return r.doc.Style().Viewport.Width }),
		"innerHeight": get(func(r *realm, _ *dom.Window) value { return r.doc.Style().Viewport.Height }),
		"outerWidth":  fixed(screenWidth), "outerHeight": fixed(screenHeight), "devicePixelRatio": fixed(1),
		"screenX": fixed(0), "screenY": fixed(0), "screenLeft": fixed(0), "screenTop": fixed(0),
		"screen":      singleton("Screen"),
		"performance": singleton("Performance"),
		"origin":      get(func(r *realm, _ *dom.Window) value { return r.origin() }),
		"event":       get(func(r *realm, _ *dom.Window) value { return r.event }),
	}.with(windowScrollMembers())
	for name, read := range frameMembers() {
		ms[name] = get(func(_ *realm, w *dom.Window) value { return read(w.Frame()) })
	}
	for name, m := range ms {
		if m.get != nil && name != "window" && name != "top" && name != "closed" {
			ms[name] = replaceable(name, m)
		}
	}
	return binding{members: ms.with(windowProperties(), windowMethods(), dialogMembers(), timerMembers(), base64Members())}
}

func windowProperties() members {
	return members{
		"document": prop(func(w *dom.Window) *dom.Node { return &w.Document().Node }),
		"location": locationMember(),
		"name":     textProp(func(w *dom.Window) string { return w.Frame().Name }, func(w *dom.Window, name string) { w.Frame().Name = name }),
		"status":   stored(""),
		"frameElement": get(func(r *realm, w *dom.Window) value {
			if parent := w.Frame().Parent(); parent != nil && r.canReach(parent) {
				return w.Frame().Owner()
			}
			return goja.Null()
		}),
		"isSecureContext":     prop(func(w *dom.Window) bool { return fetch.IsSecure(w.Document().BaseURL()) }),
		"crossOriginIsolated": fixed(false),
		"history":             cached(func(r *realm, w *dom.Window) value { return r.create("History", &history{window: w}) }),
		"navigation":          replaceable("navigation", cached(newNavigation)),
		"scheduler":           replaceable("scheduler", singleton("Scheduler")),
		"cookieStore":         singleton("CookieStore"),
		"navigator":           singleton("Navigator"),
		"crypto":              singleton("Crypto"),
		"customElements":      singleton("CustomElementRegistry"),
		"trustedTypes":        singleton("TrustedTypePolicyFactory"),
		"localStorage":        storageMember(false),
		"sessionStorage":      storageMember(true),
	}
}

func windowMethods() members {
	return members{
		"fetch":            function(startFetch),
		"open":             function(openWindow),
		"getComputedStyle": function(computedStyle),
		"matchMedia":       function(matchMedia),
		"getSelection":     function(func(c call) value { return c.selectionObject() }),
		"structuredClone":  function(func(c call) value { return c.restore(c.snapshot(c.arg(0))) }),
		"postMessage":      action(func(c call, w *dom.Window) { postToWindow(c, w.Frame()) }),
		"close":            action(func(_ call, w *dom.Window) { closeWindow(w.Frame()) }),
		"reportError":      action(func(c call, _ *dom.Window) { c.report(c.arg(0)) }),
		"focus":            action(func(_ call, w *dom.Window) { w.Focus() }),
		"blur":             returning(nil),
	}
}

func dialogMembers() members {
	return members{
		"alert":   action(func(c call, w *dom.Window) { w.Dialog(c.textOr(0, "")) }),
		"confirm": method(func(c call, w *dom.Window) value { return w.Dialog(c.textOr(0, "")).Accept }),
		"prompt": method(func(c call, w *dom.Window) value {
			answer := w.Dialog(c.textOr(0, ""))
			return orNull(answer.Text, answer.Accept)
		}),
	}
}

func openWindow(c call) value {
	var url *fetch.URL
	if ref := c.textOr(0, ""); ref != "" {
		url = c.resolveURL(ref, "SyntaxError")
	}
	features := strings.ToLower(c.textOr(2, ""))
	keepOpener := !strings.Contains(features, "noopener") && !strings.Contains(features, "noreferrer")
	opened := c.window.Open(url, cmp.Or(c.textOr(1, ""), "_blank"), keepOpener)
	if !keepOpener {
		return goja.Null()
	}
	return opened
}

// resolveURL parses a URL against the document's, or throws the named exception.
func (r *realm) resolveURL(ref, exception string) *fetch.URL {
	url, err := r.doc.ResolveURL(ref)
	if err != nil {
		r.check(&dom.Exception{Name: exception, Message: "Failed to parse URL from " + ref})
	}
	return url
}

// consoleBinding takes every call and shows nothing: no result depends on the console.
func consoleBinding() binding {
	statics := members{"createTask": function(func(c call) value {
		return c.record(pair{"run", func(task goja.FunctionCall) goja.Value { return c.Call(task.Argument(0), goja.Undefined()) }})
	})}
	for name := range strings.FieldsSeq(`assert clear count countReset debug dir dirxml error group groupCollapsed groupEnd
		info log profile profileEnd table time timeEnd timeLog timeStamp trace warn`) {
		statics[name] = returning(nil)
	}
	return binding{statics: statics}
}

// weakRefBinding holds its target for good, which the language allows.
func weakRefBinding() binding {
	return binding{
		construct: func(c call) any { return weakRef{c.arg(0)} },
		members:   members{"deref": method(func(_ call, ref weakRef) value { return ref.target })},
	}
}

type weakRef struct{ target goja.Value }

// finalizationRegistryBinding never calls back, which the language allows.
func finalizationRegistryBinding() binding {
	return binding{
		construct: func(c call) any { return c.realm },
		members:   members{"register": returning(nil), "unregister": returning(true)},
	}
}

// trustedTypesBinding makes policies that return plain strings, as no sink here
// demands a trusted type.
func trustedTypesBinding() binding {
	return binding{members: members{
		"emptyHTML": fixed(""), "emptyScript": fixed(""), "defaultPolicy": fixed(goja.Null()),
		"createPolicy": function(func(c call) value {
			rules := c.options(1)
			return c.record(pair{"name", c.text(0)}, pair{"createHTML", orUndefined(rules.get("createHTML"))},
				pair{"createScript", orUndefined(rules.get("createScript"))}, pair{"createScriptURL", orUndefined(rules.get("createScriptURL"))})
		}),
	}}
}
