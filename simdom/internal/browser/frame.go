package browser

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A Frame shows one document after another: it is a tab's top, or an iframe's content.
type Frame struct {
	// Wrapper belongs to the [Host].
	Wrapper any
	// Name is window.name.
	Name string

	tab      *Tab
	parent   *Frame
	owner    *dom.Node
	children []*Frame
	window   *Window
	sandbox  sandbox // for its next document, apart from its owner's attribute
	failed   bool    // no document arrived

	pending  *transit // the navigation under way
	blocks   *Window  // whose load event waits for that navigation
	hops     int      // navigations that the frame itself started during one call
	hopsCall int
	history  *frameHistory
	entry    *Entry // the current one
}

// Window returns the window of the frame's current document.
func (f *Frame) Window() *Window { return f.window }

// Parent returns the frame that holds this one, or nil.
func (f *Frame) Parent() *Frame { return f.parent }

// Tab returns the frame's tab.
func (f *Frame) Tab() *Tab { return f.tab }

// Owner returns the iframe or frame element, or nil.
func (f *Frame) Owner() *dom.Node { return f.owner }

// Children returns the frames in this one, oldest first, for reading only.
func (f *Frame) Children() []*Frame { return f.children }

// NamedChildren is Children without those in shadow trees, which window.frames does not show.
func (f *Frame) NamedChildren() []*Frame {
	hidden := func(child *Frame) bool { return child.owner.TreeHost() != nil }
	if !slices.ContainsFunc(f.children, hidden) {
		return f.children
	}
	return slices.DeleteFunc(slices.Clone(f.children), hidden)
}

// Closed is window.closed.
func (f *Frame) Closed() bool { return f.window.closed || f.parent == nil && f.tab.closing }

// Document returns the frame's current document.
func (f *Frame) Document() *dom.Document { return f.window.doc }

// FrameOf returns the frame of an iframe or frame element, or nil.
func FrameOf(n *dom.Node) *Frame {
	f, _ := n.Resource().(*Frame)
	return f
}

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
func createFrame(n *dom.Node) {
	if !n.InActiveDocument() || FrameOf(n) != nil {
		return
	}
	d, parent := n.Document(), WindowOf(n.Document()).frame
	limits := parent.tab.browser.limits
	depth := 0
	for at := parent; at != nil; at = at.parent {
		depth++
	}
	switch {
	case depth > limits.FrameDepth:
		d.Exceed(driver.LimitFrameDepth, limits.FrameDepth)
		return
	case parent.tab.frames >= limits.Frames:
		parent.tab.top.window.doc.Exceed(driver.LimitFrames, limits.Frames)
		return
	}
	f := &Frame{Name: n.Attr("name"), tab: parent.tab, parent: parent, owner: n, history: &frameHistory{}}
	parent.tab.frames++
	parent.children = append(parent.children, f)
	n.SetResource(f)
	f.showBlank(parent.window)
	if entry := f.joinHistory(); entry != nil {
		nav := entry.navigation
		nav.from, nav.history, nav.entry = parent.window, traverseToEntry, entry
		f.navigate(nav)
		return
	}
	switch src := dom.TrimSpace(n.Keyword(sourceAttr(n))); {
	case n.HasAttr("srcdoc"):
	case src == "" || src == "about:blank":
		n.Fire(&dom.Event{Type: "load"})
		return
	case strings.HasPrefix(src, "javascript:"):
		// The blank document counts as loaded, unless the script gives another.
		loadFrame(n)
		f.window.Post(func() {
			if f.pending == nil {
				n.Fire(&dom.Event{Type: "load"})
			}
		})
		return
	}
	loadFrame(n)
}

// loadFrame navigates an iframe's frame to what its attributes name.
func loadFrame(n *dom.Node) {
	f := FrameOf(n)
	if f == nil {
		return
	}
	nav := navigation{from: WindowOf(n.Document()), url: mustParse("about:blank"), referrerPolicy: referrerPolicyOf(n)}
	if srcdoc, ok := n.LookupAttr("srcdoc"); ok && n.Is("iframe") {
		nav.url, nav.srcdoc = mustParse("about:srcdoc"), srcdoc
	} else if url, err := n.Document().ResolveURL(n.Attr(sourceAttr(n))); err == nil && dom.TrimSpace(n.Attr(sourceAttr(n))) != "" {
		nav.url = url
	}
	if !f.window.loaded || nav.url.String() == f.window.doc.Href() {
		nav.history = replaceEntry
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
		child.owner.SetResource(nil)
		child.discard()
	}
}

// Stop is window.stop: it ends the navigation that is under way.
func (f *Frame) Stop() { f.cancelNavigation() }
