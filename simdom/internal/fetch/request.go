package fetch

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
)

// A Request asks for one resource.
type Request struct {
	Method string // GET if empty
	URL    *URL
	Header http.Header // may be nil
	Body   []byte

	// From is the document that asks. It is zero for the address bar.
	From Source
	// Mode says what another origin must allow. If it is empty, it is no-cors.
	Mode web.Mode
	// Destination is what the answer is for. [web.Document] replaces a tab's document.
	Destination web.Destination
	// Initiator names the API that asks, if that is not fetch and there is no destination.
	Initiator string
	// ByUser is set for a navigation that a click or a key started.
	ByUser bool
	// Credentials says when cookies are sent and stored.
	Credentials Credentials
	// ReferrerPolicy, if set, stands in for that of From.
	ReferrerPolicy ReferrerPolicy
	// Referrer, if set, stands in for the URL of From in the Referer header.
	Referrer *URL
	// KeepRedirect returns a redirect instead of following it.
	KeepRedirect bool
	// Preflight asks another origin first even if the request is a simple one.
	Preflight bool
	// Hops is how many redirects and refreshes led to this request.
	Hops int
	// Local, if set, is the answer, as for a blob: URL. Refusal, if set, is the network error.
	Local   *Response
	Refusal error

	now time.Time
	// The rest follows the request through its redirects.
	relation      web.Relation
	foreign       bool // it has been to another origin than the document's
	originTainted bool // another origin has sent it on to a different one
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

// String names the request in a message, without the query, where a secret could be.
func (r *Request) String() string {
	return cmp.Or(r.Method, http.MethodGet) + " " + Origin(r.URL) + r.URL.Pathname()
}

func (r *Request) safe() bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

// origin is the document's, as servers are told it.
func (r *Request) origin() string {
	if r.originTainted {
		return driver.OpaqueOrigin
	}
	return r.From.Origin
}

func (r *Request) sendsCookies() bool {
	return r.Credentials == Include || r.Credentials == SameOrigin && !r.foreign
}

func (r *Request) access() Access {
	from, topLevel := r.From, r.Destination == web.Document
	switch {
	case from.URL == nil || !from.ThirdParty && (from.Origin == Origin(r.URL) || Site(from.URL) == Site(r.URL)):
		return SameSite
	case topLevel && r.safe():
		return CrossSiteVisit
	case topLevel:
		return CrossSitePost
	}
	return CrossSite
}

// outgoing returns one hop as it goes to the transport, without its cookies.
func (r *Request) outgoing(ctx context.Context) (*http.Request, error) {
	var body io.Reader
	if r.Body != nil {
		body = bytes.NewReader(r.Body)
	}
	// A browser sends a stray % in a path as it is, which net/url refuses.
	origin := Origin(r.URL)
	out, err := http.NewRequestWithContext(ctx, r.Method, origin, body)
	if err != nil {
		return nil, err
	}
	out.URL.Path, out.URL.RawPath = Unescape(r.URL.Pathname()), r.URL.Pathname()
	out.URL.RawQuery = r.URL.Query()
	out.Header["User-Agent"] = []string{UserAgent}
	out.Header["Accept"] = []string{accepted(r.Destination)}
	out.Header["Accept-Language"] = []string{"en-US,en;q=0.9"}
	maps.Copy(out.Header, r.Header)
	byUser := r.ByUser || r.From.URL == nil
	web.Metadata{Mode: r.Mode, Destination: r.Destination, Relation: r.relation, ByUser: byUser}.Set(out.Header, origin)
	if r.From.URL != nil {
		r.identify(out.Header)
	}
	return out, nil
}

func accepted(destination web.Destination) string {
	switch destination {
	case web.Document, web.Frame:
		return "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
	case web.Style:
		return "text/css,*/*;q=0.1"
	case web.Image:
		return "image/avif,image/webp,image/apng,image/svg+xml,image/*,*/*;q=0.8"
	}
	return "*/*"
}

// identify tells the server who asks.
func (r *Request) identify(header http.Header) {
	from := r.From.URL
	if r.Referrer != nil {
		from = r.Referrer
	}
	if referrer := r.ReferrerPolicy.referrer(from, r.URL); referrer != "" && r.Mode != web.WebSocket {
		header.Set("Referer", referrer)
	}
	switch {
	case !r.safe() && r.Mode == web.Navigate && r.ReferrerPolicy.withholds(r.From.URL, r.URL):
		header.Set("Origin", driver.OpaqueOrigin)
	case !r.safe() || r.Mode == web.CORS && r.foreign || r.Mode == web.WebSocket:
		header.Set("Origin", r.origin())
	}
}
