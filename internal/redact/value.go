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
// true, stay as they are.
func Value[T any](s *Set, v T, keep func(reflect.Value) bool) T {
	if !s.Empty() {
		s.walk(reflect.ValueOf(&v).Elem(), keep)
	}
	return v
}

// walk redacts v in place, after copying whatever v only refers to.
func (s *Set) walk(v reflect.Value, keep func(reflect.Value) bool) {
	if !v.CanSet() || v.IsZero() || keep(v) {
		return
	}
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[string]():
		v.SetString(s.Text(v.String()))
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		v.SetBytes(jsonScalar().ReplaceAllFunc(v.Bytes(), s.scalar))
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			s.walk(field, keep)
		}
	case kind == reflect.Pointer:
		clone := reflect.New(v.Type().Elem())
		clone.Elem().Set(v.Elem())
		s.walk(clone.Elem(), keep)
		v.Set(clone)
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			s.walk(v.Index(i), keep)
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
