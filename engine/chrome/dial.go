package chrome

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/chromedp/chromedp/remote"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
)

const dialLimit = 20 * time.Second

// dial connects to the running Chrome. Its errors name only the host, as the rest
// of a hosted browser's URL is often a key.
func (r Remote) dial(ctx context.Context) (*wire.Conn, error) {
	u, err := url.Parse(r.URL)
	if err != nil || u.Host == "" || webSchemes[u.Scheme] == "" {
		return nil, errors.New("a CDP URL starts with http://, https://, ws:// or wss://, as in http://127.0.0.1:9222")
	}
	ctx, cancel := context.WithTimeoutCause(ctx, dialLimit, fmt.Errorf("no answer in %v", dialLimit))
	defer cancel()

	at := endpoint{url: *u, header: http.Header{}}
	maps.Copy(at.header, r.Header)
	socket, err := at.connect(ctx)
	if err != nil && at.mayBeRefusedByName() {
		at.header.Set("Host", "localhost")
		if retried, retryErr := at.connect(ctx); retryErr == nil {
			return wire.New(retried), nil
		}
	}
	if err == nil {
		return wire.New(socket), nil
	}
	if located, ok := errors.AsType[*url.Error](err); ok {
		err = located.Err
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	// A refused handshake quotes the server's answer, which may repeat the key.
	if cause, _, quotes := strings.Cut(err.Error(), `, body "`); quotes {
		err = errors.New(cause)
	}
	return nil, fmt.Errorf("nothing speaks CDP at %s: %w; start Chrome with --remote-debugging-port", u.Host, err)
}

// webSchemes has the scheme of the HTTP requests that go with each of a CDP URL's.
var webSchemes = map[string]string{"http": "http", "ws": "http", "https": "https", "wss": "https"}

// An endpoint is a CDP URL with the headers that go to it.
type endpoint struct {
	url    url.URL
	header http.Header
}

// mayBeRefusedByName reports whether Chrome itself would refuse the endpoint's Host
// header: it answers only to an IP address and to localhost. A service in front of
// a Chrome needs the true name, so that is tried first.
func (e endpoint) mayBeRefusedByName() bool {
	name := e.url.Hostname()
	return webSchemes[e.url.Scheme] == "http" && e.header.Get("Host") == "" && net.ParseIP(name) == nil && name != "localhost"
}

func (e endpoint) connect(ctx context.Context) (*remote.Conn, error) {
	if !strings.HasPrefix(e.url.Scheme, "ws") {
		return e.discover(ctx)
	}
	socket, err := e.open(ctx)
	if err == nil || strings.Trim(e.url.Path, "/")+e.url.RawQuery != "" {
		return socket, err
	}
	// Without a path, it may be Chrome's own port and not a hosted browser's socket.
	if socket, discoveryErr := e.discover(ctx); discoveryErr == nil {
		return socket, nil
	}
	return nil, err
}

func (e endpoint) open(ctx context.Context) (*remote.Conn, error) {
	return remote.DialContext(ctx, e.url.String(), remote.WithConnHTTPHeader(e.header))
}

// discover asks the endpoint for its websocket, and opens that.
func (e endpoint) discover(ctx context.Context) (*remote.Conn, error) {
	named, err := e.askForSocket(ctx)
	if err != nil {
		return nil, err
	}
	if !strings.EqualFold(named.Hostname(), e.url.Hostname()) && !isOwnMachine(named.Hostname()) {
		return endpoint{url: *named}.open(ctx) // the password and headers are not for that host
	}
	socket := e
	if isOwnMachine(named.Hostname()) {
		// Chrome names itself as it sees itself, which a container or a relay hides.
		socket.url.Scheme = strings.Replace(webSchemes[e.url.Scheme], "http", "ws", 1)
	} else {
		socket.url.Host = named.Host
		socket.url.Scheme = named.Scheme
		if webSchemes[e.url.Scheme] == "https" {
			socket.url.Scheme = "wss" // a server behind a TLS proxy does not know of it
		}
	}
	socket.url.Path, socket.url.RawPath = named.Path, named.RawPath
	if named.RawQuery != "" {
		socket.url.RawQuery = named.RawQuery
	}
	return socket.open(ctx)
}

func isOwnMachine(host string) bool {
	ip := net.ParseIP(host)
	return host == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

func (e endpoint) askForSocket(ctx context.Context) (*url.URL, error) {
	const versionPath = "/json/version"
	u := e.url
	u.Scheme = webSchemes[u.Scheme]
	u.Path = strings.TrimSuffix(strings.TrimSuffix(u.Path, "/"), versionPath) + versionPath
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, err
	}
	req.Header, req.Host, req.Close = e.header.Clone(), e.header.Get("Host"), true
	// Like the websocket, it takes no proxy, and no redirect that would carry the headers off.
	client := http.Client{
		Transport:     &http.Transport{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	var version struct {
		Socket string `json:"webSocketDebuggerUrl"`
	}
	if json.NewDecoder(io.LimitReader(resp.Body, 1<<20)).Decode(&version) == nil {
		if socket, err := url.Parse(version.Socket); err == nil && socket.Host != "" {
			return socket, nil
		}
	}
	return nil, fmt.Errorf("%s answered %s and named no websocket", versionPath, resp.Status)
}
