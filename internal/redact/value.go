package redact

import (
	"encoding/json"
	"reflect"
	"regexp"
	"strings"
	"sync"
)

// Value returns a copy of v with every exported field of plain type string, and
// all raw JSON, redacted. Named string types, and values for which keep reports
// true, stay as they are. A secret may run on from one item of a list to the next.
func Value[T any](s *Set, v T, keep func(reflect.Value) bool) T {
	if s.Empty() {
		return v
	}
	w := walker{Set: s, keep: keep, columns: map[column][]*string{}}
	w.walk(reflect.ValueOf(&v).Elem(), column{})
	for _, texts := range w.columns {
		s.Across(texts)
	}
	return v
}

type walker struct {
	*Set
	keep func(reflect.Value) bool
	// columns holds the strings that were passed, in order.
	columns map[column][]*string
}

// A column is one field of a struct, in all the values that have it.
type column struct {
	of    reflect.Type
	field int
}

// walk redacts v in place, after copying whatever v only refers to.
func (w *walker) walk(v reflect.Value, in column) {
	if !v.CanSet() || v.IsZero() || w.keep(v) {
		return
	}
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[string]():
		v.SetString(w.Text(v.String()))
		w.columns[in] = append(w.columns[in], v.Addr().Interface().(*string))
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		v.SetBytes(jsonScalar().ReplaceAllFunc(v.Bytes(), w.scalar))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			w.walk(v.Field(i), column{v.Type(), i})
		}
	case kind == reflect.Pointer:
		clone := reflect.New(v.Type().Elem())
		clone.Elem().Set(v.Elem())
		w.walk(clone.Elem(), in)
		v.Set(clone)
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			w.walk(v.Index(i), in)
		}
	}
}

// jsonScalar matches a number, a string, or a key with its colon, in valid JSON.
var jsonScalar = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"(?:\s*:)?|-?\d[\d.eE+-]*`)
})

func (s *Set) scalar(token []byte) []byte {
	text := string(token)
	if strings.HasSuffix(text, ":") {
		return token // keys are the caller's schema
	}
	if token[0] == '"' && json.Unmarshal(token, &text) != nil {
		return []byte(`"` + Mark + `"`)
	}
	redacted := s.Text(text)
	if redacted == text {
		return token
	}
	quoted, _ := json.Marshal(redacted) // a string always encodes
	return quoted
}
