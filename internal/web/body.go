package web

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

// LargestBody bounds what a script may fetch. In base64 it fits the 100 MiB that
// Chrome takes in one message.
const LargestBody = 64 << 20

// IsEventStream reports whether a response is one that is not meant to end.
func IsEventStream(header http.Header) bool {
	return strings.HasPrefix(strings.ToLower(header.Get("Content-Type")), "text/event-stream")
}

// Decoded returns a response's body without its content codings. Like Chrome, it
// leaves a body alone if it does not know one of them. It reads nothing yet.
func Decoded(resp *http.Response) io.Reader {
	var body io.Reader = resp.Body
	codings := strings.FieldsFunc(strings.ToLower(strings.Join(resp.Header.Values("Content-Encoding"), ",")), isSeparator)
	for _, coding := range slices.Backward(codings) {
		open := decoderFor(coding)
		if open == nil {
			return resp.Body
		}
		body = &decoder{source: bufio.NewReader(body), open: open}
	}
	return body
}

func isSeparator(r rune) bool { return r == ',' || r == ' ' || r == '\t' }

type opener func(*bufio.Reader) (io.Reader, error)

func decoderFor(coding string) opener {
	switch coding {
	case "gzip", "x-gzip":
		return func(r *bufio.Reader) (io.Reader, error) { return gzip.NewReader(r) }
	case "deflate":
		return openDeflate
	case "br":
		return func(r *bufio.Reader) (io.Reader, error) { return brotli.NewReader(r), nil }
	case "zstd":
		// Without concurrency it starts no goroutine, and needs no closing.
		return func(r *bufio.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) }
	}
	return nil
}

// openDeflate takes the stream with its zlib header or, as some servers send it, without.
func openDeflate(r *bufio.Reader) (io.Reader, error) {
	head, _ := r.Peek(2)
	if len(head) == 2 && head[0]&0x0f == 8 && (int(head[0])<<8|int(head[1]))%31 == 0 {
		return zlib.NewReader(r)
	}
	return flate.NewReader(r), nil
}

// A decoder opens on its first read, as opening reads and so may wait.
type decoder struct {
	source  *bufio.Reader
	open    opener
	decoded io.Reader
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.decoded == nil {
		if _, err := d.source.Peek(1); err != nil {
			return 0, err // An empty body is empty in every coding.
		}
		decoded, err := d.open(d.source)
		if err != nil {
			return 0, err
		}
		d.decoded = decoded
	}
	return d.decoded.Read(p)
}

// ReadWhole returns the decoded body of an answer, and leaves the answer to be read again.
func ReadWhole(resp *http.Response) ([]byte, error) {
	defer resp.Body.Close()
	whole, err := io.ReadAll(io.LimitReader(Decoded(resp), LargestBody+1))
	if err == nil && len(whole) > LargestBody {
		err = fmt.Errorf("the answer is over %d MiB", LargestBody>>20)
	}
	resp.Header.Del("Content-Encoding")
	SetBody(resp, whole)
	return whole, err
}

// SetBody replaces the body of an answer.
func SetBody(resp *http.Response, body []byte) {
	resp.Header.Del("Content-Length")
	resp.Body, resp.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
}
