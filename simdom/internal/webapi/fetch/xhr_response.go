package fetch

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

// content is what has arrived, under the type that the script has chosen or else the server's.
func (x *xhr) content() *fetch.Response {
	served := x.response.headers.Get("Content-Type")
	kind := cmp.Or(x.overriddenType, served, "text/xml")
	if _, params, ok := strings.Cut(served, ";"); ok && !strings.Contains(kind, ";") {
		kind += ";" + params
	}
	return &fetch.Response{Header: http.Header{"Content-Type": {kind}}, Body: x.received}
}

func (x *xhr) wantsText() bool { return x.responseType == "" || x.responseType == "text" }

func (x *xhr) document(r *js.Realm) goja.Value {
	content := x.content()
	switch kind := content.MediaType(); {
	case kind == "text/html" && x.responseType == "document":
		markup, _ := content.HTML(fetch.UTF8)
		return domapi.WrapNode(r, &env.Document(r).ParseDocument(markup, dom.ParseOptions{}).Node)
	case len(x.received) > 0 && dom.IsXML(kind):
		if d, ok := env.Document(r).ParseXMLDocument(content.Text(fetch.UTF8), kind); ok {
			return domapi.WrapNode(r, &d.Node)
		}
	}
	return goja.Null()
}

// object is the response as anything but text. It is made once.
func (x *xhr) object(r *js.Realm) goja.Value {
	if x.state != done || x.response.status == 0 {
		return goja.Null()
	}
	if x.parsed != nil {
		return x.parsed
	}
	x.parsed = goja.Null()
	switch data := string(x.received); x.responseType {
	case "json":
		_ = r.Try(func() { x.parsed = r.ToJS(r.ParseJSON(data)) }) // Bad JSON stays null.
	case "arraybuffer":
		x.parsed = r.ToJS(r.BufferFrom(data))
	case "blob":
		x.parsed = fileapi.WrapBlob(r, &fileapi.Blob{Data: data, MediaType: x.content().MediaType()})
	default:
		x.parsed = x.document(r)
	}
	return x.parsed
}

func (x *xhr) requireType(r *js.Realm, wanted string) {
	if x.responseType != "" && x.responseType != wanted {
		panic(r.Exception("InvalidStateError",
			"The value is only accessible if the object's 'responseType' is '' or '%s' (was '%s').", wanted, x.responseType))
	}
}

func (x *xhr) requireNoBody(r *js.Realm) {
	if x.state >= loading {
		panic(r.Exception("InvalidStateError", "It cannot be set when the object's state is LOADING or DONE."))
	}
}

func xhrResponseMembers() js.Members {
	return js.Members{
		"status":      js.Prop(func(x *xhr) int { return x.response.status }),
		"statusText":  js.Prop(func(x *xhr) string { return x.response.statusText }),
		"responseURL": js.Prop(func(x *xhr) string { return x.response.url }),
		"responseText": js.Get(func(r *js.Realm, x *xhr) js.Value {
			x.requireType(r, "text")
			return x.content().Text(fetch.UTF8)
		}),
		"responseXML": js.Get(func(r *js.Realm, x *xhr) js.Value {
			x.requireType(r, "document")
			return x.object(r)
		}),
		"response": js.Get(func(r *js.Realm, x *xhr) js.Value {
			if x.wantsText() {
				return x.content().Text(fetch.UTF8)
			}
			return x.object(r)
		}),
		"responseType": js.Settable(js.Prop(func(x *xhr) string { return x.responseType }), func(r *js.Realm, x *xhr, v goja.Value) {
			if kind := js.ToString(v); slices.Contains([]string{"", "arraybuffer", "blob", "document", "json", "text"}, kind) {
				x.requireNoBody(r)
				x.responseType = kind
			}
		}),
		"overrideMimeType": js.Action(func(c js.Call, x *xhr) {
			x.requireNoBody(c.Realm)
			x.overriddenType = c.Text(0)
		}),
		"getResponseHeader": js.Method(func(c js.Call, x *xhr) js.Value { return x.response.headers.lookup(c.Text(0)) }),
		"getAllResponseHeaders": js.Method(func(_ js.Call, x *xhr) js.Value {
			var all strings.Builder
			for _, h := range x.response.headers.sorted() {
				fmt.Fprintf(&all, "%s: %s\r\n", h.Name, h.Value)
			}
			return all.String()
		}),
	}
}
