package driver

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"
)

// heldBytes is how much of a body is held back before it is sent unasked.
const heldBytes = 1 << 20

// A responseWriter takes a handler's answer. One that is complete before the
// first flush is handed over whole, and any other as a stream.
type responseWriter struct {
	ctx    context.Context // the handler's
	hangUp context.CancelFunc
	req    *http.Request
	answer chan answer // gets one

	header   http.Header
	resp     *http.Response // nil until the header is written
	held     bytes.Buffer
	stream   *io.PipeWriter // nil until the first flush
	hijacked bool
}

type answer struct {
	resp *http.Response
	err  error
}

func newResponseWriter(ctx context.Context, hangUp context.CancelFunc, req *http.Request) *responseWriter {
	return &responseWriter{ctx: ctx, hangUp: hangUp, req: req, answer: make(chan answer, 1), header: http.Header{}}
}

func (w *responseWriter) Header() http.Header { return w.header }

func (w *responseWriter) WriteHeader(status int) {
	interim := status < http.StatusOK && status != http.StatusSwitchingProtocols
	if w.resp != nil || interim {
		return
	}
	w.resp = &http.Response{
		Status: fmt.Sprintf("%d %s", status, http.StatusText(status)), StatusCode: status,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: w.header.Clone(), ContentLength: -1, Request: w.req,
	}
	if length, err := strconv.ParseInt(w.header.Get("Content-Length"), 10, 64); err == nil {
		w.resp.ContentLength = length
	}
}

func (w *responseWriter) Write(p []byte) (int, error) {
	if w.hijacked {
		return 0, http.ErrHijacked
	}
	w.WriteHeader(http.StatusOK)
	if w.held.Len()+len(p) <= heldBytes {
		return w.held.Write(p)
	}
	w.sniff(p)
	if err := w.FlushError(); err != nil {
		return 0, err
	}
	return w.stream.Write(p)
}

// sniff names the type of a body that the handler gave none, as a server does.
func (w *responseWriter) sniff(next []byte) {
	if w.stream != nil {
		return
	}
	start := w.held.Bytes()
	if len(start) == 0 {
		start = next
	}
	_, typed := w.resp.Header["Content-Type"]
	if !typed && len(start) > 0 && w.resp.Header.Get("Content-Encoding") == "" {
		w.resp.Header.Set("Content-Type", http.DetectContentType(start))
	}
}

// Flush implements [http.Flusher].
func (w *responseWriter) Flush() { _ = w.FlushError() }

// FlushError is Flush for an [http.ResponseController].
func (w *responseWriter) FlushError() error {
	if w.hijacked {
		return http.ErrHijacked
	}
	if w.stream == nil {
		w.WriteHeader(http.StatusOK)
		w.sniff(nil)
		body, stream := io.Pipe()
		context.AfterFunc(w.ctx, func() { stream.CloseWithError(w.ctx.Err()) })
		w.stream, w.resp.Body = stream, streamedBody{body, w.hangUp}
		w.answer <- answer{resp: w.resp}
	}
	_, err := w.held.WriteTo(w.stream)
	return err
}

// SetWriteDeadline succeeds, as handlers that stream lift the deadline first.
func (*responseWriter) SetWriteDeadline(time.Time) error { return nil }

// CloseNotify is for the frameworks that assume it of every writer.
func (w *responseWriter) CloseNotify() <-chan bool {
	closed := make(chan bool, 1)
	context.AfterFunc(w.ctx, func() { closed <- true })
	return closed
}

// finish ends the answer once the handler has returned, or has panicked with err.
func (w *responseWriter) finish(err error) {
	defer w.hangUp()
	switch {
	case w.hijacked:
	case w.stream != nil:
		w.Flush()
		w.stream.CloseWithError(err)
	case err != nil:
		w.answer <- answer{err: err}
	default:
		w.WriteHeader(http.StatusOK)
		w.sniff(nil)
		w.resp.Body, w.resp.ContentLength = io.NopCloser(&w.held), int64(w.held.Len())
		w.answer <- answer{resp: w.resp}
	}
}

// Hijack implements [http.Hijacker]. As from an [http.Transport], the body of a
// 101 is then the connection, and can be written to.
func (w *responseWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	if w.hijacked || w.stream != nil {
		return nil, nil, http.ErrHijacked
	}
	w.hijacked = true
	client, server := net.Pipe()
	go w.answerFrom(client, w.resp)
	return server, bufio.NewReadWriter(bufio.NewReader(server), bufio.NewWriter(server)), nil
}

// answerFrom reads the response from the connection, unless its header was written before.
func (w *responseWriter) answerFrom(conn net.Conn, resp *http.Response) {
	context.AfterFunc(w.req.Context(), func() { conn.Close() })
	buffered := bufio.NewReader(conn)
	rest := io.Reader(buffered)
	if resp == nil {
		var err error
		resp, err = http.ReadResponse(buffered, w.req) //nolint:bodyclose // the connection is closed in its place
		if err != nil {
			conn.Close()
			w.answer <- answer{err: err}
			return
		}
		if resp.StatusCode != http.StatusSwitchingProtocols {
			rest = resp.Body
		}
	}
	resp.Body = connectionBody{rest, conn}
	w.answer <- answer{resp: resp}
}

// A streamedBody tells the handler when its client has gone.
type streamedBody struct {
	io.Reader
	hangUp context.CancelFunc
}

func (b streamedBody) Close() error {
	b.hangUp()
	return nil
}

type connectionBody struct {
	io.Reader
	io.WriteCloser
}
