package fetch

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/http/httpguts"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

// The values of a WebSocket's readyState.
const (
	socketConnecting = iota
	socketOpen
	socketClosing
	socketClosed
)

// A webSocket is the Go side of a WebSocket.
type webSocket struct {
	domapi.Emitter
	url        *fetch.URL // with the scheme http or https
	state      int
	protocol   string
	binaryType string
	unsent     int // bytes that were given to it too late

	exchange *browser.Exchange
	socket   *fetch.Socket
}

// socketSpelling turns the http at the start of a URL or an origin into ws.
func socketSpelling(address string) string { return "ws" + strings.TrimPrefix(address, "http") }

func socketURL(c js.Call) *fetch.URL {
	url := env.ResolveURL(c.Realm, c.Text(0), "SyntaxError")
	if url.Scheme() == "ws" || url.Scheme() == "wss" {
		url = env.ResolveURL(c.Realm, "http"+strings.TrimPrefix(url.String(), "ws"), "SyntaxError")
	}
	switch {
	case !fetch.IsHTTP(url):
		panic(c.Exception("SyntaxError", "The URL's scheme must be either 'http', 'https', 'ws', or 'wss'. '%s' is not allowed.", url.Scheme()))
	case strings.Contains(url.String(), "#"):
		panic(c.Exception("SyntaxError", "The URL contains a fragment identifier ('%s').", url.Fragment()))
	case strings.HasPrefix(env.Origin(c.Realm), "https:") && !fetch.IsSecure(url):
		panic(c.Exception("SecurityError", "An insecure WebSocket connection may not be initiated from a page loaded over HTTPS."))
	}
	return url
}

func socketProtocols(c js.Call) []string {
	var given []goja.Value
	if _, isList := c.Arg(1).(*goja.Object); isList {
		given = c.List(c.Arg(1))
	} else if c.Has(1) {
		given = []goja.Value{c.Arg(1)}
	}
	var protocols []string
	for _, v := range given {
		protocol := js.ToString(v)
		if !httpguts.ValidHeaderFieldName(protocol) || slices.Contains(protocols, protocol) {
			panic(c.Exception("SyntaxError", "The subprotocol '%s' is invalid.", protocol))
		}
		protocols = append(protocols, protocol)
	}
	return protocols
}

func newWebSocket(c js.Call) any {
	s := &webSocket{url: socketURL(c), binaryType: "blob"}
	protocols := socketProtocols(c)
	w := env.Window(c.Realm)
	if !mayConnect(c.Realm, env.ResolveURL(c.Realm, socketSpelling(s.url.String()), "SyntaxError")) && !mayConnect(c.Realm, s.url) {
		w.Post(func() { s.closed(fetch.AbnormalClosure, "") })
		return s
	}
	listener := fetch.SocketListener{Open: s.opened, Message: s.receive, Close: s.closed}
	s.exchange = w.Dial(s.url, protocols, func(socket *fetch.Socket) { s.socket = socket }, listener)
	return s
}

func (s *webSocket) opened(protocol string) {
	s.state, s.protocol = socketOpen, protocol
	s.Emit("Event", "open")
}

func (s *webSocket) receive(m fetch.Message) {
	if s.state != socketOpen {
		return
	}
	var data js.Value = string(m.Data)
	s.Realm.Enter(func() {
		if m.Binary && s.binaryType == "blob" {
			data = fileapi.WrapBlob(s.Realm, &fileapi.Blob{Data: string(m.Data)})
		} else if m.Binary {
			data = s.Realm.ToJS(s.Realm.BufferFrom(string(m.Data)))
		}
	})
	s.Emit("MessageEvent", "message", js.Field("data", data), js.Field("origin", socketSpelling(fetch.Origin(s.url))))
}

func (s *webSocket) closed(code int, reason string) {
	if s.state == socketClosed {
		return
	}
	// Chrome reports an error only for a connection that never opened.
	failed := s.socket == nil || !s.socket.Opened()
	s.state = socketClosed
	if failed {
		s.Emit("Event", "error")
	}
	s.Emit("CloseEvent", "close", js.Field("code", code), js.Field("reason", reason), js.Field("wasClean", code != fetch.AbnormalClosure))
}

func sendMessage(c js.Call, s *webSocket) {
	if s.state == socketConnecting {
		panic(c.Exception("InvalidStateError", "Still in CONNECTING state."))
	}
	m := fetch.Message{Binary: true}
	if blob, ok := js.As[*fileapi.Blob](c.Realm, c.Arg(0)); ok {
		m.Data = []byte(blob.Data)
	} else if bytes, ok := c.BytesOf(c.Arg(0)); ok {
		m.Data = slices.Clone(bytes)
	} else {
		m = fetch.Message{Data: []byte(c.Text(0))}
	}
	if s.state != socketOpen {
		s.unsent += len(m.Data)
		return
	}
	s.socket.Send(m)
}

func closeSocket(c js.Call, s *webSocket) {
	const normal, longestReason = 1000, 123
	code, reason := fetch.NoStatus, c.TextOr(1, "")
	if c.Has(0) {
		code = c.Int(0)
		if code != normal && (code < 3000 || code > 4999) {
			panic(c.Exception("InvalidAccessError", "The close code must be either 1000, or between 3000 and 4999. %d is neither.", code))
		}
	}
	if len(reason) > longestReason {
		panic(c.Exception("SyntaxError", "The close reason must not be greater than 123 UTF-8 bytes."))
	}
	switch s.state {
	case socketConnecting:
		s.state, s.socket = socketClosing, nil
		s.exchange.Cancel()
		env.Window(c.Realm).Post(func() {
			s.socket = nil
			s.closed(fetch.AbnormalClosure, "")
		})
	case socketOpen:
		s.state = socketClosing
		s.socket.Close(code, reason)
	}
}

func webSocketBinding() js.Binding {
	return js.Binding{Construct: newWebSocket, Members: js.Members{
		"url":            js.Prop(func(s *webSocket) string { return socketSpelling(s.url.String()) }),
		"readyState":     js.Prop(func(s *webSocket) int { return s.state }),
		"protocol":       js.Prop(func(s *webSocket) string { return s.protocol }),
		"bufferedAmount": js.Prop(func(s *webSocket) int { return s.unsent }),
		"extensions":     js.Fixed(""),
		"binaryType": js.TextProp(func(s *webSocket) string { return s.binaryType }, func(s *webSocket, kind string) {
			if kind == "blob" || kind == "arraybuffer" {
				s.binaryType = kind
			}
		}),
		"send":  js.Action(sendMessage),
		"close": js.Action(closeSocket),
	}}
}
