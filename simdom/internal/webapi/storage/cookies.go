package storage

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// The cookie store reads and writes as document.cookie does.

func cookieWindow(r *js.Realm) *browser.Window { return env.CookieWindow(r, &env.Document(r).Node) }

// cookieFields reads a name, or a dictionary that may have one.
func cookieFields(c js.Call) js.Options {
	if c.Options(0).Object != nil || !c.Has(0) {
		return c.Options(0)
	}
	return js.OptionsOf(c.Record(js.Field("name", c.Text(0)), js.Field("value", c.Arg(1))))
}

func findCookies(c js.Call, _ any) js.Value {
	found := []js.Value{}
	for cookie := range strings.SplitSeq(cookieWindow(c.Realm).Cookie(), "; ") {
		name, v, named := strings.Cut(cookie, "=")
		if !named {
			name, v = "", cookie
		}
		if cookie != "" && cookieFields(c).Text("name", name) == name {
			found = append(found, c.Record(js.Field("name", name), js.Field("value", v)))
		}
	}
	return found
}

// writeCookie sets a cookie or, given no value, deletes it.
func writeCookie(c js.Call, store *domapi.Emitter, value *string) {
	fields, w := cookieFields(c), cookieWindow(c.Realm)
	name, content := fields.Text("name", ""), cmp.Or(value, new(string))
	attributes := []string{name + "=" + *content, "Secure", "Path=" + fields.Text("path", "/"), "SameSite=" + fields.Text("sameSite", "strict")}
	if domain := fields.Field("domain"); !js.IsNothing(domain) {
		attributes = append(attributes, "Domain="+js.ToString(domain))
	}
	if strings.ContainsAny(strings.Join(attributes, ""), ";\r\n") || strings.Contains(name, "=") {
		panic(c.NewTypeError("The cookie is not valid."))
	}
	changed, deleted := []js.Value{c.Record(js.Field("name", name), js.Field("value", *content))}, []js.Value{}
	switch expires := fields.Field("expires"); {
	case value == nil:
		attributes = append(attributes, "Max-Age=0")
		changed, deleted = deleted, []js.Value{c.Record(js.Field("name", name))}
	case !js.IsNothing(expires):
		attributes = append(attributes, "Expires="+time.UnixMilli(expires.ToInteger()).UTC().Format(http.TimeFormat))
	}
	before := w.Cookie()
	w.SetCookie(strings.Join(attributes, "; "))
	if w.Cookie() != before {
		fields := []js.Pair{js.Field("changed", c.ToJS(changed)), js.Field("deleted", c.ToJS(deleted))}
		w.Post(func() { store.Emit("CookieChangeEvent", "change", fields...) })
	}
}

func cookieStoreBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"getAll": js.Async(findCookies),
		"get":    js.Async(func(c js.Call, _ any) js.Value { return append(findCookies(c, nil).([]js.Value), goja.Null())[0] }),
		"set": js.Async(func(c js.Call, store *domapi.Emitter) js.Value {
			writeCookie(c, store, new(cookieFields(c).Text("value", "")))
			return nil
		}),
		"delete": js.Async(func(c js.Call, store *domapi.Emitter) js.Value {
			writeCookie(c, store, nil)
			return nil
		}),
	}}
}
