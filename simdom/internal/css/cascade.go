package css

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// A computed is the style that some blocks give below one parent. Elements that
// are styled alike share one. Its values are worked out as they are asked for.
type computed struct {
	doc    *Document
	id     uint64
	parent *computed
	blocks []applied // the weakest first
	kind   elementKind
	traits traits
	// hasEffects is set if the style, or an ancestor's, has values from animations.
	hasEffects bool
	// element is set if the style is that of one element alone.
	element Element
	// declaring is the nearest of itself and its ancestors that declares custom properties.
	declaring *computed
	variables *variables
	// customNames lists the custom properties, once a script has asked.
	customNames []string

	cascaded bool
	winners  []winner
	decided  propertySet
	style    *Style
	adjusted
}

// A winner is the declaration that decides a property.
type winner struct {
	property    *property.Property
	declaration *property.Declaration
	from        *applied
}

type propertySet [property.Limit / 64]uint64

func (s *propertySet) add(p *property.Property)      { s[p.ID/64] |= 1 << (p.ID % 64) }
func (s *propertySet) has(p *property.Property) bool { return s[p.ID/64]&(1<<(p.ID%64)) != 0 }

// computed returns the style of e, with its animations.
func (d *Document) computed(e Element) *computed {
	m := d.memo(e)
	if m.known&knowsStyle != 0 {
		return m.notes.final
	}
	var parent *computed
	if p, _ := FlatParent(e); p != nil {
		parent = d.computed(p)
	} else if e.Is(selector.Root) {
		d.root = e
	}
	n := m.annotate()
	before := n.base
	if m.known&knowsRules != 0 {
		n.base = d.share(parent, before.blocks, before.kind, e)
	} else {
		n.base = d.cascade(e, "", parent)
	}
	if before != nil && before != n.base && d.traits&inContainerQuery != 0 && n.base.changesQueries(before) {
		eachBelow(e, d.forgetRules)
	}
	n.final = n.base
	m.learn(knowsRules | knowsStyle)
	if n.base.traits&(hasAnimation|hasTransition) != 0 || n.animations != nil {
		n.final = d.animate(e, "", n.seen, n.base)
	}
	n.seen = n.base
	return n.final
}

// changesQueries reports whether container queries may get other answers than they did with another style.
func (c *computed) changesQueries(before *computed) bool {
	return c.element != nil || before.element != nil || c.declaring == c || before.declaring == before
}

// cascade matches the rules of an element or a pseudo-element.
func (d *Document) cascade(e Element, pseudo Pseudo, parent *computed) *computed {
	matches := d.collect(e, pseudo, fullTier)
	defer d.pop(matches)
	slices.SortFunc(matches, func(a, b match) int { return a.compare(&b, false) })
	var room [24]applied
	blocks := room[:0]
	for i := range matches {
		blocks = append(blocks, matches[i].applied)
	}
	kind := plainElement
	if pseudo == "" {
		kind = kindOf(e)
	}
	return d.share(parent, blocks, kind, e)
}

// maxShared bounds the styles that are kept for elements that may never come.
const maxShared = 1 << 14

// share returns the style for some blocks, which it copies if that is new.
func (d *Document) share(parent *computed, blocks []applied, kind elementKind, e Element) *computed {
	const prime = 0x9E3779B97F4A7C15
	hash := uint64(kind)
	if parent != nil {
		hash += parent.id * prime
	}
	for _, b := range blocks {
		hash = (hash>>29 ^ hash ^ b.id) * prime
	}
	c := d.shared[hash]
	if c != nil && c.parent == parent && c.kind == kind && slices.Equal(c.blocks, blocks) {
		return c
	}
	c = &computed{doc: d, id: blockIDs.Add(1), parent: parent, blocks: slices.Clone(blocks), kind: kind}
	if parent != nil {
		c.declaring, c.hasEffects = parent.declaring, parent.hasEffects
	}
	for _, b := range blocks {
		c.traits |= b.traits
		c.hasEffects = c.hasEffects || b.isEffect
		if b.custom != nil {
			c.declaring = c
		}
		if b.personal {
			c.element = e
		}
	}
	if d.shared == nil || len(d.shared) > maxShared {
		d.shared = map[uint64]*computed{}
	}
	if c.element == nil {
		d.shared[hash] = c
	}
	return c
}

