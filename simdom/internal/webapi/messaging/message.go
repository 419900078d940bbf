package messaging

import (
	"reflect"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A Message is on its way to a window, a worker, a port or a channel.
type Message struct {
	data  *Snapshot
	ports []*messagePort
}

// NewMessage copies data and takes what is to be transferred, given as a list or in options.
func NewMessage(r *js.Realm, data, transfer goja.Value) Message {
	m := Message{data: TakeSnapshot(r, data)}
	if list := js.OptionsOf(transfer).Field("transfer"); list != nil {
		transfer = list
	}
	if js.OptionsOf(transfer).Field("length") == nil {
		return m
	}
	for _, v := range r.List(transfer) {
		if port, ok := js.As[*messagePort](r, v); ok {
			port.started = false // Its messages wait for its new owner.
			m.ports = append(m.ports, port)
		} else if v.ExportType() == reflect.TypeFor[goja.ArrayBuffer]() {
			v.Export().(goja.ArrayBuffer).Detach()
		}
	}
	return m
}

// Restore implements [Cloneable].
func (p *messagePort) Restore(r *js.Realm) goja.Value { return receivePort(r, p) }

// NewChannel returns two ports that are entangled, for a realm each to restore.
func NewChannel() (Cloneable, Cloneable) {
	a, b := &messagePort{}, &messagePort{}
	a.peer, b.peer = b, a
	return a, b
}

// Deliver fires a message at a target of this realm. No script is running.
func Deliver(r *js.Realm, m Message, target dom.Target, fields ...js.Pair) {
	var e *dom.Event
	r.Enter(func() {
		var ports []js.Value
		for _, port := range m.ports {
			ports = append(ports, receivePort(r, port))
		}
		e = domapi.NewEvent(r, "MessageEvent", "message", append(fields, js.Field("data", Restore(r, m.data)), js.Field("ports", r.ToJS(ports)))...)
	})
	if e != nil {
		env.Window(r).Fire(target, e)
	}
}

// PostToWindow is postMessage on the window of frame f.
func PostToWindow(c js.Call, f *browser.Frame) {
	wanted, transfer := c.Options(1).Text("targetOrigin", "/"), c.Arg(1)
	if c.Options(1).Object == nil {
		wanted, transfer = c.TextOr(1, "/"), c.Arg(2)
	}
	if wanted != "*" && wanted != "/" {
		u, err := fetch.ParseURL(wanted, nil)
		if err != nil {
			panic(c.Exception("SyntaxError", "Invalid target origin '%s' in a call to 'postMessage'.", wanted))
		}
		wanted = fetch.Origin(u)
	}
	from, to, m := c.Realm, f.Window(), NewMessage(c.Realm, c.Arg(0), transfer)
	to.Post(func() {
		allowed := wanted == "*" || wanted == "/" && env.Document(from).SameOrigin(to.Document()) || wanted == to.Document().Origin()
		if allowed && to.Hears("message") {
			Deliver(env.RealmOf(from, to), m, to, js.Field("origin", env.Origin(from)), js.Field("source", env.Window(from).Frame()))
		}
	})
}

// A messagePort is the Go side of a MessagePort. It moves between realms.
type messagePort struct {
	domapi.Emitter
	peer    *messagePort
	started bool
	waiting []Message
}

// receivePort returns this realm's object for a port, which it takes over.
func receivePort(r *js.Realm, p *messagePort) goja.Value {
	if p.Realm != r {
		p.EventTarget, p.started = dom.EventTarget{}, false
		r.Spawn("MessagePort", p)
	}
	return p.Object
}

// Latency lets virtual time pass for each message, so that code which yields through a port
// until some time has passed comes to an end.
const Latency = 50 * time.Microsecond

func (p *messagePort) flush() {
	if !p.started {
		return
	}
	for _, m := range p.waiting {
		env.Window(p.Realm).After(Latency, func() { Deliver(p.Realm, m, p) })
	}
	p.waiting = nil
}

func (p *messagePort) start() {
	p.started = true
	p.flush()
}

func messagePortBinding() js.Binding {
	onMessage := domapi.HandlerMember("onmessage")
	setHandler := onMessage.Setter
	onMessage.Setter = func(r *js.Realm, this *js.Instance, v goja.Value) {
		setHandler(r, this, v)
		this.Native.(*messagePort).start()
	}
	return js.Binding{Members: js.Members{
		"onmessage": onMessage,
		"start":     js.Action(func(_ js.Call, p *messagePort) { p.start() }),
		"close": js.Action(func(_ js.Call, p *messagePort) {
			if p.peer != nil {
				p.peer.peer, p.peer = nil, nil
			}
		}),
		"postMessage": js.Action(func(c js.Call, p *messagePort) {
			if m := NewMessage(c.Realm, c.Arg(0), c.Arg(1)); p.peer != nil {
				p.peer.waiting = append(p.peer.waiting, m)
				p.peer.flush()
			}
		}),
	}}
}

type messageChannel [2]goja.Value

func messageChannelBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			a, b := NewChannel()
			return messageChannel{a.Restore(c.Realm), b.Restore(c.Realm)}
		},
		Members: js.Members{
			"port1": js.Prop(func(ports messageChannel) goja.Value { return ports[0] }),
			"port2": js.Prop(func(ports messageChannel) goja.Value { return ports[1] }),
		},
	}
}

// A broadcastChannel is the Go side of a BroadcastChannel.
type broadcastChannel struct {
	domapi.Emitter
	name string
}

func broadcastChannelBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			b := &broadcastChannel{name: c.Text(0)}
			open := broadcastChannels.Of(c.Realm)
			*open = append(*open, b)
			return b
		},
		Members: js.Members{
			"name": js.Prop(func(b *broadcastChannel) string { return b.name }),
			"close": js.Action(func(_ js.Call, b *broadcastChannel) {
				open := broadcastChannels.Of(b.Realm)
				*open = slices.DeleteFunc(*open, func(other *broadcastChannel) bool { return other == b })
			}),
			"postMessage": js.Action(func(c js.Call, b *broadcastChannel) {
				m := Message{data: TakeSnapshot(c.Realm, c.Arg(0))}
				for _, r := range c.Agent.Realms() {
					for _, other := range *broadcastChannels.Of(r) {
						if other != b && other.name == b.name && env.Document(r).SameOrigin(env.Document(c.Realm)) {
							env.Window(r).Post(func() { Deliver(r, m, other, js.Field("origin", env.Origin(r))) })
						}
					}
				}
			}),
		},
	}
}

var broadcastChannels = js.PerRealm[[]*broadcastChannel]()

func messageEventMembers() js.Members {
	return js.Members{
		"ports": js.Get(func(r *js.Realm, e *dom.Event) js.Value { return domapi.FieldOf(r, e, "ports", []js.Value{}) }),
	}
}
