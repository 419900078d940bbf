package dom

import (
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// loading is the state of a document on its way from the first byte to unload.
type loading struct {
	markup        string
	sheetBytes    int // of the stylesheets loaded during the browser's call sheetCall
	sheetCall     int
	reached       historyMode
	ready         ReadyState
	currentScript *Node
	deferred      []func()
	written       []*Node // scripts from document.write that wait for the first of them to arrive
	blockers      int     // frames, scripts and sheets that the load event waits for
	parsed        bool    // DOMContentLoaded has fired
	loaded        bool    // the load event has fired
	initial       bool    // the blank document that a frame starts with
	unloading     bool
	hidden        bool          // pagehide has fired
	restored      savedControls // to be put back once it has loaded
	refresh       func()        // starts the timer of a meta refresh
	target        *Node         // of the URL's fragment
}

// fillBlank builds the tree of about:blank, for less than parsing it costs.
func (d *Document) fillBlank() {
	d.quirks, d.style.Quirks = true, true
	root := d.CreateElement(css.HTML, "html")
	root.link(d.CreateElement(css.HTML, "head"), nil)
	root.link(d.CreateElement(css.HTML, "body"), nil)
	d.edit([]*Node{root}, nil, nil)
}

func (d *Document) setReady(state ReadyState) {
	d.ready = state
	d.fire(&Event{Type: "readystatechange"})
}

func (d *Document) finishParsing() {
	if !d.active() {
		return
	}
	d.browser.checkpoint()
	d.setReady(Interactive)
	for _, run := range d.deferred {
		run()
		d.browser.checkpoint()
	}
	d.deferred = nil
	d.fire(&Event{Type: "DOMContentLoaded", Bubbles: true})
	d.findTarget()
	d.parsed = true
	d.blockers++
	d.unblock()
}

// delayLoad runs work when the network would have answered, before the load event.
func (d *Document) delayLoad(work func()) {
	d.blockers++
	d.window.After(Latency, func() {
		work()
		d.unblock()
	})
}

func (d *Document) unblock() {
	if d.blockers--; d.blockers == 0 && d.parsed && d.ready != Complete {
		d.window.Post(d.finishLoading)
	}
}

func (d *Document) finishLoading() {
	if d.blockers > 0 || d.ready == Complete {
		return
	}
	w, f := d.window, d.window.frame
	d.setReady(Complete)
	w.Fire(w, &Event{Type: "load"})
	d.restoreControls()
	w.Fire(w, &Event{Type: "pageshow", Interface: PageTransitionEvent, Bubbles: true, Cancelable: true})
	d.loaded = true
	if d.refresh != nil {
		d.refresh()
	}
	if f.owner != nil && f.pending == nil && !w.closed {
		f.owner.fire(&Event{Type: "load"})
	}
	if f.pending == nil {
		f.releaseOwner()
	}
}

// declareRefresh heeds a Refresh header or meta element, such as "5; url=/next".
func (d *Document) declareRefresh(content string) {
	if content == "" || d.refresh != nil || !d.active() || !d.scripting() {
		return
	}
	delay, ref, ok := parseRefresh(content)
	if !ok {
		return
	}
	nav := navigation{url: d.url, from: d, history: reloadEntry}
	if ref != "" {
		url, err := d.ResolveURL(ref)
		if err != nil || url.Scheme() == "javascript" {
			return
		}
		nav.url, nav.history = url, replaceEntry
	}
	f := d.window.frame
	d.refresh = func() {
		d.window.After(delay, func() {
			if delay > 0 {
				f.hops = 0 // the user had time to read the page, so this is no redirect
			}
			if f.pending == nil {
				f.navigate(nav)
			}
		})
	}
	if d.loaded {
		d.refresh()
	}
}

func parseRefresh(content string) (delay time.Duration, ref string, ok bool) {
	content = trimSpace(content)
	rest := strings.TrimLeft(content, "0123456789.")
	ref = strings.TrimLeft(rest, field.Whitespace+";,")
	if rest == content || rest != "" && ref == rest {
		return 0, "", false
	}
	seconds, ok := field.ParseInt("0" + content)
	if name, value, named := strings.Cut(ref, "="); named && strings.EqualFold(trimSpace(name), "url") {
		ref = trimSpace(value)
	}
	if ref != "" && (ref[0] == '"' || ref[0] == '\'') {
		ref, _, _ = strings.Cut(ref[1:], ref[:1])
	}
	return time.Duration(seconds) * time.Second, ref, ok
}
