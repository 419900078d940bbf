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
	if zero := resultKeys()[want.Key].zero; Matches(want, zero) {
		return zero
	}
	return m
}

// A resultKey is what is known of a key that results have.
type resultKey struct {
	// zero is its zero value, if it can be left out.
	zero wire.Value
	// vocabulary is set if its text is one of the engine's own words.
	vocabulary bool
}

var resultKeys = sync.OnceValue(func() map[string]resultKey {
	keys := map[string]resultKey{}
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
			t = t.Elem()
		}
		if t.Kind() != reflect.Struct {
			return
		}
		for _, field := range wire.Fields(t) {
			key := keys[field.Key]
			if zero, ok := zeroOf(field.Type); ok && field.Omitted {
				key.zero = zero
			}
			key.vocabulary = key.vocabulary || isVocabulary(field.Type)
			keys[field.Key] = key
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
	return keys
})

func isVocabulary(t reflect.Type) bool {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t.Kind() == reflect.String && t != reflect.TypeFor[string]() && t != reflect.TypeFor[engine.Origin]()
}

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
