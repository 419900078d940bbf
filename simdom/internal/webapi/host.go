// Package webapi gives the simulated browser its scripts. Each package below it
// binds one standard, and this one puts them together.
package webapi

import (
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/animations"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/canvas"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/cssomview"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	htmlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/html"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/media"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/scripting"
)

// platform is shared by all browsers, so that each class is built once.
var platform = sync.OnceValue(func() *js.Platform {
	return &js.Platform{Standards: standards(), Wrap: wrap, Import: htmlapi.ImportWindow, Uncaught: scripting.Uncaught, Unhandled: scripting.Unhandled}
})

var hooks = env.Hooks{NamedGlobal: htmlapi.NamedGlobal, ListenerAdded: listenerAdded}

// NewHost returns the function that starts scripting in each window of one browser.
func NewHost() func(*browser.Window) browser.Host {
	var agent *js.Agent
	return func(w *browser.Window) browser.Host {
		if agent == nil {
			agent = platform().NewAgent(w.Browser())
		}
		return host{env.WindowRealm(agent, &hooks, w)}
	}
}

// wrap returns the object for one of the browser's own values, or nil for any other.
func wrap(r *js.Realm, v js.Value) goja.Value {
	switch v := v.(type) {
	case *dom.Node:
		return domapi.WrapNode(r, v)
	case *dom.Event:
		return domapi.WrapEvent(r, v)
	case *dom.Range:
		return domapi.WrapRange(r, v)
	case *browser.Frame:
		return htmlapi.WindowOf(r, v)
	case []*dom.Node:
		return js.ArrayOf(r, v)
	}
	return nil
}

func listenerAdded(r *js.Realm, t dom.Target, eventType string) {
	media.ListenerAdded(r, t, eventType)
	animations.ListenerAdded(r, t, eventType)
	cssomview.ListenerAdded(t, eventType)
}

// A host hands each call of the browser's to the standards that it concerns.
type host struct{ r *js.Realm }

func (h host) RunScript(s browser.Script) {
	scripting.RunScript(h.r, s)
	if s.Kind == browser.ClassicScript {
		htmlapi.FinishWriting(h.r, s.Element)
	}
}

func (h host) Expect(s browser.Script) { scripting.Expect(s) }

func (h host) Mutated(change dom.Mutation) {
	canvas.Mutated(h.r, change)
	domapi.Mutated(h.r, change)
	media.Mutated(h.r, change)
}

func (h host) RunHandler(element *dom.Node, source string, e *dom.Event) {
	domapi.RunHandler(h.r, element, source, e)
}

func (h host) ListenerAdded(t dom.Target, eventType string) { listenerAdded(h.r, t, eventType) }

func (h host) Eval(source string) error { return scripting.Eval(h.r, source) }

func (h host) SlotChanged(slot *dom.Node) { domapi.SlotChanged(h.r, slot) }

func (h host) DefinitionOf(tag, is string) dom.Definition { return domapi.DefinitionOf(h.r, tag, is) }

func (h host) IdleKeyRoot(n *dom.Node) (*dom.Node, bool) { return domapi.IdleKeyRoot(h.r, n) }

func (h host) Checkpoint() { h.r.Agent.Budget.Checkpoint() }

func (h host) Close() { h.r.Close() }
