package dom

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// A Frame shows one document after another: it is a tab's top, or an iframe's content.
type Frame struct {
	// Wrapper belongs to the [Host].
	Wrapper any
	// Name is window.name.
	Name string

	tab      *Tab
	parent   *Frame
	owner    *Node
	children []*Frame
	window   *Window
	sandbox  sandbox // for its next document, apart from its owner's attribute
	failed   bool    // no document arrived

	pending   *loop.Task // the navigation under way
	blocks    *Document  // whose load event waits for that navigation
	hops      int        // navigations that the frame itself started during one call
	hopsCall  int
	history   []historyEntry
	historyAt int
}

// Window returns the window of the frame's current document.
func (f *Frame) Window() *Window { return f.window }

// Parent returns the frame that holds this one, or nil.
func (f *Frame) Parent() *Frame { return f.parent }

// Tab returns the frame's tab.
func (f *Frame) Tab() *Tab { return f.tab }

// Owner returns the iframe or frame element, or nil.
func (f *Frame) Owner() *Node { return f.owner }

// Children returns the frames in this one, oldest first, for reading only.
func (f *Frame) Children() []*Frame { return f.children }

// ContentFrame returns the frame of an iframe or frame element, or nil.
func (n *Node) ContentFrame() *Frame { return n.peek().frame }

// walk yields the frame and those inside it.
func (f *Frame) walk(yield func(*Frame) bool) { f.visit(yield) }

func (f *Frame) visit(yield func(*Frame) bool) bool {
	return yield(f) && !slices.ContainsFunc(f.children, func(child *Frame) bool { return !child.visit(yield) })
}

func (f *Frame) contains(other *Frame) bool {
	for other != nil && other != f {
		other = other.parent
	}
	return other != nil
}

// sandbox holds what a sandbox attribute forbids.
type sandbox uint8

const (
	noOrigin sandbox = 1 << iota
	noScripts
	noForms
	noPopups
	noModals
	noTopNavigation
	noEscape // popups inherit the sandbox
)

func parseSandbox(attr string) sandbox {
	s := noOrigin | noScripts | noForms | noPopups | noModals | noTopNavigation | noEscape
	for _, token := range tokens(strings.ToLower(attr)) {
		switch token {
		case "allow-same-origin":
			s &^= noOrigin
		case "allow-scripts":
			s &^= noScripts
		case "allow-forms":
			s &^= noForms
		case "allow-popups":
			s &^= noPopups
		case "allow-modals":
			s &^= noModals
		case "allow-top-navigation", "allow-top-navigation-by-user-activation":
			s &^= noTopNavigation
		case "allow-popups-to-escape-sandbox":
			s &^= noEscape
		}
	}
	return s
}

func (f *Frame) nextSandbox() sandbox {
	if f.owner == nil {
		return f.sandbox
	}
	s := f.owner.doc.sandbox
	if attr, ok := f.owner.LookupAttr("sandbox"); ok {
		s |= parseSandbox(attr)
	}
	return s
}

// createFrame gives a connected iframe its frame, and starts loading it.
func (n *Node) createFrame() {
	if !n.live() || n.ContentFrame() != nil {
		return
	}
	d, parent := n.doc, n.doc.window.frame
	limits := d.browser.limits
	depth := 0
	for at := parent; at != nil; at = at.parent {
		depth++
	}
	switch {
	case depth > limits.FrameDepth:
		d.exceed(driver.LimitFrameDepth, limits.FrameDepth)
		return
	case parent.tab.frames >= limits.Frames:
		parent.tab.top.window.doc.exceed(driver.LimitFrames, limits.Frames)
		return
	}
	f := &Frame{Name: n.Attr("name"), tab: parent.tab, parent: parent, owner: n}
	parent.tab.frames++
	parent.children = append(parent.children, f)
	n.extra().frame = f
	f.showBlank(d)
	if src := trimSpace(n.Attr("src")); (src == "" || src == "about:blank") && !n.HasAttr("srcdoc") {
		n.fire(&Event{Type: "load"})
		return
	}
	n.loadFrame()
}

// loadFrame navigates an iframe's frame to what its attributes name.
func (n *Node) loadFrame() {
	f := n.ContentFrame()
	if f == nil {
		return
	}
	nav := navigation{from: n.doc, url: mustParse("about:blank")}
	if srcdoc, ok := n.LookupAttr("srcdoc"); ok && n.is("iframe") {
		nav.url, nav.srcdoc = mustParse("about:srcdoc"), srcdoc
	} else if url, err := n.doc.ResolveURL(n.Attr("src")); err == nil && trimSpace(n.Attr("src")) != "" {
		nav.url = url
	}
	f.navigate(nav)
}

func mustParse(url string) *fetch.URL {
	u, err := fetch.ParseURL(url, nil)
	if err != nil {
		panic(err)
	}
	return u
}

// discard ends the frame and those in it, without running script.
func (f *Frame) discard() {
	f.discardChildren()
	f.cancelNavigation()
	f.window.close()
	if parent := f.parent; parent != nil {
		parent.children = slices.DeleteFunc(slices.Clone(parent.children), func(child *Frame) bool { return child == f })
		f.tab.frames--
		if f.tab.focus == f {
			f.tab.focus = parent
		}
	}
}

func (f *Frame) discardChildren() {
	for _, child := range f.children {
		child.owner.rare.frame = nil
		child.discard()
	}
}

// mostTabs stops a page that opens tabs without end, as a popup blocker would.
const mostTabs = 100

// A Tab is a top frame with what its frames share.
type Tab struct {
	browser  *Browser
	id       driver.PageID
	top      *Frame
	opener   *Frame
	focus    *Frame // the frame that gets keys
	mouse    *Frame
	frames   int
	elements int
	closed   bool
	// usedKeyboard is set if the last input was a key, for :focus-visible.
	usedKeyboard bool

	snapshot   *driver.Frame
	snapshotAt int64
}

func (b *Browser) openTab(creator *Document) *Tab {
	b.lastTab++
	t := &Tab{browser: b, id: driver.PageID("tab" + strconv.Itoa(b.lastTab))}
	t.top = &Frame{tab: t}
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

// Closed reports whether the tab is closed.
func (t *Tab) Closed() bool { return t.closed }

// Page describes the tab.
func (t *Tab) Page() driver.Page {
	d := t.top.window.doc
	return driver.Page{ID: t.id, Document: d.id, URL: d.url.String(), Title: d.Title(), Status: d.status}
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
	if t.opener != nil || len(t.top.history) == 1 {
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
func (d *Document) chooseFrame(target string, keepOpener bool) *Frame {
	own := d.window.frame
	found := own.findFrame(target)
	switch {
	case found == own.tab.top && found != own && d.sandbox&noTopNavigation != 0:
		return nil
	case found != nil:
		return found
	case d.sandbox&noPopups != 0 || len(d.browser.tabs) >= mostTabs:
		return nil
	}
	tab := d.browser.openTab(d)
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
	f := w.doc.chooseFrame(target, keepOpener)
	if f != nil && url != nil {
		f.navigate(navigation{url: url, from: w.doc})
	}
	return f
}
