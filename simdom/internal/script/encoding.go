package script

import (
	"encoding/base64"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// bytesOf returns the memory of an ArrayBuffer or of a view of one.
func (r *realm) bytesOf(v goja.Value) ([]byte, bool) {
	o, ok := v.(*goja.Object)
	if !ok {
		return nil, false
	}
	if o.ExportType() == arrayBufferType {
		return o.Export().(goja.ArrayBuffer).Bytes(), true
	}
	if !r.invoke(r.builtin("ArrayBuffer"), "isView", o).ToBoolean() {
		return nil, false
	}
	var bytes []byte
	return bytes, r.ExportTo(o, &bytes) == nil
}

var arrayBufferType = reflect.TypeFor[goja.ArrayBuffer]()

func (r *realm) bufferFrom(data string) value { return r.NewArrayBuffer([]byte(data)) }

func (r *realm) bytesFrom(data string) value {
	return r.newBuiltin("Uint8Array", r.toJS(r.bufferFrom(data)))
}

// textFrom decodes UTF-8.
func (r *realm) textFrom(data string) value {
	text, _ := unicode.UTF8BOM.NewDecoder().String(data)
	return text
}

func textEncoderBinding() binding {
	return binding{
		construct: func(c call) any { return c.realm },
		members: members{
			"encoding": fixed("utf-8"),
			"encode":   function(func(c call) value { return c.bytesFrom(c.textOr(0, "")) }),
		},
	}
}

// A textDecoder is the Go side of a TextDecoder.
type textDecoder struct {
	encoding encoding.Encoding
	fatal    bool
	// held is the start of a character that the next chunk will complete.
	held []byte
}

func textDecoderBinding() binding {
	return binding{
		construct: func(c call) any {
			e, err := htmlindex.Get(c.textOr(0, "utf-8"))
			if err != nil {
				panic(c.rangeError("The encoding label provided ('" + c.text(0) + "') is invalid."))
			}
			return &textDecoder{encoding: e, fatal: c.options(1).bool("fatal")}
		},
		members: members{
			"encoding": prop(func(d *textDecoder) string {
				name, _ := htmlindex.Name(d.encoding)
				return name
			}),
			"fatal":  prop(func(d *textDecoder) bool { return d.fatal }),
			"decode": method(decodeText),
		},
	}
}

func decodeText(c call, d *textDecoder) value {
	chunk, ok := c.bytesOf(c.arg(0))
	if !ok && c.has(0) {
		panic(c.NewTypeError("parameter 1 is not of type 'ArrayBuffer'."))
	}
	input := append(d.held, chunk...) //nolint:gocritic // held is replaced below
	output := make([]byte, utf8.UTFMax*len(input))
	written, read, _ := d.encoding.NewDecoder().Transform(output, input, !c.options(1).bool("stream"))
	d.held = input[read:]
	if d.fatal && d.encoding == unicode.UTF8 && !utf8.Valid(input[:read]) {
		panic(c.NewTypeError("The encoded data was not valid."))
	}
	return strings.TrimPrefix(string(output[:written]), "\uFEFF")
}

func base64Members() members {
	return members{
		"btoa": function(func(c call) value {
			var bytes []byte
			for _, char := range c.text(0) {
				if char > 0xFF {
					panic(c.exception("InvalidCharacterError", "The string to be encoded contains characters outside of the Latin1 range."))
				}
				bytes = append(bytes, byte(char))
			}
			return base64.StdEncoding.EncodeToString(bytes)
		}),
		"atob": function(func(c call) value {
			text := strings.Join(strings.Fields(c.text(0)), "")
			if len(text)%4 == 0 {
				text = strings.TrimSuffix(strings.TrimSuffix(text, "="), "=")
			}
			bytes, err := base64.RawStdEncoding.DecodeString(text)
			if err != nil {
				panic(c.exception("InvalidCharacterError", "The string to be decoded is not correctly encoded."))
			}
			chars := make([]rune, len(bytes))
			for i, b := range bytes {
				chars[i] = rune(b)
			}
			return string(chars)
		}),
	}
}
