// Package driver is the seam between the engine and a browser.
//
// A backend reports facts and performs inputs. It decides nothing: labels,
// targets, staleness, error codes and redaction belong to the engine, so every
// backend gives the same answers. The comments in this package are the
// contract, and package drivertest holds a backend to it.
package driver

import (
	"context"
	"time"
)

// The settle rule. After a navigation or an input, a backend waits for the
// requests, messages, animation frames and short timers that it set off,
// directly or through each other. A request counts until its body ends, and an
// event stream or a WebSocket until it is open.
const (
	// SettleTimer is the longest timer that settling waits for.
	SettleTimer = 500 * time.Millisecond
	// SettleLimit ends the wait. A page that is still busy counts as settled,
	// and what it is busy with is not waited for again.
	SettleLimit = 2500 * time.Millisecond
	// LoadLimit takes its place while a tab waits for its next document.
	LoadLimit = 15 * time.Second
	// QuickAnswer is how long a WebSocket's reply to a message is waited for.
	// On a virtual clock, any answer within it takes the same fixed time.
	QuickAnswer = 100 * time.Millisecond
)

// A Launcher starts a browser that shares no state with any other. The context
// bounds the start, not the browser's life. The browser has one blank page.
type Launcher interface {
	Launch(ctx context.Context, env Environment) (Browser, error)
}

// An Attacher joins a browser that someone else runs, with the pages it has,
// or with one new blank page if it has none.
type Attacher interface {
	Attach(ctx context.Context, env Environment) (Browser, error)
}

// A PageID names a tab for as long as it is open. It is never reused.
type PageID string

// A Page describes an open tab.
type Page struct {
	ID       PageID
	Document DocumentID // of the top frame
	URL      string
	Title    string // as document.title gives it
	Status   int    // of the top document's HTTP response, or 0 without one
}

// A Browser is a set of tabs with one cookie jar: en-US and UTC.
//
// Calls never overlap. Each returns soon after its context ends, with an error
// that wraps the context's. Any of them may fail with [ErrDisconnected], a
// [*LimitError] or an [*UnsupportedError], and any that takes a page with
// [ErrPageClosed].
type Browser interface {
	// Pages lists the open tabs, oldest first.
	Pages(ctx context.Context) ([]Page, error)

	// Navigate loads an absolute URL, follows redirects and settles. An HTTP
	// error page is a page. It fails only when no document arrived: a network
	// error leaves a new, empty document at that URL, with an opaque origin, and
	// a 204 leaves the old one.
	Navigate(ctx context.Context, page PageID, url string) (Activity, error)

	// Snapshot reads the whole page. Neither side changes a snapshot once it is
	// returned, and a backend that knows that nothing has changed may return
	// the same one again.
	Snapshot(ctx context.Context, page PageID) (*Frame, error)

	// Inspect reads one element, for less than a snapshot costs. It fails with
	// [ErrGone] if the element is no longer in a document of the page.
	Inspect(ctx context.Context, page PageID, id NodeID) (Element, error)

	// Send performs one input, once, and settles, new tabs included. An error
	// means that the input may have reached the page, unless it is [ErrGone],
	// [ErrOutOfReach] or a [*CoveredError]. An input that closes its own page succeeds.
	Send(ctx context.Context, page PageID, in Input) (Activity, error)

	// Wait lets time pass in every page, and settles.
	Wait(ctx context.Context, d time.Duration) error

	// Now returns the time on a clock that runs as the pages' does.
	Now() time.Time

	// TakeDialogs returns the dialogs that no [Activity] has reported, such as one
	// that a long timer opened between calls, and forgets them.
	TakeDialogs() []Dialog

	// Screenshot returns the viewport as a PNG, or [ErrNoPixels].
	Screenshot(ctx context.Context, page PageID) ([]byte, error)

	// Reconnect makes one attempt to replace a connection that dropped. After
	// it, page ids, document ids and node ids mean what they meant before.
	Reconnect(ctx context.Context) error

	// Close ends a launched browser and leaves nothing of it behind. It only
	// detaches from an attached one. Repeats succeed, and every other call then
	// fails with [ErrDisconnected].
	Close(ctx context.Context) error

	Probe
}

// A Probe reaches a page behind the engine's back, for tests. The engine never
// calls it.
type Probe interface {
	DOMProbe

	// Eval runs a classic script in the top frame's own world and settles. A
	// script that throws is an error that has the exception's text.
	Eval(ctx context.Context, page PageID, script string) error

	// Query returns the elements that match a CSS selector in any document or
	// shadow root of the page, closed ones included, in no set order. It leaves
	// LabelText, Generated and HearsKeys unset.
	Query(ctx context.Context, page PageID, selector string) ([]Element, error)

	// ClosePage closes a tab, as its user would.
	ClosePage(ctx context.Context, page PageID) error

	// PageErrors returns the uncaught exceptions and unhandled rejections of
	// all pages since the last call, oldest first.
	PageErrors() []PageError
}

// Activity is what the pages did, from the previous Activity until this call
// settled, that a snapshot can't show.
type Activity struct {
	// Requested is set if a page asked for a document, or sent a fetch, an
	// XMLHttpRequest or a beacon, during this call. One for a data: URL does not count.
	Requested bool
	// Invalid is set if an invalid event fired, during this call, in the
	// document or shadow root of the input's target.
	Invalid bool
	// Dialogs were opened and answered, in this order. Those that
	// [Browser.TakeDialogs] has returned are left out.
	Dialogs []Dialog
	// Scrolled is set if the input was a [Scroll] that moved something.
	Scrolled bool
	// FileChooser is set if the input opened one.
	FileChooser bool
	// Downloads were started, in this order.
	Downloads []Download
}

// A Download is a file that the browser would save. One that we launched saves nothing.
type Download struct {
	Filename string // as Chrome suggests it
	URL      string // after redirects
}

// A Dialog is a call of alert, confirm or prompt. A backend answers it at once:
// as the running [Input] says, and otherwise by dismissing it. A beforeunload
// prompt is accepted and not reported.
type Dialog struct {
	Message string
}

// A PageError is an exception that no script caught.
type PageError struct {
	Message string // such as "TypeError: x is not a function"
	URL     string // of the script, or of the page for an inline one
	Line    int    // from 1, or 0 if unknown
}
