package indexeddb

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
)

// A record is in a store or in an index. In a store both its keys are the same.
type record struct {
	key, primary *key
	value        *messaging.Snapshot
}

func compareRecords(a, b record) int {
	return cmp.Or(compare(a.key, b.key), compare(a.primary, b.primary))
}

// A table is what stores and indexes have in common.
type table struct {
	name    string
	path    *keyPath
	records []record // sorted
	deleted bool
}

// within returns the records in a range, as a part of the table's own list.
func (t *table) within(g keyRange) []record {
	start := sort.Search(len(t.records), func(i int) bool { return !g.below(t.records[i].key) })
	end := sort.Search(len(t.records), func(i int) bool { return g.above(t.records[i].key) })
	return t.records[start:max(start, end)]
}

func (t *table) insert(rec record) {
	i, _ := slices.BinarySearchFunc(t.records, rec, compareRecords)
	t.records = slices.Insert(t.records, i, rec)
}

func (t *table) remove(rec record) {
	if i, found := slices.BinarySearchFunc(t.records, rec, compareRecords); found {
		t.records = slices.Delete(t.records, i, i+1)
	}
}

// A journal has the steps that take changes back, oldest first.
type journal []func()

func (j *journal) note(undo func()) { *j = append(*j, undo) }

// rollBack takes back all but the first changes.
func (j *journal) rollBack(kept int) {
	for _, undo := range slices.Backward((*j)[kept:]) {
		undo()
	}
	*j = (*j)[:kept]
}

// assign changes a variable in a way that can be taken back.
func assign[T any](j *journal, variable *T, v T) {
	old := *variable
	*variable = v
	j.note(func() { *variable = old })
}

func (t *table) add(j *journal, rec record) {
	t.insert(rec)
	j.note(func() { t.remove(rec) })
}

func (t *table) drop(j *journal, rec record) {
	t.remove(rec)
	j.note(func() { t.insert(rec) })
}

type index struct {
	table
	unique, multiEntry bool
}

// keysOf returns the keys under which the index has a value.
func (x *index) keysOf(r *js.Realm, v goja.Value) []*key {
	found := x.path.evaluate(r, v)
	candidates := []goja.Value{found}
	if list, ok := found.(*goja.Object); ok && x.multiEntry && list.ClassName() == "Array" {
		candidates = r.List(list)
	}
	var keys []*key
	for _, candidate := range candidates {
		if k := toKey(r, candidate); k != nil {
			keys = append(keys, k)
		}
	}
	slices.SortFunc(keys, compare)
	return slices.CompactFunc(keys, func(a, b *key) bool { return compare(a, b) == 0 })
}

// enter adds a store's record, whose value is v.
func (x *index) enter(r *js.Realm, j *journal, rec record, v goja.Value) {
	for _, k := range x.keysOf(r, v) {
		require(r, !x.unique || len(x.within(only(k))) == 0, "ConstraintError", "A key is not unique in the index '"+x.name+"'.")
		x.add(j, record{k, rec.key, rec.value})
	}
}

type store struct {
	table
	autoIncrement bool
	generated     float64 // the greatest number that has been a key
	// indexes are those that scripts see. A new one is kept up to date only from
	// when the transaction gets to filling it, and is then one of the filled.
	indexes, filled []*index
}

// greatestGenerated is where a key generator ends.
const greatestGenerated = 1 << 53

// put stores a value, which is the store's own to change. A nil key is generated.
func (s *store) put(r *js.Realm, j *journal, k *key, v goja.Value, overwrite bool) *key {
	if k == nil {
		require(r, s.generated < greatestGenerated, "ConstraintError", "The key generator has reached its end.")
		k = &key{kind: numberKey, number: s.generated + 1}
		if s.path != nil {
			holder, name := s.path.holder(r, v)
			define(holder, name, k.value(r))
		}
	}
	if s.autoIncrement && k.kind == numberKey && k.number > s.generated {
		assign(j, &s.generated, math.Floor(k.number))
	}
	require(r, overwrite || len(s.within(only(k))) == 0, "ConstraintError", "Key already exists in the object store.")
	s.delete(r, j, only(k))
	rec := record{k, k, messaging.TakeSnapshot(r, v)}
	s.add(j, rec)
	for _, x := range s.filled {
		x.enter(r, j, rec, v)
	}
	return k
}

func (s *store) delete(r *js.Realm, j *journal, g keyRange) {
	for _, rec := range slices.Backward(s.within(g)) {
		for _, x := range s.filled {
			for _, k := range x.keysOf(r, messaging.Restore(r, rec.value)) {
				x.drop(j, record{k, rec.key, rec.value})
			}
		}
		s.drop(j, rec)
	}
}

func (s *store) clear(j *journal) {
	assign(j, &s.records, nil)
	for _, x := range s.filled {
		assign(j, &x.records, nil)
	}
}

func (s *store) fill(r *js.Realm, j *journal, x *index) {
	assign(j, &s.filled, with(s.filled, x))
	for _, rec := range s.records {
		x.enter(r, j, rec, messaging.Restore(r, rec.value))
	}
}

func (t *table) tableName() string { return t.name }

type namedTable interface {
	comparable
	tableName() string
}

// named returns the store or the index with a name, or nil.
func named[T namedTable](list []T, name string) (found T) {
	if i := slices.IndexFunc(list, func(t T) bool { return t.tableName() == name }); i >= 0 {
		found = list[i]
	}
	return found
}

func namesOf[T namedTable](r *js.Realm, list []T) js.Value {
	var names []string
	for _, t := range list {
		names = append(names, t.tableName())
	}
	return sortedNames(r, names)
}

// with and without leave a list as it is, for a journal to go back to.

func with[T any](list []T, item T) []T { return append(slices.Clip(list), item) }

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
}
