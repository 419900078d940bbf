package chrome

import (
	"encoding/json"
	"strconv"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A tab is a page and its frames, in whichever processes they run.
type tab struct {
	id      target.ID
	session *session
	top     *frame
	frames  map[cdp.FrameID]*frame

	// snapshot is the latest. Only calls use these, and they never overlap.
	snapshot                *driver.Frame
	snapshotAt, describedAt moment
}

// A frame outlives its documents, and may move from one session to another.
type frame struct {
	id       cdp.FrameID
	parent   *frame
	loader   cdp.LoaderID
	document driver.DocumentID
	url      string
	origin   string
	failed   bool   // it shows Chrome's error page
	title    string // as last read
	status   int
	// The response of the navigation that is under way.
	nextLoader cdp.LoaderID
	nextStatus int

	main, isolated world

	// What the running call set off.
	loading   bool
	scheduled bool  // a navigation, such as a form's or a refresh, is about to start
	typed     bool  // the next document is asked for as from the address bar
	hops      int   // documents asked for
	refusal   error // why the transport gave no document
	// navigating lasts from the start of a navigation to its commit. Meanwhile
	// Chrome holds back all commands for the session's renderer.
	navigating bool
}

// A world is a JavaScript context. The zero value is none.
type world struct {
	session *session
	id      runtime.ExecutionContextID
	unique  string // unlike id, it means nothing in the next process
}

// Chrome has deprecated these two, but nothing else tells of a refresh that is
// about to start.
var (
	navigationScheduled = cdp.Event[scheduledNavigation]{Method: "Page.frameScheduledNavigation"}
	navigationCleared   = cdp.Event[scheduledNavigation]{Method: "Page.frameClearedScheduledNavigation"}
)

type scheduledNavigation struct {
	FrameID cdp.FrameID `json:"frameId"`
	Delay   float64     `json:"delay"` // in seconds
}

func (b *browser) newTab(info *target.Info) *tab {
	t := &tab{id: info.TargetID, frames: map[cdp.FrameID]*frame{}}
	t.top = b.frame(t, cdp.FrameID(t.id))
	b.tabs = append(b.tabs, t)
	return t
}

// frame returns a tab's frame, which is new if no event has named it yet.
func (b *browser) frame(t *tab, id cdp.FrameID) *frame {
	f := t.frames[id]
	if f == nil {
		b.lastDoc++
		f = &frame{id: id, document: b.lastDoc, url: blankURL}
		t.frames[id] = f
	}
	return f
}

func (f *frame) rest() { f.loading, f.scheduled, f.navigating = false, false, false }

func (b *browser) handleFrames(s *session, e wire.Event) {
	t := s.tab
	stir := func(id cdp.FrameID, change func(*frame)) {
		if f := t.frames[id]; f != nil {
			change(f)
			b.stirs++
		}
	}
	wire.On(e, page.FrameAttached, func(e *page.EventFrameAttached) {
		b.frame(t, e.FrameID).parent = b.frame(t, e.ParentFrameID)
		b.stirs++
		if breach := b.frameBreach(t, t.frames[e.FrameID]); breach != nil {
			b.stopLoading(t, breach)
		}
	})
	wire.On(e, page.FrameDetached, func(e *page.EventFrameDetached) {
		if e.Reason != page.FrameDetachedReasonSwap {
			stir(e.FrameID, func(f *frame) { b.dropFrame(t, f) })
		}
	})
	wire.On(e, page.FrameNavigated, func(e *page.EventFrameNavigated) {
		b.onDocument(t, e.Frame).navigating = false
		b.hub.chores.noteAnswer()
	})
	wire.On(e, page.NavigatedWithinDocument, func(e *page.EventNavigatedWithinDocument) {
		stir(e.FrameID, func(f *frame) { f.url = e.URL })
	})
	wire.On(e, navigationScheduled, func(e *scheduledNavigation) {
		stir(e.FrameID, func(f *frame) { f.scheduled = e.Delay <= driver.SettleTimer.Seconds() })
	})
	wire.On(e, navigationCleared, func(e *scheduledNavigation) { stir(e.FrameID, func(f *frame) { f.scheduled = false }) })
	wire.On(e, page.FrameStartedNavigating, func(e *page.EventFrameStartedNavigating) {
		if e.NavigationType != page.FrameStartedNavigatingNavigationTypeSameDocument &&
			e.NavigationType != page.FrameStartedNavigatingNavigationTypeHistorySameDocument {
			stir(e.FrameID, func(f *frame) { f.loading, f.navigating = true, true })
		}
	})
	wire.On(e, page.FrameStartedLoading, func(e *page.EventFrameStartedLoading) { stir(e.FrameID, func(f *frame) { f.loading = true }) })
	wire.On(e, page.FrameStoppedLoading, func(e *page.EventFrameStoppedLoading) {
		stir(e.FrameID, func(f *frame) { f.loading, f.navigating = false, false })
	})
	wire.On(e, page.WindowOpen, func(*page.EventWindowOpen) { b.stirs++ })

	wire.On(e, runtime.ExecutionContextCreated, func(e *runtime.EventExecutionContextCreated) { b.onWorld(s, e.Context) })
	wire.On(e, runtime.ExecutionContextDestroyed, func(e *runtime.EventExecutionContextDestroyed) {
		t.dropWorlds(func(w world) bool { return w.unique == e.ExecutionContextUniqueID })
	})
	wire.On(e, runtime.ExecutionContextsCleared, func(*runtime.EventExecutionContextsCleared) {
		t.dropWorlds(func(w world) bool { return w.session == s })
	})
}

func (b *browser) onFrameTree(s *session, tree *page.FrameTree) {
	b.onDocument(s.tab, tree.Frame)
	for _, child := range tree.ChildFrames {
		b.onFrameTree(s, child)
	}
}

func (b *browser) onDocument(t *tab, info *cdp.Frame) *frame {
	f := b.frame(t, info.ID)
	b.stirs++
	if info.ParentID != "" {
		f.parent = b.frame(t, info.ParentID)
	}
	if f.loader != info.LoaderID {
		if f.loader != "" {
			t.dropChildren(f)
		}
		b.dropRequests(func(r *request) bool {
			return t.frames[r.frame] == nil && r.session.tab == t || r.frame == f.id && r.loader != info.LoaderID
		})
		b.dropExchanges(func(x *exchange) bool {
			// Only the old document's are dropped: an error page may come when the next navigation is under way.
			return x.session.tab == t && x.loader != "" && (t.frames[x.frame] == nil || x.frame == f.id && x.loader == f.loader)
		})
		f.origin = info.SecurityOrigin
		b.lastDoc++
		f.loader, f.document, f.title, f.status, f.scheduled = info.LoaderID, b.lastDoc, "", 0, false
		if f.nextLoader == f.loader {
			f.status = f.nextStatus
		}
	}
	f.failed = info.UnreachableURL != ""
	if f.failed {
		f.url = info.UnreachableURL
	} else if info.URL != "" && info.URL != ":" { // how Chrome spells a new frame's
		f.url = info.URL + info.URLFragment
	}
	return f
}

func (b *browser) onWorld(s *session, context *runtime.ExecutionContextDescription) {
	var about struct {
		FrameID   cdp.FrameID `json:"frameId"`
		IsDefault bool        `json:"isDefault"`
	}
	if json.Unmarshal(context.AuxData, &about) != nil || about.FrameID == "" {
		return
	}
	w := world{session: s, id: context.ID, unique: context.UniqueID}
	switch {
	case about.IsDefault:
		b.frame(s.tab, about.FrameID).main = w
	case context.Name == worldName:
		b.frame(s.tab, about.FrameID).isolated = w
	}
}

func (b *browser) dropFrame(t *tab, f *frame) {
	t.dropChildren(f)
	delete(t.frames, f.id)
	b.dropRequests(func(r *request) bool { return r.session.tab == t && t.frames[r.frame] == nil })
	b.dropExchanges(func(x *exchange) bool { return x.session.tab == t && x.loader != "" && t.frames[x.frame] == nil })
}

func (t *tab) dropChildren(parent *frame) {
	for id, f := range t.frames {
		if f.parent == parent {
			t.dropChildren(f)
			delete(t.frames, id)
		}
	}
}

func (t *tab) dropWorlds(gone func(world) bool) {
	for _, f := range t.frames {
		if gone(f.main) {
			f.main = world{}
		}
		if gone(f.isolated) {
			f.isolated = world{}
		}
	}
}

// dropLostFrames drops the frames that went while the connection was down.
func (t *tab) dropLostFrames() {
	for id, f := range t.frames {
		f.rest()
		if f != t.top && f.isolated.session == nil {
			delete(t.frames, id)
		}
	}
}

// frameBreach returns the limit, if any, that a frame takes its tab past.
func (b *browser) frameBreach(t *tab, f *frame) *driver.LimitError {
	limits := b.env.Limits
	if len(t.frames)-1 > limits.Frames {
		return &driver.LimitError{Limit: driver.LimitFrames, Max: strconv.Itoa(limits.Frames), URL: t.top.url}
	}
	depth := 0
	for above := f.parent; above != nil; above = above.parent {
		depth++
	}
	if depth > limits.FrameDepth {
		return &driver.LimitError{Limit: driver.LimitFrameDepth, Max: strconv.Itoa(limits.FrameDepth), URL: t.top.url}
	}
	return nil
}

// stopLoading fails the running call, and keeps the tab from going further.
func (b *browser) stopLoading(t *tab, breach *driver.LimitError) {
	b.fail(breach)
	if t != nil && t.session != nil {
		wire.Send(t.session.Session, page.StopLoading, cdp.Empty{})
	}
}

func (b *browser) fail(breach *driver.LimitError) {
	if b.abort != nil {
		b.abort(breach)
	}
}
