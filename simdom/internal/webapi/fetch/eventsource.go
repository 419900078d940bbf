package fetch

import (
	"bytes"
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// The values of an EventSource's readyState.
const (
	sourceConnecting = iota
	sourceOpen
	sourceClosed
)

// An eventSource is the Go side of an EventSource.
type eventSource struct {
	domapi.Emitter
	url             *fetch.URL
	withCredentials bool
	state           int
	retry           time.Duration
	lastID          string

	exchange  *browser.Exchange
	reconnect *loop.Task
	origin    string
	parser    eventParser
}

// An eventParser is the state of one connection's stream between its pieces.
type eventParser struct {
	line        []byte
	afterReturn bool // the last piece ended in a carriage return
	begun       bool
	kind, id    string
	data        []string
}

func newEventSource(c js.Call) any {
	const chromeRetry = 3 * time.Second
	s := &eventSource{url: env.ResolveURL(c.Realm, c.Text(0), "SyntaxError"), retry: chromeRetry}
	s.withCredentials = c.Options(1).Bool("withCredentials")
	s.connect(c.Realm)
	return s
}

func (s *eventSource) connect(r *js.Realm) {
	req := fetch.Request{URL: s.url, Mode: web.CORS, Credentials: fetch.SameOrigin, Header: http.Header{
		"Accept": {"text/event-stream"}, "Cache-Control": {"no-cache"},
	}}
	if s.withCredentials {
		req.Credentials = fetch.Include
	}
	if s.lastID != "" {
		req.Header.Set("Last-Event-ID", s.lastID)
	}
	if !mayConnect(r, s.url) {
		req.Refusal = errRefused
	}
	s.parser = eventParser{id: s.lastID}
	s.exchange = env.Window(r).Stream(req, fetch.Receiver{Head: s.open, Data: s.read, End: s.ended})
}

func (s *eventSource) open(resp *fetch.Response) {
	if resp.Status != http.StatusOK || resp.MediaType() != "text/event-stream" {
		s.fail()
		return
	}
	s.state, s.origin = sourceOpen, fetch.Origin(resp.URL)
	s.Emit("Event", "open")
}

func (s *eventSource) close() {
	s.state = sourceClosed
	s.exchange.Cancel()
	s.reconnect.Cancel()
}

func (s *eventSource) fail() {
	s.close()
	s.Emit("Event", "error")
}

func (s *eventSource) ended(err error) {
	if err == errRefused || err == fetch.ErrBlocked { //nolint:errorlint // neither is wrapped
		s.fail()
		return
	}
	s.state = sourceConnecting
	s.reconnect = env.Window(s.Realm).After(s.retry, func() { s.connect(s.Realm) })
	s.Emit("Event", "error")
}

func (s *eventSource) read(piece []byte) {
	p := &s.parser
	for len(piece) > 0 && s.state == sourceOpen {
		if p.afterReturn {
			piece = bytes.TrimPrefix(piece, []byte("\n"))
			p.afterReturn = false
		}
		end := bytes.IndexAny(piece, "\r\n")
		if end < 0 {
			p.line = append(p.line, piece...)
			return
		}
		line := string(append(p.line, piece[:end]...))
		if !p.begun {
			line = strings.TrimPrefix(line, "\uFEFF")
		}
		p.line, p.begun, p.afterReturn = p.line[:0], true, piece[end] == '\r'
		piece = piece[end+1:]
		s.interpret(strings.ToValidUTF8(line, "\uFFFD"))
	}
}

func (s *eventSource) interpret(line string) {
	p := &s.parser
	field, value, _ := strings.Cut(line, ":")
	value = strings.TrimPrefix(value, " ")
	switch {
	case line == "":
		kind, data := cmp.Or(p.kind, "message"), p.data
		s.lastID, p.kind, p.data = p.id, "", nil
		if data != nil {
			s.Emit("MessageEvent", kind,
				js.Field("data", strings.Join(data, "\n")), js.Field("origin", s.origin), js.Field("lastEventId", s.lastID))
		}
	case field == "event":
		p.kind = value
	case field == "data":
		p.data = append(p.data, value)
	case field == "id" && !strings.Contains(value, "\x00"):
		p.id = value
	case field == "retry":
		if ms, err := strconv.ParseUint(value, 10, 32); err == nil {
			s.retry = time.Duration(ms) * time.Millisecond
		}
	}
}

func eventSourceBinding() js.Binding {
	return js.Binding{Construct: newEventSource, Members: js.Members{
		"url":             js.Prop(func(s *eventSource) string { return s.url.String() }),
		"withCredentials": js.Prop(func(s *eventSource) bool { return s.withCredentials }),
		"readyState":      js.Prop(func(s *eventSource) int { return s.state }),
		"close":           js.Action(func(_ js.Call, s *eventSource) { s.close() }),
	}}
}
