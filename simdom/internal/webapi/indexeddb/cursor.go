package indexeddb

import (
	"math"
	"sort"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

type direction string

const (
	forward        direction = "next"
	forwardUnique  direction = "nextunique"
	backward       direction = "prev"
	backwardUnique direction = "prevunique"
)

func toDirection(r *js.Realm, v goja.Value) direction {
	return direction(r.Enum(v, string(forward), string(forwardUnique), string(backward), string(backwardUnique)))
}

// sign turns a comparison into one in which further on is greater.
func (d direction) sign() int {
	if d == backward || d == backwardUnique {
		return -1
	}
	return 1
}

func (d direction) skipsDuplicates() bool { return d == forwardUnique || d == backwardUnique }

// A position is a place among the records of a range. Its record is empty before the first and after the last.
type position struct {
	record
	within    keyRange
	direction direction
}

// move goes to the next record that is not short of the keys, which may be nil. It reports whether there is one.
func (p *position) move(t *table, k, primary *key) bool {
	sign := p.direction.sign()
	reached := func(rec record) bool {
		switch {
		case primary != nil:
			return sign*compareRecords(rec, record{key: k, primary: primary}) >= 0
		case k != nil:
			return sign*compare(rec.key, k) >= 0
		case p.key == nil:
			return true
		case p.direction.skipsDuplicates():
			return sign*compare(rec.key, p.key) > 0
		}
		return sign*compareRecords(rec, p.record) > 0
	}
	records := t.within(p.within)
	nth := func(i int) record {
		if sign < 0 {
			return records[len(records)-1-i]
		}
		return records[i]
	}
	i := sort.Search(len(records), func(i int) bool { return reached(nth(i)) })
	if i == len(records) {
		p.record = record{}
		return false
	}
	p.record = nth(i)
	if p.direction == backwardUnique {
		p.record = t.within(only(p.key))[0]
	}
	return true
}

// A cursor is the Go side of an IDBCursor.
type cursor struct {
	position
	source    *handle
	request   *request
	object    *goja.Object
	withValue bool
	resting   bool // on a record, and not on its way to the next
	// seen has the record's parts that a script has read.
	seen map[string]js.Value
}

func openCursor(withValue bool) js.Member {
	return js.Method(func(c js.Call, h *handle) js.Value {
		u := &cursor{position: position{direction: toDirection(c.Realm, c.Arg(1))}, source: h, withValue: withValue}
		h.requireReadable()
		u.within = toQuery(c.Realm, c.Arg(0))
		className := "IDBCursor"
		if withValue {
			className = "IDBCursorWithValue"
		}
		u.object = c.Create(className, u)
		u.request = h.transaction.request(h.object, u.moving(1, nil, nil))
		return u.request.Object
	})
}

// moving returns the operation that moves the cursor some number of times.
func (u *cursor) moving(times float64, k, primary *key) func() js.Value {
	return func() js.Value {
		u.seen = map[string]js.Value{}
		for ; times > 0; times-- {
			if !u.move(u.source.table, k, primary) {
				return goja.Null()
			}
		}
		u.resting = true
		return u.object
	}
}

func (u *cursor) moveOn(times float64, k, primary *key) {
	t := u.source.transaction
	u.resting, u.request.done = false, false
	t.queue = append(t.queue, operation{u.request, u.moving(times, k, primary)})
}

func (u *cursor) requireUsable() {
	u.source.transaction.requireActive()
	u.source.requireExisting()
}

func (u *cursor) requireResting() {
	u.requireUsable()
	require(u.request.Realm, u.resting, "InvalidStateError", "The cursor is being iterated or has iterated past its end.")
}

func (u *cursor) requireWritable() {
	u.source.transaction.requireActive()
	require(u.request.Realm, u.source.transaction.mode != readOnly, "ReadOnlyError", "The transaction is read-only.")
	u.requireResting()
	require(u.request.Realm, u.withValue, "InvalidStateError", "The cursor is a key cursor.")
}

func (u *cursor) requireFurther(comparison int) {
	require(u.request.Realm, u.direction.sign()*comparison > 0, "DataError", "The parameter is not beyond the cursor's position.")
}

func cursorPart(name string, as view) js.Member {
	return js.Get(func(r *js.Realm, u *cursor) js.Value {
		if u.key != nil && u.seen[name] == nil {
			u.seen[name] = as(r, u.record)
		}
		return u.seen[name]
	})
}

func cursorValueMembers() js.Members { return js.Members{"value": cursorPart("value", valueOf)} }

func updateAtCursor(c js.Call, u *cursor) js.Value {
	c.Require(1)
	u.requireWritable()
	r, s, t, k := c.Realm, u.source.store, u.source.transaction, u.primary
	v := t.copyOf(c.Arg(0))
	if s.path != nil {
		require(r, compare(mustKey(r, s.path.evaluate(r, v)), k) == 0, "DataError", "The value's key differs from the cursor's.")
	}
	return t.request(u.object, func() js.Value { return s.put(r, &t.journal, k, v, true).value(r) }).Object
}

func cursorMembers() js.Members {
	return js.Members{
		"source":     js.Prop(func(u *cursor) goja.Value { return u.source.object }),
		"request":    js.Prop(func(u *cursor) goja.Value { return u.request.Object }),
		"direction":  js.Prop(func(u *cursor) string { return string(u.direction) }),
		"key":        cursorPart("key", func(r *js.Realm, rec record) js.Value { return rec.key.value(r) }),
		"primaryKey": cursorPart("primaryKey", primaryOf),
		"update":     js.Method(updateAtCursor),
		"delete": js.Method(func(_ js.Call, u *cursor) js.Value {
			u.requireWritable()
			return u.source.transaction.request(u.object, u.source.deletion(only(u.primary))).Object
		}),
		"advance": js.Action(func(c js.Call, u *cursor) {
			times := c.InRange(c.Arg(0), math.MaxUint32)
			if times == 0 {
				panic(c.NewTypeError("A count argument with value 0 (zero) was supplied, must be greater than 0."))
			}
			u.requireResting()
			u.moveOn(times, nil, nil)
		}),
		"continue": js.Action(func(c js.Call, u *cursor) {
			u.requireResting()
			var k *key
			if c.Has(0) {
				k = mustKey(c.Realm, c.Arg(0))
				u.requireFurther(compare(k, u.key))
			}
			u.moveOn(1, k, nil)
		}),
		"continuePrimaryKey": js.Action(func(c js.Call, u *cursor) {
			u.requireUsable()
			require(c.Realm, u.source.index != nil && !u.direction.skipsDuplicates(), "InvalidAccessError", "The cursor does not go through an index's duplicates.")
			u.requireResting()
			target := record{key: mustKey(c.Realm, c.Arg(0)), primary: mustKey(c.Realm, c.Arg(1))}
			u.requireFurther(compareRecords(target, u.record))
			u.moveOn(1, target.key, target.primary)
		}),
	}
}
