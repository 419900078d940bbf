package encoding

import (
	"encoding/base64"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

func textEncoderBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return c.Realm },
		Members: js.Members{
			"encoding":   js.Fixed("utf-8"),
			"encode":     js.Function(func(c js.Call) js.Value { return c.BytesFrom(c.TextOr(0, "")) }),
			"encodeInto": js.Function(encodeInto),
		},
	}
}

func encodeInto(c js.Call) js.Value {
	into, ok := c.BytesOf(c.Arg(1))
	if !ok {
		panic(c.NewTypeError("parameter 2 is not of type 'Uint8Array'."))
	}
	read, written := 0, 0
	for _, char := range c.Text(0) {
		if written+utf8.RuneLen(char) > len(into) {
			break
		}
		read += utf16.RuneLen(char)
		written += utf8.EncodeRune(into[written:], char)
	}
	return c.Record(js.Field("read", read), js.Field("written", written))
}

// A textDecoder is the Go side of a TextDecoder.
type textDecoder struct {
	encoding         encoding.Encoding
	fatal, ignoreBOM bool
	begun            bool // a stream has given its first character
	// held is the start of a character that the next chunk will complete.
	held []byte
}

func textDecoderBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			e, err := htmlindex.Get(c.TextOr(0, "utf-8"))
			if err != nil || e == encoding.Replacement {
				panic(c.RangeError("The encoding label provided ('" + c.Text(0) + "') is invalid."))
			}
			return &textDecoder{encoding: e, fatal: c.Options(1).Bool("fatal"), ignoreBOM: c.Options(1).Bool("ignoreBOM")}
		},
		Members: js.Members{
			"encoding": js.Prop(func(d *textDecoder) string {
				name, _ := htmlindex.Name(d.encoding)
				return name
			}),
			"fatal":     js.Prop(func(d *textDecoder) bool { return d.fatal }),
			"ignoreBOM": js.Prop(func(d *textDecoder) bool { return d.ignoreBOM }),
			"decode":    js.Method(decodeText),
		},
	}
}

func decodeText(c js.Call, d *textDecoder) js.Value {
	chunk, ok := c.BytesOf(c.Arg(0))
	if !ok && c.Has(0) {
		panic(c.NewTypeError("parameter 1 is not of type 'ArrayBuffer'."))
	}
	input := append(d.held, chunk...) //nolint:gocritic // held is replaced below
	output := make([]byte, utf8.UTFMax*len(input))
	written, read, _ := d.encoding.NewDecoder().Transform(output, input, !c.Options(1).Bool("stream"))
	d.held = input[read:]
	text := string(output[:written])
	if d.fatal && strings.ContainsRune(text, utf8.RuneError) {
		// The character is an error unless the input spells it.
		spelled, err := d.encoding.NewEncoder().String(text)
		if err != nil || spelled != string(input[:read]) {
			panic(c.NewTypeError("The encoded data was not valid."))
		}
	}
	if !d.ignoreBOM && !d.begun {
		text = strings.TrimPrefix(text, "\uFEFF")
	}
	d.begun = c.Options(1).Bool("stream") && (d.begun || written > 0)
	return text
}

func base64Members() js.Members {
	return js.Members{
		"btoa": js.Function(func(c js.Call) js.Value {
			var bytes []byte
			for _, char := range c.Text(0) {
				if char > 0xFF {
					panic(c.Exception("InvalidCharacterError", "The string to be encoded contains characters outside of the Latin1 range."))
				}
				bytes = append(bytes, byte(char))
			}
			return base64.StdEncoding.EncodeToString(bytes)
		}),
		"atob": js.Function(func(c js.Call) js.Value {
			text := strings.Join(strings.FieldsFunc(c.Text(0), domapi.IsSpace), "")
			if len(text)%4 == 0 {
				text = strings.TrimSuffix(strings.TrimSuffix(text, "="), "=")
			}
			bytes, err := base64.RawStdEncoding.DecodeString(text)
			if err != nil {
				panic(c.Exception("InvalidCharacterError", "The string to be decoded is not correctly encoded."))
			}
			chars := make([]rune, len(bytes))
			for i, b := range bytes {
				chars[i] = rune(b)
			}
			return string(chars)
		}),
	}
}
