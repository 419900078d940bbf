package file

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A fileReader is the Go side of a FileReader.
type fileReader struct {
	domapi.Emitter
	state  int
	result goja.Value
}

func fileReaderBinding() js.Binding {
	const reading, finished = 1, 2
	read := func(convert func(r *js.Realm, b *Blob) js.Value) js.Member {
		return js.Action(func(c js.Call, f *fileReader) {
			b := js.Arg[*Blob](c, 0, "Blob")
			f.state, f.result = reading, goja.Null()
			c.Post(func() {
				f.EmitProgress("loadstart", 0, len(b.Data))
				f.EmitProgress("progress", len(b.Data), len(b.Data))
				f.state, f.result = finished, c.ToJS(convert(c.Realm, b))
				f.EmitProgress("load", len(b.Data), len(b.Data))
				f.EmitProgress("loadend", len(b.Data), len(b.Data))
			})
		})
	}
	return js.Binding{
		Construct: func(js.Call) any { return &fileReader{result: goja.Null()} },
		Members: js.Members{
			"readyState":        js.Prop(func(f *fileReader) int { return f.state }),
			"result":            js.Prop(func(f *fileReader) goja.Value { return f.result }),
			"error":             js.Fixed(goja.Null()),
			"readAsText":        read(func(r *js.Realm, b *Blob) js.Value { return r.TextFrom(b.Data) }),
			"readAsArrayBuffer": read(func(r *js.Realm, b *Blob) js.Value { return r.BufferFrom(b.Data) }),
			"readAsDataURL": read(func(_ *js.Realm, b *Blob) js.Value {
				return b.DataURL()
			}),
		},
	}
}
