package dom

import "slices"

// A stop is one target on an event's path, with the event as seen from there.
type stop struct {
	at, target, related Target
	events              *EventTarget
	tree                *scope // that a node was in when the dispatch began
}

// A ChildTarget is no node, and its events still pass through another target, if that is not nil.
type ChildTarget interface{ EventParent() Target }

// Dispatch sends an event to a target, with its default action, and reports
// whether nothing canceled it.
func (a *Agent) Dispatch(target Target, e *Event) bool {
	n, _ := target.(*Node)
	if n == nil {
		e.path = []stop{{at: target, target: target, related: e.Related, events: target.Events()}}
		if w, ok := target.(View); ok && e.Trusted && (e.Type == "load" || e.Type == "unload" || e.Interface == PageTransitionEvent) {
			e.path[0].target = &w.Document().Node
		}
		for child, ok := target.(ChildTarget); ok && child.EventParent() != nil; child, ok = child.EventParent().(ChildTarget) {
			e.path = append(e.path, stop{at: child.EventParent(), target: target, events: child.EventParent().Events()})
		}
		a.deliver(e)
		return !e.Canceled
	}
	e.path = n.eventPath(e)
	if e.path == nil {
		return true
	}
	if e.Type != "click" || e.Interface != MouseEvent && e.Interface != PointerEvent {
		a.deliver(e)
		return !e.Canceled
	}
	path, finish := e.path, n.beginToggle()
	a.deliver(e)
	if finish != nil {
		finish(e.Canceled)
	} else if !e.Canceled {
		activateAlong(path, n, e)
	}
	return !e.Canceled
}

// Fire dispatches a trusted event.
func (n *Node) Fire(e *Event) bool { return n.doc.home.Fire(n, e) }

// HoldEvents runs work as Chrome runs an edit or a submission: input, change,
// focusin and focusout wait until it ends.
func (a *Agent) HoldEvents(work func()) {
	a.holding++
	work()
	a.holding--
	if a.holding == 0 {
		held := a.held
		a.held = nil
		for _, fire := range held {
			fire()
		}
	}
}

// fireHeld is fire for the events that holdEvents holds.
func (n *Node) fireHeld(e *Event) {
	if a := n.doc.agent; a.holding > 0 {
		a.held = append(a.held, func() { n.Fire(e) })
	} else {
		n.Fire(e)
	}
}

// eventParent returns the next node on the path of an event that began in a tree.
func (n *Node) eventParent(composed bool, origin *scope) *Node {
	if slot := n.AssignedSlot(); slot != nil {
		return slot
	}
	if n.parent != nil || !composed && n.scope == origin {
		return n.parent
	}
	return n.Host()
}

func (n *Node) eventPath(e *Event) []stop {
	const usualDepth = 32
	path := make([]stop, 0, usualDepth) // on the stack
	related, _ := e.Related.(*Node)
	s := stop{related: e.Related}
	for at := n; at != nil; at = at.eventParent(e.Composed, n.scope) {
		s.at, s.target, s.events, s.tree = at, n.retarget(at), &at.peek().events, at.scope
		if related != nil {
			s.related = related.retarget(at)
			if s.related == s.target && (related != n || at == s.target && at != n) {
				break
			}
		}
		path = append(path, s)
		if w := at.doc.view; at.kind == DocumentNode && w != nil && e.Type != "load" {
			s.at, s.events, s.tree = w, w.Events(), nil
			path = append(path, s)
		}
	}
	if len(path) == 0 {
		return nil
	}
	// Most events have no listener. Of their path only the end matters, for their last target.
	if e.Type != "click" && !slices.ContainsFunc(path, func(s stop) bool { return s.events.Hears(e.Type, legacyType(e)) }) {
		path = path[len(path)-1:]
	}
	return append(make([]stop, 0, len(path)), path...)
}

// retarget returns n, or the host that hides it from an observer.
func (n *Node) retarget(observer *Node) *Node {
	for n.scope != nil && n.scope.host != nil && !n.scope.encloses(observer) {
		n = n.scope.host
	}
	return n
}

