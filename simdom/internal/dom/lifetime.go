package dom

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A DocumentInit describes a document that a frame is about to show.
type DocumentInit struct {
	ID  driver.DocumentID
	URL *fetch.URL
	// AboutURL, if set, stands in for about:blank or about:srcdoc as the base URL.
	AboutURL *fetch.URL
	Origin   string
	Charset  fetch.Charset
}

// NewDocument returns an empty document that a view shows.
func (a *Agent) NewDocument(view View, init DocumentInit) *Document {
	d := a.newDocument(init.URL)
	d.view, d.home = view, view
	if view != nil {
		d.style.Clock = view.Elapsed
	}
	d.id, d.aboutURL, d.origin, d.charset = init.ID, init.AboutURL, init.Origin, init.Charset
	return d
}

// BeginLoading readies the document for its parser. It fires no event.
func (d *Document) BeginLoading() { d.ready = Loading }

// SetCurrentScript sets currentScript, which may be nil.
func (d *Document) SetCurrentScript(n *Node) { d.currentScript = n }

// Hide makes the document hidden, as it is between pagehide and unload.
func (d *Document) Hide() {
	d.hidden = true
	d.Fire(&Event{Type: "visibilitychange", Bubbles: true})
}

// Close notes that no frame shows the document any more.
func (d *Document) Close() {
	d.closed = true
	d.agent.Invalidate()
}

// FillBlank builds the tree of about:blank, for less than parsing it costs.
func (d *Document) FillBlank() {
	d.setQuirks(true)
	root := d.CreateElement(css.HTML, "html")
	root.link(d.CreateElement(css.HTML, "head"), nil)
	root.link(d.CreateElement(css.HTML, "body"), nil)
	d.edit([]*Node{root}, nil, nil)
}

// SetReadyState changes readyState, and fires readystatechange.
func (d *Document) SetReadyState(state ReadyState) {
	d.ready = state
	d.Fire(&Event{Type: "readystatechange"})
}

// SetURL changes the URL of a document that stays loaded.
func (d *Document) SetURL(url *fetch.URL) {
	d.url, d.href, d.base = url, url.String(), nil
	d.stateChanged()
}

func (d *Document) setQuirks(quirks bool) {
	d.quirks, d.style.Quirks = quirks, quirks
	d.style.Invalidate()
}
