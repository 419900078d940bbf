package dom

import "slices"

var keyEvents = []string{"keydown", "keypress", "keyup"}

// HearsKeys reports whether a key on the element would reach the page's own code, and
// whether that listens on the element itself.
func (n *Node) HearsKeys() (hears, itself bool) {
	if !n.Heard(keyEvents...) {
		return false, false
	}
	if n.Hears(keyEvents...) {
		return true, true
	}
	host := n.doc.view.Scripts()
	if host == nil {
		return true, false // a handler attribute that has not run yet
	}
	root, itself := host.IdleKeyRoot(n)
	for at := n; at != nil; at = at.eventParent(true, nil) {
		listeners := 0
		for _, l := range at.peek().events.listeners {
			if slices.Contains(keyEvents, l.Type) {
				listeners++
			}
		}
		// The framework has one listener for each phase of each event.
		if listeners > 0 && (at != root || listeners != 2*len(keyEvents)) {
			return true, itself
		}
	}
	return n.doc.view.Events().Hears(keyEvents...), false
}

// Heard reports whether a composed event at the node would reach a listener.
func (n *Node) Heard(types ...string) bool {
	for at := n; at != nil; at = at.eventParent(true, nil) {
		if at.peek().events.Hears(types...) {
			return true
		}
	}
	return n.doc.view != nil && n.doc.view.Events().Hears(types...)
}

// Hears reports whether the node itself has a listener for any of the types.
func (n *Node) Hears(types ...string) bool { return n.rare != nil && n.rare.events.Hears(types...) }
