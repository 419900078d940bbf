package expect

import (
	"reflect"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

// member returns the member of got that want is about. The wire leaves out false,
// "" and [], so `disabled: false` holds where the key is missing; but only for
// keys that results really omit, so a misspelt key still fails.
func member(got, want wire.Value) wire.Value {
	m := got.Get(want.Key)
	if m.Kind != wire.Absent || want.IsNil() {
		return m
	}
	if zero := omitted()[want.Key]; Matches(want, zero) {
		return zero
	}
	return m
}

// omitted has the zero value of each key that a result can leave out.
var omitted = sync.OnceValue(func() map[string]wire.Value {
	zeros := map[string]wire.Value{}
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
			t = t.Elem()
		}
		if t.Kind() != reflect.Struct {
			return
		}
		for _, field := range wire.Fields(t) {
			if zero, ok := zeroOf(field.Type); ok && field.Omitted {
				zeros[field.Key] = zero
			}
			if field.Key != "explanation" {
				visit(field.Type)
			}
		}
	}
	for _, result := range []any{
		engine.Observation{}, engine.NavigateResult{}, engine.ActResult{}, engine.StatusResult{},
		engine.Error{}, matchfill.Result{}, protected.Result{},
	} {
		visit(reflect.TypeOf(result))
	}
	return zeros
})

func zeroOf(t reflect.Type) (wire.Value, bool) {
	switch t.Kind() {
	case reflect.Bool:
		return wire.Value{Kind: wire.Bool, Text: "false"}, true
	case reflect.String:
		return wire.Text(""), true
	case reflect.Slice:
		return wire.Value{Kind: wire.List}, true
	case reflect.Struct:
		return wire.Object(), true
	}
	return wire.Value{}, false
}
