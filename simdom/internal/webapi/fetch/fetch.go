package fetch

import (
	"net/http"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

// A Request is the Go side of a Request.
type Request struct {
	body
	Method      string
	Url         *fetch.URL
	Mode        string
	Credentials fetch.Credentials
	redirect    string
	cache       string
	signal      *domapi.AbortSignal // or nil

	referrerPolicy fetch.ReferrerPolicy
	// keepalive is set if it must go out even though the page is closing.
	keepalive bool
}

// credentialModes are in the order of [fetch.Credentials].
func credentialModes() []string { return []string{"include", "same-origin", "omit"} }

func normalMethod(method string) string {
	if upper := strings.ToUpper(method); slices.Contains([]string{"DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"}, upper) {
		return upper
	}
	return method
}

func (req *Request) takesBody() bool {
	return req.Method != http.MethodGet && req.Method != http.MethodHead
}

// newRequest reads the arguments of fetch and of new Request.
func newRequest(c js.Call) *Request {
	req := &Request{body: body{header: http.Header{}}, Method: http.MethodGet, Mode: "cors", Credentials: fetch.SameOrigin, redirect: "follow", cache: "default"}
	if model, ok := js.As[*Request](c.Realm, c.Arg(0)); ok {
		*req = *model
		req.body = cloneBody(c.Realm, model.body)
	} else {
		req.Url = env.ResolveURL(c.Realm, c.Text(0), "TypeError")
	}
	init := c.Options(1)
	req.Method, req.Mode, req.redirect = normalMethod(init.Text("method", req.Method)), init.Text("mode", req.Mode), init.Text("redirect", req.redirect)
	if i := slices.Index(credentialModes(), init.Text("credentials", "")); i >= 0 {
		req.Credentials = fetch.Credentials(i)
	}
	if signal, ok := js.As[*domapi.AbortSignal](c.Realm, init.Field("signal")); ok {
		req.signal = signal
	}
	init.Field("duplex") // Libraries see whether it is read, to detect streams.
	req.keepalive, req.cache = init.Bool("keepalive"), init.Text("cache", req.cache)
	req.referrerPolicy = fetch.ParseReferrerPolicy(init.Text("referrerPolicy", string(req.referrerPolicy)))
	if h := init.Field("headers"); h != nil {
		req.header = headersFrom(c.Realm, h)
	}
	if req.setContent(c.Realm, init.Field("body")); req.data != nil && !req.takesBody() {
		panic(c.NewTypeError("Request with GET/HEAD method cannot have body."))
	}
	return req
}

func requestBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return newRequest(c) },
		Members: js.Members{
			"method":      js.Prop(func(req *Request) string { return req.Method }),
			"url":         js.Prop(func(req *Request) string { return req.Url.String() }),
			"mode":        js.Prop(func(req *Request) string { return req.Mode }),
			"redirect":    js.Prop(func(req *Request) string { return req.redirect }),
			"cache":       js.Prop(func(req *Request) string { return req.cache }),
			"credentials": js.Prop(func(req *Request) string { return credentialModes()[req.Credentials] }),
			"signal": js.Get(func(r *js.Realm, req *Request) js.Value {
				if req.signal == nil {
					req.signal = domapi.NewSignal(r)
				}
				return domapi.WrapTarget(r, req.signal)
			}),
			"referrerPolicy": js.Prop(func(req *Request) string { return string(req.referrerPolicy) }),
			"keepalive":      js.Prop(func(req *Request) bool { return req.keepalive }),
			"clone": js.Method(func(c js.Call, req *Request) js.Value {
				clone := *req
				clone.body = cloneBody(c.Realm, req.body)
				return c.Create("Request", &clone)
			}),
		}.With(bodyMembers()),
	}
}

// A response is the Go side of a Response.
type response struct {
	body
	kind, url  string
	status     int
	statusText string
	redirected bool
}

func newResponse(c js.Call, content goja.Value, mediaType string) *response {
	init := c.Options(1)
	resp := &response{body: body{header: headersFrom(c.Realm, init.Field("headers"))}, kind: "default", status: http.StatusOK, statusText: init.Text("statusText", "")}
	if status := init.Field("status"); status != nil {
		resp.status = js.ToInt(status)
	}
	if mediaType != "" && resp.header.Get("Content-Type") == "" {
		resp.header.Set("Content-Type", mediaType)
	}
	resp.setContent(c.Realm, content)
	return resp
}

func responseBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return newResponse(c, c.Arg(0), "") },
		Statics: js.Members{"json": js.Function(func(c js.Call) js.Value {
			return c.Create("Response", newResponse(c, c.Invoke(c.Intrinsic("JSON"), "stringify", c.Arg(0)), "application/json"))
		})},
		Members: js.Members{
			"type":       js.Prop(func(resp *response) string { return resp.kind }),
			"url":        js.Prop(func(resp *response) string { return resp.url }),
			"status":     js.Prop(func(resp *response) int { return resp.status }),
			"statusText": js.Prop(func(resp *response) string { return resp.statusText }),
			"redirected": js.Prop(func(resp *response) bool { return resp.redirected }),
			"ok":         js.Prop(func(resp *response) bool { return resp.status/100 == 2 }),
			"clone": js.Method(func(c js.Call, resp *response) js.Value {
				clone := *resp
				clone.body = cloneBody(c.Realm, resp.body)
				return c.Create("Response", &clone)
			}),
		}.With(bodyMembers()),
	}
}

func startFetch(c js.Call) js.Value {
	r, p := c.Realm, c.NewPromise()
	thrown := r.Try(func() {
		req := newRequest(c)
		req.refuseStream(r)
		if req.signal != nil {
			if req.signal.Reason != nil {
				panic(req.signal.Reason)
			}
			req.signal.Follow(func() { p.Reject(req.signal.Reason) })
		}
		exchange(r, req, func(resp *response) {
			r.Enter(func() {
				if resp == nil {
					p.Reject(r.NewTypeError("Failed to fetch"))
				} else {
					p.Resolve(r.Create("Response", resp))
				}
			})
		})
	})
	if thrown != nil {
		p.Reject(thrown.Value())
	}
	return p.Object
}

// exchange sends a request from a task, so that a slow server costs the script
// nothing, and gives the answer to a later one.
func exchange(r *js.Realm, req *Request, receive func(*response)) {
	send := func() {
		resp := send(r, req)
		env.Window(r).After(browser.Latency, func() { receive(resp) })
	}
	if req.keepalive || fileapi.BlobAt(r, req.Url) != nil {
		send()
	} else {
		env.Window(r).Post(send)
	}
}

func sendBeacon(c js.Call) js.Value {
	req := &Request{body: body{header: http.Header{}}, Method: http.MethodPost, Url: env.ResolveURL(c.Realm, c.Text(0), "TypeError"), Mode: "cors"}
	if req.setContent(c.Realm, c.Arg(1)); isSimpleHeader("Content-Type", req.header.Get("Content-Type")) {
		req.Mode = "no-cors"
	}
	send(c.Realm, req)
	return true
}

func fetchGlobals() js.Members {
	return js.Members{
		"fetch": js.Function(startFetch),
	}
}

// beaconMembers are those of Navigator.
func beaconMembers() js.Members {
	return js.Members{
		"sendBeacon": js.Function(sendBeacon),
	}
}
