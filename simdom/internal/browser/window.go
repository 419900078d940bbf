package browser

import (
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// A Window is the global object of one document in one frame.
type Window struct {
	dom.EventTarget
	// Wrapper belongs to the [Host].
	Wrapper any
	// OnNavigate, if set, is asked before a navigation that a page starts, and may stop it.
	OnNavigate func(Departure) (proceed bool)
	// OnEntryChange, if set, is told when the document has moved to another entry of the history.
	OnEntryChange func(kind string, from *Entry)

	browser *Browser
	frame   *Frame
	doc     *dom.Document
	host    Host
	tasks   loop.Group
	jobs    []*loop.Job // its requests, some of which have ended
	born    time.Duration
	closed  bool

	sandbox        sandbox
	policies       csp.Policies
	referrer       string
	referrerPolicy fetch.ReferrerPolicy
	images         map[string]*imageRequest
	fonts          map[FontRef]*font.File
	// silentOrigins have left a request for a font unanswered, and layout waits for them no more.
	silentOrigins []string
	modified      time.Time // by its Last-Modified header, or zero
	status        int       // of the answer that brought the document
	loading
	activation
	rendering
	timeline
}

// WindowOf returns the window that shows or showed a document, or nil for an inert one.
func WindowOf(d *dom.Document) *Window {
	w, _ := d.View().(*Window)
	return w
}

// HomeOf returns the window that a document has or was made by.
func HomeOf(d *dom.Document) *Window { return d.Home().(*Window) }

// Browser returns the window's browser.
func (w *Window) Browser() *Browser { return w.browser }

// Frame returns the frame that shows, or showed, the window's document.
func (w *Window) Frame() *Frame { return w.frame }

// Document returns the window's document.
func (w *Window) Document() *dom.Document { return w.doc }

// Closed reports whether the frame is gone or has moved on to another document.
func (w *Window) Closed() bool { return w.closed }

// Elapsed is the time since the window was made, as performance.now gives it.
func (w *Window) Elapsed() time.Duration { return w.browser.loop.Now() - w.born }

// Host returns the window's host, and starts it if need be. It returns nil for a
// window that is nil or closed, or whose sandbox forbids scripts.
func (w *Window) Host() Host {
	if w == nil || w.closed || !w.AllowsScripts() {
		return nil
	}
	return w.startHost()
}

func (w *Window) startHost() Host {
	if w.host == nil {
		w.host = w.browser.newHost(w)
		w.browser.hosts = append(w.browser.hosts, w)
	}
	return w.host
}

func (w *Window) close() {
	if w.closed {
		return
	}
	w.closed = true
	w.frame.tab.elements -= w.doc.ElementCount()
	w.doc.Close()
	w.browser.loop.CancelGroup(&w.tasks)
	for _, job := range w.jobs {
		job.Cancel()
	}
	if w.host != nil {
		w.browser.hosts = slices.DeleteFunc(w.browser.hosts, func(other *Window) bool { return other == w })
		w.host.Close()
	}
}

// task wraps work so that it runs only while the window lives.
func (w *Window) task(work func()) func() {
	return func() {
		if !w.closed {
			work()
			w.browser.endTask()
		}
	}
}

// Post queues a task.
func (w *Window) Post(work func()) *loop.Task { return w.After(0, work) }

// After queues a task for when some virtual time has passed.
func (w *Window) After(delay time.Duration, work func()) *loop.Task {
	return w.tasks.Add(w.browser.loop.After(delay, w.task(work)))
}

// SetTimeout is After with HTML's least delay for nested timers. An interval
// calls it again from within work.
func (w *Window) SetTimeout(delay time.Duration, work func()) *loop.Task {
	return w.tasks.Add(w.browser.loop.Timer(delay, w.task(work)))
}

// Dialog opens an alert, confirm or prompt, and returns the user's answer.
func (w *Window) Dialog(message string) driver.Answer {
	b := w.browser
	if w.sandbox&noModals != 0 || w.unloading {
		return driver.Answer{}
	}
	if len(b.activity.Dialogs) < keptReports {
		b.activity.Dialogs = append(b.activity.Dialogs, driver.Dialog{Message: message})
	}
	return b.answer
}

// Fire dispatches a trusted event at a target of this window.
func (w *Window) Fire(target dom.Target, e *dom.Event) bool {
	e.Trusted, e.Time = true, w.Elapsed()
	return w.browser.Dispatch(target, e)
}

// Referrer is document.referrer.
func (w *Window) Referrer() string { return w.referrer }

// LastModified is when the server says that the document last changed, or zero.
func (w *Window) LastModified() time.Time { return w.modified }
