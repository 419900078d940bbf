package script

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A message is on its way to a window, a port or a channel.
type message struct {
	data  *snapshot
	ports []*messagePort
}

func (r *realm) newMessage(data, transfer goja.Value) message {
	m := message{data: r.snapshot(data)}
	if list := optionsOf(transfer).get("transfer"); list != nil {
		transfer = list
	}
	if optionsOf(transfer).get("length") != nil {
		for _, v := range r.list(transfer) {
			if port, ok := as[*messagePort](r, v); ok {
				m.ports = append(m.ports, port)
			}
		}
	}
	return m
}

// deliver fires a message at a target of this realm. No script is running.
func (r *realm) deliver(m message, target dom.Target, fields ...pair) {
	var e *dom.Event
	r.run(func() {
		var ports []value
		for _, port := range m.ports {
			ports = append(ports, r.receivePort(port))
		}
		e = r.newEvent("MessageEvent", "message", append(fields, pair{"data", r.restore(m.data)}, pair{"ports", r.toJS(ports)})...)
	})
	if e != nil {
		r.window.Fire(target, e)
	}
}

// postToWindow is postMessage on the window of frame f.
func postToWindow(c call, f *dom.Frame) {
	wanted, transfer := c.options(1).text("targetOrigin", "/"), c.arg(1)
	if c.options(1).Object == nil {
		wanted, transfer = c.textOr(1, "/"), c.arg(2)
	}
	if wanted != "*" && wanted != "/" {
		u, err := fetch.ParseURL(wanted, nil)
		if err != nil {
			panic(c.exception("SyntaxError", "Invalid target origin '%s' in a call to 'postMessage'.", wanted))
		}
		wanted = originOf(u)
	}
	from, to, m := c.realm, f.Window(), c.newMessage(c.arg(0), transfer)
	to.Post(func() {
		allowed := wanted == "*" || wanted == "/" && from.doc.SameOrigin(to.Document()) || wanted == to.Document().Origin()
		if allowed && to.Hears("message") {
			from.realmOf(to).deliver(m, to, pair{"origin", from.origin()}, pair{"source", from.window.Frame()})
		}
	})
}

// A messagePort is the Go side of a MessagePort. It moves between realms.
type messagePort struct {
	emitter
	peer    *messagePort
	started bool
	waiting []message
}

// receivePort returns this realm's object for a port, which it takes over.
func (r *realm) receivePort(p *messagePort) goja.Value {
	if p.realm != r {
		p.EventTarget, p.started = dom.EventTarget{}, false
		r.spawn("MessagePort", p)
	}
	return p.object
}

// portLatency lets virtual time pass, so that code which yields through a port
// until some time has passed comes to an end.
const portLatency = 50 * time.Microsecond

func (p *messagePort) flush() {
	if !p.started {
		return
	}
	for _, m := range p.waiting {
		p.realm.window.After(portLatency, func() { p.realm.deliver(m, p) })
	}
	p.waiting = nil
}

func (p *messagePort) start() {
	p.started = true
	p.flush()
}

func messagePortBinding() binding {
	onMessage := handlerMember("onmessage")
	setHandler := onMessage.set
	onMessage.set = func(r *realm, this *instance, v goja.Value) {
		setHandler(r, this, v)
		this.native.(*messagePort).start()
	}
	return binding{members: members{
		"onmessage": onMessage,
		"start":     action(func(_ call, p *messagePort) { p.start() }),
		"close": action(func(_ call, p *messagePort) {
			if p.peer != nil {
				p.peer.peer, p.peer = nil, nil
			}
		}),
		"postMessage": action(func(c call, p *messagePort) {
			if m := c.newMessage(c.arg(0), c.arg(1)); p.peer != nil {
				p.peer.waiting = append(p.peer.waiting, m)
				p.peer.flush()
			}
		}),
	}}
}

type messageChannel [2]goja.Value

func messageChannelBinding() binding {
	return binding{
		construct: func(c call) any {
			a, b := &messagePort{}, &messagePort{}
			a.peer, b.peer = b, a
			return messageChannel{c.receivePort(a), c.receivePort(b)}
		},
		members: members{
			"port1": prop(func(ports messageChannel) goja.Value { return ports[0] }),
			"port2": prop(func(ports messageChannel) goja.Value { return ports[1] }),
		},
	}
}

// A broadcastChannel is the Go side of a BroadcastChannel.
type broadcastChannel struct {
	emitter
	name string
}

func broadcastChannelBinding() binding {
	return binding{
		construct: func(c call) any {
			b := &broadcastChannel{name: c.text(0)}
			c.channels = append(c.channels, b)
			return b
		},
		members: members{
			"name": prop(func(b *broadcastChannel) string { return b.name }),
			"close": action(func(_ call, b *broadcastChannel) {
				b.realm.channels = slices.DeleteFunc(b.realm.channels, func(other *broadcastChannel) bool { return other == b })
			}),
			"postMessage": action(func(c call, b *broadcastChannel) {
				m := message{data: c.snapshot(c.arg(0))}
				for _, r := range c.host.realms {
					for _, other := range r.channels {
						if other != b && other.name == b.name && r.doc.SameOrigin(c.doc) {
							r.window.Post(func() { r.deliver(m, other, pair{"origin", r.origin()}) })
						}
					}
				}
			}),
		},
	}
}
