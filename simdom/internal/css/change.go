package css

import (
	"strings"
	"sync/atomic"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// The DOM reports each change, which is only noted. The next query then forgets
// the styles that the changes may have affected, and no others.

type changes struct {
	// pending are the elements that have dirt.
	pending []Element
	// statesSuspect is set if any element's states may have changed.
	statesSuspect bool
	// observed are the elements whose states selectors have asked about.
	observed []Element
	// hasAnchors is set once a :has has been matched, and sideways are the
	// elements for which one looks at siblings.
	hasAnchors      bool
	sideways        []Element
	sidewaysSuspect bool
	// looksOutward is set if a shadow tree uses :host-context.
	looksOutward bool
	// lineages changes with any id or class.
	lineages uint64
}

// dirt is what a change has made doubtful about an element.
type dirt uint8

const (
	dirtyValues     dirt = 1 << iota // its values, and so what is inherited from it
	dirtyRules                       // which rules match it
	dirtySubtree                     // which rules match it and all below it
	dirtyChildFacts                  // what its children know about their siblings
	dirtyAncestors                   // whether it and its ancestors match a :has
)

// epochs are unique across documents, because elements move between them.
var epochs atomic.Uint64

// Invalidate forgets all styles, in constant time.
func (d *Document) Invalidate() {
	d.epoch = 0
	d.StateChanged()
}

// StateChanged reports that the states of any elements may have changed.
// Call it for every change but one of class or style, besides the method for its kind.
func (d *Document) StateChanged() {
	d.statesSuspect = true
	d.querying.Forget()
	d.noteChange()
}

// SubtreeChanged reports that an element has been inserted, or that anything else has changed about it.
func (d *Document) SubtreeChanged(e Element) {
	if d.epoch == 0 {
		return
	}
	d.mark(e, dirtySubtree|dirtyAncestors)
	d.ChildrenChanged(asElement(selector.ParentOrHost(e)))
	d.noteUnseen(e)
}

// Removed reports that an element has left its parent.
func (d *Document) Removed(e Element) {
	d.mark(e, dirtySubtree)
	d.endAnimations(e)
	if e == d.root {
		d.Invalidate()
	}
}

// ChildrenChanged reports that an element, or its shadow root, has gained or lost child elements.
func (d *Document) ChildrenChanged(parent Element) {
	if parent != nil {
		d.lineages++
		d.mark(parent, dirtyChildFacts|dirtyAncestors)
	}
}

// AttributeChanged reports a change to an attribute. A value that is absent is "".
func (d *Document) AttributeChanged(e Element, name, before, after string) {
	d.querying.Forget()
	d.noteChange()
	if d.epoch == 0 {
		return
	}
	reach := d.reach(e, selector.AttributeKey.With(name))
	switch {
	case name == "class":
		d.lineages++
		reach |= d.classReach(e, before, after) | d.classReach(e, after, before)
	case name == "id":
		d.lineages++
		reach |= d.reach(e, selector.IDKey.With(before)) | d.reach(e, selector.IDKey.With(after))
	case name == "style":
		reach |= selector.Self
	case !isBookkeeping(name):
		reach |= selector.Descendants | selector.Siblings | selector.Ancestors
	}
	switch {
	case reach&selector.Descendants != 0, d.looksOutward:
		d.mark(e, dirtySubtree)
	case reach&selector.Self != 0, e.Memo().notes.readsAttributes():
		d.mark(e, dirtyRules)
	}
	if reach&selector.Ancestors != 0 {
		d.mark(e, dirtyAncestors)
	}
	if parent := asElement(selector.ParentOrHost(e)); parent != nil && reach&selector.Siblings != 0 {
		d.mark(parent, dirtyChildFacts)
	}
}

// isBookkeeping reports whether an attribute affects style only through a selector that names it.
func isBookkeeping(name string) bool {
	return strings.HasPrefix(name, "data-") || strings.HasPrefix(name, "aria-") || name == "tabindex" || name == "title"
}

func (n *notes) readsAttributes() bool {
	reads := func(c *computed) bool { return c != nil && c.element != nil }
	return n != nil && (reads(n.base) || reads(n.before) || reads(n.after))
}

// classReach is that of the classes in one list and not in the other.
func (d *Document) classReach(e Element, list, other string) (reach selector.Reach) {
	for class := range syntax.Words(list) {
		if !syntax.HasWord(other, class) {
			reach |= d.reach(e, selector.ClassKey.With(class))
		}
	}
	return reach
}

// reach asks the trees whose selectors can see e.
func (d *Document) reach(e Element, k selector.Key) selector.Reach {
	reach := e.Tree().reach(k) | defaultTree(d.Quirks).reach(k)
	if e.ShadowTree().reach(k) != 0 {
		reach |= selector.Descendants
	}
	for slot := e.AssignedSlot(); slot != nil; slot = slot.AssignedSlot() {
		reach |= slot.Tree().reach(k)
	}
	return reach
}

func (d *Document) mark(e Element, what dirt) {
	if !d.hasAnchors {
		what &^= dirtyAncestors
	}
	if d.epoch == 0 || what&dirtyAncestors == 0 && (e.Memo().epoch != d.epoch || e.Memo().known == 0) {
		return
	}
	m := d.memo(e)
	if m.dirty == 0 {
		d.pending = append(d.pending, e)
	}
	m.dirty |= what
	if len(d.pending) > maxPending {
		d.Invalidate()
	}
}

// maxPending bounds the elements that are kept alive for a query that may never come.
const maxPending = 1 << 14

// refresh begins every query.
func (d *Document) refresh() {
	d.checkClock()
	if d.epoch != 0 && !d.statesSuspect && len(d.pending) == 0 {
		return
	}
	d.styling.Forget()
	d.styling.Quirks, d.styling.XML, d.scoped = d.Quirks, d.XML, nil
	if d.epoch != 0 && d.statesSuspect {
		d.checkStates()
	}
	// What is checked may add to the list, or end the epoch.
	for i := 0; i < len(d.pending) && d.epoch != 0; i++ {
		d.clean(d.pending[i])
		if i == len(d.pending)-1 && d.sidewaysSuspect {
			d.checkSideways()
		}
	}
	clear(d.pending)
	d.pending, d.statesSuspect = d.pending[:0], false
	if d.epoch == 0 {
		d.epoch, d.changes = epochs.Add(1), changes{lineages: d.lineages + 1, looksOutward: d.looksOutward}
		d.shared, d.registered, d.substituted = nil, nil, nil
		d.allRestyled, d.allUnseen, d.unseen = true, true, nil
	}
}

func (d *Document) clean(e Element) {
	m := e.Memo()
	if m.epoch != d.epoch { // it has moved to another document
		return
	}
	what := m.dirty
	m.dirty = 0
	switch {
	case what&dirtySubtree != 0:
		d.forgetRules(e)
	case what&(dirtyRules|dirtyValues) != 0:
		if what&dirtyRules != 0 {
			m.known &^= knowsRules
		}
		d.forgetValues(e)
	}
	if what&dirtyChildFacts != 0 && m.known&knowsChildFacts != 0 {
		eachBelow(e, d.checkFacts)
	}
	if what&dirtyAncestors != 0 {
		for at := e; at != nil; at = asElement(selector.ParentOrHost(at)) {
			d.checkFacts(at)
		}
		d.sidewaysSuspect = true
	}
}

// forgetRules forgets all that is known of the styles of e and those below it.
func (d *Document) forgetRules(e Element) {
	m := e.Memo()
	if m.epoch == d.epoch && m.known&knowsAny != 0 {
		d.noteRestyled(e, m)
		m.known &= knowsFacts | knowsChildFacts
		eachBelow(e, d.forgetRules)
	}
}

// forgetValues is forgetRules, but keeps which rules match.
func (d *Document) forgetValues(e Element) {
	m := e.Memo()
	if m.epoch == d.epoch && m.known&(knowsFlow|knowsStyle) != 0 {
		d.noteRestyled(e, m)
		m.known &^= knowsFlow | knowsStyle | knowsPseudos
		eachBelow(e, d.forgetValues)
	}
}
