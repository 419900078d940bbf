package selector

// A row is a run of sibling elements.
type row struct {
	ends   [2]Element
	length int
}

// A place is where an element is in its row, counting from 1.
type place struct {
	row     *row
	ordinal int
}

// An end is the end of a row from which one counts.
type end uint8

const (
	firstEnd end = iota
	lastEnd
)

// away returns the sibling that is further from the end.
func (from end) away(e Element) Element {
	if from == firstEnd {
		return e.NextElementSibling()
	}
	return e.PreviousElementSibling()
}

// towards returns the sibling that is nearer to the end.
func (from end) towards(e Element) Element { return (lastEnd - from).away(e) }

// locate returns e's row, and e's position from one end. It numbers the whole row at once.
func (m *Matcher) locate(e Element, from end) (*row, int) {
	p, ok := m.places[e]
	if !ok {
		m.numberRow(e)
		p = m.places[e]
	}
	if from == lastEnd {
		return p.row, p.row.length + 1 - p.ordinal
	}
	return p.row, p.ordinal
}

func (m *Matcher) numberRow(e Element) {
	if m.places == nil {
		m.places = map[Element]place{}
	}
	r := &row{}
	for at := e; at != nil; at = at.PreviousElementSibling() {
		r.ends[firstEnd] = at
	}
	for at := r.ends[firstEnd]; at != nil; at = at.NextElementSibling() {
		r.ends[lastEnd] = at
		r.length++
		m.places[at] = place{r, r.length}
	}
}

// beside reports whether, from one end of e's row, a match of c.next comes before e.
func (a attempt) beside(c *compound, e Element, from end) bool {
	if found, settled := a.nearby(c, e, from.towards); settled {
		return found
	}
	r, position := a.locate(e, from)
	q := a.about(question{compound: c}, r.ends[from])
	first, ok := a.answers[q]
	if !ok {
		first = 1
		for at := r.ends[from]; at != nil && !a.matches(c.next, at); at = from.away(at) {
			first++
		}
		a.record(q, first)
	}
	return first < position
}

func (a attempt) inPosition(s *simple, e Element) bool {
	p := s.position
	if s.list == nil && !p.ofType {
		if p.step == 0 && p.offset == 1 {
			return p.from.towards(e) == nil
		}
		_, n := a.locate(e, p.from)
		return p.includes(n)
	}
	q := question{test: s}
	if p.ofType {
		q = question{typeFrom: p.from}
	}
	n, ok := a.answers[a.about(q, e)]
	if !ok {
		n = a.numberCounted(q, s, e)
	}
	return n > 0 && p.includes(n)
}

// numberCounted records the position of each element in e's row among those that
// s counts, and 0 for one that it doesn't. It returns that of e.
func (a attempt) numberCounted(q question, s *simple, e Element) (own int) {
	from, counts := s.position.from, map[string]int{}
	r, _ := a.locate(e, from)
	for at := r.ends[from]; at != nil; at = from.away(at) {
		n, kind := 0, ""
		if s.position.ofType {
			kind = at.LocalName()
		}
		if s.list == nil || a.anyOf(s.list, at) {
			counts[kind]++
			n = counts[kind]
		}
		a.record(a.about(q, at), n)
		if at == e {
			own = n
		}
	}
	return own
}
