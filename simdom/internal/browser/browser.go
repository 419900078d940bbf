// Package browser is the simulated browser around the DOM: its tabs, frames,
// navigation, history, loading, input and settling. It runs no JavaScript
// itself; a [Host] does.
//
// A [Browser] and everything in it belong to one goroutine at a time.
package browser

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// keptReports bounds the page errors and dialogs that wait to be collected.
const keptReports = 1000

// A Browser is a set of tabs with one cookie jar and one clock.
type Browser struct {
	// ResolveBlob, once a script has made a blob: URL, gives a request for one its answer.
	ResolveBlob func(*fetch.Request)
	*dom.Agent

	env     driver.Environment
	limits  driver.Limits
	start   time.Time
	client  fetch.Client
	loop    loop.Loop
	newHost func(*Window) Host
	hosts   []*Window // those that run scripts

	tabs     []*Tab
	lastTab  int
	lastDoc  driver.DocumentID
	errors   []driver.PageError
	activity driver.Activity
	pauses
	localStorage map[string]map[string]string // by origin

	// These last for one call.
	ctx     context.Context
	calls   int
	answer  driver.Answer
	acting  *dom.Node // the root of the input's target
	chooser *dom.Node // the file input whose chooser has opened
}

// NewBrowser returns a browser with one blank tab. It calls newHost for each
// window that has script to run.
func NewBrowser(env driver.Environment, newHost func(*Window) Host) *Browser {
	b := &Browser{env: env, limits: env.Limits.WithDefaults(), start: env.Clock, newHost: newHost, ctx: context.Background()}
	if b.start.IsZero() {
		b.start = time.Now()
	}
	b.Agent = dom.NewAgent(b.limits, b.runMicrotasks)
	b.client = fetch.Client{Transport: env.Transport, Limits: b.limits, Now: b.Now}
	if env.Transport == nil {
		b.client.Transport = http.DefaultTransport
	}
	b.restoreState()
	b.openTab(nil)
	return b
}

// Environment returns what the browser was started with.
func (b *Browser) Environment() driver.Environment { return b.env }

// Limits returns the limits, with their defaults.
func (b *Browser) Limits() driver.Limits { return b.limits }

// Now is the time that pages see.
func (b *Browser) Now() time.Time { return b.start.Add(b.loop.Now()) }

// Context is that of the running call.
func (b *Browser) Context() context.Context { return b.ctx }

// Calls counts the calls so far. A budget for one call starts anew when it changes.
func (b *Browser) Calls() int { return b.calls }

// ReportError notes an exception that no script caught.
func (b *Browser) ReportError(e driver.PageError) {
	if len(b.errors) < keptReports {
		b.errors = append(b.errors, e)
	}
}

// TakeErrors returns the errors reported since it was last called.
func (b *Browser) TakeErrors() []driver.PageError {
	errs := b.errors
	b.errors = nil
	return errs
}

// NoteRequest notes that a page sent a fetch, an XMLHttpRequest or a beacon.
func (b *Browser) NoteRequest() { b.activity.Requested = true }

// TakeActivity returns what pages did during the last call, with all dialogs
// since it was last called.
func (b *Browser) TakeActivity() driver.Activity {
	activity := b.activity
	b.activity = driver.Activity{}
	return activity
}

// TakeDialogs returns the dialogs that no activity has reported, and forgets them.
func (b *Browser) TakeDialogs() []driver.Dialog {
	dialogs := b.activity.Dialogs
	b.activity.Dialogs = nil
	return dialogs
}

// Read runs one call that lets no more time pass than its caller has, and returns its failure.
func (b *Browser) Read(ctx context.Context, read func() error) error {
	b.ctx = ctx
	b.BeginCall()
	b.calls++
	defer func() { b.ctx, b.answer, b.acting = context.Background(), driver.Answer{}, nil }()
	defer func() { b.lastCall = time.Now() }()
	b.catchUp()
	var err error
	if b.proceed() {
		err = read()
	}
	if b.Failed() {
		return b.Failure()
	}
	return err
}

// Run runs one call that acts on pages, settles, and returns its failure.
func (b *Browser) Run(ctx context.Context, act func() error) error {
	return b.Read(ctx, func() error {
		b.activity.Requested, b.activity.Invalid, b.activity.FileChooser, b.chooser = false, false, false, nil
		b.loop.Begin(ctx)
		err := act()
		b.endTask()
		b.loop.Settle(b.proceed)
		return err
	})
}

// Wait lets time pass, within [Browser.Run].
func (b *Browser) Wait(d time.Duration) { b.loop.Advance(d, b.proceed) }

func (b *Browser) proceed() bool {
	if err := b.ctx.Err(); err != nil {
		b.stop(err)
	}
	return !b.Failed()
}

func (b *Browser) runMicrotasks() {
	for i := 0; i < len(b.hosts) && !b.Failed(); i++ {
		b.hosts[i].host.Checkpoint()
	}
}

// checkpoint runs what must not wait for the next task. No script is on the stack.
func (b *Browser) checkpoint() {
	b.Flush()
	b.runMicrotasks()
}

func (b *Browser) endTask() {
	b.checkpoint()
	for _, tab := range b.tabs {
		tab.focus.window.doc.EndTask()
	}
	b.watchLayout()
}

// Tabs returns the open tabs, oldest first.
func (b *Browser) Tabs() []*Tab { return b.tabs }

// Close discards every tab, without running their scripts again.
func (b *Browser) Close() {
	for _, tab := range slices.Clone(b.tabs) {
		tab.discard()
	}
	b.loop.Close()
}
