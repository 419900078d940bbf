package chrome

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/chromedp/chromedp/remote"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
)

const dialLimit = 20 * time.Second

// dial connects to a running Chrome. Its errors name only the host, as the rest
// of a hosted browser's URL is often a key.
func dial(ctx context.Context, address string) (*wire.Conn, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || webScheme(u.Scheme) == "" {
		return nil, errors.New("a CDP URL starts with http://, https://, ws:// or wss://, as in http://127.0.0.1:9222")
	}
	ctx, cancel := context.WithTimeoutCause(ctx, dialLimit, fmt.Errorf("no answer in %v", dialLimit))
	defer cancel()
	var socket *remote.Conn
	if address, err = socketURL(ctx, *u); err == nil {
		socket, err = remote.DialContext(ctx, address)
	}
	if err != nil {
		if located, ok := errors.AsType[*url.Error](err); ok {
			err = located.Err
		}
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return nil, fmt.Errorf("nothing speaks CDP at %s: %w; start Chrome with --remote-debugging-port", u.Host, err)
	}
	return wire.New(socket), nil
}

func webScheme(scheme string) string {
	return map[string]string{"http": "http", "ws": "http", "https": "https", "wss": "https"}[scheme]
}

// socketURL asks Chrome for its websocket, unless u is one already.
func socketURL(ctx context.Context, u url.URL) (string, error) {
	path := strings.TrimSuffix(u.Path, "/")
	if strings.HasPrefix(u.Scheme, "ws") && (path != "" || u.RawQuery != "") {
		return u.String(), nil
	}
	const versionPath = "/json/version"
	u.Scheme, u.Path = webScheme(u.Scheme), strings.TrimSuffix(path, versionPath)+versionPath
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return "", err
	}
	req.Close = true
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	var version struct {
		Socket string `json:"webSocketDebuggerUrl"`
	}
	if json.NewDecoder(io.LimitReader(resp.Body, 1<<20)).Decode(&version) != nil || version.Socket == "" {
		return "", fmt.Errorf("%s answered %s and named no websocket", versionPath, resp.Status)
	}
	return version.Socket, nil
}
