package browser

import (
	"fmt"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// LoadLink loads the stylesheet that a link element names, or what it preloads.
func (w *Window) LoadLink(n *dom.Node) {
	switch rel := n.Attr("rel"); {
	case dom.TrimSpace(n.Attr("href")) == "":
	case !dom.HasToken(rel, "stylesheet"):
		if dom.HasToken(rel, "preload") || dom.HasToken(rel, "modulepreload") || dom.HasToken(rel, "prefetch") {
			w.preload(n)
		}
	case n.TakesCSS() && w.AllowsStyle(n) && !n.HasAttr("disabled"):
		url, text, ok := w.readSheet(w.fetchLinked(n, "href", web.Style))
		if ok {
			n.SetLinkedSheet(url, text)
		} else if wanted, err := w.doc.ResolveURL(n.Attr("href")); err == nil {
			n.SetLinkedSheet(wanted.String(), "") // Chrome lists an empty sheet
		}
		w.delayLoad(func() { fireLoaded(n, ok) })
	}
}

// AllowsStyle reports whether the policy allows a style or a link element.
func (w *Window) AllowsStyle(n *dom.Node) bool {
	return w.permitted(n, csp.Use{Kind: csp.Style}, "href")
}

// ImportSheet fetches the stylesheet of an @import rule.
func (w *Window) ImportSheet(base, ref string) (url, text string, ok bool) {
	baseURL, err := fetch.ParseURL(base, nil)
	if err != nil {
		return "", "", false
	}
	resolved, err := baseURL.Parse(ref)
	if err != nil {
		return "", "", false
	}
	resp, err := w.Fetch(fetch.Request{URL: resolved, Destination: web.Style})
	if err != nil || !resp.OK() {
		return "", "", false
	}
	return w.readSheet(resp)
}

// readSheet decodes a response, which may be nil, if it is a stylesheet.
func (w *Window) readSheet(resp *fetch.Response) (url, text string, ok bool) {
	if resp == nil {
		return "", "", false
	}
	lenient := w.doc.Quirks() && fetch.Origin(resp.URL) == w.doc.Origin()
	if kind := resp.MediaType(); kind != "text/css" && kind != "" && !lenient {
		return "", "", false
	}
	if !w.admitSheet(len(resp.Body)) {
		return "", "", false
	}
	return resp.URL.String(), resp.Stylesheet(w.doc.Charset()), true
}

// admitSheet holds the stylesheets that a document loads in one call to twice the limit on one.
func (w *Window) admitSheet(size int) bool {
	if w.sheetCall != w.browser.calls {
		w.sheetCall, w.sheetBytes = w.browser.calls, 0
	}
	most := 2 * w.browser.limits.ResourceBytes
	w.sheetBytes += size
	if w.sheetBytes > most {
		total := fmt.Sprintf("%g MiB for all its stylesheets", float64(most)/(1<<20))
		w.browser.Fail(&driver.LimitError{Limit: driver.LimitResourceBytes, Max: total, URL: w.doc.Href()})
	}
	return w.sheetBytes <= most
}
