package fetch

import (
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
	formdataapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/formdata"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/streams"
	urlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/url"
)

// A body is the content of a request or a response, with the headers that go with it.
type body struct {
	headers *headers
	// flow is nil if there is no content, or if a script gave a stream.
	flow *flow
	// stream is made when a script asks for it, and is then the only way to the content.
	stream *streams.Readable
	taken  bool // it was read without a stream
}

func (b *body) content() *body { return b }

func (b *body) isNull() bool { return b.flow == nil && b.stream == nil }

func (b *body) used() bool { return b.taken || b.stream != nil && b.stream.Disturbed() }

func (b *body) unusable() bool { return b.used() || b.stream != nil && b.stream.Locked() }

// extract turns anything but a stream that fetch can send into bytes, with their usual type.
func extract(r *js.Realm, v goja.Value) (data []byte, mediaType string) {
	switch native := r.NativeOf(v).(type) {
	case *fileapi.Blob:
		return []byte(native.Data), native.MediaType
	case *formdataapi.FormData:
		return native.Entries().Multipart(fetch.UTF8)
	case *urlapi.SearchParams:
		return []byte(native.String()), formdataapi.URLEncoded + ";charset=UTF-8"
	}
	if bytes, ok := r.BytesOf(v); ok {
		return append([]byte{}, bytes...), ""
	}
	return []byte(js.ToString(v)), "text/plain;charset=UTF-8"
}

func (b *body) setContent(r *js.Realm, v goja.Value) {
	if js.IsNothing(v) {
		return
	}
	if s, ok := js.As[*streams.Readable](r, v); ok {
		if s.Locked() || s.Disturbed() {
			panic(r.NewTypeError("The provided ReadableStream is disturbed or locked"))
		}
		b.flow, b.stream = nil, s
		return
	}
	data, mediaType := extract(r, v)
	b.flow, b.stream = flowOf(data), nil
	if mediaType != "" && !b.headers.has("Content-Type") {
		b.headers.Set("Content-Type", mediaType)
	}
}

// readAll uses the body up. It may call back at once.
func (b *body) readAll(done func([]byte), failed func(goja.Value)) {
	switch f := b.flow; {
	case b.stream != nil:
		b.stream.ReadAll(done, failed)
	case f == nil:
		done(nil)
	default:
		b.taken = true
		f.watch(func() {
			if f.failure != nil {
				failed(f.failure)
			} else if f.ended {
				done(f.data)
			}
		})
	}
}

func (b *body) clone(r *js.Realm) body {
	if b.unusable() {
		panic(r.NewTypeError("Failed to execute 'clone': the body is already used"))
	}
	clone := body{headers: b.headers.clone(), flow: b.flow}
	if b.flow != nil {
		b.flow.drop = nil // The other may still want it.
	} else if b.stream != nil {
		b.stream, clone.stream = b.stream.Tee()
	}
	return clone
}

func parseForm(r *js.Realm, data, contentType string) js.Value {
	mediaType, params, _ := mime.ParseMediaType(contentType)
	if mediaType == formdataapi.URLEncoded {
		return r.Create("FormData", &formdataapi.FormData{List: new(urlapi.ParseQuery(data))})
	}
	var list formdata.List
	parts := multipart.NewReader(strings.NewReader(data), params["boundary"])
	for {
		part, err := parts.NextRawPart()
		if err == io.EOF { // a wrapped one means that the body is cut short
			return r.Create("FormData", &formdataapi.FormData{List: &list})
		}
		if err != nil {
			panic(r.NewTypeError("Failed to fetch"))
		}
		content, _ := io.ReadAll(part)
		entry := formdata.Entry{Name: part.FormName(), Value: string(content)}
		if name := part.FileName(); name != "" {
			entry.File = &formdata.File{Name: name, Type: part.Header.Get("Content-Type")}
		}
		list = append(list, entry)
	}
}

// A bodied is a request or a response.
type bodied interface{ content() *body }

// bodyReader makes a method that reads a whole body and converts it.
func bodyReader(convert func(r *js.Realm, data, contentType string) js.Value) js.Member {
	return js.Method(func(c js.Call, owner bodied) js.Value {
		r, b, p := c.Realm, owner.content(), c.NewPromise()
		if b.unusable() {
			p.Reject(r.NewTypeError("body stream already read"))
			return p.Object
		}
		b.readAll(func(data []byte) {
			r.Post(func() {
				p.Settle(func() js.Value { return convert(r, string(data), b.headers.Get("Content-Type")) })
			})
		}, func(failure goja.Value) { p.Reject(failure) })
		return p.Object
	})
}

func bodyMembers() js.Members {
	plain := func(convert func(*js.Realm, string) js.Value) js.Member {
		return bodyReader(func(r *js.Realm, data, _ string) js.Value { return convert(r, data) })
	}
	return js.Members{
		"headers": js.Cached(func(r *js.Realm, b bodied) js.Value { return r.Create("Headers", b.content().headers) }),
		"body": js.Get(func(r *js.Realm, owner bodied) js.Value {
			b := owner.content()
			if b.isNull() {
				return goja.Null()
			}
			if b.stream == nil {
				b.stream = b.flow.stream(r)
				if b.taken {
					b.stream.ReadAll(func([]byte) {}, func(goja.Value) {})
				}
			}
			return b.stream.Object()
		}),
		"bodyUsed":    js.Prop(func(b bodied) bool { return b.content().used() }),
		"text":        plain((*js.Realm).TextFrom),
		"json":        plain((*js.Realm).ParseJSON),
		"arrayBuffer": plain((*js.Realm).BufferFrom),
		"bytes":       plain((*js.Realm).BytesFrom),
		"formData":    bodyReader(parseForm),
		"blob": bodyReader(func(r *js.Realm, data, contentType string) js.Value {
			return fileapi.WrapBlob(r, &fileapi.Blob{Data: data, MediaType: blobType(contentType)})
		}),
	}
}

// blobType is a Content-Type without its parameters, as Chrome gives it to a Blob.
func blobType(contentType string) string {
	return (&fetch.Response{Header: http.Header{"Content-Type": {contentType}}}).MediaType()
}
