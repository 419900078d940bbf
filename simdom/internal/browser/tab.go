package browser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// mostTabs stops a page that opens tabs without end, as a popup blocker would.
const mostTabs = 100

// A Tab is a top frame with what its frames share.
type Tab struct {
	browser  *Browser
	id       driver.PageID
	top      *Frame
	opener   *Frame
	focus    *Frame // the frame that gets keys
	mouse    mouse
	steps    steps
	entries  int // counts those ever made, for their ids
	frames   int
	elements int
	closed   bool
	closing  bool // a script has closed it, which takes a task
	// usedMouse is set if the last input was a click, for :focus-visible.
	usedMouse bool

	snapshot   *driver.Frame
	snapshotAt int64
}

func (b *Browser) openTab(creator *Window) *Tab {
	b.lastTab++
	t := &Tab{browser: b, id: driver.PageID("tab" + strconv.Itoa(b.lastTab))}
	t.top = &Frame{tab: t, history: &frameHistory{}}
	if creator != nil && creator.sandbox&noEscape != 0 {
		t.top.sandbox = creator.sandbox &^ noTopNavigation
	}
	t.focus = t.top
	t.top.showBlank(creator)
	b.tabs = append(b.tabs, t)
	return t
}

// ID names the tab.
func (t *Tab) ID() driver.PageID { return t.id }

// Top returns the tab's top frame.
func (t *Tab) Top() *Frame { return t.top }

// Opener returns the frame that window.opener stands for, or nil.
func (t *Tab) Opener() *Frame { return t.opener }

// Page describes the tab.
func (t *Tab) Page() driver.Page {
	d := t.top.window.doc
	return driver.Page{ID: t.id, Document: d.ID(), URL: d.Href(), Title: d.Title(), Status: t.top.window.status}
}

// Close closes the tab as its user would.
func (t *Tab) Close() {
	if !t.closed {
		t.top.unload()
		t.discard()
	}
}

// CloseByScript is window.close: it closes the tab soon, if a script may.
func (t *Tab) CloseByScript() {
	if t.opener != nil || t.top.HistoryLength() == 1 {
		t.closing = true
		t.browser.loop.After(0, t.Close)
	}
}

func (t *Tab) discard() {
	t.closed = true
	t.top.discard()
	t.browser.tabs = slices.DeleteFunc(slices.Clone(t.browser.tabs), func(other *Tab) bool { return other == t })
}

// chooseFrame returns the frame that a target attribute names, which may be a
// new tab's, or nil if the document may not navigate it.
func (w *Window) chooseFrame(target string, keepOpener bool) *Frame {
	own := w.frame
	found := own.findFrame(target)
	switch {
	case found == own.tab.top && found != own && w.sandbox&noTopNavigation != 0:
		return nil
	case found != nil:
		return found
	case w.sandbox&noPopups != 0 || len(w.browser.tabs) >= mostTabs:
		return nil
	}
	tab := w.browser.openTab(w)
	if !strings.EqualFold(target, "_blank") {
		tab.top.Name = target
	}
	if keepOpener {
		tab.opener = own
	}
	return tab.top
}

func (f *Frame) findFrame(target string) *Frame {
	switch strings.ToLower(target) {
	case "", "_self":
		return f
	case "_top":
		return f.tab.top
	case "_parent":
		if f.parent == nil {
			return f
		}
		return f.parent
	case "_blank":
		return nil
	}
	roots := []*Frame{f, f.tab.top}
	for _, tab := range f.tab.browser.tabs {
		if tab.opener != nil && tab.opener.tab == f.tab || f.tab.opener != nil && f.tab.opener.tab == tab {
			roots = append(roots, tab.top)
		}
	}
	for _, root := range roots {
		for candidate := range root.walk {
			if candidate.Name == target {
				return candidate
			}
		}
	}
	return nil
}

// Open is window.open. A nil URL loads nothing. It returns nil if it is refused.
func (w *Window) Open(url *fetch.URL, target string, keepOpener bool) *Frame {
	if w.closed {
		return nil
	}
	if target == "" {
		target = "_blank"
	}
	f := w.chooseFrame(target, keepOpener)
	if f != nil && url != nil {
		f.navigate(navigation{url: url, from: w})
	}
	return f
}
