package fetch

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A response is the Go side of a Response.
type response struct {
	body
	kind, url  string
	status     int
	statusText string
	redirected bool
}

// emptyResponse is one that tells nothing but its type.
func emptyResponse(kind string) *response {
	return &response{body: body{headers: newHeaders(immutable)}, kind: kind}
}

func hasNullBody(status int) bool {
	return status == http.StatusNoContent || status == http.StatusResetContent || status == http.StatusNotModified
}

// responseTo returns what a script may see of an answer, whose body is to come through content.
func responseTo(req *fetch.Request, answer *fetch.Response, content *flow) *response {
	switch {
	case answer.Redirects():
		resp := emptyResponse("opaqueredirect")
		resp.url = req.URL.Href(true)
		return resp
	case answer.Foreign && req.Mode == web.NoCORS:
		return emptyResponse("opaque")
	}
	resp := &response{
		body: body{headers: &headers{req.Exposed(answer), immutable}}, kind: "basic",
		url: answer.URL.Href(true), redirected: answer.Hops > 0, status: answer.Status, statusText: answer.StatusText,
	}
	if answer.Foreign {
		resp.kind = "cors"
	}
	if req.Method != http.MethodHead && !hasNullBody(answer.Status) {
		resp.flow = content
	}
	return resp
}

func newResponse(c js.Call, content goja.Value, mediaType string) *response {
	init := c.Options(1)
	resp := &response{kind: "default", status: http.StatusOK, statusText: init.Text("statusText", "")}
	resp.headers = newHeaders(responseGuard).fill(c.Realm, init.Field("headers"))
	if status := init.Field("status"); status != nil {
		resp.status = js.ToInt(status)
	}
	if resp.status < 200 || resp.status > 599 {
		panic(c.RangeError(fmt.Sprintf("The status provided (%d) is outside the range [200, 599].", resp.status)))
	}
	if !js.IsNothing(content) && hasNullBody(resp.status) {
		panic(c.NewTypeError("Response with null body status cannot have body"))
	}
	if mediaType != "" && !resp.headers.has("Content-Type") {
		resp.headers.Set("Content-Type", mediaType)
	}
	resp.setContent(c.Realm, content)
	return resp
}

func jsonResponse(c js.Call) js.Value {
	text := c.Invoke(c.Intrinsic("JSON"), "stringify", c.Arg(0))
	if goja.IsUndefined(text) {
		panic(c.NewTypeError("The data is not JSON serializable"))
	}
	return c.Create("Response", newResponse(c, text, "application/json"))
}

func redirectResponse(c js.Call) js.Value {
	resp := emptyResponse("default")
	resp.headers.Set("Location", env.ResolveURL(c.Realm, c.Text(0), "TypeError").String())
	resp.status = http.StatusFound
	if c.Has(1) {
		resp.status = c.Int(1)
	}
	if !slices.Contains([]int{301, 302, 303, 307, 308}, resp.status) {
		panic(c.RangeError("Invalid status code"))
	}
	return c.Create("Response", resp)
}

func responseBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return newResponse(c, c.Arg(0), "") },
		Statics: js.Members{
			"json":     js.Function(jsonResponse),
			"redirect": js.Function(redirectResponse),
			"error":    js.Function(func(c js.Call) js.Value { return c.Create("Response", emptyResponse("error")) }),
		},
		Members: js.Members{
			"type":       js.Prop(func(resp *response) string { return resp.kind }),
			"url":        js.Prop(func(resp *response) string { return resp.url }),
			"status":     js.Prop(func(resp *response) int { return resp.status }),
			"statusText": js.Prop(func(resp *response) string { return resp.statusText }),
			"redirected": js.Prop(func(resp *response) bool { return resp.redirected }),
			"ok":         js.Prop(func(resp *response) bool { return resp.status/100 == 2 }),
			"clone": js.Method(func(c js.Call, resp *response) js.Value {
				clone := *resp
				clone.body = resp.clone(c.Realm)
				return c.Create("Response", &clone)
			}),
		}.With(bodyMembers()),
	}
}
