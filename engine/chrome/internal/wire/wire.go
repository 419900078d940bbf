// Package wire multiplexes DevTools sessions over one of chromedp's transports.
//
// chromedp's own sessions deliver each kind of event on its own channel.
// Settling needs more: one order for all events and replies, so that when a
// reply arrives, every event sent before it has been handled.
package wire

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// ErrDetached is the answer to the commands of a session that has ended.
var ErrDetached = errors.New("the target has gone")

// A Handler takes a session's events. It runs on the goroutine that reads the
// connection, so it may send commands but must not wait for them.
type Handler func(Event)

// A Conn is a connection to a browser. It is safe for concurrent use.
type Conn struct {
	transport chromedp.Transport
	queued    chan struct{}
	done      chan struct{}
	loops     sync.WaitGroup

	mu       sync.Mutex
	lost     error
	lastID   int64
	outbox   []*cdproto.Message
	calls    map[int64]*call
	sessions map[target.SessionID]*Session
}

// A Session sends commands to one target. The empty id is the browser's.
type Session struct {
	ID      target.SessionID
	conn    *Conn
	handler Handler
}

type call struct {
	session *Session
	method  string
	then    func() // runs in order with the events, if the browser answers
	done    chan struct{}
	result  jsonv2.Value
	err     error
}

// New starts to serve a transport, and owns it.
func New(transport chromedp.Transport) *Conn {
	c := &Conn{
		transport: transport,
		queued:    make(chan struct{}, 1),
		done:      make(chan struct{}),
		calls:     map[int64]*call{},
		sessions:  map[target.SessionID]*Session{},
	}
	c.loops.Go(c.read)
	c.loops.Go(c.write)
	return c
}

// Session starts to deliver the events of a session.
func (c *Conn) Session(id target.SessionID, handler Handler) *Session {
	s := &Session{ID: id, conn: c, handler: handler}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions[id] = s
	return s
}

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Err wraps [driver.ErrDisconnected] once the connection has ended.
func (c *Conn) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lost
}

// Close ends the connection. A handler must not call it.
func (c *Conn) Close() {
	c.lose(driver.ErrDisconnected)
	c.loops.Wait()
}

// Forget stops the session's events and fails its commands.
func (s *Session) Forget() {
	s.conn.mu.Lock()
	delete(s.conn.sessions, s.ID)
	s.conn.mu.Unlock()
	s.Fail(ErrDetached)
}

// Fail ends the commands that wait for an answer, as none will come.
func (s *Session) Fail(err error) {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	for id, pending := range s.conn.calls {
		if pending.session == s {
			delete(s.conn.calls, id)
			pending.fail(err)
		}
	}
}

func (c *call) fail(err error) {
	c.err = err
	close(c.done)
}

func (c *Conn) lose(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lost != nil {
		return
	}
	c.lost = err
	for _, pending := range c.calls {
		pending.fail(err)
	}
	c.calls, c.outbox = nil, nil
	close(c.done)
	_ = c.transport.Close() // it is of no more use, whatever this says
}

func (c *Conn) send(pending *call, params any) {
	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case err != nil:
		pending.fail(fmt.Errorf("encoding %s: %w", pending.method, err))
	case c.lost != nil:
		pending.fail(c.lost)
	case c.sessions[pending.session.ID] != pending.session:
		pending.fail(ErrDetached)
	default:
		c.lastID++
		c.calls[c.lastID] = pending
		c.outbox = append(c.outbox, &cdproto.Message{
			ID: c.lastID, SessionID: pending.session.ID, Method: cdproto.MethodType(pending.method), Params: encoded,
		})
		select {
		case c.queued <- struct{}{}:
		default:
		}
	}
}

func (c *Conn) write() {
	for {
		select {
		case <-c.done:
			return
		case <-c.queued:
		}
		c.mu.Lock()
		batch := c.outbox
		c.outbox = nil
		c.mu.Unlock()
		for _, msg := range batch {
			if err := c.transport.Write(context.Background(), msg); err != nil {
				c.lose(fmt.Errorf("%w: %w", driver.ErrDisconnected, err))
				return
			}
		}
	}
}

func (c *Conn) read() {
	for {
		var msg cdproto.Message
		if err := c.transport.Read(context.Background(), &msg); err != nil {
			c.lose(fmt.Errorf("%w: %w", driver.ErrDisconnected, err))
			return
		}
		c.mu.Lock()
		pending, session := c.calls[msg.ID], c.sessions[msg.SessionID]
		delete(c.calls, msg.ID)
		c.mu.Unlock()
		switch {
		case pending != nil:
			pending.answer(&msg)
		case msg.ID == 0 && session != nil:
			session.handler(Event{Method: string(msg.Method), params: msg.Params})
		}
	}
}

func (c *call) answer(msg *cdproto.Message) {
	c.result = msg.Result
	if msg.Error != nil {
		c.err = fmt.Errorf("%s: %w", c.method, msg.Error)
	}
	if c.then != nil {
		c.then()
	}
	close(c.done)
}