// encloses reports whether a node is in this tree or in a shadow tree within it.
func (s *scope) encloses(n *Node) bool {
	for n != nil && n.scope != nil && n.scope != s {
		n = n.scope.host
	}
	return n != nil && n.scope == s
}

// ComposedPath returns the path, less the closed trees that the current target can't see into.
func (e *Event) ComposedPath() []Target {
	var open []*scope // the trees that the current target is in
	if i := slices.IndexFunc(e.path, func(s stop) bool { return s.at == e.CurrentTarget }); i >= 0 {
		for tree := e.path[i].tree; tree != nil; tree = e.treeAround(tree) {
			open = append(open, tree)
		}
	}
	var visible []Target
	for _, s := range e.path {
		tree := s.tree
		for tree != nil && (!tree.init.Closed || slices.Contains(open, tree)) {
			tree = e.treeAround(tree)
		}
		if tree == nil {
			visible = append(visible, s.at)
		}
	}
	return visible
}

// treeAround returns the tree that held a shadow tree's host when the dispatch began, or nil.
func (e *Event) treeAround(tree *scope) *scope {
	if tree.host == nil {
		return nil
	}
	if i := slices.IndexFunc(e.path, func(s stop) bool { return s.at == Target(tree.host) }); i >= 0 {
		return e.path[i].tree
	}
	return tree.host.scope
}

// InShadowTree reports whether the listener that is running is on a node of a shadow tree.
func (e *Event) InShadowTree() bool {
	return slices.ContainsFunc(e.path, func(s stop) bool { return s.at == e.CurrentTarget && s.tree != nil && s.tree.host != nil })
}

func (a *Agent) deliver(e *Event) {
	path := e.path
	last := path[len(path)-1]
	// A page must not find a node of a shadow tree in an event that is over.
	clears := inShadowTree(last.target) || inShadowTree(last.related)
	for i, s := range slices.Backward(path) {
		e.Phase = Capturing
		if i == 0 || s.at == s.target {
			e.Phase = AtTarget
		}
		a.invoke(s, e, true)
	}
	for i, s := range path {
		e.Phase = Bubbling
		if i == 0 || s.at == s.target {
			e.Phase = AtTarget
		}
		if e.Bubbles || e.Phase == AtTarget {
			a.invoke(s, e, false)
		}
	}
	e.Target, e.Related = last.target, last.related
	if clears {
		e.Target, e.Related = nil, nil
	}
	e.path, e.CurrentTarget, e.Phase, e.Stopped, e.StoppedNow = nil, nil, NoPhase, false, false
}

func (a *Agent) invoke(s stop, e *Event, capture bool) {
	if n, ok := s.at.(*Node); ok {
		s.events = &n.peek().events // a listener may have given the node its first
	}
	if e.Stopped {
		return
	}
	if legacy := legacyType(e); legacy != "" && !s.events.Hears(e.Type) {
		defer func(modern string) { e.Type = modern }(e.Type)
		e.Type = legacy
	}
	for _, l := range s.events.listeners {
		if e.StoppedNow || a.failure != nil {
			return
		}
		if l.removed || l.Type != e.Type || l.Capture != capture {
			continue
		}
		if l.Once {
			s.events.RemoveListener(l.Type, l.Key, l.Capture)
		}
		e.Target, e.CurrentTarget, e.Related, e.passive = s.target, s.at, s.related, l.Passive
		l.Call(e)
		e.passive, e.Stopped = false, e.Stopped || e.StoppedNow
		if e.Trusted {
			a.microtasks()
		}
	}
}

func inShadowTree(t Target) bool {
	n, ok := t.(*Node)
	return ok && n.TreeHost() != nil
}

// legacyType returns the older name under which a listener may get a trusted event, or "".
func legacyType(e *Event) string {
	if !e.Trusted {
		return ""
	}
	switch e.Type {
	case "animationend":
		return "webkitAnimationEnd"
	case "animationiteration":
		return "webkitAnimationIteration"
	case "animationstart":
		return "webkitAnimationStart"
	case "transitionend":
		return "webkitTransitionEnd"
	}
	return ""
}
