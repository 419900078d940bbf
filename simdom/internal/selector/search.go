package selector

// The selectors here look beyond one element. Their answers are remembered, so
// that each ancestor, sibling and descendant is visited once for a selector,
// however many elements ask.

// A question is what was asked about an element: a compound's relation, or a
// simple selector.
type question struct {
	compound       *compound
	test           *simple
	asHost         bool
	typeFrom       end // with neither of those: its position among its type
	element, scope Element
}

const (
	// shortWalk is how far a search goes before remembering pays.
	shortWalk = 8
	// maxAnswers bounds the memory of answers.
	maxAnswers = 1 << 20
)

func (a attempt) about(q question, e Element) question {
	q.element, q.scope = e, a.scope
	return q
}

func (m *Matcher) record(q question, answer int) {
	if m.answers == nil || len(m.answers) > maxAnswers {
		m.answers = map[question]int{}
	}
	m.answers[q] = answer
}

func (a attempt) remembered(q question, e Element, work func() bool) bool {
	q = a.about(q, e)
	answer, ok := a.answers[q]
	if !ok {
		if work() {
			answer = 1
		}
		a.record(q, answer)
	}
	return answer == 1
}

// listed reports whether e matches the argument of :is, :not or &. Nested rules
// share their parents' lists, and without memory would cost 2 to the power of
// their depth.
func (a attempt) listed(s *simple, e Element) bool {
	if !s.nested || len(s.list) == 1 && !s.list[0].first.searches {
		return a.anyOf(s.list, e)
	}
	a.indirect = true
	return a.remembered(question{test: s}, e, func() bool { return a.anyOf(s.list, e) })
}

// related reports whether an element in c's relation to e matches c.next.
func (a attempt) related(c *compound, e Element) bool {
	a.indirect = true
	switch c.relation {
	case ancestor:
		return a.above(c, e) || a.matchesHost(c.next, e.ShadowHost())
	case parent:
		if p := e.ParentElement(); p != nil {
			return a.matches(c.next, p)
		}
		return a.matchesHost(c.next, e.ShadowHost())
	case earlierSibling:
		return a.beside(c, e, firstEnd)
	case laterSibling:
		return a.beside(c, e, lastEnd)
	case previousSibling:
		sibling := e.PreviousElementSibling()
		return sibling != nil && a.matches(c.next, sibling)
	case nextSibling:
		sibling := e.NextElementSibling()
		return sibling != nil && a.matches(c.next, sibling)
	}
	return a.below(c, e)
}

// nearby looks a few steps from e for a match of c.next, and reports whether that settles the question.
func (a attempt) nearby(c *compound, e Element, step func(Element) Element) (found, settled bool) {
	for i := 0; i < shortWalk && !c.next.searches; i++ {
		e = step(e)
		if e == nil || a.matches(c.next, e) {
			return e != nil, true
		}
	}
	return false, false
}

// above reports whether an ancestor of e matches c.next.
func (a attempt) above(c *compound, e Element) bool {
	if found, settled := a.nearby(c, e, Element.ParentElement); settled {
		return found
	}
	answer, last := 0, e
	for last != nil {
		if known, ok := a.answers[a.about(question{compound: c}, last)]; ok {
			answer = known
			break
		}
		last = last.ParentElement()
		if last != nil && a.matches(c.next, last) {
			answer = 1
			break
		}
	}
	for ; e != last; e = e.ParentElement() {
		a.record(a.about(question{compound: c}, e), answer)
	}
	return answer == 1
}

// below reports whether a child or descendant of e, as c says, matches c.next.
func (a attempt) below(c *compound, e Element) bool {
	first := e.FirstElementChild()
	return first != nil && a.remembered(question{compound: c}, e, func() bool {
		for kid := first; kid != nil; kid = kid.NextElementSibling() {
			if a.matches(c.next, kid) || c.relation == descendant && a.below(c, kid) {
				return true
			}
		}
		return false
	})
}
