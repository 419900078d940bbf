package browser

import (
	"cmp"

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

// fetchLinked returns the script, stylesheet or image that an attribute names,
// or nil if it didn't arrive, or fails the element's CORS or integrity check.
func (w *Window) fetchLinked(n *dom.Node, attr string) *fetch.Response {
	req := fetch.Request{ReferrerPolicy: referrerPolicyOf(n)}
	req.CORS = n.HasAttr("crossorigin") || n.IsScript() && scriptKind(n) == ModuleScript || dom.HasToken(n.Attr("rel"), "modulepreload")
	if req.CORS && n.Keyword("crossorigin") != "use-credentials" {
		req.Credentials = fetch.SameOrigin
	}
	resp := w.fetchResource(n.Attr(attr), req)
	if resp == nil {
		return nil
	}
	readable := !fetch.IsHTTP(resp.URL) || fetch.Origin(resp.URL) == w.doc.Origin() || req.CORS && resp.SharedWith(w.doc.Origin(), req.Credentials)
	digests := fetch.StrongestDigests(n.Attr("integrity"))
	if (req.CORS || digests != nil) && !readable || digests != nil && !fetch.HasDigest(resp.Body, digests) {
		return nil
	}
	return resp
}

// fetchResource sends a request to a relative URL. It returns nil unless that succeeds.
func (w *Window) fetchResource(ref string, req fetch.Request) *fetch.Response {
	var err error
	if req.URL, err = w.doc.ResolveURL(ref); err != nil || dom.TrimSpace(ref) == "" {
		return nil
	}
	resp, err := w.Fetch(req)
	if err != nil || !resp.OK() {
		return nil
	}
	return resp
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
	w.delayLoad(func() {
		if n.Hears("load", "error") {
			fireLoaded(n, w.fetchLinked(n, "href") != nil)
		}
	})
}
