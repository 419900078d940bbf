package browser

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// A tab has one history for all its frames. Each navigation that adds an entry,
// in whichever frame, is one step, and at any step a frame shows the last of its
// own entries that is not later.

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

// NavigationType says how the document was reached: "navigate", "reload" or "back_forward".
func (w *Window) NavigationType() string {
	return [...]string{"navigate", "navigate", "reload", "back_forward"}[w.reached]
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

// String is the mode as the Navigation API names it.
func (mode historyMode) String() string {
	return [...]string{"push", "replace", "reload", "traverse"}[mode]
}

// steps says where a tab is in its history.
type steps struct{ first, current, last int }

// An Entry is a place that a frame has been.
type Entry struct {
	// Key stays when the entry is replaced, and ID does not.
	Key, ID int
	// NavigationState is the state that the Navigation API has given it.
	NavigationState any
	// ManualScroll is set if the page restores its scroll offset itself.
	ManualScroll bool

	navigation
	step     int
	document *documentState
	state    any
	controls dom.SavedControls
	scroll   layout.Point
}

// URL is the entry's URL.
func (e *Entry) URL() *fetch.URL { return e.url }

// SameDocument reports whether two entries are places in one document.
func (e *Entry) SameDocument(other *Entry) bool { return e.document == other.document }

// A documentState is what the entries of one document share. It outlives the
// document, so that its frames go back to where they were.
type documentState struct {
	frames map[string]*frameHistory // by the frame's name, or else its place among those made
}

// A frameHistory holds one frame's entries, oldest first.
type frameHistory struct{ entries []*Entry }

func (h *frameHistory) at(step int) *Entry {
	later := slices.IndexFunc(h.entries, func(e *Entry) bool { return e.step > step })
	if later < 0 {
		later = len(h.entries)
	}
	return h.entries[max(later-1, 0)]
}

// trim drops the entries that no step from first to last shows, in this frame and those inside it.
func (h *frameHistory) trim(first, last int) {
	oldest := h.at(first)
	h.entries = slices.DeleteFunc(h.entries, func(e *Entry) bool { return e != oldest && (e.step > last || e.step < oldest.step) })
	for i, e := range h.entries {
		if i > 0 && e.document == h.entries[i-1].document {
			continue
		}
		for _, inner := range e.document.frames {
			inner.trim(first, last)
		}
	}
}

// joinHistory gives a new frame its history. It returns the entry that the frame
// goes back to, if its parent has been reached by a traversal, or else nil.
func (f *Frame) joinHistory() *Entry {
	parent := f.parent.window
	parent.framesMade++
	key, state := cmp.Or(f.Name, " "+strconv.Itoa(parent.framesMade)), f.parent.entry.document
	if old := state.frames[key]; old != nil && parent.reached == traverseToEntry && !parent.loaded && len(old.entries) > 1 {
		f.history = old
		return old.at(f.tab.steps.current)
	}
	if state.frames == nil {
		state.frames = map[string]*frameHistory{}
	}
	state.frames[key] = f.history
	return nil
}

// leaveHistory forgets a frame that its document has removed.
func (f *Frame) leaveHistory() {
	maps.DeleteFunc(f.parent.entry.document.frames, func(_ string, h *frameHistory) bool { return h == f.history })
}

// remember enters a navigation into the history, as it arrives at a URL.
func (f *Frame) remember(nav navigation, url *fetch.URL, document *documentState) {
	t, from := f.tab, nav.from
	if f.entry != nil && f.window != nil {
		f.entry.scroll = f.window.doc.LastPageScroll()
	}
	switch nav.history {
	case traverseToEntry:
		f.entry = nav.entry
		return
	case reloadEntry:
		return
	}
	t.entries++
	nav.from, nav.source, nav.url = nil, nil, url // or the history would keep every document alive
	entry := &Entry{Key: t.entries, ID: t.entries, navigation: nav, document: document}
	entry.ManualScroll = f.entry != nil && f.entry.ManualScroll && f.entry.document == document
	switch at := slices.Index(f.history.entries, f.entry); {
	case f.entry == nil:
		f.history.entries = []*Entry{entry}
	case at >= 0 && (nav.history == replaceEntry || f.window.initial && from != nil):
		entry.Key, entry.step = f.entry.Key, f.entry.step
		f.history.entries[at] = entry
	default:
		s := &t.steps
		entry.step = s.current + 1
		*s = steps{first: max(s.first, entry.step+1-longestHistory), current: entry.step, last: entry.step}
		t.top.history.trim(s.first, entry.step-1)
		f.history.entries = append(f.history.entries, entry)
	}
	f.entry = entry
}

// moveWithin gives the frame's document another URL and entry.
func (f *Frame) moveWithin(nav navigation, state any) {
	w, from := f.window, f.entry
	w.doc.SetURL(nav.url)
	f.remember(nav, nav.url, from.document)
	f.entry.state = state
	if w.OnEntryChange != nil {
		w.OnEntryChange(nav.history.String(), from)
	}
}

func (f *Frame) goToFragment(nav navigation) {
	d := f.window.doc
	old := d.URL()
	if old.String() == nav.url.String() {
		nav.history = replaceEntry
	}
	f.moveWithin(nav, nil)
	d.GoToFragment()
	f.announceMove(old, nil)
}

// PushState is history.pushState or, with replace, replaceState. The caller has
// checked the URL's origin. The state outlives the window.
func (w *Window) PushState(state any, url *fetch.URL, replace bool) {
	if w.closed {
		return
	}
	nav := navigation{url: url}
	if replace || w.initial && w.frame.parent != nil {
		nav.history = replaceEntry
	}
	w.frame.moveWithin(nav, state)
}

// HistoryState is history.state.
func (f *Frame) HistoryState() any { return f.entry.state }

// HistoryLength is history.length.
func (f *Frame) HistoryLength() int { return f.tab.steps.last - f.tab.steps.first + 1 }

// CurrentEntry returns the entry that the frame shows.
func (f *Frame) CurrentEntry() *Entry { return f.entry }

// Entries returns the frame's entries around the current one that have its origin.
func (f *Frame) Entries() []*Entry {
	all, origin := f.history.entries, fetch.Origin(f.entry.url)
	from := max(slices.Index(all, f.entry), 0)
	to := from + 1
	for from > 0 && fetch.Origin(all[from-1].url) == origin {
		from--
	}
	for to < len(all) && fetch.Origin(all[to].url) == origin {
		to++
	}
	return slices.Clone(all[from:to])
}

// Go is history.go.
func (f *Frame) Go(delta int) {
	if delta == 0 {
		f.Reload()
		return
	}
	f.window.After(Latency, func() { f.tab.traverse(f.tab.steps.current + delta) })
}

// GoTo takes the tab to the step at which the frame came to one of its entries.
func (f *Frame) GoTo(entry *Entry) {
	f.window.After(Latency, func() { f.tab.traverse(max(entry.step, f.tab.steps.first)) })
}

func (t *Tab) traverse(step int) {
	if step < t.steps.first || step > t.steps.last {
		return
	}
	old := t.steps.current
	t.steps.current = step
	if !t.top.showStep(step) {
		t.steps.current = old
	}
}

// showStep takes the frame and those inside it to a step. It reports false if the page has refused.
func (f *Frame) showStep(step int) bool {
	w, entry := f.window, f.history.at(step)
	nav := entry.navigation
	nav.from, nav.history, nav.entry = w, traverseToEntry, entry
	switch {
	case entry == f.entry:
	case !entry.SameDocument(f.entry):
		f.navigate(nav)
		return true
	case !w.mayNavigate(nav, true):
		return false
	default:
		old := w.doc.URL()
		f.moveWithin(nav, entry.state)
		w.doc.GoToFragment()
		f.announceMove(old, entry.state)
		f.restoreScroll()
	}
	for _, child := range f.children {
		child.showStep(step)
	}
	return true
}

// restoreScroll takes the page to where it was when the frame last left its entry.
func (f *Frame) restoreScroll() {
	if !f.entry.ManualScroll {
		f.window.doc.ScrollPageTo(f.entry.scroll)
	}
}

// A Departure is a navigation that a page is about to make.
type Departure struct {
	URL *fetch.URL
	// Kind is "push", "replace", "reload" or "traverse".
	Kind         string
	SameDocument bool
	// Entry is where a traversal goes, and Source the link or form that asks. Either may be nil.
	Entry  *Entry
	Source *dom.Node
	ByUser bool
}

func (w *Window) mayNavigate(nav navigation, sameDocument bool) bool {
	if w.OnNavigate == nil {
		return true
	}
	byUser := nav.source != nil && w.browser.acting != nil
	return w.OnNavigate(Departure{nav.url, nav.history.String(), sameDocument, nav.entry, nav.source, byUser}) && !w.closed
}
