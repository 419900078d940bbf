package fetch

import (
	"net/http"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A fetching is one call of fetch.
type fetching struct {
	r        *js.Realm
	req      *request
	promise  js.Promise
	content  *flow
	exchange *browser.Exchange
}

func startFetch(c js.Call) js.Value {
	f := &fetching{r: c.Realm, promise: c.NewPromise(), content: &flow{}}
	thrown := c.Try(func() {
		f.req = newRequest(c)
		if signal := f.req.signal; signal != nil {
			if signal.Reason != nil {
				panic(signal.Reason)
			}
			signal.Follow(func() { f.fail(signal.Reason) })
		}
		f.req.readAll(f.send, func(goja.Value) { f.failNetwork() })
	})
	if thrown != nil {
		f.promise.Reject(thrown.Value())
	}
	return f.promise.Object
}

// fail rejects the promise or, if the response has come, breaks its body off.
func (f *fetching) fail(reason goja.Value) {
	f.exchange.Cancel()
	f.promise.Reject(reason)
	f.content.end(reason)
}

func (f *fetching) failNetwork() { f.fail(f.r.NewTypeError("Failed to fetch")) }

func (f *fetching) send(data []byte) {
	if f.content.ended {
		return
	}
	out := f.req.outgoing(data)
	digests := fetch.StrongestDigests(f.req.integrity)
	to := fetch.Receiver{
		Head: func(answer *fetch.Response) {
			if answer.Redirects() && f.req.redirect == "error" || digests != nil && !fetch.HasDigest(answer.Body, digests) {
				f.failNetwork()
				return
			}
			f.content.data = answer.Body
			f.promise.Resolve(f.r.Create("Response", responseTo(&out, answer, f.content)))
		},
		End: func(err error) {
			if err != nil {
				f.failNetwork()
			}
			f.content.end(nil)
		},
	}
	if digests == nil { // Only a whole body can be checked.
		to.Data = f.content.add
	}
	f.exchange = send(f.r, out, f.req.keepalive, to)
	f.content.drop = f.exchange.Cancel
}

func sendBeacon(c js.Call) js.Value {
	const largest = 64 << 10
	req := defaultRequest(http.MethodPost, env.ResolveURL(c.Realm, c.Text(0), "TypeError"))
	if !fetch.IsHTTP(req.url) {
		panic(c.NewTypeError("Beacons are only supported over HTTP(S)."))
	}
	req.credentials = fetch.Include
	req.setContent(c.Realm, c.Arg(1))
	if kind := req.headers.Get("Content-Type"); kind == "" || fetch.IsSimpleHeader("Content-Type", kind) {
		req.mode = web.NoCORS
	}
	var data []byte
	if req.flow != nil {
		data = req.flow.data
	}
	if len(data) > largest {
		return false
	}
	out := req.outgoing(data)
	out.Initiator = "beacon"
	send(c.Realm, out, true, fetch.Whole(func(*fetch.Response, error) {}))
	return true
}

func fetchGlobals() js.Members { return js.Members{"fetch": js.Function(startFetch)} }

// beaconMembers are those of Navigator.
func beaconMembers() js.Members { return js.Members{"sendBeacon": js.Function(sendBeacon)} }
