package indexeddb

import (
	"math"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
)

// A handle is the Go side of an IDBObjectStore or an IDBIndex: a table as one transaction has it.
type handle struct {
	*table
	transaction *transaction
	store       *store
	index       *index // nil for a store
	object      *goja.Object
}

func (t *transaction) handleOf(s *store, x *index) *handle {
	h, className := &handle{table: &s.table, transaction: t, store: s, index: x}, "IDBObjectStore"
	if x != nil {
		h.table, className = &x.table, "IDBIndex"
	}
	if t.handles[h.table] == nil {
		h.object = t.Realm.Create(className, h)
		t.handles[h.table] = h
	}
	return t.handles[h.table]
}

func (h *handle) requireExisting() {
	require(h.transaction.Realm, !h.deleted && !h.store.deleted, "InvalidStateError", "The object store or the index has been deleted.")
}

func (h *handle) requireReadable() {
	h.requireExisting()
	h.transaction.requireActive()
}

func (h *handle) requireWritable() {
	h.requireReadable()
	require(h.transaction.Realm, h.transaction.mode != readOnly, "ReadOnlyError", "The transaction is read-only.")
}

// upgrading returns the journal of a transaction that may change the table's schema now, or throws.
func (h *handle) upgrading() *journal {
	t := h.transaction
	require(t.Realm, t.mode == versionChange, "InvalidStateError", "The database is not running a version change transaction.")
	h.requireReadable()
	return &t.journal
}

func (h *handle) ask(run func() js.Value) js.Value {
	return h.transaction.request(h.object, run).Object
}

// A view turns a record into a request's result.
type view func(r *js.Realm, rec record) js.Value

func valueOf(r *js.Realm, rec record) js.Value   { return messaging.Restore(r, rec.value) }
func primaryOf(r *js.Realm, rec record) js.Value { return rec.primary.value(r) }
func wholeOf(r *js.Realm, rec record) js.Value   { return r.Create("IDBRecord", rec) }

func recordMembers() js.Members {
	return js.Members{
		"key":        js.Cached(func(r *js.Realm, rec record) js.Value { return rec.key.value(r) }),
		"primaryKey": js.Cached(primaryOf),
		"value":      js.Cached(valueOf),
	}
}

func getFirst(as view) js.Member {
	return js.Method(func(c js.Call, h *handle) js.Value {
		c.Require(1)
		h.requireReadable()
		wanted := toRange(c.Realm, c.Arg(0))
		return h.ask(func() js.Value {
			if found := h.within(wanted); len(found) > 0 {
				return as(c.Realm, found[0])
			}
			return nil
		})
	})
}

// isOptions tells a dictionary from a key or a range.
func isOptions(r *js.Realm, v goja.Value) bool {
	o, ok := v.(*goja.Object)
	if !ok || r.ClassOf(o) != nil {
		return false
	}
	_, isBytes := r.BytesOf(o)
	return o.ClassName() == "Object" && !isBytes
}

func getAll(as view) js.Member {
	return js.Method(func(c js.Call, h *handle) js.Value {
		query, count, way := c.Arg(0), c.Arg(1), forward
		if options := c.Options(0); isOptions(c.Realm, query) {
			query, count, way = options.Field("query"), js.OrUndefined(options.Field("count")), toDirection(c.Realm, options.Field("direction"))
		}
		most := 0
		if !goja.IsUndefined(count) {
			most = int(min(c.InRange(count, math.MaxUint32), math.MaxInt32))
		}
		h.requireReadable()
		at := position{within: toQuery(c.Realm, query), direction: way}
		return h.ask(func() js.Value {
			found := []js.Value{}
			for (most == 0 || len(found) < most) && at.move(h.table, nil, nil) {
				found = append(found, as(c.Realm, at.record))
			}
			return found
		})
	})
}

// tableMembers are those that stores and indexes share.
func tableMembers(isTaken func(h *handle, name string) bool) js.Members {
	return js.Members{
		"name": js.TextProp(func(h *handle) string { return h.name }, func(h *handle, name string) {
			j := h.upgrading()
			require(h.transaction.Realm, name == h.name || !isTaken(h, name), "ConstraintError", "The name is taken.")
			assign(j, &h.name, name)
		}),
		"keyPath":       js.Cached(func(_ *js.Realm, h *handle) js.Value { return h.path.value() }),
		"get":           getFirst(valueOf),
		"getKey":        getFirst(primaryOf),
		"getAll":        getAll(valueOf),
		"getAllKeys":    getAll(primaryOf),
		"getAllRecords": getAll(wholeOf),
		"openCursor":    openCursor(true),
		"openKeyCursor": openCursor(false),
		"count": js.Method(func(c js.Call, h *handle) js.Value {
			h.requireReadable()
			wanted := toQuery(c.Realm, c.Arg(0))
			return h.ask(func() js.Value { return len(h.within(wanted)) })
		}),
	}
}

func indexMembers() js.Members {
	return tableMembers(func(h *handle, name string) bool { return named(h.store.indexes, name) != nil }).With(js.Members{
		"objectStore": js.Prop(func(h *handle) goja.Value { return h.transaction.handleOf(h.store, nil).object }),
		"unique":      js.Prop(func(h *handle) bool { return h.index.unique }),
		"multiEntry":  js.Prop(func(h *handle) bool { return h.index.multiEntry }),
	})
}
