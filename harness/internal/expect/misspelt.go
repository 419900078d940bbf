package expect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// Misspelt describes a typo by which want holds for got, or returns "". Under null or
// none, a wrong key or word would hold whatever the page did.
func Misspelt(want, got wire.Value) string {
	wanted := keysIn(want, nil)
	for _, key := range wanted {
		if _, known := resultKeys()[key]; known || key == keyOrdered || key == keyNone {
			continue
		}
		keys := keysIn(got, nil)
		if slices.Contains(keys, key) {
			continue
		}
		if len(key) < minMisspelt {
			keys = slices.DeleteFunc(keys, func(other string) bool { return !spell.IsTypo(key, other) })
		}
		if near := spell.Near(key, keys); near != "" {
			return fmt.Sprintf("no result has the key %q; did you mean %q?", key, near)
		}
	}
	if !slices.Contains(wanted, keyNone) {
		return ""
	}
	return typoIn(want, got, "", false)
}

// minMisspelt is the length below which a word is near too many others.
const minMisspelt = 5

// isUsers reports whether the user chose what stands under a key.
func isUsers(key string) bool { return key == "data" || key == "params" }

// keysIn appends the keys at any depth of v.
func keysIn(v wire.Value, keys []string) []string {
	for _, item := range v.Items {
		if item.Key != "" {
			keys = append(keys, item.Key)
		}
		if !isUsers(item.Key) {
			keys = keysIn(item, keys)
		}
	}
	return keys
}

// typoIn looks below each none for a value that got could never have. Both stand under key.
func typoIn(want, got wire.Value, key string, underNone bool) string {
	if want.IsScalar() {
		if !underNone {
			return ""
		}
		return impossible(want.Text, got, key)
	}
	for _, w := range want.Items {
		var typo string
		switch {
		case isUsers(w.Key):
		case want.Kind == wire.List:
			for i := 0; i < len(got.Items) && typo == ""; i++ {
				typo = typoIn(w, got.Items[i], key, underNone)
			}
		case got.Kind == wire.List:
			typo = typoIn(w, got, key, underNone || w.Key == keyNone)
		default:
			typo = typoIn(w, got.Get(w.Key), w.Key, underNone)
		}
		if typo != "" {
			return typo
		}
	}
	return ""
}

func impossible(text string, got wire.Value, key string) string {
	switch {
	case got.Kind == wire.Map:
		return fmt.Sprintf("%s has maps, so none is ever %q; name a field, as {label: %[2]q}", key, text)
	case got.Kind == wire.Bool && !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false"):
		return fmt.Sprintf("%s is true or false, and never %q", key, text)
	case resultKeys()[key].vocabulary && spell.IsTypo(text, got.Text):
		return fmt.Sprintf("%s is never %q; did you mean %q?", key, text, got.Text)
	}
	return ""
}
