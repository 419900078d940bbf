package driver

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"net/http/httptest"
)

// HandlerTransport returns a transport that answers every request, for any
// host, from h, without a network. The handler sees requests as a server's
// would, and a panic in it is a network error, as behind a server.
func HandlerTransport(h http.Handler) http.RoundTripper { return handlerTransport{h} }

type handlerTransport struct{ handler http.Handler }

func (t handlerTransport) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	defer func() {
		if p := recover(); p != nil {
			resp, err = nil, fmt.Errorf("the handler for %s panicked: %v", req.URL.Path, p)
		}
	}()
	recorder := httptest.NewRecorder()
	t.handler.ServeHTTP(recorder, incoming(req))
	resp = recorder.Result()
	resp.Request = req
	return resp, nil
}

// incoming turns a client's request into the one that a server would read.
func incoming(req *http.Request) *http.Request {
	in := req.Clone(req.Context())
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
