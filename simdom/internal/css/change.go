package css

import (
	"maps"
	"slices"
	"strings"
	"sync/atomic"
)

// Filling a form changes values, focus and the page's bookkeeping attributes at
// every key, and seldom what is visible. Such changes keep the styles.

// A reliance is what the styles worked out so far depend on, besides the tree.
type reliance struct {
	// attributes are the data-* and aria-* attributes that the sheets name.
	attributes map[string]bool
	states     []observation
	// suspect is set if those states may have changed.
	suspect bool
}

// An observation is a state that a rule's selector asked about.
type observation struct {
	element Element
	state   State
	held    bool
}

// maxObservations is how many states are worth checking again, to save the styles.
const maxObservations = 256

// epochs are unique across documents, because elements move between them.
var epochs atomic.Uint64

// Invalidate forgets all styles and matches, in constant time. Call it after
// any change to the nodes, their attributes or their states.
func (d *Document) Invalidate() { d.epoch = 0 }

// StateChanged is a cheaper Invalidate for a change to nothing but the states
// from [Defined] to [OutOfRange].
func (d *Document) StateChanged() { d.reliance.suspect = true }

// AttributeChanged is a cheaper Invalidate for a change to one attribute.
func (d *Document) AttributeChanged(name string) {
	if name = lower(name); isBookkeeping(name) && !d.reliance.attributes[name] {
		d.StateChanged()
	} else {
		d.Invalidate()
	}
}

// isBookkeeping reports whether an attribute affects style only through a selector that names it.
func isBookkeeping(name string) bool {
	return strings.HasPrefix(name, "data-") || strings.HasPrefix(name, "aria-")
}

// refresh begins every query.
func (d *Document) refresh() {
	if d.epoch == 0 || d.reliance.suspect || len(d.answers) > maxAnswers {
		d.forget()
	}
}

func (d *Document) forget() {
	r := &d.reliance
	outdated := func(o observation) bool { return o.element.Is(o.state) != o.held }
	if d.epoch == 0 || r.suspect && (len(r.states) > maxObservations || slices.ContainsFunc(r.states, outdated)) {
		d.epoch, d.scoped, d.registered, d.substituted, r.states = epochs.Add(1), nil, nil, nil, nil
	}
	d.answers, r.suspect = nil, false
}

// observe reports whether e is in a state, and notes that styles depend on it.
func (r *reliance) observe(e Element, state State) bool {
	held := e.Is(state)
	if len(r.states) <= maxObservations {
		r.states = append(r.states, observation{e, state, held})
	}
	return held
}

func (r *reliance) addSheet(c *content) {
	if r.attributes == nil && len(c.attributes) > 0 {
		r.attributes = map[string]bool{}
	}
	maps.Copy(r.attributes, c.attributes)
}
