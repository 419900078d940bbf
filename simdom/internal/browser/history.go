package browser

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// longestHistory is how many entries Chrome keeps.
const longestHistory = 50

// A historyMode says what a navigation does to its frame's history.
type historyMode uint8

const (
	pushEntry historyMode = iota
	replaceEntry
	reloadEntry
	traverseToEntry
)

func (w *Window) mayNavigate(url *fetch.URL, mode historyMode, sameDocument bool) bool {
	kind := [...]string{"push", "replace", "reload", "traverse"}[mode]
	return w.OnNavigate == nil || w.OnNavigate(url, kind, sameDocument) && !w.closed
}

// NavigationType says how the document was reached: "navigate", "reload" or "back_forward".
func (w *Window) NavigationType() string {
	return [...]string{"navigate", "navigate", "reload", "back_forward"}[w.reached]
}

// A historyEntry is a place that a frame has been. Each frame has its own
// history, where Chrome has one for a tab.
type historyEntry struct {
	navigation
	document driver.DocumentID
	state    any
	controls dom.SavedControls
}

// remember enters a navigation into the history, as it arrives at a document.
func (f *Frame) remember(nav navigation, w *Window) {
	d := w.doc
	entry := historyEntry{navigation: nav, document: d.ID()}
	entry.from = nil // or the history would keep every document alive
	entry.url = d.URL()
	switch {
	case f.window == nil:
		f.history = []historyEntry{entry}
	case nav.history >= reloadEntry:
		if nav.history == traverseToEntry {
			f.historyAt = min(nav.entry, len(f.history)-1)
			w.restored = f.history[f.historyAt].controls
		}
		// The entries that a document pushed belong to the one that takes its place.
		replaced := f.history[f.historyAt].document
		for i := range f.history {
			if f.history[i].document == replaced {
				f.history[i].document = d.ID()
			}
		}
	case nav.history == replaceEntry || f.window.initial && nav.from != nil:
		f.history[f.historyAt] = entry
	default:
		f.history = append(f.history[max(0, f.historyAt+2-longestHistory):f.historyAt+1], entry)
		f.historyAt = len(f.history) - 1
	}
}

func (f *Frame) goToFragment(nav navigation) {
	d := f.window.doc
	old := d.URL()
	if old.String() == nav.url.String() {
		nav.history = replaceEntry
	}
	d.SetURL(nav.url)
	f.remember(nav, f.window)
	d.GoToFragment()
	f.announceMove(old, nil)
}

// announceMove fires the events of a move within one document.
func (f *Frame) announceMove(old *fetch.URL, state any) {
	w := f.window
	now := w.doc.URL()
	w.Fire(w, &dom.Event{Type: "popstate", Interface: dom.PopStateEvent, State: state})
	if old.Fragment() != now.Fragment() {
		w.Post(func() {
			w.Fire(w, &dom.Event{Type: "hashchange", Interface: dom.HashChangeEvent, Old: old.String(), New: now.String()})
		})
	}
}

// PushState is history.pushState or, with replace, replaceState. The caller has
// checked the URL's origin. The state outlives the window.
func (w *Window) PushState(state any, url *fetch.URL, replace bool) {
	if w.closed {
		return
	}
	nav := navigation{url: url}
	if replace {
		nav.history = replaceEntry
	}
	f := w.frame
	w.doc.SetURL(url)
	f.remember(nav, w)
	f.history[f.historyAt].state = state
}

// HistoryState is history.state.
func (f *Frame) HistoryState() any { return f.history[f.historyAt].state }

// HistoryLength is history.length.
func (f *Frame) HistoryLength() int { return len(f.history) }

// Go is history.go.
func (f *Frame) Go(delta int) {
	if delta == 0 {
		f.Reload()
		return
	}
	f.window.After(Latency, func() {
		at, d := f.historyAt+delta, f.window.doc
		if at < 0 || at >= len(f.history) {
			return
		}
		entry := f.history[at]
		if entry.document != d.ID() {
			entry.from, entry.history, entry.entry = f.window, traverseToEntry, at
			f.navigate(entry.navigation)
			return
		}
		if !f.window.mayNavigate(entry.url, traverseToEntry, true) {
			return
		}
		old := d.URL()
		f.historyAt = min(at, len(f.history)-1)
		d.SetURL(entry.url)
		d.GoToFragment()
		f.announceMove(old, entry.state)
	})
}
