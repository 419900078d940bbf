package fetch

import (
	"errors"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

var errRefused = errors.New("the document's policy refuses the request")

func mayConnect(r *js.Realm, url *fetch.URL) bool {
	return env.Window(r).Policies().Allow(csp.Use{Kind: csp.Connection, URL: url})
}

// admit readies a script's request, or says why it can't be sent.
func admit(r *js.Realm, req *fetch.Request) error {
	if !mayConnect(r, req.URL) {
		return errRefused
	}
	if req.URL.Scheme() != "data" {
		env.Browser(r).NoteRequest()
	}
	fileapi.ResolveBlob(r, req)
	return nil
}

// send makes a script's request. The receiver is called in later tasks, and may run scripts.
func send(r *js.Realm, req fetch.Request, keepalive bool, to fetch.Receiver) *browser.Exchange {
	w := env.Window(r)
	req.Refusal = admit(r, &req)
	entering := fetch.Receiver{
		Head: func(resp *fetch.Response) { r.Enter(func() { to.Head(resp) }) },
		End:  func(err error) { r.Enter(func() { to.End(err) }) },
	}
	if to.Data != nil {
		entering.Data = func(piece []byte) { r.Enter(func() { to.Data(piece) }) }
	}
	if keepalive {
		return w.Beacon(req, entering)
	}
	return w.Stream(req, entering)
}
