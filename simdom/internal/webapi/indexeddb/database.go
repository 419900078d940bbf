package indexeddb

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A database does not exist for scripts while its version is 0.
type database struct {
	origin  env.StorageKey
	name    string
	version float64
	stores  []*store

	connections  []*connection
	transactions []*transaction // those that have not finished, oldest first
	openings     []*opening     // the first is under way
}

var databases = js.PerAgent[[]*database]()

func databaseNamed(r *js.Realm, name string) *database {
	origin, all := env.RequireStorage(r), databases.Of(r)
	for _, db := range *all {
		if db.origin == origin && db.name == name {
			return db
		}
	}
	*all = append(*all, &database{origin: origin, name: name})
	return (*all)[len(*all)-1]
}

// An opening is a request to open a database or to delete it.
type opening struct {
	request *request
	db      *database
	version float64 // 0 for the current one
	deletes bool
	// unblocked is set while it waits for the other connections to close.
	unblocked func()
}

func startOpening(o *opening, r *js.Realm) js.Value {
	o.request = &request{}
	r.Spawn("IDBOpenDBRequest", o.request)
	r.OnClose(o.end)
	o.db.openings = append(o.db.openings, o)
	if len(o.db.openings) == 1 {
		r.Host.Post(o.begin)
	}
	return o.request.Object
}

// end lets the next opening begin.
func (o *opening) end() {
	wasFirst := slices.Index(o.db.openings, o) == 0
	o.db.openings = without(o.db.openings, o)
	if wasFirst && len(o.db.openings) > 0 {
		o.db.openings[0].request.Realm.Host.Post(o.db.openings[0].begin)
	}
}

func (o *opening) begin() {
	if o.version == 0 {
		o.version = max(o.db.version, 1)
	}
	switch {
	case o.deletes:
		o.awaitOthers(goja.Null(), o.delete)
	case o.version > o.db.version:
		o.awaitOthers(o.version, o.upgrade)
	case o.version < o.db.version:
		o.fail("VersionError", "The requested version is less than the existing version.")
	default:
		o.succeed(connect(o.request.Realm, o.db))
	}
}

func (o *opening) succeed(c *connection) {
	o.end()
	o.request.succeed(c.Object)
}

func (o *opening) fail(exception, message string) {
	o.end()
	r := o.request.Realm
	r.Enter(func() { o.request.failure = r.Exception(exception, "%s", message) })
	o.request.fail(o.request.failure)
}

func emitVersions(target *domapi.Emitter, eventType string, old float64, next js.Value) {
	target.Emit("IDBVersionChangeEvent", eventType, js.Field("oldVersion", old), js.Field("newVersion", next), js.Field("dataLoss", "none"))
}

// awaitOthers asks the open connections to close, and calls then when they have.
func (o *opening) awaitOthers(next js.Value, then func()) {
	db := o.db
	for _, c := range db.connections {
		if !c.closing {
			emitVersions(&c.Emitter, "versionchange", db.version, next)
		}
	}
	o.request.Realm.Host.Post(func() {
		if slices.ContainsFunc(db.connections, func(c *connection) bool { return !c.closing }) {
			emitVersions(&o.request.Emitter, "blocked", db.version, next)
		}
		o.unblocked = then
		db.advance()
	})
}

// advance lets go on whatever waited for a transaction to finish or a connection to close.
func (db *database) advance() {
	for _, c := range db.connections {
		if c.closing && !slices.ContainsFunc(db.transactions, func(t *transaction) bool { return t.connection == c }) {
			db.connections = without(db.connections, c)
		}
	}
	for _, t := range db.transactions {
		t.schedule()
	}
	if len(db.connections) == 0 && len(db.openings) > 0 && db.openings[0].unblocked != nil {
		first := db.openings[0]
		first.request.Realm.Host.Post(first.unblocked)
		first.unblocked = nil
	}
}

func (o *opening) delete() {
	old := o.db.version
	o.db.version, o.db.stores = 0, nil
	o.end()
	o.request.done = true
	emitVersions(&o.request.Emitter, "success", old, goja.Null())
}

func (o *opening) upgrade() {
	old, c := o.db.version, connect(o.request.Realm, o.db)
	t := begin(c, versionChange, nil)
	assign(&t.journal, &o.db.version, o.version)
	assign(&t.journal, &c.version, o.version)
	c.upgrade = t
	t.finished = func(committed bool) {
		o.request.transaction = nil
		c.Realm.Host.Post(func() {
			if committed && !c.closing {
				o.succeed(c)
				return
			}
			c.close()
			o.fail("AbortError", "The version change transaction was aborted.")
		})
	}
	o.request.done, o.request.result, o.request.transaction = true, c.Object, t
	t.whileActive(func() { emitVersions(&o.request.Emitter, "upgradeneeded", old, o.version) })
	t.schedule()
}

func factoryMembers() js.Members {
	return js.Members{
		"open": js.Function(func(c js.Call) js.Value {
			name, version := c.Text(0), 0.0
			if c.Has(1) {
				version = c.InRange(c.Arg(1), 1<<53-1)
			}
			if c.Has(1) && version == 0 {
				panic(c.NewTypeError("The version provided must not be 0."))
			}
			return startOpening(&opening{db: databaseNamed(c.Realm, name), version: version}, c.Realm)
		}),
		"deleteDatabase": js.Function(func(c js.Call) js.Value {
			return startOpening(&opening{db: databaseNamed(c.Realm, c.Text(0)), deletes: true}, c.Realm)
		}),
		"cmp": js.Function(func(c js.Call) js.Value {
			c.Require(2)
			return compare(mustKey(c.Realm, c.Arg(0)), mustKey(c.Realm, c.Arg(1)))
		}),
		"databases": js.Function(func(c js.Call) js.Value {
			return c.Promised(func() js.Value {
				origin, found := env.RequireStorage(c.Realm), []js.Value{}
				for _, db := range *databases.Of(c.Realm) {
					if db.origin == origin && db.version > 0 {
						found = append(found, c.Record(js.Field("name", db.name), js.Field("version", db.version)))
					}
				}
				return found
			})
		}),
	}
}
