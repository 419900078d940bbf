package indexeddb

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A connection is the Go side of an IDBDatabase.
type connection struct {
	domapi.Emitter
	db      *database
	version float64
	stores  []*store     // as of its version
	upgrade *transaction // until that has finished
	closing bool
}

func connect(r *js.Realm, db *database) *connection {
	c := &connection{db: db, version: db.version, stores: db.stores}
	r.Spawn("IDBDatabase", c)
	db.connections = append(db.connections, c)
	r.OnClose(func() {
		for _, t := range db.transactions {
			if t.connection == c {
				t.abandon()
			}
		}
		c.close()
	})
	return c
}

func (c *connection) close() {
	c.closing = true
	c.db.advance()
}

// upgrading returns the transaction that may change the database's schema now, or throws.
func (c *connection) upgrading() *transaction {
	require(c.Realm, c.upgrade != nil, "InvalidStateError", "The database is not running a version change transaction.")
	c.upgrade.requireActive()
	return c.upgrade
}

func (c *connection) setStores(j *journal, stores []*store) {
	assign(j, &c.stores, stores)
	assign(j, &c.db.stores, stores)
}

func (c *connection) storeNamed(name string) *store {
	s := named(c.stores, name)
	require(c.Realm, s != nil, "NotFoundError", "One of the specified object stores was not found.")
	return s
}

func createStore(call js.Call, c *connection) js.Value {
	s := &store{table: table{name: call.Text(0), deleted: true}, autoIncrement: call.Options(1).Bool("autoIncrement")}
	if path := call.Options(1).Field("keyPath"); !js.IsNothing(path) {
		s.path = toKeyPath(c.Realm, path)
	}
	t := c.upgrading()
	s.path.check(c.Realm)
	require(c.Realm, named(c.stores, s.name) == nil, "ConstraintError", "An object store with the specified name already exists.")
	require(c.Realm, !s.autoIncrement || s.path == nil || !s.path.isList && s.path.paths[0] != "", "InvalidAccessError",
		"The autoIncrement option was set but the keyPath option was empty or an array.")
	assign(&t.journal, &s.deleted, false)
	c.setStores(&t.journal, with(c.stores, s))
	return t.handleOf(s, nil).object
}

func deleteStore(call js.Call, c *connection) {
	t, s := c.upgrading(), c.storeNamed(call.Text(0))
	assign(&t.journal, &s.deleted, true)
	assign(&t.journal, &s.indexes, nil)
	c.setStores(&t.journal, without(c.stores, s))
}

func openTransaction(call js.Call, c *connection) js.Value {
	call.Require(1)
	names := toKeyPath(c.Realm, call.Arg(0)).paths // Both are a string or a list of them.
	wanted := mode(call.Enum(call.Arg(1), string(readOnly), string(readWrite), string(versionChange)))
	durability := call.Enum(call.Options(2).Field("durability"), "default", "strict", "relaxed")
	require(c.Realm, c.upgrade == nil, "InvalidStateError", "A version change transaction is running.")
	require(c.Realm, !c.closing, "InvalidStateError", "The database connection is closing.")
	var scope []*store
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		scope = append(scope, c.storeNamed(name))
	}
	require(c.Realm, len(scope) > 0, "InvalidAccessError", "The storeNames parameter was empty.")
	if wanted == versionChange {
		panic(c.Realm.NewTypeError("The mode provided is not one of 'readonly' or 'readwrite'."))
	}
	t := begin(c, wanted, scope)
	t.durability, t.active = durability, true
	c.Realm.AfterMicrotasks(func() {
		t.active = false
		t.schedule()
	})
	return t.Object
}

func connectionMembers() js.Members {
	return js.Members{
		"name":              js.Prop(func(c *connection) string { return c.db.name }),
		"version":           js.Prop(func(c *connection) float64 { return c.version }),
		"objectStoreNames":  js.Get(func(r *js.Realm, c *connection) js.Value { return namesOf(r, c.stores) }),
		"close":             js.Action(func(_ js.Call, c *connection) { c.close() }),
		"createObjectStore": js.Method(createStore),
		"deleteObjectStore": js.Action(deleteStore),
		"transaction":       js.Method(openTransaction),
	}
}
