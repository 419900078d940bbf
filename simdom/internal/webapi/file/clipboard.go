package file

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A page may write to the clipboard just after the user's input. Reading takes a prompt,
// which is denied, so nothing that is written has to be kept.

func clipboardMembers() js.Members {
	method := func(allowed func(*js.Realm) bool) js.Member {
		return js.Function(func(c js.Call) js.Value {
			return c.Promised(func() js.Value {
				if !allowed(c.Realm) {
					panic(c.Exception("NotAllowedError", "Permission to use the clipboard was denied."))
				}
				return nil
			})
		})
	}
	read := method(func(*js.Realm) bool { return false })
	write := method(func(r *js.Realm) bool { return env.Window(r).IsActive() })
	return js.Members{"read": read, "readText": read, "write": write, "writeText": write}
}

// A clipboardItem has, for each type, a text, a blob or a promise of one.
type clipboardItem []js.Pair

func newClipboardItem(c js.Call) any {
	given := c.Options(0)
	if given.Object == nil || len(given.Keys()) == 0 {
		panic(c.NewTypeError("Empty dictionary argument"))
	}
	var item clipboardItem
	for _, mediaType := range given.Keys() {
		item = append(item, js.Field(mediaType, given.Get(mediaType)))
	}
	return item
}

func getType(c js.Call, item clipboardItem) js.Value {
	r, p, mediaType := c.Realm, c.NewPromise(), c.Text(0)
	i := slices.IndexFunc(item, func(entry js.Pair) bool { return entry.Name == mediaType })
	if i < 0 {
		p.Reject(r.Exception("NotFoundError", "The type was not found"))
		return p.Object
	}
	r.Then(r.ToJS(item[i].Value), func(v goja.Value) {
		if _, isBlob := js.As[*Blob](r, v); !isBlob {
			v = WrapBlob(r, &Blob{Data: js.ToString(v), MediaType: mediaType})
		}
		p.Resolve(v)
	}, func(reason goja.Value) { p.Reject(reason) })
	return p.Object
}

func clipboardItemBinding() js.Binding {
	return js.Binding{
		Construct: newClipboardItem,
		Statics: js.Members{"supports": js.Function(func(c js.Call) js.Value {
			isCustom := strings.HasPrefix(c.Text(0), "web ") && strings.Contains(c.Text(0), "/")
			return isCustom || slices.Contains([]string{"text/plain", "text/html", "image/png", "image/svg+xml"}, c.Text(0))
		})},
		Members: js.Members{
			"getType": js.Method(getType),
			"types": js.Cached(func(_ *js.Realm, item clipboardItem) js.Value {
				var types []string
				for _, entry := range item {
					types = append(types, entry.Name)
				}
				return types
			}),
		},
	}
}
