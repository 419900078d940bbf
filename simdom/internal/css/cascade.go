package css

import (
	"slices"
	"strings"
)

// A style holds an element's values for the properties of one tier.
type style struct {
	first  property
	values []*value
}

func (s style) get(p property) *value { return s.values[p-s.first] }

// style returns e's values for a tier other than customTier.
func (d *Document) style(e Element, of tier) style {
	m := d.memo(e)
	s := style{first: tierStart[of]}
	if of == flowTier {
		s.values = m.flowValues[:]
	} else {
		s.values = m.annotate().values(of)
	}
	if m.learn(knowsStyle << of) {
		d.cascade(e, of, s)
	}
	return s
}

func (d *Document) cascade(e Element, of tier, s style) {
	parent, _ := flatParent(e)
	clear(s.values)
	for _, p := range inheritedIn[of] {
		s.values[p-s.first] = d.inherited(parent, p)
	}
	applyDefaults(e, of, s)

	matches := d.collect(e, of)
	defer d.pop(matches)
	if len(matches) > 0 {
		decided, vital := d.applyWinners(e, parent, matches, s)
		if decided.has(animationName) {
			d.finishAnimations(e, parent, s, vital)
		}
	}
	if of == flowTier && neverDisplayed(e, s.get(display)) {
		s.values[display] = displayNone
	}
}

var inheritedIn = [tiers][]property{{visibility}, {direction, textIndent}, {pointerEvents}}

func (d *Document) inherited(parent Element, p property) *value {
	if parent == nil || p == fontSize {
		return nil
	}
	return d.style(parent, p.tier()).get(p)
}

// applyWinners sets each property that the matches decide. It returns those,
// and the ones among them that are important.
func (d *Document) applyWinners(e, parent Element, matches []match, s style) (decided, vital propertySet) {
	var rolledBack map[property]match
	d.strongestFirst(matches, func(m *match, decl *declaration) {
		for p := range (decl.longhands &^ decided).each {
			if from, ok := rolledBack[p]; ok && !m.beneath(&from) {
				continue
			}
			v := d.resolve(e, decl, p)
			if v != nil && v.wide && v.word == "revert-layer" {
				if rolledBack == nil {
					rolledBack = map[property]match{}
				}
				rolledBack[p] = *m
				continue
			}
			d.apply(e, parent, s, p, v)
			decided |= 1 << p
			vital |= propertySet(bit(decl.important)) << p
		}
	})
	return decided, vital
}

// beneath reports whether revert-layer in another match may fall back on m.
func (m *match) beneath(other *match) bool {
	return m.context > other.context || m.context == other.context && m.layer < other.layer
}

// strongestFirst visits the declarations that are valid in this document.
func (d *Document) strongestFirst(matches []match, visit func(*match, *declaration)) {
	for _, important := range [...]bool{true, false} {
		if len(matches) > 1 {
			slices.SortFunc(matches, func(a, b match) int { return b.compare(&a, important) })
		}
		for i := range matches {
			list := matches[i].declarations
			for j := len(list) - 1; j >= 0; j-- {
				if decl := &list[j]; decl.important == important && (d.Quirks || !decl.quirky) {
					visit(&matches[i], decl)
				}
			}
		}
	}
}

// apply sets a property of s, which holds the browser's own value so far.
func (d *Document) apply(e, parent Element, s style, p property, v *value) {
	switch {
	case v == nil || !v.wide:
	case v.word == "inherit" || v.word == "unset" && p.inherits():
		v = d.inherited(parent, p)
	case v.word == "revert" && p == display:
		v = defaultDisplay(e) // the hidden attribute counts as the author's
	case v.word == "revert":
		return
	case v.word == "initial" && p == fontSize:
		v = measure(quantity{n: defaultFontSize, unit: pixels})
	default:
		v = nil
	}
	s.values[p-s.first] = v
}

// finishAnimations applies the last keyframe of each animation that holds it,
// so that a form that fades or slides in is seen where it comes to rest.
func (d *Document) finishAnimations(e, parent Element, s style, vital propertySet) {
	tree := e.Tree()
	if tree == nil {
		return
	}
	modes := strings.Split(s.get(animationFillMode).or("none"), ", ")
	for i, name := range strings.Split(s.get(animationName).or("none"), ", ") {
		if !hasWord("forwards both", modes[i%len(modes)]) {
			continue
		}
		for _, decl := range tree.animation(name) {
			for p := range (decl.longhands &^ vital).each {
				if !decl.important {
					d.apply(e, parent, s, p, d.resolve(e, &decl, p))
				}
			}
		}
	}
}
