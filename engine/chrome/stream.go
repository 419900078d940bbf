package chrome

import (
	"context"
	"io"
	"maps"
	"net/http"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
)

// mayStream reports whether a script could see an answer arrive bit by bit, and we can deliver it so.
func (b *browser) mayStream(x *exchange, resp *http.Response) bool {
	kind := x.paused.ResourceType
	forScript := kind == network.ResourceTypeXHR || kind == network.ResourceTypeFetch || kind == network.ResourceTypeEventSource
	return b.relay != nil && forScript && resp.StatusCode/100 != 3
}

// stream lets a request go on to the relay, which has its answer waiting. It
// returns when that has ended, or the page has dropped it.
func (b *browser) stream(x *exchange, req *http.Request, resp *http.Response, body *pieces) {
	b.passOn(x, req, func(w http.ResponseWriter, _ *http.Request) { b.deliver(x, w, resp, body) })
}

// mayResume reports whether a request may be that of an EventSource which reconnects.
func (b *browser) mayResume(req *http.Request) bool {
	return b.relay != nil && req.Method == http.MethodGet && req.Header.Get("Accept") == "text/event-stream"
}

// resume asks the transport only once the request has reached the relay, as Chrome adds
// Last-Event-ID after the pause.
func (b *browser) resume(x *exchange, req *http.Request) {
	b.passOn(x, req, func(w http.ResponseWriter, sent *http.Request) {
		if id := sent.Header.Get("Last-Event-ID"); id != "" {
			req.Header.Set("Last-Event-ID", id)
		}
		resp, err := b.env.Transport.RoundTrip(req)
		if err != nil {
			panic(http.ErrAbortHandler)
		}
		defer resp.Body.Close()
		b.deliver(x, w, resp, web.Decoded(resp))
	})
}

// passOn has the relay answer a paused request with a handler, and waits for its end.
func (b *browser) passOn(x *exchange, req *http.Request, answer http.HandlerFunc) {
	b.relay.Expect(x.ctx, req.Method, req.URL, func(w http.ResponseWriter, sent *http.Request) {
		defer x.cancel()
		_, _ = io.Copy(io.Discard, sent.Body) // req has it too
		context.AfterFunc(sent.Context(), x.cancel)
		answer(w, sent)
	})
	wire.Send(x.session.Session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: x.paused.RequestID})
	<-x.ctx.Done()
}

// deliver writes an answer as its decoded body comes.
func (b *browser) deliver(x *exchange, w http.ResponseWriter, resp *http.Response, body io.Reader) {
	maps.Copy(w.Header(), resp.Header)
	if w.Header().Get("Content-Encoding") != "" {
		w.Header().Del("Content-Encoding")
		w.Header().Del("Content-Length")
	}
	w.Header().Set("Cache-Control", "no-store") // Chrome's cache would hold up a second reader
	w.WriteHeader(resp.StatusCode)
	w.(http.Flusher).Flush()
	if web.IsEventStream(resp.Header) {
		b.update(func() {
			x.awaited = false
			b.expectNews()
		})
	}
	if _, err := io.Copy(flushing{w}, body); err != nil {
		panic(http.ErrAbortHandler)
	}
}

type flushing struct{ w http.ResponseWriter }

func (f flushing) Write(p []byte) (int, error) {
	n, err := f.w.Write(p)
	f.w.(http.Flusher).Flush()
	return n, err
}

// pieces reads a body ahead, so that one can wait for its end for a limited time.
type pieces struct {
	more chan []byte
	err  error // set before more is closed
	held []byte
}

func readPieces(ctx context.Context, body io.Reader) *pieces {
	p := &pieces{more: make(chan []byte)}
	go func() {
		defer close(p.more)
		for p.err == nil {
			piece := make([]byte, 32<<10)
			var n int
			n, p.err = body.Read(piece)
			select {
			case p.more <- piece[:n]:
			case <-ctx.Done():
				p.err = ctx.Err()
			}
		}
	}()
	return p
}

// endsSoon reports whether the body ends within [driver.QuickAnswer], or grows too large in that time.
func (p *pieces) endsSoon() bool {
	late := time.After(driver.QuickAnswer)
	for len(p.held) <= web.LargestBody {
		select {
		case piece, ok := <-p.more:
			if !ok {
				return true
			}
			p.held = append(p.held, piece...)
		case <-late:
			return false
		}
	}
	return true
}

func (p *pieces) Read(into []byte) (int, error) {
	for len(p.held) == 0 {
		piece, ok := <-p.more
		if !ok {
			return 0, p.err
		}
		p.held = piece
	}
	n := copy(into, p.held)
	p.held = p.held[n:]
	return n, nil
}
