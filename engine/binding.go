package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/identity"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A binding ties a target's ref to an element, and remembers enough of the
// control to know it again.
type binding struct {
	ref  TargetRef
	tab  *tab
	node driver.NodeID
	identity.Control

	top        driver.DocumentID
	frameOwner driver.NodeID
	scope      *scopeBinding
	// pageAddress and frameAddress are where it was when it was last observed.
	pageAddress, frameAddress string
	actions                   actionSet
	// locked is set if it was disabled or read-only then.
	locked bool
}

// String names the target in a message.
func (b *binding) String() string {
	if b.Label() == "" {
		return fmt.Sprintf("%s %s", b.Kind(), b.ref)
	}
	return fmt.Sprintf("%s “%s” (%s)", b.Kind(), b.Label(), b.ref)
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
	b.Control = t.view.identities().Control(target)
	b.pageAddress, b.frameAddress = addressOf(t.URL), addressOf(target.Frame.URL)
	b.actions = actionsOf(target)
	b.locked = isLocked(target)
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
		if !b.Recognises(target) || b.movedOutOfScope(v, target) {
			return nil, changed
		}
		return target, found
	}
	if b.leftByNavigation(v) {
		return nil, navigated
	}
	if twin := v.identities().Twin(&b.Control); twin != nil && b.tab.targets[twin.Node.ID] == nil {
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
	return v.Top().Document != b.top || frame != nil && frame.Document != b.Document()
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

// keepIdentities lets refs outlive the renaming that the attempt's own inputs
// brought about: "Show" becomes "Hide" when it is clicked, and a total follows a
// quantity. If other controls came or went, only a toggle or a field that was
// acted on may be renamed: a wizard's "Next" may now be "Pay".
func (a *attempt) keepIdentities(v *view, acted *binding) {
	same := sameControls(a.before, v)
	for _, t := range v.Targets {
		b, was := a.tab.targets[t.Node.ID], a.before.Target(t.Node.ID)
		if b == nil || was == nil || t.Label == b.Label() || t.InputType != was.InputType || !b.Recognises(was) {
			continue
		}
		if b == acted && (same || t.IsToggle() || t.IsField()) || same && identity.Elaborates(b.Label(), t.Label) {
			b.Rename(t)
		}
	}
}

// sameControls reports whether no control came or went between two views.
func sameControls(before, after *view) bool {
	return slices.EqualFunc(before.Targets, after.Targets, func(x, y *page.Target) bool { return x.Node.ID == y.Node.ID })
}
