// Package fetch is the network of a simulated browser: URLs, redirects, cookies
// and the decoding of text.
package fetch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// UserAgent is what the browser calls itself.
const UserAgent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36"

// A Client makes the requests of one browser.
type Client struct {
	Transport http.RoundTripper
	Limits    driver.Limits
	Now       func() time.Time
	Jar       Jar
}

// A Request asks for one resource.
type Request struct {
	Method string // GET if empty
	URL    *URL
	Header http.Header // may be nil
	Body   []byte

	// From is the document that asks. It is zero for the address bar.
	From Source
	// TopLevel is set when the answer is to replace a tab's document.
	TopLevel bool
	// Navigation is set when it is to replace any frame's.
	Navigation bool
	// CORS sends the Origin header with any request to another origin.
	CORS bool
	// Credentials says when cookies are sent and stored.
	Credentials Credentials
	// ReferrerPolicy, if set, stands in for that of From.
	ReferrerPolicy ReferrerPolicy
	// KeepRedirect returns a redirect instead of following it.
	KeepRedirect bool
	// Hops is how many redirects and refreshes led to this request.
	Hops int
}

// A Source describes the document behind a request.
type Source struct {
	URL            *URL
	Origin         string
	ReferrerPolicy ReferrerPolicy
	// ThirdParty is set in a frame that is not of the same site as all above it.
	ThirdParty bool
}

// Credentials is a request's credentials mode.
type Credentials uint8

// The credentials modes.
const (
	Include Credentials = iota
	SameOrigin
	Omit
)

// A Response is a whole answer.
type Response struct {
	URL    *URL // after redirects
	Status int
	Header http.Header
	Body   []byte
	// Referrer is what the last request sent as its Referer.
	Referrer string
	// Hops is the request's, plus the redirects that were followed.
	Hops int
}

// OK reports whether the status is 2xx.
func (r *Response) OK() bool { return r.Status/100 == 2 }

// MediaType is the Content-Type in lower case, without parameters.
func (r *Response) MediaType() string {
	essence, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(essence))
}

// SharedWith reports whether CORS lets another origin read the response.
func (r *Response) SharedWith(origin string, credentials Credentials) bool {
	allowed := r.Header.Get("Access-Control-Allow-Origin")
	if credentials == Include {
		return allowed == origin && r.Header.Get("Access-Control-Allow-Credentials") == "true"
	}
	return allowed == "*" || allowed == origin
}

// Do makes a request and follows redirects. An error is a [*driver.LimitError]
// or else a network error.
func (c *Client) Do(ctx context.Context, req Request) (*Response, error) {
	req.Method, req.ReferrerPolicy = cmp.Or(req.Method, http.MethodGet), cmp.Or(req.ReferrerPolicy, req.From.ReferrerPolicy)
	if req.URL.Scheme() == "data" {
		return c.readDataURL(req)
	}
	for {
		if req.Hops > c.Limits.Redirects {
			return nil, &driver.LimitError{Limit: driver.LimitRedirects, Max: strconv.Itoa(c.Limits.Redirects), URL: req.URL.String()}
		}
		resp, err := c.roundTrip(ctx, req)
		if err != nil || req.KeepRedirect || !resp.redirects() {
			return resp, err
		}
		if req, err = redirected(req, resp); err != nil {
			return nil, err
		}
	}
}

func (r *Response) redirects() bool {
	switch r.Status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return r.Header.Get("Location") != ""
	}
	return false
}

func redirected(req Request, resp *Response) (Request, error) {
	next, err := req.URL.Parse(resp.Header.Get("Location"))
	if err != nil {
		return req, fmt.Errorf("%s redirects to a bad URL: %w", req.URL, err)
	}
	if next.Fragment() == "" && req.URL.Fragment() != "" {
		next.SetHash(req.URL.Fragment())
	}
	req.Header = req.Header.Clone()
	if resp.Status == http.StatusSeeOther && req.Method != http.MethodHead ||
		resp.Status <= http.StatusFound && req.Method == http.MethodPost {
		req.Method, req.Body = http.MethodGet, nil
		req.Header.Del("Content-Type")
	}
	if Origin(next) != Origin(req.URL) {
		req.Header.Del("Authorization")
	}
	req.URL, req.ReferrerPolicy = next, cmp.Or(resp.ReferrerPolicy(), req.ReferrerPolicy)
	req.Hops++
	return req, nil
}

