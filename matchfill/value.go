package matchfill

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
)

const redacted = "[redacted]"

// A Value is a string or a number that no way of printing or encoding shows: it
// prints as "[redacted]", and JSON and gob drop it. The zero Value holds nothing.
type Value struct {
	// The closure keeps reflection, and so fmt and go-cmp, away from the text.
	held func() string
}

// Text returns a value that holds s.
func Text(s string) Value { return Value{func() string { return s }} }

// Number returns a value that holds n in decimal, with no exponent.
func Number[N int | int64 | float64](n N) Value {
	if f, ok := any(n).(float64); ok {
		return Text(strconv.FormatFloat(f, 'f', -1, 64))
	}
	return Text(strconv.FormatInt(int64(n), 10))
}

// Reveal returns the text. It is the only way to it.
func (v Value) Reveal() string {
	if v.IsZero() {
		return ""
	}
	return v.held()
}

// IsZero reports whether there is no value. An empty string is a value.
func (v Value) IsZero() bool { return v.held == nil }

// Equal reports whether both hold the same. go-cmp uses it.
func (v Value) Equal(w Value) bool { return v.IsZero() == w.IsZero() && v.Reveal() == w.Reveal() }

// Format prints "[redacted]" for every verb.
func (Value) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, redacted) }

// MarshalJSON writes null.
func (Value) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// UnmarshalJSON reads a string, a number as it is written, or null.
func (v *Value) UnmarshalJSON(data []byte) error {
	var text *string
	var number json.Number
	switch {
	case json.Unmarshal(data, &text) == nil:
		*v = (Value{})
		if text != nil {
			*v = Text(*text)
		}
	case json.Unmarshal(data, &number) == nil:
		*v = Text(number.String())
	default:
		return errors.New("a candidate's value must be a string or a number")
	}
	return nil
}

// GobEncode writes nothing.
func (Value) GobEncode() ([]byte, error) { return nil, nil }

// GobDecode reads the zero Value.
func (v *Value) GobDecode([]byte) error { *v = Value{}; return nil }

// An Artifact is whatever a [GroupFiller] needs to fill a form, such as the Values
// of package protected. It is hidden as a [Value] is.
type Artifact struct {
	held func() any
}

// NewArtifact returns an artifact that holds content.
func NewArtifact(content any) Artifact { return Artifact{func() any { return content }} }

// Reveal returns the content, or nil. It is the only way to it.
func (a Artifact) Reveal() any {
	if a.IsZero() {
		return nil
	}
	return a.held()
}

// IsZero reports whether there is no artifact.
func (a Artifact) IsZero() bool { return a.held == nil }

// Equal reports whether both hold the same, by the content's own Equal method if
// it has one. go-cmp uses it.
func (a Artifact) Equal(b Artifact) bool {
	x, y := reflect.ValueOf(a.Reveal()), reflect.ValueOf(b.Reveal())
	if x.IsValid() && y.IsValid() && x.Type() == y.Type() {
		signature := reflect.FuncOf([]reflect.Type{x.Type()}, []reflect.Type{reflect.TypeFor[bool]()}, false)
		if equal := x.MethodByName("Equal"); equal.IsValid() && equal.Type() == signature {
			return equal.Call([]reflect.Value{y})[0].Bool()
		}
	}
	return reflect.DeepEqual(a.Reveal(), b.Reveal())
}

// Format prints "[redacted]" for every verb.
func (Artifact) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, redacted) }

// MarshalJSON writes null.
func (Artifact) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// UnmarshalJSON reads any JSON but null, and holds it as a [json.RawMessage].
func (a *Artifact) UnmarshalJSON(data []byte) error {
	*a = (Artifact{})
	if string(data) != "null" {
		*a = NewArtifact(json.RawMessage(string(data)))
	}
	return nil
}

// GobEncode writes nothing.
func (Artifact) GobEncode() ([]byte, error) { return nil, nil }

// GobDecode reads the zero Artifact.
func (a *Artifact) GobDecode([]byte) error { *a = Artifact{}; return nil }
