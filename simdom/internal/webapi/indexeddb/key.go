package indexeddb

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A keyKind is the type of a key. Kinds sort in this order.
type keyKind uint8

const (
	numberKey keyKind = iota
	dateKey
	stringKey
	binaryKey
	arrayKey
)

// A key belongs to no realm. Where one may be absent, it is nil.
type key struct {
	kind   keyKind
	number float64
	text   goja.String
	bytes  string
	items  []*key
}

func compare(a, b *key) int {
	switch {
	case a.kind != b.kind:
		return cmp.Compare(a.kind, b.kind)
	case a.kind == stringKey:
		return cmp.Compare(a.text.CompareTo(b.text), 0)
	case a.kind == binaryKey:
		return cmp.Compare(a.bytes, b.bytes)
	case a.kind == arrayKey:
		return slices.CompareFunc(a.items, b.items, compare)
	}
	return cmp.Compare(a.number, b.number)
}

// toKey returns nil for a value that is no key. The arrays are those that it is within.
func toKey(r *js.Realm, v goja.Value, within ...*goja.Object) *key {
	o, isObject := v.(*goja.Object)
	switch {
	case v == nil:
	case goja.IsString(v):
		return &key{kind: stringKey, text: v.(goja.String)}
	case goja.IsNumber(v) && !goja.IsNaN(v):
		return &key{kind: numberKey, number: v.ToFloat()}
	case !isObject || slices.Contains(within, o):
	case o.ClassName() == "Date":
		if ms := r.Invoke(o, "getTime"); !goja.IsNaN(ms) {
			return &key{kind: dateKey, number: ms.ToFloat()}
		}
	case o.ClassName() == "Array":
		r.CheckDepth(len(within))
		k := &key{kind: arrayKey}
		for i := range o.Get("length").ToInteger() {
			item := toKey(r, o.GetIdx(i), append(within, o)...)
			if item == nil {
				return nil
			}
			k.items = append(k.items, item)
		}
		return k
	default:
		if data, ok := r.BytesOf(o); ok {
			return &key{kind: binaryKey, bytes: string(data)}
		}
	}
	return nil
}

func mustKey(r *js.Realm, v goja.Value) *key {
	k := toKey(r, v)
	require(r, k != nil, "DataError", "The parameter is not a valid key.")
	return k
}

// value is undefined for nil.
func (k *key) value(r *js.Realm) goja.Value {
	switch {
	case k == nil:
		return goja.Undefined()
	case k.kind == dateKey:
		return r.NewBuiltin("Date", r.ToValue(k.number))
	case k.kind == stringKey:
		return k.text
	case k.kind == binaryKey:
		return r.ToJS(r.BufferFrom(k.bytes))
	case k.kind == arrayKey:
		var items []js.Value
		for _, item := range k.items {
			items = append(items, item.value(r))
		}
		return r.ToJS(items)
	}
	return r.ToValue(k.number)
}

// A keyRange has no bound where that is nil.
type keyRange struct {
	lower, upper         *key
	lowerOpen, upperOpen bool
}

func only(k *key) keyRange { return keyRange{lower: k, upper: k} }

func (g keyRange) below(k *key) bool {
	return g.lower != nil && (compare(k, g.lower) < 0 || g.lowerOpen && compare(k, g.lower) == 0)
}

func (g keyRange) above(k *key) bool {
	return g.upper != nil && (compare(k, g.upper) > 0 || g.upperOpen && compare(k, g.upper) == 0)
}

// toRange takes a range or a key.
func toRange(r *js.Realm, v goja.Value) keyRange {
	if g, ok := js.As[keyRange](r, v); ok {
		return g
	}
	return only(mustKey(r, v))
}

// toQuery is toRange that takes nothing for all keys.
func toQuery(r *js.Realm, v goja.Value) keyRange {
	if js.IsNothing(v) {
		return keyRange{}
	}
	return toRange(r, v)
}

func rangeBinding() js.Binding {
	factory := func(arguments int, read func(c js.Call, first *key) keyRange) js.Member {
		return js.Function(func(c js.Call) js.Value {
			c.Require(arguments)
			return c.Create("IDBKeyRange", read(c, mustKey(c.Realm, c.Arg(0))))
		})
	}
	return js.Binding{
		Statics: js.Members{
			"only":       factory(1, func(_ js.Call, k *key) keyRange { return only(k) }),
			"lowerBound": factory(1, func(c js.Call, k *key) keyRange { return keyRange{k, nil, c.Bool(1), true} }),
			"upperBound": factory(1, func(c js.Call, k *key) keyRange { return keyRange{nil, k, true, c.Bool(1)} }),
			"bound": factory(2, func(c js.Call, k *key) keyRange {
				g := keyRange{k, mustKey(c.Realm, c.Arg(1)), c.Bool(2), c.Bool(3)}
				require(c.Realm, !g.above(g.lower) && !g.below(g.upper), "DataError", "The range is empty.")
				return g
			}),
		},
		Members: js.Members{
			"lower":     js.Get(func(r *js.Realm, g keyRange) js.Value { return g.lower.value(r) }),
			"upper":     js.Get(func(r *js.Realm, g keyRange) js.Value { return g.upper.value(r) }),
			"lowerOpen": js.Prop(func(g keyRange) bool { return g.lowerOpen }),
			"upperOpen": js.Prop(func(g keyRange) bool { return g.upperOpen }),
			"includes": js.Method(func(c js.Call, g keyRange) js.Value {
				c.Require(1)
				k := mustKey(c.Realm, c.Arg(0))
				return !g.below(k) && !g.above(k)
			}),
		},
	}
}
