package file

import (
	"cmp"
	"mime"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A reading converts a blob. The label is readAsText's.
type reading func(r *js.Realm, b *Blob, label string) js.Value

// readingMembers makes the methods of either kind of reader.
func readingMembers(method func(reading) js.Member) js.Members {
	return js.Members{
		"readAsText":        method(readText),
		"readAsArrayBuffer": method(func(r *js.Realm, b *Blob, _ string) js.Value { return r.BufferFrom(b.Data) }),
		"readAsDataURL":     method(func(_ *js.Realm, b *Blob, _ string) js.Value { return b.DataURL() }),
		"readAsBinaryString": method(func(_ *js.Realm, b *Blob, _ string) js.Value {
			text, _ := charmap.ISO8859_1.NewDecoder().String(b.Data)
			return text
		}),
	}
}

func readText(_ *js.Realm, b *Blob, label string) js.Value {
	_, parameters, _ := mime.ParseMediaType(b.MediaType)
	charset, err := htmlindex.Get(cmp.Or(label, parameters["charset"]))
	if err != nil {
		charset = unicode.UTF8
	}
	text, _, _ := transform.String(unicode.BOMOverride(charset.NewDecoder()), b.Data)
	return text
}

// The states of a FileReader.
const (
	loading = iota + 1
	finished
)

// A fileReader is the Go side of a FileReader.
type fileReader struct {
	domapi.Emitter
	state           int
	result, failure goja.Value
	reads           int // how many have begun or been aborted
}

func (f *fileReader) start(b *Blob, read func() js.Value) {
	if f.state == loading {
		panic(f.Realm.Exception("InvalidStateError", "The object is already busy reading Blobs."))
	}
	f.state, f.result, f.failure = loading, nil, nil
	f.reads++
	own, size := f.reads, len(b.Data)
	step := func(work func()) {
		f.Realm.Host.Post(func() {
			if f.reads == own {
				work()
			}
		})
	}
	step(func() { f.EmitProgress("loadstart", 0, size) })
	if size > 0 {
		step(func() { f.EmitProgress("progress", size, size) })
	}
	step(func() {
		f.Realm.Enter(func() { f.state, f.result = finished, f.Realm.ToJS(read()) })
		f.end("load", size)
	})
}

func (f *fileReader) end(eventType string, size int) {
	f.EmitProgress(eventType, size, size)
	if f.state != loading { // A listener may have begun again.
		f.EmitProgress("loadend", size, size)
	}
}

func fileReaderBinding() js.Binding {
	return js.Binding{
		Construct: func(js.Call) any { return &fileReader{} },
		Members: readingMembers(func(read reading) js.Member {
			return js.Action(func(c js.Call, f *fileReader) {
				b, label := js.Arg[*Blob](c, 0, "Blob"), c.TextOr(1, "")
				f.start(b, func() js.Value { return read(c.Realm, b, label) })
			})
		}).With(js.Members{
			"readyState": js.Prop(func(f *fileReader) int { return f.state }),
			"result":     js.Prop(func(f *fileReader) goja.Value { return cmp.Or(f.result, goja.Null()) }),
			"error":      js.Prop(func(f *fileReader) goja.Value { return cmp.Or(f.failure, goja.Null()) }),
			"abort": js.Action(func(c js.Call, f *fileReader) {
				f.result = nil
				if f.state == loading {
					f.reads++
					f.state, f.failure = finished, c.Exception("AbortError", "An ongoing operation was aborted.")
					f.end("abort", 0)
				}
			}),
		}),
	}
}

func syncReaderBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return c.Realm },
		Members: readingMembers(func(read reading) js.Member {
			return js.Function(func(c js.Call) js.Value { return read(c.Realm, js.Arg[*Blob](c, 0, "Blob"), c.TextOr(1, "")) })
		}),
	}
}
