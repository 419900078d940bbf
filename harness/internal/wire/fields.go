package wire

import (
	"reflect"
	"strings"
)

// A Field is a member of a struct's JSON form.
type Field struct {
	Key  string
	Type reflect.Type
	// Omitted is set if the zero value is left out.
	Omitted bool
}

// Fields returns the members of a struct's JSON form, embedded ones included.
func Fields(t reflect.Type) []Field {
	var fields []Field
	for _, f := range reflect.VisibleFields(t) {
		if key, options, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" && key != "-" && f.Tag.Get("wire") != "-" {
			fields = append(fields, Field{Key: key, Type: f.Type, Omitted: strings.Contains(options, "omit")})
		}
	}
	return fields
}
