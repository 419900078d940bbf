package dom

import (
	"cmp"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

func (n *Node) referrerPolicy() fetch.ReferrerPolicy {
	return fetch.ParseReferrerPolicy(n.Attr("referrerpolicy"))
}

// declareReferrerPolicy heeds a meta element, which may use an older name.
func (d *Document) declareReferrerPolicy(content string) {
	older := map[string]fetch.ReferrerPolicy{"never": fetch.NoReferrer, "always": "unsafe-url", "origin-when-crossorigin": "origin-when-cross-origin"}
	d.referrerPolicy = cmp.Or(fetch.ParseReferrerPolicy(content), older[content], d.referrerPolicy)
}

// fetchLinked returns the script, stylesheet or image that an attribute names,
// or nil if it didn't arrive, or fails the element's CORS or integrity check.
func (n *Node) fetchLinked(attr string) *fetch.Response {
	d, req := n.doc, fetch.Request{ReferrerPolicy: n.referrerPolicy()}
	req.CORS = n.HasAttr("crossorigin") || n.isScript() && n.scriptKind() == ModuleScript || hasToken(n.Attr("rel"), "modulepreload")
	if req.CORS && n.keyword("crossorigin") != "use-credentials" {
		req.Credentials = fetch.SameOrigin
	}
	resp := d.fetchResource(n.Attr(attr), req)
	if resp == nil {
		return nil
	}
	readable := !fetch.IsHTTP(resp.URL) || fetch.Origin(resp.URL) == d.origin || req.CORS && resp.SharedWith(d.origin, req.Credentials)
	digests := fetch.StrongestDigests(n.Attr("integrity"))
	if (req.CORS || digests != nil) && !readable || digests != nil && !fetch.HasDigest(resp.Body, digests) {
		return nil
	}
	return resp
}

// fetchResource sends a request to a relative URL. It returns nil unless that succeeds.
func (d *Document) fetchResource(ref string, req fetch.Request) *fetch.Response {
	var err error
	if req.URL, err = d.ResolveURL(ref); err != nil || trimSpace(ref) == "" {
		return nil
	}
	resp, err := d.window.Fetch(req)
	if err != nil || !resp.OK() {
		return nil
	}
	return resp
}

// fireLoaded fires load or error.
func (n *Node) fireLoaded(ok bool) {
	if ok {
		n.fire(&Event{Type: "load"})
	} else {
		n.fire(&Event{Type: "error"})
	}
}

// preload requests what a link preloads only if the page waits for it, as pages
// do that turn a preload into a stylesheet in onload.
func (n *Node) preload() {
	n.doc.delayLoad(func() {
		if n.peek().events.Hears("load", "error") {
			n.fireLoaded(n.fetchLinked("href") != nil)
		}
	})
}
