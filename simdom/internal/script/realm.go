// Package script runs a page's JavaScript against the simulated DOM.
//
// Each window has a realm: a JavaScript machine and the objects that its scripts
// have touched. A file binds one interface, or a few that belong together, as a
// table of members. Nothing is made until a script asks for it, and whatever
// Chrome has that a table leaves out fails by name when it is used.
package script

import (
	"errors"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// errCallFailed ends a script after the DOM has failed the call for its own reason.
var errCallFailed = errors.New("the call has failed")

// A host is what the realms of one browser share.
type host struct {
	budget  *vm.Budget
	call    int
	realms  []*realm // those whose windows are open
	storage map[storageKey]*storageArea
	blobs   map[string]*blob
}

// NewHost returns the function that starts scripting in each window of one browser.
func NewHost() func(*dom.Window) dom.Host {
	h := &host{}
	return func(w *dom.Window) dom.Host { return h.realmFor(w) }
}

func (h *host) realmFor(w *dom.Window) *realm {
	if r, ok := w.Wrapper.(*realm); ok {
		return r
	}
	if h.budget == nil {
		h.budget = vm.NewBudget(w.Browser().Limits(), w.Browser().Fail)
		h.storage, h.blobs = map[storageKey]*storageArea{}, map[string]*blob{}
	}
	r := newRealm(h, w)
	w.Wrapper, h.realms = r, append(h.realms, r)
	return r
}

// A realm is the script side of one window. It is that window's [dom.Host].
type realm struct {
	*vm.Machine
	host    *host
	browser *dom.Browser
	window  *dom.Window
	doc     *dom.Document

	global          *lazy
	objectPrototype *goja.Object
	builtins        map[string]*goja.Object

	prototypes map[string]*prototype
	methods    map[*member]*goja.Object
	// redefined has the names that a script has changed on any prototype, and
	// rewired is set if one has been given another parent.
	redefined map[string]bool
	rewired   bool

	sources   map[string]source // by the name of the compiled unit
	event     *dom.Event        // window.event
	channels  []*broadcastChannel
	controls  map[*dom.Node]*controlIndex
	named     namedElements
	written   map[*dom.Document]*writing
	entries   []*performanceEntry
	selection *selection

	drift drift

	registry
	membrane
	failures
	microtasks
	timers
	modules
	observers
	transitions
	watchers
	customElements
}

func newRealm(h *host, w *dom.Window) *realm {
	r := &realm{
		host: h, browser: w.Browser(), window: w, doc: w.Document(),
		builtins:   map[string]*goja.Object{},
		prototypes: map[string]*prototype{},
		registry:   registry{recent: map[*goja.Object]*instance{}},
		methods:    map[*member]*goja.Object{},
		redefined:  map[string]bool{},
		sources:    map[string]source{},
	}
	r.Machine = vm.New(h.budget, r.doc.URL().String(), r.now)
	if env := r.browser.Environment(); !env.Clock.IsZero() {
		r.Seed(env.Seed)
	}
	r.doc.Observed = true
	r.Drained = r.reportRejections
	r.SetPromiseRejectionTracker(r.trackRejection)
	r.objectPrototype = r.NewObject().Prototype()
	r.installGlobal()
	return r
}

// run calls f, which may run scripts, and reports what it throws.
func (r *realm) run(f func()) { r.try(f, r.reportException) }

func (r *realm) try(f func(), caught func(*goja.Exception)) {
	if h := r.host; h.call != r.browser.Calls() {
		h.call = r.browser.Calls()
		h.budget.Begin(r.browser.Context())
	}
	r.Run(f, caught)
}

// post queues a task that may run scripts.
func (r *realm) post(f func()) { r.window.Post(func() { r.run(f) }) }

// Checkpoint implements [dom.Host].
func (r *realm) Checkpoint() { r.host.budget.Checkpoint() }

// Close implements [dom.Host].
func (r *realm) Close() {
	r.host.realms = slices.DeleteFunc(r.host.realms, func(other *realm) bool { return other == r })
}

// microtasks holds what it takes to queue one, from before any script could change it.
type microtasks struct {
	promiseThen vm.Native
	resolved    goja.Value
}

// queueMicrotask runs f once no script is on the stack.
func (r *realm) queueMicrotask(f func()) {
	r.builtin("Promise")
	job := r.ToValue(func(goja.FunctionCall) goja.Value {
		r.run(f)
		return goja.Undefined()
	})
	r.run(func() { r.promiseThen(goja.FunctionCall{This: r.resolved, Arguments: []goja.Value{job}}) })
}
