// Package chrome runs the engine on Chrome or Chromium, over the DevTools
// protocol.
//
// [Backend] starts a process for each browser. A [Pool] shares one process
// among isolated browsers, which is much cheaper. [Remote] joins the tabs of a
// Chrome that someone else runs.
package chrome

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Backend launches a Chrome process for each browser. The zero value runs the
// installed Chrome without a window.
type Backend struct {
	// Binary is Chrome's executable. If it is empty, [Find] chooses.
	Binary string
	// Headful shows the browser's windows.
	Headful bool
	// Proxy carries the requests of pages that use the real network, as in
	// "http://user:password@proxy.test:3128" or "socks5://127.0.0.1:1080". If it
	// is empty, HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY decide.
	Proxy string
}

// Launch starts Chrome. Closing the browser ends it and removes its profile.
func (b Backend) Launch(ctx context.Context, env driver.Environment) (driver.Browser, error) {
	pool := NewPool(b)
	launched, err := pool.launch(ctx, env)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	launched.release = func(context.Context) error { return pool.Close() }
	return launched, nil
}

// A Remote is a Chrome that runs with --remote-debugging-port.
type Remote struct {
	// URL is its address, as "http://127.0.0.1:9222", or the ws:// URL that it
	// prints when it starts. A user and password in it are sent as basic
	// authentication.
	URL string
	// Header goes with the handshake, as a hosted browser's key may have to.
	Header http.Header
}

// Attach joins the tabs of the user's own profile or, if that has none, those of
// another browser context that has. Closing the browser only detaches. A
// transport in env serves these tabs and no others.
func (r Remote) Attach(ctx context.Context, env driver.Environment) (driver.Browser, error) {
	pool := r.Pool()
	b := newBrowser(pool.reconnect)
	b.setEnvironment(env)
	b.release = func(context.Context) error { return pool.Close() }
	if err := b.attach(ctx, pool); err != nil {
		return nil, errors.Join(fmt.Errorf("attaching to Chrome: %w", err), b.Close(ctx))
	}
	return b, nil
}

func (b *browser) attach(ctx context.Context, pool *Pool) error {
	h, err := pool.connect(ctx)
	if err != nil {
		return err
	}
	if b.profile, err = h.profileInUse(ctx); err != nil {
		return err
	}
	if err := b.join(ctx, h); err != nil {
		return err
	}
	if err := b.openFirstPage(ctx); err != nil {
		return err
	}
	return b.restoreState(ctx)
}
