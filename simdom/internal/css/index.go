package css

import (
	"slices"

	lex "github.com/tdewolff/parse/v2/css"
)

// An index finds the few selectors that may match an element.
type index struct {
	// keyed holds each selector under a key that its element must have.
	keyed map[key][]entry
	// present has the keys of keyed, to spare most look-ups.
	present   filter
	universal []entry
	// crossing holds the selectors that may reach out of their tree or into a
	// pseudo-element: :host, ::slotted, ::part and ::details-content.
	crossing      []entry
	hasAttributes bool
}

// An entry is one selector of one rule.
type entry struct {
	*chain
	rule         *rule
	sheet, order int32
	// ancestors are keys that the element's ancestors must have, or zero.
	ancestors [2]key
}

// A key is a hash of a tag, id, class or attribute. It ignores case, for quirks mode.
type key uint32

const (
	tagKey key = iota + 1
	idKey
	classKey
	attributeKey
)

// with mixes text into a key, by FNV-1a.
func (k key) with(text string) key {
	k *= 2166136261
	for i := range len(text) {
		k = (k ^ key(text[i]|0x20)) * 16777619
	}
	return k
}

// A filter is a Bloom filter of keys.
type filter [8]uint64

func (f *filter) add(k key) { f[k>>29] |= 1 << (k >> 23 & 63) }

func (f *filter) mayHave(k key) bool { return f[k>>29]&(1<<(k>>23&63)) != 0 }

// appendKeys appends the keys of e, those of attributes only if asked.
func appendKeys(keys []key, e Element, attributes bool) []key {
	keys = append(keys, tagKey.with(e.LocalName()))
	for i := range e.AttrCount() {
		name, value := e.AttrAt(i)
		switch name {
		case "id":
			keys = append(keys, idKey.with(value))
		case "class":
			for class, rest := nextWord(value); class != ""; class, rest = nextWord(rest) {
				keys = append(keys, classKey.with(class))
			}
		}
		if attributes {
			k := attributeKey.with(name)
			keys = append(keys, k, k.with(value))
		}
	}
	return keys
}

// bestKey returns the key that is likely to be the rarest of those that an
// element needs to match c, and how good it is: 0 if there is none.
func (c *compound) bestKey() (best key, quality int) {
	for i := range c.tests {
		k, q := key(0), 0
		switch s := &c.tests[i]; {
		case s.kind == isID:
			k, q = idKey.with(s.name), 5
		case s.kind == isClass:
			k, q = classKey.with(s.name), 4
		case s.kind == isAttribute && s.operator == lex.DelimToken:
			k, q = attributeKey.with(s.name).with(s.value), valueQuality
		case s.kind == isAttribute:
			k, q = attributeKey.with(s.name), presenceQuality
		case s.kind == isType:
			k, q = tagKey.with(s.name), 2
		}
		if q > 0 && q >= quality {
			best, quality = k, q
		}
	}
	return best, quality
}

const presenceQuality, valueQuality = 1, 3

func isAttributeKey(quality int) bool { return quality == presenceQuality || quality == valueQuality }

func (c *chain) ancestorKeys() (keys [2]key) {
	n := 0
	for at := c.first; at.next != nil && n < len(keys); at = at.next {
		if k, quality := at.next.bestKey(); quality > 0 && !isAttributeKey(quality) && at.relation <= parent {
			keys[n] = k
			n++
		}
	}
	return keys
}

// maySelectHost is a quick test that lets through all that [matcher.matchesHost] matches.
func (c *compound) maySelectHost() bool {
	if c.next != nil || len(c.tests) == 0 {
		return false
	}
	kind := c.tests[0].kind
	return kind == isHost || kind == isHostContext || kind == isScope || kind == isAny
}

func newIndex(sheets []*content, of tier) *index {
	x := &index{keyed: map[key][]entry{}}
	for sheet, c := range sheets {
		for order, r := range c.rules {
			if len(r.declarations[of]) == 0 {
				continue
			}
			for _, selector := range r.selectors {
				x.add(entry{chain: selector, rule: r, sheet: int32(sheet), order: int32(order)})
			}
		}
	}
	return x
}

func (x *index) add(e entry) {
	if e.pseudo != nil {
		if name := e.pseudo.name; name == "slotted" || name == "part" || name == "details-content" {
			x.crossing = append(x.crossing, e)
		}
		return
	}
	if e.first.maySelectHost() {
		x.crossing = append(x.crossing, e)
	}
	e.ancestors = e.ancestorKeys()
	budget := maxAlternatives
	keys := x.keysFor(e.first, &budget)
	if keys == nil {
		x.universal = append(x.universal, e)
	}
	slices.Sort(keys)
	for _, k := range slices.Compact(keys) {
		x.keyed[k] = append(x.keyed[k], e)
		x.present.add(k)
	}
}

// maxAlternatives bounds the search for keys in :is and &, whose lists multiply as rules nest.
const maxAlternatives = 64

// keysFor returns keys of which an element needs one to match c, or nil.
func (x *index) keysFor(c *compound, budget *int) []key {
	if k, quality := c.bestKey(); quality > 0 {
		x.hasAttributes = x.hasAttributes || isAttributeKey(quality)
		return []key{k}
	}
	i := slices.IndexFunc(c.tests, func(s simple) bool { return s.kind == isAny })
	if i < 0 {
		return nil
	}
	var keys []key
	for _, alternative := range c.tests[i].list {
		if *budget--; *budget < 0 {
			return nil
		}
		more := x.keysFor(alternative.first, budget)
		if more == nil {
			return nil
		}
		keys = append(keys, more...)
	}
	return keys
}

// lineage returns the keys of e and its ancestors.
func (d *Document) lineage(e Element) *filter {
	m := d.memo(e)
	if !m.learn(knowsLineage) {
		return &m.notes.lineage
	}
	f := &m.annotate().lineage
	*f = filter{}
	if p := e.ParentElement(); p != nil {
		*f = *d.lineage(p)
	}
	var room [16]key
	for _, k := range appendKeys(room[:0], e, false) {
		f.add(k)
	}
	return f
}
