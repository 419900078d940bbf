package fetch

import (
	"encoding/base64"
	"net/http"
	"strings"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/net/http/httpguts"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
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
	overriddenType  string
	timeout         int // in milliseconds, or 0 for none

	request  *request
	sending  *sending  // nil but between send and the end of its answer
	response *response // never nil; empty until the headers arrive
	received []byte
	parsed   goja.Value
}

// A sending is one call of send. Any listener may end it, or start another.
type sending struct {
	exchange *browser.Exchange
	started  time.Duration
	deadline *loop.Task
	// uploading is the size of the body while the upload's listeners wait for its end.
	uploading int
	total     int // of the answer's body, or 0 if unknown
}

func (x *xhr) setState(state int) {
	x.state = state
	x.Emit("Event", "readystatechange")
}

// stop ends the request that is under way, without a word.
func (x *xhr) stop() {
	if s := x.sending; s != nil {
		s.exchange.Cancel()
		s.deadline.Cancel()
	}
	x.sending = nil
}

func (x *xhr) forgetResponse() { x.response, x.received, x.parsed = emptyResponse("error"), nil, nil }

func (x *xhr) requireUnsent(r *js.Realm) {
	if x.state != opened || x.sending != nil {
		panic(r.Exception("InvalidStateError", "The object's state must be OPENED."))
	}
}

func openXHR(c js.Call, x *xhr) {
	method := normalMethod(c.Text(0))
	if method == "" {
		panic(c.Exception("SyntaxError", "'%s' is not a valid HTTP method.", c.Text(0)))
	}
	url := env.ResolveURL(c.Realm, c.Text(1), "SyntaxError").Clone()
	if !js.IsNothing(c.Arg(3)) {
		url.SetUsername(c.Text(3))
	}
	if !js.IsNothing(c.Arg(4)) {
		url.SetPassword(c.Text(4))
	}
	x.stop()
	x.forgetResponse()
	x.request, x.async = defaultRequest(method, url), len(c.Args) < 3 || c.Bool(2)
	if x.state != opened {
		x.setState(opened)
	}
}

func (x *xhr) outgoing(c js.Call) fetch.Request {
	req := x.request
	var data []byte
	if req.takesBody() && !js.IsNothing(c.Arg(0)) {
		req.setContent(c.Realm, c.Arg(0))
		req.readAll(func(all []byte) { data = all }, func(goja.Value) {})
	}
	if x.withCredentials {
		req.credentials = fetch.Include
	}
	out := req.outgoing(data)
	out.Initiator = "xmlhttprequest"
	out.Preflight = x.upload.HasListeners()
	if user := req.url.Username(); user != "" && !req.headers.has("Authorization") && !env.IsForeign(c.Realm, req.url) {
		pair := fetch.Unescape(user) + ":" + fetch.Unescape(req.url.Password())
		out.Header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(pair)))
	}
	return out
}

func sendXHR(c js.Call, x *xhr) {
	x.requireUnsent(c.Realm)
	out := x.outgoing(c)
	if !x.async {
		x.sendAndWait(c.Realm, out)
		return
	}
	s := &sending{started: env.Window(c.Realm).Elapsed()}
	x.sending = s
	x.EmitProgress("loadstart", 0, 0)
	if x.sending == s && len(out.Body) > 0 && x.upload.HasListeners() {
		s.uploading = len(out.Body)
		x.upload.EmitProgress("loadstart", 0, s.uploading)
	}
	if x.sending != s {
		return
	}
	// Unlike fetch's, these callbacks only fire events, so microtasks run after each listener.
	out.Refusal = admit(c.Realm, &out)
	s.exchange = env.Window(c.Realm).Stream(out, fetch.Receiver{
		Head: func(answer *fetch.Response) { x.receiveHead(s, responseTo(&out, answer, nil)) },
		Data: func(piece []byte) { x.receiveData(s, piece) },
		End:  x.receiveEnd,
	})
	x.armTimeout()
}

