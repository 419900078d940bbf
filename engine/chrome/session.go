package chrome

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const (
	locale   = "en-US"
	blankURL = "about:blank"
)

var errCrashed = errors.New("the page's renderer crashed; navigate to load it again")

// A session is our attachment to a tab, to a frame in a process other than its
// parent's, or to a worker.
type session struct {
	*wire.Session
	kind    string
	target  target.ID
	parent  *session // nil for a tab, a shared worker and a service worker
	tab     *tab     // nil for a worker
	ready   bool     // it is set up and running
	crashed bool
	// fatalBreach is why we asked the renderer to crash. The call fails once it has.
	fatalBreach *driver.LimitError
	// surveying is set while the renderer works on a snapshot, not for the page.
	surveying bool
	// abandoning is unanswered while a worker is in a loop that outlasted a call.
	abandoning *wire.Reply[runtime.EvaluateResult]
	// leadScript tells new documents of the latest skip. Only the connection's reader uses it.
	leadScript page.ScriptIdentifier
	holding    atomic.Bool // objects of the running call
}

// isOurs reports whether a target is a tab, or a worker that tabs share, and not
// a part of Chrome or of an extension.
func isOurs(info *target.Info) bool {
	return slices.Contains([]string{typePage, typeSharedWorker, typeServiceWorker}, info.Type) && info.Subtype == "" &&
		!strings.HasPrefix(info.URL, "devtools:") && !strings.HasPrefix(info.URL, "chrome-extension:")
}

// adopt takes over a target of the browser's profile, unless it has no use for it.
func (b *browser) adopt(e *target.EventAttachedToTarget) (adopted bool) {
	b.update(func() {
		if b.adoptHelper(e) {
			adopted = true
			return
		}
		adopted = !b.knows(e.TargetInfo.TargetID) && isOurs(e.TargetInfo)
		if adopted {
			b.onAttached(nil, e)
		}
	})
	return adopted
}

func (b *browser) knows(id target.ID) bool {
	for _, s := range b.sessions {
		if s.target == id {
			return true
		}
	}
	return false
}

func (b *browser) onAttached(parent *session, e *target.EventAttachedToTarget) {
	s := &session{kind: e.TargetInfo.Type, target: e.TargetInfo.TargetID, parent: parent}
	s.Session = b.hub.conn.Session(e.SessionID, func(e wire.Event) {
		b.update(func() { b.handle(s, e) })
	})
	b.sessions[s.ID] = s
	b.stirs++
	switch s.kind {
	case typePage:
		s.tab = b.tab(s.target)
		if s.tab == nil {
			s.tab = b.newTab(e.TargetInfo)
		}
		s.tab.session = s
	case typeFrame:
		s.tab = parent.tab
	default:
		s.ready = !e.WaitingForDebugger // one that was there before us may be asleep
	}

	// Nothing waits for these. They run in order, before the target resumes.
	wire.Send(s.Session, network.Enable, network.EnableParams{
		MaxTotalBufferSize: new(int64(0)), MaxResourceBufferSize: new(int64(0)), MaxPostDataSize: new(int64(1)),
	})
	if s.tab != nil {
		b.prepareFrames(s)
	} else {
		wire.Send(s.Session, runtime.Enable, cdp.Empty{})
	}
	s.inject(trackerScript())
	b.applyEnvironment(s)
	if s.tab == nil && e.WaitingForDebugger {
		s.pauseBeforeScript()
	}
	wire.Send(s.Session, target.SetAutoAttach, autoAttach(typeFrame, typeWorker, typeServiceWorker))
	wire.Then(s.Session, runtime.RunIfWaitingForDebugger, cdp.Empty{}, func(cdp.Empty, error) {
		b.update(func() { s.ready = true })
	})
}

func (b *browser) prepareFrames(s *session) {
	wire.Send(s.Session, page.Enable, page.EnableParams{})
	wire.Then(s.Session, page.GetFrameTree, cdp.Empty{}, func(tree page.GetFrameTreeResult, err error) {
		if err == nil {
			b.update(func() { b.onFrameTree(s, tree.FrameTree) })
		}
	})
	wire.Send(s.Session, runtime.Enable, cdp.Empty{})
	wire.Send(s.Session, runtime.AddBinding, runtime.AddBindingParams{Name: reportBinding, ExecutionContextName: worldName})
	wire.Send(s.Session, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	wire.Send(s.Session, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: locale})
	wire.Send(s.Session, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "UTC"})
	wire.Send(s.Session, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{AcceptLanguage: locale + ",en"})
	wire.Send(s.Session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	if b.profile.made { // the user's own tabs keep their file dialogs
		wire.Send(s.Session, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	}
	wire.Send(s.Session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: isolatedScript(), WorldName: worldName, RunImmediately: new(true),
	})
}

