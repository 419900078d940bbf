package css

// The selectors here look beyond one element. Their answers are remembered, so
// that each ancestor, sibling and descendant is visited once for a selector,
// however many elements ask.

// A question is what was asked about an element: a compound's relation, or a
// simple selector.
type question struct {
	compound       *compound
	test           *simple
	asHost         bool
	typed          heading // with neither of those: its position among its type
	element, scope *Memo
}

const (
	// shortWalk is how far a search goes before remembering pays.
	shortWalk = 6
	// maxAnswers bounds the memory of answers.
	maxAnswers = 1 << 20
)

func (m matcher) about(q question, e Element) question {
	q.element = e.Memo()
	if m.scope != nil {
		q.scope = m.scope.Memo()
	}
	return q
}

func (d *Document) record(q question, answer int) {
	if d.answers == nil {
		d.answers = map[question]int{}
	}
	d.answers[q] = answer
}

func (m matcher) remembered(q question, e Element, work func() bool) bool {
	q = m.about(q, e)
	answer, ok := m.doc.answers[q]
	if !ok {
		answer = bit(work())
		m.doc.record(q, answer)
	}
	return answer == 1
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// listed reports whether e matches the argument of :is, :not or &. Nested rules
// share their parents' lists, and without memory would cost 2 to the power of
// their depth.
func (m matcher) listed(s *simple, e Element) bool {
	if !s.nested {
		return m.anyOf(s.list, e)
	}
	return m.remembered(question{test: s}, e, func() bool { return m.anyOf(s.list, e) })
}

// related reports whether an element in c's relation to e matches c.next.
func (m matcher) related(c *compound, e Element) bool {
	switch c.relation {
	case ancestor:
		return m.above(c, e) || m.matchesHost(c.next, hostOf(e))
	case parent:
		if p := e.ParentElement(); p != nil {
			return m.matches(c.next, p)
		}
		return m.matchesHost(c.next, hostOf(e))
	case earlierSibling:
		return m.beside(c, e, forwards)
	case laterSibling:
		return m.beside(c, e, backwards)
	case previousSibling:
		sibling := e.PreviousElementSibling()
		return sibling != nil && m.matches(c.next, sibling)
	case nextSibling:
		sibling := e.NextElementSibling()
		return sibling != nil && m.matches(c.next, sibling)
	}
	return m.below(c, e)
}

// nearby looks a few steps from e for a match of c.next, and reports whether that settles the question.
func (m matcher) nearby(c *compound, e Element, step func(Element) Element) (found, settled bool) {
	for i := 0; i < shortWalk && !c.next.searches; i++ {
		if e = step(e); e == nil || m.matches(c.next, e) {
			return e != nil, true
		}
	}
	return false, false
}

// above reports whether an ancestor of e matches c.next.
func (m matcher) above(c *compound, e Element) bool {
	if found, settled := m.nearby(c, e, Element.ParentElement); settled {
		return found
	}
	answer, end := 0, e
	for end != nil {
		if known, ok := m.doc.answers[m.about(question{compound: c}, end)]; ok {
			answer = known
			break
		}
		if end = end.ParentElement(); end != nil && m.matches(c.next, end) {
			answer = 1
			break
		}
	}
	for ; e != end; e = e.ParentElement() {
		m.doc.record(m.about(question{compound: c}, e), answer)
	}
	return answer == 1
}

// below reports whether a child or descendant of e, as c says, matches c.next.
func (m matcher) below(c *compound, e Element) bool {
	first := e.FirstElementChild()
	return first != nil && m.remembered(question{compound: c}, e, func() bool {
		for kid := first; kid != nil; kid = kid.NextElementSibling() {
			if m.matches(c.next, kid) || c.relation == descendant && m.below(c, kid) {
				return true
			}
		}
		return false
	})
}