func (x *xhr) sendAndWait(r *js.Realm, out fetch.Request) {
	out.Refusal = admit(r, &out)
	answer, err := env.Window(r).Fetch(out)
	if err != nil {
		x.state = done
		panic(r.Exception("NetworkError", "Failed to load '%s'.", out.URL))
	}
	x.response, x.sending = responseTo(&out, answer, nil), &sending{total: len(answer.Body)}
	if out.Method != http.MethodHead {
		x.received = answer.Body
	}
	x.receiveEnd(nil)
}

// armTimeout counts from the call of send, also when the timeout is set later.
func (x *xhr) armTimeout() {
	s := x.sending
	if s == nil {
		return
	}
	s.deadline.Cancel()
	if x.timeout > 0 {
		w := env.Window(x.Realm)
		s.deadline = w.After(s.started+time.Duration(x.timeout)*time.Millisecond-w.Elapsed(), func() { x.fail("timeout") })
	}
}

func (x *xhr) receiveHead(s *sending, resp *response) {
	if size := s.uploading; size > 0 {
		s.uploading = 0
		for _, eventType := range []string{"progress", "load", "loadend"} {
			x.upload.EmitProgress(eventType, size, size)
		}
	}
	if x.sending != s {
		return
	}
	x.response = resp
	if !resp.headers.has("Content-Encoding") {
		s.total = js.ToInt(x.Realm.ToValue(resp.headers.Get("Content-Length")))
	}
	x.setState(headersReceived)
}

func (x *xhr) receiveData(s *sending, piece []byte) {
	if x.request.method == http.MethodHead {
		return
	}
	x.received = append(x.received, piece...)
	x.setState(loading)
	if x.sending == s {
		x.EmitProgress("progress", len(x.received), s.total)
	}
}

func (x *xhr) receiveEnd(err error) {
	if err != nil {
		x.fail("error")
		return
	}
	size, total := len(x.received), x.sending.total
	x.stop()
	x.setState(done)
	x.EmitProgress("load", size, total)
	x.EmitProgress("loadend", size, total)
}

func (x *xhr) fail(eventType string) {
	uploading := x.sending.uploading > 0
	x.stop()
	x.forgetResponse()
	x.setState(done)
	if uploading {
		x.upload.EmitProgress(eventType, 0, 0)
		x.upload.EmitProgress("loadend", 0, 0)
	}
	x.EmitProgress(eventType, 0, 0)
	x.EmitProgress("loadend", 0, 0)
}

func abortXHR(_ js.Call, x *xhr) {
	if x.sending != nil {
		x.fail("abort")
	}
	if x.state == done {
		x.state = unsent
		x.forgetResponse()
	}
}

func setRequestHeader(c js.Call, x *xhr) {
	x.requireUnsent(c.Realm)
	name, v := c.Text(0), strings.Trim(c.Text(1), httpSpace)
	if !httpguts.ValidHeaderFieldName(name) || !isHeaderValue(v) {
		panic(c.Exception("SyntaxError", "'%s' is not a valid HTTP header, by its name or its value.", name))
	}
	x.request.headers.append(c.Realm, name, v)
}

func xhrBinding() js.Binding {
	return js.Binding{
		Construct: func(js.Call) any { return &xhr{response: emptyResponse("error")} },
		Members: js.Members{
			"readyState":      js.Prop(func(x *xhr) int { return x.state }),
			"withCredentials": js.BoolProp(func(x *xhr) bool { return x.withCredentials }, func(x *xhr, on bool) { x.withCredentials = on }),
			"timeout": js.Settable(js.Prop(func(x *xhr) int { return x.timeout }), func(_ *js.Realm, x *xhr, v goja.Value) {
				x.timeout = js.ToOffset(v)
				x.armTimeout()
			}),
			"upload":           js.Cached(func(r *js.Realm, x *xhr) js.Value { return r.Spawn("XMLHttpRequestUpload", &x.upload) }),
			"open":             js.Action(openXHR),
			"send":             js.Action(sendXHR),
			"abort":            js.Action(abortXHR),
			"setRequestHeader": js.Action(setRequestHeader),
		}.With(xhrResponseMembers()),
	}
}
