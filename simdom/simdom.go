// Package simdom is a browser for forms that lives in memory.
//
// It gives Chrome's answers about controls, visibility, focus, events,
// validation and submission, without a process or pixels. Time is virtual, so a
// long timer costs nothing. What it lacks fails by name, with a
// [driver.UnsupportedError].
package simdom

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi"
)

// Backend launches simulated browsers. The zero value is ready for use.
type Backend struct{}

// Launch starts a browser that shares no state with any other.
func (Backend) Launch(ctx context.Context, env driver.Environment) (driver.Browser, error) {
	if err := ctx.Err(); err != nil {
		return nil, fmt.Errorf("starting the simulator: %w", err)
	}
	return &session{sim: browser.NewBrowser(env, webapi.NewHost())}, nil
}

// A session is the seam over a [browser.Browser].
type session struct {
	sim    *browser.Browser
	closed bool
	// reading is the latest of the whole DOM.
	reading *browser.Reading
}

// read runs a call that changes nothing.
func (b *session) read(ctx context.Context, call func() error) error {
	if b.closed {
		return driver.ErrDisconnected
	}
	return b.sim.Read(ctx, call)
}

// run runs a call that acts, and settles.
func (b *session) run(ctx context.Context, call func() error) error {
	if b.closed {
		return driver.ErrDisconnected
	}
	return b.sim.Run(ctx, call)
}

// on binds a call to the tab with an id.
func (b *session) on(page driver.PageID, call func(*browser.Tab) error) func() error {
	return func() error {
		tabs := b.sim.Tabs()
		i := slices.IndexFunc(tabs, func(tab *browser.Tab) bool { return tab.ID() == page })
		if i < 0 {
			return driver.ErrPageClosed
		}
		return call(tabs[i])
	}
}

func (b *session) Pages(ctx context.Context) (pages []driver.Page, err error) {
	err = b.read(ctx, func() error {
		for _, tab := range b.sim.Tabs() {
			pages = append(pages, tab.Page())
		}
		return nil
	})
	return pages, err
}

func (b *session) Navigate(ctx context.Context, page driver.PageID, url string) (driver.Activity, error) {
	err := b.run(ctx, b.on(page, func(tab *browser.Tab) error { return tab.Navigate(url) }))
	return b.sim.TakeActivity(), err
}

func (b *session) Snapshot(ctx context.Context, page driver.PageID) (frame *driver.Frame, err error) {
	err = b.read(ctx, b.on(page, func(tab *browser.Tab) error {
		frame = tab.Snapshot()
		return nil
	}))
	return frame, err
}

func (b *session) Inspect(ctx context.Context, page driver.PageID, id driver.NodeID) (element driver.Element, err error) {
	err = b.read(ctx, b.on(page, func(tab *browser.Tab) error {
		n := tab.Element(id)
		if n == nil {
			return driver.ErrGone
		}
		element = browser.Inspect(n)
		return nil
	}))
	return element, err
}

func (b *session) Send(ctx context.Context, page driver.PageID, in driver.Input) (driver.Activity, error) {
	err := b.run(ctx, b.on(page, func(tab *browser.Tab) error { return tab.Send(in) }))
	return b.sim.TakeActivity(), err
}

func (b *session) Screenshot(ctx context.Context, page driver.PageID) ([]byte, error) {
	return nil, b.read(ctx, b.on(page, func(*browser.Tab) error { return driver.ErrNoPixels }))
}

// Sketch implements [driver.Sketcher].
func (b *session) Sketch(ctx context.Context, page driver.PageID) (sketch driver.Sketch, err error) {
	err = b.read(ctx, b.on(page, func(tab *browser.Tab) error {
		sketch = tab.Sketch()
		return nil
	}))
	return sketch, err
}

// Reconnect has no connection to replace, so it succeeds while the browser is open.
func (b *session) Reconnect(ctx context.Context) error {
	return b.read(ctx, func() error { return nil })
}

func (b *session) Close(context.Context) error {
	b.closed = true
	b.sim.Close()
	return nil
}

func (b *session) Eval(ctx context.Context, page driver.PageID, script string) error {
	return b.run(ctx, b.on(page, func(tab *browser.Tab) error { return tab.Eval(script) }))
}

func (b *session) Wait(ctx context.Context, d time.Duration) error {
	return b.run(ctx, func() error {
		b.sim.Wait(d)
		return nil
	})
}

func (b *session) Query(ctx context.Context, page driver.PageID, selectors string) (found []driver.Element, err error) {
	err = b.read(ctx, b.on(page, func(tab *browser.Tab) error {
		parsed, err := selector.Parse(selectors)
		if err != nil {
			return err
		}
		found = tab.Query(parsed)
		return nil
	}))
	return found, err
}

func (b *session) ClosePage(ctx context.Context, page driver.PageID) error {
	return b.run(ctx, b.on(page, func(tab *browser.Tab) error {
		tab.Close()
		return nil
	}))
}

func (b *session) Now() time.Time { return b.sim.Now() }

func (b *session) TakeDialogs() []driver.Dialog { return b.sim.TakeDialogs() }

func (b *session) PageErrors() []driver.PageError { return b.sim.TakeErrors() }
