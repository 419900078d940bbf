package chrome

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// largestBody keeps an answer, in base64, within the 100 MiB that Chrome takes
// in one message. Past that it would drop the connection.
const largestBody = 64 << 20

// onPaused answers a request from the environment's transport.
func (b *browser) onPaused(s *session, e *fetch.EventRequestPaused) {
	if isFavicon(e) {
		wire.Send(s.Session, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
		return
	}
	awaited := e.ResourceType != network.ResourceTypeEventSource && e.ResourceType != network.ResourceTypeMedia
	if awaited {
		b.serving[e.RequestID] = true
	}
	go func() {
		answer, err := b.roundTrip(e)
		if err == nil {
			wire.Send(s.Session, fetch.FulfillRequest, answer)
		}
		b.update(func() {
			delete(b.serving, e.RequestID)
			if err == nil {
				return
			}
			if breach, ok := errors.AsType[*driver.LimitError](err); ok {
				b.fail(breach)
			}
			if f := s.frame(e.FrameID); f != nil && e.ResourceType == network.ResourceTypeDocument {
				f.refusal = err
			}
			wire.Send(s.Session, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonFailed})
		})
	}()
}

// isFavicon reports whether it is Chrome that wants an image, not the page.
func isFavicon(e *fetch.EventRequestPaused) bool {
	accept, _ := e.Request.Headers["Accept"].(string)
	return e.ResourceType == network.ResourceTypeOther && strings.HasPrefix(accept, "image/")
}

func (b *browser) roundTrip(e *fetch.EventRequestPaused) (fetch.FulfillRequestParams, error) {
	answer := fetch.FulfillRequestParams{RequestID: e.RequestID}
	var sent []byte
	for _, part := range e.Request.PostDataEntries {
		sent = append(sent, part.Bytes...)
	}
	req, err := http.NewRequestWithContext(b.life, e.Request.Method, e.Request.URL, bytes.NewReader(sent))
	if err != nil {
		return answer, err
	}
	for name, value := range e.Request.Headers {
		if text, ok := value.(string); ok {
			req.Header.Set(name, text)
		}
	}
	resp, err := b.env.Transport.RoundTrip(req)
	if err != nil {
		return answer, err
	}
	defer resp.Body.Close()

	answer.ResponseCode = int64(resp.StatusCode)
	answer.ResponsePhrase = cmp.Or(http.StatusText(resp.StatusCode), "Unknown") // Chrome insists on one
	if answer.Body, err = b.readBody(resp, e); err != nil {
		return answer, err
	}
	for name, values := range resp.Header {
		for _, value := range values {
			if name == "Content-Type" && declaresNoEncoding(value, answer.Body) {
				value += "; charset=utf-8"
			}
			answer.ResponseHeaders = append(answer.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	return answer, nil
}

var metaCharset = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<meta\s[^>]*charset\s*=`) })

// declaresNoEncoding reports whether Chrome would have to guess a page's
// encoding. Such a page is UTF-8 on every backend. A byte order mark still wins.
func declaresNoEncoding(contentType string, body []byte) bool {
	return strings.EqualFold(contentType, "text/html") && !metaCharset().Match(body)
}

func (b *browser) readBody(resp *http.Response, e *fetch.EventRequestPaused) (body []byte, err error) {
	var content io.Reader = resp.Body
	if resp.Header.Get("Content-Encoding") == "gzip" { // Chrome takes the body as decoded
		if content, err = gzip.NewReader(content); err != nil {
			return nil, err
		}
	}
	limit := largestBody
	if isBounded(e.ResourceType) {
		limit = min(limit, b.env.Limits.ResourceBytes)
	}
	if body, err = io.ReadAll(io.LimitReader(content, int64(limit)+1)); len(body) > limit {
		return nil, sizeBreach(limit, e.Request.URL)
	}
	if err == nil && e.ResourceType == network.ResourceTypeDocument && strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html") {
		err = b.checkMarkup(body, e.Request.URL)
	}
	return body, err
}
