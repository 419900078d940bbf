package fetch

import (
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// clientReferrer stands for the document's own URL.
const clientReferrer = "about:client"

// A request is the Go side of a Request.
type request struct {
	body
	method      string
	url         *fetch.URL
	mode        web.Mode
	credentials fetch.Credentials
	redirect    string
	cache       string
	integrity   string
	signal      *domapi.AbortSignal // or nil

	referrer       string // a URL, [clientReferrer], or "" for none
	referrerPolicy fetch.ReferrerPolicy
	// keepalive is set if it must go out even though the page is closing.
	keepalive bool
}

func defaultRequest(method string, url *fetch.URL) *request {
	return &request{
		body: body{headers: newHeaders(requestGuard)}, method: method, url: url,
		mode: web.CORS, credentials: fetch.SameOrigin, redirect: "follow", cache: "default", referrer: clientReferrer,
	}
}

// credentialModes are in the order of [fetch.Credentials].
func credentialModes() []string { return []string{"include", "same-origin", "omit"} }

// normalMethod returns a method as it is sent, or "" if a script may not use it.
func normalMethod(method string) string {
	switch upper := strings.ToUpper(method); upper {
	case "DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT":
		return upper
	case "CONNECT", "TRACE", "TRACK":
		return ""
	}
	if !httpguts.ValidHeaderFieldName(method) {
		return ""
	}
	return method
}

func (req *request) takesBody() bool {
	return req.method != http.MethodGet && req.method != http.MethodHead
}

// choice reads a field that must be one of some words.
func choice(r *js.Realm, init js.Options, name, fallback string, allowed ...string) string {
	chosen := init.Text(name, fallback)
	if !slices.Contains(allowed, chosen) {
		panic(r.NewTypeError("Failed to read the '%s' property: The provided value '%s' is not a valid enum value.", name, chosen))
	}
	return chosen
}

// newRequest reads the arguments of fetch and of new Request.
func newRequest(c js.Call) *request {
	r, init := c.Realm, c.Options(1)
	req := new(request)
	model, hasModel := js.As[*request](r, c.Arg(0))
	if hasModel {
		*req = *model
	} else {
		req = defaultRequest(http.MethodGet, env.ResolveURL(r, c.Text(0), "TypeError"))
	}
	if req.url.Username() != "" || req.url.Password() != "" {
		panic(r.NewTypeError("Request cannot be constructed from a URL that includes credentials: %s", req.url))
	}
	req.readOptions(r, init)
	req.readHeaders(r, init)

	content := init.Field("body")
	duplex := init.Field("duplex") // Libraries see whether it is read, to detect streams.
	switch {
	case !js.IsNothing(content):
		req.taken = false
		req.setContent(r, content)
		if req.stream != nil && duplex == nil {
			panic(r.NewTypeError("The `duplex` member must be specified for a request with a streaming body"))
		}
	case hasModel && !model.isNull():
		if model.unusable() {
			panic(r.NewTypeError("Cannot construct a Request with a Request object that has already been used."))
		}
		model.taken = true
		if req.flow != nil {
			req.stream = nil
		}
	}
	if !req.isNull() && !req.takesBody() {
		panic(r.NewTypeError("Request with GET/HEAD method cannot have body."))
	}
	return req
}

func (req *request) readOptions(r *js.Realm, init js.Options) {
	method := init.Text("method", req.method)
	req.method = normalMethod(method)
	if req.method == "" {
		panic(r.NewTypeError("'%s' is not a valid HTTP method.", method))
	}
	req.mode = web.Mode(choice(r, init, "mode", string(req.mode), "cors", "no-cors", "same-origin"))
	if req.mode == web.NoCORS && req.takesBody() && req.method != http.MethodPost {
		panic(r.NewTypeError("'%s' is unsupported in no-cors mode.", req.method))
	}
	req.redirect = choice(r, init, "redirect", req.redirect, "follow", "error", "manual")
	req.cache = choice(r, init, "cache", req.cache, "default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached")
	modes := credentialModes()
	req.credentials = fetch.Credentials(slices.Index(modes, choice(r, init, "credentials", modes[req.credentials], modes...)))
	req.integrity = init.Text("integrity", req.integrity)
	req.referrerPolicy = fetch.ParseReferrerPolicy(init.Text("referrerPolicy", string(req.referrerPolicy)))
	req.referrer = init.Text("referrer", req.referrer)
	if req.referrer != "" && req.referrer != clientReferrer {
		url := env.ResolveURL(r, req.referrer, "TypeError")
		req.referrer = url.String()
		if env.IsForeign(r, url) {
			req.referrer = clientReferrer
		}
	}
	if keepalive := init.Field("keepalive"); keepalive != nil {
		req.keepalive = keepalive.ToBoolean()
	}
	if signal := init.Field("signal"); signal != nil {
		req.signal, _ = js.As[*domapi.AbortSignal](r, signal)
	}
}

func (req *request) readHeaders(r *js.Realm, init js.Options) {
	inherited := req.headers
	req.headers = newHeaders(requestGuard)
	if req.mode == web.NoCORS {
		req.headers.guard = noCORSGuard
	}
	if given := init.Field("headers"); given != nil {
		req.headers.fill(r, given)
		return
	}
	for name := range inherited.Header {
		req.headers.append(r, name, inherited.Get(name))
	}
}

// outgoing is the request as the network takes it.
func (req *request) outgoing(data []byte) fetch.Request {
	out := fetch.Request{
		Method: req.method, URL: req.url, Header: req.headers.Clone(), Body: data,
		Mode: req.mode, Credentials: req.credentials, ReferrerPolicy: req.referrerPolicy, KeepRedirect: req.redirect != "follow",
	}
	switch req.referrer {
	case "":
		out.ReferrerPolicy = fetch.NoReferrer
	case clientReferrer:
	default:
		out.Referrer, _ = fetch.ParseURL(req.referrer, nil) // it was a URL before
	}
	return out
}

func requestBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return newRequest(c) },
		Members: js.Members{
			"method":              js.Prop(func(req *request) string { return req.method }),
			"url":                 js.Prop(func(req *request) string { return req.url.String() }),
			"mode":                js.Prop(func(req *request) string { return string(req.mode) }),
			"redirect":            js.Prop(func(req *request) string { return req.redirect }),
			"cache":               js.Prop(func(req *request) string { return req.cache }),
			"credentials":         js.Prop(func(req *request) string { return credentialModes()[req.credentials] }),
			"integrity":           js.Prop(func(req *request) string { return req.integrity }),
			"referrer":            js.Prop(func(req *request) string { return req.referrer }),
			"referrerPolicy":      js.Prop(func(req *request) string { return string(req.referrerPolicy) }),
			"keepalive":           js.Prop(func(req *request) bool { return req.keepalive }),
			"destination":         js.Fixed(""),
			"duplex":              js.Fixed("half"),
			"isHistoryNavigation": js.Fixed(false),
			"isReloadNavigation":  js.Fixed(false),
			"targetAddressSpace":  js.Fixed("unknown"),
			"signal": js.Get(func(r *js.Realm, req *request) js.Value {
				if req.signal == nil {
					req.signal = domapi.NewSignal(r)
				}
				return domapi.WrapTarget(r, req.signal)
			}),
			"clone": js.Method(func(c js.Call, req *request) js.Value {
				clone := *req
				clone.body = req.clone(c.Realm)
				return c.Create("Request", &clone)
			}),
		}.With(bodyMembers()),
	}
}
