package css

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// A scope is an @scope rule. Without a start, its root is the parent of the
// element that owns the sheet.
type scope struct {
	start, end selector.List
	outer      *scope
}

// addDependencies adds those of s, which may be nil, and of the scopes around it.
func (s *scope) addDependencies(to *selector.Dependencies) {
	for ; s != nil; s = s.outer {
		for _, c := range slices.Concat(s.start, s.end) {
			to.Add(c, selector.Descendants)
		}
	}
}

// An activation is a root whose scope takes in an element.
type activation struct {
	root Element
	// outerRoot is the root of the outer scope within which this one began.
	outerRoot Element
	distance  int // in generations
}

type scopeQuestion struct {
	scope   *scope
	sheet   *attachment
	element *Memo
}

// maxActivations keeps the nearest roots of a scope whose roots lie within each other.
const maxActivations = 32

// activations returns the roots of s that take in e, the nearest first.
func (d *Document) activations(s *scope, sheet *attachment, e Element) []activation {
	q := scopeQuestion{s, sheet, e.Memo()}
	if list, ok := d.scoped[q]; ok {
		return list
	}
	outer := []activation{{}}
	if s.outer != nil {
		outer = d.activations(s.outer, sheet, e)
	}
	var list []activation
	if i := slices.IndexFunc(outer, func(o activation) bool { return d.startsScope(s, sheet, e, o.root) }); i >= 0 {
		list = append(list, activation{e, outer[i].root, 0})
	}
	if p := asElement(selector.ParentOrHost(e)); p != nil && e != sheet.tree.host {
		for _, a := range d.activations(s, sheet, p) {
			a.distance++
			inOuter := slices.ContainsFunc(outer, func(o activation) bool { return o.root == a.outerRoot })
			if len(list) < maxActivations && inOuter && !d.styling.MatchesForOthers(s.end, e, a.root) {
				list = append(list, a)
			}
		}
	}
	if d.scoped == nil {
		d.scoped = map[scopeQuestion][]activation{}
	}
	d.scoped[q] = list
	return list
}

func (d *Document) startsScope(s *scope, sheet *attachment, e, outerRoot Element) bool {
	switch {
	case s.start == nil && sheet.owner == nil:
		return e == sheet.tree.host || e.Is(selector.Root)
	case s.start == nil:
		return e == selector.ParentOrHost(sheet.owner)
	case e == sheet.tree.host:
		return slices.ContainsFunc(s.start, func(c *selector.Complex) bool { return d.styling.MatchesHost(c, e, outerRoot) })
	}
	return d.styling.MatchesForOthers(s.start, e, outerRoot)
}
