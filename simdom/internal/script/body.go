package script

import (
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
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
func (b *body) setContent(r *realm, v goja.Value) {
	var mediaType string
	switch native := r.instanceOf(v).native.(type) {
	case *blob:
		b.data, mediaType = []byte(native.data), native.mediaType
	case *stream:
		b.stream = v
	case *formData:
		b.data, mediaType = native.entries().Multipart(fetch.UTF8)
	case *searchParams:
		b.data, mediaType = []byte(native.String()), urlEncoded+";charset=UTF-8"
	default:
		if isNothing(v) {
			return
		}
		bytes, ok := r.bytesOf(v)
		if b.data = append([]byte{}, bytes...); !ok {
			b.data, mediaType = []byte(toString(v)), "text/plain;charset=UTF-8"
		}
	}
	if mediaType != "" && b.header.Get("Content-Type") == "" {
		b.header.Set("Content-Type", mediaType)
	}
}

func (b *body) refuseStream(r *realm) {
	if b.stream != nil {
		r.unsupported("a ReadableStream as a body")
	}
}

func (r *realm) parseJSON(data string) value {
	return r.invoke(r.builtin("JSON"), "parse", r.toJS(r.textFrom(data)))
}

func (r *realm) parseForm(data, contentType string) value {
	mediaType, params, _ := mime.ParseMediaType(contentType)
	if mediaType == urlEncoded {
		return r.create("FormData", &formData{new(parseQuery(data))})
	}
	var list formdata.List
	for parts := multipart.NewReader(strings.NewReader(data), params["boundary"]); ; {
		part, err := parts.NextRawPart()
		if err == io.EOF {
			return r.create("FormData", &formData{&list})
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

func bodyMembers() members {
	reader := func(read func(r *realm, data, contentType string) value) member {
		return method(func(c call, owner bodied) value {
			b := owner.content()
			b.refuseStream(c.realm)
			used := b.used
			b.used = b.data != nil
			return c.later(func() value {
				if used {
					panic(c.NewTypeError("body stream already read"))
				}
				return read(c.realm, string(b.data), b.header.Get("Content-Type"))
			})
		})
	}
	plain := func(read func(*realm, string) value) member {
		return reader(func(r *realm, data, _ string) value { return read(r, data) })
	}
	return members{
		"headers": cached(func(r *realm, b bodied) value { return r.create("Headers", &headers{b.content().header}) }),
		"body": cached(func(r *realm, owner bodied) value {
			switch b := owner.content(); {
			case b.stream != nil:
				return b.stream
			case b.data == nil:
				return goja.Null()
			default:
				return r.streamOf(string(b.data), func() { b.used = true })
			}
		}),
		"bodyUsed":    prop(func(b bodied) bool { return b.content().used }),
		"text":        plain((*realm).textFrom),
		"json":        plain((*realm).parseJSON),
		"arrayBuffer": plain((*realm).bufferFrom),
		"bytes":       plain((*realm).bytesFrom),
		"formData":    reader((*realm).parseForm),
		"blob": reader(func(r *realm, data, contentType string) value {
			return r.wrapBlob(&blob{data: data, mediaType: strings.ToLower(contentType)})
		}),
	}
}

func (r *realm) cloneBody(b body) body {
	if b.used {
		panic(r.NewTypeError("The body is already used"))
	}
	return body{header: b.header.Clone(), data: b.data, stream: b.stream}
}
