// Package fetch is the network of a simulated browser: URLs, redirects, CORS,
// cookies, sockets and the decoding of text.
package fetch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
)

// UserAgent is what the browser calls itself.
const UserAgent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36"

// A Client makes the requests of one browser.
type Client struct {
	Transport http.RoundTripper
	Limits    driver.Limits
	// Now is asked only on the goroutine that starts a request.
	Now func() time.Time
	Jar Jar
}

// A Response is an answer. Its Body is nil if that comes in pieces.
type Response struct {
	URL        *URL // after redirects
	Status     int
	StatusText string
	Header     http.Header
	Body       []byte
	// Referrer is what the last request sent as its Referer.
	Referrer string
	// Hops is the request's, plus the redirects that were followed.
	Hops int
	// Foreign is set if any hop went to another origin than the document's. The
	// document may then read the answer only if it asked with [web.CORS].
	Foreign bool

	length int64 // of the body, or -1 if unknown
}

// OK reports whether the status is 2xx.
func (r *Response) OK() bool { return r.Status/100 == 2 }

// MediaType is the Content-Type in lower case, without parameters.
func (r *Response) MediaType() string {
	essence, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(essence))
}

// Redirects reports whether the response sends its request elsewhere.
func (r *Response) Redirects() bool {
	switch r.Status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return r.Header.Get("Location") != ""
	}
	return false
}

// Do makes a request, follows redirects and waits for the whole answer. An error
// is a [*driver.LimitError] or else a network error.
func (c *Client) Do(ctx context.Context, req Request) (*Response, error) {
	c.prepare(&req)
	return c.whole(ctx, req)
}

func (c *Client) prepare(req *Request) {
	req.Method = cmp.Or(req.Method, http.MethodGet)
	req.ReferrerPolicy = cmp.Or(req.ReferrerPolicy, req.From.ReferrerPolicy)
	req.now = c.Now()
}

func (c *Client) whole(ctx context.Context, req Request) (*Response, error) {
	resp, body, err := c.open(ctx, req)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	limit := int64(c.sizeLimit(&req))
	var all bytes.Buffer
	all.Grow(int(min(max(resp.length, 0), limit)) + bytes.MinRead)
	if _, err := all.ReadFrom(io.LimitReader(body, limit+1)); err != nil {
		return nil, err
	}
	req.URL = resp.URL
	if err := c.checkSize(&req, all.Len()); err != nil {
		return nil, err
	}
	resp.Body = all.Bytes()
	return resp, nil
}

type decodedBody struct {
	io.Reader
	io.Closer
}

// open follows a request to its last hop, and leaves that one's body unread.
func (c *Client) open(ctx context.Context, req Request) (*Response, io.ReadCloser, error) {
	switch {
	case req.Refusal != nil:
		return nil, nil, req.Refusal
	case req.Local != nil:
		resp := *req.Local
		resp.Body, resp.length = nil, int64(len(resp.Body))
		return &resp, io.NopCloser(bytes.NewReader(req.Local.Body)), nil
	case req.URL.Scheme() == "data":
		return openDataURL(req)
	}
	for {
		resp, in, err := c.hop(ctx, &req)
		if err != nil {
			return nil, nil, err
		}
		if req.KeepRedirect || !resp.Redirects() {
			return resp, decodedBody{web.Decoded(in), in.Body}, nil
		}
		in.Body.Close()
		if err := req.follow(resp); err != nil {
			return nil, nil, err
		}
	}
}

// hop makes one request of a chain, with the checks that each must pass.
func (c *Client) hop(ctx context.Context, req *Request) (*Response, *http.Response, error) {
	if req.Hops > c.Limits.Redirects {
		return nil, nil, c.redirectError(req)
	}
	if !IsHTTP(req.URL) {
		return nil, nil, fmt.Errorf("%s URLs cannot be loaded", req.URL.Protocol())
	}
	if err := c.admit(ctx, req); err != nil {
		return nil, nil, err
	}
	in, err := c.roundTrip(ctx, req)
	if err != nil {
		return nil, nil, err
	}
	if req.foreign && req.Mode == web.CORS && !req.sharedBy(in.Header) {
		in.Body.Close()
		return nil, nil, ErrBlocked
	}
	return &Response{
		URL: req.URL, Status: in.StatusCode, StatusText: http.StatusText(in.StatusCode), Header: in.Header,
		Referrer: in.Request.Referer(), Hops: req.Hops, Foreign: req.foreign, length: in.ContentLength,
	}, in, nil
}

