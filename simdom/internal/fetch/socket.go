package fetch

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/coder/websocket"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// The close codes that no peer sends.
const (
	NoStatus        = int(websocket.StatusNoStatusRcvd)
	AbnormalClosure = int(websocket.StatusAbnormalClosure)
)

// A Message is what a WebSocket carries.
type Message struct {
	Data   []byte
	Binary bool
}

// A SocketListener hears from a WebSocket. Its functions are called on the loop.
type SocketListener struct {
	Open    func(protocol string)
	Message func(Message)
	// Close comes last. The code is [AbnormalClosure] if the connection failed.
	Close func(code int, reason string)
}

// A Socket is a WebSocket connection. Its methods never wait.
type Socket struct {
	job  *loop.Job
	conn *websocket.Conn // nil until it is open
	ctx  context.Context

	mu     sync.Mutex
	writes []func() // the first is under way
}

// Dial opens a WebSocket to an http or https URL, as a job that has not started.
func (c *Client) Dial(job *loop.Job, req Request, protocols []string, to SocketListener) *Socket {
	req.Mode, req.KeepRedirect = web.WebSocket, true
	c.prepare(&req)
	job.Name = "a WebSocket to " + Origin(req.URL) + req.URL.Pathname()
	s := &Socket{job: job}
	job.Start(func(ctx context.Context, post loop.Post) {
		options := &websocket.DialOptions{Subprotocols: protocols, HTTPClient: &http.Client{
			Transport:     handshake{c, req},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}}
		conn, _, err := websocket.Dial(ctx, Origin(req.URL), options) //nolint:bodyclose // the connection owns it
		if err == nil {
			post(func() {
				s.conn, s.ctx = conn, ctx
				job.Release()
				to.Open(conn.Subprotocol())
			})
			err = listen(ctx, conn, post, to)
		}
		closed, clean := errors.AsType[websocket.CloseError](err)
		if !clean {
			closed.Code = websocket.StatusAbnormalClosure
		}
		post(func() { to.Close(int(closed.Code), closed.Reason) })
	})
	return s
}

// A handshake sends the library's request as the browser would: with its URL, cookies and origin.
type handshake struct {
	client *Client
	req    Request
}

func (h handshake) RoundTrip(upgrade *http.Request) (*http.Response, error) {
	h.req.Header = upgrade.Header
	if err := h.client.admit(upgrade.Context(), &h.req); err != nil {
		return nil, err
	}
	return h.client.roundTrip(upgrade.Context(), &h.req)
}

func listen(ctx context.Context, conn *websocket.Conn, post loop.Post, to SocketListener) error {
	defer func() { _ = conn.CloseNow() }() // it has failed or closed already
	conn.SetReadLimit(web.LargestBody)
	for {
		kind, data, err := conn.Read(ctx)
		if err != nil {
			return err
		}
		post(func() { to.Message(Message{Data: data, Binary: kind == websocket.MessageBinary}) })
	}
}

// Opened reports whether the handshake succeeded.
func (s *Socket) Opened() bool { return s.conn != nil }

// Send queues a message on a socket that is open.
func (s *Socket) Send(m Message) {
	kind := websocket.MessageText
	if m.Binary {
		kind = websocket.MessageBinary
	}
	s.write(func() { _ = s.conn.Write(s.ctx, kind, m.Data) }) // the listener hears of a failure
}

// Close starts the closing handshake of a socket that is open.
func (s *Socket) Close(code int, reason string) {
	s.write(func() { _ = s.conn.Close(websocket.StatusCode(code), reason) })
}

func (s *Socket) write(f func()) {
	s.job.ExpectReply()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writes = append(s.writes, f)
	if len(s.writes) == 1 {
		go s.drain(f)
	}
}

func (s *Socket) drain(next func()) {
	for next != nil {
		next()
		s.mu.Lock()
		s.writes, next = s.writes[1:], nil
		if len(s.writes) > 0 {
			next = s.writes[0]
		}
		s.mu.Unlock()
	}
}
