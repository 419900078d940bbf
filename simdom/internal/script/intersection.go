package script

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// An intersectionObserver is the Go side of an IntersectionObserver. Everything
// fits on the screen here, so a target is wholly in view if it has a box.
type intersectionObserver struct {
	emitter
	callback goja.Value
	root     *dom.Node // or nil
	targets  []*sighting
}

// A sighting is what an observer last said of a target.
type sighting struct {
	target       *dom.Node
	told, inView bool
}

// intersections holds the observers that have targets.
type intersections struct {
	sighters []*intersectionObserver
	sightDue bool
}

// checkIntersections has the observers look again in the next frame.
func (r *realm) checkIntersections() {
	if len(r.sighters) == 0 || r.sightDue {
		return
	}
	r.sightDue = true
	r.window.RequestFrame(func() {
		r.sightDue = false
		r.sighters = slices.DeleteFunc(r.sighters, func(o *intersectionObserver) bool { return len(o.targets) == 0 })
		for _, o := range slices.Clone(r.sighters) {
			r.post(o.notify)
		}
	})
}

func (o *intersectionObserver) notify() {
	r := o.realm
	var entries []value
	for _, s := range o.targets {
		inView := laidOut(s.target) && (o.root == nil || o.root.Contains(s.target))
		if !s.told || inView != s.inView {
			s.told, s.inView = true, inView
			entries = append(entries, r.create("IntersectionObserverEntry", new(*s)))
		}
	}
	if entries != nil {
		r.Call(o.callback, o.object, r.toJS(entries), o.object)
	}
}

func intersectionObserverBinding() binding {
	return binding{
		construct: func(c call) any {
			root, _ := as[*dom.Node](c.realm, c.options(1).get("root"))
			return &intersectionObserver{callback: c.callback(0), root: root}
		},
		members: members{
			"root":        prop(func(o *intersectionObserver) *dom.Node { return o.root }),
			"takeRecords": returning([]value{}),
			"observe": action(func(c call, o *intersectionObserver) {
				r, n := o.realm, c.node(0)
				if !slices.ContainsFunc(o.targets, func(s *sighting) bool { return s.target == n }) {
					o.targets = append(o.targets, &sighting{target: n})
				}
				if !slices.Contains(r.sighters, o) {
					r.sighters = append(r.sighters, o)
				}
				r.checkIntersections()
			}),
			"unobserve": action(func(c call, o *intersectionObserver) {
				o.targets = slices.DeleteFunc(o.targets, func(s *sighting) bool { return s.target == c.node(0) })
			}),
			"disconnect": action(func(_ call, o *intersectionObserver) { o.targets = nil }),
		},
	}
}

func intersectionEntryBinding() binding {
	rect := func(of func(*sighting) *dom.Node) member {
		return cached(func(r *realm, s *sighting) value { return r.create("DOMRectReadOnly", new(boxOf(of(s)))) })
	}
	target := func(s *sighting) *dom.Node { return s.target }
	return binding{members: members{
		"target":         prop(target),
		"time":           cached(func(r *realm, _ any) value { return r.elapsed() }),
		"isIntersecting": prop(func(s *sighting) bool { return s.inView }),
		"intersectionRatio": prop(func(s *sighting) int {
			if s.inView {
				return 1
			}
			return 0
		}),
		"boundingClientRect": rect(target), "intersectionRect": rect(target),
		"rootBounds": rect(func(s *sighting) *dom.Node { return s.target.Document().FirstElementChild() }),
	}}
}
