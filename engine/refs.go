package engine

import (
	"maps"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// refs issues refs and holds the live ones. A retired ref takes no room: it is
// one that was counted and is not held.
type refs struct {
	targets map[TargetRef]*binding
	scopes  map[ScopeRef]*scopeBinding

	targetCount, formCount int
	durableScopes          []bool // of every scope issued

	// epoch counts acts and navigations, which end the life of snapshot scopes.
	epoch int
}

// refNumber returns n for the ref prefix+n, or -1 for anything else.
func refNumber[R ~string](ref R, prefix string) int {
	digits, ok := strings.CutPrefix(string(ref), prefix)
	n, err := strconv.Atoi(digits)
	if !ok || err != nil || strconv.Itoa(n) != digits {
		return -1
	}
	return n
}

func wasIssued[R ~string](ref R, prefix string, count int) bool {
	n := refNumber(ref, prefix)
	return 1 <= n && n <= count
}

// A binding ties a target's ref to an element, and remembers enough of the
// control to know it again.
type binding struct {
	ref  TargetRef
	tab  *tab
	node driver.NodeID
	identity
	// unique is set if no other control had its signature when it was observed.
	unique bool

	top        driver.DocumentID
	frameOwner driver.NodeID
	scope      *scopeBinding
	// pageAddress and frameAddress are where it was when it was last observed.
	pageAddress, frameAddress string
	actions                   actionSet
}

// bind returns the target's binding, which is new if it has none.
func (s *Session) bind(t *tab, target *page.Target) *binding {
	b := t.targets[target.Node.ID]
	if b == nil {
		s.refs.targetCount++
		b = &binding{ref: TargetRef("t" + strconv.Itoa(s.refs.targetCount)), tab: t, node: target.Node.ID, top: t.Document}
		if s.refs.targets == nil {
			s.refs.targets = map[TargetRef]*binding{}
		}
		s.refs.targets[b.ref], t.targets[b.node] = b, b
	}
	twins := t.view.findTwins()
	b.identity = twins.identify(target)
	b.unique = twins.targets[b.signature] == target
	b.pageAddress, b.frameAddress = addressOf(t.URL), addressOf(target.Frame.URL)
	b.actions = actionsOf(target)
	if owner := target.Frame.Owner; owner != nil {
		b.frameOwner = owner.ID
	}
	return b
}

// bindPart returns the binding, as last observed, of a control that is part of
// another: one of a code's boxes, or the input in a combobox.
func (s *Session) bindPart(whole *binding, part *page.Target) *binding {
	if b := whole.tab.targets[part.Node.ID]; b != nil {
		return b
	}
	return s.bind(whole.tab, part)
}

// addressOf returns a URL's origin and path.
func addressOf(url string) string {
	if end := strings.IndexAny(url, "?#"); end >= 0 {
		return url[:end]
	}
	return url
}

// hasMoved reports whether the origin or path of the control's page or frame has
// changed since it was observed.
func (b *binding) hasMoved(v *view) bool {
	frame := b.frameIn(v)
	return b.pageAddress != addressOf(v.Top().URL) || frame != nil && b.frameAddress != addressOf(frame.URL)
}

// A fate is what has become of a bound element.
type fate int

const (
	found     fate = iota
	navigated      // its frame has a new document
	scopeGone      // it left the document with its scope
	gone
	changed // it has become another control
)

// locate finds the binding's control in the view. If a framework has replaced
// the element with its twin, the binding follows.
func (b *binding) locate(v *view) (*page.Target, fate) {
	if target := v.Target(b.node); target != nil {
		if !b.recognises(target) || b.movedOutOfScope(v, target) {
			return nil, changed
		}
		return target, found
	}
	if b.leftByNavigation(v) {
		return nil, navigated
	}
	if twin := v.findTwins().targets[b.signature]; b.unique && twin != nil && b.tab.targets[twin.Node.ID] == nil {
		b.moveTo(twin.Node.ID)
		return twin, found
	}
	if b.scope != nil && b.scope.locate(v) == nil {
		return nil, scopeGone
	}
	return nil, gone
}

// in returns the binding's element or its twin, whatever it is now called, or nil.
func (b *binding) in(v *view) *page.Target {
	if target := v.Target(b.node); target != nil {
		return target
	}
	target, _ := b.locate(v)
	return target
}

func (b *binding) movedOutOfScope(v *view, target *page.Target) bool {
	if b.scope == nil {
		return false
	}
	scope := v.Scope(b.scope.node)
	return scope != nil && !scope.Holds(target)
}

func (b *binding) leftByNavigation(v *view) bool {
	frame := b.frameIn(v)
	return v.Top().Document != b.top || frame != nil && frame.Document != b.document
}

// frameIn returns the frame that the control was in, whatever it shows now, or
// nil if that has been removed.
func (b *binding) frameIn(v *view) *page.Frame {
	if b.frameOwner == 0 {
		return v.Top()
	}
	for _, frame := range v.Frames[1:] {
		if frame.Owner.ID == b.frameOwner {
			return frame
		}
	}
	return nil
}

func (b *binding) moveTo(node driver.NodeID) {
	if b.tab.protected[b.node] {
		b.tab.protected[node], b.tab.masked[node] = true, b.tab.masked[b.node]
	}
	delete(b.tab.targets, b.node)
	b.node, b.tab.targets[node] = node, b
}

func (s *Session) retire(b *binding) {
	delete(s.refs.targets, b.ref)
	delete(b.tab.targets, b.node)
}

// retireDocument retires all that the session holds of the tab's documents.
func (s *Session) retireDocument(t *tab) {
	for _, b := range t.targets {
		s.retire(b)
	}
	for _, b := range t.scopes {
		s.retireScope(b)
	}
	t.forms = nil
}

// retireNavigated retires the refs of frames that have a new document.
func (s *Session) retireNavigated(t *tab, v *view) {
	for _, b := range t.targets {
		if v.Target(b.node) == nil && b.leftByNavigation(v) {
			s.retire(b)
		}
	}
}

// retireMissing retires every ref that no longer has its element. One whose
// element is only hidden lives on.
func (s *Session) retireMissing(t *tab, v *view) {
	// Retiring frees an element for another ref to follow to, so it waits until
	// all are located, or the map's order would decide.
	var missing []*binding
	for _, b := range t.targets {
		if _, fate := b.locate(v); fate != found {
			missing = append(missing, b)
		}
	}
	for _, b := range missing {
		s.retire(b)
	}
	for _, b := range t.scopes {
		if b.locate(v) == nil && (b.durable || b.epoch != s.refs.epoch) {
			s.retireScope(b)
		}
	}
	hasLeft := func(id driver.NodeID, _ bool) bool { return v.Target(id) == nil }
	maps.DeleteFunc(t.protected, hasLeft)
	maps.DeleteFunc(t.masked, hasLeft)
}