// redirectError is a limit's for a document. For anything else it is a network error, as in Chrome.
func (c *Client) redirectError(req *Request) error {
	if req.Mode != web.Navigate {
		return errors.New("there are too many redirects")
	}
	return &driver.LimitError{Limit: driver.LimitRedirects, Max: strconv.Itoa(c.Limits.Redirects), URL: req.URL.String()}
}

// follow turns the request into its next hop.
func (r *Request) follow(resp *Response) error {
	next, err := r.URL.Parse(resp.Header.Get("Location"))
	if err != nil {
		return fmt.Errorf("%s redirects to a bad URL: %w", r.URL, err)
	}
	if next.Fragment() == "" && r.URL.Fragment() != "" {
		next.SetHash(r.URL.Fragment())
	}
	r.Header = r.Header.Clone()
	if resp.Status == http.StatusSeeOther && r.Method != http.MethodHead ||
		resp.Status <= http.StatusFound && r.Method == http.MethodPost {
		r.Method, r.Body = http.MethodGet, nil
		for _, name := range []string{"Content-Encoding", "Content-Language", "Content-Location", "Content-Type"} {
			r.Header.Del(name)
		}
	}
	if Origin(next) != Origin(r.URL) {
		r.Header.Del("Authorization")
		// Chrome withholds the origin from a form's new host even after a first hop at home.
		r.originTainted = r.originTainted || Origin(r.URL) != r.From.Origin || r.Mode == web.Navigate
	}
	r.URL, r.ReferrerPolicy = next, cmp.Or(resp.ReferrerPolicy(), r.ReferrerPolicy)
	r.Hops++
	return nil
}

// roundTrip sends one request with its cookies, and stores those of the answer.
func (c *Client) roundTrip(ctx context.Context, req *Request) (*http.Response, error) {
	out, err := req.outgoing(ctx)
	if err != nil {
		return nil, err
	}
	if req.sendsCookies() {
		if header := c.Jar.Header(req.URL, req.access(), req.now); header != "" {
			out.Header.Set("Cookie", header)
		}
	}
	in, err := c.Transport.RoundTrip(out)
	if err != nil {
		return nil, err
	}
	in.Request = out
	if req.sendsCookies() {
		c.Jar.Receive(req.URL, in.Header, req.access(), req.now)
	}
	return in, nil
}

func (c *Client) sizeLimit(req *Request) int {
	switch req.Destination {
	case web.Document, web.Frame, web.Script, web.Style:
		return c.Limits.ResourceBytes
	}
	return max(c.Limits.ResourceBytes, web.LargestBody)
}

func (c *Client) checkSize(req *Request, size int) error {
	limit := c.sizeLimit(req)
	if size <= limit {
		return nil
	}
	err := &driver.LimitError{Limit: driver.LimitResourceBytes, Max: fmt.Sprintf("%d bytes", limit), URL: "a data: URL"}
	if limit%(1<<20) == 0 {
		err.Max = fmt.Sprintf("%d MiB", limit>>20)
	}
	if IsHTTP(req.URL) {
		err.URL = req.URL.String()
	}
	return err
}

func openDataURL(req Request) (*Response, io.ReadCloser, error) {
	kind, data, ok := strings.Cut(strings.TrimPrefix(req.URL.Href(true), "data:"), ",")
	if !ok {
		return nil, nil, errors.New("a data: URL has no comma")
	}
	body := []byte(Unescape(data))
	kind, encoded := strings.CutSuffix(kind, ";base64")
	if encoded {
		text := strings.TrimRight(strings.Join(strings.Fields(string(body)), ""), "=")
		var err error
		if body, err = base64.RawStdEncoding.DecodeString(text); err != nil {
			return nil, nil, fmt.Errorf("a data: URL: %w", err)
		}
	}
	resp := &Response{
		URL: req.URL, Status: http.StatusOK, StatusText: "OK", Hops: req.Hops, length: int64(len(body)),
		Header: http.Header{"Content-Type": {cmp.Or(kind, "text/plain;charset=US-ASCII")}},
	}
	return resp, io.NopCloser(bytes.NewReader(body)), nil
}
