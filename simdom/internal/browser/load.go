package browser

import (
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// loading is the state of a document on its way from the first byte to unload.
type loading struct {
	sheetBytes int // of the stylesheets loaded during the browser's call sheetCall
	sheetCall  int
	reached    historyMode
	framesMade int
	// submitted is the last navigation that one of its forms has started.
	submitted submission
	deferred  []Script
	inOrder   []*loadingScript
	written   []*dom.Node // scripts from document.write that wait for the first of them to arrive
	blockers  int         // frames, scripts and sheets that the load event waits for
	parsed    bool        // DOMContentLoaded has fired
	loaded    bool        // the load event has fired
	initial   bool        // the blank document that a frame starts with
	unloading bool
	restored  dom.SavedControls // to be put back once it has loaded
	refresh   func()            // starts the timer of a meta refresh
}

func (w *Window) finishParsing() {
	if !w.doc.Active() {
		return
	}
	w.browser.checkpoint()
	w.reach(Parsed)
	w.doc.SetReadyState(dom.Interactive)
	w.runDeferred()
	w.reach(ContentLoaded)
	w.doc.Fire(&dom.Event{Type: "DOMContentLoaded", Bubbles: true})
	w.doc.GoToFragment()
	w.parsed = true
	w.blockers++
	w.unblock()
}

// delayLoad runs work when the network would have answered, before the load event.
func (w *Window) delayLoad(work func()) {
	w.blockers++
	w.After(Latency, func() {
		work()
		w.unblock()
	})
}

func (w *Window) unblock() {
	w.blockers--
	if w.blockers == 0 && w.parsed && w.doc.ReadyState() != dom.Complete {
		w.Post(w.finishLoading)
	}
}

func (w *Window) finishLoading() {
	if w.blockers > 0 || w.doc.ReadyState() == dom.Complete {
		return
	}
	f := w.frame
	w.reach(LoadBegun)
	w.doc.SetReadyState(dom.Complete)
	w.Fire(w, &dom.Event{Type: "load"})
	w.reach(LoadEnded)
	w.doc.RestoreControls(w.restored)
	w.restored = nil
	if f.owner != nil && f.pending == nil && !w.closed {
		f.owner.Fire(&dom.Event{Type: "load"})
	}
	if w.reached >= reloadEntry && f.entry.scroll.Y != 0 {
		f.restoreScroll()
	}
	w.Fire(w, &dom.Event{Type: "pageshow", Interface: dom.PageTransitionEvent, Bubbles: true, Cancelable: true})
	w.loaded = true
	if w.refresh != nil {
		w.refresh()
	}
	if f.pending == nil {
		f.releaseOwner()
	}
}

// declareRefresh heeds a Refresh header or meta element, such as "5; url=/next".
func (w *Window) declareRefresh(content string) {
	if content == "" || w.refresh != nil || !w.doc.Active() || !w.AllowsScripts() {
		return
	}
	delay, ref, ok := parseRefresh(content)
	if !ok {
		return
	}
	nav := navigation{url: w.doc.URL(), from: w, history: reloadEntry}
	if ref != "" {
		url, err := w.doc.ResolveURL(ref)
		if err != nil || url.Scheme() == "javascript" {
			return
		}
		nav.url, nav.history = url, replaceEntry
	}
	f := w.frame
	w.refresh = func() {
		w.After(delay, func() {
			if delay > 0 {
				f.hops = 0 // the user had time to read the page, so this is no redirect
			}
			if f.pending == nil {
				f.navigate(nav)
			}
		})
	}
	if w.loaded {
		w.refresh()
	}
}

func parseRefresh(content string) (delay time.Duration, ref string, ok bool) {
	content = dom.TrimSpace(content)
	rest := strings.TrimLeft(content, "0123456789.")
	ref = strings.TrimLeft(rest, field.Whitespace+";,")
	if rest == content || rest != "" && ref == rest {
		return 0, "", false
	}
	seconds, ok := field.ParseInt("0" + content)
	if name, value, named := strings.Cut(ref, "="); named && strings.EqualFold(dom.TrimSpace(name), "url") {
		ref = dom.TrimSpace(value)
	}
	if ref != "" && (ref[0] == '"' || ref[0] == '\'') {
		ref, _, _ = strings.Cut(ref[1:], ref[:1])
	}
	return time.Duration(seconds) * time.Second, ref, ok
}

// Reopen is document.open: the document is loading again, until [Window.FinishWriting].
func (w *Window) Reopen() {
	w.doc.BeginLoading()
	w.parsed = false
}

// FinishWriting is document.close.
func (w *Window) FinishWriting() { w.finishParsing() }
