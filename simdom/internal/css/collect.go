package css

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// An origin is where declarations come from. Normal ones rank in this order.
type origin uint8

const (
	fromBrowser origin = iota
	fromHints
	fromAuthor
	fromAnimation
)

// An applied is a block with what ranks it, apart from its order among others.
type applied struct {
	*block
	origin origin
	// context counts shadow boundaries from the element's own tree: inwards is positive.
	context int16
	layer   uint32
	// sheet is nil for declarations that are in none.
	sheet *Sheet
}

// styleAttributeLayer ranks the style attribute, which is above all layers even when important.
const styleAttributeLayer = math.MaxUint32

// compare orders normal or important declarations, the weaker first.
func (a *applied) compare(b *applied, important bool) int {
	origins, contexts, layers := cmp.Compare(a.origin, b.origin), cmp.Compare(b.context, a.context), cmp.Compare(a.layer, b.layer)
	if important {
		origins, contexts = -origins, -contexts
		if a.layer != styleAttributeLayer && b.layer != styleAttributeLayer {
			layers = -layers
		}
	}
	return cmp.Or(origins, contexts, layers)
}

// A match is a block that applies to an element, with all that decides its place in the cascade.
type match struct {
	applied
	specificity  selector.Specificity
	distance     int32 // from the root of its @scope
	sheet, order int32
}

func (a *match) compare(b *match, important bool) int {
	if order := a.applied.compare(&b.applied, important); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.specificity, b.specificity), cmp.Compare(b.distance, a.distance),
		cmp.Compare(a.sheet, b.sheet), cmp.Compare(a.order, b.order))
}

// A collector pushes onto its document's stack the matches of one element or pseudo-element.
type collector struct {
	doc     *Document
	element Element
	pseudo  Pseudo
	tier    tier
	// starting is set if the rules in @starting-style count.
	starting bool
}

// collect pushes the matches, in no order, and returns them. The caller pops them.
func (d *Document) collect(e Element, pseudo Pseudo, of tier) []match {
	start := len(d.matches)
	c := collector{d, e, pseudo, of, e == d.starting}
	tree := e.Tree()
	c.ownTrees(defaultTree(d.Quirks), tree)
	if tree != nil && tree.host != nil {
		c.parts(tree)
	}
	context := c.slotted()
	if shadow := e.ShadowTree(); shadow != nil {
		c.crossing(shadow, context, e, func(b *buckets) []entry { return b.host }, func(s *selector.Complex, scope Element) bool {
			return d.styling.MatchesHost(s, e, scope)
		})
	}
	if pseudo == "" {
		c.attributes()
	}
	return d.matches[start:]
}

// push is collect for blocks that are known, the weakest first.
func (d *Document) push(blocks []applied) []match {
	for i, b := range blocks {
		d.matches = append(d.matches, match{applied: b, order: int32(i)})
	}
	return d.matches[len(d.matches)-len(blocks):]
}

func (d *Document) pop(matches []match) { d.matches = d.matches[:len(d.matches)-len(matches)] }

func (c collector) attributes() {
	d, e := c.doc, c.element
	if e.AttrCount() == 0 && e.LocalName() != "td" && e.LocalName() != "th" {
		return
	}
	if text := hints(e, c.tier); text != "" {
		d.matches = append(d.matches, match{applied: applied{block: blockOf(text, true), origin: fromHints}})
	}
	if text := e.StyleText(); text != "" {
		own := applied{block: d.inlineBlock(e, text), origin: fromAuthor, layer: styleAttributeLayer}
		d.traits |= own.traits
		d.matches = append(d.matches, match{applied: own})
	}
}

// ownTrees tries the browser's sheet and those of the element's tree, which may be nil.
func (c collector) ownTrees(trees ...*Tree) {
	var lists [2]*indexes
	var detail selector.Detail
	for i, tree := range trees {
		if tree != nil {
			lists[i] = tree.rules(c.tier)
			detail = max(detail, lists[i].detail)
		}
	}
	var room [48]selector.Key
	var keys []selector.Key
	for _, list := range lists {
		for i := 0; list != nil && i < len(list.list); i++ {
			x := list.list[i]
			b := x.bucketsOf(c.pseudo)
			if b == nil {
				continue
			}
			if keys == nil {
				keys = selector.AppendKeys(room[:0], c.element, detail)
			}
			c.bucket(x.sheet, b.universal)
			for _, k := range keys {
				if b.present.MayHave(k) {
					c.bucket(x.sheet, b.keyed[k])
				}
			}
		}
	}
}

