package indexeddb

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

type mode string

const (
	readOnly      mode = "readonly"
	readWrite     mode = "readwrite"
	versionChange mode = "versionchange"
)

// A transaction is the Go side of an IDBTransaction. It does one operation in each task.
type transaction struct {
	domapi.Emitter
	connection *connection
	mode       mode
	durability string
	scope      []*store // nil in a version change, which has them all

	active     bool // it takes requests
	committing bool
	over       bool // it has committed or aborted, though its event may be still to come
	scheduled  bool
	failure    goja.Value
	queue      []operation
	journal    journal
	handles    map[*table]*handle
	// finished, if set, is called after the last event.
	finished func(committed bool)
}

// An operation gives a request its result, or throws. One without a request aborts the transaction then.
type operation struct {
	request *request
	run     func() js.Value
}

func begin(c *connection, m mode, scope []*store) *transaction {
	t := &transaction{connection: c, mode: m, durability: "default", scope: scope, handles: map[*table]*handle{}}
	c.Realm.Spawn("IDBTransaction", t)
	c.db.transactions = with(c.db.transactions, t)
	return t
}

// EventParent implements [dom.ChildTarget].
func (t *transaction) EventParent() dom.Target { return t.connection }

func (t *transaction) stores() []*store {
	if t.mode == versionChange {
		return t.connection.stores
	}
	return t.scope
}

func (t *transaction) requireActive() {
	require(t.Realm, t.active && !t.committing && !t.over, "TransactionInactiveError", "The transaction is not active.")
}

func (t *transaction) mustWait() bool {
	all := t.connection.db.transactions
	return slices.ContainsFunc(all[:slices.Index(all, t)], func(earlier *transaction) bool {
		shares := slices.ContainsFunc(t.scope, func(s *store) bool { return slices.Contains(earlier.scope, s) })
		return shares && (t.mode != readOnly || earlier.mode != readOnly)
	})
}

func (t *transaction) schedule() {
	if !t.scheduled && !t.over && !t.mustWait() {
		t.scheduled = true
		t.Realm.Host.Post(t.step)
	}
}

func (t *transaction) step() {
	t.scheduled = false
	switch {
	case t.over:
	case len(t.queue) == 0:
		t.over = true
		t.finish(true)
	default:
		next := t.queue[0]
		t.queue = t.queue[1:]
		t.perform(next)
		t.schedule()
	}
}

func (t *transaction) perform(op operation) {
	var result, failure goja.Value
	before := len(t.journal)
	t.Realm.Catch(func() { result = t.Realm.ToJS(op.run()) }, func(thrown *goja.Exception) { failure = thrown.Value() })
	unhandled := failure != nil
	switch {
	case op.request == nil:
	case failure == nil:
		t.whileActive(func() { op.request.succeed(result) })
	default:
		t.journal.rollBack(before)
		t.whileActive(func() { unhandled = op.request.fail(failure) })
	}
	if unhandled {
		t.abort(failure)
	}
}

// whileActive fires an event whose listeners may make requests. If one throws, the transaction aborts.
func (t *transaction) whileActive(fire func()) {
	r, uncaught := t.Realm, t.Realm.Uncaught
	t.active = true
	fire()
	t.active = false
	if r.Uncaught > uncaught && !t.committing {
		r.Enter(func() { t.abort(r.Exception("AbortError", "Uncaught exception in event handler.")) })
	}
}

// abort takes nil if a script asked for it.
func (t *transaction) abort(failure goja.Value) {
	if t.over {
		return
	}
	r := t.Realm
	t.over, t.failure = true, failure
	t.journal.rollBack(0)
	for _, op := range t.queue {
		if op.request == nil {
			continue
		}
		r.Host.Post(func() {
			r.Enter(func() {
				op.request.failure = r.Exception("AbortError", "The transaction was aborted, so the request cannot be fulfilled.")
			})
			op.request.fail(op.request.failure)
		})
	}
	t.queue = nil
	r.Host.Post(func() { t.finish(false) })
}

// abandon ends the transaction of a realm that has gone.
func (t *transaction) abandon() {
	for i := 0; t.committing && i < len(t.queue); i++ {
		_ = t.Realm.Try(func() { t.queue[i].run() }) // Nobody is left to hear of a failure.
	}
	if !t.committing {
		t.journal.rollBack(0)
	}
	t.over = true
	t.connection.db.transactions = without(t.connection.db.transactions, t)
}

func (t *transaction) finish(committed bool) {
	db := t.connection.db
	db.transactions, t.journal = without(db.transactions, t), nil
	if t.mode == versionChange {
		t.connection.upgrade = nil
	}
	e := domapi.NewEvent(t.Realm, "Event", "complete")
	if !committed {
		e.Type, e.Bubbles = "abort", true
	}
	env.Window(t.Realm).Fire(t, e)
	if t.finished != nil {
		t.finished(committed)
	}
	db.advance()
}

func transactionMembers() js.Members {
	requireOpen := func(t *transaction, open bool) {
		require(t.Realm, open && !t.over, "InvalidStateError", "The transaction has finished.")
	}
	return js.Members{
		"db":               js.Prop(func(t *transaction) goja.Value { return t.connection.Object }),
		"mode":             js.Prop(func(t *transaction) string { return string(t.mode) }),
		"durability":       js.Prop(func(t *transaction) string { return t.durability }),
		"error":            js.Prop(func(t *transaction) goja.Value { return cmp.Or(t.failure, goja.Null()) }),
		"objectStoreNames": js.Get(func(r *js.Realm, t *transaction) js.Value { return namesOf(r, t.stores()) }),
		"objectStore": js.Method(func(c js.Call, t *transaction) js.Value {
			s := named(t.stores(), c.Text(0))
			requireOpen(t, true)
			require(c.Realm, s != nil, "NotFoundError", "The specified object store was not found.")
			return t.handleOf(s, nil).object
		}),
		"abort": js.Action(func(_ js.Call, t *transaction) {
			requireOpen(t, !t.committing)
			t.abort(nil)
		}),
		"commit": js.Action(func(_ js.Call, t *transaction) {
			requireOpen(t, t.active && !t.committing)
			t.committing = true
		}),
	}
}
