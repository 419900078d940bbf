package css

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// A tier is the rules that one kind of question needs.
type tier uint8

const (
	flowTier    tier = iota // whether an element is rendered, which every element is asked
	contentTier             // whether it has a ::before or an ::after
	fullTier
	tiers
)

func (of tier) takes(t traits) bool {
	return of == fullTier || t&[...]traits{flowTier: decidesFlow, contentTier: hasContent}[of] != 0
}

// An index finds the few selectors that may match an element.
type index struct {
	elements buckets
	pseudos  map[Pseudo]*buckets
	// detail is what an element's keys must show.
	detail       selector.Detail
	dependencies selector.Dependencies
}

// buckets hold the selectors of elements, or of one pseudo-element.
type buckets struct {
	// keyed holds each selector under a key that its element must have.
	keyed map[selector.Key][]entry
	// present has the keys of keyed, to spare most look-ups.
	present   selector.Filter
	universal []entry
	// These hold the selectors that may reach out of their tree.
	host, slotted, parts []entry
}

// An entry is one selector of one rule.
type entry struct {
	*selector.Complex
	rule *rule
	// sheet is nil in an index that documents share.
	sheet *attachment
	order int32
	// ancestors are keys that the element's ancestors must have, or zero.
	ancestors [2]selector.Key
}

// Chrome ignores the selectors past these bounds, and they bound our memory too.
const (
	// maxListLength counts the simple selectors that come before one in its list.
	maxListLength = 1 << 13
	// maxSelectors counts those of a sheet.
	maxSelectors = 1 << 18
)

// scopeRoot selects the element to which declarations directly in @scope apply.
var scopeRoot = &ruleSelectors{text: ":where(:scope)"}

func (x *index) addRules(c *content, sheet *attachment, of tier) {
	count := 0
	for order, r := range c.rules {
		if !of.takes(r.traits) {
			continue
		}
		selectors, length := r.selectors, 0
		if selectors == nil {
			selectors = scopeRoot
		}
		for _, s := range selectors.get() {
			if length >= maxListLength || count == maxSelectors {
				break
			}
			length, count = length+s.Length(), count+1
			x.add(entry{Complex: s, rule: r, sheet: sheet, order: int32(order)})
		}
		r.scope.addDependencies(&x.dependencies)
	}
}

func (x *index) add(e entry) {
	x.dependencies.Add(e.Complex, selector.Self)
	outer, inner, _ := strings.Cut(e.PseudoElement(), " ")
	switch outer {
	case "slotted":
		b := x.bucketsFor(Pseudo(inner))
		b.slotted = append(b.slotted, e)
		return
	case "part":
		b := x.bucketsFor(Pseudo(inner))
		b.parts = append(b.parts, e)
		return
	}
	b := x.bucketsFor(Pseudo(e.PseudoElement()))
	if e.MayMatchHost() {
		b.host = append(b.host, e)
	}
	e.ancestors = e.AncestorKeys()
	keys, detail := e.Keys()
	x.detail = max(x.detail, detail)
	if keys == nil {
		b.universal = append(b.universal, e)
	} else if b.keyed == nil {
		b.keyed = map[selector.Key][]entry{}
	}
	for _, k := range keys {
		b.keyed[k] = append(b.keyed[k], e)
		b.present.Add(k)
	}
}

// bucketsOf returns nil if the index has no selector for a pseudo-element.
func (x *index) bucketsOf(pseudo Pseudo) *buckets {
	if pseudo == "" {
		return &x.elements
	}
	return x.pseudos[pseudo]
}

func (x *index) bucketsFor(pseudo Pseudo) *buckets {
	if x.bucketsOf(pseudo) == nil {
		if x.pseudos == nil {
			x.pseudos = map[Pseudo]*buckets{}
		}
		x.pseudos[pseudo] = new(buckets)
	}
	return x.bucketsOf(pseudo)
}

// A lineage has the keys of an element and its ancestors.
type lineage struct {
	selector.Filter
	epoch, version uint64
}

func (d *Document) lineage(e Element) *lineage {
	n := e.Memo().annotate()
	if n.lineage == nil {
		n.lineage = new(lineage)
	}
	l := n.lineage
	if l.epoch == d.epoch && l.version == d.lineages {
		return l
	}
	*l = lineage{epoch: d.epoch, version: d.lineages}
	if p := asElement(e.ParentElement()); p != nil {
		l.Filter = d.lineage(p).Filter
	}
	var room [16]selector.Key
	for _, k := range selector.AppendKeys(room[:0], e, selector.NoAttributes) {
		l.Add(k)
	}
	return l
}
