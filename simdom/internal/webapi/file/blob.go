package file

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	cryptoapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/crypto"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/streams"
)

// A Blob is the Go side of a Blob or a File.
type Blob struct {
	Data, MediaType string

	IsFile   bool
	Name     string
	Modified int64
}

// WrapBlob returns a new Blob or File object for b.
func WrapBlob(r *js.Realm, b *Blob) *goja.Object {
	if b.IsFile {
		return r.Create("File", b)
	}
	return r.Create("Blob", b)
}

func newBlob(c js.Call, init js.Options) *Blob {
	var data strings.Builder
	if c.Has(0) && c.Options(0).Object == nil {
		panic(c.NewTypeError("The provided value cannot be converted to a sequence."))
	}
	if c.Has(0) {
		for _, part := range c.List(c.Arg(0)) {
			if b, ok := js.As[*Blob](c.Realm, part); ok {
				data.WriteString(b.Data)
			} else if bytes, ok := c.BytesOf(part); ok {
				data.Write(bytes)
			} else {
				data.WriteString(js.ToString(part))
			}
			c.Reserve(float64(data.Len()))
		}
	}
	return &Blob{Data: data.String(), MediaType: mediaTypeOf(init.Text("type", ""))}
}

func mediaTypeOf(given string) string {
	if strings.ContainsFunc(given, func(r rune) bool { return r < ' ' || r > '~' }) {
		return ""
	}
	return strings.ToLower(given)
}

func blobBinding() js.Binding {
	reader := func(read func(r *js.Realm, data string) js.Value) js.Member {
		return js.Method(func(c js.Call, b *Blob) js.Value { return c.Later(func() js.Value { return read(c.Realm, b.Data) }) })
	}
	return js.Binding{
		Construct: func(c js.Call) any { return newBlob(c, c.Options(1)) },
		Members: js.Members{
			"size":        js.Prop(func(b *Blob) int { return len(b.Data) }),
			"type":        js.Prop(func(b *Blob) string { return b.MediaType }),
			"text":        reader((*js.Realm).TextFrom),
			"arrayBuffer": reader((*js.Realm).BufferFrom),
			"bytes":       reader((*js.Realm).BytesFrom),
			"stream":      js.Method(func(c js.Call, b *Blob) js.Value { return streams.Of(c.Realm, b.Data) }),
			"slice": js.Method(func(c js.Call, b *Blob) js.Value {
				start, end := relativeIndex(c.Int(0), len(b.Data)), len(b.Data)
				if c.Has(1) {
					end = relativeIndex(c.Int(1), len(b.Data))
				}
				return WrapBlob(c.Realm, &Blob{Data: b.Data[start:max(start, end)], MediaType: mediaTypeOf(c.TextOr(2, ""))})
			}),
		},
	}
}

// relativeIndex clamps an index, which counts from the end if it is negative.
func relativeIndex(i, length int) int {
	if i < 0 {
		return max(length+i, 0)
	}
	return min(i, length)
}

func fileBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			b := newBlob(c, c.Options(2))
			b.IsFile, b.Name, b.Modified = true, c.Text(1), c.Now().UnixMilli()
			if modified := c.Options(2).Field("lastModified"); modified != nil {
				b.Modified = modified.ToInteger()
			}
			return b
		},
		Members: js.Members{
			"name":               js.Prop(func(b *Blob) string { return b.Name }),
			"lastModified":       js.Prop(func(b *Blob) int64 { return b.Modified }),
			"lastModifiedDate":   js.Get(lastModifiedDate),
			"webkitRelativePath": js.Fixed(""),
		},
	}
}

func lastModifiedDate(r *js.Realm, b *Blob) js.Value {
	return r.NewBuiltin("Date", r.ToValue(b.Modified))
}

const octetStream = "application/octet-stream"

// blobURLs holds the blobs that have object URLs.
var blobURLs = js.PerAgent[map[string]*Blob]()

// ResolveBlob gives a request for a blob: URL its answer, which is the one that the URL has now.
func ResolveBlob(r *js.Realm, req *fetch.Request) { answer(req, (*blobURLs.Of(r))[req.URL.Href(true)]) }

func answer(req *fetch.Request, b *Blob) {
	if b == nil {
		return
	}
	req.Local = &fetch.Response{URL: req.URL, Status: http.StatusOK, StatusText: "OK", Body: []byte(b.Data), Header: http.Header{
		"Content-Type": {b.MediaType}, "Content-Length": {strconv.Itoa(len(b.Data))},
	}}
}

// DataURL returns the blob as a data: URL.
func (b *Blob) DataURL() string {
	return "data:" + cmp.Or(b.MediaType, octetStream) + ";base64," + base64.StdEncoding.EncodeToString([]byte(b.Data))
}

// Restore implements [messaging.Cloneable].
func (b *Blob) Restore(r *js.Realm) goja.Value { return WrapBlob(r, b) }

// objectURLBinding adds object URLs to URL.
func objectURLBinding() js.Binding {
	return js.Binding{Statics: js.Members{
		"createObjectURL": js.Function(func(c js.Call) js.Value {
			url := "blob:" + env.Origin(c.Realm) + "/" + cryptoapi.UUID(rand.Reader)
			blobs := blobURLs.Of(c.Realm)
			if *blobs == nil {
				*blobs = map[string]*Blob{}
			}
			env.Browser(c.Realm).ResolveBlob = func(req *fetch.Request) { answer(req, (*blobs)[req.URL.Href(true)]) }
			(*blobs)[url] = js.Arg[*Blob](c, 0, "Blob")
			return url
		}),
		"revokeObjectURL": js.Function(func(c js.Call) js.Value {
			delete(*blobURLs.Of(c.Realm), c.Text(0))
			return nil
		}),
	}}
}