func (c *Client) roundTrip(ctx context.Context, req Request) (*Response, error) {
	if !IsHTTP(req.URL) {
		return nil, fmt.Errorf("%s URLs cannot be loaded", req.URL.Protocol())
	}
	out, err := newHTTPRequest(ctx, req)
	if err != nil {
		return nil, err
	}
	cookies := req.Credentials == Include || req.Credentials == SameOrigin && req.From.Origin == Origin(req.URL)
	if cookies {
		if header := c.Jar.Header(req.URL, req.access(), c.Now()); header != "" {
			out.Header.Set("Cookie", header)
		}
	}
	in, err := c.Transport.RoundTrip(out)
	if err != nil {
		return nil, err
	}
	defer in.Body.Close()
	if cookies {
		c.Jar.Receive(req.URL, in.Header, req.access(), c.Now())
	}
	var body bytes.Buffer
	body.Grow(int(min(max(in.ContentLength, 0), int64(c.Limits.ResourceBytes))) + bytes.MinRead)
	if _, err := body.ReadFrom(io.LimitReader(in.Body, int64(c.Limits.ResourceBytes)+1)); err != nil {
		return nil, err
	}
	if err := c.checkSize(body.Len(), req.URL.String); err != nil {
		return nil, err
	}
	return &Response{URL: req.URL, Status: in.StatusCode, Header: in.Header, Body: body.Bytes(), Referrer: out.Referer(), Hops: req.Hops}, nil
}

func (c *Client) checkSize(size int, url func() string) error {
	limit := c.Limits.ResourceBytes
	if size <= limit {
		return nil
	}
	text := fmt.Sprintf("%d bytes", limit)
	if limit%(1<<20) == 0 {
		text = fmt.Sprintf("%d MiB", limit>>20)
	}
	return &driver.LimitError{Limit: driver.LimitResourceBytes, Max: text, URL: url()}
}

func newHTTPRequest(ctx context.Context, req Request) (*http.Request, error) {
	var body io.Reader
	if req.Body != nil {
		body = bytes.NewReader(req.Body)
	}
	// A browser sends a stray % in a path as it is, which net/url refuses.
	out, err := http.NewRequestWithContext(ctx, req.Method, Origin(req.URL), body)
	if err != nil {
		return nil, err
	}
	out.URL.Path, out.URL.RawPath = Unescape(req.URL.Pathname()), req.URL.Pathname()
	out.URL.RawQuery = req.URL.Query()
	out.Header["User-Agent"] = []string{UserAgent}
	out.Header["Accept"] = []string{"*/*"}
	out.Header["Accept-Language"] = []string{"en-US,en;q=0.9"}
	maps.Copy(out.Header, req.Header)
	if req.From.URL == nil {
		return out, nil
	}
	if referrer := req.ReferrerPolicy.referrer(req.From.URL, req.URL); referrer != "" {
		out.Header.Set("Referer", referrer)
	}
	switch {
	case !req.safe() && req.Navigation && req.ReferrerPolicy.withholds(req.From.URL, req.URL):
		out.Header.Set("Origin", driver.OpaqueOrigin)
	case !req.safe() || req.CORS && req.From.Origin != Origin(req.URL):
		out.Header.Set("Origin", req.From.Origin)
	}
	return out, nil
}

func (r Request) safe() bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

func (r Request) access() Access {
	from := r.From
	switch {
	case from.URL == nil || !from.ThirdParty && (from.Origin == Origin(r.URL) || Site(from.URL) == Site(r.URL)):
		return SameSite
	case r.TopLevel && r.safe():
		return CrossSiteVisit
	case r.TopLevel:
		return CrossSitePost
	}
	return CrossSite
}

func (c *Client) readDataURL(req Request) (*Response, error) {
	kind, data, ok := strings.Cut(strings.TrimPrefix(req.URL.Href(true), "data:"), ",")
	if !ok {
		return nil, errors.New("a data: URL has no comma")
	}
	body := []byte(Unescape(data))
	if kind, ok = strings.CutSuffix(kind, ";base64"); ok {
		text := strings.TrimRight(strings.Join(strings.Fields(string(body)), ""), "=")
		var err error
		if body, err = base64.RawStdEncoding.DecodeString(text); err != nil {
			return nil, fmt.Errorf("a data: URL: %w", err)
		}
	}
	if err := c.checkSize(len(body), func() string { return "a data: URL" }); err != nil {
		return nil, err
	}
	header := http.Header{"Content-Type": {cmp.Or(kind, "text/plain")}}
	return &Response{URL: req.URL, Status: http.StatusOK, Header: header, Body: body, Hops: req.Hops}, nil
}
