package chrome

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// newsTime is how long what a server pushes takes to reach a page.
const newsTime = 50 * time.Millisecond

func (b *browser) handleSockets(s *session, e wire.Event) {
	wire.On(e, network.WebSocketCreated, func(e *network.EventWebSocketCreated) { b.onSocket(s, e) })
	wire.On(e, network.WebSocketHandshakeResponseReceived, func(e *network.EventWebSocketHandshakeResponseReceived) {
		if x := b.exchanges[e.RequestID]; x != nil && x.awaited {
			x.awaited = false
			b.expectNews()
		}
	})
	wire.On(e, network.WebSocketFrameSent, func(*network.EventWebSocketFrameSent) { b.expectUntil(time.Now().Add(driver.QuickAnswer + newsTime)) })
	wire.On(e, network.WebSocketFrameReceived, func(*network.EventWebSocketFrameReceived) {
		if time.Until(b.newsUntil) > newsTime {
			b.expectUntil(time.Now().Add(newsTime))
		}
	})
	wire.On(e, network.WebSocketClosed, func(e *network.EventWebSocketClosed) {
		b.endExchange(e.RequestID)
		b.stirs++
	})
}

// onSocket has the relay, if there is one, take a page's WebSocket to the transport.
func (b *browser) onSocket(s *session, e *network.EventWebSocketCreated) {
	x := &exchange{session: s, open: true, awaited: true}
	x.ctx, x.cancel = context.WithCancel(b.life)
	b.exchanges[e.RequestID] = x
	b.stirs++
	address, err := url.Parse("http" + strings.TrimPrefix(e.URL, "ws"))
	if b.relay == nil || err != nil {
		return
	}
	b.relay.Expect(x.ctx, http.MethodGet, address, func(w http.ResponseWriter, handshake *http.Request) {
		req := handshake.Clone(x.ctx)
		req.URL, req.RequestURI = address, ""
		resp, err := b.env.Transport.RoundTrip(req)
		if err != nil {
			panic(http.ErrAbortHandler)
		}
		defer resp.Body.Close()
		server, upgraded := resp.Body.(io.ReadWriteCloser)
		if !upgraded || resp.StatusCode != http.StatusSwitchingProtocols {
			w.WriteHeader(resp.StatusCode)
			return
		}
		splice(x.ctx, w, resp.Header, server)
	})
}

// splice ends the handshake, and joins Chrome's connection to the server's until either ends.
func splice(ctx context.Context, w http.ResponseWriter, header http.Header, server io.ReadWriteCloser) {
	page, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer page.Close()
	context.AfterFunc(ctx, func() { server.Close() })
	fmt.Fprint(buffered, "HTTP/1.1 101 Switching Protocols\r\n")
	_ = header.Write(buffered) // the copies fail too
	fmt.Fprint(buffered, "\r\n")
	_ = buffered.Flush()
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, buffered.Reader)
	}()
	_, _ = io.Copy(page, server)
}

// expectNews gives the open connections a moment to bring what has just been set off.
func (b *browser) expectNews() {
	for _, x := range b.exchanges {
		if x.open && !x.awaited && time.Until(b.newsUntil) < newsTime {
			b.expectUntil(time.Now().Add(newsTime))
		}
	}
}

func (b *browser) expectUntil(deadline time.Time) {
	b.newsUntil = deadline
	b.stirs++
	time.AfterFunc(time.Until(deadline), func() { b.update(func() {}) })
}
