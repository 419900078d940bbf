package script

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// A watcher is an observer of boxes: an IntersectionObserver or a ResizeObserver.
type watcher interface {
	self() wrapper
	list() *watched
	// notify calls back if there is news.
	notify()
}

// watched holds a watcher's targets, in the order in which it was given them.
type watched struct {
	targets []*sighting
	listed  bool // in its realm's watchers
}

func (w *watched) list() *watched { return w }

// A sighting is what a watcher last said of a target.
type sighting struct {
	target       *dom.Node
	told, inView bool
	box          box
}

// watchers holds the watchers that have targets.
type watchers struct {
	watching []watcher
	lookDue  bool
}

// checkBoxes has the watchers look again in the next frame.
func (r *realm) checkBoxes() {
	if len(r.watching) == 0 || r.lookDue {
		return
	}
	r.lookDue = true
	r.window.RequestFrame(func() {
		r.lookDue = false
		r.watching = slices.DeleteFunc(r.watching, func(w watcher) bool {
			w.list().listed = len(w.list().targets) > 0
			return !w.list().listed
		})
		for _, w := range r.watching {
			r.post(w.notify)
		}
	})
}

func watcherMembers() members {
	of := func(n *dom.Node) func(*sighting) bool { return func(s *sighting) bool { return s.target == n } }
	return members{
		"observe": action(func(c call, w watcher) {
			r, list, n := w.self().realm, w.list(), c.node(0)
			if !slices.ContainsFunc(list.targets, of(n)) {
				list.targets = append(list.targets, &sighting{target: n})
			}
			if !list.listed {
				list.listed, r.watching = true, append(r.watching, w)
			}
			r.checkBoxes()
		}),
		"unobserve":  action(func(c call, w watcher) { w.list().targets = slices.DeleteFunc(w.list().targets, of(c.node(0))) }),
		"disconnect": action(func(_ call, w watcher) { w.list().targets = nil }),
	}
}
