package driver

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
)

// HandlerTransport returns a transport that answers every request, for any
// host, from h, without a network. The handler sees requests as a server's
// would: it runs on a goroutine of its own, it may flush or take over the
// connection, and a panic in it is a network error.
func HandlerTransport(h http.Handler) http.RoundTripper { return handlerTransport{h} }

type handlerTransport struct{ handler http.Handler }

func (t handlerTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, hangUp := context.WithCancel(req.Context())
	w := newResponseWriter(ctx, hangUp, req)
	go func() {
		defer func() {
			var err error
			if p := recover(); p != nil {
				err = fmt.Errorf("the handler for %s panicked: %v", req.URL.Path, p)
			}
			w.finish(err)
		}()
		t.handler.ServeHTTP(w, incoming(ctx, req))
	}()
	select {
	case first := <-w.answer:
		return first.resp, first.err
	case <-req.Context().Done():
		return nil, req.Context().Err()
	}
}

// incoming turns a client's request into the one that a server would read.
func incoming(ctx context.Context, req *http.Request) *http.Request {
	in := req.Clone(ctx)
	in.Host, in.RequestURI, in.RemoteAddr = req.URL.Host, req.URL.RequestURI(), "127.0.0.1:0"
	in.URL.Scheme, in.URL.Host, in.URL.Fragment = "", "", ""
	if in.URL.Path == "" {
		in.URL.Path = "/"
	}
	if in.Body == nil {
		in.Body = http.NoBody
	}
	if req.URL.Scheme == "https" {
		in.TLS = &tls.ConnectionState{Version: tls.VersionTLS13, HandshakeComplete: true, ServerName: req.URL.Hostname()}
	}
	return in
}
