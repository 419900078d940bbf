package selector

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Key is a hash of a tag, id, class or attribute, by which an index finds the
// few selectors that may match an element. It ignores case, for quirks mode.
type Key uint32

// The keys from which those of each kind are made, by [Key.With].
const (
	TagKey Key = iota + 1
	IDKey
	ClassKey
	AttributeKey
)

// With mixes text into a key, by FNV-1a.
func (k Key) With(text string) Key {
	k *= 2166136261
	for i := range len(text) {
		k = (k ^ Key(text[i]|0x20)) * 16777619
	}
	return k
}

// withValue is With for the value of an attribute, which may be long. Its end tells most apart.
func (k Key) withValue(value string) Key { return k.With(value[max(len(value)-16, 0):]) }

// A Filter is a Bloom filter of keys.
type Filter [8]uint64

// Add adds a key.
func (f *Filter) Add(k Key) { f[k>>29] |= 1 << (k >> 23 & 63) }

// MayHave is false only for a key that was not added.
func (f *Filter) MayHave(k Key) bool { return f[k>>29]&(1<<(k>>23&63)) != 0 }

// A Detail says how much of an element's attributes its keys must show.
type Detail uint8

// The details. Tags, ids and classes are always shown.
const (
	NoAttributes Detail = iota
	AttributeNames
	AttributeValues
)

// AppendKeys appends the keys of e.
func AppendKeys(keys []Key, e Element, detail Detail) []Key {
	keys = append(keys, TagKey.With(e.LocalName()))
	for i := range e.AttrCount() {
		name, value := e.AttrAt(i)
		switch name {
		case "id":
			keys = append(keys, IDKey.With(value))
		case "class":
			for class := range syntax.Words(value) {
				keys = append(keys, ClassKey.With(class))
			}
		}
		if detail == NoAttributes {
			continue
		}
		k := AttributeKey.With(name)
		keys = append(keys, k)
		if detail == AttributeValues {
			keys = append(keys, k.withValue(value))
		}
	}
	return keys
}

// A rarity ranks the kinds of keys by how few elements have one.
type rarity uint8

const (
	noKey rarity = iota
	byAttribute
	byTag
	byValue
	byClass
	byID
)

// key returns a key that an element needs to match s, and the detail that shows it.
func (s *simple) key() (Key, rarity, Detail) {
	switch {
	case s.kind == isID:
		return IDKey.With(s.name), byID, NoAttributes
	case s.kind == isClass:
		return ClassKey.With(s.name), byClass, NoAttributes
	case s.kind == isType:
		return TagKey.With(s.name), byTag, NoAttributes
	case s.kind != isAttribute || s.anyPrefix:
		return 0, noKey, NoAttributes
	case s.operator == '=':
		return AttributeKey.With(s.name).withValue(s.value), byValue, AttributeValues
	}
	return AttributeKey.With(s.name), byAttribute, AttributeNames
}

// rarestKey returns the best of the keys of c's simple selectors that need no more than a detail.
func (c *compound) rarestKey(most Detail) (best Key, rank rarity, detail Detail) {
	for i := range c.tests {
		if k, r, d := c.tests[i].key(); r >= rank && d <= most {
			best, rank, detail = k, r, d
		}
	}
	return best, rank, detail
}

// maxAlternatives bounds the search for keys in :is and &, whose lists multiply as rules nest.
const maxAlternatives = 64

// Keys returns keys of which an element needs one to match c, or nil, and the detail that shows them.
func (c *Complex) Keys() ([]Key, Detail) {
	search := keySearch{budget: maxAlternatives}
	if !search.add(c.first, noKey) {
		return nil, NoAttributes
	}
	slices.Sort(search.keys)
	return slices.Compact(search.keys), search.detail
}

type keySearch struct {
	keys   []Key
	detail Detail
	budget int
}

// add reports whether it has found keys for c that are all rarer than a rank.
func (s *keySearch) add(c *compound, floor rarity) bool {
	k, rank, detail := c.rarestKey(AttributeValues)
	if rank <= byTag && s.addAlternatives(c, max(rank, floor)) {
		return true
	}
	if rank > floor {
		s.keys, s.detail = append(s.keys, k), max(s.detail, detail)
	}
	return rank > floor
}

// addAlternatives is add for the selectors in c's first :is.
func (s *keySearch) addAlternatives(c *compound, floor rarity) bool {
	i := slices.IndexFunc(c.tests, func(t simple) bool { return t.kind == isAny })
	if i < 0 || len(c.tests[i].list) == 0 {
		return false
	}
	known := len(s.keys)
	for _, alternative := range c.tests[i].list {
		s.budget--
		if s.budget < 0 || !s.add(alternative.first, floor) {
			s.keys = s.keys[:known]
			return false
		}
	}
	return true
}

// AncestorKeys returns keys that the ancestors of a match must have, or zeros.
func (c *Complex) AncestorKeys() (keys [2]Key) {
	n := 0
	for at := c.first; at.next != nil && n < len(keys); at = at.next {
		if k, rank, _ := at.next.rarestKey(NoAttributes); rank != noKey && at.relation <= parent {
			keys[n] = k
			n++
		}
	}
	return keys
}

// MayMatchHost is a quick test that lets through all that [Matcher.MatchesHost] matches.
func (c *Complex) MayMatchHost() bool {
	if c.first.next != nil || len(c.first.tests) == 0 {
		return false
	}
	kind := c.first.tests[0].kind
	return kind == isHost || kind == isHostContext || kind == isScope || kind == isAny
}
