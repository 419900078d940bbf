// Package locks binds Web Locks.
package locks

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Navigator WorkerNavigator": js.Partial(func() js.Members { return js.Members{"locks": domapi.Singleton("LockManager")} }),
			"LockManager":               js.Partial(managerMembers),
			"Lock":                      js.Partial(lockMembers),
		},
	}
}

// A lock is a request, held or pending.
type lock struct {
	realm              *js.Realm
	origin, name, mode string
	callback           goja.Value
	result             js.Promise
	held               bool
}

// A queue has the locks of a browser, in the order of their requests.
type queue []*lock

var (
	queues = js.PerAgent[queue]()
	// asked is set once a realm has made a request.
	asked = js.PerRealm[bool]()
)

func (l *lock) rivals(other *lock) bool { return other.origin == l.origin && other.name == l.name }

func (l *lock) mustWaitFor(earlier *lock) bool {
	return l.rivals(earlier) && (l.mode == "exclusive" || earlier.mode == "exclusive")
}

func (q *queue) remove(unwanted func(*lock) bool) {
	*q = slices.DeleteFunc(*q, unwanted)
	q.grant()
}

func (q *queue) grant() {
	for i, l := range *q {
		if !l.held && !slices.ContainsFunc((*q)[:i], l.mustWaitFor) {
			l.held = true
			l.realm.Post(func() { q.run(l, l.realm.Create("Lock", l)) })
		}
	}
}

// run calls back, and lets the lock go when the result has settled.
func (q *queue) run(l *lock, granted goja.Value) {
	r, work := l.realm, l.realm.NewPromise()
	work.Settle(func() js.Value { return r.Call(l.callback, goja.Undefined(), granted) })
	release := func(goja.Value) {
		q.remove(func(other *lock) bool { return other == l })
		l.result.Resolve(work.Object)
	}
	r.Then(work.Object, release, release)
}

func request(c js.Call, result js.Promise) {
	r, q, options := c.Realm, queues.Of(c.Realm), js.Options{}
	if len(c.Args) > 2 {
		options = c.Options(1)
	}
	l := &lock{
		realm: r, origin: env.Origin(r), name: c.Text(0), mode: options.Text("mode", "exclusive"),
		callback: c.Callback(min(len(c.Args)-1, 2)), result: result,
	}
	signal, abortable := js.As[*domapi.AbortSignal](r, options.Field("signal"))
	switch {
	case strings.HasPrefix(l.name, "-"):
		panic(r.Exception("NotSupportedError", "Names cannot start with '-'."))
	case abortable && signal.Reason != nil:
		panic(signal.Reason)
	case abortable:
		signal.Follow(func() {
			if !l.held {
				q.remove(func(other *lock) bool { return other == l })
				result.Reject(signal.Reason)
			}
		})
	case options.Bool("ifAvailable") && slices.ContainsFunc(*q, l.mustWaitFor):
		r.Post(func() { q.run(l, goja.Null()) })
		return
	}
	if !*asked.Of(r) {
		*asked.Of(r) = true
		r.OnClose(func() { q.remove(func(other *lock) bool { return other.realm == r }) })
	}
	if options.Bool("steal") {
		q.steal(l)
		return
	}
	*q = append(*q, l)
	q.grant()
}

func (q *queue) steal(thief *lock) {
	robbed := func(l *lock) bool { return l.held && l.rivals(thief) }
	for _, l := range *q {
		if robbed(l) {
			l.realm.Post(func() {
				l.result.Reject(l.realm.Exception("AbortError", "Lock broken by another request with the 'steal' option."))
			})
		}
	}
	*q = slices.Insert(*q, 0, thief)
	q.remove(robbed)
}

func managerMembers() js.Members {
	return js.Members{
		"request": js.Function(func(c js.Call) js.Value {
			return c.Eventually(func(result js.Promise) { request(c, result) })
		}),
		"query": js.Function(func(c js.Call) js.Value {
			byHeld := map[bool][]js.Value{}
			for _, l := range *queues.Of(c.Realm) {
				if l.origin == env.Origin(c.Realm) {
					client := strconv.Itoa(slices.Index(c.Agent.Realms(), l.realm))
					byHeld[l.held] = append(byHeld[l.held], c.Record(js.Field("clientId", client), js.Field("mode", l.mode), js.Field("name", l.name)))
				}
			}
			return c.Later(func() js.Value { return c.Record(js.Field("held", byHeld[true]), js.Field("pending", byHeld[false])) })
		}),
	}
}

func lockMembers() js.Members {
	return js.Members{
		"name": js.Prop(func(l *lock) string { return l.name }),
		"mode": js.Prop(func(l *lock) string { return l.mode }),
	}
}
