package script

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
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
	emitter
	upload          emitter
	state           int
	async           bool
	withCredentials bool
	responseType    string

	request  *request
	pending  *request  // the same, between send and the end of its answer
	response *response // never nil; empty until the headers arrive
	parsed   goja.Value
}

func (x *xhr) setState(state int) {
	x.state = state
	x.emit("Event", "readystatechange")
}

func (x *xhr) reset() {
	x.pending, x.response, x.parsed = nil, &response{}, nil
}

func (x *xhr) requireUnsent(r *realm) {
	if x.state != opened || x.pending != nil {
		panic(r.exception("InvalidStateError", "The object's state must be OPENED."))
	}
}

func openXHR(c call, x *xhr) {
	x.reset()
	x.request = &request{body: body{header: http.Header{}}, method: normalMethod(c.text(0)), url: c.resolveURL(c.text(1), "SyntaxError"), mode: "cors"}
	if x.async = len(c.args) < 3 || c.bool(2); x.state != opened {
		x.setState(opened)
	}
}

func sendXHR(c call, x *xhr) {
	x.requireUnsent(c.realm)
	req := x.request
	if req.takesBody() {
		req.setContent(c.realm, c.arg(0))
	}
	if !x.withCredentials {
		req.credentials = fetch.SameOrigin
	}
	if x.async {
		x.pending = req
		c.exchange(req, func(resp *response) {
			if x.pending == req {
				x.receive(resp)
			}
		})
		x.emitProgress("loadstart", 0, 0)
		return
	}
	resp := c.send(req)
	if resp == nil {
		x.state = done
		panic(c.exception("NetworkError", "Failed to load '%s'.", req.url))
	}
	x.response = resp
	x.finish("load")
}

func (x *xhr) receive(resp *response) {
	if resp == nil {
		x.finish("error")
		return
	}
	if size := len(x.request.data); size > 0 && x.upload.realm != nil {
		for _, eventType := range []string{"loadstart", "progress", "load", "loadend"} {
			x.upload.emitProgress(eventType, size, size)
		}
	}
	// Any listener may abort or reopen the request.
	x.response = resp
	if x.setState(headersReceived); x.response == resp && len(resp.data) > 0 {
		x.setState(loading)
		x.emitProgress("progress", len(resp.data), len(resp.data))
	}
	if x.response == resp {
		x.finish("load")
	}
}

func (x *xhr) finish(outcome string) {
	size := len(x.response.data)
	x.pending = nil
	x.setState(done)
	x.emitProgress(outcome, size, size)
	x.emitProgress("loadend", size, size)
}

func abortXHR(_ call, x *xhr) {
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

func xhrResponse(r *realm, x *xhr) value {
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
		_ = r.Try(func() { x.parsed = r.toJS(r.parseJSON(data)) }) // Bad JSON stays null.
	case "arraybuffer":
		x.parsed = r.toJS(r.bufferFrom(data))
	case "blob":
		x.parsed = r.wrapBlob(&blob{data: data, mediaType: x.response.header.Get("Content-Type")})
	case "document":
		if kind := x.response.header.Get("Content-Type"); strings.HasPrefix(kind, "text/html") {
			x.parsed = r.wrapNode(&r.doc.ParseDocument(x.text(), dom.ParseOptions{}).Node)
		} else if strings.Contains(kind, "xml") {
			r.unsupported("XMLHttpRequest.responseXML")
		}
	}
	return x.parsed
}

func xhrBinding() binding {
	return binding{
		construct: func(call) any { return &xhr{response: &response{}} },
		members: members{
			"readyState":      prop(func(x *xhr) int { return x.state }),
			"status":          prop(func(x *xhr) int { return x.response.status }),
			"statusText":      prop(func(x *xhr) string { return x.response.statusText }),
			"responseURL":     prop(func(x *xhr) string { return x.response.url }),
			"responseText":    prop((*xhr).text),
			"response":        get(xhrResponse),
			"responseType":    textProp(func(x *xhr) string { return x.responseType }, func(x *xhr, v string) { x.responseType = v }),
			"withCredentials": boolProp(func(x *xhr) bool { return x.withCredentials }, func(x *xhr, on bool) { x.withCredentials = on }),
			// An answer takes the same few virtual milliseconds whatever the server does.
			"timeout":          stored(0),
			"overrideMimeType": returning(nil),
			"responseXML": get(func(r *realm, x *xhr) value {
				if x.responseType == "document" {
					return xhrResponse(r, x)
				}
				if strings.Contains(x.response.header.Get("Content-Type"), "xml") {
					r.unsupported("XMLHttpRequest.responseXML")
				}
				return goja.Null()
			}),
			"upload": cached(func(r *realm, x *xhr) value { return r.spawn("XMLHttpRequestUpload", &x.upload) }),
			"open":   action(openXHR),
			"send":   action(sendXHR),
			"abort":  action(abortXHR),
			"setRequestHeader": action(func(c call, x *xhr) {
				x.requireUnsent(c.realm)
				c.addHeader(x.request.header, c.text(0), c.text(1))
			}),
			"getResponseHeader": method(func(c call, x *xhr) value { return headers{x.response.header}.lookup(c.text(0)) }),
			"getAllResponseHeaders": method(func(_ call, x *xhr) value {
				var all strings.Builder
				for _, h := range (headers{x.response.header}).sorted() {
					fmt.Fprintf(&all, "%s: %s\r\n", h.name, h.value)
				}
				return all.String()
			}),
		},
	}
}
