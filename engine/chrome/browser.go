package chrome

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/relay"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// answerLimit ends a call to a Chrome, or a server, that has stopped answering.
const answerLimit = time.Minute

var errNoAnswer = fmt.Errorf("the browser, or the server that it waits for, gave no answer in %v", answerLimit)

// A browser implements [driver.Browser] on one profile. Events keep its model
// of the tabs current; calls read the model and wait for it to change.
type browser struct {
	env driver.Environment
	// clockLead is how many milliseconds the pages' clock is ahead of the real one.
	clockLead int64
	pacing    pacing
	profile   profile
	redial    func(context.Context) (*hub, error)
	release   func(context.Context) error

	life    context.Context // ends with Close, and the transport's requests with it
	endLife context.CancelFunc

	mu        sync.Mutex
	changed   chan struct{} // gets a token after each event
	hub       *hub
	sessions  map[target.SessionID]*session
	tabs      []*tab // oldest first
	lastDoc   driver.DocumentID
	requests  map[network.RequestID]*request
	exchanges map[network.RequestID]*exchange
	relay     *relay.Relay // nil unless we started Chrome, and the environment has a transport
	// newsUntil is how long settling waits for what open connections may bring.
	newsUntil time.Time
	proxies   proxies
	// challenged are the requests that have been given a proxy's password.
	challenged map[fetch.RequestID]bool
	storage    storageLog
	// stirs counts the events that may lead to more, so that settling can tell
	// whether any came while it asked the pages.
	stirs int
	// mostElements is the size of the largest page so far, for the memory guard.
	mostElements int

	abort      context.CancelCauseFunc // of the running call, or nil
	input      *inputState             // of the running Send, or nil
	dialogs    int                     // opened during the running call
	activity   driver.Activity
	pageErrors []pageError
}

// newBrowser returns a browser that is ready for [browser.setEnvironment].
func newBrowser(redial func(context.Context) (*hub, error)) *browser {
	b := &browser{
		env:        driver.Environment{Limits: driver.Limits{}.WithDefaults()},
		redial:     redial,
		challenged: map[fetch.RequestID]bool{},
		changed:    make(chan struct{}, 1),
		sessions:   map[target.SessionID]*session{},
		requests:   map[network.RequestID]*request{},
		exchanges:  map[network.RequestID]*exchange{},
	}
	b.life, b.endLife = context.WithCancel(context.Background())
	return b
}

// setEnvironment gives the browser its environment. It is apart from the rest of the
// start so that a pool can do that rest ahead.
func (b *browser) setEnvironment(env driver.Environment) {
	env.Limits = env.Limits.WithDefaults()
	b.update(func() {
		b.env = env
		if !env.Clock.IsZero() {
			b.clockLead = env.Clock.UnixMilli() - time.Now().UnixMilli()
		}
		for _, s := range b.sessions {
			b.applyEnvironment(s)
		}
	})
}

// update changes the model, and wakes the call that waits on it.
func (b *browser) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// read returns what f, which may look at the model, returns.
func read[T any](b *browser, f func() T) T {
	b.mu.Lock()
	defer b.mu.Unlock()
	return f()
}

