package chrome

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
)

// The types of target that we attach to.
const (
	typePage          = "page"
	typeFrame         = "iframe"
	typeWorker        = "worker"
	typeSharedWorker  = "shared_worker"
	typeServiceWorker = "service_worker"
)

// A profile is a browser context: a cookie jar, and the tabs that share it.
type profile struct {
	id   cdp.BrowserContextID
	made bool // by us, so that we dispose of it
	main bool // Chrome's default one
}

// parameter names the profile in a command, which takes no id for the default.
func (p profile) parameter() cdp.BrowserContextID {
	if p.main {
		return ""
	}
	return p.id
}

// A hub is one connection to Chrome. It hands each new tab to the browser whose
// profile the tab is in.
type hub struct {
	conn *wire.Conn
	root *wire.Session

	used atomic.Bool // by a launch that could have had a spare
	// spare holds a prepared browser, or nil for none. It is empty while one is
	// being prepared.
	spare  chan *browser
	chores chores

	hogKilled atomic.Pointer[time.Time] // when a renderer was last killed for its memory

	mu       sync.Mutex
	browsers map[cdp.BrowserContextID]*browser
}

func newHub(ctx context.Context, conn *wire.Conn) (*hub, error) {
	h := &hub{conn: conn, spare: make(chan *browser, 1), browsers: map[cdp.BrowserContextID]*browser{}}
	h.spare <- nil
	h.root = conn.Session("", h.handle)
	ctx, cancel := context.WithTimeoutCause(ctx, answerLimit, errNoAnswer)
	defer cancel()
	if _, err := wire.Call(ctx, h.root, target.SetAutoAttach, autoAttach(typePage, typeSharedWorker, typeServiceWorker)); err != nil {
		return nil, err
	}
	return h, nil
}

// autoAttach holds each new target still until we have set it up.
func autoAttach(types ...string) target.SetAutoAttachParams {
	params := target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)}
	for _, name := range types {
		params.Filter = append(params.Filter, target.FilterEntry{Type: name})
	}
	return params
}

func (h *hub) handle(e wire.Event) {
	wire.On(e, target.AttachedToTarget, func(e *target.EventAttachedToTarget) {
		h.mu.Lock()
		b := h.browsers[e.TargetInfo.BrowserContextID]
		h.mu.Unlock()
		if b == nil || !b.adopt(e) {
			h.letGo(h.root, e.SessionID)
		}
	})
	wire.On(e, target.DetachedFromTarget, func(e *target.EventDetachedFromTarget) {
		for _, b := range h.members() {
			b.update(func() { b.onDetached(e) })
		}
	})
}

// letGo resumes a target that we have no use for, and detaches from it.
func (h *hub) letGo(parent *wire.Session, id target.SessionID) {
	s := h.conn.Session(id, func(wire.Event) {})
	wire.Send(s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	wire.Send(parent, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: id})
	s.Forget()
}

// within returns a context that ends with the connection at the latest.
func (h *hub) within(ctx context.Context) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		select {
		case <-ctx.Done():
		case <-h.conn.Done():
		}
	}()
	return ctx
}

func (h *hub) members() []*browser {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.browsers))
}

func (h *hub) add(b *browser) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.browsers[b.profile.id] = b
}

func (h *hub) remove(b *browser) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.browsers, b.profile.id)
}

// disposeAll removes the profiles of browsers that nobody closed, as far as
// Chrome answers.
func (h *hub) disposeAll() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	for _, b := range h.members() {
		if b.profile.made {
			_ = h.dispose(ctx, b.profile)
		}
	}
}

func (h *hub) dispose(ctx context.Context, p profile) error {
	_, err := wire.Call(ctx, h.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: p.id})
	return err
}

// profileInUse returns the default profile, unless only another has tabs.
func (h *hub) profileInUse(ctx context.Context) (profile, error) {
	contexts, err := wire.Call(ctx, h.root, target.GetBrowserContexts, cdp.Empty{})
	if err != nil {
		return profile{}, err
	}
	targets, err := wire.Call(ctx, h.root, target.GetTargets, target.GetTargetsParams{})
	if err != nil {
		return profile{}, err
	}
	chosen := profile{id: contexts.DefaultBrowserContextID}
	for _, info := range targets.TargetInfos {
		if info.Type == typePage && isOurs(info) {
			chosen.id = info.BrowserContextID
			if !slices.Contains(contexts.BrowserContextIDs, chosen.id) {
				break
			}
		}
	}
	chosen.main = !slices.Contains(contexts.BrowserContextIDs, chosen.id)
	return chosen, nil
}
