package dom

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// Policies returns the document's Content-Security-Policy.
func (d *Document) Policies() csp.Policies { return d.policies }

func policiesOf(resp *fetch.Response) (policies csp.Policies) {
	for _, header := range resp.Header.Values("Content-Security-Policy") {
		policies = policies.With(header, resp.URL)
	}
	return policies
}

// enforce gives the document its policies, and fails for what we can't enforce.
func (d *Document) enforce(policies csp.Policies) {
	d.policies = policies
	if policies.Restrict(csp.TrustedOnly) {
		d.lackPolicy("requires Trusted Types")
	}
}

func (d *Document) enforceHeaders(policies csp.Policies) {
	if d.enforce(policies); policies.Restrict(csp.Sandbox) {
		d.lackPolicy("has a sandbox")
	}
}

func (d *Document) lackPolicy(that string) {
	d.browser.Fail(&driver.UnsupportedError{API: "a Content-Security-Policy that " + that, URL: d.href})
}

// policyConnected heeds a meta element's policy, and holds other elements to it.
func (n *Node) policyConnected() {
	switch d := n.doc; {
	case n.is("meta") && n.keyword("http-equiv") == "content-security-policy":
		if d.active() && n.ancestor("head") != nil {
			d.enforce(d.policies.With(n.Attr("content"), d.ownURL()))
		}
	case d.policies == nil:
	case n.is("base") && n.HasAttr("href"):
		if url, err := fetch.ParseURL(n.Attr("href"), d.ownURL()); err == nil && !d.policies.Allow(csp.Use{Kind: csp.Base, URL: url}) {
			d.lackPolicy("blocks its <base>")
		}
	// Once a script has run, the attribute may have come from element.style, which is allowed.
	case n.Attr("style") != "" && d.ready == Loading && d.currentScript == nil:
		if !d.policies.Allow(csp.Use{Kind: csp.StyleAttr, Text: n.Attr("style")}) {
			d.lackPolicy("blocks its style attributes")
		}
	}
}

// permitted reports whether the policy allows an element's own text or, if it
// has the attribute, what that points to.
func (n *Node) permitted(use csp.Use, attr string) bool {
	if n.doc.policies == nil {
		return true
	}
	use.Nonce, use.Text = n.Attr("nonce"), n.childText()
	if n.HasAttr(attr) {
		use.URL, _ = n.doc.ResolveURL(n.Attr(attr))
	}
	return n.doc.policies.Allow(use)
}

// policyMayEmbed applies the parent's frame-src and the answer's frame-ancestors.
func (f *Frame) policyMayEmbed(resp *fetch.Response) bool {
	if f.parent == nil {
		return true
	}
	own := policiesOf(resp)
	for above := f.parent; above != nil; above = above.parent {
		if !own.Allow(csp.Use{Kind: csp.Ancestor, URL: above.window.doc.ownURL()}) {
			return false
		}
	}
	return f.parent.window.doc.policies.Allow(csp.Use{Kind: csp.Frame, URL: resp.URL})
}
