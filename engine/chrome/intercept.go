package chrome

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
)

// An exchange is a request that the transport serves, from its first hop until Chrome is done with it.
type exchange struct {
	session *session
	frame   cdp.FrameID
	loader  cdp.LoaderID              // of the document that it is for, once Chrome has told
	paused  *fetch.EventRequestPaused // its latest hop; nil for a WebSocket
	ctx     context.Context
	cancel  context.CancelFunc
	// initiator is the origin that asks, or "" for the address bar.
	initiator string
	metadata  web.Metadata

	open    bool // the transport has not given all of the answer
	awaited bool // by the running call
}

// onPaused answers a request from the environment's transport.
func (b *browser) onPaused(s *session, e *fetch.EventRequestPaused) {
	if isFavicon(e) {
		wire.Send(s.Session, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
		return
	}
	id := cmp.Or(e.NetworkID, network.RequestID(e.RequestID))
	x := &exchange{session: s, frame: e.FrameID, paused: e, open: true, awaited: e.ResourceType != network.ResourceTypeMedia}
	x.ctx, x.cancel = context.WithCancel(b.life)
	b.describe(x, b.exchanges[id])
	b.exchanges[id] = x
	if r := b.requests[id]; r != nil {
		x.loader = r.loader
	}
	go func() {
		err := b.answer(x)
		x.cancel()
		b.update(func() {
			x.open = false
			b.expectNews()
			if e.NetworkID == "" {
				delete(b.exchanges, id)
			}
			if err != nil {
				b.refuse(x, err)
			}
		})
	}()
}

func (b *browser) refuse(x *exchange, err error) {
	if breach, ok := errors.AsType[*driver.LimitError](err); ok {
		b.fail(breach)
	}
	if f := x.session.frame(x.frame); f != nil && x.paused.ResourceType == network.ResourceTypeDocument && !errors.Is(err, context.Canceled) {
		f.refusal = err
	}
	wire.Send(x.session.Session, fetch.FailRequest, fetch.FailRequestParams{RequestID: x.paused.RequestID, ErrorReason: network.ErrorReasonFailed})
}

// endExchange tells the transport that the page has dropped a request, if it still has it.
func (b *browser) endExchange(id network.RequestID) {
	if x := b.exchanges[id]; x != nil {
		x.cancel()
		delete(b.exchanges, id)
	}
}

// dropExchanges forgets the requests of documents that have gone. One that may
// change something is left to finish, as a beacon must.
func (b *browser) dropExchanges(gone func(*exchange) bool) {
	for id, x := range b.exchanges {
		switch {
		case !gone(x):
		case x.paused == nil || x.paused.Request.Method == http.MethodGet:
			b.endExchange(id)
		case !x.open:
			delete(b.exchanges, id)
		}
	}
}

// isFavicon reports whether it is Chrome that wants an image, not the page.
func isFavicon(e *fetch.EventRequestPaused) bool {
	accept, _ := e.Request.Headers["Accept"].(string)
	return e.ResourceType == network.ResourceTypeOther && strings.HasPrefix(accept, "image/")
}

func (x *exchange) request() (*http.Request, error) {
	var sent []byte
	for _, part := range x.paused.Request.PostDataEntries {
		sent = append(sent, part.Bytes...)
	}
	req, err := http.NewRequestWithContext(x.ctx, x.paused.Request.Method, x.paused.Request.URL, bytes.NewReader(sent))
	if err != nil {
		return nil, err
	}
	for name, value := range x.paused.Request.Headers {
		if text, ok := value.(string); ok {
			req.Header.Set(name, text)
		}
	}
	x.metadata.Set(req.Header, originOf(x.paused.Request.URL))
	return req, nil
}

// answer returns when Chrome has all of the transport's answer.
func (b *browser) answer(x *exchange) error {
	req, err := x.request()
	if err != nil {
		return err
	}
	if b.mayResume(req) {
		b.resume(x, req)
		return nil
	}
	resp, err := b.env.Transport.RoundTrip(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	content := web.Decoded(resp) // Chrome takes the body as decoded
	if b.mayStream(x, resp) {
		pieces := readPieces(x.ctx, content)
		if web.IsEventStream(resp.Header) || !pieces.endsSoon() {
			b.stream(x, req, resp, pieces)
			return nil
		}
		content = pieces
	}
	body, err := b.readBody(content, resp, x.paused)
	if err == nil {
		wire.Send(x.session.Session, fetch.FulfillRequest, fulfilment(x.paused.RequestID, resp, body))
	}
	if x.paused.ResourceType != network.ResourceTypeDocument { // which needs Chrome's main thread until it commits
		b.hub.chores.noteAnswer()
	}
	return err
}

func fulfilment(id fetch.RequestID, resp *http.Response, body []byte) fetch.FulfillRequestParams {
	answer := fetch.FulfillRequestParams{RequestID: id, ResponseCode: int64(resp.StatusCode), Body: body}
	answer.ResponsePhrase = cmp.Or(http.StatusText(resp.StatusCode), "Unknown") // Chrome insists on one
	for name, values := range resp.Header {
		for _, value := range values {
			if name == "Content-Type" && declaresNoEncoding(value, body) {
				value += "; charset=utf-8"
			}
			answer.ResponseHeaders = append(answer.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	return answer
}

var metaCharset = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<meta\s[^>]*charset\s*=`) })

// declaresNoEncoding reports whether Chrome would have to guess a page's
// encoding. Such a page is UTF-8 on every backend. A byte order mark still wins.
func declaresNoEncoding(contentType string, body []byte) bool {
	return strings.EqualFold(contentType, "text/html") && !metaCharset().Match(body)
}

func (b *browser) readBody(content io.Reader, resp *http.Response, e *fetch.EventRequestPaused) ([]byte, error) {
	limit := web.LargestBody
	if isBounded(e.ResourceType) {
		limit = min(limit, b.env.Limits.ResourceBytes)
	}
	body, err := io.ReadAll(io.LimitReader(content, int64(limit)+1))
	if len(body) > limit {
		return nil, sizeBreach(limit, e.Request.URL)
	}
	if err == nil && e.ResourceType == network.ResourceTypeDocument && strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html") {
		err = b.checkMarkup(body, e.Request.URL)
	}
	return body, err
}