// await returns when a condition on the model holds.
func (b *browser) await(ctx context.Context, holds func() bool) error {
	for !read(b, holds) {
		select {
		case <-b.changed:
		case <-b.hub.conn.Done():
			return b.hub.conn.Err()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// call runs one method of the seam under the watchdog. It ends early, with that
// cause, if a page goes past a limit.
func (b *browser) call(ctx context.Context, limit time.Duration, f func(context.Context) error) error {
	if b.life.Err() != nil {
		return driver.ErrDisconnected
	}
	if err := errors.Join(ctx.Err(), b.hub.conn.Err()); err != nil {
		return err
	}
	bounded, cancel := context.WithTimeoutCause(ctx, limit, errNoAnswer)
	defer cancel()
	watched, abort := context.WithCancelCause(bounded)
	b.update(func() { b.abort, b.dialogs = abort, 0 })
	var watchdog sync.WaitGroup
	watchdog.Go(func() { b.watch(watched) })

	b.endPause(watched)
	start := time.Now()
	err := f(watched)

	b.update(func() {
		b.pause(time.Since(start))
		b.abort = nil
		b.releaseObjects()
	})
	if breach, ok := errors.AsType[*driver.LimitError](context.Cause(watched)); ok {
		err = breach
	}
	abort(nil)
	watchdog.Wait()
	if err != nil && ctx.Err() != nil {
		return b.stopped(ctx.Err())
	}
	return err
}

// onTab is call for a method that takes a page.
func onTab[T any](ctx context.Context, b *browser, id driver.PageID, f func(context.Context, *tab) (T, error)) (result T, err error) {
	err = b.call(ctx, answerLimit, func(ctx context.Context) error {
		t := read(b, func() *tab { return b.tab(target.ID(id)) })
		if t == nil {
			return driver.ErrPageClosed
		}
		if result, err = f(ctx, t); err == nil || errors.Is(err, driver.ErrDisconnected) {
			return err
		}
		if read(b, func() bool { return b.tab(t.id) == nil }) {
			return driver.ErrPageClosed
		}
		return err
	})
	return result, err
}

func (b *browser) tab(id target.ID) *tab {
	if i := slices.IndexFunc(b.tabs, func(t *tab) bool { return t.id == id }); i >= 0 {
		return b.tabs[i]
	}
	return nil
}

// register makes the browser the owner of its profile's new targets.
func (b *browser) register(h *hub) {
	b.update(func() { b.hub = h })
	h.add(b)
}

// join attaches to the targets that the profile has already.
func (b *browser) join(ctx context.Context, h *hub) error {
	ctx, cancel := context.WithTimeoutCause(ctx, answerLimit, errNoAnswer)
	defer cancel()
	b.register(h)
	targets, err := wire.Call(ctx, h.root, target.GetTargets, target.GetTargetsParams{})
	if err != nil {
		return err
	}
	for _, info := range targets.TargetInfos {
		if !isOurs(info) || info.BrowserContextID != b.profile.id {
			continue
		}
		_, err := wire.Call(ctx, h.root, target.AttachToTarget, target.AttachToTargetParams{TargetID: info.TargetID, Flatten: new(true)})
		if err != nil && !wire.Refused(err) { // refused if it has just closed
			return err
		}
	}
	return b.await(ctx, b.setUp)
}

// openFirstPage gives a browser without tabs a blank one.
func (b *browser) openFirstPage(ctx context.Context) error {
	if read(b, func() int { return len(b.tabs) }) > 0 {
		return nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, answerLimit, errNoAnswer)
	defer cancel()
	params := target.CreateTargetParams{URL: blankURL, BrowserContextID: b.profile.parameter()}
	if _, err := wire.Call(ctx, b.hub.root, target.CreateTarget, params); err != nil {
		return fmt.Errorf("opening a tab: %w", err)
	}
	return b.await(ctx, func() bool { return len(b.tabs) > 0 && b.setUp() })
}

func (b *browser) Reconnect(ctx context.Context) error {
	if b.life.Err() != nil {
		return driver.ErrDisconnected
	}
	if b.hub.conn.Err() == nil {
		return ctx.Err()
	}
	h, err := b.redial(ctx)
	if err == nil {
		err = b.rejoin(ctx, h)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", driver.ErrDisconnected, err)
	}
	return nil
}

// rejoin keeps the tabs and frames, and so their ids, and replaces the sessions.
func (b *browser) rejoin(ctx context.Context, h *hub) error {
	contexts, err := wire.Call(ctx, h.root, target.GetBrowserContexts, cdp.Empty{})
	if err != nil {
		return err
	}
	if contexts.DefaultBrowserContextID != b.profile.id && !slices.Contains(contexts.BrowserContextIDs, b.profile.id) {
		return errors.New("the Chrome at that address no longer has these tabs")
	}
	b.update(func() {
		for _, s := range b.sessions {
			b.forget(s)
		}
	})
	if err := b.join(ctx, h); err != nil {
		return err
	}
	b.update(func() {
		b.tabs = slices.DeleteFunc(b.tabs, func(t *tab) bool { return t.session == nil })
		for _, t := range b.tabs {
			t.dropLostFrames()
		}
	})
	return nil
}

func (b *browser) Close(ctx context.Context) error {
	if b.life.Err() != nil {
		return nil
	}
	b.endLife()
	err := b.release(ctx)
	if b.hub != nil {
		b.hub.remove(b)
	}
	b.update(func() {
		for _, s := range b.sessions {
			b.forget(s)
		}
	})
	return err
}

// dispose removes a pooled browser's profile, and its tabs with it.
func (b *browser) dispose(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, answerLimit, errNoAnswer)
	defer cancel()
	err := b.hub.dispose(ctx, b.profile)
	if !errors.Is(err, driver.ErrDisconnected) {
		return err
	}
	// A remote Chrome outlives the connection. If it is out of reach too, or has
	// lost the profile, nothing is left to do.
	if h, err := b.redial(ctx); err == nil {
		_ = h.dispose(ctx, b.profile)
	}
	return nil
}

// disposeLater is for a pool that runs one browser after another. Until then the
// pages get no answer to any request.
func (b *browser) disposeLater(context.Context) error {
	b.hub.chores.add(func() { _ = b.dispose(context.Background()) }) // the profile goes with Chrome in any case
	return nil
}
