package browser

import (
	"cmp"
	"errors"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

func referrerPolicyOf(n *dom.Node) fetch.ReferrerPolicy {
	return fetch.ParseReferrerPolicy(n.Attr("referrerpolicy"))
}

// declareReferrerPolicy heeds a meta element, which may use an older name.
func (w *Window) declareReferrerPolicy(content string) {
	older := map[string]fetch.ReferrerPolicy{"never": fetch.NoReferrer, "always": "unsafe-url", "origin-when-crossorigin": "origin-when-cross-origin"}
	w.referrerPolicy = cmp.Or(fetch.ParseReferrerPolicy(content), older[content], w.referrerPolicy)
}

// linkRequest returns the request for what an element's attribute names.
func (w *Window) linkRequest(n *dom.Node, attr string, destination web.Destination) fetch.Request {
	return w.RequestFor(n, n.Attr(attr), destination)
}

// RequestFor returns an element's request for a relative URL. One without a URL is refused.
func (w *Window) RequestFor(n *dom.Node, ref string, destination web.Destination) fetch.Request {
	req := fetch.Request{Destination: destination, ReferrerPolicy: referrerPolicyOf(n)}
	if n.HasAttr("crossorigin") || n.IsScript() && scriptKind(n) == ModuleScript || dom.HasToken(n.Attr("rel"), "modulepreload") {
		req.Mode = web.CORS
	}
	if req.Mode == web.CORS && n.Keyword("crossorigin") != "use-credentials" {
		req.Credentials = fetch.SameOrigin
	}
	req.URL, req.Refusal = w.doc.ResolveURL(ref)
	if req.Refusal != nil || dom.TrimSpace(ref) == "" {
		req.URL, req.Refusal = w.doc.URL(), errors.New("the element names no URL")
	}
	req.Local = w.browser.blobAt(req.URL)
	return req
}

// usable returns the answer to an element's request, or nil if it didn't arrive
// or fails the element's integrity check.
func usable(n *dom.Node, req fetch.Request, resp *fetch.Response, err error) *fetch.Response {
	if err != nil || !resp.OK() {
		return nil
	}
	digests := fetch.StrongestDigests(n.Attr("integrity"))
	readable := !resp.Foreign || req.Mode == web.CORS
	if digests != nil && (!readable || !fetch.HasDigest(resp.Body, digests)) {
		return nil
	}
	return resp
}

// fetchLinked waits for the script or stylesheet that an attribute names. It returns what [usable] does.
func (w *Window) fetchLinked(n *dom.Node, attr string, destination web.Destination) *fetch.Response {
	req := w.linkRequest(n, attr, destination)
	resp, err := w.Fetch(req)
	return usable(n, req, resp, err)
}

// loadLinked is fetchLinked that holds up nothing but the load event.
func (w *Window) loadLinked(n *dom.Node, attr string, destination web.Destination, done func(*fetch.Response)) {
	req := w.linkRequest(n, attr, destination)
	w.blockers++
	w.Load(req, func(resp *fetch.Response, err error) {
		done(usable(n, req, resp, err))
		w.unblock()
	})
}

// fireLoaded fires load or error.
func fireLoaded(n *dom.Node, ok bool) {
	if ok {
		n.Fire(&dom.Event{Type: "load"})
	} else {
		n.Fire(&dom.Event{Type: "error"})
	}
}

// preload requests what a link preloads only if the page waits for it, as pages
// do that turn a preload into a stylesheet in onload.
func (w *Window) preload(n *dom.Node) {
	destination := web.Destination(n.Keyword("as"))
	if dom.HasToken(n.Attr("rel"), "modulepreload") {
		destination = web.Script
	}
	w.blockers++
	w.Post(func() {
		if n.Hears("load", "error") {
			w.loadLinked(n, "href", destination, func(resp *fetch.Response) { fireLoaded(n, resp != nil) })
		}
		w.unblock()
	})
}

// blobAt returns the answer for a blob: URL, or nil.
func (b *Browser) blobAt(url *fetch.URL) *fetch.Response {
	req := fetch.Request{URL: url}
	if b.ResolveBlob != nil {
		b.ResolveBlob(&req)
	}
	return req.Local
}
