package chrome

import (
	"context"
	"errors"
	"fmt"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/process"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/relay"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

var errPoolClosed = fmt.Errorf("%w: its pool is closed", driver.ErrDisconnected)

// A Pool launches browsers in one shared Chrome. Each is a browser context with
// its own cookies, storage, cache, history and [driver.Environment]. The pool
// starts or joins Chrome on first use, and again if it has died. It is safe for
// concurrent use.
type Pool struct {
	backend Backend
	remote  *Remote // nil if the pool starts Chrome itself

	turn    chan struct{} // a lock, on the fields below, that a context can give up on
	hub     *hub
	process *process.Process
	closed  bool
}

// NewPool returns a pool that starts its own Chrome.
func NewPool(backend Backend) *Pool {
	return &Pool{backend: backend, turn: make(chan struct{}, 1)}
}

// NewRemotePool returns a pool in the Chrome at a URL such as [Remote] takes. It
// leaves that Chrome's other tabs alone.
func NewRemotePool(url string) *Pool { return Remote{URL: url}.Pool() }

// Pool is [NewRemotePool] with the remote's headers.
func (r Remote) Pool() *Pool { return &Pool{remote: &r, turn: make(chan struct{}, 1)} }

// Launch makes a browser that shares no state with any other.
func (p *Pool) Launch(ctx context.Context, env driver.Environment) (driver.Browser, error) {
	b, err := p.launch(ctx, env)
	if err != nil {
		return nil, err
	}
	return b, nil
}

// Close ends the pool's browsers, and Chrome if the pool started it. Repeats
// succeed.
func (p *Pool) Close() error {
	p.turn <- struct{}{}
	defer func() { <-p.turn }()
	p.closed = true
	if p.remote != nil && p.hub != nil {
		p.hub.disposeAll()
	}
	return p.disconnect()
}

func (p *Pool) launch(ctx context.Context, env driver.Environment) (*browser, error) {
	b, err := p.launchOnce(ctx, env)
	if errors.Is(err, driver.ErrDisconnected) {
		return p.launchOnce(ctx, env) // only now has Chrome's death come to light
	}
	return b, err
}

func (p *Pool) launchOnce(ctx context.Context, env driver.Environment) (*browser, error) {
	network, through, err := p.network(env)
	if err != nil {
		return nil, err
	}
	h, err := p.connect(ctx)
	if err != nil {
		return nil, err
	}
	var b *browser
	if env.Transport != nil && p.remote == nil {
		b = p.takeSpare(ctx, h)
	}
	if b == nil {
		if b, err = p.prepare(ctx, h, network); err != nil {
			return nil, err
		}
	}
	b.update(func() { b.proxies = through })
	b.setEnvironment(env)
	// This round trip comes back when the environment is in place.
	_, err = b.Pages(ctx)
	if err == nil {
		err = b.restoreState(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, b.Close(context.WithoutCancel(ctx)))
	}
	return b, nil
}

// takeSpare returns a browser that was prepared while the last one was in use, if
// there is one, and starts on the next. Starting a renderer is most of what a
// short scenario costs. A pool that is used only once prepares none.
func (p *Pool) takeSpare(ctx context.Context, h *hub) *browser {
	if !h.used.Swap(true) {
		return nil
	}
	if len(h.spare) == 0 {
		h.chores.start()
	}
	var b *browser
	select {
	case b = <-h.spare:
	case <-ctx.Done():
		return nil
	}
	h.chores.add(func() {
		next, _ := p.prepare(context.Background(), h, sealed) // the next launch meets any error itself
		h.spare <- next
	})
	if b != nil {
		b.release = b.disposeLater
	}
	return b
}

// prepare makes a browser context with one blank tab.
func (p *Pool) prepare(ctx context.Context, h *hub, network target.CreateBrowserContextParams) (*browser, error) {
	b := newBrowser(p.reconnect)
	b.release = b.dispose
	// The answer is awaited even if ctx ends, or nobody would dispose of it.
	patient, cancel := context.WithTimeoutCause(context.WithoutCancel(ctx), answerLimit, errNoAnswer)
	defer cancel()
	if network.ProxyServer == sealed.ProxyServer && p.remote == nil {
		var err error
		if b.relay, err = relay.Start(h.within(b.life)); err != nil {
			b.endLife()
			return nil, fmt.Errorf("listening on loopback: %w", err)
		}
		network.ProxyServer = b.relay.Address()
	}
	made, err := wire.Call(patient, h.root, target.CreateBrowserContext, network)
	if err != nil {
		b.endLife()
		return nil, fmt.Errorf("making a browser context: %w", err)
	}
	b.profile = profile{id: made.BrowserContextID, made: true}
	b.register(h)
	wire.Send(h.root, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: b.profile.id,
	})
	if err := b.openFirstPage(ctx); err != nil {
		return nil, errors.Join(err, b.Close(patient))
	}
	return b, nil
}

// sealed is the network of a browser context that has a transport. In a Chrome
// that we start, a relay takes the place of its proxy.
var sealed = target.CreateBrowserContextParams{ProxyServer: process.NoProxy, ProxyBypassList: process.BypassNothing}

// network says where a browser context's requests go if nothing intercepts
// them, as nothing does a WebSocket, a preconnect or a DNS prefetch.
func (p *Pool) network(env driver.Environment) (target.CreateBrowserContextParams, proxies, error) {
	switch {
	case env.Transport != nil:
		return sealed, proxies{}, nil
	case p.remote != nil:
		return target.CreateBrowserContextParams{}, proxies{}, nil
	}
	through, err := proxiesFor(p.backend.Proxy)
	return through.network(), through, err
}

// connect returns a live connection, and starts or joins Chrome if it must.
func (p *Pool) connect(ctx context.Context) (*hub, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if p.closed {
		return nil, errPoolClosed
	}
	if p.hub != nil && p.hub.conn.Err() == nil {
		return p.hub, nil
	}
	if err := p.disconnect(); err != nil {
		return nil, err
	}
	conn, err := p.dial(ctx)
	if err != nil {
		return nil, err
	}
	if p.hub, err = newHub(ctx, conn); err != nil {
		conn.Close()
		return nil, errors.Join(err, p.disconnect())
	}
	if p.process != nil && process.MeasuresMemory {
		go p.hub.guardMemory(p.process)
	}
	return p.hub, nil
}

// reconnect replaces a dropped connection to a remote Chrome. A pipe can't be
// opened again, and the Chrome at its other end has gone with it.
func (p *Pool) reconnect(ctx context.Context) (*hub, error) {
	if p.remote == nil {
		return nil, errors.New("its process has ended")
	}
	return p.connect(ctx)
}

func (p *Pool) dial(ctx context.Context) (conn *wire.Conn, err error) {
	if p.remote != nil {
		return p.remote.dial(ctx)
	}
	binary := p.backend.Binary
	if binary == "" {
		if binary, err = Find(); err != nil {
			return nil, err
		}
	}
	flags := []string{relay.TrustFlag()}
	if !p.backend.Headful {
		flags = append(flags, "--headless", "--disable-gpu")
	}
	if p.process, err = process.Start(ctx, binary, flags...); err != nil {
		return nil, err
	}
	return p.process.Conn, nil
}

func (p *Pool) disconnect() (err error) {
	if p.process != nil {
		err = p.process.Stop()
	}
	if p.hub != nil {
		p.hub.conn.Close()
	}
	p.process, p.hub = nil, nil
	return err
}
