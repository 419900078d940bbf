package selector

// An Observer is told what a match depends on besides names and attributes, so
// that it can later tell whether the match still stands. indirect is set if the
// answer may concern other elements than e, such as its descendants.
type Observer interface {
	ObserveState(e Element, state State, held, indirect bool)
	ObserveFact(e Element, fact Fact, held, indirect bool)
}

// A Fact is something about an element that its siblings or descendants decide:
// an :nth-* or :has pseudo-class, or a sibling combinator. Facts can be compared with ==.
type Fact struct {
	test     *simple
	compound *compound
	scope    Element
}

// IsHas reports whether the fact is a :has, and if so whether it looks at siblings.
func (f Fact) IsHas() (has, sideways bool) {
	if f.test == nil || f.test.kind != isHaving {
		return false, false
	}
	for _, c := range f.test.list {
		sideways = sideways || c.first.relation >= nextSibling
	}
	return true, sideways
}

// Holds works out a fact anew.
func (m *Matcher) Holds(f Fact, e Element) bool {
	a := attempt{Matcher: m, scope: f.scope, indirect: true}
	switch {
	case f.compound != nil:
		return a.related(f.compound, e)
	case f.test.kind == isHaving:
		return a.anyOf(f.test.list, e)
	}
	return a.inPosition(f.test, e)
}

func (a attempt) observe(f Fact, e Element) bool {
	f.scope = a.scope
	held := a.Holds(f, e)
	if a.Observer != nil {
		a.Observer.ObserveFact(e, f.canonical(), held, a.indirect)
	}
	return held
}

// The facts of :first-child and :last-child, of which a sheet may have hundreds.
var firstChild, lastChild = onlyAt(firstEnd), onlyAt(lastEnd)

func onlyAt(from end) *simple {
	return &simple{kind: isNth, argument: &argument{position: position{offset: 1, from: from}}}
}

func (f Fact) canonical() Fact {
	if f.test == nil || f.test.kind != isNth || f.test.list != nil {
		return f
	}
	switch f.test.position {
	case firstChild.position:
		return Fact{test: firstChild}
	case lastChild.position:
		return Fact{test: lastChild}
	}
	return f
}

func (a attempt) inState(e Element, state State) bool {
	held := e.Is(state)
	if a.Observer != nil && state != Root {
		a.Observer.ObserveState(e, state, held, a.indirect)
	}
	return held
}