func (b *browser) applyEnvironment(s *session) {
	b.listenForChallenges(s)
	if s.kind == typePage {
		size := b.env.Viewport.WithDefaults()
		width, height := int64(size.Width), int64(size.Height)
		wire.Send(s.Session, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
			Width: width, Height: height, ScreenWidth: width, ScreenHeight: height, DeviceScaleFactor: 1,
		})
	}
	if b.env.Transport != nil && s.kind != typeWorker { // a worker's requests are its frame's
		wire.Send(s.Session, fetch.Enable, fetch.EnableParams{})
	}
	if b.env.Transport != nil && !b.profile.made {
		// This stops WebSockets, as the proxy of a profile that we made does.
		wire.Send(s.Session, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
			MatchedNetworkConditions: []*network.Conditions{{Offline: true}},
		})
	}
	if !b.env.Clock.IsZero() {
		s.inject(b.clockScript())
	}
	b.addInitScript(s)
	b.listenToConsole(s)
}

// inject runs a script in a worker, or in the page's own world of each document
// that the session has or will have.
func (s *session) inject(script string) {
	if s.tab == nil {
		wire.Send(s.Session, runtime.Evaluate, runtime.EvaluateParams{Expression: script, DisableBreaks: new(true)})
		return
	}
	wire.Send(s.Session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script, RunImmediately: new(true)})
}

// setUp reports whether every tab and frame that we know of is running.
func (b *browser) setUp() bool {
	for _, s := range b.sessions {
		if !s.ready && !s.crashed {
			return false
		}
	}
	return true
}

func (b *browser) handle(s *session, e wire.Event) {
	if b.handleProxy(s, e) {
		return
	}
	wire.On(e, target.AttachedToTarget, func(e *target.EventAttachedToTarget) {
		if e.TargetInfo.Type != typeServiceWorker {
			b.onAttached(s, e)
			return
		}
		// The hub gets this worker too, but only a page's attachment holds back
		// the request for its script until we can intercept it.
		b.hub.letGo(s.Session, e.SessionID)
	})
	wire.On(e, target.DetachedFromTarget, b.onDetached)
	wire.On(e, inspector.TargetCrashed, func(*inspector.EventTargetCrashed) { b.onCrashed(s) })
	wire.On(e, inspector.TargetReloadedAfterCrash, func(*inspector.EventTargetReloadedAfterCrash) { s.crashed = false })
	b.handleNetwork(s, e)
	b.handleSockets(s, e)
	s.handleWorker(e)
	b.handleReports(s, e)
	b.handleConsole(s, e)
	b.handleOrigins(e)
	if s.tab != nil {
		b.handleFrames(s, e)
		b.handleFiles(s, e)
	}
}

func (b *browser) onDetached(e *target.EventDetachedFromTarget) {
	s := b.sessions[e.SessionID]
	if s == nil {
		return
	}
	b.forget(s)
	if s.kind == typePage {
		b.tabs = slices.DeleteFunc(b.tabs, func(t *tab) bool { return t == s.tab })
	}
}

// forget drops a session and those below it.
func (b *browser) forget(s *session) {
	for _, child := range b.sessions {
		if child.parent == s {
			b.forget(child)
		}
	}
	delete(b.sessions, s.ID)
	s.Forget()
	b.stirs++
	b.dropRequests(func(r *request) bool { return r.session == s })
	b.dropExchanges(func(x *exchange) bool { return x.session == s })
	if s.tab != nil {
		s.tab.dropWorlds(func(w world) bool { return w.session == s })
		if s.tab.session == s {
			s.tab.session = nil
		}
	}
}

func (b *browser) onCrashed(s *session) {
	if breach := b.crashCause(s); breach != nil {
		b.fail(breach)
	}
	s.crashed, s.fatalBreach = true, nil
	b.stirs++
	s.Fail(errCrashed)
	b.dropRequests(func(r *request) bool { return r.session == s })
	if s.tab == nil {
		return
	}
	s.tab.dropWorlds(func(w world) bool { return w.session == s })
	if f := s.tab.frames[cdp.FrameID(s.target)]; f != nil {
		f.rest()
		s.tab.dropChildren(f)
	}
}
