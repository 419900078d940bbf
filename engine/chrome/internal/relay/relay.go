// Package relay carries to Chrome what the DevTools protocol can't: answers that
// come bit by bit, and WebSockets.
//
// A relay is the proxy of one browser context, on loopback. It takes only the
// requests that it has been told to expect, so it is no way in for other programs
// and no way out for pages.
package relay

import (
	"bufio"
	"context"
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"
)

// notice is how long a request may come before the news that it is expected.
const notice = 5 * time.Second

// A Relay is a proxy that serves expected requests.
type Relay struct {
	listener net.Listener
	server   *http.Server

	mu       sync.Mutex
	expected []*expectation
	changed  chan struct{} // is closed, and replaced, when one is added
}

type expectation struct {
	method  string
	url     *url.URL
	handler http.HandlerFunc
}

// Start listens on a free port until ctx ends.
func Start(ctx context.Context) (*Relay, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	r := &Relay{listener: listener, changed: make(chan struct{})}
	r.server = &http.Server{
		Handler:           http.HandlerFunc(r.serve),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ErrorLog:          log.New(io.Discard, "", 0), // Chrome drops connections that it opened ahead
		ReadHeaderTimeout: time.Minute,
	}
	context.AfterFunc(ctx, func() {
		listener.Close()
		r.server.Close()
	})
	go r.serveOn(listener)
	return r, nil
}

func (r *Relay) serveOn(listener net.Listener) {
	_ = r.server.Serve(listener) // it says that the listener has closed
}

// Address is the host and port to name as the proxy.
func (r *Relay) Address() string { return r.listener.Addr().String() }

// Expect has handler serve one request, unless ctx ends first. The scheme of a
// WebSocket's URL is http or https.
func (r *Relay) Expect(ctx context.Context, method string, u *url.URL, handler http.HandlerFunc) {
	e := &expectation{method, u, handler}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expected = append(r.expected, e)
	close(r.changed)
	r.changed = make(chan struct{})
	context.AfterFunc(ctx, func() { r.withdraw(e) })
}

// withdraw reports whether the request was still expected.
func (r *Relay) withdraw(e *expectation) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.Index(r.expected, e)
	if i >= 0 {
		r.expected = slices.Delete(r.expected, i, i+1)
	}
	return i >= 0
}

// await returns the oldest expectation that fits, or nil if none comes in time.
func (r *Relay) await(ctx context.Context, fits func(*expectation) bool) *expectation {
	ctx, cancel := context.WithTimeout(ctx, notice)
	defer cancel()
	for {
		r.mu.Lock()
		expected, changed := slices.Clone(r.expected), r.changed
		r.mu.Unlock()
		if i := slices.IndexFunc(expected, fits); i >= 0 {
			return expected[i]
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}

func (r *Relay) serve(w http.ResponseWriter, req *http.Request) {
	method, tunnels := req.Method, req.Method == http.MethodConnect
	asked := req.Header.Get("Access-Control-Request-Method")
	if asked != "" {
		method = asked
	}
	host := (&url.URL{Host: req.Host}).Hostname()
	fits := func(e *expectation) bool {
		return e.url.Hostname() == host && (tunnels || e.method == method && e.url.RequestURI() == req.URL.RequestURI())
	}
	for {
		switch e := r.await(req.Context(), fits); {
		case e == nil:
			panic(http.ErrAbortHandler)
		case tunnels:
			r.tunnel(w)
		case asked != "":
			allow(w.Header(), req.Header)
		case r.withdraw(e):
			e.handler(w, req)
		default:
			continue // Another request took it.
		}
		return
	}
}

// allow answers the preflight that Chrome repeats for a request which has passed one.
func allow(answer, question http.Header) {
	answer.Set("Access-Control-Allow-Origin", question.Get("Origin"))
	answer.Set("Access-Control-Allow-Credentials", "true")
	answer.Set("Access-Control-Allow-Methods", question.Get("Access-Control-Request-Method"))
	answer.Set("Access-Control-Allow-Headers", question.Get("Access-Control-Request-Headers"))
	answer.Set("Access-Control-Max-Age", "0")
}

// tunnel takes a CONNECT, and is itself the server at the other end.
func (r *Relay) tunnel(w http.ResponseWriter) {
	const tlsHandshake = 0x16
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n") // the next read fails too
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	first, err := buffered.Peek(1)
	if err != nil {
		conn.Close()
		return
	}
	conn = bufferedConn{conn, buffered.Reader}
	if first[0] == tlsHandshake {
		conn = tls.Server(conn, &tls.Config{Certificates: []tls.Certificate{certificate()}, MinVersion: tls.VersionTLS13})
	}
	r.serveOn(&oneConn{r.listener.Addr(), conn})
}

type bufferedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c bufferedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

// oneConn is a listener that has a single connection.
type oneConn struct {
	addr net.Addr
	conn net.Conn
}

func (l *oneConn) Accept() (net.Conn, error) {
	conn := l.conn
	l.conn = nil
	if conn == nil {
		return nil, net.ErrClosed
	}
	return conn, nil
}

func (*oneConn) Close() error { return nil }

func (l *oneConn) Addr() net.Addr { return l.addr }
