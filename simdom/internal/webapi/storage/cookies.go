package storage

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// cookieStoreBinding reads the cookies that document.cookie shows.
func cookieStoreBinding() js.Binding {
	find := func(c js.Call) []js.Value {
		wanted := c.Options(0).Text("name", "")
		if goja.IsString(c.Arg(0)) {
			wanted = c.Text(0)
		}
		var found []js.Value
		for cookie := range strings.SplitSeq(env.CookieWindow(c.Realm, &env.Document(c.Realm).Node).Cookie(), "; ") {
			if name, v, ok := strings.Cut(cookie, "="); ok && (wanted == "" || name == wanted) {
				found = append(found, c.Record(js.Field("name", name), js.Field("value", v)))
			}
		}
		return found
	}
	return js.Binding{Members: js.Members{
		"getAll": js.Function(func(c js.Call) js.Value {
			found := find(c)
			return c.Later(func() js.Value { return found })
		}),
		"get": js.Function(func(c js.Call) js.Value {
			found := append(find(c), goja.Null())
			return c.Later(func() js.Value { return found[0] })
		}),
	}}
}
