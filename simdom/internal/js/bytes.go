package js

import (
	"reflect"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/unicode"
)

// ParseJSON decodes UTF-8 and parses it as JSON, or throws.
func (r *Realm) ParseJSON(data string) Value {
	return r.Invoke(r.Intrinsic("JSON"), "parse", r.ToJS(r.TextFrom(data)))
}

// BytesOf returns the memory of an ArrayBuffer or of a view of one.
func (r *Realm) BytesOf(v goja.Value) ([]byte, bool) {
	o, ok := v.(*goja.Object)
	if !ok {
		return nil, false
	}
	if o.ExportType() == arrayBufferType {
		return o.Export().(goja.ArrayBuffer).Bytes(), true
	}
	if !r.Invoke(r.Intrinsic("ArrayBuffer"), "isView", o).ToBoolean() {
		return nil, false
	}
	var bytes []byte
	return bytes, r.ExportTo(o, &bytes) == nil
}

var arrayBufferType = reflect.TypeFor[goja.ArrayBuffer]()

// BufferFrom returns an ArrayBuffer with a copy of data.
func (r *Realm) BufferFrom(data string) Value { return r.NewArrayBuffer([]byte(data)) }

// BytesFrom returns a Uint8Array with a copy of data.
func (r *Realm) BytesFrom(data string) Value {
	return r.NewBuiltin("Uint8Array", r.ToJS(r.BufferFrom(data)))
}

// TextFrom decodes UTF-8.
func (r *Realm) TextFrom(data string) Value {
	text, _ := unicode.UTF8BOM.NewDecoder().String(data)
	return text
}