// strongestFirst yields the blocks with important declarations, and then all of them.
func (c *computed) strongestFirst(yield func(b *applied, important bool) bool) {
	var vital []*applied
	for i := range c.blocks {
		if c.blocks[i].important {
			vital = append(vital, &c.blocks[i])
		}
	}
	slices.SortStableFunc(vital, func(a, b *applied) int { return a.compare(b, true) })
	for _, b := range slices.Backward(vital) {
		if !yield(b, true) {
			return
		}
	}
	for i := range slices.Backward(c.blocks) {
		if !yield(&c.blocks[i], false) {
			return
		}
	}
}

// A rollback is a revert or a revert-layer that has been met, in a block.
type rollback struct {
	from  *applied
	layer bool
}

// admits reports whether the cascade may fall back on a block.
func (r rollback) admits(b *applied) bool {
	switch {
	case r.from == nil:
		return true
	case r.layer:
		return b.compare(r.from, false) < 0
	}
	return b.origin == fromBrowser && r.from.origin != fromBrowser
}

func rollbackOf(d *property.Declaration, b *applied) (rollback, bool) {
	keyword := d.Value.Keyword()
	return rollback{b, keyword == "revert-layer"}, keyword == "revert" || keyword == "revert-layer"
}

// decide finds the winners, once.
func (c *computed) decide() {
	if c.cascaded {
		return
	}
	c.cascaded = true
	if c.parent != nil {
		c.parent.decide()
		c.rtl = c.parent.rtl
	}
	c.findWinners()
	// Logical properties have been mapped by the parent's direction.
	if own := c.specified(common().direction); own != nil && own.Has("rtl") != c.rtl {
		c.rtl = !c.rtl
		c.findWinners()
	}
}

func (c *computed) findWinners() {
	count := 0
	for _, b := range c.blocks {
		count += len(b.declarations) - len(b.custom)
	}
	w := contest{computed: c}
	c.winners, c.decided = make([]winner, 0, count), propertySet{}
	for b, important := range c.strongestFirst {
		for i := range slices.Backward(b.declarations) {
			d := &b.declarations[i]
			switch {
			case d.Property == nil || d.Important != important:
			case d.Name == "all":
				for _, p := range common().resetByAll {
					w.offer(p, d, b)
				}
			default:
				w.offer(d.Property.Physical(c.rtl), d, b)
			}
		}
	}
}

// A contest is the search for the winners of one style.
type contest struct {
	*computed
	rolledBack map[*property.Property]rollback
}

func (w *contest) offer(p *property.Property, d *property.Declaration, b *applied) {
	if w.decided.has(p) || w.rolledBack != nil && !w.rolledBack[p].admits(b) {
		return
	}
	if r, ok := rollbackOf(d, b); ok {
		if w.rolledBack == nil {
			w.rolledBack = map[*property.Property]rollback{}
		}
		w.rolledBack[p] = r
		return
	}
	w.decided.add(p)
	w.winners = append(w.winners, winner{p, d, b})
}

// winner returns the winner for a physical longhand, or nil.
func (c *computed) winner(p *property.Property) *winner {
	c.decide()
	if c.decided.has(p) {
		for i := range c.winners {
			if c.winners[i].property == p {
				return &c.winners[i]
			}
		}
	}
	return nil
}

// specified returns the specified value of a physical longhand, or nil if it is inherited.
func (c *computed) specified(p *property.Property) property.Value {
	if w := c.winner(p); w != nil {
		return c.valueOf(w)
	}
	return c.unset(p)
}

func (c *computed) unset(p *property.Property) property.Value {
	if p.Inherited && c.parent != nil {
		return nil
	}
	return p.Initial()
}

// valueOf is specified for a winner.
func (c *computed) valueOf(w *winner) property.Value {
	d, v := w.declaration, w.declaration.Value
	if d.Substitutes {
		if text, ok := c.substitute(d.Text); ok {
			v = d.Substituted(text)
		}
	}
	switch {
	case v != nil && !v.IsWide():
		return v
	case v.Keyword() == "initial", v.Keyword() == "inherit" && c.parent == nil:
		return w.property.Initial()
	case v.Keyword() == "inherit":
		return nil
	}
	return c.unset(w.property)
}
