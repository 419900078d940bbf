package indexeddb

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
)

// copyOf clones a value that is to be stored. Its getters may make no requests.
func (t *transaction) copyOf(v goja.Value) goja.Value {
	t.active = false
	defer func() { t.active = true }()
	return messaging.Restore(t.Realm, messaging.TakeSnapshot(t.Realm, v))
}

// keyWithin returns the key that a value has at the store's path, or nil if one can be generated.
func (s *store) keyWithin(r *js.Realm, v goja.Value) *key {
	if found := s.path.evaluate(r, v); found != nil {
		return mustKey(r, found)
	}
	require(r, s.autoIncrement, "DataError", "Evaluating the object store's key path did not yield a value.")
	holder, _ := s.path.holder(r, v)
	require(r, holder != nil, "DataError", "A generated key could not be inserted into the value.")
	return nil
}

func write(overwrite bool) js.Member {
	return js.Method(func(c js.Call, h *handle) js.Value {
		c.Require(1)
		h.requireWritable()
		r, s, t := c.Realm, h.store, h.transaction
		require(r, s.path == nil || !c.Has(1), "DataError", "The object store uses in-line keys and the key parameter was provided.")
		require(r, s.path != nil || s.autoIncrement || c.Has(1), "DataError", "The object store uses out-of-line keys and no key was provided.")
		var k *key
		if c.Has(1) {
			k = mustKey(r, c.Arg(1))
		}
		v := t.copyOf(c.Arg(0))
		if s.path != nil {
			k = s.keyWithin(r, v)
		}
		return h.ask(func() js.Value { return s.put(r, &t.journal, k, v, overwrite).value(r) })
	})
}

func (h *handle) indexNamed(name string) *index {
	x := named(h.store.indexes, name)
	require(h.transaction.Realm, x != nil, "NotFoundError", "The specified index was not found.")
	return x
}

// inTurn queues work that has no request.
func (t *transaction) inTurn(work func()) {
	t.queue = append(t.queue, operation{run: func() js.Value {
		work()
		return nil
	}})
}

func createIndex(c js.Call, h *handle) js.Value {
	c.Require(2)
	r, s := c.Realm, h.store
	x := &index{table{name: c.Text(0), path: toKeyPath(r, c.Arg(1)), deleted: true}, c.Options(2).Bool("unique"), c.Options(2).Bool("multiEntry")}
	j := h.upgrading()
	require(r, named(s.indexes, x.name) == nil, "ConstraintError", "An index with the specified name already exists.")
	x.path.check(r)
	require(r, !x.multiEntry || !x.path.isList, "InvalidAccessError", "The keyPath argument was an array and the multiEntry option is true.")
	assign(j, &x.deleted, false)
	assign(j, &s.indexes, with(s.indexes, x))
	h.transaction.inTurn(func() { s.fill(r, j, x) })
	return h.transaction.handleOf(s, x).object
}

func deleteIndex(c js.Call, h *handle) {
	j, s, x := h.upgrading(), h.store, h.indexNamed(c.Text(0))
	assign(j, &x.deleted, true)
	assign(j, &s.indexes, without(s.indexes, x))
	h.transaction.inTurn(func() { assign(j, &s.filled, without(s.filled, x)) })
}

// deletion returns the operation that deletes a range from the handle's store.
func (h *handle) deletion(g keyRange) func() js.Value {
	return func() js.Value {
		h.store.delete(h.transaction.Realm, &h.transaction.journal, g)
		return nil
	}
}

func storeMembers() js.Members {
	return tableMembers(func(h *handle, name string) bool { return named(h.transaction.stores(), name) != nil }).With(js.Members{
		"transaction":   js.Prop(func(h *handle) goja.Value { return h.transaction.Object }),
		"autoIncrement": js.Prop(func(h *handle) bool { return h.store.autoIncrement }),
		"indexNames":    js.Get(func(r *js.Realm, h *handle) js.Value { return namesOf(r, h.store.indexes) }),
		"add":           write(false),
		"put":           write(true),
		"createIndex":   js.Method(createIndex),
		"deleteIndex":   js.Action(deleteIndex),
		"delete": js.Method(func(c js.Call, h *handle) js.Value {
			c.Require(1)
			h.requireWritable()
			return h.ask(h.deletion(toRange(c.Realm, c.Arg(0))))
		}),
		"clear": js.Method(func(_ js.Call, h *handle) js.Value {
			h.requireWritable()
			return h.ask(func() js.Value {
				h.store.clear(&h.transaction.journal)
				return nil
			})
		}),
		"index": js.Method(func(c js.Call, h *handle) js.Value {
			h.requireExisting()
			require(c.Realm, !h.transaction.over, "InvalidStateError", "The transaction has finished.")
			return h.transaction.handleOf(h.store, h.indexNamed(c.Text(0))).object
		}),
	})
}
