package script

import (
	"cmp"
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// A blob is the Go side of a Blob or a File.
type blob struct {
	data, mediaType string

	isFile   bool
	name     string
	modified int64
}

func (r *realm) wrapBlob(b *blob) *goja.Object {
	if b.isFile {
		return r.create("File", b)
	}
	return r.create("Blob", b)
}

func newBlob(c call, init options) *blob {
	var data strings.Builder
	if c.has(0) {
		for _, part := range c.list(c.arg(0)) {
			if b, ok := as[*blob](c.realm, part); ok {
				data.WriteString(b.data)
			} else if bytes, ok := c.bytesOf(part); ok {
				data.Write(bytes)
			} else {
				data.WriteString(toString(part))
			}
			c.Reserve(float64(data.Len()))
		}
	}
	return &blob{data: data.String(), mediaType: strings.ToLower(init.text("type", ""))}
}

func blobBinding() binding {
	reader := func(read func(r *realm, data string) value) member {
		return method(func(c call, b *blob) value { return c.later(func() value { return read(c.realm, b.data) }) })
	}
	return binding{
		construct: func(c call) any { return newBlob(c, c.options(1)) },
		members: members{
			"size":        prop(func(b *blob) int { return len(b.data) }),
			"type":        prop(func(b *blob) string { return b.mediaType }),
			"text":        reader((*realm).textFrom),
			"arrayBuffer": reader((*realm).bufferFrom),
			"bytes":       reader((*realm).bytesFrom),
			"stream":      method(func(c call, b *blob) value { return c.streamOf(b.data, nil) }),
			"slice": method(func(c call, b *blob) value {
				start, end := relativeIndex(c.int(0), len(b.data)), len(b.data)
				if c.has(1) {
					end = relativeIndex(c.int(1), len(b.data))
				}
				return c.wrapBlob(&blob{data: b.data[start:max(start, end)], mediaType: strings.ToLower(c.textOr(2, ""))})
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

func fileBinding() binding {
	return binding{
		construct: func(c call) any {
			b := newBlob(c, c.options(2))
			b.isFile, b.name, b.modified = true, c.text(1), c.now().UnixMilli()
			if modified := c.options(2).get("lastModified"); modified != nil {
				b.modified = modified.ToInteger()
			}
			return b
		},
		members: members{
			"name":               prop(func(b *blob) string { return b.name }),
			"lastModified":       prop(func(b *blob) int64 { return b.modified }),
			"webkitRelativePath": fixed(""),
		},
	}
}

// A fileReader is the Go side of a FileReader.
type fileReader struct {
	emitter
	state  int
	result goja.Value
}

func fileReaderBinding() binding {
	const reading, finished = 1, 2
	read := func(convert func(r *realm, b *blob) value) member {
		return action(func(c call, f *fileReader) {
			b := arg[*blob](c, 0, "Blob")
			f.state, f.result = reading, goja.Null()
			c.post(func() {
				f.emitProgress("loadstart", 0, len(b.data))
				f.emitProgress("progress", len(b.data), len(b.data))
				f.state, f.result = finished, c.toJS(convert(c.realm, b))
				f.emitProgress("load", len(b.data), len(b.data))
				f.emitProgress("loadend", len(b.data), len(b.data))
			})
		})
	}
	return binding{
		construct: func(call) any { return &fileReader{result: goja.Null()} },
		members: members{
			"readyState":        prop(func(f *fileReader) int { return f.state }),
			"result":            prop(func(f *fileReader) goja.Value { return f.result }),
			"error":             fixed(goja.Null()),
			"readAsText":        read(func(r *realm, b *blob) value { return r.textFrom(b.data) }),
			"readAsArrayBuffer": read(func(r *realm, b *blob) value { return r.bufferFrom(b.data) }),
			"readAsDataURL": read(func(_ *realm, b *blob) value {
				return "data:" + cmp.Or(b.mediaType, octetStream) + ";base64," + base64.StdEncoding.EncodeToString([]byte(b.data))
			}),
		},
	}
}

const octetStream = "application/octet-stream"

// A dataTransfer is the Go side of a DataTransfer that holds only text.
type dataTransfer struct{ byType map[string]string }

func dataTransferBinding() binding {
	format := func(c call) string {
		if name := strings.ToLower(c.text(0)); name != "text" {
			return name
		}
		return "text/plain"
	}
	return binding{
		construct: func(call) any { return &dataTransfer{map[string]string{}} },
		members: members{
			"types":   prop(func(d *dataTransfer) []string { return slices.Sorted(maps.Keys(d.byType)) }),
			"files":   get(func(r *realm, _ *dataTransfer) value { return r.create("FileList", &[]value{}) }),
			"getData": method(func(c call, d *dataTransfer) value { return d.byType[format(c)] }),
			"setData": action(func(c call, d *dataTransfer) { d.byType[format(c)] = c.text(1) }),
		},
	}
}
