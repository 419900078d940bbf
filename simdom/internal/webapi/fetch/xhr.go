package fetch

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

// The values of an XMLHttpRequest's readyState.
const (
	unsent = iota
	opened
	headersReceived
	loading
	done
)

// An xhr is the Go side of an XMLHttpRequest.
type xhr struct {
	domapi.Emitter
	upload          domapi.Emitter
	state           int
	async           bool
	withCredentials bool
	responseType    string

	request  *Request
	pending  *Request  // the same, between send and the end of its answer
	response *response // never nil; empty until the headers arrive
	parsed   goja.Value
}

func (x *xhr) setState(state int) {
	x.state = state
	x.Emit("Event", "readystatechange")
}

func (x *xhr) reset() {
	x.pending, x.response, x.parsed = nil, &response{}, nil
}

func (x *xhr) requireUnsent(r *js.Realm) {
	if x.state != opened || x.pending != nil {
		panic(r.Exception("InvalidStateError", "The object's state must be OPENED."))
	}
}

func openXHR(c js.Call, x *xhr) {
	x.reset()
	x.request = &Request{body: body{header: http.Header{}}, Method: normalMethod(c.Text(0)), Url: env.ResolveURL(c.Realm, c.Text(1), "SyntaxError"), Mode: "cors"}
	if x.async = len(c.Args) < 3 || c.Bool(2); x.state != opened {
		x.setState(opened)
	}
}

func sendXHR(c js.Call, x *xhr) {
	x.requireUnsent(c.Realm)
	req := x.request
	if req.takesBody() {
		req.setContent(c.Realm, c.Arg(0))
	}
	if !x.withCredentials {
		req.Credentials = fetch.SameOrigin
	}
	if x.async {
		x.pending = req
		exchange(c.Realm, req, func(resp *response) {
			if x.pending == req {
				x.receive(resp)
			}
		})
		x.EmitProgress("loadstart", 0, 0)
		return
	}
	resp := send(c.Realm, req)
	if resp == nil {
		x.state = done
		panic(c.Exception("NetworkError", "Failed to load '%s'.", req.Url))
	}
	x.response = resp
	x.finish("load")
}

func (x *xhr) receive(resp *response) {
	if resp == nil {
		x.finish("error")
		return
	}
	if size := len(x.request.data); size > 0 && x.upload.Realm != nil {
		for _, eventType := range []string{"loadstart", "progress", "load", "loadend"} {
			x.upload.EmitProgress(eventType, size, size)
		}
	}
	// Any listener may abort or reopen the request.
	x.response = resp
	if x.setState(headersReceived); x.response == resp && len(resp.data) > 0 {
		x.setState(loading)
		x.EmitProgress("progress", len(resp.data), len(resp.data))
	}
	if x.response == resp {
		x.finish("load")
	}
}

func (x *xhr) finish(outcome string) {
	size := len(x.response.data)
	x.pending = nil
	x.setState(done)
	x.EmitProgress(outcome, size, size)
	x.EmitProgress("loadend", size, size)
}

func abortXHR(_ js.Call, x *xhr) {
	active := x.pending != nil
	if x.reset(); active {
		x.finish("abort")
	}
	if x.state == done {
		x.state = unsent
	}
}

func (x *xhr) text() string {
	if x.state < loading {
		return ""
	}
	return (&fetch.Response{Header: x.response.header, Body: x.response.data}).Text(fetch.UTF8)
}

func xhrResponse(r *js.Realm, x *xhr) js.Value {
	switch {
	case x.responseType == "" || x.responseType == "text":
		return x.text()
	case x.state != done || x.response.status == 0:
		return goja.Null()
	case x.parsed != nil:
		return x.parsed
	}
	x.parsed = goja.Null()
	switch data := string(x.response.data); x.responseType {
	case "json":
		_ = r.Try(func() { x.parsed = r.ToJS(r.ParseJSON(data)) }) // Bad JSON stays null.
	case "arraybuffer":
		x.parsed = r.ToJS(r.BufferFrom(data))
	case "blob":
		x.parsed = fileapi.WrapBlob(r, &fileapi.Blob{Data: data, MediaType: x.response.header.Get("Content-Type")})
	case "document":
		if kind := x.response.header.Get("Content-Type"); strings.HasPrefix(kind, "text/html") {
			x.parsed = domapi.WrapNode(r, &env.Document(r).ParseDocument(x.text(), dom.ParseOptions{}).Node)
		} else if strings.Contains(kind, "xml") {
			r.Unsupported("XMLHttpRequest.responseXML")
		}
	}
	return x.parsed
}

func xhrBinding() js.Binding {
	return js.Binding{
		Construct: func(js.Call) any { return &xhr{response: &response{}} },
		Members: js.Members{
			"readyState":      js.Prop(func(x *xhr) int { return x.state }),
			"status":          js.Prop(func(x *xhr) int { return x.response.status }),
			"statusText":      js.Prop(func(x *xhr) string { return x.response.statusText }),
			"responseURL":     js.Prop(func(x *xhr) string { return x.response.url }),
			"responseText":    js.Prop((*xhr).text),
			"response":        js.Get(xhrResponse),
			"responseType":    js.TextProp(func(x *xhr) string { return x.responseType }, func(x *xhr, v string) { x.responseType = v }),
			"withCredentials": js.BoolProp(func(x *xhr) bool { return x.withCredentials }, func(x *xhr, on bool) { x.withCredentials = on }),
			// An answer takes the same few virtual milliseconds whatever the server does.
			"timeout":          js.Stored(0),
			"overrideMimeType": js.Returning(nil),
			"responseXML": js.Get(func(r *js.Realm, x *xhr) js.Value {
				if x.responseType == "document" {
					return xhrResponse(r, x)
				}
				if strings.Contains(x.response.header.Get("Content-Type"), "xml") {
					r.Unsupported("XMLHttpRequest.responseXML")
				}
				return goja.Null()
			}),
			"upload": js.Cached(func(r *js.Realm, x *xhr) js.Value { return r.Spawn("XMLHttpRequestUpload", &x.upload) }),
			"open":   js.Action(openXHR),
			"send":   js.Action(sendXHR),
			"abort":  js.Action(abortXHR),
			"setRequestHeader": js.Action(func(c js.Call, x *xhr) {
				x.requireUnsent(c.Realm)
				addHeader(c.Realm, x.request.header, c.Text(0), c.Text(1))
			}),
			"getResponseHeader": js.Method(func(c js.Call, x *xhr) js.Value { return headers{x.response.header}.lookup(c.Text(0)) }),
			"getAllResponseHeaders": js.Method(func(_ js.Call, x *xhr) js.Value {
				var all strings.Builder
				for _, h := range (headers{x.response.header}).sorted() {
					fmt.Fprintf(&all, "%s: %s\r\n", h.Name, h.Value)
				}
				return all.String()
			}),
		},
	}
}
