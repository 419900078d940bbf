package streams

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"io"
	"unicode/utf16"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// newCodec returns a stream that passes on what step makes of each chunk, and of
// nil at the end. What is empty is left out.
func newCodec(r *js.Realm, step func(chunk goja.Value) js.Value) *transform {
	t := newTransform(r, queue{highWaterMark: 1}, queue{})
	t.convert = func(chunk goja.Value) goja.Value {
		if made := r.ToJS(step(chunk)); made.ToObject(r.Runtime).Get("length").ToInteger() > 0 {
			t.enqueue(made)
		}
		return nil
	}
	t.flush = func(goja.Value) goja.Value { return t.convert(nil) }
	return t.startAfter(goja.Undefined())
}

// A decoderStream is the Go side of a TextDecoderStream.
type decoderStream struct {
	*transform
	decoder *goja.Object
}

func decoderStreamBinding() js.Binding {
	members := sideMembers()
	for _, name := range []string{"encoding", "fatal", "ignoreBOM"} {
		members[name] = js.Prop(func(s decoderStream) goja.Value { return s.decoder.Get(name) })
	}
	return js.Binding{Members: members, Construct: func(c js.Call) any {
		r := c.Realm
		decoder, err := r.New(r.PrototypeOf("TextDecoder").Get("constructor"), c.Args...)
		js.Rethrow(err)
		return decoderStream{decoder: decoder, transform: newCodec(r, func(chunk goja.Value) js.Value {
			if chunk == nil {
				return r.Invoke(decoder, "decode")
			}
			return r.Invoke(decoder, "decode", chunk, r.Record(js.Field("stream", true)))
		})}
	}}
}

func encoderStreamBinding() js.Binding {
	return js.Binding{Members: sideMembers().With(js.Members{"encoding": js.Fixed("utf-8")}), Construct: func(c js.Call) any {
		var units []uint16 // holds a leading surrogate for the next chunk
		return newCodec(c.Realm, func(chunk goja.Value) js.Value {
			if chunk != nil {
				text := chunk.ToString().(goja.String)
				for i := range text.Length() {
					units = append(units, text.CharAt(i))
				}
			}
			whole := len(units)
			if chunk != nil && whole > 0 && units[whole-1]&0xFC00 == 0xD800 {
				whole--
			}
			text := string(utf16.Decode(units[:whole]))
			units = units[whole:]
			return c.BytesFrom(text)
		})
	}}
}

// compressionBinding gives all of its output when its input ends.
func compressionBinding(convert func(format string, data []byte) ([]byte, error)) func() js.Binding {
	construct := func(c js.Call) any {
		r, format := c.Realm, c.Text(0)
		if format != "gzip" && format != "deflate" && format != "deflate-raw" {
			panic(r.NewTypeError("Unsupported compression format: '%s'", format))
		}
		var input []byte
		return newCodec(r, func(chunk goja.Value) js.Value {
			if chunk != nil {
				data, ok := r.BytesOf(chunk)
				if !ok {
					panic(r.NewTypeError("The provided value is not of type '(ArrayBuffer or ArrayBufferView)'."))
				}
				input = append(input, data...)
				return ""
			}
			output, err := convert(format, input)
			if err != nil {
				panic(r.NewTypeError("The compressed data was not valid: %v.", err))
			}
			return r.BytesFrom(string(output))
		})
	}
	return func() js.Binding { return js.Binding{Construct: construct, Members: sideMembers()} }
}

func compress(format string, data []byte) ([]byte, error) {
	var output bytes.Buffer
	var w io.WriteCloser
	switch format {
	case "gzip":
		w = gzip.NewWriter(&output)
	case "deflate":
		w = zlib.NewWriter(&output)
	default:
		w, _ = flate.NewWriter(&output, flate.DefaultCompression) // the level is valid
	}
	_, _ = w.Write(data) // a buffer takes everything
	err := w.Close()
	return output.Bytes(), err
}

func decompress(format string, data []byte) ([]byte, error) {
	var r io.Reader
	var err error
	switch format {
	case "gzip":
		r, err = gzip.NewReader(bytes.NewReader(data))
	case "deflate":
		r, err = zlib.NewReader(bytes.NewReader(data))
	default:
		r = flate.NewReader(bytes.NewReader(data))
	}
	if err != nil {
		return nil, err
	}
	output, err := io.ReadAll(io.LimitReader(r, web.LargestBody+1))
	if len(output) > web.LargestBody {
		return nil, bytes.ErrTooLarge
	}
	return output, err
}
