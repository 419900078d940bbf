package script

import (
	"net/http"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A request is the Go side of a Request.
type request struct {
	body
	method      string
	url         *fetch.URL
	mode        string
	credentials fetch.Credentials
	redirect    string
	cache       string
	signal      *abortSignal // or nil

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

func (req *request) takesBody() bool {
	return req.method != http.MethodGet && req.method != http.MethodHead
}

// newRequest reads the arguments of fetch and of new Request.
func newRequest(c call) *request {
	req := &request{body: body{header: http.Header{}}, method: http.MethodGet, mode: "cors", credentials: fetch.SameOrigin, redirect: "follow", cache: "default"}
	if model, ok := as[*request](c.realm, c.arg(0)); ok {
		*req = *model
		req.body = c.cloneBody(model.body)
	} else {
		req.url = c.resolveURL(c.text(0), "TypeError")
	}
	init := c.options(1)
	req.method, req.mode, req.redirect = normalMethod(init.text("method", req.method)), init.text("mode", req.mode), init.text("redirect", req.redirect)
	if i := slices.Index(credentialModes(), init.text("credentials", "")); i >= 0 {
		req.credentials = fetch.Credentials(i)
	}
	if signal, ok := as[*abortSignal](c.realm, init.get("signal")); ok {
		req.signal = signal
	}
	init.get("duplex") // Libraries see whether it is read, to detect streams.
	req.keepalive, req.cache = init.bool("keepalive"), init.text("cache", req.cache)
	req.referrerPolicy = fetch.ParseReferrerPolicy(init.text("referrerPolicy", string(req.referrerPolicy)))
	if h := init.get("headers"); h != nil {
		req.header = c.headersFrom(h)
	}
	if req.setContent(c.realm, init.get("body")); req.data != nil && !req.takesBody() {
		panic(c.NewTypeError("Request with GET/HEAD method cannot have body."))
	}
	return req
}

func requestBinding() binding {
	return binding{
		construct: func(c call) any { return newRequest(c) },
		members: members{
			"method":      prop(func(req *request) string { return req.method }),
			"url":         prop(func(req *request) string { return req.url.String() }),
			"mode":        prop(func(req *request) string { return req.mode }),
			"redirect":    prop(func(req *request) string { return req.redirect }),
			"cache":       prop(func(req *request) string { return req.cache }),
			"credentials": prop(func(req *request) string { return credentialModes()[req.credentials] }),
			"signal": get(func(r *realm, req *request) value {
				if req.signal == nil {
					req.signal = r.newSignal()
				}
				return r.wrapTarget(req.signal)
			}),
			"referrerPolicy": prop(func(req *request) string { return string(req.referrerPolicy) }),
			"keepalive":      prop(func(req *request) bool { return req.keepalive }),
			"clone": method(func(c call, req *request) value {
				clone := *req
				clone.body = c.cloneBody(req.body)
				return c.create("Request", &clone)
			}),
		}.with(bodyMembers()),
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

func newResponse(c call, content goja.Value, mediaType string) *response {
	init := c.options(1)
	resp := &response{body: body{header: c.headersFrom(init.get("headers"))}, kind: "default", status: http.StatusOK, statusText: init.text("statusText", "")}
	if status := init.get("status"); status != nil {
		resp.status = toInt(status)
	}
	if mediaType != "" && resp.header.Get("Content-Type") == "" {
		resp.header.Set("Content-Type", mediaType)
	}
	resp.setContent(c.realm, content)
	return resp
}

func responseBinding() binding {
	return binding{
		construct: func(c call) any { return newResponse(c, c.arg(0), "") },
		statics: members{"json": function(func(c call) value {
			return c.create("Response", newResponse(c, c.invoke(c.builtin("JSON"), "stringify", c.arg(0)), "application/json"))
		})},
		members: members{
			"type":       prop(func(resp *response) string { return resp.kind }),
			"url":        prop(func(resp *response) string { return resp.url }),
			"status":     prop(func(resp *response) int { return resp.status }),
			"statusText": prop(func(resp *response) string { return resp.statusText }),
			"redirected": prop(func(resp *response) bool { return resp.redirected }),
			"ok":         prop(func(resp *response) bool { return resp.status/100 == 2 }),
			"clone": method(func(c call, resp *response) value {
				clone := *resp
				clone.body = c.cloneBody(resp.body)
				return c.create("Response", &clone)
			}),
		}.with(bodyMembers()),
	}
}

func startFetch(c call) value {
	r, p := c.realm, c.newPromise()
	thrown := r.Try(func() {
		req := newRequest(c)
		req.refuseStream(r)
		if req.signal != nil {
			if req.signal.reason != nil {
				panic(req.signal.reason)
			}
			req.signal.follow(func() { p.reject(req.signal.reason) })
		}
		r.exchange(req, func(resp *response) {
			r.run(func() {
				if resp == nil {
					p.reject(r.NewTypeError("Failed to fetch"))
				} else {
					p.resolve(r.create("Response", resp))
				}
			})
		})
	})
	if thrown != nil {
		p.reject(thrown.Value())
	}
	return p.object
}

// exchange sends a request from a task, so that a slow server costs the script
// nothing, and gives the answer to a later one.
func (r *realm) exchange(req *request, receive func(*response)) {
	send := func() {
		resp := r.send(req)
		r.window.After(dom.Latency, func() { receive(resp) })
	}
	if req.keepalive || r.host.blobs[req.url.Href(true)] != nil {
		send()
	} else {
		r.window.Post(send)
	}
}

func sendBeacon(c call) value {
	req := &request{body: body{header: http.Header{}}, method: http.MethodPost, url: c.resolveURL(c.text(0), "TypeError"), mode: "cors"}
	if req.setContent(c.realm, c.arg(1)); isSimpleHeader("Content-Type", req.header.Get("Content-Type")) {
		req.mode = "no-cors"
	}
	c.send(req)
	return true
}
