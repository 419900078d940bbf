package css

import (
	"math/bits"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// A match may depend on states and on other elements. Rather than work out whom a
// change concerns, we note the answers that were given, and ask again.

// An observer notes what the matches of rules depend on.
type observer Document

func (o *observer) ObserveState(e selector.Element, state selector.State, held, indirect bool) {
	m, bit := (*Document)(o).memo(asElement(e)), uint32(1)<<state
	if m.asked == 0 {
		o.observed = append(o.observed, asElement(e))
	}
	m.asked |= bit
	m.held &^= bit
	if held {
		m.held |= bit
	}
	if indirect {
		m.indirect |= bit
	}
}

func (d *Document) checkStates() {
	d.observed = slices.DeleteFunc(d.observed, func(e Element) bool {
		m := e.Memo()
		if m.epoch != d.epoch || e.Tree() == nil {
			m.asked, m.indirect = 0, 0
			return true
		}
		var changed uint32
		for left := m.asked; left != 0; left &= left - 1 {
			state := bits.TrailingZeros32(left)
			if e.Is(selector.State(state)) != (m.held>>state&1 == 1) {
				changed |= 1 << state
			}
		}
		m.held ^= changed
		if changed&m.indirect != 0 {
			d.SubtreeChanged(e)
		} else if changed != 0 {
			d.mark(e, dirtyRules)
		}
		return false
	})
}

// An observedFact is a fact on which a style depends.
type observedFact struct {
	selector.Fact
	held, indirect bool
}

func (o *observer) ObserveFact(e selector.Element, fact selector.Fact, held, indirect bool) {
	d := (*Document)(o)
	m := d.memo(asElement(e))
	n := m.annotate()
	if m.known&knowsFacts == 0 {
		m.known, n.facts = m.known|knowsFacts, n.facts[:0]
	}
	has, sideways := fact.IsHas()
	if parent := asElement(selector.ParentOrHost(e)); parent != nil && !has {
		d.memo(parent).known |= knowsChildFacts
	}
	for i := range n.facts {
		if known := &n.facts[i]; known.Fact == fact {
			known.indirect = known.indirect || indirect
			d.updateFact(asElement(e), known, held) // it may be asked on the way to checking another
			return
		}
	}
	if sideways && !slices.ContainsFunc(n.facts, observedFact.looksSideways) {
		d.sideways = append(d.sideways, asElement(e))
	}
	n.facts = append(n.facts, observedFact{fact, held, indirect})
	d.hasAnchors = d.hasAnchors || has
}

func (f observedFact) looksSideways() bool {
	_, sideways := f.IsHas()
	return sideways
}

func (d *Document) checkSideways() {
	anchors := d.sideways
	d.sideways, d.sidewaysSuspect = nil, false
	for _, e := range anchors {
		if e.Tree() == nil {
			e.Memo().known &^= knowsFacts
			continue
		}
		d.sideways = append(d.sideways, e)
		d.checkFacts(e)
	}
}

func (d *Document) checkFacts(e Element) {
	m := e.Memo()
	if m.epoch != d.epoch || m.known&knowsFacts == 0 {
		return
	}
	for i := range m.notes.facts {
		held := d.styling.Holds(m.notes.facts[i].Fact, e)
		d.updateFact(e, &m.notes.facts[i], held)
	}
}

func (d *Document) updateFact(e Element, f *observedFact, held bool) {
	switch {
	case f.held == held:
	case f.indirect:
		d.mark(e, dirtySubtree)
	default:
		d.mark(e, dirtyRules)
	}
	f.held = held
}
