package dom

import "slices"

// A closeWatcher stands for something of a page's own that Escape closes.
type closeWatcher struct {
	requestClose func()
	below        *Node // the topmost of what else Escape closed when it was made, or nil
}

// WatchClose has Escape call requestClose, unless something has opened since, until remove is called.
func (d *Document) WatchClose(requestClose func()) (remove func()) {
	w := &closeWatcher{requestClose, d.topmost(closesOnEscape)}
	d.closeWatchers = append(d.closeWatchers, w)
	return func() {
		d.closeWatchers = slices.DeleteFunc(d.closeWatchers, func(other *closeWatcher) bool { return other == w })
	}
}

func closesOnEscape(n *Node) bool {
	return n.has(modal) || n.dismissible() || n.isOpenDialog() && n.ClosedBy() != "none"
}

// watcherAbove returns the latest watcher if it was made after an element, which may be nil, had opened.
func (d *Document) watcherAbove(n *Node) *closeWatcher {
	if len(d.closeWatchers) == 0 {
		return nil
	}
	latest := d.closeWatchers[len(d.closeWatchers)-1]
	if slices.Index(d.topLayer, latest.below) < slices.Index(d.topLayer, n) {
		return nil
	}
	return latest
}
