package css

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A match is a block of declarations that applies to an element, with all that
// decides its place in the cascade but importance.
type match struct {
	declarations []declaration
	// context counts shadow boundaries from the element's own tree: inwards is positive.
	context      int32
	layer        uint32
	specificity  specificity
	distance     int32 // from the root of its @scope
	sheet, order int32
}

// styleAttributeLayer ranks the style attribute, which is above all layers even when important.
const styleAttributeLayer = math.MaxUint32

// compare orders the matches' normal or important declarations, the weaker first.
func (a *match) compare(b *match, important bool) int {
	contexts, layers := cmp.Compare(b.context, a.context), cmp.Compare(a.layer, b.layer)
	if important {
		contexts = -contexts
		if a.layer != styleAttributeLayer && b.layer != styleAttributeLayer {
			layers = -layers
		}
	}
	return cmp.Or(contexts, layers, cmp.Compare(a.specificity, b.specificity),
		cmp.Compare(b.distance, a.distance), cmp.Compare(a.sheet, b.sheet), cmp.Compare(a.order, b.order))
}

// A collector pushes onto its document's stack the matches of one element.
type collector struct {
	doc     *Document
	element Element
	tier    tier
}

// collect pushes e's matches, and returns them. The caller pops them.
func (d *Document) collect(e Element, of tier) []match {
	start := len(d.matches)
	c := collector{d, e, of}
	if tree := e.Tree(); tree != nil {
		c.ownTree(tree)
		if tree.host != nil {
			c.parts(tree)
		}
	}
	context := int32(1)
	for slot := e.AssignedSlot(); slot != nil && !forwardsNodes(e); slot = slot.AssignedSlot() {
		c.crossing(slot.Tree(), context, slot, func(m matcher, s *chain) bool {
			return s.pseudo != nil && s.pseudo.name == "slotted" && m.matches(s.pseudo.slotted.first, e) && m.matches(s.first, slot)
		})
		context++
	}
	c.crossing(e.ShadowTree(), context, e, func(m matcher, s *chain) bool {
		return s.pseudo == nil && m.matchesHost(s.first, e)
	})
	if text, ok := attr(e, "style"); ok {
		if list := parseStyleAttribute(text)[of]; len(list) > 0 {
			d.matches = append(d.matches, match{declarations: list, layer: styleAttributeLayer})
		}
	}
	return d.matches[start:]
}

// forwardsNodes reports whether e is a working slot, which ::slotted looks through.
func forwardsNodes(e Element) bool { return isHTML(e, "slot") && hostOf(e) != nil }

func (d *Document) pop(matches []match) { d.matches = d.matches[:len(d.matches)-len(matches)] }

func (c collector) ownTree(tree *Tree) {
	indexes := tree.rules(c.tier, c.doc.Viewport)
	if len(indexes) == 0 {
		return
	}
	var room [32]key
	keys := appendKeys(room[:0], c.element, slices.ContainsFunc(indexes, func(x *index) bool { return x.hasAttributes }))
	for i, x := range indexes {
		c.bucket(tree, i, x.universal)
		for _, k := range keys {
			if x.present.mayHave(k) {
				c.bucket(tree, i, x.keyed[k])
			}
		}
	}
}

// longBucket is how many selectors make it worth building the filter of ancestors.
const longBucket = 4

func (c collector) bucket(tree *Tree, firstSheet int, entries []entry) {
	var above *filter
	if len(entries) >= longBucket {
		if p := c.element.ParentElement(); p != nil {
			above = c.doc.lineage(p)
		}
	}
	for i := range entries {
		en := &entries[i]
		if a, b := en.ancestors[0], en.ancestors[1]; above != nil && a != 0 && (!above.mayHave(a) || b != 0 && !above.mayHave(b)) {
			continue
		}
		c.try(tree, firstSheet, en, 0, c.element, func(m matcher, s *chain) bool { return m.matches(s.first, c.element) })
	}
}

// crossing tries the selectors of a tree that reach c's element by way of origin.
func (c collector) crossing(tree *Tree, context int32, origin Element, test func(matcher, *chain) bool) {
	if tree == nil {
		return
	}
	for i, x := range tree.rules(c.tier, c.doc.Viewport) {
		for j := range x.crossing {
			c.try(tree, i, &x.crossing[j], context, origin, test)
		}
	}
}

// try pushes a rule if its at-rules hold and its selector passes a test.
func (c collector) try(tree *Tree, firstSheet int, en *entry, context int32, origin Element, test func(matcher, *chain) bool) {
	number := int32(firstSheet) + en.sheet
	sheet := tree.sheets[number]
	layer := sheet.layers[en.rule.group]
	if layer == nil {
		return
	}
	distance, matched := int32(math.MaxInt32), false
	if en.rule.scope == nil {
		matched = test(matcher{doc: c.doc}, en.chain)
	} else {
		for _, a := range c.doc.activations(en.rule.scope, sheet, origin) {
			if distance, matched = int32(a.distance), test(matcher{doc: c.doc, scope: a.root}, en.chain); matched {
				break
			}
		}
	}
	if matched && c.doc.inContainer(en.rule.container, c.element) {
		c.doc.matches = append(c.doc.matches,
			match{en.rule.declarations[c.tier], context, layer.rank, en.specificity, distance, number, en.order})
	}
}

// parts tries the ::part selectors of each tree to which the element's part names are exported.
func (c collector) parts(tree *Tree) {
	list, _ := attr(c.element, "part")
	names := strings.Fields(list)
	isPart := func(m matcher, s *chain) bool {
		return s.pseudo != nil && s.pseudo.name == "part" && m.passesAll(s.pseudo.tests, c.element) &&
			!slices.ContainsFunc(s.pseudo.parts, func(name string) bool { return !slices.Contains(names, name) })
	}
	for context := int32(0); len(names) > 0 && tree != nil && tree.host != nil; context-- {
		host := tree.host
		c.crossing(tree, context, host, func(m matcher, s *chain) bool { return isPart(m, s) && m.matchesHost(s.first, host) })
		tree = host.Tree()
		c.crossing(tree, context-1, host, func(m matcher, s *chain) bool { return isPart(m, s) && m.matches(s.first, host) })
		names = exportedParts(host, names)
	}
}

func exportedParts(host Element, names []string) []string {
	var exported []string
	mappings, _ := attr(host, "exportparts")
	for mapping := range strings.SplitSeq(mappings, ",") {
		inner, outer, renamed := strings.Cut(mapping, ":")
		if !renamed {
			outer = inner
		}
		if slices.Contains(names, strings.Trim(inner, spaces)) {
			exported = append(exported, strings.Trim(outer, spaces))
		}
	}
	return exported
}