// longBucket is how many selectors make it worth building the filter of ancestors.
const longBucket = 4

func (c collector) bucket(sheet *attachment, entries []entry) {
	var above *lineage
	matches := func(s *selector.Complex, scope Element) bool { return c.doc.styling.MatchesOrigin(s, c.element, scope) }
	for i := range entries {
		en := &entries[i]
		first, second := en.ancestors[0], en.ancestors[1]
		if first != 0 && above == nil && len(entries) >= longBucket {
			if p := asElement(c.element.ParentElement()); p != nil {
				above = c.doc.lineage(p)
			}
		}
		if first == 0 || above == nil || above.MayHave(first) && (second == 0 || above.MayHave(second)) {
			c.try(sheet, en, 0, c.element, matches)
		}
	}
}

// A test matches a selector, for one meaning of :scope.
type test func(s *selector.Complex, scope Element) bool

// crossing tries the selectors of a tree that reach c's element by way of another.
func (c collector) crossing(tree *Tree, context int16, by Element, kind func(*buckets) []entry, passes test) {
	if tree == nil {
		return
	}
	for _, x := range tree.rules(c.tier).list {
		if b := x.bucketsOf(c.pseudo); b != nil {
			entries := kind(b)
			for i := range entries {
				c.try(x.sheet, &entries[i], context, by, passes)
			}
		}
	}
}

// try pushes a rule if its at-rules hold and its selector passes a test.
func (c collector) try(sheet *attachment, en *entry, context int16, by Element, passes test) {
	d, r := c.doc, en.rule
	if sheet == nil {
		sheet = en.sheet
	}
	layer := sheet.layers[r.group]
	if layer == nil || r.starting && !c.starting {
		return
	}
	distance, matched := int32(math.MaxInt32), false
	if r.scope == nil {
		matched = passes(en.Complex, nil)
	} else {
		roots := d.activations(r.scope, sheet, by)
		if i := slices.IndexFunc(roots, func(a activation) bool { return passes(en.Complex, a.root) }); i >= 0 {
			distance, matched = int32(roots[i].distance), true
		}
	}
	if !matched || r.container != nil && !d.inContainer(r.container, c.element, c.pseudo) {
		return
	}
	from := fromAuthor
	if sheet.tree.doc != d {
		from = fromBrowser
	}
	rank := applied{r.get(d.Quirks), from, context, layer.rank, sheet.sheet}
	d.matches = append(d.matches, match{rank, en.Specificity, distance, sheet.number, en.order})
}

// slotted tries the ::slotted selectors of each slot that the element passes
// through, and returns the next context inwards.
func (c collector) slotted() int16 {
	e, m, context := c.element, &c.doc.styling, int16(1)
	if selector.IsHTML(e, "slot") && e.ShadowHost() != nil { // ::slotted looks through it
		return context
	}
	for slot := e.AssignedSlot(); slot != nil; slot = slot.AssignedSlot() {
		c.crossing(slot.Tree(), context, slot, func(b *buckets) []entry { return b.slotted }, func(s *selector.Complex, scope Element) bool {
			return m.MatchesSlotted(s, e) && m.MatchesOrigin(s, slot, scope)
		})
		context++
	}
	return context
}

// parts tries the ::part selectors of each tree to which the element's part names are exported.
func (c collector) parts(tree *Tree) {
	list, _ := selector.Attr(c.element, "part")
	names, m := strings.Fields(list), &c.doc.styling
	parts := func(b *buckets) []entry { return b.parts }
	for context := int16(0); len(names) > 0 && tree != nil && tree.host != nil; context-- {
		host := tree.host
		c.crossing(tree, context, host, parts, func(s *selector.Complex, scope Element) bool {
			return m.MatchesPart(s, c.element, names) && m.MatchesHost(s, host, scope)
		})
		tree = host.Tree()
		c.crossing(tree, context-1, host, parts, func(s *selector.Complex, scope Element) bool {
			return m.MatchesPart(s, c.element, names) && m.MatchesOrigin(s, host, scope)
		})
		names = exportedParts(host, names)
	}
}

func exportedParts(host Element, names []string) []string {
	var exported []string
	mappings, _ := selector.Attr(host, "exportparts")
	for mapping := range strings.SplitSeq(mappings, ",") {
		inner, outer, renamed := strings.Cut(mapping, ":")
		if !renamed {
			outer = inner
		}
		if slices.Contains(names, syntax.TrimSpace(inner)) {
			exported = append(exported, syntax.TrimSpace(outer))
		}
	}
	return exported
}
