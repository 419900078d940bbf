package indexeddb

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A request is the Go side of an IDBRequest.
type request struct {
	domapi.Emitter
	source          goja.Value // nil for an opening
	transaction     *transaction
	done            bool
	result, failure goja.Value
}

// request queues an operation.
func (t *transaction) request(source goja.Value, run func() js.Value) *request {
	q := &request{source: source, transaction: t}
	t.Realm.Spawn("IDBRequest", q)
	t.queue = append(t.queue, operation{q, run})
	return q
}

// EventParent implements [dom.ChildTarget].
func (q *request) EventParent() dom.Target {
	if q.source == nil {
		return nil
	}
	return q.transaction
}

func (q *request) succeed(result goja.Value) {
	q.done, q.result, q.failure = true, result, nil
	env.Window(q.Realm).Fire(q, domapi.NewEvent(q.Realm, "Event", "success"))
}

// fail reports whether no listener canceled the event.
func (q *request) fail(failure goja.Value) bool {
	q.done, q.result, q.failure = true, nil, failure
	e := domapi.NewEvent(q.Realm, "Event", "error")
	e.Bubbles, e.Cancelable = true, true
	return env.Window(q.Realm).Fire(q, e)
}

func requestMembers() js.Members {
	outcome := func(read func(*request) goja.Value) js.Member {
		return js.Get(func(r *js.Realm, q *request) js.Value {
			require(r, q.done, "InvalidStateError", "The request has not finished.")
			return read(q)
		})
	}
	return js.Members{
		"result": outcome(func(q *request) goja.Value { return js.OrUndefined(q.result) }),
		"error":  outcome(func(q *request) goja.Value { return cmp.Or(q.failure, goja.Null()) }),
		"source": js.Prop(func(q *request) goja.Value { return cmp.Or(q.source, goja.Null()) }),
		"transaction": js.Prop(func(q *request) goja.Value {
			if q.transaction == nil {
				return goja.Null()
			}
			return q.transaction.Object
		}),
		"readyState": js.Prop(func(q *request) string {
			if q.done {
				return "done"
			}
			return "pending"
		}),
	}
}
