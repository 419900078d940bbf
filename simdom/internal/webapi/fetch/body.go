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
	header http.Header
	data   []byte // nil for none
	used   bool
	// stream is set in place of data if a script gave one. It can't be sent or read whole.
	stream goja.Value
}

func (b *body) content() *body { return b }

// setContent takes anything that fetch can send, and gives it its usual type.
func (b *body) setContent(r *js.Realm, v goja.Value) {
	var mediaType string
	switch native := r.NativeOf(v).(type) {
	case *fileapi.Blob:
		b.data, mediaType = []byte(native.Data), native.MediaType
	case *streams.Stream:
		b.stream = v
	case *formdataapi.FormData:
		b.data, mediaType = native.Entries().Multipart(fetch.UTF8)
	case *urlapi.SearchParams:
		b.data, mediaType = []byte(native.String()), formdataapi.URLEncoded+";charset=UTF-8"
	default:
		if js.IsNothing(v) {
			return
		}
		bytes, ok := r.BytesOf(v)
		if b.data = append([]byte{}, bytes...); !ok {
			b.data, mediaType = []byte(js.ToString(v)), "text/plain;charset=UTF-8"
		}
	}
	if mediaType != "" && b.header.Get("Content-Type") == "" {
		b.header.Set("Content-Type", mediaType)
	}
}

func (b *body) refuseStream(r *js.Realm) {
	if b.stream != nil {
		r.Unsupported("a ReadableStream as a body")
	}
}

func parseForm(r *js.Realm, data, contentType string) js.Value {
	mediaType, params, _ := mime.ParseMediaType(contentType)
	if mediaType == formdataapi.URLEncoded {
		return r.Create("FormData", &formdataapi.FormData{List: new(urlapi.ParseQuery(data))})
	}
	var list formdata.List
	for parts := multipart.NewReader(strings.NewReader(data), params["boundary"]); ; {
		part, err := parts.NextRawPart()
		if err == io.EOF {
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

func bodyMembers() js.Members {
	reader := func(read func(r *js.Realm, data, contentType string) js.Value) js.Member {
		return js.Method(func(c js.Call, owner bodied) js.Value {
			b := owner.content()
			b.refuseStream(c.Realm)
			used := b.used
			b.used = b.data != nil
			return c.Later(func() js.Value {
				if used {
					panic(c.NewTypeError("body stream already read"))
				}
				return read(c.Realm, string(b.data), b.header.Get("Content-Type"))
			})
		})
	}
	plain := func(read func(*js.Realm, string) js.Value) js.Member {
		return reader(func(r *js.Realm, data, _ string) js.Value { return read(r, data) })
	}
	return js.Members{
		"headers": js.Cached(func(r *js.Realm, b bodied) js.Value { return r.Create("Headers", &headers{b.content().header}) }),
		"body": js.Cached(func(r *js.Realm, owner bodied) js.Value {
			switch b := owner.content(); {
			case b.stream != nil:
				return b.stream
			case b.data == nil:
				return goja.Null()
			default:
				return streams.StreamOf(r, string(b.data), func() { b.used = true })
			}
		}),
		"bodyUsed":    js.Prop(func(b bodied) bool { return b.content().used }),
		"text":        plain((*js.Realm).TextFrom),
		"json":        plain((*js.Realm).ParseJSON),
		"arrayBuffer": plain((*js.Realm).BufferFrom),
		"bytes":       plain((*js.Realm).BytesFrom),
		"formData":    reader(parseForm),
		"blob": reader(func(r *js.Realm, data, contentType string) js.Value {
			return fileapi.WrapBlob(r, &fileapi.Blob{Data: data, MediaType: strings.ToLower(contentType)})
		}),
	}
}

func cloneBody(r *js.Realm, b body) body {
	if b.used {
		panic(r.NewTypeError("The body is already used"))
	}
	return body{header: b.header.Clone(), data: b.data, stream: b.stream}
}
