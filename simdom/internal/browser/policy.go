package browser

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// Policies returns the document's Content-Security-Policy.
func (w *Window) Policies() csp.Policies { return w.policies }

func policiesOf(resp *fetch.Response) (policies csp.Policies) {
	for _, header := range resp.Header.Values("Content-Security-Policy") {
		policies = policies.With(header, resp.URL)
	}
	return policies
}

// enforce gives the document its policies, and fails for what we can't enforce.
func (w *Window) enforce(policies csp.Policies) {
	w.policies = policies
	if policies.Restrict(csp.TrustedOnly) {
		w.lackPolicy("requires Trusted Types")
	}
}

func (w *Window) lackPolicy(that string) {
	w.browser.Fail(&driver.UnsupportedError{API: "a Content-Security-Policy that " + that, URL: w.doc.Href()})
}

// declarePolicy heeds a meta element's policy.
func (w *Window) declarePolicy(n *dom.Node) {
	if w.doc.Active() && n.Ancestor("head") != nil {
		w.enforce(w.policies.With(n.Attr("content"), w.doc.FallbackURL()))
	}
}

// AllowsBase reports whether the policy allows a base element's URL.
func (w *Window) AllowsBase(url *fetch.URL) bool {
	return w.policies.Allow(csp.Use{Kind: csp.Base, URL: url})
}

// AllowsStyleAttr reports whether the policy allows a style attribute with some text.
func (w *Window) AllowsStyleAttr(text string) bool {
	return w.policies.Allow(csp.Use{Kind: csp.StyleAttr, Text: text})
}

// permitted reports whether the policy allows an element's own text or, if it
// has the attribute, what that points to.
func (w *Window) permitted(n *dom.Node, use csp.Use, attr string) bool {
	if w.policies == nil {
		return true
	}
	use.Nonce, use.Text = n.Attr("nonce"), n.ChildText()
	if n.HasAttr(attr) {
		use.URL, _ = n.Document().ResolveURL(n.Attr(attr))
	}
	return w.policies.Allow(use)
}

// policyMayEmbed applies the parent's frame-src and the answer's frame-ancestors.
func (f *Frame) policyMayEmbed(resp *fetch.Response) bool {
	if f.parent == nil {
		return true
	}
	own := policiesOf(resp)
	for above := f.parent; above != nil; above = above.parent {
		if !own.Allow(csp.Use{Kind: csp.Ancestor, URL: above.window.doc.FallbackURL()}) {
			return false
		}
	}
	return f.parent.window.policies.Allow(csp.Use{Kind: csp.Frame, URL: resp.URL})
}
