package css

import (
	lex "github.com/tdewolff/parse/v2/css"
)

// A scope is an @scope rule. Without a start, its root is the parent of the
// element that owns the sheet.
type scope struct {
	start, end []*chain
	outer      *scope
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
	for _, o := range outer {
		if d.startsScope(s, sheet, e, o.root) {
			list = append(list, activation{e, o.root, 0})
			break
		}
	}
	if p := parentOrHost(e); p != nil && e != sheet.tree.host {
		for _, a := range d.activations(s, sheet, p) {
			a.distance++
			if len(list) < maxActivations && hasRoot(outer, a.outerRoot) && !(matcher{doc: d, scope: a.root}).anyOf(s.end, e) {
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
	m := matcher{doc: d, scope: outerRoot}
	switch {
	case s.start == nil && sheet.owner == nil:
		return e == sheet.tree.host || isRootElement(e)
	case s.start == nil:
		return e == parentOrHost(sheet.owner)
	case e == sheet.tree.host:
		return m.anyOfHost(s.start, e)
	}
	return m.anyOf(s.start, e)
}

func hasRoot(list []activation, root Element) bool {
	for _, a := range list {
		if a.root == root {
			return true
		}
	}
	return false
}

// A containerQuery is an @container rule.
type containerQuery struct {
	name      string
	condition []token
	sized     bool // it asks about more than style
	outer     *containerQuery
}

func newContainerQuery(prelude []token, outer *containerQuery) *containerQuery {
	q := &containerQuery{condition: tokenize(source(prelude)), outer: outer}
	if len(prelude) > 0 && prelude[0].kind == lex.IdentToken && prelude[0].word() != "not" {
		q.name, q.condition = prelude[0].value(), q.condition[1:]
	}
	q.sized = contains(q.condition, func(t token) bool {
		_, ok := rangeFeature(t.word(), screen)
		return ok || hasWord("min-width max-width min-height max-height min-inline-size max-inline-size orientation", t.word())
	})
	return q
}

// inContainer evaluates the queries against the estimated sizes of e's containers.
func (d *Document) inContainer(q *containerQuery, e Element) bool {
	for ; q != nil; q = q.outer {
		container := d.container(q, e)
		if container == nil {
			return false
		}
		result, ok := evaluate(q.condition, func(t token) truth {
			if t.function() == "style" {
				return d.styleFeature(t.inner, container)
			}
			return mediaFeature(t, d.box(container).content())
		})
		if !ok || result != yes {
			return false
		}
	}
	return true
}

func (d *Document) container(q *containerQuery, e Element) Element {
	for e, _ = flatParent(e); e != nil; e, _ = flatParent(e) {
		style := d.style(e, boxTier)
		kinds := style.get(containerType).or("")
		if (q.name == "" || hasWord(style.get(containerName).or(""), q.name)) &&
			(!q.sized || hasWord(kinds, "size") || hasWord(kinds, "inline-size")) {
			return e
		}
	}
	return nil
}

func (d *Document) styleFeature(tokens []token, container Element) truth {
	if s, ok := parseStatement(tokens); ok && isCustom(s.name) {
		return truthOf(d.variable(container, s.name) == variable{source(s.value), true})
	}
	if name := source(trim(tokens)); isCustom(name) {
		return truthOf(d.variable(container, name).valid)
	}
	return unknown
}
