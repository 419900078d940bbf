package expect

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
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
	if zero := resultKeys()[want.Key]; Matches(want, zero) {
		return zero
	}
	return m
}

// Misspelt names a key of want that no result has and that is nearly one of got's,
// or returns "". Under null or none, such a key would hold whatever the page did.
func Misspelt(want, got wire.Value) string {
	for _, key := range keysIn(want, nil) {
		if _, known := resultKeys()[key]; known || len(key) < minMisspelt || key == keyOrdered {
			continue
		}
		if keys := keysIn(got, nil); !slices.Contains(keys, key) {
			if near := spell.Near(key, keys); near != "" {
				return fmt.Sprintf("no result has the key %q; did you mean %q?", key, near)
			}
		}
	}
	return ""
}

// minMisspelt is the length below which a word is near too many others.
const minMisspelt = 5

// keysIn appends the keys at any depth of v, but for those that the user chose.
func keysIn(v wire.Value, keys []string) []string {
	for _, item := range v.Items {
		if item.Key != "" {
			keys = append(keys, item.Key)
		}
		if item.Key != "data" && item.Key != "params" {
			keys = keysIn(item, keys)
		}
	}
	return keys
}

// resultKeys has each key of a result, with its zero value if it can be left out.
var resultKeys = sync.OnceValue(func() map[string]wire.Value {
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
			zero, ok := zeroOf(field.Type)
			if !ok || !field.Omitted {
				zero = zeros[field.Key]
			}
			zeros[field.Key] = zero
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
