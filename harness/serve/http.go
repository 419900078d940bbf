package serve

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// Listen listens at an address on loopback, such as "127.0.0.1:8931", ":8931" or "8931".
// It refuses any other, as the token travels in clear.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if ip, ipErr := netip.ParseAddr(host); err != nil || ipErr != nil || !ip.IsLoopback() {
		return nil, fmt.Errorf("%q is no address on loopback; write it as 127.0.0.1:8931", address)
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
}

// HTTPOptions say whom a server lets in over HTTP, and for how long.
type HTTPOptions struct {
	// Token must come with each request, as "Authorization: Bearer TOKEN".
	Token string
	// Idle ends the session of a client that has made no request for so long.
	Idle time.Duration
	// Attempts, unless it is zero, ends the server once so many have ended and no client is left.
	Attempts int
	// Verdict, if set, gets the verdict of each client that made a call, one at a time.
	Verdict func(harness.Result)
}

const (
	// DefaultIdle leaves a slow model the time to think.
	DefaultIdle = 5 * time.Minute
	// grace is how long a client has to connect again, after its stream of events broke.
	grace = 5 * time.Second
	// linger is how long a server that is done waits for one more client.
	linger = time.Second
	// maxClients bounds the browsers.
	maxClients = 100
)

// A hub has the clients of an HTTP server.
type hub struct {
	Server
	options HTTPOptions
	life    context.Context
	end     context.CancelFunc
	handler http.Handler

	mu       sync.Mutex
	clients  map[string]*client // by session id
	finished int
	leaving  sync.WaitGroup
}

type client struct {
	session *mcp.ServerSession
	// requests counts those that are open.
	requests int
	// vanished runs while the client seems to be gone.
	vanished *time.Timer
}

// HTTP serves clients over streamable HTTP until ctx ends, each with a browser of its own.
// It returns when all have their verdicts.
func (s Server) HTTP(ctx context.Context, listener net.Listener, options HTTPOptions) error {
	if options.Token == "" {
		return errors.New("the server needs a token")
	}
	h := &hub{Server: s, options: options, clients: map[string]*client{}}
	h.life, h.end = context.WithCancel(ctx)
	defer h.end()
	h.handler = mcp.NewStreamableHTTPHandler(h.newClient, &mcp.StreamableHTTPOptions{SessionTimeout: cmp.Or(options.Idle, DefaultIdle)})
	server := &http.Server{Handler: h, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(h.life, func() { server.Close() })
	err := server.Serve(listener)
	h.end()
	h.mu.Lock()
	for _, c := range h.clients {
		go c.session.Close()
	}
	h.mu.Unlock()
	h.leaving.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

func (h *hub) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	scheme, token, _ := strings.Cut(req.Header.Get("Authorization"), " ")
	id := req.Header.Get("Mcp-Session-Id")
	switch origin := req.Header.Get("Origin"); {
	case origin != "" && origin != "http://"+req.Host:
		http.Error(w, "a web page of another origin may not use this server", http.StatusForbidden)
	case !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(token), []byte(h.options.Token)) != 1:
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, `send the token that "abtest serve" printed, as Authorization: Bearer TOKEN`, http.StatusUnauthorized)
	case id == "" && h.count() >= maxClients:
		http.Error(w, fmt.Sprintf("the server is at its limit of %d clients; end a session", maxClients), http.StatusServiceUnavailable)
	default:
		defer h.track(id, req)()
		h.handler.ServeHTTP(w, req)
	}
}

func (h *hub) count() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.clients)
}

// track notes a request until the function that it returns is called. A client whose stream
// of events breaks, and that sends nothing more, has vanished.
func (h *hub) track(id string, req *http.Request) func() {
	h.mu.Lock()
	defer h.mu.Unlock()
	c := h.clients[id]
	if c == nil {
		return func() {}
	}
	c.requests++
	if c.vanished != nil {
		c.vanished.Stop()
	}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		c.requests--
		if c.requests == 0 && req.Method == http.MethodGet && req.Context().Err() != nil {
			c.vanished = time.AfterFunc(grace, func() { c.session.Close() })
		}
	}
}

func (h *hub) newClient(*http.Request) *mcp.Server {
	attempt := h.Task.Begin()
	server := h.mcpServer(h.life, attempt)
	var joined sync.Once
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if session, ok := req.GetSession().(*mcp.ServerSession); ok {
				joined.Do(func() { h.join(session, attempt) })
			}
			return next(ctx, method, req)
		}
	})
	return server
}

func (h *hub) join(session *mcp.ServerSession, attempt *harness.Attempt) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.life.Err() != nil {
		return // its calls fail, and start no browser
	}
	h.clients[session.ID()] = &client{session: session}
	h.leaving.Go(func() {
		_ = session.Wait() // however it ended
		var verdict *harness.Result
		if attempt.Started() {
			verdict = new(attempt.Finish(h.life))
		}
		h.leave(session, verdict)
	})
}

func (h *hub) leave(session *mcp.ServerSession, verdict *harness.Result) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.clients, session.ID())
	if verdict != nil {
		h.finished++
	}
	if verdict != nil && h.options.Verdict != nil {
		h.options.Verdict(*verdict)
	}
	if h.options.Attempts > 0 && h.finished >= h.options.Attempts {
		time.AfterFunc(linger, func() {
			if h.count() == 0 {
				h.end()
			}
		})
	}
}
