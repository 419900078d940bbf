package cssomview

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A watcher is an observer of boxes: an IntersectionObserver or a ResizeObserver.
type watcher interface {
	Self() js.Wrapper
	list() *watched
	// notify calls back if there is news.
	notify()
}

// watched holds a watcher's targets, in the order in which it was given them.
type watched struct {
	targets []*observation
	listed  bool // in its realm's watchers
}

func (w *watched) list() *watched { return w }

// A observation is what a watcher last said of a target.
type observation struct {
	target           *dom.Node
	reported, inView bool
	box              box
}

// watchers holds the watchers that have targets.
type watchers struct {
	watching []watcher
	lookDue  bool
}

// Invalidate has the watchers look again in the next frame.
func Invalidate(r *js.Realm) {
	if len(watching.Of(r).watching) == 0 || watching.Of(r).lookDue {
		return
	}
	watching.Of(r).lookDue = true
	env.Window(r).RequestFrame(func() {
		watching.Of(r).lookDue = false
		watching.Of(r).watching = slices.DeleteFunc(watching.Of(r).watching, func(w watcher) bool {
			w.list().listed = len(w.list().targets) > 0
			return !w.list().listed
		})
		for _, w := range watching.Of(r).watching {
			r.Post(w.notify)
		}
	})
}

func watcherMembers() js.Members {
	of := func(n *dom.Node) func(*observation) bool { return func(s *observation) bool { return s.target == n } }
	return js.Members{
		"observe": js.Action(func(c js.Call, w watcher) {
			r, list, n := w.Self().Realm, w.list(), domapi.NodeArg(c, 0)
			if !slices.ContainsFunc(list.targets, of(n)) {
				list.targets = append(list.targets, &observation{target: n})
			}
			if !list.listed {
				list.listed, watching.Of(r).watching = true, append(watching.Of(r).watching, w)
			}
			Invalidate(r)
		}),
		"unobserve": js.Action(func(c js.Call, w watcher) {
			w.list().targets = slices.DeleteFunc(w.list().targets, of(domapi.NodeArg(c, 0)))
		}),
		"disconnect": js.Action(func(_ js.Call, w watcher) { w.list().targets = nil }),
	}
}

var watching = js.PerRealm[watchers]()
