package css

// A row is a run of sibling elements.
type row struct {
	ends   [2]Element // by the heading that starts there
	length int
}

// A heading is a way along a row.
type heading uint8

const (
	forwards heading = iota
	backwards
)

func (h heading) onward(e Element) Element {
	if h == forwards {
		return e.NextElementSibling()
	}
	return e.PreviousElementSibling()
}

func (h heading) back(e Element) Element { return (backwards - h).onward(e) }

// place returns e's row, and e's position in it from 1. It numbers the whole row at once.
func (d *Document) place(e Element, h heading) (*row, int) {
	m := d.memo(e)
	if m.known&knowsRow == 0 {
		r := &row{}
		for at := e; at != nil; at = at.PreviousElementSibling() {
			r.ends[forwards] = at
		}
		for at := r.ends[forwards]; at != nil; at = at.NextElementSibling() {
			r.ends[backwards] = at
			r.length++
			sibling := d.memo(at)
			sibling.known, sibling.row, sibling.ordinal = sibling.known|knowsRow, r, int32(r.length)
		}
	}
	if h == backwards {
		return m.row, m.row.length + 1 - int(m.ordinal)
	}
	return m.row, int(m.ordinal)
}

// beside reports whether, going one way along e's row, a match of c.next comes before e.
func (m matcher) beside(c *compound, e Element, h heading) bool {
	if found, settled := m.nearby(c, e, h.back); settled {
		return found
	}
	r, position := m.doc.place(e, h)
	q := m.about(question{compound: c}, r.ends[h])
	first, ok := m.doc.answers[q]
	if !ok {
		first = 1
		for at := r.ends[h]; at != nil && !m.matches(c.next, at); at = h.onward(at) {
			first++
		}
		m.doc.record(q, first)
	}
	return first < position
}

func (m matcher) inPosition(s *simple, e Element) bool {
	p := s.position
	if s.list == nil && !p.ofType {
		if p.step == 0 && p.offset == 1 {
			return p.heading.back(e) == nil
		}
		_, n := m.doc.place(e, p.heading)
		return p.includes(n)
	}
	q := question{test: s}
	if p.ofType {
		q = question{typed: p.heading}
	}
	if _, ok := m.doc.answers[m.about(q, e)]; !ok {
		m.number(q, s, e)
	}
	n := m.doc.answers[m.about(q, e)]
	return n > 0 && p.includes(n)
}

// number records the position of each element in e's row among those that s
// counts, and 0 for one that it doesn't.
func (m matcher) number(q question, s *simple, e Element) {
	h, counts := s.position.heading, map[string]int{}
	r, _ := m.doc.place(e, h)
	for at := r.ends[h]; at != nil; at = h.onward(at) {
		n, kind := 0, ""
		if s.position.ofType {
			kind = at.LocalName()
		}
		if s.list == nil || m.anyOf(s.list, at) {
			counts[kind]++
			n = counts[kind]
		}
		m.doc.record(m.about(q, at), n)
	}
}
