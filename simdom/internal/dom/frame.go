package dom

import (
	"slices"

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

// Closed is window.closed.
func (f *Frame) Closed() bool { return f.window.closed || f.parent == nil && f.tab.closing }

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
	nav := navigation{from: n.doc, url: mustParse("about:blank"), referrerPolicy: n.referrerPolicy()}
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
