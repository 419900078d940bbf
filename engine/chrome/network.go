package chrome

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A request is one that the running call set off and that has not ended.
type request struct {
	session *session
	frame   cdp.FrameID
	loader  cdp.LoaderID
	kind    network.ResourceType
	method  string
	url     string
	size    int64
	// essential is set if a page can't be shown without it.
	essential bool
}

func (b *browser) handleNetwork(s *session, e wire.Event) {
	wire.On(e, network.RequestWillBeSent, func(e *network.EventRequestWillBeSent) { b.onRequest(s, e) })
	wire.On(e, network.ResponseReceived, func(e *network.EventResponseReceived) { b.onResponse(s, e) })
	wire.On(e, network.DataReceived, func(e *network.EventDataReceived) {
		if r := b.requests[e.RequestID]; r != nil && isBounded(r.kind) {
			r.size += e.DataLength
			if r.size > int64(b.env.Limits.ResourceBytes) {
				b.stopLoading(s.tab, sizeBreach(b.env.Limits.ResourceBytes, r.url))
			}
		}
	})
	wire.On(e, network.LoadingFinished, func(e *network.EventLoadingFinished) {
		delete(b.requests, e.RequestID)
		b.endExchange(e.RequestID)
	})
	wire.On(e, network.LoadingFailed, func(e *network.EventLoadingFailed) {
		if r := b.requests[e.RequestID]; r != nil && r.kind == network.ResourceTypeDocument && e.ErrorText == "net::ERR_TOO_MANY_REDIRECTS" {
			b.fail(redirectBreach(min(b.env.Limits.Redirects, chromeRedirects), r.url))
		}
		delete(b.requests, e.RequestID)
		if x := b.exchanges[e.RequestID]; x != nil && (!x.open || x.paused.ResourceType != network.ResourceTypePing) {
			b.endExchange(e.RequestID)
		}
	})
	wire.On(e, fetch.RequestPaused, func(e *fetch.EventRequestPaused) { b.onPaused(s, e) })
}

func (b *browser) onRequest(s *session, e *network.EventRequestWillBeSent) {
	if x := b.exchanges[e.RequestID]; x != nil {
		x.loader = e.LoaderID
	}
	essential := e.RenderBlockingBehavior == network.RenderBlockingBehaviorBlocking ||
		e.RenderBlockingBehavior == network.RenderBlockingBehaviorInBodyParserBlocking
	switch e.Type {
	case network.ResourceTypeDocument:
		b.activity.Requested = true
		if f := s.frame(e.FrameID); f != nil {
			essential = f.parent == nil
			f.hops++
			if f.hops-1 > b.env.Limits.Redirects {
				b.stopLoading(s.tab, redirectBreach(b.env.Limits.Redirects, e.Request.URL))
			}
		}
	case network.ResourceTypeFetch, network.ResourceTypeXHR, network.ResourceTypePing:
		b.activity.Requested = true
	case network.ResourceTypeScript, network.ResourceTypeStylesheet, network.ResourceTypeImage:
	default:
		return // a stream, or nothing that a page waits for
	}
	b.stirs++
	if b.abort != nil {
		b.requests[e.RequestID] = &request{
			session: s, frame: e.FrameID, loader: e.LoaderID, kind: e.Type,
			method: e.Request.Method, url: e.Request.URL, essential: essential,
		}
	}
}

func (b *browser) onResponse(s *session, e *network.EventResponseReceived) {
	switch e.Type {
	case network.ResourceTypeDocument:
		if f := s.frame(e.FrameID); f != nil {
			f.nextLoader, f.nextStatus = e.LoaderID, int(e.Response.Status)
			if f.loader == e.LoaderID {
				f.status = f.nextStatus
			}
		}
	case network.ResourceTypeFetch, network.ResourceTypePing:
		// A body that nobody reads may never end. The page's own tracker waits
		// for one that is read.
		delete(b.requests, e.RequestID)
	case network.ResourceTypeXHR:
		if e.Response.MimeType == "text/event-stream" {
			delete(b.requests, e.RequestID)
		}
	}
}

// stopped is the error of a call whose time is up. It names what the pages were waiting for.
func (b *browser) stopped(cause error) error {
	var waits []string
	b.update(func() {
		for _, x := range b.exchanges {
			if x.open && x.paused != nil && x.paused.ResourceType != network.ResourceTypeEventSource {
				waits = append(waits, x.paused.Request.Method+" "+withoutQuery(x.paused.Request.URL))
			}
		}
		for id, r := range b.requests {
			if b.exchanges[id] == nil {
				waits = append(waits, r.method+" "+withoutQuery(r.url))
			}
		}
	})
	slices.Sort(waits)
	return driver.Stopped(cause, waits)
}

func withoutQuery(address string) string {
	address, _, _ = strings.Cut(address, "?")
	return address
}

func (s *session) frame(id cdp.FrameID) *frame {
	if s.tab == nil {
		return nil
	}
	return s.tab.frames[id]
}

func (b *browser) dropRequests(gone func(*request) bool) {
	maps.DeleteFunc(b.requests, func(_ network.RequestID, r *request) bool { return gone(r) })
}

// isBounded reports whether the limit on size is about this kind of resource.
func isBounded(kind network.ResourceType) bool {
	return kind == network.ResourceTypeDocument || kind == network.ResourceTypeScript || kind == network.ResourceTypeStylesheet
}

// chromeRedirects is how many HTTP redirects Chrome follows, whatever the limit.
const chromeRedirects = 20

func redirectBreach(limit int, url string) *driver.LimitError {
	return &driver.LimitError{Limit: driver.LimitRedirects, Max: strconv.Itoa(limit), URL: url}
}

func sizeBreach(limit int, url string) *driver.LimitError {
	return &driver.LimitError{Limit: driver.LimitResourceBytes, Max: byteSize(limit), URL: url}
}

func byteSize(n int) string {
	if n%(1<<20) == 0 {
		return strconv.Itoa(n>>20) + " MiB"
	}
	return strconv.Itoa(n) + " bytes"
}
