// Package js binds Go to goja: realms, classes, tables of members and conversion.
// It knows no Web API. Each package under webapi gives it a [Standard].
//
// Nothing is made until a script asks for it, and whatever Chrome has that no
// table has fails by name when it is used.
package js

import (
	"errors"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// errCallFailed ends a script after the browser has failed the call for its own reason.
var errCallFailed = errors.New("the call has failed")

// A Host is the window or the worker that a realm runs for.
type Host interface {
	// URL is that of the document, or of the worker's script.
	URL() string
	// Now is the time by the browser's clock, and Elapsed that since the host was made.
	Now() time.Time
	Elapsed() time.Duration
	// Post queues a task.
	Post(task func())
	// AllowsEval reports whether scripts may compile strings.
	AllowsEval() bool
	// LineOf returns the line on which some text stands in the document, or 0.
	LineOf(text string) int
	// NamedGlobal returns what a name that is no property of the global object
	// stands for, such as the element with that id, or nil.
	NamedGlobal(name string) goja.Value
	// Exposes reports whether an interface is a global here.
	Exposes(className string) bool
}

// A Realm is one global object with its JavaScript machine, and the objects that
// its scripts have touched.
type Realm struct {
	*vm.Machine
	Agent *Agent
	Host  Host
	// Uncaught counts the exceptions that have been reported.
	Uncaught int

	global          *lazy
	globalClass     *Class
	objectPrototype *goja.Object
	objectKeys      vm.Native // as it was before any script
	builtins        map[string]*goja.Object
	prototypes      map[string]*prototype
	methods         map[*Member]*goja.Object
	// redefined has the names that a script has changed on any prototype, and
	// rewired is set if one has been given another parent.
	redefined  map[string]bool
	rewired    bool
	sources    map[string]Source // by the name of the compiled unit
	rejections []*goja.Promise   // that have no handler yet
	releases   []func()
	terminated bool
	drift      drift
	states     states

	registry
	membrane
	microtasks
}

// NewRealm starts a realm whose global object is of a class, and stands for native.
func (a *Agent) NewRealm(host Host, className string, native any) *Realm {
	r := &Realm{
		Agent: a, Host: host,
		builtins:   map[string]*goja.Object{},
		prototypes: map[string]*prototype{},
		registry:   registry{recent: map[*goja.Object]*Instance{}},
		methods:    map[*Member]*goja.Object{},
		redefined:  map[string]bool{},
		sources:    map[string]Source{},
	}
	r.Machine = vm.New(a.Budget, host.URL(), r.Now)
	if env := a.browser.Environment(); !env.Clock.IsZero() {
		r.Seed(env.Seed)
	}
	r.Drained = r.endCheckpoint
	r.SetPromiseRejectionTracker(r.trackRejection)
	r.objectPrototype = r.NewObject().Prototype()
	r.installGlobal(className, native)
	a.realms = append(a.realms, r)
	return r
}

// Global returns the global object, as scripts see it.
func (r *Realm) Global() *goja.Object { return r.global.proxy }

// Enter calls f, which may run scripts, and reports what it throws. A task, or any
// other code that no script has called, must use it to reach scripts.
func (r *Realm) Enter(f func()) { r.Catch(f, r.reportException) }

// Catch is Enter with a handler of its own for what f throws.
func (r *Realm) Catch(f func(), caught func(*goja.Exception)) {
	if r.terminated {
		return
	}
	if a := r.Agent; a.call != a.browser.Calls() {
		a.call = a.browser.Calls()
		a.Budget.Begin(a.browser.Context())
	}
	r.Run(f, caught)
}

// Post queues a task that may run scripts.
func (r *Realm) Post(f func()) { r.Host.Post(func() { r.Enter(f) }) }

// Close takes the realm from its agent's list.
func (r *Realm) Close() {
	for _, release := range r.releases {
		release()
	}
	r.releases = nil
	r.Agent.realms = slices.DeleteFunc(slices.Clone(r.Agent.realms), func(other *Realm) bool { return other == r })
}

// OnClose has Close let go of something that the realm holds in the browser, such as a lock.
func (r *Realm) OnClose(release func()) { r.releases = append(r.releases, release) }

// Terminate closes the realm of a worker, whose scripts are then never entered again.
func (r *Realm) Terminate() {
	r.terminated = true
	r.Close()
}

// microtasks holds what it takes to queue one, from before any script could change it.
type microtasks struct {
	promiseThen vm.Native
	resolved    goja.Value
	cleanups    []func()
}

// AfterMicrotasks calls f, which runs no script, when the queue of microtasks is next empty.
func (r *Realm) AfterMicrotasks(f func()) { r.cleanups = append(r.cleanups, f) }

func (r *Realm) endCheckpoint() {
	cleanups := r.cleanups
	r.cleanups = nil
	for _, cleanup := range cleanups {
		cleanup()
	}
	r.reportRejections()
}

// QueueMicrotask runs f once no script is on the stack.
func (r *Realm) QueueMicrotask(f func()) {
	r.Intrinsic("Promise")
	job := r.ToValue(func(goja.FunctionCall) goja.Value {
		r.Enter(f)
		return goja.Undefined()
	})
	r.Enter(func() { r.promiseThen(goja.FunctionCall{This: r.resolved, Arguments: []goja.Value{job}}) })
}
